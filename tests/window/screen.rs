//! The X server's pixels, which it shares in a file.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
/// Colours are blue, green and red, and each pixel has a fourth byte that means nothing.
const MAGENTA: [u8; 3] = [0xff, 0x01, 0xfe];
const GOLD: [u8; 3] = [0x5c, 0xc4, 0xf0];

pub struct Screen {
    file: File,
    /// Where the pixels start, after the header.
    start: u64,
}

impl Screen {
    pub fn open(path: &Path) -> Screen {
        let file = File::options().read(true).write(true).open(path).unwrap();
        Screen { start: file.metadata().unwrap().len() - u64::from(WIDTH * HEIGHT * 4), file }
    }

    /// Spoils the first pixel, until the game draws its next frame.
    pub fn smudge(&self) {
        self.file.write_all_at(&MAGENTA, self.start).unwrap();
    }

    pub fn is_smudged(&self) -> bool {
        self.rows(1).starts_with(&MAGENTA)
    }

    /// At any interface scale, only the title has letters with such thick stems of gold. A box over it dims them.
    pub fn shows_title(&self) -> bool {
        let bytes = self.rows(345);
        let is_gold = |x: u32, y: u32| bytes[((y * WIDTH + x) * 4) as usize..].starts_with(&GOLD);
        let is_bar = |x, y, (wide, high)| (y..y + high).all(|y| (x..x + wide).all(|x| is_gold(x, y)));
        // At the smallest scale, only a thin stem is long enough.
        let is_stem = |x, y| is_bar(x, y, (5, 30)) || is_bar(x, y, (3, 45));
        (0..300).step_by(2).any(|y| (500..780).any(|x| is_stem(x, y)))
    }

    fn rows(&self, count: u32) -> Vec<u8> {
        let mut bytes = vec![0; (count * WIDTH * 4) as usize];
        self.file.read_exact_at(&mut bytes, self.start).unwrap();
        bytes
    }
}
