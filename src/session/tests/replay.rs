use super::*;
use crate::rules::tests::kit::{drawn, pinned, side};
use serde_json::json;

/// What a spectator of a finished match sees.
fn scene(replay: &Replay) -> Scenario {
    replay.view(side(0)).unwrap().position().into()
}

#[test]
fn a_replay_and_the_history_give_the_events_that_were_played() {
    let mut state = small_match(2, 2);
    let mut events = play(&mut state, Player::Random, 45);
    state = reloaded(&state);
    let public = |events: &Vec<Event>| heard_by(Sides::NONE, events).collect::<Vec<_>>();
    assert_eq!(history(&state)[1..], events.iter().map(public).collect::<Vec<_>>());
    events.extend(play(&mut state, Player::Random, usize::MAX));
    let mut replay = Replay::new(state.clone());
    assert_eq!(std::iter::from_fn(|| replay.step()).collect::<Vec<_>>(), events);
    assert_eq!(replay.progress(), (events.len(), events.len()));
    assert_eq!(scene(&replay), state.view(side(0)).position().into());
    assert_eq!(replay.rounds(), 1..=state.board().round());
}

#[test]
fn stepping_back_and_jumping_show_what_stepping_forward_did() {
    let mut replay = Replay::new(finished(2));
    let mut scenes = vec![scene(&replay)];
    while replay.step().is_some() {
        scenes.push(scene(&replay));
    }
    for expected in scenes.iter().rev().chain(&scenes[..1]) {
        assert_eq!(scene(&replay), *expected);
        replay.step_back();
    }
    let last = *replay.rounds().end();
    for (asked, round) in [(4, 4), (0, 1), (u32::MAX, last), (2, 2)] {
        replay.jump_to_round(asked);
        assert_eq!(
            Some(replay.progress().0),
            scenes.iter().position(|scene| scene.position.round == Some(round))
        );
        assert_eq!(scene(&replay), scenes[replay.progress().0]);
    }
}

#[test]
fn an_unfinished_match_keeps_its_secrets() {
    let drawn_game = drawn("0 A . 1", "0: +gift +fireball; A: grunt");
    let mut state = MatchState::new(pinned(), drawn_game.game.position().into()).unwrap();
    let is_secret = |event: &Event| !event.is_heard_by(Sides::NONE);
    let events = state.play(drawn_game.command("0 casts gift at A giving fireball")).unwrap();
    assert!(events.iter().any(is_secret));
    let mut replay = Replay::new(state);
    assert!(!replay.step().unwrap().iter().any(is_secret));
    assert!(!replay.shows_secrets() && replay.view(side(0)).is_none());
}

#[test]
fn a_replay_stops_at_the_first_turn_that_differs() {
    let state = played(2, 80);
    let commands = |turn: &Value| turn["commands"].as_array().unwrap().len();
    let turns = json(&state)["turns"].as_array().unwrap().clone();
    for (place, value, turn, words) in [
        ("/turns/3/hash", json!("0"), 4, "(round 2, Morwen) differs: it does not lead to"),
        ("/turns/2/commands/0", json!({"do": "fly", "from": [99, 0], "to": [0, 0]}), 3, "outside the arena"),
        ("/turns/1/commands/0/do", json!("dance"), 2, "cannot be read"),
        ("/start/seed", json!(3), 1, "turn 1 (round 1, Aldric)"),
        ("/position/pieces/0/attack", json!(99), turns.len() + 1, "does not lead to"),
    ] {
        let replay = Replay::new(edited(&state, |save| *save.pointer_mut(place).unwrap() = value).unwrap());
        let divergence = replay.divergence().expect(place);
        assert!(divergence.turn == turn && divergence.to_string().contains(words), "{divergence}");
        assert_eq!(replay.progress().1, turns[..turn - 1].iter().map(commands).sum::<usize>());
    }
}

#[test]
fn a_save_replays_after_a_wizard_has_died_with_spells_to_restore() {
    let mut state = on_a_row(json!({
        "sides": [{"restores": 1}, {}],
        "map": [".....", ".....", "....."],
        "closes_at": 1,
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 1], "spells": ["call_wolf"]},
            {"creature": "wizard", "side": 1, "at": [3, 1]},
        ],
    }));
    let call = json!({"do": "cast", "from": [0, 1], "spell": "call_wolf", "to": [1, 1]});
    for command in [shipped().read("the command", &call).unwrap(), Command::EndTurn, Command::EndTurn] {
        state.play(command).unwrap();
    }
    assert!(state.board().side(side(0)).out);
    assert_eq!(Replay::new(reloaded(&state)).divergence(), None);
}

#[test]
fn a_match_with_a_secret_seed_replays_after_a_save_and_no_view_has_the_seed() {
    let seed = crate::chance::Seed::fresh();
    let start = Options::default().generate(&shipped(), vec![SideEntry::default(); 2], seed);
    let mut state = MatchState::new(shipped(), start).unwrap();
    play(&mut state, Player::Random, 30);
    assert_eq!(Replay::new(reloaded(&state)).divergence(), None);
    let without = edited(&state, |save| save["secret_seed"] = Value::Null).unwrap();
    assert!(Replay::new(without).divergence().is_some());
    assert_eq!(state.position(side(0)).whole_seed(), 0.into());
}

#[test]
fn a_save_is_played_by_its_own_version_of_the_rules_and_one_that_is_newer_is_refused() {
    let by_version =
        |version: u8| edited(&small_match(2, 0), |save| save["content"]["rules_version"] = version.into());
    let mut old = by_version(1).unwrap();
    play(&mut old, Player::Random, 30);
    assert_eq!(json(&old)["content"]["rules_version"], 1);
    assert_eq!(Replay::new(reloaded(&old)).divergence(), None);
    let relabelled = edited(&old, |save| save["content"]["rules_version"] = 2.into()).unwrap();
    assert!(Replay::new(relabelled).divergence().is_some());
    assert!(by_version(3).err().unwrap().contains("version 3 of the rules"));
}

#[test]
fn the_hash_of_a_position_never_changes() {
    let state = MatchState::new(
        pinned(),
        drawn("0 A , 1", "0: +fireball; A: grunt illusion; 1: orb").game.position().into(),
    )
    .unwrap();
    assert_eq!(hash::hash(state.game(), &state.dice), "ac8ed24dac054f04");
}
