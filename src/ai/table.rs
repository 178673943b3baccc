//! A game that computers play among themselves, a step at a time: in training, or in one of their heads.

use super::evaluator::{Evaluator, result};
use super::features::Features;
use super::outcomes::reshape;
use super::plans::Step;
use super::search::TurnSearch;
use super::{Bot, tell};
use crate::chance::Chance;
use crate::rules::{Command, Event, Game, SideId, check};

#[derive(Clone)]
pub struct Table {
    pub game: Game,
    pub bots: Vec<Bot>,
}

impl Table {
    pub fn take(&mut self, step: Step, chance: &mut dyn Chance) -> Vec<Event> {
        let side = self.game.board().active();
        let mut next = self.bots[side.index()].commit(step);
        let mut events = Vec::new();
        while let Some(command) =
            next.filter(|&command| check::command(self.game.view(side), command).is_ok())
        {
            events.extend(self.play(command, chance));
            next = self.bots[side.index()].intent.take();
        }
        events
    }

    pub fn play(&mut self, command: Command, chance: &mut dyn Chance) -> Vec<Event> {
        let events = self.game.play(command, chance).unwrap_or_default();
        tell(&mut self.bots, &self.game, &events);
        events
    }

    /// How much `side` gains when the chance of a `lucky` side rises by 1. Its enemies share the loss.
    pub fn stake(&self, side: SideId, lucky: SideId) -> f32 {
        let board = self.game.board();
        let is_enemy = |other: SideId| !board.friendly(other, lucky);
        let enemies = board.sides().filter(|&other| is_enemy(other) && !board.side(other).out).count();
        if is_enemy(side) { -1. / enemies.max(1) as f32 } else { 1. }
    }

    /// What the network of an `evaluator` from before these `events` is told now, and its side's chance of winning.
    pub fn judge(&self, evaluator: &mut Evaluator, events: &[Event]) -> (Features, f32) {
        let side = evaluator.side;
        let game = TurnSearch::imagine(self.game.view(side), &self.bots[side.index()]);
        let features = match reshape(events) {
            true => evaluator.with_fresh_paths(game.board(), |fresh| fresh.features(game.view(side))),
            false => evaluator.features(game.view(side)),
        };
        let guess = evaluator.network.as_ref().map(|network| network.chance(&features));
        (features, result(game.board(), side).or(guess).unwrap_or(0.))
    }
}
