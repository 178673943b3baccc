//! The chance that a blow hits.

use super::{Blow, Reason, Strike, Victim};
use crate::chance::Odds;
use crate::content::Trait;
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

    /// The odds of `blow` against `piece` where it stands, leaving trees aside.
    pub fn strike_on_piece(&self, blow: &Blow, piece: &Piece) -> Strike {
        let (combat, kind) = (&self.ruleset.tuning.combat, self.kind(piece));
        let (mut attack, mut defence) = (u64::from(blow.attack), u64::from(piece.stats.defence));
        let mut reasons = EnumSet::new();
        let mut most = Odds::CERTAIN;
        if kind.resists.contains(blow.damage) {
            reasons |= Reason::Resistant;
            defence *= u64::from(combat.resistance);
        }
        if kind.vulnerable.contains(blow.damage)
            || (piece.has(Trait::Undead) && combat.undead_vulnerable.contains(blow.damage))
        {
            reasons |= Reason::Vulnerable;
            // The same as dividing the defence, with nothing lost to rounding.
            attack *= u64::from(combat.vulnerability);
        }
        if matches!(self.tiles[piece.at].feature, Some(Feature::Orb { .. })) {
            reasons |= Reason::Orb;
            defence *= u64::from(combat.orb_defence);
            most = Odds::percent(combat.orb_most_chance);
        }
        if kind.immune.contains(blow.damage) {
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
