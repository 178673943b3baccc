//! A small neural network that gives a side's chance of winning. `training` makes its weights.
//!
//! Each piece and each spell in hand goes through a layer for its [`Role`], and the results are added up by role, so
//! that any number of them will do. Two more layers turn those sums into the log of the odds. The layers work in
//! whole numbers, which is quick and the same on every platform.

use super::features::{Features, PIECE, Role, SPELL, WHOLE};
use std::ops::Range;
use wide::bytemuck::cast;
use wide::{i16x16, i32x8};

/// What stands for 1, in weights and in what they weigh.
pub const ONE: i16 = 1 << 9;
/// With these limits no sum can overflow.
pub const MOST_INPUT: i16 = 8 * ONE - 1;
pub const MOST_WEIGHT: i16 = 7 * ONE / 2;
const MOST_SUM: i32 = 1 << 30;

/// How many numbers come out of each layer but the last.
pub const WIDTH: usize = 48;
/// The second layer takes the sums of each role and of the spells. Both it and the last see the match as a whole.
pub const SUMS: usize = (Role::COUNT + 1) * WIDTH;
pub const MIDDLE: usize = SUMS + WHOLE;
pub const LAST: usize = WIDTH + WHOLE;
/// How many numbers tell whether a Call was a bluff.
pub const SIGNS: usize = 24;
/// What the sum of the spells is scaled by, to be about as large as the others.
pub const SPELL_SHARE: f32 = 0.25;

/// Where each layer lies among the weights. A layer is a row of weights for each number that goes into it.
pub const SPELL_LAYER: Range<usize> = after(piece_layer(Role::COUNT - 1), WIDTH * SPELL);
pub const MIDDLE_LAYER: Range<usize> = after(SPELL_LAYER, WIDTH * MIDDLE);
pub const LAST_LAYER: Range<usize> = after(MIDDLE_LAYER, LAST);
pub const DOUBT_LAYER: Range<usize> = after(LAST_LAYER, SIGNS);
pub const WEIGHTS: usize = DOUBT_LAYER.end;

pub const fn piece_layer(role: usize) -> Range<usize> {
    role * WIDTH * PIECE..(role + 1) * WIDTH * PIECE
}

const fn after(layer: Range<usize>, weights: usize) -> Range<usize> {
    layer.end..layer.end + weights
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The wide layers have their rows woven together in pairs, since processors multiply and add two at a time.
    weights: Vec<i16>,
}

/// Where the weight with this `index` is once the rows are woven.
fn woven(index: usize) -> usize {
    let (row, column) = (index / WIDTH, index % WIDTH);
    if index < LAST_LAYER.start { row / 2 * 2 * WIDTH + 2 * column + row % 2 } else { index }
}

impl Network {
    pub(super) fn rounded(fractions: &[f32]) -> Network {
        let mut weights = vec![0; WEIGHTS];
        for (index, &weight) in fractions.iter().enumerate() {
            weights[woven(index)] = whole(weight).clamp(-MOST_WEIGHT, MOST_WEIGHT);
        }
        Network { weights }
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = f32> {
        (0..WEIGHTS).map(|index| fraction(self.weights[woven(index)]))
    }

    /// There is none unless the bytes are what [`Network::bytes`] gives.
    pub fn read(bytes: &[u8]) -> Option<Network> {
        let (low, high) = bytes.split_at_checked(WEIGHTS).filter(|(_, high)| high.len() == WEIGHTS)?;
        let unfolded = |folded: u16| (folded >> 1) as i16 ^ -((folded & 1) as i16);
        let weights: Vec<i16> =
            low.iter().zip(high).map(|(&low, &high)| unfolded(u16::from_le_bytes([low, high]))).collect();
        weights
            .iter()
            .all(|weight| (-MOST_WEIGHT..=MOST_WEIGHT).contains(weight))
            .then_some(Network { weights })
    }

    /// The low byte of each weight and then the high byte of each, with the sign as the lowest bit. That compresses best.
    pub fn bytes(&self) -> Vec<u8> {
        let folded = || self.weights.iter().map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes());
        (0..2).flat_map(|byte| folded().map(move |bytes| bytes[byte])).collect()
    }

    pub(super) fn chance(&self, features: &Features) -> f32 {
        let mut sums = [[0; WIDTH]; Role::COUNT + 1];
        for (role, piece) in &features.pieces {
            self.add(piece_layer(*role as usize), piece, &mut sums[*role as usize]);
        }
        features.spells.iter().for_each(|spell| self.add(SPELL_LAYER, spell, &mut sums[Role::COUNT]));
        let (mut middle, mut last, mut hidden) = ([0; MIDDLE], [0; LAST], [0; WIDTH]);
        for ((inputs, sums), share) in middle.chunks_mut(WIDTH).zip(&sums).zip(features.shares()) {
            inputs.iter_mut().zip(sums).for_each(|(input, &sum)| *input = narrowed(sum, share));
        }
        middle[SUMS..].copy_from_slice(&features.whole);
        self.add(MIDDLE_LAYER, &middle, &mut hidden);
        last[..WIDTH].copy_from_slice(&hidden.map(|sum| narrowed(sum, 1.)));
        last[WIDTH..].copy_from_slice(&features.whole);
        self.verdict(LAST_LAYER, &last)
    }

    /// The chance that a creature with these `signs` is an illusion.
    pub(super) fn doubt(&self, signs: &[i16; SIGNS]) -> f32 {
        self.verdict(DOUBT_LAYER, signs)
    }

    fn verdict(&self, layer: Range<usize>, inputs: &[i16]) -> f32 {
        let product = |(&weight, &input)| i32::from(weight) * i32::from(input);
        let sum: i32 = self.weights[layer].iter().zip(inputs).map(product).sum();
        logistic(sum as f32 / f32::from(ONE) / f32::from(ONE))
    }

    /// Adds to each of `sums` what `layer` makes of `inputs`, if that is above 0.
    fn add(&self, layer: Range<usize>, inputs: &[i16], sums: &mut [i32; WIDTH]) {
        let mut outputs = [i32x8::ZERO; WIDTH / 8];
        let rows = self.weights[layer].as_chunks::<16>().0.as_chunks::<{ WIDTH / 8 }>().0;
        for (rows, &pair) in rows.iter().zip(inputs.as_chunks::<2>().0) {
            let pair: i16x16 = cast(i32x8::splat(cast(pair)));
            for (output, &weights) in outputs.iter_mut().zip(rows) {
                *output += i16x16::new(weights).dot(pair);
            }
        }
        for (sum, output) in sums.iter_mut().zip(cast::<_, [i32; WIDTH]>(outputs)) {
            *sum = (*sum + output.clamp(0, MOST_SUM - 1)).min(MOST_SUM);
        }
    }
}

/// A `share` of a sum of products, as an input to the next layer.
#[inline]
fn narrowed(sum: i32, share: f32) -> i16 {
    whole(sum as f32 * (share / f32::from(ONE) / f32::from(ONE)))
}

#[inline]
pub fn whole(number: f32) -> i16 {
    // Adding so large a number leaves the nearest whole one in the low bits, which is far quicker than a cast.
    const ROUNDER: f32 = (3 << 22) as f32;
    let most = f32::from(MOST_INPUT);
    ((number * f32::from(ONE)).clamp(-most, most) + ROUNDER).to_bits() as i16
}

#[inline]
pub fn fraction(number: i16) -> f32 {
    f32::from(number) / f32::from(ONE)
}

/// The chance that has these log odds, near enough. Platforms disagree about `exp`, so it squares instead.
pub fn logistic(log_odds: f32) -> f32 {
    let odds = (0..6).fold(1. + log_odds.abs() / 64., |root, _| root * root);
    if log_odds < 0. { 1. / (1. + odds) } else { 1. - 1. / (1. + odds) }
}
