//! `cargo task`: the commands that write files in the repository. Each works through the program itself.

mod music;

use clap::Parser;
use resvg::tiny_skia::{Color, Pixmap};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(bin_name = "cargo task")]
enum Task {
    /// Writes schemas/ from the game's types
    Schemas,
    /// Records the saves and transcripts that the present format version lacks
    Record,
    /// Plays the recorded matches again, after a rule has been changed on purpose
    RecordMatches,
    /// Writes each piece of music to target/music/ as a WAV file, and prints its measurements
    Music,
}

fn main() -> Result {
    let (task, scratch) = (Task::parse(), TempDir::new()?);
    std::env::set_current_dir(&scratch)?;
    match task {
        Task::Schemas => write_schemas(),
        Task::Record => record_version(),
        Task::RecordMatches => record_matches(),
        Task::Music => music::write_and_measure(&in_repository("target/music")),
    }
}

fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What the program prints, given these words and this input.
fn arena(words: &str, input: &str) -> Result<String> {
    fs::write("input", input)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--manifest-path"]).arg(in_repository("Cargo.toml")).arg("--");
    let output =
        cargo.args(words.split(' ')).env("ARENA_HOME", "home").stdin(File::open("input")?).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

fn engine(options: &str, requests: &[Value]) -> Result<Vec<Value>> {
    let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let output = arena(&format!("engine {options}"), &input)?;
    Ok(output.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?)
}

fn save() -> Value {
    json!({"do": "save", "path": "x.json"})
}

fn turn(level: &str) -> Value {
    json!({"do": "ai", "level": level})
}

fn write_schemas() -> Result {
    arena("new pack", "")?;
    for entry in walkdir::WalkDir::new("pack") {
        let path = entry?.into_path();
        if let Some(name) =
            path.file_name().filter(|_| path.parent().is_some_and(|folder| folder.ends_with(".schemas")))
        {
            // Without the words that only VS Code knows.
            let text = fs::read_to_string(&path)?;
            let standard: String =
                text.split_inclusive('\n').filter(|line| !line.starts_with("  \"allow")).collect();
            fs::write(in_repository("schemas").join(name), standard)?;
        }
    }
    Ok(())
}

fn record_matches() -> Result {
    for (name, options, levels) in [
        ("duel", "--seed 1", &["adept"][..]),
        ("three_with_no_orbs", "--seed 2 --players 3 --size small --no-orbs --equal", &["adept", "random"]),
        ("four_at_random", "--seed 3 --players 4 --size small", &["random"]),
    ] {
        engine(
            options,
            &levels.iter().copied().cycle().take(200).map(turn).chain([save()]).collect::<Vec<_>>(),
        )?;
        fs::copy("x.json", in_repository(format!("tests/saves/{name}.json")))?;
    }
    Ok(())
}

/// Between them these seeds bring about nearly every kind of event.
fn record_version() -> Result {
    for (style, seed) in [("classic", 2), ("wounds", 8), ("duel", 6)] {
        let text = save_with_everything(&format!("--combat {style} --seed {seed}"))?;
        let name = format!("version_{}_{style}", serde_json::from_str::<Value>(&text)?["version"]);
        let kept = in_repository(format!("tests/saves/{name}.json"));
        if !kept.exists() {
            fs::write("x.json", &text)?;
            fs::write(in_repository(format!("tests/protocol/{name}.jsonl")), transcript()?)?;
            fs::write(kept, text)?;
        }
    }
    Ok(())
}

/// Something in every part of the format: a mod with sprites, a bluff, a clock, and a turn in progress.
fn save_with_everything(options: &str) -> Result<String> {
    fs::create_dir_all("pack/sprites")?;
    fs::write("s.json", include_str!("everything.json"))?;
    fs::write("pack/hound.json", r#"{"name": "Cinder Hound", "attack": 4, "defence": 5, "moves": 3}"#)?;
    fs::write("pack/sprites/bear.json", r#"{"remove": true}"#)?;
    let circle =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="3"/></svg>"#;
    fs::write("pack/sprites/hound.svg", circle)?;
    let mut png = Pixmap::new(8, 8).ok_or("no picture")?;
    png.fill(Color::WHITE);
    png.save_png("pack/sprites/wolf.png")?;
    let bluff = json!({"do": "cast", "from": [1, 1], "spell": "call_wolf", "to": [1, 2], "illusion": true});
    let walk = json!({"do": "move", "from": [1, 1], "to": [0, 0]});
    let requests =
        [vec![bluff, json!({"do": "end_turn"})], vec![turn("random"); 3], vec![walk, save()]].concat();
    all_accepted(engine(&format!("--scenario s.json --mod pack {options}"), &requests)?)?;
    // Only the window runs the clock.
    Ok(fs::read_to_string("x.json")?.replace("\"clock_used\": 0", "\"clock_used\": 12"))
}

/// From `x.json`. It has the computer's commands and not its requests, since a later computer may play otherwise.
fn transcript() -> Result<String> {
    let turns = engine("--load x.json", &vec![turn("random"); 32])?;
    let commands = turns.iter().filter_map(|reply| reply["commands"].as_array()).flatten();
    let with_odds = commands.flat_map(|command| {
        let is_sure = command["do"] == "move" || command["do"] == "end_turn";
        (!is_sure).then(|| json!({"do": "odds", "command": command})).into_iter().chain([command.clone()])
    });
    let view = |side: u8| json!({"do": "view", "side": side});
    let requests: Vec<Value> = [view(1)].into_iter().chain(with_odds).chain([view(0)]).collect();
    let replies = all_accepted(engine("--load x.json", &requests)?)?;
    Ok(requests.iter().zip(replies).map(|(request, reply)| format!("{request}\n{reply}\n")).collect())
}

fn all_accepted(replies: Vec<Value>) -> Result<Vec<Value>> {
    match replies.iter().find(|reply| reply["ok"] != true) {
        Some(refusal) => Err(refusal.to_string().into()),
        None => Ok(replies),
    }
}
