//! The strip above the board in which a lesson's steps are told, one at a time.

use super::Outcome;
use super::outbox::Outbox;
use crate::rules::Square;
use crate::session::{KnownMatch, LessonProgress, Request, Snag};
use crate::text;
use crate::ui::input::Key;
use crate::ui::keys::{ACTIONS, Action, Keys};
use crate::ui::kit::pad::Device;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, CAPTION};

/// Takes the strip that the lesson is told in from the top of the board.
pub fn make_room(board: &mut Rect) -> Rect {
    board.cut_top(88.).cut_top(82.)
}

/// The square that the present step points to.
pub fn square(known: &KnownMatch) -> Option<Square> {
    known.lesson.get(known.status().lesson?.done)?.at.map(Square::from)
}

/// `{book}` and the like become the key that is bound to that action, and `{click|tap|press}` one of its parts, of
/// which a pad's may be left out. A finger has no keys, so for it they are left out of brackets, and elsewhere become
/// the names of their buttons.
fn for_device(text: &str, keys: &Keys, device: Device) -> String {
    let text = ACTIONS.iter().fold(text.to_owned(), |text, &(action, _, name)| {
        let mark = format!("{{{}}}", text::spelling(action));
        match device == Device::Finger {
            true => {
                text.replace(&format!(" ({mark})"), "").replace(&mark, button_name(action).unwrap_or(name))
            }
            false => text.replace(&mark, &device.name(keys, action)),
        }
    });
    let mut parts = text.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| {
        match part.split_once('}').and_then(|(choice, rest)| Some((choice.split_once('|')?, rest))) {
            Some(((mouse, others), rest)) => {
                let (finger, pad) = others.split_once('|').unwrap_or((others, mouse));
                all + [mouse, finger, pad][device as usize] + rest
            }
            None => all + "{" + part,
        }
    })
}

/// Where it is not the action's own name.
fn button_name(action: Action) -> Option<&'static str> {
    let names = [(Action::Book, "Cast"), (Action::Fly, "Fly"), (Action::Next, "Next"), (Action::Aim, "Aim")];
    names.into_iter().find(|&(named, _)| named == action).map(|(_, name)| name)
}

pub fn show(
    ui: &mut Ui,
    strip: Rect,
    known: &KnownMatch,
    is_last: bool,
    keys: &Keys,
    outbox: &mut Outbox,
) -> Option<Outcome> {
    let LessonProgress { done, waits, snag } = known.status().lesson?;
    let step = known.lesson.get(done);
    let says = step.map_or("", |step| &step.say);
    let words = match snag {
        Some(Snag::Lost) => "That went badly. Go back a little, and try it again.".to_owned(),
        Some(Snag::Stuck) => {
            "Something that this lesson needs is gone, so it cannot go on. Go back a little, and try it again.".to_owned()
        }
        Some(Snag::Astray) => format!("Not quite. {says}"),
        Some(Snag::Finished) => format!("End the turn first ({{end_turn}}). {says}"),
        None if step.is_some() => says.to_owned(),
        None if is_last => "Well done: that was the last lesson. The arena awaits.".to_owned(),
        None => "Well done. Go on when you are ready.".to_owned(),
    };
    let goes_back = snag.is_some_and(|snag| snag != Snag::Finished);
    let label = match step {
        Some(_) if goes_back => Some("Try again"),
        Some(_) => waits.then_some("Continue"),
        None => Some(if is_last { "Finish" } else { "Next lesson" }),
    };

    let mut area = kit::panel(ui, strip, "", if goes_back { theme::WARNING } else { theme::VENOM });
    let key = if waits { Key::Enter } else { Key::Backspace };
    let button = label.map(|label| (area.cut_right(188.).cut_right(176.).centred(176., 38.), label));
    let mut heading = area.cut_top(20.);
    let is_pressed = match button {
        Some((place, label)) => kit::button(ui, place, Control::gold(label).id("continue").key(key)),
        // Not where Continue was, or a double click on that would throw the lesson away.
        None => kit::link(ui, &mut heading, "start_again", "Start again", key),
    };
    let progress = step.map_or("complete".to_owned(), |_| format!("{} of {}", done + 1, known.lesson.len()));
    ui.text(heading, &format!("{} · {progress}", known.name).to_uppercase(), CAPTION.colour(theme::VENOM));
    let words = for_device(&words, keys, Device::of(ui));
    ui.paragraph(area, &words, BODY.size(15.));
    // Older settings may have bound Backspace to an action.
    let is_keyed = (waits || keys.action(key).is_none()) && ui.pressed(key);
    match step {
        _ if !(is_pressed || is_keyed) || outbox.is_waiting() => None,
        Some(_) if waits => {
            outbox.send(known.board().active(), Request::Continue);
            None
        }
        Some(_) if goes_back => Some(Outcome::RetryStep),
        Some(_) => Some(Outcome::RestartLesson),
        None => Some(Outcome::NextLesson),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    #[test]
    fn words_fit_the_device() {
        let say = "{Click|Tap|Take} it{ (or press {next})|}, open the book ({book}) or press {fly}. {x} {";
        assert_eq!(
            [Device::Mouse, Device::Finger, Device::Pad].map(|device| for_device(
                say,
                &Keys::default(),
                device
            )),
            [
                "Click it (or press Tab), open the book (S) or press T. {x} {",
                "Tap it, open the book or press Fly. {x} {",
                "Take it (or press RB), open the book (X) or press RT\u{a0}›\u{a0}Fly. {x} {"
            ]
        );
    }

    #[test]
    fn no_shipped_lesson_tells_a_finger_or_a_pad_to_click_or_point() {
        for (file, scenario) in Content::tutorial().unwrap().scenarios.iter() {
            let words = |step: &crate::content::LessonStep| {
                [Device::Finger, Device::Pad].map(|device| for_device(&step.say, &Keys::default(), device))
            };
            let all = scenario.lesson.iter().flat_map(words).collect::<String>().to_lowercase();
            assert!(
                ["click", "point at", "shift", "{"].iter().all(|word| !all.contains(word)),
                "{file}: {all}"
            );
        }
    }
}
