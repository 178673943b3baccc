//! Handing a seat over, resigning, and the score of a series.

use super::*;

fn person_and_adept() -> Table {
    let sides = [("Ada", Player::Human), ("Bo", Player::Adept)].map(|(name, seat)| SideEntry {
        name: Some(name.into()),
        seat,
        ..SideEntry::default()
    });
    Table::new(shipped(), Options::default().generate(&shipped(), sides.into(), 1)).unwrap()
}

fn players(table: &Table) -> Vec<Player> {
    table.seats().iter().map(|seat| seat.player).collect()
}

#[test]
fn a_persons_seat_is_handed_over_and_taken_back_across_a_save_but_a_computers_is_not_taken() {
    let mut table = person_and_adept();
    let [ada, bo] = [0, 1].map(|number| table.board().side_numbered(number).unwrap());
    table.hand_over(ada, Player::Archmage);
    table.hand_over(bo, Player::Human);
    let mut table = reloaded(&table);
    assert_eq!(
        (players(&table), table.humans().collect()),
        (vec![Player::Archmage, Player::Adept], vec![ada])
    );
    assert_eq!(players(&table.rematch(2).unwrap()), [Player::Human, Player::Adept]);
    table.hand_over(ada, Player::Human);
    assert_eq!(players(&table), [Player::Human, Player::Adept]);
}

#[test]
fn resigning_is_final_is_nobodys_kill_and_replays() {
    let mut table = person_and_adept();
    table.play(Command::Resign).unwrap();
    assert!(table.board().is_over() && !table.can_undo());
    assert_eq!(table.chronicle().kills.iter().map(Kill::killer).collect::<Vec<_>>(), [None]);
    let replay = Replay::new(reloaded(&table));
    assert_eq!((replay.divergence(), replay.progress()), (None, (0, 1)));
}

#[test]
fn rematches_keep_a_score_that_is_saved_and_counts_only_finished_matches() {
    let mut table = person_and_adept();
    table.play(Command::Resign).unwrap();
    assert_eq!(table.series_score(), None);
    let mut table = reloaded(&table.rematch(2).unwrap()).rematch(3).unwrap();
    assert_eq!(table.series_score().unwrap(), "Series after 1 match: Ada 0, Bo 1");
    [Command::EndTurn, Command::Resign].into_iter().for_each(|command| drop(table.play(command).unwrap()));
    assert_eq!(reloaded(&table).series_score().unwrap(), "Series after 2 matches: Ada 1, Bo 1");
}
