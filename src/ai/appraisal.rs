//! The grandmaster's opinion of a position, and of a step that somebody took from it.

use super::evaluator::result;
use super::plans::{Stand, Step};
use super::search::{Decision, TurnSearch};
use super::{Bot, Level, crowd};
use crate::rules::{Board, Command, Piece, View};

/// Whether the grandmaster can tell chances in a match of this sort.
pub fn can_judge(board: &Board) -> bool {
    Level::judge().network(board).is_some()
}

/// The chance that the side wins, by what it knows on its own turn. The pieces that are `finished` will do no more.
pub fn chance(view: View, bot: &Bot, finished: impl Fn(&Piece) -> bool) -> f32 {
    result(view.board, view.side).unwrap_or_else(|| {
        let mut bot = bot.clone();
        bot.settled =
            view.board.pieces_of(view.side).filter(|piece| finished(piece)).map(|piece| piece.at).collect();
        TurnSearch::new(view, Level::judge(), &bot).chance_after(&[])
    })
}

/// A search for the best that one piece could have done, under way.
pub struct Appraisal {
    search: TurnSearch,
    bot: Bot,
    taken: Step,
}

pub struct Opinion {
    /// The chance of winning that the step could be expected to leave.
    pub expected: f32,
    /// The same for the grandmaster's step, and its commands. With none, the piece stays where it is.
    pub best: f32,
    pub advice: Vec<Command>,
}

impl Appraisal {
    /// `piece` went on to be as `arrived` is, and there did `deed`. A crowd is too much to look into.
    pub fn new(
        view: View,
        bot: &Bot,
        piece: Piece,
        arrived: &Piece,
        deed: Option<Command>,
    ) -> Option<Appraisal> {
        (!crowd::is_crowded(view.board)).then(|| {
            let (mut search, mut bot) = (TurnSearch::new(view, Level::judge(), bot), bot.clone());
            search.take_up(piece, &mut bot);
            let taken = Step { from: piece.at, stand: Stand::on_foot(arrived.at, arrived.moves_left), deed };
            Appraisal { search, bot, taken }
        })
    }

    /// Thinks for one slice, and gives the opinion if that was enough.
    pub fn advance(&mut self) -> Option<Opinion> {
        self.search.evaluator.work.begin_slice();
        while self.search.evaluator.work.has_time() {
            if let Some(Decision::Take(step, _)) = self.search.go_on(&mut self.bot) {
                let [expected, best] = [self.taken, step].map(|step| self.search.chance_after(&[step]));
                return Some(Opinion {
                    expected,
                    best,
                    advice: step.walk().into_iter().chain(step.deed).collect(),
                });
            }
        }
        None
    }
}
