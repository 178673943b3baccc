//! What statuses, items and running out of time do to a piece's worth.

use super::piece_values::{PieceValues, USUAL_SPELL, warding};
use crate::content::{Condition, FloorItem, Gear, Mark};
use crate::rules::combat::{self, odds};
use crate::rules::{Board, Delivery, Piece, items, statuses};

/// The turns after which half of what a piece will ever do has been done.
const HORIZON: f32 = 3.;
/// What a turn without casting costs a piece that has spells.
const LAG: f32 = 0.9;

/// How much of a piece's future these turns are.
fn share(turns: Option<u8>) -> f32 {
    turns.map_or(1., |turns| f32::from(turns) / (f32::from(turns) + HORIZON))
}

fn power_worth(board: &Board, gear: Gear) -> f32 {
    let uses = gear.charges.into_iter().chain(gear.turns).min();
    let item = &board.ruleset()[gear.item];
    let abilities: f32 = item.abilities.iter().map(super::ability_values::promise).sum();
    item.power.map_or(0., |_| 3. * USUAL_SPELL * share(uses)) + abilities * share(gear.turns)
}

/// What `piece` is worth as a fighter, counting each change for as long as it lasts.
pub fn fighting_worth(values: &PieceValues, board: &Board, piece: &Piece) -> f32 {
    let kind = board.kind(piece);
    let young = kind.brood.map_or(0., |brood| {
        values.recruit(board, brood.creature)
            * f32::from(brood.most).min(2. * HORIZON * f32::from(brood.count))
    });
    // The evaluator takes three tenths of a wizard's worth as a fighter, and its mount is still a creature.
    let mount = board
        .mount_at(piece.at)
        .filter(|_| piece.wizard)
        .map_or(0., |mount| values.recruit(board, mount.creature) / 0.3);
    let young = young + mount;
    let now = (values.creature(kind, piece.stats) + young) * share(piece.turns);
    if !statuses::has_statuses_or_items(board, piece) {
        return now;
    }
    let in_the_end = (values.creature(kind, statuses::stats_with(board, piece, |turns| turns.is_none()))
        + young)
        * share(piece.turns);
    let clocks = board.marks(piece).map(|mark| mark.turns).chain(board.worn(piece).map(|gear| gear.turns));
    let meanwhile = share(clocks.flatten().max());
    let warded = 1. + meanwhile * (warding(piece.wards) - warding(kind.wards));
    let share_left_by: f32 =
        board.marks(piece).map(|mark| share_left_by(values, board, piece, mark)).product();
    (in_the_end + meanwhile * (now - in_the_end)) * warded * share_left_by
}

/// What the conditions and the later blows of `mark` leave of a piece's worth.
fn share_left_by(values: &PieceValues, board: &Board, piece: &Piece, mark: Mark) -> f32 {
    let Some(status) = mark.status else { return 1. };
    let is_shooter = board.kind(piece).missile.is_some() || piece.magical;
    let gain = |condition| match condition {
        Condition::Helpless => -0.9,
        Condition::Fleeing => -0.8,
        Condition::Blind if is_shooter => -0.6,
        Condition::Blind => -0.05,
        Condition::Rooted if is_shooter => -0.15,
        Condition::Rooted => -0.5,
        Condition::Invisible => 0.5,
    };
    let able: f32 = board.ruleset()[status]
        .conditions
        .iter()
        .map(|condition| 1. + gain(condition) * share(mark.turns))
        .product();
    let (own, abilities) = (
        &board.ruleset()[status],
        board.ruleset()[status].abilities.iter().map(super::ability_values::promise),
    );
    let sway = (abilities.sum::<f32>() / 8.).min(0.8) * share(mark.turns);
    let able = able * if own.harmful { 1. - sway } else { 1. + sway };
    let blow = combat::hazards(board, piece).find(|blow| blow.delivery == Delivery::Status(status));
    let lives =
        blow.map_or(1., |blow| 1. - values.toll(board, &odds::strike_on_piece(board, &blow, piece), piece));
    // The evaluator counts the next blow with the other hazards.
    (1..mark.turns.unwrap_or(u8::MAX).min(8)).fold(able, |worth, _| worth * lives)
}

/// What `piece` would gain by picking up `gear`.
fn find_worth(values: &PieceValues, board: &Board, piece: &Piece, gear: Gear) -> f32 {
    if !items::has_room_for(board, piece, gear.item) {
        return 0.;
    }
    let (kind, boost) = (board.kind(piece), board.ruleset()[gear.item].boost_at(gear.level));
    power_worth(board, gear) + values.creature(kind, piece.stats.with(boost))
        - values.creature(kind, piece.stats)
}

/// What the powers of its items and any item within its grasp add, less what lag takes away.
pub fn means_worth(values: &PieceValues, board: &Board, piece: &Piece) -> f32 {
    let near = board.lying().iter().filter(|lying| items::is_within_grasp(board, piece.at, lying.at.into()));
    let finds = near.map(|lying| find_worth(values, board, piece, lying.gear));
    let lag = if piece.magical { LAG * f32::from(piece.lag) } else { 0. };
    board.worn(piece).map(|gear| power_worth(board, gear)).chain(finds).sum::<f32>() - lag
}

/// What an item on the floor promises to `piece`, which is less the longer it takes to get there.
pub fn lure(values: &PieceValues, board: &Board, piece: &Piece, lying: &FloorItem) -> f32 {
    if items::is_within_grasp(board, piece.at, lying.at.into()) {
        return 0.;
    }
    let steps = board.steps(piece.at, lying.at.into());
    find_worth(values, board, piece, lying.gear) / (1. + f32::from(steps) / f32::from(piece.stats.moves))
}
