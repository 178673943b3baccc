//! Finds the files of the shipped content and of mods, and tells what each one is.

use super::json::{decode, keyword};
use super::problem::{Problem, Problems, nearest};
use crate::host;
use include_dir::{Dir, include_dir};
use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static SPELLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/spells");

const LARGEST_FILE: u64 = 8 << 20;
const LARGEST_MOD: usize = 128 << 20;
const MOST_FILES: usize = 20_000;
const DEEPEST_FOLDER: usize = 8;

/// The names of files that are for people, in any folder and of any type.
const NOTES: [&str; 7] = ["readme", "licence", "license", "credits", "notes", "preview", "screenshot"];
/// The types of notes, of backups, and of the files that paint programs work in.
const UNREAD: [&str; 13] =
    ["md", "bak", "tmp", "swp", "orig", "old", "db", "ini", "xcf", "psd", "kra", "ase", "aseprite"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Creature,
    Spell,
    Status,
    Item,
    Scenario,
    Rules,
    Gauntlet,
    Sprite,
    Sound,
    /// JSON outside the usual folders, known by its fields.
    Loose,
}

const FOLDERS: &[(&str, Kind)] = &[
    ("monsters", Kind::Creature),
    ("creatures", Kind::Creature),
    ("spells", Kind::Spell),
    ("statuses", Kind::Status),
    ("items", Kind::Item),
    ("scenarios", Kind::Scenario),
    ("sprites", Kind::Sprite),
    ("sounds", Kind::Sound),
];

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

pub struct File {
    pub kind: Kind,
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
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
        let bytes =
            bytes.filter(|bytes| bytes.len() as u64 <= LARGEST_FILE).map_or_else(|| read(path), Ok)?;
        Ok(File { kind: Kind::Sprite, path: path.into(), bytes: bytes.into() }.drawing())
    }

    /// Whether a file's name is that of a picture.
    pub fn suits(path: &Path) -> bool {
        matches!(extension(path).as_str(), "svg" | "png")
    }
}

impl File {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The id of what is in it, unless that says otherwise.
    pub fn id(&self) -> String {
        id_of(&self.path)
    }

    pub fn recording(&self) -> Recording {
        Recording { id: self.id(), file: self.name(), bytes: (!self.is_json()).then(|| self.bytes.to_vec()) }
    }

    pub fn is_json(&self) -> bool {
        matches!(extension(&self.path).as_str(), "json" | "jsonc")
    }

    pub fn medium(&self) -> Option<Medium> {
        match self.kind {
            Kind::Sprite if !self.is_json() => Some(Medium::Drawing(self.drawing())),
            Kind::Sound => Some(Medium::Recording(self.recording())),
            _ => None,
        }
    }

    pub fn drawing(&self) -> Drawing {
        match extension(&self.path).as_str() {
            "png" => Drawing::Png { file: self.name(), bytes: self.bytes.to_vec() },
            _ => Drawing::Svg { file: self.name(), text: decode(&self.bytes) },
        }
    }
}

/// The shipped content, without the lessons.
pub fn shipped() -> Vec<File> {
    embedded().into_iter().filter(|file| !file.path.starts_with("assets/lessons")).collect()
}

pub fn embedded() -> Vec<File> {
    fn gather(folder: &'static Dir, root: &Path, files: &mut Vec<File>) {
        for file in folder.files() {
            let path = root.join(file.path());
            if let Ok(Some(kind)) = kind_of(&path) {
                files.push(File { kind, path, bytes: Cow::Borrowed(file.contents()) });
            }
        }
        folder.dirs().for_each(|inner| gather(inner, root, files));
    }
    let mut files = Vec::new();
    gather(&ASSETS, Path::new("assets"), &mut files);
    gather(&SPELLS, Path::new("spells"), &mut files);
    files
}

/// The files of a mod, which is a folder or one JSON file.
pub fn of_mod(root: &Path, problems: &mut Problems) -> Vec<File> {
    if let Some(paths) = host::files_below(root) {
        // Only the editor has written these, so there are no links, strays or giants to refuse.
        let file = |path: PathBuf| {
            let kind = kind_of(path.strip_prefix(root).ok()?).ok()??;
            Some(File { kind, bytes: problems.take(read(&path))?.into(), path })
        };
        return paths.into_iter().filter_map(file).collect();
    }
    let mut files = Vec::new();
    if !root.is_dir() && extension(root) == "zip" {
        problems
            .push(Problem::in_file(root.display(), "a mod must be unpacked; put the folder in its place"));
        return files;
    }
    if !root.is_dir() {
        let kind = kind_by_name(root);
        files.extend(problems.take(read(root)).map(|bytes| File {
            kind,
            path: root.into(),
            bytes: bytes.into(),
        }));
        return files;
    }
    let entries: Vec<_> = entries(root).collect();
    if entries.len() > MOST_FILES {
        problems.push(Problem::in_file(root.display(), format!("more than the limit of {MOST_FILES} files")));
        return files;
    }
    let (mut size, mut media) = (0, std::collections::BTreeMap::new());
    for entry in entries {
        let found = entry.map_err(|error| Problem::in_file(root.display(), error)).and_then(|entry| {
            let path = entry.path();
            let wrong = |message| Problem::in_file(path.display(), message);
            if entry.file_type().is_dir() && entry.depth() == DEEPEST_FOLDER {
                return Err(wrong(format!("folders are nested more than {} deep", DEEPEST_FOLDER - 1)));
            }
            if entry.file_type().is_dir() || entry.depth() == 0 {
                return Ok(None);
            }
            if entry.path_is_symlink() && !is_inside(path, root) {
                return Err(wrong("this link leads outside the mod's folder; copy the file in".to_owned()));
            }
            if !path.is_file() {
                return Err(wrong("not an ordinary file; copy what it stands for in".to_owned()));
            }
            let Some(kind) = kind_of(path.strip_prefix(root).unwrap_or(path)).map_err(wrong)? else {
                return Ok(None);
            };
            if matches!(kind, Kind::Sprite | Kind::Sound)
                && let Some(other) =
                    media.insert((kind == Kind::Sprite, id_of(path)), path.display().to_string())
            {
                return Err(wrong(format!("the id \"{}\" is also given in {other}", id_of(path))));
            }
            let bytes = read(path)?;
            size += bytes.len();
            Ok(Some(File { kind, path: path.into(), bytes: bytes.into() }))
        });
        if size > LARGEST_MOD {
            let message = format!("larger than the limit of {} MB in all", LARGEST_MOD >> 20);
            problems.push(Problem::in_file(root.display(), message));
            return Vec::new();
        }
        files.extend(problems.take(found).flatten());
    }
    files
}

/// What is in a mod, itself included, in a fixed order and without droppings. It stops once past the limit.
pub fn entries(root: &Path) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> + use<> {
    let walk = walkdir::WalkDir::new(root).max_depth(DEEPEST_FOLDER).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_dropping(entry.path())).take(MOST_FILES + 1)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    host::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::in_file(path.display(), format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Problem::in_file(
            path.display(),
            format!("larger than the limit of {} MB", LARGEST_FILE >> 20),
        ));
    }
    Ok(bytes)
}

/// What a file is, by its path inside a mod. Notes and the like are nothing.
fn kind_of(path: &Path) -> Result<Option<Kind>, String> {
    let folders: Vec<String> =
        path.parent().into_iter().flatten().map(|folder| keyword(&folder.to_string_lossy())).collect();
    let home = folders
        .iter()
        .find_map(|folder| FOLDERS.iter().find(|(name, _)| name == folder))
        .map(|&(_, kind)| kind);
    let meant = folders.iter().find_map(|folder| nearest(folder, FOLDERS.iter().map(|&(name, _)| name)));
    match (home, extension(path).as_str()) {
        _ if is_dropping(path) => Ok(None),
        (Some(Kind::Sprite), "svg" | "png") => Ok(home),
        (Some(Kind::Sound), "wav") => Ok(home),
        (_, other) if !other.starts_with("json") && NOTES.contains(&id_of(path).as_str()) => Ok(None),
        (Some(_), "json" | "jsonc") => Ok(home),
        (Some(Kind::Sprite), _) => Err("a sprite must be an SVG or a PNG".to_owned()),
        (Some(Kind::Sound), _) => Err("a sound must be a WAV file".to_owned()),
        (None, "json" | "jsonc" | "svg" | "png" | "wav") if meant.is_some() => {
            Err(format!("in an unknown folder; did you mean \"{}\"?", meant.unwrap_or_default()))
        }
        (None, "json" | "jsonc") => Ok(Some(kind_by_name(path))),
        (_, "txt") if extension(&path.with_extension("")) == "json" => {
            Err("the name ends in \".txt\"; make it end in \".json\"".to_owned())
        }
        (_, "svg" | "png") => Err("a picture belongs in the folder \"sprites\"".to_owned()),
        (_, "wav") => Err("a sound belongs in the folder \"sounds\"".to_owned()),
        (Some(_), _) => Err("the name must end in \".json\", or in \".md\" for notes".to_owned()),
        (None, "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "svgz") => {
            Err("a picture must be an SVG or a PNG, in the folder \"sprites\"".to_owned())
        }
        (None, "mp3" | "ogg" | "flac" | "m4a" | "aiff") => {
            Err("a sound must be a WAV file, in the folder \"sounds\"".to_owned())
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

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What JSON outside the usual folders is.
fn kind_by_name(path: &Path) -> Kind {
    match path.file_stem().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("rules") => Kind::Rules,
        Some("gauntlet") => Kind::Gauntlet,
        _ => Kind::Loose,
    }
}

/// What editors and file managers leave behind.
pub fn is_dropping(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kind = extension(path);
    name.starts_with(['.', '#', '~'])
        || name.ends_with(['~', '\r'])
        || name == "__MACOSX"
        || kind.starts_with("aside")
        || UNREAD.contains(&kind.as_str())
}

fn is_inside(path: &Path, root: &Path) -> bool {
    matches!((path.canonicalize(), root.canonicalize()), (Ok(path), Ok(root)) if path.starts_with(&root))
}
