//! The list of triangles for one frame.

use super::atlas::{Atlas, Upload, WHITE};
use super::batches::{Batch, Batches};
use super::fonts::Fonts;
use super::{Color, Rect, Vec2, rect, vec2};
use crate::content::Drawings;
use macroquad::math::{Vec3, Vec4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In pixels.
    pub at: Vec2,
    pub texel: Vec2,
    /// Premultiplied, so that colour with no alpha is light added to what is beneath.
    pub tint: Vec4,
    /// Light added to the picture itself.
    pub glow: Vec3,
}

impl Vertex {
    pub(super) fn plain(at: Vec2, colour: Color) -> Vertex {
        Vertex { at, texel: WHITE, tint: premultiplied(colour), glow: Vec3::ZERO }
    }

    fn towards(self, other: Vertex, share: f32) -> Vertex {
        Vertex {
            at: self.at.lerp(other.at, share),
            texel: self.texel.lerp(other.texel, share),
            tint: self.tint.lerp(other.tint, share),
            glow: self.glow.lerp(other.glow, share),
        }
    }
}

pub(super) fn premultiplied(colour: Color) -> Vec4 {
    (colour.to_vec().truncate() * colour.a).extend(colour.a)
}

/// Clockwise from the top left.
pub(super) fn corners(area: Rect) -> [Vec2; 4] {
    [area.point(), vec2(area.right(), area.y), vec2(area.right(), area.bottom()), vec2(area.x, area.bottom())]
}

/// The least screen, in units, that has room for everything side by side.
pub const ROOMY: Vec2 = vec2(1024., 600.);

/// Callers measure in units, which are pixels at 1280×720, and a browser's own pixels on a phone.
pub struct Canvas {
    pub(super) atlas: Atlas,
    pub(super) fonts: Fonts,
    pub(super) drawings: Drawings,
    /// The one of `drawings` that belongs to no content.
    pub(super) lent: Option<String>,
    batches: Batches,
    size: Vec2,
    /// Pixels in a unit.
    pub(super) scale: f32,
    /// In pixels.
    pub(super) clip: Rect,
    /// While it is set, things are laid out but nothing is drawn.
    pub is_dry: bool,
    /// While it is set, text is part of a picture, and may be as small as that makes it.
    pub is_pictorial: bool,
    /// How the text that is no part of a picture came out.
    #[cfg(test)]
    pub lettering: Vec<super::text::Lettering>,
    /// Every piece of text on the top layer, for tests to read and to find buttons by.
    #[cfg(test)]
    pub written: Vec<(Rect, String)>,
}

impl Canvas {
    pub fn new(drawings: Drawings) -> Canvas {
        Canvas {
            atlas: Atlas::new(),
            fonts: Fonts::new(),
            drawings,
            lent: None,
            batches: Batches::new(Vec2::ONE),
            size: Vec2::ONE,
            scale: 1.,
            clip: Rect::default(),
            is_dry: false,
            is_pictorial: false,
            #[cfg(test)]
            lettering: Vec::new(),
            #[cfg(test)]
            written: Vec::new(),
        }
    }

    /// Starts a frame that is `pixels` in size.
    pub fn begin(&mut self, pixels: Vec2, scale: f32) {
        self.atlas.begin_frame(pixels);
        self.batches = Batches::new(pixels);
        (self.size, self.scale, self.clip) = (pixels / scale, scale, rect(0., 0., pixels.x, pixels.y));
        #[cfg(test)]
        self.written.clear();
        #[cfg(test)]
        self.lettering.clear();
    }

    pub fn set_drawings(&mut self, drawings: &Drawings) {
        if self.drawings != *drawings {
            (self.drawings, self.lent) = (drawings.clone(), None);
            self.atlas.clear();
        }
    }

    pub fn batches(&self) -> &[Batch] {
        self.batches.in_order()
    }

    pub fn take_uploads(&mut self) -> Vec<Upload> {
        std::mem::take(&mut self.atlas.uploads)
    }

    pub fn screen(&self) -> Rect {
        rect(0., 0., self.size.x, self.size.y)
    }

    /// Whether it is a phone, a tablet or a television at a large scale, where text and targets have a least size.
    pub fn is_compact(&self) -> bool {
        (self.size + 0.5).cmplt(ROOMY).any()
    }

    pub fn is_upright(&self) -> bool {
        self.size.y > self.size.x
    }

    pub fn is_narrow(&self) -> bool {
        self.size.x < 600.
    }

    pub fn is_short(&self) -> bool {
        self.size.y < 480.
    }

    /// `size`, or on a compact screen as much as a finger needs.
    pub fn target(&self, size: f32) -> f32 {
        if self.is_compact() { size.max(40.) } else { size }
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// `area` in whole pixels, so that edges are crisp.
    pub(super) fn snap(&self, area: Rect) -> Rect {
        let (start, end) =
            ((area.point() * self.scale).round(), ((area.point() + area.size()) * self.scale).round());
        rect(start.x, start.y, end.x - start.x, end.y - start.y)
    }

    /// Keeps drawing inside `area`, until the result is handed to [`Canvas::unclip`].
    #[must_use]
    pub fn clip(&mut self, area: Rect) -> Rect {
        let inner = self.snap(area).intersect(self.clip).unwrap_or_default();
        std::mem::replace(&mut self.clip, inner)
    }

    pub fn unclip(&mut self, outer: Rect) {
        self.clip = outer;
    }

    pub(super) fn is_hidden(&self, pixels: Rect) -> bool {
        self.is_dry || !pixels.overlaps(&self.clip)
    }

    /// Adds a convex polygon. Plain colour has no `page`.
    pub(super) fn push(&mut self, page: Option<usize>, polygon: &[Vertex]) {
        if self.is_dry {
            return;
        }
        if polygon.iter().all(|vertex| self.clip.contains(vertex.at)) {
            return self.batches.add(page, polygon);
        }
        let Rect { x, y, w, h } = self.clip;
        let edges = [(Vec2::X, x), (Vec2::Y, y), (Vec2::NEG_X, -x - w), (Vec2::NEG_Y, -y - h)];
        let inside = edges.into_iter().fold(polygon.to_vec(), |polygon, (inward, start)| {
            let depth = |vertex: Vertex| vertex.at.dot(inward) - start;
            let mut kept = Vec::new();
            for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                kept.extend((depth(from) >= 0.).then_some(from));
                let crosses = depth(from) * depth(to) < 0.;
                kept.extend(crosses.then(|| from.towards(to, depth(from) / (depth(from) - depth(to)))));
            }
            kept
        });
        self.batches.add(page, &inside);
    }

    /// Copies `texels` of a page to `pixels`, tinted from top to bottom.
    pub(super) fn stamp(&mut self, page: usize, texels: Rect, pixels: Rect, [top, bottom]: [Color; 2]) {
        let (at, texel, colour) = (corners(pixels), corners(texels), [top, top, bottom, bottom]);
        self.push(
            Some(page),
            &[0, 1, 2, 3].map(|n| Vertex { texel: texel[n], ..Vertex::plain(at[n], colour[n]) }),
        );
    }
}
