//! Plays a plan out in imagined games, one for each way that the dice and the bluffs could fall.

use super::evaluator::Evaluator;
use super::piece_values::chance;
use super::plans::Step;
use crate::chance::{Chance, Odds, Stake};
use crate::content::SpellId;
use crate::rules::{Command, Event, Game, Square, Victim};

/// Dice that fall as they are told to, and note the odds that they were asked for.
#[derive(Clone, Default)]
struct RiggedDice {
    fails: bool,
    /// The one blow that hits, if any.
    hit: Option<usize>,
    /// How hard it hits, from 0 to 1.
    force: f32,
    works: Option<f32>,
    blows: Vec<f32>,
    /// Scenery changes each time that its chances add up to one, which gives a typical result.
    scenery: f32,
    picked: bool,
    /// Once an ability has gone off, the chances of the blows that follow, and the one of them that hits, if any.
    aftermath: Option<Vec<f32>>,
    aftermath_hit: Option<usize>,
}

impl Chance for RiggedDice {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        match stake {
            Stake::Spell => {
                self.works = Some(chance(odds));
                !self.fails
            }
            Stake::Blow => {
                let (blows, hit) = match &mut self.aftermath {
                    Some(blows) => (blows, self.aftermath_hit),
                    None => (&mut self.blows, self.hit),
                };
                blows.push(chance(odds));
                hit == Some(blows.len() - 1)
            }
            Stake::Ability => {
                let goes_off = self.roll(Stake::Scenery, odds);
                if goes_off {
                    self.aftermath.get_or_insert_default();
                }
                goes_off
            }
            Stake::Scenery | Stake::Hold => {
                self.scenery += chance(odds);
                let changes = self.scenery >= 0.5;
                self.scenery -= f32::from(changes);
                changes
            }
        }
    }

    fn pick(&mut self, count: usize) -> usize {
        self.picked = true;
        count / 2
    }

    fn force(&mut self, count: usize) -> usize {
        ((self.force * count as f32) as usize).min(count.saturating_sub(1))
    }
}

/// One way that a command can turn out.
pub struct ImaginedOutcome {
    pub game: Game,
    pub events: Vec<Event>,
    dice: RiggedDice,
}

impl ImaginedOutcome {
    /// The spell works, and nothing hits. There is none if the rules refuse `command`.
    pub fn plain(game: &Game, command: Command) -> Option<ImaginedOutcome> {
        ImaginedOutcome::of(game, command, RiggedDice::default())
    }

    fn of(game: &Game, command: Command, mut dice: RiggedDice) -> Option<ImaginedOutcome> {
        let mut game = game.clone();
        let events = game.play(command, &mut dice).ok()?;
        Some(ImaginedOutcome { game, events, dice })
    }

    /// Spells that were drawn at random. Which ones came up in imagination means nothing.
    fn unseen(&self) -> Vec<SpellId> {
        let learned = |event: &Event| match *event {
            Event::Learned { spell, .. } if self.dice.picked => Some(spell),
            _ => None,
        };
        self.events.iter().filter_map(learned).collect()
    }

    /// For each blow, the chance that it kills if it hits.
    fn deadliness(&self) -> Vec<f32> {
        let kills = |event: &Event| match event {
            Event::Struck { strike, .. } if strike.victim != Victim::Crystal => {
                Some(strike.harm.map_or(1., |harm| chance(harm.kills)))
            }
            Event::MadeSavingThrow { .. } | Event::Resisted { .. } => Some(1.),
            _ => None,
        };
        self.events.iter().filter_map(kills).collect()
    }

    /// Where the pieces stand whose being real made a difference.
    fn tested(&self) -> Vec<Square> {
        let proven = |event: &Event| if let Event::Proven { at, .. } = *event { Some(at) } else { None };
        self.events.iter().filter_map(proven).collect()
    }
}

/// Whether paths must be found again after `events`. One more shade makes too little difference.
pub fn reshape(events: &[Event]) -> bool {
    events.iter().any(|event| {
        matches!(event, Event::Ground { .. } | Event::Feature { .. } | Event::Shade { now: None, .. })
    })
}

pub struct Expectation<'a> {
    evaluator: &'a mut Evaluator,
    /// The last fizzle that was weighed in this game, which is the same wherever the spell was aimed.
    pub fizzle: Option<Fizzle>,
}

#[derive(Clone, Copy)]
pub struct Fizzle {
    cast: (Square, SpellId),
    worth: f32,
}

/// What it counts as to break a rule or hurt an ally, so that no gain makes up for it.
const UNTHINKABLE: f32 = -1e6;
/// How many of the blows that abilities strike after a command it thinks through.
const MOST_AFTERMATH: usize = 8;

impl<'a> Expectation<'a> {
    pub fn new(evaluator: &'a mut Evaluator) -> Expectation<'a> {
        Expectation { evaluator, fizzle: None }
    }

    /// What `game` can be expected to be worth after `steps`.
    pub fn expect(&mut self, game: &Game, steps: &[Step]) -> f32 {
        self.worth_after(game, steps, &[])
    }

    fn worth_after(&mut self, game: &Game, steps: &[Step], unseen: &[SpellId]) -> f32 {
        if let Some((step, rest)) = steps.split_first() {
            let mut game = game.clone();
            step.suppose_walk(&mut game);
            let Some(deed) = step.deed else { return self.worth_after(&game, rest, unseen) };
            if let Some(plain) = ImaginedOutcome::plain(&game, deed) {
                return self.over_bluffs(&game, deed, plain, rest);
            }
            return UNTHINKABLE;
        }
        self.evaluator.position(game.view(self.evaluator.side), unseen)
    }

    fn over_bluffs(&mut self, game: &Game, deed: Command, plain: ImaginedOutcome, rest: &[Step]) -> f32 {
        let (board, me, tested) = (game.board(), self.evaluator.side, plain.tested());
        let suspects = tested.iter().filter_map(|&at| board.piece_at(at)).filter(|piece| piece.side != me);
        let doubts: f32 = suspects
            .map(|piece| {
                (self.evaluator.weights.suspicion * self.evaluator.beliefs.doubt(board, piece)).min(1.)
            })
            .sum();
        let if_real = self.over_dice(game, deed, plain, rest);
        if doubts <= 0. {
            return if_real;
        }
        let bluffed = game.view(me).imagine(|piece| tested.contains(&piece.at));
        let if_bluffed =
            ImaginedOutcome::plain(&bluffed, deed).map(|plain| self.over_dice(&bluffed, deed, plain, rest));
        if_real + doubts / tested.len() as f32 * (if_bluffed.unwrap_or(if_real) - if_real)
    }

    /// Each blow adds its own gain, so an area costs one game for each victim and not one for each subset.
    fn over_dice(&mut self, game: &Game, deed: Command, mut plain: ImaginedOutcome, rest: &[Step]) -> f32 {
        let is_illusion = matches!(deed, Command::Cast(cast) if cast.illusion);
        let works = plain.dice.works.filter(|_| !is_illusion).unwrap_or(1.);
        let blows = std::mem::take(&mut plain.dice.blows);
        let deadliness = plain.deadliness();
        let missed = self.over_abilities(game, deed, &RiggedDice::default(), plain, rest);
        let mut gain = |dice: RiggedDice| {
            let other = ImaginedOutcome::of(game, deed, dice.clone());
            other.map_or(0., |other| self.over_abilities(game, deed, &dice, other, rest) - missed)
        };
        let mut worth = missed;
        for (index, &hits) in blows.iter().enumerate().filter(|&(_, &hits)| hits > 0.) {
            // The hardest hits are those that kill, so one from the middle of each sort stands for it.
            let kills = deadliness.get(index).copied().unwrap_or(1.);
            for (share, force) in [(kills, 1. - kills / 2.), (1. - kills, (1. - kills) / 2.)] {
                if share > 0. {
                    worth += works
                        * hits
                        * share
                        * gain(RiggedDice { hit: Some(index), force, ..RiggedDice::default() });
                }
            }
        }
        if works < 1. {
            worth += (1. - works) * self.if_it_fizzles(game, deed).map_or(0., |fizzled| fizzled - missed);
        }
        worth
    }

    /// The rest of a plan is left out when its first step has failed.
    fn if_it_fizzles(&mut self, game: &Game, deed: Command) -> Option<f32> {
        let cast = match deed {
            // What is paid may depend on the target.
            Command::Cast(cast) if game.board().ruleset()[cast.spell].is_free() => {
                Some((cast.from, cast.spell))
            }
            _ => None,
        };
        if let Some(fizzle) = self.fizzle.filter(|fizzle| Some(fizzle.cast) == cast) {
            return Some(fizzle.worth);
        }
        let dice = RiggedDice { fails: true, ..RiggedDice::default() };
        let worth =
            self.over_abilities(game, deed, &dice, ImaginedOutcome::of(game, deed, dice.clone())?, &[]);
        self.fizzle = cast.map(|cast| Fizzle { cast, worth });
        Some(worth)
    }

    /// The worth of the `outcome` that `dice` gave, with each blow of the abilities that it sets off.
    fn over_abilities(
        &mut self,
        game: &Game,
        deed: Command,
        dice: &RiggedDice,
        mut outcome: ImaginedOutcome,
        rest: &[Step],
    ) -> f32 {
        let blows = outcome.dice.aftermath.take().unwrap_or_default();
        let missed = self.weigh(game, outcome, rest);
        let mut worth = missed;
        for (index, hits) in blows.into_iter().enumerate().take(MOST_AFTERMATH) {
            let dice = RiggedDice { aftermath_hit: Some(index), force: dice.force.max(0.5), ..dice.clone() };
            worth += ImaginedOutcome::of(game, deed, dice)
                .map_or(0., |other| hits * (self.weigh(game, other, rest) - missed));
        }
        worth
    }

    fn weigh(&mut self, before: &Game, mut outcome: ImaginedOutcome, rest: &[Step]) -> f32 {
        let (unseen, reshapes) = (outcome.unseen(), reshape(&outcome.events));
        if reshapes {
            outcome.game.suppose_mirkwoods_awake();
        }
        let (game, me) = (&outcome.game, self.evaluator.side);

        if !game.board().is_over()
            && self.evaluator.allies(game.view(me)) < self.evaluator.allies(before.view(me))
        {
            return UNTHINKABLE;
        }
        match reshapes {
            true => self.evaluator.with_fresh_paths(game.board(), |evaluator| {
                Expectation::new(evaluator).worth_after(game, rest, &unseen)
            }),
            false => Expectation::new(self.evaluator).worth_after(game, rest, &unseen),
        }
    }
}
