//! Output for a build that found no ALSA. Never naming `quad_snd` is what keeps the library unlinked.

use super::Sound;

pub struct Output;

impl Output {
    pub fn open() -> Output {
        Output
    }

    pub fn play(&mut self, _sound: Sound, _volume: f32) {}
}
