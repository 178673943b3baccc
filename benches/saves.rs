//! Saving and loading a late match on the huge arena: `cargo bench --bench saves`.

use divan::Bencher;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;
use wizard_arena::bench::LateMatch;

fn main() {
    println!("The match: {}", saved().1);
    divan::main();
}

fn saved() -> (TempDir, LateMatch, PathBuf) {
    let home = TempDir::new().unwrap();
    let (late, path) = (LateMatch::play(home.path()), home.path().join("saves/late.json"));
    late.save(&path);
    (home, late, path)
}

/// The slowest kind of save: the file that is there is checked and kept as the previous copy.
#[divan::bench]
fn save_over_another(bencher: Bencher) {
    let (_home, late, path) = saved();
    let other = fs::read_to_string(&path).unwrap() + "\n";
    bencher.with_inputs(|| fs::write(&path, &other).unwrap()).bench_local_values(|()| late.save(&path));
}

#[divan::bench]
fn load(bencher: Bencher) {
    let (_home, late, path) = saved();
    bencher.bench_local(|| late.load(&path));
}

#[divan::bench]
fn load_with_the_log(bencher: Bencher) {
    let (_home, late, path) = saved();
    bencher.bench_local(|| late.history(&path));
}

/// All that an autosave costs the thread that draws.
#[divan::bench]
fn hand_to_the_autosaver(bencher: Bencher) {
    let (_home, late, _) = saved();
    bencher.bench_local(|| late.autosave());
}

#[divan::bench]
fn list_50_saves(bencher: Bencher) {
    let (_home, late, path) = saved();
    (1..50).for_each(|copy| late.save(&path.with_file_name(format!("{copy}.json"))));
    bencher.bench_local(|| late.list());
}
