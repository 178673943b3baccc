//! A creature's own picture: one painted square by square, or a file from elsewhere.

use crate::art::{Look, Picture, Pixmap, Rgb};
use crate::content::{Drawing, Drawings};
use crate::rules::{Grid, Square};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Art {
    Painted(Painting),
    Imported(Rc<Drawing>),
}

impl Art {
    pub fn drawing(&self) -> Drawing {
        match self {
            Art::Painted(painting) => Drawing::Png { file: "the painting".to_owned(), bytes: painting.png() },
            Art::Imported(drawing) => Drawing::clone(drawing),
        }
    }

    /// A sprite's name that no file has, and no other picture.
    pub fn alias(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        format!("/{:x}", hasher.finish())
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Painting(Vec<Option<Rgb>>);

impl Painting {
    pub const SIDE: u8 = 32;

    pub fn blank() -> Painting {
        Painting(vec![None; usize::from(Painting::SIDE).pow(2)])
    }

    /// A drawing as squares, to paint over.
    pub fn of(drawing: Drawing, look: Look) -> Painting {
        let (drawings, side) = (Drawings::from([(String::new(), drawing)]), Painting::SIDE.into());
        let Some(pixmap) = Picture::Sprite("", look).render(&drawings, side, side) else {
            return Painting::blank();
        };
        let colour = |pixel: &[u8]| {
            (pixel[3] >= 128).then(|| Rgb(u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])))
        };
        Painting(pixmap.take_demultiplied().chunks_exact(4).map(colour).collect())
    }

    fn slot(at: Square) -> usize {
        at.y as usize * usize::from(Painting::SIDE) + at.x as usize
    }

    pub fn grid() -> Grid<()> {
        Grid::new(Painting::SIDE.into(), Painting::SIDE.into(), ())
    }

    pub fn get(&self, at: Square) -> Option<Rgb> {
        self.0[Painting::slot(at)]
    }

    pub fn set(&mut self, at: Square, colour: Option<Rgb>) {
        self.0[Painting::slot(at)] = colour;
    }

    /// Colours the whole patch that `at` is in.
    pub fn fill(&mut self, at: Square, colour: Option<Rgb>) {
        let (old, grid, mut edge) = (self.get(at), Painting::grid(), vec![at]);
        while let Some(at) = edge.pop().filter(|_| old != colour) {
            if grid.contains(at) && self.get(at) == old {
                self.set(at, colour);
                edge.extend(at.neighbours().take(4));
            }
        }
    }

    fn png(&self) -> Vec<u8> {
        let side = Painting::SIDE.into();
        let mut pixmap = Pixmap::new(side, side).expect("a small pixmap can be made");
        for (pixel, colour) in pixmap.data_mut().chunks_exact_mut(4).zip(&self.0) {
            pixel.copy_from_slice(&colour.map_or(0, |Rgb(bits)| bits << 8 | 0xff).to_be_bytes());
        }
        pixmap.encode_png().expect("a small pixmap can be encoded")
    }
}
