//! Mods' WAV files, each of which is played in place of the effect that it is named after.

use super::wave::{RATE, Samples};
use super::{Sound, finish};
use crate::content::{Problem, Recording, Recordings, unknown};
use crate::text::spelling;
use hound::{SampleFormat, WavReader};
use std::collections::HashMap;
use std::sync::Arc;

const LONGEST_SECONDS: u32 = 10;
/// What is played for a sound that has been removed.
const SILENT_SAMPLES: usize = 64;

/// WAV files that are safe to give to the mixer, which panics on any that it does not like.
pub type Clips = HashMap<Sound, Arc<[u8]>>;

/// Why a recording cannot be played.
pub fn check(recording: &Recording) -> Result<(), Problem> {
    read(recording).map(drop)
}

pub fn clips(recordings: &Recordings) -> Clips {
    let sound = recordings.iter().filter_map(|recording| read(recording).ok());
    sound.map(|(sound, wave)| (sound, finish::wav(&wave).into())).collect()
}

fn read(Recording { id, file, bytes }: &Recording) -> Result<(Sound, Samples), Problem> {
    let sound = Sound::all().find(|&sound| spelling(sound) == *id).ok_or_else(|| {
        Problem::in_file(file, unknown("sound", id, &Sound::all().map(spelling).collect::<Vec<_>>()))
    })?;
    let wave = bytes.as_deref().map_or_else(|| Ok(Samples(vec![0.; SILENT_SAMPLES])), decode);
    Ok((sound, wave.map_err(|message| Problem::in_file(file, message))?))
}

/// In mono at the mixer's rate, and no louder than the game's own effects may be.
fn decode(bytes: &[u8]) -> Result<Samples, String> {
    let invalid = |error: hound::Error| format!("not a valid WAV file of PCM samples: {error}");
    check_format(bytes)?;
    let mut reader = WavReader::new(bytes).map_err(invalid)?;
    let spec = reader.spec();
    if reader.duration() > LONGEST_SECONDS * spec.sample_rate {
        return Err(format!("longer than the limit of {LONGEST_SECONDS} seconds"));
    }
    let full = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: Result<Vec<f32>, _> = match spec.sample_format {
        SampleFormat::Float => reader.samples().collect(),
        SampleFormat::Int => reader.samples::<i32>().map(|sample| Ok(sample? as f32 / full)).collect(),
    };
    let mix = |frame: &[f32]| frame.iter().sum::<f32>() / frame.len() as f32;
    let mono: Vec<f32> = samples.map_err(invalid)?.chunks(spec.channels.into()).map(mix).collect();
    if mono.is_empty() || !mono.iter().all(|sample| sample.is_finite()) {
        return Err("it has no samples, or some that are not numbers".to_owned());
    }
    let step = f64::from(spec.sample_rate) / f64::from(RATE);
    let at = |index: usize| mono[index.min(mono.len() - 1)];
    let resampled = (0..(mono.len() as f64 / step).ceil() as usize).map(|index| {
        let place = index as f64 * step;
        let share = place.fract() as f32;
        at(place as usize) * (1. - share) + at(place as usize + 1) * share
    });
    let wave = Samples(resampled.collect());
    let gain = (finish::CEILING / wave.peak()).min(1.);
    Ok(wave.gain(gain))
}

/// The reader multiplies the numbers of the format chunk unchecked, so they are looked at first.
fn check_format(bytes: &[u8]) -> Result<(), String> {
    let number = |at: usize| Some(u32::from_le_bytes(bytes.get(at..at.checked_add(4)?)?.try_into().ok()?));
    let mut at = 12;
    while let (true, Some(length)) = (bytes.starts_with(b"RIFF"), number(at + 4)) {
        if let (b"fmt ", Some(rate)) = (&bytes[at..at + 4], number(at + 12))
            && !(1000..=192_000).contains(&rate)
        {
            return Err(format!("its rate must be from 1000 to 192000 samples a second, not {rate}"));
        }
        at += 8 + (length as usize).min(bytes.len());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::io::Cursor;

    /// `frames` of stereo at 8,000 a second, with the left at a half and the right silent.
    fn stereo(frames: usize) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: 8000,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        [16384_i16, 0].repeat(frames).into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        file.into_inner()
    }

    fn recording(id: &str, bytes: Vec<u8>) -> Recording {
        Recording { id: id.into(), file: "x.wav".into(), bytes: Some(bytes) }
    }

    #[test]
    fn the_last_recording_of_a_name_replaces_that_effect_in_mono_at_the_mixers_rate() {
        let clips =
            clips(&[recording("wizard_death", stereo(8)), recording("wizard_death", stereo(800))].into());
        let wave = decode(&clips[&Sound::WizardDeath]).unwrap();
        assert_eq!((clips.len(), wave.0.len(), wave.peak()), (1, 4410, 0.25));
    }

    #[test]
    fn a_removed_sound_is_silent() {
        let removal = Recording { bytes: None, ..recording("hit", Vec::new()) };
        let clips = clips(&[recording("hit", stereo(800)), removal].into());
        assert_eq!(decode(&clips[&Sound::Hit]).unwrap().peak(), 0.);
    }

    #[test]
    fn a_bad_recording_is_named_with_its_cause() {
        for (id, bytes, message) in [
            ("hitt", stereo(8), "x.wav: unknown sound \"hitt\"; did you mean \"hit\"?"),
            ("hit", b"ID3".to_vec(), "x.wav: not a valid WAV"),
            ("hit", stereo(80)[..100].to_vec(), "x.wav: not a valid WAV"),
            ("hit", stereo(0), "x.wav: it has no samples"),
            ("hit", stereo(80_001), "x.wav: longer than the limit of 10 seconds"),
        ] {
            let found = check(&recording(id, bytes)).unwrap_err().to_string();
            assert!(found.starts_with(message), "{found}");
        }
    }

    #[test]
    fn the_guide_names_every_sound() {
        let guide = include_str!("../../docs/modding.md");
        assert_eq!(Sound::all().map(spelling).find(|name| !guide.contains(&format!("`{name}`"))), None);
    }

    proptest! {
        #![proptest_config(crate::fuzz::seeded(2000))]

        #[test]
        fn a_damaged_header_is_refused_or_gives_a_playable_wave(damage in prop::collection::vec((0..48_usize, any::<u8>()), 1..4)) {
            let mut bytes = stereo(12);
            damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            if let Ok(wave) = decode(&bytes) {
                prop_assert!(!wave.0.is_empty() && wave.peak() <= finish::CEILING * 1.001);
            }
        }
    }
}
