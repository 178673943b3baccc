//! Every way that a command can turn out, found by playing it with each fall of the dice.

use crate::chance::{Chance, Odds, Stake};
use crate::rules::{Command, Event, Game};

pub struct Outcome {
    pub chance: f64,
    pub game: Game,
    pub events: Vec<Event>,
}

/// Dice that count through their falls as an odometer does.
#[derive(Default)]
struct Falls {
    /// For each throw so far, how it falls this time and in how many ways it can.
    throws: Vec<(usize, usize)>,
    thrown: usize,
    chance: f64,
}

impl Falls {
    fn throw(&mut self, ways: usize) -> usize {
        if self.thrown == self.throws.len() {
            self.throws.push((0, ways));
        }
        self.thrown += 1;
        self.throws[self.thrown - 1].0
    }

    /// Says whether there is another fall to come.
    fn turn_on(&mut self) -> bool {
        while self.throws.pop_if(|(fall, ways)| *fall + 1 == *ways).is_some() {}
        self.throws.last_mut().map(|(fall, _)| *fall += 1).is_some()
    }
}

impl Chance for Falls {
    fn roll(&mut self, _: Stake, odds: Odds) -> bool {
        if odds == Odds::NEVER || odds == Odds::CERTAIN {
            return odds == Odds::CERTAIN;
        }
        let happens = self.throw(2) == 0;
        self.chance *= if happens { odds } else { odds.against() }.fraction();
        happens
    }

    fn pick(&mut self, count: usize) -> usize {
        self.chance /= count.max(1) as f64;
        self.throw(count.max(1))
    }
}

/// There are none if the command is refused.
pub fn of(game: &Game, command: Command) -> impl Iterator<Item = Outcome> {
    let mut next = Some(Falls::default());
    std::iter::from_fn(move || {
        let (mut falls, mut game) = (Falls { thrown: 0, chance: 1., ..next.take()? }, game.clone());
        let events = game.play(command, &mut falls).ok()?;
        let outcome = Outcome { chance: falls.chance, game, events };
        next = falls.turn_on().then_some(falls);
        Some(outcome)
    })
}
