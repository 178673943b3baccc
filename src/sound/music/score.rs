//! A piece of music as notes. Times are in bars from its start, and pitches in semitones, with 69 for `A4`.

use super::instruments::Instrument;

pub struct Score {
    /// The notes of its key, from 0 for C to 11 for B.
    pub scale: Vec<i32>,
    pub bar_seconds: f64,
    /// How long its echoes take to die, in seconds.
    pub hall: f32,
    pub parts: Vec<Part>,
    /// One for each bar.
    pub chords: Vec<Chord>,
    /// In the order that they start.
    pub notes: Vec<Note>,
}

pub struct Part {
    pub instrument: &'static Instrument,
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// Chords are built upwards from this pitch, and a drum is tuned to it.
    pub lowest: i32,
    /// Whether it is heard only while a wizard is in danger.
    pub is_danger: bool,
}

#[derive(Clone, Copy)]
pub struct Chord {
    pub root: i32,
    pub is_minor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// An index into the parts.
    pub part: usize,
    pub start: f64,
    pub length: f64,
    pub pitch: i32,
    /// From 0 to 1.
    pub force: f32,
}

impl Score {
    pub fn seconds(&self) -> f64 {
        self.chords.len() as f64 * self.bar_seconds
    }
}

impl Chord {
    /// The semitones from its root to its root, its third and its fifth.
    pub fn intervals(self) -> [i32; 3] {
        [0, if self.is_minor { 3 } else { 4 }, 7]
    }

    /// Its three notes within the octave from `lowest`, so that one chord moves to the next by small steps.
    pub fn close_above(self, lowest: i32) -> [i32; 3] {
        self.intervals().map(|interval| lowest + (self.root + interval - lowest).rem_euclid(12))
    }

    /// Its note of that degree, counted from the first root that is no lower than `lowest`: 8 is the next root.
    pub fn degree(self, degree: u8, lowest: i32) -> Option<i32> {
        let steps = degree.checked_sub(1)?;
        let place = [0, 2, 4].iter().position(|&step| step == steps % 7)?;
        Some(self.close_above(lowest)[0] + self.intervals()[place] + 12 * i32::from(steps / 7))
    }
}
