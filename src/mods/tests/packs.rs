//! Mods as zips.

use super::*;
use crate::content::{pack, unpack};
use crate::fuzz::damage;
use crate::store::{Disk, Store};
use std::io::{Cursor, Write};

const WOLF: &[u8] = br#"{"attack": 42}"#;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn load_pack(bytes: &[u8]) -> Result<Content, String> {
    load(&[folder(&[("Pack.ZIP", bytes)]).path().join("Pack.ZIP")]).map_err(|problems| problems.to_string())
}

#[test]
fn a_pack_loads_as_its_folder_does_and_keeps_its_notes_but_no_litter() {
    let home = TempDir::new().unwrap();
    create(home.path()).unwrap();
    write(home.path(), "monsters/bog_toad.json.bak", "old");
    let bytes = pack(home.path()).unwrap();
    let (packed, loose) = (load_pack(&bytes).unwrap(), load(&[home.path().into()]).unwrap());
    assert!(packed.ruleset == loose.ruleset && packed.scenarios[0].1 == loose.scenarios[0].1);
    assert_eq!(packed.drawings["bog_toad"].as_file(), loose.drawings["bog_toad"].as_file());
    let names = Vec::from_iter(unpack(Path::new(""), &bytes).unwrap().into_keys());
    assert!(names.contains(&"README.md".into()) && names.len() == 6, "{names:?}");
}

#[test]
fn a_zip_loads_however_a_system_has_made_it() {
    let manifest = br#"{"author": "Ada"}"#;
    for files in [
        [("monsters/wolf.json", WOLF), ("mod.json", manifest)],
        [("My mod/monsters/wolf.json", WOLF), ("My mod/mod.json", manifest)],
        [("spell\\monsters\\wolf.json", WOLF), ("spell\\mod.json", manifest)],
        [("./monsters/wolf.json", WOLF), ("__MACOSX/monsters/._wolf.json", b"\0")],
        [("monsters/wolf.json", WOLF), ("monsters/.DS_Store", b"\0")],
        [("a/b/monsters/wolf.json", WOLF), ("a/b/mod.json", manifest)],
    ] {
        let ruleset = load_pack(&zip(&files)).unwrap_or_else(|why| panic!("{why}")).ruleset;
        assert_eq!(ruleset[ruleset.creature_named("wolf").unwrap()].attack, 42, "{}", files[0].0);
    }
}

#[test]
fn a_zip_that_swells_or_leads_outside_is_refused() {
    for name in
        ["../wolf.json", "monsters/../../wolf.json", "/etc/wolf.json", "C:\\wolf.json", "..\\wolf.json"]
    {
        assert!(load_pack(&zip(&[(name, WOLF)])).err().unwrap().contains("leads outside"), "{name}");
    }
    let mut giant = zip(&[("wolf.json", &vec![b' '; 9 << 20])]);
    assert!(load_pack(&giant).err().unwrap().contains("limit of 8 MB"));
    // It claims to be a single byte, in its own header and in the list at the end.
    let listed = giant.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    [22, listed + 24].into_iter().for_each(|at| giant[at..at + 4].copy_from_slice(&1u32.to_le_bytes()));
    assert!(load_pack(&giant).err().unwrap().contains("wolf.json: "));

    let names: Vec<String> = (0..17).map(|number| format!("{number}.json")).collect();
    let mut many = zip(&names.iter().map(|name| (name.as_str(), WOLF)).collect::<Vec<_>>());
    for at in (0..many.len() - 28).filter(|&at| many[at..].starts_with(b"PK\x01\x02")).collect::<Vec<_>>() {
        many[at + 24..at + 28].copy_from_slice(&(8u32 << 20).to_le_bytes());
    }
    assert!(load_pack(&many).err().unwrap().contains("limit of 128 MB"));
    assert!(load_pack(b"Rar!").err().unwrap().contains("not a zip"));
}

#[test]
fn a_pack_with_bytes_changed_is_read_or_refused_in_words() {
    let sound = pack(&example()).unwrap();
    damage(1500, (any::<prop::sample::Index>(), any::<u8>()), |(at, byte)| {
        let mut bytes = sound.clone();
        *at.get_mut(&mut bytes) = byte;
        unpack(Path::new("a.zip"), &bytes)
            .map_err(|problem| assert!(problem.file.starts_with("a.zip")))
            .is_ok()
    });
}

#[test]
fn importing_replaces_no_other_pack_and_a_copy_of_one_is_a_folder() {
    let home = TempDir::new().unwrap();
    let store = Store::new(home.path(), Disk);
    let import = |text: &[u8]| {
        crate::mods::import(&store, Path::new("a/B%C3%B6g.zip"), Some(zip(&[("wolf.json", text)]))).unwrap()
    };
    let places = [WOLF, b"{}", WOLF].map(import);
    assert_eq!(places, ["Bög.zip", "Bög_2.zip", "Bög.zip"].map(|name| store.mods_folder().join(name)));
    let copy = crate::mods::copy(&store, &places[0]).unwrap();
    assert_eq!(fs::read(copy.join("wolf.json")).unwrap(), WOLF);
    [&copy, &places[0]].into_iter().for_each(|place| crate::mods::delete(&store, place).unwrap());
    assert_eq!(found_in(&store.mods_folder()).unwrap(), [PathBuf::from("Bög_2.zip")]);
}

#[test]
fn exporting_replaces_no_earlier_pack() {
    let (home, wolves) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let store = Store::new(home.path(), Disk);
    let export = |text| {
        write(wolves.path(), "wolf.json", text);
        crate::mods::export(&store, wolves.path()).unwrap().unwrap()
    };
    let [first, second, third] = ["{}", "{ }", "{}"].map(export);
    assert!(first != second && first == third);
}

#[test]
fn a_zip_with_no_mod_in_it_gets_a_warning() {
    let warnings = load_pack(&zip(&[("inner.zip", WOLF)])).unwrap().warnings;
    assert!(warnings[0].message.contains("nothing in it that the game reads"));
}
