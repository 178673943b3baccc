//! Output in a browser, which has no threads and needs quad-snd's `audio.js` on the page.

use std::collections::HashMap;

use quad_snd::{AudioContext, PlaySoundParams};

use super::Sound;
use super::recorded::Clips;

pub struct Output {
    context: AudioContext,
    clips: HashMap<Sound, quad_snd::Sound>,
}

impl Output {
    pub fn open() -> Output {
        Output { context: AudioContext::new(), clips: HashMap::new() }
    }

    pub fn replace(&mut self, clips: Clips) {
        self.clips.drain().for_each(|(_, clip)| clip.delete(&self.context));
        self.clips
            .extend(clips.iter().map(|(&sound, wav)| (sound, quad_snd::Sound::load(&self.context, wav))));
    }

    pub fn play(&mut self, sound: Sound, volume: f32) {
        if let Some(clip) = self.clips.get(&sound).filter(|clip| clip.is_loaded()) {
            // Copies of one clip would add up and distort.
            clip.stop(&self.context);
            clip.play(&self.context, PlaySoundParams { looped: false, volume });
        }
    }

    /// The browser decodes between frames, so a clip made on demand would miss its cue.
    pub fn load_another(&mut self) {
        if let Some(sound) = Sound::all().find(|sound| !self.clips.contains_key(sound)) {
            self.clips.insert(sound, quad_snd::Sound::load(&self.context, &sound.wav()));
        }
    }
}
