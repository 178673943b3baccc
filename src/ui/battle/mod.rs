//! The battle screen. It holds no rule: it sends commands to the table and shows the events that come back.

mod aftermath;
mod bar;
mod controls;
mod curtain;
mod doubts;
mod halves;
mod hint;
mod orders;
mod picker;
mod preview;
mod prompt;
mod screen;
mod spellbook;
mod timer;
mod tutor;

pub use tutor::make_room_for_lesson;

use super::clock;
use super::gauntlet::Banner;
use super::kit::Ui;
use super::scene::Scene;
use super::screens::{SeatChange, SeatChanges};
use crate::ai::Thought;
use crate::content::{Half, Player};
use crate::rules::{Cast, Command, Event, Gait, Grid, SideId, Square, Threat, TurnManager};
use crate::sound::Sound;
use crate::table::{Autosaver, Saves, Table};
use curtain::Curtain;
use enumset::EnumSet;
use hint::Hint;
use orders::{Aim, Hand};
use spellbook::SpellBook;
use tutor::Tutor;

/// How much of a frame a computer player may have, in seconds.
const THINKING: f64 = 0.008;

/// What the player is in the middle of, besides the piece's phase.
enum Task {
    Ordering,
    Choosing(SpellBook),
    Aiming(Aim),
    /// Choosing among the items of a spell's target.
    Picking(Cast),
    /// Moving the cursor about, to read the board by keyboard.
    Looking,
}

/// Why the last thing tried was refused, shown for a moment.
struct Complaint {
    at: Square,
    reason: String,
    seconds: f32,
}

pub struct Battle {
    table: Table,
    /// A lesson has none. Dropping it writes what is still waiting, so every way of leaving saves.
    autosaver: Option<Autosaver>,
    scene: Scene,
    turn: TurnManager,
    task: Task,
    /// The square being pointed or aimed at.
    cursor: Option<Square>,
    complaint: Option<Complaint>,
    /// Where the next blow by hand is aimed, if not where it does most.
    height: Option<Half>,
    /// Reasons to think again, while the player is being asked whether to end the turn.
    doubts: Vec<String>,
    thought: Option<Thought>,
    /// Whether the computers' turns are being skipped through.
    hurrying: bool,
    shows_danger: bool,
    danger: Option<Grid<EnumSet<Threat>>>,
    hint: Option<Hint>,
    peeking: bool,
    curtain: Curtain,
    /// How long the log was before each command of this turn, for undo.
    log_lengths: Vec<usize>,
    tutor: Option<Tutor>,
    seat_changes: SeatChanges,
    summed_up: bool,
    /// Shown over the board in a wave of the Gauntlet.
    pub banner: Option<Banner>,
}

impl Battle {
    pub fn new(table: Table, saves: &Saves) -> Battle {
        let tutor = Tutor::new(table.start());
        let autosaver = tutor.is_none().then(|| Autosaver::new(saves));
        Battle::with(table, tutor, autosaver)
    }

    /// For a screen that holds a battle and does its own saving. It goes back where it would open a menu or a summary.
    pub fn embedded(table: Table) -> Battle {
        Battle::with(table, None, None)
    }

    fn is_embedded(&self) -> bool {
        self.tutor.is_none() && self.autosaver.is_none()
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether the screen is still catching up with the table.
    pub fn is_busy(&self) -> bool {
        self.scene.stage.is_busy()
    }

    fn with(table: Table, tutor: Option<Tutor>, autosaver: Option<Autosaver>) -> Battle {
        autosaver.iter().for_each(|autosaver| autosaver.save(&table));
        let mut scene = Scene::new(table.board().clone(), table.seats().to_vec(), true);
        scene.retell(&table.history(), &table.voice());
        Battle {
            turn: TurnManager::begin(table.active_view()),
            tutor,
            autosaver,
            task: Task::Ordering,
            cursor: None,
            complaint: None,
            height: None,
            doubts: Vec::new(),
            thought: None,
            hurrying: false,
            shows_danger: false,
            danger: None,
            hint: None,
            peeking: false,
            curtain: Curtain::default(),
            log_lengths: Vec::new(),
            seat_changes: SeatChanges::default(),
            summed_up: false,
            banner: None,
            table,
            scene,
        }
    }

    fn is_human(&self, side: SideId) -> bool {
        self.table.seat(side).player == Player::Human
    }

    fn is_hot_seat(&self) -> bool {
        self.table.humans().count() > 1
    }

    /// Whether it is a human's turn, both in the game and on the screen.
    pub fn awaits_orders(&self) -> bool {
        let (board, shown) = (self.table.board(), &self.scene.stage.board);
        self.is_human(board.active()) && board.active() == shown.active() && !board.is_over()
    }

    /// The piece in hand, once the screen has caught up with the game.
    fn hand(&self) -> Option<Hand<'_>> {
        let view = self.table.active_view();
        let piece =
            self.turn.in_hand(view).filter(|_| self.awaits_orders() && !self.scene.stage.is_busy())?;
        let aim = if let Task::Aiming(aim) = self.task { Some(aim) } else { None };
        Some(Hand {
            view,
            piece,
            phase: self.turn.phase(),
            aim,
            height: self.height,
            is_watched: self.is_hot_seat(),
        })
    }

    /// Carries out a human's order: at most a walk, which the log does not tell, and then one deed.
    fn give(&mut self, commands: &[Command]) {
        for &command in commands {
            let Ok(events) = self.table.play(command) else { return };
            self.log_lengths.push(self.scene.stage.log.len());
            if let Some(tutor) = &mut self.tutor {
                tutor.watch(command, self.table.board());
            }
            self.follow(command, &events);
        }
    }

    /// Queues the events of a command that has been played, and takes up the piece that is to act next.
    fn follow(&mut self, command: Command, events: &[Event]) {
        let listener = self.table.humans().next().filter(|_| !self.is_hot_seat());
        let heard: Vec<Event> = events.iter().copied().filter(|event| event.is_heard_by(listener)).collect();
        self.scene.stage.queue(&heard, &self.table.voice());
        self.height.take_if(|_| !matches!(command, Command::Move { .. }));
        let view = self.table.active_view();
        let landing = events.iter().rev().find_map(|event| match *event {
            Event::Moved { to, gait, .. } if gait != Gait::Thrust => Some(to),
            _ => None,
        });
        match landing.or(command.actor()) {
            Some(at) if !events.iter().any(|event| matches!(event, Event::Turn { .. })) => {
                self.turn.follow(view, at)
            }
            _ => (self.turn, self.peeking, self.log_lengths) = (TurnManager::begin(view), false, Vec::new()),
        }
        self.changed();
    }

    fn undo(&mut self, ui: &mut Ui) {
        let Some(command) = self.table.undo() else { return ui.sound(Sound::Refuse) };
        self.scene.stage.cut_to(self.table.board().clone());
        if let Some(length) = self.log_lengths.pop() {
            self.scene.stage.log.truncate(length);
        }
        if let Some(at) = command.actor() {
            self.select(at);
        }
        ui.sound(Sound::Undo);
        self.changed();
    }

    /// Carries out what was chosen in the menu.
    fn change_seats(&mut self) {
        for change in self.seat_changes.take() {
            match change {
                SeatChange::HandOver(side, player) => self.table.hand_over(side, player),
                SeatChange::Resign => self.give(&[Command::Resign]),
            }
            self.scene.seats = self.table.seats().to_vec();
            (self.turn, self.thought, self.hurrying) =
                (TurnManager::begin(self.table.active_view()), None, false);
            self.changed();
        }
    }

    fn changed(&mut self) {
        self.hint = None;
        (self.task, self.cursor, self.complaint, self.danger) = (Task::Ordering, None, None, None);
        self.autosave();
    }

    fn autosave(&self) {
        self.autosaver.iter().for_each(|autosaver| autosaver.save(&self.table));
    }

    fn select(&mut self, at: Square) {
        self.turn.select(self.table.active_view(), at);
        self.task = Task::Ordering;
        self.scene.camera.follow(at);
    }

    /// Lets a computer think for a slice of the frame.
    fn let_computer_play(&mut self) {
        let deadline = clock() + THINKING;
        while !self.table.board().is_over()
            && !self.is_human(self.table.board().active())
            && clock() < deadline
        {
            if self.hurrying {
                self.scene.skip();
            }
            if self.scene.stage.is_busy() {
                return;
            }
            let (command, played) = if self.tutor.is_some() {
                // A lesson's enemy stands still, so that its steps can always be followed.
                (Command::EndTurn, self.table.play(Command::EndTurn))
            } else {
                let level = self.table.seat(self.table.board().active()).player;
                let Some(decision) = self.thought.get_or_insert_with(|| self.table.ponder(level)).advance()
                else {
                    continue;
                };
                self.thought = None;
                // A computer that asked for something refused must not hold up the match.
                let command = decision.0;
                (command, self.table.play_decision(decision).or_else(|_| self.table.play(Command::EndTurn)))
            };
            if let Some(tutor) = &mut self.tutor {
                // What a step waits for may come about in the enemy's turn, by fire or bleeding.
                tutor.pass(0, self.table.board());
            }
            self.follow(command, &played.unwrap_or_default());
        }
    }
}
