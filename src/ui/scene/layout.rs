//! Where the board, the strips and the five panels go.

use super::{Scene, gauges};
use crate::ui::paint::{Rect, RectExt};

#[derive(Clone, Copy)]
pub struct Layout {
    pub top: Rect,
    pub board: Rect,
    /// Over the board, for the buttons of a style that has aims.
    pub duel: Option<Rect>,
    pub actions: Rect,
    pub name: Rect,
    pub mode: Rect,
    pub piece: Rect,
    pub log: Rect,
    pub look: Rect,
}

impl Layout {
    pub const GAUGES: f32 = 22.;

    pub fn new(mut screen: Rect) -> Layout {
        let roomy = |height: f32, least: f32, most: f32| {
            least + (most - least) * ((height - 600.) / 120.).clamp(0., 1.)
        };
        let (width, height) = (screen.w, screen.h);
        let top = screen.cut_top(40.);
        let mut side = screen.cut_right((width * 0.28125).clamp(312., 360.)).inset(8., 4.);
        let mut panel = |least, most| {
            let area = side.cut_top(roomy(height, least, most).round());
            side.cut_top(6.);
            area
        };
        let (name, mode, piece) = (panel(72., 84.), panel(58., 60.), panel(156., 190.));
        side.cut_bottom(2.);
        let look = side.cut_bottom(roomy(height, 142., 152.).round());
        side.cut_bottom(6.);
        screen.cut_left(8.);
        screen.cut_top(4.);
        let actions = screen.cut_bottom(52.).inset(0., 7.);
        Layout { top, board: screen, duel: None, actions, name, mode, piece, log: side, look }
    }

    /// Gives the piece's panel a row of the log's, if it has gauges to show.
    pub fn suiting(mut self, scene: &Scene) -> Layout {
        if gauges::has_gauges(scene) {
            self.piece.h += self.log.cut_top(Layout::GAUGES).h;
        }
        self
    }
}
