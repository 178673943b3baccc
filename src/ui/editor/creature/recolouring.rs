//! Recolouring: choose a material of the drawing, and then what to draw it as.

use super::draft::CreatureEdit;
use crate::art::{self, Emblem, Look, Ramp, Scenery};
use crate::content::{Colour, Content, Creature, Drawing, Material, Recolour};
use crate::text;
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::theme::{self, NOTE};
use enumset::EnumSet;

#[derive(Default)]
pub struct Recolouring {
    chosen: Option<Material>,
    drawing: Option<Drawing>,
    parts: Vec<Material>,
}

fn tones(material: Material) -> [Color; 2] {
    let ramp = Ramp::made_of(material, Colour::Azure);
    [ramp.base.mix(ramp.light, 0.3), ramp.base.mix(ramp.shadow, 0.5)].map(Color::of)
}

impl Recolouring {
    pub fn show(&mut self, ui: &mut Ui, flow: &mut Rect, work: &mut CreatureEdit, content: &Content) {
        kit::heading(ui, flow, "Recolour this part");
        let drawing = work.drawing(content);
        if drawing != self.drawing {
            *self = Recolouring {
                chosen: None,
                parts: drawing.as_ref().map(art::materials).unwrap_or_default(),
                drawing,
            };
        }
        let parts = self.parts.clone();
        let Some(chosen) = self.chosen.or(parts.first().copied()) else {
            let why =
                "Only the game’s own kind of drawing can be recoloured. This picture is shown as it is.";
            return kit::words(ui, flow, why, NOTE);
        };
        let recolour = &mut work.creature.recolour;
        let drawn_as =
            |recolour: &Recolour, part| Look { swaps: recolour.swaps(), ..Look::PLAIN }.swapped(part);
        // A few are as wide as they would be in a full row.
        let across = (flow.w / 116.) as usize;
        let places = kit::grid(flow, parts.len().max(across), 108., ui.target(34.));
        for (&part, mut place) in parts.iter().zip(places) {
            if kit::button(ui, place, Control::new("").chosen(part == chosen)) {
                self.chosen = Some(part);
            }
            ui.plate(place.cut_left(36.).centred(22., 22.), 5., tones(drawn_as(recolour, part)), theme::INK);
            ui.text(place, &text::label(part), theme::LABEL.size(14.));
        }
        kit::heading(ui, flow, &format!("Draw {} as", text::word(chosen)));
        let (all, mut named) = (EnumSet::<Material>::all(), drawn_as(recolour, chosen));
        let width = (flow.w / all.len().div_ceil(2) as f32 - kit::GAP).max(40.);
        for (material, place) in all.iter().zip(kit::grid(flow, all.len(), width, ui.target(34.))) {
            if kit::swatch(ui, place, tones(material), material == drawn_as(recolour, chosen)) {
                recolour.set(chosen, material);
            }
            if material == Material::Team {
                kit::pip(ui, place.point() + place.size() - 10., 16., Colour::Flame);
            }
            named = if ui.hovers(place) { material } else { named };
        }
        let mut footer = kit::row(ui, flow, 32.);
        if kit::steady_button(ui, footer.cut_right(156.), "Original colours".into(), !recolour.is_empty()) {
            *recolour = Recolour::default();
        }
        let name =
            if named == Material::Team { "the colour of its side".to_owned() } else { text::word(named) };
        kit::passage(ui, footer, &text::capitalised(&name), NOTE);
    }
}

/// The creature on each side's base and as a shade, at about the size that it has in a match.
pub fn draw_line_up(ui: &mut Ui, flow: &mut Rect, creature: &Creature) {
    kit::heading(ui, flow, "In the arena");
    let side = (flow.w / 9.).min(72.).floor();
    for (index, square) in flow.cut_top(side).centred(side * 9., side).columns(9, 0.).enumerate() {
        ui.picture(Scenery::Floor(index as u8), square);
        let place = square.inset(side * 0.06, side * 0.06).offset(Vec2::Y * side * -0.05);
        match Colour::ALL.get(index / 2) {
            _ if index % 2 == 1 => {}
            Some(&colour) => {
                ui.picture(
                    Emblem::Base(colour),
                    Rect::around(square.center() + Vec2::Y * side * 0.28, side, side / 2.),
                );
                kit::figure(ui, Subject::creature(creature, colour), place, Pose::STILL);
            }
            None => kit::figure(ui, Subject::shade(creature), place, Pose::STILL.faded(0.8)),
        }
    }
}
