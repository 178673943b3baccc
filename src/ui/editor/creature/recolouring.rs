//! Recolouring: choose a material of the drawing, and then what to draw it as.

use super::draft::CreatureEdit;
use super::form::grid;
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
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, work: &mut CreatureEdit, content: &Content) {
        kit::caption(ui, area.cut_top(24.), "Recolour this part");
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
            ui.paragraph(area, why, NOTE);
            return;
        };
        let recolour = &mut work.creature.recolour;
        let drawn_as =
            |recolour: &Recolour, part| Look { swaps: recolour.swaps(), ..Look::PLAIN }.swapped(part);
        let columns = parts.len().div_ceil(2).max(5);
        for (&part, mut place) in parts.iter().zip(grid(&mut area, parts.len(), columns, 42.)) {
            if kit::button(ui, place, Control::new("").chosen(part == chosen)) {
                self.chosen = Some(part);
            }
            ui.plate(place.cut_left(36.).centred(22., 22.), 5., tones(drawn_as(recolour, part)), theme::INK);
            ui.text(place, &text::label(part), theme::LABEL.size(14.));
        }
        kit::caption(ui, area.cut_top(28.).cut_bottom(24.), &format!("Draw {} as", text::word(chosen)));
        let (all, mut named) = (EnumSet::<Material>::all(), drawn_as(recolour, chosen));
        let pitch = ((area.h - 34.) / 2.).min(48.).floor();
        for (material, place) in all.iter().zip(grid(&mut area, all.len(), all.len().div_ceil(2), pitch)) {
            if kit::swatch(ui, place, tones(material), material == drawn_as(recolour, chosen)) {
                recolour.set(chosen, material);
            }
            if material == Material::Team {
                kit::pip(ui, place.point() + place.size() - 10., 16., Colour::Flame);
            }
            named = if ui.hovers(place) { material } else { named };
        }
        let mut footer = area.cut_top(32.);
        if kit::steady_button(ui, footer.cut_right(170.), "Original colours".into(), !recolour.is_empty()) {
            *recolour = Recolour::default();
        }
        let name =
            if named == Material::Team { "the colour of its side".to_owned() } else { text::word(named) };
        ui.text(footer, &text::capitalised(&name), NOTE);
    }
}

/// The creature on each side's base and as a shade, at about the size that it has in a match.
pub fn draw_line_up(ui: &mut Ui, mut area: Rect, creature: &Creature) {
    kit::caption(ui, area.cut_top(22.), "In the arena");
    let side = area.h.min(area.w / 9.).floor();
    for (index, square) in area.centred(side * 9., side).columns(9, 0.).enumerate() {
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
