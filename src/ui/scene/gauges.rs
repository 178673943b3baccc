//! Health, energy and the like as bars, on the board and in the panels.

use super::badges;
use super::camera::middle;
use super::{Scene, motion};
use crate::rules::combat::{health, orbs, style};
use crate::rules::{Gauge, Piece};
use crate::text;
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Rect, RectExt, Tone};
use crate::ui::theme::{self, INK, LABEL};

fn share(gauge: Gauge) -> f32 {
    (f32::from(gauge.now) / f32::from(gauge.most.max(1))).clamp(0., 1.)
}

fn life_colour(life: Gauge) -> Color {
    match share(life) {
        ..=0.25 => theme::BLOOD,
        ..=0.5 => theme::GOLD,
        _ => theme::VENOM,
    }
}

fn draw_bar(ui: &mut Ui, area: Rect, share: f32, colour: Color) {
    ui.rounded(area.inset(-1.5, -1.5), 2.5, INK);
    ui.fill(area, colour.mix(INK, 0.82));
    ui.fade_down(Rect { w: (area.w * share).ceil(), ..area }, colour, colour.mix(INK, 0.25));
}

/// Dark enough to be written on.
fn draw_labelled(ui: &mut Ui, area: Rect, gauge: Gauge, colour: Color, label: &str) {
    draw_bar(ui, area, share(gauge), colour.mix(INK, 0.5));
    ui.text(area, label, LABEL.size(12.).colour(theme::WHITE).centre());
}

/// Whether this match's pieces have any.
pub fn has_gauges(scene: &Scene) -> bool {
    scene.animator.board.pieces().iter().any(|piece| style::life(&scene.animator.board, piece).is_some())
}

/// On the foot of each strained orb, a notch for every blow that it can still take, and a red one for each that it has.
pub(super) fn draw_strains(scene: &Scene, ui: &mut Ui) {
    let board = scene.board();
    let most = orbs::most_strain(board);
    for at in board.tiles().squares() {
        let Some(wear) = board.tiles()[at].orb().filter(|wear| wear.strain > 0) else { continue };
        let bar = badges::placed(scene, middle(at), badges::GAUGE);
        ui.rounded(bar.inset(-1.5, -1.5), 2.5, INK);
        for (index, notch) in (0..).zip(bar.columns(most.into(), 2.)) {
            ui.fill(notch, if index < most - wear.strain { theme::SKY } else { theme::BLOOD });
        }
    }
}

/// Each piece's life under its feet, and its shots under that.
pub(super) fn draw_lives(scene: &Scene, ui: &mut Ui) {
    let board = scene.board();
    for piece in board.pieces() {
        let (Some(life), stance) = (style::life(board, piece), motion::stance(&scene.animator, piece)) else {
            return;
        };
        if stance.pose.tint.a < 1. || !scene.camera.shows(stance.at) {
            continue;
        }
        let bar = badges::placed(scene, stance.at, badges::GAUGE);
        let shots = health::fresh_body(board, board.kind(piece)).ammunition;
        if shots > 0 {
            let quiver = Rect { y: bar.bottom() + 1.5, h: 2., ..bar };
            draw_bar(ui, quiver, f32::from(piece.body.ammunition) / f32::from(shots), theme::SKY);
        }
        draw_bar(ui, bar, share(life), life_colour(life));
    }
}

pub(super) fn draw_gauges(scene: &Scene, ui: &mut Ui, row: Rect, piece: &Piece) {
    let gauges = style::gauges(&scene.animator.board, piece);
    for (index, (place, &gauge)) in row.columns(gauges.len(), 6.).zip(&gauges).enumerate() {
        let colour = if index == 0 { life_colour(gauge) } else { theme::SKY };
        draw_labelled(ui, place, gauge, colour, &text::gauge_label(gauge));
    }
}

/// Along the foot of a portrait.
pub(super) fn draw_life(scene: &Scene, ui: &mut Ui, mut portrait: Rect, piece: &Piece) {
    if let Some(life) = style::life(&scene.animator.board, piece) {
        let bar = portrait.cut_bottom(15.).inset(2., 1.);
        draw_labelled(ui, bar, life, life_colour(life), &format!("{}/{}", life.now, life.most));
    }
}
