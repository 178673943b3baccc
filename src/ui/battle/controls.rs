//! What clicks and keys do in a battle: they change the selection, or send a request.

use super::aids::Aids;
use super::bar::Pressed;

use super::item_picker::{self, ItemChoice};
use super::outbox::Outbox;
use super::selection::{Complaint, Mode, Selection, Situation};
use super::spellbook::{BookOutcome, SpellBook};
use super::{Outcome, end_of_turn, pad};
use crate::content::{Half, TargetKind};
use crate::orders::{self, ChosenSpell, Order, Selected};
use crate::rules::combat::duel;
use crate::rules::{Cast, Command, Phase, Refusal, Square, View, check, items};
use crate::session::{KnownMatch, Request, Venue};
use crate::sound::Sound;
use crate::text;
use crate::ui::app::Shared;
use crate::ui::input::{Button, Input, Key};
use crate::ui::keys::Action;
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Rect, Vec2};
use crate::ui::scene::{Hint, Scene};
use std::ops::ControlFlow;

/// How far the pointer must go for a press to be a drag, in units.
const DRAG: f32 = 6.;

/// The parts of a battle that one input can change.
pub struct Controls<'a> {
    pub known: &'a KnownMatch,
    pub scene: &'a mut Scene,
    pub selection: &'a mut Selection,
    pub aids: &'a mut Aids,
    pub outbox: &'a mut Outbox,
    pub ui: &'a mut Ui,
    pub shared: &'a Shared,
}

impl<'a> Controls<'a> {
    pub fn take_input(&mut self) -> Option<Outcome> {
        if let ControlFlow::Break(outcome) = pad::take_input(self) {
            return outcome;
        }
        if !self.selection.mode.is_list() {
            self.scene.steer(self.ui);
            let pointed = self.scene.pointed(self.ui);
            if self.ui.motion() != Vec2::ZERO && (pointed.is_some() || !self.selection.is_aiming()) {
                self.selection.cursor = pointed;
            }
            if let Some((at, button)) = self.take_click(pointed) {
                self.click(at, button);
            }
        }
        if self.ui.pressed(Key::Escape) {
            return self.back();
        }
        let keys = &self.shared.settings.keys;
        let action = |input| {
            if let Input::Key { key, shift } = input { Some((keys.action(key)?, shift)) } else { None }
        };
        self.ui.take(action).and_then(|(action, shift)| self.act(action, shift))
    }

    pub fn press(&mut self, button: Pressed) -> Option<Outcome> {
        let Pressed::Action(action) = button else { return Some(Outcome::Menu) };
        // The keys for these confirm and change the target while aiming, but the buttons mean what they say.
        if matches!(action, Action::Next | Action::EndTurn) && self.situation().awaits_orders {
            self.cancel();
        }
        self.act(action, false)
    }

    pub fn show_book(&mut self, board: Rect) {
        let Some(selected) = self.selected() else { return };
        let Mode::SpellBook(book) = &mut self.selection.mode else { return };
        match book.show(self.ui, board, selected, self.known.seat(selected.view.side).colour) {
            Some(BookOutcome::Chosen(spell)) => self.choose(spell),
            Some(BookOutcome::Closed) => self.cancel(),
            None => {}
        }
    }

    pub fn show_item_picker(&mut self) {
        let Mode::ItemPicker(cast) = self.selection.mode else { return };
        match item_picker::show(self.ui, self.known.board(), cast.to.unwrap_or(cast.from)) {
            Some(ItemChoice::Item(item)) => {
                self.send_commands([Command::Cast(Cast { item: Some(item), ..cast })])
            }
            Some(ItemChoice::Back) => _ = self.back(),
            None => {}
        }
    }

    /// The news behind the curtain, or the question before a turn is ended.
    pub fn show_dialog(&mut self) {
        let ends_turn = match &mut self.selection.mode {
            Mode::ReadingNews(news) => news.show(self.ui, self.known.seats()).then_some(false),
            Mode::ConfirmingEnd(warnings) => end_of_turn::ask(self.ui, warnings),
            _ => None,
        };
        if let Some(ends_turn) = ends_turn {
            self.selection.mode = Mode::Ordering;
            self.send_commands(ends_turn.then_some(Command::EndTurn));
        }
    }

    pub fn is_aiming_call(&self) -> bool {
        let ruleset = self.known.board().ruleset();
        matches!(self.selection.mode, Mode::Aiming(aim) if ruleset[aim.spell].calls().is_some())
    }

    /// A mouse's right button also drags the map, so it clicks only when it is lifted where it came down.
    fn take_click(&mut self, pointed: Option<Square>) -> Option<(Square, Button)> {
        let (pointer, right_press) = (self.ui.pointer(), &mut self.selection.right_press);
        right_press.take_if(|(_, from)| from.distance(pointer) > DRAG);
        if self.ui.input() == Some(Input::Release) {
            return right_press.take().map(|(at, _)| (at, Button::Right));
        }
        let (at, button) = (pointed?, self.ui.click(self.scene.camera().view)?);
        *right_press = (button == Button::Right && !self.ui.by_touch()).then_some((at, pointer));
        right_press.is_none().then_some((at, button))
    }

    fn situation(&self) -> Situation<'_> {
        Situation::new(self.known, self.scene, self.selection, self.aids, self.outbox)
    }

    pub fn selected(&self) -> Option<Selected<'a>> {
        self.selection.selected(self.known, self.situation().is_ready())
    }

    fn send(&mut self, request: Request) {
        self.outbox.send(self.known.board().active(), request);
    }

    /// Sends an order: at most a walk, and then one deed.
    fn send_commands(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.selection.mode = Mode::Ordering;
            self.send(Request::Play(command));
        }
    }

    /// One step back: from a target to the book, from the book to moving, and from there to the menu.
    pub fn back(&mut self) -> Option<Outcome> {
        match self.selection.mode {
            Mode::ItemPicker(Cast { spell, .. }) | Mode::Aiming(ChosenSpell { spell, .. }) => {
                self.selection.mode = Mode::SpellBook(SpellBook::at(spell))
            }
            Mode::Ordering if !self.selection.is_aiming() => return Some(Outcome::Menu),
            _ => self.cancel(),
        }
        None
    }

    pub fn cancel(&mut self) {
        (self.selection.mode, self.selection.cursor) = (Mode::Ordering, None);
        // A finished piece has no phase to go back to, and stays as it is.
        self.selection.selector.enter(self.known.active_view(), Phase::Moving).ok();
    }

    pub fn act(&mut self, action: Action, shift: bool) -> Option<Outcome> {
        match action {
            _ if self.scene.adjust(action) => {}
            Action::Help => return Some(Outcome::Help),
            Action::Danger => self.aids.shows_danger = !self.aids.shows_danger,
            Action::Peek => self.aids.peeking = true,
            Action::Centre => {
                let piece = self.selected().map(|selected| selected.piece).or(self.scene.actor());
                piece.map(|piece| piece.at).into_iter().for_each(|at| self.scene.camera().centre_on(at));
            }
            Action::EndTurn if self.known.board().is_over() && self.known.lesson.is_empty() => {
                return Some(Outcome::Summary);
            }
            _ if self.situation().awaits_orders => self.command(action, shift),
            _ => {}
        }
        None
    }

    fn command(&mut self, action: Action, shift: bool) {
        match (action, self.selection.aimed_at()) {
            (Action::Confirm | Action::EndTurn, Some(at)) => self.confirm_square(at, shift),
            (Action::Next, Some(at)) => self.aim_at_next(at, shift),
            (Action::Confirm, None) => self.change_piece(|it, view| it.selector.finish(view)),
            (Action::Next, None) if shift => self.change_piece(Selection::select_previous),
            (Action::Next, None) => self.change_piece(|it, view| it.selector.next(view)),
            (Action::EndTurn, _) => self.end_turn(),
            (Action::Hint, _) if self.known.venue != Venue::ThisMachine => self.ui.sound(Sound::Refuse),
            (Action::Hint, _) if self.aids.hint.is_some() => self.aids.hint = None,
            (Action::Hint, _) => {
                self.aids.hint = Some(Hint::Thinking);
                self.send(Request::Hint);
            }
            (Action::Undo, _) if self.known.status().can_undo => self.send(Request::Undo),
            (Action::Undo, _) => self.ui.sound(Sound::Refuse),
            (Action::Move, _) => self.cancel(),
            (Action::Book, _) if !self.known.own_sides().contains(self.known.board().active()) => {
                self.ui.sound(Sound::Refuse)
            }
            (Action::Book, _) => self.enter(Phase::Casting),
            (Action::Fire, _) => self.enter(Phase::Firing),
            (Action::Fly, _) => self.enter(Phase::Flying),
            (Action::Aim, _) => self.change_height(),
            (Action::GuardHigh, _) => self.guard(Half::Upper),
            (Action::GuardLow, _) => self.guard(Half::Lower),
            (Action::HelpUp, _) => self.help_up(),
            (Action::Ride, _) => self.ride(),
            (Action::Look, _) => self.toggle_looking(),
            _ => action.step().into_iter().for_each(|step| self.step(step)),
        }
    }

    fn aim_at_next(&mut self, at: Square, backwards: bool) {
        let targets_in_order = self.selected().map(Selected::targets_in_order).unwrap_or_default();
        let stride = if backwards { targets_in_order.len().saturating_sub(1) } else { 1 };
        let next = targets_in_order.iter().position(|&stop| stop == at).map_or(0, |index| index + stride);
        targets_in_order
            .get(next % targets_in_order.len().max(1))
            .into_iter()
            .for_each(|&at| self.move_cursor(at));
    }

    fn change_piece(&mut self, change: impl FnOnce(&mut Selection, View)) {
        let view = self.known.active_view();
        change(self.selection, view);
        (self.selection.mode, self.selection.cursor) = (Mode::Ordering, None);
        self.selection
            .selector
            .selected(view)
            .into_iter()
            .for_each(|piece| self.scene.camera().follow(piece.at));
        self.ui.sound(Sound::Select);
    }

    fn toggle_looking(&mut self) {
        let was_looking = matches!(self.selection.mode, Mode::Looking);
        self.cancel();
        if let Some(selected) = self.selected().filter(|_| !was_looking) {
            self.selection.mode = Mode::Looking;
            self.move_cursor(selected.piece.at);
        }
    }

    fn end_turn(&mut self) {
        self.cancel();
        let view = self.known.active_view();
        let is_waiting =
            view.board.wizard(view.side).is_some_and(|wizard| self.selection.selector.is_waiting(wizard));
        let mut warnings =
            orders::warnings(view, &self.known.narrator(), is_waiting && self.known.lesson.is_empty());
        // A thumb slips more easily than a finger finds Enter.
        if warnings.is_empty() && self.ui.pad.is_in_use() {
            warnings.push("The end of a turn cannot be undone.".to_owned());
        }
        if warnings.is_empty() {
            return self.send_commands([Command::EndTurn]);
        }
        self.selection.mode = Mode::ConfirmingEnd(warnings);
        self.ui.reset_focus();
    }

    /// Goes into a phase, or out of it if the piece is in it already.
    fn enter(&mut self, phase: Phase) {
        let was = self.selection.selector.phase();
        self.cancel();
        match self
            .selection
            .selector
            .enter(self.known.active_view(), if was == phase { Phase::Moving } else { phase })
        {
            Err(refusal) => self.complain(None, refusal),
            Ok(()) if was == phase => {}
            Ok(()) if phase == Phase::Casting => {
                let advised = self.aids.hint.as_ref().and_then(Hint::spell);
                self.selection.mode = Mode::SpellBook(advised.map(SpellBook::at).unwrap_or_default());
                self.ui.sound(Sound::Page);
            }
            Ok(()) => self.take_aim(),
        }
    }

    /// Starts to aim a spell chosen from the book. One that takes no target is cast at once, but a pad confirms it.
    fn choose(&mut self, chosen: ChosenSpell) {
        let Some(from) = self.selected().map(|selected| selected.piece.at) else { return };
        let takes_no_target = self.known.board().ruleset()[chosen.spell].target.kind == TargetKind::Caster;
        if takes_no_target && !self.ui.pad.is_in_use() {
            let cast = Cast { to: None, illusion: chosen.illusion, ..chosen.cast(from, from) };
            return self.send_commands([Command::Cast(cast)]);
        }
        self.selection.mode = Mode::Aiming(chosen);
        self.take_aim();
    }

    fn take_aim(&mut self) {
        if let Some(selected) = self.selected() {
            self.move_cursor(selected.targets_in_order().first().copied().unwrap_or(selected.piece.at));
        }
    }

    pub fn move_cursor(&mut self, at: Square) {
        if self.known.board().tiles().contains(at) {
            (self.selection.cursor, self.selection.complaint) = (Some(at), None);
            self.scene.look_at(at);
            self.scene.camera().follow(at);
        }
    }

    fn change_height(&mut self) {
        if duel::aims(self.known.board()).is_empty() {
            return self.complain(None, Refusal::NoHalves);
        }
        self.selection.height = match self.selection.height {
            None => Some(Half::Upper),
            Some(Half::Upper) => Some(Half::Lower),
            Some(Half::Lower) => None,
        };
        self.ui.sound(Sound::Select);
    }

    fn guard(&mut self, half: Half) {
        let Some(selected) = self.selected() else { return };
        let command = Command::Guard { from: selected.piece.at, half };
        match check::command(selected.view, command) {
            Ok(()) => self.send_commands([command]),
            Err(refusal) => self.complain(None, refusal),
        }
    }

    fn help_up(&mut self) {
        self.cancel();
        match self
            .selected()
            .and_then(|selected| selected.dying_friends().first().map(|&at| (selected.order(at), at)))
        {
            Some((order, at)) => self.carry_out(order, at),
            None => self.complain(None, Refusal::NobodyDying),
        }
    }

    fn ride(&mut self) {
        self.cancel();
        if let Some(selected) = self.selected() {
            self.carry_out(selected.ride(), selected.piece.at);
        }
    }

    fn step(&mut self, way: (i16, i16)) {
        let Some(selected) = self.selected() else { return };
        let board = selected.view.board;
        let beside = board.space().go(selected.piece.at, way);
        let places = |aim: ChosenSpell| {
            aim.original.is_some() || board.ruleset()[aim.spell].target.kind == TargetKind::Beside
        };
        match self.selection.aimed_at() {
            _ if self.ui.pad.is_in_use() => {
                self.move_cursor(board.space().go(self.selection.cursor.unwrap_or(selected.piece.at), way))
            }
            _ if selected.aim.is_some_and(places) => self.confirm_square(beside, false),
            Some(at) => self.move_cursor(board.space().go(at, way)),
            None => self.carry_out(selected.step(beside), beside),
        }
    }

    fn click(&mut self, at: Square, button: Button) {
        self.selection.cursor = Some(at);
        self.scene.look_at(at);
        let (board, selected, is_aiming) = (self.known.board(), self.selected(), self.selection.is_aiming());
        let is_own = board.piece_at(at).is_some_and(|piece| piece.side == board.active());
        let is_order = selected.is_some_and(|selected| is_own || is_aiming || selected.order(at).is_ok());
        let takes_piece =
            is_own && !is_aiming && selected.is_some_and(|selected| !selected.dying_friends().contains(&at));
        match button {
            Button::Left if !takes_piece && !kit::confirms(self.ui, at) => {}
            Button::Right if self.is_aiming_call() => self.confirm_square(at, true),
            Button::Right if is_aiming => self.cancel(),
            Button::Right => {}
            Button::Left if is_order => self.confirm_square(at, false),
            Button::Left => {
                let striker =
                    selected.filter(|selected| selected.phase == Phase::Moving && selected.is_target(at));
                if let Some(refusal) = striker.and_then(|striker| striker.order(at).err()) {
                    self.complain(Some(at), refusal);
                }
                if self.shared.centre_on_look {
                    self.scene.camera().centre_on(at);
                }
            }
        }
    }

    /// Confirms a square. With `bluff`, a Call is cast as an illusion even if it was chosen as real.
    pub fn confirm_square(&mut self, at: Square, bluff: bool) {
        let Some(selected) = self.selected() else { return };
        let (board, mut order) = (selected.view.board, selected.order(at));
        if matches!(selected.phase, Phase::Moving | Phase::Done)
            && !selected.dying_friends().contains(&at)
            && board.piece_at(at).is_some_and(|piece| piece.side == selected.view.side)
        {
            self.ui.sound(Sound::Select);
            return self.selection.select(selected.view, self.scene, at);
        }
        if let (Some(aim), Ok(Order { deed: Some(Command::Cast(cast)), .. })) = (selected.aim, &mut order) {
            let spell = &board.ruleset()[aim.spell];
            cast.illusion = (aim.illusion || bluff) && spell.calls().is_some();
            if spell.target.kind == TargetKind::Item && items::items_at(board, at).len() > 1 {
                self.selection.mode = Mode::ItemPicker(*cast);
                return;
            }
            if spell.copies() && aim.original.is_none() {
                return self.choose(ChosenSpell { original: Some(at), ..aim });
            }
        }
        self.carry_out(order, at);
    }

    fn carry_out(&mut self, order: Result<Order, Refusal>, at: Square) {
        match (order, self.selected()) {
            (Ok(order), Some(selected)) => {
                self.scene.look_at(at);
                self.send_commands(order.commands(selected.piece.at));
            }
            (Err(refusal), _) => self.complain(Some(at), refusal),
            (Ok(_), None) => {}
        }
    }

    fn complain(&mut self, at: Option<Square>, refusal: Refusal) {
        let board = self.known.board();
        let at =
            at.filter(|&at| board.tiles().contains(at)).or(self.selected().map(|selected| selected.piece.at));
        let reason = match refusal {
            Refusal::Outside(_) => "that is the edge".to_owned(),
            _ => text::refusal(board.ruleset(), refusal),
        };
        self.selection.complaint = at.map(|at| Complaint { at, reason, seconds: 1.6 });
        self.ui.sound(Sound::Refuse);
    }
}
