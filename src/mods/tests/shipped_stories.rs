//! The game's own missions and maps can be played, and each mission can be won and lost.

use super::{ROOT, load};
use crate::ai::PlayStyle;
use crate::campaign::{Journey, stars_won};
use crate::content::{Campaign, Content, Mission, Options, Player, SideEntry};
use crate::rules::{Command, SideId, Sides};
use crate::session::{MatchState, Session, Update};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// No mission should last as long.
const MOST_ROUNDS: u32 = 40;

fn missions(content: &Content) -> impl Iterator<Item = (&Campaign, &Mission)> {
    content.campaigns.iter().flat_map(|campaign| campaign.missions().map(|mission| (&**campaign, mission)))
}

/// At the usual difficulty, with a book that a player could have by then.
fn begin(content: &Content, campaign: &Campaign, mission: &Mission, seed: u64) -> Session {
    let ruleset = &content.ruleset;
    let journey = Journey::typical(ruleset, campaign, mission, campaign.usual_difficulty(), seed);
    let start = journey.outfit(ruleset, campaign, mission).scenario(ruleset, mission, seed.into());
    Session::new(MatchState::begin(content, start).unwrap())
}

/// Has `player` take each of the first side's turns, and the computer everybody else's.
fn play_out(session: &mut Session, player: impl Fn(&mut Session)) {
    while !session.state().board().is_over() && session.state().board().round() <= MOST_ROUNDS {
        match session.state().board().active() {
            SideId::FIRST => player(session),
            _ => assert!(session.play_next()),
        }
    }
}

/// Its first line is the seed, and each other line is the commands of a turn.
fn record_of(mission: &Mission) -> PathBuf {
    Path::new(ROOT).join(format!("tests/wins/{}.jsonl", mission.id))
}

#[test]
fn each_missions_recorded_win_still_wins() {
    let content = load(&[]).unwrap();
    assert_eq!(missions(&content).count(), 15);
    for (campaign, mission) in missions(&content) {
        let record = fs::read_to_string(record_of(mission)).unwrap();
        let mut lines = record.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let mut session = begin(&content, campaign, mission, lines.next().unwrap().as_u64().unwrap());
        let mut commands =
            lines.flat_map(|turn| content.ruleset.read::<Vec<Command>>("a turn", &turn).unwrap());
        assert!(
            commands.all(|command| session.play(command).is_ok()) && stars_won(session.state().board()) > 0,
            "{} has changed; docs/overdue.md says how to record its win again",
            mission.id
        );
    }
}

#[test]
#[ignore = "writes tests/wins"]
fn record_the_wins() {
    let content = load(&[]).unwrap();
    for (campaign, mission) in missions(&content) {
        let won = |seed| {
            let mut session = begin(&content, campaign, mission, seed);
            let mut viewer = session.viewer(Sides::ALL);
            play_out(&mut session, |session| session.finish_turn(Player::Archmage.into()));
            (stars_won(session.state().board()) > 0).then(|| (seed, session.updates(&mut viewer)))
        };
        let (seed, updates) =
            (0..100).find_map(won).unwrap_or_else(|| panic!("{} was never won", mission.id));
        let command = |update| if let Update::Played { command, .. } = update { command } else { None };
        let commands: Vec<Command> = updates.into_iter().filter_map(command).collect();
        let turns = commands.split_inclusive(|&command| command == Command::EndTurn);
        let turns: String = turns.map(|turn| content.ruleset.write(&turn).to_string() + "\n").collect();
        fs::write(record_of(mission), format!("{seed}\n{turns}")).unwrap();
    }
}

#[test]
fn a_player_who_only_ends_turns_loses_each_mission() {
    let content = load(&[]).unwrap();
    for (campaign, mission) in missions(&content) {
        let mut session = begin(&content, campaign, mission, 0);
        play_out(&mut session, |session| session.play(Command::EndTurn).unwrap());
        let board = session.state().board();
        assert!(board.is_over() && stars_won(board) == 0, "{}", mission.id);
    }
}

#[test]
fn each_map_plays_for_any_number_that_it_has_room_for() {
    let content = load(&[]).unwrap();
    assert_eq!(content.scenarios.len(), 10);
    for (file, map) in &content.scenarios {
        for count in map.position.room() {
            let start =
                Options::default().start_on_map(&content.ruleset, map, &vec![SideEntry::default(); count], 1);
            let mut session = Session::new(MatchState::begin(&content, start).unwrap());
            (0..count).for_each(|_| session.finish_turn(PlayStyle::Illusionist));
            let board = session.state().board();
            let has_called = |side| board.pieces_of(side).count() > 1;
            assert!(board.sides().len() == count && board.sides().all(has_called), "{file} for {count}");
            for _ in 0..100 * count {
                if !session.state().board().is_over() {
                    session.finish_turn(PlayStyle::Rush);
                }
            }
            assert!(session.state().board().is_over(), "{file} for {count}");
        }
    }
}
