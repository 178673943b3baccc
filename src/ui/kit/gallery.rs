//! A dialog of pictures to choose one from. Typing narrows it down.

use super::text_field::edit;
use super::{Control, Dialog, Scroll, Ui};
use crate::sound::Sound;
use crate::ui::input::{Input, Key};
use crate::ui::paint::{Rect, RectExt, Tone, Vec2};
use crate::ui::theme::{self, BODY, LABEL, NOTE};

#[derive(Default)]
pub struct Gallery {
    search: String,
    /// Among those that match the search.
    chosen: usize,
    columns: usize,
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
        let before = self.search.clone();
        let screen = ui.screen();
        self.take_arrows(ui);
        edit(ui, screen, &mut self.search, 60);
        if self.search != before {
            (self.chosen, self.scroll) = Default::default();
        }
        let search = self.search.to_lowercase();
        let mut found: Vec<usize> = (0..names.len())
            .filter(|&index| names[index].as_ref().to_lowercase().contains(&search))
            .collect();
        found.sort_by_cached_key(|&index| !names[index].as_ref().to_lowercase().starts_with(&search));
        self.chosen = self.chosen.min(found.len().saturating_sub(1));
        let (note, style) = match (self.search.as_str(), found.len()) {
            ("", _) if ui.pad.is_in_use() => ("A chooses, and X searches.".to_owned(), NOTE),
            ("", _) if ui.by_touch => (String::new(), NOTE),
            ("", _) => ("Type to search. Arrows and Enter choose.".to_owned(), NOTE),
            (search, 0) => (format!("Nothing matches “{search}”"), LABEL.colour(theme::WARNING)),
            (search, _) => (format!("Searching for “{search}”"), LABEL.colour(theme::GOLD)),
        };
        let footer = [Control::new("Cancel").id("cancel").key(Key::Escape)];
        let dialog = Dialog::new(title, 940.).footer(&footer).note(&note, style);
        let (area, pressed) = dialog.tall(if ui.is_upright() { 940. } else { 640. }).frame(ui);
        // Names cannot shrink on a compact screen, so they have wider cells and a second line.
        let (least_width, name_height) = if ui.is_compact() { (114., 38.) } else { (0., 20.) };
        self.columns = (area.w / size.x.max(least_width)).max(1.) as usize;
        let (columns, height) = (self.columns, size.y + name_height - 20.);
        let mut picked = found.get(self.chosen).filter(|_| ui.pressed(Key::Enter)).copied();
        let pitch = (area.h / (area.h / height).round().max(1.)).floor();
        for (row, strip) in self.scroll.rows(ui, area, pitch, found.len().div_ceil(columns), theme::EDGE) {
            for (place, cell) in (row * columns..found.len()).zip(strip.inset(0., 3.).columns(columns, 6.)) {
                if ui.hovers(cell) && ui.motion != Vec2::ZERO {
                    self.chosen = place;
                }
                let (light, edge) =
                    if place == self.chosen { (0.5, theme::GOLD) } else { (0.16, theme::BORDER) };
                ui.plate(cell, 8., [theme::WELL.mix(theme::EDGE, light), theme::WELL], edge);
                let mut inner = cell.inset(4., 4.);
                let (name, style) = (names[found[place]].as_ref(), BODY.size(13.).centre());
                let label = inner.cut_bottom(name_height);
                let height = ui.paragraph_height(label.w, name, style).min(label.h);
                ui.paragraph(label.centred(label.w, height), name, style);
                draw(ui, found[place], inner);
                picked = picked.or(ui.click(cell).map(|_| found[place]));
            }
        }
        if picked.is_some() {
            ui.sound(Sound::Click);
        }
        picked.map(Picked::This).or(pressed.map(|_| Picked::Nothing))
    }

    fn take_arrows(&mut self, ui: &mut Ui) {
        let columns = self.columns.max(1);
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
