//! Files in a browser's storage.

use super::{Backend, Listed, Store};
use crate::host::storage;
use std::io::{self, ErrorKind};
use std::path::Path;

impl Store {
    pub fn per_user() -> Store {
        Store::new("wizard-arena", PageStorage)
    }
}

struct PageStorage;

impl Backend for PageStorage {
    fn exists(&self, path: &Path) -> bool {
        storage::written(path).is_ok()
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        Some(storage::read(path)?).filter(|bytes| bytes.len() <= most).ok_or(ErrorKind::FileTooLarge.into())
    }

    fn prepare(&self, _: &Path, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        storage::write(path, bytes);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        storage::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        storage::remove(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let inside = storage::paths().into_iter().filter(|path| path.parent() == Some(folder));
        Ok(inside.filter_map(|path| Some(Listed { written: storage::written(&path).ok()?, path })).collect())
    }
}
