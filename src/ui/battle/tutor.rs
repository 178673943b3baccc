//! Lessons: a scenario whose steps are told one at a time above the board.

use super::Battle;
use crate::content::{Goal, Scenario, Step};
use crate::rules::{Board, Command, Feature, Square};
use crate::sound::Sound;
use crate::text;
use crate::ui::app::{Go, Shared};
use crate::ui::input::Key;
use crate::ui::keys::{ACTIONS, Keys};
use crate::ui::kit::{Control, Ui};
use crate::ui::paint::{Area, Rect};
use crate::ui::theme::{self, BODY, CAPTION};

/// Takes the strip that the lesson is told in from the top of the board.
pub fn make_room_for_lesson(board: &mut Rect) -> Rect {
    board.cut_top(88.).cut_top(82.)
}

pub struct Tutor {
    steps: Vec<Step>,
    done: usize,
}

impl Tutor {
    pub fn new(scenario: &Scenario) -> Option<Tutor> {
        (!scenario.lesson.is_empty()).then(|| Tutor { steps: scenario.lesson.clone(), done: 0 })
    }

    pub fn square(&self) -> Option<Square> {
        self.steps.get(self.done)?.at.map(Square::from)
    }

    /// Whether all that is asked is to read, and go on to the next step or lesson.
    fn waits(&self, board: &Board) -> bool {
        self.steps.get(self.done).is_none_or(|step| step.until == Goal::Read && !board.is_over())
    }

    /// Moves on if the player's `command` was what the step asked for.
    pub fn watch(&mut self, command: Command, board: &Board) {
        let asked = self.steps.get(self.done).is_some_and(|step| match (step.until, command) {
            (Goal::Cast, Command::Cast(_))
            | (Goal::Fire, Command::Fire { .. })
            | (Goal::Attack, Command::Attack { .. })
            | (Goal::Guard, Command::Guard { .. })
            | (Goal::Help, Command::Help { .. })
            | (Goal::Fly, Command::Fly { .. }) => true,
            (Goal::Bluff, Command::Cast(cast)) => cast.illusion,
            (goal, command) => (goal, command) == (Goal::EndTurn, Command::EndTurn),
        });
        self.pass(usize::from(asked), board);
    }

    /// Moves on by `steps`, and past any that are met already.
    pub fn pass(&mut self, steps: usize, board: &Board) {
        self.done += steps;
        while self.steps.get(self.done).is_some_and(|step| is_met(step, board)) {
            self.done += 1;
        }
    }
}

/// The learner plays the first side.
fn is_met(step: &Step, board: &Board) -> bool {
    let at = step.at.map(Square::from).filter(|&at| board.tiles().contains(at));
    let is_mine = at.and_then(|at| board.piece_at(at)).map(|piece| piece.side.index() == 0);
    match step.until {
        _ if board.is_over() => {
            board.winners().is_some_and(|winners| winners.iter().any(|side| side.index() == 0))
        }
        Goal::Reach => is_mine == Some(true),
        Goal::Clear => {
            is_mine != Some(false)
                && at.is_some_and(|at| !matches!(board.tiles()[at].feature, Some(Feature::Mirkwood { .. })))
        }
        _ => false,
    }
}

/// `{book}` and the like become the key that is bound to that action.
fn with_keys(text: &str, keys: &Keys) -> String {
    ACTIONS.iter().fold(text.to_owned(), |text, &(action, ..)| {
        text.replace(&format!("{{{}}}", text::spelling(action)), &keys.key(action).to_string())
    })
}

impl Battle {
    pub(super) fn lesson_waits(&self) -> bool {
        self.tutor.as_ref().is_some_and(|tutor| tutor.waits(self.table.board()))
    }

    pub(super) fn show_tutor(&mut self, ui: &mut Ui, strip: Rect, shared: &mut Shared) -> Go {
        let (start, board) = (self.table.start(), self.table.board());
        let Some(tutor) = &mut self.tutor else { return Go::Stay };
        let (step, lessons) = (tutor.steps.get(tutor.done), &shared.tutorial.scenarios);
        let this = lessons.iter().position(|(_, lesson)| lesson.name == start.name);
        let next = this.map(|this| this + 1).filter(|&next| next < lessons.len());
        let (words, button) = match step {
            Some(_) if board.is_over() => ("That went badly. Try it again.".to_owned(), Some("Start again")),
            Some(step) => {
                (with_keys(&step.say, &shared.settings.keys), tutor.waits(board).then_some("Continue"))
            }
            None if next.is_some() => {
                ("Well done. Go on when you are ready.".to_owned(), Some("Next lesson"))
            }
            None => ("Well done: that was the last lesson. The arena awaits.".to_owned(), Some("Finish")),
        };
        if step.is_none() && shared.settings.lessons.insert(start.name.clone()) {
            ui.sound(Sound::Boon);
        }

        let mut area = ui.panel(strip, "", theme::VENOM);
        let key = if tutor.waits(board) { Key::Enter } else { Key::Backspace };
        let button = button.map(|label| (area.cut_right(188.).cut_right(176.).centred(176., 38.), label));
        let mut heading = area.cut_top(20.);
        let is_pressed = match button {
            Some((place, label)) => ui.button(place, Control::gold(label).key(key)),
            // Not where Continue was, or a double click on that would throw the lesson away.
            None => ui.link(&mut heading, "Start again", key),
        };
        let progress =
            step.map_or("complete".to_owned(), |_| format!("{} of {}", tutor.done + 1, tutor.steps.len()));
        ui.text(
            heading,
            &format!("{} · {progress}", start.name).to_uppercase(),
            CAPTION.colour(theme::VENOM),
        );
        ui.paragraph(area, &words, BODY.size(15.));
        match (step, next) {
            _ if !(is_pressed || ui.pressed(key)) => Go::Stay,
            (Some(_), _) if tutor.waits(board) => {
                tutor.pass(1, board);
                Go::Stay
            }
            (Some(_), _) => shared.play(self.table.rematch(start.seed.unwrap_or(0))),
            (None, Some(next)) => shared.teach(next),
            (None, None) => Go::Title,
        }
    }
}
