//! Output for a build that found no ALSA. It names none of its functions, so the library is left unlinked.

use super::Sound;
use super::music::Programme;
use super::recorded::Clips;

pub struct Output;

impl Output {
    pub fn open() -> Output {
        Output
    }

    pub fn replace(&mut self, _clips: Clips) {}

    pub fn play(&mut self, _sound: Sound, _volume: f32) {}

    pub fn keep_playing(&mut self, _programme: Programme) {}
}
