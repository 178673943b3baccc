//! The battle screen. It knows only what the people at it may know: it sends requests, and shows the updates that
//! come back, whenever they do.

mod aids;
mod bar;
mod clock;
mod controls;
mod curtain;
mod duel_buttons;
mod end_of_turn;

mod item_picker;
mod lesson;
mod outbox;
mod pad;
mod panels;
mod preview;
mod prompt;
mod selection;
mod side_effects;
mod spellbook;

use super::app::Shared;
use super::gauntlet::Banner;
use super::input::{Input, Key};
use super::keys::Action;
use super::kit::{self, Ui};
use super::paint::Vec2;
use super::scene::{Extras, Layout, Scene};
use super::settings::Speed;
use crate::content::Player;
use crate::rules::combat::duel;
use crate::rules::{Command, Event, SideId, Sides, Square};
use crate::session::{KnownMatch, Request, Update};
use crate::sound::Sound;
use aids::Aids;
use bar::Pressed;
use controls::Controls;
use curtain::Curtain;
use outbox::Outbox;
use selection::{Mode, Selection, Situation};
use spellbook::Shelf;

/// The seconds that it takes to notice a new turn or the end of a match, and that one's time has run out.
const GLANCE: f32 = 0.3;
const TIME_UP: f32 = 1.;

/// What the battle leaves to the screen that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Menu,
    Help,
    /// The last blow has just been shown.
    Ended,
    Summary,
    RetryStep,
    RestartLesson,
    NextLesson,
}

/// What is shown in a strip over the board.
pub enum Header {
    None,
    Lesson { is_last: bool },
    Wave(Box<Banner>),
}

pub struct Battle {
    known: KnownMatch,
    scene: Scene,
    selection: Selection,
    aids: Aids,
    outbox: Outbox,
    curtain: Curtain,
    shelf: Shelf,
    header: Header,
    /// Whether the computers' turns are being skipped through.
    hurrying: bool,
    /// How long the log was before each command of this turn, for undo.
    log_lengths: Vec<usize>,
    /// The last turn that a person here has been shown to be theirs.
    shown_turn: Option<(SideId, u32)>,
    has_ended: bool,
}

impl Battle {
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// `history` has the first turn and the public events of each command so far, for the log.
    pub fn new(known: KnownMatch, history: &[Vec<Event>], header: Header) -> Battle {
        let mut scene = Scene::new(known.board().clone(), known.seats().to_vec(), true);
        scene.set_teaching(!known.lesson.is_empty());
        scene.set_played_here(known.played_here());
        scene.rewrite_log(history, &known.narrator());
        scene.greet();
        Battle {
            selection: Selection::new(known.active_view()),
            aids: Aids::default(),
            outbox: Outbox::default(),
            curtain: Curtain::default(),
            shelf: Shelf::default(),
            hurrying: false,
            log_lengths: Vec::new(),
            shown_turn: selection::persons_turn(&known, &scene),
            has_ended: false,
            known,
            scene,
            header,
        }
    }

    pub fn known(&self) -> &KnownMatch {
        &self.known
    }

    pub fn header_mut(&mut self) -> &mut Header {
        &mut self.header
    }

    /// Whether the screen is still showing what has happened.
    pub fn is_busy(&self) -> bool {
        self.scene.is_busy()
    }

    /// Whether it is the turn of a person here, both in the match and on the screen, with no request unanswered.
    pub fn awaits_orders(&self) -> bool {
        self.situation().awaits_orders
    }

    /// Whether the person whose turn it is can see the board, so that their clock should run.
    pub fn is_deciding(&self, shared: &Shared) -> bool {
        self.awaits_orders() && !self.selection.mode.is_question() && !self.is_behind_curtain(shared)
    }

    /// Whether a computer may play on, which it does no faster than can be shown.
    pub fn has_caught_up(&mut self) -> bool {
        if self.hurrying {
            self.scene.skip();
        }
        !self.is_busy()
    }

    /// What has been asked for since the last call. Each must be [`Battle::answered`], after its updates.
    pub fn take_requests(&mut self) -> Vec<(SideId, Request)> {
        self.outbox.take()
    }

    pub fn answered(&mut self) {
        self.outbox.answered();
    }

    pub fn receive(&mut self, ui: &mut Ui, shared: &mut Shared, update: &Update) {
        let before = self.known.status();
        self.known.apply(update);
        let view = self.known.active_view();
        match *update {
            Update::Played { command, ref events, .. } => return self.show_command(command, events),
            Update::Undone { actor, .. } => {
                self.scene.cut_to(self.known.board().clone());
                self.log_lengths.pop().into_iter().for_each(|length| self.scene.log().truncate(length));
                actor.into_iter().for_each(|at| self.selection.select(view, &mut self.scene, at));
                ui.sound(Sound::Undo);
            }
            Update::HandedOver { .. } => {
                self.scene.set_seats(self.known.seats());
                (self.selection, self.hurrying) = (Selection::new(view), false);
            }
            Update::Renamed { .. } => return self.scene.set_seats(self.known.seats()),
            Update::TimedOut(side) => {
                shared.notify(format!("{}’s time ran out.", self.known.seat(side).name));
                ui.ignore_presses(TIME_UP);
                return ui.sound(Sound::Warning);
            }
            Update::Hint { first, then, .. } => {
                let piece = self
                    .aids
                    .take_hint(&self.known, first, then)
                    .filter(|_| !self.selection.mode.is_question());
                return piece.into_iter().for_each(|at| self.selection.select(view, &mut self.scene, at));
            }
            Update::Status(now) => return clock::count_aloud(ui, before.time_left, now.time_left),
            Update::ComputerRefused { .. } => return,
        }
        self.forget_the_position();
    }

    pub fn advance(&mut self, ui: &mut Ui, shared: &Shared, seconds: f32) -> Option<Outcome> {
        if self.is_behind_curtain(shared) {
            return None;
        }
        let was_busy = self.is_busy();
        self.has_caught_up();
        self.scene.advance(ui, seconds, &shared.settings);
        self.selection.advance(seconds);
        let now = self.situation();
        let time_left = now.time_left();
        if let Some(at) = now.selected().filter(|_| was_busy).map(|selected| selected.piece.at) {
            self.scene.camera().follow(at);
        }
        self.scene.set_time_left(time_left);
        let (board, people) = (self.known.board(), self.known.own_sides());
        let is_computers = self.known.seat(board.active()).player != Player::Human && !board.is_over();
        self.scene.set_played_here(self.known.played_here());
        self.hurrying &= is_computers;
        ui.keep_lively(is_computers || self.aids.is_thinking() || clock::is_urgent(time_left));
        // Last words are given their time, before anything covers them.
        let is_speaking = self.scene.speech().has_unread() && shared.settings.speed != Speed::Instant;
        let is_shown = !self.is_busy() && !is_speaking;
        let winners =
            board.winners().filter(|_| is_shown && !self.has_ended && self.known.lesson.is_empty())?;
        self.has_ended = true;
        ui.ignore_presses(GLANCE);
        let is_won = people == Sides::NONE || people.iter().any(|side| winners.contains(side));
        ui.sound(if is_won { Sound::Victory } else { Sound::Defeat });
        Some(Outcome::Ended)
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Outcome> {
        if self.has_unseen_turn() {
            self.open_turn(ui);
        }
        self.name_stage(ui, shared);
        pad::prepare(ui, self.situation(), self.is_behind_curtain(shared), &shared.settings.keys);
        if self.is_behind_curtain(shared) {
            if let Some(side) = self.curtain.show(ui, &self.known) {
                self.scene.skip();
                self.selection.read_news(self.known.active_view(), self.scene.log().news_for(side));
            }
            kit::pad::draw_seat(ui, ui.screen());
            return ui.pressed(Key::Escape).then_some(Outcome::Menu);
        }
        if self.selection.mode.is_question() {
            ui.beneath(|ui| _ = self.show_all(ui, shared));
            let mut controls = self.controls(ui, shared);
            controls.show_dialog();
            controls.show_item_picker();
            return None;
        }
        self.skip_on_input(ui, shared);
        self.show_all(ui, shared).or_else(|| self.controls(ui, shared).take_input())
    }

    fn open_turn(&mut self, ui: &mut Ui) {
        self.shown_turn = selection::persons_turn(&self.known, &self.scene);
        ui.ignore_presses(GLANCE);
        // A turn that was skipped has left the camera on the enemy.
        let first = self.selection.selector.selected(self.known.active_view());
        first.into_iter().for_each(|piece| self.scene.camera().follow(piece.at));
    }

    fn name_stage(&self, ui: &mut Ui, shared: &Shared) {
        let step = self.known.status().lesson;
        let mode = std::mem::discriminant(&self.selection.mode);
        ui.showing((
            self.shown_turn,
            self.is_behind_curtain(shared),
            mode,
            self.outbox.commands_sent(),
            step,
        ));
    }

    fn has_unseen_turn(&self) -> bool {
        selection::persons_turn(&self.known, &self.scene).is_some_and(|turn| Some(turn) != self.shown_turn)
    }

    fn situation(&self) -> Situation<'_> {
        Situation::new(&self.known, &self.scene, &self.selection, &self.aids, &self.outbox)
    }

    fn controls<'a>(&'a mut self, ui: &'a mut Ui, shared: &'a Shared) -> Controls<'a> {
        let Battle { known, scene, selection, aids, outbox, .. } = self;
        Controls { known, scene, selection, aids, outbox, ui, shared }
    }

    fn is_behind_curtain(&self, shared: &Shared) -> bool {
        shared.settings.curtain
            && selection::is_persons_turn(&self.known, &self.scene)
            && self.curtain.is_down(&self.known)
    }

    /// Queues the events of a command, and takes up the piece that is to act next.
    fn show_command(&mut self, command: Option<Command>, events: &[Event]) {
        // Rivals at one screen each have their secrets here, but none is shown unasked.
        let told = if self.known.is_watched() { Sides::NONE } else { self.known.own_sides() };
        let shown: Vec<Event> = events.iter().copied().filter(|event| event.is_heard_by(told)).collect();
        self.log_lengths.push(self.scene.log().len());
        if self.scene.played_here().contains(self.scene.board().active()) && !self.is_busy() {
            self.scene.speech().drop_read();
        }
        self.scene.queue(&shown, &self.known.narrator());
        match command.filter(|_| !events.iter().any(|event| matches!(event, Event::Turn { .. }))) {
            Some(command) => self.selection.after_command(self.known.active_view(), command, events),
            None => {
                (self.selection, self.aids.peeking) = (Selection::new(self.known.active_view()), false);
                self.log_lengths.clear();
            }
        }
        self.forget_the_position();
    }

    /// Drops whatever was chosen or worked out for the position that has just gone.
    fn forget_the_position(&mut self) {
        self.selection.clear();
        self.aids.clear();
    }

    /// Any key or click ends the animation. After a person's command it then counts as usual; before a
    /// new turn it only skips, since it cannot have been meant for a board that was not yet showing.
    fn skip_on_input(&mut self, ui: &mut Ui, shared: &Shared) {
        let Some(input) = ui.input() else { return };
        self.aids.peeking &= !matches!(input, Input::KeyUp | Input::Release);
        let is_for_the_view = match input {
            Input::Key { key, .. } => {
                key == Key::Escape || shared.settings.keys.action(key).is_some_and(Action::leaves_play_alone)
            }
            _ => !input.is_deliberate() || ui.pointer().y < self.scene.camera().view.y,
        };
        if is_for_the_view {
            return;
        }
        let is_over = self.known.board().is_over();
        if is_over && !self.is_busy() && !self.has_ended && self.scene.speech().has_unread() {
            self.scene.speech().drop_all();
            return ui.drop_input();
        }
        let shown = self.scene.board();
        // A key that skips the last blow must not dismiss the summary too. A lesson already offers its next step.
        let is_spent = (!self.known.is_played_here(shown.active()) && !shown.is_over())
            || (is_over && self.is_busy() && self.known.lesson.is_empty());
        self.scene.skip();
        self.hurrying = !selection::is_persons_turn(&self.known, &self.scene) && !is_over;
        if is_spent || self.has_unseen_turn() {
            ui.drop_input();
        }
    }

    fn show_all(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Outcome> {
        let (keys, is_reading) = (&shared.settings.keys, matches!(self.selection.mode, Mode::SpellBook(_)));
        ui.set_navigable(false);
        let mut lesson = None;
        let extras = Extras { book: is_reading, lesson: matches!(self.header, Header::Lesson { .. }) };
        let mut layout = Layout::with(ui.screen(), extras, |room| {
            match &self.header {
                Header::Lesson { .. } => lesson = Some(lesson::make_room(ui, room, &self.known, keys)),
                Header::Wave(banner) => banner.draw(ui, room, self.scene.board()),
                Header::None => {}
            }
            self.scene.show_goals(ui, room);
        });
        let has_aims = !is_reading && !duel::aims(self.known.board()).is_empty();
        let duel = has_aims.then(|| duel_buttons::make_room(ui, &mut layout.board));
        let piece = self.situation().selected().map(|selected| selected.piece).or(self.scene.actor());
        let at = self.selection.aimed_at().or(piece.map(|piece| piece.at));
        self.scene.camera().refit(layout.board, is_reading, at);
        let aimed = self.look_past_book(ui, layout);
        if !self.is_busy() {
            self.aids.work_out_danger(&self.known);
        }
        let now = Situation::new(&self.known, &self.scene, &self.selection, &self.aids, &self.outbox);
        panels::draw(ui, layout, now, &mut self.scene, &shared.settings);
        let pressed = bar::show(ui, layout, now, &mut self.scene, keys);
        let pressed =
            pressed.or(duel.and_then(|row| duel_buttons::show(ui, row, now, keys)).map(Pressed::Action));
        clock::draw(ui, layout, now);
        kit::pad::draw_seat(ui, layout.board);
        let is_last = matches!(self.header, Header::Lesson { is_last: true });

        let mut controls = self.controls(ui, shared);
        let outcome = pressed.and_then(|pressed| controls.press(pressed));
        layout.book.into_iter().for_each(|area| controls.show_book(area));
        if let Some(at) = aimed.filter(|_| self.selection.is_aiming()) {
            self.selection.cursor = Some(at);
            self.scene.look_at(at);
        }
        outcome.or_else(|| lesson::show(ui, lesson?, &self.known, is_last, keys, &mut self.outbox))
    }

    /// The board beside the open book can be moved and pointed at. Gives the square on which a spell was taken up.
    fn look_past_book(&mut self, ui: &mut Ui, layout: Layout) -> Option<Square> {
        let selected = self.selection.selected(&self.known, self.situation().is_ready())?;
        let Selection { mode: Mode::SpellBook(book), cursor, .. } = &mut self.selection else { return None };
        book.arrange(&mut self.shelf, selected);
        self.scene.steer(ui);
        let pointed = self.scene.pointed(ui);
        if ui.motion() != Vec2::ZERO {
            *cursor = pointed;
        }
        let button = ui.click(layout.board)?;
        book.click_board(selected, pointed, button).then_some(pointed?)
    }
}
