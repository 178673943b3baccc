//! The curtain between two people's turns, and the news behind it.

use crate::rules::SideId;
use crate::session::{KnownMatch, Seat};
use crate::text::Line;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Scroll, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, vec2};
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
        let mut column = screen.centred(720., 400.);
        let picture = column.cut_top(220.).centred(220., 220.);
        ui.glow(picture.center(), 240., theme::side(seat.colour).faded(0.45));
        kit::figure(ui, Subject::creature(known.leader(side), seat.colour), picture, Pose::STILL);
        ui.rimmed(
            column.cut_top(70.),
            &format!("Pass to {}", seat.name),
            TITLE.size(42.).centre(),
            theme::INK,
        );
        ui.text(column.cut_top(34.), "Everyone else, look away.", BODY.size(17.).centre());
        kit::button(
            ui,
            column.centred(240., 48.),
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
    scroll: Scroll,
}

impl News {
    pub fn new(lines: Vec<Line>) -> News {
        News { lines, scroll: Scroll::default() }
    }

    /// Says whether it has been read.
    pub fn show(&mut self, ui: &mut Ui, seats: &[Seat]) -> bool {
        let News { lines: news, scroll } = self;
        let mut area =
            kit::dialog(ui, vec2(600., 152. + 26. * news.len().min(13) as f32), "While you were away");
        let button = area.cut_bottom(54.).cut_bottom(42.).centred(220., 42.);
        scroll.take_arrows(ui);
        for (index, row) in scroll.rows(ui, area, 26., news.len(), theme::EDGE) {
            ui.rich(Rect { y: row.y + 3., h: 22., ..row }, &runs(&news[index], seats), BODY.size(16.));
        }
        kit::button(ui, button, Control::gold("Play on").id("play_on").key(Key::Enter))
            || ui.pressed(Key::Escape)
    }
}
