//! How each event changes a board.

use crate::content::{Condition, FloorItem, Gear, Mark, OrbWear, PieceEntry, ScriptStep, SpellId, Story};
use crate::rules::actions::{durations, items, statuses};
use crate::rules::state::piece::Serial;
use crate::rules::{Board, Event, Feature, Ground, Loss, Piece, SideId, Sides, Square, Thing, Tile, Who};
use enumset::EnumSet;
use std::sync::Arc;

pub(in crate::rules) fn apply(board: &mut Board, event: &Event) {
    match *event {
        Event::Turn { side, round } => begin_turn(board, side, round),
        Event::Moved { from, to, moves_left, .. } => {
            change_piece(board, from, |piece| *piece = Piece { at: to, moves_left, ..*piece });
            move_occupant(board, from, to);
            board.mounts.iter_mut().filter(|mount| mount.at == from).for_each(|mount| mount.at = to);
        }
        Event::Mounted { from, to, .. } => mount(board, from, to),
        Event::Dismounted { from, to, .. } => dismount(board, from, to),
        Event::Held { at, held, .. } => change_piece(board, at, |piece| piece.held = held),
        Event::Died { who, at, .. } if is_mount(board, at, who) => {
            recompute_after(board, at, |board, _| board.mounts.retain(|mount| mount.at != at))
        }
        Event::Hurt { who, at, now, .. } if is_mount(board, at, who) => {
            change_mount(board, at, |mount| mount.body = now)
        }
        Event::Proven { who, at } if is_mount(board, at, who) => {
            change_mount(board, at, |mount| mount.proven = true)
        }
        Event::Acted { at } => change_piece(board, at, |piece| piece.moves_left = 0),
        Event::Appeared { who, at, stats, magical, proven, turns } => {
            let piece = Piece {
                stats,
                lasting: stats,
                turns,
                magical,
                proven,
                moves_left: 0,
                ..board.new_piece(who.creature, who.side, at)
            };
            add(board, piece);
        }
        Event::Died { at, .. } => remove(board, at),
        Event::Changed { at, lasting, .. } => {
            recompute_after(board, at, |board, _| change_piece(board, at, |piece| piece.lasting = lasting))
        }
        Event::Hurt { at, now, .. } | Event::Healed { at, now, .. } | Event::BodyChanged { at, now } => {
            recompute_after(board, at, |board, _| change_piece(board, at, |piece| piece.body = now))
        }
        Event::Guarded { at, half, .. } => change_piece(board, at, |piece| piece.body.guard = Some(half)),
        Event::Marked { at, mark, .. } => self::mark(board, at, mark),
        Event::Unmarked { at, mark, .. } => {
            recompute_after(board, at, |board, bearer| take(&mut board.marks, (bearer, mark)))
        }
        Event::Equipped { at, gear, from, .. } => put_on(board, at, gear, from),
        Event::Unequipped { at, gear, loss, .. } => take_off(board, at, gear, loss),
        Event::Altered { at, was, now, .. } => alter(board, at, was, now),
        Event::Lagged { at, turns, .. } => change_piece(board, at, |piece| piece.lag = turns),
        Event::Fading(fading) => board.fading.push(fading),
        Event::Converted { at, side, .. } => {
            change_piece(board, at, |piece| *piece = Piece { side, moves_left: 0, ..*piece })
        }
        Event::Proven { at, .. } => change_piece(board, at, |piece| piece.proven = true),
        Event::Magical { at, magical } => change_piece(board, at, |piece| piece.magical = magical),
        Event::Ground { at, now, .. } => {
            board.tiles.change(at, |tile| tile.ground = now);
            board.lying.retain(|lying| now != Ground::Chasm || Square::from(lying.at) != at);
            forget_faded(board, at);
        }
        Event::Feature { at, now, .. } => {
            board.tiles.change(at, |tile| tile.feature = now);
            forget_faded(board, at);
        }
        Event::Shade { at, now, .. } => {
            board.tiles.change(at, |tile| tile.shade = now);
            forget_faded(board, at);
        }
        Event::Aligned { side, now, .. } => board.sides[side.index()].alignment = now,
        Event::Reserve { side, now } => board.sides[side.index()].reserve = now,
        Event::Strained { at, was, now, .. } => board.tiles.change(at, |tile| {
            if let Some(Feature::Orb { wear, .. }) = &mut tile.feature {
                *wear = OrbWear { strain: now, struck: now >= was };
            }
        }),
        Event::Objective { index, held, result } => {
            if let Some(objective) =
                story(board).and_then(|story| story.objectives.get_mut(usize::from(index)))
            {
                (objective.held, objective.result) = (held, result);
            }
        }
        Event::Scripted { entry, step, at, .. } => follow_script(board, entry, step, at),
        Event::WorldStep => age_terrain(board),
        Event::RingFell { next } => drop_ring(board, next),
        Event::Out { side } => {
            board.sides[side.index()].out = true;
            // A position keeps these with the wizard, which has gone.
            board.spent.retain(|&(spender, _)| spender != side);
        }
        Event::Over { winners } => board.winners = Some(winners),
        Event::Cast { from, spell, .. } => note_spent(board, from, spell),
        Event::Restored { who, spell, .. } => {
            take(&mut board.spent, (who.side, spell));
            board.sides[who.side.index()].restores -= 1;
        }
        Event::Shot { .. }
        | Event::Ability { .. }
        | Event::Exploded { .. }
        | Event::Struck { .. }
        | Event::Resisted { .. }
        | Event::MadeSavingThrow { .. }
        | Event::Dismissed { .. }
        | Event::Learned { .. }
        | Event::Secret { .. }
        | Event::RingMarked => {}
    }
}

fn story(board: &mut Board) -> Option<&mut Story> {
    board.story.as_mut().map(Arc::make_mut)
}

fn follow_script(board: &mut Board, entry: u8, step: u8, at: Option<Square>) {
    let Some(entry) = story(board).and_then(|story| story.script.get_mut(usize::from(entry))) else { return };
    entry.done = true;
    if let Some(ScriptStep::Place { tag: Some(tag), .. }) = entry.steps.get(usize::from(step)) {
        let tag = Arc::from(tag.as_str());
        board.tags.extend(at.and_then(|at| board.piece_at(at)).map(|piece| (piece.serial, tag)));
    }
}

pub(in crate::rules) fn add(board: &mut Board, piece: Piece) {
    board.tiles.change(piece.at, |tile| tile.occupant = Some(board.pieces.len() as u16));
    board.pieces.push(piece);
    board.entered += 1;
}

pub(in crate::rules) fn remove(board: &mut Board, at: Square) {
    let Some(index) = board.tiles.change(at, |tile| tile.occupant.take()) else { return };
    let gone = board.pieces.remove(index.into()).serial;
    board.marks.retain(|&(bearer, _)| bearer != gone);
    board.worn.retain(|&(bearer, _)| bearer != gone);
    for (index, piece) in (index..).zip(&board.pieces[index.into()..]) {
        board.tiles.change(piece.at, |tile| tile.occupant = Some(index));
    }
}

pub(in crate::rules) fn keep_only(board: &mut Board, kept: &[bool]) {
    for (piece, &is_kept) in std::mem::take(&mut board.pieces).into_iter().zip(kept) {
        board.tiles.change(piece.at, |tile| tile.occupant = is_kept.then_some(board.pieces.len() as u16));
        board.pieces.extend(is_kept.then_some(piece));
    }
}

pub(in crate::rules) fn change_piece(board: &mut Board, at: Square, change: impl FnOnce(&mut Piece)) {
    if let Some(index) = board.tiles[at].occupant {
        change(&mut board.pieces[usize::from(index)]);
    }
}

fn move_occupant(board: &mut Board, from: Square, to: Square) {
    let occupant = board.tiles.change(from, |tile| tile.occupant.take());
    board.tiles.change(to, |tile| tile.occupant = occupant);
}

fn is_mount(board: &Board, at: Square, who: Who) -> bool {
    board.mount_at(at).is_some_and(|mount| mount.who() == who)
}

fn change_mount(board: &mut Board, at: Square, change: impl FnMut(&mut Piece)) {
    board.mounts.iter_mut().filter(|mount| mount.at == at).for_each(change);
}

/// Takes the piece on `at` off the board, to be ridden there.
pub(super) fn saddle(board: &mut Board, at: Square) {
    board.mounts.extend(board.piece_at(at).map(|&mount| Piece { moves_left: 0, held: false, ..mount }));
    remove(board, at);
}

fn mount(board: &mut Board, from: Square, to: Square) {
    saddle(board, to);
    step_over(board, from, to);
}

fn dismount(board: &mut Board, from: Square, to: Square) {
    let Some(&mount) = board.mount_at(from) else { return };
    board.mounts.retain(|mount| mount.at != from);
    step_over(board, from, to);
    let place = board.pieces.partition_point(|piece| piece.serial < mount.serial);
    board.pieces.insert(place, mount);
    for (index, piece) in (0..).zip(&board.pieces) {
        board.tiles.change(piece.at, |tile| tile.occupant = Some(index));
    }
}

/// A wizard gets on or off for one move, and has no more left for it, however fast its mount is.
fn step_over(board: &mut Board, from: Square, to: Square) {
    let moves_left = board.piece_at(from).map_or(0, |wizard| wizard.moves_left.saturating_sub(1));
    move_occupant(board, from, to);
    recompute_after(board, to, |board, _| change_piece(board, to, |wizard| wizard.at = to));
    change_piece(board, to, |wizard| wizard.moves_left = moves_left.min(wizard.stats.moves - 1));
}

fn begin_turn(board: &mut Board, side: SideId, round: u32) {
    count_down(board);
    (board.active, board.round) = (side, round);
    for piece in board.pieces.iter_mut().filter(|piece| piece.side == side) {
        *piece = piece.rested();
    }
    // A dead caster has no next turn to wait for.
    let out: Sides = board.sides().filter(|&caster| board.side(caster).out).collect();
    wake_mirkwoods(board, |caster| caster == side || out.contains(caster));
}

pub(in crate::rules) fn wake_mirkwoods(board: &mut Board, is_due: impl Fn(SideId) -> bool) {
    board.tiles.change_each(Thing::Feature, |tile| {
        if let Some(Feature::Mirkwood { asleep_until }) = &mut tile.feature {
            asleep_until.take_if(|caster| is_due(*caster));
        }
    });
}

fn age_terrain(board: &mut Board) {
    board.tiles.change_each(Thing::Fire, |tile| {
        if let Ground::Fire { rounds } = &mut tile.ground {
            *rounds = rounds.saturating_sub(1);
        }
    });
    board.tiles.change_each(Thing::Feature, |tile| {
        if let Some(Feature::Orb { wear, .. }) = &mut tile.feature {
            wear.struck = false;
        }
    });
}

pub(in crate::rules) fn drop_ring(board: &mut Board, next: u32) {
    for at in board.tiles.squares() {
        if board.tiles.ring(at) == i16::from(board.fallen) {
            board.tiles.change(at, |tile| *tile = Tile { ground: Ground::Void, ..Tile::default() });
            board.lying.retain(|lying| Square::from(lying.at) != at);
            forget_faded(board, at);
        }
    }
    // With the rim gone, there are no edges left to join.
    board.tiles.part_edges();
    board.fallen += 1;
    board.closes_at = Some(next);
}

/// Makes a `change` to what the piece on `at` has, and works out again all that follows from it.
pub(in crate::rules) fn recompute_after(
    board: &mut Board,
    at: Square,
    change: impl FnOnce(&mut Board, Serial),
) {
    let Some(serial) = board.piece_at(at).map(|piece| piece.serial) else { return };
    change(board, serial);
    let Some(&was) = board.piece_at(at) else { return };
    let mut now = Piece {
        stats: statuses::stats_with(board, &was, |_| true),
        wards: board.kind(&was).wards,
        conditions: board.kind(&was).conditions()
            | was.body.dying.map_or(EnumSet::new(), |_| Condition::Helpless.into()),
        weapon: board.worn(&was).map(|gear| gear.item).find(|&item| board.ruleset[item].is_weapon()),
        ..was
    };
    for status in statuses::of(board, &was).map(|status| &board.ruleset[status]) {
        (now.wards, now.conditions) = (now.wards.and(status.wards), now.conditions | status.conditions);
    }
    now.wards = board.worn(&was).fold(now.wards, |wards, gear| wards.and(board.ruleset[gear.item].wards));
    now.moves_left = match was.is_done() || now.is_uncontrollable() {
        true => 0,
        false => (was.moves_left + now.stats.moves).saturating_sub(was.stats.moves),
    };
    change_piece(board, at, |piece| *piece = now);
}

pub(in crate::rules) fn mark(board: &mut Board, at: Square, mark: Mark) {
    recompute_after(board, at, |board, bearer| {
        board
            .marks
            .retain(|&(other, old)| other != bearer || old.status.is_none() || old.status != mark.status);
        board.marks.push((bearer, mark));
    });
}

pub(in crate::rules) fn put_on(board: &mut Board, at: Square, gear: Gear, from: Option<Square>) {
    from.into_iter().for_each(|from| take(&mut board.lying, FloorItem { gear, at: from.entry() }));
    recompute_after(board, at, |board, bearer| board.worn.push((bearer, gear)));
}

pub(in crate::rules) fn take_off(board: &mut Board, at: Square, gear: Gear, loss: Loss) {
    recompute_after(board, at, |board, bearer| take(&mut board.worn, (bearer, gear)));
    board.lying.extend((loss == Loss::Dropped).then_some(FloorItem { gear, at: at.entry() }));
}

pub(in crate::rules) fn alter(board: &mut Board, at: Square, was: Gear, now: Gear) {
    recompute_after(board, at, |board, bearer| {
        board.worn.iter_mut().filter(|worn| **worn == (bearer, was)).take(1).for_each(|(_, gear)| *gear = now)
    });
}

/// The active side's turn is over. What was on its last turn has gone already.
pub(in crate::rules) fn count_down(board: &mut Board) {
    let tick = |turns: &mut Option<u8>| *turns = turns.map(|turns| turns.saturating_sub(1).max(1));
    for piece in board.pieces.iter_mut().filter(|piece| piece.side == board.active) {
        (piece.lag, piece.age) = (piece.lag.saturating_sub(1), piece.age.saturating_add(1));
        tick(&mut piece.turns);
        let marks = board.marks.iter_mut().map(|(bearer, mark)| (bearer, &mut mark.turns));
        let worn = board.worn.iter_mut().map(|(bearer, gear)| (bearer, &mut gear.turns));
        marks.chain(worn).filter(|(bearer, _)| **bearer == piece.serial).for_each(|(_, turns)| tick(turns));
    }
    for index in 0..board.fading.len() {
        let fading = board.fading[index];
        board.fading[index].turns -= u8::from(durations::is_ticking(board, &fading) && fading.turns > 1);
    }
}

/// Stops the clocks of terrain that is no longer on `at`.
pub(in crate::rules) fn forget_faded(board: &mut Board, at: Square) {
    let tile = board.tiles[at];
    board.fading.retain(|fading| Square::from(fading.at) != at || tile.has(fading.terrain));
}

/// The piece on `from` is about to cast `spell`.
pub(in crate::rules) fn note_spent(board: &mut Board, from: Square, spell: SpellId) {
    let Some(caster) = board.piece_at(from).filter(|piece| piece.wizard) else { return };
    let is_used_up = !board.ruleset[spell].reusable && items::source_of(board, caster, spell).is_none();
    if is_used_up
        && board.side(caster.side).restores > 0
        && board.spent(caster.side).count() < PieceEntry::LARGEST_HAND
    {
        board.spent.push((caster.side, spell));
    }
}

/// Takes the first `thing` out of `things`.
pub(in crate::rules) fn take<T: PartialEq>(things: &mut Vec<T>, thing: T) {
    if let Some(index) = things.iter().position(|other| *other == thing) {
        things.remove(index);
    }
}
