//! A game with all its secrets, and the view of it that one side may have.

use super::secrets::{self, Secrets};
use crate::chance::Chance;
use crate::content::SpellId;
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::{check, items};
use crate::rules::{Board, Command, Event, Piece, Refusal, SideId, Sides};

#[derive(Clone, Debug)]
pub struct Game {
    pub(in crate::rules) board: Board,
    pub(in crate::rules) secrets: [Secrets; SideId::MOST],
}

impl Game {
    pub(in crate::rules) fn with_no_secrets(board: Board) -> Game {
        Game { board, secrets: Default::default() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn view(&self, side: SideId) -> View<'_> {
        View { board: &self.board, side, secrets: &self.secrets[side.index()] }
    }

    pub fn active_view(&self) -> View<'_> {
        self.view(self.board.active())
    }

    /// Makes the change that `event` tells of, to the board and to the secrets of the `known` sides.
    pub(in crate::rules) fn apply(&mut self, event: &Event, known: Sides) {
        if let Some(side) = secrets::changed_by(event).filter(|&side| known.contains(side)) {
            self.secrets[side.index()].apply(&self.board, event);
        }
        self.board.apply(event);
    }

    /// Carries out `command` for the side whose turn it is. A refused command changes nothing.
    /// The events include secret ones: filter them with [`Event::is_heard_by`].
    pub fn play(&mut self, command: Command, chance: &mut dyn Chance) -> Result<Vec<Event>, Refusal> {
        let path = check::with_path(self.active_view(), command)?;
        Ok(Resolver::new(self, chance).resolve(command, &path))
    }
}

/// The board and one side's secrets. Checks, legal lists, odds and computer players get no more than this.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub side: SideId,
    pub(in crate::rules) secrets: &'a Secrets,
}

impl<'a> View<'a> {
    /// The spells that `piece` holds, if it is this side's.
    pub fn hand(self, piece: &Piece) -> impl Iterator<Item = SpellId> + Clone + use<'a> {
        self.secrets.hand(piece.serial)
    }

    /// Each different spell that `piece` holds or has from an item, once.
    pub fn spells(self, piece: &Piece) -> Vec<SpellId> {
        let mut spells: Vec<SpellId> = self.hand(piece).chain(items::powers(self.board, piece)).collect();
        spells.sort_unstable();
        spells.dedup();
        spells
    }

    /// Whether `piece` is one of this side's own illusions.
    pub fn is_illusion(self, piece: &Piece) -> bool {
        self.secrets.illusions.contains(&piece.serial)
    }

    /// A game with no secrets at all: nothing is an illusion, and this side's pieces hold only the spells that their
    /// kinds can never lose.
    pub fn as_others_see_it(self) -> Game {
        let mut game = Game::with_no_secrets(self.board.clone());
        for piece in self.board.pieces_of(self.side) {
            let known =
                self.board.kind(piece).spells.iter().filter(|&&spell| self.board.ruleset()[spell].reusable);
            game.secrets[self.side.index()].hands.extend(known.map(|&spell| (piece.serial, spell)));
        }
        game
    }

    /// A whole game that agrees with this view, for trying things out. Other sides hold no spells in it, and
    /// those of their unproven creatures that `doubted` picks are illusions.
    pub fn imagine(self, mut doubted: impl FnMut(&Piece) -> bool) -> Game {
        let mut game = Game::with_no_secrets(self.board.clone());
        game.secrets[self.side.index()] = self.secrets.clone();
        let mounts = self.board.pieces().iter().filter_map(|piece| self.board.mount_at(piece.at));
        for piece in self.board.pieces().iter().chain(mounts) {
            if piece.side != self.side && !piece.wizard && !piece.proven && doubted(piece) {
                game.secrets[piece.side.index()].illusions.push(piece.serial);
            }
        }
        game
    }
}
