//! The instruments, and the scale they play in.

use std::f32::consts::TAU;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::wave::{Pitch, RATE, Samples, samples};

// D minor pentatonic, by octave: `A[4]` is 440 Hz. It has no semitones, so effects that overlap never clash,
// and the same five notes make F major for good news.
pub const C: [f32; 8] = octaves(16.3516);
pub const D: [f32; 8] = octaves(18.3540);
pub const F: [f32; 8] = octaves(21.8268);
pub const G: [f32; 8] = octaves(24.4997);
pub const A: [f32; 8] = octaves(27.5);

const fn octaves(lowest: f32) -> [f32; 8] {
    let mut notes = [lowest; 8];
    let mut octave = 1;
    while octave < notes.len() {
        notes[octave] = notes[octave - 1] * 2.0;
        octave += 1;
    }
    notes
}

/// Plays `notes` one after another, `gap` seconds apart. A gap of zero is a chord.
pub fn run(notes: &[f32], gap: f32, narrator: impl Fn(f32) -> Samples) -> Samples {
    notes.iter().enumerate().map(|(index, &note)| narrator(note).after(index as f32 * gap)).sum()
}

/// A pure tone.
pub fn sine(pitch: impl Into<Pitch>, seconds: f32) -> Samples {
    oscillator(pitch.into(), seconds, &[1.0])
}

/// A hollow tone, of odd harmonics.
pub fn reed(pitch: impl Into<Pitch>, seconds: f32) -> Samples {
    oscillator(pitch.into(), seconds, &[1.0, 0.0, 0.3, 0.0, 0.12, 0.0, 0.04])
}

/// A warm, full tone.
pub fn horn(pitch: impl Into<Pitch>, seconds: f32) -> Samples {
    oscillator(pitch.into(), seconds, &[0.7, 0.5, 0.35, 0.2, 0.12, 0.07, 0.04, 0.02])
}

/// Sums a few harmonics, where a square or sawtooth wave would buzz and alias.
fn oscillator(pitch: Pitch, seconds: f32, harmonics: &[f32]) -> Samples {
    let mut phase = 0.0_f32;
    let sample = |step: f32| {
        let (sin, cos) = (TAU * phase).sin_cos();
        phase = (phase + step).fract();
        // Each harmonic follows from the two below it, which saves a sine apiece.
        let (mut below, mut harmonic, mut sum) = (0.0, sin, 0.0);
        for strength in harmonics {
            sum += strength * harmonic;
            (below, harmonic) = (harmonic, 2.0 * cos * harmonic - below);
        }
        sum
    };
    Samples(pitch.steps(samples(seconds)).map(sample).collect())
}

/// A small, sweet bell.
pub fn bell(note: f32, seconds: f32) -> Samples {
    partials(note, seconds, &[(1.0, 1.0), (2.0, 0.35), (3.01, 0.16), (4.2, 0.08)])
}

/// Struck steel or glass.
pub fn clink(note: f32, seconds: f32) -> Samples {
    partials(note, seconds, &[(1.0, 1.0), (1.5, 0.4), (2.76, 0.45), (4.07, 0.15)])
}

/// A struck wooden bar.
pub fn wood(note: f32, seconds: f32) -> Samples {
    partials(note, seconds, &[(1.0, 1.0), (3.0, 0.25), (4.0, 0.3)])
}

/// Sines at (multiple of `note`, strength). As in a real object, the higher ones die sooner.
fn partials(note: f32, seconds: f32, partials: &[(f32, f32)]) -> Samples {
    let ring = |&(ratio, strength): &(f32, f32)| sine(note * ratio, seconds / ratio).struck().gain(strength);
    partials.iter().map(ring).sum::<Samples>().level(1.0)
}

/// A plucked string, by the Karplus-Strong method: a shape goes round a loop and is smoothed on each pass.
pub fn pluck(note: f32, seconds: f32) -> Samples {
    // The smoothing delays by half a sample. Reading between two samples keeps high notes in tune.
    let period = RATE as f32 / note - 0.5;
    let (whole, part) = (period as usize, period.fract());
    let shape = [1.0, 0.6, 0.45, 0.3, 0.15, 0.12, 0.1, 0.07, 0.05, 0.03];
    let mut string = oscillator(note.into(), 1.0 / note + 0.001, &shape).0;
    while string.len() < samples(seconds) {
        let past = |age: usize| string[string.len() - whole - age];
        string.push(((1.0 - part) * past(0) + past(1) + part * past(2)) / 2.0);
    }
    Samples(string).low((note * 10.0, note * 1.5)).struck().level(1.0)
}

/// A drum: a tone that drops an octave to `note`, under a short slap.
pub fn thump(note: f32, seconds: f32) -> Samples {
    let slap = noise(seconds / 2.0).band(note * 5.0, 1.2).low(note * 16.0).struck();
    sine((note * 2.0, note), seconds).struck() + slap.level(0.7)
}

/// Moving air, loudest at the fraction `crest` of its length.
pub fn whoosh(pitch: impl Into<Pitch> + Copy, seconds: f32, crest: f32) -> Samples {
    noise(seconds).band(pitch, 1.5).band(pitch, 1.0).swell(crest).level(1.0)
}

/// Dark noise, as of earth, thunder or flame.
pub fn rumble(cutoff: impl Into<Pitch> + Copy, seconds: f32) -> Samples {
    noise(seconds).low(cutoff).low(cutoff).high(70.0).level(1.0)
}

/// About `per_second` random ticks that ring near `pitch`: sparks when high, rubble when low.
pub fn crackle(pitch: impl Into<Pitch> + Copy, per_second: f32, seconds: f32) -> Samples {
    let mut random = randoms(seconds + per_second);
    let mut tick = || if random().abs() < per_second / RATE as f32 { random() } else { 0.0 };
    let ticks = Samples((0..samples(seconds)).map(|_| tick()).collect());
    ticks.band(pitch, 4.0).band(pitch, 1.0).fade(0.0, seconds / 2.0).level(1.0)
}

/// White noise.
pub fn noise(seconds: f32) -> Samples {
    let mut random = randoms(seconds);
    Samples((0..samples(seconds)).map(|_| random()).collect())
}

/// Numbers from -1 to 1. Seeded by an instrument's settings, so layers differ but every run is alike.
fn randoms(seed: f32) -> impl FnMut() -> f32 {
    let mut generator = Pcg32::seed_from_u64(seed.to_bits().into());
    move || generator.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0
}
