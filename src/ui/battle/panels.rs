//! Draws the board, and the panels around it.

use super::preview::Preview;
use super::selection::{Mode, Situation};
use crate::rules::{Phase, Piece};
use crate::ui::kit::Ui;
use crate::ui::paint::Rect;
use crate::ui::scene::{self, Layout, PieceBadges, Scene};
use crate::ui::settings::{Settings, Speed};

pub fn draw(ui: &mut Ui, layout: Layout, now: Situation, scene: &mut Scene, settings: &Settings) {
    let (known, awaits, preview) = (now.known, now.awaits_orders, Preview::of(now));
    let (active, selected) = (scene.board().active(), now.selected().map(|selected| *selected.piece));
    let secrets = now.aids.secrets(known, awaits);
    let marks = |piece: &Piece| PieceBadges {
        illusion: secrets.is_some_and(|view| view.is_illusion(piece)),
        waiting: awaits && piece.side == active && now.selection.selector.is_waiting(piece),
        spent: now.is_ready() && piece.side == active && piece.is_done(),
    };
    let danger = now.aids.danger();
    scene.draw_board(
        ui,
        layout.board,
        &marks,
        |ui, camera| {
            preview.draw_under(ui, camera);
            danger.into_iter().for_each(|danger| camera.danger(ui, danger));
        },
        |ui, camera| {
            now.aids.hint.iter().for_each(|hint| hint.draw(ui, camera));
            preview.draw_over(ui, camera, known);
        },
    );
    let outer = ui.clip(layout.board);
    preview.draw_bubble(ui, scene.camera());
    ui.unclip(outer);
    let shown = selected.as_ref().or(scene.actor());
    let spells = shown.filter(|_| awaits).map_or(0, |piece| known.active_view().hand(piece).count());
    scene::draw_name(scene, ui, layout.name);
    draw_mode(ui, layout.mode, now, scene, settings);
    scene::draw_piece_panel(scene, ui, layout.piece, shown, spells, secrets);
    scene::draw_look(scene, ui, layout.look, preview.forecast(), secrets);
    scene.show_log(ui, layout.log);
}

fn draw_mode(ui: &mut Ui, panel: Rect, now: Situation, scene: &Scene, settings: &Settings) {
    let (board, piece) = (scene.board(), now.selection.selector.selected(now.known.active_view()));
    // While a blow is shown, the card is still the striker's, and the next piece is already selected.
    let piece = piece.filter(|_| !now.is_busy);
    let skip = if settings.speed == Speed::Instant { "" } else { "Any key skips" };
    let (mode, piece) = match (&now.selection.mode, now.selection.selector.phase()) {
        _ if board.is_over() => (["icon_crown", "Match over", ""], None),
        _ if !now.awaits_orders => (["icon_hourglass", "Waiting", skip], None),
        (Mode::Looking, _) => (["icon_eye", "Looking", ""], None),
        (Mode::Aiming(aim), _) if aim.illusion && !now.known.is_watched() => {
            (["icon_mask", "Casting", "An illusion"], None)
        }
        (Mode::Aiming(aim), _) => (["icon_book", "Casting", board.ruleset()[aim.spell].name.as_str()], None),
        (_, Phase::Casting) => (["icon_book", "Casting", "Choose a spell"], None),
        (_, Phase::Moving) => (["icon_boot", "Moving", ""], piece),
        (_, Phase::Firing) => (["icon_target", "Firing", "Choose a target"], None),
        (_, Phase::Flying) => (["icon_wing", "Flying", ""], piece),
        (_, Phase::Done) => (["icon_check", "Done", "No moves left"], None),
    };
    scene::draw_mode(ui, panel, mode, piece);
}
