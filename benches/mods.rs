//! Loading a mod of many creatures, a file each: `cargo bench --bench mods`.

use divan::Bencher;
use std::fs;
use tempfile::TempDir;
use wizard_arena::bench::{load_mod, stamp_mod};

fn main() {
    divan::main();
}

/// Every fifth creature extends the one before it.
fn bestiary(creatures: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("monsters")).unwrap();
    for number in 0..creatures {
        let rest = match number % 5 {
            4 => format!(r#""extends": "beast_{}""#, number - 1),
            _ => r#""defence": 5, "moves": 3, "traits": ["flying"], "spells": ["wildfire"],
                "missile": {"kind": "arrow", "attack": 3, "range": 4}"#
                .to_owned(),
        };
        let text = format!(r#"{{"name": "Beast {number}", "attack": {}, {rest}}}"#, number % 9);
        fs::write(folder.path().join(format!("monsters/beast_{number}.json")), text).unwrap();
    }
    folder
}

#[divan::bench(args = [0, 500, 5000], sample_count = 20)]
fn load(bencher: Bencher, creatures: usize) {
    let folder = bestiary(creatures);
    bencher.bench_local(|| load_mod(folder.path()));
}

/// One look for saved files.
#[divan::bench(args = [10, 500], sample_count = 20)]
fn look_for_changes(bencher: Bencher, creatures: usize) {
    let folder = bestiary(creatures);
    bencher.bench_local(|| stamp_mod(folder.path()));
}
