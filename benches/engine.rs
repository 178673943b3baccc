//! The speed of the rules and of the computer's turn: `cargo bench --bench engine`.

use divan::Bencher;
use divan::counter::ItemsCount;
use wizard_arena::bench::{Crystals, MatchInProgress, RandomMatches};

fn main() {
    divan::main();
}

#[divan::bench]
fn copy_a_mid_game_position(bencher: Bencher) {
    let position = MatchInProgress::mid_game();
    bencher.bench_local(|| position.copy());
}

/// An item is one legal command listed.
#[divan::bench(sample_count = 20)]
fn whole_random_matches(bencher: Bencher) {
    let matches = RandomMatches::new(20);
    bencher.counter(ItemsCount::new(matches.play())).bench_local(|| matches.play());
}

/// By the creatures that each of four sides has, on the huge arena.
#[divan::bench(args = [2, 20], sample_count = 10)]
fn random_turn(bencher: Bencher, army: usize) {
    let position = MatchInProgress::with_armies(army);
    bencher.bench_local(|| position.random_turn());
}

#[divan::bench(args = [2, 20], sample_count = 5)]
fn adept_turn(bencher: Bencher, army: usize) {
    let position = MatchInProgress::with_armies(army);
    bencher.bench_local(|| position.adept_turn());
}

#[divan::bench(args = [2, 20], sample_count = 3)]
fn archmage_turn(bencher: Bencher, army: usize) {
    let position = MatchInProgress::with_armies(army);
    bencher.bench_local(|| position.archmage_turn());
}

#[divan::bench(args = [2, 20], sample_count = 3)]
fn grandmaster_turn(bencher: Bencher, army: usize) {
    let position = MatchInProgress::with_armies(army);
    bencher.bench_local(|| position.grandmaster_turn());
}

/// By the width of the arena, so each has four times the crystals of the one before.
#[divan::bench(args = [16, 32, 64], sample_count = 20)]
fn chain_reaction(bencher: Bencher, size: u8) {
    let crystals = Crystals::new(size);
    bencher.bench_local(|| crystals.strike());
}
