//! The battle, the codex, the summary and the replay, on every device.

use super::layout::{
    DEVICES, Device, LONG_NAME, PHONE, PHONE_ON_SIDE, TABLET, TELEVISION, inspect, inspect_on,
};
use super::*;

const SMALL: [Device; 3] = [PHONE, PHONE_ON_SIDE, TELEVISION];

/// A far quicker look than `inspect`, for going through hundreds of pages.
#[track_caller]
fn assert_nothing_is_cut_short(user: &User) {
    let cut = user.app.ui.lettering.iter().find(|lettering| lettering.is_cut_short);
    assert!(cut.is_none(), "at {}: {}", user.size, user.words());
}

/// Presses `key` with nothing drawn, and gives the words that it leads to.
#[track_caller]
fn turn_with(user: &mut User, key: Key) -> String {
    user.app.ui.is_dry = true;
    user.frame(&[Input::Key { key, shift: false }]);
    assert_nothing_is_cut_short(user);
    user.words()
}

fn with(pieces: &[Value], changes: Value) -> User {
    let mut scenario = duel(changes);
    scenario["pieces"].as_array_mut().unwrap().extend_from_slice(pieces);
    User::playing(&scenario).impatient()
}

#[test]
fn a_battle_fits_with_long_and_foreign_names() {
    let wizard = |side, x| json!({"creature": "wizard", "side": side, "at": [x, 4], "defence": 0});
    let user = &mut User::playing(&duel(json!({
        "sides": [{"name": LONG_NAME, "team": 1}, {"name": "Żaneta"}, {"name": "Мерлин", "team": 1}, {"name": "Bo", "team": 1}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 0], "spells": ["call_wolf"]},
            {"creature": "gold_dragon", "side": 0, "at": [3, 2], "illusion": true, "attack": 99},
            {"creature": "lich", "side": 1, "at": [6, 1]},
            wizard(1, 4), wizard(2, 6), wizard(3, 8),
        ],
        "features": [{"kind": "orb", "side": 0, "at": [0, 0]}, {"kind": "tree", "side": 0, "at": [1, 4]}],
        "round": 21, "closes_at": 25, "clock": 120,
    })))
    .impatient();
    inspect(user.point_at(0, 0));
    inspect(user.point_at(1, 4));
    inspect(user.keys("s"));
    inspect(user.keys("\n"));
    inspect(user.press(Key::Escape).press(Key::Escape).keys("\n").sees("End the turn?"));
    inspect(user.press(Key::Escape).press(Key::Escape));
    inspect(user.click("save_as"));
    inspect(user.press(Key::Escape).press(Key::Escape).keys("\t").point_at(6, 1));
    inspect(user.click_square(4, 4).waits_for("THE FALLEN"));
    inspect(user.click("watch_replay"));
    inspect(user.waits_for("is out").point_at(6, 1));
}

#[test]
fn every_spell_fits_in_the_book_on_either_side_of_a_lone_page() {
    let spells: Vec<&String> = CONTENT.ruleset.spells().map(|(_, spell)| &spell.id).collect();
    let mut scenario = duel(json!({"sides": [{}, {"seat": "apprentice"}]}));
    scenario["pieces"][0]["spells"] = json!(spells);
    let user = &mut User::playing(&scenario).impatient();
    inspect(user.keys("s"));
    for (device, keys) in [(DEVICES[0], &[][..]), (PHONE, &[]), (TELEVISION, &[Key::Right, Key::Left])] {
        user.on(device);
        for _ in &spells {
            turn_with(user, Key::Down);
            keys.iter().for_each(|&key| _ = turn_with(user, key));
        }
    }
}

#[test]
fn every_page_of_the_codex_fits() {
    let user = &mut User::at_title();
    user.click("codex");
    for _chapter in 0..7 {
        inspect_on(user, &[DEVICES[0], TABLET, PHONE_ON_SIDE, TELEVISION, PHONE])
            .on(PHONE)
            .click("turn_page");
        inspect_on(user, &[PHONE]).click("turn_page");
        for device in [DEVICES[0], TELEVISION] {
            let first = turn_with(user.on(device), Key::Char('j'));
            while turn_with(user, Key::Char('j')) != first {}
        }
        user.press(Key::Right);
    }
}

#[test]
fn the_curtain_its_news_and_a_hint_fit() {
    let mut scenario = duel(json!({"sides": [{"name": "Ada"}, {"name": LONG_NAME}]}));
    scenario["pieces"][0]["spells"] = json!(["call_wolf"]);
    let user = &mut User::playing(&scenario).impatient();
    inspect(user.keys("i").waits_for("Cast a spell of your choice"));
    user.keys("s\nl\n").app.shared.settings.curtain = true;
    inspect(user.waits_for("Pass to"));
    inspect(user.click("i_am_ready").sees("While you were away"));
}

#[test]
fn a_duel_fits_with_its_buttons_gauges_and_odds_by_mouse_and_by_touch() {
    let pieces = [
        json!({"creature": "archer", "side": 0, "at": [3, 2]}),
        json!({"creature": "vampire", "side": 1, "at": [4, 1]}),
        json!({"creature": "orc", "side": 1, "at": [4, 2], "guard": "upper"}),
    ];
    let user = &mut with(&pieces, json!({"combat": "duel"}));
    inspect(user.click_square(3, 2).point_at(4, 1));
    inspect(user.point_at(4, 2).sees("Damage")).app.ui.set_by_touch(true);
    inspect(user);
    for device in SMALL {
        user.on(device).sees("Damage");
        assert!(user.find("guard_low").bottom() <= user.find("board").y);
    }
}

#[test]
fn the_choice_of_an_item_fits() {
    let mut scenario = duel(json!({"combat": "wounds"}));
    scenario["pieces"][0]["spells"] = json!(["rust"]);
    scenario["pieces"][1]["items"] = json!([{"item": "helm"}, {"item": "amulet"}]);
    let user = &mut User::playing(&scenario).impatient();
    inspect(user.keys("s\n\n").sees("Which item?"));
    user.on(PHONE).click_text("Helm").sees("Helm crumbles");
    assert!(!user.words().contains("Which item?"));
}

#[test]
fn every_step_of_every_lesson_shows_whole_by_mouse_and_by_touch() {
    for (_, lesson) in Content::tutorial().unwrap().scenarios.iter() {
        let steps: Vec<Value> = lesson.lesson.iter().map(|step| json!({"say": step.say})).collect();
        let user = &mut User::playing(&duel(json!({"name": lesson.name, "lesson": steps})));
        for _ in &lesson.lesson {
            for by_touch in [true, false] {
                user.app.ui.set_by_touch(by_touch);
                for device in [DEVICES[0], TABLET, PHONE, PHONE_ON_SIDE, TELEVISION] {
                    let strip = user.on(device).find("lesson");
                    assert_nothing_is_cut_short(user);
                    let mut panes = user.app.ui.panes().iter();
                    let scrolls = panes.any(|pane| pane.hidden > 0. && strip.contains(pane.view.center()));
                    assert!(!scrolls, "{device:?}: {}", user.words());
                }
            }
            turn_with(user.on(DEVICES[1]), Key::Enter);
        }
    }
    let user = &mut User::playing(
        &serde_json::from_str(include_str!("../../../assets/lessons/2_call.json")).unwrap(),
    );
    inspect(inspect(user).keys("s"));
}

#[test]
fn the_log_has_ten_lines_on_a_laptop_and_is_one_tap_away_on_a_small_screen() {
    let wizard =
        |side, x| json!({"creature": "wizard", "side": side, "at": [x, 2], "spells": vec!["meditate"; 6]});
    let user = &mut with(&[], json!({"pieces": [wizard(0, 0), wizard(1, 8)]}));
    user.app.ui.is_dry = true;
    for _ in 0..10 {
        user.keys("s\n\n");
    }
    let lines =
        |user: &User| user.words().matches("casts Meditate").count() + user.words().matches("ROUND").count();
    assert!(lines(user) >= 10, "{}", user.words());
    for device in SMALL {
        let before = lines(user.on(device));
        assert!(lines(inspect_on(user.click("show_log"), &[device])) > before.max(3), "{}", user.words());
        user.click("show_log").sees("Moving");
    }
}

#[test]
fn a_phone_starts_close_enough_to_tap_and_follows_the_selected_piece() {
    let mut scenario = duel(json!({"map": vec![".".repeat(25); 17]}));
    let far = [("wolf", 0, 22), ("orc", 1, 23)]
        .map(|(kind, side, x)| json!({"creature": kind, "side": side, "at": [x, 14]}));
    scenario["pieces"].as_array_mut().unwrap().extend(far);
    for device in [PHONE, PHONE_ON_SIDE] {
        let user = &mut User::playing(&scenario).impatient();
        user.on(device).click("next").wait(2).app.ui.set_by_touch(true);
        let board = user.find("board");
        // Points 40 apart miss no square that is at least so large.
        let points = (0..(board.w / 40.) as u8).flat_map(|x| (0..(board.h / 40.) as u8).map(move |y| (x, y)));
        let is_on_orc = |&(x, y): &(u8, u8)| {
            user.app.ui.move_pointer(board.point() + 40. * vec2(x.into(), y.into()) + 20.);
            user.on(device).words().contains("Chance to kill")
        };
        assert!(points.filter(is_on_orc).count() >= 1, "{device:?}");
    }
}
