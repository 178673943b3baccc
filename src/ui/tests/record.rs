//! The record, as matches add to it.

use super::layout::inspect;
use super::*;
use crate::mods::tests::write;

#[test]
fn a_match_that_is_resumed_and_won_is_counted_and_opening_it_again_is_not() {
    let objectives = json!([{"side": 0, "goal": "reach", "at": [2, 2]}]);
    let mut user = User::playing(&duel(json!({"sides": [{}, {"seat": "adept"}], "objectives": objectives})));
    user.keys("l");
    let mut user = user.come_back().impatient();
    user.click("record").sees("0 of 0").press(Key::Escape);
    user.click("continue").keys("l").waits_for("wins");
    let user = user.come_back();
    let finished = user.app.shared.saves.list().unwrap().remove(0);
    let state = user.app.shared.saves.load(&finished.path).unwrap();
    assert!(state.board().is_over());
    let mut user = User::open(Opening::Match(Box::new(state)), user.home.clone()).come_back();
    user.click("record").sees("1 of 1 Matches won").sees("Adept 1 won, 0 lost");
}

#[test]
fn a_long_record_fits_and_keeps_a_rival_whose_mod_has_gone() {
    let user = &mut User::at_title();
    write(user.home.path(), "record.json", include_str!("../../../tests/record/record_1.json"));
    inspect(user.click("record").sees("31 of 49").sees("Never seen through 37"));
    user.scroll_until(|user| user.words().contains("Widow Reed 1 won"));
    user.sees("Widow Reed 1 won, 1 lost");
}
