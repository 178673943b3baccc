//! What every effect must be, measured on its samples.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::Sound::{self, *};
use super::effects::{render, weight};
use super::finish::{CEILING, ORDINARY, loudness};
use super::synth::{self, A, C, D, F, G};
use super::wave::{RATE, Samples, samples};

static EFFECTS: LazyLock<Vec<(Sound, Samples)>> =
    LazyLock::new(|| Sound::all().map(|sound| (sound, render(sound))).collect());

fn effect(sound: Sound) -> &'static Samples {
    &EFFECTS[sound as usize].1
}

fn decibels(ratio: f32) -> f32 {
    20.0 * ratio.log10()
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

/// How strongly `hertz` is present: one term of a Fourier transform.
fn strength(wave: &Samples, hertz: f32) -> f32 {
    let (real, imaginary) =
        wave.0.iter().enumerate().fold((0.0, 0.0), |(real, imaginary), (index, sample)| {
            let (sin, cos) = (TAU * hertz * index as f32 / RATE as f32).sin_cos();
            (real + sample * cos, imaginary + sample * sin)
        });
    f32::hypot(real, imaginary)
}

/// A coarse spectrogram of the first 0.8 s, of length 1 whatever the volume.
fn fingerprint(wave: &Samples) -> Vec<f32> {
    let mut cells = Vec::new();
    for half_octave in 0..13 {
        let centre = 100.0 * 2.0_f32.powf(half_octave as f32 / 2.0);
        let mut band = wave.clone().band(centre, 4.0).band(centre, 4.0).0;
        band.resize(samples(0.8), 0.0);
        cells.extend(band.chunks(samples(0.04)).map(|slice| energy(slice).sqrt()));
    }
    let length = energy(&cells).sqrt();
    cells.iter().map(|cell| cell / length).collect()
}

#[test]
fn each_effect_is_as_loud_as_it_is_meant_to_be() {
    for (sound, wave) in &*EFFECTS {
        let error = decibels(loudness(wave) / (ORDINARY * weight(*sound)));
        assert!(error.abs() < 1.5, "{sound:?} is off by {error} dB");
        assert!(wave.peak() > 0.05, "{sound:?} is too faint");
    }
}

#[test]
fn steps_and_clicks_are_much_quieter_than_blows() {
    for sound in [Step, Click] {
        assert!(decibels(loudness(effect(sound)) / loudness(effect(Hit))) < -6.0, "{sound:?}");
    }
}

#[test]
fn any_two_effects_can_overlap_without_clipping() {
    const { assert!(2.0 * CEILING < 1.0) };
    for (sound, wave) in &*EFFECTS {
        assert!(wave.0.iter().all(|sample| sample.abs() < CEILING + 0.001), "{sound:?}");
    }
}

#[test]
fn each_effect_starts_and_ends_at_rest() {
    for (sound, wave) in &*EFFECTS {
        assert!(wave.0[..3].iter().all(|sample| sample.abs() < 0.002), "{sound:?} starts with a click");
        assert!(
            wave.0.iter().rev().take(samples(0.002)).all(|sample| sample.abs() < 0.002),
            "{sound:?} is cut off"
        );
        let offset = wave.0.iter().sum::<f32>() / wave.0.len() as f32;
        assert!(offset.abs() < 0.001, "{sound:?} is off centre by {offset}");
    }
}

#[test]
fn only_great_events_last_long() {
    for (sound, wave) in &*EFFECTS {
        let limit = match sound {
            WizardDeath | Victory | Defeat => 2.0,
            Lightning | Quake | Collapse => 1.0,
            _ => 0.62,
        };
        assert!((0.02..limit).contains(&wave.seconds()), "{sound:?} lasts {} s", wave.seconds());
    }
}

#[test]
fn no_effect_is_shrill_or_too_deep_for_a_laptop() {
    for (sound, wave) in &*EFFECTS {
        let share = |part: Samples| energy(&part.0) / energy(&wave.0);
        assert!(share(wave.clone().high(6000.0)) < 0.2, "{sound:?} is shrill");
        assert!(share(wave.clone().high(200.0)) > 0.25, "{sound:?} is all bass");
    }
}

#[test]
fn no_two_effects_are_alike() {
    let prints: Vec<_> = EFFECTS.iter().map(|(sound, wave)| (sound, fingerprint(wave))).collect();
    for (index, (one, first)) in prints.iter().enumerate() {
        for (other, second) in &prints[..index] {
            let likeness: f32 = first.iter().zip(second).map(|(first, second)| first * second).sum();
            assert!(likeness < 0.9, "{one:?} and {other:?} are {likeness} alike");
        }
    }
}

#[test]
fn an_effect_is_the_same_every_time() {
    for (sound, wave) in &*EFFECTS {
        assert!(render(*sound) == *wave, "{sound:?}");
    }
}

#[test]
fn the_instruments_are_within_ten_cents_of_their_notes() {
    let twenty_cents = 2.0_f32.powf(20.0 / 1200.0);
    for instrument in [synth::pluck, synth::bell, synth::clink, synth::wood, synth::horn, synth::reed] {
        for note in [G[3], D[4], A[4], F[5], C[6]] {
            let wave = instrument(note, 0.5);
            for wrong in [note * twenty_cents, note / twenty_cents] {
                assert!(strength(&wave, note) > strength(&wave, wrong), "{note} Hz is nearer {wrong} Hz");
            }
        }
    }
}
