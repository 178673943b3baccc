//! `arena engine`: one request a line in, one reply a line out.

use super::failure::Failure;
use super::options::MatchOptions;
use super::{protocol, saves};
use crate::content::decode;
use crate::session::{Controller, MatchState, Session};
use clap::{Args, value_parser};
use serde_json::Value;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::PathBuf;

/// In bytes. The longest real request is a thousandth of this.
const LONGEST_LINE: usize = 1 << 20;

const EXAMPLE: &str = r#"Example:
  echo '{"do":"legal"}' | arena engine --seed 7

Requests: move, attack, fire, fly, guard, help, cast, end_turn, resign, ai, legal, odds, view and save."#;

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Engine {
    /// The number of sides [default: the scenario's, or 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=4))]
    players: Option<u8>,
    /// Go on with this saved match
    #[arg(long, value_name = "FILE", conflicts_with_all = ["players", "MatchOptions"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    options: MatchOptions,
}

impl Engine {
    pub fn run(self, mods: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
        let mut session = Session::with_controllers(self.state(mods)?, |_| Controller::Person);
        let (mut input, out) = (io::stdin().lock(), &mut BufWriter::new(out));
        let unreadable = |error| Failure::because(format!("standard input cannot be read: {error}"));
        while let Some(request) = next_request(&mut input).map_err(unreadable)? {
            protocol::reply(&mut session, request, out)?;
            session.forget_updates();
            out.flush()?;
        }
        Ok(())
    }

    fn state(&self, mods: &[PathBuf]) -> Result<MatchState, Failure> {
        if let Some(path) = &self.load {
            return saves::load(path, mods);
        }
        let content = crate::mods::load(mods)?;
        let factory = self.options.factory(&content, self.players.map(usize::from))?;
        let start = factory.start(factory.seed, 0);
        if self.options.kinds.len() > start.position.sides.len() {
            return Err(Failure::Usage(format!(
                "--kinds has more kinds than the {} sides",
                start.position.sides.len()
            )));
        }
        MatchState::begin(&content, start).map_err(Failure::because)
    }
}

/// The next line as JSON, or why it is not. Nothing at the end of the input.
fn next_request(input: &mut impl BufRead) -> io::Result<Option<Result<Value, String>>> {
    let mut line = Vec::new();
    if input.take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("the line is longer than {} MB", LONGEST_LINE >> 20))));
    }
    // PowerShell starts what it pipes with a byte-order mark, which `decode` drops.
    Ok(Some(match (str::from_utf8(&line), decode(&line).trim_ascii_end()) {
        (Err(error), _) => Err(format!("not valid UTF-8: {error}")),
        (_, "") => Err("the line is empty".to_owned()),
        (_, text) => serde_json::from_str(text).map_err(|error| format!("not valid JSON: {error}")),
    }))
}
