//! A puzzle on the battle screen, and the mark for the plan.

use super::{id, name};
use crate::puzzles::{Attempt, Mark, Solved, Unplayable};
use crate::rules::{Command, PlayerState, Sides};
use crate::session::{MatchState, Request, Session, Status, Update};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Battle, Header, Outcome};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::scene::Scene;
use crate::ui::screens::{Help, Menu};
use crate::ui::theme::{self, BODY, HEADING, LABEL};
use std::cell::Cell;
use std::rc::Rc;

/// The seconds between the steps of a plan that is shown, and before the mark.
const PAUSE: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
enum Aid {
    None,
    Hinted,
    /// The best plan plays itself.
    Shown,
}

pub struct Trial {
    index: usize,
    /// For the battle's names and colours. It is never played in.
    start: MatchState,
    attempt: Attempt,
    battle: Battle,
    aid: Aid,
    /// For how long the battle has had nothing to show.
    rested: f32,
    /// Set by the menu.
    starts_again: Rc<Cell<bool>>,
}

pub fn open(shared: &mut Shared, index: usize) -> Go {
    Trial::new(shared, index).map_or(Go::Stay, Go::open)
}

impl Trial {
    /// It tells the player why, if the puzzle cannot be played.
    fn new(shared: &mut Shared, index: usize) -> Option<Trial> {
        let (content, title) = (&shared.content, name(&shared.content, index));
        let trial =
            Attempt::new(&content.ruleset, &content.puzzles[index].1, Attempt::BUDGET).and_then(|attempt| {
                let start =
                    MatchState::begin(content, attempt.scenario().clone()).map_err(Unplayable::Flawed)?;
                let (battle, starts_again) = (battle(&start), Rc::default());
                Ok(Trial { index, start, attempt, battle, aid: Aid::None, rested: 0., starts_again })
            });
        trial.map_err(|why| shared.notify(format!("“{title}” cannot be played: {why}."))).ok()
    }

    fn start_again(&mut self, aid: Aid) {
        self.attempt.start_again();
        (self.battle, self.aid, self.rested) = (battle(&self.start), aid, 0.);
    }

    fn answer(&mut self, ui: &mut Ui, shared: &mut Shared, request: Request) {
        let side = self.start.board().active();
        let update = match request {
            Request::Play(command) => {
                let events = Some(self.attempt.play(command)).filter(|events| !events.is_empty());
                events.map(|events| Update::Played { side, command: Some(command), events })
            }
            Request::Undo => self.attempt.undo().map(|command| {
                let state = Box::new(PlayerState::new(self.attempt.game(), side.into()));
                Update::Undone { actor: command.actor(), state }
            }),
            Request::Hint => {
                let (advice, aid) = (self.attempt.advice(), &mut self.aid);
                let first = advice.first().copied().unwrap_or(Command::EndTurn);
                *aid = Aid::Hinted;
                let then =
                    advice.get(1).copied().filter(|then| advice.len() == 2 && then.actor() == first.target());
                Some(Update::Hint { side, first, then })
            }
            _ => None,
        };
        let status = Status { can_undo: self.attempt.can_undo(), ..self.battle.known().status() };
        for update in update.into_iter().chain([Update::Status(status)]) {
            self.battle.receive(ui, shared, &update);
        }
        self.rested = 0.;
        if self.aid == Aid::None && self.attempt.mark().is_some_and(Mark::is_best) {
            let notice = Solved::add(&shared.store, &id(&shared.content, self.index));
            notice.into_iter().for_each(|notice| shared.notify(notice));
        }
    }

    /// Once the last of the plan has been seen.
    fn mark(&self) -> Option<Mark> {
        self.attempt.mark().filter(|_| self.rested >= PAUSE)
    }

    fn show_mark(&mut self, ui: &mut Ui, shared: &mut Shared, mark: Mark) -> Go {
        let (title, words) = match (self.aid, mark.is_best()) {
            (Aid::None, true) => ("Solved", "No plan has a better chance."),
            (Aid::Hinted, true) => ("Solved, with a hint", "Play it with no hint, and it counts."),
            (Aid::Shown, _) => ("The best plan", "Play it yourself, and it counts."),
            (_, false) => ("There is a better plan", "Try another order, another square or another spell."),
        };
        let (is_done, has_next) =
            (self.aid == Aid::None && mark.is_best(), self.index + 1 < shared.content.puzzles.len());
        let back = Control::new("Puzzles").id("back").key(Key::Escape);
        let footer = match is_done {
            true => {
                vec![back, Control::gold("Next puzzle").id("next_puzzle").key(Key::Enter).enabled(has_next)]
            }
            false => vec![
                back,
                Control::new("Show me").id("show_me"),
                Control::gold("Try again").id("retry").key(Key::Enter),
            ],
        };
        let ([plan, best], name) = (mark.shown(), name(&shared.content, self.index));
        let body = |ui: &mut Ui, flow: &mut Rect| {
            kit::words(ui, flow, &name, HEADING.size(18.).centre());
            if self.aid != Aid::Shown {
                draw_chance(ui, flow, "Your plan", plan, mark.is_best());
            }
            draw_chance(ui, flow, "The best plan", best, true);
            kit::words(ui, flow, words, BODY.centre());
        };
        match Dialog::new(title, 540.).footer(&footer).show(ui, body).1 {
            Some("back") => return Go::Back,
            Some("retry") => self.start_again(Aid::None),
            Some("show_me") => self.start_again(Aid::Shown),
            Some(_) => Trial::new(shared, self.index + 1).into_iter().for_each(|next| *self = next),
            None => {}
        }
        Go::Stay
    }
}

fn battle(start: &MatchState) -> Battle {
    let (_, known) = Session::new(start.clone()).join(Sides::from(start.board().active()));
    Battle::new(known, &crate::session::history(start), Header::None)
}

fn draw_chance(ui: &mut Ui, flow: &mut Rect, whose: &str, percent: u8, is_best: bool) {
    let (mut row, colour) = (flow.cut_top(34.), if is_best { theme::GOLD } else { theme::MUTED });
    ui.text(row.cut_left(118.), whose, LABEL);
    ui.text(row.cut_right(64.), &format!("{percent}%"), HEADING.size(18.).colour(colour).right());
    let bar = row.centred(row.w, 10.);
    ui.rounded(bar, 5., theme::WELL);
    ui.rounded(Rect { w: (bar.w * f32::from(percent) / 100.).max(10.), ..bar }, 5., colour);
}

impl Screen for Trial {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if self.mark().is_some() || self.aid == Aid::Shown || ui.is_covered() {
            ui.beneath(|ui| _ = self.battle.show(ui, shared));
            return self.mark().map_or(Go::Stay, |mark| self.show_mark(ui, shared, mark));
        }
        let outcome = self.battle.show(ui, shared);
        for (_, request) in self.battle.take_requests() {
            // A marked plan takes no more orders, but a key still skips its ending.
            if self.attempt.mark().is_none() {
                self.answer(ui, shared, request);
            }
            self.battle.answered();
        }
        let starts_again = self.starts_again.clone();
        let again = move || {
            starts_again.set(true);
            Go::Resume
        };
        match outcome {
            Some(Outcome::Menu) => {
                Go::open(Menu::offering(Control::new("Start again").id("retry"), Some(again), ""))
            }
            Some(Outcome::Help) => Go::open(Help::default()),
            _ => Go::Stay,
        }
    }

    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if self.starts_again.take() {
            self.start_again(Aid::None);
            ui.sound(Sound::Undo);
        }
        self.battle.advance(ui, shared, seconds);
        self.rested = if self.battle.is_busy() { 0. } else { self.rested + seconds };
        let is_over = self.attempt.mark().is_some();
        ui.keep_lively(if is_over { self.mark().is_none() } else { self.aid == Aid::Shown });
        if self.aid == Aid::Shown && !is_over && self.rested >= PAUSE {
            let command = self.attempt.advice().first().copied().unwrap_or(Command::EndTurn);
            self.answer(ui, shared, Request::Play(command));
        }
        Go::Stay
    }

    fn is_stale_after_reload(&self) -> bool {
        true
    }

    fn scene(&self) -> Option<&Scene> {
        Some(self.battle.scene())
    }
}
