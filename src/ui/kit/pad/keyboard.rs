//! The keyboard on the screen, by which a pad types in whatever text has the focus.

use super::{caps, plain};
use crate::host::PadButton;
use crate::sound::Sound;
use crate::ui::input::{Input, Key};
use crate::ui::kit::{self, Emphasis, Ui};
use crate::ui::paint::{Color, Rect, RectExt, rect};
use crate::ui::theme::{HEADING, LABEL};

const COLUMNS: usize = 10;
/// Each page's name, and its four rows.
const PAGES: [(&str, &str); 5] = [
    ("abc", "1234567890qwertyuiopasdfghjkl'zxcvbnm-_."),
    ("#+=", "1234567890!?@#$%&*()+-=/\\:;,.\"<>[]{}^~|`"),
    ("àéñ", "àáâãäåæçčďèéêëěìíîïłñňòóôõöøœřšßùúûüůýžþ"),
    ("αβγ", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ-_.,;'"),
    ("абв", "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґў-."),
];
/// The last row. Each is two columns wide.
const COMMANDS: [Command; COLUMNS / 2] =
    [Command::Shift, Command::Page, Command::Space, Command::Delete, Command::Done];
const ROWS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Shift,
    Page,
    Space,
    Delete,
    Done,
}

#[derive(Clone, Copy)]
pub struct Keyboard {
    column: usize,
    row: usize,
    page: usize,
    /// Whether the next letter is a capital.
    is_shifted: bool,
}

impl Keyboard {
    /// A text that starts with a small letter is no name.
    pub fn over(text: &str) -> Keyboard {
        Keyboard { column: 0, row: 2, page: 0, is_shifted: !text.starts_with(char::is_lowercase) }
    }

    /// It goes round at the edges.
    pub fn step(&mut self, (x, y): (i16, i16)) {
        let go = |from: usize, by: i16, count: usize| (from + count).saturating_add_signed(by.into()) % count;
        self.column = go(self.column, if self.row + 1 == ROWS { 2 * x } else { x }, COLUMNS);
        self.row = go(self.row, y, ROWS);
    }

    fn letter(self, column: usize, row: usize) -> Option<char> {
        let letter = PAGES[self.page].1.chars().nth(row * COLUMNS + column)?;
        let mut capital = letter.to_uppercase();
        if self.is_shifted && capital.len() == 1 { capital.next() } else { Some(letter) }
    }

    fn label(self, command: Command) -> &'static str {
        match command {
            Command::Shift => "Shift",
            Command::Page => PAGES[(self.page + 1) % PAGES.len()].0,
            Command::Space => "Space",
            Command::Delete => "Delete",
            Command::Done => "Done",
        }
    }
}

pub fn press(ui: &mut Ui, button: PadButton) -> Option<Input> {
    let keyboard = ui.pad.keyboard.as_mut()?;
    let command = match (button, keyboard.letter(keyboard.column, keyboard.row)) {
        (PadButton::A, Some(letter)) => {
            keyboard.is_shifted = false;
            ui.sound(Sound::Click);
            return Some(Input::Pasted(letter));
        }
        (PadButton::A, None) => COMMANDS[keyboard.column / 2],
        (PadButton::LT, _) => Command::Shift,
        (PadButton::RT, _) => Command::Page,
        (PadButton::Y, _) => Command::Space,
        (PadButton::X, _) => Command::Delete,
        (PadButton::Start, _) => Command::Done,
        (PadButton::LB, _) => return Some(plain(Key::Left)),
        (PadButton::RB, _) => return Some(plain(Key::Right)),
        (PadButton::B, _) => return ui.pad.keyboard.take().and(None),
        _ => return None,
    };
    match command {
        Command::Shift => keyboard.is_shifted = !keyboard.is_shifted,
        Command::Page => keyboard.page = (keyboard.page + 1) % PAGES.len(),
        Command::Space => return Some(Input::Pasted(' ')),
        Command::Delete => return Some(plain(Key::Backspace)),
        // A search is done by choosing from what it has found.
        Command::Done => return ui.pad.keyboard.take().filter(|_| ui.navigable).map(|_| plain(Key::Enter)),
    }
    None
}

/// Draws the keyboard clear of the text, or else says how to open it.
pub fn show(ui: &mut Ui) {
    let Some(field) = ui.typing.area() else { return ui.pad.keyboard = None };
    let Some(keyboard) = ui.pad.keyboard else { return invite(ui, field) };
    let screen = ui.screen();
    let (width, height) = ((screen.w - 12.).min(520.), 276.);
    let is_below = field.center().y < screen.center().y;
    let top = if is_below { field.bottom() + 12. } else { field.y - 12. - height };
    let area = within(screen, rect(field.center().x - width / 2., top, width, height));
    caps::draw_popup(ui, area);
    let mut inner = area.inset(10., 8.);
    if area.overlaps(&field) {
        echo(ui, inner.cut_top(32.));
    }
    let legend = [
        (PadButton::X, "Delete"),
        (PadButton::Y, "Space"),
        (PadButton::LT, "Shift"),
        (PadButton::Start, "Done"),
        (PadButton::B, "Close"),
    ];
    caps::legend(ui, inner.cut_bottom(30.), &legend[..if width < 440. { 3 } else { 5 }]);
    let pitch = inner.h / ROWS as f32;
    for row in 0..ROWS - 1 {
        for (column, place) in inner.cut_top(pitch).inset(0., 3.).columns(COLUMNS, 4.).enumerate() {
            let letter = String::from_iter(keyboard.letter(column, row));
            let ink = draw_key(ui, place, (column, row) == (keyboard.column, keyboard.row), false);
            ui.text(place, &letter, HEADING.size(18.).colour(ink).centre());
        }
    }
    for (index, place) in inner.inset(0., 3.).columns(COMMANDS.len(), 4.).enumerate() {
        let is_chosen = (index, ROWS - 1) == (keyboard.column / 2, keyboard.row);
        let ink = draw_key(ui, place, is_chosen, COMMANDS[index] == Command::Shift && keyboard.is_shifted);
        ui.text(place, keyboard.label(COMMANDS[index]), LABEL.colour(ink).centre());
    }
}

/// The end of the text, for a screen so small that the keyboard hides its box.
fn echo(ui: &mut Ui, line: Rect) {
    let text = format!("{}_", ui.typed().unwrap_or_default());
    let (style, mut tails) = (HEADING.size(17.), text.char_indices().map(|(at, _)| &text[at..]));
    let tail = tails.find(|tail| ui.width(tail, style) <= line.w).unwrap_or_default();
    ui.text(line, tail, style.centre());
}

fn draw_key(ui: &mut Ui, place: Rect, is_chosen: bool, is_on: bool) -> Color {
    let emphasis = match (is_chosen, is_on) {
        (true, _) => Emphasis::Gold,
        (_, true) => Emphasis::Chosen,
        _ => Emphasis::Plain,
    };
    kit::button_face(ui, place, emphasis)
}

fn invite(ui: &mut Ui, field: Rect) {
    if ui.pad.is_pointing && !ui.hovers(field) {
        return;
    }
    let slip = within(ui.screen(), rect(field.right() - 74., field.y - 20., 78., 28.));
    caps::draw_popup(ui, slip);
    caps::legend(ui, slip, &[(if ui.navigable { PadButton::A } else { PadButton::X }, "Type")]);
}

fn within(screen: Rect, area: Rect) -> Rect {
    let corner = area.point().min(screen.size() - area.size() - 6.).max(screen.point() + 6.);
    rect(corner.x, corner.y, area.w, area.h)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_fills_the_rows_of_letters() {
        assert_eq!(PAGES.map(|(_, letters)| letters.chars().count()), [COLUMNS * (ROWS - 1); PAGES.len()]);
    }
}
