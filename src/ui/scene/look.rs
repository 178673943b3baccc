//! The "looking at" card: what is on a square, and the odds of what is about to be done there.

use super::{Scene, gauges, panels};
use crate::chance::Odds;
use crate::content::{Gear, Terrain, Trait};
use crate::rules::{Feature, Forecast, Ground, Patch, Piece, Reason, SideId, Square, Victim, View, items};
use crate::text;
use crate::ui::kit::{self, Stat, Subject, Ui};
use crate::ui::paint::{Color, Rect, RectExt, TextRun};
use crate::ui::theme::{self, BODY, HEADING, LABEL, NOTE};

const PORTRAIT: f32 = 56.;

#[derive(Clone, Copy)]
pub struct LookCard<'a> {
    pub forecast: Option<&'a Forecast>,
    /// The view whose illusions may be marked just now.
    pub secrets: Option<View<'a>>,
}

impl LookCard<'_> {
    pub(super) fn draw(&self, scene: &Scene, ui: &mut Ui, flow: &mut Rect) {
        let board = scene.board();
        flow.cut_top(2.);
        let Some(at) = scene.look.filter(|&at| board.tiles().contains(at)) else {
            let verb = if ui.by_touch() { "Tap" } else { "Point at" };
            kit::words(ui, flow, &format!("{verb} a square to learn what is there."), NOTE);
            return;
        };
        match (board.piece_at(at), lone_item(scene, at)) {
            (Some(piece), _) => describe_piece(scene, ui, flow, piece, self),
            (None, Some(gear)) => describe_item(scene, ui, flow, gear),
            (None, None) => describe_square(scene, ui, flow, at, self.odds().is_none()),
        }
    }

    /// The forecast, unless there is nothing in doubt.
    fn odds(&self) -> Option<&Forecast> {
        self.forecast.filter(|forecast| forecast.hits.is_some() || forecast.works != Odds::CERTAIN)
    }

    pub(super) fn draw_odds(&self, scene: &Scene, ui: &mut Ui, flow: &mut Rect) {
        let Some(forecast) = self.odds() else { return };
        let (label, colours) = match forecast.strikes.first().map(|strike| strike.victim) {
            Some(_) if !(forecast.blasts.is_empty() && forecast.thrusts.is_empty()) => {
                ("Chance that a blow lands", BLOW)
            }
            Some(Victim::Piece(_)) if forecast.strikes[0].reasons.contains(Reason::Mount) => {
                ("Chance to kill its mount", BLOW)
            }
            Some(Victim::Piece(_)) => ("Chance to kill", BLOW),
            Some(_) => ("Chance to fell it", BLOW),
            None => ("Chance to work", SPELL),
        };
        let ([fill, edge, ink], working) = (colours, text::working(scene.board().ruleset(), forecast));
        let words = |ui: &mut Ui, flow: &mut Rect| {
            draw_chances(ui, flow, forecast, label, ink);
            kit::words(ui, flow, &working, NOTE.size(12.).colour(theme::SOFT));
        };
        flow.cut_top(4.);
        let plate = flow.cut_top(ui.measure(flow.w - 16., words) + 8.);
        ui.plate(plate, 6., [fill; 2], edge);
        words(ui, &mut Rect { h: plate.h, ..plate.inset(8., 4.) });
    }
}

/// The fill, the edge and the figures of the odds.
const BLOW: [Color; 3] = [Color::from_hex(0x3a1a26), Color::from_hex(0x8a3340), theme::WARNING];
const SPELL: [Color; 3] = [Color::from_hex(0x2a1f45), Color::from_hex(0x6a4fa8), theme::MAGIC];

fn draw_chances(ui: &mut Ui, flow: &mut Rect, forecast: &Forecast, label: &str, ink: Color) {
    let odds = format!("{}%", forecast.odds().shown());
    if let Some((damage, kills)) = forecast.damage().zip(forecast.kills()) {
        let figures =
            [("Hit ", odds), ("  Damage ", text::spread(damage)), ("  Kill ", format!("{}%", kills.shown()))];
        let runs = figures.map(|(name, figure)| [TextRun::plain(name), TextRun::bold(figure, ink)]);
        kit::rich_words(ui, flow, runs.as_flattened(), BODY);
        return;
    }
    let (style, mut rest) = (LABEL.size(19.).colour(ink).right(), *flow);
    let figure = rest.cut_right(ui.width(&odds, style) + 4.).cut_top(20.);
    ui.text(figure, &odds, style);
    kit::words(ui, &mut rest, label, BODY);
    flow.cut_top(rest.y - flow.y + 1.);
}

/// The item on a square, if there is nothing else there that matters more.
fn lone_item(scene: &Scene, at: Square) -> Option<Gear> {
    let board = &scene.animator.board;
    let (tile, mut lying) = (board.tiles()[at], items::lying_at(board, at));
    let is_bare =
        matches!((tile.shade, tile.feature, tile.ground), (None, None, Ground::Floor | Ground::Grass));
    lying.next().filter(|_| lying.next().is_none() && is_bare && !board.is_doomed(at))
}

fn describe_item(scene: &Scene, ui: &mut Ui, flow: &mut Rect, gear: Gear) {
    let ruleset = scene.animator.board.ruleset();
    let item = &ruleset[gear.item];
    let words = format!("{} Walk over it to pick it up.", text::explain_item(ruleset, item));
    let title = (text::gear_label(ruleset, gear), None);
    introduce(scene, ui, flow, Subject::item(item), title, |ui, flow| {
        kit::words(ui, flow, &words, BODY.size(13.));
    });
}

/// Draws the portrait and returns its place. Beside it go the name, the owner and then `more`.
fn introduce(
    scene: &Scene,
    ui: &mut Ui,
    flow: &mut Rect,
    subject: Subject,
    (name, owner): (String, Option<SideId>),
    more: impl FnOnce(&mut Ui, &mut Rect),
) -> Rect {
    let (mut beside, style) = (*flow, HEADING.size(18.));
    let portrait = beside.cut_left(PORTRAIT + 10.).cut_left(PORTRAIT).cut_top(PORTRAIT);
    ui.pictorial(|ui| kit::portrait(ui, portrait, subject, owner.map(|side| scene.colour(side))));
    if let Some(seat) = owner.map(|side| &scene.seats[side.index()]) {
        let label = LABEL.size(14.).colour(theme::side(seat.colour));
        let width = ui.width(&seat.name, label) + 20.;
        let mut row = match ui.width(&name, style) + width + 6. <= beside.w {
            true => { beside }.cut_top(ui.line_height(style)).cut_right(width),
            false => beside.cut_top(18.),
        };
        kit::pip(ui, row.cut_left(19.).center(), 16., seat.colour);
        ui.text(row, &seat.name, label);
    }
    kit::words(ui, &mut beside, &name, style);
    more(ui, &mut beside);
    flow.cut_top((beside.y - flow.y).max(PORTRAIT + 3.));
    portrait
}

fn describe_piece(scene: &Scene, ui: &mut Ui, flow: &mut Rect, piece: &Piece, card: &LookCard) {
    let (board, kind, secrets) = (scene.board(), scene.board().kind(piece), card.secrets);
    let (subject, title) =
        (Subject::seated(kind, &scene.seats[piece.side.index()]), (kind.name.clone(), Some(piece.side)));
    let portrait = introduce(scene, ui, flow, subject, title, |ui, flow| {
        panels::draw_stats(ui, flow, &Stat::of(kind, piece.stats))
    });
    ui.pictorial(|ui| gauges::draw_life(scene, ui, portrait, piece));
    panels::draw_tags(ui, flow, &panels::tags(scene, piece, secrets));
    let cover = match board.tiles()[piece.at].feature {
        Some(Feature::Tree { .. }) => Some("In a tree.".to_owned()),
        Some(Feature::Patch(patch)) => Some(format!("In the {}.", board.ruleset()[patch.terrain].name)),
        Some(Feature::Orb { wear, .. }) => Some(text::orb_shelter(board, wear.strain)),
        _ => None,
    };
    // Flight and undeath are too common to need explaining here.
    let oddities = (piece.stats.traits - Trait::Flying - Trait::Undead).iter().map(text::trait_help);
    let riding = board.mount_at(piece.at).map(|mount| {
        let is_illusion = secrets.is_some_and(|view| view.is_illusion(mount));
        let (name, truth) = (&board.kind(mount).name, if is_illusion { ", an illusion" } else { "" });
        format!(
            "Rides {} {name}{truth} (defence {}), which takes the blows.",
            text::article(name),
            mount.stats.defence
        )
    });
    let notes: Vec<String> = (riding.into_iter().chain(cover))
        .chain(text::habits(board.ruleset(), kind))
        .chain(text::defences(board.ruleset(), kind, piece.stats.traits))
        .chain(oddities.map(String::from))
        .collect();
    let is_plain = notes.is_empty() && card.odds().is_none();
    kit::words(ui, flow, &if is_plain { kind.description.clone() } else { notes.join(" ") }, NOTE.size(13.));
}

fn describe_square(scene: &Scene, ui: &mut Ui, flow: &mut Rect, at: Square, in_full: bool) {
    let board = &scene.animator.board;
    let (tile, ruleset) = (board.tiles()[at], board.ruleset());
    let of = |terrain, owner| {
        (Some(terrain), Subject::terrain(ruleset, terrain), text::terrain_name(ruleset, terrain), owner)
    };
    let (terrain, subject, name, owner) = match (tile.shade, tile.feature, tile.ground) {
        (Some(shade), ..) => {
            (Some(Terrain::Shade), Subject::shade(&ruleset[shade.creature]), "Shade".into(), Some(shade.side))
        }
        (_, Some(Feature::Orb { side, .. }), _) => (
            Some(Terrain::Orb),
            Subject::orb(board.side(side).alignment, false),
            "Empty orb".into(),
            Some(side),
        ),
        (_, Some(Feature::Tree { side }), _) => of(Terrain::Tree, Some(side)),
        (_, Some(Feature::Mirkwood { .. }), _) => of(Terrain::Mirkwood, None),
        (_, Some(Feature::Crystal), _) => of(Terrain::Crystal, None),
        (_, Some(Feature::Patch(Patch { terrain, side })), _) => of(Terrain::Described(terrain), side),
        (_, _, Ground::Web) => of(Terrain::Web, None),
        (_, _, Ground::Grass) => of(Terrain::Grass, None),
        (_, _, Ground::Fire { .. }) => of(Terrain::Fire, None),
        (_, _, Ground::Wall) => of(Terrain::Wall, None),
        (_, _, Ground::Door) => of(Terrain::Door, None),
        (_, _, Ground::Chasm) => of(Terrain::Chasm, None),
        (_, _, Ground::Trap) => of(Terrain::Trap, None),
        (_, _, Ground::Floor) => (None, Subject::ground(None), "Floor".into(), None),
        (_, _, Ground::Void) => {
            (None, Subject::ground(Some(crate::art::Scenery::Cliff(0))), "The void".into(), None)
        }
    };
    let lying: Vec<String> = items::lying_at(board, at).map(|gear| text::gear_label(ruleset, gear)).collect();
    let fading = board.fading().iter().find(|fading| fading.at == at.entry());
    let fades =
        fading.map(|fading| format!("It goes within {}.", text::counted(fading.turns.into(), "round")));
    let state = match (tile.shade, tile.feature, tile.ground) {
        _ if board.is_doomed(at) => "It falls away when this round ends!".to_owned(),
        (None, None, ground) if !lying.is_empty() && ground.is_open() && !ground.is_fire() => {
            format!("Walk over it to pick up: {}.", text::listed(lying))
        }
        (Some(_), ..) if !lying.is_empty() => {
            format!("End a turn beside it to pick up: {}.", text::listed(lying))
        }
        _ if !lying.is_empty() => format!("Under it: {}.", text::listed(lying)),
        _ if fades.is_some() => fades.unwrap_or_default(),
        (Some(shade), ..) => {
            format!("Once {} {}.", text::article(&ruleset[shade.creature].name), ruleset[shade.creature].name)
        }
        (_, Some(Feature::Mirkwood { asleep_until: Some(side) }), _) => {
            format!("Asleep until {}’s next turn.", scene.seats[side.index()].name)
        }
        (_, _, Ground::Fire { rounds }) => {
            format!("Burns for {} more.", text::counted(rounds.into(), "round"))
        }
        (_, None, Ground::Floor) => "Costs 1 move to enter.".to_owned(),
        (_, _, Ground::Void) => "The arena has fallen away here.".to_owned(),
        _ => String::new(),
    };
    let strain = tile.orb().map_or(0, |wear| wear.strain);
    let [gist, rest] =
        terrain.map(|terrain| text::terrain_help_in(board, terrain, strain)).unwrap_or_default();
    introduce(scene, ui, flow, subject.in_place(board.place()), (name, owner), |ui, flow| {
        kit::words(ui, flow, format!("{gist} {state}").trim(), BODY.size(13.));
    });
    if state.is_empty() && in_full {
        kit::words(ui, flow, &rest, NOTE.size(12.));
    }
}
