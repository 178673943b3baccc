//! Every way in which the computer can play: the levels, and the sparring partners that they are measured against.

use super::LEVELS;
use super::bluffs::Bluffs;
use super::level::Level;
use super::script::Script;
use crate::content::Player;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayStyle {
    Rush,
    Turtle,
    Illusionist,
    Sitter,
    /// The adept, but every Call that could fail is an illusion.
    AlwaysBluff,
    NeverBluff,
    /// Creatures fight creatures, and wizards stand by.
    #[serde(skip)]
    Skirmish,
    /// From a file of weights.
    #[serde(skip)]
    Custom(Arc<Level>),
    #[serde(untagged)]
    Level(Player),
}

impl From<Player> for PlayStyle {
    fn from(level: Player) -> PlayStyle {
        PlayStyle::Level(level)
    }
}

impl PlayStyle {
    /// Those that have a name.
    pub fn all() -> impl Iterator<Item = PlayStyle> {
        use PlayStyle::{AlwaysBluff, Illusionist, NeverBluff, Rush, Sitter, Turtle};
        LEVELS.into_iter().map(PlayStyle::Level).chain([
            Rush,
            Turtle,
            Illusionist,
            Sitter,
            AlwaysBluff,
            NeverBluff,
        ])
    }

    /// What it thinks with, if it thinks.
    pub fn level(&self) -> Option<Level> {
        if let Method::Search(level) = self.method() { Some(Level::clone(&level)) } else { None }
    }

    pub(super) fn method(&self) -> Method {
        let adept_that = |bluffs| Method::Search(Level::shipped(Player::Adept).bluffing(bluffs).into());
        match self {
            PlayStyle::Rush => Method::Script(Script::Rush),
            PlayStyle::Turtle => Method::Script(Script::Turtle),
            PlayStyle::Illusionist => Method::Script(Script::Illusions),
            PlayStyle::Sitter => Method::Script(Script::Sitter),
            PlayStyle::Skirmish => Method::Skirmish,
            PlayStyle::AlwaysBluff => adept_that(Bluffs::Always),
            PlayStyle::NeverBluff => adept_that(Bluffs::Never),
            PlayStyle::Custom(level) => Method::Search(level.clone()),
            PlayStyle::Level(Player::Random) => Method::Random,
            PlayStyle::Level(player) => Method::Search(Level::shipped(*player).clone().into()),
        }
    }
}

/// How a style comes to its commands.
pub(super) enum Method {
    Random,
    Script(Script),
    Skirmish,
    Search(Arc<Level>),
}
