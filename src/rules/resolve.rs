//! Turns a checked command into events, and settles who has died and who has won.

use super::board::Side;
use super::game::Secrets;
use super::{
    Blow, Board, Cause, Command, Event, Feature, Gait, Game, Ground, Piece, Shade, SideId, Sides, Square,
};
use crate::chance::Chance;
use crate::content::Trait;

pub(super) struct Resolver<'a> {
    game: &'a mut Game,
    pub chance: &'a mut dyn Chance,
    pub events: Vec<Event>,
    /// Each side's losses since the last [`Resolver::settle`], which still count in a tie between wizards.
    losses: [u32; SideId::MOST],
    wizard_died: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(game: &'a mut Game, chance: &'a mut dyn Chance) -> Resolver<'a> {
        Resolver { game, chance, events: Vec::new(), losses: [0; SideId::MOST], wizard_died: false }
    }

    pub fn resolve(mut self, command: Command) -> Vec<Event> {
        match command.actor().and_then(|at| self.board().piece_at(at).copied()) {
            Some(piece) => {
                self.act(piece, command);
                self.break_cover(&piece);
                self.settle();
                if self.board().side(piece.side).out {
                    self.pass_turn();
                }
            }
            None => self.end_turn(),
        }
        self.events
    }

    fn act(&mut self, piece: Piece, command: Command) {
        if !matches!(command, Command::Move { .. }) {
            self.emit(Event::Acted { at: piece.at });
        }
        match command {
            Command::Move { to, .. } => self.walk(&piece, to),
            Command::Attack { to, aim, .. } => self.strike(Blow { aim, ..Blow::by_hand(&piece, to) }),
            Command::Fire { to, .. } => self.fire(&piece, to),
            Command::Guard { from, half } => self.emit(Event::Guarded { who: piece.who(), at: from, half }),
            Command::Help { to, .. } => self.help(&piece, to),
            Command::Fly { to, aim, .. } => {
                if self.board().obstacle(&piece, to).is_some() {
                    self.strike(Blow { aim, ..Blow::by_dive(&piece, to) });
                }
                if self.board().obstacle(&piece, to).is_none() {
                    self.relocate(piece.at, to, Gait::Flight, 0);
                }
            }
            Command::Cast(cast) => self.cast(piece, cast),
            Command::EndTurn => {}
        }
    }

    /// Takes `piece` by the cheapest way to `to`. It picks up what it has passed over.
    pub fn walk(&mut self, piece: &Piece, to: Square) {
        let path = self.board().reach(piece).path(to);
        let (mut at, mut steps) = (piece.at, 0);
        for stop in &path {
            self.relocate(at, stop.at, Gait::Step, stop.moves_left);
            (at, steps) = (stop.at, steps + 1);
            if self.board().tiles[at].ground == Ground::Trap && !self.spring_trap(at) {
                break;
            }
        }
        path[..steps].iter().for_each(|stop| self.pick_up(at, stop.at));
    }

    /// Says whether the piece on the trap can walk on.
    fn spring_trap(&mut self, at: Square) -> bool {
        self.strike(self.board().trap_blow(at));
        self.set_ground(at, Ground::Floor);
        self.board().piece_at(at).is_some_and(|piece| piece.body.dying.is_none())
    }

    pub fn board(&self) -> &Board {
        &self.game.board
    }

    pub fn secrets(&mut self, side: SideId) -> &mut Secrets {
        &mut self.game.secrets[side.index()]
    }

    pub fn is_illusion(&self, piece: &Piece) -> bool {
        self.game.view(piece.side).is_illusion(piece)
    }

    pub fn view(&self, side: SideId) -> super::View<'_> {
        self.game.view(side)
    }

    pub fn emit(&mut self, event: Event) {
        self.game.board.apply(&event);
        self.events.push(event);
    }

    pub fn relocate(&mut self, from: Square, to: Square, gait: Gait, moves_left: u8) {
        let Some(who) = self.board().piece_at(from).map(Piece::who) else { return };
        self.emit(Event::Moved { who, from, to, gait, moves_left });
        if let Some(Feature::Orb { .. }) = self.board().tiles[to].feature {
            self.set_feature(to, Some(Feature::Orb { side: who.side }));
        }
        if gait != Gait::Step {
            self.pick_up(to, to);
        }
    }

    pub fn set_ground(&mut self, at: Square, now: Ground) {
        let was = self.board().tiles[at].ground;
        if was != now {
            self.emit(Event::Ground { at, was, now });
        }
        if now == Ground::Chasm {
            self.kill(at, Cause::Fell);
        }
    }

    pub fn light(&mut self, at: Square) {
        self.set_ground(at, Ground::Fire { rounds: self.board().ruleset.tuning.terrain.fire_rounds });
    }

    pub fn set_feature(&mut self, at: Square, now: Option<Feature>) {
        let was = self.board().tiles[at].feature;
        if was != now {
            self.emit(Event::Feature { at, was, now });
        }
    }

    pub fn set_shade(&mut self, at: Square, now: Option<Shade>) {
        let was = self.board().tiles[at].shade;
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

    pub fn kill(&mut self, at: Square, cause: Cause) {
        let Some(&piece) = self.board().piece_at(at) else { return };
        let leaves_no_trace = matches!(cause, Cause::Fell | Cause::Vanished);
        let illusion = !leaves_no_trace && self.is_illusion(&piece);
        self.secrets(piece.side).forget(piece.serial);
        self.losses[piece.side.index()] += piece.strength();
        self.wizard_died |= piece.wizard;
        self.drop_everything(&piece);
        self.emit(Event::Died { who: piece.who(), at, cause, illusion });
        if !(leaves_no_trace || illusion || piece.wizard || piece.has(Trait::Undead) || piece.turns.is_some())
        {
            self.set_shade(at, Some(piece.who()));
        }
    }

    /// Closes one moment of play: wizards that died in it died together.
    pub fn settle(&mut self) {
        if self.wizard_died {
            let board = self.board();
            let fallen: Sides =
                board.sides().filter(|&side| !board.side(side).out && board.wizard(side).is_none()).collect();
            for side in fallen.iter() {
                let army: Vec<Square> = self.board().pieces_of(side).map(|piece| piece.at).collect();
                army.into_iter().for_each(|at| self.kill(at, Cause::Vanished));
                self.emit(Event::Out { side });
            }
            if let Some(winners) = self.board().last_standing().or_else(|| self.strongest_of(fallen)) {
                self.emit(Event::Over { winners });
            }
        }
        (self.losses, self.wizard_died) = ([0; SideId::MOST], false);
    }

    /// If no wizard is left, the team among `fallen` that had the strongest army, or nobody if two are equal.
    fn strongest_of(&self, fallen: Sides) -> Option<Sides> {
        let board = self.board();
        let army = |side| -> u32 { board.team(side).iter().map(|ally| self.losses[ally.index()]).sum() };
        let best = fallen.iter().max_by_key(|&side| army(side))?;
        let tied = fallen.iter().any(|side| !board.friendly(side, best) && army(side) == army(best));
        let nobody_left = board.sides.iter().all(|side| side.out);
        nobody_left.then(|| if tied { Sides::default() } else { board.team(best) })
    }
}

impl Board {
    /// `side` and its allies, living or not.
    pub fn team(&self, side: SideId) -> Sides {
        self.sides().filter(|&other| self.friendly(side, other)).collect()
    }

    /// The team of the living, if they are all on one.
    pub(super) fn last_standing(&self) -> Option<Sides> {
        let mut living = self.sides().filter(|&side| !self.side(side).out);
        let first = living.next()?;
        living.all(|side| self.friendly(first, side)).then(|| self.team(first))
    }
}
