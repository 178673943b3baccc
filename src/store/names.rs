//! Between a name that a player types and the name of a file, which is never a path on any system.

use percent_encoding::{percent_decode_str, percent_encode_byte};

/// In bytes, which leaves room for suffixes within the 255 that file systems allow.
const LONGEST_STEM: usize = 200;

/// The file's name without its extension. It has no dot in it, and different names give different stems.
pub fn file_stem(name: &str) -> Result<String, &'static str> {
    let name = name.trim();
    let mut stem = String::new();
    for (at, letter) in name.char_indices() {
        let is_plain = letter.is_alphanumeric() || " -_,'!()".contains(letter);
        if is_plain && !(at == 0 && is_device(name)) {
            stem.push(letter);
        } else {
            stem.extend(letter.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte));
        }
    }
    match stem.len() {
        0 => Err("a save needs a name"),
        1..=LONGEST_STEM => Ok(stem),
        _ => Err("that name is too long"),
    }
}

pub fn typed_name(stem: &str) -> String {
    percent_decode_str(stem).decode_utf8_lossy().into_owned()
}

/// Whether Windows keeps the name for a device.
fn is_device(name: &str) -> bool {
    ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&name.to_lowercase().trim_end_matches(char::is_numeric))
}
