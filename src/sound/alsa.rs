//! Asks ALSA whether quad-snd could play, because its thread panics when it cannot.

use std::ffi::{CStr, c_char, c_int};
use std::{mem, ptr};

use quad_alsa_sys::*;

use super::wave::RATE;

// What quad-snd will ask for.
const DEVICES: [&CStr; 2] = [c"default", c"pipewire"];
const BUFFER_FRAMES: snd_pcm_uframes_t = 4096;
const CHANNELS: u32 = 2;

pub fn has_device() -> bool {
    mute_diagnostics();
    DEVICES.into_iter().find_map(Pcm::open).is_some_and(|pcm| !pcm.is_null_device() && pcm.takes_the_format())
}

/// Left alone, ALSA prints a dozen lines about every card it does not find.
fn mute_diagnostics() {
    type Handler = unsafe extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, ...);
    extern "C" fn ignore() {}
    // SAFETY: stable Rust cannot define a variadic function. In C's calling convention the caller clears
    // away the arguments, so a function that reads none can stand in for one.
    unsafe { snd_lib_error_set_handler(Some(mem::transmute::<extern "C" fn(), Handler>(ignore))) };
}

/// An open playback device.
struct Pcm(*mut snd_pcm_t);

impl Pcm {
    fn open(name: &CStr) -> Option<Pcm> {
        let mut pcm = ptr::null_mut();
        // SAFETY: both pointers outlive the call. Without `NONBLOCK` it would wait for a busy card.
        let status =
            unsafe { snd_pcm_open(&mut pcm, name.as_ptr(), SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK) };
        (status >= 0).then(|| Pcm(pcm))
    }

    /// The null device swallows samples as fast as they come, so feeding it would take a whole core.
    fn is_null_device(&self) -> bool {
        // SAFETY: the device is open.
        unsafe { snd_pcm_type(self.0) == SND_PCM_TYPE_NULL }
    }

    fn takes_the_format(&self) -> bool {
        let (pcm, mut params, mut rate) = (self.0, ptr::null_mut(), RATE);
        // SAFETY: the device is open, and `params` is used only between its allocation and its release.
        unsafe {
            if snd_pcm_hw_params_malloc(&mut params) < 0 {
                return false;
            }
            let taken = snd_pcm_hw_params_any(pcm, params) >= 0
                && snd_pcm_hw_params_set_access(pcm, params, SND_PCM_ACCESS_RW_INTERLEAVED) >= 0
                && snd_pcm_hw_params_set_format(pcm, params, SND_PCM_FORMAT_FLOAT_LE) >= 0
                && snd_pcm_hw_params_set_buffer_size(pcm, params, BUFFER_FRAMES) >= 0
                && snd_pcm_hw_params_set_channels(pcm, params, CHANNELS) >= 0
                && snd_pcm_hw_params_set_rate_near(pcm, params, &mut rate, ptr::null_mut()) >= 0
                && snd_pcm_hw_params(pcm, params) >= 0;
            snd_pcm_hw_params_free(params);
            taken
        }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { snd_pcm_close(self.0) };
    }
}
