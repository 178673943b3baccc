//! The odds that are shown against the odds that are rolled.

use super::kit::{drawn, matches};
use crate::chance::{Chance, Dice, Odds, Stake, Stream};
use crate::rules::{Command, Delivery, Event, Forecast, Gait, Game, Strike, Victim, forecast, legal};
use std::collections::BTreeSet;

/// Whether something is pushed or blown up, and so may die before the later blows at it or live to meet more.
fn is_chain(forecast: &Forecast) -> bool {
    !(forecast.blasts.is_empty() && forecast.thrusts.is_empty())
}

/// Real dice that note what they roll for.
struct Watched(Dice, Vec<(Stake, Odds, bool)>);

impl Chance for Watched {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        let won = self.0.roll(stake, odds);
        self.1.push((stake, odds, won));
        won
    }

    fn pick(&mut self, count: usize) -> usize {
        self.0.pick(count)
    }
}

#[test]
fn the_odds_shown_for_a_command_are_the_odds_that_it_rolls() {
    let mut compared = 0;
    for played in matches() {
        played.replay(1, |step| {
            let unmasks = step.events.iter().any(|event| matches!(event, Event::Died { illusion: true, .. }));
            let is_bluff = matches!(step.command, Command::Cast(cast) if cast.illusion);
            // These have a test of their own, below.
            let goes_on = forecast::of(step.before.active_view(), step.command)
                .is_ok_and(|forecast| is_chain(&forecast));
            if unmasks
                || is_bluff
                || goes_on
                || matches!(step.command, Command::Move { .. } | Command::EndTurn)
            {
                return;
            }
            let mut dice = Watched(step.dice.clone(), Vec::new());
            step.before.clone().play(step.command, &mut dice).unwrap();
            // Abilities go off after the command, and their cards give their odds.
            dice.1.truncate(dice.1.iter().take_while(|&&(stake, ..)| stake != Stake::Ability).count());
            // After a fizzle or a hold, the odds of the blow were never rolled.
            if !dice.1.iter().any(|&(stake, _, won)| stake == if won { Stake::Hold } else { Stake::Spell }) {
                let odds = |wanted| {
                    dice.1.iter().filter(move |(stake, ..)| *stake == wanted).map(|&(_, odds, _)| odds)
                };
                let blows = own_events(step.events).iter().filter_map(|event| match event {
                    Event::Struck { strike, .. } => Some(strike.blow.delivery),
                    _ => None,
                });
                // Blows are rolled before saving throws, and a backlash last of all.
                let (all, own) =
                    (blows.clone().count(), blows.filter(|&how| how == Delivery::Backlash).count());
                let counted = if all > own { all } else { odds(Stake::Blow).count() } - own;
                let misses = odds(Stake::Blow).take(counted).map(Odds::against).reduce(Odds::and);
                let rolled = odds(Stake::Spell)
                    .chain(odds(Stake::Hold).map(Odds::against))
                    .fold(misses.map_or(Odds::CERTAIN, Odds::against), Odds::and);
                assert_eq!(forecast::of(step.before.active_view(), step.command).unwrap().odds(), rolled);
                compared += usize::from(rolled != Odds::CERTAIN);
            }
        });
    }
    assert!(compared > 1000);
}

/// Those of a command, without the abilities that it set off.
fn own_events(events: &[Event]) -> &[Event] {
    events.split(|event| matches!(event, Event::Ability { .. })).next().unwrap()
}

/// The blows that a forecast counts, and whether each hit.
fn blows(events: &[Event]) -> Vec<(Strike, bool)> {
    let counts =
        |strike: &Strike| strike.blow.delivery != Delivery::Backlash && strike.victim != Victim::Crystal;
    let blow = |event: &Event| match *event {
        Event::Struck { strike, hit } if counts(&strike) => Some((strike, hit)),
        _ => None,
    };
    own_events(events).iter().filter_map(blow).collect()
}

/// Asserts that `events` are as `forecast` has them up to the first hit, and to the end if there is none.
fn keeps_to(forecast: &Forecast, events: &[Event]) {
    let (strikes, hits): (Vec<Strike>, Vec<bool>) = blows(events).into_iter().unzip();
    if let Some(first) = hits.iter().position(|&hit| hit) {
        return assert_eq!(Some(&strikes[..=first]), forecast.strikes.get(..=first));
    }
    let (mut blasts, mut thrusts) = (Vec::new(), Vec::new());
    for event in events {
        match *event {
            Event::Cast { worked: false, .. } | Event::Held { held: true, .. } => return,
            Event::Exploded { at } => blasts.push(at),
            Event::Moved { from, to, gait: Gait::Thrust, .. } => thrusts.push((from, to)),
            _ => {}
        }
    }
    assert_eq!((&strikes, &blasts, &thrusts), (&forecast.strikes, &forecast.blasts, &forecast.thrusts));
}

/// Plays `command` afresh many times, and asserts that some blow hits as often as `forecast` says.
fn bears_out(game: &Game, command: Command, forecast: &Forecast, dice: &mut Dice) {
    const TRIES: u64 = 400;
    let lands = |_: &u64| {
        let events = game.clone().play(command, dice).unwrap();
        if is_chain(forecast) {
            keeps_to(forecast, &events);
        }
        blows(&events).iter().any(|&(_, hit)| hit)
    };
    let landed = Odds::new((0..TRIES).filter(lands).count() as u64, TRIES);
    let shown = if forecast.strikes.is_empty() { Odds::NEVER } else { forecast.odds() };
    // Twelve points is nearly five standard deviations.
    assert!(landed.shown().abs_diff(shown.shown()) <= 12, "{landed:?} for {forecast:?}");
}

#[test]
fn blows_land_as_often_as_the_shown_odds_say() {
    let (mut dice, mut tried) = (Dice::new(2, Stream::Play), 0);
    for played in matches() {
        played.replay(11, |step| {
            let forecast = forecast::of(step.before.active_view(), step.command).unwrap();
            if !forecast.strikes.is_empty() && step.command != Command::EndTurn {
                bears_out(step.before, step.command, &forecast, &mut dice);
                tried += 1;
            }
        });
    }
    assert!(tried > 50);
}

#[test]
fn the_pushes_and_blasts_of_random_play_go_as_shown_until_a_blow_hits() {
    let (mut pushes, mut blasts) = (0, 0);
    for played in matches() {
        played.replay(1, |step| {
            let told = |event: &Event| {
                matches!(event, Event::Exploded { .. } | Event::Moved { gait: Gait::Thrust, .. })
            };
            if step.events.iter().any(told) {
                let forecast = forecast::of(step.before.active_view(), step.command).unwrap();
                keeps_to(&forecast, step.events);
                pushes += usize::from(!forecast.thrusts.is_empty());
                blasts += usize::from(!forecast.blasts.is_empty());
            }
        });
    }
    assert!(pushes > 20 && blasts > 20, "{pushes} and {blasts}");
}

#[test]
fn pushes_into_traps_crystals_and_other_pieces_and_chains_of_blasts_hit_as_often_as_shown() {
    const MAP: &str = ". . . . $ d . .
                       . . . . . $ . .
                       . . c . . . . .
                       . 0 . b ! e ! .
                       . . . . . . . 1
                       . f . g . . . .
                       A ! $ . _ . . .";
    let (mut dice, mut kinds) = (Dice::new(6, Stream::Play), BTreeSet::new());
    for combat in ["classic", "wounds", "duel"] {
        let legend = format!(
            "combat={combat}; 0: +shove +beckon; A: bowman; b: giant defence=40; c: grunt defence=30 illusion; \
             d: grunt defence=50; e: grunt defence=20; f: grunt defence=60; g: grunt tree"
        );
        let game = drawn(MAP, &legend).game;
        for command in legal::commands(game.active_view()) {
            let forecast = forecast::of(game.active_view(), command).unwrap();
            if is_chain(&forecast) {
                bears_out(&game, command, &forecast, &mut dice);
                let trap = forecast.strikes.iter().any(|strike| strike.blow.delivery == Delivery::Trap);
                kinds.insert((!forecast.thrusts.is_empty(), trap, forecast.blasts.len().min(2)));
            }
        }
    }
    // A plain push, one over traps, one into a chain of crystals, and a shot at a crystal.
    for kind in [(true, false, 0), (true, true, 0), (true, false, 2), (false, false, 1)] {
        assert!(kinds.contains(&kind), "{kind:?} is not among {kinds:?}");
    }
}
