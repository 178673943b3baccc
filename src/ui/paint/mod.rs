//! Drawing, as a list of textured triangles. Nothing here needs a window, so every screen can be tested.

mod atlas;
mod canvas;
mod fonts;
mod geometry;
mod pictures;
mod shapes;
mod text;

pub use atlas::{Filter, PAGE, Upload};
pub use canvas::{Batch, Canvas, LARGEST_BATCH, Vertex};
pub use fonts::Face;
pub use geometry::{Area, Tone, rect};
pub use macroquad::color::Color;
pub use macroquad::math::{Rect, Vec2, vec2};
pub use pictures::{Light, Pose};
pub use text::{Run, Style};
