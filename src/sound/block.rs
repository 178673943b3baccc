//! Stereo sound as it streams, a small block at a time: mixing it, fading it and changing its rate.

use super::wave::RATE;

/// A sample for the left and one for the right.
pub type Frame = [f32; 2];

/// The frames in a block. Notes start and gains are worked out only between blocks, which is too often to hear.
pub const BLOCK: usize = 64;
pub const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;

pub type Block = [Frame; BLOCK];

pub const SILENCE: Block = [[0.; 2]; BLOCK];

/// A gain at the start of a block and at its end.
#[derive(Clone, Copy)]
pub struct Gain(f32, f32);

impl Gain {
    pub fn steady(gain: f32) -> Gain {
        Gain(gain, gain)
    }

    pub fn map(self, change: impl Fn(f32) -> f32) -> Gain {
        Gain(change(self.0), change(self.1))
    }

    pub fn is_silent(self) -> bool {
        self.0 == 0. && self.1 == 0.
    }
}

pub fn mix(out: &mut Block, sound: &Block, Gain(mut gain, end): Gain) {
    let slope = (end - gain) / BLOCK as f32;
    for index in 0..BLOCK {
        gain += slope;
        out[index][0] += sound[index][0] * gain;
        out[index][1] += sound[index][1] * gain;
    }
}

/// From 0 to 1 with no corner at either, and then 1.
pub fn ease(part: f32) -> f32 {
    if part < 1. { part * part * (3. - 2. * part) } else { 1. }
}

/// A gain that slides to where it is aimed. It starts at 0.
#[derive(Default)]
pub struct Fader {
    now: f32,
    target: f32,
    /// How far it may move in a block.
    pace: f32,
}

impl Fader {
    /// `seconds` is the time that it would take from 0 to 1.
    pub fn aim(&mut self, target: f32, seconds: f32) {
        (self.target, self.pace) = (target, BLOCK_SECONDS / seconds);
    }

    pub fn is_off(&self) -> bool {
        self.now == 0. && self.target == 0.
    }

    /// Its gain for the next block.
    pub fn step(&mut self) -> Gain {
        let before = self.now;
        self.now = self.target.max(before - self.pace).min(before + self.pace);
        Gain(before, self.now)
    }
}

/// Changes a stream's rate, by a curve through each four of its frames.
pub struct Resampler {
    step: f64,
    /// How far it is from the second of `recent` towards the third.
    place: f64,
    recent: [Frame; 4],
}

impl Resampler {
    pub fn new(from: u32, to: u32) -> Resampler {
        Resampler { step: f64::from(from) / f64::from(to), place: 0., recent: [[0.; 2]; 4] }
    }

    pub fn next(&mut self, mut source: impl FnMut() -> Frame) -> Frame {
        self.place += self.step;
        while self.place >= 1. {
            let [_, first, second, third] = self.recent;
            (self.recent, self.place) = ([first, second, third, source()], self.place - 1.);
        }
        let ([a, b, c, d], t) = (self.recent, self.place as f32);
        let curve = |a: f32, b: f32, c: f32, d: f32| {
            b + t / 2. * (c - a + t * (2. * a - 5. * b + 4. * c - d + t * (3. * (b - c) + d - a)))
        };
        [curve(a[0], b[0], c[0], d[0]), curve(a[1], b[1], c[1], d[1])]
    }
}
