//! The run, the wave and the scores on the disk.

use super::*;
use crate::rules::Command;
use crate::session::Saves;
use crate::store::whole::assert_nothing_lost;
use crate::store::{Disk, Store, StoredFile};
use std::fs;
use std::path::Path;

fn run_store(home: &TempDir) -> RunStore {
    RunStore::new(Store::new(home.path(), Disk))
}

fn finished(began: u64, score: i64) -> Run {
    let mut run = Run { wizards: 1, ..run_from(1, began) };
    run.settle(&ending(WaveOutcome::Lost, score));
    run
}

fn standings(run_store: &mut RunStore) -> Vec<u32> {
    run_store.scores().unwrap().on(ScoreTable::Standard).iter().map(|score| score.score).collect()
}

/// Nothing that the file says is missing from `thing`.
#[track_caller]
fn assert_is_whole(thing: &impl StoredFile, file: &Path) {
    let folder = TempDir::new().unwrap();
    let again = folder.path().join("again.json");
    Store::new(folder.path(), Disk).keep(&again, thing).unwrap();
    let [old, new] = [file, &again].map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap());
    assert_nothing_lost(&old, &new);
}

#[test]
fn the_files_of_version_1_still_open_and_play_on() {
    let (home, samples) =
        (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/gauntlet"));
    fs::create_dir(home.path().join("gauntlet")).unwrap();
    fs::copy(samples.join("run_1.json"), home.path().join("gauntlet/run.json")).unwrap();
    fs::copy(samples.join("scores_1.json"), home.path().join("scores.json")).unwrap();
    let mut run_store = run_store(&home);
    let run = run_store.open_run().unwrap();
    assert_is_whole(&run, &samples.join("run_1.json"));
    assert_is_whole(&run_store.scores().unwrap(), &samples.join("scores_1.json"));
    assert_eq!(
        (run.wave(), run.wizards, run.orbs, run.score, run.offers(&CONTENT).len()),
        (5, 4, 1, 4210, 3)
    );
    assert_eq!(run.spells(&CONTENT.ruleset).len(), run.book.len());
    assert!(Wave::of(&CONTENT, &run).unwrap().begin(&CONTENT).is_ok());
    assert_eq!(run_store.finish(&run), Some(Placing { board: ScoreTable::OldStandard, rank: 1 }));
    run_store.finish(&finished(1, 70));
    let scores = run_store.scores().unwrap();
    let old: Vec<u32> = scores.on(ScoreTable::OldStandard).iter().map(|score| score.score).collect();
    assert_eq!((old, standings(&mut run_store)), (vec![31250, 4210, 980], vec![70]));
    assert_eq!(scores.on(ScoreTable::OldCustom)[0].notes(), "druid, gentle, mods");
    assert_eq!(run_store.notices, []);
}

/// A per-user folder with these samples, under the names that the game gives them.
fn with_samples(files: &[(&str, &str)]) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("gauntlet")).unwrap();
    files.iter().for_each(|(name, place)| _ = fs::copy(sample(name), home.path().join(place)).unwrap());
    home
}

fn sample(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/gauntlet").join(name)
}

#[test]
fn a_run_of_version_1_finishes_its_wave_and_keeps_the_old_rules_to_the_end() {
    let wave = ("wave_1.json", "gauntlet/wave.1798185600000.5.json");
    let home = with_samples(&[("run_1.json", "gauntlet/run.json"), wave]);
    let mut run_store = run_store(&home);
    let mut run = run_store.open_run().unwrap();
    let state = run_store.open_wave(&run).unwrap();
    let (then, now) = (&state.start().position, Wave::of(&CONTENT, &run).unwrap());
    let horde = |ruleset: &crate::content::Ruleset, pieces: &[crate::content::PieceEntry]| -> Vec<_> {
        let horde = pieces.iter().filter(|piece| piece.side == 1);
        horde.map(|piece| (ruleset[piece.creature].id.clone(), piece.at)).collect()
    };
    assert_eq!(then.map, now.scenario.position.map);
    assert_eq!(
        horde(state.board().ruleset(), &then.pieces),
        horde(&CONTENT.ruleset, &now.scenario.position.pieces)
    );

    run.finish_wave(&CONTENT.gauntlet, &play_out(state));
    run_store.save_run(&run);
    let mut run = run_store.open_run().unwrap();
    while run.wave() <= 25 {
        let wave = Wave::of(&CONTENT, &run).unwrap();
        assert!(wave.boss.is_none() && run.due.is_empty() && !run.is_at_finale(&CONTENT.gauntlet));
        let is_usual =
            |troop: &Troop| CONTENT.gauntlet.enemies.contains_key(&CONTENT.ruleset[troop.creature].id);
        assert!(wave.troops.iter().all(is_usual));
        run.settle(&ending(WaveOutcome::Cleared, 0));
    }
    assert_eq!((ScoreTable::of(&run), run_store.notices), (ScoreTable::OldStandard, Vec::new()));
}

#[test]
fn the_files_of_version_2_open_and_play_on() {
    let home = with_samples(&[("run_2.json", "gauntlet/run.json"), ("scores_2.json", "scores.json")]);
    let mut run_store = run_store(&home);
    let run = run_store.open_run().unwrap();
    assert_is_whole(&run, &sample("run_2.json"));
    assert_is_whole(&run_store.scores().unwrap(), &sample("scores_2.json"));
    assert_eq!((run.relics(&CONTENT.gauntlet).count(), run.relic_offers(&CONTENT.gauntlet).len()), (3, 3));
    assert_eq!(run_store.finish(&run), Some(Placing { board: ScoreTable::Standard, rank: 0 }));
    assert_eq!(run_store.scores().unwrap().on(ScoreTable::Standard)[0].notes(), "druid, won");
}

#[test]
fn a_wave_comes_back_into_its_own_run_only_until_that_has_moved_on() {
    let (home, mut run) = (TempDir::new().unwrap(), run_from(1, 1));
    let mut run_store = run_store(&home);
    run_store.save_run(&run);
    let mut state = Wave::of(&CONTENT, &run).unwrap().begin(&CONTENT).unwrap();
    crate::session::tests::command(&mut state, Command::EndTurn).unwrap();
    run_store.autosaver(&run).save(&state);
    assert_eq!(run_store.open_wave(&run).unwrap().to_snapshot(), state.to_snapshot());
    assert!(run_store.open_wave(&Run { began: 2, ..run.clone() }).is_none());
    assert!(Saves::new(Store::new(home.path(), Disk)).list().unwrap().is_empty());

    let before = run.clone();
    run.settle(&ending(WaveOutcome::Lost, 0));
    run_store.save_run(&run);
    assert!(run_store.open_wave(&before).is_none() && run_store.open_wave(&run).is_none());
}

#[test]
fn a_second_window_learns_that_the_first_has_played_on_or_finished() {
    let (home, mut run) = (TempDir::new().unwrap(), run_from(1, 1));
    let [mut first, mut second] = [(); 2].map(|()| run_store(&home));
    first.save_run(&run);
    second.open_run();
    assert!(!first.is_overtaken() && !second.is_overtaken());
    run.settle(&ending(WaveOutcome::Lost, 0));
    first.save_run(&run);
    assert!(!first.is_overtaken() && second.is_overtaken());
    first.finish(&run);
    assert!(second.is_overtaken());
}

#[test]
fn a_run_is_scored_once_even_if_the_game_stops_half_way_through_ending_it() {
    let (home, run) = (TempDir::new().unwrap(), finished(1, 70));
    let mut run_store = run_store(&home);
    for _ in 0..2 {
        run_store.save_run(&run);
        assert_eq!(
            (run_store.open_run(), run_store.last_played(), standings(&mut run_store)),
            (None, None, vec![70])
        );
    }
}

#[test]
fn a_board_keeps_its_best_hundred_with_the_earlier_of_equals_ahead() {
    let (mut scores, run) = (Scores::default(), finished(0, 0));
    let mut enter =
        |began, score| scores.enter(&Run { began, score, ..run.clone() }).map(|placing| placing.rank);
    assert!((0..100).all(|began| enter(began, 50) == Some(began as usize)));
    assert_eq!([enter(100, 50), enter(101, 51)], [None, Some(0)]);
    assert_eq!(scores.on(ScoreTable::Standard).len(), 100);
}

#[test]
fn damaged_scores_are_set_aside_each_time_and_the_copy_before_them_is_used() {
    let home = TempDir::new().unwrap();
    let mut run_store = run_store(&home);
    run_store.finish(&finished(1, 10));
    run_store.finish(&finished(2, 20));
    for (number, damage) in (1..).zip(["{\"format\": \"wizard-arena-sco", "[]"]) {
        fs::write(home.path().join("scores.json"), damage).unwrap();
        run_store.finish(&finished(2 + number, 30));
        assert_eq!(standings(&mut run_store), [30, 10]);
        let aside = format!("scores.json.aside{number}");
        assert!(run_store.notices.pop().unwrap().message.contains(&aside));
        assert_eq!(fs::read_to_string(home.path().join(aside)).unwrap(), damage);
    }
}

#[test]
fn scores_from_a_newer_release_are_left_alone_and_the_finished_run_waits() {
    let (home, newer) = (TempDir::new().unwrap(), r#"{"format": "wizard-arena-scores", "version": 3}"#);
    let (mut run_store, path) = (run_store(&home), home.path().join("scores.json"));
    fs::write(&path, newer).unwrap();
    run_store.save_run(&finished(1, 10));
    assert_eq!(run_store.open_run(), None);
    assert!(run_store.notices[0].message.contains("newer release"));
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    // More runs are played meanwhile: one is retired, and one goes on.
    let retired = Run { wizards: 3, ..finished(2, 20) };
    run_store.save_run(&retired);
    assert_eq!(run_store.finish(&retired), None);
    run_store.save_run(&run_from(1, 3));
    fs::remove_file(path).unwrap();
    assert_eq!(run_store.open_run(), Some(run_from(1, 3)));
    assert_eq!(standings(&mut run_store), [20, 10]);
    assert_eq!(fs::read_dir(home.path().join("gauntlet")).unwrap().count(), 1);
}

#[test]
fn a_run_from_a_newer_release_outlasts_a_whole_run_of_this_one() {
    let (home, newer) = (TempDir::new().unwrap(), r#"{"format": "wizard-arena-run", "version": 3}"#);
    let paths = ["run.json", "wave.99.4.json"].map(|name| home.path().join("gauntlet").join(name));
    fs::create_dir(home.path().join("gauntlet")).unwrap();
    paths.iter().for_each(|path| fs::write(path, newer).unwrap());
    let (mut run_store, run) = (run_store(&home), finished(1, 10));
    run_store.save_run(&run);
    assert!(run_store.notices[0].message.contains("newer release") && !run_store.is_overtaken());
    run_store.finish(&run);
    assert_eq!(standings(&mut run_store), [10]);
    assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), [newer; 2]);
}

#[test]
fn a_run_whose_numbers_cannot_be_is_set_aside() {
    for first_wave in [0, 101, 255] {
        let (home, mut run) = (TempDir::new().unwrap(), run_from(1, 1));
        run.terms.first_wave = first_wave;
        let mut run_store = run_store(&home);
        run_store.save_run(&run);
        assert_eq!(run_store.open_run(), None);
        assert!(home.path().join("gauntlet/run.json.aside1").exists());
    }
}
