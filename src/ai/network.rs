//! A small neural network that gives a side's chance of winning. `training` makes its weights.
//!
//! Each piece and each spell in hand goes through a layer for its [`Role`], and the results are added up by role, so
//! that any number of them will do. Two more layers turn those sums into the log of the odds. The layers work in
//! whole numbers, which is quick and the same on every platform.

use super::features::{Features, PIECE, Role, SPELL, WHOLE};
use std::ops::Range;

/// What stands for 1, in weights and in what they weigh.
pub const ONE: i16 = 1 << 9;
/// With these limits no sum can overflow.
pub const MOST_INPUT: i16 = 8 * ONE - 1;
pub const MOST_WEIGHT: i16 = 4 * ONE;

/// How many numbers come out of each layer but the last.
pub const WIDTH: usize = 32;
/// The second layer takes the sums of each role and of the spells. Both it and the last see the match as a whole.
pub const SUMS: usize = (Role::COUNT + 1) * WIDTH;
pub const MIDDLE: usize = SUMS + WHOLE;
pub const LAST: usize = WIDTH + WHOLE;
/// How many numbers tell whether a Call was a bluff.
pub const SIGNS: usize = 16;
/// What the sum of the spells is scaled by, to be about as large as the others.
pub const SPELL_SHARE: f32 = 0.25;

/// Where each layer lies among the weights. A layer is a row of weights for each number that comes out of it.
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
    weights: Vec<i16>,
}

impl Network {
    pub(super) fn rounded(weights: &[f32]) -> Network {
        Network {
            weights: weights.iter().map(|&weight| whole(weight).clamp(-MOST_WEIGHT, MOST_WEIGHT)).collect(),
        }
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = f32> {
        self.weights.iter().copied().map(fraction)
    }

    /// There is none unless the bytes are what [`Network::bytes`] gives.
    pub fn read(bytes: &[u8]) -> Option<Network> {
        let (low, high) = bytes.split_at_checked(WEIGHTS).filter(|(_, high)| high.len() == WEIGHTS)?;
        let weights: Vec<i16> =
            low.iter().zip(high).map(|(&low, &high)| i16::from_le_bytes([low, high])).collect();
        weights
            .iter()
            .all(|weight| (-MOST_WEIGHT..=MOST_WEIGHT).contains(weight))
            .then_some(Network { weights })
    }

    /// The low byte of each weight and then the high byte of each, which compresses better than side by side.
    pub fn bytes(&self) -> Vec<u8> {
        (0..2).flat_map(|byte| self.weights.iter().map(move |weight| weight.to_le_bytes()[byte])).collect()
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

    fn verdict<const N: usize>(&self, layer: Range<usize>, inputs: &[i16; N]) -> f32 {
        logistic(dot(&self.weights[layer].as_chunks().0[0], inputs) as f32 / f32::from(ONE) / f32::from(ONE))
    }

    /// Adds to each of `sums` what `layer` makes of `inputs`, if that is above 0.
    fn add<const N: usize>(&self, layer: Range<usize>, inputs: &[i16; N], sums: &mut [i32; WIDTH]) {
        for (row, sum) in self.weights[layer].as_chunks().0.iter().zip(sums) {
            *sum = sum.saturating_add(dot(row, inputs).max(0));
        }
    }
}

#[inline]
fn dot<const N: usize>(weights: &[i16; N], inputs: &[i16; N]) -> i32 {
    let products = weights.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input));
    products.fold(0, i32::wrapping_add)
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
