//! A colour, which a file writes as `"#rrggbb"`.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rgb(pub u32);

impl Rgb {
    pub(in crate::content) const WANTED: &str = "a colour such as \"#4a7f3c\"";

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// `share` of the way from this colour to `other`.
    pub fn mix(self, other: Rgb, share: f32) -> Rgb {
        let blend =
            |(from, to): (u8, u8)| (f32::from(from) * (1. - share) + f32::from(to) * share).round() as u32;
        Rgb(self
            .channels()
            .into_iter()
            .zip(other.channels())
            .map(blend)
            .fold(0, |bits, channel| bits << 8 | channel))
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl From<Rgb> for String {
    fn from(colour: Rgb) -> String {
        colour.to_string()
    }
}

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Rgb, &'static str> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(Rgb).ok_or(Rgb::WANTED)
    }
}

impl JsonSchema for Rgb {
    fn schema_name() -> Cow<'static, str> {
        "colour".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "colour", "pattern": "^#[0-9a-fA-F]{6}$"})
    }
}
