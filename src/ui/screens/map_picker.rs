//! The set-up screen's choice between a new arena and the maps that are loaded.

use crate::content::{ArenaSize, Content, Scenario, SideEntry};
use crate::rules::SideId;
use crate::text;
use crate::ui::kit::{self, Control, Gallery, Picked, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
use crate::ui::settings::SetUp;
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct MapPicker {
    pub is_open: bool,
    gallery: Gallery,
    /// Its file and the map as it was last seen, since content may be reloaded.
    chosen: Option<(String, Scenario)>,
}

impl MapPicker {
    pub fn chosen<'a>(&self, content: &'a Content) -> Option<&'a Scenario> {
        let (file, map) = self.chosen.as_ref()?;
        let found = content.scenarios.iter().find(|(other, loaded)| other == file && loaded.name == map.name);
        found.map(|(_, map)| map)
    }

    pub fn caption(&self, arena: [u8; 2]) -> String {
        let [width, height] = self.map().map_or(arena, |map| map.position.size());
        format!("Arena · {width} × {height}")
    }

    pub fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    fn map(&self) -> Option<&Scenario> {
        self.chosen.as_ref().map(|(_, map)| map)
    }

    pub fn can_wrap(&self) -> bool {
        self.map().is_none_or(|map| map.position.can_wrap())
    }

    /// How many seats can play.
    pub fn room(&self) -> RangeInclusive<usize> {
        self.map().map_or(2..=SideId::MOST, |map| map.position.room())
    }

    pub fn hordes(&self) -> usize {
        self.map().map_or(0, |map| map.position.sides.len() - map.position.places().count())
    }

    /// Why so many `seats` cannot play on the map.
    pub fn hindrance(&self, seats: usize) -> Option<String> {
        match self.room().into_inner() {
            (_, most) if seats > most => {
                Some(format!("This map has room for only {}.", text::counted(most, "wizard")))
            }
            (fewest, _) if seats < fewest => {
                Some(format!("This map needs {}.", text::counted(fewest, "wizard")))
            }
            _ => None,
        }
    }

    /// Every side of the match.
    pub fn line_up(&self, seats: &[SideEntry]) -> Vec<SideEntry> {
        self.map().map_or_else(|| seats.to_vec(), |map| map.position.line_up(seats))
    }

    /// Starts `set_up` from how the map is meant to be played.
    fn suggest(&self, set_up: &mut SetUp) {
        set_up.mend();
        let Some(map) = self.map() else { return };
        let options = &mut set_up.options;
        (options.combat, options.wrap, options.clock) =
            (map.position.combat, map.position.wrap, map.settings.clock.or(options.clock));
        if self.hordes() > 0 {
            let kept = map.position.places().count().max(1);
            (kept..set_up.seats.len()).rev().for_each(|seat| set_up.remove_seat(seat));
            // A horde keeps its team, so its allies and enemies must have theirs.
            set_up
                .seats
                .iter_mut()
                .zip(map.position.places())
                .for_each(|(seat, place)| seat.team = place.team);
        }
    }

    /// The sizes of a new arena and the way to the maps, or else the map that is chosen. On a narrow screen the way
    /// to the maps takes a row from `flow`.
    pub fn show_choice(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        flow: &mut Rect,
        content: &Content,
        size: &mut ArenaSize,
    ) {
        self.chosen =
            self.chosen(content).cloned().zip(self.chosen.take()).map(|(map, (file, _))| (file, map));
        let opens = match &self.chosen {
            Some((file, map)) => kit::button(
                ui,
                area,
                Control::new(&format!("Map: {}", map.title(file))).id("map").chosen(true),
            ),
            None => {
                let place = (!content.scenarios.is_empty()).then(|| match ui.is_narrow() {
                    true => kit::row(ui, flow, 40.),
                    false => area.cut_right(70.).cut_right(64.),
                });
                kit::choice(ui, area, size, &ArenaSize::ALL.map(|size| (size, text::label(size))));
                place.is_some_and(|place| kit::button(ui, place, Control::new("Map…").id("map")))
            }
        };
        if opens {
            (self.is_open, self.gallery) = (true, Gallery::default());
        }
    }

    pub fn show_gallery(&mut self, ui: &mut Ui, content: &Content, set_up: &mut SetUp) {
        let picked = map_gallery(ui, &mut self.gallery, "Choose a map", "A new arena each time", content);
        self.is_open = picked.is_none();
        if let Some(Picked::This(index)) = picked {
            ui.reset_focus();
            self.chosen = index.checked_sub(1).map(|index| content.scenarios[index].clone());
            self.suggest(set_up);
        }
    }
}

/// The maps that are loaded, after a choice called `fresh`.
pub fn map_gallery(
    ui: &mut Ui,
    gallery: &mut Gallery,
    title: &str,
    fresh: &str,
    content: &Content,
) -> Option<Picked> {
    let maps = content.scenarios.iter().map(|(file, map)| {
        let (most, room) = (map.position.sides.len(), map.position.room());
        let fewest = most - room.end().saturating_sub(*room.start());
        let sides = if fewest < most { format!("{fewest}–{most}") } else { most.to_string() };
        format!("{} · {sides} sides", map.title(file))
    });
    let names: Vec<String> = std::iter::once(fresh.to_owned()).chain(maps).collect();
    let size = if ui.is_compact() { vec2(170., 140.) } else { vec2(220., 170.) };
    gallery.show(ui, title, &names, size, |ui, index, area| match index.checked_sub(1) {
        Some(index) => {
            _ = kit::map_preview(ui, area.inset(8., 8.), &content.ruleset, &content.scenarios[index].1)
        }
        None => ui.picture("icon_dice", area.centred(88., 88.)),
    })
}
