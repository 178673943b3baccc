//! What may kill a piece: a blow this turn, the ground that it stands on, and a siege in time.

use super::evaluator::Evaluator;
use super::goals;
use super::path_cache::is_orb;
use super::piece_values::STRAY;
use crate::content::Trait;
use crate::rules::combat::{self, wounds};
use crate::rules::{Board, Delivery, Piece, Square, look_ahead, movement, sight};

/// The round by which armies have been called. After it, a wizard with none goes to fight for itself.
const MIDDLE_GAME: u32 = 8;
/// A match that has this many rounds to go before a square falls seldom gets so far.
const CLOSING_HORIZON: f32 = 8.;
/// The chance that a wizard finds a way off a square that is about to fall, when it has none as the pieces stand.
const HEMMED_IN: f32 = 0.6;

/// The chance that each piece kills each other, if it sets out to.
pub struct Threats {
    count: usize,
    chances: Vec<f32>,
}

impl Threats {
    /// Those of the pieces that are `able`, which gives each as it will be when it strikes.
    pub fn new(evaluator: &mut Evaluator, board: &Board, able: impl Fn(&Piece) -> Option<Piece>) -> Threats {
        let count = board.pieces().len();
        let mut chances = vec![0.; count * count];
        for (index, piece) in board.pieces().iter().enumerate() {
            let Some(piece) = able(piece) else { continue };
            // Most pairs are too far apart to be worth a closer look.
            let range = board.kind(&piece).missile.map_or(0, |missile| missile.range);
            let farthest =
                u16::from(piece.moves_left + range.max(if piece.magical { STRAY.range } else { 0 }));
            for (victim, chance) in board.pieces().iter().zip(&mut chances[index * count..]) {
                if board.steps(piece.at, victim.at) <= farthest && !board.friendly(piece.side, victim.side) {
                    *chance = threat(evaluator, board, &piece, victim);
                }
            }
        }
        Threats { count, chances }
    }

    /// To each piece, from the one with this index.
    pub fn from(&self, index: usize) -> &[f32] {
        &self.chances[index * self.count..][..self.count]
    }
}

/// The chance that `piece` kills `victim` with the moves it has left, if it sets out to.
pub fn threat(evaluator: &mut Evaluator, board: &Board, piece: &Piece, victim: &Piece) -> f32 {
    if piece.is_uncontrollable() {
        return 0.;
    }
    // A wizard does not leave its orb to brawl.
    let moves_left = if piece.wizard && is_orb(board, piece.at) { 1 } else { piece.moves_left };
    let piece = &piece.placed(piece.at, moves_left);
    let (to, steps) = (victim.at, board.steps(piece.at, victim.at));
    let range = wounds::missile(board, piece).map_or(0, |missile| missile.range);
    let mut best = 0.;
    if steps <= u16::from(moves_left + range) {
        let matchup = evaluator.matchups.of(board, piece, victim);
        if steps <= moves_left.into()
            && look_ahead::can_close_with(board, piece, evaluator.paths.reach(board, piece), to)
        {
            best = matchup.by_hand;
        }
        let shot = matchup.by_missile;
        if shot > best
            && steps < u16::from(moves_left + range)
            && look_ahead::can_get_a_shot(board, piece, evaluator.paths.reach(board, piece), range, to)
        {
            best = shot;
        }
    }
    if piece.magical
        && piece.side != evaluator.side
        && board.within(piece.at, moves_left + STRAY.range - 1, to)
    {
        best = best
            .max(evaluator.weights.hidden_spell * evaluator.matchups.strays(board, victim).spell.at_once());
    }
    best
}

/// The chance that `piece` outlives fire, mirkwoods, the falling edge and stray blows where it stands.
pub fn survives_hazards(evaluator: &mut Evaluator, board: &Board, piece: &Piece) -> f32 {
    let rooted = piece.wizard && is_orb(board, piece.at);
    // Others can step away first. A wizard that keeps to its orb is struck turn after turn.
    let stays = if piece.side == evaluator.side && piece.is_done() { 1. } else { 0.25 };
    let mut lives = 1.;
    for blow in combat::hazards(board, piece) {
        let chance = evaluator.values.peril(board, &blow, piece).at_once();
        // The fire to come is counted apart.
        let again = if blow.delivery == Delivery::Fire { 1. } else { 1. - chance };
        lives *= if rooted { (1. - chance) * again } else { 1. - stays * chance };
    }
    lives *= match look_ahead::falls_in(board, piece.at) {
        Some(0) if piece.side < evaluator.side => 0.,
        Some(0) => 1. - stays,
        Some(rounds) if piece.wizard => outruns_closing(evaluator, piece, rounds),
        _ => 1.,
    };

    if piece.wizard {
        let exposure = evaluator.matchups.strays(board, piece).arrow.in_time();
        let refuges = evaluator.paths.orbs.iter().filter(|&&at| !rooted && !board.tiles()[at].is_occupied());
        let nearest = refuges.map(|&at| board.steps(at, piece.at)).min();
        let relief = nearest.map_or(0., |steps| 0.9 / (3. + f32::from(steps)));
        lives *= 1. - evaluator.weights.wizard_exposure * exposure * (1. - relief);
        lives *= 1.
            - evaluator.weights.orb_strain
                * board.tiles()[piece.at].orb().map_or(0., |wear| wear.strain.into());
        lives *= escapes(evaluator, board, piece);
    } else if board.kind(piece).missile.is_some() {
        // A piece that fights from afar can do so from cover.
        lives *=
            1. - evaluator.weights.shooter_exposure * evaluator.matchups.strays(board, piece).arrow.at_once();
    }
    lives
}

/// The chance that `wizard`, whose square stands for so many more rounds, is not caught by the closing.
fn outruns_closing(evaluator: &Evaluator, wizard: &Piece, rounds: u32) -> f32 {
    let moves_left = if wizard.side == evaluator.side { wizard.moves_left } else { 0 };
    let slack = evaluator.escape.slack(wizard.at).saturating_add(moves_left.into());
    // The further off its fall is, the likelier that the match ends first.
    let nearness = CLOSING_HORIZON / (CLOSING_HORIZON + rounds as f32);
    match slack as f32 / f32::from(wizard.stats.moves) {
        ..0. => 1. - 0.9 * nearness * nearness,
        spare @ ..3. => 1. - 0.08 / (1. + spare),
        _ => 1.,
    }
}

/// The chance that `wizard` outlives the fire that is coming and the fall of its square, given who is in its way.
fn escapes(evaluator: &Evaluator, board: &Board, wizard: &Piece) -> f32 {
    let heat = if wizard.has(Trait::Fireproof) { 0. } else { evaluator.escape.heat(wizard.at) };
    let falls_soon = look_ahead::falls_in(board, wizard.at).is_some_and(|rounds| rounds <= 1);
    if heat == 0. && !falls_soon {
        return 1.;
    }
    let walker = if wizard.side == evaluator.side && !wizard.is_done() { *wizard } else { wizard.rested() };
    let reach = movement::reach(board, &walker);
    let stops = || reach.stops().iter().map(|stop| stop.at);
    let is_lasting = |&at: &Square| {
        !falls_soon || look_ahead::falls_in(board, at) > look_ahead::falls_in(board, wizard.at)
    };
    let Some(coolest) = stops().filter(is_lasting).map(|at| evaluator.escape.heat(at)).reduce(f32::min)
    else {
        return HEMMED_IN;
    };
    let burns =
        evaluator.values.peril(board, &combat::fire_blow(board, wizard.at, wizard.at), wizard).at_once();
    // To step away costs a wizard its orb, and any wizard its choice of square.
    let bother = if is_orb(board, wizard.at) { 1. } else { 0.15 };
    (1. - bother * heat * burns) * (1. - coolest.min(heat) * burns)
}

/// How a piece bears down on an enemy wizard.
#[derive(Clone, Copy, Default)]
pub struct Siege {
    /// The wizard's index among the pieces.
    pub wizard: usize,
    /// The chance that it kills that wizard in time.
    pub pressure: f32,
    /// How long it needs to get a blow in.
    pub turns: f32,
}

/// That of the wizard which `piece` bears down on most.
pub fn siege(evaluator: &mut Evaluator, board: &Board, piece: &Piece) -> Option<Siege> {
    let zeal = match piece.wizard {
        false if board.friendly(piece.side, evaluator.side) => {
            evaluator.weights.own_siege
                * (1.
                    + evaluator.weights.build_up
                        * (board.round().min(4 * MIDDLE_GAME) as f32 / MIDDLE_GAME as f32 - 1.))
        }
        false => evaluator.weights.enemy_siege,
        // A wizard fights for itself only when it has nobody left to send.
        true if piece.side == evaluator.side
            && board.round() > MIDDLE_GAME
            && board.pieces_of(piece.side).count() == 1 =>
        {
            evaluator.weights.wizard_siege
        }
        true => return None,
    };
    if board.kind(piece).moves == 0 {
        return None;
    }
    let missile = wounds::missile(board, piece);
    let pace = f32::from(piece.stats.moves) + missile.map_or(0., |missile| f32::from(missile.range) / 2.);
    let mut best: Option<Siege> = None;
    let pieces = board.pieces().iter().enumerate();
    let is_enemy = |(_, other): &(usize, &Piece)| !board.friendly(other.side, piece.side);
    // A horde has no wizard, so its nearest piece stands for one, or a parent that keeps it coming.
    let hunts_horde = piece.side == evaluator.side && board.sides().any(|side| board.side(side).horde);
    let horde = pieces
        .clone()
        .take_while(|_| hunts_horde)
        .filter(is_enemy)
        .filter(|(_, enemy)| board.side(enemy.side).horde);
    let foremost = horde.min_by_key(|(_, enemy)| {
        (board.kind(enemy).brood.is_none(), board.distance_squared(enemy.at, piece.at))
    });
    let is_quarry = |enemy: &Piece| enemy.wizard || goals::is_marked(board, piece.side, enemy);
    for (index, wizard) in pieces.filter(|(_, other)| is_quarry(other)).filter(is_enemy).chain(foremost) {
        let chance = evaluator.matchups.of(board, piece, wizard).in_time.max(0.02);
        let chance =
            if is_orb(board, wizard.at) { chance + evaluator.weights.straining_blow } else { chance };
        // Nothing is gained by coming nearer than it takes to strike.
        let has_shot = missile.is_some_and(|missile| {
            board.within(piece.at, missile.range, wizard.at)
                && sight::missile_obstacle(board, piece, wizard.at).is_none()
        });
        let turns = if has_shot { 1. } else { evaluator.paths.distance(board, piece, wizard) } / pace;
        // Whatever its patience, a piece that is two turns away counts the same.
        let patience = evaluator.weights.march_turns;
        let blows = zeal * chance * (patience + 2.) / (3. * (patience + turns));
        let pressure = blows / (1. + blows);
        if best.is_none_or(|best| pressure > best.pressure) {
            best = Some(Siege { wizard: index, pressure, turns });
        }
    }
    best
}
