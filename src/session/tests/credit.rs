//! Whose doing a death is, and who stands for a side.

use super::*;
use crate::rules::{Cast, Square};
use serde_json::json;

/// A wizard at either end of `row`, a troll of the first side's on its second square, and `victim` on its fourth.
fn state(combat: &str, row: &str, victim: &str) -> MatchState {
    let piece = |creature, side, x| json!({"creature": creature, "side": side, "at": [x, 0]});
    let pieces = [piece("wizard", 0, 0), piece("wizard", 1, 7), piece("troll", 0, 1), piece(victim, 1, 3)];
    let scenario = json!({"seed": 1, "combat": combat, "map": [row], "sides": [{}, {}], "pieces": pieces});
    MatchState::new(shipped(), shipped().read("it", &scenario).unwrap()).unwrap()
}

fn attack(from: i16, to: i16) -> Command {
    Command::Attack { from: Square::new(from, 0), to: Square::new(to, 0), aim: None }
}

/// The deaths of the second side's pieces.
fn losses(state: &MatchState) -> Vec<(Cause, Option<usize>)> {
    let kills = state.chronicle().kills.iter().filter(|kill| kill.victim.side.index() == 1);
    kills.map(|kill| (kill.cause, kill.killer().map(SideId::index))).collect()
}

#[test]
fn a_blast_is_the_doing_of_whoever_set_it_off() {
    let mut state = state("classic", "..*.....", "ooze");
    state.play(attack(1, 2)).unwrap();
    assert_eq!(losses(&state), [(Cause::Blast, Some(0))]);
}

#[test]
fn bleeding_to_death_is_the_doing_of_whoever_left_it_dying_even_across_a_save() {
    let mut state = state("duel", "........", "wolf");
    state.play(Command::Move { from: Square::new(1, 0), to: Square::new(2, 0) }).unwrap();
    while state.board().piece_at(Square::new(3, 0)).unwrap().body.dying.is_none() {
        if state.play(attack(2, 3)).is_err() {
            state.play(Command::EndTurn).unwrap();
        }
    }
    let mut state = reloaded(&state);
    (0..2).for_each(|_| drop(state.play(Command::EndTurn)));
    assert_eq!(losses(&state), [(Cause::Bled, Some(0))]);
}

#[test]
fn a_death_by_poison_or_burning_is_the_doing_of_its_caster_even_after_a_walk_and_a_save() {
    for (combat, spell) in [("classic", "poison"), ("classic", "immolate"), ("duel", "poison")] {
        let mut start = state(combat, "........", "wolf").start;
        let spell = shipped().spell_named(spell).unwrap();
        start.position.pieces[0].spells = Some(vec![spell]);
        start.position.pieces.remove(2);
        start.position.pieces[2].body.health = (combat == "duel").then_some(1);
        let cast = Command::Cast(Cast::new(Square::new(0, 0), spell, Some(Square::new(3, 0))));
        let walk = Command::Move { from: Square::new(3, 0), to: Square::new(4, 0) };
        let deaths = (0..40u64).flat_map(|seed| {
            let mut state = MatchState::new(shipped(), start.clone().seeded(seed.into())).unwrap();
            [cast, Command::EndTurn, walk].into_iter().for_each(|command| drop(state.play(command)));
            let mut state = reloaded(&state);
            (0..10).for_each(|_| drop(state.play(Command::EndTurn)));
            losses(&state)
        });
        let slow: Vec<_> = deaths.filter(|(cause, _)| !matches!(cause, Cause::Slain { .. })).collect();
        assert!(!slow.is_empty() && slow.iter().all(|&(_, killer)| killer == Some(0)), "{combat}: {slow:?}");
    }
}

#[test]
fn the_falling_edge_is_nobodys_doing() {
    let mut start = state("classic", "........", "wolf").start;
    start.position.closes_at = Some(1);
    let mut state = MatchState::new(shipped(), start).unwrap();
    while !state.board().is_over() {
        state.play(Command::EndTurn).unwrap();
    }
    assert!(losses(&state).contains(&(Cause::Fell, None)));
    assert!(state.chronicle().kills.iter().all(|kill| kill.killer().is_none()));
}

#[test]
fn the_mightiest_of_a_horde_stands_for_it() {
    let mut start = state("classic", "........", "devourer").start;
    (start.position.sides[1].horde, start.position.pieces[1].creature) =
        (true, shipped().creature_named("ooze").unwrap());
    let state = MatchState::new(shipped(), start).unwrap();
    let leaders: Vec<_> =
        state.board().sides().map(|side| state.board().ruleset()[state.leader(side)].id.as_str()).collect();
    assert_eq!(leaders, ["wizard", "devourer"]);
}
