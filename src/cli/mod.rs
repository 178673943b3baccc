//! The command line: what was asked for, and how it went.

mod arguments;
mod catalogue;
mod check;
mod crash;
mod engine;
mod failure;
mod mine;
mod new;
mod options;
mod pack;
mod protocol;
mod roll;
mod saves;
mod scores;
mod serve;
mod simulate;
mod terminal;
mod window;

use crate::mods;
use arguments::{Arguments, TerminalCommand};
use failure::Failure;
use std::io;
use std::process::ExitCode;

/// Runs the `arena` program on this process's arguments.
pub fn run() -> ExitCode {
    crash::guard(|| {
        let outcome = Arguments::read(std::env::args_os()).map_err(Failure::Arguments).and_then(perform);
        outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    })
}

fn perform(Arguments { command, window, mods }: Arguments) -> Result<(), Failure> {
    // Commands write to `out`, since `println!` panics when its reader has gone.
    let out = &mut terminal::Escaping(io::stdout());
    match command {
        None => window.open(mods),
        Some(TerminalCommand::Check { paths }) => check::run(&[mods, paths].concat(), out),
        Some(TerminalCommand::List { kind }) => catalogue::list(&mods::load(&mods)?, kind, out),
        Some(TerminalCommand::Show { id, from }) => catalogue::show(&mods::load(&mods)?, &id, from, out),
        Some(TerminalCommand::New { name }) => new::run(&name, out),
        Some(TerminalCommand::Pack { folder }) => pack::run(&folder, &mods, out),
        Some(TerminalCommand::Roll(roll)) => roll.run(out),
        Some(TerminalCommand::Scores) => scores::run(out),
        Some(TerminalCommand::Simulate(simulate)) => simulate.run(&mods, out),
        Some(TerminalCommand::Tune(tune)) => tune.run(&mods, out),
        Some(TerminalCommand::Train(train)) => train.run(&mods),
        Some(TerminalCommand::Mine(mine)) => mine.run(&mods, out),
        Some(TerminalCommand::Replay { file, verify: true }) => saves::verify(&file, &mods, out),
        Some(TerminalCommand::Replay { file, verify: false }) => window.watch(&file, mods),
        Some(TerminalCommand::Serve(serve)) => serve.run(&mods, out),
        Some(TerminalCommand::Join { link }) => window.join(link, mods),
        Some(TerminalCommand::Engine(engine)) => engine.run(&mods, out),
    }
}
