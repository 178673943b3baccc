//! Fields for numbers, colours and text that is longer than a line.

use super::{Control, Ui};
use crate::ui::paint::{Area, Color, Rect, Tone};
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use std::ops::RangeInclusive;

impl Ui {
    /// A named number between a minus and a plus, which the wheel turns too. Gives the value if it changed.
    pub fn stepper(
        &mut self,
        area: Rect,
        (icon, label): (Option<&str>, &str),
        value: i32,
        range: RangeInclusive<i32>,
    ) -> Option<i32> {
        self.plate(area, 7., [theme::WELL; 2], theme::BORDER);
        let mut inner = area.inset(4., 4.);
        let side = inner.h.min(32.);
        let [more, number, less] = [side, if value > 99 { 48. } else { 34. }, side]
            .map(|width| inner.cut_right(width).centred(width, side));
        match icon {
            Some(icon) => self.picture(icon, inner.cut_left(34.).centred(24., 24.)),
            None => drop(inner.cut_left(8.)),
        }
        self.text(inner, label, BODY.size(15.));
        self.text(number, &value.to_string(), LABEL.size(19.).colour(theme::CREAM).centre());
        // They stay stops for the keyboard at the ends of the range, or the focus would jump.
        let less = self.button(less, Control::new("−"));
        let step = i32::from(self.button(more, Control::new("+"))) - i32::from(less);
        let turned = value + step + self.wheel(area).map_or(0, i32::from);
        Some(turned).filter(|turned| *turned != value && range.contains(turned))
    }

    /// A button that stays a stop for the keyboard while it is off, so that the focus on others does not jump.
    pub fn steady_button(&mut self, area: Rect, control: Control, enabled: bool) -> bool {
        if !enabled {
            self.focus_on(area, false);
        }
        self.button(area, control.enabled(enabled))
    }

    /// A colour to choose. Says whether it was.
    pub fn swatch(&mut self, area: Rect, colours: [Color; 2], chosen: bool) -> bool {
        let edge = if self.hovers(area) { theme::WHITE } else { theme::EDGE };
        self.plate(area, 5., colours, edge);
        if chosen {
            self.outline(area.inset(-2., -2.), 7., 2., theme::WHITE);
            self.disc(area.center(), 5., theme::INK);
            self.disc(area.center(), 3., theme::WHITE);
        }
        self.activated(area, false)
    }

    /// A [`Ui::text_field`] that wraps, and shows `hint` while it is empty.
    pub fn text_box(&mut self, area: Rect, text: &mut String, longest: usize, hint: &str) {
        let was_typing = std::mem::take(&mut self.typing);
        let outer = self.clip(Rect::default());
        #[cfg(test)]
        let written = self.written.len();
        self.text_field(area, text, longest, false);
        #[cfg(test)]
        self.written.truncate(written);
        self.unclip(outer);
        let edge = if self.typing { theme::GOLD } else { theme::EDGE };
        self.plate(area, 7., [theme::WELL; 2], edge);
        let inner = area.inset(12., 7.);
        if text.is_empty() && !self.typing {
            self.paragraph(inner, hint, NOTE.colour(theme::MUTED.faded(0.7)));
        } else {
            // The end is where the typing happens, so it is the start that gives way.
            let mut shown = format!("{text}{}", if self.typing { "|" } else { "" });
            while self.typing && shown.len() > 40 && self.paragraph_height(inner.w, &shown, BODY) > inner.h {
                shown = std::iter::once('…').chain(shown.chars().skip(20)).collect();
            }
            self.paragraph(inner, &shown, BODY);
        }
        self.typing |= was_typing;
    }
}
