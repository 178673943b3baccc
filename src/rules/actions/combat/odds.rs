//! The chance that a blow hits.

use super::{Blow, Delivery, Reason, Strike, Victim, duel, harm, orbs};
use crate::chance::Odds;
use crate::content::{Combat, Condition, Damage, Stats, Trait, Wards};
use crate::rules::{Board, Feature, Piece};
use enumset::EnumSet;

/// Attack ÷ (attack + defence), within the least and the most that any blow has.
pub(in crate::rules) fn contest(board: &Board, attack: u64, defence: u64) -> Odds {
    let combat = &board.ruleset().tuning.combat;
    match (100 * attack, attack + defence) {
        (0, _) => Odds::percent(combat.least_chance),
        (share, all) if share < u64::from(combat.least_chance) * all => Odds::percent(combat.least_chance),
        (share, all) if share > u64::from(combat.most_chance) * all => Odds::percent(combat.most_chance),
        (_, all) => Odds::new(attack, all),
    }
}

pub(super) fn strike_on_wood(board: &Board, blow: &Blow, victim: Victim, defence: u8) -> Strike {
    let (odds, reasons) = (Odds::CERTAIN, EnumSet::new());
    let mut strike = Strike { blow: *blow, victim, defence, odds, reasons, orb_factor: 1, harm: None };
    if board.tiles()[blow.at].is_occupied() {
        strike.reasons |= Reason::Sheltered;
    }
    if blow.delivery.burns()
        && !matches!(victim, Victim::Patch(patch) if !board.ruleset()[patch.terrain].burns)
    {
        strike.reasons |= Reason::Kindling;
    } else {
        strike.odds = contest(board, blow.attack.into(), defence.into());
    }
    strike
}

/// The odds that `piece` fails a saving throw against `power`.
pub(in crate::rules) fn fails_save_odds(
    board: &Board,
    piece: &Piece,
    power: u8,
    damage: Option<Damage>,
) -> Odds {
    let blow =
        Blow::by_nobody(piece.at, piece.at, power, damage.unwrap_or(Damage::Physical), Delivery::Spell);
    // With no kind of damage, no ward counts.
    let bare =
        Piece { wards: Wards::default(), stats: Stats { traits: EnumSet::new(), ..piece.stats }, ..*piece };
    one_roll_odds(board, &blow, if damage.is_some() { piece } else { &bare })
}

/// What `blow` would do to `piece` where it stands, leaving trees aside.
pub fn strike_on_piece(board: &Board, blow: &Blow, piece: &Piece) -> Strike {
    let (tuning, reasons) = (&board.ruleset().tuning, reasons(board, blow, piece));
    let (victim, defence, in_orb) =
        (Victim::Piece(piece.who()), piece.stats.defence, reasons.contains(Reason::Orb));
    let odds = match board.combat() {
        _ if reasons.contains(Reason::Immune) => Odds::NEVER,
        Combat::Classic => one_roll_odds(board, blow, piece),
        Combat::Wounds if reasons.contains(Reason::Surprise) => Odds::CERTAIN,
        Combat::Wounds if in_orb => {
            contest(board, blow.attack.into(), u64::from(defence) * u64::from(tuning.wounds.orb_defence))
                .min(Odds::percent(tuning.wounds.orb_most_chance))
        }
        Combat::Wounds => contest(board, blow.attack.into(), defence.into()),
        Combat::Duel if in_orb => Odds::percent(tuning.duel.orb_chance),
        Combat::Duel => Odds::CERTAIN,
    };
    let aim = (board.combat() == Combat::Duel).then(|| duel::aim(board, blow, piece));
    let (blow, orb_factor) = (Blow { aim, ..*blow }, orb_factor(board, piece));
    let strike = Strike { blow, victim, defence, odds, reasons, orb_factor, harm: None };
    Strike { harm: harm::harm(board, &strike, piece, Odds::NEVER), ..strike }
}

fn orb_factor(board: &Board, piece: &Piece) -> u8 {
    board.tiles()[piece.at].orb().map_or(1, |wear| orbs::factor(board, wear.strain))
}

fn reasons(board: &Board, blow: &Blow, piece: &Piece) -> EnumSet<Reason> {
    let (wards, damage) = (piece.wards, blow.damage);
    if wards.immune.contains(damage) {
        return Reason::Immune.into();
    }
    let is_bane =
        piece.has(Trait::Undead) && board.ruleset().tuning.combat.undead_vulnerable.contains(damage);
    let reasons = [
        (Reason::Resistant, wards.resists.contains(damage)),
        (Reason::Vulnerable, wards.vulnerable.contains(damage) || is_bane),
        (Reason::Surprise, blow.unseen || (blow.by.is_some() && piece.is(Condition::Helpless))),
        (Reason::Orb, matches!(board.tiles()[piece.at].feature, Some(Feature::Orb { .. }))),
    ];
    reasons.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
}

/// The odds where all is decided by one roll: a hit that kills, or a saving throw in any style.
fn one_roll_odds(board: &Board, blow: &Blow, piece: &Piece) -> Odds {
    let (combat, reasons) = (&board.ruleset().tuning.combat, reasons(board, blow, piece));
    let times = |reason, factor: u8| if reasons.contains(reason) { factor.into() } else { 1 };
    // Multiplying the attack is the same as dividing the defence, with nothing lost to rounding.
    let attack = times(Reason::Vulnerable, combat.vulnerability) * times(Reason::Surprise, combat.surprise);
    let defence = times(Reason::Resistant, combat.resistance) * times(Reason::Orb, orb_factor(board, piece));
    let odds = contest(board, u64::from(blow.attack) * attack, u64::from(piece.stats.defence) * defence);
    match reasons {
        _ if reasons.contains(Reason::Immune) => Odds::NEVER,
        _ if reasons.contains(Reason::Orb) => odds.min(Odds::percent(combat.orb_most_chance)),
        _ => odds,
    }
}
