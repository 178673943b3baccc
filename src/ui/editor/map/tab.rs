//! The tab for painting scenarios.

use super::draft::MapDraft;
use super::pages;
use super::strokes::{self, Paint};
use crate::art::Look;
use crate::chance::Seed;
use crate::content::{Colour, Content, MapCell, PieceEntry, Ruleset, Scenario, Terrain};
use crate::rules::SideId;
use crate::ui::editor::creature::form::{self, grid};
use crate::ui::editor::dialogs::{Choice, Dialog};
use crate::ui::input::Button;
use crate::ui::kit::{self, Brush, Control, Scroll, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt, vec2};
use crate::ui::theme::{self, BODY, NOTE};
use crate::{session, text};

#[derive(Clone, Copy, Debug, PartialEq)]
enum MapPage {
    Paint,
    Sides,
    Arena,
}

const PAGES: [(MapPage, &str); 3] =
    [(MapPage::Paint, "Paint"), (MapPage::Sides, "Sides"), (MapPage::Arena, "Arena")];

pub struct MapTab {
    pub map_draft: MapDraft,
    page: MapPage,
    tool: MapTool,
    /// The id of what the creature and shade tools place, which outlasts a reload.
    creature: Option<String>,
    /// The same for the item tool.
    item: Option<String>,
    terrain: Option<String>,
    zoom: super::zoom::Zoom,
    side: u8,
    brush: Brush,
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
        let mut left = area.cut_left(340.);
        area.cut_left(12.);
        kit::choice(ui, left.cut_top(46.).cut_top(36.), &mut self.page, &PAGES);
        let page = kit::panel(ui, left, "", theme::BORDER);
        self.side = self.side.min(map.position.sides.len() as u8 - 1);
        let mut wanted = None;
        match self.page {
            MapPage::Paint => wanted = self.show_tools(ui, page, &ruleset, &map).map(Dialog::from),
            MapPage::Sides => {
                if pages::sides(ui, page.inset(0., 4.), &mut map) {
                    (self.side, self.tool) =
                        (map.position.sides.len() as u8 - 1, MapTool::Plain(Paint::Wizard));
                }
                self.side = self.side.min(map.position.sides.len() as u8 - 1);
            }
            MapPage::Arena => pages::arena(ui, page, &mut map),
        }

        let mut heading = area.cut_top(46.).cut_top(36.);
        let name = heading.cut_left(heading.w - 356.);
        ui.identify("name", name);
        kit::text_field(ui, name, &mut map.name, 100, "", false);
        let copies = kit::button(
            ui,
            heading.cut_left(158.).cut_right(150.),
            Control::new("Make a copy").id("make_a_copy").icon("icon_star"),
        );
        if kit::button(
            ui,
            heading.cut_right(190.),
            Control::new("Open or new…").id("open_or_new").icon("icon_book"),
        ) {
            wanted = Some(Choice::Map.into());
        }
        let mut inner = kit::panel(ui, area, "", theme::BORDER);
        let mut footer = inner.cut_bottom(30.);
        wanted = self.show_plan(ui, inner.inset(0., 4.), &ruleset, &mut map).or(wanted);
        let [left, top] = self.zoom.corner(map.position.size());
        let over = self.brush.over.map(|at| at.offset(left.into(), top.into()));
        self.zoom.steer(ui, footer.cut_right(212.), inner, map.position.size(), over.map(|at| at.entry()));
        ui.text(
            footer.cut_right(66.).inset(6., 0.),
            &over.map(|at| at.to_string()).unwrap_or_default(),
            NOTE.right(),
        );
        ui.text(footer, self.advice(), NOTE.size(13.));
        self.map_draft.history.change(|now| *now = map);
        if copies {
            self.map_draft = self.map_draft.copy(content);
        }
        wanted
    }

    fn advice(&self) -> &'static str {
        match (self.page, self.tool) {
            (MapPage::Paint, MapTool::Hand) => "Press a wizard or a creature to choose its spells.",
            (MapPage::Paint, _) => "Drag to paint; right click rubs out. The wheel zooms.",
            (MapPage::Sides, _) => "Sides on one team are allies.",
            (MapPage::Arena, _) => "The map grows and shrinks at its right and its bottom.",
        }
    }

    fn show_plan(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        ruleset: &Ruleset,
        map: &mut Scenario,
    ) -> Option<Dialog> {
        let (shown, [left, top]) = (self.zoom.crop(map), self.zoom.corner(map.position.size()));
        let (whole, side) = kit::map_preview(ui, area, ruleset, &shown);
        for piece in
            shown.position.pieces.iter().filter(|piece| piece.spells.iter().flatten().next().is_some())
        {
            let corner =
                whole.point() + (vec2(piece.at[0].into(), piece.at[1].into()) + vec2(0.85, 0.15)) * side;
            ui.picture("icon_book", Rect::around(corner, side * 0.5, side * 0.5));
        }
        let (button, squares) = self.brush.show(ui, whole, side)?;
        let squares: Vec<[u8; 2]> =
            squares.iter().map(|at| at.offset(left.into(), top.into()).entry()).collect();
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
                return Some(Dialog::Hand(piece.at, Scroll::default()));
            }
        };
        // A wizard that is dragged must not sweep away what it passes over.
        for &at in &squares[if stroke == Paint::Wizard { squares.len() - 1 } else { 0 }..] {
            strokes::paint(&mut map.position, ruleset, stroke, self.side, at);
        }
        None
    }

    /// The spells of the piece `at` a square. Gives nothing until it closes, and then whether to add one.
    pub fn show_hand(&mut self, ui: &mut Ui, at: [u8; 2], scroll: &mut Scroll) -> Option<bool> {
        let MapDraft { ruleset, history, .. } = &mut self.map_draft;
        let Some(index) = history.now().position.pieces.iter().position(|piece| piece.at == at) else {
            return Some(false);
        };
        let piece = &history.now().position.pieces[index];
        let (kind, before) = (&ruleset[piece.creature], piece.spells.clone().unwrap_or_default());
        let mut area = kit::dialog(ui, vec2(680., 560.), &format!("The spells of this {}", kind.name));
        let footer = area.cut_bottom(50.).cut_bottom(42.).cut_right(140.);
        let none = match kind.wizard {
            true => "None but its kind’s. From the set-up screen, it is dealt a hand.",
            false => "None but its kind’s.",
        };
        let mut spells = before.clone();
        let adds = form::spells(ui, area, (&mut spells, PieceEntry::LARGEST_HAND), none, ruleset, scroll);
        if spells != before {
            history.change(|map| {
                map.position.pieces[index].spells = Some(spells).filter(|spells| !spells.is_empty())
            });
        }
        let is_done = kit::way_out(ui, footer, Control::new("Done").id("done"));
        (adds || is_done).then_some(adds)
    }

    fn show_tools(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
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
        let pitch = ((area.h - 110.) / 4.).min(82.).floor();
        kit::caption(ui, area.cut_top(24.), "Ground");
        let mut places = grid(&mut area, ground.len(), ground.len().div_ceil(2), pitch);
        kit::caption(ui, area.cut_top(24.), &format!("For the {} side", text::word(colour)));
        for ((side, seat), place) in (0..).zip(&seats).zip(grid(&mut area, seats.len(), SideId::MOST, 38.)) {
            if kit::button(ui, place, Control::new("").chosen(side == self.side)) {
                self.side = side;
            }
            kit::pip(ui, place.center(), 22., seat.colour);
        }
        places.extend(grid(&mut area, owned.len(), owned.len(), pitch));
        kit::caption(ui, area.cut_top(24.), "More");
        places.extend(grid(&mut area, others.len(), others.len(), pitch));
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
            kit::figure(ui, subject, place.centred(side, side), Pose::STILL);
        }
        wanted
    }
}
