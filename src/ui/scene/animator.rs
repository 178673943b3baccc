//! The window's own copy of the board, which follows the game one animated event at a time.

use super::camera::Camera;
use super::log::{Log, told};
use super::moments::Moment;
use super::sparks::Sparks;
use super::speech::Speech;
use super::{effects, goals};
use crate::content::{Mark, ScriptStep};
use crate::rules::{Board, Cause, Delivery, Event, Feature, Gait, Grid, Ground, Square};
use crate::sound::Sound;
use crate::text::{Line, Narrator};
use crate::ui::paint::Vec2;
use std::collections::VecDeque;

/// How long new terrain takes to grow.
const GROWTH: f32 = 0.45;
/// How long one crystal's blast shows, and the most that a chain of them and all that follows may take.
const BLAST: f32 = 0.55;
const LONGEST_CHAIN: f32 = 3.;
/// The least time between the sounds of a chain that has been hurried.
const BEAT: f32 = 0.14;

#[derive(Clone, Copy, Debug)]
pub enum Act {
    Event(Event),
    /// A flyer that struck but could not land goes back.
    Return {
        to: Square,
    },
}

struct Cue {
    act: Act,
    line: Option<Line>,
    seconds: f32,
    /// Below zero until it has begun.
    elapsed: f32,
    /// Whether it is part of a chain that is too long for the camera to follow, and whether it then goes unheard.
    is_hurried: bool,
    is_silent: bool,
}

impl Cue {
    fn new(act: Act, line: Option<Line>, seconds: f32) -> Cue {
        Cue { act, line, seconds, elapsed: -1., is_hurried: false, is_silent: false }
    }
}

pub struct Animator {
    pub board: Board,
    cues: VecDeque<Cue>,
    /// A flyer's own square, and the one that it hangs over after a dive.
    pub aloft: Option<(Square, Square)>,
    /// The piece that last did something.
    pub actor: Option<Square>,
    pub sparks: Sparks,
    pub log: Log,
    pub speech: Speech,
    pub sounds: Vec<Sound>,
    /// How long ago each square last changed.
    since_change: Grid<f32>,
    since_blast: Grid<f32>,
    /// How hard the ground is shaking, in squares.
    pub(super) tremor: f32,
}

impl Animator {
    pub fn new(board: Board) -> Animator {
        let (since_change, sparks) = (board.tiles().like(GROWTH), Sparks::new());
        Animator {
            since_blast: board.tiles().like(BLAST),
            board,
            cues: VecDeque::new(),
            aloft: None,
            actor: None,
            sparks,
            log: Log::default(),
            speech: Speech::default(),
            sounds: Vec::new(),
            since_change,
            tremor: 0.,
        }
    }

    /// Shows `board` at once, dropping whatever was still to be played.
    pub fn cut_to(&mut self, board: Board) {
        self.cues.clear();
        (self.board, self.aloft) = (board, None);
    }

    /// Adds the events of one command.
    pub fn queue(&mut self, events: &[Event], narrator: &Narrator) {
        let lands = events.iter().any(|event| matches!(event, Event::Moved { .. }));
        let (mut cues, mut dive) = (Vec::new(), None);
        for (index, (event, line)) in told(events, narrator).enumerate() {
            cues.push(Cue::new(Act::Event(event), line, seconds(&event, &events[index + 1..], &self.board)));
            if let Event::Struck { strike, .. } = event
                && strike.blow.delivery == Delivery::Dive
                && !lands
            {
                dive = Some(Act::Return { to: strike.blow.from });
            }
        }
        hurry(&mut cues);
        if let Some(act) = dive {
            // It does not hang in the air through the fanfare.
            let end = cues.iter().position(|cue| matches!(cue.act, Act::Event(Event::Over { .. })));
            cues.insert(end.unwrap_or(cues.len()), Cue::new(act, None, 0.35));
        }
        self.cues.extend(cues);
    }

    pub fn is_busy(&self) -> bool {
        !self.cues.is_empty()
    }

    /// What is being played, and how far along it is, from 0 to 1.
    pub fn now(&self) -> Option<(Act, f32)> {
        self.cues.front().filter(|cue| cue.elapsed >= 0.).map(|cue| (cue.act, cue.elapsed / cue.seconds))
    }

    /// From 0, when what is on the square has just appeared, to 1.
    pub fn growth(&self, at: Square) -> f32 {
        if self.sparks.calm { 1. } else { (self.since(&self.since_change, at) / GROWTH).min(1.) }
    }

    /// From 0 to 1, while a crystal is going off on the square.
    pub fn blast(&self, at: Square) -> Option<f32> {
        let age = self.since(&self.since_blast, at) / BLAST;
        (age < 1.).then_some(if self.sparks.calm { 0.6 } else { age })
    }

    /// `at` may be beyond an edge.
    fn since(&self, times: &Grid<f32>, at: Square) -> f32 {
        times.get(self.board.space().go(at, (0, 0))).copied().unwrap_or(f32::INFINITY)
    }

    pub fn is_ring_falling(&self) -> bool {
        matches!(self.now(), Some((Act::Event(Event::RingFell { .. }), _)))
    }

    /// Plays the cues for this long, keeping the camera on them.
    pub fn play(&mut self, mut seconds: f32, camera: &mut Camera) {
        while let Some(mut cue) = self.cues.pop_front() {
            let heard = self.sounds.len();
            if cue.elapsed < 0. {
                places(cue.act, &self.board)
                    .into_iter()
                    .flatten()
                    .filter(|_| !cue.is_hurried)
                    .for_each(|at| camera.follow(at));
                // Wait for the camera, or the action would be over before it could be seen.
                if camera.lag() > 3. && seconds < cue.seconds {
                    return self.cues.push_front(cue);
                }
                self.begin(cue.act);
            }
            let (before, left) = (cue.elapsed.max(0.), cue.seconds - cue.elapsed.max(0.));
            cue.elapsed = before + seconds;
            if before <= cue.seconds / 2. && (cue.elapsed > cue.seconds / 2. || seconds >= left) {
                effects::peak(self, cue.act);
                self.log.extend(cue.line.take());
                if let Act::Event(event) = cue.act {
                    self.log.extend(self.speech.hear(&self.board, event));
                }
            }
            if cue.is_silent {
                self.sounds.truncate(heard);
            }
            if seconds < left {
                return self.cues.push_front(cue);
            }
            seconds -= left;
            self.end(cue.act);
        }
    }

    /// Moves everything that is not a cue, and says whether any of it is still moving.
    pub fn settle(&mut self, seconds: f32, camera: &mut Camera) -> bool {
        let mut growing = false;
        for (times, end) in [(&mut self.since_change, GROWTH), (&mut self.since_blast, BLAST)] {
            for since in times.cells_mut().iter_mut().filter(|since| **since < end) {
                (*since, growing) = (*since + seconds, true);
            }
        }
        self.tremor = if self.sparks.calm { 0. } else { (self.tremor - seconds * 0.2).max(0.) };
        camera.shake = if self.tremor > 0. {
            Vec2::from_angle(self.sparks.between(0., 7.)) * self.tremor
        } else {
            Vec2::ZERO
        };
        self.sparks.advance(seconds) | growing | (self.tremor > 0.)
    }

    fn begin(&mut self, act: Act) {
        let Act::Event(event) = act else { return };
        if !is_shown_first(&event) {
            self.board.apply(&event);
        }
        match event {
            Event::Ground { at, .. } | Event::Feature { at, .. } | Event::Shade { at, .. } => {
                self.since_change[at] = 0.
            }
            Event::Exploded { at } => self.since_blast[at] = 0.,
            Event::Moved { gait: Gait::Thrust, .. } => {}
            Event::Acted { at } | Event::Moved { from: at, .. } => self.actor = Some(at),
            Event::Turn { side, round } => self.log.begin_turn(side, round),
            _ => {}
        }
        effects::open(self, event);
    }

    fn end(&mut self, act: Act) {
        match act {
            Act::Event(Event::Struck { strike, .. }) if strike.blow.delivery == Delivery::Dive => {
                self.aloft = Some((strike.blow.from, strike.blow.at));
            }
            Act::Event(Event::Moved { gait: Gait::Thrust, .. }) => {}
            Act::Return { to }
            | Act::Event(
                Event::Moved { to, .. } | Event::Mounted { to, .. } | Event::Dismounted { to, .. },
            ) => (self.aloft, self.actor) = (None, Some(to)),
            Act::Event(_) => {}
        }
        if let Act::Event(event) = act
            && is_shown_first(&event)
        {
            self.board.apply(&event);
        }
    }
}

/// Whether the event is animated on the board as it was, and only then applied.
fn is_shown_first(event: &Event) -> bool {
    matches!(event, Event::Moved { .. } | Event::Mounted { .. } | Event::Died { .. } | Event::RingFell { .. })
}

/// Fits a chain reaction and what comes of it into [`LONGEST_CHAIN`], and thins out its sounds.
fn hurry(cues: &mut [Cue]) {
    let is = |cue: &Cue, test: fn(Event) -> bool| matches!(cue.act, Act::Event(event) if test(event));
    let Some(first) = cues.iter().position(|cue| is(cue, |event| matches!(event, Event::Exploded { .. })))
    else {
        return;
    };
    let is_ending = |cue: &Cue| is(cue, |event| matches!(event, Event::Over { .. } | Event::Turn { .. }));
    let length = cues[first..].iter().take_while(|cue| !is_ending(cue)).count();
    let chain = &mut cues[first..first + length];
    let share = LONGEST_CHAIN / chain.iter().map(|cue| cue.seconds).sum::<f32>();
    let mut quiet_for = BEAT;
    for cue in chain.iter_mut().filter(|_| share < 1.) {
        (cue.is_hurried, cue.is_silent) = (true, quiet_for < BEAT || cue.seconds == 0.);
        cue.seconds *= share;
        quiet_for = cue.seconds + if cue.is_silent { quiet_for } else { 0. };
    }
}

fn seconds(event: &Event, later: &[Event], board: &Board) -> f32 {
    if let Some(moment) = Moment::of(event, board.ruleset()) {
        return moment.seconds();
    }
    let distance = |from, to| (board.space().distance_squared(from, to) as f32).sqrt().min(10.);
    match *event {
        Event::Moved { gait: Gait::Step, .. } => 0.13,
        Event::Moved { gait: Gait::Thrust, .. } => 0.08,
        Event::Mounted { .. } | Event::Dismounted { .. } => 0.25,
        Event::Held { .. } => 0.5,
        Event::Ability { .. } => 0.3,
        Event::Marked { mark: Mark { source: None, .. }, .. } => 0.1,
        Event::Exploded { .. } => 0.13,
        Event::Feature { was: Some(Feature::Crystal), .. } => 0.,
        Event::Restored { .. } => 0.9,
        Event::Moved { gait: Gait::Flight, from, to, .. } => 0.25 + 0.06 * distance(from, to),
        Event::Shot { from, to, .. } => 0.3 + 0.05 * distance(from, to),
        Event::Struck { strike, .. } => match strike.blow.delivery {
            Delivery::Dive => 0.3 + 0.06 * distance(strike.blow.from, strike.blow.at),
            Delivery::Missile(_) | Delivery::Blast => 0.16,
            _ => 0.36,
        },
        Event::Died { cause: Cause::Vanished | Cause::Blast, .. } => 0.2,
        Event::Died { cause: Cause::Fell, .. } => 0.3,
        Event::Cast { worked: false, .. } => 0.8,
        Event::Moved { .. } | Event::Cast { .. } | Event::Appeared { .. } | Event::Died { .. } => 0.5,
        Event::Changed { .. } | Event::Converted { .. } | Event::Resisted { .. } | Event::Proven { .. } => {
            0.45
        }
        Event::Feature { .. } | Event::Ground { now: Ground::Wall, .. } => 0.12,
        Event::WorldStep
            if later.iter().any(|event| matches!(event, Event::Ground { now: Ground::Fire { .. }, .. })) =>
        {
            0.3
        }
        Event::Marked { .. }
        | Event::MadeSavingThrow { .. }
        | Event::Equipped { .. }
        | Event::Turn { .. } => 0.3,
        Event::Hurt { .. } | Event::Healed { .. } | Event::Guarded { .. } => 0.3,
        Event::Strained { was, now, .. } if was != now => 0.35,
        Event::RingMarked | Event::Out { .. } => 0.7,
        Event::RingFell { .. } => 1.1,
        Event::Objective { index, result, .. } => goals::seconds(board, index, result),
        Event::Scripted { entry, step, who, .. } => match board.story().step(entry, step) {
            Some(ScriptStep::Say { .. }) if who.is_some() => 0.6,
            Some(ScriptStep::Terrain { .. }) => GROWTH + 0.2,
            _ => 0.,
        },
        Event::Over { .. } => 1.8,
        _ => 0.,
    }
}

/// The squares that the camera should show, the more important last.
fn places(act: Act, board: &Board) -> [Option<Square>; 2] {
    match act {
        Act::Event(Event::Scripted { entry, step, at, .. }) => match board.story().step(entry, step) {
            Some(&ScriptStep::Terrain { at, .. }) => [None, Some(at.into())],
            _ => [None, at],
        },
        Act::Event(Event::Moved { from, to, .. } | Event::Shot { from, to, .. }) => [Some(from), Some(to)],
        Act::Event(Event::Cast { from, to, .. }) => [Some(from), to],
        Act::Event(Event::Struck { strike, .. }) => [Some(strike.blow.from), Some(strike.blow.at)],
        Act::Event(
            Event::Appeared { at, .. }
            | Event::Exploded { at }
            | Event::Ability { at, .. }
            | Event::Restored { at, .. }
            | Event::Died { at, cause: Cause::Unmasked { .. }, .. },
        ) => [None, Some(at)],
        _ => [None, None],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::rules::Command;
    use crate::session::MatchState;
    use crate::ui::tests::duel;
    use serde_json::json;

    #[test]
    fn a_flyer_that_wins_the_match_is_home_before_the_fanfare() {
        // The orc's shade keeps the eagle from landing.
        let scenario = duel(json!({"sides": [{}, {"horde": true}], "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 2]},
            {"creature": "eagle", "side": 0, "at": [6, 2]},
            {"creature": "orc", "side": 1, "at": [8, 2], "defence": 0},
        ]}));
        let content = Content::load(&[]).unwrap();
        let mut state = MatchState::begin(&content, content.ruleset.read("it", &scenario).unwrap()).unwrap();
        let mut animator = Animator::new(state.board().clone());
        let dive = Command::Fly { from: Square::new(6, 2), to: Square::new(8, 2), aim: None };
        animator.queue(&crate::session::tests::command(&mut state, dive).unwrap(), &state.narrator());
        let acts: Vec<Act> = animator.cues.iter().map(|cue| cue.act).collect();
        assert!(matches!(acts[..], [.., Act::Return { .. }, Act::Event(Event::Over { .. })]), "{acts:?}");
    }
}
