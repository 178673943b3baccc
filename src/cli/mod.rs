//! The command line: what was asked for, and how it went.

mod arguments;
mod catalogue;
mod check;
mod crash;
mod engine;
mod failure;
mod new;
mod options;
mod protocol;
mod roll;
mod saves;
mod scores;
mod simulate;
mod window;

use crate::mods;
use arguments::{Arguments, Task};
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

fn perform(Arguments { task, window, mods }: Arguments) -> Result<(), Failure> {
    // Commands write to `out`, since `println!` panics when its reader has gone.
    let out = &mut io::stdout();
    match task {
        None => window.open(mods),
        Some(Task::Check { paths }) => check::run(&[mods, paths].concat(), out),
        Some(Task::List { kind }) => catalogue::list(&mods::load(&mods)?.ruleset, kind, out),
        Some(Task::Show { id, from }) => catalogue::show(&mods::load(&mods)?.ruleset, &id, from, out),
        Some(Task::New { name }) => new::run(&name, out),
        Some(Task::Roll(roll)) => roll.run(out),
        Some(Task::Scores) => scores::run(out),
        Some(Task::Simulate(simulate)) => simulate.run(&mods, out),
        Some(Task::Tune(tune)) => tune.run(&mods, out),
        Some(Task::Replay { file, verify: true }) => saves::verify(&file, &mods, out),
        Some(Task::Replay { file, verify: false }) => window.watch(&file, mods),
        Some(Task::Engine(engine)) => engine.run(&mods, out),
    }
}
