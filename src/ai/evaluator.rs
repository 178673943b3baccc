//! What a position is worth to one side.
//!
//! A side is worth its wizard and its army, times the chance that the wizard lives. Each piece's chance of
//! living comes from letting everyone strike their best blow, in the order in which they will get to.

use super::ability_values::{Exposure, patch_worth};
use super::doubt::Beliefs;
use super::escape::EscapeRoutes;
use super::features::{self, Features};
use super::matchups::Matchups;
use super::network::Network;
use super::path_cache::PathCache;
use super::piece_values::{PieceValues, USUAL_SPELL, hand_worth};
use super::threats::{Siege, Threats};
use super::weights::Weights;
use super::work::WorkMeter;
use super::{Bot, Level, effect_values, goals, horde, threats};
use crate::content::SpellId;
use crate::rules::combat::{self, odds, wounds};
use crate::rules::{Board, Piece, Shade, SideId, Sides, Square, View, auras, deal};
use std::mem::replace;
use std::sync::Arc;

/// For ending the match, over and above what the losers were worth.
const VICTORY: f32 = 30.;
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
const NEAR_CERTAIN: f32 = 0.99;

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
    may_be_tested: bool,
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

    /// The chance that an enemy tests `piece`, which is this side's own. They go for those that they doubt most
    /// and that look most dangerous, which is by a plainer measure than this side's own.
    fn draws_test(&mut self, board: &Board, piece: &Piece) -> f32 {
        if !self.may_be_tested {
            return 0.;
        }
        let looks = PieceValues::PLAIN.creature(board.kind(piece), piece.stats);
        let lure = self.beliefs.doubt(board, piece) * looks / self.weights.tempting_test.max(0.01);
        let tested = self.beliefs.testing * lure * (1. + self.weights.test_steepness * (lure - 1.));
        if tested > 0. { tested / (tested + 1. - self.beliefs.testing) } else { 0. }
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
        let survey = self.survey(view, unseen);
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
        let survey = self.survey(view, &[]);
        features::of(self, view, &survey, &[])
    }

    fn survey(&mut self, view: View, unseen: &[SpellId]) -> Survey {
        let (board, me) = (view.board, self.side);
        self.matchups.follow(board);
        let now = Threats::new(self, board, |&piece| (piece.side == me && !piece.is_done()).then_some(piece));
        let next = Threats::new(self, board, |piece| Some(piece.rested()));
        let pieces = board.pieces();
        self.work.add(3 + pieces.len() * pieces.len() / 12);
        let mut outlooks = self.outlooks(view, unseen);
        let auras = auras::all(board, self.paths.patches.iter().copied());
        for (piece, outlook) in pieces.iter().zip(&mut outlooks).filter(|_| !auras.is_empty()) {
            // Others can step away first.
            let exposure = Exposure::of(self, board, &auras, piece, if piece.side == me { 1. } else { 0.6 });
            (outlook.lives, outlook.worth) =
                (outlook.lives * exposure.lives, exposure.worth(piece, outlook.worth));
        }
        for (index, piece) in pieces.iter().enumerate() {
            if piece.side == me && !piece.is_done() {
                self.strike_best(board, now.from(index), self.weights.blow_now, &mut outlooks);
            }
            outlooks[index].outlives_hazards = threats::survives_hazards(self, board, piece);
            outlooks[index].lives *= outlooks[index].outlives_hazards;
        }
        for (mine, weight) in [(false, self.weights.enemy_reply), (true, self.weights.blow_later)] {
            for index in (0..pieces.len()).filter(|&index| (pieces[index].side == me) == mine) {
                self.strike_best(board, next.from(index), weight * outlooks[index].lives, &mut outlooks);
            }
        }
        let guards = self.guards(board, &outlooks);
        for (index, piece) in pieces.iter().enumerate() {
            if let Some(siege @ Siege { wizard, pressure, .. }) = threats::siege(self, board, piece) {
                outlooks[index].siege = siege;
                outlooks[wizard].lives *=
                    1. - pressure * outlooks[index].lives / (1. + guards[pieces[wizard].side.index()]);
            }
        }

        Survey { worth: self.total(view, &outlooks, unseen), outlooks, now, next }
    }

    fn total(&self, view: View, outlooks: &[Outlook], unseen: &[SpellId]) -> f32 {
        let (board, pieces, me) = (view.board, view.board.pieces(), self.side);
        let enemies = board.sides().filter(|&side| !board.friendly(side, me)).count() as f32;
        let sign = |side| if board.friendly(side, me) { 1. } else { -1. / enemies.sqrt() };
        let mut armies = [0.; SideId::MOST];
        for (piece, outlook) in pieces.iter().zip(outlooks) {
            armies[piece.side.index()] += outlook.worth * if piece.wizard { 1. } else { outlook.lives };
            armies[piece.side.index()] += outlook.bait;
        }
        for (army, blockade) in armies.iter_mut().zip(self.blockades(board, outlooks)) {
            *army += blockade;
        }
        let wizards = pieces.iter().zip(outlooks).filter(|(piece, _)| piece.wizard);
        let sides =
            wizards.map(|(wizard, outlook)| sign(wizard.side) * outlook.lives * armies[wizard.side.index()]);
        let hordes = board.sides().filter(|&side| board.side(side).horde);
        let sides = sides.chain(hordes.map(|side| sign(side) * armies[side.index()]));
        let trees = self.paths.trees.iter().map(|&side| self.weights.tree * sign(side));
        let size = |patch| self.paths.patches.iter().filter(|(_, other)| *other == patch).count();
        let patches =
            self.paths.patches.iter().filter_map(|&(at, patch)| {
                Some(sign(patch.side?) * patch_worth(board, at, patch, size(patch)))
            });
        let won = board.winners().is_some_and(|winners| winners.contains(me));
        let hand = board.wizard(me).map_or(0., |wizard| self.hand(view, wizard, unseen));
        sides.chain(trees).chain(patches).sum::<f32>()
            + hand
            + self.loose_items(board, || board.pieces_of(me))
            + if won { VICTORY } else { 0. }
            + goals::progress(board, me)
    }

    /// For each side, what it gains by the chance that a creature of its own lives to stop an enemy's draws.
    fn blockades(&self, board: &Board, outlooks: &[Outlook]) -> [f32; SideId::MOST] {
        let (mut gains, mut none) = ([0.; SideId::MOST], [1.; SideId::MOST]);
        for (piece, outlook) in board.pieces().iter().zip(outlooks) {
            let (side, worth) = (piece.side.index(), self.blockade_worth(board, piece));
            if worth > 0. {
                gains[side] += none[side] * outlook.lives * worth;
                none[side] *= 1. - outlook.lives;
            }
        }
        gains
    }

    fn blockade_worth(&self, board: &Board, piece: &Piece) -> f32 {
        let worth = self.draws_matter
            * if piece.side == self.side { self.weights.own_blockade } else { self.weights.enemy_blockade };
        if worth > 0. && deal::besieges(board, piece).is_some() { worth } else { 0. }
    }

    /// For each side, how much the creatures that are near its wizard hinder a siege.
    fn guards(&self, board: &Board, outlooks: &[Outlook]) -> [f32; SideId::MOST] {
        let mut guards = [0.; SideId::MOST];
        for (piece, outlook) in board.pieces().iter().zip(outlooks).filter(|_| self.weights.guard > 0.) {
            let Some(wizard) = board.wizard(piece.side).filter(|_| !piece.wizard) else { continue };
            guards[piece.side.index()] +=
                self.weights.guard * outlook.lives * covers(board, piece, wizard.at);
        }
        guards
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
    fn loose_items<'a, I: Iterator<Item = &'a Piece>>(&self, board: &Board, seekers: impl Fn() -> I) -> f32 {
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

    fn hand(&self, view: View, piece: &Piece, unseen: &[SpellId]) -> f32 {
        if !piece.magical || piece.side != self.side {
            return 0.;
        }
        // What has just been drawn is at the end of the hand.
        let hand: Vec<SpellId> = view.hand(piece).collect();
        let known = hand.strip_suffix(unseen).unwrap_or(&hand);
        let drawn = hand.len() - known.len();
        let known = known.iter().filter_map(|&spell| self.values.spell(view.board, piece, spell));
        self.weights.spells_in_hand
            * hand_worth(known.chain(std::iter::repeat_n(self.weights.other_spell, drawn)).collect())
    }

    fn outlooks(&mut self, view: View, unseen: &[SpellId]) -> Vec<Outlook> {
        let pieces = view.board.pieces();
        let mut armies = [0.; SideId::MOST];
        let mut outlooks = Vec::with_capacity(pieces.len());
        for piece in pieces {
            let worth = self.piece(view, piece)
                + if piece.wizard { 0. } else { self.hand(view, piece, unseen) }
                + goals::promise(&mut self.paths, view.board, self.side, piece);
            armies[piece.side.index()] += worth;
            let lives = self.values.health_share(view.board, piece);
            let stake = worth + self.weights.any_victim;
            let outlook =
                Outlook { worth, stake, lives, bait: 0., outlives_hazards: 1., siege: Siege::default() };
            outlooks.push(self.with_doubt(view, piece, outlook));
        }
        for (wizard, outlook) in pieces.iter().zip(&mut outlooks).filter(|(piece, _)| piece.wizard) {
            outlook.stake = armies[wizard.side.index()];
        }
        outlooks
    }

    /// `fate` with what True Sight may do to it.
    fn with_doubt(&mut self, view: View, piece: &Piece, outlook: Outlook) -> Outlook {
        let Weights { later_test, lost_to_test, cost_of_test, real_bait, .. } = self.weights;
        if !view.board.friendly(piece.side, self.side) {
            return Outlook {
                worth: outlook.worth * (1. - later_test * self.beliefs.doubt(view.board, piece)),
                ..outlook
            };
        }
        let tested = if piece.side == self.side { self.draws_test(view.board, piece) } else { 0. };
        let bait = tested * (0.7 * outlook.worth).min(cost_of_test);
        match view.is_illusion(piece) {
            true => {
                let unexposed = (1. - lost_to_test * tested) * horde::outlives_seers(view.board, piece);
                Outlook { lives: outlook.lives * unexposed, bait, ..outlook }
            }
            false => Outlook { bait: real_bait * bait, ..outlook },
        }
    }

    fn fear(&self, board: &Board, victim: &Piece) -> f32 {
        match victim.side == self.side {
            true if victim.wizard || goals::is_marked(board, self.side, victim) => {
                self.weights.wizard_caution
            }
            true => self.caution,
            false => 1.,
        }
    }

    /// Lets a piece with these `threats` strike at whichever enemy it can expect to do the most harm to.
    fn strike_best(&self, board: &Board, threats: &[f32], weight: f32, outlooks: &mut [Outlook]) {
        let mut best = (0., 0, 0.);
        for (index, (victim, threat)) in board.pieces().iter().zip(threats).enumerate() {
            let harm = threat * outlooks[index].stake * outlooks[index].lives;
            if harm > best.0 {
                best = (harm, index, threat * self.fear(board, victim));
            }
        }
        let victim = &board.pieces()[best.1];
        if best.2 > 0. && victim.side == self.side && !victim.wizard && self.weights.support > 0. {
            let friends =
                board.pieces_of(self.side).filter(|friend| !friend.wizard && friend.at != victim.at);
            best.2 /= 1.
                + self.weights.support * friends.map(|friend| covers(board, friend, victim.at)).sum::<f32>();
        }
        outlooks[best.1].lives *= 1. - (weight * best.2).min(NEAR_CERTAIN);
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
