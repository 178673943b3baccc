//! Every picture and letter that has been drawn, packed into texture pages.

use super::{Rect, Vec2, rect};
use crate::art::Pixmap;
use etagere::{AtlasAllocator, size2};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The side of a page, in pixels.
pub const PAGE: u16 = 1024;
/// The packer rounds sizes up, so a page cannot take a picture of quite its own size. A larger one is stretched.
pub const LARGEST_PICTURE: u16 = PAGE - 130;
/// Every page starts with a white block, so that plain colour needs no change of page.
const WHITE_BLOCK: u16 = 4;
pub const WHITE: Vec2 = Vec2::splat(WHITE_BLOCK as f32 / 2.);

/// How a page is read. Most of the screen is copied pixel for pixel, and a software renderer does that much
/// faster than it blends neighbours, so the two kinds of picture have pages of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampling {
    Exact,
    Smooth,
}

/// Where a picture is kept.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub page: usize,
    pub texels: Rect,
    /// For a letter, where its top left is from the pen.
    pub origin: Vec2,
}

/// Premultiplied pixels that the window has yet to copy into a page.
pub struct Upload {
    pub page: usize,
    pub filter: Sampling,
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
    pub pixels: Vec<u8>,
}

pub struct Atlas {
    pages: Vec<(Sampling, AtlasAllocator)>,
    slots: HashMap<u64, Option<Slot>>,
    /// How many pages may fill before sizes that are no longer shown are thrown out.
    budget: usize,
    frames_since_clear: u32,
    /// Whether anything has had to be drawn in this frame.
    has_drawn: bool,
    pub uploads: Vec<Upload>,
}

fn digest(key: impl Hash, filter: Sampling) -> u64 {
    let mut hasher = DefaultHasher::new();
    (key, filter).hash(&mut hasher);
    hasher.finish()
}

impl Atlas {
    pub fn new() -> Atlas {
        let mut atlas = Atlas {
            pages: Vec::new(),
            slots: HashMap::new(),
            budget: 4,
            frames_since_clear: 0,
            has_drawn: false,
            uploads: Vec::new(),
        };
        atlas.add_page(Sampling::Exact);
        atlas
    }

    pub fn begin_frame(&mut self, pixels: Vec2) {
        // A larger screen has larger frames of every creature to keep.
        self.budget = self.budget.max(4 + (pixels.element_product() / 700_000.) as usize);
        self.has_drawn = false;
        self.frames_since_clear = self.frames_since_clear.saturating_add(1);
        if self.pages.len() > self.budget {
            // If one screen alone fills the budget, clearing would only mean drawing it all again.
            if self.frames_since_clear < 4 {
                self.budget = self.pages.len();
            } else {
                self.clear();
            }
        }
    }

    pub fn clear(&mut self) {
        *self = Atlas { budget: self.budget, ..Atlas::new() };
    }

    /// Whether asking for `key` would leave the frame short: it is there, or it is the first thing to be drawn.
    pub fn can_spare(&self, key: impl Hash, filter: Sampling) -> bool {
        !self.has_drawn || self.slots.contains_key(&digest(key, filter))
    }

    /// The slot for `key`, drawn by `draw` the first time that it is asked for.
    pub fn slot(
        &mut self,
        key: impl Hash,
        filter: Sampling,
        draw: impl FnOnce() -> Option<(Pixmap, Vec2)>,
    ) -> Option<Slot> {
        let key = digest(key, filter);
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let slot = draw().and_then(|(pixmap, origin)| self.store(&pixmap, origin, filter));
        self.slots.insert(key, slot);
        self.has_drawn = true;
        slot
    }

    fn add_page(&mut self, filter: Sampling) {
        let mut page = AtlasAllocator::new(size2(PAGE.into(), PAGE.into()));
        page.allocate(size2(WHITE_BLOCK.into(), WHITE_BLOCK.into()));
        let pixels = vec![u8::MAX; usize::from(WHITE_BLOCK).pow(2) * 4];
        self.uploads.push(Upload {
            page: self.pages.len(),
            filter,
            x: 0,
            y: 0,
            width: WHITE_BLOCK,
            height: WHITE_BLOCK,
            pixels,
        });
        self.pages.push((filter, page));
    }

    /// Keeps the picture inside a clear border, so that its neighbours never bleed in.
    fn store(&mut self, pixmap: &Pixmap, origin: Vec2, filter: Sampling) -> Option<Slot> {
        let (width, height) = (pixmap.width() as usize + 2, pixmap.height() as usize + 2);
        let size = size2(width as i32, height as i32);
        let found = self
            .pages
            .iter_mut()
            .enumerate()
            .filter(|(_, (kind, _))| *kind == filter)
            .find_map(|(page, (_, packer))| Some((page, packer.allocate(size)?)));
        let (page, place) = found.or_else(|| {
            self.add_page(filter);
            Some((self.pages.len() - 1, self.pages.last_mut()?.1.allocate(size)?))
        })?;
        let mut pixels = vec![0; width * height * 4];
        for (row, source) in
            pixels.chunks_exact_mut(width * 4).skip(1).zip(pixmap.data().chunks_exact((width - 2) * 4))
        {
            row[4..4 + source.len()].copy_from_slice(source);
        }
        let (x, y) = (place.rectangle.min.x as u16, place.rectangle.min.y as u16);
        self.uploads.push(Upload { page, filter, x, y, width: width as u16, height: height as u16, pixels });
        let texels = rect(f32::from(x + 1), f32::from(y + 1), pixmap.width() as f32, pixmap.height() as f32);
        Some(Slot { page, texels, origin })
    }
}
