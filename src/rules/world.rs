//! The end of a turn, and the world step between rounds.

use super::resolve::Resolver;
use super::{Blow, Cause, Event, Ground, SideId, Square};
use crate::chance::{Odds, Stake};

/// Where the count of rounds stops, far beyond any real match, so that every position can be written down.
const LAST_ROUND: u32 = i32::MAX as u32;

impl Resolver<'_> {
    pub(super) fn end_turn(&mut self) {
        self.rest();
        self.rob_shades();
        let board = self.board();
        let blows: Vec<Blow> = board.pieces_of(board.active).flat_map(|piece| board.hazards(piece)).collect();
        for blow in blows {
            if self.board().tiles[blow.at].is_occupied() {
                self.strike(blow);
            }
        }
        self.settle();
        self.pass_turn();
    }

    pub(super) fn pass_turn(&mut self) {
        if !self.board().is_over() {
            self.bleed();
            self.wear_off();
        }
        if !self.board().is_over() {
            self.next_turn();
        }
        if !self.board().is_over() {
            self.flee();
            // A wizard can run onto a trap.
            self.settle();
            if self.board().side(self.board().active).out {
                self.pass_turn();
            }
        }
    }

    fn next_turn(&mut self) {
        let (active, round) = (self.board().active, self.board().round);
        if let Some(side) = self.living().find(|&side| side > active) {
            return self.begin_turn(side, round);
        }
        self.world_step();
        if let Some(side) = self.living().next().filter(|_| !self.board().is_over()) {
            self.begin_turn(side, (round + 1).min(LAST_ROUND));
        }
    }

    fn begin_turn(&mut self, side: SideId, round: u32) {
        self.emit(Event::Turn { side, round });
        self.draw_late_call(side);
        self.stir();
    }

    fn living(&self) -> impl Iterator<Item = SideId> + use<> {
        let board = self.board();
        board.sides().filter(|&side| !board.side(side).out).collect::<super::Sides>().iter()
    }

    fn world_step(&mut self) {
        let mending = self.board().mending_orbs();
        self.emit(Event::WorldStep);
        mending.into_iter().for_each(|event| self.emit(event));
        let terrain = &self.board().ruleset.tuning.terrain;
        let (spread, growth) = (Odds::percent(terrain.fire_spread), Odds::percent(terrain.grass_growth));
        for at in self.spread(Ground::burns, Ground::is_fire, spread) {
            self.light(at);
        }
        // Grass grows before the old fires go out, so that they always leave bare ground.
        for at in self.spread(|ground| ground == Ground::Floor, |ground| ground == Ground::Grass, growth) {
            if self.board().tiles[at].feature.is_none() {
                self.set_ground(at, Ground::Grass);
            }
        }
        for at in self.board().tiles.squares() {
            if self.board().tiles[at].ground == (Ground::Fire { rounds: 0 }) {
                self.set_ground(at, Ground::Floor);
            }
        }
        self.close();
    }

    /// The squares of `onto` that catch something from a neighbour. Each rolls once, however many neighbours.
    fn spread(
        &mut self,
        onto: impl Fn(Ground) -> bool,
        source: impl Fn(Ground) -> bool,
        odds: Odds,
    ) -> Vec<Square> {
        let board = self.board();
        let is_exposed = |&at: &Square| {
            onto(board.tiles[at].ground)
                && board
                    .tiles
                    .around(at, 1)
                    .any(|from| source(board.tiles[from].ground) && !board.is_squeeze(from, at))
        };
        let mut caught: Vec<Square> = board.tiles.squares().filter(is_exposed).collect();
        caught.retain(|_| self.chance.roll(Stake::Scenery, odds));
        caught
    }

    fn close(&mut self) {
        let board = self.board();
        let (round, pace) = (board.round, u32::from(board.ruleset.tuning.closing_pace));
        if board.closes_at.is_some_and(|closes_at| closes_at <= round) {
            let doomed: Vec<Square> =
                board.pieces().iter().map(|piece| piece.at).filter(|&at| board.is_doomed(at)).collect();
            doomed.into_iter().for_each(|at| self.kill(at, Cause::Fell));
            self.emit(Event::RingFell { next: (round + pace).min(LAST_ROUND) });
            self.settle();
        }
        if self.board().closes_at == Some(round + 1) && !self.board().is_over() {
            self.emit(Event::RingMarked);
        }
    }
}
