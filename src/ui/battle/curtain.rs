//! The curtain between two humans' turns, and the recap behind it.

use super::Battle;
use crate::rules::SideId;
use crate::text::Line;
use crate::ui::app::Shared;
use crate::ui::input::Key;
use crate::ui::kit::{Control, Scroll, Subject, Ui};
use crate::ui::paint::{Area, Color, Pose, Rect, Tone, vec2};
use crate::ui::scene::runs;
use crate::ui::theme::{self, BODY, TITLE};

#[derive(Default)]
pub struct Curtain {
    /// The turn for which it was last raised.
    raised: Option<(SideId, u32)>,
    /// What that player has missed, until they have read it.
    news: Vec<Line>,
    scroll: Scroll,
}

impl Battle {
    fn this_turn(&self) -> (SideId, u32) {
        (self.table.board().active(), self.table.board().round())
    }

    pub(super) fn is_veiled(&self, shared: &Shared) -> bool {
        shared.settings.curtain
            && self.is_hot_seat()
            && self.awaits_orders()
            && self.curtain.raised != Some(self.this_turn())
    }

    /// It depends on the next player's seat, and on nothing that has happened in the match.
    pub(super) fn show_curtain(&mut self, ui: &mut Ui) {
        let (screen, side) = (ui.screen(), self.table.board().active());
        let [light, dark] = [0x5c1c38, 0x24091c].map(Color::from_hex);
        for (index, fold) in screen.columns(28, 0.).enumerate() {
            if index % 2 == 0 { ui.fade_across(fold, dark, light) } else { ui.fade_across(fold, light, dark) }
        }
        ui.fade_down(screen, theme::INK.faded(0.1), theme::INK.faded(0.75));
        let seat = self.table.seat(side);
        let mut column = screen.centred(720., 400.);
        let picture = column.cut_top(220.).centred(220., 220.);
        ui.glow(picture.center(), 240., theme::side(seat.colour).faded(0.45));
        ui.figure(Subject::creature(self.table.leader(side), seat.colour), picture, Pose::STILL);
        ui.rimmed(
            column.cut_top(70.),
            &format!("Pass to {}", seat.name),
            TITLE.size(42.).centre(),
            theme::INK,
        );
        ui.text(column.cut_top(34.), "Everyone else, look away.", BODY.size(17.).centre());
        if ui.button(column.centred(240., 48.), Control::gold("I am ready").key(Key::Enter)) {
            self.scene.skip();
            self.curtain = Curtain {
                raised: Some(self.this_turn()),
                news: self.scene.stage.log.news_for(side),
                scroll: Scroll::default(),
            };
            ui.reset_focus();
        }
    }

    pub(super) fn has_news(&self) -> bool {
        !self.curtain.news.is_empty()
    }

    pub(super) fn show_news(&mut self, ui: &mut Ui) {
        let Curtain { news, scroll, .. } = &mut self.curtain;
        let mut area = ui.dialog(vec2(600., 152. + 26. * news.len().min(13) as f32), "While you were away");
        let button = area.cut_bottom(54.).cut_bottom(42.).centred(220., 42.);
        scroll.take_arrows(ui);
        for (index, row) in scroll.rows(ui, area, 26., news.len(), theme::EDGE) {
            ui.rich(
                Rect { y: row.y + 3., h: 22., ..row },
                &runs(&news[index], &self.scene.seats),
                BODY.size(16.),
            );
        }
        if ui.button(button, Control::gold("Play on").key(Key::Enter)) || ui.pressed(Key::Escape) {
            news.clear();
        }
    }
}
