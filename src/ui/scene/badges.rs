//! The small marks round a piece. Each has a place of its own inside the piece's square, so none hides another.

use super::Scene;
use super::motion::Stance;
use crate::content::{Half, Trait};
use crate::rules::{Piece, Stats, statuses};
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt, Tone, Vec2, rect};
use crate::ui::theme;

// In squares, from the middle of the piece's own.
const PIP: Rect = rect(-0.5, 0.11, 0.39, 0.39);
const READY: Rect = rect(-0.47, -0.48, 0.16, 0.16);
pub(super) const GAUGE: Rect = rect(-0.1, 0.38, 0.56, 0.1);
const BADGES: [Rect; 3] =
    [rect(0.19, 0.06, 0.3, 0.3), rect(0.19, -0.25, 0.3, 0.3), rect(-0.49, -0.21, 0.3, 0.3)];

/// What the one at the screen is to be told about a piece.
#[derive(Clone, Copy, Default)]
pub struct PieceBadges {
    pub illusion: bool,
    /// It is theirs, and can still act.
    pub waiting: bool,
    /// It is theirs, and cannot.
    pub spent: bool,
}

/// Where `place` is on the screen, for a piece at `at`.
pub(super) fn placed(scene: &Scene, at: Vec2, place: Rect) -> Rect {
    let size = (place.size() * scene.camera.tile).round();
    Rect::around(scene.camera.point(at + place.center()), size.x, size.y)
}

pub(super) fn draw(scene: &Scene, ui: &mut Ui, piece: &Piece, stance: &Stance, marks: PieceBadges) {
    if stance.pose.tint.a < 1. || !stance.is_home() {
        return;
    }
    let place = |place| placed(scene, stance.at, place);
    kit::pip(ui, place(PIP).center(), place(PIP).w, scene.colour(piece.side));
    if marks.waiting {
        let (tip, length) = (place(READY).center() + Vec2::X * place(READY).w / 2., place(READY).w);
        ui.arrowhead(tip + Vec2::X * 2.5, Vec2::X * (length + 4.), theme::INK);
        ui.arrowhead(tip, Vec2::X * length, theme::GOLD);
    }
    let badges = of(scene, piece, marks);
    for (index, (area, &badge)) in BADGES.map(place).into_iter().zip(&badges).enumerate() {
        ui.disc(area.center(), area.w * 0.54, theme::INK.faded(0.9));
        if index + 1 == BADGES.len() && badges.len() > BADGES.len() {
            let style = theme::LABEL.size((area.w * 0.66).round()).centre();
            ui.text(area.inset(-area.w, 0.), &format!("+{}", badges.len() - index), style);
        } else {
            kit::figure(ui, badge, area, Pose::STILL);
        }
    }
}

/// The most urgent first, since only a few have room.
fn of<'a>(scene: &'a Scene, piece: &'a Piece, marks: PieceBadges) -> Vec<Subject<'a>> {
    let (board, ruleset) = (scene.board(), scene.board().ruleset());
    let born = Stats::of(board.kind(piece));
    let icon = |(is_shown, icon): (bool, &'static str)| is_shown.then(|| Subject::icon(icon));
    let urgent = [
        (marks.illusion, "icon_mask"),
        (piece.body.dying.is_some(), "icon_dying"),
        (piece.body.guard == Some(Half::Upper), "icon_high"),
        (piece.body.guard == Some(Half::Lower), "icon_low"),
        (piece.proven, "icon_check"),
        (piece.has(Trait::Undead), "icon_skull"),
        (piece.held, "icon_chain"),
    ];
    let lasting = [
        (piece.turns.is_some() || piece.lag > 0, "icon_hourglass"),
        (piece.magical && !piece.wizard, "icon_star"),
        ((piece.stats.traits - born.traits).contains(Trait::Flying), "icon_wing"),
        (piece.lasting.attack > born.attack, "icon_sword"),
        (piece.lasting.defence > born.defence, "icon_shield"),
        (piece.lasting.moves > born.moves, "icon_boot"),
    ];
    (urgent.into_iter().filter_map(icon))
        .chain(statuses::of(board, piece).map(|status| Subject::status(&ruleset[status])))
        .chain(lasting.into_iter().filter_map(icon))
        .chain(board.worn(piece).map(|gear| Subject::item(&ruleset[gear.item])))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_is_inside_the_square_and_clear_of_the_others() {
        let places = [&[PIP, READY, GAUGE][..], &BADGES].concat();
        for (index, place) in places.iter().enumerate() {
            assert_eq!(place.combine_with(rect(-0.5, -0.5, 1., 1.)).size(), Vec2::ONE, "{place:?}");
            assert!(places[..index].iter().all(|other| !other.overlaps(place)), "{place:?}");
        }
    }
}
