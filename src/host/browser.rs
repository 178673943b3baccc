//! A page in a browser. The other half of each `page_` function is in `web/page.js`.

pub mod storage;

use super::Frame;
use chrono::{DateTime, FixedOffset, Utc};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Bytes that are lent to the page for the length of a call.
#[repr(C)]
pub(super) struct Lent<'a> {
    start: *const u8,
    length: usize,
    bytes: std::marker::PhantomData<&'a [u8]>,
}

pub(super) fn lend(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Lent<'_> {
    Lent { start: bytes.as_ref().as_ptr(), length: bytes.as_ref().len(), bytes: std::marker::PhantomData }
}

// A function that answers with text gives its length, or -1 for none, and keeps it for `page_take`.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn page_take(buffer: *mut u8);
    fn page_random(buffer: *mut u8, length: usize);
    safe fn page_now() -> f64;
    safe fn page_utc_offset(milliseconds: f64) -> i32;
    safe fn page_end_frame(milliseconds: f64, has_unsaved_work: bool);
    safe fn page_show_typed(text: Option<&Lent>, by_touch: bool);
    safe fn page_address() -> isize;
    safe fn page_density() -> f32;
    safe fn page_commit() -> bool;
    safe fn page_revision() -> u32;
    safe fn page_show_widgets(json: &Lent);
    safe fn page_has_left_full_screen() -> bool;
    safe fn page_show_icon(rgba: &Lent);
    safe fn page_ask_for_file();
    safe fn page_offer_file(name: &Lent, bytes: &Lent);
    safe fn page_stop(message: &Lent);
    safe fn page_reply(text: &Lent);
    safe fn page_get(key: &Lent) -> isize;
    safe fn page_set(key: &Lent, value: &Lent);
    safe fn page_remove(key: &Lent);
    safe fn page_keys() -> isize;
}

/// The text that the page has just said is `length` bytes long.
pub(super) fn take(length: isize) -> Option<String> {
    let mut bytes = vec![0; usize::try_from(length).ok()?];
    // SAFETY: the page writes as many bytes as it has said.
    unsafe { page_take(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).ok()
}

/// Serves a call from the page that brings `length` bytes of text.
pub fn answer(length: isize, reply: impl FnOnce(&str) -> String) {
    page_reply(&lend(&reply(&take(length).unwrap_or_default())));
}

pub fn now() -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(page_now() as u64)
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    // SAFETY: the page writes as many bytes as it is told to.
    unsafe { page_random(bytes.as_mut_ptr(), N) };
    bytes
}

pub fn local_time(time: DateTime<Utc>) -> DateTime<FixedOffset> {
    let offset = FixedOffset::east_opt(page_utc_offset(time.timestamp_millis() as f64));
    offset.map_or(time.fixed_offset(), |offset| time.with_timezone(&offset))
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    storage::read(path).map(io::Cursor::new)
}

pub fn files_below(folder: &Path) -> Option<Vec<PathBuf>> {
    Some(storage::paths().into_iter().filter(|path| path.starts_with(folder)).collect())
}

pub fn revision() -> u32 {
    page_revision()
}

/// A page must not block. It waits for the next frame itself, as [`end_frame`] asks.
pub fn sleep(_: Duration) {}

pub fn end_frame(Frame { wait, has_unsaved_work, typed, by_touch, widgets }: Frame) {
    page_show_widgets(&lend(&serde_json::json!(widgets).to_string()));
    page_show_typed(typed.as_ref().map(lend).as_ref(), by_touch);
    page_end_frame(wait.as_secs_f64() * 1e3, has_unsaved_work);
}

pub fn address_of_page() -> Option<String> {
    take(page_address())
}

pub fn density(_reported: f32) -> f32 {
    page_density()
}

/// Whether the browser has been taking what is written. It answers only later, and the page then tells of a refusal.
pub fn has_stored_all() -> bool {
    page_commit()
}

pub fn adopt_window() {}

pub fn take_dropped() -> Option<PathBuf> {
    None
}

pub fn has_left_full_screen() -> bool {
    page_has_left_full_screen()
}

pub fn show_icon(rgba: &[u8]) {
    page_show_icon(&lend(rgba));
}

/// Has the player choose a file, which then comes as if it had been dropped on the page.
pub fn ask_for_file() {
    page_ask_for_file();
}

/// As a download.
pub fn offer_file(name: &str, bytes: &[u8]) {
    page_offer_file(&lend(name), &lend(bytes));
}

/// Shows `message` in place of the game, which is not run again.
pub fn alert(message: &str) {
    page_stop(&lend(message));
}
