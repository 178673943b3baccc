//! How a piece is faring, and what healing and prices in health do to it.

use super::{duel, wounds};
use crate::content::{BodyEntry, Combat, Creature, Half};
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::statuses;
use crate::rules::{Board, Event, Piece, Square, Stats, Who};
use serde::{Deserialize, Serialize};

/// What blows have left of a piece. What its style does not have is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// Or energy.
    pub health: i16,
    pub ammunition: u8,
    /// Of the upper body and of the lower.
    pub dexterity: [i16; 2],
    /// Until its next turn.
    pub guard: Option<Half>,
    /// How many more of its side's turns end before it dies.
    pub dying: Option<u8>,
    /// The moves that it loses next turn.
    pub recovery: u8,
    /// The moves that it lost as its side's last turn began, which it did not spend by moving.
    pub winded: u8,
}

impl Body {
    pub(super) const MOST: i32 = 9999;
}

/// The body of an unhurt creature.
pub fn fresh_body(board: &Board, kind: &Creature) -> Body {
    let tuning = &board.ruleset().tuning;
    match board.combat() {
        Combat::Classic => Body::default(),
        Combat::Wounds => {
            let wounds::WoundsBuild { health, ammunition, .. } =
                wounds::WoundsBuild::of(&tuning.wounds, kind);
            Body { health: health as i16, ammunition: ammunition as u8, ..Body::default() }
        }
        Combat::Duel => {
            let duel::DuelBuild { energy, dexterity, .. } = duel::DuelBuild::of(&tuning.duel, kind);
            Body { health: energy as i16, dexterity: dexterity.map(|half| half as i16), ..Body::default() }
        }
    }
}

/// The body that a position gives `piece`, as far as a living piece of its kind can have it.
pub(in crate::rules) fn read_body(board: &Board, piece: &Piece, entry: &BodyEntry) -> Body {
    let fresh_body = fresh_body(board, board.kind(piece));
    let health = entry.health.unwrap_or(fresh_body.health).min(fresh_body.health);
    match board.combat() {
        Combat::Classic => fresh_body,
        Combat::Wounds => {
            let ammunition = entry.ammunition.unwrap_or(u8::MAX).min(fresh_body.ammunition);
            Body { health: health.max(1), ammunition, ..fresh_body }
        }
        Combat::Duel => {
            let given = entry.dexterity.unwrap_or([u16::MAX; 2]);
            Body {
                health,
                dexterity: [0, 1].map(|half| given[half].min(fresh_body.dexterity[half] as u16) as i16),
                guard: entry.guard,
                dying: (health < 0).then_some(entry.dying.unwrap_or(1)),
                recovery: entry.recovery.unwrap_or(0),
                winded: entry.winded.unwrap_or(0),
                ..fresh_body
            }
        }
    }
}

pub(in crate::rules) fn write_body(board: &Board, piece: &Piece) -> BodyEntry {
    let Body { health, ammunition, dexterity, guard, dying, recovery, winded } = piece.body;
    BodyEntry {
        health: (board.combat() != Combat::Classic).then_some(health),
        ammunition: (fresh_body(board, board.kind(piece)).ammunition > 0).then_some(ammunition),
        dexterity: (board.combat() == Combat::Duel).then(|| dexterity.map(i16::unsigned_abs)),
        guard,
        dying,
        recovery: (recovery > 0).then_some(recovery),
        winded: (winded > 0).then_some(winded),
    }
}

/// The health that a point in a spell stands for. There is none where one hit kills.
fn point(board: &Board) -> Option<u8> {
    match board.combat() {
        Combat::Classic => None,
        Combat::Wounds => Some(board.ruleset().tuning.wounds.health_per_defence),
        Combat::Duel => Some(board.ruleset().tuning.duel.energy_per_level),
    }
}

/// The points that `piece` can pay and live, which a formula reads as `H`. Where one hit kills, its lasting
/// defence stands in for them.
pub(in crate::rules) fn health(board: &Board, piece: &Piece) -> u8 {
    let points = |point: u8| ((piece.body.health - 1) / i16::from(point)).clamp(0, 99) as u8;
    point(board).map_or(piece.lasting.defence, points)
}

/// Cures harmful statuses, and gives back up to `amount` points of the defence and health that it has lost.
pub fn heal(resolver: &mut Resolver, piece: &Piece, amount: u32) {
    statuses::unmark(resolver, piece, |ruleset, mark| {
        mark.status.is_some_and(|status| ruleset[status].harmful)
    });
    let lost = resolver.board().kind(piece).defence.saturating_sub(piece.lasting.defence);
    let defence = piece.lasting.defence + amount.min(lost.into()) as u8;
    statuses::change(resolver, piece.at, Stats { defence, ..piece.lasting });
    if let Some(point) = point(resolver.board()) {
        restore(resolver, piece, amount.saturating_mul(point.into()), None);
    }
}

/// Gives `piece` back up to `health`. One that was dying starts from 0, and lives.
pub(super) fn restore(resolver: &mut Resolver, piece: &Piece, health: u32, by: Option<Who>) {
    let (was, most) =
        (piece.body.health.max(0), fresh_body(resolver.board(), resolver.board().kind(piece)).health);
    let amount = health.min(most.abs_diff(was).into()) as u16;
    let now = Body { health: was + amount as i16, dying: None, ..piece.body };
    if now != piece.body {
        resolver.emit(Event::Healed { who: piece.who(), at: piece.at, amount, by, now });
    }
}

pub fn pay_health(resolver: &mut Resolver, at: Square, amount: u32) {
    let Some(&piece) = resolver.board().piece_at(at) else { return };
    let points = amount.min(health(resolver.board(), &piece).into()) as u8;
    match point(resolver.board()).map(|point| u16::from(point) * u16::from(points)) {
        None => {
            statuses::change(resolver, at, Stats { defence: piece.lasting.defence - points, ..piece.lasting })
        }
        Some(0) => {}
        Some(amount) => {
            let now = Body { health: piece.body.health - amount as i16, ..piece.body };
            resolver.emit(Event::Hurt { who: piece.who(), at, amount, critical: false, now });
        }
    }
}
