//! The archmage's second look: the best few steps are played against the enemy's reply in imagined worlds.
//!
//! Every step meets the same worlds, with the same illusions and the same luck, so that few worlds are enough.
//! A step is chosen for all of them at once; choosing for each would make True Sight look infallible.

use super::evaluator::Evaluator;
use super::piece_values::chance;
use super::plans::Step;
use super::script::Script;
use super::search::TRIFLE;
use super::weights::Weights;
use crate::chance::{Chance, Odds, Stake};
use crate::rules::{Command, Game, Piece, SideId, Square};

/// A prime, so that [`FixedDice`] can give every square each degree of luck once.
const WORLDS: usize = 17;
/// How many steps get a second look, if they are within the margin of the best.
const FINALISTS: usize = 6;
const MARGIN: f32 = 4.;

pub struct Rollouts {
    finalists: Vec<(f32, Step)>,
    /// How many pairs of a step and a world have been played.
    played: usize,
}

impl Rollouts {
    /// `tried` has each step with its worth, and is not empty. Of two that are level, the earlier wins.
    pub fn new(mut tried: Vec<(f32, Step)>, weights: &Weights) -> Rollouts {
        let mut finalists = vec![tried.remove(best(&tried))];
        while weights.look_ahead > 0. && finalists.len() < FINALISTS && !tried.is_empty() {
            let (worth, step) = tried.remove(best(&tried));
            if worth < finalists[0].0 - MARGIN {
                break;
            }
            if !finalists.iter().any(|(_, other)| (other.stand.at, other.deed) == (step.stand.at, step.deed))
            {
                finalists.push((worth, step));
            }
        }
        Rollouts { finalists, played: 0 }
    }

    /// Plays one step in one world. When all have been played, gives the best.
    pub fn advance(&mut self, game: &Game, evaluator: &mut Evaluator) -> Option<Step> {
        let count = self.finalists.len();
        if count == 1 || self.played == count * WORLDS {
            return Some(self.finalists[best(&self.finalists)].1);
        }
        let (worth, step) = &mut self.finalists[self.played % count];
        *worth += evaluator.weights.look_ahead
            * gain_over_estimate(game, evaluator, *step, self.played / count)
            / WORLDS as f32;
        self.played += 1;
        None
    }
}

fn best(steps: &[(f32, Step)]) -> usize {
    (1..steps.len()).fold(0, |best, index| if steps[index].0 > steps[best].0 + TRIFLE { index } else { best })
}

/// How much better things stand after the enemies' reply to `step` than the evaluator expected. Only the difference
/// counts, since the luck of the step itself has been weighed exactly.
fn gain_over_estimate(game: &Game, evaluator: &mut Evaluator, step: Step, world: usize) -> f32 {
    let (me, board) = (evaluator.side, game.board());
    let mut game = game.view(me).imagine(|piece| {
        FixedDice::of(WORLDS - 1 - world, piece.at).0 < evaluator.beliefs.doubt(board, piece)
    });
    let mut luck = FixedDice::of(world, step.from);
    step.suppose_walk(&mut game);
    step.deed.map(|deed| game.play(deed, &mut luck));
    if game.board().is_over() || game.board().active() != me {
        return 0.;
    }
    let expected = evaluator.position(game.view(me), &[]);
    let mut reply = Reply { game, world, lives: [1.; SideId::MOST] };
    reply.play_round(evaluator);
    // A wizard's death is too weighty to leave to a few worlds, so blows at one count by their chance.
    let (mut worth, board) = (evaluator.position(reply.game.view(me), &[]), reply.game.board());
    for side in board.sides().filter(|side| reply.lives[side.index()] < 1.) {
        let stake: f32 = board.pieces_of(side).map(|piece| evaluator.piece(reply.game.view(me), piece)).sum();
        worth += (1. - reply.lives[side.index()]) * if board.friendly(side, me) { -stake } else { stake };
    }
    worth - expected
}

struct Reply {
    game: Game,
    world: usize,
    /// The chance that each side's wizard has outlived the blows at it.
    lives: [f32; SideId::MOST],
}

impl Reply {
    /// The rest of this turn and everybody else's next, in which each piece strikes the best blow that it has.
    fn play_round(&mut self, evaluator: &mut Evaluator) {
        loop {
            let board = self.game.board();
            let ready = board.pieces_of(board.active()).filter(|piece| !piece.is_done());
            ready.copied().collect::<Vec<Piece>>().into_iter().for_each(|piece| self.act(evaluator, &piece));
            evaluator.work.add(20);
            let ended = self.game.play(Command::EndTurn, &mut FixedDice(0.5));
            let board = self.game.board();
            if ended.is_err() || board.active() == evaluator.side || board.side(evaluator.side).out {
                return;
            }
        }
    }

    fn act(&mut self, evaluator: &mut Evaluator, piece: &Piece) {
        let board = self.game.board();
        if board.piece_at(piece.at) != Some(piece) {
            return;
        }
        evaluator.work.add(4 + board.pieces().len() / 2);
        let step = match Script::Guarded.blow(board, piece) {
            Some(blow) if blow.victim.wizard => {
                self.lives[blow.victim.side.index()] *= 1. - blow.kills;
                Step { deed: None, ..blow.step }
            }
            Some(blow) => blow.step,
            // Where it would walk to is anybody's guess, and guessing wrong costs more than leaving it.
            None => return,
        };
        self.game.suppose_move(step.from, step.stand.at, step.stand.moves_left);
        step.deed.map(|deed| self.game.play(deed, &mut FixedDice::of(self.world, piece.at)));
    }
}

/// Dice that always show the same, from 0 for the best of luck to 1 for the worst.
struct FixedDice(f32);

impl FixedDice {
    /// The luck of the piece on `at`. Over all the worlds it is spread evenly, in an order of that square's own.
    fn of(world: usize, at: Square) -> FixedDice {
        let (x, y) = (at.x as usize, at.y as usize);
        let degree = (world * (1 + (x + 3 * y) % (WORLDS - 1)) + 5 * x + y) % WORLDS;
        FixedDice((degree as f32 + 0.5) / WORLDS as f32)
    }
}

impl Chance for FixedDice {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        chance(odds) > if matches!(stake, Stake::Scenery | Stake::Hold) { 0.5 } else { self.0 }
    }

    fn pick(&mut self, count: usize) -> usize {
        count / 2
    }

    fn force(&mut self, count: usize) -> usize {
        ((1. - self.0) * count as f32) as usize
    }
}
