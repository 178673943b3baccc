//! `arena serve`.

use super::failure::Failure;
use crate::server::{self, Config, Limits, Running, USUAL_PORT};
use crate::store::Store;
use clap::Args;
use std::io::Write;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;

#[derive(Args)]
pub struct Serve {
    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", value_parser = address, default_value = "127.0.0.1:7707")]
    bind: SocketAddr,
    /// Where the matches are kept [default: server/ in the per-user folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Serve this browser build too, at /play/
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Start every id and room code with this, so that a proxy can tell several servers apart
    #[arg(long, value_parser = letter)]
    letter: Option<char>,
}

impl Serve {
    pub fn run(self, mods: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
        let Serve { bind, data, site, letter } = self;
        if let Some(site) = site.as_ref().filter(|site| !site.join("arena.wasm").is_file()) {
            return Err(Failure::because(format!(
                "{} has no arena.wasm; web/build makes such a folder",
                site.display()
            )));
        }
        let data = data.unwrap_or_else(|| Store::per_user().home().join("server"));
        let config =
            Config { data, site, letter, content: crate::mods::load(mods)?, limits: Limits::default() };
        let listener = TcpListener::bind(bind)
            .map_err(|error| Failure::because(format!("cannot listen on {bind}: {error}")))?;
        let running = Running::start(listener, config).map_err(Failure::because)?;
        writeln!(out, "listening on http://{}", running.address)?;
        out.flush()?;
        // Every command is stored as it is played, so there is nothing to do on being stopped.
        loop {
            std::thread::park();
        }
    }
}

fn address(typed: &str) -> Result<SocketAddr, String> {
    let typed = typed.replace("localhost", "127.0.0.1");
    let with_usual_port = |_| typed.parse::<IpAddr>().map(|host| (host, USUAL_PORT).into());
    typed
        .parse()
        .or_else(with_usual_port)
        .map_err(|_| "an address looks like 127.0.0.1:7707 or 0.0.0.0".to_owned())
}

fn letter(typed: &str) -> Result<char, String> {
    let letter =
        typed.to_uppercase().parse().ok().filter(|&letter: &char| server::CODE_LETTERS.contains(letter));
    letter.ok_or(format!("it must be one of {}", server::CODE_LETTERS))
}
