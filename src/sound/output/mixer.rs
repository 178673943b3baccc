//! Adds the effects to the music, on the desktop. A browser has a mixer of its own.

use std::sync::Arc;

use crate::sound::block::{BLOCK, Block, SILENCE};
use crate::sound::music::Player;
use crate::sound::wave::Samples;

/// Above this a sum is bent towards full scale, and not cut off there.
const KNEE: f32 = 0.8;

#[derive(Default)]
pub struct Mixer {
    pub music: Player,
    effects: Vec<Effect>,
}

struct Effect {
    clip: Arc<Samples>,
    played: usize,
    volume: f32,
}

impl Mixer {
    pub fn start(&mut self, clip: Arc<Samples>, volume: f32) {
        self.effects.push(Effect { clip, played: 0, volume });
    }

    pub fn next_block(&mut self) -> Block {
        let mut block = SILENCE;
        self.music.add_to(&mut block);
        self.effects.retain_mut(|Effect { clip, played, volume }| {
            for (frame, sample) in block.iter_mut().zip(&clip.0[*played..]) {
                *frame = frame.map(|side| side + sample * *volume);
            }
            *played += BLOCK;
            *played < clip.0.len()
        });
        for sample in block.as_flattened_mut().iter_mut().filter(|sample| sample.abs() > KNEE) {
            *sample = (KNEE + (1. - KNEE) * ((sample.abs() - KNEE) / (1. - KNEE)).tanh()).copysign(*sample);
        }
        block
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_are_played_whole_at_their_volume_and_a_din_stays_within_full_scale() {
        let (mut mixer, clip) = (Mixer::default(), Arc::new(Samples(vec![-0.4; BLOCK + 1])));
        mixer.start(clip.clone(), 0.5);
        let heard = [(); 3].map(|()| mixer.next_block()).concat();
        assert_eq!(heard, [vec![[-0.2; 2]; BLOCK + 1], vec![[0.; 2]; 2 * BLOCK - 1]].concat());
        (0..3).for_each(|_| mixer.start(clip.clone(), 1.));
        assert!((-1.0..-KNEE).contains(&mixer.next_block()[0][0]));
    }
}
