//! The set-up screen's choice of a named rival for a computer's seat.

use crate::content::{Colour, Content, Rival};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Subject, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::settings::SetUp;
use crate::ui::theme::{self, BODY, HEADING, NOTE};

const PORTRAIT: f32 = 84.;
const PADDING: f32 = 10.;

/// Says whether it is still open.
pub fn show(ui: &mut Ui, content: &Content, set_up: &mut SetUp, seat: usize) -> bool {
    let footer =
        [Control::new("Cancel").id("cancel").key(Key::Escape), Control::new("No rival").id("no_rival")];
    let colour = set_up.seats[seat].colour.unwrap_or(Colour::Flame);
    let (picked, pressed) = Dialog::new("Choose a rival", 940.).footer(&footer).show(ui, |ui, flow| {
        let (count, least) = (content.rivals.len(), 380_f32.min(flow.w));
        let width = kit::grid(&mut flow.clone(), count, least, 0.).first().map_or(flow.w, |card| card.w);
        let height =
            |rival| ui.measure(width - PORTRAIT - 3. * PADDING, |ui, flow| introduce(ui, flow, rival));
        let height = content.rivals.iter().map(height).fold(PORTRAIT, f32::max) + 2. * PADDING;
        let mut picked = None;
        for (card, rival) in kit::grid(flow, count, least, height).into_iter().zip(&content.rivals) {
            let id = format!("rival_{}", rival.id);
            let is_seated = set_up.rivals[seat].as_ref() == Some(&rival.id);
            if kit::button(ui, card, Control::new("").id(&id)) {
                picked = Some(rival);
            }
            if is_seated {
                ui.outline(card, 7., 2., theme::GOLD);
            }
            let mut inner = card.inset(PADDING, PADDING);
            let picture = inner.cut_left(PORTRAIT + PADDING).cut_left(PORTRAIT).centred(PORTRAIT, PORTRAIT);
            let kind = &content.ruleset[rival.wizard(&content.ruleset)];
            kit::portrait(ui, picture, Subject::creature(kind, colour).with_face(rival.face), Some(colour));
            introduce(ui, &mut inner, rival);
        }
        picked
    });
    if picked.is_some() || pressed == Some("no_rival") {
        set_up.seat_rival(seat, picked);
    }
    picked.is_none() && pressed.is_none()
}

fn introduce(ui: &mut Ui, flow: &mut Rect, rival: &Rival) {
    ui.text(flow.cut_top(26.), &rival.name, HEADING.size(18.).colour(theme::GOLD));
    for (words, style) in [(&rival.school, BODY), (&rival.habit, NOTE.size(13.).colour(theme::SOFT))] {
        let height = ui.paragraph_height(flow.w, words, style);
        ui.paragraph(flow.cut_top(height + 2.), words, style);
    }
}
