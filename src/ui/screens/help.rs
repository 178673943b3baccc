//! The rules in brief, and the controls as they are bound.

use super::codex::Codex;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::keys::{self, Action, Keys};
use crate::ui::kit::{self, Control, Emphasis, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
use crate::ui::theme::{self, BODY, LABEL};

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

#[derive(Default)]
pub struct Help {
    shows_controls: bool,
}

impl Screen for Help {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let mut area = kit::dialog(ui, vec2(940., 600.), "How to play");
        let mut footer = area.cut_bottom(40.);
        area.cut_bottom(8.);
        if self.shows_controls {
            draw_controls(ui, area, &shared.settings.keys)
        } else {
            draw_rules(ui, area)
        }
        kit::choice(
            ui,
            footer.cut_left(300.),
            &mut self.shows_controls,
            &[(false, "Rules"), (true, "Controls")],
        );
        if kit::button(
            ui,
            footer.cut_left(160.).cut_right(140.),
            Control::new("Codex").id("codex").icon("icon_scroll"),
        ) {
            return Go::open(Codex::default());
        }
        let closes = kit::way_out(ui, footer.cut_right(180.), Control::gold("Close").id("close"));
        Go::back_if(closes || ui.pressed(shared.settings.keys.key(Action::Help)))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn draw_rules(ui: &mut Ui, mut area: Rect) {
    let pitch = area.h / RULES.len().div_ceil(2) as f32;
    for pair in RULES.chunks(2) {
        for (mut cell, &(icon, heading, rule)) in area.cut_top(pitch).inset(0., 4.).columns(2, 28.).zip(pair)
        {
            ui.picture(icon, cell.cut_left(80.).cut_top(68.).cut_left(68.));
            ui.text(cell.cut_top(26.), heading, theme::HEADING.size(19.).colour(theme::GOLD));
            ui.paragraph(cell, rule, BODY.size(15.));
        }
    }
}

fn draw_controls(ui: &mut Ui, mut area: Rect, keys: &Keys) {
    for (how, what) in MOUSE {
        let mut row = area.cut_top(24.);
        ui.text(row.cut_left(150.), how, LABEL.size(14.).colour(theme::GOLD));
        ui.text(row, what, BODY);
    }
    area.cut_top(14.);
    let all: Vec<_> = keys::actions().collect();
    let rows = all.len().div_ceil(3);
    for (mut column, actions) in area.columns(3, 16.).zip(all.chunks(rows)) {
        for &(action, _, name) in actions {
            let mut row = column.cut_top(area.h / rows as f32);
            kit::key_cap(ui, row.cut_left(68.), keys.key(action), Emphasis::Plain);
            ui.text(row.inset(10., 0.), name, BODY);
        }
    }
}
