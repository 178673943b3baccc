//! The curtain between two people's turns, and the news behind it.

use crate::rules::SideId;
use crate::session::{KnownMatch, Seat};
use crate::text::Line;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone};
use crate::ui::scene::runs;
use crate::ui::theme::{self, BODY, TITLE};

#[derive(Default)]
pub struct Curtain {
    /// The turn for which it was last raised.
    raised: Option<(SideId, u32)>,
}

impl Curtain {
    pub fn is_down(&self, known: &KnownMatch) -> bool {
        known.is_hot_seat()
            && known.own_sides().contains(known.board().active())
            && self.raised != Some(known.turn())
    }

    /// It depends on the next player's seat, and on nothing that has happened in the match. Gives the side
    /// that has just raised it.
    pub fn show(&mut self, ui: &mut Ui, known: &KnownMatch) -> Option<SideId> {
        let (screen, side) = (ui.screen(), known.board().active());
        let [light, dark] = [0x5c1c38, 0x24091c].map(Color::from_hex);
        for (index, fold) in screen.columns(28, 0.).enumerate() {
            if index % 2 == 0 { ui.fade_across(fold, dark, light) } else { ui.fade_across(fold, light, dark) }
        }
        ui.fade_down(screen, theme::INK.faded(0.1), theme::INK.faded(0.75));
        let seat = known.seat(side);
        let (width, side_length) = ((screen.w - 24.).min(720.), (screen.h * 0.4).min(220.));
        let words = |ui: &mut Ui, flow: &mut Rect| {
            let title = TITLE.size(if ui.is_compact() { 30. } else { 42. }).centre();
            kit::words(ui, flow, &format!("Pass to {}", seat.name), title);
            kit::words(ui, flow, "Everyone else, look away.", BODY.size(17.).centre());
        };
        let mut column = screen.centred(width, side_length + ui.measure(width, words) + 76.);
        let picture = column.cut_top(side_length + 6.).centred(side_length, side_length);
        ui.glow(picture.center(), side_length * 1.1, theme::side(seat.colour).faded(0.45));
        kit::figure(ui, Subject::seated(known.leader(side), seat), picture, Pose::STILL);
        words(ui, &mut column);
        kit::button(
            ui,
            column.cut_bottom(48.).centred(240., 48.),
            Control::gold("I am ready").id("i_am_ready").key(Key::Enter),
        )
        .then(|| {
            self.raised = Some(known.turn());
            ui.reset_focus();
            side
        })
    }
}

/// What a player has missed since their last turn.
pub struct News {
    lines: Vec<Line>,
}

impl News {
    pub fn new(lines: Vec<Line>) -> News {
        News { lines }
    }

    /// Says whether it has been read.
    pub fn show(&self, ui: &mut Ui, seats: &[Seat]) -> bool {
        let footer = [Control::gold("Play on").id("play_on").key(Key::Enter)];
        let ((), pressed) = Dialog::new("While you were away", 600.).footer(&footer).show(ui, |ui, flow| {
            for line in &self.lines {
                kit::rich_words(ui, flow, &runs(line, seats), BODY.size(16.));
                flow.cut_top(5.);
            }
        });
        pressed.is_some() || ui.pressed(Key::Escape)
    }
}
