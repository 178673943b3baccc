//! The run, the wave and the scores on the disk.

use super::*;
use crate::rules::Command;
use crate::session::Saves;
use crate::store::whole::assert_nothing_lost;
use crate::store::{Disk, Kept, Store};
use std::fs;
use std::path::Path;

fn keeper(home: &TempDir) -> Keeper {
    Keeper::new(Store::new(home.path(), Disk))
}

fn finished(began: u64, score: i64) -> Run {
    let mut run = Run { wizards: 1, ..run_from(1, began) };
    run.settle(&ending(Outcome::Lost, score));
    run
}

fn standings(keeper: &mut Keeper) -> Vec<u32> {
    keeper.scores().unwrap().on(Board::Standard).iter().map(|score| score.score).collect()
}

/// Nothing that the file says is missing from `thing`.
#[track_caller]
fn assert_is_whole(thing: &impl Kept, file: &Path) {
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
    let mut keeper = keeper(&home);
    let run = keeper.open_run().unwrap();
    assert_is_whole(&run, &samples.join("run_1.json"));
    assert_is_whole(&keeper.scores().unwrap(), &samples.join("scores_1.json"));
    assert_eq!(
        (run.wave(), run.wizards, run.orbs, run.score, run.offers(&CONTENT).len()),
        (5, 4, 1, 4210, 3)
    );
    assert_eq!(run.spells(&CONTENT.ruleset).len(), run.book.len());
    assert!(Wave::of(&CONTENT, &run).unwrap().begin(&CONTENT).is_ok());
    assert_eq!(keeper.finish(&run), Some(Placing { board: Board::Standard, rank: 1 }));
    assert_eq!(standings(&mut keeper), [31250, 4210, 980]);
    assert_eq!(keeper.scores().unwrap().on(Board::Custom)[0].notes(), "druid, gentle, mods");
    assert_eq!(keeper.notices, []);
}

#[test]
fn a_wave_comes_back_into_its_own_run_only_until_that_has_moved_on() {
    let (home, mut run) = (TempDir::new().unwrap(), run_from(1, 1));
    let mut keeper = keeper(&home);
    keeper.save_run(&run);
    let mut table = Wave::of(&CONTENT, &run).unwrap().begin(&CONTENT).unwrap();
    crate::session::tests::command(&mut table, Command::EndTurn).unwrap();
    keeper.autosaver(&run).save(&table);
    assert_eq!(keeper.open_wave(&run).unwrap().to_snapshot(), table.to_snapshot());
    assert!(keeper.open_wave(&Run { began: 2, ..run.clone() }).is_none());
    assert!(Saves::new(Store::new(home.path(), Disk)).list().unwrap().is_empty());

    let before = run.clone();
    run.settle(&ending(Outcome::Lost, 0));
    keeper.save_run(&run);
    assert!(keeper.open_wave(&before).is_none() && keeper.open_wave(&run).is_none());
}

#[test]
fn a_second_window_learns_that_the_first_has_played_on_or_finished() {
    let (home, mut run) = (TempDir::new().unwrap(), run_from(1, 1));
    let [mut first, mut second] = [(); 2].map(|()| keeper(&home));
    first.save_run(&run);
    second.open_run();
    assert!(!first.is_overtaken() && !second.is_overtaken());
    run.settle(&ending(Outcome::Lost, 0));
    first.save_run(&run);
    assert!(!first.is_overtaken() && second.is_overtaken());
    first.finish(&run);
    assert!(second.is_overtaken());
}

#[test]
fn a_run_is_scored_once_even_if_the_game_stops_half_way_through_ending_it() {
    let (home, run) = (TempDir::new().unwrap(), finished(1, 70));
    let mut keeper = keeper(&home);
    for _ in 0..2 {
        keeper.save_run(&run);
        assert_eq!((keeper.open_run(), keeper.last_played(), standings(&mut keeper)), (None, None, vec![70]));
    }
}

#[test]
fn a_board_keeps_its_best_hundred_with_the_earlier_of_equals_ahead() {
    let (mut scores, run) = (Scores::default(), finished(0, 0));
    let mut enter =
        |began, score| scores.enter(&Run { began, score, ..run.clone() }).map(|placing| placing.rank);
    assert!((0..100).all(|began| enter(began, 50) == Some(began as usize)));
    assert_eq!([enter(100, 50), enter(101, 51)], [None, Some(0)]);
    assert_eq!(scores.on(Board::Standard).len(), 100);
}

#[test]
fn damaged_scores_are_set_aside_each_time_and_the_copy_before_them_is_used() {
    let home = TempDir::new().unwrap();
    let mut keeper = keeper(&home);
    keeper.finish(&finished(1, 10));
    keeper.finish(&finished(2, 20));
    for (number, damage) in (1..).zip(["{\"format\": \"wizard-arena-sco", "[]"]) {
        fs::write(home.path().join("scores.json"), damage).unwrap();
        keeper.finish(&finished(2 + number, 30));
        assert_eq!(standings(&mut keeper), [30, 10]);
        let aside = format!("scores.json.aside{number}");
        assert!(keeper.notices.pop().unwrap().message.contains(&aside));
        assert_eq!(fs::read_to_string(home.path().join(aside)).unwrap(), damage);
    }
}

#[test]
fn scores_from_a_newer_release_are_left_alone_and_the_finished_run_waits() {
    let (home, newer) = (TempDir::new().unwrap(), r#"{"format": "wizard-arena-scores", "version": 2}"#);
    let (mut keeper, path) = (keeper(&home), home.path().join("scores.json"));
    fs::write(&path, newer).unwrap();
    keeper.save_run(&finished(1, 10));
    assert_eq!(keeper.open_run(), None);
    assert!(keeper.notices[0].message.contains("newer release"));
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    // More runs are played meanwhile: one is retired, and one goes on.
    let retired = Run { wizards: 3, ..finished(2, 20) };
    keeper.save_run(&retired);
    assert_eq!(keeper.finish(&retired), None);
    keeper.save_run(&run_from(1, 3));
    fs::remove_file(path).unwrap();
    assert_eq!(keeper.open_run(), Some(run_from(1, 3)));
    assert_eq!(standings(&mut keeper), [20, 10]);
    assert_eq!(fs::read_dir(home.path().join("gauntlet")).unwrap().count(), 1);
}

#[test]
fn a_run_from_a_newer_release_outlasts_a_whole_run_of_this_one() {
    let (home, newer) = (TempDir::new().unwrap(), r#"{"format": "wizard-arena-run", "version": 2}"#);
    let paths = ["run.json", "wave.99.4.json"].map(|name| home.path().join("gauntlet").join(name));
    fs::create_dir(home.path().join("gauntlet")).unwrap();
    paths.iter().for_each(|path| fs::write(path, newer).unwrap());
    let (mut keeper, run) = (keeper(&home), finished(1, 10));
    keeper.save_run(&run);
    assert!(keeper.notices[0].message.contains("newer release") && !keeper.is_overtaken());
    keeper.finish(&run);
    assert_eq!(standings(&mut keeper), [10]);
    assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), [newer; 2]);
}

#[test]
fn a_run_whose_numbers_cannot_be_is_set_aside() {
    for first_wave in [0, 101, 255] {
        let (home, mut run) = (TempDir::new().unwrap(), run_from(1, 1));
        run.terms.first_wave = first_wave;
        let mut keeper = keeper(&home);
        keeper.save_run(&run);
        assert_eq!(keeper.open_run(), None);
        assert!(home.path().join("gauntlet/run.json.aside1").exists());
    }
}
