//! The echoes of the room that music is played in: eight delays, each of which feeds all the others.

use crate::sound::block::{Block, Frame};
use crate::sound::wave::RATE;

/// Prime lengths, so that the echoes do not line up and ring.
const WALLS: [usize; 8] = [1433, 1741, 2081, 2383, 2753, 3121, 3571, 4021];
const WET: f32 = 0.17;
/// The share of a change that is followed at once: by an echo, whose treble so dies sooner, and by the bass.
const BRIGHTNESS: f32 = 0.55;
const BASS: f32 = 0.025;
/// Keeps dying echoes clear of the tiniest numbers, which processors are very slow with.
const FLOOR: f32 = 1e-20;

pub struct Hall {
    walls: [Wall; WALLS.len()],
    /// What is below about 180 Hz. It is not echoed, or one chord would muddy the next.
    bass: Frame,
}

struct Wall {
    delay: Vec<f32>,
    at: usize,
    kept: f32,
    echo: f32,
}

impl Hall {
    /// Its echoes take `seconds` to die.
    pub fn new(seconds: f32) -> Hall {
        let walls = WALLS.map(|length| {
            let kept = 0.001_f32.powf(length as f32 / (seconds * RATE as f32));
            Wall { delay: vec![0.; length], at: 0, kept, echo: 0. }
        });
        Hall { walls, bass: [0.; 2] }
    }

    pub fn add_echoes(&mut self, block: &mut Block) {
        for frame in block {
            let (dry, mut sum) = ([frame[0] - self.bass[0], frame[1] - self.bass[1]], 0.);
            self.bass = [self.bass[0] + BASS * dry[0] + FLOOR, self.bass[1] + BASS * dry[1] + FLOOR];
            for wall in &mut self.walls {
                wall.echo += BRIGHTNESS * (wall.delay[wall.at] * wall.kept - wall.echo);
                sum += wall.echo;
            }
            // Taking twice their mean from each mixes them with no gain or loss.
            let shared = sum * 2. / WALLS.len() as f32 + FLOOR;
            for index in 0..WALLS.len() {
                let (wall, sign) = (&mut self.walls[index], if index & 2 == 0 { 1. } else { -1. });
                wall.delay[wall.at] = sign * dry[index / 4] + wall.echo - shared;
                wall.at = if wall.at + 1 == WALLS[index] { 0 } else { wall.at + 1 };
                frame[index % 2] += WET * wall.echo;
            }
        }
    }
}
