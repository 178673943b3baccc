//! The real window: its events in, frames and sounds out, and a frame rate that drops when nothing happens.

use super::app::{App, Exit, USUAL_SIZE};
use super::gpu::Gpu;
use super::input::{Button, Input, Key};
use super::paint::{LARGEST_BATCH, vec2};
use super::{Launch, clock, theme};
use crate::art::Picture;
use crate::content::Drawings;
use crate::sound::Speaker;
use crate::store::Store;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::conf::{Conf, Icon};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};
use macroquad::prelude::{
    clear_background, get_dropped_files, is_quit_requested, next_frame, prevent_quit, set_fullscreen,
};
use std::cell::RefCell;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

/// Frames a second, by the seconds for which nothing has happened.
const PACES: [(f64, f64); 3] = [(1., 60.), (6., 24.), (f64::INFINITY, 7.)];

pub fn open(launch: Launch) -> Result<(), String> {
    open_with(launch, std::thread::sleep)
}

/// `rest` is called after each frame, with the time until the next is due.
pub fn open_with(launch: Launch, rest: impl FnMut(Duration) + 'static) -> Result<(), String> {
    let app = App::new(launch, Store::per_user()).map_err(|problems| problems.to_string())?;
    // macroquad keeps buffers of the full size for every draw call that it has ever needed at once.
    let conf = macroquad::conf::Conf {
        miniquad_conf: configuration(&app),
        draw_call_vertex_capacity: LARGEST_BATCH,
        draw_call_index_capacity: LARGEST_BATCH,
        ..Default::default()
    };
    let ending = Rc::new(RefCell::new(None));
    let told = ending.clone();

    // macroquad reports a missing display by panicking, so that is caught until the window is open.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let game = async move {
        panic::set_hook(usual_hook);
        told.replace(Some(Err(
            "the game stopped on an internal error; the match is in its autosave".to_owned()
        )));
        told.replace(Some(play(app, rest).await));
    };
    panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, game))).ok();
    match ending.take().ok_or(NO_WINDOW)?? {
        Exit::Furtive => std::io::stdout().write_all(include_bytes!("minutes.txt")).or(Ok(())),
        Exit::Plain => Ok(()),
    }
}

const NO_WINDOW: &str = "cannot open a window: there is no display, or it has no OpenGL. \
    The terminal commands need neither; see `arena --help`";

fn configuration(app: &App) -> Conf {
    Conf {
        window_title: "Wizard Arena".to_owned(),
        window_width: USUAL_SIZE.x as i32,
        window_height: USUAL_SIZE.y as i32,
        fullscreen: app.shared.settings.full_screen,
        high_dpi: true,
        sample_count: 0,
        icon: icon(&app.shared.content.drawings),
        ..Conf::default()
    }
}

fn icon(drawings: &Drawings) -> Option<Icon> {
    let pixels = |side| Some(Picture::from("orb").render(drawings, side, side)?.take_demultiplied());
    Some(Icon {
        small: pixels(16)?.try_into().ok()?,
        medium: pixels(32)?.try_into().ok()?,
        big: pixels(64)?.try_into().ok()?,
    })
}

async fn play(mut app: App, mut rest: impl FnMut(Duration)) -> Result<Exit, String> {
    let mut gpu = Gpu::new().map_err(|error| format!("the display cannot run the game's shader: {error}"))?;
    let (mut speaker, subscriber) = (Speaker::open(), register_input_subscriber());
    let (mut last_frame, mut last_stir) = (clock(), clock());
    let mut full_screen = app.shared.settings.full_screen;
    // So that the app is dropped, and its autosave written, before the program ends.
    prevent_quit();
    loop {
        if is_quit_requested() {
            app.quit(Exit::Plain);
        }
        app.shared.dropped = get_dropped_files().pop().and_then(|file| Some((file.path?, file.bytes)));
        let mut inputs = Inputs::default();
        repeat_all_miniquad_input(&mut inputs, subscriber);
        let (now, (width, height), density) = (clock(), window::screen_size(), window::dpi_scale());
        let seconds = (now - std::mem::replace(&mut last_frame, now)) as f32;
        if let Some(exit) = app.frame(vec2(width, height), density, seconds, &inputs.0) {
            return Ok(exit);
        }
        clear_background(theme::NIGHT);
        gpu.present(&mut app.ui, density);
        speaker.use_recordings(&app.shared.content.sounds);
        app.ui.sounds.drain(..).for_each(|sound| speaker.play(sound, app.shared.settings.loudness()));
        if full_screen != app.shared.settings.full_screen {
            full_screen = !full_screen;
            set_fullscreen(full_screen);
        }
        if app.ui.lively || !inputs.0.is_empty() {
            last_stir = now;
        }
        next_frame().await;
        let pace = PACES.iter().find(|(quiet, _)| now - last_stir < *quiet).map_or(60., |&(_, pace)| pace);
        rest(Duration::from_secs_f64((now + 1. / pace - clock()).clamp(0., 1. / pace)));
    }
}

/// Every event in order. Polling would merge and reorder them.
#[derive(Default)]
struct Inputs(Vec<Input>);

impl EventHandler for Inputs {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(Input::Pointer(vec2(x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.0.extend((y != 0.).then_some(Input::Wheel(y.signum() as i8)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let button = if button == MouseButton::Left { Button::Left } else { Button::Right };
        self.0.extend([Input::Pointer(vec2(x, y)), Input::Press(button)]);
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.0.push(Input::Release);
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _: bool) {
        // AltGr is reported as Ctrl and Alt together.
        let key = match letter {
            '\u{1}'..='\u{1a}' if modifiers.ctrl => Key::Control(char::from(b'a' - 1 + letter as u8)),
            _ if letter.is_control() || ('\u{f700}'..='\u{f8ff}').contains(&letter) => return,
            _ if (modifiers.ctrl && !modifiers.alt) || modifiers.logo => {
                Key::Control(letter.to_ascii_lowercase())
            }
            _ => Key::Char(letter),
        };
        self.0.push(Input::Key { key, shift: modifiers.shift });
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, repeat: bool) {
        use KeyCode as Code;
        const KEYPAD: [Code; 10] = [
            Code::Kp0,
            Code::Kp1,
            Code::Kp2,
            Code::Kp3,
            Code::Kp4,
            Code::Kp5,
            Code::Kp6,
            Code::Kp7,
            Code::Kp8,
            Code::Kp9,
        ];
        const FUNCTION: [Code; 10] = [
            Code::F1,
            Code::F2,
            Code::F3,
            Code::F4,
            Code::F5,
            Code::F6,
            Code::F7,
            Code::F8,
            Code::F9,
            Code::F10,
        ];
        let number = |codes: [Code; 10]| {
            (0..).zip(codes).find(|&(_, listed)| listed == code).map(|(number, _)| number)
        };
        let key = match code {
            // A key held a moment too long must not end the next player's turn too.
            Code::Enter | Code::KpEnter => (!repeat).then_some(Key::Enter),
            Code::Escape => (!repeat).then_some(Key::Escape),
            Code::Tab => Some(Key::Tab),
            Code::Backspace => Some(Key::Backspace),
            Code::Up => Some(Key::Up),
            Code::Down => Some(Key::Down),
            Code::Left => Some(Key::Left),
            Code::Right => Some(Key::Right),
            Code::Home => Some(Key::Home),
            Code::End => Some(Key::End),
            Code::PageUp => Some(Key::PageUp),
            Code::PageDown => Some(Key::PageDown),
            _ => number(KEYPAD).map(Key::Keypad).or(number(FUNCTION).map(|number| Key::Function(number + 1))),
        };
        self.0.extend(key.filter(|_| !modifiers.alt).map(|key| Input::Key { key, shift: modifiers.shift }));
    }

    fn key_up_event(&mut self, _: KeyCode, _: KeyMods) {
        self.0.push(Input::KeyUp);
    }
}
