//! One tone of one note, as it sounds.

use super::instruments::{Instrument, Tone};
use super::score::{Note, Part};
use crate::sound::block::{BLOCK, BLOCK_SECONDS, Block, ease};
use crate::sound::wave::RATE;
use std::f32::consts::{FRAC_PI_4, PI, TAU};
use std::sync::Arc;

/// The size of a tone at level 0, which leaves room for a whole orchestra.
const UNIT: f32 = 0.05;
const MIDDLE_C: f32 = 261.63;
/// The natural logarithm of the ratio that is 60 decibels.
const DYING: f32 = 6.9;
const VIBRATO_HERTZ: f32 = 5.2;
const CYCLE_BITS: u32 = 9;
const CYCLE: usize = 1 << CYCLE_BITS;

/// One cycle of a tone, and its first sample again. Reading this is far quicker than summing sines.
pub type Cycle = Arc<[f32; CYCLE + 1]>;

/// None for noise.
pub fn cycle(tone: &Tone) -> Option<Cycle> {
    let sample = |index: usize| {
        let angle = TAU * index as f32 / CYCLE as f32;
        tone.harmonics
            .iter()
            .zip(1_u8..)
            .map(|(strength, nth)| strength * (angle * f32::from(nth)).sin())
            .sum()
    };
    (!tone.harmonics.is_empty()).then(|| Arc::new(std::array::from_fn(sample)))
}

pub fn hertz(pitch: i32) -> f32 {
    440. * 2_f32.powf((pitch - 69) as f32 / 12.)
}

pub struct Voice {
    instrument: &'static Instrument,
    cycle: Option<Cycle>,
    hertz: f32,
    /// On the left and on the right.
    gains: [f32; 2],
    /// In seconds: how long it takes to die, how long it is held, and how long it has sounded.
    ring: f32,
    length: f32,
    age: f32,
    /// Where its envelope had got to by the end of the last block.
    level: f32,
    /// How far round its cycle it is, or the state of its noise.
    phase: u32,
    filter: [f32; 2],
}

impl Voice {
    pub fn new(part: &Part, tone: &Tone, cycle: Option<Cycle>, note: &Note, seconds: f32) -> Voice {
        let (right, left) = (((part.pan + tone.side).clamp(-1., 1.) + 1.) * FRAC_PI_4).sin_cos();
        // Players who started in the same phase would add up, or cancel out, in the same way at every note.
        let player = (note.start as f32 + tone.side).to_bits() ^ (note.pitch as u32 * 31 + note.part as u32);
        Voice {
            instrument: part.instrument,
            phase: player.wrapping_mul(0x9e37_79b9),
            cycle,
            hertz: hertz(note.pitch) * tone.ratio,
            gains: [left, right].map(|share| share * UNIT * part.gain * tone.level * note.force),
            ring: tone.ring * (MIDDLE_C / hertz(note.pitch)).sqrt(),
            length: seconds,
            age: 0.,
            level: 0.,
            filter: [0.; 2],
        }
    }

    /// Adds its next block, and says whether it has more.
    pub fn play(&mut self, block: &mut Block) -> bool {
        let Instrument { attack, release, vibrato, bend, .. } = *self.instrument;
        self.age += BLOCK_SECONDS;
        let age = self.age;
        let spent = age / self.ring + (age - self.length).max(0.) / release;
        let level = if spent < 1. { ease(age / attack) * (-DYING * spent).exp() } else { 0. };
        // A player lets a note settle before making it waver.
        let waver = vibrato * ease(age * 1.6) * (TAU * VIBRATO_HERTZ * age).sin();
        let step = self.hertz * (1. + waver + bend * (-40. * age).exp()) / RATE as f32;

        let samples = self.samples(step);
        let ([left, right], slope) = (self.gains, (level - self.level) / BLOCK as f32);
        let mut gain = std::mem::replace(&mut self.level, level);
        for index in 0..BLOCK {
            gain += slope;
            let sample = samples[index] * gain;
            block[index][0] += sample * left;
            block[index][1] += sample * right;
        }
        spent < 1.
    }

    /// `step` is in cycles a sample.
    fn samples(&mut self, step: f32) -> [f32; BLOCK] {
        const WHOLE: f32 = u32::MAX as f32;
        let (mut samples, mut phase) = ([0.; BLOCK], self.phase);
        if let Some(cycle) = self.cycle.as_deref() {
            let step = (step * WHOLE) as u32;
            for sample in &mut samples {
                let (index, part) =
                    ((phase >> (32 - CYCLE_BITS)) as usize, (phase << CYCLE_BITS) as f32 / WHOLE);
                *sample = cycle[index] + (cycle[index + 1] - cycle[index]) * part;
                phase = phase.wrapping_add(step);
            }
        } else {
            // White noise through a band-pass filter, which lets less through the lower it is tuned.
            let tuning = 2. * (PI * step.min(0.15)).sin();
            let ([mut band, mut low], gain) = (self.filter, 2. / tuning.sqrt());
            for sample in &mut samples {
                phase = phase.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                low += tuning * band;
                band += tuning * (phase as f32 / WHOLE - 0.5 - low - 0.5 * band);
                *sample = band * gain;
            }
            self.filter = [band, low];
        }
        self.phase = phase;
        samples
    }
}
