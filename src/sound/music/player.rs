//! Plays the music that is asked for, fading from one piece to the next and into and out of danger.

use super::Music;
use super::file::{DANGER, File, Playback};
use super::performance::Performance;
use crate::content::Recordings;
use crate::sound::block::{self, BLOCK_SECONDS, Block, Fader, Gain, SILENCE};

// Seconds.
const CROSS_FADE: f32 = 1.5;
const VOLUME_CHANGE: f32 = 0.1;
/// Danger comes quickly and goes slowly, so that stepping in and out of it does not make the music lurch.
const ALARM: f32 = 1.2;
const RELIEF: f32 = 5.;
/// A match ends with an effect. The place's music gets out of its way, and the ending waits until it is over.
const GIVING_WAY: f32 = 0.4;
pub const FANFARE: f32 = 2.;

/// What is to be played.
#[derive(Clone)]
pub struct Programme {
    pub music: Music,
    /// From 0 to 1.
    pub volume: f32,
    /// The mods' music.
    pub files: Recordings,
}

impl PartialEq for Programme {
    fn eq(&self, other: &Programme) -> bool {
        self.music == other.music
            && self.volume == other.volume
            && Recordings::ptr_eq(&self.files, &other.files)
    }
}

#[derive(Default)]
pub struct Player {
    /// It is taken up with the next block, so that nothing piles up while there is no device.
    wanted: Option<Programme>,
    volume: Fader,
    /// The last is the one that is wanted, and the others are fading out.
    tracks: Vec<Track>,
}

impl Player {
    pub fn follow(&mut self, programme: Programme) {
        self.volume.aim(programme.volume, VOLUME_CHANGE);
        self.wanted = Some(programme);
    }

    /// Music that is turned off waits where it is, and costs nothing.
    pub fn is_silent(&self) -> bool {
        self.volume.is_off()
    }

    pub fn add_to(&mut self, out: &mut Block) {
        if let Some(programme) = self.wanted.take() {
            self.take_up(&programme);
        }
        if self.is_silent() {
            self.tracks.drain(..self.tracks.len().saturating_sub(1));
            return;
        }
        let mut all = SILENCE;
        self.tracks.iter_mut().for_each(|track| track.add_to(&mut all));
        self.tracks.retain(|track| !track.presence.is_off());
        block::mix(out, &all, self.volume.step());
    }

    fn take_up(&mut self, Programme { music, files, .. }: &Programme) {
        let danger = File::find(files, &format!("{}{DANGER}", music.name()));
        let choice = Choice { name: music.name().to_owned(), calm: File::find(files, music.name()), danger };
        if self.tracks.last().is_none_or(|track| track.choice != choice) {
            let seconds = if music.is_ending() { GIVING_WAY } else { CROSS_FADE };
            self.tracks.iter_mut().for_each(|track| track.presence.aim(0., seconds));
            self.tracks.push(Track::new(music, choice));
        }
        if let Some(track) = self.tracks.last_mut() {
            let rises = music.is_in_danger() && !track.choice.danger.as_ref().is_some_and(File::is_removal);
            if rises { track.danger.aim(1., ALARM) } else { track.danger.aim(0., RELIEF) }
        }
    }
}

/// A piece, and the mods' files for it. It plays on through a reload of the mods that leaves those as they were.
#[derive(PartialEq)]
struct Choice {
    name: String,
    calm: Option<File>,
    danger: Option<File>,
}

struct Track {
    choice: Choice,
    source: Source,
    /// What takes the place of `source` in danger, if a mod gives that. It runs all the time, to stay in step.
    rival: Option<Playback>,
    /// The seconds until it starts.
    wait: f32,
    presence: Fader,
    danger: Fader,
}

enum Source {
    Score(Box<Performance>),
    File(Playback),
}

impl Track {
    fn new(music: &Music, choice: Choice) -> Track {
        let is_looped = !music.is_ending();
        let source = match choice.calm.clone() {
            Some(file) => Source::File(Playback::new(file, is_looped)),
            None => Source::Score(Box::new(Performance::new(music.score(), is_looped, 0.))),
        };
        let rival = choice.danger.clone().map(|file| Playback::new(file, is_looped));
        let mut presence = Fader::default();
        presence.aim(1., CROSS_FADE);
        let wait = if is_looped { 0. } else { FANFARE };
        Track { choice, source, rival, wait, presence, danger: Fader::default() }
    }

    fn add_to(&mut self, out: &mut Block) {
        let (presence, danger) = (self.presence.step(), self.danger.step());
        if self.wait > 0. {
            self.wait -= BLOCK_SECONDS;
            return;
        }
        let mut sound = match &mut self.source {
            Source::Score(score) => score.play(if self.rival.is_some() { Gain::steady(0.) } else { danger }),
            Source::File(file) => file.play(),
        }
        .unwrap_or(SILENCE);
        if let Some(rival) = self.rival.as_mut().and_then(Playback::play) {
            let calm = std::mem::replace(&mut sound, SILENCE);
            block::mix(&mut sound, &calm, danger.map(|share| 1. - share));
            block::mix(&mut sound, &rival, danger);
        }
        // Two pieces have nothing in common, so it is their powers that must add up to one.
        block::mix(out, &sound, presence.map(|share| (share * std::f32::consts::FRAC_PI_2).sin()));
    }
}
