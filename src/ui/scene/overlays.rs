//! What is drawn on the board to explain it: lit squares, paths, brackets and bubbles.

use super::camera::{Camera, middle, reached};
use crate::rules::{Grid, Square, Threat};
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, rect, vec2};
use crate::ui::theme::{self, BODY, CREAM, INK, LABEL};
use enumset::EnumSet;
use std::collections::BTreeSet;

/// What floats over the square being aimed at.
pub struct Bubble {
    pub icon: Option<&'static str>,
    pub headline: String,
    pub colour: Color,
    /// A smaller line above it.
    pub note: Option<String>,
}

impl Camera {
    /// Lights squares and draws a line round the whole of them.
    pub fn region(&self, ui: &mut Ui, squares: &BTreeSet<Square>, colour: Color, strength: f32) {
        let space = self.space();
        for &at in squares.iter().filter(|&&at| self.shows(middle(at))) {
            let area = self.square(at);
            if strength > 0. {
                // Darkened, so that it shows on snow too.
                ui.fill(area.inset(1.5, 1.5), colour.mix(INK, 0.25).faded(strength * 1.45));
            }
            let sides = [
                ((0, -1), rect(area.x - 1., area.y - 1., area.w + 2., 2.)),
                ((0, 1), rect(area.x - 1., area.bottom() - 1., area.w + 2., 2.)),
                ((-1, 0), rect(area.x - 1., area.y - 1., 2., area.h + 2.)),
                ((1, 0), rect(area.right() - 1., area.y - 1., 2., area.h + 2.)),
            ];
            // A line round every lone obstacle would only be clutter.
            let is_hole = |at: Square| space.neighbours(at).take(4).all(|beside| squares.contains(&beside));
            let is_outside = |at| !squares.contains(&at) && !is_hole(at);
            for (_, edge) in sides.into_iter().filter(|&(way, _)| is_outside(space.go(at, way))) {
                ui.fill(edge, colour.mix(theme::WHITE, 0.4).faded(0.4 + strength * 2.4));
            }
        }
    }

    pub fn highlight(&self, ui: &mut Ui, at: Square, colour: Color) {
        let area = self.square(at).inset(1., 1.);
        ui.glow(area.center(), area.w, colour.faded(0.35));
        ui.rounded(area, 5., colour.faded(0.2));
        ui.outline(area, 5., 2., colour);
    }

    /// Stripes, so that danger does not rest on colour alone: one way for blows, the other for missiles.
    pub fn danger(&self, ui: &mut Ui, danger: &Grid<EnumSet<Threat>>) {
        for at in
            danger.squares().filter(|&at| !danger[at].is_empty() && self.square(at).overlaps(&self.view))
        {
            let (area, threats) = (self.square(at), danger[at]);
            let certain = !threats
                .is_disjoint(Threat::Fire | Threat::Mirkwood | Threat::Trap | Threat::Falling | Threat::Aura);
            ui.fill(area, if certain { theme::EMBER.faded(0.36) } else { theme::BLOOD.faded(0.14) });
            let point = |x: f32, y: f32| area.point() + area.size() * vec2(x, y);
            if threats != Threat::Missile {
                ui.line(point(0., 0.5), point(0.5, 0.), 2., theme::BLOOD.faded(0.55));
                ui.line(point(0.5, 1.), point(1., 0.5), 2., theme::BLOOD.faded(0.55));
            }
            if threats.contains(Threat::Missile) {
                ui.line(point(0.5, 0.), point(1., 0.5), 2., theme::GOLD.faded(0.5));
                ui.line(point(0., 0.5), point(0.5, 1.), 2., theme::GOLD.faded(0.5));
            }
        }
    }

    pub fn trail(&self, ui: &mut Ui, squares: &[Square]) {
        for (width, colour) in [(7.5, INK.faded(0.7)), (3.5, CREAM)] {
            for [from, to] in squares.windows(2).map(|pair| self.feet(pair[0], pair[1])) {
                ui.line(from, to, width, colour);
            }
        }
    }

    /// The dotted line of a shot, or the arc of a flight.
    pub fn arc(&self, ui: &mut Ui, from: Square, to: Square, height: f32, colour: Color) {
        let [from, to] = self.feet(from, to);
        let dots = (from.distance(to) / 13.) as u16;
        for along in (2..dots.saturating_sub(1)).map(|dot| f32::from(dot) / f32::from(dots)) {
            let at = from.lerp(to, along) - Vec2::Y * height * self.tile * 4. * along * (1. - along);
            ui.disc(at, 4., INK.faded(0.7));
            ui.disc(at, 2.5, colour);
        }
    }

    /// The two ends, on the screen, of the shortest way over the floor.
    fn feet(&self, from: Square, to: Square) -> [Vec2; 2] {
        [middle(from), reached(self.space(), from, to)].map(|at| self.point(at + Vec2::Y * 0.08))
    }

    /// A piece where it would be.
    pub fn ghost(&self, ui: &mut Ui, at: Square, subject: Subject) {
        let area = self.square(at).offset(-Vec2::Y * self.tile * 0.12);
        kit::figure(ui, subject, area, Pose { flash: theme::WHITE.faded(0.25), ..Pose::STILL.faded(0.62) });
    }

    /// A word or two at the foot of a square.
    pub fn label(&self, ui: &mut Ui, at: Square, words: &str, colour: Color) {
        if self.shows(middle(at)) {
            let style = LABEL.size(12.).colour(theme::WHITE).centre();
            let area =
                Rect::around(self.point(middle(at) + Vec2::Y * 0.36), ui.width(words, style) + 10., 17.);
            ui.plate(area, 8., [colour; 2], colour.mix(theme::WHITE, 0.6));
            ui.text(area, words, style);
        }
    }

    /// The moves spent on getting to a square.
    pub fn step_number(&self, ui: &mut Ui, at: Square, spent: u8) {
        if !self.shows(middle(at)) {
            return;
        }
        let [centre, _] = self.feet(at, at);
        ui.disc(centre, 11.5, INK);
        ui.disc(centre, 9.5, CREAM);
        ui.text(Rect::around(centre, 18., 18.), &spent.to_string(), LABEL.size(13.).colour(INK).centre());
    }

    pub fn brackets(&self, ui: &mut Ui, at: Square, colour: Color) {
        let area = self.square(at).inset(1., 1.);
        let arm = (area.w * 0.2).round();
        for (grow, colour) in [(1.5, INK), (0., colour)] {
            for (x, y) in [(0., 0.), (1., 0.), (0., 1.), (1., 1.)] {
                for size in [vec2(arm, 3.), vec2(3., arm)] {
                    let corner = area.point() + (area.size() - size) * vec2(x, y);
                    ui.fill(rect(corner.x, corner.y, size.x, size.y).inset(-grow, -grow), colour);
                }
            }
        }
    }

    pub fn cross(&self, ui: &mut Ui, at: Square) {
        let centre = self.point(middle(at));
        for (width, reach, colour) in [(9., 0.25, INK), (5., 0.22, theme::BLOOD)] {
            for way in [vec2(1., 1.), vec2(1., -1.)].map(|way| way * reach * self.tile) {
                ui.line(centre - way, centre + way, width, colour);
            }
        }
    }

    /// The arrow over the selected piece, or the one that a lesson means.
    pub fn pointer(&self, ui: &mut Ui, at: Square, colour: Color) {
        let tip = self.point(middle(at) - Vec2::Y * 0.72) + Vec2::Y * 2.5 * (ui.animation_time() * 4.).sin();
        ui.arrowhead(tip + Vec2::Y * 3.5, Vec2::Y * 18., INK);
        ui.arrowhead(tip, Vec2::Y * 12.5, colour);
    }

    /// It keeps clear of the piece on `actor`, if it can.
    pub fn bubble(&self, ui: &mut Ui, at: Square, actor: Option<Square>, bubble: &Bubble) {
        let style = if bubble.icon.is_some() { LABEL.size(18.) } else { BODY }.colour(theme::WHITE).centre();
        let width =
            (ui.width(&bubble.headline, style) + bubble.icon.map_or(22., |_| 44.)).min(self.view.w - 20.);
        // Of the repeats of the square, it stands over the one that is being pointed at.
        let (space, pointed) = (self.space(), self.pick(ui.pointer()));
        let is_pointed_at = ui.hovers(self.view) && space.go(pointed, (0, 0)) == at;
        let place = if is_pointed_at { middle(pointed) } else { self.clearest(middle(at)) };
        let square = Rect::around(self.point(place), self.tile, self.tile);
        let hides_actor = actor.is_some_and(|actor| matches!(space.way(actor, at), (-2..=2, 1..=2)));
        let (fits_above, fits_below) =
            (square.y - 84. > self.view.y, square.bottom() + 100. < self.view.bottom());
        let up = if fits_above && !(hides_actor && fits_below) { -1. } else { 1. };
        let tip = square.center() + Vec2::Y * up * (square.h * if up < 0. { 0.72 } else { 0.55 });
        let mut area = self.kept_in_view(Rect::around(tip + Vec2::Y * up * 20., width, 28.));
        let edge = bubble.colour.mix(theme::WHITE, 0.7);
        ui.arrowhead(tip, Vec2::Y * -up * 9., edge);
        ui.plate(area, 14., [bubble.colour, bubble.colour.mix(INK, 0.2)], edge);
        if let Some(note) = &bubble.note {
            let style = BODY.size(13.).colour(CREAM).centre();
            let width = (ui.width(note, style) + 18.).min(self.view.w - 20.);
            let slip = self.kept_in_view(Rect::around(area.center() + Vec2::Y * up * 28., width, 23.));
            ui.plate(slip, 7., [theme::WELL.faded(0.92); 2], theme::EDGE);
            ui.text(slip, note, style);
        }
        if let Some(icon) = bubble.icon {
            ui.picture(icon, area.cut_left(22.).offset(Vec2::X * 7.).centred(22., 22.));
        }
        ui.text(area, &bubble.headline, style);
    }
}
