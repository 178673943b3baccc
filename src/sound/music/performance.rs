//! A score being played. It goes round by starting its first notes again while its last still ring, so it has no seam.

use super::hall::Hall;
use super::score::Score;
use super::voice::{self, Cycle, Voice};
use crate::sound::block::{self, BLOCK, Block, Gain, SILENCE};
use crate::sound::wave::RATE;

pub struct Performance {
    score: Score,
    is_looped: bool,
    /// For each tone of each part.
    cycles: Vec<Vec<Option<Cycle>>>,
    /// The bars since it last began, and the first note that has not been started since.
    now: f64,
    next: usize,
    /// Those of the ordinary parts, and those of the parts for danger.
    voices: [Vec<Voice>; 2],
    hall: Hall,
}

impl Performance {
    /// `from` is the bar that it starts at.
    pub fn new(score: Score, is_looped: bool, from: f64) -> Performance {
        let cycles = score.parts.iter().map(|part| part.instrument.tones.iter().map(voice::cycle).collect());
        Performance {
            is_looped,
            cycles: cycles.collect(),
            now: from,
            next: score.notes.partition_point(|note| note.start < from),
            voices: Default::default(),
            hall: Hall::new(score.hall),
            score,
        }
    }

    /// None once it has been played through and its echoes have died.
    pub fn play(&mut self, danger: Gain) -> Option<Block> {
        let bars = self.score.chords.len() as f64;
        if self.is_looped && self.now >= bars {
            (self.now, self.next) = (self.now - bars, 0);
        }
        if self.now * self.score.bar_seconds > self.score.seconds() + 2. * f64::from(self.score.hall) {
            return None;
        }
        self.start_notes(!danger.is_silent());
        self.now += BLOCK as f64 / f64::from(RATE) / self.score.bar_seconds;
        let [mut block, urgent] = self.voices.each_mut().map(|voices| {
            let mut block = SILENCE;
            voices.retain_mut(|voice| voice.play(&mut block));
            block
        });
        block::mix(&mut block, &urgent, danger);
        self.hall.add_echoes(&mut block);
        Some(block)
    }

    fn start_notes(&mut self, is_in_danger: bool) {
        while let Some(note) = self.score.notes.get(self.next).filter(|note| note.start <= self.now) {
            self.next += 1;
            let (part, seconds) =
                (&self.score.parts[note.part], (note.length * self.score.bar_seconds) as f32);
            if is_in_danger || !part.is_danger {
                for (tone, cycle) in part.instrument.tones.iter().zip(&self.cycles[note.part]) {
                    let voice = Voice::new(part, tone, cycle.clone(), note, seconds);
                    self.voices[usize::from(part.is_danger)].push(voice);
                }
            }
        }
    }
}
