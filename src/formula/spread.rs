//! Every value that a formula can have, and the chance of each.
//!
//! It only adds, multiplies and divides, in a fixed order, so every platform gets the same result.

use super::{
    FEW_DICE, FormulaError, FormulaSummary, MOST_SIDES, MOST_WORK_IN_PLAY, Operator, Term, Variables,
};
use crate::chance::Odds;
use std::collections::BTreeMap;

/// Never empty.
pub(super) struct Spread(BTreeMap<i32, f64>);

impl Spread {
    pub fn of(term: &Term, variables: &Variables, mut work: usize) -> Result<Spread, FormulaError> {
        Spread::within(term, variables, &mut work)
    }

    fn within(term: &Term, variables: &Variables, work: &mut usize) -> Result<Spread, FormulaError> {
        let (operator, pair) = match term {
            Term::Number(number) => return Ok(Spread([(*number, 1.)].into())),
            Term::Variable(place) => return Ok(Spread([(variables.0[*place], 1.)].into())),
            Term::Pair(operator, pair) => (*operator, pair),
        };
        let (lefts, rights) =
            (Spread::within(&pair[0], variables, work)?, Spread::within(&pair[1], variables, work)?);
        spend(work, lefts.0.len().saturating_mul(rights.0.len()).saturating_mul(8))?;
        let mut values = BTreeMap::new();
        for (&left, left_chance) in &lefts.0 {
            for (&right, right_chance) in &rights.0 {
                let mut add = |value, chance: f64| {
                    *values.entry(value).or_insert(0.) += left_chance * right_chance * chance
                };
                match operator.apply(left, right) {
                    Some(value) if value.unsigned_abs() > i32::MAX as u64 => {
                        return Err(FormulaError::Overflow);
                    }
                    Some(value) => add(value as i32, 1.),
                    None if operator == Operator::Dice
                        && (left > pair[0].most_dice() || right > MOST_SIDES) =>
                    {
                        return Err(FormulaError::TooManyDice);
                    }
                    None if operator == Operator::Dice && left > FEW_DICE && *work <= MOST_WORK_IN_PLAY => {
                        add(left * (right + 1) / 2, 1.)
                    }
                    None if operator == Operator::Dice => (left..)
                        .zip(totals(left, right, work)?)
                        .for_each(|(total, chance)| add(total, chance)),
                    None => return Err(FormulaError::DivisionByZero),
                }
            }
        }
        Ok(Spread(values))
    }

    pub fn summary(&self) -> FormulaSummary {
        let (min, max) =
            self.0.keys().fold((i32::MAX, i32::MIN), |(min, max), &value| (min.min(value), max.max(value)));
        let above: f64 =
            self.0.iter().map(|(&value, chance)| (f64::from(value) - f64::from(min)) * chance).sum();
        // Six decimals hide the rounding of the sums. Adding zero turns a negative zero into a plain one.
        FormulaSummary { min, mean: ((f64::from(min) + above) * 1e6).round() / 1e6 + 0., max }
    }

    pub fn odds(&self, odds: impl Fn(i32) -> Odds) -> Odds {
        const WHOLE: u64 = 1 << 30;
        let each: Vec<(Odds, f64)> = self.0.iter().map(|(&value, &chance)| (odds(value), chance)).collect();
        if each.iter().all(|&(odds, _)| odds == each[0].0) {
            return each[0].0;
        }
        let total: f64 = each.iter().map(|(odds, chance)| odds.fraction() * chance).sum();
        Odds::new(((total * WHOLE as f64).round() as u64).clamp(1, WHOLE - 1), WHOLE)
    }
}

fn spend(work: &mut usize, amount: usize) -> Result<(), FormulaError> {
    *work = work.checked_sub(amount).ok_or(FormulaError::TooIntricate)?;
    Ok(())
}

/// The chance of each total of `count` dice, from the least.
fn totals(count: i32, sides: i32, work: &mut usize) -> Result<Vec<f64>, FormulaError> {
    let (count, sides) = (count as usize, sides as usize);
    spend(work, (count / 2 + 8) * count * sides)?;
    let mut chances = vec![1.];
    for _ in 0..count {
        // A total comes from any of the `sides` totals before it.
        let mut window = 0.;
        let next = (0..chances.len() + sides - 1).map(|total| {
            window +=
                chances.get(total).unwrap_or(&0.) - total.checked_sub(sides).map_or(0., |gone| chances[gone]);
            f64::max(window, 0.) / sides as f64
        });
        chances = next.collect();
    }
    Ok(chances)
}
