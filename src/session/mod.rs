//! Runs a match. The window, the engine and the simulator all send it requests and follow its updates.
//!
//! A [`Session`] has the only loop that plays computers and the only turn clock. [`update`] decides who hears what.

mod autosave;
mod chronicle;
mod hash;
mod known_match;
mod lesson;
mod match_state;
mod new_content;
mod record;
mod replay;
mod review;
mod save_summary;
mod saves;
mod seat;
mod series;
mod snapshot;
mod update;

#[cfg(test)]
pub mod tests;

pub use autosave::Autosaver;
pub use chronicle::{Bluff, Chronicle, Kill, Luck};
pub use known_match::{KnownMatch, Venue};
pub use lesson::{LessonProgress, Snag};
pub use match_state::MatchState;
pub use record::ends_turn;
pub use replay::{Replay, history};
pub use review::{Moment, Reason, Review};
pub use save_summary::SaveSummary;
pub use saves::{BadSave, SaveEntry, Saves};
pub use seat::{Seat, narrator, seats};
pub use snapshot::is_save;
pub use update::{Status, Update, Viewer};

use crate::ai::{Level, PlayStyle, Thought};
use crate::content::Player;
use crate::rules::{Command, Event, PlayerState, Refusal, SideId, Sides, check};
use lesson::Lesson;
use update::heard_by;

/// What gives a side's commands.
#[derive(Clone, Debug, PartialEq)]
pub enum Controller {
    /// A person, or a program, by way of [`Session::submit`].
    Person,
    Computer(PlayStyle),
    /// It ends every turn at once, as a lesson's enemy does so that the steps can always be followed.
    Idle,
}

impl Controller {
    /// What the seat of `side` asks for. A rival whose weights cannot be read plays as its plain level.
    pub fn of(state: &MatchState, side: SideId) -> Controller {
        let Seat { player, rival, .. } = state.seat(side);
        match *player {
            Player::Human => Controller::Person,
            _ if !state.start().lesson.is_empty() => Controller::Idle,
            Player::Random => Controller::Computer(Player::Random.into()),
            level => {
                let own = rival.as_ref().and_then(|rival| Level::of_rival(level, &rival.weights).ok());
                Controller::Computer(own.map_or(level.into(), |own| PlayStyle::Custom(own.into())))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Play(Command),
    /// Takes back the last command, if it can be.
    Undo,
    /// Asks what the grandmaster would do next.
    Hint,
    /// Hands a person's seat to a level of the computer, or back.
    HandOver(Player),
    /// Goes on from a step of a lesson that asks only to be read.
    Continue,
}

/// What a [`Session::tick`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    /// There is nothing to do until somebody submits a request, or the match is over.
    Waiting,
    Thinking,
    Played,
}

pub struct Session {
    state: MatchState,
    controllers: Vec<Controller>,
    /// That of the computer whose turn it is, or of a hint for a person.
    thought: Option<Thought>,
    lesson: Option<Lesson>,
    /// What has happened, with every secret in it, but for the first so many updates that are `forgotten`.
    journal: Vec<Update>,
    forgotten: usize,
    legal_commands_seen: usize,
}

impl Session {
    /// With each side played as its seat says.
    pub fn new(state: MatchState) -> Session {
        let lesson = Lesson::of(&state);
        let controllers = state.board().sides().map(|side| Controller::of(&state, side)).collect();
        Session {
            state,
            controllers,
            thought: None,
            lesson,
            journal: Vec::new(),
            forgotten: 0,
            legal_commands_seen: 0,
        }
    }

    /// With each side played as `controller` says, whatever its seat.
    pub fn with_controllers(state: MatchState, controller: impl Fn(SideId) -> Controller) -> Session {
        Session { controllers: state.board().sides().map(controller).collect(), ..Session::new(state) }
    }

    /// The match with every secret, for saving it and for looking back on it.
    pub fn state(&self) -> &MatchState {
        &self.state
    }

    /// A listener from now on, which may know the secrets of `sides`.
    pub fn viewer(&self, sides: Sides) -> Viewer {
        Viewer::new(sides, self.revision(), self.status(sides))
    }

    /// A [`Session::viewer`], and the match as that viewer knows it now.
    pub fn join(&self, sides: Sides) -> (Viewer, KnownMatch) {
        (self.viewer(sides), KnownMatch::new(&self.state, sides, self.status(sides)))
    }

    /// What `viewer` has yet to hear.
    pub fn updates(&self, viewer: &mut Viewer) -> Vec<Update> {
        viewer.catch_up(&self.journal, self.forgotten, self.status(viewer.sides()))
    }

    /// Frees the updates so far. Every viewer must have had them.
    pub fn forget_updates(&mut self) {
        drop(self.take_updates());
    }

    /// The same for a caller that is the only listener. It is given them, with every secret, and the match.
    pub fn take_updates(&mut self) -> (impl Iterator<Item = Update>, &MatchState) {
        self.forgotten += self.journal.len();
        (self.journal.drain(..), &self.state)
    }

    /// A request that is refused changes nothing.
    pub fn submit(&mut self, side: SideId, request: Request) -> Result<(), Refusal> {
        match request {
            Request::HandOver(player) => self.hand_over(side, player),
            Request::Continue => self.lesson.iter_mut().for_each(|lesson| lesson.go_on(&self.state)),
            // A person can give up a seat that the computer is playing for them.
            Request::Play(Command::Resign) => {
                check::command(self.state.view(side), Command::Resign)?;
                self.play(Command::Resign)?
            }
            _ if !self.awaits(side) => {
                return Err(if self.state.board().is_over() {
                    Refusal::MatchOver
                } else {
                    Refusal::NotYourTurn
                });
            }
            Request::Play(command) => self.play(command)?,
            Request::Hint => self.thought = Some(self.state.advise()),
            Request::Undo => self.undo(),
        }
        Ok(())
    }

    /// Lets the computer think for a millisecond or so, and plays its command or gives its hint when it has one.
    pub fn tick(&mut self) -> Tick {
        let side = self.state.board().active();
        let thought = match (&self.controllers[side.index()], &mut self.thought) {
            _ if self.state.board().is_over() => return Tick::Waiting,
            (Controller::Idle, _) => return self.end_turn(),
            (Controller::Person, None) => return Tick::Waiting,
            (Controller::Person, Some(hint)) => hint,
            (Controller::Computer(style), thought) => {
                thought.get_or_insert_with(|| self.state.think(style.clone()))
            }
        };
        let has_decided = thought.advance();
        let Some(thought) = self.thought.take_if(|_| has_decided) else { return Tick::Thinking };
        self.legal_commands_seen += thought.listed();
        let (command, bot) = thought.finish();
        if self.awaits(side) {
            self.journal.push(Update::Hint { side, first: command, then: bot.intent() });
            return Tick::Waiting;
        }
        match self.state.play_decision((command, bot)) {
            Ok(events) => self.announce(side, command, events),
            // That is a fault in the computer, which must not hold up the match.
            Err(refusal) => {
                self.journal.push(Update::ComputerRefused { side, refusal });
                return self.end_turn();
            }
        }
        Tick::Played
    }

    /// Ticks until a computer has played one command, and says whether one has.
    pub fn play_next(&mut self) -> bool {
        std::iter::repeat_with(|| self.tick()).find(|&tick| tick != Tick::Thinking) == Some(Tick::Played)
    }

    /// Has a computer play the rest of this turn, whoever's it is.
    pub fn finish_turn(&mut self, style: PlayStyle) {
        let side = self.state.board().active().index();
        let usual = std::mem::replace(&mut self.controllers[side], Controller::Computer(style));
        self.thought = None;
        while self.play_next() && !self.journal.last().is_some_and(Update::ends_turn) {}
        self.controllers[side] = usual;
    }

    /// Runs the clock of the person whose turn it is, and ends their turn when no time is left.
    pub fn pass_time(&mut self, seconds: f32) {
        let side = self.state.board().active();
        if self.awaits(side) && self.state.time_left().is_some() {
            self.state.clock_used += seconds;
            if self.state.time_left() == Some(0.) {
                self.journal.push(Update::TimedOut(side));
                self.end_turn();
            }
        }
    }

    /// Goes back to the start of a lesson's step. Every listener must then join afresh.
    pub fn retry_step(&mut self) {
        if let Some(lesson) = &mut self.lesson {
            (self.state, self.thought) = (lesson.retry(&self.state), None);
        }
    }

    pub fn rename(&mut self, side: SideId, name: String) {
        self.state.rename(side, &name);
        self.journal.push(Update::Renamed { side, name });
    }

    pub fn is_lesson_complete(&self) -> bool {
        self.lesson.as_ref().is_some_and(Lesson::is_complete)
    }

    /// How many updates there have been. It grows with every command, undo and handover.
    pub fn revision(&self) -> usize {
        self.forgotten + self.journal.len()
    }

    /// How many legal commands the `random` level has chosen among.
    pub fn legal_commands_seen(&self) -> usize {
        self.legal_commands_seen
    }

    fn awaits(&self, side: SideId) -> bool {
        let board = self.state.board();
        !board.is_over() && board.active() == side && self.controllers[side.index()] == Controller::Person
    }

    fn status(&self, sides: Sides) -> Status {
        let board = self.state.board();
        Status {
            can_undo: sides.contains(board.active()) && self.state.can_undo(),
            time_left: self.state.time_left(),
            lesson: self.lesson.as_ref().map(|lesson| lesson.progress(&self.state)),
            guided: Sides::NONE,
        }
    }

    /// For the side whose turn it is, whoever controls it. It is for a command that has been let through already.
    pub fn play(&mut self, command: Command) -> Result<(), Refusal> {
        let side = self.state.board().active();
        let events = self.state.play(command)?;
        self.announce(side, command, events);
        Ok(())
    }

    fn end_turn(&mut self) -> Tick {
        self.play(Command::EndTurn).map_or(Tick::Waiting, |()| Tick::Played)
    }

    fn announce(&mut self, side: SideId, command: Command, events: Vec<Event>) {
        if let Some(lesson) = &mut self.lesson {
            let is_learners = self.controllers[side.index()] == Controller::Person;
            lesson.observe(Some(command).filter(|_| is_learners), &self.state);
        }
        self.thought = None;
        self.journal.push(Update::Played { side, command: Some(command), events });
    }

    fn undo(&mut self) {
        if let Some(command) = self.state.undo() {
            self.lesson.iter_mut().for_each(Lesson::undo);
            self.thought = None;
            let state = Box::new(PlayerState::new(self.state.game(), Sides::ALL));
            self.journal.push(Update::Undone { actor: command.actor(), state });
        }
    }

    fn hand_over(&mut self, side: SideId, player: Player) {
        if self.state.hand_over(side, player) {
            (self.controllers[side.index()], self.thought) = (Controller::of(&self.state, side), None);
            self.journal.push(Update::HandedOver { side, player });
        }
    }
}
