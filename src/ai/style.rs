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
    /// Creatures fight creatures, and wizards stand by.
    #[serde(skip)]
    Skirmish,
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
        if let Method::Search(level) = self.method() { Some(*level) } else { None }
    }

    pub(super) fn method(&self) -> Method {
        let adept_that = |bluffs| Method::Search(Level::shipped(Player::Adept).bluffing(bluffs).into());
        match self {
            Style::Rush => Method::Script(Script::Rush),
            Style::Turtle => Method::Script(Script::Turtle),
            Style::Illusionist => Method::Script(Script::Illusions),
            Style::Sitter => Method::Script(Script::Sitter),
            Style::Skirmish => Method::Skirmish,
            Style::AlwaysBluff => adept_that(Bluffs::Always),
            Style::NeverBluff => adept_that(Bluffs::Never),
            Style::Custom(level) => Method::Search(Box::new(**level)),
            Style::Level(Player::Random) => Method::Random,
            Style::Level(player) => Method::Search(Box::new(*Level::shipped(*player))),
        }
    }
}

/// How a style comes to its commands.
pub(super) enum Method {
    Random,
    Script(Script),
    Skirmish,
    Search(Box<Level>),
}
