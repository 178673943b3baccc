//! Sprites that are PNG files.

use super::standing;
use crate::content::{Drawing, Problem};
use resvg::tiny_skia::{FilterQuality, IntRect, Pixmap, PixmapPaint, Transform};

/// In pixels a side: in a mod, and on the way into the editor.
const WIDEST: u32 = 2048;
const WIDEST_IMPORT: u32 = 5000;
/// A picture with more bytes than this is scaled to this side, since every save that uses it has a copy.
const HEAVY: usize = 100_000;
const FITTED: u32 = 384;
const MOST_FRAMES: u32 = 32;

/// How other kinds of picture begin.
const OTHERS: [(&[u8], &str); 6] = [
    (b"\xff\xd8\xff", "a JPEG"),
    (b"GIF8", "a GIF"),
    (b"RIFF", "a WebP"),
    (b"BM", "a BMP"),
    (b"<", "an SVG"),
    (b"8BPS", "a Photoshop file"),
];

/// Its width and height, as its header has them.
fn size(bytes: &[u8]) -> [u32; 2] {
    let side = |at: usize| {
        bytes.get(at..at + 4).and_then(|bytes| bytes.try_into().ok()).map_or(0, u32::from_be_bytes)
    };
    if bytes.starts_with(b"\x89PNG") { [side(16), side(20)] } else { [0, 0] }
}

fn decode(bytes: &[u8], widest: u32) -> Result<Pixmap, String> {
    if let Some((_, kind)) = OTHERS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(format!("it is {kind}, though it is named as a PNG; save it again as a PNG"));
    }
    match size(bytes) {
        [width, height] if width.max(height) > widest => {
            Err(format!("{width}×{height} is over the limit of {widest} pixels a side"))
        }
        _ => Pixmap::decode_png(bytes).map_err(|error| format!("not a valid PNG: {error}")),
    }
}

/// How many frames it has, if it is a sheet: three or more squares in a row.
pub(super) fn frames(bytes: &[u8]) -> Option<usize> {
    let [width, height] = size(bytes);
    let count = width.checked_div(height).filter(|count| (3..=MOST_FRAMES).contains(count))?;
    (count * height == width).then_some(count as usize)
}

/// Of a sheet, only the frame at `index` is drawn.
pub(super) fn draw(bytes: &[u8], index: usize, pixmap: &mut Pixmap) -> Result<(), String> {
    let image = decode(bytes, WIDEST)?;
    let side = image.height();
    let frame = frames(bytes)
        .and_then(|_| image.clone_rect(IntRect::from_xywh(index as i32 * side as i32, 0, side, side)?));
    scale(frame.unwrap_or(image), pixmap);
    Ok(())
}

fn scale(mut image: Pixmap, pixmap: &mut Pixmap) {
    // Halving a step at a time keeps a large picture smooth.
    while image.width().min(image.height()) > 2 * pixmap.width().min(pixmap.height()) {
        let Some(mut half) = Pixmap::new(image.width() / 2, image.height() / 2) else { break };
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        half.draw_pixmap(0, 0, image.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
        image = half;
    }
    // Pixel art stays crisp.
    let quality =
        if image.width() <= pixmap.width() { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let transform = standing(image.width() as f32, image.height() as f32, pixmap);
    pixmap.draw_pixmap(
        0,
        0,
        image.as_ref(),
        &PixmapPaint { quality, ..PixmapPaint::default() },
        transform,
        None,
    );
}

/// `drawing`, scaled down if it is a large PNG.
pub fn fitted(drawing: Drawing) -> Result<Drawing, Problem> {
    let Drawing::Png { file, bytes } = &drawing else { return Ok(drawing) };
    let [width, height] = size(bytes);
    if bytes.len() <= HEAVY && width.max(height) <= WIDEST {
        return Ok(drawing);
    }
    let image = decode(bytes, WIDEST_IMPORT).map_err(|message| Problem::in_file(file, message))?;
    let [width, height] = match frames(bytes).map(|count| count as u32) {
        // About as many pixels in all as a single picture keeps, in frames that stay square.
        Some(count) => {
            [count, 1].map(|across| across * height.min(FITTED / count.isqrt()).min(WIDEST / count))
        }
        None => [width, height].map(|side| (side * FITTED / width.max(height).max(FITTED)).max(1)),
    };
    let mut pixmap = Pixmap::new(width, height).expect("a small pixmap can be made");
    scale(image, &mut pixmap);
    Ok(Drawing::Png {
        file: file.clone(),
        bytes: pixmap.encode_png().expect("a small pixmap can be encoded"),
    })
}

/// Why a drawing that can be shown is unlikely to look as it was meant to.
pub fn oddity(drawing: &Drawing) -> Option<Problem> {
    let Drawing::Png { file, bytes } = drawing else { return None };
    let [width, height] = size(bytes);
    (width.max(height) / 3 >= width.min(height) && frames(bytes).is_none()).then(|| {
        Problem::in_file(file, format!("at {width}×{height} it looks like a sheet of frames, and will be drawn whole and tiny; a sheet is one row of 3 to {MOST_FRAMES} square frames"))
    })
}
