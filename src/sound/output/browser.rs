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
        let mut output = Output { context: AudioContext::new(), clips: HashMap::new() };
        output.load(&[Sound::Click, Sound::Select]);
        output
    }

    pub fn replace(&mut self, clips: Clips) {
        self.clips.drain().for_each(|(_, clip)| clip.delete(&self.context));
        self.clips
            .extend(clips.iter().map(|(&sound, wav)| (sound, quad_snd::Sound::load(&self.context, wav))));
        self.load(&[Sound::Click, Sound::Select]);
    }

    pub fn play(&mut self, sound: Sound, volume: f32) {
        if let Some(clip) = self.clips.get(&sound).filter(|clip| clip.is_loaded()) {
            // Copies of one clip would add up and distort.
            clip.stop(&self.context);
            clip.play(&self.context, PlaySoundParams { looped: false, volume });
        }
        // The browser decodes between frames, so a clip made on demand would miss its cue.
        // The first sound, normally a click in the menu, pays for all the rest.
        self.load(&Sound::ALL);
    }

    fn load(&mut self, sounds: &[Sound]) {
        for &sound in sounds {
            self.clips.entry(sound).or_insert_with(|| quad_snd::Sound::load(&self.context, &sound.wav()));
        }
    }
}
