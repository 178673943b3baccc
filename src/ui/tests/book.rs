//! The spell book leaves the board in view, shows where a spell reaches, and keeps its rows still.

use super::layout::{DEVICES, PHONE};
use super::*;
use crate::ui::paint::RectExt;

const HAND: [&str; 5] = ["call_wolf", "call_bear", "lightning", "wall", "meditate"];

/// Of Bo's two orcs, the upper is in plain sight of Ada, and the lower is behind a wall.
fn reader(opponent: &str) -> User {
    let mut user = User::playing(&duel(json!({
        "map": [".........", ".........", "..#......", ".........", "........."],
        "sides": [{"name": "Ada"}, {"name": "Bo", "seat": opponent}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 2], "spells": HAND},
            {"creature": "orc", "side": 1, "at": [2, 0]},
            {"creature": "orc", "side": 1, "at": [4, 2]},
            {"creature": "wizard", "side": 1, "at": [8, 2]},
        ],
    })))
    .impatient();
    user.app.shared.settings.reduced_motion = true;
    user.keys("s");
    user
}

impl User {
    fn highlight(&mut self, spell: &str) -> &mut User {
        self.frame(&[Input::Pointer(self.find(spell).center() * self.app.ui.scale())]);
        self
    }

    /// How many corners of anything are drawn within a square.
    fn marks_on(&self, (x, y): (i16, i16)) -> usize {
        let side = self.square(1, 0).x - self.square(0, 0).x;
        let inside = Rect::around(self.square(x, y), side - 2.5, side - 2.5);
        let vertices = self.app.ui.batches().iter().flat_map(|batch| &batch.vertices);
        vertices.filter(|vertex| inside.contains(vertex.at / self.app.ui.scale())).count()
    }

    fn rows(&self) -> Vec<(String, Rect)> {
        self.app.ui.widgets().iter().filter(|(id, _)| HAND.contains(&id.as_str())).cloned().collect()
    }
}

#[test]
fn the_whole_of_a_usual_arena_shows_beside_the_book_on_every_device() {
    let user = &mut User::playing(&duel(json!({"map": vec![".".repeat(15); 11]})));
    user.keys("s");
    for device in DEVICES {
        let (board, book) = (user.on(device).find("board"), user.find("spell_book"));
        assert!(!board.overlaps(&book), "{device:?}");
        let mut camera = Camera::new(vec2(15., 11.), Vec2::ZERO);
        camera.refit(board, true, None);
        assert!(camera.shows_all() && camera.tile >= 19., "{device:?}: {}", camera.tile);
    }
}

#[test]
fn the_board_marks_where_the_highlighted_spell_can_be_aimed_and_how_far_it_carries() {
    let user = &mut reader("adept");
    let (beside, seen, hidden, in_range) = ((1, 1), (2, 0), (4, 2), (3, 4));
    let squares = [beside, seen, hidden, in_range];
    let mut marks = |spell| squares.map(|at| user.highlight(spell).marks_on(at));
    let (bare, call, bolt) = (marks("meditate"), marks("call_wolf"), marks("lightning"));
    assert!(call[0] > bare[0] && call[1..] == bare[1..], "{call:?} against {bare:?}");
    let [_, on_seen, on_hidden, on_floor] = [0, 1, 2, 3].map(|index| bolt[index] - bare[index]);
    assert!(on_floor > 0 && on_hidden == on_floor && on_seen > on_hidden, "{bolt:?} against {bare:?}");
    assert!(user.point_at(2, 0).words().contains("% Casting"), "the odds: {}", user.words());
}

#[test]
fn a_click_on_a_lit_square_takes_the_spell_up_but_does_not_cast_it() {
    let mut user = reader("adept");
    user.highlight("lightning").click_square(2, 0).sees("Casting Lightning").sees("Bo Orc");
    user.press(Key::Escape).click_square(4, 2).sees("Moving");
    assert_eq!(user.commands(), json!([]));
}

#[test]
fn on_a_shared_screen_the_book_and_the_board_are_the_same_after_a_bluff() {
    let [real, illusory] = [false, true].map(|shift| {
        let mut user = reader("human");
        user.frame(&[Input::Key { key: Key::Enter, shift }, Input::KeyUp]);
        user.frame(&[Input::Key { key: Key::Escape, shift: false }, Input::KeyUp])
    });
    assert!(real == illusory);
}

#[test]
fn no_row_or_button_moves_with_the_highlight_or_when_a_spell_is_spent() {
    for device in [DEVICES[1], PHONE] {
        let user = &mut reader("human");
        let (rows, button) = (user.on(device).rows(), user.find("cast"));
        assert_eq!(rows.len(), HAND.len());
        for spell in HAND {
            assert_eq!((&user.highlight(spell).rows(), user.find("cast")), (&rows, button));
        }
        user.click("call_wolf").keys("l\n\n\n").waits_for("ROUND 2").keys("s").sees("spent");
        let left: Vec<_> = rows.into_iter().filter(|(id, _)| id != "call_wolf").collect();
        assert_eq!(user.rows(), left);
        // The keys start on a spell that is still there.
        user.keys("\n").sees("Casting Call Bear");
    }
}
