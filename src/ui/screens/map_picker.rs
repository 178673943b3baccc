//! The set-up screen's choice between a new arena and the maps that are loaded.

use crate::content::{Content, Player, Scenario, SideEntry};
use crate::rules::{SideId, Space};
use crate::text;
use crate::ui::kit::{Control, Gallery, Picked, Ui};
use crate::ui::paint::{Area, Rect, vec2};
use crate::ui::settings::SetUp;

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

    pub fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    pub fn can_wrap(&self) -> bool {
        let is_wide = |size| i16::from(size) >= Space::NARROWEST_WRAP;
        self.chosen.iter().flat_map(|(_, map)| map.size()).all(is_wide)
    }

    fn sides(&self) -> &[SideEntry] {
        self.chosen.as_ref().map_or(&[], |(_, map)| &map.sides)
    }

    /// The fewest seats that can play. Sides are left out from the end, so those before a horde must be filled.
    pub fn fewest(&self) -> usize {
        let last = self.sides().iter().rposition(|side| side.horde);
        last.map_or(2, |last| wizards(&self.sides()[..last]).max(1))
    }

    pub fn hordes(&self) -> usize {
        self.sides().len() - wizards(self.sides())
    }

    fn most(&self) -> usize {
        if self.is_chosen() { wizards(self.sides()) } else { SideId::MOST }
    }

    /// Why so many `seats` cannot play on the map.
    pub fn hindrance(&self, seats: usize) -> Option<String> {
        match (self.fewest(), self.most()) {
            (_, most) if seats > most => {
                Some(format!("This map has room for only {}.", text::counted(most, "wizard")))
            }
            (fewest, _) if seats < fewest => {
                Some(format!("This map needs {}.", text::counted(fewest, "wizard")))
            }
            _ => None,
        }
    }

    /// Every side of the match: `seats` in the wizards' places, and the map's hordes, played by the computer.
    pub fn line_up(&self, seats: &[SideEntry]) -> Vec<SideEntry> {
        let mut waiting = seats.iter().cloned();
        let mut sides: Vec<SideEntry> = (self.sides().iter())
            .filter_map(|side| match side.horde {
                true => Some(SideEntry {
                    seat: if side.seat == Player::Human { Player::Adept } else { side.seat },
                    colour: side.colour.filter(|_| seats.iter().all(|seat| seat.colour != side.colour)),
                    ..side.clone()
                }),
                false => waiting.next(),
            })
            .collect();
        sides.extend(waiting);
        sides
    }

    /// Starts `set_up` from how the map is meant to be played.
    fn suggest(&self, set_up: &mut SetUp) {
        set_up.mend();
        let Some((_, map)) = &self.chosen else { return };
        let options = &mut set_up.options;
        (options.combat, options.wrap, options.clock) = (map.combat, map.wrap, map.clock.or(options.clock));
        if map.sides.iter().any(|side| side.horde) {
            set_up.seats.truncate(self.most().max(1));
            // A horde keeps its team, so its allies and enemies must have theirs.
            let places = map.sides.iter().filter(|side| !side.horde);
            set_up.seats.iter_mut().zip(places).for_each(|(seat, place)| seat.team = place.team);
        }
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

    pub fn show_gallery(&mut self, ui: &mut Ui, content: &Content, set_up: &mut SetUp) {
        let picked = ui.map_gallery(&mut self.gallery, "Choose a map", "A new arena each time", content);
        self.is_open = picked.is_none();
        if let Some(Picked::This(index)) = picked {
            ui.reset_focus();
            self.chosen = index.checked_sub(1).map(|index| content.scenarios[index].clone());
            self.suggest(set_up);
        }
    }
}

fn wizards(sides: &[SideEntry]) -> usize {
    sides.iter().filter(|side| !side.horde).count()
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
