//! Computer players. They are given a [`View`], so they cannot cheat.
//!
//! A [`Bot`] is what a computer remembers. Its [`search`] takes the pieces one at a time: it lists a few [`plans`] for
//! the piece, plays each out in imagined games ([`outcomes`]), and keeps the one that the [`evaluator`] likes best. The
//! top levels correct the evaluator with a [`network`], which `training` makes, and choose their walks
//! together ([`formation`]). A [`level`] is a set of [`weights`].
//!
//! Its sums use only `+ - * /` and square roots, which every platform rounds alike.

mod ability_values;
pub mod appraisal;
mod bluffs;
mod crowd;
mod doubt;
pub mod drafting;
mod effect_values;
mod escape;
mod evaluator;
mod features;
mod formation;
mod goals;
mod horde;
mod level;
mod matchups;
mod network;
mod outcomes;
mod path_cache;
mod piece_values;
mod plans;
mod play_style;
mod rollouts;
mod script;
mod search;
mod skirmish;
mod survey;
mod threats;
#[cfg(not(target_arch = "wasm32"))]
pub mod training;
mod weights;
mod work;

#[cfg(test)]
mod tests;

pub use level::Level;
pub use network::Network;
pub use play_style::PlayStyle;
pub use weights::Weights;

use crate::chance::{Chance, Dice};
use crate::content::Player;
use crate::rules::{Command, Event, Game, Square, View, check, legal};
use doubt::Doubts;
use plans::Step;
use play_style::Method;
use schemars::JsonSchema;
use search::TurnSearch;
use serde::{Deserialize, Serialize};

/// The computer's levels, weakest first.
pub const LEVELS: [Player; 5] =
    [Player::Random, Player::Apprentice, Player::Adept, Player::Archmage, Player::Grandmaster];

/// A computer player: all that it draws on or remembers from one command to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bot {
    dice: Dice,
    #[serde(default)]
    doubts: Doubts,
    /// Pieces that have moves left, but that it has finished with for this turn.
    #[serde(default)]
    settled: Vec<Square>,
    /// What the piece that has just walked went there to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    intent: Option<Command>,
    /// The walks that are to end its turn, the next one last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walks: Vec<Command>,
    /// How many rounds have ended since a blow was struck or a creature arrived.
    #[serde(default)]
    lull: u8,
}

impl Bot {
    pub fn new(dice: Dice) -> Bot {
        Bot { dice, doubts: Doubts::default(), settled: Vec::new(), intent: None, walks: Vec::new(), lull: 0 }
    }

    /// Takes note of something that its side has heard. `view` is from after the command.
    pub fn observe(&mut self, view: View, event: &Event) {
        self.doubts.observe(view.board.ruleset(), event);
        match event {
            Event::Turn { .. } => self.forget_plans(),
            Event::WorldStep => self.lull = self.lull.saturating_add(1),
            Event::Struck { .. } | Event::Appeared { .. } => self.lull = 0,
            _ => {}
        }
    }

    /// Drops what it meant to do with the rest of the turn.
    pub fn forget_plans(&mut self) {
        (self.settled, self.intent, self.walks) = (Vec::new(), None, Vec::new());
    }

    /// Starts to work out the next command, which it must be `view`'s turn to give.
    pub fn think(&self, style: impl Into<PlayStyle>, view: View) -> Thought {
        let mut bot = self.clone();
        let intent = bot.follow_plans(view);
        let (mut listed, is_horde) = (0, view.board.side(view.side).horde);
        let search =
            |level: &Level, bot: &Bot| Progress::Weighing(Box::new(TurnSearch::new(view, level, bot)));
        let progress = match (style.into().method(), intent) {
            (Method::Random, _) => {
                let legal = legal::commands(view);
                listed = legal.len();
                Progress::Decided(legal.get(bot.dice.pick(listed)).copied().unwrap_or(Command::EndTurn))
            }
            (_, Some(command)) => Progress::Decided(command),
            _ if crowd::has_done_enough(view.board, view.side, bot.settled.len()) => {
                Progress::Decided(Command::EndTurn)
            }
            _ if is_horde => search(Level::shipped(Player::Adept), &bot),
            (Method::Search(level), _) => search(&level, &bot),
            (Method::Script(script), _) => Progress::Decided(script.command(view, &mut bot)),
            (Method::Skirmish, _) => Progress::Decided(skirmish::command(view)),
        };
        Thought { bot, progress, listed }
    }

    /// Starts to work out advice for a person. A `discreet` hint may be seen by rivals, so it is worked out as if
    /// the side had no illusions and no spells but those that everyone knows of.
    pub fn advise(&self, view: View, discreet: bool) -> Thought {
        let mut bot = self.clone();
        bot.forget_plans();
        match discreet {
            true => bot.think(Player::Grandmaster, view.as_others_see_it().view(view.side)),
            false => bot.think(Player::Grandmaster, view),
        }
    }

    /// What is to follow the command that it has just given, if that was a walk.
    pub fn intent(&self) -> Option<Command> {
        self.intent
    }

    /// The first command of `step`, with the rest kept in mind. There is none if the piece stays idle.
    fn commit(&mut self, step: Step) -> Option<Command> {
        self.settled.extend(step.deed.is_none().then_some(step.stand.at));
        self.intent = step.walk().and(step.deed);
        step.walk().or(step.deed)
    }

    /// Keeps the walks of `steps` in mind, and gives the first.
    fn commit_all(&mut self, view: View, steps: &[Step]) -> Option<Command> {
        self.settled.extend(steps.iter().filter(|step| step.walk().is_none()).map(|step| step.from));
        self.walks = steps.iter().rev().filter_map(|step| step.walk()).collect();
        self.follow_plans(view)
    }

    /// The next command that it has in mind. If something has got in the way, it drops them all and must think again.
    fn follow_plans(&mut self, view: View) -> Option<Command> {
        let is_legal = |&command: &Command| check::command(view, command).is_ok();
        if let Some(intent) = self.intent.take() {
            return Some(intent).filter(is_legal);
        }
        let walk = self.walks.pop().filter(is_legal);
        match walk {
            Some(walk) => self.settled.extend(walk.target()),
            None => self.walks.clear(),
        }
        walk
    }

    /// From 0 up to 1.
    fn random_share(&mut self) -> f32 {
        self.dice.pick(1000) as f32 / 1000.
    }
}

/// Tells each of `bots`, which are in the order of the sides, what it has heard of the `events` that led to `game`.
pub fn tell(bots: &mut [Bot], game: &Game, events: &[Event]) {
    for (side, bot) in game.board().sides().zip(bots) {
        let heard = events.iter().filter(|event| event.is_heard_by(side.into()));
        heard.for_each(|event| bot.observe(game.view(side), event));
    }
}

/// Thinking in progress. It owns all that it needs, so it can be carried on a slice at a time.
pub struct Thought {
    bot: Bot,
    progress: Progress,
    listed: usize,
}

enum Progress {
    Weighing(Box<TurnSearch>),
    Decided(Command),
}

impl Thought {
    /// Thinks for a slice of a millisecond or so, and says whether it has decided.
    pub fn advance(&mut self) -> bool {
        if let Progress::Weighing(search) = &mut self.progress
            && let Some(command) = search.advance(&mut self.bot)
        {
            self.progress = Progress::Decided(command);
        }
        matches!(self.progress, Progress::Decided(_))
    }

    /// Thinks to the end, and gives the command and the bot to go on with.
    pub fn finish(mut self) -> (Command, Bot) {
        loop {
            if let Progress::Decided(command) = self.progress {
                return (command, self.bot);
            }
            self.advance();
        }
    }

    /// How many legal commands `random` chose among. The other levels list none.
    pub fn listed(&self) -> usize {
        self.listed
    }
}
