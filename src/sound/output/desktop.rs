//! Output on the desktop: a thread opens the device and makes each effect when first asked, so no frame waits.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use quad_snd::{AudioContext, PlaySoundParams};

use super::Sound;

/// The mixer starts sounds only between its buffers, which are this long. Copies of one clip that start
/// together would add up and distort.
const MIXER_BUFFER: Duration = Duration::from_millis(93);

/// Cues beyond this many are dropped, so that a slow device does not save up a din.
const BACKLOG: usize = 32;

struct Cue {
    sound: Sound,
    volume: f32,
}

pub struct Output {
    cues: SyncSender<Cue>,
    last_cued: HashMap<Sound, Instant>,
    /// Yields once if the device opens, and hangs up if it does not.
    opened: Receiver<()>,
    silent: OnceCell<bool>,
}

impl Output {
    pub fn open() -> Output {
        let (cues, inbox) = mpsc::sync_channel(BACKLOG);
        let (announce, opened) = mpsc::channel();
        // A thread that fails to start hangs up both channels, which reads as silence.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(inbox, announce));
        Output { cues, last_cued: HashMap::new(), opened, silent: OnceCell::new() }
    }

    pub fn play(&mut self, sound: Sound, volume: f32) {
        let now = Instant::now();
        if self.last_cued.get(&sound).is_none_or(|&last| now - last >= MIXER_BUFFER) {
            self.last_cued.insert(sound, now);
            let _ = self.cues.try_send(Cue { sound, volume });
        }
    }

    pub fn is_silent(&self) -> bool {
        *self.silent.get_or_init(|| self.opened.recv().is_err())
    }
}

fn serve(cues: Receiver<Cue>, announce: Sender<()>) {
    #[cfg(target_os = "linux")]
    if !super::alsa::has_device() {
        return;
    }
    let context = AudioContext::new();
    let _ = announce.send(());

    let mut clips = HashMap::new();
    for Cue { sound, volume } in cues {
        let clip = clips.entry(sound).or_insert_with(|| quad_snd::Sound::load(&context, &sound.wav()));
        clip.play(&context, PlaySoundParams { looped: false, volume });
    }
}
