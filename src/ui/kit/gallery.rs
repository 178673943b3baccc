//! A dialog of pictures to choose one from. Typing narrows it down.

use super::text_field::edit;
use super::{Control, Scroll, Ui};
use crate::sound::Sound;
use crate::ui::input::{Input, Key};
use crate::ui::kit;
use crate::ui::paint::{Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::theme::{self, BODY, LABEL, NOTE};

#[derive(Default)]
pub struct Gallery {
    search: String,
    /// Among those that match the search.
    chosen: usize,
    scroll: Scroll,
}

pub enum Picked {
    This(usize),
    Nothing,
}

impl Gallery {
    /// `draw` is given the index of a name and the room for its picture, in a cell of about `size`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        title: &str,
        names: &[impl AsRef<str>],
        size: Vec2,
        mut draw: impl FnMut(&mut Ui, usize, Rect),
    ) -> Option<Picked> {
        ui.navigable = false;
        let mut area = kit::dialog(ui, vec2(940., 640.), title);
        let mut footer = area.cut_bottom(48.).cut_bottom(40.);
        let cancels =
            kit::button(ui, footer.cut_left(140.), Control::new("Cancel").id("cancel").key(Key::Escape));
        let columns = (area.w / size.x).max(1.) as usize;
        self.take_arrows(ui, columns);
        let before = self.search.clone();
        edit(ui, footer, &mut self.search, 60);
        if self.search != before {
            (self.chosen, self.scroll) = Default::default();
        }
        let search = self.search.to_lowercase();
        let mut found: Vec<usize> = (0..names.len())
            .filter(|&index| names[index].as_ref().to_lowercase().contains(&search))
            .collect();
        found.sort_by_key(|&index| !names[index].as_ref().to_lowercase().starts_with(&search));
        self.chosen = self.chosen.min(found.len().saturating_sub(1));
        match (self.search.as_str(), found.len()) {
            ("", _) => ui.text(footer, "Type to search. Arrows and Enter choose.", NOTE.right()),
            (search, 0) => {
                ui.text(footer, &format!("Nothing matches “{search}”"), LABEL.colour(theme::WARNING).right())
            }
            (search, _) => {
                ui.text(footer, &format!("Searching for “{search}”"), LABEL.colour(theme::GOLD).right())
            }
        };
        let mut picked = found.get(self.chosen).filter(|_| ui.pressed(Key::Enter)).copied();
        let pitch = (area.h / (area.h / size.y).round().max(1.)).floor();
        for (row, strip) in self.scroll.rows(ui, area, pitch, found.len().div_ceil(columns), theme::EDGE) {
            for (place, cell) in (row * columns..found.len()).zip(strip.inset(0., 3.).columns(columns, 6.)) {
                if ui.hovers(cell) && ui.motion != Vec2::ZERO {
                    self.chosen = place;
                }
                let (light, edge) =
                    if place == self.chosen { (0.5, theme::GOLD) } else { (0.16, theme::BORDER) };
                ui.plate(cell, 8., [theme::WELL.mix(theme::EDGE, light), theme::WELL], edge);
                let mut inner = cell.inset(4., 4.);
                ui.text(inner.cut_bottom(20.), names[found[place]].as_ref(), BODY.size(13.).centre());
                draw(ui, found[place], inner);
                picked = picked.or(ui.click(cell).map(|_| found[place]));
            }
        }
        if picked.is_some() {
            ui.sound(Sound::Click);
        }
        picked.map(Picked::This).or((cancels || ui.pressed(Key::Escape)).then_some(Picked::Nothing))
    }

    fn take_arrows(&mut self, ui: &mut Ui, columns: usize) {
        let Some(Input::Key { key, .. }) = ui.input else { return };
        match key {
            Key::Left => self.chosen = self.chosen.saturating_sub(1),
            Key::Right => self.chosen += 1,
            Key::Up => self.chosen = self.chosen.checked_sub(columns).unwrap_or(self.chosen),
            Key::Down => self.chosen += columns,
            _ => return,
        }
        ui.input = None;
        self.scroll.reveal(self.chosen / columns);
    }
}
