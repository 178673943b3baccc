//! Skirmishes between a creature and others of its difficulty, fought a slice at a time.

use crate::ai::PlayStyle;
use crate::chance::confidence_interval;
use crate::content::{
    Creature, CreatureId, MatchSettings, PieceEntry, Position, Ruleset, Scenario, SideEntry,
};
use crate::session::{Controller, MatchState, Session};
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
pub struct WinCount {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl WinCount {
    pub fn fought(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// A draw counts as half.
    pub fn share(self) -> f32 {
        (self.won as f32 + self.drawn as f32 / 2.) / self.fought().max(1) as f32
    }

    pub fn bounds(self) -> [f32; 2] {
        let hits = f64::from(self.won) + f64::from(self.drawn) / 2.;
        confidence_interval(hits, self.fought().into()).map(|bound| bound as f32)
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

pub struct BalanceTest {
    pub ruleset: Arc<Ruleset>,
    pub creature: CreatureId,
    pub rivals: Vec<(CreatureId, WinCount)>,
    pub planned: u32,
    bout: Option<Session>,
}

impl BalanceTest {
    /// About `bouts` in all, so that each rival is met equally often from each side.
    pub fn new(ruleset: Arc<Ruleset>, creature: CreatureId, bouts: u32) -> BalanceTest {
        let rivals: Vec<_> =
            rivals(&ruleset, creature).into_iter().map(|rival| (rival, WinCount::default())).collect();
        let planned = bouts.checked_next_multiple_of(2 * rivals.len() as u32).unwrap_or(0);
        BalanceTest { ruleset, creature, rivals, planned, bout: None }
    }

    pub fn total(&self) -> WinCount {
        let sum = |part: fn(&WinCount) -> u32| self.rivals.iter().map(|(_, count)| part(count)).sum();
        WinCount {
            won: sum(|count| count.won),
            drawn: sum(|count| count.drawn),
            lost: sum(|count| count.lost),
        }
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
            match MatchState::new(
                self.ruleset.clone(),
                skirmish(&self.ruleset, kinds, number / self.rivals.len() / 2, number as u64),
            ) {
                Ok(state) => {
                    self.bout =
                        Some(Session::with_controllers(state, |_| Controller::Computer(PlayStyle::Skirmish)))
                }
                // A wizard cannot fight in a pack.
                Err(_) => self.planned = 0,
            }
            return;
        };
        session.play_next();
        let board = session.state().board();
        let left: Vec<usize> =
            board.sides().map(|side| board.pieces_of(side).filter(|piece| !piece.wizard).count()).collect();
        let score = |side: usize| match board.winners() {
            Some(winners) => winners.iter().filter(|winner| winner.index() == side).count(),
            None => left[side],
        };
        if board.is_over() || left.contains(&0) || board.round() > MOST_ROUNDS {
            let count = &mut self.rivals[rival].1;
            match score(own_side).cmp(&score(1 - own_side)) {
                Ordering::Greater => count.won += 1,
                Ordering::Equal => count.drawn += 1,
                Ordering::Less => count.lost += 1,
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
    let (map, sides) = (
        vec![format!(".#{}#.", ".".repeat(usize::from(width) - 4)).into(); 7],
        vec![SideEntry::default(); 2],
    );
    Scenario {
        settings: MatchSettings { seed: Some(seed), ..MatchSettings::default() },
        position: Position { map, sides, pieces, ..Position::default() },
        ..Scenario::default()
    }
}
