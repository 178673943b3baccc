use super::solver::{HAIR, Solver, TooLarge};
use super::{Attempt, Mark, Solved, Unplayable, mining, of_the_day, outcomes};
use crate::chance::{Seed, Stream};
use crate::content::Content;
use crate::rules::Command;
use crate::rules::tests::kit::{DrawnGame, drawn, shipped};
use crate::store::{Disk, Store};
use std::collections::BTreeSet;

fn best(game: &DrawnGame) -> f64 {
    Solver::new(&game.game, Attempt::BUDGET).chance(&game.game).unwrap()
}

fn attempt(game: &DrawnGame) -> Result<Attempt, Unplayable> {
    Attempt::new(game.board().ruleset(), &game.game.position().into(), Attempt::BUDGET)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < HAIR, "{found} is not {wanted}");
}

/// A blow of 3 at a defence of 4.
const BLOW: f64 = 3. / 7.;

fn two_blows() -> DrawnGame {
    drawn("0 # A # \n # # 1 B \n # # # x", "0: moves=0; A: grunt moves=1; B: grunt moves=1")
}

#[test]
fn the_best_chance_is_what_arithmetic_gives() {
    assert_near(best(&two_blows()), 1. - (1. - BLOW) * (1. - BLOW));

    let shot = drawn(
        "0 # # # # \n B . c . 1 \n # # A # #",
        "0: moves=0; B: bowman moves=1; A: grunt moves=1; c: grunt",
    );
    // A shade is left in the line of fire, unless what died was an illusion.
    assert_near(best(&shot), 0.);
    let clear = drawn(
        "0 # # # # \n B . c . 1 \n # # A # #",
        "0: moves=0; B: bowman moves=1; A: grunt moves=1; c: grunt illusion",
    );
    assert_near(best(&clear), 0.5 * BLOW);
    let aside = drawn("0 # . # # \n B . A . 1", "0: moves=0; B: bowman moves=1; A: grunt moves=1");
    assert_near(best(&aside), BLOW);
}

#[test]
fn the_outcomes_of_a_chain_of_blasts_add_up_and_come_as_often_as_the_dice_bring_them() {
    let game = drawn("0 . . a . \n B . $ $ 1", "0: moves=0; B: bowman; a: grunt");
    let shot = Command::Fire { from: game.at('B'), to: game.at('B').offset(2, 0) };
    let ways: Vec<_> = outcomes::of(&game.game, shot).collect();
    assert_near(ways.iter().map(|way| way.chance).sum(), 1.);
    let exact: f64 = ways.iter().filter(|way| way.game.board().is_over()).map(|way| way.chance).sum();
    let mut dice = Seed::from(1).dice(Stream::Play);
    let wins = (0..4000).filter(|_| {
        let mut game = game.game.clone();
        game.play(shot, &mut dice).is_ok() && game.board().is_over()
    });
    assert!(ways.len() > 4 && exact > 0.3 && (wins.count() as f64 / 4000. - exact).abs() < 0.025);
}

#[test]
fn a_plan_is_played_to_its_end_and_marked_by_its_chance() {
    let game = two_blows();
    let mut attempt = attempt(&game).unwrap();
    attempt.play(game.command("A attacks 1"));
    assert!(attempt.mark().is_none() && attempt.undo().is_none());
    attempt.play(game.command("B walks to x"));
    assert_eq!(attempt.undo(), Some(game.command("B walks to x")));
    attempt.play(game.command("B attacks 1"));
    assert!(attempt.game().board().is_over());
    assert_eq!(attempt.mark().map(|mark| (mark.is_best(), mark.shown())), Some((true, [67, 67])));

    attempt.start_again();
    attempt.play(game.command("B walks to x"));
    attempt.play(game.command("A attacks 1"));
    assert!(!attempt.game().board().is_over());
    assert_near(attempt.mark().unwrap().plan, BLOW);

    attempt.start_again();
    attempt.play(game.command("A attacks 1"));
    attempt.play(Command::EndTurn);
    assert_eq!(attempt.mark().unwrap().shown(), [43, 67]);
}

#[test]
fn a_plan_that_falls_just_short_is_not_shown_as_equal() {
    assert_eq!(Mark { plan: 0.501, best: 0.504 }.shown(), [49, 50]);
}

#[test]
fn what_cannot_be_solved_or_won_is_refused() {
    assert!(matches!(attempt(&drawn("0 . . . . 1", "0: moves=1")), Err(Unplayable::Hopeless)));
    let game = two_blows().game;
    assert_eq!(Solver::new(&game, 3).chance(&game), Err(TooLarge));
}

#[test]
fn every_shipped_puzzle_is_won_by_its_advice_and_missed_by_the_adept() {
    let Content { ruleset, puzzles, .. } = Content::load(&[]).unwrap();
    assert_eq!(puzzles.iter().map(|(_, puzzle)| &puzzle.name).collect::<BTreeSet<_>>().len(), 40);
    for (file, puzzle) in &puzzles {
        let mut attempt = Attempt::new(&ruleset, puzzle, Attempt::BUDGET).unwrap();
        let adept = mining::adepts_chance(&mut attempt).unwrap();
        attempt.start_again();
        while attempt.mark().is_none() {
            let advice = attempt.advice();
            attempt.play(advice[0]);
        }
        let mark = attempt.mark().unwrap();
        assert!(mark.is_best() && attempt.game().board().is_over() && adept < mark.best - 0.05, "{file}");
    }
}

#[test]
fn a_puzzle_is_mined_from_a_match() {
    // A match takes seconds to search, and the first of these has one today.
    let find = (6..200).find_map(|seed| mining::in_match(&shipped(), seed)).unwrap();
    let mut attempt = Attempt::new(&shipped(), &find.puzzle, Attempt::BUDGET).unwrap();
    find.plan.iter().for_each(|&command| drop(attempt.play(command)));
    assert_near(attempt.mark().unwrap().plan, find.best);
}

#[test]
fn every_puzzle_has_its_day() {
    assert_eq!((20_000..20_040).map(|day| of_the_day(day, 40)).collect::<BTreeSet<_>>().len(), 40);
    assert_eq!(of_the_day(7, 0), None);
}

#[test]
fn solved_puzzles_outlast_damage_and_a_newer_file_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(home.path(), Disk), home.path().join("puzzles.json"));
    assert!(["one", "two"].iter().all(|id| Solved::add(&store, id).is_none()));
    std::fs::write(&file, "{\"solv").unwrap();
    let (solved, notice) = Solved::read(&store);
    assert!(solved.has("one") && notice.unwrap().message.contains("damaged"));
    let newer = r#"{"format": "wizard-arena-puzzles", "version": 2}"#;
    std::fs::write(&file, newer).unwrap();
    assert!(Solved::add(&store, "three").unwrap().message.contains("newer release"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), newer);
}
