//! Which creatures may be illusions, by Bayes' rule from the Calls that everyone has seen.

use super::network::{Network, SIGNS, whole};
use super::piece_values::PieceValues;
use super::weights::Weights;
use crate::content::{Ruleset, Trait};
use crate::rules::{Board, Cause, Event, Piece, SideId, Sides, Stats, View, Who, spells};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How often a stranger is taken to bluff, and to test a creature that might be a bluff.
const USUAL_BLUFFING: f32 = 0.4;
const USUAL_TESTING: f32 = 0.6;
/// How many Calls' worth of evidence those guesses count for.
const PREJUDICE: f32 = 2.;
/// Older Calls are forgotten.
const MEMORY: usize = 100;

/// Calls are remembered by side and kind, not by square. So a copy shares the doubt of its original, and a
/// walk that is taken back confuses nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Doubts {
    calls: Vec<Call>,
    /// How many other spells each side has used up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spent: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Call {
    who: Who,
    /// The chance that it would have worked if real.
    #[schemars(range(max = 100))]
    percent: u8,
    verdict: CallResult,
    /// Whether a spell was spent on finding out.
    tested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum CallResult {
    Open,
    Failed,
    Real,
    Illusion,
}

impl Doubts {
    pub fn observe(&mut self, ruleset: &Ruleset, event: &Event) {
        match *event {
            Event::Cast { who, spell, odds, worked, .. } => {
                if ruleset[spell].calls().is_none() && !ruleset[spell].reusable {
                    self.spent.resize(SideId::MOST, 0);
                    self.spent[who.side.index()] = self.spent[who.side.index()].saturating_add(1);
                }
                let verdict = if worked { CallResult::Open } else { CallResult::Failed };
                self.calls.extend(ruleset[spell].calls().map(|creature| Call {
                    who: Who { creature, side: who.side },
                    percent: odds.shown(),
                    verdict,
                    tested: false,
                }));
                self.calls.drain(..self.calls.len().saturating_sub(MEMORY));
            }
            Event::Proven { who, .. } => self.settle(who, CallResult::Real, true),
            Event::Died { cause, .. } if cause.leaves_no_trace() => {}
            Event::Died { who, cause, illusion, .. } => {
                let verdict = if illusion { CallResult::Illusion } else { CallResult::Real };
                self.settle(who, verdict, matches!(cause, Cause::Unmasked { .. }));
            }
            _ => {}
        }
    }

    fn settle(&mut self, who: Who, verdict: CallResult, tested: bool) {
        if let Some(call) =
            self.calls.iter_mut().find(|call| call.who == who && call.verdict == CallResult::Open)
        {
            (call.verdict, call.tested) = (verdict, tested);
        }
    }

    /// The chance that another side's `piece` is an illusion.
    pub fn of(&self, board: &Board, piece: &Piece) -> f32 {
        if piece.proven || piece.wizard {
            return 0.;
        }
        let rate = self.bluffing(piece.side);
        let seen =
            self.calls.iter().filter(|call| call.who == piece.who() && call.verdict != CallResult::Failed);
        if let Some(call) = seen.max_by_key(|call| call.verdict == CallResult::Open) {
            return call.doubt(rate);
        }
        if board.side(piece.side).horde {
            return super::horde::doubt(board, piece);
        }
        // It was there from the start, so it is taken to have come by the easiest Call there is.
        let calls = board.ruleset().spells().filter(|(_, spell)| spell.calls() == Some(piece.creature));
        let easiest = calls
            .filter_map(|(_, spell)| Some(spells::spell_odds(board, board.wizard(piece.side)?, spell)))
            .max();
        easiest.map_or(0., |odds| posterior(rate, odds.shown()))
    }

    /// What a network is told of `piece`, if it came by a Call that may have been a bluff.
    pub fn signs(&self, board: &Board, piece: &Piece) -> Option<[i16; SIGNS]> {
        let index = self
            .calls
            .iter()
            .rposition(|call| call.who == piece.who() && call.verdict == CallResult::Open)?;
        let (call, earlier) =
            (self.calls[index], self.calls[..index].iter().filter(|call| call.who.side == piece.side));
        let early = 2. / (2. + earlier.clone().count() as f32);
        let last = earlier.clone().next_back();
        let (rate, kind) = (self.bluffing(piece.side), board.kind(piece));
        let (doubt, risk) = (call.doubt(rate).clamp(0.02, 0.98), 1. - f32::from(call.percent) / 100.);
        let looks = PieceValues::PLAIN.creature(kind, Stats::of(kind)) / 6.;
        let has = |wanted| f32::from(u8::from(kind.traits.contains(wanted)));
        let numbers: [f32; SIGNS] = [
            // Nearly the log of its odds.
            (2. * doubt - 1.) / (doubt * (1. - doubt)).sqrt(),
            1.,
            rate,
            2. * risk,
            4. * risk * risk,
            (1. - 8. * risk).max(0.) * 2.,
            looks,
            2. * looks * risk,
            f32::from(kind.attack) / 4.,
            f32::from(kind.defence) / 4.,
            f32::from(kind.moves) / 3.,
            has(Trait::Flying),
            has(Trait::Undead),
            kind.missile.map_or(0., |missile| f32::from(missile.range) / 6.),
            kind.missile.map_or(0., |missile| f32::from(missile.attack) / 4.),
            self.testing(piece.side),
            2. * early,
            3. * early * risk,
            last.map_or(0., |last| f32::from(u8::from(last.verdict == CallResult::Failed))),
            looks * looks / 2.,
            2. * risk * has(Trait::Flying),
            2. * risk * f32::from(u8::from(kind.missile.is_some())),
            3. * risk * self.testing(piece.side),
            4. * (risk - 0.5).max(0.),
        ];
        Some(numbers.map(whole))
    }

    /// How often `side` bluffs. Open Calls count by their doubt, which depends on the answer, so it is refined.
    fn bluffing(&self, side: SideId) -> f32 {
        let calls = || self.calls.iter().filter(|call| call.who.side == side);
        // An honest Call that could hardly fail says little about a taste for bluffing.
        let weight =
            |call: &Call| if call.verdict == CallResult::Illusion { 1. } else { temptation(call.percent) };
        let evidence = PREJUDICE + calls().map(weight).sum::<f32>();
        (0..4).fold(USUAL_BLUFFING, |rate, _| {
            let bluffs: f32 = calls().map(|call| weight(call) * call.doubt(rate)).sum();
            (PREJUDICE * USUAL_BLUFFING + bluffs) / evidence
        })
    }

    /// How often the others test a doubtful creature of `side`'s.
    pub fn testing(&self, side: SideId) -> f32 {
        let calls =
            || self.calls.iter().filter(|call| call.who.side == side && call.verdict != CallResult::Failed);
        let tests = calls().filter(|call| call.tested).count() as f32;
        let chances: f32 = calls().map(|call| if call.tested { 1. } else { temptation(call.percent) }).sum();
        (PREJUDICE * USUAL_TESTING + tests) / (PREJUDICE + chances)
    }
}

/// What everyone has seen a side do.
#[derive(Clone, Copy, Default)]
pub struct Reputation {
    pub calls: f32,
    pub other_spells: f32,
    pub bluffing: f32,
}

/// What one side makes of its doubts, while it thinks about one command.
pub struct Beliefs {
    doubts: Doubts,
    /// How doubtful each kind of creature looks, as far as that has been asked.
    known: Vec<(Who, f32)>,
    side: SideId,
    /// What refines its doubt of other sides, and how far it goes by that.
    network: Option<Arc<Network>>,
    insight: f32,
    memory: f32,
    /// How often the others test this side's doubtful creatures.
    pub testing: f32,
    pub reputations: [Reputation; SideId::MOST],
}

impl Beliefs {
    pub fn new(doubts: &Doubts, view: View, network: Option<Arc<Network>>, weights: &Weights) -> Beliefs {
        let (board, side) = (view.board, view.side);
        let mut reputations = [Reputation::default(); SideId::MOST];
        for (side, reputation) in Sides::ALL.iter().zip(&mut reputations) {
            *reputation = Reputation {
                calls: doubts.calls.iter().filter(|call| call.who.side == side).count() as f32,
                other_spells: doubts.spent.get(side.index()).map_or(0., |&spent| spent.into()),
                bluffing: doubts.bluffing(side),
            };
        }
        // A Call will be judged by the odds that it has now, before it uses up the reserve.
        let mut known = Vec::new();
        if let Some(wizard) = board.wizard(side).filter(|_| network.is_some()) {
            for spell in view.hand(wizard).map(|id| &board.ruleset()[id]) {
                let who = spell.calls().map(|creature| Who { creature, side });
                let doubt = || {
                    posterior(
                        reputations[side.index()].bluffing,
                        spells::spell_odds(board, wizard, spell).shown(),
                    )
                };
                known.extend(
                    who.filter(|&who| board.pieces().iter().all(|piece| piece.who() != who))
                        .map(|who| (who, doubt())),
                );
            }
        }
        Beliefs {
            doubts: doubts.clone(),
            known,
            testing: doubts.testing(side),
            reputations,
            side,
            network,
            insight: weights.insight,
            memory: weights.memory,
        }
    }

    /// The chance that `piece` is an illusion, to those who do not know.
    pub fn doubt(&mut self, board: &Board, piece: &Piece) -> f32 {
        if piece.proven || piece.wizard {
            return 0.;
        }
        self.known.iter().find(|(who, _)| *who == piece.who()).map(|&(_, doubt)| doubt).unwrap_or_else(|| {
            let mut doubt = self.doubts.of(board, piece);
            if let Some((network, signs)) =
                self.network.as_ref().filter(|_| piece.side != self.side).zip(self.doubts.signs(board, piece))
            {
                // A network knows only the opponents that it was trained against.
                let gap = self.reputations[piece.side.index()].bluffing / USUAL_BLUFFING - 1.;
                let oddity = gap * gap;
                doubt += self.insight
                    * (1. - self.memory * oddity * oddity).max(0.)
                    * (network.doubt(&signs) - doubt);
            }
            self.known.push((piece.who(), doubt));
            doubt
        })
    }
}

impl Call {
    fn doubt(&self, rate: f32) -> f32 {
        match self.verdict {
            CallResult::Open => posterior(rate, self.percent),
            CallResult::Failed | CallResult::Real => 0.,
            CallResult::Illusion => 1.,
        }
    }
}

/// From 0 for a Call that cannot fail to 1 for one that fails half of the time or more.
fn temptation(percent: u8) -> f32 {
    (2. - f32::from(percent) / 50.).clamp(0., 1.)
}

/// The chance that a creature which appeared is an illusion. Only a habitual bluffer fakes an easy Call.
fn posterior(rate: f32, percent: u8) -> f32 {
    let bluffs = rate * (temptation(percent) + (1. - temptation(percent)) * rate);
    bluffs / (bluffs + (1. - bluffs) * f32::from(percent) / 100.)
}
