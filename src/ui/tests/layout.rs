//! Text never overlaps, leaves the screen or is cut short, at any size of window.

use super::*;

const SIZES: [Vec2; 3] = [vec2(1024., 600.), vec2(1280., 720.), vec2(1920., 1080.)];
const LONG_NAME: &str = "Wolfgang Maximilian von Überwald-Smyth";
/// Labels that end in an ellipsis because they open a dialog.
const LEADING_ON: &[&str] = &[
    "Save as…",
    "Hand over or resign…",
    "Resign…",
    "Open…",
    "Add a spell…",
    "Choose a drawing…",
    "Use a PNG or SVG…",
    "Open or new…",
    "Creature…",
    "Shade…",
    "Describe…",
    "Import…",
    "Add…",
    "Add a field…",
    "Drawing…",
    "PNG or SVG…",
];

#[track_caller]
pub fn inspect(user: &mut User) -> &mut User {
    for size in SIZES {
        user.size = size;
        user.frame(&[]);
        let (screen, written) = (user.app.ui.screen(), &user.app.ui.written);
        for (index, (area, text)) in written.iter().enumerate() {
            assert!(screen.combine_with(*area) == screen, "\"{text}\" leaves the screen at {size}");
            let is_a_name = LONG_NAME.contains(text.trim_end_matches('…')) && text != "…";
            assert!(
                !text.ends_with('…') || is_a_name || LEADING_ON.contains(&text.as_str()),
                "\"{text}\" is cut short at {size}: {}",
                user.words()
            );
            let covered = written[..index]
                .iter()
                .find(|(other, _)| other.intersect(*area).is_some_and(|both| both.w > 1. && both.h > 1.));
            assert_eq!(covered, None, "\"{text}\" overlaps it at {size}");
        }
    }
    user.size = USUAL_SIZE;
    user.frame(&[]);
    user
}

#[test]
fn the_menus_fit() {
    let user = &mut User::at_title();
    inspect(user);
    for clicks in [
        &["learn_to_play"][..],
        &["saves_and_replays"],
        &["mods"],
        &["help", "true"],
        &["settings", "keys"],
        &["new_match", "add_a_wizard", "add_a_wizard"],
    ] {
        for id in clicks {
            inspect(user.click(id));
        }
        user.press(Key::Escape);
    }
}

#[test]
fn every_page_of_the_codex_fits() {
    let mut user = User::at_title();
    user.size = SIZES[0];
    user.click("codex");
    for _chapter in 0..7 {
        let first = user.words();
        while user.press(Key::Down).words() != first {
            assert!(!user.words().contains('…'), "{}", user.words());
        }
        inspect(user.press(Key::Right)).size = SIZES[0];
        user.frame(&[]);
    }
}

#[test]
fn a_battle_fits_with_long_and_foreign_names() {
    let wizard = |side, x| json!({"creature": "wizard", "side": side, "at": [x, 4], "defence": 0});
    let spells: Vec<&String> = CONTENT.ruleset.spells().map(|(_, spell)| &spell.id).collect();
    let user = &mut User::playing(&duel(json!({
        "sides": [{"name": LONG_NAME, "team": 1}, {"name": "Żaneta"}, {"name": "Мерлин", "team": 1}, {"name": "Bo", "team": 1}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 0], "spells": spells},
            {"creature": "gold_dragon", "side": 0, "at": [3, 2], "illusion": true, "attack": 99},
            {"creature": "lich", "side": 1, "at": [6, 1]},
            wizard(1, 4), wizard(2, 6), wizard(3, 8),
        ],
        "features": [{"kind": "orb", "side": 0, "at": [0, 0]}, {"kind": "tree", "side": 0, "at": [1, 4]}],
    })))
    .impatient();
    inspect(user.point_at(0, 0));
    inspect(user.point_at(1, 4));
    inspect(user.keys("s").press(Key::PageDown).press(Key::PageDown));
    inspect(user.press(Key::End));
    inspect(user.press(Key::Escape).keys("\n"));
    inspect(user.press(Key::Escape).press(Key::Escape));
    inspect(user.click("save_as"));
    inspect(user.press(Key::Escape).press(Key::Escape).keys("\t").point_at(6, 1));
    inspect(user.click_square(4, 4).waits_for("THE FALLEN"));
    inspect(user.click("watch_replay"));
}
