//! Mods' sound files, each of which is played in place of the effect that it is named after.

use super::decoder::Decoder;
use super::wave::{RATE, Samples};
use super::{Sound, finish};
use crate::content::{Problem, Recording, Recordings, unknown};
use crate::text::spelling;
use std::collections::HashMap;
use std::sync::Arc;

const LONGEST_SECONDS: u32 = 10;
/// What is played for a sound that has been removed.
const SILENT_SAMPLES: usize = 64;

pub type Clips = HashMap<Sound, Arc<Samples>>;

/// Why a recording cannot be played.
pub fn check(recording: &Recording) -> Result<(), Problem> {
    read(recording).map(drop)
}

pub fn clips(recordings: &Recordings) -> Clips {
    let sound = recordings.iter().filter_map(|recording| read(recording).ok());
    sound.map(|(sound, wave)| (sound, Arc::new(wave))).collect()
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
    let (mono, rate) = samples(bytes)?;
    if mono.is_empty() || !mono.iter().all(|sample| sample.is_finite()) {
        return Err("it has no samples, or some that are not numbers".to_owned());
    }
    let step = f64::from(rate) / f64::from(RATE);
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

/// In mono, with their rate.
fn samples(bytes: &[u8]) -> Result<(Vec<f32>, u32), String> {
    let (mut decoder, mut mono) = (Decoder::open(bytes, 1000..=192_000)?, Vec::new());
    while let Some(frames) = decoder.decode()? {
        mono.extend(frames.iter().map(|[left, right]| (left + right) / 2.));
        if mono.len() > (LONGEST_SECONDS * decoder.rate) as usize {
            return Err(format!("longer than the limit of {LONGEST_SECONDS} seconds"));
        }
    }
    Ok((mono, decoder.rate))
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
            sample_format: hound::SampleFormat::Int,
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
        let wave = &clips[&Sound::WizardDeath];
        assert_eq!((clips.len(), wave.0.len(), wave.peak()), (1, 4410, 0.25));
    }

    /// The files are a tenth of a second of a tone at a quarter of full scale, made with SoX.
    #[test]
    fn each_ordinary_encoding_gives_the_same_tone() {
        for name in ["tone.ogg", "ima-adpcm.wav", "u-law.wav", "float_64.wav"] {
            let wave = decode(
                &std::fs::read(format!("{}/tests/sounds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
            )
            .unwrap();
            assert!(
                (4400..5600).contains(&wave.0.len()) && (0.22..0.3).contains(&wave.peak()),
                "{name}: {} {}",
                wave.0.len(),
                wave.peak()
            );
        }
    }

    #[test]
    fn a_chunk_of_odd_length_or_a_length_that_a_pipe_left_open_changes_nothing() {
        let plain = stereo(800);
        let mut odd = [&plain[..36], b"note\x03\0\0\0abc\0", &plain[36..]].concat();
        let length = odd.len() as u32 - 8;
        odd[4..8].copy_from_slice(&length.to_le_bytes());
        let piped = |riff: u32, data: u32| {
            [&plain[..4], &riff.to_le_bytes(), &plain[8..40], &data.to_le_bytes(), &plain[44..]].concat()
        };
        for bytes in [odd, piped(0x7fff_f024, 0x7fff_f000), piped(u32::MAX, u32::MAX)] {
            assert!(decode(&bytes).unwrap().0 == decode(&plain).unwrap().0);
        }
    }

    #[test]
    fn a_removed_sound_is_silent() {
        let removal = Recording { bytes: None, ..recording("hit", Vec::new()) };
        let clips = clips(&[recording("hit", stereo(800)), removal].into());
        assert_eq!(clips[&Sound::Hit].peak(), 0.);
    }

    #[test]
    fn a_bad_recording_is_named_with_its_cause() {
        for (id, bytes, message) in [
            ("hitt", stereo(8), "x.wav: unknown sound \"hitt\"; did you mean \"hit\"?"),
            ("hit", b"ID3".to_vec(), "x.wav: not a WAV or an Ogg"),
            ("hit", stereo(80)[..30].to_vec(), "x.wav: not a WAV or an Ogg"),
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
        fn a_damaged_header_is_refused_or_gives_a_playable_wave(kind in 0..3_usize, damage in prop::collection::vec((0..60_usize, any::<u8>()), 1..4)) {
            let others = [&include_bytes!("../../tests/sounds/ima-adpcm.wav")[..], include_bytes!("../../tests/sounds/tone.ogg")];
            let mut bytes = others.get(kind).map_or(stereo(12), |other| other.to_vec());
            damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            if let Ok(wave) = decode(&bytes) {
                prop_assert!(!wave.0.is_empty() && wave.peak() <= finish::CEILING * 1.001);
            }
        }
    }
}
