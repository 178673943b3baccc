//! Formulas against values worked out by hand, and against noise.

use super::*;
use crate::chance::{Dice, Stream};

/// At level 5.
fn summary(text: &str) -> Result<(i32, f64, i32), FormulaError> {
    let mut variables = Variables::usual();
    variables.0[0] = 5;
    Formula::parse(text)?.summary(&variables).map(|FormulaSummary { min, mean, max }| (min, mean, max))
}

#[test]
fn dice_bind_tightest_then_powers_signs_products_sums_and_bounds() {
    for (text, value) in [
        ("2+3*4", 14),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-1", 0),
        ("2d1^3", 8),
        ("-7/2", -3),
        ("9-3-2", 4),
        ("1+9 { 2*3", 6),
        ("1 } 2 { 0", 0),
        (" MAX ( l , min(m,7) ) ", 7),
        ("--+3", 3),
        ("0d6 + 3d0 + (0-2)d6", 0),
    ] {
        assert_eq!(summary(text), Ok((value, value.into(), value)), "{text}");
    }
}

#[test]
fn a_summary_counts_every_way_that_the_dice_can_fall() {
    for (text, expected) in [
        ("d6", (1, 3.5, 6)),
        ("2d8+(l/2)", (4, 11., 18)),
        ("4dw", (4, 22., 40)),
        ("-1d(L/2)", (-2, -1.5, -1)),
        ("d6/2", (0, 1.5, 3)),
        ("d4 } d4", (1, 3.125, 4)),
        ("(d2)d4", (1, 3.75, 8)),
        ("100d100", (100, 5050., 10000)),
    ] {
        assert_eq!(summary(text), Ok(expected), "{text}");
    }
}

#[test]
fn what_cannot_be_worked_out_is_an_error_when_checked_and_a_number_in_play() {
    for (text, fault, in_play) in [
        ("6/(d1-1)", FormulaError::DivisionByZero, 0),
        ("0^-1", FormulaError::DivisionByZero, 0),
        ("9^99", FormulaError::Overflow, i32::MAX),
        ("999999d1", FormulaError::TooManyDice, 1000),
        ("0*(99d999*99d999)", FormulaError::TooIntricate, 0),
    ] {
        assert_eq!(summary(text), Err(fault), "{text}");
        assert_eq!(
            Formula::parse(text).unwrap().roll(&Variables::usual(), &mut Dice::new(0, Stream::Play)),
            in_play
        );
    }
    assert_eq!(summary("1.5*L"), Err(FormulaError::Fraction));
    assert_eq!(summary(&"(".repeat(9999)), Err(FormulaError::TooLong));
    assert_eq!(summary("1 2").unwrap_err().to_string(), "expected an operator at character 3, but found '2'");
    assert_eq!(summary("(1").unwrap_err().to_string(), "expected ')' at character 3, but found the end");
}

#[test]
fn noise_is_refused_or_rolls_within_its_summary_and_reads_back() {
    let pieces: Vec<&str> =
        "0 1 2 7 12 2147483647 l W d d ( ) + - * / ^ { } min( max( , é".split(' ').collect();
    let (mut dice, variables, mut sound) = (Dice::new(5, Stream::Show), Variables::usual(), 0);
    for _ in 0..40_000 {
        let text: String = (0..=dice.pick(8)).map(|_| pieces[dice.pick(pieces.len())]).collect();
        let Ok(formula) = Formula::parse(&text) else { continue };
        assert_eq!(serde_json::from_value::<Formula>(serde_json::json!(formula)).unwrap(), formula);
        let rolled = formula.roll(&variables, &mut dice);
        if Formula::checked(&text).is_ok() {
            let FormulaSummary { min, mean, max } = formula.summary(&variables).unwrap();
            assert!((min..=max).contains(&rolled) && (min.into()..=max.into()).contains(&mean), "{text}");
            sound += usize::from(formula.has_dice());
        }
    }
    assert!(sound > 300, "{sound}");
}
