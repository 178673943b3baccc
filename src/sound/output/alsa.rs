//! The sound device on Linux. The crates that bind ALSA need its development package to build, and this needs
//! only a few of its functions.

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::{self, NonNull};
use std::thread::{self, JoinHandle};

use crate::sound::block::{Block, Frame, SILENCE};
use crate::sound::wave::RATE;

const DEVICES: [&CStr; 2] = [c"default", c"pipewire"];
/// How much sound the device holds, and how much it is given at a time, which is about a quarter of that.
const LATENCY_MICROSECONDS: c_uint = 93_000;
const BLOCKS: usize = 16;

const STREAM_PLAYBACK: c_uint = 0;
const NONBLOCK: c_int = 1;
const TYPE_NULL: c_uint = 4;
const ACCESS_RW_INTERLEAVED: c_uint = 3;
const FORMAT_FLOAT: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };

#[link(name = "asound")]
unsafe extern "C" {
    /// The handler is really variadic, which stable Rust cannot define. In C's calling convention the caller
    /// clears away the arguments, so a function that reads none can stand in for one.
    safe fn snd_lib_error_set_handler(handler: extern "C" fn()) -> c_int;
    fn snd_pcm_open(pcm: *mut *mut c_void, name: *const c_char, stream: c_uint, mode: c_int) -> c_int;
    fn snd_pcm_type(pcm: *mut c_void) -> c_uint;
    fn snd_pcm_nonblock(pcm: *mut c_void, is_on: c_int) -> c_int;
    fn snd_pcm_set_params(
        pcm: *mut c_void,
        format: c_int,
        access: c_uint,
        channels: c_uint,
        rate: c_uint,
        may_resample: c_int,
        latency: c_uint,
    ) -> c_int;
    fn snd_pcm_writei(pcm: *mut c_void, frames: *const Frame, count: c_ulong) -> c_long;
    fn snd_pcm_recover(pcm: *mut c_void, error: c_int, is_quiet: c_int) -> c_int;
    fn snd_pcm_close(pcm: *mut c_void) -> c_int;
}

/// The thread that feeds a device for as long as it is there.
pub struct Device(JoinHandle<()>);

impl Device {
    pub fn open(mut source: impl FnMut() -> Block + Send + 'static) -> Option<Device> {
        // Left alone, ALSA prints a dozen lines about every card it does not find.
        extern "C" fn ignore() {}
        snd_lib_error_set_handler(ignore);
        let pcm = DEVICES.into_iter().find_map(Pcm::open).filter(Pcm::set_up)?;
        let feed = move || while pcm.write([SILENCE; BLOCKS].map(|_| source()).as_flattened()) {};
        thread::Builder::new().name("sound device".into()).spawn(feed).ok().map(Device)
    }

    pub fn is_lost(&self) -> bool {
        self.0.is_finished()
    }
}

/// An open playback device.
struct Pcm(NonNull<c_void>);

// SAFETY: ALSA lets any thread use a device, and only one has it at a time.
unsafe impl Send for Pcm {}

impl Pcm {
    fn open(name: &CStr) -> Option<Pcm> {
        let mut pcm = ptr::null_mut();
        // SAFETY: both pointers outlive the call. Without `NONBLOCK` it would wait for a busy card.
        let status = unsafe { snd_pcm_open(&mut pcm, name.as_ptr(), STREAM_PLAYBACK, NONBLOCK) };
        NonNull::new(pcm).filter(|_| status >= 0).map(Pcm)
    }

    /// Says whether it can be played on. The null device cannot: it swallows samples as fast as they come, so
    /// feeding it would take a whole core.
    fn set_up(&self) -> bool {
        let pcm = self.0.as_ptr();
        // SAFETY: the device is open.
        unsafe {
            snd_pcm_type(pcm) != TYPE_NULL
                && snd_pcm_nonblock(pcm, 0) >= 0
                && snd_pcm_set_params(
                    pcm,
                    FORMAT_FLOAT,
                    ACCESS_RW_INTERLEAVED,
                    2,
                    RATE,
                    1,
                    LATENCY_MICROSECONDS,
                ) >= 0
        }
    }

    /// Waits until it has taken all of `frames`, and says whether it is still there.
    fn write(&self, mut frames: &[Frame]) -> bool {
        // It is started again after running dry or being suspended, but not for ever if that does not help.
        let mut tries = 0..4;
        while !frames.is_empty() {
            // SAFETY: the device is open, and was set up for frames of two floats.
            let written =
                unsafe { snd_pcm_writei(self.0.as_ptr(), frames.as_ptr(), frames.len() as c_ulong) };
            if written > 0 {
                frames = &frames[written as usize..];
            // SAFETY: the device is open.
            } else if tries.next().is_none()
                || unsafe { snd_pcm_recover(self.0.as_ptr(), written as c_int, 1) } < 0
            {
                return false;
            }
        }
        true
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { snd_pcm_close(self.0.as_ptr()) };
    }
}
