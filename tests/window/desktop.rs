//! An X server of the test's own, and the game running on it.

use crate::screen::Screen;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A debug build panics once there is a file of this name in its home.
const PANIC: &str = "panic";
/// A debug build lists its widgets in this file.
const WIDGETS: &str = "widgets";

/// The program under test, which may be another build.
fn arena() -> Command {
    Command::new(std::env::var_os("ARENA_PROGRAM").unwrap_or_else(|| env!("CARGO_BIN_EXE_arena").into()))
}

/// A process that is ended when the test is over, however that comes about.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Tries until it gets an answer. The limit is there only so that a failure ends.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    let retry = |_| {
        std::thread::sleep(Duration::from_millis(20));
        attempt()
    };
    (0..)
        .take_while(|_| start.elapsed() < Duration::from_secs(90))
        .find_map(retry)
        .unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

pub struct Desktop {
    display: String,
    home: TempDir,
    pub screen: Screen,
    _server: Running,
}

impl Desktop {
    pub fn start() -> Desktop {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nocursor", "-fbdir"];
        let home = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let screen = Screen::open(&home.path().join("Xvfb_screen0"));
        Desktop { display: format!(":{}", number.trim()), home, screen, _server: server }
    }

    pub fn play(&self, scenario: Option<&Value>) -> Game {
        let mut arena = arena();
        if let Some(scenario) = scenario {
            let path = self.home.path().join("scenario.json");
            fs::write(&path, scenario.to_string()).unwrap();
            arena.arg("--scenario").arg(path);
        }
        arena.env("DISPLAY", &self.display).env("ARENA_HOME", self.home.path()).stdout(Stdio::piped());
        arena.env("ARENA_TEST_PANIC_FILE", self.home.path().join(PANIC)).stderr(Stdio::piped());
        arena.env("ARENA_TEST_WIDGETS_FILE", self.home.path().join(WIDGETS));
        let process = Running(arena.spawn().unwrap());
        eventually("the window", || self.xdotool("search --onlyvisible --name Wizard").then_some(()));
        // With no window manager, keys go to the window under the pointer.
        assert!(self.xdotool("mousemove 700 20"));
        Game { process, saves: self.home.path().join("saves") }
    }

    pub fn xdotool(&self, arguments: &str) -> bool {
        self.run("xdotool", arguments)
    }

    pub fn run(&self, tool: &str, arguments: &str) -> bool {
        Command::new(tool)
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap_or_else(|error| panic!("{tool}: {error}"))
            .status
            .success()
    }

    /// The widgets, which the game lists only while its screen is at rest.
    fn widgets(&self) -> Option<Value> {
        let widgets: Value = serde_json::from_slice(&fs::read(self.home.path().join(WIDGETS)).ok()?).ok()?;
        (!widgets.as_object()?.is_empty()).then_some(widgets)
    }

    /// Waits until the game has had all the input so far, and its screen is at rest.
    fn look(&self) {
        for _ in 0..3 {
            self.screen.smudge();
            eventually("a frame", || (!self.screen.is_smudged()).then_some(()));
        }
        eventually("the screen to rest", || self.widgets());
    }

    /// The middle of the widget with this id, once it is on the screen.
    pub fn find(&self, id: &str) -> (u32, u32) {
        eventually(id, || {
            let widgets = self.widgets()?;
            Some((widgets[id][0].as_f64()? as u32, widgets[id][1].as_f64()? as u32))
        })
    }

    pub fn click(&self, (x, y): (u32, u32), button: u8) {
        self.look();
        assert!(self.xdotool(&format!("mousemove {x} {y} click {button}")));
    }

    /// Keys by their X names. There is a look at the screen after each comma, and otherwise no pause at all.
    pub fn keys(&self, keys: &str) {
        for burst in keys.split(", ") {
            self.look();
            assert!(self.xdotool(&format!("key {burst}")));
        }
    }
}

pub struct Game {
    process: Running,
    pub saves: PathBuf,
}

impl Game {
    /// The first side's view of the autosave, once it is as `wanted`.
    pub fn wait_for(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || self.view().filter(&wanted))
    }

    fn view(&self) -> Option<Value> {
        let mut files = fs::read_dir(&self.saves).ok()?.flatten().map(|entry| entry.path());
        let save = files.find(|path| path.extension().is_some_and(|extension| extension == "json"))?;
        let mut engine = arena();
        engine.arg("engine").arg("--load").arg(save).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut engine = engine.spawn().unwrap();
        writeln!(engine.stdin.take().unwrap(), r#"{{"do": "view", "side": 0}}"#).ok();
        serde_json::from_slice::<Value>(&engine.wait_with_output().unwrap().stdout).ok()?.get("view").cloned()
    }

    /// Whether it has quit, which must have been on purpose.
    pub fn has_quit(&mut self) -> bool {
        let Some(status) = self.process.0.try_wait().unwrap() else { return false };
        let said = self.process.0.stderr.take().map(std::io::read_to_string);
        assert!(status.success(), "{status}: {said:?}");
        true
    }

    /// Its resident size in megabytes, while it runs.
    pub fn memory(&self) -> Option<u32> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).ok()?;
        let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(size.split_whitespace().next()?.parse::<u32>().ok()? / 1024)
    }

    /// Has it panic, and returns its status and what it said.
    pub fn crash(&mut self) -> (Option<i32>, String) {
        fs::write(self.saves.with_file_name(PANIC), "").unwrap();
        let status = eventually("the game to stop", || self.process.0.try_wait().unwrap());
        (status.code(), std::io::read_to_string(self.process.0.stderr.take().unwrap()).unwrap())
    }

    /// Waits for it to quit cleanly, and returns what it printed.
    pub fn output(&mut self) -> String {
        let status = eventually("the game to quit", || self.process.0.try_wait().unwrap());
        assert!(status.success(), "{status}");
        let mut printed = String::new();
        self.process.0.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
        printed
    }
}
