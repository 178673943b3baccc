//! Settings, autosaves and named saves, as the player meets them.

use super::*;
use std::fs;

fn stepped() -> User {
    let mut user = User::playing(&duel(json!({}))).impatient();
    user.keys("l");
    user
}

fn saves_of(user: &User) -> Vec<std::path::PathBuf> {
    user.app.shared.saves.list().unwrap().into_iter().map(|entry| entry.path).collect()
}

#[test]
fn settings_keys_and_the_last_set_up_are_remembered() {
    let mut user = User::at_title();
    user.click("settings").click("fast").click("keys").click_text("S").keys("g").click("done");
    user.click("new_match").click("add_a_wizard").click("large").click("start");
    let mut user = user.come_back();
    assert_eq!(user.app.shared.settings.speed, Speed::Fast);
    user.click("new_match").sees("Tamsin").sees("25 × 17").click("start").keys("g").sees("Spell Book");
}

#[test]
fn leaving_a_match_that_cannot_be_saved_asks_first() {
    let home = Rc::new(TempDir::new().unwrap());
    let in_the_way = home.path().join("saves");
    fs::write(&in_the_way, "").unwrap();
    let mut user = User::open(Opening::Title, home).impatient();
    user.click("new_match").click("start").keys("Q").sees("latest moves cannot be saved").click("no");
    user.press(Key::Escape).click("leave").sees("Leave and lose them").click("no");
    assert_eq!(user.click("quit").sees("Quit and lose them").click("no").exit, None);
    user.click("leave").click("yes").click("new_match").click("start");
    fs::remove_file(in_the_way).unwrap();
    user.press(Key::Escape).click("leave").sees("Continue");
    assert_eq!(saves_of(&user).len(), 1);
}

#[test]
fn damaged_settings_are_set_aside_with_a_notice() {
    let user = User::at_title();
    fs::write(user.home.path().join("settings.json"), "{\"volume\": ").unwrap();
    let mut user = user.come_back();
    user.sees("using the usual settings");
    let kept = fs::read_dir(user.home.path())
        .unwrap()
        .filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
    assert!(kept.into_iter().any(|text| text == "{\"volume\": "));
}

#[test]
fn continue_comes_first_and_brings_the_match_back() {
    assert!(!User::at_title().words().contains("Continue"));
    let mut user = stepped().come_back();
    assert!(user.find("continue").y < user.find("new_match").y);
    user.keys("\n").sees("Ada").sees("1 move left");
}

#[test]
fn a_new_match_leaves_an_unfinished_one_in_the_list() {
    let mut user = stepped().come_back();
    user.click("new_match").click("start").press(Key::Escape).click("leave");
    user.click("saves_and_replays")
        .sees("Aldric Morwen")
        .sees("Ada Bo")
        .click_text("Ada")
        .click("play_on")
        .sees("1 move left");
}

#[test]
fn a_match_is_saved_under_a_name_and_can_be_deleted() {
    let mut user = stepped();
    user.press(Key::Escape)
        .click("save_as")
        .press(Key::Control('a'))
        .keys("../Friday\n")
        .sees("Saved as “../Friday”.");
    user.click("leave").click("saves_and_replays").click_text("../Friday").click("delete").click("yes");
    assert_eq!(saves_of(&user).len(), 1, "only the autosave is left");
}

#[test]
fn a_damaged_save_is_refused_and_its_previous_copy_is_offered() {
    let mut user = stepped().come_back();
    user.click("continue").keys("l");
    let mut user = user.come_back();
    fs::write(&saves_of(&user)[0], "{").unwrap();
    user.click("continue").sees("This save cannot be opened").click("yes").sees("YOUR TURN Ada");
}

#[test]
fn when_nothing_can_be_written_there_is_a_notice_and_play_goes_on() {
    let mut user = User::at_title();
    fs::write(user.home.path().join("saves"), "a file where the folder should be").unwrap();
    user.click("new_match")
        .click("start")
        .waits_for("The match cannot be saved")
        .keys("s")
        .sees("Spell Book");
}

#[test]
fn a_turn_clock_edited_out_of_range_still_gives_a_match_that_can_be_continued() {
    let user = User::at_title();
    fs::write(user.home.path().join("settings.json"), r#"{"set_up": {"options": {"clock": 9999}}}"#).unwrap();
    let mut user = user.come_back();
    user.click("new_match").click("start");
    user.come_back().click("continue").sees("60:00");
}

#[test]
fn a_save_that_is_dropped_on_the_list_joins_it() {
    let (other, mut user) = (stepped().come_back(), User::at_title());
    user.click("saves_and_replays").app.shared.dropped = Some(("notes.json".into(), Some(b"{}".into())));
    user.waits_for("cannot be imported").sees("not a saved match").press(Key::Escape);
    user.app.shared.dropped = Some((saves_of(&other).remove(0), None));
    user.waits_for("Ada and Bo, round 1").click("play_on").sees("1 move left");
}

#[test]
fn a_key_with_a_fixed_use_is_not_bound_to_another() {
    let mut user = User::at_title();
    user.click("settings").click("keys");
    user.click_text("Z").press(Key::Backspace).sees("Backspace is kept for “Start a lesson again”.");
    user.click_text("Z").press(Key::Up).sees("Up is kept for “Step up”.");
    assert_eq!(user.app.shared.settings.keys, Default::default());
}

#[test]
fn a_continued_match_has_the_log_and_the_news_that_it_had() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["call_wolf"]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
    ]);
    let mut user = User::playing(&duel(json!({"pieces": pieces}))).impatient();
    let log = |user: &User| {
        user.words().split("COMBAT").nth(1).unwrap().split("LOOKING").next().unwrap().to_owned()
    };
    let before = log(user.keys("s\nl").click("end_turn").keys("\n\n").sees("ROUND 2"));
    assert!(before.trim().starts_with("ROUND 1 Ada"), "{before}");
    let mut user = user.come_back();
    user.app.shared.settings.curtain = true;
    user.click("continue").sees("Pass to Ada").keys("\n");
    assert_eq!(log(&user), before);
}
