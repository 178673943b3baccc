//! All that is kept of a match: its seats, its dice, undo, and the record of what has happened.

use super::record::{Record, ends_turn};
use super::seat::narrator;
use super::series::Series;
use super::{Chronicle, Seat, saves, seats};
use crate::ai::{self, Bot, PlayStyle, Thought};
use crate::chance::{Dice, Seed, Stream};
use crate::content::{Content, CreatureId, Drawings, Player, Position, Ruleset, Scenario, shipped_drawings};
use crate::rules::{Board, Command, Event, Flaw, Game, PlayerState, Refusal, SideId, Sides, View};
use crate::text::Narrator;
use std::sync::Arc;

/// Only a [`Session`](super::Session) plays on in it.
#[derive(Clone)]
pub struct MatchState {
    /// The position that the match began from, with its seed.
    pub(super) start: Scenario,
    pub(super) seats: Vec<Seat>,
    pub(super) game: Game,
    pub(super) dice: Dice,
    /// One for every side, since a computer can be asked to play or advise any of them.
    pub(super) bots: Vec<Bot>,
    pub(super) record: Record,
    /// How things stood before each command since the last roll, reveal or change of turn.
    pub(super) undo: Vec<(Game, Chronicle, Vec<Bot>)>,
    pub(super) chronicle: Chronicle,
    /// The score of the matches that this is a rematch of.
    pub(super) earlier_matches: Series,
    /// The seconds of this turn that the clock has counted.
    pub(super) clock_used: f32,
    /// A save takes those from mods with it.
    pub(super) drawings: Arc<Drawings>,
    /// The save that it was loaded from.
    pub(super) origin: Option<saves::LoadedFrom>,
    /// Whether the record and the chronicle are kept up.
    pub(super) keeps_history: bool,
}

impl MatchState {
    /// Starts a match from a scenario, with the sprites of `content`'s mods.
    pub fn begin(content: &Content, start: Scenario) -> Result<MatchState, Flaw> {
        Ok(MatchState::new(content.ruleset.clone(), start)?.wearing(Arc::new(content.drawings.clone())))
    }

    pub fn wearing(self, drawings: Arc<Drawings>) -> MatchState {
        MatchState { drawings, ..self }
    }

    /// Quicker to play, for a match that nobody will save or look back on.
    pub fn without_history(self) -> MatchState {
        MatchState { keeps_history: false, ..self }
    }

    /// Starts a match that has only the shipped sprites.
    pub fn new(ruleset: Arc<Ruleset>, mut start: Scenario) -> Result<MatchState, Flaw> {
        for name in start.position.sides.iter_mut().filter_map(|side| side.name.as_mut()) {
            *name = name.chars().take(Seat::LONGEST_NAME).collect();
        }
        let game = Game::new(ruleset, &start.position)?;
        let seed = start.whole_seed();
        let mut bot_dice = seed.dice(Stream::Bot);
        Ok(MatchState {
            seats: seats(&start.position.sides),
            bots: start.position.sides.iter().map(|_| Bot::new(bot_dice.fork())).collect(),
            chronicle: Chronicle::new(&game),
            earlier_matches: Series::default(),
            dice: seed.dice(Stream::Play),
            record: Record::default(),
            undo: Vec::new(),
            clock_used: 0.,
            drawings: shipped_drawings(),
            origin: None,
            keeps_history: true,
            start,
            game,
        })
    }

    /// The same seats and content again: in a new arena if this one was generated, and with new dice if not.
    pub fn rematch(&self, seed: impl Into<Seed>) -> Result<MatchState, Flaw> {
        let (ruleset, seed) = (self.board().ruleset().clone(), seed.into());
        let start = match &self.start.settings.generated {
            Some(options) => options.generate(&ruleset, self.start.position.sides.clone(), seed),
            None => self.start.clone().seeded(seed),
        };
        Ok(MatchState { earlier_matches: self.earlier_matches.with(self.board()), ..self.restarted(start)? })
    }

    /// A match from another `start`, with the same content and the same place in a series.
    pub fn restarted(&self, start: Scenario) -> Result<MatchState, Flaw> {
        Ok(MatchState {
            drawings: self.drawings.clone(),
            earlier_matches: self.earlier_matches.clone(),
            ..MatchState::new(self.board().ruleset().clone(), start)?
        })
    }

    /// "Series after 3 matches: Ada 2, Bo 1", if this is a rematch. It counts this match once it is over.
    pub fn series_score(&self) -> Option<String> {
        let series = Some(self.earlier_matches.with(self.board()))
            .filter(|_| self.earlier_matches.matches > 0 && self.start.lesson.is_empty())?;
        let wins = self
            .seats
            .iter()
            .enumerate()
            .map(|(number, seat)| format!("{} {}", seat.name, series.wins(number)));
        let matches = if series.matches == 1 { "match" } else { "matches" };
        Some(format!("Series after {} {matches}: {}", series.matches, wins.collect::<Vec<_>>().join(", ")))
    }

    /// The kind of wizard that `side` started with, or the mightiest of a horde, whether or not it still lives.
    pub fn leader(&self, side: SideId) -> CreatureId {
        let ruleset = self.board().ruleset();
        let own = self.start.position.pieces.iter().filter(|piece| usize::from(piece.side) == side.index());
        own.filter_map(|piece| self.start.position.creature_of(piece, ruleset).ok())
            .max_by_key(|&kind| ruleset[kind].standing())
            .unwrap_or(ruleset.tuning.wizard)
    }

    pub fn start(&self) -> &Scenario {
        &self.start
    }

    /// The seconds that are left of this turn, if the match has a clock.
    pub fn time_left(&self) -> Option<f32> {
        self.start.settings.clock.map(|whole| (f32::from(whole) - self.clock_used).max(0.))
    }

    /// Every sprite as this match has it, whatever has become of its mods since.
    pub fn drawings(&self) -> &Drawings {
        &self.drawings
    }

    /// The game with every side's secrets.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    pub fn view(&self, side: SideId) -> View<'_> {
        self.game.view(side)
    }

    /// What `sides` may know, as a file: the position with their own secrets, the seats, and no seed.
    pub fn position(&self, sides: impl Into<Sides>) -> Scenario {
        self.with_names(PlayerState::new(&self.game, sides.into()).position())
    }

    pub(super) fn with_names(&self, mut position: Position) -> Scenario {
        for (side, seat) in position.sides.iter_mut().zip(&self.seats) {
            (side.name, side.colour, side.seat) = (Some(seat.name.clone()), Some(seat.colour), seat.player);
            (side.face, side.rival) = (seat.face, seat.rival.clone());
        }
        Scenario {
            name: self.start.name.clone(),
            description: self.start.description.clone(),
            ..position.into()
        }
    }

    pub fn active_view(&self) -> View<'_> {
        self.game.active_view()
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seat(&self, side: SideId) -> &Seat {
        &self.seats[side.index()]
    }

    /// The sides that belong to people. One that is handed to the computer still does, and keeps its secrets.
    pub fn humans(&self) -> impl Iterator<Item = SideId> {
        let is_human = |side: &SideId| {
            [self.start.position.sides[side.index()].seat, self.seat(*side).player].contains(&Player::Human)
        };
        self.board().sides().filter(is_human)
    }

    /// Hands a person's seat to a level of the computer, or back. A computer's own seat cannot be taken, since
    /// that would show its secrets. Says whether the seat changed hands.
    pub(super) fn hand_over(&mut self, side: SideId, player: Player) -> bool {
        let changes = self.humans().any(|human| human == side) && self.seat(side).player != player;
        if changes {
            self.seats[side.index()].player = player;
            self.bots[side.index()].forget_plans();
            self.undo.clear();
        }
        changes
    }

    pub(super) fn rename(&mut self, side: SideId, name: &str) {
        self.seats[side.index()].name = name.to_owned();
        self.start.position.sides[side.index()].name = Some(name.to_owned());
    }

    pub fn narrator(&self) -> Narrator<'_> {
        narrator(self.board(), &self.seats)
    }

    /// The record of the match. It holds every side's bluffs, so show it only when the match is over.
    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// Carries out `command` for the side whose turn it is. The events include secret ones.
    pub(super) fn play(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let (before, dice) = (self.game.clone(), self.dice.clone());
        let (round, side) = (self.board().round(), self.board().active());
        let events = self.game.play(command, &mut self.dice)?;
        if self.dice != dice || events.iter().any(is_final) {
            self.undo.clear();
        } else {
            self.undo.push((before, self.chronicle.clone(), self.bots.clone()));
        }
        self.take_note(round, side, command, &events);
        Ok(events)
    }

    /// Follows up a `command` that `side` has given in `round`.
    fn take_note(&mut self, round: u32, side: SideId, command: Command, events: &[Event]) {
        if events.iter().any(ends_turn) {
            self.clock_used = 0.;
        }
        if self.keeps_history {
            self.chronicle.record(round, side, command, events, &self.game);
            self.record.push(command, events, &self.game, &self.dice);
        }
        ai::tell(&mut self.bots, &self.game, events);
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Takes back the last command and returns it, unless it rolled, revealed or ended the turn.
    pub(super) fn undo(&mut self) -> Option<Command> {
        (self.game, self.chronicle, self.bots) = self.undo.pop()?;
        self.record.pop()
    }

    /// Sets a computer of this level thinking for the side whose turn it is.
    pub(super) fn think(&self, level: impl Into<PlayStyle>) -> Thought {
        self.bots[self.board().active().index()].think(level, self.active_view())
    }

    /// Starts on a hint for the side whose turn it is. With other people at the screen, it uses no secret.
    pub(super) fn advise(&self) -> Thought {
        self.bots[self.board().active().index()].advise(self.active_view(), self.humans().count() > 1)
    }

    /// Plays what a [`Thought`] came to. A computer takes nothing back, so nothing is kept for undo.
    pub(super) fn play_decision(&mut self, (command, bot): (Command, Bot)) -> Result<Vec<Event>, Refusal> {
        let (round, side) = (self.board().round(), self.board().active());
        let events = self.game.play(command, &mut self.dice)?;
        self.bots[side.index()] = bot;
        self.undo.clear();
        self.take_note(round, side, command, &events);
        Ok(events)
    }
}

/// Whether an event tells something that taking the command back could not make anyone forget.
fn is_final(event: &Event) -> bool {
    event.is_test() || ends_turn(event)
}
