//! Output for a build that found no ALSA. Never naming `quad_snd` is what keeps the library unlinked.

use super::Sound;
use super::recorded::Clips;

pub struct Output;

impl Output {
    pub fn open() -> Output {
        Output
    }

    pub fn replace(&mut self, _clips: Clips) {}

    pub fn play(&mut self, _sound: Sound, _volume: f32) {}
}
