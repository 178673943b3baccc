//! Runs the `arena` program in a folder of its own.

use serde_json::{Value, json};
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Sandbox(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output, of a run that must have gone well.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(&self, status: i32, words: &str) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.err);
        assert!(self.err.contains(words), "{words:?} is not in: {}", self.err);
    }
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl ToString) -> &Sandbox {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents.to_string()).unwrap();
        self
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("ARENA_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_arena"));
        command.args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.feed(line, b"")
    }

    pub fn feed(&self, line: &str, input: &[u8]) -> Run {
        feed(&mut self.command(line), input)
    }

    /// The replies of `arena engine OPTIONS` to `requests`.
    #[track_caller]
    pub fn engine(&self, options: &str, requests: &[Value]) -> Vec<Value> {
        let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
        let replies = parse_lines(&self.feed(&format!("engine {options}"), input.as_bytes()).ok());
        assert_eq!(replies.len(), requests.len());
        replies
    }
}

pub fn feed(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its arguments reads none of this.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// A save in the repository.
pub fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saves/{name}.json"))
}

pub fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

pub fn parse_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn view(side: usize) -> Value {
    json!({"do": "view", "side": side})
}

pub fn save(path: &str) -> Value {
    json!({"do": "save", "path": path})
}

pub fn random_turn() -> Value {
    json!({"do": "ai", "level": "random"})
}

/// Two wizards, and an illusory archer in a tree.
pub fn scenario() -> Value {
    json!({
        "name": "Archer in a tree",
        "seed": 7,
        "map": [".......",
                "..#..,,",
                "......."],
        "sides": [{"name": "Ada", "alignment": 2}, {"name": "Bo", "seat": "adept"}],
        "pieces": [{"creature": "wizard", "side": 0, "at": [0, 0], "spells": ["fireball", "call_wolf"]},
                   {"creature": "wizard", "side": 1, "at": [6, 2]},
                   {"creature": "archer", "side": 1, "at": [4, 1], "illusion": true}],
        "features": [{"kind": "tree", "side": 1, "at": [4, 1]}, {"kind": "orb", "side": 0, "at": [0, 0]},
                     {"kind": "shade", "side": 1, "at": [3, 2], "creature": "wolf"}]
    })
}

pub fn hound() -> Value {
    json!({"name": "Cinder Hound", "attack": 4, "defence": 5, "moves": 3})
}
