//! The set-up screen's choice between a new arena and the maps that are loaded.

use crate::content::{Content, Scenario};
use crate::ui::kit::{Control, Gallery, Picked, Ui};
use crate::ui::paint::{Area, Rect, vec2};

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
        let [width, height] = self.chosen.as_ref().map_or(arena, |(_, map)| map.size());
        format!("Arena · {width} × {height}")
    }

    /// Why so many `seats` cannot play on the map.
    pub fn hindrance(&self, seats: usize) -> Option<String> {
        let sides = self.chosen.as_ref()?.1.sides.len();
        (seats > sides).then(|| format!("This map has room for only {sides} wizards."))
    }

    /// Returns the room that is left for the size of a new arena, unless a map is chosen.
    pub fn show_button(&mut self, ui: &mut Ui, mut area: Rect, content: &Content) -> Option<Rect> {
        self.chosen =
            self.chosen(content).cloned().zip(self.chosen.take()).map(|(map, (file, _))| (file, map));
        let opens = match &self.chosen {
            Some((file, map)) => {
                ui.button(area, Control::new(&format!("Map: {}", map.title(file))).chosen(true))
            }
            None => !content.scenarios.is_empty() && ui.button(area.cut_right(90.).cut_right(84.), "Map…"),
        };
        if opens {
            (self.is_open, self.gallery) = (true, Gallery::default());
        }
        self.chosen.is_none().then_some(area)
    }

    pub fn show_gallery(&mut self, ui: &mut Ui, content: &Content) {
        let picked = ui.map_gallery(&mut self.gallery, "Choose a map", "A new arena each time", content);
        self.is_open = picked.is_none();
        if let Some(Picked::This(index)) = picked {
            ui.reset_focus();
            self.chosen = index.checked_sub(1).map(|index| content.scenarios[index].clone());
        }
    }
}

impl Ui {
    /// The maps that are loaded, after a choice called `fresh`.
    pub fn map_gallery(
        &mut self,
        gallery: &mut Gallery,
        title: &str,
        fresh: &str,
        content: &Content,
    ) -> Option<Picked> {
        let maps = content
            .scenarios
            .iter()
            .map(|(file, map)| format!("{} · {} sides", map.title(file), map.sides.len()));
        let names: Vec<String> = std::iter::once(fresh.to_owned()).chain(maps).collect();
        gallery.show(self, title, &names, vec2(270., 210.), |ui, index, area| match index.checked_sub(1) {
            Some(index) => drop(ui.plan(area.inset(8., 8.), &content.ruleset, &content.scenarios[index].1)),
            None => ui.picture("icon_dice", area.centred(88., 88.)),
        })
    }
}
