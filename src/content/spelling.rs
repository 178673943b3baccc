//! One reading of text, however it was typed or encoded.

use crate::host::IN_BROWSER;
use unicode_normalization::UnicodeNormalization;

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

/// Text from UTF-8 or UTF-16, with or without a byte-order mark, or failing those Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    // A browser's files are the editor's own, and the tables of encodings would lengthen its download.
    if IN_BROWSER {
        return String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
    }
    let guess = match bytes {
        [0, _, ..] => encoding_rs::UTF_16BE,
        [_, 0, ..] => encoding_rs::UTF_16LE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    guess.decode(bytes).0.into_owned()
}
