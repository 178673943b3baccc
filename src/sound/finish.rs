//! Makes a raw effect fit to play: clean at both ends, and as loud as the others.

use super::wave::{Samples, samples};

/// The mixer only adds, so each effect leaves room for others on top of it.
pub const CEILING: f32 = 0.45;

/// The [`loudness`] of an ordinary effect.
pub const ORDINARY: f32 = 0.07;

/// Brings `raw` to `weight` times the ordinary loudness, or as near as [`CEILING`] allows.
pub fn master(raw: Samples, weight: f32) -> Samples {
    const FADE_OUT: f32 = 0.01;
    // Below this band is only wasted headroom, and above it only harshness.
    let mut wave = raw.high(40.0).low(8000.0);
    let inaudible = wave.peak() / 300.0;
    let end = wave.0.iter().rposition(|sample| sample.abs() > inaudible).unwrap_or(0);
    wave.0.resize(end + samples(FADE_OUT), 0.0);
    let wave = wave.fade(0.001, FADE_OUT);
    let gain = (weight * ORDINARY / loudness(&wave)).min(CEILING / wave.peak());
    wave.gain(gain)
}

/// The RMS of the loudest tenth of a second. Bass counts for less and treble for more, as they do to the ear.
pub fn loudness(wave: &Samples) -> f32 {
    const SLICES: usize = 10;
    let slice = samples(0.01);
    let heard = wave.clone().high(120.0);
    let treble = heard.clone().high(1500.0);
    let powers: Vec<f32> =
        heard.0.iter().zip(treble.0).map(|(all, high)| all * all + 1.5 * high * high).collect();
    let energies: Vec<f32> = powers.chunks(slice).map(|powers| powers.iter().sum()).collect();
    let loudest = (0..energies.len()).map(|at| energies[at..].iter().take(SLICES).sum()).fold(0.0, f32::max);
    (loudest / (SLICES * slice) as f32).sqrt()
}
