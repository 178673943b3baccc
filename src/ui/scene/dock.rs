//! The panels beside or under the board. A large screen has both cards and the log. A small one has one card at a
//! time, and as much of the log as that leaves room for.

use super::Scene;
use super::look::LookCard;
use super::panels::{ModeLine, PieceCard};
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Color, Rect, RectExt};
use crate::ui::theme;

const GAP: f32 = 6.;
/// Between the edge of a panel and what is in it.
const PADDING: [f32; 2] = [12., 7.];
const GILT: Color = Color::from_hex(0x8a6d36);
/// The usual height of the card of a square. It grows when it has more to say.
const LOOK: f32 = 168.;
/// The least height that is worth giving to the log.
const LEAST_LOG: f32 = 58.;
/// The least that the log keeps when a card grows.
const ONE_LINE: f32 = 40.;

/// What matters most just now, for a dock that has room for only one thing.
#[derive(Clone, Copy, PartialEq)]
pub enum Front {
    Piece,
    Look,
    /// The piece if the log shows too, and otherwise the log.
    News,
}

pub struct Dock<'a> {
    pub piece: PieceCard<'a>,
    pub look: LookCard<'a>,
    pub front: Front,
}

impl Dock<'_> {
    pub fn show(&self, scene: &mut Scene, ui: &mut Ui, mut area: Rect) {
        let has_columns = area.w >= 600. && area.h >= 340.;
        scene.shares_dock = !has_columns && area.h < 520.;
        if scene.shares_dock {
            return self.show_one(scene, ui, area);
        }
        let log = has_columns.then(|| area.cut_right(area.w / 2. - GAP / 2.));
        area.cut_right(if has_columns { GAP } else { 0. });
        let for_log = if has_columns { 0. } else { LEAST_LOG + GAP };
        let heights = [0., area.h - for_log - 120.];
        card(ui, &mut area, GILT, heights, |ui, flow| self.piece.draw(scene, ui, flow, false));
        let heights = [if has_columns { area.h } else { LOOK }, area.h - for_log];
        self.show_look(scene, ui, &mut area, heights, "Looking at");
        scene.show_log(ui, log.unwrap_or(area));
    }

    fn show_one(&self, scene: &mut Scene, ui: &mut Ui, mut area: Rect) {
        let piece = |ui: &mut Ui, flow: &mut Rect| self.piece.draw(scene, ui, flow, true);
        let usual = ui.measure(area.w - 2. * PADDING[0], piece) + 2. * PADDING[1];
        let has_log = area.h - usual - GAP >= LEAST_LOG;
        let heights = [if has_log { usual } else { area.h }, area.h];
        match self.front {
            _ if scene.is_log_open => {}
            Front::News if !has_log => draw_mode(ui, &mut area, self.piece.mode),
            Front::Look => {
                // The mode says which spell is being aimed, and stays unless it would crowd out the odds.
                let whole = area.h;
                if whole >= 200. {
                    draw_mode(ui, &mut area, self.piece.mode);
                }
                let heights = heights.map(|height| height - (whole - area.h));
                self.show_look(scene, ui, &mut area, heights, "")
            }
            Front::Piece | Front::News => card(ui, &mut area, GILT, heights, piece),
        }
        if area.h >= ONE_LINE {
            scene.show_log(ui, area);
            if ui.click(area).is_some() {
                scene.toggle_log();
            }
        }
    }

    fn show_look(&self, scene: &Scene, ui: &mut Ui, area: &mut Rect, heights: [f32; 2], caption: &str) {
        let odds = ui.measure(area.w - 2. * PADDING[0], |ui, flow| self.look.draw_odds(scene, ui, flow));
        let (panel, mut inner) = frame(ui, area, theme::BORDER, heights, |ui, flow| {
            flow.cut_top(odds + if caption.is_empty() { 0. } else { 20. });
            self.look.draw(scene, ui, flow);
        });
        ui.identify("looking_at", panel);
        if !caption.is_empty() {
            kit::caption(ui, inner.cut_top(20.), caption);
        }
        // The odds stay in view, however much else there is to scroll through.
        self.look.draw_odds(scene, ui, &mut inner.cut_bottom(odds));
        kit::scrolled(ui, ("look", scene.look), inner, |ui, flow| self.look.draw(scene, ui, flow));
    }
}

/// The mode alone, in a panel that is taken from the top of `area`.
pub fn draw_mode(ui: &mut Ui, area: &mut Rect, mode: ModeLine) {
    let heights = [ModeLine::HEIGHT + 2. * PADDING[1]; 2];
    let (_, inner) = frame(ui, area, theme::BORDER, heights, |_, _| {});
    mode.draw(ui, inner);
}

/// Takes a panel from the top of `area`, as tall as `content` within these limits. Gives it and the room inside.
fn frame(
    ui: &mut Ui,
    area: &mut Rect,
    edge: Color,
    [least, most]: [f32; 2],
    content: impl FnMut(&mut Ui, &mut Rect),
) -> (Rect, Rect) {
    let needed = ui.measure(area.w - 2. * PADDING[0], content) + 2. * PADDING[1];
    let height = needed.max(least).ceil();
    let panel = area.cut_top(if area.h - height - GAP < ONE_LINE { area.h } else { height }.min(most));
    area.cut_top(GAP);
    kit::panel(ui, panel, "", edge);
    (panel, panel.inset(PADDING[0], PADDING[1]))
}

fn card(ui: &mut Ui, area: &mut Rect, edge: Color, heights: [f32; 2], content: impl Fn(&mut Ui, &mut Rect)) {
    let (_, inner) = frame(ui, area, edge, heights, &content);
    kit::scrolled(ui, "piece", inner, content);
}
