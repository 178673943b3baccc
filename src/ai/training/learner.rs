//! A network's weights as fractions, and how they move towards what examples teach: backpropagation, with Adam's steps.

use super::Example;
use crate::ai::features::{ESTIMATE_AT, Features, Role};
use crate::ai::network::{
    DOUBT_LAYER, LAST, LAST_LAYER, MIDDLE, MIDDLE_LAYER, MOST_INPUT, MOST_WEIGHT, Network, SPELL_LAYER, SUMS,
    WEIGHTS, WIDTH, fraction, logistic, piece_layer,
};
use crate::chance::{Chance, Dice};
use rayon::prelude::*;
use std::ops::Range;

/// How much is kept with each step of Adam's two running averages, and of the average of the weights themselves.
const MOMENTUM: f32 = 0.9;
const STEADINESS: f32 = 0.999;
const SMOOTHING: f32 = 0.997;
/// How fast weights that nothing supports shrink, beside the rate of learning.
const DECAY: f32 = 0.02;
/// A batch is worked through in parts of this size, however many threads there are, so that they change no sum.
const PART: usize = 128;

pub struct Learner {
    weights: Vec<f32>,
    momentum: Vec<f32>,
    squares: Vec<f32>,
    /// This plays better than the weights after any one step.
    average: Vec<f32>,
}

impl Learner {
    /// One that goes by the evaluator's estimate alone, so that it starts as strong as that.
    pub fn untaught(dice: &mut Dice) -> Learner {
        let mut weights = vec![0.; WEIGHTS];
        weights[LAST_LAYER][WIDTH + ESTIMATE_AT] = 1.;
        weights[DOUBT_LAYER][0] = 1.;
        Learner::of(&Network::rounded(&weights), dice)
    }

    /// An output that has no weights could never learn, so it is given some at random. Nothing heeds it yet.
    pub fn of(network: &Network, dice: &mut Dice) -> Learner {
        let mut weights: Vec<f32> = network.weights().collect();
        for layer in (0..Role::COUNT).map(piece_layer).chain([SPELL_LAYER, MIDDLE_LAYER]) {
            let rows = weights[layer].as_chunks_mut::<WIDTH>().0;
            let most = (3. / rows.len() as f32).sqrt();
            for output in 0..WIDTH {
                if rows.iter().all(|row| row[output] == 0.) {
                    rows.iter_mut()
                        .for_each(|row| row[output] = most * (dice.pick(2001) as f32 / 1000. - 1.));
                }
            }
        }
        // Squares that start high make the first steps cautious.
        Learner {
            average: weights.clone(),
            momentum: vec![0.; WEIGHTS],
            squares: vec![1e-6; WEIGHTS],
            weights,
        }
    }

    pub fn network(&self) -> Network {
        Network::rounded(&self.average)
    }

    /// Takes one step of about this `rate`.
    pub fn learn(&mut self, batch: &[&Example], rate: f32) {
        let part = |examples: &[&Example]| {
            let mut slopes = vec![0.; WEIGHTS];
            examples.iter().for_each(|example| self.blame(example, &mut slopes));
            slopes
        };
        let parts: Vec<Vec<f32>> = batch.par_chunks(PART).map(part).collect();
        let mut slopes = vec![0.; WEIGHTS];
        parts.iter().for_each(|part| add(&mut slopes, 1. / batch.len() as f32, part));
        let most = fraction(MOST_WEIGHT);
        let states = self.momentum.iter_mut().zip(&mut self.squares).zip(&mut self.average);
        for ((weight, slope), ((momentum, square), average)) in
            self.weights.iter_mut().zip(slopes).zip(states)
        {
            // The trifles keep these from dwindling to numbers that processors are slow with.
            *momentum += (1. - MOMENTUM) * (slope + 1e-20 - *momentum);
            *square += (1. - STEADINESS) * (slope * slope + 1e-12 - *square);
            *weight = (*weight - rate * (*momentum / square.sqrt() + DECAY * *weight)).clamp(-most, most);
            *average += (1. - SMOOTHING) * (*weight - *average);
        }
    }

    /// Adds to `slopes` how much each weight is to blame for the error on `example`.
    fn blame(&self, example: &Example, slopes: &mut [f32]) {
        match example {
            Example::Position { features, wins } => self.blame_for_position(features, *wins, slopes),
            Example::Call { signs, is_bluff } => {
                let signs = signs.map(fraction);
                let error =
                    logistic(dot(&self.weights[DOUBT_LAYER], &signs)) - f32::from(u8::from(*is_bluff));
                add(&mut slopes[DOUBT_LAYER], error, &signs);
            }
        }
    }

    fn blame_for_position(&self, features: &Features, chance: f32, slopes: &mut [f32]) {
        let pieces: Vec<_> = (features.pieces.iter())
            .map(|(role, piece)| {
                (*role as usize, self.pass(piece_layer(*role as usize), piece.map(fraction)))
            })
            .collect();
        let spells: Vec<_> =
            features.spells.iter().map(|spell| self.pass(SPELL_LAYER, spell.map(fraction))).collect();
        let (shares, whole) = (features.shares(), features.whole.map(fraction));
        let (mut middle, mut last) = ([0.; MIDDLE], [0.; LAST]);
        let outputs = pieces.iter().map(|(role, pass)| (*role, &pass.outputs));
        for (role, outputs) in outputs.chain(spells.iter().map(|pass| (Role::COUNT, &pass.outputs))) {
            add(&mut middle[role * WIDTH..], shares[role], outputs);
        }
        middle[SUMS..].copy_from_slice(&whole);
        let middle = self.pass(MIDDLE_LAYER, middle.map(|input| input.min(fraction(MOST_INPUT))));
        last[..WIDTH].copy_from_slice(&middle.outputs.map(|output| output.min(fraction(MOST_INPUT))));
        last[WIDTH..].copy_from_slice(&whole);
        let error = logistic(dot(&self.weights[LAST_LAYER], &last)) - chance;

        add(&mut slopes[LAST_LAYER], error, &last);
        let blame = middle.blame(&self.weights[LAST_LAYER], error, slopes);
        let rows = self.weights[MIDDLE_LAYER].as_chunks::<WIDTH>().0;
        let sums: [f32; SUMS] = std::array::from_fn(|row| dot(&rows[row], &blame));
        for (role, pass) in &pieces {
            pass.blame(&sums[role * WIDTH..], shares[*role], slopes);
        }
        for pass in &spells {
            pass.blame(&sums[Role::COUNT * WIDTH..], shares[Role::COUNT], slopes);
        }
    }

    fn pass<const N: usize>(&self, layer: Range<usize>, inputs: [f32; N]) -> Pass<N> {
        let mut sums = [0.; WIDTH];
        for (row, input) in self.weights[layer.clone()].as_chunks::<WIDTH>().0.iter().zip(inputs) {
            add(&mut sums, input, row);
        }
        Pass { outputs: sums.map(|sum| sum.max(0.)), layer, inputs }
    }
}

/// What went into a layer, and what came out.
struct Pass<const N: usize> {
    layer: Range<usize>,
    inputs: [f32; N],
    outputs: [f32; WIDTH],
}

impl<const N: usize> Pass<N> {
    /// Each output that is above 0 has a `share` of its `blame`. It hands that on to its weights, and gives it back.
    fn blame(&self, blame: &[f32], share: f32, slopes: &mut [f32]) -> [f32; WIDTH] {
        let blame =
            std::array::from_fn(|index| if self.outputs[index] > 0. { share * blame[index] } else { 0. });
        for (row, input) in slopes[self.layer.clone()].as_chunks_mut::<WIDTH>().0.iter_mut().zip(self.inputs)
        {
            add(row, input, &blame);
        }
        blame
    }
}

#[inline]
fn add(sums: &mut [f32], times: f32, numbers: &[f32]) {
    sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += times * number);
}

/// Every layer's rows are a multiple of eight long, and eight running sums can be worked on at once.
#[inline]
fn dot(weights: &[f32], inputs: &[f32]) -> f32 {
    let mut sums = [0.; 8];
    for (weights, inputs) in weights.as_chunks::<8>().0.iter().zip(inputs.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + weights[lane] * inputs[lane]);
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
