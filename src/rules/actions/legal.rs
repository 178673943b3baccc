//! Every command that would be accepted, but for resigning, which a player that picks at random must not do.

use super::combat::{duel, wounds};
use super::spells::{price, target};
use super::{check, items, mounts, movement, sight};
use crate::content::{Condition, Spell, SpellId, TargetKind};
use crate::rules::state::tiling::Shortcut;
use crate::rules::{Board, Cast, Command, Piece, Square, Tile, View};

/// Room for the usual list, which spares it from growing.
const USUAL_LENGTH: usize = 512;

pub fn commands(view: View) -> Vec<Command> {
    let mut commands = Vec::with_capacity(USUAL_LENGTH);
    if check::turn(view).is_ok() {
        for piece in view.board.pieces_of(view.side).filter(|piece| !piece.is_done()) {
            list_moves(view, piece, &mut commands);
            list_blows(view, piece, &mut commands);
            for spell in view.spells(piece) {
                list_casts(view, piece, spell, &mut commands);
            }
        }
        commands.push(Command::EndTurn);
    }
    commands
}

fn list_moves(view: View, piece: &Piece, commands: &mut Vec<Command>) {
    let (board, from) = (view.board, piece.at);
    commands.extend(
        movement::reach(board, piece).stops()[1..].iter().map(|stop| Command::Move { from, to: stop.at }),
    );
    find_flight_targets(board, piece, |to| commands.push(Command::Fly { from, to, aim: None }));
    commands.extend(mounts::commands(board, piece));
}

fn list_blows(view: View, piece: &Piece, commands: &mut Vec<Command>) {
    let (board, from) = (view.board, piece.at);
    if board.tiles().has_piece_or_feature_beside(from) {
        attack_targets(board, piece).for_each(|to| commands.push(Command::Attack { from, to, aim: None }));
    }
    find_missile_targets(board, piece, |to| commands.push(Command::Fire { from, to }));

    for aim in duel::aims(board) {
        let attacks = attack_targets(board, piece).map(|to| Command::Attack { from, to, aim: None });
        let dives = flight_targets(board, piece).filter(|&to| movement::obstacle(board, piece, to).is_some());
        let blows = attacks.chain(dives.map(|to| Command::Fly { from, to, aim: None }));
        commands.extend(blows.map(|blow| blow.aimed(Some(aim))));
    }
    commands.extend(duel::guards(board, piece).into_iter().chain(duel::helps(board, piece)));
}

/// Every way for `caster` to cast `id`, which it must hold.
pub fn list_casts(view: View, caster: &Piece, id: SpellId, commands: &mut Vec<Command>) {
    let spell = &view.board.ruleset()[id];
    if price::check(view, caster, id).is_err() {
        return;
    }
    let (is_call, copies) = (spell.calls().is_some(), spell.copies());
    let cast = |to| Cast::new(caster.at, id, (spell.target.kind != TargetKind::Caster).then_some(to));
    // Most spells need only a target.
    if !spell.gives() && !copies && spell.target.kind != TargetKind::Item {
        return target::find(view.board, caster, spell, |to| {
            commands.push(Command::Cast(cast(to)));
            if is_call {
                commands.push(Command::Cast(Cast { illusion: true, ..cast(to) }));
            }
        });
    }
    let gifts: Vec<Option<SpellId>> = match spell.gives() {
        true => view
            .spells(caster)
            .into_iter()
            .filter(|&gift| target::check_gift(view, caster, id, gift).is_ok())
            .map(Some)
            .collect(),
        false => vec![None],
    };
    spell_targets(view.board, caster, spell).for_each(|to| {
        for &gift in &gifts {
            let cast = Cast { gift, ..cast(to) };
            let first = commands.len();
            commands.push(Command::Cast(cast));
            if is_call {
                commands.push(Command::Cast(Cast { illusion: true, ..cast }));
            }
            if spell.target.kind == TargetKind::Item {
                let items = items::items_at(view.board, to).into_iter();
                commands.extend(items.map(|item| Command::Cast(Cast { item: Some(item), ..cast })));
            }
            if copies {
                let places = target::places(view.board, caster, spell, to);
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

pub fn attack_targets(board: &Board, piece: &Piece) -> impl Iterator<Item = Square> {
    // Most squares have nothing to strike, and this spares them the full check.
    let holds_target = |tile: &Tile| tile.is_occupied() || tile.feature.is_some();
    board.space().neighbours(piece.at).filter(move |&to| {
        board.tiles().get(to).is_some_and(holds_target) && check::attack(board, piece, to).is_ok()
    })
}

fn find_missile_targets(board: &Board, piece: &Piece, mut found: impl FnMut(Square)) {
    let Some(missile) = wounds::missile(board, piece) else { return };
    let shortcut = match missile.kind.burns() {
        false => Shortcut::NeedsPieceOrFeature,
        true if piece.is(Condition::Blind) => Shortcut::None,
        true => Shortcut::EmptySquaresAreAlike,
    };
    let passes = |to| check::fire_but_for_sight(board, piece, to).is_ok();
    board.tiles().find((piece.at, missile.range, missile.range), shortcut, &passes, |to| {
        if sight::missile_obstacle(board, piece, to).is_none() {
            found(to);
        }
    })
}

fn find_flight_targets(board: &Board, piece: &Piece, found: impl FnMut(Square)) {
    if piece.can_fly() {
        let passes = |to| check::fly(board, piece, to).is_ok();
        board.tiles().find(
            (piece.at, piece.moves_left, piece.moves_left),
            Shortcut::EmptySquaresAreAlike,
            &passes,
            found,
        )
    }
}

pub fn missile_targets(board: &Board, piece: &Piece) -> impl Iterator<Item = Square> + use<> {
    let mut targets = Vec::new();
    find_missile_targets(board, piece, |to| targets.push(to));
    targets.into_iter()
}

pub fn flight_targets(board: &Board, piece: &Piece) -> impl Iterator<Item = Square> + use<> {
    let mut targets = Vec::new();
    find_flight_targets(board, piece, |to| targets.push(to));
    targets.into_iter()
}

/// For a spell that takes no target, the caster's own square.
pub fn spell_targets(board: &Board, caster: &Piece, spell: &Spell) -> impl Iterator<Item = Square> + use<> {
    let mut targets = Vec::new();
    target::find(board, caster, spell, |to| targets.push(to));
    targets.into_iter()
}
