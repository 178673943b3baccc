//! What a position is worth to one side.
//!
//! A side is worth its wizard and its army, times the chance that the wizard lives. Each piece's chance of
//! living comes from letting everyone strike their best blow, in the order in which they will get to.

use super::Mind;
use super::atlas::Atlas;
use super::doubt::Doubts;
use super::temper::Temper;
use super::worth::{USUAL_SPELL, hand_worth};
use crate::content::SpellId;
use crate::rules::{Board, Piece, Shade, SideId, View, Who};

/// For ending the match, over and above what the losers were worth.
const VICTORY: f32 = 30.;
/// A tree that may shelter somebody later.
const TREE: f32 = 0.3;
/// What is left of its caution and foresight after each further round in which nothing happens.
const BOREDOM: f32 = 0.6;
/// How many items on the floor it keeps in mind.
const MOST_FINDS: usize = 12;
/// However much it fears a blow, a piece may live.
const NEAR_CERTAIN: f32 = 0.99;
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
        let interest = (1..mind.lull).fold(1., |share, _| share * BOREDOM);
        let hordes = view.board.pieces().iter().filter(|piece| is_quarry(view.board, view.side, piece));
        Judge {
            bounty: Temper::ADEPT.wizard / hordes.count().max(1) as f32,
            side: view.side,
            temper: Temper { foresight: temper.foresight * interest, ..temper },
            doubts: mind.doubts.clone(),
            looks: Vec::new(),
            testing: mind.doubts.testing(view.side),
            caution: caution * interest,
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
        } else {
            1.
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
        for enemy in board.enemies_of(piece.side) {
            let threat = self.temper.soon * self.fear(piece) * self.threat(board, &enemy.rested(), piece);
            lives *= 1. - threat.min(NEAR_CERTAIN);
        }
        let pressure = self.siege(board, piece).map_or(0., |(_, pressure)| pressure);
        lives * (self.piece(view, piece) + pressure * self.temper.wizard)
            + self.finds(board, || [piece].into_iter())
    }

    /// What the items on the floor promise to those of `seekers` that are best placed to take them.
    fn finds<'a, I: Iterator<Item = &'a Piece>>(&self, board: &Board, seekers: impl Fn() -> I) -> f32 {
        let coveted = board.lying().iter().filter(|_| self.temper.greed > 0.).take(MOST_FINDS);
        let best = |lying| {
            seekers()
                .filter(|piece| !piece.wizard)
                .map(|piece| self.temper.eye.lure(board, piece, lying))
                .fold(0., f32::max)
        };
        self.temper.greed * coveted.map(best).sum::<f32>()
    }

    /// What springing one trap can be expected to cost `piece`.
    pub fn trap_toll(&self, view: View, piece: &Piece) -> f32 {
        let strike = view.board.strike_on_piece(&view.board.trap_blow(piece.at), piece);
        self.temper.eye.toll(view.board, &strike, piece)
            * self.temper.eye.vigour(view.board, piece)
            * self.fear(piece)
            * self.piece(view, piece)
    }

    /// What this side's allies have, leaving aside what enemies may do to them. No spell may lessen it.
    pub fn allies(&self, view: View) -> f32 {
        let (board, me) = (view.board, self.side);
        let allies = board.pieces().iter().filter(|piece| piece.side != me && board.friendly(piece.side, me));
        allies
            .map(|piece| {
                self.piece(view, piece) * self.weathers(board, piece) * self.temper.eye.vigour(board, piece)
            })
            .sum()
    }

    /// How much `piece` can do this turn or how near it is to doing it, which decides who moves first.
    pub fn urgency(&mut self, board: &Board, piece: &Piece) -> f32 {
        let best_blow =
            board.enemies_of(piece.side).map(|enemy| self.threat(board, piece, enemy)).fold(0., f32::max);
        10. * best_blow + self.siege(board, piece).map_or(0., |(_, pressure)| pressure)
    }

    /// What `piece` is worth, besides any spells that this side knows it to hold.
    pub fn piece(&self, view: View, piece: &Piece) -> f32 {
        let bounty = if is_quarry(view.board, self.side, piece) { self.bounty } else { 0. };
        let worth = self.temper.eye.fighting_worth(view.board, piece) + self.temper.numbers;
        self.temper.eye.means_worth(view.board, piece)
            + match piece.side == self.side {
                _ if piece.wizard => self.temper.wizard + 0.3 * worth,
                // Spite leaves a caster at its full worth.
                false if piece.magical => worth + bounty + 0.5 * USUAL_SPELL,
                false if !view.board.friendly(piece.side, self.side) => self.temper.spite * worth + bounty,
                _ => worth,
            }
    }

    /// What a shade could become.
    pub fn shade(&self, board: &Board, shade: Shade) -> f32 {
        0.3 * self.temper.eye.recruit(board, shade.creature)
    }

    fn hand(&self, view: View, piece: &Piece, unseen: &[SpellId]) -> f32 {
        if !piece.magical || piece.side != self.side {
            return 0.;
        }
        // What has just been drawn is at the end of the hand.
        let hand: Vec<SpellId> = view.hand(piece).collect();
        let known = hand.strip_suffix(unseen).unwrap_or(&hand);
        let drawn = hand.len() - known.len();
        let known = known.iter().filter_map(|&spell| self.temper.eye.spell(view.board, piece, spell));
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
            let lives = self.credit(view, piece) * self.temper.eye.vigour(view.board, piece);
            fates.push(Fate { worth, stake: worth + self.temper.presence, lives });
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
        fates[best.1].lives *= 1. - (weight * best.2).min(NEAR_CERTAIN);
    }
}

fn is_quarry(board: &Board, hunter: SideId, piece: &Piece) -> bool {
    board.side(piece.side).horde && !board.friendly(piece.side, hunter)
}
