//! What a position is worth to one side.
//!
//! A side is worth its wizard and its army, times the chance that the wizard lives. Each piece's chance of
//! living comes from letting everyone strike their best blow, in the order in which they will get to.

use super::Mind;
use super::atlas::{Atlas, is_orb};
use super::doubt::Doubts;
use super::fortune::{fighting_worth, lure, means_worth};
use super::temper::Temper;
use super::worth::{Peril, STRAY, USUAL_SPELL, creature_worth, hand_worth, spell_worth, toll, vigour};
use crate::content::SpellId;
use crate::rules::{Blow, Board, Delivery, Piece, Shade, SideId, Stats, View, Who};

/// For ending the match, over and above what the losers were worth.
const VICTORY: f32 = 30.;
/// A tree that may shelter somebody later.
const TREE: f32 = 0.3;
/// The round after which a wizard with no army goes to fight for itself.
const LAST_RESORT: u32 = 8;
/// What a creature adds by bearing down on a wizard, as a guess for choosing whom to strike.
const PRESENCE: f32 = 4.5;
/// What is left of its caution after each further round in which nothing happens.
const BOREDOM: f32 = 0.6;
/// How many items on the floor it keeps in mind.
const MOST_FINDS: usize = 12;
/// How doubtful the usual illusion looks.
const USUAL_DOUBT: f32 = 0.6;

pub struct Judge {
    pub side: SideId,
    pub temper: Temper,
    doubts: Doubts,
    /// How doubtful each kind of creature looks, as far as that has been asked.
    looks: Vec<(Who, f32)>,
    /// How often the others test this side's doubtful creatures.
    testing: f32,
    /// How much it minds threats to its creatures. This fades, so that no stand-off lasts.
    caution: f32,
    /// What each piece of an enemy horde is worth for its share in the win, as a wizard is for all of it.
    bounty: f32,
    pub atlas: Atlas,
    /// Roughly the microseconds of work done, but the same on every machine.
    pub steps: usize,
}

/// A piece's part in the reckoning.
#[derive(Clone, Copy)]
struct Fate {
    worth: f32,
    /// What its side loses with it.
    stake: f32,
    lives: f32,
}

impl Judge {
    pub fn new(view: View, temper: Temper, mind: &Mind) -> Judge {
        let caution = (temper.caution - view.board.round() as f32 * temper.impatience).max(0.15);
        let hordes = view.board.pieces().iter().filter(|piece| is_quarry(view.board, view.side, piece));
        Judge {
            bounty: temper.wizard / hordes.count().max(1) as f32,
            side: view.side,
            temper,
            doubts: mind.doubts.clone(),
            looks: Vec::new(),
            testing: mind.doubts.testing(view.side),
            caution: (1..mind.lull).fold(caution, |caution, _| caution * BOREDOM),
            atlas: Atlas::new(view.board),
            steps: 0,
        }
    }

    /// The chance that `piece` is an illusion, to those who do not know.
    pub fn doubt(&mut self, board: &Board, piece: &Piece) -> f32 {
        if piece.proven || piece.wizard {
            return 0.;
        }
        self.looks.iter().find(|(who, _)| *who == piece.who()).map(|&(_, doubt)| doubt).unwrap_or_else(|| {
            let doubt = self.doubts.of(board, piece);
            self.looks.push((piece.who(), doubt));
            doubt
        })
    }

    /// The chance that `piece` does its work before it is seen through.
    fn credit(&mut self, view: View, piece: &Piece) -> f32 {
        if view.is_illusion(piece) {
            let favour = self.temper.cunning * (self.doubt(view.board, piece) - USUAL_DOUBT);
            (1. - self.testing + favour).clamp(0.1, 1.)
        } else if view.board.friendly(piece.side, self.side) {
            1.
        } else {
            1. - self.temper.disdain * self.doubt(view.board, piece)
        }
    }

    /// Runs `judge` on a board whose terrain is not the one that the paths were found on.
    pub fn afresh(&mut self, board: &Board, judge: impl FnOnce(&mut Judge) -> f32) -> f32 {
        let kept = std::mem::replace(&mut self.atlas, Atlas::new(board));
        self.steps += (board.tiles().width() * board.tiles().height()) as usize / 6;
        let worth = judge(self);
        self.atlas = kept;
        worth
    }

    /// What the position is worth, during this side's turn. The spells in `unseen` were drawn in imagination.
    pub fn position(&mut self, view: View, unseen: &[SpellId]) -> f32 {
        let (board, me) = (view.board, self.side);
        let pieces = board.pieces();
        self.steps += 3 + pieces.len() * pieces.len() / 12;
        let mut fates = self.fates(view, unseen);
        for (index, piece) in pieces.iter().enumerate() {
            if piece.side == me && !piece.is_done() {
                self.strike_best(board, piece, self.temper.now, &mut fates);
            }
            fates[index].lives *= self.weathers(board, piece);
        }
        for (mine, weight) in [(false, self.temper.soon), (true, self.temper.later)] {
            for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| (piece.side == me) == mine) {
                self.strike_best(board, &piece.rested(), weight * fates[index].lives, &mut fates);
            }
        }
        for (index, piece) in pieces.iter().enumerate() {
            if let Some((wizard, pressure)) = self.siege(board, piece) {
                fates[wizard].lives *= 1. - pressure * fates[index].lives;
            }
        }

        let enemies = board.sides().filter(|&side| !board.friendly(side, me)).count() as f32;
        let sign = |side| if board.friendly(side, me) { 1. } else { -1. / enemies.sqrt() };
        let mut armies = [0.; SideId::MOST];
        for (piece, fate) in pieces.iter().zip(&fates) {
            armies[piece.side.index()] += fate.worth * if piece.wizard { 1. } else { fate.lives };
            if view.is_illusion(piece) {
                // Seeing through it costs an enemy a turn's spell.
                armies[me.index()] +=
                    (1. - self.credit(view, piece)) * (0.7 * fate.worth).min(self.temper.distraction);
            }
        }
        let wizards = pieces.iter().zip(&fates).filter(|(piece, _)| piece.wizard);
        let sides =
            wizards.map(|(wizard, fate)| sign(wizard.side) * fate.lives * armies[wizard.side.index()]);
        let hordes = board.sides().filter(|&side| board.side(side).horde);
        let sides = sides.chain(hordes.map(|side| sign(side) * armies[side.index()]));
        let trees = self.atlas.trees.iter().map(|&side| TREE * sign(side));
        let won = board.winners().is_some_and(|winners| winners.contains(me));
        let hand = board.wizard(me).map_or(0., |wizard| self.hand(view, wizard, unseen));
        sides.chain(trees).sum::<f32>()
            + hand
            + self.finds(board, || board.pieces_of(me))
            + if won { VICTORY } else { 0. }
    }

    /// A quick guess at how well `piece` stands, to compare with other squares for the same piece.
    pub fn standing(&mut self, view: View, piece: &Piece) -> f32 {
        let board = view.board;
        self.steps += 1 + board.pieces().len() / 12;
        let mut lives = self.weathers(board, piece);
        for enemy in board.pieces().iter().filter(|enemy| !board.friendly(enemy.side, piece.side)) {
            lives *= 1. - self.temper.soon * self.fear(piece) * self.threat(board, &enemy.rested(), piece);
        }
        let pressure = self.siege(board, piece).map_or(0., |(_, pressure)| pressure);
        lives * (self.piece(view, piece) + pressure * self.temper.wizard)
            + self.finds(board, || [piece].into_iter())
    }

    /// What the items on the floor promise to those of `seekers` that are best placed to take them.
    fn finds<'a, I: Iterator<Item = &'a Piece>>(&self, board: &Board, seekers: impl Fn() -> I) -> f32 {
        let coveted = board.lying().iter().filter(|_| self.temper.greed > 0.).take(MOST_FINDS);
        let best = |lying| {
            seekers().filter(|piece| !piece.wizard).map(|piece| lure(board, piece, lying)).fold(0., f32::max)
        };
        self.temper.greed * coveted.map(best).sum::<f32>()
    }

    /// What springing one trap can be expected to cost `piece`.
    pub fn trap_toll(&self, view: View, piece: &Piece) -> f32 {
        let strike = view.board.strike_on_piece(&view.board.trap_blow(piece.at), piece);
        toll(view.board, &strike, piece)
            * vigour(view.board, piece)
            * self.fear(piece)
            * self.piece(view, piece)
    }

    /// What this side's allies have, leaving aside what enemies may do to them. No spell may lessen it.
    pub fn allies(&self, view: View) -> f32 {
        let (board, me) = (view.board, self.side);
        let allies = board.pieces().iter().filter(|piece| piece.side != me && board.friendly(piece.side, me));
        allies.map(|piece| self.piece(view, piece) * self.weathers(board, piece) * vigour(board, piece)).sum()
    }

    /// How much `piece` can do this turn or how near it is to doing it, which decides who moves first.
    pub fn urgency(&mut self, board: &Board, piece: &Piece) -> f32 {
        let enemies = board.pieces().iter().filter(|enemy| !board.friendly(enemy.side, piece.side));
        let best_blow = enemies.map(|enemy| self.threat(board, piece, enemy)).fold(0., f32::max);
        10. * best_blow + self.siege(board, piece).map_or(0., |(_, pressure)| pressure)
    }

    /// What `piece` is worth, besides any spells that this side knows it to hold.
    pub fn piece(&self, view: View, piece: &Piece) -> f32 {
        let bounty = if is_quarry(view.board, self.side, piece) { self.bounty } else { 0. };
        let worth = fighting_worth(view.board, piece) + self.temper.numbers + bounty;
        means_worth(view.board, piece)
            + match piece.side == self.side {
                _ if piece.wizard => self.temper.wizard + 0.3 * worth,
                false if piece.magical => worth + 0.5 * USUAL_SPELL,
                _ => worth,
            }
    }

    /// What a shade could become.
    pub fn shade(&self, board: &Board, shade: Shade) -> f32 {
        let kind = &board.ruleset[shade.creature];
        0.3 * creature_worth(kind, Stats::of(kind))
    }

    fn hand(&self, view: View, piece: &Piece, unseen: &[SpellId]) -> f32 {
        if !piece.magical || piece.side != self.side {
            return 0.;
        }
        // What has just been drawn is at the end of the hand.
        let hand: Vec<SpellId> = view.hand(piece).collect();
        let known = hand.strip_suffix(unseen).unwrap_or(&hand);
        let drawn = hand.len() - known.len();
        let known = known.iter().filter_map(|&spell| spell_worth(view.board, piece, spell));
        self.temper.thrift * hand_worth(known.chain(std::iter::repeat_n(USUAL_SPELL, drawn)).collect())
    }

    fn fates(&mut self, view: View, unseen: &[SpellId]) -> Vec<Fate> {
        let pieces = view.board.pieces();
        let mut armies = [0.; SideId::MOST];
        let mut fates = Vec::with_capacity(pieces.len());
        for piece in pieces {
            let worth =
                self.piece(view, piece) + if piece.wizard { 0. } else { self.hand(view, piece, unseen) };
            armies[piece.side.index()] += worth;
            let lives = self.credit(view, piece) * vigour(view.board, piece);
            fates.push(Fate { worth, stake: worth + PRESENCE, lives });
        }
        for (wizard, fate) in pieces.iter().zip(&mut fates).filter(|(piece, _)| piece.wizard) {
            fate.stake = armies[wizard.side.index()];
        }
        fates
    }

    fn fear(&self, victim: &Piece) -> f32 {
        if victim.side == self.side && !victim.wizard { self.caution } else { 1. }
    }

    /// Lets `piece` strike at whichever enemy it can expect to do the most harm to.
    fn strike_best(&mut self, board: &Board, piece: &Piece, weight: f32, fates: &mut [Fate]) {
        let mut best = (0., 0, 0.);
        for (index, victim) in board.pieces().iter().enumerate() {
            if !board.friendly(piece.side, victim.side) {
                let threat = self.threat(board, piece, victim);
                let harm = threat * fates[index].stake * fates[index].lives;
                if harm > best.0 {
                    best = (harm, index, threat * self.fear(victim));
                }
            }
        }
        fates[best.1].lives *= 1. - weight * best.2;
    }

    /// The chance that `piece` kills `victim` with the moves it has left, if it sets out to.
    fn threat(&mut self, board: &Board, piece: &Piece, victim: &Piece) -> f32 {
        if piece.is_out_of_hand() {
            return 0.;
        }
        // A wizard does not leave its orb to brawl.
        let moves_left = if piece.wizard && is_orb(board, piece.at) { 1 } else { piece.moves_left };
        let piece = &piece.placed(piece.at, moves_left);
        let (to, steps) = (victim.at, board.steps(piece.at, victim.at));
        let mut best = 0.;
        if steps <= moves_left.into() && board.can_close_with(piece, self.atlas.reach(board, piece), to) {
            best = Peril::of(board, &Blow::by_hand(piece, to), victim).at_once();
        }
        let missile = board.missile(piece);
        if let Some(missile) = missile.filter(|missile| steps < u16::from(moves_left + missile.range)) {
            let chance = Peril::of(board, &Blow::by_missile(piece, to, missile), victim).at_once();
            if chance > best && board.can_get_a_shot(piece, self.atlas.reach(board, piece), missile.range, to)
            {
                best = chance;
            }
        }
        if piece.magical
            && piece.side != self.side
            && board.within(piece.at, moves_left + STRAY.range - 1, to)
        {
            best = best.max(self.temper.hidden * Peril::stray(board, victim, Delivery::Spell).at_once());
        }
        best
    }

    /// The chance that `piece` outlives fire, mirkwoods, the falling edge and stray blows where it stands.
    fn weathers(&self, board: &Board, piece: &Piece) -> f32 {
        let rooted = piece.wizard && is_orb(board, piece.at);
        // Others can step away first. A wizard that keeps to its orb is struck turn after turn.
        let stays = if piece.side == self.side && piece.is_done() { 1. } else { 0.25 };
        let mut lives = 1.;
        for blow in board.hazards(piece) {
            let chance = Peril::of(board, &blow, piece).at_once();
            lives *= if rooted { (1. - chance) * (1. - chance) } else { 1. - stays * chance };
        }
        lives *= match board.falls_in(piece.at) {
            Some(0) if piece.side < self.side => 0.,
            Some(0) => 1. - stays,
            Some(rounds @ 1..=4) if piece.wizard => 1. - 0.08 / rounds as f32,
            _ => 1.,
        };
        let arrow = || Peril::stray(board, piece, Delivery::Missile(STRAY.kind));
        if piece.wizard {
            let exposure = arrow().in_time();
            let refuges = self.atlas.orbs.iter().filter(|&&at| !rooted && !board.tiles()[at].is_occupied());
            let nearest = refuges.map(|&at| board.steps(at, piece.at)).min();
            let relief = nearest.map_or(0., |steps| 0.9 / (3. + f32::from(steps)));
            lives *= 1. - self.temper.exposure * exposure * (1. - relief);
        } else if board.kind(piece).missile.is_some() {
            // A piece that fights from afar can do so from cover.
            lives *= 1. - 0.12 * arrow().at_once();
        }
        lives
    }

    /// The enemy wizard that `piece` bears down on most, and the chance that it kills that wizard in time.
    fn siege(&mut self, board: &Board, piece: &Piece) -> Option<(usize, f32)> {
        let zeal = match piece.wizard {
            false if board.friendly(piece.side, self.side) => self.temper.siege,
            false => self.temper.besieged,
            // A wizard fights for itself only when it has nobody left to send.
            true if piece.side == self.side
                && board.round() > LAST_RESORT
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
            let chance = blows.map(|blow| Peril::of(board, &blow, wizard).in_time()).fold(0.02, f32::max);
            // Nothing is gained by coming nearer than it takes to strike.
            let has_shot = missile.is_some_and(|missile| {
                board.within(piece.at, missile.range, wizard.at)
                    && board.missile_obstacle(piece, wizard.at).is_none()
            });
            let turns = if has_shot { 1. } else { self.atlas.distance(board, piece, wizard) } / pace;
            let blows = zeal * chance / (1. + turns);
            let pressure = blows / (1. + blows);
            if best.is_none_or(|(_, most)| pressure > most) {
                best = Some((index, pressure));
            }
        }
        best
    }
}

fn is_quarry(board: &Board, hunter: SideId, piece: &Piece) -> bool {
    board.side(piece.side).horde && !board.friendly(piece.side, hunter)
}
