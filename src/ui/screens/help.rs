//! The rules in brief, and the controls as they are bound.

use super::codex::Codex;
use crate::host::PadButton;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::keys::{self, Action, Keys};
use crate::ui::kit::{self, Control, Dialog, Emphasis, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, HEADING, LABEL};

const RULES: [(&str, &str, &str); 10] = [
    (
        "icon_crown",
        "Be the last wizard alive",
        "When a wizard dies, all its creatures vanish. Yours starts in an orb, where it is hard to hit.",
    ),
    (
        "icon_boot",
        "Walk, then do one thing",
        "Each piece may attack, cast, fire or fly once a turn, if it has kept a move for it.",
    ),
    (
        "icon_sword",
        "In Classic, one hit kills",
        "The chance is attack ÷ (attack + defence), as shown. The Codex explains Wounds and Duel.",
    ),
    (
        "icon_book",
        "Spells are used up",
        "One that fizzles helps the next. Good and evil spells tilt you, and make their kind easier.",
    ),
    (
        "icon_mask",
        "Bluff with illusions",
        "Cast as an illusion, a Call always works and fights like the real thing. Only you know.",
    ),
    (
        "icon_eye",
        "Call their bluff",
        "True Sight destroys an illusion anywhere. It is never used up, but costs your wizard’s action.",
    ),
    (
        "orb",
        "Keep a siege going",
        "Each blow that an orb turns aside strains it, and helps the next. Left alone, it mends.",
    ),
    (
        "icon_target",
        "Take the fight to them",
        "Later on, a wizard with no Call draws one, unless an enemy creature is in its half.",
    ),
    (
        "tree",
        "Use the ground",
        "Your trees shelter your pieces. Do not end a turn beside fire or a mirkwood.",
    ),
    (
        "icon_skull",
        "Fear the undead",
        "The living cannot hit them hand to hand. Use missiles, spells, fire or undead of your own.",
    ),
];

const MOUSE: [(&str, &str); 7] = [
    ("Click", "Take a piece, walk, strike, confirm a target, or look and centre the map."),
    ("Point", "See what is there, the path, and the odds."),
    ("Right click", "Cast a Call as an illusion (or Shift+Enter). Otherwise stop aiming."),
    ("Wheel, right drag", "Zoom and pan."),
    (
        "Touch",
        "A tap points, a second tap clicks, and a long press is a right click. Drag and pinch the map.",
    ),
    ("Arrows, keypad", "Step or aim. Home, End, PgUp and PgDn are the diagonals."),
    ("Esc", "Go back, or open the menu."),
];

/// Buttons, and what they do.
type PadRow = (&'static [PadButton], &'static str);

const PAD: [(&str, &[PadRow]); 2] = {
    use PadButton::*;
    [
        (
            "On the board",
            &[
                (&[A], "Take a piece, walk, strike or confirm."),
                (&[B], "Go back."),
                (&[X], "Open the book. On a Call, make it an illusion."),
                (&[Y], "End the turn. It always asks first."),
                (&[LB, RB], "Go through your pieces, or the targets."),
                (&[RT], "Fire, fly, guard, take a hint, and the rest."),
                (&[LT], "Hold to peek at your illusions."),
                (&[View], "Undo."),
                (&[LS, RS], "Press a stick to zoom out or in."),
                (&[Start], "Open the menu."),
            ],
        ),
        (
            "In menus",
            &[
                (&[A], "Press what has the ring, or type in it."),
                (&[B], "Go back."),
                (&[Y], "Press the button that is marked with it."),
                (&[LB, RB], "Go through the buttons in order."),
                (&[LT, RT], "Scroll by a page."),
            ],
        ),
    ]
};

const PAD_NOTES: [(&str, &str); 2] = [
    (
        "The sticks",
        "The left stick and the cross move the cursor or the ring. The right stick moves a pointer, and then A clicks.",
    ),
    (
        "One pad each",
        "Press a button on your first turn, and that pad plays only for you. Press View twice to take over a seat.",
    ),
];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Rules,
    Controls,
    Pad,
}

#[derive(Default)]
pub struct Help {
    page: Page,
}

impl Screen for Help {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let footer = [
            Control::new("Rules").id("false").chosen(self.page == Page::Rules),
            Control::new("Controls").id("true").chosen(self.page == Page::Controls),
            Control::new("Gamepad").id("gamepad").chosen(self.page == Page::Pad),
            Control::new("Codex").id("codex").icon("icon_scroll"),
            Control::gold("Close").id("close").key(Key::Escape),
        ];
        let dialog = Dialog::new("How to play", 940.).footer(&footer).leading(4).page(self.page).tall(600.);
        let ((), pressed) = dialog.show(ui, |ui, flow| match self.page {
            Page::Rules => draw_rules(ui, flow),
            Page::Controls => draw_controls(ui, flow, &shared.settings.keys),
            Page::Pad => draw_pad(ui, flow),
        });
        match pressed {
            Some("false") => self.page = Page::Rules,
            Some("true") => self.page = Page::Controls,
            Some("gamepad") => self.page = Page::Pad,
            Some("codex") => return Go::open(Codex::default()),
            _ => {}
        }
        Go::back_if(pressed == Some("close") || ui.pressed(shared.settings.keys.key(Action::Help)))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn draw_rules(ui: &mut Ui, flow: &mut Rect) {
    let side = if ui.is_compact() { 48. } else { 68. };
    for pair in RULES.chunks(2) {
        kit::columns(ui, flow, &[340., 340.], |ui, index, flow| {
            let ((icon, heading, rule), mut words) = (pair[index], *flow);
            ui.picture(icon, words.cut_left(side + 12.).cut_top(side).cut_left(side));
            kit::words(ui, &mut words, heading, HEADING.size(19.).colour(theme::GOLD));
            kit::words(ui, &mut words, rule, BODY.size(15.));
            flow.cut_top((words.y - flow.y).max(side) + 14.);
        });
    }
}

fn draw_controls(ui: &mut Ui, flow: &mut Rect, keys: &Keys) {
    for (how, what) in MOUSE {
        kit::columns(ui, flow, &[130., 620.], |ui, index, flow| match index {
            0 => kit::words(ui, flow, how, LABEL.size(14.).colour(theme::GOLD)),
            _ => kit::words(ui, flow, what, BODY),
        });
    }
    flow.cut_top(12.);
    let all: Vec<_> = keys::actions().collect();
    for (mut row, (action, _, name)) in kit::grid(flow, all.len(), 270., 16.).into_iter().zip(all) {
        kit::key_cap(ui, row.cut_left(68.), keys.key(action), Emphasis::Plain);
        ui.text(row.inset(10., 0.), name, BODY);
    }
}

fn draw_pad(ui: &mut Ui, flow: &mut Rect) {
    kit::columns(ui, flow, &[340., 340.], |ui, index, flow| {
        let (heading, rows) = PAD[index];
        kit::heading(ui, flow, heading);
        for (buttons, what) in rows {
            let mut words = *flow;
            let mut caps = words.cut_left(80.).cut_left(68.).cut_top(22.);
            for &button in buttons.iter().rev() {
                kit::pad::draw_button(ui, caps.cut_right(36.), button, true);
            }
            words.cut_top(2.);
            kit::words(ui, &mut words, what, BODY.size(15.));
            flow.cut_top(words.y - flow.y + 12.);
        }
        for (heading, note) in PAD_NOTES.iter().filter(|_| index == 1) {
            kit::heading(ui, flow, heading);
            kit::words(ui, flow, note, BODY.size(15.));
            flow.cut_top(10.);
        }
    });
}
