//! What a file of a mod is, by its path.

use super::problem::nearest;
use super::spelling::keyword;
use std::path::Path;

/// The names of files that are for people, in any folder and of any type.
const NOTES: [&str; 7] = ["readme", "licence", "license", "credits", "notes", "preview", "screenshot"];
/// The types of notes, of backups, and of the files that paint programs work in.
const UNREAD: [&str; 13] =
    ["md", "bak", "tmp", "swp", "orig", "old", "db", "ini", "xcf", "psd", "kra", "ase", "aseprite"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Creature,
    Spell,
    Status,
    Item,
    Terrain,
    Place,
    Scenario,
    Campaign,
    Mission,
    Rival,
    Rules,
    Gauntlet,
    Sprite,
    Sound,
    Music,
    Manifest,
    /// JSON outside the usual folders, known by its fields.
    Loose,
}

const FOLDERS: &[(&str, FileKind)] = &[
    ("monsters", FileKind::Creature),
    ("creatures", FileKind::Creature),
    ("spells", FileKind::Spell),
    ("statuses", FileKind::Status),
    ("items", FileKind::Item),
    ("terrain", FileKind::Terrain),
    ("terrains", FileKind::Terrain),
    ("places", FileKind::Place),
    ("scenarios", FileKind::Scenario),
    ("sprites", FileKind::Sprite),
    ("sounds", FileKind::Sound),
    ("music", FileKind::Music),
];

/// These came after mods could keep JSON in folders of any name. So they take only what would be loose, and a name
/// that is near one of them is no slip.
const LATER_FOLDERS: &[(&str, FileKind)] = &[
    ("campaigns", FileKind::Campaign),
    ("missions", FileKind::Mission),
    ("rivals", FileKind::Rival),
    ("maps", FileKind::Loose),
    ("puzzles", FileKind::Loose),
];

/// What a file is, by its path inside a mod. Notes and the like are nothing.
pub fn kind_of(path: &Path) -> Result<Option<FileKind>, String> {
    let folders: Vec<String> =
        path.parent().into_iter().flatten().map(|folder| keyword(&folder.to_string_lossy())).collect();
    let home = folders
        .iter()
        .find_map(|folder| FOLDERS.iter().find(|(name, _)| name == folder))
        .map(|&(_, kind)| kind);
    let meant = folders.iter().find_map(|folder| nearest(folder, FOLDERS.iter().map(|&(name, _)| name)));
    match (home, extension(path).as_str()) {
        _ if is_junk_file(path) => Ok(None),
        (Some(FileKind::Sprite), "svg" | "png") => Ok(home),
        (Some(FileKind::Sound), "wav" | "ogg") => Ok(home),
        (Some(FileKind::Music), "ogg") => Ok(home),
        (_, other) if !other.starts_with("json") && NOTES.contains(&id_of(path).as_str()) => Ok(None),
        (Some(_), "json" | "jsonc") => Ok(home),
        (Some(FileKind::Sprite), _) => Err("a sprite must be an SVG or a PNG".to_owned()),
        (Some(FileKind::Sound), _) => Err("a sound must be a WAV or an Ogg Vorbis file".to_owned()),
        (Some(FileKind::Music), "wav" | "mp3" | "flac" | "m4a" | "aiff" | "opus") => {
            Err("music must be an Ogg Vorbis file".to_owned())
        }
        // Such as the score that it was made from.
        (Some(FileKind::Music), _) => Ok(None),
        (None, "json" | "jsonc" | "svg" | "png" | "wav" | "ogg") if meant.is_some() => {
            Err(format!("in an unknown folder; did you mean \"{}\"?", meant.unwrap_or_default()))
        }
        (None, "json" | "jsonc") => {
            let later =
                folders.iter().rev().find_map(|folder| LATER_FOLDERS.iter().find(|(name, _)| name == folder));
            Ok(Some(match kind_by_name(path) {
                FileKind::Loose => later.map_or(FileKind::Loose, |&(_, kind)| kind),
                kind => kind,
            }))
        }
        (_, "txt") if extension(&path.with_extension("")) == "json" => {
            Err("the name ends in \".txt\"; make it end in \".json\"".to_owned())
        }
        (_, "svg" | "png") => Err("a picture belongs in the folder \"sprites\"".to_owned()),
        (_, "wav" | "ogg") => Err("a sound belongs in the folder \"sounds\"".to_owned()),
        (Some(_), _) => Err("the name must end in \".json\", or in \".md\" for notes".to_owned()),
        (None, "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "svgz") => {
            Err("a picture must be an SVG or a PNG, in the folder \"sprites\"".to_owned())
        }
        (None, "mp3" | "flac" | "m4a" | "aiff") => {
            Err("a sound must be a WAV or an Ogg Vorbis file, in the folder \"sounds\"".to_owned())
        }
        (None, "json5" | "jsn" | "yaml" | "yml" | "toml") => {
            Err("the game reads only JSON, in files that end in \".json\"".to_owned())
        }
        (None, _) => Ok(None),
    }
}

pub fn id_of(path: &Path) -> String {
    keyword(&path.file_stem().unwrap_or_default().to_string_lossy())
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What JSON outside the usual folders is.
pub fn kind_by_name(path: &Path) -> FileKind {
    match path.file_stem().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("rules") => FileKind::Rules,
        Some("gauntlet") => FileKind::Gauntlet,
        _ => FileKind::Loose,
    }
}

/// Whether it is a folder that has a meaning in a mod.
pub fn is_known_folder(name: &str) -> bool {
    FOLDERS.iter().chain(LATER_FOLDERS).any(|(known, _)| *known == keyword(name))
}

/// Junk, but for the notes that a mod is handed on with.
pub fn is_litter(path: &Path) -> bool {
    is_junk_file(&if extension(path) == "md" { path.with_extension("txt") } else { path.into() })
}

/// What editors and file managers leave behind.
pub fn is_junk_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kind = extension(path);
    name.starts_with(['.', '#', '~'])
        || name.ends_with(['~', '\r'])
        || name == "__MACOSX"
// Windows marks a download, and the mark becomes a file where there is no room for it beside one.
|| name.ends_with("Zone.Identifier")
        || kind.starts_with("aside")
        || UNREAD.contains(&kind.as_str())
}
