//! Turns a checked command into events.

use super::combat::{self, duel, wounds};
use super::ending::{self, Losses};
use super::reach::Stop;
use super::{abilities, engagement, items, mounts, movement, spells, statuses, turns};
use crate::chance::Chance;
use crate::content::Trigger;
use crate::rules::state::side::Side;
use crate::rules::{
    Blow, Board, Cause, Command, Event, Feature, Gait, Game, Ground, Piece, Shade, SideId, Sides, Square,
};

/// Room for what most commands lead to, which spares the list from growing.
const USUAL_EVENTS: usize = 8;

pub struct Resolver<'a> {
    game: &'a mut Game,
    pub chance: &'a mut dyn Chance,
    pub events: Vec<Event>,
    pub(super) pending: Losses,
    pub(super) abilities: abilities::Queue,
    /// Whether the active side has ended its turn, and the next has not begun.
    pub(super) is_between_turns: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(game: &'a mut Game, chance: &'a mut dyn Chance) -> Resolver<'a> {
        Resolver {
            game,
            chance,
            events: Vec::with_capacity(USUAL_EVENTS),
            pending: Losses::default(),
            abilities: abilities::Queue::default(),
            is_between_turns: false,
        }
    }

    /// `path` is the way of a command to walk.
    pub fn resolve(mut self, command: Command, path: &[Stop]) -> Vec<Event> {
        match command.actor().and_then(|at| self.board().piece_at(at).copied()) {
            Some(piece) => {
                self.act(piece, command, path);
                statuses::break_cover(&mut self, &piece);
                ending::settle(&mut self);
                if self.board().side(piece.side).out {
                    turns::pass_turn(&mut self);
                }
            }
            None if command == Command::Resign => ending::resign(&mut self),
            None => turns::end_turn(&mut self),
        }
        self.events
    }

    fn act(&mut self, piece: Piece, command: Command, path: &[Stop]) {
        if engagement::holds(self, &piece, command) {
            return;
        }
        if !matches!(command, Command::Move { .. } | Command::Ride { .. } | Command::Dismount { .. }) {
            self.emit(Event::Acted { at: piece.at });
        }
        match command {
            Command::Move { .. } => movement::take_steps(self, &piece, path),
            Command::Attack { to, aim, .. } => {
                combat::strike(self, Blow { aim, ..Blow::by_hand(&piece, to) })
            }
            Command::Fire { to, .. } => wounds::fire(self, &piece, to),
            Command::Guard { from, half } => self.emit(Event::Guarded { who: piece.who(), at: from, half }),
            Command::Help { to, .. } => duel::help(self, &piece, to),
            Command::Ride { to, .. } => mounts::ride(self, &piece, to),
            Command::Dismount { to, .. } => mounts::dismount(self, &piece, to),
            Command::Fly { to, aim, .. } => {
                if movement::obstacle(self.board(), &piece, to).is_some() {
                    combat::strike(self, Blow { aim, ..Blow::by_dive(&piece, to) });
                }
                if movement::obstacle(self.board(), &piece, to).is_none() {
                    self.relocate(piece.at, to, Gait::Flight, 0);
                }
            }
            Command::Cast(cast) => spells::cast(self, piece, cast),
            Command::EndTurn | Command::Resign => {}
        }
    }

    pub fn board(&self) -> &Board {
        &self.game.board
    }

    pub fn is_illusion(&self, piece: &Piece) -> bool {
        self.game.view(piece.side).is_illusion(piece)
    }

    pub fn view(&self, side: SideId) -> crate::rules::View<'_> {
        self.game.view(side)
    }

    pub fn emit(&mut self, event: Event) {
        self.game.apply(&event, Sides::ALL);
        self.events.push(event);
    }

    pub fn relocate(&mut self, from: Square, to: Square, gait: Gait, moves_left: u8) {
        let Some(who) = self.board().piece_at(from).map(Piece::who) else { return };
        self.emit(Event::Moved { who, from, to, gait, moves_left });
        self.arrive(to, gait);
    }

    /// What comes of a piece's coming to `to`, besides what only a walker meets.
    pub(super) fn arrive(&mut self, to: Square, gait: Gait) {
        let Some(&piece) = self.board().piece_at(to) else { return };
        if let Some(wear) = self.board().tiles()[to].orb() {
            self.set_feature(to, Some(Feature::Orb { side: piece.side, wear }));
        }
        abilities::stir(self, Trigger::Enter, to, Some(&piece));
        if matches!(gait, Gait::Flight | Gait::Magic) {
            items::pick_up(self, to, to);
        }
    }

    pub fn set_ground(&mut self, at: Square, now: Ground) {
        let was = self.board().tiles()[at].ground;
        if was != now {
            self.emit(Event::Ground { at, was, now });
        }
        if now == Ground::Chasm {
            ending::kill(self, at, Cause::Fell);
        }
    }

    pub fn light(&mut self, at: Square) {
        self.set_ground(at, Ground::Fire { rounds: self.board().ruleset().tuning.terrain.fire_rounds });
    }

    pub fn set_feature(&mut self, at: Square, now: Option<Feature>) {
        let was = self.board().tiles()[at].feature;
        if was != now {
            self.emit(Event::Feature { at, was, now });
        }
    }

    pub fn set_shade(&mut self, at: Square, now: Option<Shade>) {
        let was = self.board().tiles()[at].shade;
        if was != now {
            self.emit(Event::Shade { at, was, now });
        }
    }

    pub fn align(&mut self, side: SideId, by: i8) {
        let was = self.board().side(side).alignment;
        let now = was.saturating_add(by).clamp(-Side::MOST_ALIGNMENT, Side::MOST_ALIGNMENT);
        if was != now {
            self.emit(Event::Aligned { side, was, now });
        }
    }
}
