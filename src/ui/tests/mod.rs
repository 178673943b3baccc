//! The whole interface, played by clicks and keys with no window.

mod battle_layout;
mod book;
mod campaign;
mod clock;
mod editing;
mod gamepad;
mod gauntlet;
mod lag;
pub mod layout;
mod lessons;
mod modding;
mod monkey;
mod motion;
mod music;
mod play;
mod puzzles;
mod record;
mod remembering;
mod scrolling;
mod seats;
mod secrecy;
mod slips;
mod stories;
mod styles;
mod together;
mod touch;
mod truth;
mod typing;
mod variants;

use super::app::{App, Exit, USUAL_SIZE};
use super::input::{Button, Input, Key};
use super::paint::{Batch, Rect, Vec2, vec2};
use super::scene::{Camera, Layout};
use super::settings::Speed;
use super::{Launch, Opening};
use crate::content::{Content, Scenario};
use crate::rules::Square;
use crate::session::MatchState;
use crate::sound::Sound;
use crate::store::{Disk, Store};
use serde_json::{Value, json};
use std::rc::Rc;
use std::sync::LazyLock;
use tempfile::TempDir;

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(&[]).unwrap());

/// Somebody at the screen.
pub struct User {
    pub app: App,
    pub home: Rc<TempDir>,
    pub size: Vec2,
    /// The arena's size in squares, for finding squares on the screen.
    arena: Vec2,
    wraps: bool,
    pub exit: Option<Exit>,
}

/// A scenario of two humans on open floor, with `changes` laid over it.
pub fn duel(changes: Value) -> Value {
    let mut scenario = json!({
        "seed": 1,
        "map": vec!["........."; 5],
        "sides": [{"name": "Ada"}, {"name": "Bo"}],
        "pieces": [{"creature": "wizard", "side": 0, "at": [0, 2]}, {"creature": "wizard", "side": 1, "at": [8, 2]}],
    });
    changes.as_object().into_iter().flatten().for_each(|(key, value)| scenario[key] = value.clone());
    scenario
}

impl User {
    pub fn at_title() -> User {
        User::open(Opening::Title, Rc::new(TempDir::new().unwrap()))
    }

    pub fn playing(scenario: &Value) -> User {
        let scenario: Scenario = CONTENT.ruleset.read("the scenario", scenario).unwrap();
        let arena = Vec2::from(scenario.position.size().map(f32::from));
        let (wraps, state) = (scenario.position.wrap, MatchState::begin(&CONTENT, scenario).unwrap());
        User { arena, wraps, ..User::open(Opening::Match(Box::new(state)), Rc::new(TempDir::new().unwrap())) }
    }

    pub fn open(opening: Opening, home: Rc<TempDir>) -> User {
        let launch = Launch { mods: Vec::new(), opening, centre_on_look: true };
        let app = App::new(launch, Store::new(home.path(), Disk)).unwrap();
        let mut user = User { app, home, size: USUAL_SIZE, arena: Vec2::ONE, wraps: false, exit: None };
        user.frame(&[]);
        user
    }

    /// Quits, and starts the game again on its title screen.
    pub fn come_back(self) -> User {
        let User { app, home, arena, .. } = self;
        drop(app);
        User { arena, ..User::open(Opening::Title, home) }
    }

    pub fn impatient(mut self) -> User {
        self.app.shared.settings.speed = Speed::Instant;
        self
    }

    /// One frame, with inputs that are meant for what is on the screen. Returns what was seen and heard.
    pub fn frame(&mut self, inputs: &[Input]) -> (Vec<Batch>, Vec<Sound>) {
        self.app.gate.is_propped_open = true;
        let seen_and_heard = self.hasty_frame(inputs);
        self.app.gate.is_propped_open = false;
        seen_and_heard
    }

    /// One frame, a twentieth of a second after the last, with no time to look first.
    pub fn hasty_frame(&mut self, inputs: &[Input]) -> (Vec<Batch>, Vec<Sound>) {
        self.exit = self.app.frame(self.size, 1., 0.05, inputs);
        self.app.ui.take_uploads();
        (self.app.ui.batches().to_vec(), self.app.ui.take_sounds())
    }

    pub fn press(&mut self, key: Key) -> &mut User {
        self.frame(&[Input::Key { key, shift: false }, Input::KeyUp]);
        self
    }

    /// Each letter is a key; a line break is Enter.
    pub fn keys(&mut self, letters: &str) -> &mut User {
        letters.chars().map(key_for).fold(self, User::press)
    }

    pub fn clicks(&self, at: Vec2, button: Button) -> [Input; 3] {
        [Input::Pointer(at * self.app.ui.scale()), Input::Press(button), Input::Release]
    }

    /// The last widget on the screen with this id.
    #[track_caller]
    pub fn find(&self, id: &str) -> Rect {
        let widgets = self.app.ui.widgets();
        widgets.iter().rfind(|(known, _)| known == id).unwrap_or_else(|| panic!("no {id} in: {widgets:?}")).1
    }

    #[track_caller]
    pub fn click(&mut self, id: &str) -> &mut User {
        self.scroll_until(|user| user.app.ui.widgets().iter().any(|(known, _)| known == id));
        self.frame(&self.clicks(self.find(id).center(), Button::Left));
        self
    }

    /// The last thing on the screen that reads exactly `words`, for what has only a name, such as a save in a list.
    #[track_caller]
    pub fn find_text(&self, words: &str) -> Rect {
        let found = self.app.ui.written.iter().rfind(|(_, text)| text == words);
        found.unwrap_or_else(|| panic!("no \"{words}\" in: {}", self.words())).0
    }

    #[track_caller]
    pub fn click_text(&mut self, words: &str) -> &mut User {
        self.frame(&self.clicks(self.find_text(words).center(), Button::Left));
        self
    }

    pub fn square(&self, x: i16, y: i16) -> Vec2 {
        let mut camera = Camera::new(self.arena, Vec2::ZERO);
        camera.join_edges(self.wraps);
        // It is not listed while something covers it.
        let listed = self.app.ui.widgets().iter().find(|(id, _)| id == "board").map(|&(_, board)| board);
        camera.frame(listed.unwrap_or(Layout::new(self.app.ui.screen()).board), self.app.ui.scale());
        camera.square(Square::new(x, y)).center()
    }

    pub fn click_square(&mut self, x: i16, y: i16) -> &mut User {
        self.frame(&self.clicks(self.square(x, y), Button::Left));
        self
    }

    pub fn point_at(&mut self, x: i16, y: i16) -> &mut User {
        self.frame(&[Input::Pointer(self.square(x, y) * self.app.ui.scale())]);
        self
    }

    /// All the text on the top layer, in the order that it was drawn.
    pub fn words(&self) -> String {
        self.app
            .ui
            .written
            .iter()
            .map(|(_, text)| text.as_str())
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" .", ".")
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut User {
        assert!(self.words().contains(words), "no \"{words}\" in: {}", self.words());
        self
    }

    #[track_caller]
    pub fn waits_for(&mut self, words: &str) -> &mut User {
        for _ in 0..2000 {
            if self.words().contains(words) {
                break;
            }
            self.frame(&[]);
        }
        self.sees(words)
    }
}

fn key_for(letter: char) -> Key {
    match letter {
        '\n' => Key::Enter,
        '\t' => Key::Tab,
        _ => Key::Char(letter),
    }
}
