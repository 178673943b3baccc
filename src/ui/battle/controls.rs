//! What clicks and keys do in a battle.

use super::hint::Hint;
use super::orders::{Aim, Hand, Order};
use super::spellbook::SpellBook;
use super::{Battle, Complaint, Task};
use crate::content::{Half, TargetKind};
use crate::rules::{Cast, Command, Phase, Refusal, Square};
use crate::sound::Sound;
use crate::text;
use crate::ui::app::{Go, Shared};
use crate::ui::input::{Button, Input, Key};
use crate::ui::keys::Action;
use crate::ui::kit::Ui;
use crate::ui::paint::Vec2;
use crate::ui::screens::{Help, Menu, Summary};

impl Battle {
    /// Any key or click ends the animation. After a human's command it then counts as usual; during a
    /// computer's turn it only skips, since it cannot have been meant for a board that was not yet showing.
    pub(super) fn catch_up(&mut self, ui: &mut Ui, shared: &Shared) {
        let Some(input) = ui.input else { return };
        self.peeking &= !matches!(input, Input::KeyUp | Input::Release);
        let is_for_the_view = match input {
            Input::Key { key, .. } => {
                key == Key::Escape || shared.settings.keys.action(key).is_some_and(Action::leaves_play_alone)
            }
            _ => !input.is_deliberate() || ui.pointer.y < self.scene.camera.view.y,
        };
        if is_for_the_view {
            return;
        }
        let shown = &self.scene.stage.board;
        // A key that skips the last blow must not dismiss the summary too. A lesson already offers its next step.
        let is_spent = (!self.is_human(shown.active()) && !shown.is_over())
            || (self.table.board().is_over() && self.scene.stage.is_busy() && self.tutor.is_none());
        self.scene.skip();
        self.hurrying = !self.awaits_orders() && !self.table.board().is_over();
        if is_spent || self.is_veiled(shared) {
            ui.input = None;
        }
    }

    pub(super) fn take_input(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let is_reading = matches!(self.task, Task::Choosing(_) | Task::Picking(_));
        if !is_reading {
            self.scene.steer(ui);
            let pointed = self.scene.pointed(ui);
            if ui.motion != Vec2::ZERO && (pointed.is_some() || !self.is_aiming()) {
                self.cursor = pointed;
            }
            if let Some((at, button)) = pointed.and_then(|at| Some((at, ui.click(self.scene.camera.view)?))) {
                self.click(ui, at, button, shared);
            }
        }
        if ui.pressed(Key::Escape) {
            return self.back();
        }
        let keys = &shared.settings.keys;
        let action = |input| {
            if let Input::Key { key, shift } = input { Some((keys.action(key)?, shift)) } else { None }
        };
        ui.take(action).map_or(Go::Stay, |(action, shift)| self.act(ui, action, shift))
    }

    pub(super) fn is_aiming(&self) -> bool {
        matches!(self.task, Task::Aiming(_) | Task::Looking)
            || matches!(self.turn.phase(), Phase::Firing | Phase::Flying)
    }

    /// One step back: from a target to the book, from the book to moving, and from there to the menu.
    pub(super) fn back(&mut self) -> Go {
        match self.task {
            Task::Picking(cast) => self.task = Task::Choosing(SpellBook::at(cast.spell)),
            Task::Aiming(aim) => self.task = Task::Choosing(SpellBook::at(aim.spell)),
            Task::Ordering if !self.is_aiming() => return self.menu(),
            _ => self.put_down(),
        }
        Go::Stay
    }

    pub(super) fn menu(&self) -> Go {
        if self.is_embedded() {
            return Go::Back;
        }
        self.autosave();
        Go::open(match self.tutor {
            Some(_) => Menu::for_lesson(),
            None => Menu::for_match(self.table.clone(), self.seat_changes.clone()),
        })
    }

    pub(super) fn put_down(&mut self) {
        (self.task, self.cursor) = (Task::Ordering, None);
        // A finished piece has no phase to go back to, and stays as it is.
        self.turn.enter(self.table.active_view(), Phase::Moving).ok();
    }

    pub(super) fn act(&mut self, ui: &mut Ui, action: Action, shift: bool) -> Go {
        match action {
            _ if self.scene.adjust(action) => {}
            Action::Help => return Go::open(Help::default()),
            Action::Danger => self.shows_danger = !self.shows_danger,
            Action::Peek => self.peeking = true,
            Action::Centre => {
                let at = self.hand().map(|hand| hand.piece).or(self.scene.actor()).map(|piece| piece.at);
                at.into_iter().for_each(|at| self.scene.camera.centre_on(at));
            }
            Action::EndTurn if self.table.board().is_over() && self.tutor.is_none() => {
                return Go::open(Summary::new(self.table.clone()));
            }
            _ if self.awaits_orders() => self.command(ui, action, shift),
            _ => {}
        }
        Go::Stay
    }

    fn command(&mut self, ui: &mut Ui, action: Action, shift: bool) {
        let view = self.table.active_view();
        match (action, self.cursor.filter(|_| self.is_aiming())) {
            (Action::Confirm | Action::EndTurn, Some(at)) => self.point(ui, at, shift),
            (Action::Next, Some(at)) => {
                let tour = self.hand().map(Hand::tour).unwrap_or_default();
                let next = tour
                    .iter()
                    .position(|&stop| stop == at)
                    .map_or(0, |index| index + if shift { tour.len() - 1 } else { 1 });
                tour.get(next % tour.len().max(1)).into_iter().for_each(|&at| self.move_cursor(at));
            }
            (Action::Confirm | Action::Next, None) => {
                if action == Action::Next {
                    self.turn.next(view)
                } else {
                    self.turn.finish(view)
                }
                (self.task, self.cursor) = (Task::Ordering, None);
                self.turn.in_hand(view).into_iter().for_each(|piece| self.scene.camera.follow(piece.at));
                ui.sound(Sound::Select);
            }
            (Action::EndTurn, _) => self.end_turn(ui),
            (Action::Hint, _) => self.toggle_hint(),
            (Action::Undo, _) => self.undo(ui),
            (Action::Move, _) => self.put_down(),
            (Action::Book, _) => self.enter(ui, Phase::Casting),
            (Action::Fire, _) => self.enter(ui, Phase::Firing),
            (Action::Fly, _) => self.enter(ui, Phase::Flying),
            (Action::Aim, _) => self.change_aim(ui),
            (Action::GuardHigh, _) => self.guard(ui, Half::Upper),
            (Action::GuardLow, _) => self.guard(ui, Half::Lower),
            (Action::HelpUp, _) => self.help_up(ui),
            (Action::Look, _) => {
                let was_looking = matches!(self.task, Task::Looking);
                self.put_down();
                if let Some(at) = self.hand().map(|hand| hand.piece.at).filter(|_| !was_looking) {
                    self.task = Task::Looking;
                    self.move_cursor(at);
                }
            }
            _ => action.step().into_iter().for_each(|step| self.step(ui, step)),
        }
    }

    /// Goes into a phase, or out of it if the piece is in it already.
    fn enter(&mut self, ui: &mut Ui, phase: Phase) {
        let was = self.turn.phase();
        self.put_down();
        match self.turn.enter(self.table.active_view(), if was == phase { Phase::Moving } else { phase }) {
            Err(refusal) => self.complain(ui, None, refusal),
            Ok(()) if was == phase => {}
            Ok(()) if phase == Phase::Casting => {
                let advised = self.hint.as_ref().and_then(Hint::spell);
                self.task = Task::Choosing(advised.map(SpellBook::at).unwrap_or_default());
                ui.sound(Sound::Page);
            }
            Ok(()) => self.take_aim(),
        }
    }

    /// Starts to aim a spell chosen from the book, or casts it at once if it takes no target.
    pub(super) fn choose(&mut self, aim: Aim) {
        let Some(from) = self.hand().map(|hand| hand.piece.at) else { return };
        if self.table.board().ruleset[aim.spell].target.kind == TargetKind::Caster {
            return self.give(&[Command::Cast(Cast {
                to: None,
                illusion: aim.illusion,
                ..aim.cast(from, from)
            })]);
        }
        self.task = Task::Aiming(aim);
        self.take_aim();
    }

    fn take_aim(&mut self) {
        if let Some(at) = self.hand().map(|hand| hand.tour().first().copied().unwrap_or(hand.piece.at)) {
            self.move_cursor(at);
        }
    }

    fn move_cursor(&mut self, at: Square) {
        if self.table.board().tiles().contains(at) {
            (self.cursor, self.scene.look, self.complaint) = (Some(at), Some(at), None);
            self.scene.camera.follow(at);
        }
    }

    fn step(&mut self, ui: &mut Ui, (dx, dy): (i16, i16)) {
        let Some(hand) = self.hand() else { return };
        let space = hand.view.board.space();
        let beside = space.go(hand.piece.at, (dx, dy));
        let places = |aim: Aim| {
            aim.original.is_some() || hand.view.board.ruleset[aim.spell].target.kind == TargetKind::Beside
        };
        match self.cursor.filter(|_| self.is_aiming()) {
            _ if hand.aim.is_some_and(places) => self.point(ui, beside, false),
            Some(at) => self.move_cursor(space.go(at, (dx, dy))),
            None => self.obey(ui, hand.step(beside), beside),
        }
    }

    fn click(&mut self, ui: &mut Ui, at: Square, button: Button, shared: &mut Shared) {
        (self.scene.look, self.cursor) = (Some(at), Some(at));
        let board = self.table.board();
        let is_call = matches!(self.task, Task::Aiming(aim) if board.ruleset[aim.spell].calls().is_some());
        let is_own = board.piece_at(at).is_some_and(|piece| piece.side == board.active());
        let is_order = self.hand().is_some_and(|hand| is_own || self.is_aiming() || hand.order(at).is_ok());
        let takes_piece =
            is_own && !self.is_aiming() && self.hand().is_some_and(|hand| !hand.patients().contains(&at));
        match button {
            Button::Left if !takes_piece && !ui.confirms(at) => {}
            Button::Right if is_call => self.point(ui, at, true),
            Button::Right if self.is_aiming() => self.put_down(),
            Button::Right => {}
            Button::Left if is_order => self.point(ui, at, false),
            Button::Left => {
                let hand = self.hand().filter(|hand| hand.phase == Phase::Moving && hand.is_target(at));
                if let Some(refusal) = hand.and_then(|hand| hand.order(at).err()) {
                    self.complain(ui, Some(at), refusal);
                }
                if shared.centre_on_look {
                    self.scene.camera.centre_on(at);
                }
            }
        }
    }

    /// Confirms a square. With `bluff`, a Call is cast as an illusion even if it was chosen as real.
    fn point(&mut self, ui: &mut Ui, at: Square, bluff: bool) {
        let Some(hand) = self.hand() else { return };
        let (board, mut order) = (hand.view.board, hand.order(at));
        if matches!(hand.phase, Phase::Moving | Phase::Done)
            && !hand.patients().contains(&at)
            && board.piece_at(at).is_some_and(|piece| piece.side == hand.view.side)
        {
            ui.sound(Sound::Select);
            return self.select(at);
        }
        if let (Some(aim), Ok(Order { deed: Some(Command::Cast(cast)), .. })) = (hand.aim, &mut order) {
            let spell = &board.ruleset[aim.spell];
            cast.illusion = (aim.illusion || bluff) && spell.calls().is_some();
            if spell.target.kind == TargetKind::Item && board.items_at(at).len() > 1 {
                self.task = Task::Picking(*cast);
                return;
            }
            if spell.copies() && aim.original.is_none() {
                return self.choose(Aim { original: Some(at), ..aim });
            }
        }
        self.obey(ui, order, at);
    }

    pub(super) fn obey(&mut self, ui: &mut Ui, order: Result<Order, Refusal>, at: Square) {
        match (order, self.hand().map(|hand| hand.piece.at)) {
            (Ok(order), Some(from)) => {
                self.scene.look = Some(at);
                self.give(&order.commands(from).collect::<Vec<_>>());
            }
            (Err(refusal), _) => self.complain(ui, Some(at), refusal),
            (Ok(_), None) => {}
        }
    }

    pub(super) fn complain(&mut self, ui: &mut Ui, at: Option<Square>, refusal: Refusal) {
        let board = self.table.board();
        let at = at.filter(|&at| board.tiles().contains(at)).or(self.hand().map(|hand| hand.piece.at));
        let reason = if matches!(refusal, Refusal::Outside(_)) {
            "that is the edge".to_owned()
        } else {
            text::refusal(&board.ruleset, refusal)
        };
        self.complaint = at.map(|at| Complaint { at, reason, seconds: 1.6 });
        ui.sound(Sound::Refuse);
    }
}
