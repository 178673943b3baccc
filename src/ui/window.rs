//! The real window: its events in, frames and sounds out, and a frame rate that drops when nothing happens.

use super::app::{App, Exit, USUAL_SIZE};
use super::events::Events;
use super::gpu::Gpu;
use super::paint::Rect;
use super::paint::{LARGEST_BATCH, vec2};
use super::soundtrack::Soundtrack;
use super::{Launch, clock, theme};
use crate::art::Picture;
use crate::content::Drawings;
use crate::host::{self, Frame, IN_BROWSER};
use crate::sound::Speaker;
use crate::store::Store;
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::miniquad::window;
use macroquad::prelude::{
    clear_background, get_dropped_files, is_quit_requested, next_frame, prevent_quit, set_fullscreen,
};
use std::cell::{Cell, RefCell};
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

/// Frames a second, by the seconds for which nothing has happened.
const PACES: [(f64, f64); 3] = [(1., 60.), (6., 24.), (f64::INFINITY, 7.)];

pub fn open(launch: Launch) -> Result<(), String> {
    open_with(launch, host::sleep)
}

/// `rest` is called after each frame, with the time until the next is due.
pub fn open_with(launch: Launch, rest: impl FnMut(Duration) + 'static) -> Result<(), String> {
    if cfg!(all(windows, target_arch = "aarch64")) {
        return Err(
            "this build's window would get no input on Windows for ARM; use an x86-64 build".to_owned()
        );
    }
    let app = App::new(launch, Store::per_user()).map_err(|problems| problems.to_string())?;
    // macroquad keeps buffers of the full size for every draw call that it has ever needed at once.
    let conf = macroquad::conf::Conf {
        miniquad_conf: configuration(&app),
        draw_call_vertex_capacity: LARGEST_BATCH,
        draw_call_index_capacity: LARGEST_BATCH,
        ..Default::default()
    };
    conf.miniquad_conf.icon.iter().for_each(|icon| host::show_icon(&icon.big));
    let (ending, opened) = (Rc::new(RefCell::new(None)), Rc::new(Cell::new(false)));
    let (told, has_opened) = (ending.clone(), opened.clone());

    // macroquad reports a missing display by panicking, so that is caught until the window is open.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let game = async move {
        panic::set_hook(usual_hook);
        has_opened.set(true);
        match play(app, rest).await {
            Err(message) if IN_BROWSER => host::alert(&message),
            outcome => drop(told.replace(Some(outcome))),
        }
    };
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, game))) {
        Err(panic) if opened.get() => panic::resume_unwind(panic),
        // The page runs the frames from here on.
        _ if IN_BROWSER => return Ok(()),
        Err(panic) => return Err(no_window(panic.downcast_ref::<String>().map_or("", String::as_str))),
        Ok(()) => {}
    }
    match ending.take().ok_or_else(|| no_window(""))?? {
        Exit::BossKey => std::io::stdout().write_all(include_bytes!("minutes.txt")).or(Ok(())),
        Exit::Plain => Ok(()),
    }
}

/// `complaint` is what miniquad has panicked with.
fn no_window(complaint: &str) -> String {
    let cause = match complaint.split('"').find_map(|part| part.strip_prefix("lib")?.split_once(".so")) {
        Some((name, _)) => format!("the system library lib{name} is missing"),
        None => "there is no display, or it has no OpenGL".to_owned(),
    };
    format!("cannot open a window: {cause}. The terminal commands need no window; see `arena --help`")
}

fn configuration(app: &App) -> Conf {
    Conf {
        window_title: "Wizard Arena".to_owned(),
        window_width: USUAL_SIZE.x as i32,
        window_height: USUAL_SIZE.y as i32,
        fullscreen: app.shared.settings.full_screen,
        high_dpi: true,
        sample_count: 0,
        icon: icon(&app.shared.content.drawings),
        platform: Platform {
            // The page asks for each frame when it is due.
            blocking_event_loop: IN_BROWSER,
            linux_wm_class: "wizard-arena",
            ..Platform::default()
        },
        ..Conf::default()
    }
}

fn icon(drawings: &Drawings) -> Option<Icon> {
    let pixels = |side| Some(Picture::from("app_icon").render(drawings, side, side)?.take_demultiplied());
    Some(Icon {
        small: pixels(16)?.try_into().ok()?,
        medium: pixels(32)?.try_into().ok()?,
        big: pixels(64)?.try_into().ok()?,
    })
}

async fn play(mut app: App, mut rest: impl FnMut(Duration)) -> Result<Exit, String> {
    let mut gpu = Gpu::new().map_err(|error| format!("the display cannot run the game's shader: {error}"))?;
    let (mut speaker, mut events) = (Speaker::open(), Events::subscribe());
    let mut soundtrack = Soundtrack::default();
    let (mut last_frame, mut last_stir) = (clock(), clock());
    let mut full_screen = app.shared.settings.full_screen;
    // So that the app is dropped, and its autosave written, before the program ends.
    prevent_quit();
    host::adopt_window();
    events.set_typing(false);
    // Only macOS counts the window's size in the display's own points. A tenth less leaves room for its frame.
    let size = USUAL_SIZE * window::dpi_scale() * 0.9;
    if !IN_BROWSER && !full_screen && window::screen_size().0 < size.x {
        window::set_window_size(size.x as u32, size.y as u32);
    }
    loop {
        if is_quit_requested() {
            app.quit(Exit::Plain);
        }
        let dropped = get_dropped_files().pop().and_then(|file| Some((file.path?, file.bytes)));
        app.shared.dropped = dropped.or(host::take_dropped().map(|path| (path, None)));
        let (inputs, was_typing) = (events.take(&app), app.ui.typed().is_some());
        app.ui.set_by_touch(events.by_touch);
        let (now, (width, height), density) =
            (clock(), window::screen_size(), host::density(window::dpi_scale()));
        let seconds = (now - std::mem::replace(&mut last_frame, now)) as f32;
        if let Some(exit) = app.frame(vec2(width, height), density, seconds, &inputs) {
            return Ok(exit);
        }
        if app.ui.typed().is_some() != was_typing {
            events.set_typing(!was_typing);
        }
        app.ui.take_copied().iter().for_each(|text| window::clipboard_set(text));
        clear_background(theme::NIGHT);
        gpu.present(&mut app.ui, density);
        let (content, settings) = (&app.shared.content, &app.shared.settings);
        speaker.use_recordings(&content.sounds);
        app.ui
            .take_sounds()
            .into_iter()
            .for_each(|sound| speaker.play(sound, settings.gain(settings.volume)));
        speaker.keep_playing(
            soundtrack.follow(app.scene()),
            settings.gain(settings.music_volume),
            &content.music,
        );
        if host::has_left_full_screen() {
            (full_screen, app.shared.settings.full_screen) = (false, false);
        }
        if full_screen != app.shared.settings.full_screen {
            full_screen = !full_screen;
            set_fullscreen(full_screen);
        }
        if app.ui.is_lively() || !inputs.is_empty() || events.fingers.are_down() {
            last_stir = now;
        }
        let pace = PACES.iter().find(|(quiet, _)| now - last_stir < *quiet).map_or(60., |&(_, pace)| pace);
        let wait = || Duration::from_secs_f64((now + 1. / pace - clock()).clamp(0., 1. / pace));
        let middle =
            |(id, area): &(String, Rect)| (id.clone(), (area.center() * app.ui.scale() / density).into());
        host::end_frame(Frame {
            // Tests wait for these, as a person waits for the screen to come to rest.
            widgets: app.ui.widgets().iter().filter(|_| !app.ui.is_lively()).map(middle).collect(),
            wait: wait(),
            has_unsaved_work: app.has_unsaved_work(),
            typed: app.ui.typed().map(str::to_owned),
            by_touch: app.ui.by_touch(),
        });
        // Events are gathered as a frame is shown, so an idle frame rests first, or they would wait out two rests.
        let is_idle = pace < PACES[0].1;
        if is_idle {
            rest(wait());
        }
        next_frame().await;
        if !is_idle {
            rest(wait());
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_library_is_named() {
        let complaint = r#"X11 backend failed: LibraryNotFound(DlOpenError("libxkbcommon.so.0.0"))"#;
        assert!(super::no_window(complaint).contains("library libxkbcommon is missing"));
    }
}
