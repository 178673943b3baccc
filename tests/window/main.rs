//! The real program in a real window, played with real clicks and keys.
//!
//! These need `Xvfb` and `xdotool`, so they run only when asked: `cargo test --test window -- --ignored`.

#![cfg(unix)]

mod desktop;
mod screen;
mod soak;

use desktop::{Desktop, Game};
use serde_json::{Value, json};

/// Ada bluffs a wolf while her knight walks round a wall, and strikes Bo down in the second round.
fn scenario() -> Value {
    let mut map = ["................."; 11];
    map[5] = ".....#...........";
    json!({
        "seed": 1,
        "map": map,
        "sides": [{"name": "Ada"}, {"name": "Bo"}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [1, 5], "spells": ["call_wolf"]},
            {"creature": "knight", "side": 0, "at": [4, 5], "attack": 99, "full_moves": 3},
            {"creature": "wizard", "side": 1, "at": [9, 5], "defence": 0},
        ],
    })
}

/// The middle of a square of a 17×11 arena in a window of 1280×720.
fn square(x: u32, y: u32) -> (u32, u32) {
    (93 + 48 * x, 116 + 48 * y)
}

fn assert_ada_won_with_a_bluff_standing(game: &Game) {
    let view = game.wait_for("the match to end", |view| view["over"] == true);
    assert_eq!((&view["winners"], &view["round"]), (&json!([0]), &json!(2)));
    let wolf = view["pieces"].as_array().unwrap().iter().find(|piece| piece["creature"] == "wolf").unwrap();
    assert_eq!((&wolf["at"], &wolf["illusion"]), (&json!([2, 5]), &json!(true)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
#[cfg(debug_assertions)]
fn a_scenario_is_won_by_mouse_alone() {
    let desktop = Desktop::start();
    let game = desktop.play(Some(&scenario()));
    desktop.click(desktop.find("book"), 1);
    desktop.click(desktop.find("call_wolf"), 3);
    let end_turn = desktop.find("end_turn");
    for place in [square(2, 5), square(4, 5), square(7, 5), end_turn, end_turn] {
        desktop.click(place, 1);
    }
    for place in [desktop.find("yes"), square(7, 5), square(9, 5)] {
        desktop.click(place, 1);
    }
    assert_ada_won_with_a_bluff_standing(&game);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
#[cfg(debug_assertions)]
fn a_scenario_is_won_by_keyboard_alone_with_no_keypad() {
    let desktop = Desktop::start();
    let mut game = desktop.play(Some(&scenario()));
    desktop.keys("S shift+Return Right u Next l Return, Return, Return, Tab l z l L");
    assert_ada_won_with_a_bluff_standing(&game);
    desktop.keys("exclam");
    assert!(game.output().contains("STANDING COMMITTEE"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
#[cfg(debug_assertions)]
fn a_new_match_is_played_against_the_computer_and_continued_after_quitting() {
    let desktop = Desktop::start();
    let mut game = desktop.play(None);
    desktop.keys("Tab Return, Return, space Return");
    game.wait_for("the computer's turn to end", |view| view["round"] == 2);
    desktop.keys("Q Return");
    assert_eq!(game.output(), "");

    let game = desktop.play(None);
    desktop.keys("Return, space Return");
    game.wait_for("another round", |view| view["round"] == 3);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
#[cfg(debug_assertions)]
fn a_panic_leaves_the_autosave_and_a_report_that_says_where_both_are() {
    let desktop = Desktop::start();
    let mut game = desktop.play(Some(&scenario()));
    desktop.keys("S shift+Return Right");
    let played = game.wait_for("the wolf", |view| view["pieces"].as_array().unwrap().len() == 4);
    let (status, said) = game.crash();
    assert_eq!(status, Some(101), "{said}");
    let path = game.saves.with_file_name("crash-report.txt");
    for words in [said, std::fs::read_to_string(&path).unwrap()] {
        for part in ["a test asked for this", game.saves.to_str().unwrap(), path.to_str().unwrap()] {
            assert!(words.contains(part), "no {part} in: {words}");
        }
    }
    assert_eq!(game.wait_for("the autosave", |_| true), played);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
#[cfg(debug_assertions)]
fn dead_keys_the_clipboard_and_a_russian_layout_work() {
    let desktop = Desktop::start();
    assert!(desktop.run("setxkbmap", "fr"));
    let game = desktop.play(None);
    desktop.click(desktop.find("new_match"), 1);
    desktop.click(desktop.find("name_0"), 1);
    // Those of 34 and 39 are the places of [ and S on an American keyboard.
    desktop.keys("ctrl+a f 34 e t e, ctrl+a ctrl+c, End space ctrl+v");
    desktop.click(desktop.find("start"), 1);
    game.wait_for("the name", |view| view["sides"][0]["name"] == "fête fête");
    assert!(desktop.run("setxkbmap", "ru"));
    desktop.keys("39");
    desktop.find("true_sight");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_there_is_a_clear_message() {
    let home = tempfile::tempdir().unwrap();
    let mut arena = std::process::Command::new(env!("CARGO_BIN_EXE_arena"));
    let output = arena
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("ARENA_HOME", home.path())
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("there is no display") && !message.contains("panicked"), "{message}");
}
