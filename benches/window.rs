//! The window's start, frames, rest and memory, on Linux: `xvfb-run -s "-screen 0 1280x720x24" cargo bench --bench window`.
//!
//! A process can open only one window, so this runs itself again for each measurement.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use wizard_arena::bench;

const CROWDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/crowded.json");
const FRAMES: usize = 300;

fn main() {
    match env::args().nth(1).as_deref() {
        Some("start") => bench::window(None, |_| std::process::exit(0)),
        Some("frames") => time_frames(),
        Some("rest") => bench::window(Some(CROWDED.as_ref()), thread::sleep),
        Some("empty") => macroquad::Window::new("Empty", empty_window()),
        _ => report(),
    }
}

async fn empty_window() {
    macroquad::window::request_new_screen_size(1280., 720.);
    loop {
        macroquad::window::next_frame().await;
        thread::sleep(Duration::from_millis(50));
    }
}

fn time_frames() {
    let (mut times, mut last) = (Vec::new(), Instant::now());
    bench::window(Some(CROWDED.as_ref()), move |_| {
        times.push(std::mem::replace(&mut last, Instant::now()).elapsed());
        if times.len() == FRAMES {
            times.sort();
            println!(
                "frame of a full medium arena: median {:.1?}, 95th percentile {:.1?}",
                times[FRAMES / 2],
                times[FRAMES * 95 / 100]
            );
            std::process::exit(0);
        }
    });
}

fn report() {
    let home = tempfile::tempdir().unwrap();
    let run = |mode| {
        Command::new(env::current_exe().unwrap())
            .arg(mode)
            .env("ARENA_HOME", home.path())
            .stdin(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut starts = [(); 5].map(|()| {
        let start = Instant::now();
        assert!(run("start").wait().unwrap().success(), "the window did not open");
        start.elapsed()
    });
    starts.sort();
    println!("first frame: median {:.0?}, slowest {:.0?}", starts[2], starts[4]);
    run("frames").wait().unwrap();

    let [(empty, _), (game, load)] = [("empty", 2), ("rest", 10)].map(|(mode, wait)| {
        let mut child = run(mode);
        thread::sleep(Duration::from_secs(wait));
        let before = ticks(child.id());
        thread::sleep(Duration::from_secs(5));
        let measured = (megabytes(child.id()), (ticks(child.id()) - before) / 5);
        child.kill().unwrap();
        child.wait().unwrap();
        measured
    });
    println!("after ten idle seconds: {load}% of a core");
    println!("memory: {game} MB, against {empty} MB for an empty macroquad window");
}

/// The processor time that a process has used, in hundredths of a second.
fn ticks(process: u32) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(11)
        .take(2)
        .map(|field| field.parse::<u64>().unwrap())
        .sum()
}

fn megabytes(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    resident.trim_end_matches("kB").trim().parse::<u64>().unwrap() / 1024
}
