//! Packs: a mod as one zip. A pack is read in memory, and never unpacked by the names in it.

use super::file_kind::{extension, is_known_folder, is_litter};
use super::files::{self, DEEPEST_FOLDER, LARGEST_FILE, LARGEST_MOD, Listing, MOST_FILES, Wish};
use super::problem::{Problem, Problems, shortened};
use super::spelling::decode;
use crate::content::Manifest;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// In bytes, as a zip.
pub const LARGEST_PACK: u64 = 32 << 20;

pub fn is_pack(path: &Path) -> bool {
    extension(path) == "zip" && !path.is_dir()
}

/// The mod at `root` as a pack. The same files always make the same bytes.
pub fn pack(root: &Path) -> Result<Vec<u8>, Problems> {
    let (listing, mut zip) = (files::whole_mod(root)?, ZipWriter::new(Cursor::new(Vec::new())));
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
    let add = |(inner, bytes): (&PathBuf, &Vec<u8>)| -> Result<(), ZipError> {
        zip.start_file(
            inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
            options,
        )?;
        Ok(zip.write_all(bytes)?)
    };
    let packed = listing.iter().try_for_each(add).and_then(|()| zip.finish());
    match packed
        .map_err(|error| Problem::in_file(root.display(), format!("cannot be packed: {error}")))?
        .into_inner()
    {
        _ if listing.is_empty() => Err(Problem::in_file(root.display(), "has no files to pack").into()),
        bytes if bytes.len() as u64 > LARGEST_PACK => Err(Problem::in_file(
            root.display(),
            format!("would make a pack over the limit of {} MB", LARGEST_PACK >> 20),
        )
        .into()),
        bytes => Ok(bytes),
    }
}

/// The files in `bytes`, a pack that messages call `name`.
pub fn unpack(name: &Path, bytes: &[u8]) -> Result<Listing, Problem> {
    wanted(name, bytes, &|_| Ok(true), &mut Problems::default())
}

struct Entry {
    index: usize,
    path: PathBuf,
    /// What the pack says, which is held to as it is read.
    size: u64,
}

pub(super) fn wanted(
    root: &Path,
    bytes: &[u8],
    is_wanted: Wish,
    problems: &mut Problems,
) -> Result<Listing, Problem> {
    if bytes.len() as u64 > LARGEST_PACK {
        return Err(files::over_limit(root, LARGEST_PACK));
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(root, error))?;
    let mut entries = entries(root, &mut zip)?;
    entries.retain(|entry| {
        let wanted = is_wanted(&entry.path)
            .map_err(|message| Problem::in_file(root.join(&entry.path).display(), message));
        problems.take(wanted) == Some(true)
    });
    if let Some(giant) = entries.iter().find(|entry| entry.size > LARGEST_FILE) {
        return Err(files::over_limit(&root.join(&giant.path), LARGEST_FILE));
    }
    if entries.iter().map(|entry| entry.size).sum::<u64>() > LARGEST_MOD as u64 {
        return Err(files::too_large(root));
    }
    let read = |Entry { index, path, size }| {
        let (mut bytes, whole) = (Vec::new(), root.join(&path));
        let file = zip.by_index(index).map_err(|error| damaged(&whole, error))?;
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&whole, error.into()))?;
        match bytes.len() as u64 == size {
            true => Ok((path, bytes)),
            false => Err(Problem::in_file(whole.display(), "is not the size that the zip says it is")),
        }
    };
    entries.into_iter().map(read).collect()
}

/// Its files but for litter, by their paths below any one folder that holds them all.
fn entries(root: &Path, zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Entry>, Problem> {
    if zip.len() > MOST_FILES {
        return Err(files::too_many(root));
    }
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(|error| damaged(root, error))?;
        // Zips from Windows may have its code page and its backslashes.
        let name = decode(file.name_raw()).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        let has_drive = name.as_bytes().get(1) == Some(&b':');
        if name.starts_with('/') || has_drive || parts.contains(&"..") || file.is_symlink() {
            return Err(Problem::in_file(
                root.display(),
                format!("\"{}\" leads outside the pack", shortened(&name)),
            ));
        }
        if name.ends_with('/') || parts.is_empty() || parts.iter().any(|part| is_litter(Path::new(part))) {
            continue;
        }
        if let Some(part) =
            parts.iter().find(|part| part.contains(|letter: char| letter == ':' || letter.is_control()))
        {
            return Err(Problem::in_file(
                root.display(),
                format!("{:?} cannot be the name of a file", shortened(part)),
            ));
        }
        entries.push(Entry { index, path: parts.iter().collect(), size: file.size() });
    }
    let top = entries.first().and_then(|first| first.path.iter().next()).map(PathBuf::from).filter(|top| {
        let is_wrapper = !is_known_folder(&top.to_string_lossy())
            || entries.iter().any(|entry| entry.path == top.join(Manifest::FILE));
        is_wrapper && entries.iter().all(|entry| entry.path.starts_with(top) && entry.path != *top)
    });
    for entry in &mut entries {
        entry.path = entry.path.iter().skip(top.iter().count()).collect();
        if entry.path.iter().count() > DEEPEST_FOLDER {
            return Err(files::too_deep(&root.join(&entry.path)));
        }
    }
    Ok(entries)
}

fn damaged(path: &Path, error: ZipError) -> Problem {
    Problem::in_file(path.display(), format!("not a zip that can be read: {error}"))
}
