//! Wounds, Duel and their terrain, as the window shows and plays them.

use super::layout::inspect;
use super::*;

/// The first side has `mine` on (3, 2), with an orc before it on (4, 2).
fn facing(combat: &str, mut mine: Value, more: &[Value]) -> User {
    (mine["side"], mine["at"]) = (0.into(), json!([3, 2]));
    let mut scenario = duel(json!({"combat": combat}));
    let orc = json!({"creature": "orc", "side": 1, "at": [4, 2], "guard": "upper", "defence": 0});
    scenario["pieces"].as_array_mut().unwrap().extend([mine, orc].into_iter().chain(more.iter().cloned()));
    let mut user = User::playing(&scenario).impatient();
    user.click_square(3, 2);
    user
}

#[test]
fn the_style_is_chosen_at_set_up_and_remembered() {
    let mut user = User::at_title();
    user.click("new_match").click("duel").click("start").sees("Energy");
    user.come_back().click("new_match").click("start").sees("Guard high");
}

#[test]
fn a_forecast_does_not_hide_the_striker() {
    let below = json!({"creature": "golem", "side": 1, "at": [3, 3]});
    let mut user = facing("wounds", json!({"creature": "goblin"}), &[below]);
    user.size = vec2(1280., 1000.);
    user.frame(&[]);
    user.point_at(3, 3);
    let (bubble, _) = user.app.ui.written.iter().find(|(_, text)| text.contains("% for ")).unwrap();
    assert!(bubble.y > user.square(3, 3).y);
    assert!(!user.words().contains("0% to kill"));
}

#[test]
fn an_item_on_the_floor_says_what_it_does() {
    let mut user = User::playing(&duel(json!({"items": [{"item": "helm", "at": [5, 1]}]}))).impatient();
    inspect(user.point_at(5, 1)).sees("Helm").sees("defence").sees("pick it up");
}

#[test]
fn nobody_is_told_to_walk_to_an_item_under_a_shade() {
    let shade = json!({"kind": "shade", "side": 1, "creature": "orc", "at": [5, 1]});
    let mut user =
        User::playing(&duel(json!({"items": [{"item": "helm", "at": [5, 1]}], "features": [shade]})));
    assert!(
        !user.point_at(5, 1).sees("End a turn beside it to pick up: Helm.").words().contains("Walk over")
    );
}

#[test]
fn the_book_opens_at_the_spell_that_a_hint_advises() {
    let mut scenario = duel(json!({"sides": [{}, {"seat": "apprentice"}]}));
    scenario["pieces"][0]["spells"] = json!(["call_bat", "lightning"]);
    scenario["pieces"][1]["at"] = json!([3, 2]);
    scenario["pieces"][1]["defence"] = json!(0);
    scenario["pieces"][0]["moves"] = json!(1);
    let mut user = User::playing(&scenario).impatient();
    user.keys("i").waits_for("cast Lightning").keys("s\n");
    assert!(user.find_text("Lightning").x > Layout::new(user.app.ui.screen()).board.right());
}

#[test]
fn wounds_shows_health_shots_and_the_whole_forecast() {
    let user = &mut facing("wounds", json!({"creature": "archer", "health": 2, "ammunition": 3}), &[]);
    inspect(user.point_at(4, 2)).sees("Health 2/").sees("Ammunition 3/").sees("Damage").sees("Kill 0%");
    assert!(!user.words().contains("Guard high"));
    user.keys("f\n").click_square(3, 2).sees("Ammunition 2/");
}

#[test]
fn classic_has_no_gauges_and_nothing_to_guard() {
    let user = &mut facing("classic", json!({"creature": "knight"}), &[]);
    assert!(!user.point_at(4, 2).sees("Chance to kill").words().contains("Health"));
    user.keys("g").sees("no aiming or guarding");
}

#[test]
fn a_click_takes_the_best_aim_unless_another_is_chosen_for_that_blow() {
    let knight = || facing("duel", json!({"creature": "knight"}), &[]);
    inspect(knight().point_at(4, 2)).sees("Aimed low").click_square(4, 2).sees("lower body");
    knight().keys("a").point_at(4, 2).sees("Aimed high").keys("l").sees("upper body").sees("Aim: best");
    knight().click("aim").click_square(4, 2).sees("upper body");
}

#[test]
fn a_piece_guards_by_key_or_by_button() {
    facing("duel", json!({"creature": "knight"}), &[]).keys("r").sees("guards the lower body");
    facing("duel", json!({"creature": "knight"}), &[]).click("guard_high").sees("guards the upper body");
}

#[test]
fn a_dying_friend_is_walked_to_and_helped_and_not_left_without_a_warning() {
    let dying = [json!({"creature": "soldier", "side": 0, "at": [3, 4], "health": -1})];
    let knight = || facing("duel", json!({"creature": "knight"}), &dying);
    knight().click_square(3, 4).sees("helps");
    knight().keys("e").sees("helps");
    knight().keys("\n").sees("Soldier will die for want of help.");
}

#[test]
fn a_path_over_a_trap_is_warned_of() {
    let map = [".........", "##.......", ".!.......", "##.......", "........."];
    let user = &mut User::playing(&duel(json!({"map": map})));
    user.point_at(2, 2).sees("Springs a trap");
    inspect(user.point_at(1, 2)).sees("whoever walks in");
}

#[test]
fn the_editor_overrides_a_derived_number_and_saves_it() {
    let mut user = User::at_title();
    inspect(user.click("editor").click_text("Archer").click("combat")).sees("Lower dexterity");
    let dexterity = |user: &User| {
        let ruleset = &user.app.shared.content.ruleset;
        ruleset.creatures().find_map(|(_, kind)| kind.physique.lower_dexterity)
    };
    assert_eq!(dexterity(&user), None);
    let shown: u16 =
        user.words().rsplit("Lower dexterity ").next().unwrap().split(' ').next().unwrap().parse().unwrap();
    user.click("more").press(Key::Control('s'));
    assert_eq!(dexterity(&user), Some(shown + 1));
}
