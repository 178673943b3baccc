use super::*;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use std::fs;
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    volume: u8,
    muted: bool,
}

const USUAL: Settings = Settings { volume: 0, muted: false };
const LOUD: Settings = Settings { volume: 7, ..USUAL };
const MUTED: Settings = Settings { muted: true, ..USUAL };

fn store() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::new(folder.path().join("home"), Disk);
    (folder, store)
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// With a settings file that holds `contents`.
fn with_settings(contents: &str) -> (TempDir, Store, PathBuf) {
    let (folder, store) = store();
    let path = store.home().join("settings.json");
    store.replace(&path, contents.as_bytes(), |_| true).unwrap();
    (folder, store, path)
}

#[test]
fn settings_are_the_defaults_until_they_are_written() {
    let (_folder, store) = store();
    assert_eq!(store.read_settings(), (USUAL, None));
    assert!(!store.home().exists());
    store.change_settings(&USUAL, &LOUD).unwrap();
    assert_eq!(store.read_settings(), (LOUD, None));
}

#[test]
fn damaged_settings_are_set_aside_each_time_and_the_copy_before_them_is_used() {
    let (_folder, store, path) = with_settings(r#"{"volume": 7}"#);
    store.change_settings(&USUAL, &MUTED).unwrap();
    for (number, damage, left) in [(1, "{\"volume\": 7", LOUD), (2, "[]", USUAL)] {
        fs::write(&path, damage).unwrap();
        let (settings, notice) = store.read_settings::<Settings>();
        assert_eq!(settings, left);
        assert!(notice.unwrap().message.contains(&format!("settings.json.aside{number}")));
        assert_eq!(text(suffixed(&path, &format!(".aside{number}"))), damage);
    }
}

#[test]
fn a_setting_that_is_bad_or_unknown_spoils_no_other_and_stays_in_the_file() {
    let (_folder, store, path) = with_settings(r#"{"volume": "loud", "muted": true, "music": "lute"}"#);
    let (settings, notice) = store.read_settings::<Settings>();
    assert_eq!(settings, MUTED);
    assert!(notice.unwrap().message.starts_with("\"volume\" cannot be read"));
    store.change_settings(&MUTED, &USUAL).unwrap();
    assert!(["\"loud\"", "\"muted\": false", "\"lute\""].iter().all(|words| text(&path).contains(words)));
}

#[test]
fn settings_from_a_newer_release_are_left_alone() {
    let newer = r#"{"format": "wizard-arena-settings", "version": 2, "volume": 7}"#;
    let (_folder, store, path) = with_settings(newer);
    let (settings, notice) = store.read_settings::<Settings>();
    assert!(settings == USUAL && notice.unwrap().message.contains("newer release"));
    assert!(store.change_settings(&USUAL, &MUTED).unwrap_err().message.contains("newer release"));
    assert_eq!(text(&path), newer);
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
