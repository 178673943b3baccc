//! A campaign, from the lobby to an ending.

use super::layout::{DEVICES, PHONE, PHONE_ON_SIDE, inspect, inspect_on};
use super::*;
use crate::campaign::tests::guides_story;
use crate::campaign::{Journey, ProgressStore};
use crate::mods::tests::write;

/// Somebody at the title with the guide's story as the only campaign, each of whose missions is won in one turn.
fn with_story() -> User {
    let mut user = User::at_title().impatient();
    let folder = user.app.shared.store.mods_folder().join("story");
    let quick = duel(json!({"objectives": [{"side": 0, "goal": "survive", "rounds": 1}]}));
    for (name, text) in guides_story() {
        let mut json: Value = serde_json::from_str(text).unwrap();
        if name.starts_with("missions") {
            (json["map"], json["pieces"], json["objectives"]) =
                (quick["map"].clone(), quick["pieces"].clone(), quick["objectives"].clone());
            (json["sides"][1]["horde"], json["script"]) = (json!(false), json!([]));
        }
        write(&folder, name, json.to_string());
    }
    for shipped in &CONTENT.campaigns {
        write(&folder, &format!("campaigns/{}.json", shipped.id), r#"{"remove": true}"#);
    }
    user.app.shared.enable_mod(&folder);
    user.frame(&[]);
    user
}

impl User {
    fn passes(&mut self) -> &mut User {
        self.waits_for("YOUR TURN").click("end_turn");
        if self.words().contains("End the turn?") {
            self.click("yes");
        }
        self
    }

    fn wins_the_mission(&mut self) -> &mut User {
        self.passes().waits_for("Victory")
    }
}

#[test]
fn a_story_is_played_to_its_ending_and_every_screen_fits() {
    let user = &mut with_story();
    inspect(user.click("campaign").sees("The Flour Thief")).click("difficulty_soft").click("begin");
    inspect(user.sees("Daily Bread").sees("0 of 3")).click("mission_flour_bakery").sees("Further along");
    inspect(
        user.click("set_out")
            .click("mission_flour_mill")
            .click("set_out")
            .sees("Half my flour")
            .sees("Survive 1 round"),
    );
    inspect(user.click("fight").wins_the_mission()).click("onward");
    inspect(user.sees("his savings"))
        .click("answer_0")
        .sees("He looks relieved")
        .sees("Decent +3")
        .click("onward");
    inspect(user.sees("Call Knight")).click("offer_0").sees("Upright +4").sees("1 of 3");
    inspect(user.click("book").sees("Call Knight")).press(Key::Escape);
    user.keys("\n").sees("Only Calls").keys("\n").wins_the_mission().sees("Your socks").keys("\n");
    inspect(user.keys("\n").sees("Against Baron Crumb").sees("Nothing large"))
        .keys("\n")
        .wins_the_mission()
        .keys("\n");
    inspect(user.sees("The Good Loaf").sees("name a bun")).keys("\n").sees("3 of 3");
    assert!(!user.press(Key::Escape).words().contains("Continue"));
    user.click("record")
        .sees("3 of 3 Matches won")
        .sees("3 of 3 Stars")
        .sees("Baron Crumb 1 won")
        .press(Key::Escape);
    user.click("campaign")
        .click("options")
        .click("start_again")
        .click("yes")
        .sees("Undecided")
        .sees("3 of 3");
}

#[test]
fn the_ending_waits_for_a_player_who_leaves_at_the_last_choice() {
    let user = with_story();
    let folder = user.app.shared.store.mods_folder().join("story");
    let choice = json!({"words": "Well?", "answers": [{"words": "Yes"}, {"words": "No"}]});
    let campaign = json!({"name": "Short", "book": ["wall"], "hand": 1, "difficulties": [{"id": "fair", "name": "Fair"}],
        "acts": [{"name": "One", "missions": [{"id": "flour_mill", "at": [50, 50], "choice": choice}]}],
        "endings": [{"name": "All Over", "lines": [{"words": "That was that."}]}]});
    write(&folder, "campaigns/flour.json", campaign.to_string());
    let mut user = user.come_back().impatient();
    user.click("campaign").click("begin").click("set_out").click("fight").wins_the_mission().click("onward");
    user.sees("Well?").click("leave").click("campaign").click("answer_0").sees("That was that.");
}

#[test]
fn the_chosen_spells_are_dealt_and_a_mission_resumes_and_can_be_given_up_and_tried_again() {
    let mut user = with_story();
    user.click("campaign").click("begin").click("set_out").click("choose_spells");
    inspect(user.click("page_1").sees("Take 1 more")).click("take").sees("Take 1 more");
    user.click("page_3").click("take").click("fight").waits_for("YOUR TURN").keys("l");
    let mut user = user.come_back().impatient();
    user.click("continue").sees("1 move left").click("book").sees("Wall");
    assert!(!user.words().contains("Call Bear"));
    user.press(Key::Escape).click("menu").click("give_up").click("yes").waits_for("Defeat");
    inspect(&mut user).click("retry").click("fight").sees("2 moves left");
}

#[test]
fn a_window_that_another_has_overtaken_counts_nothing() {
    let mut user = with_story();
    user.click("campaign").click("begin");
    let mut other = User::open(Opening::Title, user.home.clone()).impatient();
    other.click("continue").click("set_out").click("fight").wins_the_mission();
    user.click("set_out")
        .click("fight")
        .sees("gone on in another window")
        .click("continue")
        .sees("his savings");
}

#[test]
fn every_shipped_act_briefing_and_choice_fits() {
    let (campaign, ruleset) = (&CONTENT.campaigns[0], &CONTENT.ruleset);
    let (user, devices) = (&mut User::at_title(), [DEVICES[0], PHONE, PHONE_ON_SIDE]);
    let resume = |user: &mut User, journey: &Journey| {
        ProgressStore::new(user.app.shared.store.clone(), campaign).save(journey);
        let go =
            crate::ui::campaign::resume(&user.app.shared.content.campaigns[0].clone(), &mut user.app.shared);
        user.app.go(go);
    };
    inspect_on(user.click("campaign"), &devices);
    for (seed, mission) in (0..).zip(campaign.missions()) {
        let mut journey = Journey::typical(ruleset, campaign, mission, campaign.usual_difficulty(), seed);
        resume(user, &journey);
        inspect_on(user, &devices);
        user.app.go(crate::ui::campaign::try_mission(
            &campaign.id,
            &mission.id,
            journey.clone(),
            &user.app.shared,
        ));
        inspect_on(user, &devices).sees("A trial keeps no progress");
        journey.settle(campaign, mission, 1);
        resume(user, &journey);
        inspect_on(user, &devices);
    }
}

#[test]
fn a_mission_is_lost_as_soon_as_the_player_is_out_though_two_others_are_left() {
    let mut user = with_story();
    let wizard = |side: u8| json!({"creature": "wizard", "side": side, "at": [4 * side, 2], "whole_hand": true, "spells": []});
    let mission = duel(json!({
        "sides": [{}, {}, {}],
        "pieces": [wizard(0), wizard(1), wizard(2)],
        "objectives": [{"side": 0, "goal": "defeat", "rounds": 1}],
    }));
    let folder = user.app.shared.store.mods_folder().join("later");
    write(&folder, "missions/flour_mill.json", mission.to_string());
    user.app.shared.enable_mod(&folder);
    user.frame(&[]);
    user.click("campaign").click("begin").click("set_out").click("fight").passes().waits_for("Try again");
    user.sees("Defeat").click("leave").sees("0 of 3");
}
