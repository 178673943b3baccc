//! The tab for painting scenarios.

use super::chart::Chart;
use super::dialogs::{Choice, Dialog};
use super::form::{self, grid};
use super::sides;
use super::strokes::{self, Mark};
use crate::art::Look;
use crate::chance::Seed;
use crate::content::{Colour, Content, PieceEntry, Ruleset, Scenario, Terrain};
use crate::rules::{Flaw, SideId};
use crate::ui::input::Button;
use crate::ui::kit::{Brush, Control, Scroll, Subject, Ui};
use crate::ui::paint::{Area, Pose, Rect, vec2};
use crate::ui::theme::{self, BODY, NOTE};
use crate::{session, text};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Paint,
    Sides,
    Arena,
}

const PAGES: [(Page, &str); 3] = [(Page::Paint, "Paint"), (Page::Sides, "Sides"), (Page::Arena, "Arena")];

pub struct MapTab {
    pub chart: Chart,
    page: Page,
    tool: Tool,
    /// The id of what the creature and shade tools place, which outlasts a reload.
    creature: Option<String>,
    /// The same for the item tool.
    item: Option<String>,
    side: u8,
    brush: Brush,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Plain(Mark),
    Piece,
    Shade,
    Item,
    /// Opens the spells of the piece that is pressed.
    Hand,
}

impl MapTab {
    pub fn new(content: &Content) -> MapTab {
        let (chart, tool) =
            (Chart::new(&content.ruleset, Seed::fresh().number), Tool::Plain(Mark::Ground('#')));
        MapTab {
            chart,
            page: Page::Paint,
            tool,
            creature: None,
            item: None,
            side: 0,
            brush: Brush::default(),
        }
    }

    pub fn take_up(&mut self, mark: Mark) {
        let (tool, creature) = match mark {
            Mark::Piece(creature) => (Tool::Piece, creature),
            Mark::Shade(creature) => (Tool::Shade, creature),
            Mark::Item(item) => {
                return (self.tool, self.item) = (Tool::Item, Some(self.chart.ruleset[item].id.clone()));
            }
            _ => return self.tool = Tool::Plain(mark),
        };
        (self.tool, self.creature) = (tool, Some(self.chart.ruleset[creature].id.clone()));
    }

    /// Why the map cannot be played.
    pub fn hindrance(&self) -> Option<String> {
        Some(match self.chart.flaw()? {
            Flaw::WizardCount { side, found: 0 } => {
                let colour = session::seats(&self.chart.history.now().sides)[usize::from(side)].colour;
                format!("The {} side has no wizard. Choose that side and place one.", text::word(colour))
            }
            flaw => format!("{}.", text::capitalised(&flaw.to_string())),
        })
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect) -> Option<Dialog> {
        let (ruleset, mut map) = (self.chart.ruleset.clone(), self.chart.history.now().clone());
        let mut left = area.cut_left(340.);
        area.cut_left(12.);
        ui.choice(left.cut_top(46.).cut_top(36.), &mut self.page, &PAGES);
        let page = ui.panel(left, "", theme::BORDER);
        self.side = self.side.min(map.sides.len() as u8 - 1);
        let mut wanted = None;
        match self.page {
            Page::Paint => wanted = self.show_tools(ui, page, &ruleset, &map).map(Dialog::from),
            Page::Sides => {
                if sides::sides(ui, page.inset(0., 4.), &mut map) {
                    (self.side, self.tool) = (map.sides.len() as u8 - 1, Tool::Plain(Mark::Wizard));
                }
                self.side = self.side.min(map.sides.len() as u8 - 1);
            }
            Page::Arena => sides::arena(ui, page, &mut map),
        }

        let mut heading = area.cut_top(46.).cut_top(36.);
        ui.text_field(heading.cut_left(heading.w - 198.), &mut map.name, 100, false);
        if ui.button(heading.cut_right(190.), Control::new("Open or new…").icon("icon_book")) {
            wanted = Some(Choice::Map.into());
        }
        let mut inner = ui.panel(area, "", theme::BORDER);
        let mut footer = inner.cut_bottom(22.);
        wanted = self.show_plan(ui, inner.inset(0., 8.), &ruleset, &mut map).or(wanted);
        let square = self.brush.over.map(|at| at.to_string()).unwrap_or_default();
        ui.text(footer.cut_right(70.), &square, NOTE.right());
        ui.text(footer, self.advice(), NOTE.size(13.));
        self.chart.history.change(|now| *now = map);
        wanted
    }

    fn advice(&self) -> &'static str {
        match (self.page, self.tool) {
            (Page::Paint, Tool::Hand) => "Press a wizard or a creature to choose its spells.",
            (Page::Paint, _) => "Drag to paint; right click rubs out. Arrows, Space and Backspace work too.",
            (Page::Sides, _) => "Sides on one team are allies. The set-up screen brings its own seats.",
            (Page::Arena, _) => "The map grows and shrinks at its right and its bottom.",
        }
    }

    fn show_plan(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        ruleset: &Ruleset,
        map: &mut Scenario,
    ) -> Option<Dialog> {
        let (whole, side) = ui.plan(area, ruleset, map);
        for piece in map.pieces.iter().filter(|piece| piece.spells.iter().flatten().next().is_some()) {
            let corner =
                whole.point() + (vec2(piece.at[0].into(), piece.at[1].into()) + vec2(0.85, 0.15)) * side;
            ui.picture("icon_book", Rect::around(corner, side * 0.5, side * 0.5));
        }
        let (button, squares) = self.brush.show(ui, whole, side)?;
        let squares: Vec<[u8; 2]> = squares.iter().map(|at| at.entry()).collect();
        let creature = self.creature.as_ref().and_then(|id| ruleset.creature_named(id));
        let mark = match self.tool {
            _ if button == Button::Right => Mark::Rubber,
            Tool::Plain(mark) => mark,
            Tool::Piece => Mark::Piece(creature?),
            Tool::Shade => Mark::Shade(creature?),
            Tool::Item => {
                Mark::Item(ruleset.items().find(|(_, item)| Some(&item.id) == self.item.as_ref())?.0)
            }
            Tool::Hand => {
                let piece = map.pieces.iter().find(|piece| Some(&piece.at) == squares.last())?;
                return Some(Dialog::Hand(piece.at, Scroll::default()));
            }
        };
        // A wizard that is dragged must not sweep away what it passes over.
        for &at in &squares[if mark == Mark::Wizard { squares.len() - 1 } else { 0 }..] {
            strokes::paint(map, ruleset, mark, self.side, at);
        }
        None
    }

    /// The spells of the piece `at` a square. Gives nothing until it closes, and then whether to add one.
    pub fn show_hand(&mut self, ui: &mut Ui, at: [u8; 2], scroll: &mut Scroll) -> Option<bool> {
        let Chart { ruleset, history, .. } = &mut self.chart;
        let Some(index) = history.now().pieces.iter().position(|piece| piece.at == at) else {
            return Some(false);
        };
        let piece = &history.now().pieces[index];
        let (kind, before) = (&ruleset[piece.creature], piece.spells.clone().unwrap_or_default());
        let mut area = ui.dialog(vec2(680., 560.), &format!("The spells of this {}", kind.name));
        let footer = area.cut_bottom(50.).cut_bottom(42.).cut_right(140.);
        let none = match kind.wizard {
            true => "None but its kind’s. From the set-up screen, it is dealt a hand.",
            false => "None but its kind’s.",
        };
        let mut spells = before.clone();
        let adds = form::spells(ui, area, (&mut spells, PieceEntry::LARGEST_HAND), none, ruleset, scroll);
        if spells != before {
            history.change(|map| map.pieces[index].spells = Some(spells).filter(|spells| !spells.is_empty()));
        }
        let is_done = ui.way_out(footer, "Done");
        (adds || is_done).then_some(adds)
    }

    fn show_tools(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        ruleset: &Ruleset,
        map: &Scenario,
    ) -> Option<Choice> {
        let seats = session::seats(&map.sides);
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
            terrain(Mark::Ground('%'), "Web", Terrain::Web),
            terrain(Mark::Ground('*'), "Crystal", Terrain::Crystal),
        ];
        let icon = |name| Subject::Sprite(name, "", Look::PLAIN);
        let items = || ruleset.items().map(|(_, item)| item);
        let item = items().find(|item| Some(&item.id) == self.item.as_ref()).or(items().next());
        let others = [
            (Tool::Item, "Item", item.map_or(icon("icon_star"), Subject::item)),
            (Tool::Hand, "Spells", icon("icon_book")),
            (Tool::Plain(Mark::Rubber), "Rub out", icon("icon_cross")),
        ];
        let owned = [
            (Tool::Plain(Mark::Wizard), "Wizard", Subject::creature(wizard, colour)),
            (Tool::Piece, "Creature", Subject::creature(placed, colour)),
            (Tool::Shade, "Shade", Subject::shade(placed)),
            terrain(Mark::Tree, "Tree", Terrain::Tree),
            terrain(Mark::Orb, "Orb", Terrain::Orb),
        ];
        let pitch = ((area.h - 110.) / 4.).min(82.).floor();
        ui.caption(area.cut_top(24.), "Ground");
        let mut places = grid(&mut area, ground.len(), ground.len().div_ceil(2), pitch);
        ui.caption(area.cut_top(24.), &format!("For the {} side", text::word(colour)));
        for ((side, seat), place) in (0..).zip(&seats).zip(grid(&mut area, seats.len(), SideId::MOST, 38.)) {
            if ui.button(place, Control::new("").chosen(side == self.side)) {
                self.side = side;
            }
            ui.pip(place.center(), 22., seat.colour);
        }
        places.extend(grid(&mut area, owned.len(), owned.len(), pitch));
        ui.caption(area.cut_top(24.), "More");
        places.extend(grid(&mut area, others.len(), others.len(), pitch));
        let mut wanted = None;
        for ((tool, label, subject), mut place) in ground.into_iter().chain(owned).chain(others).zip(places) {
            if ui.button(place, Control::new("").chosen(tool == self.tool)) {
                match tool {
                    Tool::Plain(mark) => self.take_up(mark),
                    Tool::Piece => wanted = Some(Choice::Piece),
                    Tool::Shade => wanted = Some(Choice::Shade),
                    Tool::Item => wanted = Some(Choice::Item),
                    Tool::Hand => self.tool = tool,
                }
            }
            ui.text(place.cut_bottom(19.).cut_top(16.), label, BODY.size(12.).centre());
            let side = place.h.min(place.w) - 6.;
            ui.figure(subject, place.centred(side, side), Pose::STILL);
        }
        wanted
    }
}
