//! Each lesson can be finished by doing what it says.

use super::*;

/// More than this for one step would be a bore.
const MOST_TRIES: usize = 4;

/// Repeats `attempt`, with a new turn in between, until the lesson shows `words`.
fn persist(user: &mut User, words: &str, attempt: impl Fn(&mut User) -> &mut User) {
    for _ in 0..MOST_TRIES {
        if attempt(user).words().contains(words) || end_turn(user).words().contains(words) {
            return;
        }
    }
    user.sees(words);
}

fn end_turn(user: &mut User) -> &mut User {
    user.click("end_turn");
    if user.words().contains("End the turn?") {
        user.keys("\n");
    }
    user.waits_for("YOUR TURN")
}

/// A square of a lesson's map, which is lower on the screen to make room for the lesson.
fn at(user: &mut User, x: i16, y: i16) -> &mut User {
    let mut camera = Camera::new(vec2(11., 7.), Vec2::ZERO);
    camera.frame(user.find("board"), 1.);
    user.frame(&user.clicks(camera.square(Square::new(x, y)).center(), Button::Left));
    user
}

fn path<'a>(user: &'a mut User, squares: &[(i16, i16)]) -> &'a mut User {
    squares.iter().fold(user, |user, &(x, y)| at(user, x, y))
}

#[test]
fn the_tutorial_can_be_played_from_first_to_last() {
    let user = &mut User::at_title().impatient();
    user.click("learn_to_play").keys("\n").sees("WALK AND STRIKE · 1 OF 5").click("continue");
    end_turn(path(user, &[(2, 3), (5, 3)]).sees("3 OF 5"));
    // A newcomer's first blow lands.
    at(user.keys("\t"), 7, 3).sees("5 OF 5");
    at(end_turn(user).keys("\t"), 8, 4);
    persist(user, "COMPLETE", |user| path(user, &[(8, 4), (9, 4)]));

    user.click("continue").sees("CALL AND BLUFF").keys("s\nj");
    end_turn(user).keys("s").frame(&[Input::Key { key: Key::Enter, shift: true }]);
    end_turn(user.keys("l").click("continue"));
    persist(user, "COMPLETE", |user| path(user, &[(3, 3), (7, 3)]));

    at(user.click("continue").keys("s\n"), 6, 5).sees("Ogre is real.");
    at(end_turn(user).keys("s\n"), 10, 1).sees("an illusion!").click("continue");

    at(path(user, &[(2, 3), (4, 3)]).click("continue").keys("f"), 8, 4).sees("4 OF 4");
    persist(user, "COMPLETE", |user| path(user, &[(4, 3), (7, 6)]));

    at(at(user.click("continue"), 3, 3).keys("f"), 7, 4);
    at(at(end_turn(user), 3, 3).keys("t"), 6, 1).sees("4 OF 4");
    persist(user, "COMPLETE", |user| path(user, &[(6, 1), (9, 1)]));

    at(user.click("continue"), 3, 3);
    path(user, &[(6, 4), (7, 4), (8, 3)]).sees("orb is strained").click("continue");
    persist(user, "orb shatters!", |user| at(user.keys("s\n"), 7, 3));
    persist(user, "COMPLETE", |user| path(user, &[(7, 4), (8, 3)]));

    user.click("continue").sees("WOUNDS · 1 OF 5").click("continue");
    path(user, &[(2, 2), (3, 3), (4, 3)]).sees("picks up").sees("4 OF 5");
    persist(user, "5 OF 5", |user| path(user, &[(4, 3), (7, 4)]));

    at(user.click("continue").click("continue"), 3, 4).sees("DUEL · 2 OF 4");
    path(user, &[(5, 3), (6, 3)]).sees("3 OF 4");
    end_turn(user).keys("g").sees("4 OF 4");
    persist(user, "Dying!", |user| path(user, &[(5, 3), (6, 3)]));
    end_turn(user).sees("dies for want of help").sees("COMPLETE");
    user.click("continue").click("learn_to_play");
    assert_eq!(user.words().matches("Again").count(), 8);
}

#[test]
fn a_lesson_goes_on_at_the_first_press_while_its_victory_is_still_playing() {
    let user = &mut User::at_title();
    user.click("learn_to_play").keys("\n").click("continue");
    assert!(!user.words().contains("Open the spell book"), "the prompt contradicts the lesson");
    end_turn(path(user, &[(2, 3), (5, 3)]));
    path(user, &[(5, 3), (7, 3)]);
    persist(user, "COMPLETE", |user| path(user, &[(7, 3), (6, 3), (8, 4), (9, 4)]));
    user.keys("\n").sees("CALL AND BLUFF");
}

#[test]
fn a_double_click_on_continue_does_not_start_the_lesson_again() {
    let user = &mut User::at_title();
    let place = user.click("learn_to_play").keys("\n").find("continue").center();
    user.frame(&user.clicks(place, Button::Left).repeat(2));
    user.sees("2 OF 5").click("start_again").sees("1 OF 5");
}

#[test]
fn enter_is_shown_only_on_the_button_that_it_presses() {
    let user = &mut User::at_title();
    user.click("learn_to_play").keys("\n").sees("Enter Continue");
    assert_eq!(user.words().matches("Enter").count(), 1);
    user.keys("\n").sees("Enter End turn");
    assert!(!user.keys("x").sees("Looking").words().contains("Enter End turn"));
}

#[test]
fn a_shipped_lesson_that_is_opened_as_a_scenario_leads_on_to_the_next() {
    let user = &mut User::playing(
        &serde_json::from_str(include_str!("../../../assets/lessons/3_sight.json")).unwrap(),
    )
    .impatient();
    at(user.keys("s\n"), 6, 5);
    at(end_turn(user).keys("s\n"), 10, 1).sees("Next lesson");
    assert!(user.app.shared.settings.has_finished_lesson("3_sight.json"));
}

#[test]
fn a_lesson_that_cannot_go_on_says_so_and_offers_the_step_again() {
    let user = &mut User::playing(
        &serde_json::from_str(include_str!("../../../assets/lessons/8_duel.json")).unwrap(),
    )
    .impatient();
    super::layout::inspect(end_turn(end_turn(user))).sees("cannot go on").click("continue");
    at(user.sees("Your soldier will die"), 3, 4).sees("2 OF 4");
}
