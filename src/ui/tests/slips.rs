//! Presses that are doubled, held or late: none may do anything that was not meant.

use super::*;
use crate::session::Saves;

impl User {
    /// Lets twentieths of a second pass, as the gate counts them too.
    pub fn wait(&mut self, frames: u32) -> &mut User {
        (0..frames).for_each(|_| drop(self.hasty_frame(&[])));
        self
    }

    fn hasty_key(&mut self, key: Key) -> &mut User {
        self.hasty_frame(&[Input::Key { key, shift: false }, Input::KeyUp]);
        self
    }

    fn hasty_click(&mut self, at: Vec2, button: Button) -> &mut User {
        self.hasty_frame(&self.clicks(at, button));
        self
    }

    /// Every command of the match, as it is saved.
    pub fn commands(self) -> Value {
        let User { app, home, .. } = self;
        drop(app);
        let save = Saves::new(Store::new(home.path(), Disk)).list().unwrap().remove(0);
        let save: Value = serde_json::from_slice(&std::fs::read(save.path).unwrap()).unwrap();
        let turns = save["turns"].as_array().unwrap().iter().map(|turn| &turn["commands"]);
        turns.chain([&save["this_turn"]]).flat_map(|commands| commands.as_array().unwrap().clone()).collect()
    }
}

#[derive(Clone, Copy)]
enum Step {
    Widget(&'static str, Button),
    Square(i16, i16),
    Key(char),
}

/// Ada has two knights by a troll that neither can kill, so that a doubled blow would be the second one's. Her wolf
/// can kill Bo in three rounds.
fn skirmish(changes: Value) -> User {
    let mut scenario = duel(changes);
    scenario["pieces"] = json!([
            {"creature": "wizard", "side": 0, "at": [3, 1], "spells": ["call_wolf", "call_bear", "armageddon"]},
            {"creature": "knight", "side": 0, "at": [5, 3], "attack": 0},
            {"creature": "knight", "side": 0, "at": [5, 4], "attack": 0},
            {"creature": "wizard", "side": 1, "at": [8, 0], "spells": ["call_wolf"], "defence": 0},
            {"creature": "troll", "side": 1, "at": [6, 4], "defence": 99},
    {"creature": "wolf", "side": 0, "at": [0, 0], "attack": 99, "full_moves": 3},
        ]);
    let mut user = User::playing(&scenario);
    user.app.shared.settings.curtain = false;
    user.frame(&[]);
    user
}

/// Plays `script` with each press made `times` over, `gap` frames apart. Returns the commands and the last screen.
fn play(script: &[Step], curtain: bool, times: usize, gap: u32) -> (String, Value) {
    let mut user = skirmish(json!({}));
    user.app.shared.settings.curtain = curtain;
    for &step in script {
        user.wait(60);
        let inputs = match step {
            Step::Widget(id, button) => user.clicks(user.find(id).center(), button).to_vec(),
            Step::Square(x, y) => user.clicks(user.square(x, y), Button::Left).to_vec(),
            Step::Key(letter) => vec![Input::Key { key: key_for(letter), shift: false }, Input::KeyUp],
        };
        match gap {
            0 => drop(user.hasty_frame(&inputs.repeat(times))),
            _ => (0..times).for_each(|_| drop(user.wait(gap - 1).hasty_frame(&inputs))),
        }
    }
    (user.wait(120).words(), user.commands())
}

fn assert_doubling_changes_nothing(script: &[Step], curtain: bool, commands: usize) {
    let careful = play(script, curtain, 1, 1);
    assert!(careful.0.contains("wins!"), "{}", careful.0);
    assert_eq!(careful.1.as_array().unwrap().len(), commands, "{}", careful.1);
    for (times, gap) in [(2, 0), (2, 4), (3, 3)] {
        assert_eq!(play(script, curtain, times, gap), careful, "{times} times, {gap} frames apart");
    }
}

#[test]
fn a_match_by_mouse_is_the_same_with_every_click_doubled() {
    let click = |id| Step::Widget(id, Button::Left);
    let script = [
        click("book"),
        Step::Widget("call_wolf", Button::Right),
        Step::Square(4, 1),
        Step::Square(5, 3),
        Step::Square(6, 4),
        click("end_turn"),
        Step::Square(7, 0),
        click("book"),
        click("call_wolf"),
        Step::Square(6, 0),
        click("end_turn"),
    ];
    let idle = [click("end_turn"), click("yes")];
    let walk = |from, to| [[Step::Square(from, 0), Step::Square(to, 0)], idle, idle].concat();
    let last_blow = [Step::Square(5, 0), Step::Square(6, 1), Step::Square(7, 0)];
    assert_doubling_changes_nothing(&[&script, &walk(0, 3)[..], &walk(3, 5), &last_blow].concat(), false, 14);
}

#[test]
fn a_match_by_keyboard_behind_the_curtain_is_the_same_with_every_key_doubled() {
    // Ada casts, the two end three turns between them, and Bo resigns.
    let keys = |letters: &str| letters.chars().map(Step::Key).collect::<Vec<_>>();
    let resign = ["menu", "seats", "resign"].map(|id| Step::Widget(id, Button::Left));
    let script = [keys("\ns\n\n\n\n\n\n\n\n\n\n\n"), resign.to_vec(), keys("\n")].concat();
    assert_doubling_changes_nothing(&script, true, 5);
}

#[test]
fn escape_on_the_curtain_opens_the_menu_and_shows_nothing() {
    let mut user = skirmish(json!({}));
    user.app.shared.settings.curtain = true;
    user.waits_for("Pass to Ada").press(Key::Escape).sees("Paused").press(Key::Escape).sees("Pass to Ada");
}

#[test]
fn quick_presses_that_differ_and_quick_steps_all_count() {
    let mut user = skirmish(json!({})).impatient();
    user.click_square(5, 3);
    let taps = [Key::Left, Key::Left, Key::Char('z'), Key::Up]
        .map(|key| [Input::Key { key, shift: false }, Input::KeyUp]);
    user.hasty_frame(taps.as_flattened());
    let walked: Vec<Value> =
        user.commands().as_array().unwrap().iter().map(|step| step["to"].clone()).collect();
    assert_eq!(walked, [json!([4, 3]), json!([4, 2])]);
}

#[test]
fn a_double_click_in_a_gallery_does_not_reach_the_form_beneath() {
    for name in ["Bear", "Eagle", "Elf", "Goblin", "Griffin", "Hydra"] {
        let [once, twice] = [1, 2].map(|times| {
            let mut user = User::at_title();
            let at = user.click("editor").find_text(name).center();
            (0..times).for_each(|_| _ = user.wait(2).hasty_click(at, Button::Left));
            (user.words(), user.app.has_unsaved_work())
        });
        assert_eq!(twice, once);
    }
}

#[test]
fn a_held_peek_shows_nothing_of_the_next_players() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
        {"creature": "wolf", "side": 1, "at": [3, 3], "illusion": true},
    ]);
    let mut user = User::playing(&duel(json!({"clock": 5, "pieces": pieces}))).impatient();
    let peek = [Input::Key { key: Key::Char('p'), shift: false }];
    for frame in 0..150 {
        user.hasty_frame(&[Input::Pointer(user.square(3, 3) + Vec2::X * (frame % 2) as f32), peek[0]]);
        assert!(!user.words().contains("Illusion"));
    }
    user.hasty_frame(&[Input::KeyUp]);
    user.wait(6).point_at(3, 2).point_at(3, 3).hasty_frame(&peek);
    user.sees("Illusion");
}

#[test]
fn what_is_pressed_just_after_time_runs_out_is_not_the_next_players() {
    for (curtain, late) in [(false, 1), (false, 15), (true, 1), (true, 15)] {
        let mut user = skirmish(json!({"clock": 5})).impatient();
        user.waits_for("time ran out").app.shared.settings.curtain = curtain;
        let at = user.square(7, 0);
        user.wait(late).hasty_click(at, Button::Left).hasty_key(Key::Left).hasty_key(Key::Enter).wait(20);
        assert_eq!(user.hasty_key(Key::SPACE).words().contains("Pass to Bo"), curtain);
        assert_eq!(user.commands().as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_key_held_into_the_next_turn_does_nothing_until_it_is_pressed_again() {
    let mut user = skirmish(json!({"clock": 5})).impatient();
    user.wait(95).hasty_frame(&[Input::Key { key: Key::Left, shift: false }]);
    for _ in 0..60 {
        user.hasty_frame(&[Input::Key { key: Key::Left, shift: false }]);
    }
    user.sees("time ran out").hasty_frame(&[Input::KeyUp]);
    user.hasty_key(Key::Left);
    assert_eq!(user.commands().as_array().unwrap().len(), 3);
}

#[test]
fn a_key_whose_release_was_lost_works_again() {
    let (mut user, enter) = (skirmish(json!({})).impatient(), [Input::Key { key: Key::Enter, shift: false }]);
    user.hasty_frame(&enter);
    user.sees("End the turn?").wait(30).hasty_frame(&enter);
    assert_eq!(user.commands(), json!([{"do": "end_turn"}]));
}

#[test]
fn a_right_drag_or_a_resting_finger_casts_nothing() {
    let mut user = skirmish(json!({}));
    let (from, to) = (user.square(4, 1), user.square(4, 2));
    user.click("book").click("call_wolf");
    user.frame(&[Input::Pointer(from), Input::Press(Button::Right), Input::Pointer(to), Input::Release]);
    user.press(Key::Escape).app.ui.set_by_touch(true);
    for id in ["armageddon", "cast"] {
        user.frame(&user.clicks(user.find(id).center(), Button::Right));
    }
    user.sees("Spell Book");
    assert_eq!(user.commands(), json!([]));
}

#[test]
fn enter_and_space_on_the_summary_start_no_rematch() {
    let pieces = json!([
        {"creature": "wizard", "side": 0, "at": [0, 2], "attack": 99},
        {"creature": "wizard", "side": 1, "at": [1, 2], "defence": 0},
    ]);
    let mut user = User::playing(&duel(json!({"pieces": pieces})));
    user.keys("l").waits_for("THE FALLEN").hasty_key(Key::Enter).keys(" ").sees("THE FALLEN");
    assert!(!user.keys("\n").words().contains("THE FALLEN"));
    user.keys("\n").sees("THE FALLEN");
}
