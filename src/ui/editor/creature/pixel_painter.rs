//! The page for painting a creature square by square.

use super::draft::CreatureEdit;
use super::form::grid;
use super::picture::{Art, Painting};
use crate::art::{Look, Ramp, Rgb};
use crate::content::{Colour, Content, Drawing, Material, Recolour};
use crate::ui::input::Button;
use crate::ui::kit::{self, Brush, Control, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone, rect};
use crate::ui::theme::{self, NOTE};

#[derive(Clone, Copy, Default, PartialEq)]
enum PainterTool {
    #[default]
    Pencil,
    Fill,
    Rubber,
    Dropper,
}

const TOOLS: [(PainterTool, &str); 4] = [
    (PainterTool::Pencil, "Pencil"),
    (PainterTool::Fill, "Fill"),
    (PainterTool::Rubber, "Rub out"),
    (PainterTool::Dropper, "Pick up"),
];

const PAINTS: [Material; 12] = {
    use Material::*;
    [Red, Ember, Gold, Leaf, Ice, Azure, Violet, Pink, Skin, Wood, Steel, Stone]
};

#[derive(Default)]
pub struct PixelPainter {
    tool: PainterTool,
    colour: Option<Rgb>,
    brush: Brush,
    /// The creature's drawing as squares, with what that was made from, until the first stroke.
    traced: Option<((Option<Drawing>, Recolour), Painting)>,
}

impl PixelPainter {
    fn painting(&mut self, work: &CreatureEdit, content: &Content) -> Painting {
        if let Some(Art::Painted(painting)) = &work.art {
            return painting.clone();
        }
        let model = (work.drawing(content), work.creature.recolour.clone());
        self.traced.take_if(|(traced, _)| *traced != model);
        let trace = || {
            let look = Look { swaps: model.1.swaps(), ..Look::PLAIN };
            (
                model.clone(),
                model.0.clone().map_or_else(Painting::blank, |drawing| Painting::of(drawing, look)),
            )
        };
        self.traced.get_or_insert_with(trace).1.clone()
    }

    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, work: &mut CreatureEdit, content: &Content) {
        let before = self.painting(work, content);
        let mut painting = before.clone();
        let (squares, scale) = (f32::from(Painting::SIDE), ui.scale());
        let side = (area.h.min(area.w - 206.) / squares * scale).floor() / scale;
        let canvas = area.cut_left(side * squares).centred(side * squares, side * squares);
        area.cut_left(16.);
        for at in Painting::grid().squares() {
            let backing = if (at.x + at.y) % 2 == 0 { theme::WELL } else { theme::PANEL[0] };
            let square =
                rect(canvas.x + f32::from(at.x) * side, canvas.y + f32::from(at.y) * side, side, side);
            ui.fill(square, painting.get(at).map_or(backing.mix(theme::EDGE, 0.35), Color::of));
        }
        ui.outline(canvas.inset(-1., -1.), 2., 1., theme::EDGE);
        let colour = self.colour.unwrap_or(Ramp::made_of(PAINTS[0], Colour::Azure).base);
        let (button, touched) = self.brush.show(ui, canvas, side).unwrap_or((Button::Left, Vec::new()));
        for at in touched {
            match (self.tool, button) {
                (PainterTool::Fill, _) => painting.fill(at, (button == Button::Left).then_some(colour)),
                (PainterTool::Rubber, _) | (_, Button::Right) => painting.set(at, None),
                (PainterTool::Pencil, _) => painting.set(at, Some(colour)),
                (PainterTool::Dropper, _) => self.colour = painting.get(at).or(self.colour),
            }
        }
        if self.show_tools(ui, area, colour) {
            painting = Painting::blank();
        }
        if painting != before {
            work.wear(Art::Painted(painting));
        }
    }

    /// Says whether the painting is to be cleared.
    fn show_tools(&mut self, ui: &mut Ui, mut area: Rect, colour: Rgb) -> bool {
        for ((tool, label), place) in TOOLS.into_iter().zip(grid(&mut area, TOOLS.len(), 2, 40.)) {
            if kit::button(ui, place, Control::new(label).chosen(tool == self.tool)) {
                self.tool = tool;
            }
        }
        ui.paragraph(
            area.cut_bottom(36.),
            "Right click rubs out. Arrows and Space paint too.",
            NOTE.size(12.),
        );
        let clear = area.cut_bottom(42.).cut_top(34.);
        let ramps = PAINTS.map(|material| Ramp::made_of(material, Colour::Azure));
        let tones = ramps.chunks(6).flat_map(|six| {
            (0..3)
                .flat_map(move |tone| six.iter().map(move |ramp| [ramp.light, ramp.base, ramp.shadow][tone]))
        });
        let greys = (0..6u8).map(|step| Rgb(0x16101f).mix(Rgb(0xffffff), f32::from(step) / 5.));
        let paints: Vec<Rgb> = tones.chain(greys).collect();
        area.cut_top(4.);
        let pitch = (area.h / 7.).floor();
        for (&paint, place) in paints.iter().zip(grid(&mut area, paints.len(), 6, pitch)) {
            if kit::swatch(ui, place, [Color::of(paint); 2], paint == colour) {
                self.colour = Some(paint);
                self.tool =
                    if self.tool == PainterTool::Fill { PainterTool::Fill } else { PainterTool::Pencil };
            }
        }
        kit::button(ui, clear, "Clear")
    }
}
