//! `arena scores`: the Gauntlet's scoreboards.

use super::failure::{Failure, tell};
use crate::gauntlet::{RunStore, Score, ScoreTable, date, grouped};
use crate::store::Store;
use std::io::{self, Write};

pub fn run(out: &mut impl Write) -> Result<(), Failure> {
    let mut run_store = RunStore::new(Store::per_user());
    let scores = run_store.scores();
    run_store.notices.iter().for_each(|notice| tell("warning", notice));
    let scores = scores?;
    let boards: Vec<ScoreTable> =
        ScoreTable::ALL.into_iter().filter(|&board| !scores.on(board).is_empty()).collect();
    if boards.is_empty() {
        writeln!(out, "The Gauntlet scoreboard is empty.")?;
    }
    for (index, board) in boards.into_iter().enumerate() {
        let rules = if board.is_old() { ", by the old rules" } else { "" };
        writeln!(out, "{}{} runs{rules}", if index == 0 { "" } else { "\n" }, board.name())?;
        print(scores.on(board), out)?;
    }
    Ok(())
}

fn print(scores: &[Score], out: &mut impl Write) -> io::Result<()> {
    let heading = ["#", "Score", "Wave", "Cleared", "Seed", "Date", "Name"].map(str::to_owned);
    let row = |(rank, score): (usize, &Score)| {
        let notes = Some(score.notes()).filter(|notes| !notes.is_empty()).map(|notes| format!(" ({notes})"));
        // A line break would pass for another score.
        let name = format!("{}{}", score.name, notes.unwrap_or_default()).replace(char::is_control, "?");
        let [rank, cleared, seed] = [rank as u64, score.cleared.into(), score.seed].map(|n| n.to_string());
        [rank, grouped(score.score), score.waves(), cleared, seed, date(score.began, "%Y-%m-%d"), name]
    };
    for [rank, score, wave, cleared, seed, date, name] in
        [heading].into_iter().chain((1..).zip(scores).map(row))
    {
        writeln!(out, "{rank:>3} {score:>10} {wave:>6} {cleared:>8} {seed:>10}  {date:<10}  {name}")?;
    }
    Ok(())
}
