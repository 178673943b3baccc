//! Files in the browser's storage. Each is kept as `TIME BASE64`, deflated.
//! Any later packing must not start with a digit, and this one must still be read.

use super::{lend, page_get, page_keys, page_now, page_remove, page_set, take};
use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Quick, since a match is saved after every command.
const DEFLATE_LEVEL: u8 = 1;
/// In bytes. It is more than any reader accepts.
const LARGEST: usize = 64 << 20;

fn get(path: &Path) -> io::Result<String> {
    take(page_get(&lend(&*path.to_string_lossy()))).ok_or(ErrorKind::NotFound.into())
}

fn set(path: &Path, value: &str) {
    page_set(&lend(&*path.to_string_lossy()), &lend(value));
}

/// Sorted.
pub fn paths() -> Vec<PathBuf> {
    let keys = take(page_keys()).and_then(|keys| serde_json::from_str(&keys).ok());
    let mut paths: Vec<PathBuf> = keys.unwrap_or_default();
    paths.sort();
    paths
}

pub fn written(path: &Path) -> io::Result<SystemTime> {
    let milliseconds = get(path)?.split_once(' ').and_then(|(time, _)| time.parse().ok());
    Ok(UNIX_EPOCH + Duration::from_millis(milliseconds.unwrap_or(0)))
}

/// A value that is not packed is given as it is, so that plain JSON opens and damage is found by its reader.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let value = get(path)?;
    let packed = value.split_once(' ').and_then(|(_, packed)| BASE64_STANDARD.decode(packed).ok());
    let bytes = packed.and_then(|packed| decompress_to_vec_with_limit(&packed, LARGEST).ok());
    Ok(bytes.unwrap_or_else(|| value.into_bytes()))
}

/// It cannot fail: what the storage will not take, the page keeps, and says so.
pub fn write(path: &Path, bytes: &[u8]) {
    set(
        path,
        &format!("{} {}", page_now() as u64, BASE64_STANDARD.encode(compress_to_vec(bytes, DEFLATE_LEVEL))),
    );
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let value = get(from)?;
    remove(from)?;
    set(to, &value);
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    get(path).map(|_| page_remove(&lend(&*path.to_string_lossy())))
}
