//! Whose doing a death is, and who stands for a side.

use super::*;
use crate::rules::Square;
use serde_json::json;

/// A wizard at either end of `row`, a troll of the first side's on its second square, and `victim` on its fourth.
fn table(combat: &str, row: &str, victim: &str) -> Table {
    let piece = |creature, side, x| json!({"creature": creature, "side": side, "at": [x, 0]});
    let pieces = [piece("wizard", 0, 0), piece("wizard", 1, 7), piece("troll", 0, 1), piece(victim, 1, 3)];
    let scenario = json!({"seed": 1, "combat": combat, "map": [row], "sides": [{}, {}], "pieces": pieces});
    Table::new(shipped(), shipped().read("it", &scenario).unwrap()).unwrap()
}

fn attack(from: i16, to: i16) -> Command {
    Command::Attack { from: Square::new(from, 0), to: Square::new(to, 0), aim: None }
}

/// The deaths of the second side's pieces.
fn losses(table: &Table) -> Vec<(Cause, Option<usize>)> {
    let kills = table.chronicle().kills.iter().filter(|kill| kill.victim.side.index() == 1);
    kills.map(|kill| (kill.cause, kill.killer().map(SideId::index))).collect()
}

#[test]
fn a_blast_is_the_doing_of_whoever_set_it_off() {
    let mut table = table("classic", "..*.....", "ooze");
    table.play(attack(1, 2)).unwrap();
    assert_eq!(losses(&table), [(Cause::Blast, Some(0))]);
}

#[test]
fn bleeding_to_death_is_the_doing_of_whoever_left_it_dying_even_across_a_save() {
    let mut table = table("duel", "........", "wolf");
    table.play(Command::Move { from: Square::new(1, 0), to: Square::new(2, 0) }).unwrap();
    while table.board().piece_at(Square::new(3, 0)).unwrap().body.dying.is_none() {
        if table.play(attack(2, 3)).is_err() {
            table.play(Command::EndTurn).unwrap();
        }
    }
    let mut table = reloaded(&table);
    (0..2).for_each(|_| drop(table.play(Command::EndTurn)));
    assert_eq!(losses(&table), [(Cause::Bled, Some(0))]);
}

#[test]
fn the_falling_edge_is_nobodys_doing() {
    let start = Scenario { closes_at: Some(1), ..table("classic", "........", "wolf").start };
    let mut table = Table::new(shipped(), start).unwrap();
    while !table.board().is_over() {
        table.play(Command::EndTurn).unwrap();
    }
    assert!(losses(&table).contains(&(Cause::Fell, None)));
    assert!(table.chronicle().kills.iter().all(|kill| kill.killer().is_none()));
}

#[test]
fn the_mightiest_of_a_horde_stands_for_it() {
    let mut start = table("classic", "........", "devourer").start;
    (start.sides[1].horde, start.pieces[1].creature) = (true, shipped().creature_named("ooze").unwrap());
    let table = Table::new(shipped(), start).unwrap();
    let leaders: Vec<_> =
        table.board().sides().map(|side| table.board().ruleset[table.leader(side)].id.as_str()).collect();
    assert_eq!(leaders, ["wizard", "devourer"]);
}
