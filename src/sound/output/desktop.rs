//! Output on the desktop: a thread opens the device and makes each effect when first asked, so no frame waits.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use quad_snd::{AudioContext, PlaySoundParams};

use super::Sound;
use super::recorded::Clips;

/// The mixer starts sounds only between its buffers, which are this long. Copies of one clip that start
/// together would add up and distort.
const MIXER_BUFFER: Duration = Duration::from_millis(93);

/// Cues beyond this many are dropped, so that a slow device does not save up a din.
const BACKLOG: usize = 32;
const LOOK_AGAIN: Duration = Duration::from_secs(2);

struct Playback {
    sound: Sound,
    volume: f32,
    replacements: Arc<Clips>,
}

pub struct Output {
    cues: SyncSender<Playback>,
    last_cued: HashMap<Sound, Instant>,
    replacements: Arc<Clips>,
}

impl Output {
    pub fn open() -> Output {
        let (cues, inbox) = mpsc::sync_channel(BACKLOG);
        // A thread that fails to start hangs up the channel, which is silence.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(inbox));
        Output { cues, last_cued: HashMap::new(), replacements: Arc::default() }
    }

    pub fn replace(&mut self, clips: Clips) {
        self.replacements = Arc::new(clips);
    }

    pub fn play(&mut self, sound: Sound, volume: f32) {
        let now = Instant::now();
        if self.last_cued.get(&sound).is_none_or(|&last| now - last >= MIXER_BUFFER) {
            self.last_cued.insert(sound, now);
            let _ = self.cues.try_send(Playback { sound, volume, replacements: self.replacements.clone() });
        }
    }
}

/// An open device, with the clips that it has been given.
struct Device {
    context: AudioContext,
    clips: HashMap<Sound, quad_snd::Sound>,
    replacements: Arc<Clips>,
}

impl Device {
    fn open() -> Option<Device> {
        #[cfg(target_os = "linux")]
        if !super::alsa::has_device() {
            return None;
        }
        Some(Device { context: AudioContext::new(), clips: HashMap::new(), replacements: Arc::default() })
    }

    fn play(&mut self, Playback { sound, volume, replacements }: Playback) {
        let Device { context, clips, replacements: in_use } = self;
        if !Arc::ptr_eq(in_use, &replacements) {
            *in_use = replacements;
            clips.drain().for_each(|(_, clip)| clip.delete(context));
        }
        let wav = || in_use.get(&sound).map_or_else(|| sound.wav(), |wav| wav.to_vec());
        let clip = clips.entry(sound).or_insert_with(|| quad_snd::Sound::load(context, &wav()));
        clip.play(context, PlaySoundParams { looped: false, volume });
    }
}

/// A device that is missing or has gone is looked for again when there is something to play.
fn serve(cues: Receiver<Playback>) {
    let (mut device, mut tried) = (Device::open(), Instant::now());
    for cue in cues {
        device.take_if(|_| super::HAS_LOST_DEVICE.swap(false, Ordering::Relaxed));
        if device.is_none() && tried.elapsed() >= LOOK_AGAIN {
            (device, tried) = (Device::open(), Instant::now());
        }
        if let Some(device) = &mut device {
            device.play(cue);
        }
    }
}
