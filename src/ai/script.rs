//! Play by rule of thumb, with no search: sparring partners, and the reply that the archmage expects.

use super::Bot;
use super::goals;
use super::path_cache::{PathCache, is_orb};
use super::piece_values::{PieceValues, chance, rank};
use super::plans::{Stand, Step};
use crate::content::{Effect, SpellId};
use crate::rules::combat::{self, wounds};
use crate::rules::{
    Blow, BlowKind, Board, Cast, Command, Piece, Square, View, check, legal, movement, spells,
};

/// What a wizard is worth as a victim, on the scale of a creature's worth.
const REGICIDE: f32 = 60.;
/// How far a turtle's creatures stay from their wizard.
const SHELL: f32 = 2.;
/// How many steps from its wizard a sitter tests a creature.
const NEAR: u16 = 7;

/// All of them strike the best blow in reach, and call the best creature that they can expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// They make for the nearest enemy wizard, but a wizard in an orb stays there.
    Guarded,
    /// The wizard leaves even its orb, once it has nothing to call.
    Rush,
    /// The creatures stay by their wizard.
    Turtle,
    /// Guarded, with every Call an illusion.
    Illusions,
    /// A turtle with every Call an illusion, whose wizard first tests whatever comes near.
    Sitter,
}

pub struct BestBlow {
    pub step: Step,
    pub victim: Piece,
    pub kills: f32,
}

impl Script {
    pub fn command(self, view: View, bot: &mut Bot) -> Command {
        let (board, mut paths) = (view.board, PathCache::new(view.board));
        for piece in board.pieces_of(view.side).filter(|piece| !piece.is_done()) {
            if bot.settled.contains(&piece.at) {
                continue;
            }
            let spell = self.test(view, piece).or_else(|| self.call(view, piece));
            // A sitter gets up when its square is about to fall.
            let spell = spell.filter(|_| self != Script::Sitter || !board.is_doomed(piece.at));
            let deed = spell.or_else(|| self.blow(board, piece).map(|chosen| chosen.step));
            if let Some(command) = bot.commit(deed.unwrap_or_else(|| self.march(board, &mut paths, piece))) {
                return command;
            }
        }
        Command::EndTurn
    }

    /// A sitter's True Sight, at the best of the creatures near it that may be illusions.
    fn test(self, view: View, piece: &Piece) -> Option<Step> {
        let board = view.board;
        let reveals =
            |&id: &SpellId| board.ruleset()[id].effects.iter().any(|effect| matches!(effect, Effect::Reveal));
        let spell = view.hand(piece).filter(|_| self == Script::Sitter).find(reveals)?;
        let test = |enemy: &Piece| Command::Cast(Cast::new(piece.at, spell, Some(enemy.at)));
        let suspects = board.enemies_of(piece.side).filter(|enemy| {
            !enemy.proven
                && board.steps(enemy.at, piece.at) <= NEAR
                && check::command(view, test(enemy)).is_ok()
        });
        let worth = |enemy: &Piece| PieceValues::PLAIN.creature(board.kind(enemy), enemy.stats);
        let suspect = suspects.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        Some(Step { deed: Some(test(suspect)), ..Step::stay(piece) })
    }

    fn call(self, view: View, piece: &Piece) -> Option<Step> {
        let (board, illusion) = (view.board, matches!(self, Script::Illusions | Script::Sitter));
        let promise = |id: SpellId| {
            let spell = &board.ruleset()[id];
            let worth = PieceValues::PLAIN.recruit(board, spell.calls()?);
            let works = if illusion { 1. } else { chance(spells::spell_odds(board, piece, spell)) };
            let to = legal::spell_targets(board, piece, spell)
                .min_by_key(|&to| distance_to_prey(board, piece, to))?;
            Some((works * worth, Cast { illusion, ..Cast::new(piece.at, id, Some(to)) }))
        };
        let (_, cast) = view.hand(piece).filter_map(promise).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let deed = Some(Command::Cast(cast)).filter(|&deed| check::command(view, deed).is_ok())?;
        Some(Step { deed: Some(deed), ..Step::stay(piece) })
    }

    /// The blow that can be expected to do the most harm, after the shortest walk.
    pub fn blow(self, board: &Board, piece: &Piece) -> Option<BestBlow> {
        let missile = wounds::missile(board, piece);
        let range = u16::from(piece.moves_left) + missile.map_or(0, |missile| u16::from(missile.range));
        let mut victims =
            board.enemies_of(piece.side).filter(|enemy| board.steps(enemy.at, piece.at) <= range).peekable();
        victims.peek()?;
        let (reach, is_rooted) = (movement::reach(board, piece), self.is_rooted(board, piece));
        let arrivals = reach.arrivals(piece).filter(|there| there.at == piece.at || !is_rooted);
        let mut best: Option<(f32, BestBlow)> = None;
        for victim in victims {
            let to = victim.at;
            let stake = if victim.wizard || hunts(board, piece, victim) {
                REGICIDE
            } else {
                PieceValues::PLAIN.creature(board.kind(victim), victim.stats)
            };
            let mut consider = |blow: Blow, kinds: &[BlowKind]| {
                let kills = PieceValues::PLAIN.peril(board, &blow, victim).at_once();
                if kills * stake <= best.as_ref().map_or(0., |(harm, _)| *harm) {
                    return;
                }
                let step = arrivals.clone().find_map(|there| {
                    let deed = Some(kinds.iter().find_map(|kind| kind.command(board, &there, to).ok())?);
                    Some(Step { from: piece.at, stand: Stand::on_foot(there.at, there.moves_left), deed })
                });
                if let Some(step) = step {
                    best = Some((kills * stake, BestBlow { step, victim: *victim, kills }));
                }
            };
            if let Some(missile) = missile {
                consider(Blow::by_missile(piece, to, missile), &[BlowKind::Shot]);
            }
            consider(Blow::by_hand(piece, to), &[BlowKind::Hand, BlowKind::Dive]);
        }
        best.map(|(_, chosen)| chosen)
    }

    /// The walk or flight of a piece that has nobody to strike. It keeps out of fire and off the falling edge.
    pub fn march(self, board: &Board, paths: &mut PathCache, piece: &Piece) -> Step {
        let home = board.wizard(piece.side).map_or(piece.at, |wizard| wizard.at);
        let (prey, goal) = (prey(board, piece), goals::drawing(board, piece).next());
        if self.is_rooted(board, piece) {
            return Step::stay(piece);
        }
        let reach = movement::reach(board, piece);
        let walks = reach.stops().iter().map(|stop| Stand::on_foot(stop.at, 0));
        let landings =
            movement::flight(board, piece).filter(|&at| movement::obstacle(board, piece, at).is_none());
        let flights = landings.map(Stand::on_the_wing);
        let remoteness = |stand: Stand| {
            let there = piece.placed(stand.at, 0);
            let far = match (self, goal) {
                (Script::Turtle | Script::Sitter, _) => {
                    (f32::from(board.steps(stand.at, home)) - SHELL).abs()
                }
                (_, Some(goal)) => goals::distance(paths, board, &there, goal),
                (_, None) => prey.map_or(0., |prey| paths.distance(board, &there, prey)),
            };
            (far, stand)
        };
        let mut stands: Vec<(f32, Stand)> = walks.chain(flights).map(remoteness).collect();
        stands.sort_by_cached_key(|stand| rank(stand.0));
        let safe = stands.into_iter().find(|(_, stand)| is_safe(board, piece, stand.at));
        safe.map_or(Step::stay(piece), |(_, stand)| Step { stand, ..Step::stay(piece) })
    }

    fn is_rooted(self, board: &Board, piece: &Piece) -> bool {
        let is_content = matches!(self, Script::Turtle | Script::Sitter) || is_orb(board, piece.at);
        piece.wizard && self != Script::Rush && is_content && !board.is_doomed(piece.at)
    }
}

pub fn is_safe(board: &Board, piece: &Piece, at: Square) -> bool {
    !board.is_doomed(at) && combat::hazards(board, &piece.placed(at, 0)).next().is_none()
}

fn hunts(board: &Board, piece: &Piece, victim: &Piece) -> bool {
    (board.side(piece.side).horde && board.kind(piece).hunts.contains(&victim.creature))
        || goals::is_marked(board, piece.side, victim)
}

/// The nearest enemy that it hunts, or else the nearest wizard, or else the nearest of any kind.
pub fn prey<'a>(board: &'a Board, piece: &Piece) -> Option<&'a Piece> {
    board.enemies_of(piece.side).min_by_key(|enemy| {
        (!hunts(board, piece, enemy), !enemy.wizard, board.distance_squared(enemy.at, piece.at))
    })
}

fn distance_to_prey(board: &Board, piece: &Piece, from: Square) -> Option<u32> {
    prey(board, piece).map(|prey| board.distance_squared(prey.at, from))
}
