//! What a piece or a hand is worth, and how likely a blow is to kill. Only numbers count, never names.

use super::weights::Weights;
use crate::chance::Odds;
use crate::content::{Creature, CreatureId, Effect, Missile, MissileKind, SpellId, Trait, Wards};
use crate::rules::combat::{self, odds, style};
use crate::rules::{Blow, Board, Delivery, Piece, Reason, SideId, Stats, Strike, Victim, spells};

/// The attack and defence of a middling creature. Such a creature is worth about 5.
const MIDDLING: f32 = 4.;
/// What a good creature is worth.
const GOOD: f32 = 8.;
/// No creature is worth more, since there are only so many enemies for it to kill.
const PRICELESS: f32 = 30.;
/// What casting a spell is taken to gain, until the moment comes to try it in imagination.
pub const USUAL_SPELL: f32 = 4.;
/// What stands for a blow that nobody can foresee: a hidden spell, or a creature that is yet to be called.
pub const STRAY: Missile = Missile { kind: MissileKind::Arrow, damage: None, attack: 6, range: 6 };
/// The share of its worth that is left to a piece that is dying, and to one with a friend near enough to help it.
const DYING: f32 = 0.03;
const TENDED: f32 = 0.18;

pub fn chance(odds: Odds) -> f32 {
    odds.fraction() as f32
}

/// A key that sorts as `worth` does. Sorts with one type of key share their code, which shortens a browser's download.
pub fn rank(worth: f32) -> i64 {
    let bits = worth.to_bits() as i32;
    (if bits < 0 { bits ^ i32::MAX } else { bits }).into()
}

/// How a player prices creatures and spells.
#[derive(Clone, Copy)]
pub struct PieceValues(pub Weights);

impl PieceValues {
    /// For play by rule of thumb.
    pub const PLAIN: PieceValues = PieceValues(Weights {
        defence: 1. / MIDDLING,
        pace: 0.12,
        range: 0.28,
        shooting: 1.,
        flying: 1.1,
        undead: 1.35,
        excess: 1.,
        last_legs: 0.3,
        striking_spell: USUAL_SPELL,
        other_spell: USUAL_SPELL,
        ..Weights::OFF
    });

    fn last_legs(&self, piece: &Piece) -> f32 {
        if piece.wizard { PieceValues::PLAIN.0.last_legs } else { self.0.last_legs }
    }

    /// The share of its worth that wounds have left to `piece`.
    pub fn health_share(&self, board: &Board, piece: &Piece) -> f32 {
        let can_help = |friend: &Piece| {
            !friend.is_uncontrollable() && board.steps(friend.at, piece.at) <= friend.stats.moves.into()
        };
        let least = self.last_legs(piece);
        match style::life(board, piece) {
            None => 1.,
            Some(life) if life.now >= 0 => least + (1. - least) * f32::from(life.now) / f32::from(life.most),
            Some(_) if board.pieces_of(piece.side).any(can_help) => TENDED,
            Some(_) => DYING,
        }
    }

    /// The share of what is left of `victim` that `strike` can be expected to take: where one hit kills, its chance.
    pub fn toll(&self, board: &Board, strike: &Strike, victim: &Piece) -> f32 {
        // Lying near death is no shelter: any hit would fell it again as soon as it was helped up.
        let life = style::life(board, victim).filter(|life| life.now >= 0);
        let Some((harm, life)) = strike.harm.zip(life) else { return chance(strike.odds) };
        let loss = f32::from(harm.mean).min(life.now.into()) / f32::from(life.most);
        let wear = (1. - self.last_legs(victim)) * loss / self.health_share(board, victim);
        let kills = chance(harm.kills);
        chance(strike.odds) * (kills + (1. - kills) * wear)
    }

    pub fn peril(&self, board: &Board, blow: &Blow, victim: &Piece) -> Peril {
        match combat::strike_for(board, blow) {
            Ok(strike @ Strike { victim: Victim::Piece(_), .. })
                if !strike.reasons.contains(Reason::Mount) =>
            {
                Peril { breaks: None, kills: self.toll(board, &strike, victim) }
            }
            Ok(strike) => Peril {
                breaks: Some(chance(strike.kills())),
                kills: self.toll(board, &odds::strike_on_piece(board, blow, victim), victim),
            },
            Err(_) => Peril { breaks: None, kills: 0. },
        }
    }

    /// The peril from a blow that nobody can foresee.
    pub fn stray(&self, board: &Board, victim: &Piece, delivery: Delivery) -> Peril {
        let mut blow = Blow::by_missile(victim, victim.at, STRAY);
        (blow.by, blow.delivery) = (None, delivery);
        self.peril(board, &blow, victim)
    }

    /// In proportion to the kills that it can expect to make before it dies, and to how soon it gets to them.
    pub fn creature(&self, kind: &Creature, stats: Stats) -> f32 {
        let hits = |attack: u8| f32::from(attack) / (f32::from(attack) + MIDDLING);
        let shots = kind.missile.map_or(0., |missile| {
            self.0.shooting * hits(missile.attack) * (1. + self.0.range * f32::from(missile.range.min(12)))
        });
        let offence = hits(stats.attack).max(shots) + 0.2 * hits(stats.attack).min(shots);
        let life = (1. + self.0.defence * f32::from(stats.defence)) * (1. + warding(kind.wards));
        let pace = 1.02 + self.0.pace * (f32::from(stats.moves.min(12)) - 3.5);
        let gifts = stats.traits.iter().map(|gift| match gift {
            Trait::Flying => self.0.flying,
            Trait::Undead => self.0.undead,
            Trait::Homing => 1.25,
            Trait::Fireproof | Trait::Devouring => 1.03,
            Trait::Webwalking | Trait::Formless | Trait::Timid => 1.,
        });
        // What is rooted fights only those that come to it.
        let pace = if kind.moves == 0 { pace / 2. } else { pace };
        let abilities: f32 = kind.abilities.iter().map(super::ability_values::promise).sum();
        let worth = PRICELESS.min(5. * offence * life * pace * gifts.product::<f32>() + abilities);
        worth.min(GOOD) + self.0.excess * (worth - GOOD).max(0.)
    }

    /// From -1 to 1: how much stronger the creatures of `side` and its allies are than those of the usual enemy.
    pub fn lead(&self, board: &Board, side: SideId) -> f32 {
        let army = |friendly: bool| -> f32 {
            let pieces = board
                .pieces()
                .iter()
                .filter(|piece| !piece.wizard && board.friendly(piece.side, side) == friendly);
            pieces
                .map(|piece| self.creature(board.kind(piece), piece.stats) * self.health_share(board, piece))
                .sum()
        };
        let enemies = board.sides().filter(|&other| !board.friendly(other, side) && !board.side(other).out);
        let (own, theirs) = (army(true), army(false) / enemies.count().max(1) as f32);
        (own - theirs) / (own + theirs + GOOD)
    }

    /// A creature as it arrives.
    pub fn recruit(&self, board: &Board, creature: CreatureId) -> f32 {
        self.creature(&board.ruleset()[creature], Stats::of(&board.ruleset()[creature]))
    }

    /// What holding `spell` promises to `caster`. A spell that stays in the hand costs nothing to cast.
    pub fn spell(&self, board: &Board, caster: &Piece, spell: SpellId) -> Option<f32> {
        let spell = Some(&board.ruleset()[spell]).filter(|spell| !spell.reusable)?;
        let gain = match spell.calls() {
            Some(creature) => self.recruit(board, creature),
            None if spell.effects.iter().any(|effect| matches!(effect, Effect::Strike { .. })) => {
                self.0.striking_spell
            }
            None => self.0.other_spell,
        };
        Some(gain * chance(spells::spell_odds(board, caster, spell)))
    }
}

/// The share by which `wards` lengthen a life.
pub fn warding(wards: Wards) -> f32 {
    0.04 * (wards.resists.len() as f32 + 1.5 * wards.immune.len() as f32 - wards.vulnerable.len() as f32)
}

/// How likely a blow is to kill. A wound counts as a part of a death.
#[derive(Clone, Copy)]
pub struct Peril {
    /// The chance of breaking the victim's cover, if it has any.
    breaks: Option<f32>,
    kills: f32,
}

impl Peril {
    /// For one blow. Breaking cover counts for part of the blow that could follow.
    pub fn at_once(self) -> f32 {
        self.breaks.map_or(self.kills, |breaks| 0.5 * breaks * self.kills)
    }

    /// For each of a series of blows, against which cover does not last.
    pub fn in_time(self) -> f32 {
        self.breaks.map_or(self.kills, |breaks| self.kills * (1. + breaks) / 2.)
    }
}

/// A piece casts one spell a turn, so each further spell in a hand waits longer and counts for less.
pub fn hand_worth(mut spells: Vec<f32>) -> f32 {
    const KEEPSAKE: f32 = 0.3;
    spells.sort_by(f32::total_cmp);
    let queue = spells.iter().fold(0., |later, spell| spell + 0.8 * later);
    0.35 * queue + KEEPSAKE * spells.len() as f32
}
