//! The pages of the map tab that are not for painting: who plays, and the arena as a whole.

use super::strokes;
use crate::content::{Combat, Player, Position, Ruleset, Scenario, SideEntry};
use crate::rules::SideId;
use crate::ui::kit::{self, Control, Ui, after};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::NOTE;
use crate::{ai, session, text};
use session::Seat;

const NARROWEST: i32 = 3;

/// Says whether a side was added.
pub fn sides(ui: &mut Ui, flow: &mut Rect, map: &mut Scenario) -> bool {
    let before = map.position.sides.len() as i32;
    let place = kit::row(ui, flow, 40.);
    if let Some(count) = kit::stepper(ui, place, (None, "Sides"), before, 2..=SideId::MOST as i32) {
        map.position.set_sides(count as u8);
    }
    let seats = session::seats(&map.position.sides);
    for (side, seat) in map.position.sides.iter_mut().zip(&seats) {
        flow.cut_top(4.);
        let mut row = kit::row(ui, flow, 36.);
        kit::pip(ui, row.cut_left(34.).cut_left(26.).center(), 24., seat.colour);
        let mut written = side.name.clone().unwrap_or_default();
        kit::text_field(ui, row, &mut written, Seat::LONGEST_NAME, &seat.name, false);
        reword(&mut side.name, written);

        let icon = if side.seat == Player::Human { "icon_person" } else { "icon_computer" };
        let (player, team) = (text::label(side.seat), text::team_name(side.team));
        let controls = [
            Control::new(&player).id("player").icon(icon),
            Control::new(&team).id("team").chosen(side.team.is_some()),
        ];
        match kit::button_line(ui, kit::row(ui, flow, 36.), &controls) {
            Some("player") => {
                let players: Vec<Player> = std::iter::once(Player::Human).chain(ai::LEVELS).collect();
                side.seat = after(&players, side.seat);
            }
            Some(_) => side.team = after(&SideEntry::TEAMS, side.team),
            None => {}
        }
    }
    map.position.sides.len() as i32 > before
}

pub fn arena(ui: &mut Ui, flow: &mut Rect, map: &mut Scenario, ruleset: &Ruleset) {
    kit::heading(ui, flow, "Size");
    let mut size = map.position.size();
    for (label, length) in ["Width", "Height"].into_iter().zip(&mut size) {
        let (place, now) = (kit::row(ui, flow, 40.), i32::from(*length));
        let turned =
            kit::stepper(ui, place, (None, label), now, NARROWEST.min(now)..=Position::WIDEST as i32);
        *length = turned.map_or(*length, |length| length as u8);
    }
    if size != map.position.size() {
        strokes::resize(&mut map.position, size);
    }
    kit::heading(ui, flow, "Place");
    let (listed, place) = (ruleset.listed_places(), ruleset.place(map.position.place));
    let (row, now) = (kit::row(ui, flow, 36.), map.position.place.unwrap_or(listed[0]));
    map.position.place = kit::carousel(ui, row, &place.name, &listed, now).or(map.position.place);
    kit::words(ui, flow, &place.description, NOTE.size(13.).centre());
    kit::heading(ui, flow, "Combat");
    kit::options(ui, flow, &mut map.position.combat, &Combat::ALL.map(|style| (style, text::label(style))));
    kit::heading(ui, flow, "Description");
    let mut description = map.description.clone().unwrap_or_default();
    kit::growing_box(ui, flow, 90., &mut description, 1000, "A line about this map.");
    reword(&mut map.description, description);
}

/// The map's name, and the ways to another. Gives the id of the button that was pressed.
pub fn name(ui: &mut Ui, flow: &mut Rect, map: &mut Scenario) -> Option<&'static str> {
    let controls = [
        Control::new("Make a copy").id("make_a_copy").icon("icon_star"),
        Control::new("Open or new…").id("open_or_new").icon("icon_book"),
    ];
    let mut field = kit::row(ui, flow, 36.);
    let beside = (field.w >= 600.).then(|| field.cut_right(356.).cut_right(348.));
    ui.identify("name", field);
    kit::text_field(ui, field, &mut map.name, 100, "", false);
    match beside {
        Some(place) => kit::button_line(ui, place, &controls),
        None => kit::buttons(ui, flow, &controls),
    }
}

/// Words that are rubbed out leave no field behind.
pub(super) fn reword(field: &mut Option<String>, written: String) {
    if field.as_deref().unwrap_or_default() != written {
        *field = Some(written).filter(|words| !words.is_empty());
    }
}
