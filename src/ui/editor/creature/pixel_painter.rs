//! The page for painting a creature square by square.

use super::draft::CreatureEdit;
use super::picture::{Art, Painting};
use crate::art::{Look, Ramp, Rgb};
use crate::content::{Colour, Content, Drawing, Material, Recolour};
use crate::rules::Square;
use crate::ui::editor::zoom::Zoom;
use crate::ui::input::Button;
use crate::ui::kit::{self, Brush, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone, rect};
use crate::ui::theme::{self, NOTE};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

const WHOLE: [u8; 2] = [Painting::SIDE; 2];

#[derive(Default)]
pub struct PixelPainter {
    tool: PainterTool,
    colour: Option<Rgb>,
    brush: Brush,
    zoom: Zoom,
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
        let room = match ui.is_upright() {
            true => area.cut_top(area.w.min(area.h - 110.)),
            false => area.cut_left(area.h.min(area.w - Zoom::width(ui) - 16.)),
        };
        if ui.is_upright() {
            area.cut_top(12.)
        } else {
            area.cut_left(16.)
        };
        let ([left, top], [squares, _]) = (self.zoom.corner(WHOLE), self.zoom.shown(WHOLE));
        let side = (room.size().min_element() / f32::from(squares) * ui.scale()).floor() / ui.scale();
        let canvas = room.centred(side * f32::from(squares), side * f32::from(squares));
        let in_painting = |shown: Square| shown.offset(left.into(), top.into());
        for shown in (0..squares).flat_map(|y| (0..squares).map(move |x| Square::from([x, y]))) {
            let at = in_painting(shown);
            let backing = if (at.x + at.y) % 2 == 0 { theme::WELL } else { theme::PANEL[0] };
            let square =
                rect(canvas.x + f32::from(shown.x) * side, canvas.y + f32::from(shown.y) * side, side, side);
            ui.fill(square, painting.get(at).map_or(backing.mix(theme::EDGE, 0.35), Color::of));
        }
        ui.identify("canvas", canvas);
        ui.outline(canvas.inset(-1., -1.), 2., 1., theme::EDGE);
        let colour = self.colour.unwrap_or(Ramp::made_of(PAINTS[0], Colour::Azure).base);
        let (button, touched) = self.brush.show(ui, canvas, side).unwrap_or((Button::Left, Vec::new()));
        for at in touched.into_iter().map(in_painting) {
            match (self.tool, button) {
                (PainterTool::Fill, _) => painting.fill(at, (button == Button::Left).then_some(colour)),
                (PainterTool::Rubber, _) | (_, Button::Right) => painting.set(at, None),
                (PainterTool::Pencil, _) => painting.set(at, Some(colour)),
                (PainterTool::Dropper, _) => self.colour = painting.get(at).or(self.colour),
            }
        }
        self.zoom.take_wheel(ui, canvas, WHOLE, self.brush.over.map(|at| in_painting(at).entry()));
        if kit::scrolled(ui, "paints", area, |ui, flow| self.show_tools(ui, flow, colour)) {
            painting = Painting::blank();
        }
        if painting != before {
            work.wear(Art::Painted(painting));
        }
    }

    /// Says whether the painting is to be cleared.
    fn show_tools(&mut self, ui: &mut Ui, flow: &mut Rect, colour: Rgb) -> bool {
        kit::options(ui, flow, &mut self.tool, &TOOLS);
        self.zoom.show_buttons(ui, kit::row(ui, flow, 30.), WHOLE);
        let ramps = PAINTS.map(|material| Ramp::made_of(material, Colour::Azure));
        let tones = ramps.chunks(6).flat_map(|six| {
            (0..3)
                .flat_map(move |tone| six.iter().map(move |ramp| [ramp.light, ramp.base, ramp.shadow][tone]))
        });
        let greys = (0..6u8).map(|step| Rgb(0x16101f).mix(Rgb(0xffffff), f32::from(step) / 5.));
        let paints: Vec<Rgb> = tones.chain(greys).collect();
        let height = ui.target(30.);
        let rows = (0..paints.len() / 6).map(|_| flow.cut_top(height + 4.).cut_top(height));
        for (&paint, place) in paints.iter().zip(rows.flat_map(|row| row.columns(6, 4.))) {
            if kit::swatch(ui, place, [Color::of(paint); 2], paint == colour) {
                self.colour = Some(paint);
                self.tool =
                    if self.tool == PainterTool::Fill { PainterTool::Fill } else { PainterTool::Pencil };
            }
        }
        flow.cut_top(4.);
        let clears = kit::button(ui, kit::row(ui, flow, 34.), "Clear");
        kit::words(ui, flow, "Right click rubs out. Arrows and Space paint too.", NOTE.size(12.));
        clears
    }
}
