//! The tab for painting scenarios.

use super::chart::{self, Chart, Mark};
use super::dialogs::{Choice, Dialog};
use super::form::grid;
use crate::art::Look;
use crate::content::{Colour, Content, Ruleset, Scenario, Terrain};
use crate::rules::{Flaw, SideId};
use crate::ui::fresh_seed;
use crate::ui::input::Button;
use crate::ui::kit::{Brush, Control, Subject, Ui};
use crate::ui::paint::{Area, Pose, Rect};
use crate::ui::theme::{self, BODY, NOTE};
use crate::{table, text};

const NARROWEST: i32 = 3;

pub struct MapTab {
    pub chart: Chart,
    tool: Tool,
    /// The id of what the creature and shade tools place, which outlasts a reload.
    creature: Option<String>,
    side: u8,
    brush: Brush,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Plain(Mark),
    Piece,
    Shade,
}

impl MapTab {
    pub fn new(content: &Content) -> MapTab {
        let (chart, tool) = (Chart::new(&content.ruleset, fresh_seed()), Tool::Plain(Mark::Ground('#')));
        MapTab { chart, tool, creature: None, side: 0, brush: Brush::default() }
    }

    pub fn take_up(&mut self, mark: Mark) {
        let (tool, creature) = match mark {
            Mark::Piece(creature) => (Tool::Piece, creature),
            Mark::Shade(creature) => (Tool::Shade, creature),
            _ => return self.tool = Tool::Plain(mark),
        };
        (self.tool, self.creature) = (tool, Some(self.chart.ruleset[creature].id.clone()));
    }

    /// Why the map cannot be played.
    pub fn hindrance(&self) -> Option<String> {
        Some(match self.chart.flaw()? {
            Flaw::WizardCount { side, found: 0 } => {
                let colour = table::seats(&self.chart.history.now().sides)[usize::from(side)].colour;
                format!("The {} side has no wizard. Choose that side and place one.", text::word(colour))
            }
            flaw => format!("{}.", text::capitalised(&flaw.to_string())),
        })
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect) -> Option<Dialog> {
        let (ruleset, mut map) = (self.chart.ruleset.clone(), self.chart.history.now().clone());
        let mut left = area.cut_left(300.);
        area.cut_left(12.);
        let opens = ui.button(left.cut_top(46.).cut_top(36.), Control::new("Open or new…").icon("icon_book"));
        let mut tools = ui.panel(left, "", theme::BORDER);
        self.show_shape(ui, &mut tools, &mut map);
        let wanted = self.show_tools(ui, tools, &ruleset, &map);

        let mut heading = area.cut_top(46.).cut_top(36.);
        ui.text_field(heading.cut_left(heading.w * 0.4), &mut map.name, 100, false);
        heading.cut_left(8.);
        let mut description = map.description.clone().unwrap_or_default();
        ui.text_box(heading, &mut description, 1000, "A line about this map.");
        map.description =
            Some(description).filter(|words| !words.is_empty() || map.description.as_deref() == Some(""));

        let mut inner = ui.panel(area, "", theme::BORDER);
        let mut footer = inner.cut_bottom(22.);
        let (whole, side) = ui.plan(inner.inset(0., 8.), &ruleset, &map);
        let creature = self.creature.as_ref().and_then(|id| ruleset.creature_named(id));
        let mark = match self.tool {
            Tool::Plain(mark) => Some(mark),
            Tool::Piece => creature.map(Mark::Piece),
            Tool::Shade => creature.map(Mark::Shade),
        };
        if let Some((button, squares)) = self.brush.show(ui, whole, side)
            && let Some(mark) = if button == Button::Right { Some(Mark::Rubber) } else { mark }
        {
            // A wizard that is dragged must not sweep away what it passes over.
            for at in &squares[if mark == Mark::Wizard { squares.len() - 1 } else { 0 }..] {
                chart::paint(&mut map, &ruleset, mark, self.side, [at.x as u8, at.y as u8]);
            }
        }
        ui.text(
            footer.cut_right(70.),
            &self.brush.over.map(|at| at.to_string()).unwrap_or_default(),
            NOTE.right(),
        );
        ui.text(
            footer,
            "Drag to paint; right click rubs out. Arrows, Space and Backspace work too.",
            NOTE.size(13.),
        );
        self.chart.history.change(|now| *now = map);
        wanted.or(opens.then_some(Choice::Map)).map(Dialog::from)
    }

    fn show_shape(&mut self, ui: &mut Ui, area: &mut Rect, map: &mut Scenario) {
        area.cut_top(5.);
        let (mut size, pitch) = (map.size(), if area.h > 460. { 44. } else { 38. });
        for (label, length) in ["Width", "Height"].into_iter().zip(&mut size) {
            let (place, now) = (area.cut_top(pitch).cut_top(pitch - 4.), i32::from(*length));
            let turned = ui.stepper(place, (None, label), now, NARROWEST.min(now)..=Scenario::WIDEST as i32);
            *length = turned.map_or(*length, |length| length as u8);
        }
        if size != map.size() {
            chart::resize(map, size);
        }
        let (place, sides) = (area.cut_top(pitch).cut_top(pitch - 4.), map.sides.len() as i32);
        if let Some(count) = ui.stepper(place, (None, "Sides"), sides, 2..=SideId::MOST as i32) {
            map.set_sides(count as u8);
            if count > sides {
                (self.side, self.tool) = (count as u8 - 1, Tool::Plain(Mark::Wizard));
            }
        }
        self.side = self.side.min(map.sides.len() as u8 - 1);
    }

    fn show_tools(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        ruleset: &Ruleset,
        map: &Scenario,
    ) -> Option<Choice> {
        let seats = table::seats(&map.sides);
        let colour: Colour = seats[usize::from(self.side)].colour;
        let first = ruleset.creatures().map(|(id, _)| id).find(|&id| !ruleset[id].wizard);
        let placed = self.creature.as_ref().and_then(|id| ruleset.creature_named(id)).or(first);
        let (placed, wizard) =
            (&ruleset[placed.unwrap_or(ruleset.tuning.wizard)], &ruleset[ruleset.tuning.wizard]);
        let terrain = |mark, label, terrain| (Tool::Plain(mark), label, Subject::terrain(ruleset, terrain));
        let ground = [
            (Tool::Plain(Mark::Ground('.')), "Floor", Subject::Ground(None)),
            terrain(Mark::Ground('#'), "Wall", Terrain::Wall),
            terrain(Mark::Ground(','), "Grass", Terrain::Grass),
            terrain(Mark::Ground('^'), "Fire", Terrain::Fire),
            terrain(Mark::Ground('M'), "Mirkwood", Terrain::Mirkwood),
            terrain(Mark::Ground('+'), "Door", Terrain::Door),
            terrain(Mark::Ground('_'), "Chasm", Terrain::Chasm),
            terrain(Mark::Ground('!'), "Trap", Terrain::Trap),
            (Tool::Plain(Mark::Rubber), "Rub out", Subject::Sprite("icon_cross", "", Look::PLAIN)),
        ];
        let owned = [
            (Tool::Plain(Mark::Wizard), "Wizard", Subject::creature(wizard, colour)),
            (Tool::Piece, "Creature…", Subject::creature(placed, colour)),
            (Tool::Shade, "Shade…", Subject::shade(placed)),
            terrain(Mark::Tree, "Tree", Terrain::Tree),
            terrain(Mark::Orb, "Orb", Terrain::Orb),
        ];
        let pitch = ((area.h - 86.) / 5.).floor();
        ui.caption(area.cut_top(24.), "Ground");
        let mut places = grid(&mut area, ground.len(), 3, pitch);
        ui.caption(area.cut_top(24.), &format!("For the {} side", text::word(colour)));
        for ((side, seat), place) in (0..).zip(&seats).zip(grid(&mut area, seats.len(), SideId::MOST, 38.)) {
            if ui.button(place, Control::new("").chosen(side == self.side)) {
                self.side = side;
            }
            ui.pip(place.center(), 22., seat.colour);
        }
        places.extend(grid(&mut area, owned.len(), 3, pitch));
        let mut wanted = None;
        for ((tool, label, subject), mut place) in ground.into_iter().chain(owned).zip(places) {
            if ui.button(place, Control::new("").chosen(tool == self.tool)) {
                match tool {
                    Tool::Plain(mark) => self.take_up(mark),
                    Tool::Piece => wanted = Some(Choice::Piece),
                    Tool::Shade => wanted = Some(Choice::Shade),
                }
            }
            ui.text(place.cut_bottom(19.).cut_top(16.), label, BODY.size(12.).centre());
            ui.figure(subject, place.centred(place.h - 2., place.h - 2.), Pose::STILL);
        }
        wanted
    }
}
