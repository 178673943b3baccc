//! A scenario seen from above, whole. It need not be one that can be played.

use super::{Subject, Ui};
use crate::art::{Emblem, Picture, Scenery};
use crate::content::{Colour, FeatureEntry, MapCell, Ruleset, Scenario, map_cells};
use crate::rules::Square;
use crate::session;
use crate::ui::paint::{Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::scene::scatter;
use crate::ui::{kit, theme};

/// Returns the part of `area` that it took, and the side of a square.
pub fn map_preview(ui: &mut Ui, area: Rect, ruleset: &Ruleset, scenario: &Scenario) -> (Rect, f32) {
    let size = Vec2::from(scenario.position.size().map(f32::from)).max(Vec2::ONE);
    // Whole pixels, so that the squares meet.
    let scale = ui.scale();
    let side = ((area.size() / size).min_element().min(72.) * scale).floor().max(1.) / scale;
    let corner = ((area.center() - size * side / 2.) * scale).round() / scale;
    let whole = Rect::new(corner.x, corner.y, size.x * side, size.y * side);
    let middle = |at: Square| corner + (vec2(at.x.into(), at.y.into()) + 0.5) * side;
    let cell = |at: Square, grown: f32| Rect::around(middle(at), side * grown, side * grown);
    let figure = |at: Square, grown: f32| cell(at, grown).offset(Vec2::Y * side * (0.3 - 0.38 * grown));
    let all = || map_cells(&scenario.position.map).map(|(x, y, cell)| (Square::new(x, y), cell));
    let squares = |wanted| all().filter(move |&(_, cell)| cell == wanted).map(|(at, _)| at);

    ui.plate(whole.inset(-3., -3.), 4., [theme::INK; 2], theme::EDGE);
    let place = ruleset.place(scenario.position.place);
    let mut lay = |at: Square, scenery: Scenery| {
        ui.picture(Picture::Placed(scenery, &place.tiles), cell(at, 1. + 2. * scenery.overflow(&place.tiles)))
    };
    let lacks = |at: Square, wanted| scenario.position.cell(at.entry()) != Some(wanted);
    all().for_each(|(at, _)| lay(at, Scenery::floor(at.x, at.y)));
    for at in squares(MapCell::Chasm) {
        lay(at, Scenery::chasm(at.x, at.y, |(dx, dy)| lacks(at.offset(dx, dy), MapCell::Chasm)));
    }
    for layer in [Scenery::Turf, Scenery::Tufts] {
        squares(MapCell::Grass).for_each(|at| lay(at, layer(scatter(at, 6))));
    }
    for at in squares(MapCell::Wall) {
        lay(at, Scenery::Wall { variant: scatter(at, 6), face: lacks(at.offset(0, 1), MapCell::Wall) });
    }
    for at in squares(MapCell::Fire) {
        ui.glow(middle(at), side, theme::EMBER.faded(0.4));
        ui.picture("fire", figure(at, 1.));
    }
    squares(MapCell::Door).for_each(|at| ui.picture("door", cell(at, 1.15)));
    squares(MapCell::Trap).for_each(|at| ui.picture("trap", cell(at, 1.)));
    squares(MapCell::Web).for_each(|at| ui.picture("web", cell(at, 1.)));
    squares(MapCell::Crystal).for_each(|at| ui.picture("crystal", figure(at, 1.1)));
    for lying in &scenario.position.items {
        kit::figure(ui, Subject::item(&ruleset[lying.gear.item]), cell(lying.at.into(), 0.7), Pose::STILL);
    }
    squares(MapCell::Mirkwood).for_each(|at| ui.picture("mirkwood", figure(at, 1.25)));

    for (at, cell) in all() {
        if let MapCell::Unknown(letter) = cell
            && let Some(terrain) = ruleset.terrain_lettered(letter)
        {
            kit::figure(ui, Subject::described(&ruleset[terrain], None), figure(at, 1.15), Pose::STILL);
        }
    }
    let seats = session::seats(&scenario.position.sides);
    let colour = |side: u8| seats.get(usize::from(side)).map_or(Colour::Azure, |seat| seat.colour);
    let base = |at: Square| Rect::around(middle(at) + Vec2::Y * side * 0.3, side * 1.1, side * 0.55);
    for feature in &scenario.position.features {
        let at = feature.at().into();
        match *feature {
            FeatureEntry::Tree { .. } => ui.picture(place.tree(), figure(at, 1.2)),
            FeatureEntry::Orb { .. } => {
                kit::figure(ui, Subject::orb(1, false), figure(at, 1.25), Pose::STILL)
            }
            FeatureEntry::Shade { creature, .. } => {
                kit::figure(ui, Subject::shade(&ruleset[creature]), figure(at, 1.), Pose::STILL.faded(0.7))
            }
            FeatureEntry::Mirkwood { .. } => ui.picture("mirkwood", figure(at, 1.25)),
            FeatureEntry::Fire { .. } => ui.picture("fire", figure(at, 1.)),
            FeatureEntry::Terrain { terrain, side, .. } => kit::figure(
                ui,
                Subject::described(&ruleset[terrain], side.map(colour)),
                figure(at, 1.15),
                Pose::STILL,
            ),
        }
        if let Some(owner) = feature.side() {
            kit::pip(ui, middle(at) + side * 0.32, (side * 0.36).round(), colour(owner));
        }
    }
    #[cfg(test)]
    let written = ui.written.len();
    for piece in &scenario.position.pieces {
        let (at, colour) = (piece.at.into(), colour(piece.side));
        // It shrinks, or it would hide the tree or orb that it stands in.
        let size = if scenario.position.features.iter().any(|feature| feature.at() == piece.at) {
            0.75
        } else {
            1.1
        };
        ui.picture(Emblem::Base(colour), base(at));
        let subject = Subject::creature(&ruleset[piece.creature], colour);
        ui.pictorial(|ui| kit::figure(ui, subject, figure(at, size), Pose::STILL));
    }
    #[cfg(test)]
    ui.written.truncate(written);
    (whole, side)
}
