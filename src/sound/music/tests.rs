//! What the music must be, judged on its notes and measured on its samples.

use super::file::GAIN;
use super::measure::{Take, loudness, repertoire, sharpest};
use super::player::FANFARE;
use super::score::{Note, Score};
use super::voice::hertz;
use super::{Music, PLACES, Player, Programme, check, notation};
use crate::content::{Content, Recording, Recordings};
use crate::sound::block::{BLOCK, Frame, SILENCE};
use crate::sound::wave::{RATE, samples};
use crate::sound::{Sound, effects};
use std::f32::consts::TAU;

/// Made with libsndfile: two seconds at 22,050 a second, with 200 Hz on the left and 300 on the right, at half of
/// full scale; and eleven minutes of silence.
const TONES: &[u8] = include_bytes!("../../../tests/sounds/two_tones.ogg");
const LONG_SILENCE: &[u8] = include_bytes!("../../../tests/sounds/long_silence.ogg");

fn scores() -> impl Iterator<Item = (Music, Score)> {
    repertoire().filter(|music| !music.is_in_danger()).map(|music| (music.clone(), music.score()))
}

fn place(id: &str, is_in_danger: bool) -> Music {
    Music::Place { id: id.into(), is_in_danger }
}

fn file(id: &str, bytes: Option<&[u8]>) -> Recording {
    Recording { id: id.into(), file: format!("{id}.ogg"), bytes: bytes.map(Vec::from) }
}

/// The size of the tone of `hertz` on one side.
fn strength(frames: &[Frame], side: usize, hertz: f32) -> f32 {
    let term = |part: fn(f32) -> f32| -> f32 {
        let angle = |index: usize| TAU * hertz * index as f32 / RATE as f32;
        frames.iter().enumerate().map(|(index, frame)| frame[side] * part(angle(index))).sum()
    };
    2. * term(f32::sin).hypot(term(f32::cos)) / frames.len() as f32
}

#[derive(Default)]
struct Listener {
    player: Player,
    files: Recordings,
}

impl Listener {
    fn with(files: impl Into<Recordings>) -> Listener {
        Listener { files: files.into(), ..Listener::default() }
    }

    fn hears_at(&mut self, volume: f32, music: Music, seconds: f32) -> Vec<Frame> {
        self.player.follow(Programme { music, volume, files: self.files.clone() });
        let mut blocks = vec![SILENCE; samples(seconds) / BLOCK];
        blocks.iter_mut().for_each(|block| self.player.add_to(block));
        blocks.concat()
    }

    fn hears(&mut self, music: Music, seconds: f32) -> Vec<Frame> {
        self.hears_at(1., music, seconds)
    }
}

fn is_silent(frames: &[Frame]) -> bool {
    frames.iter().all(|frame| *frame == [0.; 2])
}

#[test]
fn a_score_is_read_as_notes() {
    let text = "key G mixolydian\ntempo 120\nbeats 2\npart harp level -6 pan 0 from C3\n\
                chords = G | Dm\nhalf = Bb4 - . 1+10\nall = half\n | *\nplay chords harp:(all+1)";
    let score = notation::read(text).unwrap();
    let notes = score.notes.iter().map(|note| (note.start, note.length, note.pitch));
    let expected =
        [(0., 0.5, 82), (0.75, 0.25, 67), (0.75, 0.25, 83), (1., 1., 62), (1., 1., 65), (1., 1., 69)];
    assert_eq!((notes.collect::<Vec<_>>(), score.seconds()), (expected.to_vec(), 2.));
    assert_eq!(score.scale, [0, 2, 4, 5, 7, 9, 11]);
    for (right, wrong, mistake) in [
        ("harp level", "harpp level", "line 4: \"harpp\" is no instrument"),
        ("G | Dm", "G | H", "line 9: \"H\" is no chord"),
        ("1+10", "2", "line 9: \"2\" is no note"),
        ("Bb4 - .", "Bb4 -", "line 6: 3 steps do not fit a bar of 2 beats"),
        ("G | Dm", "G | Dm | G", "line 9: a phrase of 2 bars does not fit into 3"),
    ] {
        assert_eq!(notation::read(&text.replace(right, wrong)).err().as_deref(), Some(mistake));
    }
}

#[test]
fn every_note_is_in_the_key_and_every_long_or_strong_one_is_in_its_chord() {
    for (music, score) in scores() {
        // A drum is tuned once, whatever the chord.
        for note in score.notes.iter().filter(|note| !score.parts[note.part].instrument.is_unpitched) {
            let Note { start, length, pitch, .. } = *note;
            let name = score.parts[note.part].instrument.name;
            let place = format!("{music:?}: the {name}'s {pitch} in bar {}", start + 1.);
            assert!(score.scale.contains(&(pitch % 12)), "{place} is out of the key");
            if start.fract() == 0. || length > 0.49 {
                for chord in &score.chords[start as usize..=(start + length - 0.01) as usize] {
                    assert!(chord.close_above(0).contains(&(pitch % 12)), "{place} is out of the chord");
                }
            }
        }
    }
}

#[test]
fn every_key_has_the_five_notes_that_the_effects_are_made_of() {
    for (music, score) in scores() {
        assert!([0, 2, 5, 7, 9].iter().all(|note| score.scale.contains(note)), "{music:?}");
    }
}

#[test]
fn no_note_is_high_enough_to_alias() {
    for (music, score) in scores() {
        for note in &score.notes {
            for tone in score.parts[note.part].instrument.tones {
                let top = hertz(note.pitch) * tone.ratio * tone.harmonics.len() as f32;
                assert!(top < RATE as f32 / 2., "{music:?}: {note:?}");
            }
        }
    }
}

#[test]
fn each_shipped_place_has_a_long_piece_in_a_mode_of_its_own_with_parts_for_danger() {
    let (ruleset, mut modes) = (Content::load(&[]).unwrap().ruleset, Vec::new());
    for (_, shipped) in ruleset.places() {
        let (name, text) = PLACES.iter().find(|(name, _)| *name == shipped.music()).unwrap();
        let score = place(name, false).score();
        assert!(score.seconds() > 100. && score.parts.iter().any(|part| part.is_danger), "{name}");
        let mode =
            text.lines().find(|line| line.starts_with("key")).and_then(|key| key.split(' ').next_back());
        assert!(!modes.contains(&mode), "{name}");
        modes.push(mode);
    }
    assert_eq!(modes.len(), PLACES.len());
    assert_eq!(place("moon", false).score().notes, place("dungeon", false).score().notes);
}

/// Whole pieces take too long for a test. `cargo task music` measures those.
#[test]
fn each_piece_is_as_loud_as_the_rest_rises_in_danger_and_goes_round_with_no_click() {
    let mut calm = 0.;
    for music in repertoire() {
        let take = Take::around_the_end(&music, 2., 1.);
        let (name, loudness) = (&take.name, take.loudness());
        assert!(take.peak() < -6., "{name} peaks at {}", take.peak());
        if music.is_ending() {
            assert!(
                super::measure::loudness(&take.frames[take.frames.len() - BLOCK..]) < -90.,
                "{name} is cut off"
            );
        } else if music.is_in_danger() {
            assert!((2.0..7.).contains(&(loudness - calm)), "{name} rises by {}", loudness - calm);
        } else {
            assert!((-29.0..-22.).contains(&loudness), "{name} is at {loudness}");
            calm = loudness;
        }
        assert!(take.click_at_seam().is_none_or(|click| click < 3.), "{name}: {:?}", take.click_at_seam());
        assert!(take.step_at_seam().is_none_or(|step| step.abs() < 6.), "{name}: {:?}", take.step_at_seam());
    }
}

#[test]
fn the_meter_reads_the_standards_own_tone() {
    let tone = (0..RATE).map(|index| [(TAU * 997. * index as f32 / RATE as f32).sin(), 0.]);
    assert!((loudness(&tone.collect::<Vec<_>>()) + 3.01).abs() < 0.05);
}

#[test]
fn one_piece_fades_into_the_next_with_no_gap_or_click() {
    let (mut changing, mut direct) = (Listener::default(), Listener::default());
    let title = changing.hears(Music::Title, 2.);
    let (fade, alone) = (changing.hears(place("snow", false), 1.6), direct.hears(place("snow", false), 1.6));
    assert!(fade.chunks_exact(samples(0.2)).all(|moment| loudness(moment) > -36.));
    let joined = [&title[title.len() - 2..], &fade].concat();
    assert!(sharpest(&joined) <= sharpest(&title) + sharpest(&alone));
    assert!(changing.hears(place("snow", false), 0.1) == direct.hears(place("snow", false), 0.1));
}

#[test]
fn danger_adds_to_the_same_music_in_step() {
    let [calm, tense] = [false, true].map(|is_in_danger| {
        let mut listener = Listener::default();
        listener.hears(place("glade", false), 0.5);
        listener.hears(place("glade", is_in_danger), 2.5)
    });
    let product = |one: &[Frame]| -> f32 { one.iter().zip(&calm).map(|(one, calm)| one[0] * calm[0]).sum() };
    let share_of_calm = product(&tense) / product(&calm);
    assert!((share_of_calm - 1.).abs() < 0.2 && loudness(&tense) > loudness(&calm) + 1., "{share_of_calm}");
}

#[test]
fn music_that_is_turned_off_is_silent_and_goes_on_when_it_is_turned_on() {
    let mut listener = Listener::default();
    assert!(is_silent(&listener.hears_at(0., Music::Title, 0.2)) && listener.player.is_silent());
    assert!(!is_silent(&listener.hears(Music::Title, 0.3)));
    assert!(is_silent(&listener.hears_at(0., Music::Title, 0.3)[samples(0.11)..]));
    assert!(!is_silent(&listener.hears(Music::Title, 0.1)));
}

#[test]
fn an_ending_waits_for_its_effect_and_is_played_once() {
    assert!([Sound::Victory, Sound::Defeat].iter().all(|&sound| effects::render(sound).seconds() < FANFARE));
    let mut listener = Listener::with([file("victory", Some(TONES))]);
    listener.hears(place("glade", false), 1.);
    let heard = listener.hears(Music::Victory, 4.5);
    assert!(is_silent(&heard[samples(0.4)..samples(1.95)]) && is_silent(&heard[samples(4.1)..]));
    assert!(!is_silent(&heard[samples(2.)..samples(2.1)]));
}

#[test]
fn a_mods_file_is_played_in_stereo_at_its_own_pitch_and_goes_round_with_no_gap() {
    let mut listener = Listener::with([file("title", None), file("title", Some(TONES))]);
    let mut heard = listener.hears(Music::Title, 1.8);
    // Loading the mods again does not start it again.
    listener.files = [file("title", Some(TONES))].into();
    heard.extend(listener.hears(Music::Title, 0.8));
    let across_the_seam = &heard[samples(1.5)..samples(2.5)];
    for (side, own, other) in [(0, 200., 300.), (1, 300., 200.)] {
        let [own, other] = [own, other].map(|hertz| strength(across_the_seam, side, hertz) / GAIN);
        assert!((own - 0.5).abs() < 0.02 && other < 0.02, "{own} {other}");
    }
}

#[test]
fn a_mods_file_for_danger_takes_over_in_danger_and_a_removal_is_silent() {
    let mut listener = Listener::with([file("snow", None), file("snow_danger", Some(TONES))]);
    assert!(is_silent(&listener.hears(place("snow", false), 0.5)));
    let heard = listener.hears(place("snow", true), 1.8);
    assert!((strength(&heard[samples(1.25)..], 0, 200.) / GAIN - 0.5).abs() < 0.02);

    let never_tense = Listener::with([file("snow_danger", None)]).hears(place("snow", true), 0.5);
    assert!(never_tense == Listener::default().hears(place("snow", false), 0.5));
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_would_play_as_silence() {
    let places = ["snow", "moon"];
    for good in [file("moon_danger", Some(TONES)), file("draw", None)] {
        assert_eq!(check(&good, &places), Ok(()));
    }
    let short = include_bytes!("../../../tests/sounds/tone.ogg");
    for (id, bytes, message) in [
        (
            "snow_dangr",
            TONES,
            "snow_dangr.ogg: unknown piece of music \"snow_dangr\"; did you mean \"snow_danger\"?",
        ),
        ("title_danger", TONES, "title_danger.ogg: unknown piece of music"),
        ("snow", b"RIFF", "snow.ogg: music must be an Ogg Vorbis file"),
        ("snow", &TONES[..100], "snow.ogg: not a WAV or an Ogg Vorbis file that can be played"),
        ("snow", short, "snow.ogg: shorter than"),
        ("snow", LONG_SILENCE, "snow.ogg: longer than the limit of 10 minutes"),
    ] {
        let found = check(&file(id, Some(bytes)), &places).unwrap_err().to_string();
        assert!(found.starts_with(message), "{found}");
    }
    assert!(is_silent(&Listener::with([file("title", Some(&TONES[..100]))]).hears(Music::Title, 0.1)));
}
