//! The turn clock, by the harness's own time.

use super::layout::inspect;
use super::*;

fn timed() -> User {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["lightning"]},
        {"creature": "wizard", "side": 1, "at": [4, 2]},
    ]);
    User::playing(&duel(json!({"clock": 20, "pieces": pieces})))
}

impl User {
    /// Lets time pass in frames of half a second, with the pointer on the move. Returns what was heard.
    fn dawdle(&mut self, seconds: u8) -> Vec<Sound> {
        for _ in 0..2 * seconds {
            self.app.frame(self.size, 1., 0.5, &[Input::Pointer(Vec2::ONE)]);
            self.app.ui.take_uploads();
        }
        self.app.ui.take_sounds()
    }

    fn after(&mut self, seconds: u8) -> &mut User {
        self.dawdle(seconds);
        self
    }
}

#[test]
fn it_counts_true_in_slow_frames_ticks_at_the_last_and_ends_the_turn() {
    let mut user = timed();
    assert!(!user.sees("0:20").dawdle(14).contains(&Sound::Tick));
    let ticks = user.sees("0:06").dawdle(5).into_iter().filter(|&sound| sound == Sound::Tick);
    assert_eq!(ticks.count(), 5);
    inspect(user.sees("0:01"));
    user.after(1).sees("Ada’s time ran out").waits_for("0:20").after(20).sees("Bo’s time ran out");
}

#[test]
fn it_stands_still_under_the_menu_the_help_a_question_and_the_curtain() {
    let mut user = timed();
    for opener in [Key::Escape, Key::Char('?'), Key::Enter] {
        user.press(opener).after(25).press(Key::Escape).sees("0:20");
    }
    user.keys("\n\n").app.shared.settings.curtain = true;
    user.waits_for("Pass to Bo").after(25).keys("\n").sees("0:20");
    assert!(!user.words().contains("ran out"));
}

#[test]
fn it_runs_out_over_an_open_book_or_an_aimed_spell_which_is_kept() {
    for keys in ["s", "s\n"] {
        let mut user = timed().impatient();
        user.keys(keys).sees("Casting").after(20).sees("Ada’s time ran out").sees("Moving");
        user.after(20).keys("s").sees("Lightning");
    }
}

#[test]
fn a_computer_is_not_timed() {
    let sides = json!([{"name": "Ada", "seat": "apprentice"}, {"name": "Bo", "seat": "apprentice"}]);
    let mut user = User::playing(&duel(json!({"clock": 5, "sides": sides})));
    for _ in 0..7 {
        let words = user.after(1).words();
        assert!(!words.contains("ran out") && !words.contains("0:0"), "{words}");
    }
}

#[test]
fn a_saved_match_keeps_the_time_that_was_left() {
    let mut user = timed();
    user.after(8).press(Key::Escape);
    user.come_back().click("continue").sees("0:12").after(12).sees("Ada’s time ran out");
}
