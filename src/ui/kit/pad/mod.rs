//! Playing by gamepad. Its buttons are turned into keys and clicks, so that few screens need to know of it.

mod caps;
mod keyboard;
mod seating;

pub use caps::{Device, draw_button, draw_popup, legend};
pub use seating::draw_seat;

use super::Ui;
use crate::host::PadButton;
use crate::ui::input::{Button, Input, Key, PadEvent, PadNumber};
use crate::ui::paint::{Tone, Vec2, vec2};
use crate::ui::theme;
use keyboard::Keyboard;
use seating::Seating;

/// What the buttons do on the top screen.
#[derive(Clone, Default)]
pub enum Scheme {
    #[default]
    Menus,
    /// The book or the menu of actions, over a board whose buttons are out of reach. X chooses an illusion.
    List,
    /// A plays and pauses.
    Replay,
    /// Buttons come as [`Key::Pad`]. Each of these keys is shown as the button that does its job.
    Board(Vec<(Key, PadButton)>),
}

#[derive(Default)]
pub struct Pad {
    /// Whether a pad was pressed more lately than a key, the mouse or the screen.
    is_in_use: bool,
    /// Whether the right stick was moved more lately than the left, so that A clicks.
    is_pointing: bool,
    /// Where the pointer was when it was last put away.
    parked: Option<Vec2>,
    /// The pad whose left trigger is down.
    peeker: Option<PadNumber>,
    /// That of this run so far, and that of the last run.
    scheme: Scheme,
    last_scheme: Scheme,
    keyboard: Option<Keyboard>,
    seating: Seating,
    notice: Option<String>,
}

impl Pad {
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// Whether a text is left alone until the keyboard is opened on it, so that directions pass it by.
    pub(super) fn spares_text(&self) -> bool {
        self.is_in_use && self.keyboard.is_none()
    }

    /// That a pad has come or gone.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}

pub fn use_scheme(ui: &mut Ui, scheme: Scheme) {
    if !ui.covered {
        ui.pad.scheme = scheme;
    }
}

/// Says whose turn it is among the people called `names`, so that only their pad is heard.
pub fn await_seat(ui: &mut Ui, names: Vec<String>, turn: usize) {
    if !ui.covered {
        ui.pad.seating.await_seat(names, turn);
    }
}

/// Lets `button` be taken for `key` in the rest of this run.
pub fn stand_in(ui: &mut Ui, button: PadButton, key: Key) {
    if ui.pressed(Key::Pad(button)) {
        ui.input = Some(plain(key));
    }
}

/// What `input` is to the screen as it was last run, if anything.
pub fn translate(ui: &mut Ui, input: Input) -> Option<Input> {
    match input {
        Input::Pad(number, event) => hear(ui, number, event),
        Input::KeyUp | Input::Release => Some(input),
        _ => {
            (ui.pad.is_in_use, ui.pad.is_pointing, ui.pad.keyboard) = (false, false, None);
            Some(input)
        }
    }
}

fn hear(ui: &mut Ui, number: PadNumber, event: PadEvent) -> Option<Input> {
    let ends_peek = ui.pad.peeker.take_if(|it| *it == number && event == PadEvent::Release(PadButton::LT));
    if ends_peek.is_none() && !ui.pad.seating.admits(number, event) {
        return None;
    }
    match event {
        PadEvent::Plugged => {
            ui.pad.notice = Some(format!("{number} is connected."));
            take_up(ui, false);
            None
        }
        PadEvent::Unplugged => {
            ui.pad.notice = Some(format!("{number} is unplugged."));
            if ui.pad.seating.is_empty() {
                (ui.pad.is_in_use, ui.pad.is_pointing, ui.pad.keyboard) = (false, false, None);
            }
            None
        }
        PadEvent::Point(_) if ui.pad.keyboard.is_some() => None,
        PadEvent::Point(motion) => {
            take_up(ui, true);
            let screen = ui.screen();
            let from = Some(ui.pointer).filter(|&at| screen.contains(at)).or(ui.pad.parked);
            let to = from.unwrap_or(screen.center()) + motion * screen.h;
            ui.move_pointer(to.min(screen.size() - 1.).max(Vec2::ZERO));
            None
        }
        PadEvent::Step(key) => {
            take_up(ui, false);
            match (&mut ui.pad.keyboard, &ui.pad.last_scheme, key) {
                (Some(keyboard), ..) => {
                    key.direction().into_iter().for_each(|way| keyboard.step(way));
                    None
                }
                (_, Scheme::Board(_), _) => Some(plain(key)),
                (.., Key::Keypad(digit)) => Some(plain(if digit > 5 { Key::Up } else { Key::Down })),
                _ => Some(plain(key)),
            }
            .map(|input| unless_binding(ui, input))
        }
        PadEvent::Press(button) => {
            take_up(ui, ui.pad.is_pointing);
            ui.pad.peeker = ui.pad.peeker.or((button == PadButton::LT).then_some(number));
            press(ui, button).map(|input| unless_binding(ui, input))
        }
        // Letting go of anything else would end the peek too.
        PadEvent::Release(_) | PadEvent::Rest if ui.pad.peeker.is_some() && ui.held.is_none() => None,
        PadEvent::Release(_) | PadEvent::Rest => {
            Some(if ui.held.is_some() { Input::Release } else { Input::KeyUp })
        }
    }
}

/// Shows either the pointer or the focus, so that it is plain what A would press.
fn take_up(ui: &mut Ui, is_pointing: bool) {
    (ui.pad.is_in_use, ui.pad.is_pointing, ui.focus.shown) = (true, is_pointing, !is_pointing);
    if !is_pointing && ui.screen().contains(ui.pointer) {
        ui.pad.parked = Some(std::mem::replace(&mut ui.pointer, Vec2::splat(-1.)));
    }
}

/// While the settings wait for a key to bind, a pad can only call that off.
fn unless_binding(ui: &Ui, input: Input) -> Input {
    if ui.wants_keys && ui.typed().is_none() { plain(Key::Escape) } else { input }
}

fn press(ui: &mut Ui, button: PadButton) -> Option<Input> {
    use PadButton::*;
    if ui.pad.keyboard.is_some() {
        return keyboard::press(ui, button);
    }
    let (is_pointing, field) = (ui.pad.is_pointing, ui.typing.area());
    let is_on_text = field.is_some_and(|field| if is_pointing { ui.hovers(field) } else { ui.navigable });
    let shifted = |key| Input::Key { key, shift: true };
    Some(match (button, &ui.pad.last_scheme) {
        (A | X, _) if is_on_text || (button == X && field.is_some() && !is_pointing) => {
            ui.pad.keyboard = Some(Keyboard::over(ui.typed()?));
            return None;
        }
        (A, _) if is_pointing => Input::Press(Button::Left),
        (X, Scheme::Menus) if is_pointing => Input::Press(Button::Right),
        (LB | RB, _) if is_pointing => Input::Wheel(if button == LB { 1 } else { -1 }),
        (_, Scheme::Board(_)) => plain(Key::Pad(button)),
        (A, Scheme::Replay) => plain(Key::SPACE),
        (LT, Scheme::Replay) => plain(Key::Home),
        (RT, Scheme::Replay) => plain(Key::End),
        (A, _) => plain(Key::Enter),
        (B, _) => plain(Key::Escape),
        (X, Scheme::List) => shifted(Key::Enter),
        (X, _) => plain(Key::Backspace),
        (Y | Start, Scheme::List) => return None,
        (Y | Start, _) => {
            // With no ring showing, Enter goes to the button that is marked with it.
            (ui.focus.shown, ui.wants_keys) = (false, ui.wants_keys && field.is_none());
            plain(Key::Enter)
        }
        (LB, _) => shifted(Key::Tab),
        (RB, _) => plain(Key::Tab),
        (LT, _) => plain(Key::PageUp),
        (RT, _) => plain(Key::PageDown),
        (View, Scheme::Menus) => plain(Key::Control('z')),
        _ => return None,
    })
}

fn plain(key: Key) -> Input {
    Input::Key { key, shift: false }
}

/// Ends a run: draws the keyboard or the pointer over all else, and keeps what the screen has said for the next input.
pub fn show(ui: &mut Ui) {
    ui.pad.last_scheme = std::mem::take(&mut ui.pad.scheme);
    ui.pad.seating.end_run();
    if !ui.pad.is_in_use {
        return;
    }
    ui.focus.shown = !ui.pad.is_pointing;
    keyboard::show(ui);
    if ui.pad.is_pointing && ui.pad.keyboard.is_none() {
        let tip = ui.pointer;
        let arrow =
            |from: Vec2, size: f32| [vec2(0., 0.), vec2(0.72, 0.7), vec2(0., 1.)].map(|it| from + it * size);
        ui.glow(tip + vec2(6., 12.), 30., theme::INK.faded(0.5));
        ui.polygon(&arrow(tip - vec2(2., 4.5), 30.), theme::INK);
        ui.polygon(&arrow(tip, 22.5), theme::CREAM);
    }
}
