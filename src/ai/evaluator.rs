//! What a position is worth to one side: its own [`survey`], corrected by its network if it has one.

use super::ability_values::Exposure;
use super::doubt::Beliefs;
use super::escape::EscapeRoutes;
use super::features::{self, Features};
use super::matchups::Matchups;
use super::network::Network;
use super::path_cache::PathCache;
use super::piece_values::{PieceValues, USUAL_SPELL};
use super::weights::Weights;
use super::work::WorkMeter;
use super::{Bot, Level, effect_values, goals, survey, threats};
use crate::content::SpellId;
use crate::rules::combat::{self, odds, wounds};
use crate::rules::{Board, Piece, Shade, SideId, Sides, Square, View, auras, deal};
use std::mem::replace;
use std::sync::Arc;

/// What a certain win is worth to a level with a network, which keeps a creature at about its usual worth.
pub const SURE_WIN: f32 = 100.;
/// For the whole of an enemy horde.
const BOUNTY: f32 = 55.;
/// What is left of its caution and look-ahead after each further round in which nothing happens.
const BOREDOM: f32 = 0.6;
/// How many items on the floor it keeps in mind.
const MOST_FINDS: usize = 12;
/// The round by which a wizard has usually cast its Calls, and how many rounds sooner it starts to move up.
const HAND_LASTS: f32 = 10.;
const MARCH: f32 = 4.;
/// The most turns of marching that count against a creature.
const LONGEST_MARCH: f32 = 5.;
/// However much it fears a blow, a piece may live.
pub const NEAR_CERTAIN: f32 = 0.99;

pub struct Evaluator {
    pub side: SideId,
    pub weights: Weights,
    pub values: PieceValues,
    pub beliefs: Beliefs,
    /// How much it minds threats to its creatures. This fades, so that no stand-off lasts.
    caution: f32,
    /// What each piece of an enemy horde is worth for its share in the win, as a wizard is for all of it.
    bounty: f32,
    /// Whether an enemy can cast True Sight, which a horde cannot. It holds for all that is imagined, or a win would
    /// seem to throw away the tests that the loser was going to waste.
    pub may_be_tested: bool,
    /// From 0 to 1, as the rounds come in which wizards have run out of Calls and draw more.
    draws_matter: f32,
    /// What corrects its own estimate, if it has one that knows this sort of match.
    pub network: Option<Arc<Network>>,
    pub matchups: Matchups,
    /// How far it goes by that, for the piece in hand.
    pub judgement: f32,
    pub paths: PathCache,
    pub escape: EscapeRoutes,
    pub work: WorkMeter,
}

impl Evaluator {
    pub fn new(view: View, level: &Level, bot: &Bot) -> Evaluator {
        let weights = goals::paced(level.weights(view.board), view.board, view.side);
        let caution = (weights.caution - view.board.round() as f32 * weights.caution_decay).max(0.15);
        let interest = (1..bot.lull).fold(1., |share, _| share * BOREDOM);
        let (values, board) = (PieceValues(weights), view.board);
        let lead = values.lead(board, view.side);
        // Above 1 when it is ahead, and as far below when it is as far behind.
        let by_lead = |weight: f32| if lead > 0. { 1. + weight * lead } else { 1. / (1. - weight * lead) };
        let network = level.network(board);
        let (look_ahead, haste) = match network {
            Some(_) => (0., weights.haste * lead.max(0.) * lead),
            None => (weights.look_ahead, 0.),
        };
        let (look_ahead, own_siege) =
            (look_ahead * interest, weights.own_siege * by_lead(weights.press_ahead));
        let trust = 1. - weights.restlessness * (1. - interest);
        let [wizard_judgement, creature_judgement] =
            [weights.wizard_judgement, weights.creature_judgement].map(|it| it * trust);
        let hordes = view.board.pieces().iter().filter(|piece| is_quarry(view.board, view.side, piece));
        Evaluator {
            bounty: BOUNTY / hordes.count().max(1) as f32,
            side: view.side,
            weights: Weights {
                look_ahead,
                own_siege,
                haste,
                wizard_judgement,
                creature_judgement,
                ..weights
            },
            values,
            beliefs: Beliefs::new(&bot.doubts, view, network.clone(), &weights),
            caution: caution * interest / by_lead(weights.trade_ahead),
            may_be_tested: board.enemies_of(view.side).any(|enemy| enemy.magical),
            draws_matter: deal::rounds_until_draws(board).map_or(0., |rounds| {
                let to_go = (rounds as f32).max(HAND_LASTS - board.round() as f32);
                (1. - to_go / MARCH).clamp(0., 1.)
            }),
            network,
            matchups: Matchups::new(values),
            judgement: 0.,
            paths: PathCache::new(view.board),
            escape: EscapeRoutes::new(view.board),
            work: WorkMeter::default(),
        }
    }

    /// Makes ready to weigh the plans of a `wizard`, or of creatures.
    pub fn turn_to(&mut self, wizard: bool) {
        let judgement = if wizard { self.weights.wizard_judgement } else { self.weights.creature_judgement };
        self.judgement = self.network.as_ref().map_or(0., |_| judgement);
    }

    /// Runs `evaluate` on a board whose terrain is not the one that the paths were found on.
    pub fn with_fresh_paths<T>(&mut self, board: &Board, evaluate: impl FnOnce(&mut Evaluator) -> T) -> T {
        let kept = (
            replace(&mut self.paths, PathCache::new(board)),
            replace(&mut self.escape, EscapeRoutes::new(board)),
        );
        self.work.add((board.tiles().width() * board.tiles().height()) as usize / 4);
        let worth = evaluate(self);
        (self.paths, self.escape) = kept;
        worth
    }

    /// What the position is worth, during this side's turn. The spells in `unseen` were drawn in imagination.
    pub fn position(&mut self, view: View, unseen: &[SpellId]) -> f32 {
        let survey = survey::of(self, view, unseen);
        // A side that will win anyway gains next to nothing by any one piece, so they would all dawdle.
        let own =
            || view.board.pieces().iter().zip(&survey.outlooks).filter(|(piece, _)| piece.side == self.side);
        let advance = self.weights.haste
            * own()
                .map(|(_, outlook)| LONGEST_MARCH - outlook.siege.turns.clamp(1., LONGEST_MARCH))
                .sum::<f32>();
        let peril =
            own().find(|(piece, _)| piece.wizard).map_or(0., |(_, outlook)| 1. - outlook.outlives_hazards);
        let Some(network) = self.network.clone().filter(|_| self.judgement > 0.) else {
            return survey.worth + advance;
        };
        self.work.add(view.board.pieces().len());
        let chance = result(view.board, self.side)
            .unwrap_or_else(|| network.chance(&features::of(self, view, &survey, unseen)));
        self.judgement * (SURE_WIN * chance - self.weights.prudence * peril * peril)
            + (1. - self.judgement) * survey.worth
            + advance
    }

    /// What a network is told of the position.
    pub fn features(&mut self, view: View) -> Features {
        let survey = survey::of(self, view, &[]);
        features::of(self, view, &survey, &[])
    }

    pub fn blockade_worth(&self, board: &Board, piece: &Piece) -> f32 {
        let worth = self.draws_matter
            * if piece.side == self.side { self.weights.own_blockade } else { self.weights.enemy_blockade };
        if worth > 0. && deal::besieges(board, piece).is_some() { worth } else { 0. }
    }

    /// A quick guess at how well `piece` stands, to compare with other squares for the same piece.
    pub fn standing(&mut self, view: View, piece: &Piece) -> f32 {
        let board = view.board;
        self.work.add(1 + board.pieces().len() / 12);
        self.matchups.follow(board);
        let mut lives = threats::survives_hazards(self, board, piece);
        for enemy in board.enemies_of(piece.side) {
            let threat = self.weights.enemy_reply
                * self.fear(board, piece)
                * threats::threat(self, board, &enemy.rested(), piece);
            lives *= 1. - threat.min(NEAR_CERTAIN);
        }
        let pressure = threats::siege(self, board, piece).map_or(0., |siege| siege.pressure);
        // Another piece may be stopping the draws already.
        let forward = 0.5 * self.blockade_worth(board, piece);
        let exposure =
            Exposure::of(self, board, &auras::all(board, self.paths.patches.iter().copied()), piece, 1.);
        lives
            * exposure.lives
            * (exposure.worth(piece, self.piece(view, piece))
                + forward
                + goals::promise(&mut self.paths, board, self.side, piece)
                + pressure * self.weights.other_wizard)
            + self.loose_items(board, || [piece].into_iter())
    }

    /// What the items on the floor promise to those of `seekers` that are best placed to take them.
    pub fn loose_items<'a, I: Iterator<Item = &'a Piece>>(
        &self,
        board: &Board,
        seekers: impl Fn() -> I,
    ) -> f32 {
        let coveted = board.lying().iter().filter(|_| self.weights.items_on_floor > 0.).take(MOST_FINDS);
        let best = |lying| {
            seekers()
                .filter(|piece| !piece.wizard)
                .map(|piece| effect_values::lure(&self.values, board, piece, lying))
                .fold(0., f32::max)
        };
        self.weights.items_on_floor * coveted.map(best).sum::<f32>()
    }

    /// What springing one trap can be expected to cost `piece`.
    pub fn trap_toll(&self, view: View, piece: &Piece) -> f32 {
        let strike = odds::strike_on_piece(view.board, &combat::trap_blow(view.board, piece.at), piece);
        self.values.toll(view.board, &strike, piece)
            * self.values.health_share(view.board, piece)
            * self.fear(view.board, piece)
            * self.piece(view, piece)
    }

    /// What the terrain that `piece` has just come into can be expected to cost it, or to give it if below 0.
    pub fn entry_toll(&self, view: View, piece: &Piece) -> f32 {
        let auras: Vec<_> = auras::on_entering(view.board, piece.at).collect();
        if auras.is_empty() {
            return 0.;
        }
        let (exposure, worth) = (Exposure::of(self, view.board, &auras, piece, 1.), self.piece(view, piece));
        worth - exposure.lives * exposure.worth(piece, worth)
    }

    /// What this side's allies have, leaving aside what enemies may do to them. No spell may lessen it.
    pub fn allies(&mut self, view: View) -> f32 {
        let (board, me) = (view.board, self.side);
        let allies = board.pieces().iter().filter(|piece| piece.side != me && board.friendly(piece.side, me));
        allies
            .map(|piece| {
                self.matchups.follow(board);
                self.piece(view, piece)
                    * threats::survives_hazards(self, board, piece)
                    * self.values.health_share(board, piece)
            })
            .sum()
    }

    /// How much `piece` can do this turn or how near it is to doing it, which decides who moves first.
    pub fn urgency(&mut self, board: &Board, piece: &Piece) -> f32 {
        self.matchups.follow(board);
        let best_blow = board
            .enemies_of(piece.side)
            .map(|enemy| threats::threat(self, board, piece, enemy))
            .fold(0., f32::max);
        10. * best_blow + threats::siege(self, board, piece).map_or(0., |siege| siege.pressure)
    }

    /// What `piece` is worth, besides any spells that this side knows it to hold.
    pub fn piece(&self, view: View, piece: &Piece) -> f32 {
        let bounty = if is_quarry(view.board, self.side, piece) { self.bounty } else { 0. };
        let worth =
            effect_values::fighting_worth(&self.values, view.board, piece) + self.weights.any_creature;
        effect_values::means_worth(&self.values, view.board, piece)
            + goals::stake(view.board, self.side, piece)
            + match piece.side == self.side {
                true if piece.wizard => self.weights.own_wizard + 0.3 * worth,
                false if piece.wizard => self.weights.other_wizard + 0.3 * worth,
                // An enemy that holds a spell is taken at its full worth.
                false if piece.magical => worth + bounty + 0.5 * USUAL_SPELL,
                false if !view.board.friendly(piece.side, self.side) => {
                    self.weights.enemy_creature * worth + bounty
                }
                _ => worth,
            }
    }

    /// What a shade could become.
    pub fn shade(&self, board: &Board, shade: Shade) -> f32 {
        0.3 * self.values.recruit(board, shade.creature)
    }

    pub fn fear(&self, board: &Board, victim: &Piece) -> f32 {
        match victim.side == self.side {
            true if victim.wizard || goals::is_marked(board, self.side, victim) => {
                self.weights.wizard_caution
            }
            true => self.caution,
            false => 1.,
        }
    }
}

/// The share of a win that `side` has come to, if the match is over for it.
pub fn result(board: &Board, side: SideId) -> Option<f32> {
    match board.winners() {
        Some(Sides::NONE) => Some(1. / board.sides().len() as f32),
        Some(winners) => Some(winners.contains(side).into()),
        None => board.side(side).out.then_some(0.),
    }
}

fn is_quarry(board: &Board, hunter: SideId, piece: &Piece) -> bool {
    board.side(piece.side).horde && !board.friendly(piece.side, hunter)
}

/// From 0 to 1: how readily `piece` can strike at an enemy that comes up to `at`.
pub fn covers(board: &Board, piece: &Piece, at: Square) -> f32 {
    let reach = f32::from(piece.stats.moves)
        + wounds::missile(board, piece).map_or(0., |missile| f32::from(missile.range) / 2.);
    let share = (reach / f32::from(board.steps(piece.at, at) + 1)).min(1.);
    share * share
}
