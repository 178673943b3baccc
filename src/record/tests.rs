use super::*;
use crate::chance::Seed;
use crate::content::{Content, Player, Scenario};
use crate::mods::tests::folder;
use crate::rules::{Command, SideId};
use crate::session::{MatchState, Request, Session};
use crate::store::{Disk, Store};
use serde_json::{Value, json};
use std::fs;
use std::sync::LazyLock;
use tempfile::TempDir;

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(&[]).unwrap());
const VERSION_1: &str = include_str!("../../tests/record/record_1.json");

/// Wizards on `sides` who each have one real orc and one that is not. The first wins by lasting three rounds.
fn begin(sides: Value, seed: Seed) -> Session {
    let army = |side: usize| {
        let piece = |creature, y, illusion| json!({"creature": creature, "side": side, "at": [2 * side, y], "illusion": illusion});
        [piece("wizard", 0, false), piece("orc", 1, true), piece("orc", 2, false)]
    };
    let pieces = Vec::from_iter((0..sides.as_array().unwrap().len()).flat_map(army));
    let objectives = json!([{"side": 0, "goal": "survive", "rounds": 3}]);
    let scenario =
        json!({"map": vec!["......."; 3], "sides": sides, "pieces": pieces, "objectives": objectives});
    let scenario: Scenario = CONTENT.ruleset.read("the scenario", &scenario).unwrap();
    Session::new(MatchState::begin(&CONTENT, scenario.seeded(seed)).unwrap())
}

fn duel(seed: Seed) -> Session {
    begin(json!([{}, {"seat": "adept"}]), seed)
}

fn test(session: &mut Session, from: [u8; 2], to: [u8; 2]) {
    let cast = json!({"do": "cast", "spell": "true_sight", "from": from, "to": to});
    session.play(CONTENT.ruleset.read("the command", &cast).unwrap()).unwrap();
    session.play(Command::EndTurn).unwrap();
}

/// Everybody passes until it is over.
fn finish(mut session: Session) -> Option<Outcome> {
    while session.play(Command::EndTurn).is_ok() {}
    Outcome::of(session.state())
}

fn store(home: &TempDir) -> Store {
    Store::new(home.path(), Disk)
}

fn record_of(outcomes: impl IntoIterator<Item = Option<Outcome>>) -> Record {
    let home = TempDir::new().unwrap();
    outcomes
        .into_iter()
        .for_each(|outcome| assert_eq!(Record::enter(&store(&home), &outcome.unwrap()), None));
    Record::open(&store(&home)).0
}

#[test]
fn bluffs_and_calls_from_before_and_after_a_save_are_counted() {
    let mut session = duel(Seed::fresh());
    test(&mut session, [0, 0], [2, 2]);
    test(&mut session, [2, 0], [0, 1]);
    let mut session = Session::new(MatchState::from_snapshot("", &session.state().to_snapshot()).unwrap());
    test(&mut session, [0, 0], [2, 1]);
    test(&mut session, [2, 0], [0, 2]);
    let record = record_of([finish(session)]);
    assert_eq!(record.all, Tally { wins: 1, right_calls: 1, wrong_calls: 1, ..Tally::default() });
    assert_eq!((record.opponents["level:adept"].tally, record.bluffs, record.exposed), (record.all, 1, 1));
}

#[test]
fn a_match_counts_once_however_often_it_is_finished_and_a_loss_ends_a_streak() {
    let seed = Seed::fresh();
    let mut lost = duel(Seed::fresh());
    lost.play(Command::Resign).unwrap();
    let record = record_of([duel(seed), duel(seed), duel(1.into()), duel(1.into()), lost].map(finish));
    assert_eq!((record.all.wins, record.all.losses, record.streak, record.best_streak), (3, 1, 0, 3));
}

#[test]
fn each_different_enemy_counts_once_and_an_ally_not_at_all() {
    let rival = json!({"seat": "adept", "rival": {"id": "reed", "name": "Widow Reed"}});
    let sides = json!([{"team": 0}, {"seat": "archmage", "team": 0}, rival, rival]);
    let record = record_of([finish(begin(sides, 1.into()))]);
    let rows = Vec::from_iter(
        record.opponents.iter().map(|(key, it)| (key.as_str(), it.name.as_str(), it.tally.wins)),
    );
    assert_eq!((rows, record.all.wins), (vec![("rival:reed", "Widow Reed", 1)], 1));
}

#[test]
fn only_a_finished_match_of_one_person_counts() {
    assert!(Outcome::of(duel(1.into()).state()).is_none());
    for sides in [json!([{}, {}]), json!([{"seat": "adept"}, {"seat": "adept"}])] {
        assert!(finish(begin(sides, 1.into())).is_none());
    }
    let mut handed_over = duel(1.into());
    handed_over.submit(SideId::FIRST, Request::HandOver(Player::Archmage)).unwrap();
    assert!(finish(handed_over).is_none());
}

#[test]
fn a_record_of_version_1_is_added_to_and_is_what_a_damaged_one_is_mended_from() {
    let home = folder(&[("record.json", VERSION_1)]);
    assert_eq!(Record::enter(&store(&home), &finish(duel(1.into())).unwrap()), None);
    let record = Record::open(&store(&home)).0;
    assert_eq!(
        (record.all.wins, record.opponents["level:adept"].tally.wins, record.streak, record.bluffs),
        (32, 15, 3, 59)
    );
    fs::write(home.path().join("record.json"), "{").unwrap();
    let (record, notice) = Record::open(&store(&home));
    assert!(record.all.wins == 31 && notice.unwrap().message.contains("using the copy from before it"));
}

#[test]
fn a_record_from_a_newer_release_is_left_alone() {
    let newer = VERSION_1.replace("\"version\": 1", "\"version\": 2");
    let home = folder(&[("record.json", &newer)]);
    let notice = Record::enter(&store(&home), &finish(duel(1.into())).unwrap());
    assert!(notice.unwrap().message.contains("newer release"));
    assert_eq!(fs::read_to_string(home.path().join("record.json")).unwrap(), newer);
}
