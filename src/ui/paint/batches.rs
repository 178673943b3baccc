//! A frame's polygons, gathered into few draw calls.
//!
//! A draw call reads one page of the atlas, and a scene goes back and forth between pages. Order matters only
//! where polygons overlap, so each joins the earliest batch of its page that is not drawn before what it covers.

use super::{Vec2, Vertex};

/// The most vertices or indices in one draw call.
pub const LARGEST_BATCH: usize = 2000;
/// How many patches the screen is cut into each way, to tell what may overlap.
const PATCHES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    pub page: usize,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

pub struct Batches {
    batches: Vec<Batch>,
    /// For each patch, the last batch that draws on it.
    tops: Vec<[usize; PATCHES]>,
    patches_per_pixel: Vec2,
}

impl Batches {
    /// For a frame that is `pixels` in size.
    pub fn new(pixels: Vec2) -> Batches {
        let patches_per_pixel = PATCHES as f32 / pixels.max(Vec2::ONE);
        Batches { batches: Vec::new(), tops: vec![[0; PATCHES]; PATCHES], patches_per_pixel }
    }

    pub fn in_order(&self) -> &[Batch] {
        &self.batches
    }

    /// Adds a convex polygon over all that has come before. Plain colour has no `page`.
    pub fn add(&mut self, page: Option<usize>, polygon: &[Vertex]) {
        if polygon.len() < 3 {
            return;
        }
        let points = || polygon.iter().map(|vertex| vertex.at * self.patches_per_pixel);
        let [[left, top], [right, bottom]] =
            [points().fold(Vec2::MAX, Vec2::min), points().fold(Vec2::MIN, Vec2::max)]
                .map(|corner| corner.to_array().map(|place| (place as usize).min(PATCHES - 1)));
        let rows = || top..=bottom.max(top);
        let columns = || left..=right.max(left);
        let covered = self.tops[rows()].iter().flat_map(|row| &row[columns()]).copied().max().unwrap_or(0);

        let fits = |batch: &Batch| {
            page.is_none_or(|page| page == batch.page)
                && batch.indices.len() + 3 * polygon.len() < LARGEST_BATCH
        };
        let index = (covered..self.batches.len()).find(|&index| fits(&self.batches[index]));
        let index = index.unwrap_or_else(|| {
            self.batches.push(Batch { page: page.unwrap_or(0), ..Batch::default() });
            self.batches.len() - 1
        });
        self.tops[rows()].iter_mut().for_each(|row| row[columns()].fill(index));

        let batch = &mut self.batches[index];
        let first = batch.vertices.len() as u16;
        let fan = (2..polygon.len() as u16).flat_map(|corner| [first, first + corner - 1, first + corner]);
        batch.indices.extend(fan);
        batch.vertices.extend(polygon);
    }
}
