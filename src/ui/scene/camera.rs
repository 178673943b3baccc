//! Where the arena is on the screen. A point of the arena is measured in squares from its top left corner.
//!
//! An arena that wraps repeats in every direction. Along an axis that fits in the view it stands still between two
//! dimmed fringes; along one that does not, it scrolls without end.

use crate::rules::{Space, Square};
use crate::ui::paint::{Rect, RectExt, Vec2, rect, vec2};
use macroquad::math::BVec2;

/// The size of a square, in units, at which sprites are still easy to tell apart.
const SMALLEST_AT_FIRST: f32 = 32.;
/// Where enemies may come from any side, it is worth more to see the whole.
const SMALLEST_FRINGED: f32 = 26.;
/// A lesson points at squares all over its small arena.
const SMALLEST_TAUGHT: f32 = 17.;
/// Beside the open book nothing has to be hit, and the reach of a spell matters more than detail.
const SMALLEST_SURVEYED: f32 = 15.;
/// The size of a square in an arena that is too large to show whole: enough for a finger.
const CLOSE_UP: f32 = 42.;
const LARGEST_AT_FIRST: f32 = 76.;
const LARGEST: f32 = 110.;
const ZOOM_STEP: f32 = 1.2;
/// The most squares that show beyond a joined edge.
const FRINGE: f32 = 2.;

pub fn middle(at: Square) -> Vec2 {
    vec2(f32::from(at.x) + 0.5, f32::from(at.y) + 0.5)
}

/// The middle of `to` as it is reached from `from` by the shortest way, which may be outside the arena.
pub fn reached(space: Space, from: Square, to: Square) -> Vec2 {
    let (dx, dy) = space.way(from, to);
    middle(from.offset(dx, dy))
}

pub struct Camera {
    /// The arena's size in squares.
    arena: Vec2,
    wraps: bool,
    /// Whether it leaves room for the fringes. It goes on doing so when the edges part, so that nothing jumps.
    is_fringed: bool,
    pub(super) is_teaching: bool,
    /// The zoom and the centre to go back to, while it stands back to show as much as it can.
    before_survey: Option<(i32, Vec2)>,
    /// How far the repeat of the arena that is being drawn lies from the arena itself, in squares.
    pub(super) shift: Vec2,
    pub view: Rect,
    /// The side of a square: always whole pixels, so that tiles meet exactly.
    pub tile: f32,
    scale: f32,
    zoom: i32,
    centre: Vec2,
    goal: Vec2,
    /// In squares.
    pub shake: Vec2,
}

impl Camera {
    pub fn new(arena: Vec2, centre: Vec2) -> Camera {
        Camera {
            arena,
            wraps: false,
            is_fringed: false,
            is_teaching: false,
            before_survey: None,
            shift: Vec2::ZERO,
            view: rect(0., 0., 1., 1.),
            tile: 1.,
            scale: 1.,
            zoom: 0,
            centre,
            goal: centre,
            shake: Vec2::ZERO,
        }
    }

    pub fn join_edges(&mut self, wraps: bool) {
        (self.wraps, self.is_fringed) = (wraps, self.is_fringed || wraps);
    }

    pub(super) fn space(&self) -> Space {
        Space { width: self.arena.x as i16, height: self.arena.y as i16, wraps: self.wraps }
    }

    /// Whether it scrolls without end, across and down.
    fn rolls(&self) -> BVec2 {
        (self.arena + 1.99).cmpgt(self.view.size() / self.tile) & BVec2::splat(self.wraps)
    }

    /// The repeat of a point that is nearest to `to`.
    pub(super) fn nearest(&self, point: Vec2, to: Vec2) -> Vec2 {
        if self.wraps { point + ((to - point) / self.arena).round() * self.arena } else { point }
    }

    /// The repeat of a point that is best seen.
    pub(super) fn clearest(&self, point: Vec2) -> Vec2 {
        self.nearest(point, self.centre)
    }

    /// The shifts at which to draw the arena, from the back to the front.
    pub(super) fn repeats(&self) -> Vec<Vec2> {
        let steps: &[f32] = if self.wraps { &[-1., 0., 1.] } else { &[0.] };
        steps.iter().flat_map(|&y| steps.iter().map(move |&x| vec2(x, y) * self.arena)).collect()
    }

    /// The part of the view that has the arena in it, with this many squares beyond each joined edge.
    pub(super) fn bounds(&self, beyond: f32) -> Rect {
        let is_whole_view = self.rolls() | BVec2::splat(!self.wraps);
        let corner =
            |of_view: Vec2, of_arena: Vec2| Vec2::select(is_whole_view, of_view, self.point(of_arena));
        let first = corner(self.view.point(), Vec2::splat(-beyond));
        let last = corner(self.view.point() + self.view.size(), self.arena + beyond);
        rect(first.x, first.y, last.x - first.x, last.y - first.y)
    }

    /// The part of the view that anything is drawn in, were the view large enough.
    pub(super) fn fringed(&self) -> Rect {
        self.bounds(FRINGE)
    }

    /// The size of a square at which the whole arena shows, with most of its wall.
    fn whole(&self) -> f32 {
        let size = |margin: Vec2| (self.view.size() / (self.arena + margin)).min_element();
        let roomy = size(vec2(2., 2.));
        if roomy >= 44. || self.is_fringed { roomy } else { size(vec2(0.8, 1.5)) }
    }

    fn tile_at(&self, zoom: i32) -> f32 {
        let whole = self.whole();
        let (smallest, otherwise) = match self {
            Camera { before_survey: Some(_), .. } => (SMALLEST_SURVEYED, SMALLEST_SURVEYED),
            Camera { is_teaching: true, .. } => (SMALLEST_TAUGHT, CLOSE_UP),
            Camera { is_fringed: true, .. } => (SMALLEST_FRINGED, CLOSE_UP),
            _ => (SMALLEST_AT_FIRST, CLOSE_UP),
        };
        let first = if whole >= smallest { whole.min(LARGEST_AT_FIRST) } else { otherwise };
        ((first * ZOOM_STEP.powi(zoom)).clamp(whole.min(first), LARGEST) * self.scale).floor().max(2.)
            / self.scale
    }

    pub fn frame(&mut self, view: Rect, scale: f32) {
        (self.view, self.scale) = (view, scale);
        self.tile = self.tile_at(self.zoom);
        (self.centre, self.goal) = (self.kept_inside(self.centre), self.kept_inside(self.goal));
        let laps = self.nearest(self.centre, self.arena / 2.) - self.centre;
        (self.centre, self.goal) = (self.centre + laps, self.goal + laps);
    }

    pub fn is_surveying(&self) -> bool {
        self.before_survey.is_some()
    }

    /// Takes up `view`, in which it stands back to show all that it can if it `is_surveying`. After any change, such as
    /// a phone being turned, `at` shows.
    pub fn refit(&mut self, view: Rect, is_surveying: bool, at: Option<Square>) {
        match (is_surveying, self.before_survey) {
            (true, None) => {
                self.before_survey = Some((self.zoom, self.goal));
                (self.zoom, self.goal) = (0, at.map_or(self.goal, middle));
            }
            (false, Some(before)) => ((self.zoom, self.goal), self.before_survey) = (before, None),
            _ if view == self.view => return,
            _ => {}
        }
        self.frame(view, self.scale);
        at.into_iter().for_each(|at| self.follow(at));
        self.centre = self.goal;
    }

    fn kept_inside(&self, centre: Vec2) -> Vec2 {
        if self.wraps {
            return Vec2::select(self.rolls(), centre, self.arena / 2.);
        }
        let spare = self.arena + vec2(0.8, 1.5) - self.view.size() / self.tile;
        let play = Vec2::select(spare.cmpgt(Vec2::splat(0.01)), spare / 2. + 0.5, Vec2::ZERO);
        // It can go further down, to bring the corner out from under the minimap.
        let below = if self.shows_all() || self.is_surveying() {
            0.
        } else {
            (self.view.h * 0.26).min(110.) / self.tile
        };
        centre.clamp(self.arena / 2. - play, self.arena / 2. + play + Vec2::Y * below)
    }

    pub fn shows_all(&self) -> bool {
        self.tile <= self.whole() + 0.01
    }

    /// Zooms a step in or out, keeping what is at `anchor` where it is.
    pub fn zoom(&mut self, step: i8, anchor: Vec2) {
        let before = self.tile;
        if self.tile_at(self.zoom + i32::from(step)) != before {
            self.zoom += i32::from(step);
            self.tile = self.tile_at(self.zoom);
            self.jump(self.centre + (anchor - self.view.center()) * (1. / before - 1. / self.tile));
        }
    }

    pub fn jump(&mut self, centre: Vec2) {
        self.centre = self.kept_inside(centre);
        self.goal = self.centre;
    }

    pub fn drag(&mut self, by: Vec2) {
        self.jump(self.centre - by / self.tile);
    }

    pub fn centre_on(&mut self, at: Square) {
        self.goal = self.kept_inside(self.nearest(middle(at), self.goal));
    }

    /// Moves as little as will show `at` with some room around it.
    pub fn follow(&mut self, at: Square) {
        let room = (self.view.size() / self.tile / 2. - 3.).max(Vec2::ZERO);
        let at = self.nearest(middle(at), self.goal);
        self.goal = self.kept_inside(self.goal.clamp(at - room, at + room));
    }

    /// Eases towards where it should be, and says whether it is still on its way.
    pub fn glide(&mut self, seconds: f32) -> bool {
        self.centre = self.goal.lerp(self.centre, (-9. * seconds).exp());
        if self.centre.distance(self.goal) < 0.02 {
            self.centre = self.goal;
        }
        self.centre != self.goal
    }

    /// Squares still to travel.
    pub fn lag(&self) -> f32 {
        self.centre.distance(self.goal)
    }

    pub fn point(&self, in_arena: Vec2) -> Vec2 {
        let origin = self.view.center() - (self.centre + self.shake) * self.tile;
        (origin * self.scale).round() / self.scale + (in_arena + self.shift) * self.tile
    }

    pub fn square(&self, at: Square) -> Rect {
        Rect::around(self.point(middle(at)), self.tile, self.tile)
    }

    /// Whether anything that stands on a point of the arena could be in view.
    pub fn shows(&self, in_arena: Vec2) -> bool {
        self.view.inset(-2. * self.tile, -2. * self.tile).contains(self.point(in_arena))
    }

    /// `area` nudged so that it is not cut off by the edge of the view.
    pub fn kept_in_view(&self, area: Rect) -> Rect {
        let corner = area
            .point()
            .min(self.view.point() + self.view.size() - area.size() - 4.)
            .max(self.view.point() + 4.);
        Rect { x: corner.x, y: corner.y, ..area }
    }

    /// The part of the arena that shows.
    pub fn sight(&self) -> Rect {
        let size = self.view.size() / self.tile;
        let size = if self.wraps { size.min(self.arena) } else { size };
        Rect::around(self.centre, size.x, size.y)
    }

    /// The square under a point of the screen, which may be outside the arena.
    pub fn pick(&self, point: Vec2) -> Square {
        let at = ((point - self.point(Vec2::ZERO)) / self.tile).floor();
        Square::new(at.x as i16, at.y as i16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_an_arena_that_wraps_it_follows_over_the_edge_by_the_short_way() {
        let mut camera = Camera::new(vec2(40., 5.), middle(Square::new(39, 2)));
        camera.join_edges(true);
        camera.frame(rect(0., 0., 800., 600.), 1.);
        camera.centre_on(Square::new(1, 0));
        assert_eq!(camera.lag(), 2.);
        camera.glide(10.);
        camera.frame(camera.view, 1.);
        assert_eq!(camera.pick(camera.view.center()), Square::new(1, 2));
        assert_eq!(reached(camera.space(), Square::new(39, 4), Square::new(1, 0)), vec2(41.5, 5.5));
    }
}
