//! The grandmaster goes through a finished match: how each side's chance of winning moved, and what moved it most.
//!
//! A step is all that one piece did at one go. It lost something by bad play if another step could have been expected
//! to do better, and by bad luck if it did worse than could have been expected.

use crate::ai::appraisal::{self, Appraisal, Opinion};
use crate::ai::{Bot, tell};
use crate::chance::{Dice, Stream};
use crate::rules::{Board, Command, Event, Game, Piece, SideId, Square};

/// How many moments are said to have decided a match.
const MOMENTS: usize = 3;
/// The grandmaster's own guesses are out by a few points, so a smaller loss may be no mistake at all.
const LEAST_MISTAKE: u8 = 4;

/// Each side's chance of winning after so many commands. Allies have the same.
pub struct Chances {
    pub played: usize,
    pub sides: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// How many commands came before it.
    pub played: usize,

    pub side: SideId,
    /// Where the piece stood.
    pub at: Square,
    /// How far it moved the side's chance of winning, in percent.
    pub points: u8,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    GoodLuck,
    BadLuck,
    /// With the commands that would have been better. If there are none, the piece should have stayed.
    Mistake(Vec<Command>),
}

/// It is worked out a slice at a time, so that the window keeps drawing.
pub struct Review {
    commands: Vec<Command>,
    now: Table,
    /// The step that is being looked into, and the pieces that were left idle and have yet to be.
    inquiry: Option<Inquiry>,
    idle: Vec<Piece>,
    /// What each side made of its own chance when its last turn ended.
    hopes: Vec<f32>,
    chances: Vec<Chances>,
    /// Every step that made a difference, and once it is done those that decided the match.
    moments: Vec<Moment>,
}

/// The game after `played` commands, with what each side could have noticed by then.
#[derive(Clone)]
struct Table {
    played: usize,
    game: Game,
    dice: Dice,
    bots: Vec<Bot>,
}

struct Inquiry {
    appraisal: Appraisal,
    piece: Piece,
    played: usize,

    /// If luck had a part in it: where its deed was done, and the chance that it left.
    outcome: Option<(Square, usize, f32)>,
}

impl Review {
    /// `commands` lead from `game` and `dice` to the end of the match.
    pub(super) fn new(game: Game, dice: Dice, commands: Vec<Command>) -> Review {
        let sides = game.board().sides().len();
        let bots = vec![Bot::new(Dice::new(0, Stream::Bot)); sides];
        let mut review = Review {
            hopes: vec![1. / leaders(game.board()).count() as f32; sides],
            now: Table { played: 0, game, dice, bots },
            commands,
            inquiry: None,
            idle: Vec::new(),
            chances: Vec::new(),
            moments: Vec::new(),
        };
        review.note_chances();
        review
    }

    /// From the start to as far as it has got.
    pub fn chances(&self) -> &[Chances] {
        &self.chances
    }

    /// Those that decided the match, in the order in which they came. There are none until it is done.
    pub fn moments(&self) -> &[Moment] {
        if self.is_done() { &self.moments } else { &[] }
    }

    pub fn is_done(&self) -> bool {
        self.now.played == self.commands.len() && self.inquiry.is_none()
    }

    /// Works for a millisecond or so.
    pub fn advance(&mut self) {
        if self.is_done() {
            return;
        } else if let Some(mut inquiry) = self.inquiry.take() {
            match inquiry.appraisal.advance() {
                Some(opinion) => self.moments.extend(inquiry.moments(opinion)),
                None => self.inquiry = Some(inquiry),
            }
        } else if let Some(piece) = self.idle.pop() {
            self.inquiry = self.now.inquire(piece, &piece, None);
            if self.idle.is_empty() {
                self.end_turn();
            }
        } else {
            self.take_step();
        }
        if self.is_done() {
            self.moments = deciding(std::mem::take(&mut self.moments), self.now.game.board());
        }
    }

    fn take_step(&mut self) {
        let (before, next) = (self.now.clone(), self.commands[self.now.played]);
        let board = before.game.board();
        let Some(&piece) = next.actor().and_then(|at| board.piece_at(at)) else {
            let is_unmoved = |piece: &&Piece| next == Command::EndTurn && **piece == piece.rested();
            self.idle = board.pieces_of(board.active()).filter(is_unmoved).copied().collect();
            return if self.idle.is_empty() {
                self.end_turn()
            };
        };
        let mut at = piece.at;
        while let Some(walk) = self.next_from(at).filter(|walk| walk.is_walk(self.now.game.board())) {
            self.now.play(walk);
            at = walk.target().unwrap_or(at);
        }
        // Something on the way may have killed it, or carried it off.
        let arrived = self.now.game.board().piece_at(at).filter(|it| it.who() == piece.who()).copied();
        let (deed, played) = (self.next_from(at), self.now.played);
        let is_lucky = deed.is_some_and(|deed| self.now.play(deed));
        if self.now.game.board().is_over() {
            self.note_chances();
        }
        // A walk cannot be judged without what the piece went on to do later in the turn.
        let mut rest = self.commands[played..].iter().map_while(|command| command.actor());
        if let Some(arrived) = arrived.filter(|_| deed.is_some() || rest.all(|actor| actor != at)) {
            let outcome = is_lucky.then(|| (at, played, self.now.chance(piece.side, |it| it.at == at)));
            self.inquiry =
                before.inquire(piece, &arrived, deed).map(|inquiry| Inquiry { outcome, ..inquiry });
        }
    }

    /// The next command, if it is for the piece on `at`.
    fn next_from(&self, at: Square) -> Option<Command> {
        self.commands.get(self.now.played).copied().filter(|command| command.actor() == Some(at))
    }

    fn end_turn(&mut self) {
        let side = self.now.game.board().active();
        self.hopes[side.index()] = self.now.chance(side, |_| true);
        self.now.play(self.commands[self.now.played]);
        self.note_chances();
    }

    /// Each side knows things that the others do not, so their hopes are scaled to add up to one.
    fn note_chances(&mut self) {
        let board = self.now.game.board();
        let hope = |side: SideId| {
            let team = board.sides().filter(|&ally| board.friendly(ally, side) && !board.side(ally).out);
            let hopes: Vec<f32> = team.map(|ally| self.hopes[ally.index()].max(0.001)).collect();
            match board.winners() {
                Some(winners) => f32::from(u8::from(winners.contains(side))),
                None => hopes.iter().sum::<f32>() / hopes.len().max(1) as f32,
            }
        };
        let total = leaders(board).map(hope).sum::<f32>().max(0.001);
        let sides = board.sides().map(|side| (hope(side) / total).min(1.)).collect();
        self.chances.push(Chances { played: self.now.played, sides });
    }
}

impl Table {
    /// Says whether dice or a guess had a part in it.
    fn play(&mut self, command: Command) -> bool {
        let unrolled = self.dice.clone();
        let events = self.game.play(command, &mut self.dice).unwrap_or_default();
        self.played += 1;
        tell(&mut self.bots, &self.game, &events);
        self.dice != unrolled || events.iter().any(Event::is_test)
    }

    fn chance(&self, side: SideId, finished: impl Fn(&Piece) -> bool) -> f32 {
        appraisal::chance(self.game.view(side), &self.bots[side.index()], finished)
    }

    fn inquire(&self, piece: Piece, arrived: &Piece, deed: Option<Command>) -> Option<Inquiry> {
        let (view, bot) = (self.game.view(piece.side), &self.bots[piece.side.index()]);
        let appraisal = Appraisal::new(view, bot, piece, arrived, deed)?;
        Some(Inquiry { appraisal, piece, played: self.played, outcome: None })
    }
}

impl Inquiry {
    fn moments(&self, Opinion { expected, best, advice }: Opinion) -> Vec<Moment> {
        let moment = |at, played, change: f32, reason| {
            let points = (100. * change).round() as u8;
            Moment { played, side: self.piece.side, at, points, reason }
        };
        let mistake = moment(self.piece.at, self.played, best - expected, Reason::Mistake(advice));
        let luck = self.outcome.map(|(at, played, chance)| {
            let reason = if chance > expected { Reason::GoodLuck } else { Reason::BadLuck };
            moment(at, played, (chance - expected).abs(), reason)
        });
        let moments = Some(mistake).filter(|mistake| mistake.points >= LEAST_MISTAKE).into_iter().chain(luck);
        // It has no figure for a step that hurts an ally.
        moments.filter(|moment| moment.points > 0 && expected >= 0.).collect()
    }
}

/// The first side of each alliance.
fn leaders(board: &Board) -> impl Iterator<Item = SideId> {
    board.sides().filter(|&side| board.sides().all(|other| other >= side || !board.friendly(other, side)))
}

/// The largest of those that led towards the result. The worst mistake is always among them, since only that can be
/// learned from.
fn deciding(mut moments: Vec<Moment>, end: &Board) -> Vec<Moment> {
    let has_won = |side| end.winners().is_some_and(|winners| winners.contains(side));
    moments.retain(|moment| has_won(moment.side) == (moment.reason == Reason::GoodLuck));
    let mut chosen: Vec<Moment> = Vec::new();
    while let Some(index) = (0..moments.len()).filter(|_| chosen.len() < MOMENTS).max_by_key(|&index| {
        let Moment { reason, points, .. } = &moments[index];
        (chosen.is_empty() && matches!(reason, Reason::Mistake(_)), *points)
    }) {
        let moment = moments.remove(index);
        chosen.insert(chosen.partition_point(|earlier| earlier.played < moment.played), moment);
    }
    chosen
}
