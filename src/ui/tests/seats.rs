//! Resigning, handing a seat to the computer, and a series of rematches.

use super::layout::inspect;
use super::*;

fn open_seats(user: &mut User) -> &mut User {
    inspect(user.press(Key::Escape).click("seats"))
}

fn resign(user: &mut User) -> &mut User {
    open_seats(user).click("resign").click("yes").waits_for("THE FALLEN")
}

#[test]
fn resigning_asks_first_and_a_double_click_does_not_answer() {
    let user = &mut User::playing(&duel(json!({}))).impatient();
    let place = open_seats(user).find("resign").center();
    user.frame(&user.clicks(place, Button::Left).repeat(2));
    user.sees("Ada leaves the match").click("no").click("play_on").sees("YOUR TURN");
    resign(user).sees("Bo wins!").sees("Ada resigns.");
}

#[test]
fn rematches_keep_the_score_even_after_quitting() {
    let mut user = User::playing(&duel(json!({}))).impatient();
    assert!(!resign(&mut user).words().contains("Series"));
    user.click("rematch").sees("Series after 1 match: Ada 0, Bo 1");
    let user = &mut user.come_back().impatient();
    inspect(resign(user.click("continue")).sees("Series after 2 matches: Ada 0, Bo 2"));
}

#[test]
fn the_computer_plays_a_seat_until_it_is_taken_back() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["call_goblin"]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
    ]);
    let sides = json!([{"name": "Ada"}, {"name": "Bo", "seat": "apprentice"}]);
    let user = &mut User::playing(&duel(json!({"pieces": pieces, "sides": sides})));
    assert!(!open_seats(user).words().contains("Bo"), "a computer's own seat is not on offer");
    user.click("adept").click("play_on").waits_for("The computer is playing for Ada").waits_for("Goblin");
    open_seats(user).click("human").click("play_on").waits_for("YOUR TURN");
    (0..100).for_each(|_| drop(user.frame(&[])));
    assert!(!user.sees("YOUR TURN").words().contains("The computer is playing"));
}

#[test]
fn a_friend_who_steps_away_leaves_the_others_illusions_hidden() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2]},
        {"creature": "wolf", "side": 0, "at": [1, 2], "illusion": true},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
    ]);
    let user = &mut User::playing(&duel(json!({"pieces": pieces})));
    // The last such button is Bo's.
    open_seats(user).click("adept").click("play_on").point_at(1, 2).sees("Wolf");
    assert!(!user.words().contains("Illusion"));
}

#[test]
fn the_seat_button_steps_up_and_two_seats_cannot_share_a_name() {
    let names = vec!["Ada".to_owned(), "ada".to_owned()];
    let mut user = User::open(Opening::SetUp(names), Rc::new(TempDir::new().unwrap()));
    for level in ["apprentice", "adept", "archmage", "grandmaster"] {
        user.click("seat_1").sees(&format!("Computer: {level}"));
    }
    assert!(!user.click("seat_1").words().contains("Computer:"));
    user.keys("\n").sees("Two seats are called ada.");
}
