//! Seeded random clicks, drags, wheel turns and keys, behind every button of the title in turn.
//!
//! `ARENA_SOAK` is how many, and `ARENA_SOAK_SEED` chooses others.

use crate::desktop::{Desktop, Game, eventually};
use crate::screen::{HEIGHT, WIDTH};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::time::Duration;

const BATCH: u32 = 20;
const KEYS: &str = "Return Return Return Return Return Return shift+Return space space space Tab Tab Escape \
    Up Down Left Right Home End Prior Next BackSpace s s s f t m a g r e z x c d i p v h j k l y u b n 1 7 \
    plus minus bracketleft bracketright question ctrl+z ctrl+y ctrl+s KP_8";

/// The title's buttons in the order that Shift+Tab comes to them from the first, which may be Continue.
const TITLE: &str = "continue quit settings help editor mods codex record saves lessons gauntlet puzzles together new_match campaign";

/// A button of the title, the inputs that lead on, and the batches that it is worth.
const DOORS: [(&str, &str, u32); 15] = [
    ("new_match", "Return, Return, space, Return", 20),
    ("gauntlet", "Return, Return, Return", 20),
    ("editor", "Return, Return", 15),                           // creatures
    ("editor", "Return, Return, mousemove 320 28 click 1", 10), // spells
    ("editor", "Return, Return, mousemove 440 28 click 1", 15), // maps
    ("puzzles", "Return, Tab Return", 10),
    ("lessons", "Return, Return", 5),
    ("saves", "Return", 5),
    ("new_match", "Return", 10),
    ("mods", "Return", 1),
    ("codex", "Return", 2),
    ("help", "Return", 1),
    ("settings", "Return", 1),
    ("continue", "Return", 10),
    ("campaign", "Return, Return", 15),
];

/// What may lead towards the title: backing out, the menu's way there, or one answer or another to a question.
const WAYS_OUT: [&str; 8] = [
    "Escape",
    "Escape",
    "Escape",
    "Escape shift+Tab shift+Tab Return",
    "Escape shift+Tab shift+Tab Return",
    "Return",
    "Left Return",
    "Tab Return",
];

/// Megabytes that a sitting may take on for its pictures and sounds, and then in its last third.
const MOST_GROWTH: u32 = 150;
const MOST_LATE_GROWTH: u32 = 10;
/// The batches after which a sitting has seen enough for its last third to be judged.
const WARM: usize = 150;

struct Soak {
    game: Game,
    desktop: Desktop,
    dice: Pcg32,
    /// For each time that the game was started, its size after each batch.
    sittings: Vec<Vec<u32>>,
}

impl Soak {
    fn pick(&mut self, count: u32) -> u32 {
        self.dice.next_u32() % count
    }

    /// Anywhere but where Quit usually is, since only a long sitting can show a leak.
    fn point(&mut self) -> String {
        loop {
            let (x, y) = (self.pick(WIDTH), self.pick(HEIGHT));
            if !((490..790).contains(&x) && (495..650).contains(&y)) {
                return format!("mousemove {x} {y}");
            }
        }
    }

    /// One input, in xdotool's words.
    fn whim(&mut self) -> String {
        let (here, there) = (self.point(), self.point());
        let button = if self.pick(5) == 0 { 3 } else { 1 };
        match self.pick(20) {
            0..=7 => format!("{here} mousedown {button} mouseup {button}"),
            8 | 9 => format!("{here} mousedown {button} {there} mouseup {button}"),
            10 => format!("{here} mousedown {0} mouseup {0}", 4 + self.pick(2)),
            _ => {
                let keys: Vec<&str> = KEYS.split(' ').collect();
                format!("key --delay 0 {}", keys[self.pick(keys.len() as u32) as usize])
            }
        }
    }

    /// Sends inputs, and waits for a frame that was begun after them. If they quit the game, it starts again.
    fn send(&mut self, inputs: &str) {
        assert!(self.desktop.xdotool(inputs), "{inputs}");
        for _ in 0..2 {
            self.desktop.screen.smudge();
            eventually(&format!("a frame after: {inputs}"), || {
                (self.game.has_quit() || !self.desktop.screen.is_smudged()).then_some(())
            });
        }
        if self.game.has_quit() {
            self.game = self.desktop.play(None);
            self.sittings.push(Vec::new());
            self.await_title();
        }
    }

    /// For an input that must count. The game takes one that comes soon after a change of screen for a slip.
    fn send_calmly(&mut self, input: &str) {
        std::thread::sleep(Duration::from_millis(600));
        self.send(input);
    }

    fn await_title(&self) {
        eventually("the title", || self.desktop.screen.shows_title().then_some(()));
    }

    /// A game that cannot be led back to its title has stopped answering.
    fn go_to_title(&mut self) {
        for _ in 0..200 {
            if self.desktop.screen.shows_title() {
                // Asking to quit and thinking better of it puts the focus back on the first button.
                return ["key Q", "key Escape"].into_iter().for_each(|key| self.send_calmly(key));
            }
            let way = WAYS_OUT[self.pick(WAYS_OUT.len() as u32) as usize];
            self.send(&format!("key {way}"));
        }
        panic!("the game no longer answers, or there is no way back to the title");
    }

    /// Returns how many inputs it sent, which is fewer if they led back to the title.
    fn visit(&mut self, button: &str, keys: &str, batches: u32) -> u32 {
        self.go_to_title();
        let presses = TITLE.split(' ').position(|it| it == button).unwrap();
        (0..presses).for_each(|_| assert!(self.desktop.xdotool("key shift+Tab")));
        for step in keys.split(", ") {
            self.send_calmly(&if step.starts_with("mouse") {
                step.to_owned()
            } else {
                format!("key {step}")
            });
        }
        for batch in 1..=batches {
            let whims: Vec<String> = (0..BATCH).map(|_| self.whim()).collect();
            self.send(&whims.join(" "));
            self.sittings.last_mut().unwrap().extend(self.game.memory());
            if self.desktop.screen.shows_title() {
                return batch * BATCH;
            }
        }
        batches * BATCH
    }
}

fn number(variable: &str, usual: u32) -> u32 {
    std::env::var(variable).map_or(usual, |text| text.parse().expect(variable))
}

/// The finished turns in a folder's saves.
fn turns_in(folder: &Path) -> usize {
    let files = fs::read_dir(folder).unwrap_or_else(|_| panic!("nothing was played in {folder:?}"));
    let paths = files.flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
        .filter_map(|path| serde_json::from_slice::<Value>(&fs::read(path).ok()?).ok())
        .filter_map(|save| Some(save["turns"].as_array()?.len()))
        .sum()
}

fn assert_steady(sizes: &[u32]) {
    let peaks: Vec<u32> =
        sizes.chunks(sizes.len().div_ceil(3)).filter_map(|third| third.iter().copied().max()).collect();
    println!("{} inputs: {} MB at first, then by thirds {peaks:?}", sizes.len() as u32 * BATCH, sizes[0]);
    assert!(peaks.iter().all(|&peak| peak <= sizes[0] + MOST_GROWTH), "memory grew: {sizes:?}");
    if sizes.len() >= WARM {
        assert!(peaks[2] <= peaks[0].max(peaks[1]) + MOST_LATE_GROWTH, "memory is still growing: {sizes:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn random_input_brings_no_panic_no_hang_and_no_growth_in_memory() {
    let (count, desktop) = (number("ARENA_SOAK", BATCH * DOORS.len() as u32), Desktop::start());
    let dice = Pcg32::new(number("ARENA_SOAK_SEED", 1).into(), 0);
    let mut soak = Soak { game: desktop.play(None), desktop, dice, sittings: vec![Vec::new()] };
    soak.await_title();
    let mut sent = 0;
    for (visit, (button, keys, batches)) in DOORS.into_iter().cycle().enumerate() {
        if sent >= count {
            break;
        }
        // The first tour is brief, so that even a short soak goes everywhere.
        let batches = if visit < DOORS.len() { 1 } else { batches };
        sent += soak.visit(button, keys, batches.min((count - sent).div_ceil(BATCH)));
    }
    soak.go_to_title();

    let (turns, in_wave) =
        (turns_in(&soak.game.saves), turns_in(&soak.game.saves.with_file_name("gauntlet")));
    println!("{sent} inputs left {turns} turns in saved matches, and {in_wave} in the Gauntlet's wave");
    assert!(turns > 0, "no turn was played");
    soak.sittings.iter().filter(|sizes| !sizes.is_empty()).for_each(|sizes| assert_steady(sizes));
    let longest = soak.sittings.iter().map(Vec::len).max().unwrap();
    assert!(count < 20_000 || longest >= WARM, "the game quit too often for a leak to show");
}
