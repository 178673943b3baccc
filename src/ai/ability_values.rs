//! What abilities and described terrain are worth, judged by their effects alone.

use super::evaluator::Evaluator;
use super::piece_values::{USUAL_SPELL, chance};
use crate::content::{Ability, Area, Effect, TargetKind, Trigger};
use crate::formula::{Formula, Variables};
use crate::rules::auras::Aura;
use crate::rules::{Board, Patch, Piece, Square, terrain};

/// The share of a piece's worth that a status or a change of numbers is taken to give or take each round.
const SWAY: f32 = 0.15;

fn usual(formula: &Formula) -> f32 {
    formula.middling(&Variables::usual()) as f32
}

/// What `ability` adds to its bearer from now on.
pub fn promise(ability: &Ability) -> f32 {
    let once = |effect: &Effect| match effect {
        Effect::Strike { attack, .. } | Effect::Convert { attack } => {
            3. * usual(attack).max(0.) / (usual(attack).max(0.) + 4.)
        }
        Effect::Summon { count, .. } => 2.5 * count.as_ref().map_or(1., usual).clamp(1., 4.),
        Effect::Grant { .. } => 0.8 * USUAL_SPELL,
        Effect::Terrain { put: None, .. } => 0.,
        _ => 0.8,
    };
    let breadth = match ability.target.area {
        None => 1.,
        Some(Area::Everything | Area::Side) => 3.,
        Some(_) => 1.5,
    };
    let times = match ability.when {
        Trigger::TurnStart | Trigger::TurnEnd => 2.,
        Trigger::Struck | Trigger::Death | Trigger::Enter => 0.6,
        Trigger::Hit | Trigger::Kill => 0.4,
        Trigger::Arrival => 0.,
    };
    times * breadth * chance(ability.odds()) * ability.effects.iter().map(once).sum::<f32>()
}

/// What some auras do to one piece.
pub struct Exposure {
    /// The chance that it outlives their blows.
    pub lives: f32,
    /// What else they add to its worth, as a share of it and outright.
    share: f32,
    gift: f32,
}

impl Exposure {
    /// `stays` is the chance that the piece is still there when they go off.
    pub fn of(evaluator: &Evaluator, board: &Board, auras: &[Aura], piece: &Piece, stays: f32) -> Exposure {
        let mut exposure = Exposure { lives: 1., share: 0., gift: 0. };
        for aura in auras.iter().filter(|aura| aura.reaches(board, piece)) {
            let happens = stays * chance(aura.odds);
            for blow in aura.blows(board, piece) {
                exposure.lives *= 1. - happens * evaluator.values.peril(board, &blow, piece).at_once();
            }
            for effect in &aura.spell.effects {
                match effect {
                    Effect::Status { status, .. } => {
                        exposure.share +=
                            happens * if board.ruleset()[*status].harmful { -2. * SWAY } else { SWAY }
                    }
                    Effect::Modify(gains) => {
                        let sum: f32 = [&gains.attack, &gains.defence, &gains.moves].map(usual).iter().sum();
                        exposure.share += happens * SWAY * sum.clamp(-2., 2.) / 2.
                    }
                    Effect::Heal { .. } => exposure.share += happens * SWAY / 2.,
                    Effect::Convert { .. } if !aura.source.is_friend(board, piece.side) => {
                        exposure.share -= happens * 3. * SWAY
                    }
                    Effect::Grant { .. } => exposure.gift += happens * USUAL_SPELL,
                    _ => {}
                }
            }
        }
        exposure
    }

    /// A wizard is worth the match, which no status adds a share of.
    pub fn worth(&self, piece: &Piece, worth: f32) -> f32 {
        worth + self.gift + self.share.clamp(-0.9, 0.5) * if piece.wizard { 10. } else { worth }
    }
}

/// What `patch` promises its owner beyond the pieces that it reaches now: the nearer to those that it is for, the more.
/// It is one of `size` squares of its kind and side.
pub fn patch_worth(board: &Board, at: Square, patch: Patch, size: usize) -> f32 {
    let (Some(side), kind) = (terrain::owner(board, patch), &board.ruleset()[patch.terrain]) else {
        return 0.;
    };
    let nearness = |steps: Option<u16>| steps.map_or(0., |steps| 2. / (2. + f32::from(steps)));
    let to_enemy = nearness(board.enemies_of(side).map(|enemy| board.steps(enemy.at, at)).min());
    let to_wizard = nearness(board.wizard(side).map(|wizard| board.steps(wizard.at, at)));
    let is_hostile = |ability: &Ability| {
        ability.target.kind == TargetKind::Offensive
            || ability.effects.iter().any(|effect| matches!(effect, Effect::Strike { .. }))
    };
    let abilities = kind
        .abilities
        .iter()
        .map(|ability| promise(ability) * if is_hostile(ability) { to_enemy } else { to_wizard });
    // The squares that it has yet to take in about eight rounds, shared among those that it has.
    let to_come = kind.spreads.map_or(0., |spread| {
        (0.08 * f32::from(spread.chance)).min(f32::from(spread.most) - size as f32).max(0.)
    });
    let growth = 1. + to_come / size as f32;
    growth * abilities.sum::<f32>()
        + kind.shelters.and(kind.defence).map_or(0., |defence| to_wizard * f32::from(defence.min(20)) / 4.)
}
