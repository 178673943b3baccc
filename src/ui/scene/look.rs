//! The "looking at" panel: what is on a square, and the odds of what is about to be done there.

use super::{Scene, gauges, panels};
use crate::chance::Odds;
use crate::content::{Gear, Terrain, Trait};
use crate::rules::{Feature, Forecast, Ground, Patch, Piece, Reason, SideId, Square, Victim, View, items};
use crate::text;
use crate::ui::kit::{self, Stat, Subject, Ui};
use crate::ui::paint::{Color, Rect, RectExt};
use crate::ui::theme::{self, BODY, HEADING, LABEL, NOTE};

fn portrait_in(area: Rect) -> Rect {
    let size = area.h.min(area.w * 0.28);
    Rect { w: size, h: size, ..area }
}

pub fn draw_look(
    scene: &Scene,
    ui: &mut Ui,
    panel: Rect,
    forecast: Option<&Forecast>,
    secrets: Option<View>,
) {
    let mut area = kit::panel(ui, panel, "Looking at", theme::BORDER);
    let board = &scene.animator.board;
    let Some(at) = scene.look.filter(|&at| board.tiles().contains(at)) else {
        ui.paragraph(area.inset(0., 8.), "Point at a square to learn what is there.", NOTE);
        return;
    };
    let odds = forecast.filter(|forecast| forecast.hits.is_some() || forecast.works != Odds::CERTAIN);
    if let Some(forecast) = odds {
        draw_odds(scene, ui, &mut area, forecast);
    }
    let area = area.inset(0., 3.);
    match board.piece_at(at) {
        Some(piece) => describe_piece(scene, ui, area, piece, secrets),
        None => match lone_item(scene, at) {
            Some(gear) => describe_item(scene, ui, area, gear),
            None => describe_square(scene, ui, area, at),
        },
    }
}

/// The item on a square, if there is nothing else there that matters more.
fn lone_item(scene: &Scene, at: Square) -> Option<Gear> {
    let board = &scene.animator.board;
    let (tile, mut lying) = (board.tiles()[at], items::lying_at(board, at));
    let is_bare =
        matches!((tile.shade, tile.feature, tile.ground), (None, None, Ground::Floor | Ground::Grass));
    lying.next().filter(|_| lying.next().is_none() && is_bare && !board.is_doomed(at))
}

fn describe_item(scene: &Scene, ui: &mut Ui, area: Rect, gear: Gear) {
    let ruleset = scene.animator.board.ruleset();
    let item = &ruleset[gear.item];
    let area = introduce(scene, ui, area, Subject::item(item), &text::gear_label(ruleset, gear), None);
    let words = format!("{} Walk over it to pick it up.", text::explain_item(ruleset, item));
    ui.paragraph(area, &words, BODY.size(13.));
}

/// Draws the portrait and the title, and returns the room left beside the portrait.
fn introduce(
    scene: &Scene,
    ui: &mut Ui,
    mut area: Rect,
    subject: Subject,
    name: &str,
    owner: Option<SideId>,
) -> Rect {
    let portrait = portrait_in(area);
    kit::portrait(ui, portrait, subject, owner.map(|side| scene.colour(side)));
    area.cut_left(portrait.w + 11.);
    let mut title = area.cut_top(24.);
    if let Some(seat) = owner.map(|side| &scene.seats[side.index()]) {
        kit::pip(ui, title.cut_right(16.).center(), 16., seat.colour);
        let room = (title.w - ui.width(name, HEADING.size(18.)) - 8.).max(title.w * 0.3);
        ui.text(
            title.cut_right(room).inset(3., 0.),
            &seat.name,
            LABEL.size(14.).colour(theme::side(seat.colour)).right(),
        );
    }
    ui.text(title, name, HEADING.size(18.));
    area
}

fn describe_piece(scene: &Scene, ui: &mut Ui, mut area: Rect, piece: &Piece, secrets: Option<View>) {
    let (board, kind) = (&scene.animator.board, scene.animator.board.kind(piece));
    if area.h > 90. {
        kit::tags(ui, area.cut_bottom(20.), &panels::tags(scene, piece, secrets));
        area.cut_bottom(4.);
    }
    let portrait = portrait_in(area);
    let mut area = introduce(
        scene,
        ui,
        area,
        Subject::creature(kind, scene.colour(piece.side)),
        &kind.name,
        Some(piece.side),
    );
    gauges::draw_life(scene, ui, portrait, piece);
    for (stat, mut place) in Stat::of(kind, piece.stats).into_iter().zip(area.cut_top(26.).columns(4, 2.)) {
        ui.picture(stat.icon, place.cut_left(21.).centred(21., 21.));
        ui.text(place.inset(3., 0.), &stat.value.to_string(), LABEL.size(16.));
    }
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
    let mut notes: Vec<String> = (riding.into_iter().chain(cover))
        .chain(text::habits(board.ruleset(), kind))
        .chain(text::defences(board.ruleset(), kind, piece.stats.traits))
        .chain(oddities.map(String::from))
        .collect();
    while notes.len() > 1 && ui.paragraph_height(area.w, &notes.join(" "), NOTE.size(11.)) > area.h {
        notes.pop();
    }
    if area.h > 28. {
        ui.paragraph(
            area,
            &if notes.is_empty() { kind.description.clone() } else { notes.join(" ") },
            NOTE.size(13.),
        );
    }
}

fn describe_square(scene: &Scene, ui: &mut Ui, area: Rect, at: Square) {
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
    let mut area = introduce(scene, ui, area, subject, &name, owner);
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
    area.cut_top(ui.paragraph(area, format!("{gist} {state}").trim(), BODY.size(13.)));
    if state.is_empty() && ui.paragraph_height(area.w, &rest, NOTE.size(12.)) <= area.h + 4. {
        ui.paragraph(Rect { h: area.h + 4., ..area }, &rest, NOTE.size(12.));
    }
}

/// Takes what it needs from the foot of `room`.
fn draw_odds(scene: &Scene, ui: &mut Ui, room: &mut Rect, forecast: &Forecast) {
    let (working, small) =
        (text::working(scene.board().ruleset(), forecast), NOTE.size(12.).colour(theme::SOFT));
    let area = room.cut_bottom(30. + ui.paragraph_height(room.w - 20., &working, small).clamp(16., 32.));
    let (label, fill, edge, ink) = match forecast.strikes.first().map(|strike| strike.victim) {
        Some(_) if !(forecast.blasts.is_empty() && forecast.thrusts.is_empty()) => {
            ("Chance that a blow lands", 0x3a1a26, 0x8a3340, theme::WARNING)
        }
        Some(Victim::Piece(_)) if forecast.strikes[0].reasons.contains(Reason::Mount) => {
            ("Chance to kill its mount", 0x3a1a26, 0x8a3340, theme::WARNING)
        }
        Some(Victim::Piece(_)) => ("Chance to kill", 0x3a1a26, 0x8a3340, theme::WARNING),
        Some(_) => ("Chance to fell it", 0x3a1a26, 0x8a3340, theme::WARNING),
        None => ("Chance to work", 0x2a1f45, 0x6a4fa8, theme::MAGIC),
    };
    ui.plate(area, 6., [Color::from_hex(fill); 2], Color::from_hex(edge));
    let mut inner = area.inset(10., 4.);
    let odds = format!("{}%", forecast.odds().shown());
    if let Some((damage, kills)) = forecast.damage().zip(forecast.kills()) {
        let figures =
            [("Hit", odds), ("Damage", text::spread(damage)), ("Kill", format!("{}%", kills.shown()))];
        let mut row = inner.cut_top(21.);
        for ((name, figure), width) in figures.into_iter().zip([0.27, 0.47, 0.26]) {
            let mut place = row.cut_left(inner.w * width);
            place.cut_left(ui.text(place, name, BODY.size(13.)).w + 4.);
            ui.text(place, &figure, LABEL.size(14.).colour(ink));
        }
    } else {
        let mut row = inner.cut_top(21.);
        ui.text(row.cut_right(56.), &odds, LABEL.size(20.).colour(ink).right());
        ui.text(row, label, BODY);
    }
    ui.paragraph(inner, &working, small);
}
