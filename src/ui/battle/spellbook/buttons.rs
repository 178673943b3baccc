//! The buttons that cast the highlighted spell. They have the same place for every spell.

use super::{BookInput, cast_by};
use crate::content::SpellId;
use crate::orders::Selected;
use crate::rules::spells;
use crate::ui::book::SMALL_PRINT;
use crate::ui::input::Button;
use crate::ui::kit::pad::Device;
use crate::ui::kit::{self, Emphasis, Ui};
use crate::ui::paint::{Face, Rect, RectExt, TextStyle};
use crate::ui::theme::{self, BODY, LABEL};

pub const HEIGHT: f32 = 60.;

/// What can be done with a spell.
#[derive(Clone, Copy)]
pub enum Offer<'a> {
    /// And why.
    Nothing(&'a str),
    Give,
    /// Each with the chance that it works.
    Cast(u8),
    /// One button, so that those watching cannot see which was chosen.
    WatchedCall(u8),
    RealOrIllusion(u8),
}

impl<'a> Offer<'a> {
    pub fn new(selected: Selected, spell: SpellId, hindrance: Option<&'a str>, is_giving: bool) -> Offer<'a> {
        let spell = &selected.view.board.ruleset()[spell];
        let chance = spells::spell_odds(selected.view.board, selected.piece, spell).shown();
        match hindrance {
            Some(hindrance) => Offer::Nothing(hindrance),
            None if is_giving => Offer::Give,
            None if spell.calls().is_none() => Offer::Cast(chance),
            None if selected.is_watched => Offer::WatchedCall(chance),
            None => Offer::RealOrIllusion(chance),
        }
    }

    pub fn can_bluff(self) -> bool {
        matches!(self, Offer::WatchedCall(_) | Offer::RealOrIllusion(_))
    }

    fn advice(self, device: Device) -> String {
        let bluff = "An illusion always comes, but True Sight destroys it.";
        match self {
            Offer::Nothing(_) | Offer::Cast(_) => String::new(),
            Offer::Give => "Then choose the piece that gets it.".to_owned(),
            Offer::WatchedCall(_) => format!("{bluff} Both look the same on screen."),
            Offer::RealOrIllusion(_) => match device {
                Device::Mouse => format!("{bluff} Right click or Shift+Enter also bluffs."),
                Device::Finger => format!("{bluff} A long press also bluffs."),
                Device::Pad => bluff.to_owned(),
            },
        }
    }

    /// Takes the room of the longest advice from the foot of `page`.
    pub fn draw_advice(self, ui: &mut Ui, page: &mut Rect) {
        let style = SMALL_PRINT.size(12.).centre();
        let room = ui.paragraph_height(page.w, &Offer::RealOrIllusion(0).advice(Device::Mouse), style);
        let advice = self.advice(Device::of(ui));
        ui.paragraph(page.cut_bottom(room + 4.), &advice, style);
    }

    /// Takes its room from the foot of `page`.
    pub fn show(self, ui: &mut Ui, page: &mut Rect) -> Option<BookInput> {
        let area = page.cut_bottom(HEIGHT).inset(0., 5.);
        let device = Device::of(ui);
        let how = match device {
            Device::Mouse => "Click, or Enter",
            Device::Finger => "Or tap the spell again",
            Device::Pad => "Press A",
        };
        let click = match self {
            Offer::Nothing(why) => {
                let style = SMALL_PRINT.centre();
                let height = ui.paragraph_height(area.w - 12., why, style);
                ui.outline(area.centred(area.w, area.h.max(height + 2.)), 7., 1., theme::RULE);
                ui.paragraph(area.centred(area.w - 12., height), why, style);
                ui.identify("cast", area);
                ui.click(area)
            }
            Offer::Give => button(ui, area, Emphasis::Gold, ["Give", "", how]),
            Offer::Cast(chance) => button(ui, area, Emphasis::Gold, ["Cast", &format!("{chance}%"), how]),
            Offer::WatchedCall(chance) => {
                let ways = match device {
                    Device::Pad => ["Real: A.  Illusion: X."; 2],
                    Device::Finger => ["Real: tap.  Illusion: long press.", "Illusion: long press"],
                    Device::Mouse => ["Illusion: right click or Shift+Enter", "Illusion: Shift+Enter"],
                };
                let how = ways[usize::from(ui.width(ways[0], HOW) > area.w - 2. * PADDING)];
                button(ui, area, Emphasis::Gold, ["Call", &format!("{chance}%"), how])
            }
            Offer::RealOrIllusion(chance) => {
                let half = area.w / 2. - 4.;
                let [real, illusion] = match device {
                    Device::Pad => [format!("A · {chance}%"), "X · 100%".to_owned()],
                    _ => [format!("{chance}% chance"), "Never fails".to_owned()],
                };
                let real = ["Real", "", &real];
                let real = button(ui, { area }.cut_left(half), Emphasis::Gold, real);
                let illusion =
                    button(ui, { area }.cut_right(half), Emphasis::Magic, ["Illusion", "", &illusion]);
                real.or(illusion.map(|_| Button::Right))
            }
        };
        cast_by(click?, self.can_bluff())
    }
}

const HOW: TextStyle = BODY.size(13.);
const PADDING: f32 = 10.;

fn button(ui: &mut Ui, area: Rect, emphasis: Emphasis, [label, odds, how]: [&str; 3]) -> Option<Button> {
    ui.identify(if emphasis == Emphasis::Magic { "cast_illusion" } else { "cast" }, area);
    let (ink, mut inner) = (kit::button_face(ui, area, emphasis), area.inset(PADDING, 4.));
    ui.text(inner.cut_bottom(18.), how, HOW.colour(ink));
    if !odds.is_empty() {
        ui.text(inner.cut_right(60.), odds, LABEL.size(18.).colour(ink).right());
    }
    ui.text(inner, label, TextStyle::new(Face::Heading, 20., ink));
    ui.click(area)
}
