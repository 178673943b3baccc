//! One reading of text, however it was typed or encoded.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// How many bytes of a file its encoding is guessed from.
const SAMPLE: usize = 1 << 20;

/// The one spelling of a key, keyword or id, however it was typed.
pub fn keyword(written: &str) -> String {
    // macOS splits the accents off a file's name, and pasted text has no-break spaces and wide letters.
    let plain: String = if written.is_ascii() { written.into() } else { written.nfkc().collect() };
    let word = plain.trim().to_lowercase().replace([' ', '-'], "_");
    match word.as_str() {
        "defense" => "defence".to_owned(),
        "armor" => "armour".to_owned(),
        "color" => "colour".to_owned(),
        "recolor" => "recolour".to_owned(),
        _ => word,
    }
}

/// The only way from a file's bytes to its text, in whatever encoding it was saved. The text is borrowed
/// exactly if it was UTF-8, as all that the game writes is.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let guess = match bytes {
        // The detector knows no UTF-16, and is slow over a large save.
        [0, _, ..] => encoding_rs::UTF_16BE,
        [_, 0, ..] => encoding_rs::UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..bytes.len().min(SAMPLE)], bytes.len() <= SAMPLE);
            // A few letters say little, and earlier releases read them all as Western ones.
            detector.guess(Some(b"uk"), Utf8Detection::Deny)
        }
    };
    // A byte-order mark overrules the guess.
    guess.decode(bytes).0
}
