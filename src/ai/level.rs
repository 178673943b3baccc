//! A way of thinking as data: the shipped levels, and the files that `simulate` and `tune` take.

use super::bluffs::Bluffs;
use super::network::Network;
use super::weights::{NamedWeights, Weights};
use crate::content::{Combat, Player, Problem, Problems, read_json};
use crate::rules::Board;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::{Arc, LazyLock};

/// A little fewer than the small arena has.
const LEAST_SQUARES: i16 = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    classic: Weights,
    health: Weights,
    pub bluffs: Bluffs,
    network: Option<Arc<Network>>,
    /// The shipped level that it has that from.
    network_of: Option<Parent>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Parent {
    Apprentice,
    #[default]
    Adept,
    Archmage,
    Grandmaster,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LevelFile {
    /// The level that has the weights which this leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    extends: Option<Parent>,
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
            ..parent.clone()
        }
    }
}

fn read_shipped(text: &str, parent: &Level) -> Level {
    let file: LevelFile = read_json("", text.as_bytes(), "it").expect("the shipped levels are sound");
    file.laid_over(parent)
}

impl Level {
    /// A seat that does not think, or is a person's, has the adept's.
    pub fn shipped(player: Player) -> &'static Level {
        fn taught(level: Level, name: Parent, bytes: &[u8]) -> Level {
            let network = Network::read(bytes).expect("the shipped networks are sound");
            Level { network_of: Some(name), ..level.judging_by(network) }
        }
        static ADEPT: LazyLock<Level> =
            LazyLock::new(|| read_shipped(include_str!("levels/adept.json"), &Level::default()));
        static APPRENTICE: LazyLock<Level> =
            LazyLock::new(|| read_shipped(include_str!("levels/apprentice.json"), &ADEPT));
        static ARCHMAGE: LazyLock<Level> = LazyLock::new(|| {
            let level = read_shipped(include_str!("levels/archmage.json"), &ADEPT);
            taught(level, Parent::Archmage, include_bytes!("levels/archmage.net"))
        });
        static GRANDMASTER: LazyLock<Level> = LazyLock::new(|| {
            let level = read_shipped(include_str!("levels/grandmaster.json"), &ARCHMAGE);
            taught(level, Parent::Grandmaster, include_bytes!("levels/grandmaster.net"))
        });
        match player {
            Player::Apprentice => &APPRENTICE,
            Player::Grandmaster => &GRANDMASTER,
            Player::Archmage => &ARCHMAGE,
            Player::Adept | Player::Human | Player::Random => &ADEPT,
        }
    }

    /// Messages call the bytes `file`.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Level, Problems> {
        let file: LevelFile = read_json(file, bytes, "a file of weights")?;
        Ok(file.laid_over(Level::shipped(match file.extends.unwrap_or_default() {
            Parent::Apprentice => Player::Apprentice,
            Parent::Adept => Player::Adept,
            Parent::Archmage => Player::Archmage,
            Parent::Grandmaster => Player::Grandmaster,
        })))
    }

    /// A rival's file of `weights`, which is null if it has none, laid over the level of its `seat`.
    pub fn of_rival(seat: Player, weights: &Value) -> Result<Level, Problems> {
        const FILE: &str = "weights";
        if weights.is_null() {
            return Ok(Level::shipped(seat).clone());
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

    pub fn bluffing(&self, bluffs: Bluffs) -> Level {
        Level { bluffs, ..self.clone() }
    }

    pub fn judging_by(&self, network: Network) -> Level {
        Level { network: Some(network.into()), ..self.clone() }
    }

    /// Much quicker, and nearly the same to play against.
    pub fn hurried(&self) -> Level {
        self.with(|weights| Weights { look_ahead: 0., breadth: 1., skimming: 1., rehearsals: 0., ..weights })
    }

    /// One that never doubts a creature.
    pub(super) fn trusting(&self) -> Level {
        self.with(|weights| Weights { suspicion: 0., ..weights })
    }

    /// What a network plays as while it learns: quick, and keen to try things out.
    pub(super) fn pupil(network: Network) -> Level {
        read_shipped(include_str!("levels/pupil.json"), Level::shipped(Player::Archmage)).judging_by(network)
    }

    /// The grandmaster as it looks back on a match, one piece at a time and with no whims.
    pub(super) fn judge() -> &'static Level {
        static JUDGE: LazyLock<Level> = LazyLock::new(|| {
            Level::shipped(Player::Grandmaster).with(|weights| Weights {
                breadth: 2.,
                rehearsals: 0.,
                call_waits_for: 0.,
                whim: 0.,
                ..weights
            })
        });
        &JUDGE
    }

    fn with(&self, change: impl Fn(Weights) -> Weights) -> Level {
        Level { classic: change(self.classic), health: change(self.health), ..self.clone() }
    }

    /// Its network, if it goes by that at all. None has been trained on hordes, objectives or tiny arenas, and it
    /// plays those badly.
    pub(super) fn network(&self, board: &Board) -> Option<Arc<Network>> {
        let Weights { wizard_judgement, creature_judgement, insight, .. } = self.weights(board);
        let squares = board.tiles().width() * board.tiles().height();
        let is_plain = squares >= LEAST_SQUARES
            && board.story().objectives.is_empty()
            && board.sides().all(|side| !board.side(side).horde);
        self.network.clone().filter(|_| is_plain && wizard_judgement + creature_judgement + insight > 0.)
    }

    /// With every weight given.
    pub fn to_file(&self) -> LevelFile {
        let [classic, health] = [self.classic, self.health].map(NamedWeights::of);
        LevelFile { extends: self.network_of, bluffs: self.bluffs, classic, health }
    }

    /// The weights for the style of combat on `board`.
    pub fn weights(&self, board: &Board) -> Weights {
        if board.combat() == Combat::Classic { self.classic } else { self.health }
    }

    pub fn weights_mut(&mut self, board: &Board) -> &mut Weights {
        if board.combat() == Combat::Classic { &mut self.classic } else { &mut self.health }
    }
}
