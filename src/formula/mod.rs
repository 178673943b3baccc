//! Whole-number formulas with dice, such as `2d8+(l/2)`.

mod parse;
mod spread;

#[cfg(test)]
mod tests;

use crate::chance::{Chance, Odds};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use spread::Spread;
use std::borrow::Cow;
use std::fmt;

/// In characters. It bounds the depth of a formula too.
const LONGEST: usize = 200;
const MOST_DICE: i32 = 1000;
/// The most dice that a variable can ask for, and the most that are counted one way at a time in play. More
/// than this hardly stray from their mean.
const FEW_DICE: i32 = 100;
const MOST_SIDES: i32 = 1000;
/// How many outcomes may be gone through to weigh a formula: at leisure, and for each blow in play.
const MOST_WORK: usize = 12_000_000;
const MOST_WORK_IN_PLAY: usize = 50_000;

/// Each variable's letter and meaning.
pub const VARIABLES: [(char, &str); 12] = [
    ('L', "level"),
    ('H', "health"),
    ('M', "spells in hand"),
    ('V', "moves left"),
    ('S', "attack"),
    ('C', "defence"),
    ('Y', "age in rounds"),
    ('X', "dexterity"),
    ('I', "intelligence"),
    ('W', "wisdom"),
    ('A', "charisma"),
    ('U', "luck"),
];

/// Values in the order of [`VARIABLES`]: the caster's, and then its target's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variables(pub [i32; 2 * VARIABLES.len()]);

impl Variables {
    /// What an attribute is unless it is given.
    pub const USUAL: u8 = 10;
    /// The place of the first attribute.
    pub const ATTRIBUTES: usize = 7;

    pub fn usual() -> Variables {
        Variables([Variables::USUAL.into(); 2 * VARIABLES.len()])
    }

    /// The place of the first of the target's.
    pub const TARGETS: usize = VARIABLES.len();

    pub fn of(caster: [i32; VARIABLES.len()]) -> Variables {
        Variables(std::array::from_fn(|place| caster.get(place).copied().unwrap_or(0)))
    }

    /// The same, for a spell that touches a piece whose own are `target`.
    pub fn aimed_at(mut self, target: Variables) -> Variables {
        self.0[Variables::TARGETS..].copy_from_slice(&target.0[..Variables::TARGETS]);
        self
    }

    /// That of "L", or of "TL" for the target's. Nobody can count the target's hand.
    pub fn place(name: &str) -> Option<usize> {
        (0..2 * VARIABLES.len())
            .find(|&place| Variables::name(place).eq_ignore_ascii_case(name))
            .filter(|_| !name.eq_ignore_ascii_case("tm"))
    }

    pub fn name(place: usize) -> String {
        format!(
            "{}{}",
            if place < Variables::TARGETS { "" } else { "T" },
            VARIABLES[place % VARIABLES.len()].0
        )
    }

    /// "level", or "its level" for the target's.
    pub fn meaning(place: usize) -> String {
        format!(
            "{}{}",
            if place < Variables::TARGETS { "" } else { "its " },
            VARIABLES[place % VARIABLES.len()].1
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaError {
    #[error("a formula is at most {LONGEST} characters long")]
    TooLong,
    #[error("expected {wanted} at character {at}, but found {found}")]
    Unexpected { at: usize, wanted: &'static str, found: String },
    #[error("there are only whole numbers; write 3*L/2 for 1.5*L")]
    Fraction,
    #[error("it can divide by zero")]
    DivisionByZero,
    #[error("it can overflow: every step must stay within ±{}", i32::MAX)]
    Overflow,
    #[error(
        "a roll is at most {MOST_DICE} dice of {MOST_SIDES} sides, and {FEW_DICE} dice if a variable counts them"
    )]
    TooManyDice,
    #[error("it has too many outcomes to work out; use fewer or smaller dice")]
    TooIntricate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Dice,
    Power,
    Times,
    Over,
    Plus,
    Minus,
    Least,
    Most,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(i32),
    Variable(usize),
    Pair(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Formula {
    text: String,
    term: Term,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Number(i32),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FormulaSummary {
    pub min: i32,
    pub mean: f64,
    pub max: i32,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Formula, FormulaError> {
        Ok(match parse::parse(text)? {
            Term::Number(number) => number.into(),
            term => Formula { text: text.trim().to_owned(), term },
        })
    }

    /// Reads a formula for use in play, and tries it with every variable at its usual value.
    pub fn checked(text: &str) -> Result<Formula, FormulaError> {
        let formula = Formula::parse(text)?;
        Spread::of(&formula.term, &Variables::usual(), MOST_WORK_IN_PLAY)?;
        Ok(formula)
    }

    /// Its value, if it is a plain number.
    #[inline]
    pub fn number(&self) -> Option<i32> {
        if let Term::Number(number) = self.term { Some(number) } else { None }
    }

    pub fn has_dice(&self) -> bool {
        self.term.any(&|term| matches!(term, Term::Pair(Operator::Dice, _)))
    }

    /// Whether everyone can tell its value beforehand: it has no dice, and reads neither the hand nor the target.
    pub fn is_common_knowledge(&self) -> bool {
        !self.has_dice()
            && self
                .variables()
                .all(|place| place < Variables::TARGETS && Some(place) != Variables::place("M"))
    }

    /// The places of the variables that it uses.
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        (0..2 * VARIABLES.len()).filter(|&place| self.term.any(&|term| *term == Term::Variable(place)))
    }

    pub fn summary(&self, variables: &Variables) -> Result<FormulaSummary, FormulaError> {
        Ok(Spread::of(&self.term, variables, MOST_WORK)?.summary())
    }

    /// Never fails: a division by zero gives 0, and what is too large stops at its limit.
    pub fn roll(&self, variables: &Variables, chance: &mut dyn Chance) -> i32 {
        self.term.value(variables, &mut |count, sides| {
            (0..count).map(|_| 1 + chance.pick(sides as usize) as i32).sum()
        })
    }

    /// Its value when every roll is average.
    pub fn middling(&self, variables: &Variables) -> i32 {
        self.term.value(variables, &mut |count, sides| count * (sides + 1) / 2)
    }

    /// The odds of something whose own odds depend on the value, over every way that the dice can fall.
    /// If these variables make that impossible to work out, the value is the [middling](Formula::middling) one.
    pub fn odds(&self, variables: &Variables, odds: impl Fn(i32) -> Odds) -> Odds {
        match self.has_dice().then(|| Spread::of(&self.term, variables, MOST_WORK_IN_PLAY)) {
            Some(Ok(spread)) => spread.odds(odds),
            _ => odds(self.middling(variables)),
        }
    }
}

impl Term {
    fn any(&self, test: &dyn Fn(&Term) -> bool) -> bool {
        test(self) || matches!(self, Term::Pair(_, pair) if pair.iter().any(|term| term.any(test)))
    }

    /// The most dice that it can be the count of.
    fn most_dice(&self) -> i32 {
        if self.any(&|term| matches!(term, Term::Variable(_) | Term::Pair(Operator::Dice, _))) {
            FEW_DICE
        } else {
            MOST_DICE
        }
    }

    fn value(&self, variables: &Variables, dice: &mut dyn FnMut(i32, i32) -> i32) -> i32 {
        match self {
            Term::Number(number) => *number,
            Term::Variable(place) => variables.0[*place],
            Term::Pair(operator, pair) => {
                let (left, right) = (pair[0].value(variables, dice), pair[1].value(variables, dice));
                match operator.apply(left, right) {
                    Some(value) => value.clamp((-i32::MAX).into(), i32::MAX.into()) as i32,
                    None if *operator == Operator::Dice => {
                        dice(left.min(pair[0].most_dice()), right.min(MOST_SIDES))
                    }
                    None => 0,
                }
            }
        }
    }
}

impl Operator {
    /// There is no value for a division by zero, nor for dice that have to be rolled.
    fn apply(self, left: i32, right: i32) -> Option<i64> {
        let (a, b) = (i64::from(left), i64::from(right));
        match self {
            Operator::Dice => (a <= 0 || b <= 0).then_some(0),
            Operator::Power if b < 0 => 1i64.checked_div(a.saturating_pow(right.unsigned_abs())),
            Operator::Power => Some(a.saturating_pow(right.unsigned_abs())),
            Operator::Times => Some(a * b),
            Operator::Over => a.checked_div(b),
            Operator::Plus => Some(a + b),
            Operator::Minus => Some(a - b),
            Operator::Least => Some(a.min(b)),
            Operator::Most => Some(a.max(b)),
        }
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Formula {
        Formula { text: number.to_string(), term: Term::Number(number) }
    }
}

impl Default for Formula {
    fn default() -> Formula {
        0.into()
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl From<Formula> for Written {
    fn from(formula: Formula) -> Written {
        formula.number().map_or(Written::Text(formula.text), Written::Number)
    }
}

impl TryFrom<Written> for Formula {
    type Error = FormulaError;

    fn try_from(written: Written) -> Result<Formula, FormulaError> {
        match written {
            Written::Number(number) => Ok(number.into()),
            Written::Text(text) => Formula::parse(&text),
        }
    }
}

impl JsonSchema for Formula {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "formula".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["integer", "string"], "format": "formula"})
    }
}
