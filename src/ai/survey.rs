//! The evaluator's own estimate of a position.
//!
//! A side is worth its wizard and its army, times the chance that the wizard lives. Each piece's chance of
//! living comes from letting everyone strike their best blow, in the order in which they will get to.

use super::ability_values::{Exposure, patch_worth};
use super::evaluator::{Evaluator, NEAR_CERTAIN, covers};
use super::piece_values::{PieceValues, hand_worth};
use super::threats::{Siege, Threats};
use super::weights::Weights;
use super::{goals, horde, threats};
use crate::content::SpellId;
use crate::rules::{Board, Piece, SideId, View, auras};

/// For ending the match, over and above what the losers were worth.
const VICTORY: f32 = 30.;

/// What a piece is worth, and how likely it is to live.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub worth: f32,
    /// What its side loses with it.
    stake: f32,
    pub lives: f32,
    /// What its enemies can be expected to lose by spending a turn's spell on testing it.
    bait: f32,
    /// The chance that it outlives the ground that it stands on.
    pub outlives_hazards: f32,
    pub siege: Siege,
}

/// What the evaluator has found out about a position.
pub struct Survey {
    pub worth: f32,
    /// For each of the board's pieces.
    pub outlooks: Vec<Outlook>,
    /// The blows that this side can still strike, and those that everyone can in their next turns.
    pub now: Threats,
    pub next: Threats,
}

pub fn of(evaluator: &mut Evaluator, view: View, unseen: &[SpellId]) -> Survey {
    let (board, me) = (view.board, evaluator.side);
    evaluator.matchups.follow(board);
    let now =
        Threats::new(evaluator, board, |&piece| (piece.side == me && !piece.is_done()).then_some(piece));
    let next = Threats::new(evaluator, board, |piece| Some(piece.rested()));
    let pieces = board.pieces();
    evaluator.work.add(3 + pieces.len() * pieces.len() / 12);
    let mut outlooks = outlooks(evaluator, view, unseen);
    let auras = auras::all(board, evaluator.paths.patches.iter().copied());
    for (piece, outlook) in pieces.iter().zip(&mut outlooks).filter(|_| !auras.is_empty()) {
        // Others can step away first.
        let exposure = Exposure::of(evaluator, board, &auras, piece, if piece.side == me { 1. } else { 0.6 });
        (outlook.lives, outlook.worth) =
            (outlook.lives * exposure.lives, exposure.worth(piece, outlook.worth));
    }
    for (index, piece) in pieces.iter().enumerate() {
        if piece.side == me && !piece.is_done() {
            strike_best(evaluator, board, now.from(index), evaluator.weights.blow_now, &mut outlooks);
        }
        outlooks[index].outlives_hazards = threats::survives_hazards(evaluator, board, piece);
        outlooks[index].lives *= outlooks[index].outlives_hazards;
    }
    for (mine, weight) in [(false, evaluator.weights.enemy_reply), (true, evaluator.weights.blow_later)] {
        for index in (0..pieces.len()).filter(|&index| (pieces[index].side == me) == mine) {
            strike_best(evaluator, board, next.from(index), weight * outlooks[index].lives, &mut outlooks);
        }
    }
    let guards = guards(evaluator, board, &outlooks);
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(siege @ Siege { wizard, pressure, .. }) = threats::siege(evaluator, board, piece) {
            outlooks[index].siege = siege;
            outlooks[wizard].lives *=
                1. - pressure * outlooks[index].lives / (1. + guards[pieces[wizard].side.index()]);
        }
    }

    Survey { worth: total(evaluator, view, &outlooks, unseen), outlooks, now, next }
}

fn total(evaluator: &Evaluator, view: View, outlooks: &[Outlook], unseen: &[SpellId]) -> f32 {
    let (board, pieces, me) = (view.board, view.board.pieces(), evaluator.side);
    let enemies = board.sides().filter(|&side| !board.friendly(side, me)).count() as f32;
    let sign = |side| if board.friendly(side, me) { 1. } else { -1. / enemies.sqrt() };
    let mut armies = [0.; SideId::MOST];
    for (piece, outlook) in pieces.iter().zip(outlooks) {
        armies[piece.side.index()] += outlook.worth * if piece.wizard { 1. } else { outlook.lives };
        armies[piece.side.index()] += outlook.bait;
    }
    for (army, blockade) in armies.iter_mut().zip(blockades(evaluator, board, outlooks)) {
        *army += blockade;
    }
    let wizards = pieces.iter().zip(outlooks).filter(|(piece, _)| piece.wizard);
    let sides =
        wizards.map(|(wizard, outlook)| sign(wizard.side) * outlook.lives * armies[wizard.side.index()]);
    let hordes = board.sides().filter(|&side| board.side(side).horde);
    let sides = sides.chain(hordes.map(|side| sign(side) * armies[side.index()]));
    let trees = evaluator.paths.trees.iter().map(|&side| evaluator.weights.tree * sign(side));
    let size = |patch| evaluator.paths.patches.iter().filter(|(_, other)| *other == patch).count();
    let patches = evaluator
        .paths
        .patches
        .iter()
        .filter_map(|&(at, patch)| Some(sign(patch.side?) * patch_worth(board, at, patch, size(patch))));
    let won = board.winners().is_some_and(|winners| winners.contains(me));
    let spells = board.wizard(me).map_or(0., |wizard| hand(evaluator, view, wizard, unseen));
    sides.chain(trees).chain(patches).sum::<f32>()
        + spells
        + evaluator.loose_items(board, || board.pieces_of(me))
        + if won { VICTORY } else { 0. }
        + goals::progress(board, me)
}

/// For each side, what it gains by the chance that a creature of its own lives to stop an enemy's draws.
fn blockades(evaluator: &Evaluator, board: &Board, outlooks: &[Outlook]) -> [f32; SideId::MOST] {
    let (mut gains, mut none) = ([0.; SideId::MOST], [1.; SideId::MOST]);
    for (piece, outlook) in board.pieces().iter().zip(outlooks) {
        let (side, worth) = (piece.side.index(), evaluator.blockade_worth(board, piece));
        if worth > 0. {
            gains[side] += none[side] * outlook.lives * worth;
            none[side] *= 1. - outlook.lives;
        }
    }
    gains
}

/// For each side, how much the creatures that are near its wizard hinder a siege.
fn guards(evaluator: &Evaluator, board: &Board, outlooks: &[Outlook]) -> [f32; SideId::MOST] {
    let mut guards = [0.; SideId::MOST];
    for (piece, outlook) in board.pieces().iter().zip(outlooks).filter(|_| evaluator.weights.guard > 0.) {
        let Some(wizard) = board.wizard(piece.side).filter(|_| !piece.wizard) else { continue };
        guards[piece.side.index()] +=
            evaluator.weights.guard * outlook.lives * covers(board, piece, wizard.at);
    }
    guards
}

fn hand(evaluator: &Evaluator, view: View, piece: &Piece, unseen: &[SpellId]) -> f32 {
    if !piece.magical || piece.side != evaluator.side {
        return 0.;
    }
    // What has just been drawn is at the end of the hand.
    let hand: Vec<SpellId> = view.hand(piece).collect();
    let known = hand.strip_suffix(unseen).unwrap_or(&hand);
    let drawn = hand.len() - known.len();
    let known = known.iter().filter_map(|&spell| evaluator.values.spell(view.board, piece, spell));
    evaluator.weights.spells_in_hand
        * hand_worth(known.chain(std::iter::repeat_n(evaluator.weights.other_spell, drawn)).collect())
}

fn outlooks(evaluator: &mut Evaluator, view: View, unseen: &[SpellId]) -> Vec<Outlook> {
    let pieces = view.board.pieces();
    let mut armies = [0.; SideId::MOST];
    let mut outlooks = Vec::with_capacity(pieces.len());
    for piece in pieces {
        let worth = evaluator.piece(view, piece)
            + if piece.wizard { 0. } else { hand(evaluator, view, piece, unseen) }
            + goals::promise(&mut evaluator.paths, view.board, evaluator.side, piece);
        armies[piece.side.index()] += worth;
        let lives = evaluator.values.health_share(view.board, piece);
        let stake = worth + evaluator.weights.any_victim;
        let outlook =
            Outlook { worth, stake, lives, bait: 0., outlives_hazards: 1., siege: Siege::default() };
        outlooks.push(with_doubt(evaluator, view, piece, outlook));
    }
    for (wizard, outlook) in pieces.iter().zip(&mut outlooks).filter(|(piece, _)| piece.wizard) {
        outlook.stake = armies[wizard.side.index()];
    }
    outlooks
}

/// `outlook` with what True Sight may do to it.
fn with_doubt(evaluator: &mut Evaluator, view: View, piece: &Piece, outlook: Outlook) -> Outlook {
    let Weights { later_test, lost_to_test, cost_of_test, real_bait, .. } = evaluator.weights;
    if !view.board.friendly(piece.side, evaluator.side) {
        return Outlook {
            worth: outlook.worth * (1. - later_test * evaluator.beliefs.doubt(view.board, piece)),
            ..outlook
        };
    }
    let tested = if piece.side == evaluator.side { draws_test(evaluator, view.board, piece) } else { 0. };
    let bait = tested * (0.7 * outlook.worth).min(cost_of_test);
    match view.is_illusion(piece) {
        true => {
            let unexposed = (1. - lost_to_test * tested) * horde::outlives_seers(view.board, piece);
            Outlook { lives: outlook.lives * unexposed, bait, ..outlook }
        }
        false => Outlook { bait: real_bait * bait, ..outlook },
    }
}

/// The chance that an enemy tests `piece`, which is this side's own. They go for those that they doubt most
/// and that look most dangerous, which is by a plainer measure than this side's own.
fn draws_test(evaluator: &mut Evaluator, board: &Board, piece: &Piece) -> f32 {
    if !evaluator.may_be_tested {
        return 0.;
    }
    let looks = PieceValues::PLAIN.creature(board.kind(piece), piece.stats);
    let lure = evaluator.beliefs.doubt(board, piece) * looks / evaluator.weights.tempting_test.max(0.01);
    let tested = evaluator.beliefs.testing * lure * (1. + evaluator.weights.test_steepness * (lure - 1.));
    if tested > 0. { tested / (tested + 1. - evaluator.beliefs.testing) } else { 0. }
}

/// Lets a piece with these `threats` strike at whichever enemy it can expect to do the most harm to.
fn strike_best(evaluator: &Evaluator, board: &Board, threats: &[f32], weight: f32, outlooks: &mut [Outlook]) {
    let mut best = (0., 0, 0.);
    for (index, (victim, threat)) in board.pieces().iter().zip(threats).enumerate() {
        let harm = threat * outlooks[index].stake * outlooks[index].lives;
        if harm > best.0 {
            best = (harm, index, threat * evaluator.fear(board, victim));
        }
    }
    let victim = &board.pieces()[best.1];
    if best.2 > 0. && victim.side == evaluator.side && !victim.wizard && evaluator.weights.support > 0. {
        let friends =
            board.pieces_of(evaluator.side).filter(|friend| !friend.wizard && friend.at != victim.at);
        best.2 /= 1.
            + evaluator.weights.support * friends.map(|friend| covers(board, friend, victim.at)).sum::<f32>();
    }
    outlooks[best.1].lives *= 1. - (weight * best.2).min(NEAR_CERTAIN);
}
