//! The sheet with a match's QR code, its address and its seats.

use crate::content::{Colour, Player};
use crate::rules::{SideId, Sides};
use crate::text;
use crate::together::wire::{Presence, SeatState};
use crate::together::{Address, Destination, Link, Room};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt, Vec2, rect, vec2};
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
        let mut area = kit::dialog(
            ui,
            vec2(960., 580.),
            if room.is_filling() { "Scan to take a seat" } else { "The room" },
        );
        let mut footer = area.cut_bottom(54.).cut_bottom(42.);
        let mut left = area.cut_left(330.);
        area.cut_left(28.);
        self.qr.iter().for_each(|qr| draw_qr(ui, left.cut_top(330.), qr));
        let advice = match self.link.destination {
            Destination::Room { .. } => {
                "A phone shows its owner’s hand, and needs no app. Once the seats are taken, the code is for watching."
            }
            Destination::Match { .. } => "Anyone with this link can watch.",
        };
        ui.paragraph(left.inset(0., 10.), advice, NOTE.centre());

        ui.text(
            area.cut_top(26.),
            "Or open this in a browser, or in the game’s Join a match:",
            NOTE.size(15.),
        );
        ui.text(area.cut_top(36.), self.link.server.short(), HEADING.size(26.));
        let mut code = area.cut_top(70.).cut_top(58.);
        if kit::button(
            ui,
            code.cut_right(150.).centred(150., 40.),
            Control::new("Copy the link").id("copy_link"),
        ) {
            ui.copy(self.link.to_string());
        }
        if let Destination::Room { code: letters } = &self.link.destination {
            ui.text(code, letters, TITLE.size(46.).spaced());
            ui.identify(&self.link.to_string(), code);
        }
        kit::caption(ui, area.cut_top(26.), "Seats");
        let seats = Sides::ALL.iter().zip(room.seats.iter().zip(colours));
        let handed = seats
            .filter_map(|(side, (seat, &colour))| show_seat(ui, area.cut_top(56.), room, side, seat, colour))
            .last();

        if room.is_filling() {
            return handed.or(kit::way_out(ui, footer.cut_left(130.), Control::new("Leave").id("leave"))
                .then_some(Wish::Leave));
        }
        let resigns =
            kit::button(ui, footer.cut_left(160.), Control::new("Resign…").id("resign").enabled(can_resign));
        let plays_on = kit::way_out(ui, footer.cut_right(200.), Control::gold("Play on").id("play_on"));
        handed.or(resigns.then_some(Wish::Resign)).or(plays_on.then_some(Wish::PlayOn))
    }
}

fn show_seat(
    ui: &mut Ui,
    row: Rect,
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
    kit::well(ui, row.inset(0., 3.));
    let mut inner = row.inset(12., 3.);
    kit::pip(ui, inner.cut_left(28.).cut_left(20.).center(), 20., colour);
    let button = inner.cut_right(150.).centred(150., 36.);
    inner.cut_right(ui.text(inner.inset(12., 0.), &words, BODY.size(15.).colour(ink).right()).w + 20.);
    ui.text(inner, &seat.name, HEADING.size(19.).colour(theme::side(colour)));
    let may = is_own || (room.is_host && matches!(seat.presence, Presence::Free | Presence::Away));
    let (label, to) = match (is_human, is_own) {
        (true, _) => ("Computer plays", Player::Adept),
        (false, true) => ("Take it back", Player::Human),
        (false, false) => ("Wait for them", Player::Human),
    };
    ui.showing(is_human);
    (may && kit::button(ui, button, Control::new(label).id(&format!("hand_over_{}", side.index()))))
        .then_some(Wish::HandOver(side, to))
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
