//! The battle screen. It holds no rule: it sends commands to the table and shows the events that come back.

mod aftermath;
mod bar;
mod controls;
mod curtain;
mod halves;
mod hint;
mod orders;
mod picker;
mod preview;
mod spellbook;
mod timer;
mod tutor;

pub use tutor::make_room_for_lesson;

use super::app::{Go, Screen, Shared};
use super::clock;
use super::gauntlet::Banner;
use super::kit::Ui;
use super::paint::Rect;
use super::scene::{Layout, Marks, Scene};
use super::screens::Summary;
use crate::ai::Thought;
use crate::content::{Drawings, Half, Player};
use crate::rules::{Command, Event, Gait, Grid, Phase, Piece, SideId, Square, Threat, TurnManager, View};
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
    Picking(crate::rules::Cast),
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

    /// A match that is never saved. It has no menu or summary: it goes back instead.
    pub fn test(table: Table) -> Battle {
        Battle::with(table, None, None)
    }

    fn is_test(&self) -> bool {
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
            self.follow(command, &played.unwrap_or_default());
        }
    }

    fn draw(&mut self, ui: &mut Ui, layout: Layout, shared: &Shared) {
        if self.shows_danger && self.danger.is_none() && !self.scene.stage.is_busy() {
            let side = Some(self.table.board().active())
                .filter(|&side| self.is_human(side))
                .or(self.table.humans().next());
            self.danger = side.map(|side| self.table.board().danger(side));
        }
        let preview = self.preview();
        let (awaits, active) = (self.awaits_orders(), self.scene.stage.board.active());
        let in_hand = self.hand().map(|hand| *hand.piece);
        let secrets = secrets(&self.table, self.peeking && awaits);
        let marks = |piece: &Piece| Marks {
            illusion: secrets.is_some_and(|view| view.is_illusion(piece)),
            waiting: awaits && piece.side == active && self.turn.is_waiting(piece),
            spent: in_hand.is_some() && piece.side == active && piece.is_done(),
        };
        let danger = self.danger.as_ref().filter(|_| self.shows_danger);
        self.scene.draw_board(
            ui,
            layout.board,
            &marks,
            |ui, camera| {
                preview.draw_under(ui, camera);
                danger.into_iter().for_each(|danger| camera.danger(ui, danger));
            },
            |ui, camera| {
                self.hint.iter().for_each(|hint| hint.draw(ui, camera));
                preview.draw_over(ui, camera, &self.table);
            },
        );
        let outer = ui.clip(layout.board);
        preview.draw_bubble(ui, &self.scene.camera);
        ui.unclip(outer);
        let shown = in_hand.as_ref().or(self.scene.actor());
        let spells = shown.filter(|_| awaits).map_or(0, |piece| self.table.active_view().hand(piece).count());
        self.scene.draw_name(ui, layout.name);
        self.draw_mode(ui, layout.mode, shared);
        self.scene.draw_piece_panel(ui, layout.piece, shown, spells, secrets);
        self.scene.draw_look(ui, layout.look, preview.forecast(), secrets);
        self.scene.stage.log.show(ui, layout.log, &self.scene.seats);
    }

    fn draw_mode(&self, ui: &mut Ui, panel: Rect, shared: &Shared) {
        let (board, piece) = (&self.scene.stage.board, self.turn.in_hand(self.table.active_view()));
        // While a blow is shown, the card is still the striker's, and the piece in hand already the next.
        let piece = piece.filter(|_| !self.scene.stage.is_busy());
        let skip =
            if shared.settings.speed == super::settings::Speed::Instant { "" } else { "Any key skips" };
        let (mode, piece) = match (&self.task, self.turn.phase()) {
            _ if board.is_over() => (["icon_crown", "Match over", ""], None),
            _ if !self.awaits_orders() => (["icon_hourglass", "Waiting", skip], None),
            (Task::Looking, _) => (["icon_eye", "Looking", ""], None),
            (Task::Aiming(aim), _) if aim.illusion && !self.is_hot_seat() => {
                (["icon_mask", "Casting", "An illusion"], None)
            }
            (Task::Aiming(aim), _) => {
                (["icon_book", "Casting", board.ruleset[aim.spell].name.as_str()], None)
            }
            (_, Phase::Casting) => (["icon_book", "Casting", "Choose a spell"], None),
            (_, Phase::Moving) => (["icon_boot", "Moving", ""], piece),
            (_, Phase::Firing) => (["icon_target", "Firing", "Choose a target"], None),
            (_, Phase::Flying) => (["icon_wing", "Flying", ""], piece),
            (_, Phase::Done) => (["icon_check", "Done", "No moves left"], None),
        };
        self.scene.draw_mode(ui, panel, mode, piece);
    }
}

/// The view whose illusions may be marked: always a lone human's, and otherwise only while peeking.
fn secrets(table: &Table, peeking: bool) -> Option<View<'_>> {
    match table.humans().collect::<Vec<_>>()[..] {
        [only] => Some(table.view(only)),
        _ => peeking.then(|| table.active_view()),
    }
}

impl Screen for Battle {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if let Some(problem) = self.autosaver.as_ref().and_then(Autosaver::take_notice) {
            shared.notify(format!("The match cannot be saved, but you can play on. {problem}"));
        }
        if self.is_veiled(shared) {
            return Go::Stay;
        }
        self.run_clock(ui, shared);
        let was_busy = self.scene.stage.is_busy();
        self.let_computer_play();
        self.work_on_hint(ui);
        if self.hurrying {
            self.scene.skip();
        }
        self.scene.advance(ui, seconds, &shared.settings);
        self.hurrying &= !self.awaits_orders();
        if let Some(at) = self.hand().filter(|_| was_busy).map(|hand| hand.piece.at) {
            self.scene.camera.follow(at);
        }
        self.complaint.take_if(|complaint| {
            complaint.seconds -= seconds;
            complaint.seconds < 0.
        });
        let board = self.table.board();
        ui.lively |= !self.awaits_orders() && !board.is_over();
        let Some(winners) = board
            .winners()
            .filter(|_| !self.scene.stage.is_busy() && !self.summed_up && self.tutor.is_none())
        else {
            return Go::Stay;
        };
        self.summed_up = true;
        let is_won =
            self.table.humans().next().is_none() || self.table.humans().any(|side| winners.contains(side));
        ui.sound(if is_won { Sound::Victory } else { Sound::Defeat });
        if self.is_test() { Go::Back } else { Go::open(Summary::new(self.table.clone())) }
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if self.is_veiled(shared) {
            self.show_curtain(ui);
            return Go::Stay;
        }
        let mut layout = Layout::new(ui.screen()).suiting(&self.scene);
        let strip = self.tutor.as_ref().map(|_| make_room_for_lesson(&mut layout.board));
        if let Some(banner) = &self.banner {
            banner.draw(ui, &mut layout.board, &self.scene.stage.board);
        }
        if self.has_news() || !self.doubts.is_empty() {
            ui.beneath(|ui| drop(self.show_all(ui, layout, strip, shared)));
            if self.has_news() {
                self.show_news(ui)
            } else {
                self.ask_to_end_turn(ui)
            }
            return Go::Stay;
        }
        self.catch_up(ui, shared);
        self.show_all(ui, layout, strip, shared).or_else(|| self.take_input(ui, shared))
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.table.drawings())
    }
}

impl Battle {
    fn show_all(&mut self, ui: &mut Ui, layout: Layout, strip: Option<Rect>, shared: &mut Shared) -> Go {
        // In a narrow window the open book needs the panels' room too.
        let desk = match self.task {
            Task::Choosing(_) if layout.board.w < 860. => {
                Rect { w: layout.look.right() - layout.board.x, ..layout.board }
            }
            _ => layout.board,
        };
        if desk == layout.board {
            self.draw(ui, layout, shared)
        } else {
            ui.beneath(|ui| self.draw(ui, layout, shared))
        }
        ui.navigable = false;
        let go = self.show_bars(ui, layout, shared);
        self.draw_clock(ui, layout);
        self.show_book(ui, desk);
        self.show_picker(ui);
        go.or_else(|| strip.map_or(Go::Stay, |strip| self.show_tutor(ui, strip, shared)))
    }
}
