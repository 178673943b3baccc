//! Playing with fingers.

use super::{User, duel};
use crate::ui::events::Fingers;
use crate::ui::input::{Button, Input, Key};
use crate::ui::paint::{Vec2, vec2};
use serde_json::json;

impl User {
    fn touch(&mut self, gesture: impl FnOnce(&mut Fingers) -> Vec<Vec<Input>>) -> &mut User {
        self.app.ui.set_by_touch(true);
        for inputs in gesture(&mut Fingers::default()) {
            self.frame(&inputs);
        }
        self
    }

    /// Rests a finger at `at`, and lifts it.
    fn hold(&mut self, at: Vec2, seconds: f64) -> &mut User {
        self.touch(|fingers| vec![fingers.press(7, at, 0.), fingers.wait(seconds), fingers.lift(7)])
    }

    fn tap(&mut self, id: &str) -> &mut User {
        self.hold(self.find(id).center(), 0.1)
    }

    fn tap_square(&mut self, x: i16, y: i16) -> &mut User {
        self.hold(self.square(x, y), 0.1)
    }

    fn swipe(&mut self, from: Vec2, by: Vec2) -> &mut User {
        self.touch(|fingers| {
            vec![
                fingers.press(7, from, 0.),
                fingers.slide(7, from + by, 1.),
                fingers.wait(9.),
                fingers.lift(7),
            ]
        })
    }

    /// Ada's pieces in the autosave: where each is, and whether it is an illusion.
    fn pieces_saved(self) -> Vec<(i16, i16, bool)> {
        let user = self.come_back();
        let saves = &user.app.shared.saves;
        let state = saves.load(&saves.latest_unfinished().unwrap().path).unwrap();
        let view = state.active_view();
        let pieces = view.board.pieces_of(view.side);
        pieces.map(|piece| (piece.at.x, piece.at.y, view.is_illusion(piece))).collect()
    }
}

fn caller() -> User {
    let ada = json!({"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["call_wolf"]});
    User::playing(&duel(json!({"pieces": [ada, {"creature": "wizard", "side": 1, "at": [8, 2]}]})))
        .impatient()
}

#[test]
fn a_square_is_walked_to_only_by_two_taps_in_a_row() {
    let after = |taps: &[(i16, i16)]| {
        let mut user = caller();
        taps.iter().for_each(|&(x, y)| _ = user.tap_square(x, y));
        user.pieces_saved()
    };
    assert_eq!(after(&[(1, 2)]), [(0, 2, false)]);
    assert_eq!(after(&[(1, 2), (1, 1), (1, 2)]), [(0, 2, false)]);
    assert_eq!(after(&[(1, 2), (1, 1), (1, 1)]), [(1, 1, false)]);
}

#[test]
fn a_tap_opens_a_spell_and_a_second_takes_it() {
    let mut user = caller();
    user.tap("book");
    let row = user.app.ui.written.iter().find(|(_, text)| text == "Call Wolf").unwrap().0.center();
    user.hold(row, 0.1).sees("Illusion: long press");
    user.hold(row, 0.1).sees("Tap twice on a lit square");
}

#[test]
fn a_long_press_bluffs() {
    let mut user = caller();
    let beside = user.square(1, 2);
    user.tap("book").tap("cast").hold(beside, 0.6);
    assert_eq!(user.pieces_saved(), [(0, 2, false), (1, 2, true)]);
}

#[test]
fn a_swipe_scrolls_a_list_and_presses_nothing() {
    let mut user = User::at_title();
    user.swipe(user.find("codex").center(), vec2(30., 0.)).sees("New match").tap("codex");
    let (before, row) = (user.words(), user.find_text("Bear").center());
    user.swipe(row, vec2(0., -200.));
    assert_ne!(user.words(), before);
    user.swipe(row, vec2(0., 200.));
    assert_eq!(user.words(), before);
}

#[test]
fn a_swipe_scrolls_the_log_as_far_as_its_first_line() {
    let spells = json!(["call_wolf", "call_bear", "call_orc", "call_ogre", "call_elf", "call_bat"]);
    let wizard = |side, x| json!({"creature": "wizard", "side": side, "at": [x, 2], "spells": spells});
    let mut user = User::playing(&duel(json!({"pieces": [wizard(0, 1), wizard(1, 7)]}))).impatient();
    for way in ["k", "k", "j", "j", "h", "h", "y", "y", "b", "b"] {
        user.keys("s").frame(&[Input::Key { key: Key::Enter, shift: true }]);
        user.keys(way).keys("\n");
    }
    let log = user.find("log").center();
    assert!(!user.sees("ROUND 6").words().contains("ROUND 1"));
    user.swipe(log, vec2(0., 900.)).sees("ROUND 1").sees("Bo calls");
    assert!(!user.words().contains("ROUND 6"));
    user.swipe(log, vec2(0., -900.)).sees("ROUND 6");
}

#[test]
fn a_pinch_turns_the_wheel_and_ends_in_no_tap() {
    let mut fingers = Fingers::default();
    fingers.press(1, vec2(0., 0.), 0.);
    fingers.press(2, vec2(100., 0.), 0.);
    assert_eq!(fingers.slide(2, vec2(110., 0.), 1.), []);
    assert_eq!(fingers.slide(2, vec2(130., 0.), 1.), [Input::Pointer(vec2(65., 0.)), Input::Wheel(1)]);
    assert_eq!(fingers.slide(2, vec2(90., 0.), 1.), [Input::Pointer(vec2(45., 0.)), Input::Wheel(-1)]);
    assert_eq!([fingers.wait(9.), fingers.lift(2), fingers.lift(1)].concat(), []);
    fingers.press(1, vec2(5., 5.), 10.);
    fingers.slide(1, vec2(25., 5.), 3.);
    assert!(fingers.lift(1).contains(&Input::Press(Button::Left)), "a fine screen allows more of a tremble");
}
