//! The end of a turn, and the world step between rounds.

use super::combat::{self, duel, orbs};
use super::resolve::Resolver;
use super::{abilities, deal, durations, ending, habits, items, objectives, statuses, terrain};
use crate::chance::{Odds, Stake};
use crate::content::Trigger;
use crate::rules::{Blow, Cause, Event, Ground, SideId, Square, Thing};

/// Where the count of rounds stops, far beyond any real match, so that every position can be written down.
const LAST_ROUND: u32 = i32::MAX as u32;

pub fn end_turn(resolver: &mut Resolver) {
    resolver.is_between_turns = true;
    deal::rest(resolver);
    items::loot_shades(resolver);
    abilities::mark_turn(resolver, Trigger::TurnEnd);
    abilities::run(resolver);
    let board = resolver.board();
    let blows: Vec<Blow> =
        board.pieces_of(board.active()).flat_map(|piece| combat::hazards(board, piece)).collect();
    for blow in blows {
        if resolver.board().tiles()[blow.at].is_occupied() {
            combat::strike(resolver, blow);
        }
    }
    ending::settle(resolver);
    pass_turn(resolver);
}

pub fn pass_turn(resolver: &mut Resolver) {
    resolver.is_between_turns = true;
    if !resolver.board().is_over() {
        duel::bleed(resolver);
        durations::wear_off(resolver);
    }
    if !resolver.board().is_over() {
        next_turn(resolver);
    }
    if !resolver.board().is_over() {
        statuses::flee(resolver);
        // A wizard can run onto a trap.
        ending::settle(resolver);
        if resolver.board().side(resolver.board().active()).out {
            pass_turn(resolver);
        }
    }
}

fn next_turn(resolver: &mut Resolver) {
    let (active, round) = (resolver.board().active(), resolver.board().round());
    if let Some(side) = living(resolver).find(|&side| side > active) {
        return begin_turn(resolver, side, round);
    }
    world_step(resolver);
    if let Some(side) = living(resolver).next().filter(|_| !resolver.board().is_over()) {
        begin_turn(resolver, side, (round + 1).min(LAST_ROUND));
    }
}

fn begin_turn(resolver: &mut Resolver, side: SideId, round: u32) {
    resolver.emit(Event::Turn { side, round });
    resolver.is_between_turns = false;
    deal::draw_late_call(resolver, side);
    habits::use_at_turn_start(resolver);
    abilities::mark_turn(resolver, Trigger::TurnStart);
    abilities::run(resolver);
}

fn living(resolver: &Resolver) -> impl Iterator<Item = SideId> + use<> {
    let board = resolver.board();
    board.sides().filter(|&side| !board.side(side).out).collect::<crate::rules::Sides>().iter()
}

fn world_step(resolver: &mut Resolver) {
    let mending = orbs::mending_orbs(resolver.board());
    resolver.emit(Event::WorldStep);
    mending.into_iter().for_each(|event| resolver.emit(event));
    let tuning = &resolver.board().ruleset().tuning.terrain;
    let (spread, growth) = (Odds::percent(tuning.fire_spread), Odds::percent(tuning.grass_growth));
    let burning = terrain::catching_fire(resolver, spread);
    for at in self::spread(resolver, Ground::burns, Thing::Fire, spread) {
        resolver.light(at);
    }
    burning.into_iter().for_each(|at| terrain::burn(resolver, at));
    terrain::spread(resolver);
    ending::settle(resolver);
    if resolver.board().is_over() {
        return;
    }
    // Grass grows before the old fires go out, so that they always leave bare ground.
    for at in self::spread(resolver, |ground| ground == Ground::Floor, Thing::Grass, growth) {
        if resolver.board().tiles()[at].feature.is_none() {
            resolver.set_ground(at, Ground::Grass);
        }
    }
    for at in resolver.board().tiles().with(Thing::Fire).collect::<Vec<_>>() {
        if resolver.board().tiles()[at].ground == (Ground::Fire { rounds: 0 }) {
            resolver.set_ground(at, Ground::Floor);
        }
    }
    close(resolver);
    if !resolver.board().story().is_empty() && !resolver.board().is_over() {
        objectives::end_round(resolver);
        ending::settle(resolver);
    }
}

/// The squares of `onto` that catch something from a neighbour. Each rolls once, however many neighbours.
fn spread(resolver: &mut Resolver, onto: impl Fn(Ground) -> bool, source: Thing, odds: Odds) -> Vec<Square> {
    let board = resolver.board();
    let mut caught = Vec::with_capacity(64);
    board.tiles().beside(source).filter(|&at| onto(board.tiles()[at].ground)).for_each(|at| caught.push(at));
    caught.retain(|_| resolver.chance.roll(Stake::Scenery, odds));
    caught
}

fn close(resolver: &mut Resolver) {
    let board = resolver.board();
    let (round, pace) = (board.round(), u32::from(board.ruleset().tuning.closing_pace));
    if board.closes_at().is_some_and(|closes_at| closes_at <= round) {
        let doomed: Vec<Square> =
            board.pieces().iter().map(|piece| piece.at).filter(|&at| board.is_doomed(at)).collect();
        doomed.into_iter().for_each(|at| ending::kill(resolver, at, Cause::Fell));
        resolver.emit(Event::RingFell { next: (round + pace).min(LAST_ROUND) });
        ending::settle(resolver);
    }
    if resolver.board().closes_at() == Some(round + 1) && !resolver.board().is_over() {
        resolver.emit(Event::RingMarked);
    }
}
