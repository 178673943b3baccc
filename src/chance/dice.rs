//! Seeds, and the dice that they give.

use super::{Chance, Odds, Stake};
use crate::host;
use rand::rngs::ChaCha12Rng;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The independent sequences that one match seed gives.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Play,
    Arena,
    Deal,
    /// A computer player's own whims, which must not move the match's dice.
    Bot,
    /// Sparks, cracks and other things that no rule reads.
    Show,
}

/// All that a match's luck follows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    /// It decides the arena, from which it could be worked out. With no `secret` it decides everything.
    pub number: u64,
    pub secret: Option<SecretSeed>,
}

/// A number that somebody has chosen, so that a match can be repeated.
impl From<u64> for Seed {
    fn from(number: u64) -> Seed {
        Seed { number, secret: None }
    }
}

impl Seed {
    /// From the system. Its number is short enough to read out.
    pub fn fresh() -> Seed {
        let number = u64::from_le_bytes(host::random_bytes()) % 1_000_000_000;
        Seed { number, secret: Some(SecretSeed(host::random_bytes())) }
    }

    pub fn dice(self, stream: Stream) -> Dice {
        match (stream, self.secret) {
            (Stream::Play | Stream::Deal | Stream::Bot, Some(secret)) => {
                Dice(Generator::Secret { key: secret.derive(stream as u64 + 1), drawn: 0 })
            }
            _ => Dice::new(self.number, stream),
        }
    }
}

/// 256 bits that no player can work out. It is written as hexadecimal text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SecretSeed([u8; 32]);

impl SecretSeed {
    /// The key of one of its streams but the first, which is for drawing numbers.
    fn derive(self, stream: u64) -> SecretSeed {
        let (mut generator, mut key) = (ChaCha12Rng::from_seed(self.0), [0; 32]);
        generator.set_stream(stream);
        generator.fill_bytes(&mut key);
        SecretSeed(key)
    }

    fn number(self, index: u64) -> u64 {
        let mut generator = ChaCha12Rng::from_seed(self.0);
        generator.set_word_pos(2 * u128::from(index));
        generator.next_u64()
    }
}

impl From<SecretSeed> for String {
    fn from(seed: SecretSeed) -> String {
        hex::encode(seed.0)
    }
}

impl TryFrom<String> for SecretSeed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<SecretSeed, &'static str> {
        hex::FromHex::from_hex(text).map(SecretSeed).or(Err("a secret seed must be 64 hexadecimal digits"))
    }
}

/// Seeded dice. The output of both generators is fixed by their specifications, so a seed gives the same match
/// everywhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct Dice(Generator);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Generator {
    Open(Pcg32),
    /// Unlike PCG, ChaCha cannot be foretold from its earlier rolls.
    Secret {
        key: SecretSeed,
        drawn: u64,
    },
}

/// As hexadecimal text, because many JSON tools round large numbers.
impl From<Dice> for String {
    fn from(dice: Dice) -> String {
        match dice.0 {
            Generator::Open(pcg) => format!("{:016x}{:016x}", pcg.state(), pcg.stream()),
            Generator::Secret { key, drawn } => format!("{}{drawn:016x}", String::from(key)),
        }
    }
}

impl TryFrom<String> for Dice {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Dice, &'static str> {
        let bytes = hex::decode(text).unwrap_or_default();
        let generator = bytes.split_last_chunk().and_then(|(first, &last)| {
            let last = u64::from_be_bytes(last);
            let open = first
                .try_into()
                .map(|state| Generator::Open(Pcg32::from_state(u64::from_be_bytes(state), last)));
            open.or_else(|_| {
                first.try_into().map(|key| Generator::Secret { key: SecretSeed(key), drawn: last })
            })
            .ok()
        });
        generator.map(Dice).ok_or("dice must be 32 hexadecimal digits, or 80")
    }
}

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Dice {
        Dice(Generator::Open(Pcg32::seed_from_u64(
            seed ^ (stream as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        )))
    }

    /// Dice of their own, from which these cannot be worked out.
    pub fn fork(&mut self) -> Dice {
        let number = self.draw();
        Dice(match self.0 {
            Generator::Open(_) => Generator::Open(Pcg32::seed_from_u64(number)),
            Generator::Secret { key, drawn } => Generator::Secret { key: key.derive(drawn), drawn: 0 },
        })
    }

    fn draw(&mut self) -> u64 {
        match &mut self.0 {
            Generator::Open(pcg) => pcg.next_u64(),
            Generator::Secret { key, drawn } => key.number(std::mem::replace(drawn, drawn.wrapping_add(1))),
        }
    }

    /// Always draws exactly once, so the dice do not betray what was rolled for.
    fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.draw()) * u128::from(count)) >> 64) as u64
    }
}

impl Chance for Dice {
    fn roll(&mut self, _: Stake, odds: Odds) -> bool {
        self.below(odds.of.into()) < odds.wins.into()
    }

    fn pick(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_same_rolls_on_every_platform() {
        let mut dice = Dice::new(1995, Stream::Play);
        assert_eq!([(); 6].map(|()| dice.pick(1000)), [422, 298, 959, 955, 610, 170]);
    }

    #[test]
    fn dice_that_are_written_down_roll_on_as_they_would_have() {
        for mut dice in [Dice::new(u64::MAX, Stream::Play), Seed::fresh().dice(Stream::Play)] {
            dice.pick(6);
            let mut copy = Dice::try_from(String::from(dice.clone())).unwrap();
            assert_eq!(copy.pick(1 << 30), dice.pick(1 << 30));
        }
        assert!(Dice::try_from("c0ffee".to_owned()).is_err());
    }

    #[test]
    fn the_streams_of_a_seed_differ() {
        let first = |stream| Dice::new(7, stream).pick(1 << 30);
        assert_ne!(first(Stream::Play), first(Stream::Bot));
    }

    #[test]
    fn secret_dice_follow_the_published_keystream_of_chacha12() {
        // For a key and a nonce of zeros it begins 9b f4 9a 6a 07 55 f9 53 81 1f ce 12 5f 26 83 d5.
        let mut dice = Dice::try_from("0".repeat(80)).unwrap();
        assert_eq!([dice.draw(), dice.draw()], [0x53f9_5507_6a9a_f49b, 0xd583_265f_12ce_1f81]);
    }

    #[test]
    fn a_secret_decides_the_dice_the_deal_and_the_whims_but_not_the_arena() {
        let seeds = [1, 2].map(|byte| Seed { number: 7, secret: Some(SecretSeed([byte; 32])) });
        let firsts = |stream| seeds.map(|seed| seed.dice(stream).draw());
        assert_eq!(firsts(Stream::Arena), [Dice::new(7, Stream::Arena).draw(); 2]);
        let mut bot_dice = seeds[0].dice(Stream::Bot);
        let forks = [bot_dice.fork().draw(), bot_dice.fork().draw()];
        let all = [firsts(Stream::Play), firsts(Stream::Deal), firsts(Stream::Bot), forks].concat();
        assert_eq!(std::collections::BTreeSet::from_iter(all).len(), 8);
        assert_ne!(Seed::fresh().secret, Seed::fresh().secret);
    }
}
