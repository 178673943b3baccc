//! Skirmishes between a creature and others of its difficulty, fought a slice at a time.

use crate::ai::Style;
use crate::content::{Creature, CreatureId, PieceEntry, Ruleset, Scenario, SideEntry};
use crate::session::{Controller, Session, Table};
use std::cmp::Ordering;
use std::sync::Arc;

const MOST_RIVALS: usize = 6;
const MOST_ROUNDS: u32 = 20;

/// The others that can be called at the same difficulty, or at the nearest if there are none.
pub fn rivals(ruleset: &Ruleset, id: CreatureId) -> Vec<CreatureId> {
    let others = || ruleset.creatures().filter(|&(other, kind)| other != id && kind.callable);
    let gap = |kind: &Creature| kind.difficulty().abs_diff(ruleset[id].difficulty());
    let nearest = others().map(|(_, kind)| gap(kind)).min();
    let all: Vec<CreatureId> =
        others().filter(|(_, kind)| Some(gap(kind)) == nearest).map(|(id, _)| id).collect();
    all.iter().copied().step_by(all.len().div_ceil(MOST_RIVALS).max(1)).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Tally {
    pub fn fought(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// A draw counts as half.
    pub fn share(self) -> f32 {
        (self.won as f32 + self.drawn as f32 / 2.) / self.fought().max(1) as f32
    }

    /// Where the true share lies, 19 times in 20: Wilson's interval.
    pub fn bounds(self) -> [f32; 2] {
        let (count, share, z) = (self.fought().max(1) as f32, self.share(), 1.96f32);
        let spread = z * (share * (1. - share) / count + (z / count / 2.).powi(2)).sqrt();
        [-spread, spread].map(|way| ((share + z * z / count / 2. + way) / (1. + z * z / count)).clamp(0., 1.))
    }

    /// Only what the bounds bear out.
    pub fn verdict(self) -> Verdict {
        let [low, high] = self.bounds();
        match (low, high) {
            _ if self.fought() < 10 => Verdict::Unsure,
            (0.7.., _) => Verdict::FarStronger,
            (_, ..0.3) => Verdict::FarWeaker,
            (0.35.., ..0.65) => Verdict::Fair,
            (0.5.., _) => Verdict::Stronger,
            (_, ..0.5) => Verdict::Weaker,
            _ => Verdict::Unsure,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    FarWeaker,
    Weaker,
    Fair,
    Stronger,
    FarStronger,
    Unsure,
}

pub struct Weighing {
    pub ruleset: Arc<Ruleset>,
    pub creature: CreatureId,
    pub rivals: Vec<(CreatureId, Tally)>,
    pub planned: u32,
    bout: Option<Session>,
}

impl Weighing {
    /// About `bouts` in all, so that each rival is met equally often from each side.
    pub fn new(ruleset: Arc<Ruleset>, creature: CreatureId, bouts: u32) -> Weighing {
        let rivals: Vec<_> =
            rivals(&ruleset, creature).into_iter().map(|rival| (rival, Tally::default())).collect();
        let planned = bouts.checked_next_multiple_of(2 * rivals.len() as u32).unwrap_or(0);
        Weighing { ruleset, creature, rivals, planned, bout: None }
    }

    pub fn total(&self) -> Tally {
        let sum = |count: fn(&Tally) -> u32| self.rivals.iter().map(|(_, tally)| count(tally)).sum();
        Tally { won: sum(|tally| tally.won), drawn: sum(|tally| tally.drawn), lost: sum(|tally| tally.lost) }
    }

    pub fn is_done(&self) -> bool {
        self.total().fought() >= self.planned
    }

    /// Plays one command.
    pub fn advance(&mut self) {
        if self.is_done() {
            return;
        }
        let number = self.total().fought() as usize;
        let (rival, own_side) = (number % self.rivals.len(), number / self.rivals.len() % 2);
        let Some(session) = &mut self.bout else {
            let mut kinds = [self.creature, self.rivals[rival].0];
            kinds.rotate_left(own_side);
            match Table::new(
                self.ruleset.clone(),
                skirmish(&self.ruleset, kinds, number / self.rivals.len() / 2, number as u64),
            ) {
                Ok(table) => {
                    self.bout =
                        Some(Session::with_controllers(table, |_| Controller::Computer(Style::Skirmish)))
                }
                // A wizard cannot fight in a pack.
                Err(_) => self.planned = 0,
            }
            return;
        };
        session.play_next();
        let board = session.table().board();
        let left: Vec<usize> =
            board.sides().map(|side| board.pieces_of(side).filter(|piece| !piece.wizard).count()).collect();
        let score = |side: usize| match board.winners() {
            Some(winners) => winners.iter().filter(|winner| winner.index() == side).count(),
            None => left[side],
        };
        if board.is_over() || left.contains(&0) || board.round() > MOST_ROUNDS {
            let tally = &mut self.rivals[rival].1;
            match score(own_side).cmp(&score(1 - own_side)) {
                Ordering::Greater => tally.won += 1,
                Ordering::Equal => tally.drawn += 1,
                Ordering::Less => tally.lost += 1,
            }
            self.bout = None;
        }
    }
}

/// Two of each kind, at a distance that varies from one `meeting` to the next. The wizards are walled off, or they would decide it.
fn skirmish(ruleset: &Ruleset, kinds: [CreatureId; 2], meeting: usize, seed: u64) -> Scenario {
    let width = 11 + (meeting * 3 % 8) as u8;
    let mut pieces = Vec::new();
    for (side, kind) in (0..).zip(kinds) {
        let at = |x: u8, y: u8| [if side == 0 { x } else { width - 1 - x }, y];
        pieces.push(PieceEntry::new(ruleset.tuning.wizard, side, at(0, 3)));
        pieces.extend([2, 4].map(|y| PieceEntry { proven: true, ..PieceEntry::new(kind, side, at(2, y)) }));
    }
    let (map, sides) =
        (vec![format!(".#{}#.", ".".repeat(usize::from(width) - 4)); 7], vec![SideEntry::default(); 2]);
    Scenario { seed: Some(seed), map, sides, pieces, ..Scenario::default() }
}
