//! Giving orders in a battle.

use super::*;

fn with(pieces: &[Value], map: [&str; 5]) -> User {
    let mut scenario = duel(json!({"map": map}));
    scenario["pieces"].as_array_mut().unwrap().extend_from_slice(pieces);
    User::playing(&scenario)
}

const OPEN: [&str; 5] = ["........."; 5];

fn piece(creature: &str, side: u8, at: [u8; 2]) -> Value {
    json!({"creature": creature, "side": side, "at": at, "attack": 6, "defence": 2, "full_moves": 4})
}

#[test]
fn a_match_is_two_clicks_from_the_title() {
    User::at_title().click("new_match").click("start").sees("Aldric").sees("YOUR TURN");
}

#[test]
fn a_match_of_allies_alone_cannot_be_started() {
    let user = &mut User::at_title();
    user.click("new_match").click("team_1").click("team_0").sees("All the sides are on one team");
    user.click("start").sees("New match").click("team_1").click("start").sees("YOUR TURN");
}

#[test]
fn pointing_at_an_enemy_shows_the_path_and_the_odds_with_their_reasons() {
    let mut user = with(
        &[piece("bear", 0, [1, 0]), piece("orc", 1, [5, 0])],
        ["...,.....", "#########", OPEN[0], OPEN[0], OPEN[0]],
    );
    user.click_square(1, 0).point_at(3, 0).sees("1 3").point_at(5, 0);
    assert!(!user.words().contains("Chance to kill"), "the grass leaves it no move to strike with");
    let mut user = with(&[piece("bear", 0, [1, 0]), piece("orc", 1, [5, 0])], OPEN);
    user.click_square(1, 0).point_at(5, 0).sees("1 2 3 75%").sees("Chance to kill Attack 6 v defence 2");
    user.click_square(5, 0).waits_for("Bear slays Orc");
}

#[test]
fn an_illegal_target_says_why() {
    let mut user = with(
        &[piece("archer", 0, [1, 0]), piece("orc", 1, [4, 0])],
        ["..#......", OPEN[0], OPEN[0], OPEN[0], OPEN[0]],
    );
    user.click_square(1, 0)
        .keys("f")
        .point_at(4, 0)
        .sees("a wall is in the way")
        .point_at(8, 4)
        .sees("Out of range");
    user.press(Key::Escape).sees("Moving").sees("4 moves left");
}

#[test]
fn keys_typed_within_one_frame_all_count_in_order() {
    let mut user = with(&[piece("wolf", 0, [1, 0])], OPEN);
    let keys = [Key::Tab, Key::Char('l'), Key::Keypad(3), Key::Right, Key::Char('z')];
    user.frame(&keys.map(|key| Input::Key { key, shift: false }));
    user.sees("2 moves left").point_at(3, 1).sees("Ada Wolf");
}

#[test]
fn ending_a_turn_asks_first_about_an_idle_wizard_and_about_fire() {
    let mut user =
        with(&[piece("wolf", 0, [4, 0])], [".....^...", OPEN[0], OPEN[0], OPEN[0], OPEN[0]]).impatient();
    user.keys("\n").sees("Wolf is beside fire.").sees("Ada has not acted").click("no");
    user.keys(" h\n").sees("YOUR TURN Bo");
}

#[test]
fn gift_and_clone_can_be_played_in_one_turn_by_keyboard() {
    let mut user =
        User::playing(&duel(json!({"sides": [{"name": "Ada", "alignment": 0}, {"name": "Bo"}], "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["gift", "clone"]},
            {"creature": "wolf", "side": 0, "at": [6, 2]},
            {"creature": "red_dragon", "side": 1, "at": [6, 0]},
            {"creature": "wizard", "side": 1, "at": [8, 2]},
        ]})))
        .impatient();
    user.keys("s\n").sees("Give which spell?").keys("\n ").sees("Ada casts Gift.");
    user.keys("s\n ").sees("Choose where the copy stands").keys("l").sees("Red Dragon joins Ada.");
    user.point_at(7, 2).sees("Ada Red Dragon");
}

#[test]
fn the_end_of_a_match_tells_kills_luck_and_bluffs_and_offers_a_rematch() {
    let assassin = json!({"creature": "wolf", "side": 0, "at": [7, 2], "attack": 99, "illusion": true});
    let mut user = with(&[assassin], OPEN).impatient();
    user.keys("\tl").waits_for("Ada wins!").sees("Wolf slays Bo.").sees("Won 1 of 1 roll; 0.9 expected");
    assert!(!user.sees("Rolled no dice").words().contains("of 0"));
    user.sees("Wolf : never found out, 1 kill.")
        .click("watch_replay")
        .waits_for("Bo is out")
        .sees("Secrets are shown");
    user.press(Key::Home)
        .point_at(7, 2)
        .sees("Illusion")
        .press(Key::Escape)
        .click("rematch")
        .sees("YOUR TURN Ada");
}

#[test]
fn a_key_during_a_computers_turn_skips_it_and_does_nothing_else() {
    let mut user = User::playing(&duel(json!({"sides": [{"name": "Ada"}, {"name": "Bo", "seat": "adept"}]})));
    user.keys(" \n").sees("Any key skips").keys(" ").waits_for("Round 2").sees("Moving");
}

#[test]
fn quitting_asks_first_and_the_bang_does_not() {
    let mut user = with(&[], OPEN);
    assert_eq!(user.keys("q").exit, None);
    assert_eq!(user.keys("Q").sees("Quit?").keys("\n").exit, Some(Exit::Plain));
    assert_eq!(with(&[], OPEN).keys("!").exit, Some(Exit::BossKey));
    assert_eq!(
        User::at_title()
            .click("new_match")
            .click_text("Aldric")
            .press(Key::End)
            .keys(" Q!")
            .sees("Aldric Q!")
            .exit,
        None
    );
}

#[test]
fn enter_presses_the_button_that_shows_it_unless_the_ring_is_on_another() {
    User::at_title().click("new_match").click("small").keys("\n").sees("YOUR TURN");
    User::at_title().click("new_match").click("small").keys("\t\n").sees("15 × 11");
}

#[test]
fn a_siege_shows_its_strain_its_odds_and_the_draws_that_it_stops() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2]},
        {"creature": "bear", "side": 0, "at": [7, 2]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
        {"creature": "zombie", "side": 1, "at": [2, 2]},
    ]);
    let features = json!([{"kind": "orb", "side": 1, "at": [8, 2], "strain": 2}]);
    let user = &mut User::playing(&duel(json!({"pieces": pieces, "features": features, "closes_at": 9})));
    user.sees("you draw no Call").point_at(8, 2).sees("Orb strained 2 of 4");
    super::layout::inspect(user.click_square(7, 2).point_at(8, 2).sees("orb: defence ×9"));
}

#[test]
fn a_hint_that_arrives_does_not_answer_the_question_about_ending_the_turn() {
    let mut user = User::playing(&duel(json!({})));
    user.frame(&['i', '\n'].map(|letter| Input::Key { key: key_for(letter), shift: false }));
    (0..100).for_each(|_| drop(user.frame(&[])));
    user.sees("End the turn?").click("no").waits_for("or end the turn.");
}

#[test]
fn after_a_skipped_turn_the_camera_is_back_on_the_players_wizard() {
    let mut user = User::playing(&duel(json!({
        "map": vec![".".repeat(60); 9],
        "sides": [{"name": "Ada"}, {"name": "Bo", "seat": "adept"}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [1, 4]},
            {"creature": "wizard", "side": 1, "at": [58, 4], "spells": ["call_eagle"]},
        ],
    })));
    user.keys(" \n").waits_for("Eagle").sees("PLAYING").keys("m").waits_for("YOUR TURN");
    (0..40).for_each(|_| drop(user.frame(&[])));
    let view = Layout::new(user.app.ui.screen()).board;
    let is_in_view = (0..40u8).any(|step| {
        user.frame(&[Input::Pointer(vec2(view.x + view.w * f32::from(step) / 40., view.center().y))]);
        user.words().split("LOOKING AT").nth(1).unwrap().split("COMBAT").next().unwrap().contains("Ada")
    });
    assert!(is_in_view, "{}", user.words());
}

#[test]
fn the_closing_is_announced_with_four_seats_in_any_window() {
    let wizard = |side: u8| json!({"creature": "wizard", "side": side, "at": [2 * side, 2]});
    let pieces = [0, 1, 2, 3].map(wizard);
    let mut user = User::playing(&duel(
        json!({"sides": [{}, {}, {}, {}], "pieces": pieces, "round": 21, "closes_at": 25}),
    ));
    user.sees("Edge falls: round 25").size = vec2(1024., 600.);
    user.frame(&[]);
    user.sees("Edge: 25");
}
