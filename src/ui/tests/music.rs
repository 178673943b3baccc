//! Which music is chosen.

use super::{User, duel};
use crate::sound::Music;
use crate::ui::app::Go;
use crate::ui::input::Key;
use crate::ui::scene::Scene;
use crate::ui::soundtrack::Soundtrack;
use serde_json::{Value, json};

/// Somebody at the screen, with their ears open for every frame.
struct Listener(User, Soundtrack);

impl Listener {
    fn playing(changes: Value) -> Listener {
        let mut listener = Listener(User::playing(&duel(changes)), Soundtrack::default());
        listener.hears();
        listener
    }

    fn hears(&mut self) -> Music {
        self.1.follow(self.0.app.scene())
    }

    /// What is heard while a deed is being shown, which must not change, and what is heard after it.
    fn watches(&mut self) -> [Music; 2] {
        let during = self.hears();
        while self.0.app.scene().unwrap().is_busy() {
            assert_eq!(self.hears(), during);
            self.0.frame(&[]);
        }
        [during, self.hears()]
    }
}

fn dungeon(is_in_danger: bool) -> Music {
    Music::Place { id: "dungeon".into(), is_in_danger }
}

/// The two wizards far apart, and a creature of `side`.
fn pieces(creature: &str, side: u8, at: [u8; 2]) -> Value {
    json!([
        {"creature": "wizard", "side": 0, "at": [0, 2]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
        {"creature": creature, "side": side, "at": at},
    ])
}

fn against_the_computer() -> Value {
    json!([{"name": "Ada"}, {"name": "Bo", "seat": "adept"}])
}

#[test]
fn a_battle_has_the_piece_of_its_place_under_any_menu_and_the_title_has_its_own() {
    let mut listener = Listener::playing(json!({"place": "snow"}));
    let snow = Music::Place { id: "snow".into(), is_in_danger: false };
    assert_eq!(listener.hears(), snow);
    listener.0.press(Key::Escape).sees("Settings");
    assert_eq!(listener.hears(), snow);
    listener.0.app.go(Go::TitleAnyway);
    assert_eq!(listener.hears(), Music::Title);
}

#[test]
fn danger_is_heard_only_once_the_move_that_brings_it_has_been_shown() {
    let mut listener = Listener::playing(json!({"pieces": pieces("wolf", 0, [1, 2])}));
    listener.0.click_square(1, 2).click_square(4, 2);
    assert_eq!(listener.watches(), [dungeon(false), dungeon(true)]);
    listener.0.keys("z");
    assert_eq!(listener.hears(), dungeon(false));
}

#[test]
fn a_player_fears_for_their_own_wizard_and_a_watcher_for_any() {
    let hears = |sides, pieces| Listener::playing(json!({"sides": sides, "pieces": pieces})).hears();
    assert_eq!(hears(against_the_computer(), pieces("wolf", 1, [2, 2])), dungeon(true));
    assert_eq!(hears(against_the_computer(), pieces("wolf", 0, [6, 2])), dungeon(false));
    let scenario = duel(json!({"pieces": pieces("wolf", 0, [6, 2])}));
    let board = User::playing(&scenario).app.scene().unwrap().board().clone();
    let replay = Scene::new(board, Vec::new(), false);
    assert_eq!(Soundtrack::default().follow(Some(&replay)), dungeon(true));
}

#[test]
fn an_ending_comes_only_after_the_last_blow_and_stays_under_the_summary() {
    let mut pieces = pieces("wolf", 0, [7, 2]);
    pieces[2]["attack"] = json!(99);
    let mut listener = Listener::playing(json!({"pieces": pieces}));
    listener.0.click_square(7, 2).click_square(8, 2);
    assert_eq!(listener.watches(), [dungeon(true), Music::Victory]);
    listener.0.waits_for("Ada wins!");
    assert_eq!(listener.hears(), Music::Victory);
}

#[test]
fn an_illusion_sounds_as_dangerous_as_the_real_thing_even_to_its_caller() {
    for is_illusion in [false, true] {
        let mut pieces = pieces("wolf", 0, [6, 2]);
        pieces[2]["illusion"] = json!(is_illusion);
        assert_eq!(Listener::playing(json!({"pieces": pieces})).hears(), dungeon(true));
    }
}
