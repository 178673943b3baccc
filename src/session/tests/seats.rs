//! Handing a seat over, resigning, and the score of a series.

use super::*;

fn person_and_adept() -> MatchState {
    let sides = [("Ada", Player::Human), ("Bo", Player::Adept)].map(|(name, seat)| SideEntry {
        name: Some(name.into()),
        seat,
        ..SideEntry::default()
    });
    MatchState::new(shipped(), Options::default().generate(&shipped(), sides.into(), 1)).unwrap()
}

fn players(state: &MatchState) -> Vec<Player> {
    state.seats().iter().map(|seat| seat.player).collect()
}

#[test]
fn a_persons_seat_is_handed_over_and_taken_back_across_a_save_but_a_computers_is_not_taken() {
    let mut state = person_and_adept();
    let [ada, bo] = [0, 1].map(|number| state.board().side_numbered(number).unwrap());
    state.hand_over(ada, Player::Archmage);
    state.hand_over(bo, Player::Human);
    let mut state = reloaded(&state);
    assert_eq!(
        (players(&state), state.humans().collect()),
        (vec![Player::Archmage, Player::Adept], vec![ada])
    );
    assert_eq!(players(&state.rematch(2).unwrap()), [Player::Human, Player::Adept]);
    state.hand_over(ada, Player::Human);
    assert_eq!(players(&state), [Player::Human, Player::Adept]);
}

#[test]
fn resigning_is_final_is_nobodys_kill_and_replays() {
    let mut state = person_and_adept();
    state.play(Command::Resign).unwrap();
    assert!(state.board().is_over() && !state.can_undo());
    assert_eq!(state.chronicle().kills.iter().map(Kill::killer).collect::<Vec<_>>(), [None]);
    let replay = Replay::new(reloaded(&state));
    assert_eq!((replay.divergence(), replay.progress()), (None, (0, 1)));
}

#[test]
fn rematches_keep_a_score_that_is_saved_and_counts_only_finished_matches() {
    let mut state = person_and_adept();
    state.play(Command::Resign).unwrap();
    assert_eq!(state.series_score(), None);
    let mut state = reloaded(&state.rematch(2).unwrap()).rematch(3).unwrap();
    assert_eq!(state.series_score().unwrap(), "Series after 1 match: Ada 0, Bo 1");
    [Command::EndTurn, Command::Resign].into_iter().for_each(|command| drop(state.play(command).unwrap()));
    assert_eq!(reloaded(&state).series_score().unwrap(), "Series after 2 matches: Ada 1, Bo 1");
}
