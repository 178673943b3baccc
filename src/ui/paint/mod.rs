//! Drawing, as a list of textured triangles. Nothing here needs a window, so every screen can be tested.

mod atlas;
mod batches;
mod canvas;
mod fonts;
mod geometry;
mod pictures;
mod shapes;
mod text;

#[cfg(test)]
mod tests;

pub use atlas::{PAGE, Sampling, Upload};
pub use batches::{Batch, LARGEST_BATCH};
pub use canvas::{Canvas, ROOMY, Vertex};
pub use fonts::Face;
pub use geometry::{RectExt, Tone, rect};
pub use macroquad::color::Color;
pub use macroquad::math::{Rect, Vec2, vec2};
pub use pictures::{Light, Pose};
pub use text::{TextRun, TextStyle};
