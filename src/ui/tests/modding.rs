//! Switching mods on, ordering them, and saving their files while the game runs.

use super::User;
use super::layout::{LONG_NAME, PHONE, inspect};
use crate::mods::tests::write;
use crate::ui::input::Key;

fn give_the_wolf(user: &User, name: &str, attack: &str) {
    write(
        &user.home.path().join("mods").join(name),
        "monsters/wolf.json",
        format!(r#"{{"attack": {attack}}}"#),
    );
}

fn wolfs_attack(user: &User) -> u8 {
    let ruleset = &user.app.shared.content.ruleset;
    ruleset[ruleset.creature_named("wolf").unwrap()].attack
}

#[test]
fn mods_are_switched_on_and_ordered_and_that_is_remembered() {
    let mut user = User::at_title();
    let usual = wolfs_attack(&user);
    give_the_wolf(&user, "first", "11");
    give_the_wolf(&user, "second", "22");
    assert_eq!(wolfs_attack(user.click("mods").keys("\n")), 11);
    assert_eq!(wolfs_attack(user.press(Key::Down).keys("\n")), 22);
    assert_eq!(wolfs_attack(user.click("move_up")), 11);
    let mut user = user.come_back();
    assert_eq!(wolfs_attack(&user), 11);
    assert_eq!(wolfs_attack(user.click("mods").click("first").click("switch")), 22);
    assert_eq!(wolfs_attack(user.click("second").click("switch")), usual);
}

#[test]
fn a_saved_file_is_reloaded_and_a_broken_one_is_listed_until_it_is_mended() {
    let mut user = User::at_title();
    user.click("mods").click("new_mod").sees("new_mod_1").press(Key::Escape);
    assert!(user.app.shared.content.ruleset.creature_named("bog_toad").is_some());
    give_the_wolf(&user, "new_mod_1", "11");
    assert_eq!(wolfs_attack(user.waits_for("reloaded")), 11);
    give_the_wolf(&user, "new_mod_1", "100");
    assert_eq!(wolfs_attack(user.waits_for("from 0 to 99, not 100")), 11);
    let mut user = user.come_back();
    user.sees("Mistakes in your mods");
    give_the_wolf(&user, "new_mod_1", "22");
    assert_eq!(wolfs_attack(user.waits_for("New match")), 22);
}

#[test]
fn a_mod_is_described_exported_and_dropped_on_a_friends_screen() {
    let (mut maker, mut friend) = (User::at_title(), User::at_title());
    give_the_wolf(&maker, "wolves", "11");
    inspect(maker.click("mods").click("describe"))
        .keys("Big wolves")
        .click("author")
        .keys("Ada")
        .click_text("Save");
    maker.frame(&[]);
    maker.sees("By Ada").click("export").sees("Exported as");
    give_the_wolf(&friend, "mine", "22");
    friend.click("mods").keys("\n").app.shared.dropped =
        Some((maker.home.path().join("packs/wolves.zip"), None));
    friend.frame(&[]);
    friend
        .sees("Big wolves")
        .sees("By Ada")
        .sees("1 creature.")
        .sees("mine also gives wolf. This one has the last word.");
    inspect(&mut friend);
    assert_eq!(wolfs_attack(&friend), 11);
    assert_eq!(wolfs_attack(friend.click("delete").keys("y")), 22);
}

#[test]
fn a_mod_that_has_gone_is_shown_as_missing_and_takes_no_other_with_it() {
    let mut user = User::at_title();
    give_the_wolf(&user, "first", "11");
    give_the_wolf(&user, "second", "22");
    user.click("mods").keys("\n").press(Key::Down).keys("\n");
    std::fs::remove_dir_all(user.home.path().join("mods/second")).unwrap();
    assert_eq!(wolfs_attack(user.come_back().click("mods").sees("second").sees("Missing")), 11);
}

#[test]
fn on_a_phone_a_long_list_follows_the_choice_and_tells_of_mistakes() {
    let mut user = User::at_title();
    (10..30).for_each(|number| give_the_wolf(&user, &format!("mod {number}"), "11"));
    give_the_wolf(&user, LONG_NAME, "100");
    user.on(PHONE).click("mods").click("mod 29").click("switch").find("mod 29");
    assert_eq!(wolfs_attack(&user), 11);
    user.click(LONG_NAME).click("switch").sees("Mistakes in your mods").click("close");
    inspect(&mut user).click("mistakes").sees("from 0 to 99");
}
