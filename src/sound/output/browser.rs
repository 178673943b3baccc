//! Output in a browser, which has no threads, so each frame makes a little sound. The other half is `web/sound.js`.

use enumset::EnumSet;

use super::block::{BLOCK, Frame, SILENCE};
use super::music::{Player, Programme};
use super::recorded::Clips;
use super::wave::Samples;
use super::{Sound, effects};

/// The least music that is worth sending, and the most that one frame makes: a twentieth and a fifth of a second.
const FEWEST_BLOCKS: usize = 32;
const MOST_BLOCKS: usize = 144;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn page_keep_effect(effect: u32, samples: *const f32, count: usize);
    safe fn page_play_effect(effect: u32, volume: f32);
    safe fn page_music_wanted() -> usize;
    fn page_queue_music(frames: *const Frame, count: usize, volume: f32);
}

pub struct Output {
    /// The effects that the page has, and those of them that are from mods.
    kept: EnumSet<Sound>,
    replaced: EnumSet<Sound>,
    music: Player,
    programme: Option<Programme>,
}

impl Output {
    pub fn open() -> Output {
        Output { kept: EnumSet::new(), replaced: EnumSet::new(), music: Player::default(), programme: None }
    }

    pub fn replace(&mut self, clips: Clips) {
        self.kept.remove_all(self.replaced);
        self.replaced = clips.keys().copied().collect();
        clips.iter().for_each(|(&sound, clip)| self.keep(sound, clip));
    }

    pub fn play(&mut self, sound: Sound, volume: f32) {
        page_play_effect(sound as u32, volume);
    }

    pub fn keep_playing(&mut self, programme: Programme) {
        // The page sets the volume, since a change that was made here would wait behind all that is queued.
        let (volume, programme) =
            (programme.volume, Programme { volume: programme.volume.ceil(), ..programme });
        if self.programme.as_ref() != Some(&programme) {
            self.music.follow(self.programme.insert(programme).clone());
        }
        let count = (page_music_wanted() / BLOCK).min(MOST_BLOCKS);
        if count >= FEWEST_BLOCKS && !self.music.is_silent() {
            let mut blocks = vec![SILENCE; count];
            blocks.iter_mut().for_each(|block| self.music.add_to(block));
            let frames = blocks.as_flattened();
            // SAFETY: the page copies that many frames before it returns.
            unsafe { page_queue_music(frames.as_ptr(), frames.len(), volume) };
        }
        // An effect that was made on demand would stall the very frame that it belongs to.
        if let Some(sound) = Sound::all().find(|&sound| !self.kept.contains(sound)) {
            self.keep(sound, &effects::render(sound));
        }
    }

    fn keep(&mut self, sound: Sound, Samples(samples): &Samples) {
        self.kept.insert(sound);
        // SAFETY: the page copies that many samples before it returns.
        unsafe { page_keep_effect(sound as u32, samples.as_ptr(), samples.len()) };
    }
}
