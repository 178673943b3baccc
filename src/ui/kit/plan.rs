//! A scenario seen from above, whole. It need not be one that can be played.

use super::{Subject, Ui};
use crate::art::{Emblem, Scenery};
use crate::content::{Colour, FeatureEntry, Ruleset, Scenario};
use crate::rules::Square;
use crate::session;
use crate::ui::paint::{Area, Pose, Rect, Tone, Vec2, vec2};
use crate::ui::scene::scatter;
use crate::ui::theme;

impl Ui {
    /// Returns the part of `area` that it took, and the side of a square.
    pub fn plan(&mut self, area: Rect, ruleset: &Ruleset, scenario: &Scenario) -> (Rect, f32) {
        let rows: Vec<Vec<char>> = scenario.map.iter().map(|row| row.chars().collect()).collect();
        let size = vec2(rows.iter().map(Vec::len).max().unwrap_or(1) as f32, rows.len() as f32);
        // Whole pixels, so that the squares meet.
        let scale = self.scale();
        let side = ((area.size() / size).min_element().min(72.) * scale).floor().max(1.) / scale;
        let corner = ((area.center() - size * side / 2.) * scale).round() / scale;
        let whole = Rect::new(corner.x, corner.y, size.x * side, size.y * side);
        let middle = |at: Square| corner + (vec2(at.x.into(), at.y.into()) + 0.5) * side;
        let cell = |at: Square, grown: f32| Rect::around(middle(at), side * grown, side * grown);
        let figure = |at: Square, grown: f32| cell(at, grown).offset(Vec2::Y * side * (0.3 - 0.38 * grown));
        let squares = |wanted: &'static str| {
            let all = (0..)
                .zip(&rows)
                .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &letter)| (Square::new(x, y), letter)));
            all.filter(move |&(_, letter)| wanted.is_empty() || wanted.contains(letter)).map(|(at, _)| at)
        };

        self.plate(whole.inset(-3., -3.), 4., [theme::INK; 2], theme::EDGE);
        squares("").for_each(|at| self.picture(Scenery::Floor(scatter(at, 24)), cell(at, 1.)));
        for layer in [Scenery::Turf, Scenery::Tufts] {
            squares(",")
                .for_each(|at| self.picture(layer(scatter(at, 6)), cell(at, 1. + 2. * Scenery::OVERFLOW)));
        }
        let letter = |at: Square| rows.get(at.y as usize)?.get(at.x as usize).copied();
        for at in squares("_") {
            let brinks = Scenery::BRINKS.map(|(dx, dy)| letter(at.offset(dx, dy)) != Some('_'));
            self.picture(Scenery::Chasm { variant: scatter(at, 3), brinks }, cell(at, 1.));
        }
        for at in squares("#") {
            let face = letter(at.offset(0, 1)) != Some('#');
            self.picture(Scenery::Wall { variant: scatter(at, 6), face }, cell(at, 1.));
        }
        for at in squares("^") {
            self.glow(middle(at), side, theme::EMBER.faded(0.4));
            self.picture("fire", figure(at, 1.));
        }
        squares("+").for_each(|at| self.picture("door", cell(at, 1.15)));
        squares("!").for_each(|at| self.picture("trap", cell(at, 1.)));
        squares("%").for_each(|at| self.picture("web", cell(at, 1.)));
        squares("*").for_each(|at| self.picture("crystal", figure(at, 1.1)));
        for lying in &scenario.items {
            self.figure(Subject::item(&ruleset[lying.gear.item]), cell(lying.at.into(), 0.7), Pose::STILL);
        }
        squares("Mm").for_each(|at| self.picture("mirkwood", figure(at, 1.25)));

        let seats = session::seats(&scenario.sides);
        let colour = |side: u8| seats.get(usize::from(side)).map_or(Colour::Azure, |seat| seat.colour);
        let base = |at: Square| Rect::around(middle(at) + Vec2::Y * side * 0.3, side * 1.1, side * 0.55);
        for feature in &scenario.features {
            let at = feature.at().into();
            match *feature {
                FeatureEntry::Tree { .. } => self.picture("tree", figure(at, 1.2)),
                FeatureEntry::Orb { .. } => {
                    self.figure(Subject::orb(1, false), figure(at, 1.25), Pose::STILL)
                }
                FeatureEntry::Shade { creature, .. } => {
                    self.figure(Subject::shade(&ruleset[creature]), figure(at, 1.), Pose::STILL.faded(0.7))
                }
                FeatureEntry::Mirkwood { .. } => self.picture("mirkwood", figure(at, 1.25)),
                FeatureEntry::Fire { .. } => self.picture("fire", figure(at, 1.)),
            }
            if let Some(owner) = feature.side() {
                self.pip(middle(at) + side * 0.32, (side * 0.36).round(), colour(owner));
            }
        }
        #[cfg(test)]
        let written = self.written.len();
        for piece in &scenario.pieces {
            let (at, colour) = (piece.at.into(), colour(piece.side));
            // It shrinks, or it would hide the tree or orb that it stands in.
            let size =
                if scenario.features.iter().any(|feature| feature.at() == piece.at) { 0.75 } else { 1.1 };
            self.picture(Emblem::Base(colour), base(at));
            self.figure(Subject::creature(&ruleset[piece.creature], colour), figure(at, size), Pose::STILL);
        }
        #[cfg(test)]
        self.written.truncate(written);
        (whole, side)
    }
}
