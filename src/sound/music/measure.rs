//! Renders the game's own music and measures it, for the tests and for `cargo task music`.

use super::performance::Performance;
use super::{Music, PLACES};
use crate::sound::block::{BLOCK, Frame, Gain};
use crate::sound::wave::{RATE, samples};

/// A stretch of a piece at full volume.
pub struct Take {
    pub name: String,
    /// On the left and on the right, at [`Take::RATE`].
    pub frames: Vec<Frame>,
    /// The frame at which it begins again, unless it is an ending.
    pub seam: Option<usize>,
}

/// Every piece, and each place's both calm and in danger.
pub(super) fn repertoire() -> impl Iterator<Item = Music> {
    let moods = |&(id, _): &(&str, &str)| {
        [false, true].map(|is_in_danger| Music::Place { id: id.into(), is_in_danger })
    };
    [Music::Title].into_iter().chain(PLACES.iter().flat_map(moods)).chain([
        Music::Victory,
        Music::Defeat,
        Music::Draw,
    ])
}

impl Take {
    pub const RATE: u32 = RATE;

    /// Every piece from its start, and on for four bars past its end.
    pub fn all() -> impl Iterator<Item = Take> {
        repertoire().map(|music| Take::around_the_end(&music, f64::INFINITY, 4.))
    }

    /// The last bars of `music`, and those that follow them.
    pub(super) fn around_the_end(music: &Music, before: f64, after: f64) -> Take {
        let score = music.score();
        let (bars, bar) = (score.chords.len() as f64, score.bar_seconds * f64::from(RATE));
        let before = before.min(bars);
        let mut performance = Performance::new(score, !music.is_ending(), bars - before);
        let danger = Gain::steady(f32::from(music.is_in_danger()));
        let count = if music.is_ending() { usize::MAX } else { ((before + after) * bar) as usize / BLOCK };
        Take {
            name: format!("{}{}", music.name(), if music.is_in_danger() { super::file::DANGER } else { "" }),
            frames: (0..count).map_while(|_| performance.play(danger)).collect::<Vec<_>>().concat(),
            seam: (!music.is_ending()).then_some((before * bar) as usize),
        }
    }

    /// Until it begins again.
    pub fn seconds(&self) -> f32 {
        self.seam.unwrap_or(self.frames.len()) as f32 / RATE as f32
    }

    /// In decibels of full scale.
    pub fn peak(&self) -> f32 {
        20. * self.frames.as_flattened().iter().fold(0., |peak, sample| sample.abs().max(peak)).log10()
    }

    /// In LUFS, as ITU-R BS.1770 has it, but with no gate.
    pub fn loudness(&self) -> f32 {
        loudness(&self.frames)
    }

    /// The sharpest corner in the wave within a hundredth of a second of the seam, in decibels above the sharpest
    /// elsewhere. A click would be far above 0.
    pub fn click_at_seam(&self) -> Option<f32> {
        let (start, end) = (self.seam? - samples(0.01), self.seam? + samples(0.01));
        let elsewhere = sharpest(&self.frames[..start]).max(sharpest(&self.frames[end..]));
        Some(20. * (sharpest(&self.frames[start..end]) / elsewhere).log10())
    }

    /// How much louder the three seconds after the seam are than the three before it.
    pub fn step_at_seam(&self) -> Option<f32> {
        let ((before, after), span) = (self.frames.split_at(self.seam?), samples(3.));
        Some(
            loudness(&after[..span.min(after.len())])
                - loudness(&before[before.len().saturating_sub(span)..]),
        )
    }
}

pub(super) fn sharpest(frames: &[Frame]) -> f32 {
    let corner = |three: &[Frame], side: usize| (three[0][side] - 2. * three[1][side] + three[2][side]).abs();
    frames.windows(3).fold(0., |most, three| corner(three, 0).max(corner(three, 1)).max(most))
}

pub(super) fn loudness(frames: &[Frame]) -> f32 {
    // The standard's two filters at this rate, each as b0, b1, b2, a1 and a2: a lift of the treble, and a cut of the bass.
    const FILTERS: [[f64; 5]; 2] =
        [[1.530_841, -2.650_980, 1.169_079, -1.663_655, 0.712_595], [1., -2., 1., -1.989_169_7, 0.989_199]];
    let mut energy = 0.;
    for side in 0..2 {
        let mut states = [[0.; 2]; 2];
        for frame in frames {
            let mut sample = f64::from(frame[side]);
            for ([b0, b1, b2, a1, a2], state) in FILTERS.iter().zip(&mut states) {
                let out = b0 * sample + state[0];
                *state = [b1 * sample - a1 * out + state[1], b2 * sample - a2 * out];
                sample = out;
            }
            energy += sample * sample;
        }
    }
    (10. * (energy / frames.len() as f64).log10() - 0.691) as f32
}
