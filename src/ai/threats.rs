//! What may kill a piece: a blow this turn, the ground that it stands on, and a siege in time.

use super::atlas::is_orb;
use super::judge::Judge;
use super::worth::STRAY;
use crate::rules::{Blow, Board, Delivery, Piece};

/// The round by which armies have been called. After it, a wizard with none goes to fight for itself.
const MIDDLE_GAME: u32 = 8;

impl Judge {
    /// The chance that `piece` kills `victim` with the moves it has left, if it sets out to.
    pub fn threat(&mut self, board: &Board, piece: &Piece, victim: &Piece) -> f32 {
        if piece.is_out_of_hand() {
            return 0.;
        }
        // A wizard does not leave its orb to brawl.
        let moves_left = if piece.wizard && is_orb(board, piece.at) { 1 } else { piece.moves_left };
        let piece = &piece.placed(piece.at, moves_left);
        let (to, steps) = (victim.at, board.steps(piece.at, victim.at));
        let mut best = 0.;
        if steps <= moves_left.into() && board.can_close_with(piece, self.atlas.reach(board, piece), to) {
            best = self.temper.eye.peril(board, &Blow::by_hand(piece, to), victim).at_once();
        }
        let missile = board.missile(piece);
        if let Some(missile) = missile.filter(|missile| steps < u16::from(moves_left + missile.range)) {
            let chance =
                self.temper.eye.peril(board, &Blow::by_missile(piece, to, missile), victim).at_once();
            if chance > best && board.can_get_a_shot(piece, self.atlas.reach(board, piece), missile.range, to)
            {
                best = chance;
            }
        }
        if piece.magical
            && piece.side != self.side
            && board.within(piece.at, moves_left + STRAY.range - 1, to)
        {
            best = best
                .max(self.temper.hidden * self.temper.eye.stray(board, victim, Delivery::Spell).at_once());
        }
        best
    }

    /// The chance that `piece` outlives fire, mirkwoods, the falling edge and stray blows where it stands.
    pub fn weathers(&self, board: &Board, piece: &Piece) -> f32 {
        let rooted = piece.wizard && is_orb(board, piece.at);
        // Others can step away first. A wizard that keeps to its orb is struck turn after turn.
        let stays = if piece.side == self.side && piece.is_done() { 1. } else { 0.25 };
        let mut lives = 1.;
        for blow in board.hazards(piece) {
            let chance = self.temper.eye.peril(board, &blow, piece).at_once();
            lives *= if rooted { (1. - chance) * (1. - chance) } else { 1. - stays * chance };
        }
        lives *= match board.falls_in(piece.at) {
            Some(0) if piece.side < self.side => 0.,
            Some(0) => 1. - stays,
            Some(rounds @ 1..=4) if piece.wizard => 1. - 0.08 / rounds as f32,
            _ => 1.,
        };
        let arrow = || self.temper.eye.stray(board, piece, Delivery::Missile(STRAY.kind));
        if piece.wizard {
            let exposure = arrow().in_time();
            let refuges = self.atlas.orbs.iter().filter(|&&at| !rooted && !board.tiles()[at].is_occupied());
            let nearest = refuges.map(|&at| board.steps(at, piece.at)).min();
            let relief = nearest.map_or(0., |steps| 0.9 / (3. + f32::from(steps)));
            lives *= 1. - self.temper.exposure * exposure * (1. - relief);
        } else if board.kind(piece).missile.is_some() {
            // A piece that fights from afar can do so from cover.
            lives *= 1. - self.temper.cover * arrow().at_once();
        }
        lives
    }

    /// The enemy wizard that `piece` bears down on most, and the chance that it kills that wizard in time.
    pub fn siege(&mut self, board: &Board, piece: &Piece) -> Option<(usize, f32)> {
        let zeal = match piece.wizard {
            false if board.friendly(piece.side, self.side) => {
                self.temper.siege
                    * (1.
                        + self.temper.build_up
                            * (board.round().min(4 * MIDDLE_GAME) as f32 / MIDDLE_GAME as f32 - 1.))
            }
            false => self.temper.besieged,
            // A wizard fights for itself only when it has nobody left to send.
            true if piece.side == self.side
                && board.round() > MIDDLE_GAME
                && board.pieces_of(piece.side).count() == 1 =>
            {
                self.temper.last_resort
            }
            true => return None,
        };
        let missile = board.missile(piece);
        let pace = f32::from(piece.stats.moves) + missile.map_or(0., |missile| f32::from(missile.range) / 2.);
        let mut best = None;
        let enemies =
            board.pieces().iter().enumerate().filter(|(_, enemy)| !board.friendly(enemy.side, piece.side));
        // A horde has no wizard, so its nearest piece stands for one, or a parent that keeps it coming.
        let horde =
            enemies.clone().filter(|(_, enemy)| board.side(enemy.side).horde && piece.side == self.side);
        let foremost = horde.min_by_key(|(_, enemy)| {
            (board.kind(enemy).brood.is_none(), board.distance_squared(enemy.at, piece.at))
        });
        for (index, wizard) in enemies.filter(|(_, enemy)| enemy.wizard).chain(foremost) {
            let shot = missile.map(|missile| Blow::by_missile(piece, wizard.at, missile));
            let blows = shot.into_iter().chain([Blow::by_hand(piece, wizard.at)]);
            let chance =
                blows.map(|blow| self.temper.eye.peril(board, &blow, wizard).in_time()).fold(0.02, f32::max);
            // Nothing is gained by coming nearer than it takes to strike.
            let has_shot = missile.is_some_and(|missile| {
                board.within(piece.at, missile.range, wizard.at)
                    && board.missile_obstacle(piece, wizard.at).is_none()
            });
            let turns = if has_shot { 1. } else { self.atlas.distance(board, piece, wizard) } / pace;
            // Whatever its patience, a piece that is two turns away counts the same.
            let patience = self.temper.patience;
            let blows = zeal * chance * (patience + 2.) / (3. * (patience + turns));
            let pressure = blows / (1. + blows);
            if best.is_none_or(|(_, most)| pressure > most) {
                best = Some((index, pressure));
            }
        }
        best
    }
}
