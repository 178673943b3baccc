//! Small tools for cutting up rectangles and mixing colours.

use super::{Color, Rect, Vec2};
use crate::art::Rgb;

pub const fn rect(x: f32, y: f32, w: f32, h: f32) -> Rect {
    Rect { x, y, w, h }
}

/// The `cut` methods take a strip off one side and return it.
pub trait RectExt: Sized {
    fn around(centre: Vec2, w: f32, h: f32) -> Self;
    fn inset(self, x: f32, y: f32) -> Self;
    fn centred(self, w: f32, h: f32) -> Self;
    fn cut_top(&mut self, h: f32) -> Self;
    fn cut_bottom(&mut self, h: f32) -> Self;
    fn cut_left(&mut self, w: f32) -> Self;
    fn cut_right(&mut self, w: f32) -> Self;
    /// `count` equal parts side by side, `gap` apart.
    fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Self>;
}

impl RectExt for Rect {
    fn around(centre: Vec2, w: f32, h: f32) -> Rect {
        rect(centre.x - w / 2., centre.y - h / 2., w, h)
    }

    fn inset(self, x: f32, y: f32) -> Rect {
        self.centred((self.w - 2. * x).max(0.), (self.h - 2. * y).max(0.))
    }

    fn centred(self, w: f32, h: f32) -> Rect {
        Rect::around(self.center(), w, h)
    }

    fn cut_top(&mut self, h: f32) -> Rect {
        let strip = self.cut_bottom(h);
        self.y += strip.h;
        Rect { y: self.y - strip.h, ..strip }
    }

    fn cut_bottom(&mut self, h: f32) -> Rect {
        let h = h.min(self.h).max(0.);
        self.h -= h;
        Rect { y: self.bottom(), h, ..*self }
    }

    fn cut_left(&mut self, w: f32) -> Rect {
        let strip = self.cut_right(w);
        self.x += strip.w;
        Rect { x: self.x - strip.w, ..strip }
    }

    fn cut_right(&mut self, w: f32) -> Rect {
        let w = w.min(self.w).max(0.);
        self.w -= w;
        Rect { x: self.right(), w, ..*self }
    }

    fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let pitch = (self.w + gap) / count.max(1) as f32;
        (0..count).map(move |column| Rect { x: self.x + pitch * column as f32, w: pitch - gap, ..self })
    }
}

pub trait Tone {
    fn of(rgb: Rgb) -> Self;
    fn faded(self, opacity: f32) -> Self;
    /// `share` of the way to `other`.
    fn mix(self, other: Self, share: f32) -> Self;
}

impl Tone for Color {
    fn of(rgb: Rgb) -> Color {
        Color::from_hex(rgb.0)
    }

    fn faded(self, opacity: f32) -> Color {
        Color { a: self.a * opacity.clamp(0., 1.), ..self }
    }

    fn mix(self, other: Color, share: f32) -> Color {
        Color::from_vec(self.to_vec().lerp(other.to_vec(), share.clamp(0., 1.)))
    }
}
