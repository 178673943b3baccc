//! The kernel's joystick interface, `/dev/input/js0` and so on, which needs no library.

use crate::host::{PadButton, PadReport, PadState};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

// What the kernel calls buttons and axes.
const BTN_A: u16 = 0x130;
const BTN_C: u16 = 0x132;
const BTN_TL2: u16 = 0x138;
const ABS_RX: u8 = 3;
/// Those of a wired Xbox pad, for a device that does not say which it has.
const USUAL_BUTTONS: [u16; 11] =
    [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
const USUAL_AXES: [u8; 8] = [0, 1, 2, 3, 4, 5, 0x10, 0x11];

pub struct Devices {
    folder: PathBuf,
    /// None for a joystick that is no pad, such as a pad's motion sensor.
    open: BTreeMap<u32, Option<(File, Joystick)>>,
}

impl Default for Devices {
    /// In a debug build, a test can put named pipes in the folder that `ARENA_TEST_PADS_FOLDER` names.
    fn default() -> Devices {
        let folder = std::env::var_os("ARENA_TEST_PADS_FOLDER").filter(|_| cfg!(debug_assertions));
        Devices { folder: folder.unwrap_or("/dev/input".into()).into(), open: BTreeMap::new() }
    }
}

impl Devices {
    pub fn search(&mut self) {
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix("js")?.parse().ok();
        let present: Vec<u32> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(number).collect();
        self.open.retain(|device, pad| pad.is_some() || present.contains(device));
        for device in present {
            // Leave to read a new device may come a moment after it, so a refusal is not remembered.
            if !self.open.contains_key(&device)
                && let Ok(file) = open(&self.folder.join(format!("js{device}")))
            {
                self.open.insert(device, Joystick::of(&file).map(|joystick| (file, joystick)));
            }
        }
    }

    pub fn read(&mut self) -> Vec<PadReport> {
        let mut reports = Vec::new();
        self.open.retain(|&device, pad| {
            let Some((file, joystick)) = pad else { return true };
            let mut bytes = [0; 8 * 64];
            let states = match file.read(&mut bytes) {
                Ok(length @ 1..) => joystick.hear(&bytes[..length]),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    Vec::new()
                }
                _ => {
                    reports.push(PadReport { device, state: None });
                    return false;
                }
            };
            reports.extend(states.into_iter().map(|state| PadReport { device, state: Some(state) }));
            true
        });
        reports
    }
}

fn open(path: &Path) -> std::io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// The answer to one of the interface's questions, each of which has a number.
fn ask<T: Copy + Default, const N: usize>(file: &File, question: u32) -> Option<[T; N]> {
    let mut answer = [T::default(); N];
    let request = libc::_IOR::<[T; N]>(b'j'.into(), question);
    // SAFETY: the request holds the size of the answer, and the kernel writes no more than that.
    (unsafe { libc::ioctl(file.as_raw_fd(), request, answer.as_mut_ptr()) } >= 0).then_some(answer)
}

struct Joystick {
    /// The kernel's name for each button and axis, by its number on this device.
    buttons: Vec<u16>,
    axes: Vec<u8>,
    state: PadState,
}

impl Joystick {
    fn of(file: &File) -> Option<Joystick> {
        let asked = || {
            let ([axis_count], [button_count]) = (ask::<u8, 1>(file, 0x11)?, ask::<u8, 1>(file, 0x12)?);
            let (axes, buttons) = (ask::<u8, 64>(file, 0x32)?, ask::<u16, 512>(file, 0x34)?);
            Some((buttons[..button_count.into()].to_vec(), axes.get(..axis_count.into())?.to_vec()))
        };
        let (buttons, axes) = asked().unwrap_or((USUAL_BUTTONS.into(), USUAL_AXES.into()));
        Joystick::new(buttons, axes)
    }

    fn new(buttons: Vec<u16>, axes: Vec<u8>) -> Option<Joystick> {
        buttons.contains(&BTN_A).then_some(Joystick { buttons, axes, state: PadState::default() })
    }

    /// The state after each change of a button in `bytes`, and the state that they end in.
    fn hear(&mut self, bytes: &[u8]) -> Vec<PadState> {
        const BUTTON: u8 = 1;
        const AXIS: u8 = 2;
        /// Marks the events that tell how things stand as the device is opened.
        const AT_FIRST: u8 = 0x80;
        let mut states = Vec::new();
        for &[_, _, _, _, low, high, kind, number] in bytes.as_chunks::<8>().0 {
            let (value, before) = (i16::from_ne_bytes([low, high]), self.state.buttons);
            match kind & !AT_FIRST {
                BUTTON => self.button(number).into_iter().for_each(|button| self.set(button, value != 0)),
                AXIS => self.lean(number, f32::from(value) / f32::from(i16::MAX)),
                _ => {}
            }
            states.extend((kind & AT_FIRST == 0 && self.state.buttons != before).then_some(self.state));
        }
        states.push(self.state);
        states.dedup();
        states
    }

    fn button(&self, number: u8) -> Option<PadButton> {
        use PadButton::*;
        // Sony's and Nintendo's drivers name the upper two by their places, and those for Xbox pads by their letters.
        let is_by_place = self.buttons.contains(&BTN_TL2) && !self.buttons.contains(&BTN_C);
        let (north, west) = if is_by_place { (Y, X) } else { (X, Y) };
        Some(match self.buttons.get(usize::from(number))? {
            0x130 => A,
            0x131 => B,
            0x133 => north,
            0x134 => west,
            0x136 => LB,
            0x137 => RB,
            0x138 => LT,
            0x139 => RT,
            0x13a => View,
            0x13b => Start,
            0x13d => LS,
            0x13e => RS,
            0x220 | 0x2c2 => Up,
            0x221 | 0x2c3 => Down,
            0x222 | 0x2c0 => Left,
            0x223 | 0x2c1 => Right,
            _ => return None,
        })
    }

    fn lean(&mut self, number: u8, value: f32) {
        use PadButton::*;
        // Over Bluetooth, an Xbox pad's right stick is on the axes that are otherwise its triggers.
        match (self.axes.get(usize::from(number)), self.axes.contains(&ABS_RX)) {
            (Some(0), _) => self.state.sticks[0][0] = value,
            (Some(1), _) => self.state.sticks[0][1] = value,
            (Some(3), _) | (Some(2), false) => self.state.sticks[1][0] = value,
            (Some(4), _) | (Some(5), false) => self.state.sticks[1][1] = value,
            (Some(2 | 0xa), _) => self.pull(LT, value),
            (Some(5 | 0x9), _) => self.pull(RT, value),
            (Some(&hat @ (0x10 | 0x11)), _) => {
                let [back, forth] = if hat == 0x10 { [Left, Right] } else { [Up, Down] };
                self.set(back, value < -0.5);
                self.set(forth, value > 0.5);
            }
            _ => {}
        }
    }

    /// A trigger goes from -1 to 1. It lets go further out than it takes hold, so that a tremble is no second press.
    fn pull(&mut self, trigger: PadButton, value: f32) {
        self.set(trigger, value > if self.state.buttons.contains(trigger) { -0.4 } else { 0. });
    }

    fn set(&mut self, button: PadButton, is_down: bool) {
        if is_down { self.state.buttons |= button } else { self.state.buttons -= button }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use PadButton::*;
    use enumset::EnumSet;

    /// Each is a kind, a number and a value, and is laid out as the kernel's `js_event`.
    fn bytes(events: &[(u8, u8, i16)]) -> Vec<u8> {
        let event = |&(kind, number, value): &(u8, u8, i16)| {
            [&7_000_u32.to_ne_bytes()[..], &value.to_ne_bytes(), &[kind, number]].concat()
        };
        events.iter().flat_map(event).collect()
    }

    fn buttons(states: Vec<PadState>) -> Vec<EnumSet<PadButton>> {
        states.into_iter().map(|state| state.buttons).collect()
    }

    #[test]
    fn a_tap_between_two_reads_is_kept_and_a_trembling_trigger_is_one_press() {
        let mut pad = Joystick::new(USUAL_BUTTONS.into(), USUAL_AXES.into()).unwrap();
        let none = EnumSet::empty();
        assert_eq!(buttons(pad.hear(&bytes(&[(0x81, 0, 0), (0x82, 2, -32767), (0x82, 5, -32767)]))), [none]);
        assert_eq!(buttons(pad.hear(&bytes(&[(1, 2, 1), (1, 2, 0)]))), [X.into(), none]);
        let pulls = [(2, 5, 900), (2, 5, -900), (2, 5, 900), (2, 5, -32767)];
        assert_eq!(buttons(pad.hear(&bytes(&pulls))), [RT.into(), none]);
        assert_eq!(buttons(pad.hear(&bytes(&[(2, 7, -32767), (2, 6, 32767)]))), [Up.into(), Up | Right]);
        assert_eq!(buttons(pad.hear(&bytes(&[(1, 200, 1), (2, 200, 1), (9, 0, 1)]))), [Up | Right]);
    }

    #[test]
    fn each_family_of_pad_has_its_left_button_and_right_stick_in_the_same_place() {
        let sony = (0x130..=0x13e).filter(|code| ![0x132, 0x135].contains(code)).collect();
        let families: [(Vec<u16>, Vec<u8>, u8, u8); 3] = [
            (USUAL_BUTTONS.into(), USUAL_AXES.into(), 2, 3),
            (sony, USUAL_AXES.into(), 3, 3),
            ((0x130..=0x13e).collect(), vec![0, 1, 2, 5, 9, 0xa, 0x10, 0x11], 3, 2),
        ];
        for (buttons, axes, button, axis) in families {
            let states =
                Joystick::new(buttons, axes).unwrap().hear(&bytes(&[(2, axis, 32767), (1, button, 1)]));
            assert_eq!(states, [PadState { buttons: X.into(), sticks: [[0., 0.], [1., 0.]] }]);
        }
        assert!(Joystick::new(Vec::new(), vec![0, 1, 2]).is_none(), "a motion sensor is no pad");
    }

    #[test]
    fn a_device_is_found_read_and_lost() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["js4", "event4"] {
            fs::write(folder.path().join(name), bytes(&[(1, 7, 1)])).unwrap();
        }
        let mut devices = Devices { folder: folder.path().into(), open: BTreeMap::new() };
        devices.search();
        let state = Some(PadState { buttons: Start.into(), ..PadState::default() });
        assert_eq!(devices.read(), [PadReport { device: 4, state }]);
        assert_eq!(devices.read(), [PadReport { device: 4, state: None }]);
        assert_eq!(devices.read(), []);
    }
}
