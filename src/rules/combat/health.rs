//! How a piece is faring, and what healing and prices in health do to it.

use super::{duel, wounds};
use crate::content::{BodyEntry, Combat, Creature, Half};
use crate::rules::resolve::Resolver;
use crate::rules::{Board, Event, Piece, Square, Stats, Who};
use serde::Serialize;

/// What blows have left of a piece. What its style does not have is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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

impl Board {
    /// The body of an unhurt creature.
    pub fn fresh(&self, kind: &Creature) -> Body {
        let tuning = &self.ruleset.tuning;
        match self.combat {
            Combat::Classic => Body::default(),
            Combat::Wounds => {
                let wounds::Build { health, ammunition, .. } = wounds::Build::of(&tuning.wounds, kind);
                Body { health: health as i16, ammunition: ammunition as u8, ..Body::default() }
            }
            Combat::Duel => {
                let duel::Build { energy, dexterity, .. } = duel::Build::of(&tuning.duel, kind);
                Body {
                    health: energy as i16,
                    dexterity: dexterity.map(|half| half as i16),
                    ..Body::default()
                }
            }
        }
    }

    /// The body that a position gives `piece`, as far as a living piece of its kind can have it.
    pub(in crate::rules) fn read_body(&self, piece: &Piece, entry: &BodyEntry) -> Body {
        let fresh = self.fresh(self.kind(piece));
        let health = entry.health.unwrap_or(fresh.health).min(fresh.health);
        match self.combat {
            Combat::Classic => fresh,
            Combat::Wounds => {
                let ammunition = entry.ammunition.unwrap_or(u8::MAX).min(fresh.ammunition);
                Body { health: health.max(1), ammunition, ..fresh }
            }
            Combat::Duel => {
                let given = entry.dexterity.unwrap_or([u16::MAX; 2]);
                Body {
                    health,
                    dexterity: [0, 1].map(|half| given[half].min(fresh.dexterity[half] as u16) as i16),
                    guard: entry.guard,
                    dying: (health < 0).then_some(entry.dying.unwrap_or(1)),
                    recovery: entry.recovery.unwrap_or(0),
                    winded: entry.winded.unwrap_or(0),
                    ..fresh
                }
            }
        }
    }

    pub(in crate::rules) fn write_body(&self, piece: &Piece) -> BodyEntry {
        let Body { health, ammunition, dexterity, guard, dying, recovery, winded } = piece.body;
        BodyEntry {
            health: (self.combat != Combat::Classic).then_some(health),
            ammunition: (self.fresh(self.kind(piece)).ammunition > 0).then_some(ammunition),
            dexterity: (self.combat == Combat::Duel).then(|| dexterity.map(i16::unsigned_abs)),
            guard,
            dying,
            recovery: (recovery > 0).then_some(recovery),
            winded: (winded > 0).then_some(winded),
        }
    }

    /// The health that a point in a spell stands for. There is none where one hit kills.
    fn point(&self) -> Option<u8> {
        match self.combat {
            Combat::Classic => None,
            Combat::Wounds => Some(self.ruleset.tuning.wounds.health_per_defence),
            Combat::Duel => Some(self.ruleset.tuning.duel.energy_per_level),
        }
    }

    /// The points that `piece` can pay and live, which a formula reads as `H`. Where one hit kills, its lasting
    /// defence stands in for them.
    pub(in crate::rules) fn health(&self, piece: &Piece) -> u8 {
        let points = |point: u8| ((piece.body.health - 1) / i16::from(point)).clamp(0, 99) as u8;
        self.point().map_or(piece.lasting.defence, points)
    }
}

impl Resolver<'_> {
    /// Cures harmful statuses, and gives back up to `amount` points of the defence and health that it has lost.
    pub(in crate::rules) fn heal(&mut self, piece: &Piece, amount: u32) {
        self.unmark(piece, |ruleset, mark| mark.status.is_some_and(|status| ruleset[status].harmful));
        let lost = self.board().kind(piece).defence.saturating_sub(piece.lasting.defence);
        let defence = piece.lasting.defence + amount.min(lost.into()) as u8;
        self.change(piece.at, Stats { defence, ..piece.lasting });
        if let Some(point) = self.board().point() {
            self.restore(piece, amount.saturating_mul(point.into()), None);
        }
    }

    /// Gives `piece` back up to `health`. One that was dying starts from 0, and lives.
    pub(super) fn restore(&mut self, piece: &Piece, health: u32, by: Option<Who>) {
        let (was, most) = (piece.body.health.max(0), self.board().fresh(self.board().kind(piece)).health);
        let amount = health.min(most.abs_diff(was).into()) as u16;
        let now = Body { health: was + amount as i16, dying: None, ..piece.body };
        if now != piece.body {
            self.emit(Event::Healed { who: piece.who(), at: piece.at, amount, by, now });
        }
    }

    pub(in crate::rules) fn pay_health(&mut self, at: Square, amount: u32) {
        let Some(&piece) = self.board().piece_at(at) else { return };
        let points = amount.min(self.board().health(&piece).into()) as u8;
        match self.board().point().map(|point| u16::from(point) * u16::from(points)) {
            None => self.change(at, Stats { defence: piece.lasting.defence - points, ..piece.lasting }),
            Some(0) => {}
            Some(amount) => {
                let now = Body { health: piece.body.health - amount as i16, ..piece.body };
                self.emit(Event::Hurt { who: piece.who(), at, amount, critical: false, now });
            }
        }
    }
}
