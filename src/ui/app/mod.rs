//! The stack of screens.

mod gate;
mod screen;
mod shared;

pub use screen::{Exit, Go, Screen};
pub use shared::{Shared, Topic};

use super::input::{Input, Key, PadEvent};
use super::keys::Action;
use super::kit::{self, Ui};
use super::modding::Mods;
use super::paint::{ROOMY, Vec2, vec2};
use super::scene::Scene;
use super::screens::{Mistakes, Question, ReplayScreen, SetUpScreen, Title};
use super::settings::{Settings, SettingsFile};
use super::{Launch, Opening};
use crate::content::{Content, Problems};
use crate::host::PadButton;
use crate::session::Saves;
use crate::store::Store;
use gate::{Gate, Press};
use std::cell::LazyCell;

/// The size in units that the screens are designed for.
pub const USUAL_SIZE: Vec2 = vec2(1280., 720.);

/// The pixels in a unit, on a display whose own scaling is `density`, at the player's `percentage`.
fn scale(pixels: Vec2, density: f32, percentage: u8) -> f32 {
    let fit = |size: Vec2| (pixels / size).min_element();
    let fit_either = |wide: Vec2, upright: Vec2| fit(wide).max(fit(upright));
    // A window that is only a little too small keeps the roomy layout.
    let is_roomy = fit(ROOMY) >= 0.85 * density;
    let usual = match is_roomy {
        true => fit(USUAL_SIZE).max(density.min(fit(ROOMY))),
        false => density.min(fit_either(vec2(560., 300.), vec2(320., 480.))),
    };
    let largest = fit_either(vec2(640., 360.), vec2(390., 640.)).max(usual);
    let least = if is_roomy { 0. } else { usual };
    (usual * f32::from(percentage.clamp(50, 200)) / 100.).clamp(least, largest)
}

pub struct App {
    pub ui: Ui,
    pub shared: Shared,
    screens: Vec<Box<dyn Screen>>,
    /// How often the screens have changed, which tells one stage from the next.
    changes: u32,
    pub gate: Gate,
    /// Whether the top screen is the question about unsaved work.
    is_asking: bool,
    stored: SettingsFile,
    exit: Option<Exit>,
}

impl App {
    pub fn new(launch: Launch, store: Store) -> Result<App, Problems> {
        let content = Content::load(&[])?;
        let (mut settings, notice): (Settings, _) = store.read_settings();
        settings.set_up.mend();
        let (ui, saves) = (Ui::new(content.drawings.clone()), Saves::new(store.clone()));
        let stored = SettingsFile::holding(&settings);
        let mut shared = Shared {
            settings,
            content,
            tutorial: LazyCell::new(|| Content::tutorial().expect("the shipped lessons are sound")),
            mods: Mods::new(&store, launch.mods),
            saves,
            store,
            dropped: None,
            chosen: None,
            centre_on_look: launch.centre_on_look,
            notices: Vec::new(),
        };
        if !shared.mods.paths(&shared.settings).is_empty() {
            shared.reload();
        }
        notice.into_iter().for_each(|notice| shared.notify(notice));
        let opening = match launch.opening {
            Opening::Title => Go::Stay,
            Opening::SetUp(names) => Go::open(SetUpScreen::for_friends(names, &shared.settings)),
            Opening::Match(state) => shared.resume(*state),
            Opening::Join(link) => super::together::follow_link(link, &mut shared),
            Opening::Trial { campaign, mission, journey } => {
                super::campaign::try_mission(&campaign, &mission, *journey, &shared)
            }
            Opening::Replay(replay) => Go::open(ReplayScreen::new(*replay)),
        };
        let mut app = App {
            ui,
            shared,
            screens: vec![Box::new(Title::default())],
            changes: 0,
            gate: Gate::default(),
            is_asking: false,
            stored,
            exit: None,
        };
        app.go(opening);
        app.take_up_mods();
        Ok(app)
    }

    /// Acts on `inputs` in order, lets `seconds` pass, and draws. `density` is the display's own scaling.
    pub fn frame(&mut self, pixels: Vec2, density: f32, seconds: f32, inputs: &[Input]) -> Option<Exit> {
        // A frame of more than a few seconds means that the computer was asleep.
        self.ui.begin_frame(seconds.clamp(0., 3.));
        // What is pressed during a slow frame is not pressed any later for that.
        self.gate.pass_time(seconds.clamp(0., 0.15));
        // An animation that starts now has not been running for the whole of a long idle frame.
        let seconds = seconds.clamp(0., if inputs.is_empty() { 0.15 } else { 0.05 });
        let pixels = pixels.max(Vec2::splat(64.));
        let scale = scale(pixels, density, self.shared.settings.scale);
        let mut has_acted = false;
        for &input in inputs {
            if let Input::Pointer(at) = input {
                self.ui.move_pointer(at / scale);
                continue;
            }
            // What the pointer passed over, and the stage that the last input led to, come before a press.
            if self.ui.motion() != Vec2::ZERO || (has_acted && input.is_deliberate()) {
                self.run(pixels, scale, None);
            }
            let meant = kit::pad::translate(&mut self.ui, input);
            self.ui.pad.take_notice().into_iter().for_each(|notice| self.shared.notify(notice));
            if meant.is_some() && self.admits(input) {
                self.run(pixels, scale, meant);
                has_acted = true;
            }
        }
        if self.ui.motion() != Vec2::ZERO {
            self.run(pixels, scale, None);
        }
        if !self.shared.settings.reduced_motion {
            self.ui.advance_animation(seconds);
        }
        self.shared.notices.retain_mut(|notice| {
            notice.seconds -= seconds;
            notice.seconds > 0.
        });
        if let Some(top) = self.screens.last_mut() {
            let go = top.advance(&mut self.ui, &mut self.shared, seconds);
            self.go(go);
        }
        self.shared.watch_mods(seconds);
        self.take_up_mods();
        self.lay_out(pixels, density);
        self.ui.keep_lively(!self.gate.is_open());
        self.store_settings();
        self.exit
    }

    /// Runs the screen with no input, and with no time passing.
    pub fn lay_out(&mut self, pixels: Vec2, density: f32) {
        let scale = scale(pixels, density, self.shared.settings.scale);
        self.run(pixels, scale, None);
        if self.ui.has_scrolled() {
            self.run(pixels, scale, None);
        }
    }

    fn admits(&mut self, input: Input) -> bool {
        let press = match input {
            Input::Press(button) => Press::Click(button, self.ui.pointer()),
            Input::Key { key, .. } => match self.shared.settings.keys.action(key) {
                Some(Action::Hide) => return true,
                action if key == Key::Escape || action.and_then(Action::step).is_some() => {
                    Press::QuickKey(key)
                }
                _ => Press::Key(key),
            },
            Input::Pad(_, PadEvent::Step(key)) => Press::QuickKey(key),
            Input::Pad(_, PadEvent::Press(PadButton::B)) => Press::QuickKey(Key::Escape),
            Input::Pad(_, PadEvent::Press(button)) => Press::Key(Key::Pad(button)),
            Input::KeyUp | Input::Pad(_, PadEvent::Release(_) | PadEvent::Rest) => {
                self.gate.release_key();
                return true;
            }
            _ => return true,
        };
        self.ui.set_double_click(self.gate.is_double(press));
        self.gate.admits(press, self.ui.stage())
    }

    fn run(&mut self, pixels: Vec2, scale: f32, input: Option<Input>) {
        let (first, ui, shared) = (self.backdrop(), &mut self.ui, &mut self.shared);
        let wanted_keys = ui.wants_keys();
        ui.begin(pixels, scale);
        ui.begin_run(input);
        ui.showing(self.changes);
        let Some((top, beneath)) = self.screens[first..].split_last_mut() else { return };
        let anywhere = match input {
            Some(Input::Key { key, .. }) if !wanted_keys && key != Key::Enter => {
                shared.settings.keys.action(key)
            }
            _ => None,
        };
        let anywhere = anywhere.filter(|action| matches!(action, Action::Hide | Action::Quit | Action::Mute));
        ui.take(|_| anywhere);
        beneath.iter_mut().for_each(|screen| ui.beneath(|ui| drop(screen.show(ui, shared))));
        let go = top.show(ui, shared).or_else(|| match anywhere {
            Some(Action::Hide) => Go::Quit(Exit::BossKey),
            Some(Action::Mute) => {
                shared.settings.muted = !shared.settings.muted;
                shared.notify_about(
                    Topic::Sound,
                    if shared.settings.muted { "Sound is off." } else { "Sound is on." },
                );
                Go::Stay
            }
            _ => Go::Stay,
        });
        let mut top = if ui.is_short() { 4. } else { 52. };
        for notice in shared.notices.iter().rev().take(3) {
            top += kit::toast(ui, top, &notice.words, (notice.seconds * 2.).min(1.));
        }
        kit::pad::show(ui);
        ui.end_run();
        self.gate.shut(ui.take_ignoring());
        let go = go.or_else(|| match anywhere {
            Some(Action::Quit) if self.loss().is_some() => Go::Quit(Exit::Plain),
            Some(Action::Quit) => Go::open(Question::quit()),
            _ => Go::Stay,
        });
        if !matches!(go, Go::Stay) {
            self.go(go);
            // The new screen must be laid out before it can take the next input.
            self.run(pixels, scale, None);
        }
    }

    /// The index of the topmost screen that is no box over another.
    fn backdrop(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    pub fn go(&mut self, go: Go) {
        match go {
            Go::Stay => return,
            Go::Back => self.screens.truncate(self.screens.len().max(2) - 1),
            Go::Resume => self.screens.truncate(self.backdrop() + 1),
            Go::Open(screen) => self.screens.push(screen),
            Go::Play(screen) => drop(self.screens.splice(1.., [screen])),
            Go::Title => match self.loss() {
                Some(loss) => {
                    self.screens.push(Box::new(Question::new("Leave?", loss, "Leave and lose them", |_| {
                        Go::TitleAnyway
                    })))
                }
                None => self.screens.truncate(1),
            },
            Go::TitleAnyway => self.screens.truncate(1),
            Go::Quit(exit) => return self.quit(exit),
            Go::QuitAnyway => self.exit = Some(Exit::Plain),
        }
        (self.is_asking, self.changes) = (false, self.changes + 1);
        if self.screens.len() == 1 {
            // Afresh, since there may now be another match to continue.
            self.screens[0] = Box::new(Title::default());
        }
        self.use_drawings();
        self.ui.reset_focus();
    }

    /// Ends with the next frame, unless there is a loss to ask about. The boss key saves the editor's work first.
    pub fn quit(&mut self, exit: Exit) {
        for screen in self.screens.iter_mut().filter(|_| exit == Exit::BossKey) {
            if let Err(problems) = screen.save_work(&mut self.shared) {
                self.shared.notify(problems);
            }
        }
        match self.loss() {
            None => self.exit = Some(exit),
            Some(_) if self.is_asking => {}
            Some(loss) => {
                self.go(Go::open(Question::new("Quit?", loss, "Quit and lose them", |_| Go::QuitAnyway)));
                self.is_asking = true;
            }
        }
    }

    /// What leaving would lose, in words. It waits for the disk.
    fn loss(&self) -> Option<String> {
        if self.has_unsaved_work() {
            return Some("There are unsaved changes in the editor.".to_owned());
        }
        let problem = self.screens.iter().find_map(|screen| screen.autosaver()?.flush().err())?;
        Some(format!("The latest moves cannot be saved. {problem}"))
    }

    /// Whether a letter of another alphabet is wanted as it is, and not for the Latin one on its key.
    pub fn wants_letter(&self, letter: char) -> bool {
        self.ui.typed().is_some() || self.shared.settings.keys.action(Key::Char(letter)).is_some()
    }

    /// The battle or the replay that is on the screen, or under what is.
    pub fn scene(&self) -> Option<&Scene> {
        self.screens.iter().rev().find_map(|screen| screen.scene())
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.screens.iter().any(|screen| screen.has_unsaved_work())
    }

    /// After a reload: shows the new sprites, or the mistakes in place of any earlier list of them.
    fn take_up_mods(&mut self) {
        if !std::mem::take(&mut self.shared.mods.is_fresh) {
            return;
        }
        self.screens.retain(|screen| !screen.is_stale_after_reload());
        self.use_drawings();
        if !self.shared.mods.mistakes.0.is_empty() {
            self.go(Go::open(Mistakes::in_mods(&self.shared.mods.mistakes)));
        }
    }

    fn use_drawings(&mut self) {
        let own = self.screens.iter().rev().find_map(|screen| screen.drawings());
        self.ui.set_drawings(own.unwrap_or(&self.shared.content.drawings));
    }

    fn store_settings(&mut self) {
        if let Err(problem) = self.stored.write_changes(&self.shared.settings, &self.shared.store) {
            self.shared.notify(format!("The settings will not be remembered. {problem}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_is_never_shrunk_and_a_television_goes_to_double() {
        for (pixels, density, percentage, units) in [
            ((1170., 2532.), 3., 100, (390., 844.)),
            ((1170., 2532.), 3., 70, (390., 844.)),
            ((1170., 2532.), 3., 200, (390., 844.)),
            ((2532., 1170.), 3., 100, (844., 390.)),
            ((1640., 2360.), 2., 100, (820., 1180.)),
            ((1920., 870.), 1.5, 100, (1324., 600.)),
            ((3840., 2160.), 1., 100, (1280., 720.)),
            ((3840., 2160.), 1., 200, (640., 360.)),
        ] {
            let pixels = Vec2::from(pixels);
            assert_eq!((pixels / scale(pixels, density, percentage)).round(), Vec2::from(units));
        }
    }
}
