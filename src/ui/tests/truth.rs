//! The screen says all that is so, and nothing that is not.

use super::layout::inspect;
use super::*;
use crate::store::Backup;
use std::fs;

fn with(pieces: &[Value], changes: Value) -> User {
    let mut scenario = duel(changes);
    scenario["pieces"].as_array_mut().unwrap().extend_from_slice(pieces);
    User::playing(&scenario).impatient()
}

#[test]
fn a_target_that_a_piece_can_walk_to_and_then_shoot_is_shot_by_one_click() {
    let pieces = [
        json!({"creature": "archer", "side": 0, "at": [2, 0]}),
        json!({"creature": "troll", "side": 1, "at": [7, 0]}),
    ];
    let mut user =
        with(&pieces, json!({"map": ["...#.....", ".........", ".........", ".........", "........."]}));
    user.click_square(2, 0).point_at(7, 0).sees("Chance to kill").click_square(7, 0);
    let sorts: Vec<Value> = user.commands().as_array().unwrap().iter().map(|it| it["do"].clone()).collect();
    assert_eq!(sorts, ["move", "fire"]);
}

#[test]
fn the_odds_of_a_spell_at_an_orb_are_told_whole() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [4, 2], "spells": ["lightning"]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
    ]);
    let mut user =
        with(&[], json!({"pieces": pieces, "features": [{"kind": "orb", "side": 1, "at": [8, 2]}]}));
    inspect(user.click("book").click("lightning").point_at(8, 2)).sees("to cast").sees("orb:");
}

#[test]
fn the_board_tells_who_is_a_computer_and_who_an_ally() {
    let sides = json!([{"name": "Ada", "team": 1}, {"name": "Bo", "seat": "archmage"}, {"name": "Cy", "seat": "apprentice", "team": 1}]);
    let mut user = with(&[json!({"creature": "wizard", "side": 2, "at": [4, 0]})], json!({"sides": sides}));
    let team = crate::text::team_name(Some(1));
    inspect(&mut user).sees("Archmage Bo").sees(&format!("Apprentice · {team} Cy"));
    user.point_at(4, 0).sees("Ally of Ada");
}

#[test]
fn a_turn_in_which_every_piece_is_finished_looks_so_after_continue() {
    let mut user = with(&[], json!({}));
    user.keys("ll").sees("Every piece is finished");
    user.come_back().click("continue").sees("Every piece is finished");
}

#[test]
fn a_match_that_was_finished_from_a_named_save_is_not_continued() {
    let mut user = with(&[], json!({}));
    user.press(Key::Escape).click("save_as").press(Key::Control('a')).keys("Friday\n").click("leave");
    user.click("saves_and_replays").click_text("Friday").click("play_on");
    user.press(Key::Escape).click("seats").click("resign").click("yes").waits_for("Bo wins");
    let user = user.come_back();
    for entry in user.app.shared.saves.list().unwrap().into_iter().filter(|entry| !entry.is_finished()) {
        // A clock need not tell apart two files that were written so close together.
        fs::File::options()
            .write(true)
            .open(entry.path)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    assert!(!user.come_back().words().contains("Continue"));
}

#[test]
fn a_replay_shows_hands_only_once_the_match_is_over() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["call_wolf", "wall", "call_wolf"]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
    ]);
    let mut user = with(&[], json!({"pieces": pieces})).come_back();
    assert!(!user.click("saves_and_replays").click_text("Watch").words().contains("Wolf"));
    user.press(Key::Escape).click("continue").press(Key::Escape).click("seats").click("resign").click("yes");
    user.waits_for("THE FALLEN").click("watch_replay").keys(" ").press(Key::Home);
    user.sees("Ada’s Wizard holds Call Wolf ×2, True Sight and Wall.");
}

#[test]
fn a_maps_name_and_description_are_shown_at_the_start_and_in_the_menu() {
    let mut user = with(&[], json!({"name": "The Ford", "description": "Hold it till dusk."}));
    user.sees("The Ford: Hold it till dusk.").wait(150);
    assert!(!user.words().contains("The Ford"));
    inspect(user.press(Key::Escape)).sees("The Ford: Hold it till dusk.");
}

#[test]
fn the_buttons_of_a_duel_cover_no_square() {
    let user = with(&[], json!({"combat": "duel"}));
    assert!(user.find("guard_high").bottom() <= user.find("board").y);
}

#[test]
fn a_backup_brings_everything_and_replaces_nothing_unasked() {
    let mut old = with(&[], json!({}));
    old.keys("vl").press(Key::Escape).click("save_as").press(Key::Control('a')).keys("Friday\n");
    let old = old.come_back();
    let files = walkdir::WalkDir::new(old.home.path()).into_iter().flatten().map(|entry| entry.into_path());
    let bytes =
        old.app.shared.store.back_up(&files.filter(|path| path.is_file()).collect::<Vec<_>>()).unwrap();
    assert!(Backup::is_one(&bytes));

    let mut new = with(&[], json!({}));
    new.press(Key::Escape).click("save_as").press(Key::Control('a')).keys("Friday\n").click("leave");
    let import = |user: &mut User, bytes: &[u8]| {
        user.app.shared.dropped = Some(("backup.json".into(), Some(bytes.to_vec())));
        user.frame(&[]);
    };
    let outside = String::from_utf8_lossy(&bytes).replace("\"settings.json", "\"../settings.json");
    import(new.click("saves_and_replays"), outside.as_bytes());
    import(new.sees("outside the game's own folder").press(Key::Escape), &bytes[..bytes.len() / 2]);
    import(new.sees("damaged").press(Key::Escape), &bytes);
    assert!(!new.sees("other versions of these: settings.json.").app.shared.settings.muted);
    assert!(new.click("yes").sees("Imported 3 files").app.shared.settings.muted);
    assert!(new.home.path().join("settings.json.aside1").exists());
    new.click("saves_and_replays").sees("Friday (2)").find_text("Friday");
}

#[test]
fn a_finished_replay_points_to_the_mistake_and_shows_what_was_better() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2], "spells": []},
        {"creature": "red_dragon", "side": 0, "at": [7, 2]},
        {"creature": "wizard", "side": 1, "at": [8, 2], "spells": []},
    ]);
    let mut user = with(
        &[],
        json!({"map": vec![".".repeat(13); 11], "pieces": pieces, "sides": [{"name": "Ada"}, {"seat": "apprentice"}]}),
    );
    user.keys("\n").keys("\n").waits_for("Round 2").wait(60);
    user.press(Key::Escape).click("seats").click("resign").click("yes");
    inspect(user.waits_for("THE FALLEN").click("watch_replay").waits_for("1 Mistake").click("moment_1"));
    user.sees("A mistake cost Ada").sees("the marked Wizard").sees("Round 1 of");
    assert!(!user.press(Key::Right).words().contains("A mistake"));
    user.press(Key::Tab).sees("A mistake cost Ada");
}
