//! Finds the files of the shipped content and of mods.

use super::file_kind::{FileKind, extension, id_of, is_junk_file, kind_by_name, kind_of};
use super::problem::{Problem, Problems};
use crate::host;
use include_dir::{Dir, include_dir};
use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static SPELLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/spells");

pub const LARGEST_FILE: u64 = 8 << 20;
const LARGEST_MOD: usize = 128 << 20;
const MOST_FILES: usize = 20_000;
const DEEPEST_FOLDER: usize = 8;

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
            if matches!(kind, FileKind::Sprite | FileKind::Sound)
                && let Some(other) =
                    media.insert((kind == FileKind::Sprite, id_of(path)), path.display().to_string())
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

/// What is in a mod, itself included, in a fixed order and without junk files. It stops once past the limit.
pub fn entries(root: &Path) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> + use<> {
    let walk = walkdir::WalkDir::new(root).max_depth(DEEPEST_FOLDER).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_junk_file(entry.path())).take(MOST_FILES + 1)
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

fn is_inside(path: &Path, root: &Path) -> bool {
    matches!((path.canonicalize(), root.canonicalize()), (Ok(path), Ok(root)) if path.starts_with(&root))
}
