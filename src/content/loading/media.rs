//! Sprites and sounds as files, which other modules decode.

use super::file_kind::{FileKind, extension};
use super::files::{File, over_limit, read_up_to};
use super::problem::Problem;
use super::spelling::decode;
use std::path::Path;
use std::sync::Arc;

/// In bytes. The editor scales a picture down before it is kept, so this is more than a mod's file may be.
const LARGEST_IMPORT: u64 = 32 << 20;

/// A sound's file.
pub struct Recording {
    pub id: String,
    pub file: String,
    /// None if the sound is removed.
    pub bytes: Option<Vec<u8>>,
}

/// In the order of their mods.
pub type Recordings = Arc<[Recording]>;

/// A file that is for other modules to decode.
pub enum Medium {
    Drawing(Drawing),
    Recording(Recording),
}

/// A sprite's file.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Drawing {
    Svg { file: String, text: String },
    Png { file: String, bytes: Vec<u8> },
}

impl Drawing {
    /// A picture from anywhere, read from `path` unless its `bytes` are at hand.
    pub fn open(path: &Path, bytes: Option<Vec<u8>>) -> Result<Drawing, Problem> {
        if !Drawing::suits(path) {
            return Err(Problem::in_file(path.display(), "a sprite must be an SVG or a PNG"));
        }
        let bytes = bytes.map_or_else(|| read_up_to(path, LARGEST_IMPORT), Ok)?;
        if bytes.len() as u64 > LARGEST_IMPORT {
            return Err(over_limit(path, LARGEST_IMPORT));
        }
        Ok(File { kind: FileKind::Sprite, path: path.into(), bytes: bytes.into() }.drawing())
    }

    /// Its file, as messages name it.
    pub fn file(&self) -> &str {
        let (Drawing::Svg { file, .. } | Drawing::Png { file, .. }) = self;
        file
    }

    /// The extension and the bytes of a file that holds it.
    pub fn as_file(&self) -> (&'static str, &[u8]) {
        match self {
            Drawing::Svg { text, .. } => ("svg", text.as_bytes()),
            Drawing::Png { bytes, .. } => ("png", bytes),
        }
    }

    /// Whether a file's name is that of a picture.
    pub fn suits(path: &Path) -> bool {
        matches!(extension(path).as_str(), "svg" | "png")
    }
}

impl File {
    pub fn recording(&self) -> Recording {
        Recording { id: self.id(), file: self.name(), bytes: (!self.is_json()).then(|| self.bytes.to_vec()) }
    }

    pub fn medium(&self) -> Option<Medium> {
        match self.kind {
            FileKind::Sprite if !self.is_json() => Some(Medium::Drawing(self.drawing())),
            FileKind::Sound => Some(Medium::Recording(self.recording())),
            _ => None,
        }
    }

    pub fn drawing(&self) -> Drawing {
        match extension(&self.path).as_str() {
            "png" => Drawing::Png { file: self.name(), bytes: self.bytes.to_vec() },
            _ => Drawing::Svg { file: self.name(), text: decode(&self.bytes).into_owned() },
        }
    }
}
