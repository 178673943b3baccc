//! The sheet with a match's QR code, its address and its seats.

use crate::content::{Colour, Player};
use crate::rules::{SideId, Sides};
use crate::text;
use crate::together::wire::{Presence, SeatState};
use crate::together::{Address, Destination, Link, Room};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt, Vec2, rect};
use crate::ui::theme::{self, BODY, HEADING, NOTE, TITLE};
use qrcode::{Color, QrCode};

pub enum Wish {
    Leave,
    PlayOn,
    Resign,
    HandOver(SideId, Player),
}

pub struct Invitation {
    link: Link,
    /// There is none for a link that is too long for one.
    qr: Option<QrCode>,
}

impl Invitation {
    /// With no code, it is one to watch.
    pub fn new(server: &Address, id: &str, code: Option<String>) -> Invitation {
        let destination = code
            .map_or(Destination::Match { id: id.to_owned(), token: None }, |code| Destination::Room { code });
        let link = Link { server: server.clone(), destination };
        Invitation { qr: QrCode::new(link.to_string()).ok(), link }
    }

    pub fn show(&self, ui: &mut Ui, room: &Room, colours: &[Colour], can_resign: bool) -> Option<Wish> {
        let leave = [Control::new("Leave").id("leave").key(Key::Escape)];
        let playing = [
            Control::new("Resign…").id("resign").enabled(can_resign),
            Control::gold("Play on").id("play_on").key(Key::Escape),
        ];
        let dialog = match room.is_filling() {
            true => Dialog::new("Scan to take a seat", 960.).footer(&leave),
            false => Dialog::new("The room", 960.).footer(&playing),
        };
        let (area, pressed) = dialog.tall(if ui.is_narrow() { 900. } else { 580. }).frame(ui);
        let mut handed = None;
        kit::spread(ui, "room", area, &[210., 360.], |ui, half, flow, _| {
            if half == 0 {
                return self.draw_code(ui, flow, area.h);
            }
            self.show_address(ui, flow);
            kit::heading(ui, flow, "Seats");
            for (side, (seat, &colour)) in Sides::ALL.iter().zip(room.seats.iter().zip(colours)) {
                handed = show_seat(ui, flow, room, side, seat, colour).or(handed.take());
            }
        });
        handed.or(pressed.map(|id| match id {
            "leave" => Wish::Leave,
            "resign" => Wish::Resign,
            _ => Wish::PlayOn,
        }))
    }

    /// All of it must show at once, in a pane that is `height` tall.
    fn draw_code(&self, ui: &mut Ui, flow: &mut Rect, height: f32) {
        let side = flow.w.min(height).min(if ui.is_narrow() { 240. } else { 330. });
        self.qr.iter().for_each(|qr| draw_qr(ui, kit::row(ui, flow, side).centred(side, side), qr));
        let advice = match self.link.destination {
            Destination::Room { .. } => {
                "A phone shows its owner’s hand, and needs no app. Once the seats are taken, the code is for watching."
            }
            Destination::Match { .. } => "Anyone with this link can watch.",
        };
        kit::words(ui, flow, advice, NOTE.centre());
        flow.cut_top(kit::GAP);
    }

    fn show_address(&self, ui: &mut Ui, flow: &mut Rect) {
        let scale = if ui.is_compact() { 0.7 } else { 1. };
        kit::words(ui, flow, "Or open this in a browser, or in the game’s Join a match:", NOTE.size(15.));
        kit::line(ui, flow, self.link.server.short(), HEADING.size(26. * scale));
        let copy = [Control::new("Copy the link").id("copy_link")];
        let pressed = kit::with_buttons(ui, flow, &copy, |ui, flow| {
            if let Destination::Room { code } = &self.link.destination {
                let place = flow.cut_top(58. * scale);
                ui.text(place, code, TITLE.size(46. * scale).spaced());
                ui.identify(&self.link.to_string(), place);
            }
        });
        if pressed.is_some() {
            ui.copy(self.link.to_string());
        }
    }
}

fn show_seat(
    ui: &mut Ui,
    flow: &mut Rect,
    room: &Room,
    side: SideId,
    seat: &SeatState,
    colour: Colour,
) -> Option<Wish> {
    let (is_own, is_human) = (room.sides.contains(side), seat.player == Player::Human);
    let (words, ink) = match seat.presence {
        Presence::Nobody => (format!("Computer: {}", text::word(seat.player)), theme::MUTED),
        _ if !is_human => ("The computer is playing".to_owned(), theme::SOFT),
        _ if is_own => ("At this screen".to_owned(), theme::VENOM),
        Presence::Free => ("Free".to_owned(), theme::GOLD),
        Presence::Away => ("Away".to_owned(), theme::WARNING),
        Presence::Here => ("Here".to_owned(), theme::VENOM),
    };
    let may = is_own || (room.is_host && matches!(seat.presence, Presence::Free | Presence::Away));
    let (label, to) = match (is_human, is_own) {
        (true, _) => ("Computer plays", Player::Adept),
        (false, true) => ("Take it back", Player::Human),
        (false, false) => ("Wait for them", Player::Human),
    };
    ui.showing(is_human);
    let id = format!("hand_over_{}", side.index());
    let controls = Vec::from_iter(may.then(|| Control::new(label).id(&id)));
    let (pressed, _) = kit::boxed(ui, flow, false, |ui, flow| {
        kit::with_buttons(ui, flow, &controls, |ui, flow| {
            let square = kit::illustrated(ui, flow, 20., |ui, flow| {
                kit::line(ui, flow, &seat.name, HEADING.size(18.).colour(theme::side(colour)));
                kit::words(ui, flow, &words, BODY.colour(ink));
            });
            kit::pip(ui, square.center(), square.w, colour);
        })
    });
    pressed.map(|_| Wish::HandOver(side, to))
}

/// Each module is a whole number of pixels, and there is a margin of four, as a camera needs.
fn draw_qr(ui: &mut Ui, area: Rect, qr: &QrCode) {
    let (count, scale) = (qr.width(), ui.scale());
    let module = (area.w * scale / (count + 8) as f32).floor().max(1.) / scale;
    let corner = ((area.center() - Vec2::splat(module * count as f32 / 2.)) * scale).round() / scale;
    ui.rounded(area, 10., theme::WHITE);
    for (x, y) in
        (0..count * count).map(|index| (index % count, index / count)).filter(|&at| qr[at] == Color::Dark)
    {
        ui.fill(rect(corner.x + x as f32 * module, corner.y + y as f32 * module, module, module), theme::INK);
    }
}
