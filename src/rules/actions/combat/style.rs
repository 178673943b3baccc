//! Each style told as data, so that nothing else need know which is in play.

use super::{duel, health, wounds};
use crate::content::{Combat, Creature, Half, Tuning};
use crate::rules::{Board, Piece};
use serde::Serialize;

/// What a gauge measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Health,
    Ammunition,
    Energy,
    UpperDexterity,
    LowerDexterity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    pub measure: Measure,
    /// Below 0 for the energy of the dying.
    pub now: i16,
    pub most: i16,
}

/// One of a creature's numbers in a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DerivedStat {
    /// The field of a creature file that overrides it.
    pub field: &'static str,
    pub value: u16,
}

/// A rule that a style has, for `text` to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StyleRule {
    OneHit,
    Health,
    Damage,
    Armour,
    Missiles,
    Energy,
    StrikeTable,
    Halves,
    Dying,
    Recovery,
}

impl Combat {
    /// The first sums the style up.
    pub fn style_rules(self) -> &'static [StyleRule] {
        match self {
            Combat::Classic => &[StyleRule::OneHit],
            Combat::Wounds => &[StyleRule::Health, StyleRule::Damage, StyleRule::Armour, StyleRule::Missiles],
            Combat::Duel => &[
                StyleRule::Energy,
                StyleRule::StrikeTable,
                StyleRule::Halves,
                StyleRule::Dying,
                StyleRule::Recovery,
            ],
        }
    }

    /// Whether a generated arena has doors, chasms, traps and items to find.
    pub fn has_dungeon(self) -> bool {
        self == Combat::Wounds
    }

    pub fn numbers(self, tuning: &Tuning, kind: &Creature) -> Vec<DerivedStat> {
        let numbers = match self {
            Combat::Classic => Vec::new(),
            Combat::Wounds => {
                let build = wounds::WoundsBuild::of(&tuning.wounds, kind);
                let mut numbers = vec![
                    ("health", build.health),
                    ("armour", build.armour),
                    ("least_damage", build.damage[0]),
                    ("most_damage", build.damage[1]),
                    ("strength_bonus", build.strength),
                ];
                numbers.extend(kind.missile.map(|_| ("ammunition", build.ammunition)));
                numbers
            }
            Combat::Duel => {
                let build = duel::DuelBuild::of(&tuning.duel, kind);
                vec![
                    ("energy", build.energy),
                    ("upper_strength", build.strength[0]),
                    ("lower_strength", build.strength[1]),
                    ("upper_dexterity", build.dexterity[0]),
                    ("lower_dexterity", build.dexterity[1]),
                ]
            }
        };
        numbers.into_iter().map(|(field, value)| DerivedStat { field, value }).collect()
    }
}

/// The gauge that damage comes off.
pub fn life(board: &Board, piece: &Piece) -> Option<Gauge> {
    let measure = match board.combat() {
        Combat::Classic => return None,
        Combat::Wounds => Measure::Health,
        Combat::Duel => Measure::Energy,
    };
    Some(Gauge { measure, now: piece.body.health, most: health::fresh_body(board, board.kind(piece)).health })
}

/// Its life first.
pub fn gauges(board: &Board, piece: &Piece) -> Vec<Gauge> {
    let (now, most) = (piece.body, health::fresh_body(board, board.kind(piece)));
    let dexterity = |measure, half: Half| Gauge {
        measure,
        now: now.dexterity[half as usize],
        most: most.dexterity[half as usize],
    };
    let others = [
        Gauge { measure: Measure::Ammunition, now: now.ammunition.into(), most: most.ammunition.into() },
        dexterity(Measure::UpperDexterity, Half::Upper),
        dexterity(Measure::LowerDexterity, Half::Lower),
    ];
    life(board, piece).into_iter().chain(others.into_iter().filter(|gauge| gauge.most > 0)).collect()
}
