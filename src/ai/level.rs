//! A way of thinking as data: the shipped levels, and the files that `simulate` and `tune` take.

use super::bluffs::Bluffs;
use super::weights::{NamedWeights, Weights};
use crate::content::{Combat, Player, Problem, Problems, read_json};
use crate::rules::Board;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    classic: Weights,
    health: Weights,
    pub bluffs: Bluffs,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Parent {
    Apprentice,
    #[default]
    Adept,
    Archmage,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LevelFile {
    /// The level that has the weights which this leaves out.
    #[serde(skip_serializing)]
    extends: Parent,
    bluffs: Bluffs,
    /// Where one hit kills.
    classic: NamedWeights,
    /// In Wounds and Duel.
    health: NamedWeights,
}

impl LevelFile {
    fn laid_over(&self, parent: &Level) -> Level {
        Level {
            classic: self.classic.laid_over(parent.classic),
            health: self.health.laid_over(parent.health),
            bluffs: self.bluffs,
        }
    }
}

impl Level {
    /// A seat that does not think, or is a person's, has the adept's.
    pub fn shipped(player: Player) -> &'static Level {
        fn read(text: &str, parent: &Level) -> Level {
            let file: LevelFile = read_json("", text.as_bytes(), "it").expect("the shipped levels are sound");
            file.laid_over(parent)
        }
        static ADEPT: LazyLock<Level> =
            LazyLock::new(|| read(include_str!("levels/adept.json"), &Level::default()));
        static APPRENTICE: LazyLock<Level> =
            LazyLock::new(|| read(include_str!("levels/apprentice.json"), &ADEPT));
        static ARCHMAGE: LazyLock<Level> =
            LazyLock::new(|| read(include_str!("levels/archmage.json"), &ADEPT));
        match player {
            Player::Apprentice => &APPRENTICE,
            Player::Archmage => &ARCHMAGE,
            Player::Adept | Player::Human | Player::Random => &ADEPT,
        }
    }

    /// Messages call the bytes `file`.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Level, Problems> {
        let file: LevelFile = read_json(file, bytes, "a file of weights")?;
        Ok(file.laid_over(Level::shipped(match file.extends {
            Parent::Apprentice => Player::Apprentice,
            Parent::Adept => Player::Adept,
            Parent::Archmage => Player::Archmage,
        })))
    }

    /// A rival's file of `weights`, which is null if it has none, laid over the level of its `seat`.
    pub fn of_rival(seat: Player, weights: &Value) -> Result<Level, Problems> {
        const FILE: &str = "weights";
        if weights.is_null() {
            return Ok(*Level::shipped(seat));
        }
        if weights.get("extends").is_some() {
            return Err(Problem::in_file(
                FILE,
                "a rival has the level of its seat, so it cannot have \"extends\"",
            )
            .into());
        }
        let file: LevelFile = read_json(FILE, weights.to_string().as_bytes(), "a file of weights")?;
        Ok(file.laid_over(Level::shipped(seat)))
    }

    pub fn bluffing(self, bluffs: Bluffs) -> Level {
        Level { bluffs, ..self }
    }

    /// With every weight given.
    pub fn to_file(self) -> LevelFile {
        let [classic, health] = [self.classic, self.health].map(NamedWeights::of);
        LevelFile { extends: Parent::default(), bluffs: self.bluffs, classic, health }
    }

    /// The weights for the style of combat on `board`.
    pub fn weights(mut self, board: &Board) -> Weights {
        *self.weights_mut(board)
    }

    pub fn weights_mut(&mut self, board: &Board) -> &mut Weights {
        if board.combat() == Combat::Classic { &mut self.classic } else { &mut self.health }
    }
}
