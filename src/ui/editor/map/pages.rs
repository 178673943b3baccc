//! The pages of the map tab that are not for painting: who plays, and the arena as a whole.

use super::strokes;
use crate::content::{Combat, Player, Position, Scenario, SideEntry};
use crate::rules::SideId;
use crate::ui::kit::{self, Control, Ui, after};
use crate::ui::paint::{Rect, RectExt};
use crate::{ai, session, text};
use session::Seat;

const NARROWEST: i32 = 3;

/// Says whether a side was added.
pub fn sides(ui: &mut Ui, mut area: Rect, map: &mut Scenario) -> bool {
    let before = map.position.sides.len() as i32;
    let place = area.cut_top(48.).cut_top(40.);
    if let Some(count) = kit::stepper(ui, place, (None, "Sides"), before, 2..=SideId::MOST as i32) {
        map.position.set_sides(count as u8);
    }
    let (pitch, seats) =
        ((area.h / SideId::MOST as f32).min(100.).floor(), session::seats(&map.position.sides));
    let height = ((pitch - 18.) / 2.).min(36.);
    for (side, seat) in map.position.sides.iter_mut().zip(&seats) {
        let mut block = area.cut_top(pitch);
        let mut row = block.cut_top(height + 5.).cut_top(height);
        kit::pip(ui, row.cut_left(34.).cut_left(26.).center(), 24., seat.colour);
        let mut written = side.name.clone().unwrap_or_default();
        kit::text_field(ui, row, &mut written, Seat::LONGEST_NAME, &seat.name, false);
        reword(&mut side.name, written);

        let mut row = block.cut_top(height);
        row.cut_left(34.);
        let icon = if side.seat == Player::Human { "icon_person" } else { "icon_computer" };
        if kit::button(
            ui,
            row.cut_left(row.w * 0.6),
            Control::new(&text::label(side.seat)).id("player").icon(icon),
        ) {
            let players: Vec<Player> = std::iter::once(Player::Human).chain(ai::LEVELS).collect();
            side.seat = after(&players, side.seat);
        }
        row.cut_left(6.);
        if kit::button(
            ui,
            row,
            Control::new(&text::team_name(side.team)).id("team").chosen(side.team.is_some()),
        ) {
            side.team = after(&SideEntry::TEAMS, side.team);
        }
    }
    map.position.sides.len() as i32 > before
}

pub fn arena(ui: &mut Ui, mut area: Rect, map: &mut Scenario) {
    kit::caption(ui, area.cut_top(24.), "Size");
    let mut size = map.position.size();
    for (label, length) in ["Width", "Height"].into_iter().zip(&mut size) {
        let (place, now) = (area.cut_top(44.).cut_top(40.), i32::from(*length));
        let turned =
            kit::stepper(ui, place, (None, label), now, NARROWEST.min(now)..=Position::WIDEST as i32);
        *length = turned.map_or(*length, |length| length as u8);
    }
    if size != map.position.size() {
        strokes::resize(&mut map.position, size);
    }
    kit::caption(ui, area.cut_top(30.).cut_bottom(24.), "Combat");
    kit::choice(
        ui,
        area.cut_top(42.).cut_top(36.),
        &mut map.position.combat,
        &Combat::ALL.map(|style| (style, text::label(style))),
    );
    kit::caption(ui, area.cut_top(30.).cut_bottom(24.), "Description");
    let mut description = map.description.clone().unwrap_or_default();
    kit::text_box(ui, area.cut_top(area.h.min(170.)), &mut description, 1000, "A line about this map.");
    reword(&mut map.description, description);
}

/// Words that are rubbed out leave no field behind.
fn reword(field: &mut Option<String>, written: String) {
    if field.as_deref().unwrap_or_default() != written {
        *field = Some(written).filter(|words| !words.is_empty());
    }
}
