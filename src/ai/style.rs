//! Every way in which the computer can play: the levels, and the sparring partners that they are measured against.

use super::LEVELS;
use super::level::{Bluffs, Level};
use super::script::Script;
use crate::content::Player;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Rush,
    Turtle,
    Illusionist,
    Sitter,
    /// The adept, but every Call that could fail is an illusion.
    AlwaysBluff,
    NeverBluff,
    /// From a file of weights.
    #[serde(skip)]
    Custom(Arc<Level>),
    #[serde(untagged)]
    Level(Player),
}

impl From<Player> for Style {
    fn from(level: Player) -> Style {
        Style::Level(level)
    }
}

impl Style {
    /// Those that have a name.
    pub fn all() -> impl Iterator<Item = Style> {
        use Style::{AlwaysBluff, Illusionist, NeverBluff, Rush, Sitter, Turtle};
        LEVELS.into_iter().map(Style::Level).chain([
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
        let mut level = *Level::shipped(Player::Adept);
        match self {
            Style::Rush
            | Style::Turtle
            | Style::Illusionist
            | Style::Sitter
            | Style::Level(Player::Random) => {
                return None;
            }
            Style::AlwaysBluff => level.bluffs = Bluffs::Always,
            Style::NeverBluff => level.bluffs = Bluffs::Never,
            Style::Custom(own) => level = **own,
            Style::Level(player) => level = *Level::shipped(*player),
        }
        Some(level)
    }

    /// The rule of thumb that it plays by, if it has one.
    pub(super) fn script(&self) -> Option<Script> {
        match self {
            Style::Rush => Some(Script::Rush),
            Style::Turtle => Some(Script::Turtle),
            Style::Illusionist => Some(Script::Illusions),
            Style::Sitter => Some(Script::Sitter),
            _ => None,
        }
    }
}
