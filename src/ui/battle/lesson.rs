//! The strip above the board in which a lesson's steps are told, one at a time.

use super::Outcome;
use super::outbox::Outbox;
use crate::rules::Square;
use crate::session::{KnownMatch, LessonProgress, Request};
use crate::text;
use crate::ui::input::Key;
use crate::ui::keys::{ACTIONS, Keys};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, CAPTION};

/// Takes the strip that the lesson is told in from the top of the board.
pub fn make_room_for_lesson(board: &mut Rect) -> Rect {
    board.cut_top(88.).cut_top(82.)
}

/// The square that the present step points to.
pub fn square(known: &KnownMatch) -> Option<Square> {
    known.lesson.get(known.status().lesson?.done)?.at.map(Square::from)
}

/// `{book}` and the like become the key that is bound to that action.
fn with_keys(text: &str, keys: &Keys) -> String {
    ACTIONS.iter().fold(text.to_owned(), |text, &(action, ..)| {
        text.replace(&format!("{{{}}}", text::spelling(action)), &keys.key(action).to_string())
    })
}

pub fn show(
    ui: &mut Ui,
    strip: Rect,
    known: &KnownMatch,
    is_last: bool,
    keys: &Keys,
    outbox: &mut Outbox,
) -> Option<Outcome> {
    let LessonProgress { done, waits } = known.status().lesson?;
    let step = known.lesson.get(done);
    let (words, button) = match step {
        Some(_) if known.board().is_over() => {
            ("That went badly. Try it again.".to_owned(), Some("Start again"))
        }
        Some(step) => (with_keys(&step.say, keys), waits.then_some("Continue")),
        None if is_last => {
            ("Well done: that was the last lesson. The arena awaits.".to_owned(), Some("Finish"))
        }
        None => ("Well done. Go on when you are ready.".to_owned(), Some("Next lesson")),
    };
    let mut area = kit::panel(ui, strip, "", theme::VENOM);
    let key = if waits { Key::Enter } else { Key::Backspace };
    let button = button.map(|label| (area.cut_right(188.).cut_right(176.).centred(176., 38.), label));
    let mut heading = area.cut_top(20.);
    let is_pressed = match button {
        Some((place, label)) => kit::button(ui, place, Control::gold(label).id("continue").key(key)),
        // Not where Continue was, or a double click on that would throw the lesson away.
        None => kit::link(ui, &mut heading, "start_again", "Start again", key),
    };
    let progress = step.map_or("complete".to_owned(), |_| format!("{} of {}", done + 1, known.lesson.len()));
    ui.text(heading, &format!("{} · {progress}", known.name).to_uppercase(), CAPTION.colour(theme::VENOM));
    ui.paragraph(area, &words, BODY.size(15.));
    match step {
        _ if !(is_pressed || ui.pressed(key)) || outbox.is_waiting() => None,
        Some(_) if waits => {
            outbox.send(known.board().active(), Request::Continue);
            None
        }
        Some(_) => Some(Outcome::RestartLesson),
        None => Some(Outcome::NextLesson),
    }
}
