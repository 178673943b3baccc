//! The chance that a blow hits.

use super::{Blow, Delivery, Reason, Strike, Victim};
use crate::chance::Odds;
use crate::content::{Condition, Damage, Stats, Trait, Wards};
use crate::rules::{Board, Feature, Piece};
use enumset::EnumSet;

impl Board {
    /// Attack ÷ (attack + defence), within the least and the most that any blow has.
    pub(in crate::rules) fn contest(&self, attack: u64, defence: u64) -> Odds {
        let combat = &self.ruleset.tuning.combat;
        Odds::new(attack, attack + defence)
            .clamp(Odds::percent(combat.least_chance), Odds::percent(combat.most_chance))
    }

    pub(super) fn strike_on_wood(&self, blow: &Blow, victim: Victim, defence: u8) -> Strike {
        let mut strike =
            Strike { blow: *blow, victim, defence, odds: Odds::CERTAIN, reasons: EnumSet::new() };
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
        self.strike_on_piece(&blow, if damage.is_some() { piece } else { &bare }).odds
    }

    /// The odds of `blow` against `piece` where it stands, leaving trees aside.
    pub fn strike_on_piece(&self, blow: &Blow, piece: &Piece) -> Strike {
        let (combat, wards) = (&self.ruleset.tuning.combat, piece.wards);
        let (mut attack, mut defence) = (u64::from(blow.attack), u64::from(piece.stats.defence));
        let mut reasons = EnumSet::new();
        let mut most = Odds::CERTAIN;
        if wards.resists.contains(blow.damage) {
            reasons |= Reason::Resistant;
            defence *= u64::from(combat.resistance);
        }
        if wards.vulnerable.contains(blow.damage)
            || (piece.has(Trait::Undead) && combat.undead_vulnerable.contains(blow.damage))
        {
            reasons |= Reason::Vulnerable;
            // The same as dividing the defence, with nothing lost to rounding.
            attack *= u64::from(combat.vulnerability);
        }
        if blow.unseen || (blow.by.is_some() && piece.is(Condition::Helpless)) {
            reasons |= Reason::Surprise;
            attack *= u64::from(combat.surprise);
        }
        if matches!(self.tiles[piece.at].feature, Some(Feature::Orb { .. })) {
            reasons |= Reason::Orb;
            defence *= u64::from(combat.orb_defence);
            most = Odds::percent(combat.orb_most_chance);
        }
        if wards.immune.contains(blow.damage) {
            reasons = Reason::Immune.into();
            most = Odds::NEVER;
        }
        let odds = self.contest(attack, defence).min(most);
        Strike {
            blow: *blow,
            victim: Victim::Piece(piece.who()),
            defence: piece.stats.defence,
            odds,
            reasons,
        }
    }
}
