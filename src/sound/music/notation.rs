//! Reads the text of a score. `docs/music.md` describes it.

use super::instruments;
use super::score::{Chord, Note, Part, Score};
use std::str::FromStr;

const MAJOR_SCALE: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MODES: [&str; 6] = ["ionian", "dorian", "phrygian", "lydian", "mixolydian", "aeolian"];

/// How hard a note is played: at the start of a bar, on another beat, between beats, and as an `o` or in brackets.
const FORCES: [f32; 3] = [1.0, 0.9, 0.78];
const SOFT: f32 = 0.55;

/// The words of each bar.
type Phrase<'a> = Vec<Vec<&'a str>>;

struct Reader<'a> {
    score: Score,
    tempo: f64,
    beats: usize,
    phrases: Vec<(&'a str, Phrase<'a>)>,
    /// The parts that play one phrase throughout.
    standing: Vec<(usize, &'a str)>,
}

pub fn read(text: &str) -> Result<Score, String> {
    let score =
        Score { scale: vec![], bar_seconds: 0., hall: 2., parts: vec![], chords: vec![], notes: vec![] };
    let mut reader = Reader { score, tempo: 60., beats: 4, phrases: vec![], standing: vec![] };
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.starts_with('#')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        reader.line(&words).map_err(|mistake| format!("line {}: {mistake}", index + 1))?;
    }
    let mut score = reader.score;
    if score.notes.is_empty() {
        return Err("nothing is played".to_owned());
    }
    score.bar_seconds = reader.beats as f64 * 60. / reader.tempo;
    score.notes.sort_unstable_by(|one, other| one.start.total_cmp(&other.start));
    Ok(score)
}

impl<'a> Reader<'a> {
    fn line(&mut self, words: &[&'a str]) -> Result<(), String> {
        match *words {
            [] => {}
            ["key", tonic, mode] => self.score.scale = scale(tonic, mode).ok_or("there is no such key")?,
            ["tempo", tempo] => self.tempo = number(tempo)?,
            ["beats", beats] => self.beats = number(beats)?,
            ["hall", seconds] => self.score.hall = number(seconds)?,
            ["part", ref part @ ..] => self.part(part, false)?,
            ["danger", ref part @ .., "plays", phrase] => {
                self.standing.push((self.score.parts.len(), phrase));
                self.part(part, true)?;
            }
            [name, "=", ref bars @ ..] => self.phrases.push((name, self.bars(bars)?)),
            ["|", ref bars @ ..] => {
                let more = self.bars(bars)?;
                self.phrases.last_mut().ok_or("there is no phrase to go on with")?.1.extend(more);
            }
            ["play", chords, ref lines @ ..] => self.section(chords, lines)?,
            _ => return Err(format!("\"{}\" is not understood", words.join(" "))),
        }
        Ok(())
    }

    fn part(&mut self, words: &[&str], is_danger: bool) -> Result<(), String> {
        let [name, "level", level, "pan", pan, "from", lowest] = *words else {
            return Err("a part is INSTRUMENT level DECIBELS pan SIDE from NOTE".to_owned());
        };
        self.score.parts.push(Part {
            instrument: instruments::named(name).ok_or_else(|| no("instrument", name))?,
            gain: 10_f32.powf(number::<f32>(level)? / 20.),
            pan: number(pan)?,
            lowest: pitch(lowest).ok_or_else(|| no("note", lowest))?,
            is_danger,
        });
        Ok(())
    }

    fn phrase(&self, name: &str) -> Result<&Phrase<'a>, String> {
        let found = self.phrases.iter().find(|(known, _)| *known == name);
        found.map(|(_, phrase)| phrase).ok_or_else(|| no("phrase", name))
    }

    /// A bar that is the name of an earlier phrase stands for all of that.
    fn bars(&self, words: &[&'a str]) -> Result<Phrase<'a>, String> {
        let mut bars = Vec::new();
        for bar in words.split(|&word| word == "|") {
            let count = bar.len();
            if let [name] = bar
                && let Ok(phrase) = self.phrase(name)
            {
                bars.extend_from_slice(phrase);
            } else if count > 0 && (count % self.beats == 0 || self.beats.is_multiple_of(count)) {
                bars.push(bar.to_vec());
            } else {
                return Err(format!("{count} steps do not fit a bar of {} beats", self.beats));
            }
        }
        Ok(bars)
    }

    fn section(&mut self, chords: &str, lines: &[&'a str]) -> Result<(), String> {
        let first = self.score.chords.len();
        for bar in self.phrase(chords)?.clone() {
            let name = bar.join(" ");
            self.score.chords.push(chord(&name).ok_or_else(|| no("chord", &name))?);
        }
        let mut played = self.standing.clone();
        for line in lines {
            let (name, phrase) = line.split_once(':').ok_or_else(|| no("INSTRUMENT:PHRASE", line))?;
            let part = self.score.parts.iter().position(|part| part.instrument.name == name);
            played.push((part.ok_or_else(|| no("part", name))?, phrase));
        }
        for (part, phrase) in played {
            let quiet = phrase.strip_prefix('(').and_then(|phrase| phrase.strip_suffix(')'));
            let (phrase, force) = quiet.map_or((phrase, 1.), |phrase| (phrase, SOFT));
            let (name, octaves) = phrase.split_at(phrase.find(['+', '-']).unwrap_or(phrase.len()));
            let shift = if octaves.is_empty() { 0 } else { 12 * number::<i32>(octaves)? };
            for note in self.notes(part, self.phrase(name)?, first)? {
                self.score.notes.push(Note { pitch: note.pitch + shift, force: note.force * force, ..note });
            }
        }
        Ok(())
    }

    /// `phrase`, over and over, from the bar `first` to the last that has a chord.
    fn notes(&self, part: usize, phrase: &Phrase, first: usize) -> Result<Vec<Note>, String> {
        let chords = &self.score.chords[first..];
        if !chords.len().is_multiple_of(phrase.len()) {
            return Err(format!("a phrase of {} bars does not fit into {}", phrase.len(), chords.len()));
        }
        // The notes from `sounding` on are those that a `-` would hold.
        let (mut notes, mut sounding) = (Vec::<Note>::new(), 0);
        for (bar, &chord) in chords.iter().enumerate() {
            let words = &phrase[bar % phrase.len()];
            let length = 1. / words.len() as f64;
            for (step, &word) in words.iter().enumerate() {
                if word == "-" {
                    notes[sounding..].iter_mut().for_each(|note| note.length += length);
                    continue;
                }
                sounding = notes.len();
                let start = (first + bar) as f64 + step as f64 * length;
                let weakness =
                    usize::from(step > 0) + usize::from(!(step * self.beats).is_multiple_of(words.len()));
                let force = if word == "o" { SOFT } else { FORCES[weakness] };
                for word in word.split('+') {
                    let pitches = pitches(word, chord, self.score.parts[part].lowest);
                    for pitch in pitches.ok_or_else(|| no("note", word))? {
                        notes.push(Note { part, start, length, pitch, force });
                    }
                }
            }
        }
        Ok(notes)
    }
}

fn no(what: &str, word: &str) -> String {
    format!("\"{word}\" is no {what}")
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| no("number", word))
}

fn pitches(word: &str, chord: Chord, lowest: i32) -> Option<Vec<i32>> {
    Some(match word {
        "." => vec![],
        "x" | "o" => vec![lowest],
        "*" => chord.close_above(lowest).to_vec(),
        _ => vec![pitch(word).or_else(|| chord.degree(word.parse().ok()?, lowest))?],
    })
}

/// The semitones above C of the letter that `word` starts with, and what follows it.
fn letter(word: &str) -> Option<(i32, &str)> {
    let (letter, rest) = word.split_at_checked(1)?;
    let natural = MAJOR_SCALE["CDEFGAB".find(letter)?];
    Some(match rest.split_at_checked(1) {
        Some(("b", rest)) => (natural - 1, rest),
        Some(("#", rest)) => (natural + 1, rest),
        _ => (natural, rest),
    })
}

fn pitch(word: &str) -> Option<i32> {
    let (semitones, octave) = letter(word)?;
    Some(semitones + 12 * (i32::from(octave.parse::<u8>().ok()?) + 1))
}

fn chord(word: &str) -> Option<Chord> {
    let (root, kind) = letter(word).filter(|(_, kind)| ["", "m"].contains(kind))?;
    Some(Chord { root, is_minor: kind == "m" })
}

fn scale(tonic: &str, mode: &str) -> Option<Vec<i32>> {
    let (tonic, _) = letter(tonic).filter(|(_, rest)| rest.is_empty())?;
    let major = tonic - MAJOR_SCALE[MODES.iter().position(|&known| known == mode)?];
    Some(MAJOR_SCALE.map(|step| (major + step).rem_euclid(12)).to_vec())
}
