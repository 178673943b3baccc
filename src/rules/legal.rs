//! Every command that would be accepted, but for resigning, which a player that picks at random must not do.

use super::{Board, Cast, Command, Piece, Square, Tile, View};
use crate::content::{Spell, SpellId, TargetKind};

/// Room for the usual list, which spares it from growing.
const USUAL_LENGTH: usize = 256;

impl View<'_> {
    pub fn legal(self) -> Vec<Command> {
        let mut commands = Vec::with_capacity(USUAL_LENGTH);
        if self.check_turn().is_ok() {
            for piece in self.board.pieces_of(self.side).filter(|piece| !piece.is_done()) {
                self.list_moves(piece, &mut commands);
                self.list_blows(piece, &mut commands);
                self.spells(piece).into_iter().for_each(|spell| self.list_casts(piece, spell, &mut commands));
            }
            commands.push(Command::EndTurn);
        }
        commands
    }

    fn list_moves(self, piece: &Piece, commands: &mut Vec<Command>) {
        let (board, from) = (self.board, piece.at);
        commands
            .extend(board.reach(piece).stops()[1..].iter().map(|stop| Command::Move { from, to: stop.at }));
        board.flight_targets(piece).for_each(|to| commands.push(Command::Fly { from, to, aim: None }));
    }

    fn list_blows(self, piece: &Piece, commands: &mut Vec<Command>) {
        let (board, from) = (self.board, piece.at);
        commands.extend(board.attack_targets(piece).map(|to| Command::Attack { from, to, aim: None }));
        board.missile_targets(piece).for_each(|to| commands.push(Command::Fire { from, to }));
        for aim in board.aims() {
            let attacks = board.attack_targets(piece).map(|to| Command::Attack { from, to, aim: None });
            let dives = board.flight_targets(piece).filter(|&to| board.obstacle(piece, to).is_some());
            let blows = attacks.chain(dives.map(|to| Command::Fly { from, to, aim: None }));
            commands.extend(blows.map(|blow| blow.aimed(Some(aim))));
        }
        commands.extend(board.guards(piece).into_iter().chain(board.helps(piece)));
    }

    /// Every way for `caster` to cast `id`, which it must hold.
    pub fn list_casts(self, caster: &Piece, id: SpellId, commands: &mut Vec<Command>) {
        let spell = &self.board.ruleset[id];
        if self.check_ready(caster, id).is_err() {
            return;
        }
        let gifts: Vec<Option<SpellId>> = match spell.gives() {
            true => self
                .spells(caster)
                .into_iter()
                .filter(|&gift| self.check_gift(caster, id, gift).is_ok())
                .map(Some)
                .collect(),
            false => vec![None],
        };
        let (is_call, copies) = (spell.calls().is_some(), spell.copies());
        // Unlike `for`, this runs over the rows and columns as two plain loops.
        self.board.spell_targets(caster, spell).for_each(|to| {
            for &gift in &gifts {
                let cast = Cast {
                    gift,
                    ..Cast::new(caster.at, id, (spell.target.kind != TargetKind::Caster).then_some(to))
                };
                let first = commands.len();
                commands.push(Command::Cast(cast));
                if is_call {
                    commands.push(Command::Cast(Cast { illusion: true, ..cast }));
                }
                if spell.target.kind == TargetKind::Item {
                    let items = self.board.items_at(to).into_iter();
                    commands.extend(items.map(|item| Command::Cast(Cast { item: Some(item), ..cast })));
                }
                if copies {
                    let places = self.board.places(caster, spell, to);
                    for index in first..commands.len() {
                        let Command::Cast(cast) = commands[index] else { continue };
                        commands.extend(
                            places.iter().map(|&place| Command::Cast(Cast { place: Some(place), ..cast })),
                        );
                    }
                }
            }
        });
    }
}

/// Most squares have nothing to strike, and this spares them the full check.
fn holds_target(tile: &Tile) -> bool {
    tile.is_occupied() || tile.feature.is_some()
}

impl Board {
    pub fn attack_targets(&self, piece: &Piece) -> impl Iterator<Item = Square> {
        let near = self.space().neighbours(piece.at);
        near.filter(move |&to| {
            self.tiles.get(to).is_some_and(holds_target) && self.check_attack(piece, to).is_ok()
        })
    }

    pub fn missile_targets(&self, piece: &Piece) -> impl Iterator<Item = Square> {
        let (range, burns) =
            self.missile(piece).map_or((0, false), |missile| (missile.range, missile.kind.burns()));
        self.tiles
            .around(piece.at, range)
            .filter(move |&to| (burns || holds_target(&self.tiles[to])) && self.check_fire(piece, to).is_ok())
    }

    pub fn flight_targets(&self, piece: &Piece) -> impl Iterator<Item = Square> {
        self.flight(piece).filter(|&to| self.check_fly(piece, to).is_ok())
    }

    /// For a spell that takes no target, the caster's own square.
    pub fn spell_targets(&self, caster: &Piece, spell: &Spell) -> impl Iterator<Item = Square> {
        let steps = match spell.target.kind {
            TargetKind::Caster => 0,
            TargetKind::Beside => 1,
            _ => self.range(caster, spell).unwrap_or(u8::MAX),
        };
        // Most squares are empty, and this spares them the full check.
        let needs_piece =
            matches!(spell.target.kind, TargetKind::Offensive | TargetKind::Defensive | TargetKind::Piece);
        self.tiles.around(caster.at, steps).filter(move |&to| {
            (!needs_piece || self.tiles[to].is_occupied()) && self.check_target(caster, spell, to).is_ok()
        })
    }
}
