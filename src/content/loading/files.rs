//! Finds the files of the shipped content and of mods.

use super::file_kind::{FileKind, extension, id_of, is_junk_file, is_litter, kind_by_name, kind_of};
use super::json::Node;
use super::pack::{self, is_pack};
use super::problem::{Problem, Problems, nearest};
use crate::host;
use include_dir::{Dir, include_dir};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static SPELLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/spells");

pub const LARGEST_FILE: u64 = 8 << 20;
pub const LARGEST_MOD: usize = 128 << 20;
pub const MOST_FILES: usize = 20_000;
pub const DEEPEST_FOLDER: usize = 8;

pub struct File {
    pub kind: FileKind,
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The id of what is in it, unless that says otherwise.
    pub fn id(&self) -> String {
        id_of(&self.path)
    }

    pub fn is_json(&self) -> bool {
        matches!(extension(&self.path).as_str(), "json" | "jsonc")
    }
}

/// The shipped content, without the lessons.
pub fn shipped() -> Vec<File> {
    embedded().into_iter().filter(|file| !file.path.starts_with("assets/lessons")).collect()
}

/// The shipped content with nothing to play in it but the lessons.
pub fn bare() -> Vec<File> {
    let is_playable = |file: &File| {
        matches!(file.kind, FileKind::Campaign | FileKind::Mission | FileKind::Rival)
            || file.path.starts_with("assets/maps")
            || file.path.starts_with("assets/puzzles")
    };
    embedded().into_iter().filter(|file| !is_playable(file)).collect()
}

/// Whether messages call one of the game's own files `name`.
pub fn is_shipped(name: &str) -> bool {
    Path::new(name).strip_prefix("assets").is_ok_and(|inner| ASSETS.get_file(inner).is_some())
}

fn embedded() -> Vec<File> {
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

/// What is about to be written, or with no bytes removed, so that mods can be tried as they will then be.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub BTreeMap<PathBuf, Option<Vec<u8>>>);

impl Changes {
    pub fn write(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), Some(bytes.into()));
    }

    pub fn remove(&mut self, path: &Path) {
        self.0.insert(path.into(), None);
    }

    pub fn touch(&self, root: &Path) -> bool {
        self.0.keys().any(|path| path.starts_with(root))
    }
}

/// Files by their paths inside a mod.
pub type Listing = BTreeMap<PathBuf, Vec<u8>>;

pub fn mod_exists(root: &Path) -> bool {
    host::files_below(root).map_or_else(|| root.exists(), |files| !files.is_empty())
}

/// The files of a mod, which is a folder, a zip or one JSON file.
pub fn of_mod(root: &Path, changes: &Changes, problems: &mut Problems) -> Vec<File> {
    let file = |kind, path: PathBuf, bytes: Vec<u8>| {
        let kind =
            if kind == FileKind::Loose && is_manifest(&path, &bytes) { FileKind::Manifest } else { kind };
        File { kind, path, bytes: bytes.into() }
    };
    if is_one_file(root) && !is_pack(root) {
        let bytes = changes.0.get(root).cloned().unwrap_or_else(|| problems.take(read(root)));
        return bytes.map(|bytes| file(kind_by_name(root), root.into(), bytes)).into_iter().collect();
    }
    let is_read = |inner: &Path| kind_of(inner).map(|kind| kind.is_some());
    let mut listing = if mod_exists(root) || !changes.touch(root) {
        listing(root, &is_read, problems)
    } else {
        Listing::new()
    };
    for (inner, bytes) in
        changes.0.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(root).ok()?, bytes)))
    {
        listing.remove(inner);
        listing.extend(bytes.clone().map(|bytes| (inner.into(), bytes)));
    }
    let (mut files, mut media) = (Vec::new(), BTreeMap::new());
    for (inner, bytes) in listing {
        let (path, Ok(Some(kind))) = (root.join(&inner), kind_of(&inner)) else { continue };
        if matches!(kind, FileKind::Sprite | FileKind::Sound | FileKind::Music)
            && let Some(other) = media.insert((kind, id_of(&path)), path.clone())
        {
            problems.push(Problem::in_file(
                path.display(),
                format!("the id \"{}\" is also given in {}", id_of(&path), other.display()),
            ));
        } else {
            files.push(file(kind, path, bytes));
        }
    }
    files
}

/// All that a copy of a mod should have: its notes too, but no backups or litter.
pub fn whole_mod(root: &Path) -> Result<Listing, Problems> {
    if is_one_file(root) && !is_pack(root) {
        return Ok([(root.file_name().unwrap_or_default().into(), read(root)?)].into());
    }
    let mut problems = Problems::default();
    let listing = listing(root, &|inner| Ok(!is_litter(inner)), &mut problems);
    problems.into_result().map(|()| listing)
}

fn is_one_file(root: &Path) -> bool {
    match host::files_below(root) {
        Some(files) => files.iter().any(|file| file == root),
        None => root.exists() && !root.is_dir() || extension(root).starts_with("json") && !root.exists(),
    }
}

/// The first release read a `mod.json` as any other loose file, so one that gives a thing is still that.
fn is_manifest(path: &Path, bytes: &[u8]) -> bool {
    let describes = |node: Node| {
        let keys = node.keys();
        keys.iter().any(|key| nearest(key, ["author", "version"]).is_some())
            || (node.is_object()
                && keys.iter().all(|key| nearest(key, ["$schema", "name", "description"]).is_some()))
    };
    id_of(path) == "mod" && Node::parse("", bytes, &mut Problems::default()).is_ok_and(describes)
}

/// Says whether a file is wanted, by its path inside a mod, or what is wrong with its being there.
pub type Wish<'a> = &'a dyn Fn(&Path) -> Result<bool, String>;

fn listing(root: &Path, is_wanted: Wish, problems: &mut Problems) -> Listing {
    if is_pack(root) {
        let packed = read_up_to(root, pack::LARGEST_PACK)
            .and_then(|bytes| pack::wanted(root, &bytes, is_wanted, problems));
        return problems.take(packed).unwrap_or_default();
    }
    let Some(paths) = host::files_below(root) else { return on_disk(root, is_wanted, problems) };
    // Only the game has written these, so there are no links or giants to refuse.
    let file = |path: PathBuf| {
        let inner = path.strip_prefix(root).ok().filter(|inner| is_wanted(inner) == Ok(true))?;
        Some((inner.into(), problems.take(read(&path))?))
    };
    paths.into_iter().filter_map(file).collect()
}

fn on_disk(root: &Path, is_wanted: Wish, problems: &mut Problems) -> Listing {
    let (mut listing, mut size) = (Listing::new(), 0);
    if !root.is_dir() {
        problems.take(read(root));
        return listing;
    }
    let entries: Vec<_> = entries(root).collect();
    if entries.len() > MOST_FILES {
        problems.push(too_many(root));
        return listing;
    }
    for entry in entries {
        let found = entry.map_err(|error| Problem::in_file(root.display(), error)).and_then(|entry| {
            let path = entry.path();
            let inner = path.strip_prefix(root).unwrap_or(path);
            let wrong = |message| Problem::in_file(path.display(), message);
            if entry.file_type().is_dir() && entry.depth() == DEEPEST_FOLDER {
                return Err(too_deep(path));
            }
            if entry.file_type().is_dir()
                || entry.depth() == 0
                || (is_junk_file(path) && is_wanted(inner) != Ok(true))
            {
                return Ok(None);
            }
            if entry.path_is_symlink() && !is_inside(path, root) {
                return Err(wrong("this link leads outside the mod's folder; copy the file in".to_owned()));
            }
            if !path.is_file() {
                return Err(wrong("not an ordinary file; copy what it stands for in".to_owned()));
            }
            is_wanted(inner).map_err(wrong)?.then(|| Ok((inner.to_owned(), read(path)?))).transpose()
        });
        let Some((inner, bytes)) = problems.take(found).flatten() else { continue };
        size += bytes.len();
        if size > LARGEST_MOD {
            problems.push(too_large(root));
            return Listing::new();
        }
        listing.insert(inner, bytes);
    }
    listing
}

pub fn too_many(root: &Path) -> Problem {
    Problem::in_file(root.display(), format!("more than the limit of {MOST_FILES} files"))
}

pub fn too_deep(path: &Path) -> Problem {
    Problem::in_file(path.display(), format!("folders are nested more than {} deep", DEEPEST_FOLDER - 1))
}

pub fn too_large(root: &Path) -> Problem {
    Problem::in_file(root.display(), format!("larger than the limit of {} MB in all", LARGEST_MOD >> 20))
}

pub fn over_limit(path: &Path, most: u64) -> Problem {
    Problem::in_file(path.display(), format!("larger than the limit of {} MB", most >> 20))
}

/// What is in a mod, itself included, in a fixed order and without litter. It stops once past the limit.
pub fn entries(root: &Path) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> + use<> {
    let walk = walkdir::WalkDir::new(root).max_depth(DEEPEST_FOLDER).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| {
        entry.depth() == 0
            || !(is_litter(entry.path()) || (entry.file_type().is_dir() && is_junk_file(entry.path())))
    })
    .take(MOST_FILES + 1)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_up_to(path, LARGEST_FILE)
}

pub fn read_up_to(path: &Path, most: u64) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    host::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::in_file(path.display(), format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > most { Err(over_limit(path, most)) } else { Ok(bytes) }
}

fn is_inside(path: &Path, root: &Path) -> bool {
    matches!((path.canonicalize(), root.canonicalize()), (Ok(path), Ok(root)) if path.starts_with(&root))
}
