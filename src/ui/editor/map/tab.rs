//! The tab for painting scenarios.

use super::crop::crop;
use super::draft::MapDraft;
use super::goals::{self, GoalsPage};
use super::pages;
use super::strokes::{self, Paint};
use crate::art::Look;
use crate::chance::Seed;
use crate::content::{Colour, Content, MapCell, PieceEntry, Ruleset, Scenario, Terrain};
use crate::rules::SideId;
use crate::ui::editor::creature::form;
use crate::ui::editor::dialogs::{Choice, Dialog};
use crate::ui::editor::page::{self, GUTTER};
use crate::ui::editor::zoom::Zoom;
use crate::ui::input::{Button, Key};
use crate::ui::kit::{self, Brush, Control, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt, vec2};
use crate::ui::theme::{self, BODY, NOTE};
use crate::{session, text};

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum MapPage {
    Paint,
    Sides,
    Arena,
    Goals,
    /// Its name and the way to another, where there is no room for those over the plan.
    Map,
}

const PAGES: [(MapPage, &str); 5] = [
    (MapPage::Paint, "Paint"),
    (MapPage::Sides, "Sides"),
    (MapPage::Arena, "Arena"),
    (MapPage::Goals, "Goals"),
    (MapPage::Map, "Map"),
];

pub struct MapTab {
    pub map_draft: MapDraft,
    page: MapPage,
    tool: MapTool,
    /// The id of what the creature and shade tools place, which outlasts a reload.
    creature: Option<String>,
    /// The same for the item tool.
    item: Option<String>,
    terrain: Option<String>,
    zoom: Zoom,
    side: u8,
    brush: Brush,
    goals: GoalsPage,
}

#[derive(Clone, Copy, PartialEq)]
enum MapTool {
    Plain(Paint),
    Piece,
    Shade,
    Item,
    Terrain,
    /// Opens the spells of the piece that is pressed.
    Hand,
}

impl MapTab {
    pub fn new(content: &Content) -> MapTab {
        let (map_draft, tool) =
            (MapDraft::new(content, Seed::fresh().number), MapTool::Plain(Paint::Ground(MapCell::Wall)));
        MapTab {
            map_draft,
            page: MapPage::Paint,
            tool,
            creature: None,
            item: None,
            terrain: None,
            zoom: Default::default(),
            side: 0,
            brush: Brush::default(),
            goals: GoalsPage::default(),
        }
    }

    pub fn take_up(&mut self, stroke: Paint) {
        let (tool, creature) = match stroke {
            Paint::Piece(creature) => (MapTool::Piece, creature),
            Paint::Shade(creature) => (MapTool::Shade, creature),
            Paint::Item(item) => {
                return (self.tool, self.item) =
                    (MapTool::Item, Some(self.map_draft.ruleset[item].id.clone()));
            }
            Paint::Terrain(terrain) => {
                return (self.tool, self.terrain) =
                    (MapTool::Terrain, Some(self.map_draft.ruleset[terrain].id.clone()));
            }
            _ => return self.tool = MapTool::Plain(stroke),
        };
        (self.tool, self.creature) = (tool, Some(self.map_draft.ruleset[creature].id.clone()));
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, content: &Content) -> Option<Dialog> {
        let (ruleset, mut map) = (self.map_draft.ruleset.clone(), self.map_draft.history.now().clone());
        let is_alone = !page::has_two_panes(ui);
        let mut left = match ui.is_upright() {
            true => area.cut_bottom((area.h * 0.48).min(440.)),
            false => area.cut_left((area.w * 0.46).min(340.)),
        };
        if ui.is_upright() {
            area.cut_bottom(kit::GAP)
        } else {
            area.cut_left(GUTTER)
        };
        if self.page == MapPage::Map && !is_alone {
            self.page = MapPage::Paint;
        }
        kit::options(ui, &mut left, &mut self.page, &PAGES[..PAGES.len() - usize::from(!is_alone)]);
        let (inner, mut wanted, mut pressed) = (kit::panel(ui, left, "", theme::BORDER), None, None);
        self.side = self.side.min(map.position.sides.len() as u8 - 1);
        kit::scrolled(ui, self.page, inner, |ui, flow| {
            match self.page {
                MapPage::Paint => wanted = self.show_tools(ui, flow, &ruleset, &map).map(Dialog::from),
                MapPage::Sides => {
                    flow.cut_top(4.);
                    if pages::sides(ui, flow, &mut map) {
                        (self.side, self.tool) = (SideId::MOST as u8, MapTool::Plain(Paint::Wizard));
                    }
                    self.side = self.side.min(map.position.sides.len() as u8 - 1);
                }
                MapPage::Arena => pages::arena(ui, flow, &mut map, &ruleset),
                MapPage::Goals => self.goals.show(ui, flow, &mut map.position),
                MapPage::Map => {
                    kit::heading(ui, flow, "Name");
                    pressed = pages::name(ui, flow, &mut map);
                }
            }
            if ui.is_compact() {
                kit::words(ui, flow, self.advice(), NOTE);
            }
        });
        if !is_alone {
            pressed = pages::name(ui, &mut area, &mut map);
        }
        wanted = self.show_zoomed_plan(ui, area, &ruleset, &mut map).or(wanted);
        self.map_draft.history.change(|now| *now = map);
        match pressed {
            Some("make_a_copy") => self.map_draft = self.map_draft.copy(content),
            Some(_) => return Some(Choice::Map.into()),
            None => {}
        }
        wanted
    }

    fn show_zoomed_plan(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        ruleset: &Ruleset,
        map: &mut Scenario,
    ) -> Option<Dialog> {
        let (mut inner, size) = (kit::panel(ui, area, "", theme::BORDER), map.position.size());
        let mut footer = inner.cut_bottom(ui.target(30.));
        let wanted = self.show_plan(ui, inner.inset(0., 5.), ruleset, map);
        let [left, top] = self.zoom.corner(size);
        let over = self.brush.over.map(|at| at.offset(left.into(), top.into()));
        self.zoom.show_buttons(ui, footer.cut_right(Zoom::width(ui)), size);
        self.zoom.take_wheel(ui, inner, size, over.map(|at| at.entry()));
        let square = over.map(|at| at.to_string()).filter(|square| ui.width(square, NOTE) + 6. <= footer.w);
        ui.text(footer.cut_right(66.).inset(3., 0.), &square.unwrap_or_default(), NOTE.centre());
        if !ui.is_compact() {
            ui.text(footer, self.advice(), NOTE.size(13.));
        }
        wanted
    }

    fn advice(&self) -> &'static str {
        match (self.page, self.tool) {
            (MapPage::Paint, MapTool::Hand) => "Press a wizard or a creature to choose its spells.",
            (MapPage::Paint, _) => "Drag to paint; right click rubs out. The wheel zooms.",
            (MapPage::Sides, _) => "Sides on one team are allies.",
            (MapPage::Arena, _) => "The map grows and shrinks at its right and its bottom.",
            (MapPage::Goals, _) => self.goals.advice(),
            (MapPage::Map, _) => "A saved map is offered on the set-up screen.",
        }
    }

    fn show_plan(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        ruleset: &Ruleset,
        map: &mut Scenario,
    ) -> Option<Dialog> {
        let (shown, [left, top]) = (crop(&self.zoom, map), self.zoom.corner(map.position.size()));
        let (whole, side) = kit::map_preview(ui, area, ruleset, &shown);
        ui.identify("plan", whole);
        for piece in
            shown.position.pieces.iter().filter(|piece| piece.spells.iter().flatten().next().is_some())
        {
            let corner =
                whole.point() + (vec2(piece.at[0].into(), piece.at[1].into()) + vec2(0.85, 0.15)) * side;
            ui.picture("icon_book", Rect::around(corner, side * 0.5, side * 0.5));
        }
        goals::draw_marks(ui, whole, side, [left, top], &map.position);
        let (button, squares) = self.brush.show(ui, whole, side)?;
        let squares: Vec<[u8; 2]> =
            squares.iter().map(|at| at.offset(left.into(), top.into()).entry()).collect();
        if self.page == MapPage::Goals {
            squares.iter().for_each(|&at| self.goals.press(&mut map.position, at, button == Button::Right));
            return None;
        }
        let creature = self.creature.as_ref().and_then(|id| ruleset.creature_named(id));
        let stroke = match self.tool {
            _ if button == Button::Right => Paint::Rubber,
            MapTool::Plain(stroke) => stroke,
            MapTool::Piece => Paint::Piece(creature?),
            MapTool::Shade => Paint::Shade(creature?),
            MapTool::Item => {
                Paint::Item(ruleset.items().find(|(_, item)| Some(&item.id) == self.item.as_ref())?.0)
            }
            MapTool::Terrain => {
                Paint::Terrain(ruleset.terrain().find(|(_, kind)| Some(&kind.id) == self.terrain.as_ref())?.0)
            }
            MapTool::Hand => {
                let piece = map.position.pieces.iter().find(|piece| Some(&piece.at) == squares.last())?;
                return Some(Dialog::Hand(piece.at));
            }
        };
        // A wizard that is dragged must not sweep away what it passes over.
        for &at in &squares[if stroke == Paint::Wizard { squares.len() - 1 } else { 0 }..] {
            strokes::paint(&mut map.position, ruleset, stroke, self.side, at);
        }
        None
    }

    /// The spells of the piece `at` a square. Gives nothing until it closes, and then whether to add one.
    pub fn show_hand(&mut self, ui: &mut Ui, at: [u8; 2]) -> Option<bool> {
        let MapDraft { ruleset, history, .. } = &mut self.map_draft;
        let Some(index) = history.now().position.pieces.iter().position(|piece| piece.at == at) else {
            return Some(false);
        };
        let piece = &history.now().position.pieces[index];
        let (kind, before) = (&ruleset[piece.creature], piece.spells.clone().unwrap_or_default());
        let none = match kind.wizard {
            true => "None but its kind’s. From the set-up screen, it is dealt a hand.",
            false => "None but its kind’s.",
        };
        let mut spells = before.clone();
        let (title, footer) =
            (format!("The spells of this {}", kind.name), [Control::new("Done").id("done").key(Key::Escape)]);
        let (adds, pressed) =
            kit::Dialog::new(&title, 680.).footer(&footer).tall(560.).show(ui, |ui, flow| {
                form::spells(ui, flow, (&mut spells, PieceEntry::LARGEST_HAND), none, ruleset)
            });
        if spells != before {
            history.change(|map| {
                map.position.pieces[index].spells = Some(spells).filter(|spells| !spells.is_empty())
            });
        }
        (adds || pressed.is_some()).then_some(adds)
    }

    fn show_tools(
        &mut self,
        ui: &mut Ui,
        flow: &mut Rect,
        ruleset: &Ruleset,
        map: &Scenario,
    ) -> Option<Choice> {
        let seats = session::seats(&map.position.sides);
        let colour: Colour = seats[usize::from(self.side)].colour;
        let first = ruleset.creatures().map(|(id, _)| id).find(|&id| !ruleset[id].wizard);
        let placed = self.creature.as_ref().and_then(|id| ruleset.creature_named(id)).or(first);
        let (placed, wizard) =
            (&ruleset[placed.unwrap_or(ruleset.tuning.wizard)], &ruleset[ruleset.tuning.wizard]);
        let terrain =
            |stroke, label, terrain| (MapTool::Plain(stroke), label, Subject::terrain(ruleset, terrain));
        let ground = [
            (MapTool::Plain(Paint::Ground(MapCell::Floor)), "Floor", Subject::ground(None)),
            terrain(Paint::Ground(MapCell::Wall), "Wall", Terrain::Wall),
            terrain(Paint::Ground(MapCell::Grass), "Grass", Terrain::Grass),
            terrain(Paint::Ground(MapCell::Fire), "Fire", Terrain::Fire),
            terrain(Paint::Ground(MapCell::Mirkwood), "Mirkwood", Terrain::Mirkwood),
            terrain(Paint::Ground(MapCell::Door), "Door", Terrain::Door),
            terrain(Paint::Ground(MapCell::Chasm), "Chasm", Terrain::Chasm),
            terrain(Paint::Ground(MapCell::Trap), "Trap", Terrain::Trap),
            terrain(Paint::Ground(MapCell::Web), "Web", Terrain::Web),
            terrain(Paint::Ground(MapCell::Crystal), "Crystal", Terrain::Crystal),
        ];
        let icon = |name| Subject::Sprite(name, "", Look::PLAIN);
        let items = || ruleset.items().map(|(_, item)| item);
        let item = items().find(|item| Some(&item.id) == self.item.as_ref()).or(items().next());
        let kinds = || ruleset.terrain().map(|(_, kind)| kind);
        let kind = kinds().find(|kind| Some(&kind.id) == self.terrain.as_ref()).or(kinds().next());
        let others = [
            (
                MapTool::Terrain,
                "Terrain",
                kind.map_or(icon("icon_star"), |kind| Subject::described(kind, Some(colour))),
            ),
            (MapTool::Item, "Item", item.map_or(icon("icon_star"), Subject::item)),
            (MapTool::Hand, "Spells", icon("icon_book")),
            (MapTool::Plain(Paint::Rubber), "Rub out", icon("icon_cross")),
        ];
        let owned = [
            (MapTool::Plain(Paint::Wizard), "Wizard", Subject::creature(wizard, colour)),
            (MapTool::Piece, "Creature", Subject::creature(placed, colour)),
            (MapTool::Shade, "Shade", Subject::shade(placed)),
            terrain(Paint::Tree, "Tree", Terrain::Tree),
            terrain(Paint::Orb, "Orb", Terrain::Orb),
        ];
        let (width, height) =
            if ui.is_compact() { (ui.width("Mirkwood", BODY) + 6., 58.) } else { (54., 76.) };
        kit::heading(ui, flow, "Ground");
        let mut places = kit::grid(flow, ground.len(), width, height);
        kit::heading(ui, flow, &format!("For the {} side", text::word(colour)));
        for ((side, seat), place) in
            (0..).zip(&seats).zip(kit::row(ui, flow, 32.).columns(SideId::MOST, kit::GAP))
        {
            if kit::button(ui, place, Control::new("").chosen(side == self.side)) {
                self.side = side;
            }
            kit::pip(ui, place.center(), 22., seat.colour);
        }
        places.extend(kit::grid(flow, owned.len(), width, height));
        kit::heading(ui, flow, "More");
        places.extend(kit::grid(flow, others.len(), width, height));
        let mut wanted = None;
        for ((tool, label, subject), mut place) in ground.into_iter().chain(owned).chain(others).zip(places) {
            if kit::button(ui, place, Control::new("").chosen(tool == self.tool)) {
                match tool {
                    MapTool::Plain(stroke) => self.take_up(stroke),
                    MapTool::Piece => wanted = Some(Choice::Piece),
                    MapTool::Shade => wanted = Some(Choice::Shade),
                    MapTool::Item => wanted = Some(Choice::Item),
                    MapTool::Terrain => wanted = Some(Choice::Terrain),
                    MapTool::Hand => self.tool = tool,
                }
            }
            ui.text(place.cut_bottom(19.).cut_top(16.), label, BODY.size(12.).centre());
            let side = place.h.min(place.w) - 6.;
            kit::figure(
                ui,
                subject.in_place(ruleset.place(map.position.place)),
                place.centred(side, side),
                Pose::STILL,
            );
        }
        wanted
    }
}
