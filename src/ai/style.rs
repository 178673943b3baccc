//! Every way in which the computer can play: the levels, and the sparring partners that they are measured against.

use super::LEVELS;
use super::script::Script;
use super::temper::Temper;
use crate::content::Player;
use crate::rules::Board;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Rush,
    Turtle,
    Illusionist,
    /// The adept, but every Call that could fail is an illusion.
    AlwaysBluff,
    NeverBluff,
    #[serde(untagged)]
    Level(Player),
}

pub enum Method {
    Random,
    Script(Script),
    Thought(Temper),
}

impl From<Player> for Style {
    fn from(level: Player) -> Style {
        Style::Level(level)
    }
}

impl Style {
    pub fn all() -> impl Iterator<Item = Style> {
        let sparring =
            [Style::Rush, Style::Turtle, Style::Illusionist, Style::AlwaysBluff, Style::NeverBluff];
        LEVELS.into_iter().map(Style::Level).chain(sparring)
    }

    pub(super) fn method(self, board: &Board) -> Method {
        match self {
            Style::Rush => Method::Script(Script::Rush),
            Style::Turtle => Method::Script(Script::Turtle),
            Style::Illusionist => Method::Script(Script::Illusions),
            Style::AlwaysBluff => Method::Thought(Temper::LIAR),
            Style::NeverBluff => Method::Thought(Temper::HONEST),
            Style::Level(Player::Random) => Method::Random,
            Style::Level(Player::Apprentice) => Method::Thought(Temper::APPRENTICE),
            Style::Level(Player::Adept | Player::Human) => Method::Thought(Temper::ADEPT),
            Style::Level(Player::Archmage) => Method::Thought(Temper::archmage(board)),
        }
    }
}
