//! A stretch of mono sound and the ways to shape it: envelopes, filters, reverb and mixing.

use std::f32::consts::{PI, SQRT_2};
use std::iter::{self, Sum};
use std::ops::Add;

use super::block;

/// Samples a second. `web/sound.js` has the same.
pub const RATE: u32 = 44_100;

/// How many samples last `seconds`.
pub fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

/// A frequency in hertz, steady (`440.0`) or gliding over the length of a wave (`(440.0, 220.0)`).
#[derive(Clone, Copy)]
pub struct Pitch(f32, f32);

impl From<f32> for Pitch {
    fn from(hertz: f32) -> Pitch {
        Pitch(hertz, hertz)
    }
}

impl From<(f32, f32)> for Pitch {
    fn from((from, to): (f32, f32)) -> Pitch {
        Pitch(from, to)
    }
}

impl Pitch {
    /// Cycles per sample, for each of `count` samples. The glide is by equal ratios, which sounds even.
    pub fn steps(self, count: usize) -> impl Iterator<Item = f32> {
        let Pitch(from, to) = self;
        let ratio = f64::from(to / from).powf(1.0 / count as f64);
        let first = f64::from(from) / f64::from(RATE);
        iter::successors(Some(first), move |step| Some(step * ratio)).take(count).map(|step| step as f32)
    }
}

/// Samples at [`RATE`]. Adding two waves plays them together.
#[derive(Clone, Default, PartialEq)]
pub struct Samples(pub Vec<f32>);

impl Samples {
    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE as f32
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    pub fn gain(self, gain: f32) -> Samples {
        self.envelope(|_| gain)
    }

    /// Scales the wave to peak at `level`, so that a recipe's balance does not depend on its filters.
    pub fn level(self, level: f32) -> Samples {
        let gain = level / self.peak();
        self.gain(gain)
    }

    /// Starts the wave `seconds` late.
    pub fn after(self, seconds: f32) -> Samples {
        Samples(iter::repeat_n(0.0, samples(seconds)).chain(self.0).collect())
    }

    pub fn reversed(mut self) -> Samples {
        self.0.reverse();
        self
    }

    /// Starts at once and dies away.
    pub fn struck(self) -> Samples {
        let length = self.seconds();
        self.envelope(|time| (1.0 - time / length).powi(4)).fade(0.002, 0.0)
    }

    /// Rises smoothly for the fraction `crest` of its length and falls for the rest.
    pub fn swell(self, crest: f32) -> Samples {
        let length = self.seconds();
        self.fade(length * crest, length * (1.0 - crest))
    }

    /// Eases in over `rise` seconds and out over `fall`.
    pub fn fade(self, rise: f32, fall: f32) -> Samples {
        let length = self.seconds();
        let ease = |time: f32, span: f32| if time < span { block::ease(time / span) } else { 1.0 };
        self.envelope(|time| ease(time, rise) * ease(length - time, fall))
    }

    /// Dips by the fraction `depth`, `hertz` times a second.
    pub fn tremolo(self, hertz: f32, depth: f32) -> Samples {
        self.envelope(|time| 1.0 - depth * (PI * hertz * time).sin().powi(2))
    }

    fn envelope(mut self, gain_at: impl Fn(f32) -> f32) -> Samples {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample *= gain_at(index as f32 / RATE as f32);
        }
        self
    }

    /// Keeps what is below `cutoff`.
    pub fn low(self, cutoff: impl Into<Pitch>) -> Samples {
        self.filter(cutoff.into(), SQRT_2, |low, _, _| low)
    }

    /// Keeps what is above `cutoff`.
    pub fn high(self, cutoff: impl Into<Pitch>) -> Samples {
        self.filter(cutoff.into(), SQRT_2, |_, _, high| high)
    }

    /// Keeps what is near `centre`. A `sharpness` of 1 is a breath, and 10 nearly a whistle.
    pub fn band(self, centre: impl Into<Pitch>, sharpness: f32) -> Samples {
        self.filter(centre.into(), 1.0 / sharpness, |_, band, _| band / sharpness)
    }

    /// A state-variable filter with trapezoidal integrators, which stays stable while its cutoff glides.
    fn filter(mut self, cutoff: Pitch, damping: f32, pick: impl Fn(f32, f32, f32) -> f32) -> Samples {
        let steps = cutoff.steps(self.0.len());
        let (mut band_state, mut low_state) = (0.0, 0.0);
        for (sample, step) in self.0.iter_mut().zip(steps) {
            let gain = (PI * step).tan();
            let high =
                (*sample - (damping + gain) * band_state - low_state) / (1.0 + gain * (damping + gain));
            let band = band_state + gain * high;
            let low = low_state + gain * band;
            (band_state, low_state) = (band + gain * high, low + gain * band);
            *sample = pick(low, band, high);
        }
        self
    }

    /// Puts the sound in a stone room whose echoes take `seconds` to die.
    pub fn reverb(self, seconds: f32) -> Samples {
        // Prime lengths, so that the echoes do not line up and ring.
        const WALLS: [usize; 6] = [1009, 1181, 1319, 1499, 1657, 1873];
        const SCATTER: [usize; 3] = [113, 293, 521];
        let mut sent = self.clone();
        sent.0.resize(self.0.len() + samples(seconds / 2.0), 0.0);
        let scattered = SCATTER.into_iter().fold(sent.low(4000.0), Samples::scatter);
        let echoes = WALLS.into_iter().map(|delay| {
            let kept = 0.001_f32.powf(delay as f32 / samples(seconds) as f32);
            scattered.echoes(delay, kept)
        });
        self + echoes.sum::<Samples>().gain(0.12).fade(0.0, seconds / 2.0)
    }

    /// The repeats alone, `delay` samples apart, each `kept` times the last.
    fn echoes(&self, delay: usize, kept: f32) -> Samples {
        let mut echoes = vec![0.0; self.0.len()];
        for index in delay..echoes.len() {
            echoes[index] = kept * (self.0[index - delay] + echoes[index - delay]);
        }
        Samples(echoes)
    }

    /// An all-pass filter: smears the sound in time without colouring it.
    fn scatter(self, delay: usize) -> Samples {
        const KEPT: f32 = 0.6;
        self.echoes(delay, KEPT).gain(1.0 / KEPT - KEPT) + self.gain(-KEPT)
    }
}

impl Add for Samples {
    type Output = Samples;

    fn add(mut self, other: Samples) -> Samples {
        self.0.resize(self.0.len().max(other.0.len()), 0.0);
        for (sample, other) in self.0.iter_mut().zip(other.0) {
            *sample += other;
        }
        self
    }
}

impl Sum for Samples {
    fn sum<I: Iterator<Item = Samples>>(waves: I) -> Samples {
        waves.fold(Samples::default(), Samples::add)
    }
}
