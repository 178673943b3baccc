//! How each piece stands towards the others, summed up in a few numbers.

use super::flag;
use crate::ai::evaluator::Evaluator;
use crate::ai::piece_values::PieceValues;
use crate::ai::survey::Survey;
use crate::rules::combat::wounds;
use crate::rules::{Board, Piece, sight};

/// What is asked of each piece over and over.
pub struct Profile {
    pub worth: f32,
    /// How far off it can strike in one turn, and in two.
    pub reach: f32,
    far_reach: f32,
    pub doubt: f32,
    /// How much it tempts an enemy to test it.
    pub lure: f32,
}

/// How a piece stands towards the others.
#[derive(Default)]
pub struct Relations<'a> {
    /// The blows that it can strike in its next turn, and in this one.
    pub next: Blows,
    pub now: Blows,
    /// Of those that can be struck at it: the chance that all miss, the likeliest, how many, and their sum.
    pub unharmed: f32,
    pub worst: f32,
    pub attackers: f32,
    pub danger: f32,
    /// What the enemies that can strike it are worth, each times its chance.
    pub attackers_worth: f32,
    /// The part of its danger that comes from those with missiles.
    pub shots: f32,
    /// What its friends could expect to take from the likeliest attacker in return, times the chance of the attack.
    pub vengeance: f32,
    /// The chances of the blows at it, and by it, that are two turns off.
    pub far_danger: f32,
    pub far_menace: f32,
    /// How far it is outside the reach of the enemy that it is most within, and the same the other way about.
    pub safety: f32,
    pub shortfall: f32,
    /// Its chances against enemy creatures wherever they are, and theirs against it, weighted by their worth.
    pub prowess: f32,
    pub frailty: f32,
    pub enemy_worth: f32,
    /// How readily friends and enemies can come up to it, and how many stand beside it.
    pub support: f32,
    pub opposition: f32,
    pub friends_beside: f32,
    pub nearest_enemy: f32,
    /// To the nearest enemy wizard: the steps, and its chance against that one.
    pub to_wizard: f32,
    pub regicide: f32,
    pub quarry: Option<&'a Piece>,
    /// Whether that wizard is near enough for a spell, and in sight.
    pub sees_quarry: bool,
    pub to_home: f32,
    pub is_top_lure: bool,
}

#[derive(Default)]
pub struct Blows {
    pub best: f32,
    /// The most that one can be expected to take from an enemy's army.
    pub harm: f32,
    pub all: f32,
    pub at_wizard: f32,
}

impl Blows {
    fn count(&mut self, chance: f32, victim: &Piece, worth: f32) {
        if victim.wizard {
            self.at_wizard = self.at_wizard.max(chance);
        } else {
            (self.best, self.harm) = (self.best.max(chance), self.harm.max(chance * worth));
            self.all += chance;
        }
    }
}

/// Further than any two pieces that matter to each other.
pub const FAR: f32 = 20.;
/// About as far as a spell that strikes can reach.
const SPELL_RANGE: f32 = 8.;

impl Profile {
    pub fn of(evaluator: &mut Evaluator, board: &Board, piece: &Piece, worth: f32) -> Profile {
        let is_rooted = piece.wizard && board.tiles()[piece.at].orb().is_some();
        let moves = if is_rooted { 1. } else { f32::from(piece.stats.moves) };
        let reach = moves + wounds::missile(board, piece).map_or(0., |missile| f32::from(missile.range) - 1.);
        let doubt = evaluator.beliefs.doubt(board, piece);
        let looks = if doubt > 0. { PieceValues::PLAIN.creature(board.kind(piece), piece.stats) } else { 0. };
        Profile {
            worth: if piece.wizard { 0. } else { worth },
            reach,
            far_reach: reach + moves,
            doubt,
            lure: doubt * looks,
        }
    }
}

impl<'a> Relations<'a> {
    pub fn of(
        evaluator: &mut Evaluator,
        board: &'a Board,
        survey: &Survey,
        profiles: &[Profile],
        index: usize,
    ) -> Relations<'a> {
        let (piece, own) = (&board.pieces()[index], &profiles[index]);
        let (gives, gives_now) = (survey.next.from(index), survey.now.from(index));
        let mut sum = Relations {
            unharmed: 1.,
            safety: FAR,
            shortfall: FAR,
            nearest_enemy: FAR,
            to_wizard: 2. * FAR,
            is_top_lure: own.lure > 0.,
            ..Relations::default()
        };
        let mut likeliest = None;
        for (other_index, (other, profile)) in board.pieces().iter().zip(profiles).enumerate() {
            // Halfway between what a walker and a flyer must cover.
            let (across, down) = board.space().way(piece.at, other.at);
            let steps = f32::from(across.abs().max(down.abs()));
            let gap = (steps + f32::from(across * across + down * down).sqrt()) / 2.;
            let nearness = (profile.reach / (gap + 1.)).min(1.);
            if board.friendly(piece.side, other.side) {
                sum.friends_beside += flag(steps == 1.);
                sum.is_top_lure &= other.side != piece.side || profile.lure <= own.lure;
                if other.wizard && other.side == piece.side {
                    sum.to_home = gap;
                } else if other_index != index {
                    sum.support += nearness * nearness * profile.worth;
                }
                continue;
            }
            let (strikes, struck) = (
                evaluator.matchups.between(board, index, other_index).in_time,
                evaluator.matchups.between(board, other_index, index).in_time,
            );
            let threat = survey.next.from(other_index)[index];
            if gives[other_index] + gives_now[other_index] + threat > 0. {
                if threat > sum.worst && !other.wizard {
                    likeliest = Some((other_index, threat));
                }
                sum.shots += flag(board.kind(other).missile.is_some()) * threat;
                sum.next.count(gives[other_index], other, profile.worth);
                sum.now.count(gives_now[other_index], other, profile.worth);
                (sum.unharmed, sum.worst) = (sum.unharmed * (1. - threat), sum.worst.max(threat));
                (sum.attackers, sum.danger) =
                    (sum.attackers + flag(threat > 0. && !other.wizard), sum.danger + threat);
                sum.attackers_worth += threat * profile.worth;
            }
            if other.wizard {
                if gap < sum.to_wizard {
                    (sum.to_wizard, sum.regicide, sum.quarry) = (gap, strikes, Some(other));
                }
                continue;
            }
            sum.far_danger += struck * (profile.far_reach + 1. - gap).clamp(0., 1.);
            sum.far_menace += strikes * (own.far_reach + 1. - gap).clamp(0., 1.);
            sum.safety = sum.safety.min(if struck > 0. { gap - profile.reach } else { FAR });
            sum.shortfall = sum.shortfall.min(if strikes > 0. { gap - own.reach } else { FAR });
            sum.prowess += strikes * profile.worth;
            sum.frailty += struck * profile.worth;
            sum.enemy_worth += profile.worth;
            sum.opposition += nearness * nearness * struck;
            sum.nearest_enemy = sum.nearest_enemy.min(gap);
        }
        sum.sees_quarry = sum.to_wizard <= SPELL_RANGE
            && sum.quarry.is_some_and(|wizard| sight::missile_obstacle(board, wizard, piece.at).is_none());
        if let Some((attacker, threat)) = likeliest {
            sum.vengeance =
                threat * profiles[attacker].worth * avenged(evaluator, board, profiles, index, attacker);
        }
        sum
    }
}

/// The chance that the friends of `victim` kill `attacker` after it has struck.
fn avenged(
    evaluator: &mut Evaluator,
    board: &Board,
    profiles: &[Profile],
    victim: usize,
    attacker: usize,
) -> f32 {
    let (struck, striker) = (&board.pieces()[victim], &board.pieces()[attacker]);
    let at = if board.kind(striker).missile.is_some() { striker.at } else { struck.at };
    let mut escapes = 1.;
    for (index, (friend, profile)) in board.pieces().iter().zip(profiles).enumerate() {
        if index != victim && friend.side == struck.side {
            let gap = (board.distance_squared(friend.at, at) as f32).sqrt();
            let gets_there = ((profile.reach + 1. - gap) / 2.).clamp(0., 1.);
            escapes *= 1. - gets_there * evaluator.matchups.between(board, index, attacker).in_time;
        }
    }
    1. - escapes
}
