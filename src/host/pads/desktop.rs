//! A thread watches the pads, so that a slow frame loses no press and an idle window is woken by one.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use super::{PadReport, PadState};
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How often pads are read, and how often new ones are looked for.
const READ: Duration = Duration::from_millis(8);
const SEARCH: Duration = Duration::from_secs(1);
/// A moving stick does not ask for frames any sooner than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(17);

static REPORTS: Mutex<Vec<PadReport>> = Mutex::new(Vec::new());
static REPORTED: Condvar = Condvar::new();

fn reports() -> MutexGuard<'static, Vec<PadReport>> {
    REPORTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What has changed since the last call, in order. The first call starts the watch.
pub fn take_pad_reports() -> Vec<PadReport> {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| drop(thread::Builder::new().name("pads".to_owned()).spawn(watch)));
    std::mem::take(&mut reports())
}

/// A pad cuts it short.
pub fn sleep(time: Duration) {
    thread::sleep(time.min(SHORTEST_FRAME));
    let rest = time.saturating_sub(SHORTEST_FRAME);
    drop(REPORTED.wait_timeout_while(reports(), rest, |reports| reports.is_empty()));
}

fn watch() {
    let (mut devices, mut known) = (system::Devices::default(), Known::default());
    loop {
        devices.search();
        let since = Instant::now();
        while since.elapsed() < SEARCH {
            for report in devices.read().into_iter().filter_map(|report| known.change(report)) {
                reports().push(report);
                REPORTED.notify_all();
            }
            thread::sleep(if known.0.is_empty() { SEARCH } else { READ });
        }
    }
}

/// The last that was told of each pad that is plugged in.
#[derive(Default)]
struct Known(BTreeMap<u32, PadState>);

impl Known {
    /// The report, unless it tells of nothing new but the trembling of a stick at rest.
    fn change(&mut self, mut report: PadReport) -> Option<PadReport> {
        let sticks = report.state.iter_mut().flat_map(|state| &mut state.sticks);
        sticks.filter(|[x, y]| x.hypot(*y) < PadState::DEAD_ZONE).for_each(|stick| *stick = [0.; 2]);
        let before = match report.state {
            Some(state) => self.0.insert(report.device, state),
            None => self.0.remove(&report.device),
        };
        (before != report.state).then_some(report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trembling_stick_and_an_empty_socket_wake_nobody() {
        let mut known = Known::default();
        let is_told = [None, Some(0.), Some(0.1), Some(0.6), Some(-0.2), None, None].map(|lean| {
            let state = lean.map(|lean| PadState { sticks: [[lean, 0.]; 2], ..PadState::default() });
            known.change(PadReport { device: 3, state }).is_some()
        });
        assert_eq!(is_told, [false, true, false, true, true, true, false]);
    }
}
