//! Goals, speech, rivals and the draft, played by clicks.

use crate::ui::input::Key;
use crate::ui::tests::layout::{PHONE, inspect, inspect_on};
use crate::ui::tests::{User, duel};
use serde_json::{Value, json};

fn errand(more: Value) -> Value {
    let mut scenario = duel(json!({
        "sides": [{"name": "Ada"}, {"name": "Bo", "seat": "apprentice"}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 2]},
            {"creature": "villager", "side": 0, "at": [0, 0], "tag": "miller"},
            {"creature": "wizard", "side": 1, "at": [8, 2]},
        ],
        "objectives": [
            {"side": 0, "goal": "reach", "at": [1, 2], "rounds": 1},
            {"side": 0, "goal": "protect", "tag": "miller", "optional": true},
            {"side": 1, "goal": "hold", "at": [4, 4], "radius": 1, "rounds": 3},
        ],
        "script": [{"when": "round", "round": 1, "do": [{"do": "say", "who": "miller", "words": "Hurry."}]}],
    }));
    more.as_object().into_iter().flatten().for_each(|(key, value)| scenario[key] = value.clone());
    scenario
}

#[test]
fn goals_and_speech_show_on_every_screen_and_the_end_says_why() {
    let mut user = User::playing(&errand(json!({})));
    inspect(&mut user).sees("Protect the miller").sees("last round").sees("held 0 of 3").sees("Hurry.");
    let (speech, board) = (user.find("speech"), user.find("board"));
    assert!(!speech.overlaps(&board));
    user.click_square(1, 2).waits_for("Goal met").waits_for("Ada did what was asked: Bring your wizard");
    inspect_on(&mut user, &[PHONE]);
}

#[test]
fn speech_takes_no_key_and_a_missed_deadline_is_named() {
    let mut user = User::playing(&errand(json!({}))).impatient();
    user.sees("Hurry.").click("end_turn");
    if user.app.ui.widgets().iter().any(|(id, _)| id == "yes") {
        user.click("yes");
    }
    user.waits_for("Ada ran out of time: Bring your wizard");
}

#[test]
fn goals_that_do_not_fit_are_on_further_pages() {
    let goal = |n| json!({"side": 0, "goal": "survive", "rounds": 5, "words": format!("Outlast the siege numbered {n}")});
    let mut user = User::playing(&errand(json!({"objectives": Vec::from_iter((0..12).map(goal))})));
    inspect_on(&mut user, &[PHONE]).on(PHONE).frame(&[]);
    let mut seen = user.words();
    for _ in 0..4 {
        seen += &user.click("more_goals").words();
    }
    assert!((0..12).all(|n| seen.contains(&format!("numbered {n}"))), "{seen}");
}

#[test]
fn a_rival_is_picked_remembered_saved_and_met_again() {
    let mut user = User::at_title().impatient();
    let rival = user.app.shared.content.rivals[0].clone();
    inspect(user.click("new_match").click("rival_1")).click(&format!("rival_{}", rival.id));
    user.sees(&rival.name).click("start");
    assert!(rival.lines.greeting.iter().any(|line| user.words().contains(line)), "{}", user.words());
    let mut user = user.come_back();
    let shared = &user.app.shared;
    assert_eq!(shared.settings.set_up.rival(1, &shared.content), Some(&rival));
    user.click("continue");
    assert!(rival.lines.greeting.iter().any(|line| user.words().contains(line)), "{}", user.words());
}

#[test]
fn a_draft_is_begun_by_hand_and_finished_by_the_computer() {
    let mut user = User::at_title().impatient();
    user.click("new_match").click("draft").click("start").waits_for("Aldric’s pick");
    inspect(&mut user);
    let free = user.app.ui.widgets().iter().filter(|(id, _)| id.starts_with("pick_")).count();
    for place in 0..3 {
        user.click(&format!("pick_{place}"));
    }
    assert!(free > 8);
    inspect(user.click("pick_the_rest")).sees("The hands are picked").press(Key::Enter).sees("YOUR TURN");
}
