use super::*;
use crate::store::LARGEST_FILE;
use std::fs::{self, File};
use std::time::{Duration, UNIX_EPOCH};

#[test]
fn the_list_has_players_round_and_date_with_the_newest_first() {
    let (home, saves) = home();
    assert!(saves.list().unwrap().is_empty());
    let (going, over) = (played(1, 40), finished(2));
    saves.save_as("Going", &going).unwrap();
    saves.save_as("Over", &over).unwrap();
    let mid_june_2001 = UNIX_EPOCH + Duration::from_secs(992_600_000);
    let file = File::options().write(true).open(home.path().join("saves/Going.json")).unwrap();
    file.set_modified(mid_june_2001).unwrap();

    let list = saves.list().unwrap();
    assert_eq!(
        list.iter().map(|entry| entry.name.as_deref()).collect::<Vec<_>>(),
        [Some("Over"), Some("Going")]
    );
    assert!(list[1].date().contains(" Jun 2001, "));
    for (entry, state) in list.iter().zip([over, going]) {
        let winners = state.board().winners().map(|winners| winners.iter().map(SideId::index).collect());
        let summary = SaveSummary {
            seats: state.seats.clone(),
            round: state.board().round(),
            winners,
            seed: state.start.settings.seed,
        };
        assert_eq!(entry.summary.as_ref().unwrap(), &summary);
        assert_same(&saves.load(&entry.path).unwrap(), &state);
    }
}

#[test]
fn a_typed_name_stays_a_name() {
    let ((home, saves), state) = (home(), played(1, 0));
    let mut names =
        ["../settings", "a/b", "..", "C:\\x", "autosave", "autosave.1", "x.json.bak", "Ёж 100%", "CON"];
    for name in names {
        assert!(!saves.is_taken(name));
        saves.save_as(name, &state).unwrap();
        assert!(saves.is_taken(name));
    }
    let mut listed: Vec<String> = saves.list().unwrap().into_iter().filter_map(|entry| entry.name).collect();
    listed.sort();
    names.sort();
    assert_eq!(listed, names);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    assert_eq!(saves.save_as(" ", &state).unwrap_err().to_string(), "a save needs a name");
}

#[test]
fn a_bad_save_is_refused_and_left_alone_and_its_previous_copy_offered() {
    let (home, saves) = home();
    let (earlier, later) = (played(1, 10), played(1, 20));
    saves.save_as("x", &earlier).unwrap();
    saves.save_as("x", &later).unwrap();
    let (path, good) = (home.path().join("saves/x.json"), String::from_utf8(later.to_snapshot()).unwrap());
    for (damage, words) in [
        (String::new(), "empty"),
        (good[..good.len() / 2].to_owned(), "cut short"),
        (good.replace("\"position\"", "\"pasta\""), "missing field `position`"),
        (good.replace("\"version\": 2", "\"version\": 9"), "newer release"),
        (good.replace(':', ";"), "not valid JSON"),
        ("\0".repeat(4096), "not a saved match"),
        (good.clone() + &" ".repeat(LARGEST_FILE), "limit of 32 MB"),
    ] {
        fs::write(&path, &damage).unwrap();
        for bad in [saves.load(&path).err().unwrap(), saves.list().unwrap().remove(0).summary.unwrap_err()] {
            let reason = bad.problems.to_string();
            assert!(reason.contains("x.json: ") && reason.contains(words), "{reason}");
            assert_same(&saves.load(&bad.previous.unwrap()).unwrap(), &earlier);
        }
        assert!(fs::read(&path).unwrap() == damage.as_bytes());
    }
    fs::write(home.path().join("saves/x.json.bak"), "{").unwrap();
    assert_eq!(saves.load(&path).err().unwrap().previous, None);
}

#[test]
fn a_save_that_only_the_loader_can_read_is_listed_all_the_same() {
    let ((home, saves), state) = (home(), finished(2));
    saves.save_as("x", &state).unwrap();
    let summary = || saves.list().unwrap().remove(0).summary.unwrap();
    let (before, mut save) = (summary(), json(&state));
    save["position"]["over"] = "true".into();
    fs::write(home.path().join("saves/x.json"), format!("\u{feff}{save:#}")).unwrap();
    assert_eq!(summary(), before);
}

#[test]
fn deleting_takes_the_previous_copy_too() {
    let (home, saves) = home();
    (0..2).for_each(|commands| saves.save_as("x", &played(1, commands)).unwrap());
    saves.delete(&saves.list().unwrap()[0]).unwrap();
    assert_eq!(fs::read_dir(home.path().join("saves")).unwrap().count(), 0);
}

#[test]
fn a_save_is_taken_out_and_brought_in_without_replacing_another() {
    let ((_home, saves), (_other_home, others), state) = (home(), home(), played(1, 10));
    saves.save_as("Ёж 1.5", &state).unwrap();
    others.save_as("Ёж 1.5", &played(2, 0)).unwrap();
    let (file, bytes) = saves.export(&saves.list().unwrap()[0]).unwrap();
    let import = |file: &str| others.import(file.as_ref(), Some(bytes.clone())).unwrap();
    assert_eq!(import(&file), "Ёж 1.5 (2)");
    let usual = SaveSummary::of(&state).name();
    assert_eq!(
        [import("autosave.7.json"), import(&"x".repeat(240))],
        [usual.clone(), format!("{usual} (2)")]
    );
    for entry in others.list().unwrap() {
        let is_first = entry.name.as_deref() == Some("Ёж 1.5");
        assert_eq!(others.export(&entry).unwrap().1 == bytes, !is_first);
    }
    let refusal = others.import("cut.json".as_ref(), Some(bytes[..99].to_vec())).unwrap_err();
    assert_eq!((&*refusal.to_string(), others.list().unwrap().len()), ("cut.json: the file is cut short", 4));
}
