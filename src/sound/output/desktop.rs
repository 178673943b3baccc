//! Output on the desktop: a thread opens the device and makes each effect when first asked, so no frame waits.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;
#[path = "mixer.rs"]
mod mixer;

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::music::Programme;
use super::recorded::Clips;
use super::{Sound, effects};
use device::Device;
use mixer::Mixer;

/// Copies of one clip that start within this of each other would add up and distort.
const ONE_MOMENT: Duration = Duration::from_millis(93);

/// Cues beyond this many are dropped, so that a slow device does not save up a din.
const BACKLOG: usize = 32;
const LOOK_AGAIN: Duration = Duration::from_secs(2);

enum Cue {
    Effect { sound: Sound, volume: f32, replacements: Arc<Clips> },
    Music(Programme),
}

pub struct Output {
    cues: SyncSender<Cue>,
    last_cued: HashMap<Sound, Instant>,
    replacements: Arc<Clips>,
    /// The last that the thread has been sent.
    programme: Option<Programme>,
}

impl Output {
    pub fn open() -> Output {
        let (cues, inbox) = mpsc::sync_channel(BACKLOG);
        // A thread that fails to start hangs up the channel, which is silence.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(inbox));
        Output { cues, last_cued: HashMap::new(), replacements: Arc::default(), programme: None }
    }

    pub fn replace(&mut self, clips: Clips) {
        self.replacements = Arc::new(clips);
    }

    pub fn play(&mut self, sound: Sound, volume: f32) {
        let now = Instant::now();
        if self.last_cued.get(&sound).is_none_or(|&last| now - last >= ONE_MOMENT) {
            self.last_cued.insert(sound, now);
            let _ =
                self.cues.try_send(Cue::Effect { sound, volume, replacements: self.replacements.clone() });
        }
    }

    pub fn keep_playing(&mut self, programme: Programme) {
        let is_new = self.programme.as_ref() != Some(&programme);
        if is_new && self.cues.try_send(Cue::Music(programme.clone())).is_ok() {
            self.programme = Some(programme);
        }
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A device that is missing or has gone is looked for again while there is something to play.
struct Outlet<D> {
    device: Option<D>,
    tried: Option<Instant>,
}

impl<D> Outlet<D> {
    fn look_for(&mut self, now: Instant, open: impl FnOnce() -> Option<D>) {
        if self.device.is_none() && self.tried.is_none_or(|tried| now - tried >= LOOK_AGAIN) {
            (self.device, self.tried) = (open(), Some(now));
        }
    }
}

fn serve(cues: Receiver<Cue>) {
    let (mixer, mut made) = (Arc::<Mutex<Mixer>>::default(), Clips::new());
    let mut outlet = Outlet { device: None::<Device>, tried: None };
    loop {
        let cue = cues.recv_timeout(LOOK_AGAIN);
        outlet.device.take_if(|device| device.is_lost());
        if cue.is_ok() || !lock(&mixer).music.is_silent() {
            let mixer = mixer.clone();
            outlet.look_for(Instant::now(), || Device::open(move || lock(&mixer).next_block()));
        }
        match cue {
            Ok(Cue::Music(programme)) => lock(&mixer).music.follow(programme),
            Ok(Cue::Effect { sound, volume, replacements }) if outlet.device.is_some() => {
                let own = || made.entry(sound).or_insert_with(|| Arc::new(effects::render(sound))).clone();
                let clip = replacements.get(&sound).cloned().unwrap_or_else(own);
                lock(&mixer).start(clip, volume);
            }
            Ok(Cue::Effect { .. }) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_lost_device_is_looked_for_again_but_not_often_and_a_good_one_is_kept() {
        let (mut outlet, start) = (Outlet { device: None, tried: None }, Instant::now());
        let finds = |outlet: &mut Outlet<char>, seconds, found| {
            outlet.look_for(start + Duration::from_secs(seconds), || found);
            outlet.device
        };
        assert_eq!(finds(&mut outlet, 0, None), None);
        assert_eq!(finds(&mut outlet, 1, Some('a')), None);
        assert_eq!(finds(&mut outlet, 2, Some('b')), Some('b'));
        assert_eq!(finds(&mut outlet, 9, Some('c')), Some('b'));
        outlet.device = None;
        assert_eq!(finds(&mut outlet, 9, Some('d')), Some('d'));
    }
}
