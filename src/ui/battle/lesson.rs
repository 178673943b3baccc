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
use crate::ui::paint::{Rect, RectExt, TextStyle};
use crate::ui::theme::{self, BODY, CAPTION};

/// Between the edge of the strip and what is in it.
const PADDING: [f32; 2] = [12., 6.];
const BUTTON: f32 = 170.;
const HEADING: TextStyle = CAPTION.colour(theme::VENOM);

/// Where the parts of the strip go.
struct Parts {
    heading: Rect,
    words: Rect,
    /// These two are apart, or a double click on Continue would throw the lesson away.
    onward: Rect,
    start_again: Rect,
}

impl Parts {
    /// The buttons are beside the words, or in a narrow strip under them.
    fn of(ui: &Ui, mut inner: Rect) -> Parts {
        let tall = ui.target(32.);
        let (onward, start_again) = if inner.w >= 500. {
            let mut column = inner.cut_right(BUTTON + 10.).cut_right(BUTTON);
            (column.cut_bottom(tall + 2.).cut_top(tall), column.cut_top(ui.target(22.)))
        } else {
            let mut row = inner.cut_bottom(tall + 9.).cut_bottom(tall + 3.).cut_top(tall);
            (row.cut_right(BUTTON), row.cut_left(if ui.is_compact() { 112. } else { BUTTON }))
        };
        let heading = inner.cut_top(20.);
        Parts { heading, words: inner, onward, start_again }
    }
}

fn style(ui: &Ui) -> TextStyle {
    BODY.size(if ui.is_compact() { 14. } else { 15. })
}

/// Takes the strip from the top of `room`. It is as tall as the longest step needs, so that the board stays still.
pub fn make_room(ui: &Ui, room: &mut Rect, known: &KnownMatch, keys: &Keys) -> Rect {
    let inner = room.inset(PADDING[0], PADDING[1]);
    let Parts { words, .. } = Parts::of(ui, inner);
    let now = known.status().lesson.map(|progress| words_for(known, progress, true));
    let height = |say: &str| ui.paragraph_height(words.w, &for_device(say, keys, Device::of(ui)), style(ui));
    let tallest = known.lesson.iter().map(|step| step.say.as_str()).chain(now.as_deref()).map(height);
    let needed = tallest.fold(0., f32::max) + inner.h - words.h;
    let needed = needed.max(ui.target(32.) + ui.target(22.) + 4.) + 2. * PADDING[1];
    // What a mod's lesson has to say beyond this is scrolled to.
    let height = needed.min(room.h * 0.56);
    room.cut_top(height + 6.).cut_top(height)
}

fn words_for(known: &KnownMatch, LessonProgress { done, snag, .. }: LessonProgress, is_last: bool) -> String {
    let step = known.lesson.get(done);
    let says = step.map_or("", |step| &step.say);
    match snag {
        Some(Snag::Lost) => "That went badly. Go back a little, and try it again.".to_owned(),
        Some(Snag::Stuck) => {
            "Something that this lesson needs is gone, so it cannot go on. Go back a little, and try it again.".to_owned()
        }
        Some(Snag::Astray) => format!("Not quite. {says}"),
        Some(Snag::Finished) => format!("End the turn first ({{end_turn}}). {says}"),
        None if step.is_some() => says.to_owned(),
        None if is_last => "Well done: that was the last lesson. The arena awaits.".to_owned(),
        None => "Well done. Go on when you are ready.".to_owned(),
    }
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
    let progress @ LessonProgress { done, waits, snag } = known.status().lesson?;
    let (step, words) = (known.lesson.get(done), words_for(known, progress, is_last));
    let goes_back = snag.is_some_and(|snag| snag != Snag::Finished);
    let label = match step {
        Some(_) if goes_back => Some("Try again"),
        Some(_) => waits.then_some("Continue"),
        None => Some(if is_last { "Finish" } else { "Next lesson" }),
    };

    ui.identify("lesson", strip);
    kit::panel(ui, strip, "", if goes_back { theme::WARNING } else { theme::VENOM });
    let mut parts = Parts::of(ui, strip.inset(PADDING[0], PADDING[1]));
    let key = if waits { Key::Enter } else { Key::Backspace };
    let is_pressed = match label {
        Some(label) => kit::button(ui, parts.onward, Control::gold(label).id("continue").key(key)),
        None if ui.is_compact() => {
            kit::button(ui, parts.start_again, Control::new("Start again").id("start_again"))
        }
        None => kit::link(ui, &mut parts.start_again, "start_again", "Start again", key),
    };
    let progress = step.map_or("complete".to_owned(), |_| format!("{} of {}", done + 1, known.lesson.len()));
    ui.text(parts.heading, &format!("{} · {progress}", known.name).to_uppercase(), HEADING);
    let (words, style) = (for_device(&words, keys, Device::of(ui)), style(ui));
    kit::scrolled(ui, ("lesson", done), parts.words, |ui, flow| kit::words(ui, flow, &words, style));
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
