//! Dead keys on X11. Miniquad reports that one was pressed but not which, so this listens to the game's window too.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, KeyButMask, KeyPressEvent,
};
use x11rb::rust_connection::RustConnection;

/// The keysyms from `dead_grave` on, as combining characters.
const FIRST_DEAD_KEYSYM: u32 = 0xfe50;
const ACCENTS: &str =
    "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}";

pub struct DeadKeys(RustConnection);

impl DeadKeys {
    /// Call it just after a click or a key, when the window with the keyboard is the game's.
    pub fn listen() -> Option<DeadKeys> {
        let (server, screen) = x11rb::connect(None).ok()?;
        let window = match server.get_input_focus().ok()?.reply().ok()?.focus {
            // With no window manager, keys go to the window under the pointer.
            0 | 1 => server.query_pointer(server.setup().roots[screen].root).ok()?.reply().ok()?.child,
            focus => focus,
        };
        let keys = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS);
        server.change_window_attributes(window, &keys).ok()?.check().ok()?;
        Some(DeadKeys(server))
    }

    /// For each key that has been pressed since the last call, its accent if it is a dead key.
    pub fn take(&self) -> Vec<Option<char>> {
        // Whatever the window has had is here too, once a later request is answered.
        self.0.get_input_focus().map(|request| request.reply()).ok();
        let events = std::iter::from_fn(|| self.0.poll_for_event().ok().flatten());
        events
            .filter_map(
                |event| if let Event::KeyPress(press) = event { Some(self.accent(press)) } else { None },
            )
            .collect()
    }

    fn accent(&self, press: KeyPressEvent) -> Option<char> {
        let keysyms = self.0.get_keyboard_mapping(press.detail, 1).ok()?.reply().ok()?.keysyms;
        // They are listed plain and shifted: for the first layout, for the second, and for the first with AltGr.
        let is_second_layout = u16::from(press.state) >> 13 != 0;
        let pair = if press.state.contains(KeyButMask::MOD5) { 2 } else { usize::from(is_second_layout) };
        let keysym = keysyms.get(2 * pair + usize::from(press.state.contains(KeyButMask::SHIFT)))?;
        ACCENTS.chars().nth(keysym.checked_sub(FIRST_DEAD_KEYSYM)? as usize)
    }
}
