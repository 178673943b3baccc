//! Fields for numbers and colours.

use super::{Control, Ui};
use crate::ui::kit;
use crate::ui::paint::{Color, Rect, RectExt};
use crate::ui::theme::{self, BODY, LABEL};
use std::ops::RangeInclusive;

/// A named number between a minus and a plus, which the wheel turns too. Gives the value if it changed.
pub fn stepper(
    ui: &mut Ui,
    area: Rect,
    (icon, label): (Option<&str>, &str),
    value: i32,
    range: RangeInclusive<i32>,
) -> Option<i32> {
    ui.plate(area, 7., [theme::WELL; 2], theme::BORDER);
    let mut inner = area.inset(if ui.is_compact() { 0. } else { 4. }, 4.);
    let side = ui.target(inner.h.min(32.));
    let [more, number, less] = [side, if value > 99 { 48. } else { 34. }, side]
        .map(|width| inner.cut_right(width).centred(width, side));
    match icon {
        Some(icon) => ui.picture(icon, inner.cut_left(34.).centred(24., 24.)),
        None => drop(inner.cut_left(8.)),
    }
    ui.text(inner, label, BODY.size(15.));
    ui.text(number, &value.to_string(), LABEL.size(19.).colour(theme::CREAM).centre());
    // They stay stops for the keyboard at the ends of the range, or the focus would jump.
    let less = kit::button(ui, less, Control::new("−").id("less"));
    let step = i32::from(kit::button(ui, more, Control::new("+").id("more"))) - i32::from(less);
    // A wheel that is scrolling past must not turn it.
    let wheel = if ui.panes.is_scrolling() { None } else { ui.wheel(area) };
    let turned = value + step + wheel.map_or(0, i32::from);
    Some(turned).filter(|turned| *turned != value && range.contains(turned))
}

/// A button that stays a stop for the keyboard while it is off, so that the focus on others does not jump.
pub fn steady_button(ui: &mut Ui, area: Rect, control: Control, enabled: bool) -> bool {
    if !enabled {
        kit::focus_on(ui, area, false);
    }
    kit::button(ui, area, control.enabled(enabled))
}

/// A colour to choose. Says whether it was.
pub fn swatch(ui: &mut Ui, area: Rect, colours: [Color; 2], chosen: bool) -> bool {
    let edge = if ui.hovers(area) { theme::WHITE } else { theme::EDGE };
    ui.plate(area, 5., colours, edge);
    if chosen {
        ui.outline(area.inset(-2., -2.), 7., 2., theme::WHITE);
        ui.disc(area.center(), 5., theme::INK);
        ui.disc(area.center(), 3., theme::WHITE);
    }
    kit::activated(ui, area, false)
}
