//! Plays one match, and turns it into examples.
//!
//! A result alone teaches slowly, since it is mostly luck. So a position is instead taken to be worth what the search
//! found from it, plus a share of each later surprise. What the dice did is no surprise, and is left out.

use super::Example;
use super::practice::Practice;
use crate::ai::evaluator::result;
use crate::ai::features::Features;
use crate::ai::outcomes::reshape;
use crate::ai::plans::Step;
use crate::ai::search::{Decision, TurnSearch};
use crate::ai::{Bot, Level, Network, tell};
use crate::chance::Dice;
use crate::rules::{Command, Event, Game, SideId, check};

/// How much of a surprise is put down to the position before.
const HINDSIGHT: f32 = 0.85;
/// What is left of a chance of winning after each round, so that no side gains by dawdling.
const PATIENCE: f32 = 0.996;
/// A result is hardly in doubt when a side's chance is this near to none or all.
const HOPELESS: f32 = 0.04;
/// A match is given up after this many rounds.
const LONGEST: u32 = 60;

/// A position that a side's step led to, as its search imagined it.
struct Moment {
    features: Features,
    guess: f32,
    round: u32,
    /// What the side found when it next searched, and what other sides' dice had done for it by then.
    found: Option<f32>,
    luck: f32,
}

struct Table {
    game: Game,
    dice: Dice,
    bots: Vec<Bot>,
}

/// Only the `pupil` learns, but its `network` judges everyone's luck.
pub fn examples(practice: Practice, pupil: &Level, network: &Network) -> Vec<Example> {
    let Practice { game, mut dice, rival, is_played_out } = practice;
    let bots = game.board().sides().map(|_| Bot::new(dice.fork())).collect();
    let mut stories: Vec<Vec<Moment>> = game.board().sides().map(|_| Vec::new()).collect();
    let (mut table, mut calls) = (Table { game, dice, bots }, Vec::new());
    let stops_early = !is_played_out && stories.len() == 2;
    while !table.game.board().is_over() && table.game.board().round() < LONGEST {
        let side = table.game.board().active();
        let rival = rival.as_ref().filter(|(_, first)| side.index() % 2 == *first).map(|(level, _)| level);
        let (bot, story) = (&mut table.bots[side.index()], &mut stories[side.index()]);
        let mut search = TurnSearch::new(table.game.view(side), rival.unwrap_or(pupil), bot);
        let decision = std::iter::repeat_with(|| search.go_on(bot)).flatten().next();
        let Some(Decision::Take(step, best)) = decision else {
            if stops_early && story.last().is_some_and(|last| last.guess.min(1. - last.guess) < HOPELESS) {
                break;
            }
            table.play(Command::EndTurn);
            continue;
        };
        match (rival, step.deed) {
            (Some(_), None) => {
                table.take(step);
                continue;
            }
            (Some(_), Some(_)) => search.judge_as(pupil, bot),
            (None, _) => {}
        }
        let expected = search.chance_after(&[step]);
        if let Some(last) = story.last_mut() {
            let is_best = (best.stand.at, best.deed) == (step.stand.at, step.deed);
            last.found = Some(if is_best { expected } else { search.chance_after(&[best]) }.max(0.));
        }
        let events = table.take(step);
        calls.extend(rival.and_then(|_| table.call(step)));
        let after = TurnSearch::imagine(table.game.view(side), &table.bots[side.index()]);
        let features = match reshape(&events) {
            true => {
                search.evaluator.with_fresh_paths(after.board(), |fresh| fresh.features(after.view(side)))
            }
            false => search.evaluator.features(after.view(side)),
        };
        let guess = result(after.board(), side).unwrap_or_else(|| network.chance(&features));
        if rival.is_none() && result(after.board(), side).is_none() {
            story.push(Moment { features, guess, round: after.board().round(), found: None, luck: 0. });
        }
        // The owner of a creature that is tested knows that no luck was in it.
        if step.deed.is_some() && !events.iter().any(Event::is_test) && expected >= 0. {
            pass_on(&table.game, side, guess - expected, &mut stories);
        }
    }
    let board = table.game.board();
    board
        .sides()
        .zip(stories)
        .flat_map(|(side, story)| with_hindsight(story, result(board, side)))
        .chain(calls)
        .collect()
}

impl Table {
    fn take(&mut self, step: Step) -> Vec<Event> {
        let side = self.game.board().active();
        let mut next = self.bots[side.index()].commit(step);
        let mut events = Vec::new();
        while let Some(command) =
            next.filter(|&command| check::command(self.game.view(side), command).is_ok())
        {
            events.extend(self.play(command));
            next = self.bots[side.index()].intent.take();
        }
        events
    }

    /// The creature that `step` has just called, if it has. Everyone has seen the same Calls, so any bot will do.
    fn call(&self, step: Step) -> Option<Example> {
        let (board, Some(Command::Cast(cast))) = (self.game.board(), step.deed) else { return None };
        let piece = board.piece_at(cast.to?).filter(|_| board.ruleset()[cast.spell].calls().is_some())?;
        Some(Example::Call { signs: self.bots[0].doubts.signs(board, piece)?, is_bluff: cast.illusion })
    }

    fn play(&mut self, command: Command) -> Vec<Event> {
        let events = self.game.play(command, &mut self.dice).unwrap_or_default();
        tell(&mut self.bots, &self.game, &events);
        events
    }
}

/// What the dice gave to `lucky`, they took from its enemies.
fn pass_on(game: &Game, lucky: SideId, luck: f32, stories: &mut [Vec<Moment>]) {
    let board = game.board();
    let is_enemy = |side: SideId| !board.friendly(side, lucky);
    let share =
        luck / board.sides().filter(|&side| is_enemy(side) && !board.side(side).out).count().max(1) as f32;
    for (_, story) in board.sides().zip(stories).filter(|&(side, _)| is_enemy(side)) {
        story.last_mut().into_iter().filter(|last| last.found.is_none()).for_each(|last| last.luck -= share);
    }
}

fn with_hindsight(story: Vec<Moment>, result: Option<f32>) -> Vec<Example> {
    let (mut surprise, mut later_round) = (0., None);

    let teach = |Moment { features, guess, round, found, luck }| {
        let chance = found.or(result).unwrap_or(guess) - luck + HINDSIGHT * surprise;
        let chance = match later_round.replace(round) == Some(round) {
            true => chance,
            false => PATIENCE * chance,
        };
        surprise = chance - guess;
        Example::Position { features, wins: chance }
    };
    story.into_iter().rev().map(teach).collect()
}
