//! Draws the board, and the panels around it.

use super::preview::Preview;
use super::selection::{Mode, Situation};
use crate::rules::{Phase, Piece, auras};
use crate::ui::kit::Ui;
use crate::ui::scene::{self, Dock, Front, Layout, LookCard, ModeLine, PieceBadges, PieceCard, Scene};
use crate::ui::settings::{Settings, Speed};
use crate::ui::theme;

pub fn draw(ui: &mut Ui, mut layout: Layout, now: Situation, scene: &mut Scene, settings: &Settings) {
    let (known, awaits, preview) = (now.known, now.awaits_orders, Preview::of(now));
    let (active, selected) = (scene.board().active(), now.selected().map(|selected| *selected.piece));
    let secrets = now.aids.secrets(known, awaits);
    let marks = |piece: &Piece| PieceBadges {
        illusion: secrets.is_some_and(|view| view.is_illusion(piece)),
        waiting: awaits && piece.side == active && now.selection.selector.is_waiting(piece),
        spent: now.is_ready() && piece.side == active && piece.is_done(),
    };
    let danger = now.aids.danger();
    let board = scene.board();
    let seers = board.pieces().iter().filter(|piece| !known.own_sides().contains(piece.side));
    let watched = seers.flat_map(|piece| auras::gaze(board, piece)).collect();
    scene.draw_board(
        ui,
        layout.board,
        &marks,
        |ui, camera| {
            camera.region(ui, &watched, theme::CRYSTAL, 0.15);
            preview.draw_under(ui, camera);
            danger.into_iter().for_each(|danger| camera.danger(ui, danger));
        },
        |ui, camera| {
            now.aids.hint.iter().for_each(|hint| hint.draw(ui, camera));
            preview.draw_over(ui, camera, known);
        },
    );
    let outer = ui.clip(layout.board);
    ui.pictorial(|ui| preview.draw_bubble(ui, scene.camera()));
    ui.unclip(outer);

    let mode = mode_line(now, scene.board().is_over(), settings, ui.by_touch());
    if layout.book.is_some() {
        if layout.dock.h > 0. {
            scene::draw_mode(ui, &mut layout.dock, mode);
        }
        if layout.spare.h > 0. {
            scene.show_log(ui, layout.spare);
        }
        return;
    }
    if !scene.show_speech(ui, &mut layout.dock) {
        return;
    }
    let piece = selected.or(scene.actor().copied());
    let spells = piece.filter(|_| awaits).map_or(0, |piece| known.active_view().hand(&piece).count());
    let front = match now.selection.cursor {
        Some(at) if selected.is_none_or(|piece| piece.at != at) || preview.forecast().is_some() => {
            Front::Look
        }
        _ if known.is_played_here(active) => Front::Piece,
        _ => Front::News,
    };
    let look = LookCard { forecast: preview.forecast(), secrets };
    Dock { piece: PieceCard { mode, piece, spells, secrets }, look, front }.show(scene, ui, layout.dock);
}

fn mode_line<'a>(now: Situation<'a>, is_over: bool, settings: &Settings, by_touch: bool) -> ModeLine<'a> {
    // While a blow is shown, the card is still the striker's, and the next piece is already selected.
    let mover = now.selection.selector.selected(now.known.active_view()).filter(|_| !now.is_busy).copied();
    let skip = match settings.speed {
        Speed::Instant => "",
        _ if by_touch => "A tap skips",
        _ => "Any key skips",
    };
    match (&now.selection.mode, now.selection.selector.phase()) {
        _ if is_over => ModeLine::new("icon_crown", "Match over", ""),
        _ if !now.awaits_orders => ModeLine::new("icon_hourglass", "Waiting", skip),
        (Mode::Looking, _) => ModeLine::new("icon_eye", "Looking", ""),
        (Mode::Aiming(aim), _) if aim.illusion && !now.known.is_watched() => {
            ModeLine::new("icon_mask", "Casting", "An illusion")
        }
        (Mode::Aiming(aim), _) => {
            ModeLine::new("icon_book", "Casting", &now.known.board().ruleset()[aim.spell].name)
        }
        (_, Phase::Casting) => ModeLine::new("icon_book", "Casting", "Choose a spell"),
        (_, Phase::Moving) => ModeLine { mover, ..ModeLine::new("icon_boot", "Moving", "") },
        (_, Phase::Firing) => ModeLine::new("icon_target", "Firing", "Choose a target"),
        (_, Phase::Flying) => ModeLine { mover, ..ModeLine::new("icon_wing", "Flying", "") },
        (_, Phase::Done) => ModeLine::new("icon_check", "Done", "No moves left"),
    }
}
