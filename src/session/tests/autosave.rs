use super::*;
use crate::session::saves::MOST_FINISHED;
use crate::store::{Backend, Listed, previous};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

/// A disk whose writes can be made to fail, or to wait by holding the lock.
#[derive(Default)]
struct Unsteady {
    fault: Mutex<Option<ErrorKind>>,
    writes: AtomicUsize,
}

impl Backend for Arc<Unsteady> {
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.fault.lock().unwrap().map_or(Ok(()), Err)?;
        self.writes.fetch_add(1, Ordering::Relaxed);
        Disk.write(path, bytes)
    }

    fn exists(&self, path: &Path) -> bool {
        Disk.exists(path)
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        Disk.read(path, most)
    }

    fn prepare(&self, path: &Path, make_folder: bool) -> io::Result<()> {
        Disk.prepare(path, make_folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        Disk.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        Disk.remove(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        Disk.list(folder)
    }
}

fn unsteady_home() -> (TempDir, Saves, Arc<Unsteady>) {
    let (home, disk) = (TempDir::new().unwrap(), Arc::new(Unsteady::default()));
    let saves = Saves::new(Store::new(home.path(), disk.clone()));
    (home, saves, disk)
}

/// Autosaves `state` as a later evening's match, since a disk's clock may be too coarse to order two writes.
fn sitting(saves: &Saves, state: &MatchState) {
    for entry in saves.list().unwrap() {
        let file = File::options().write(true).open(entry.path).unwrap();
        file.set_modified(entry.written - Duration::from_secs(60)).unwrap();
    }
    Autosaver::new(saves).save(state);
}

fn continued(saves: &Saves) -> MatchState {
    saves.load(&saves.latest_unfinished().unwrap().path).unwrap()
}

#[test]
fn a_match_is_saved_without_being_flushed() {
    let ((_home, saves), state) = (home(), played(1, 5));
    let autosaver = Autosaver::new(&saves);
    autosaver.save(&state);
    let give_up = SystemTime::now() + Duration::from_secs(60);
    while saves.latest_unfinished().is_none() && SystemTime::now() < give_up {
        std::thread::sleep(Duration::from_millis(2));
    }
    assert_same(&continued(&saves), &state);
}

#[test]
fn play_never_waits_for_the_disk_and_the_latest_wins() {
    let ((_home, saves, disk), mut state) = (unsteady_home(), played(1, 0));
    let (autosaver, stall) = (Autosaver::new(&saves), disk.fault.lock().unwrap());
    for _ in 0..30 {
        play(&mut state, Player::Random, 1);
        autosaver.save(&state);
        assert_eq!(autosaver.take_notice(), None);
    }
    drop(stall);
    autosaver.flush().unwrap();
    assert_same(&continued(&saves), &state);
    // The one that stalled, its previous copy, and the latest.
    assert!(disk.writes.load(Ordering::Relaxed) <= 3);
}

#[test]
fn a_failing_disk_gives_one_notice_and_loses_nothing() {
    let ((_home, saves, disk), mut state) = (unsteady_home(), played(1, 0));
    let autosaver = Autosaver::new(&saves);
    autosaver.save(&state);
    autosaver.flush().unwrap();
    for (fault, words) in
        [(ErrorKind::StorageFull, "the disk is full"), (ErrorKind::ReadOnlyFilesystem, "read-only")]
    {
        let saved = state.clone();
        *disk.fault.lock().unwrap() = Some(fault);
        for is_first in [true, false] {
            play(&mut state, Player::Random, 1);
            autosaver.save(&state);
            assert!(autosaver.flush().unwrap_err().message.contains(words));
            assert_eq!(autosaver.take_notice().is_some(), is_first);
        }
        assert_same(&continued(&saves), &saved);
        *disk.fault.lock().unwrap() = None;
        autosaver.flush().unwrap();
        assert_same(&continued(&saves), &state);
    }
}

#[test]
fn a_new_match_leaves_an_unfinished_one_to_continue() {
    let (_home, saves) = home();
    sitting(&saves, &played(1, 5));
    sitting(&saves, &played(2, 5));
    let mut second = continued(&saves);
    assert_same(&second, &played(2, 5));
    play(&mut second, Player::Random, usize::MAX);
    sitting(&saves, &second);
    assert_same(&continued(&saves), &played(1, 5));
    assert_eq!(saves.list().unwrap().len(), 2);
}

#[test]
fn a_continued_autosave_becomes_the_previous_copy_but_a_named_save_stays() {
    let (_home, saves) = home();
    saves.save_as("x", &played(1, 5)).unwrap();
    sitting(&saves, &saves.load(&saves.list().unwrap()[0].path).unwrap());
    let mut state = continued(&saves);
    play(&mut state, Player::Random, 5);
    sitting(&saves, &state);
    let list = saves.list().unwrap();
    assert_eq!(list.iter().map(|entry| entry.name.as_deref()).collect::<Vec<_>>(), [None, Some("x")]);
    assert_same(&saves.load(&previous(&list[0].path)).unwrap(), &played(1, 5));

    fs::write(&list[0].path, "").unwrap();
    let offer = saves.latest_unfinished().unwrap().summary.unwrap_err().previous;
    assert_eq!(offer, Some(previous(&list[0].path)));
}

#[test]
fn an_autosave_that_is_only_looked_at_keeps_its_name() {
    let (_home, saves) = home();
    sitting(&saves, &played(1, 5));
    let paths = || saves.list().unwrap().into_iter().map(|entry| entry.path).collect::<Vec<_>>();
    let before = paths();
    sitting(&saves, &continued(&saves));
    assert_eq!((before.len(), paths()), (1, before));
}

#[test]
fn two_copies_of_the_game_in_one_match_both_keep_their_play() {
    let (_home, saves) = home();
    let (autosaver, mut first) = (Autosaver::new(&saves), played(1, 5));
    autosaver.save(&first);
    autosaver.flush().unwrap();
    let mut second = continued(&saves);
    play(&mut first, Player::Random, 9);
    autosaver.save(&first);
    autosaver.flush().unwrap();
    second.play(Command::EndTurn).unwrap();
    sitting(&saves, &second);
    let list = saves.list().unwrap();
    assert_same(&saves.load(&list[0].path).unwrap(), &second);
    assert_same(&saves.load(&list[1].path).unwrap(), &first);
}

#[test]
fn only_the_oldest_finished_autosaves_are_dropped() {
    let ((_home, saves), over) = (home(), finished(2));
    saves.save_as("x", &over).unwrap();
    sitting(&saves, &played(1, 5));
    sitting(&saves, &over);
    let oldest_finished = saves.list().unwrap().remove(0).path;
    (0..MOST_FINISHED).for_each(|_| sitting(&saves, &over));
    assert!(!oldest_finished.exists() && saves.is_taken("x"));
    assert_eq!(saves.list().unwrap().len(), MOST_FINISHED + 2);
    assert_same(&continued(&saves), &played(1, 5));
}

#[test]
fn the_match_that_has_just_ended_is_kept_though_the_clock_was_put_back() {
    let ((_home, saves), over, latest) = (home(), finished(2), finished(3));
    (0..MOST_FINISHED).for_each(|_| Autosaver::new(&saves).save(&over));
    for entry in saves.list().unwrap() {
        let file = File::options().write(true).open(entry.path).unwrap();
        file.set_modified(entry.written + Duration::from_secs(3600)).unwrap();
    }
    Autosaver::new(&saves).save(&latest);
    let list = saves.list().unwrap();
    assert_eq!(list.len(), MOST_FINISHED);
    assert_same(&saves.load(&list[MOST_FINISHED - 1].path).unwrap(), &latest);
}
