use super::*;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use std::fs;
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Settings {
    volume: u8,
}

fn store() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::new(folder.path().join("home"), Disk);
    (folder, store)
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn settings_are_the_defaults_until_they_are_written() {
    let (_folder, store) = store();
    assert_eq!(store.read_settings(), (Settings::default(), None));
    assert!(!store.home().exists());
    store.write_settings(&Settings { volume: 7 }).unwrap();
    assert_eq!(store.read_settings(), (Settings { volume: 7 }, None));
}

#[test]
fn damaged_settings_are_set_aside_each_time_with_a_notice() {
    let (_folder, store) = store();
    store.write_settings(&Settings::default()).unwrap();
    for damage in ["{\"volume\": 7", "{\"volume\": \"loud\"}"] {
        fs::write(store.home().join("settings.json"), damage).unwrap();
        let (settings, notice) = store.read_settings::<Settings>();
        assert_eq!(settings, Settings::default());
        assert!(notice.unwrap().message.contains("settings.json.aside"));
        store.write_settings(&settings).unwrap();
    }
    assert_eq!(text(store.home().join("settings.json.aside1")), "{\"volume\": 7");
    assert_eq!(text(store.home().join("settings.json.aside2")), "{\"volume\": \"loud\"}");
}

#[test]
fn only_a_good_file_becomes_the_previous_copy() {
    let (_folder, store) = store();
    let path = store.home().join("x");
    for contents in ["good 1", "good 2", "good 2", "bad", "good 3"] {
        store.replace(&path, contents.as_bytes(), |old| old.starts_with(b"good")).unwrap();
    }
    assert_eq!(
        [text(&path), text(previous(&path)), text(suffixed(&path, ".aside1"))],
        ["good 3", "good 2", "bad"]
    );
    assert_eq!(fs::read_dir(store.home()).unwrap().count(), 3);
}

#[test]
fn nothing_is_written_that_is_too_large_to_read() {
    let (_folder, store) = store();
    let path = store.home().join("x");
    let refusal = store.replace(&path, &vec![0; LARGEST_FILE + 1], |_| true).unwrap_err();
    assert!(refusal.message.contains("limit of 32 MB") && !path.exists());
}

#[test]
fn folders_are_made_only_inside_the_home() {
    let (folder, store) = store();
    assert!(store.replace(&folder.path().join("typo/x"), b"x", |_| true).is_err());
    assert!(!folder.path().join("typo").exists());
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_read_only_file_is_kept() {
    let (folder, store) = store();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    store.replace(&link, b"new", |_| true).unwrap();
    fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert!(store.replace(&file, b"newer", |_| true).unwrap_err().message.contains("read-only"));
    assert_eq!(text(&file), "new");
}

#[test]
fn a_listing_hides_drafts_and_clears_away_old_ones() {
    let (folder, store) = store();
    let [fresh, old] = [".arena-draft-fresh", ".arena-draft-old"].map(|name| folder.path().join(name));
    fs::write(&fresh, "").unwrap();
    fs::File::create(&old).unwrap().set_modified(SystemTime::now() - Duration::from_secs(200_000)).unwrap();
    assert!(store.list(folder.path()).unwrap().is_empty());
    assert!(fresh.exists() && !old.exists());
}

#[test]
fn a_name_is_never_a_path_or_a_device() {
    let stems = ["../up", "C:\\x", "NUL", "com1", " Zoë's war! "].map(|name| file_stem(name).unwrap());
    assert_eq!(stems, ["%2E%2E%2Fup", "C%3A%5Cx", "%4EUL", "%63om1", "Zoë's war!"]);
    assert!(file_stem(" ").is_err() && file_stem(&"x".repeat(201)).is_err());
}

proptest! {
    #[test]
    fn a_name_comes_back_as_it_was_typed(name in "[a%./\\\\:2E\0\n é😀]{0,12}x") {
        let stem = file_stem(&name).unwrap();
        prop_assert!(!stem.contains(['.', '/', '\\', ':', '\0', '\n']));
        prop_assert_eq!(typed_name(&stem), name.trim());
    }
}
