//! The chance that a blow hits.

use super::{Blow, Delivery, Reason, Strike, Victim, duel};
use crate::chance::Odds;
use crate::content::{Combat, Condition, Damage, Stats, Trait, Wards};
use crate::rules::{Board, Feature, Piece};
use enumset::EnumSet;

impl Board {
    /// Attack ÷ (attack + defence), within the least and the most that any blow has.
    pub(in crate::rules) fn contest(&self, attack: u64, defence: u64) -> Odds {
        let combat = &self.ruleset.tuning.combat;
        match (100 * attack, attack + defence) {
            (0, _) => Odds::percent(combat.least_chance),
            (share, all) if share < u64::from(combat.least_chance) * all => {
                Odds::percent(combat.least_chance)
            }
            (share, all) if share > u64::from(combat.most_chance) * all => Odds::percent(combat.most_chance),
            (_, all) => Odds::new(attack, all),
        }
    }

    pub(super) fn strike_on_wood(&self, blow: &Blow, victim: Victim, defence: u8) -> Strike {
        let (odds, reasons) = (Odds::CERTAIN, EnumSet::new());
        let mut strike = Strike { blow: *blow, victim, defence, odds, reasons, orb_factor: 1, harm: None };
        if self.tiles[blow.at].is_occupied() {
            strike.reasons |= Reason::Sheltered;
        }
        if blow.delivery.burns() {
            strike.reasons |= Reason::Kindling;
        } else {
            strike.odds = self.contest(blow.attack.into(), defence.into());
        }
        strike
    }

    /// The odds that `piece` fails a saving throw against `power`.
    pub(in crate::rules) fn succumbs(&self, piece: &Piece, power: u8, damage: Option<Damage>) -> Odds {
        let blow =
            Blow::by_nobody(piece.at, piece.at, power, damage.unwrap_or(Damage::Physical), Delivery::Spell);
        // With no kind of damage, no ward counts.
        let bare = Piece {
            wards: Wards::default(),
            stats: Stats { traits: EnumSet::new(), ..piece.stats },
            ..*piece
        };
        self.outright(&blow, if damage.is_some() { piece } else { &bare })
    }

    /// What `blow` would do to `piece` where it stands, leaving trees aside.
    pub fn strike_on_piece(&self, blow: &Blow, piece: &Piece) -> Strike {
        let (tuning, reasons) = (&self.ruleset.tuning, self.reasons(blow, piece));
        let (victim, defence, in_orb) =
            (Victim::Piece(piece.who()), piece.stats.defence, reasons.contains(Reason::Orb));
        let odds = match self.combat {
            _ if reasons.contains(Reason::Immune) => Odds::NEVER,
            Combat::Classic => self.outright(blow, piece),
            Combat::Wounds if reasons.contains(Reason::Surprise) => Odds::CERTAIN,
            Combat::Wounds if in_orb => self
                .contest(blow.attack.into(), u64::from(defence) * u64::from(tuning.wounds.orb_defence))
                .min(Odds::percent(tuning.wounds.orb_most_chance)),
            Combat::Wounds => self.contest(blow.attack.into(), defence.into()),
            Combat::Duel if in_orb => Odds::percent(tuning.duel.orb_chance),
            Combat::Duel => Odds::CERTAIN,
        };
        let aim = (self.combat == Combat::Duel).then(|| duel::aim(self, blow, piece));
        let (blow, orb_factor) = (Blow { aim, ..*blow }, self.orb_factor(piece));
        let strike = Strike { blow, victim, defence, odds, reasons, orb_factor, harm: None };
        Strike { harm: self.harm(&strike, piece, Odds::NEVER), ..strike }
    }

    fn orb_factor(&self, piece: &Piece) -> u8 {
        self.tiles[piece.at].orb().map_or(1, |wear| self.orbs().factor(wear.strain))
    }

    fn reasons(&self, blow: &Blow, piece: &Piece) -> EnumSet<Reason> {
        let (wards, damage) = (piece.wards, blow.damage);
        if wards.immune.contains(damage) {
            return Reason::Immune.into();
        }
        let is_bane =
            piece.has(Trait::Undead) && self.ruleset.tuning.combat.undead_vulnerable.contains(damage);
        let reasons = [
            (Reason::Resistant, wards.resists.contains(damage)),
            (Reason::Vulnerable, wards.vulnerable.contains(damage) || is_bane),
            (Reason::Surprise, blow.unseen || (blow.by.is_some() && piece.is(Condition::Helpless))),
            (Reason::Orb, matches!(self.tiles[piece.at].feature, Some(Feature::Orb { .. }))),
        ];
        reasons.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
    }

    /// The odds where all is decided by one roll: a hit that kills, or a saving throw in any style.
    fn outright(&self, blow: &Blow, piece: &Piece) -> Odds {
        let (combat, reasons) = (&self.ruleset.tuning.combat, self.reasons(blow, piece));
        let times = |reason, factor: u8| if reasons.contains(reason) { factor.into() } else { 1 };
        // Multiplying the attack is the same as dividing the defence, with nothing lost to rounding.
        let attack =
            times(Reason::Vulnerable, combat.vulnerability) * times(Reason::Surprise, combat.surprise);
        let defence =
            times(Reason::Resistant, combat.resistance) * times(Reason::Orb, self.orb_factor(piece));
        let odds = self.contest(u64::from(blow.attack) * attack, u64::from(piece.stats.defence) * defence);
        match reasons {
            _ if reasons.contains(Reason::Immune) => Odds::NEVER,
            _ if reasons.contains(Reason::Orb) => odds.min(Odds::percent(combat.orb_most_chance)),
            _ => odds,
        }
    }
}
