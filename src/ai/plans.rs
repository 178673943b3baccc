//! The few things that are worth trying with a piece: where to stand, and what to do from there.

use super::evaluator::Evaluator;
use super::goals;
use super::outcomes::ImaginedOutcome;
use super::piece_values::rank;
use crate::content::{SpellId, TargetKind};
use crate::rules::combat::{duel, wounds};
use crate::rules::spells::{price, target};
use crate::rules::{
    BlowKind, Board, Cast, Command, Feature, Game, Piece, Square, View, items, legal, mounts, movement, space,
};

/// How many squares are tried just to stand on, and how many to strike each victim from.
const WALKS: usize = 6;
const APPROACHES: usize = 2;
/// How many things a spell is aimed at or near, and how many when it has yet to be handed over.
const LANDMARKS: usize = 8;
const GIFT_LANDMARKS: usize = 3;
/// How many squares beside the caster are tried, which differ little.
const PLACES: usize = 3;
/// How many pieces are thought of as receivers of a spell.
const RECEIVERS: usize = 2;

/// A square that a piece can get to.
#[derive(Clone, Copy)]
pub struct Stand {
    pub at: Square,
    pub moves_left: u8,
    by_air: bool,
    /// What the traps on the way there can be expected to cost.
    pub toll: f32,
    /// The evaluator's quick guess, less the toll.
    standing: f32,
}

impl Stand {
    pub fn on_foot(at: Square, moves_left: u8) -> Stand {
        Stand { at, moves_left, by_air: false, toll: 0., standing: 0. }
    }

    pub fn on_the_wing(at: Square) -> Stand {
        Stand { by_air: true, ..Stand::on_foot(at, 0) }
    }
}

/// One piece's turn: it goes from `from` to `stand`, and does its `deed` there.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Square,
    pub stand: Stand,
    pub deed: Option<Command>,
}

impl Step {
    /// `piece` does nothing, where it is.
    pub fn stay(piece: &Piece) -> Step {
        Step { from: piece.at, stand: Stand::on_foot(piece.at, piece.moves_left), deed: None }
    }

    /// Puts the piece on its stand in an imagined game. With no deed to do, it is done for the turn.
    pub fn suppose_walk(self, game: &mut Game) {
        game.suppose_move(self.from, self.stand.at, self.deed.map_or(0, |_| self.stand.moves_left));
    }

    /// The command that takes the piece to its stand, unless it is there.
    pub fn walk(self) -> Option<Command> {
        let (from, to) = (self.from, self.stand.at);
        (from != to).then_some(if self.stand.by_air {
            Command::Fly { from, to, aim: None }
        } else {
            Command::Move { from, to }
        })
    }
}

/// A step, and perhaps another piece's that it makes possible.
pub struct Plan {
    pub steps: Vec<Step>,
    /// The cost of traps on the way, and what the other piece would have gained by walking anyway.
    pub toll: f32,
}

impl Plan {
    /// Whether it has a spell for a piece, or at an enemy. Such casts differ far more than those at the ground.
    pub fn is_pointed(&self, board: &Board) -> bool {
        let Some(Command::Cast(cast)) = self.steps.last().and_then(|step| step.deed) else { return true };
        let is_enemy = |piece: &Piece| !board.friendly(piece.side, board.active());
        board.ruleset()[cast.spell].target.kind.is_piece()
            || cast.to.and_then(|to| board.piece_at(to)).is_some_and(is_enemy)
    }
}

impl From<Step> for Plan {
    fn from(step: Step) -> Plan {
        Plan { steps: vec![step], toll: step.stand.toll }
    }
}

/// A piece and everywhere that it can go, best first.
pub struct Planner {
    pub piece: Piece,
    stands: Vec<Stand>,
    here: Stand,
    breadth: f32,
}

impl Planner {
    pub fn new(game: &Game, evaluator: &mut Evaluator, piece: Piece) -> Planner {
        let board = game.board();
        let reach = movement::reach(board, &piece);
        let walks = reach.stops().iter().map(|stop| (stop.at, stop.moves_left, false, stop.traps));
        let landings = movement::flight(board, &piece)
            .filter(|&at| movement::obstacle(board, &piece, at).is_none() && reach.stop(at).is_none());
        let (mut scratch, mut last) = (game.clone(), piece.at);
        let mut stands = Vec::new();
        let trap = evaluator.trap_toll(game.view(piece.side), &piece);
        for (at, moves_left, by_air, traps) in walks.chain(landings.map(|at| (at, 0, true, 0))) {
            scratch.suppose_move(std::mem::replace(&mut last, at), at, 0);
            let standing = evaluator.standing(scratch.view(piece.side), &piece.placed(at, 0));
            let entry = if at == piece.at {
                0.
            } else {
                evaluator.entry_toll(scratch.view(piece.side), &piece.placed(at, 0))
            };
            let toll = trap * f32::from(traps) + entry;
            stands.push(Stand { at, moves_left, by_air, toll, standing: standing - toll });
        }
        let here = stands[0];
        stands.sort_by_cached_key(|stand| -rank(stand.standing));
        Planner { piece, stands, here, breadth: evaluator.weights.breadth }
    }

    /// How many it tries where the usual number is this.
    fn few(&self, usual: usize) -> usize {
        ((usual as f32 * self.breadth) as usize).max(1)
    }

    /// Staying put comes first, so that it wins a tie.
    pub fn walks(&self, board: &Board) -> Vec<Step> {
        let wizard = board.wizard(self.piece.side).filter(|_| !self.piece.wizard);
        // The quick guess knows nothing of shielding the wizard.
        let guards = self
            .stands
            .iter()
            .filter(|stand| wizard.is_some_and(|wizard| board.steps(wizard.at, stand.at) == 1));
        let walks = [&self.here]
            .into_iter()
            .chain(self.stands.iter().take(self.few(WALKS)))
            .chain(guards.take(self.few(WALKS)));
        // Nor does it know that one piece can win a match or spoil a hold, however dangerous the square.
        let posts = self.stands.iter().filter(|stand| goals::is_post(board, &self.piece, stand.at));
        let walks = walks.chain(posts.take(APPROACHES));
        walks.map(|&stand| self.step(stand, None)).collect()
    }

    /// It stays put if it cannot get there.
    pub fn walk_to(&self, at: Square) -> Step {
        self.step(self.stands.iter().copied().find(|stand| stand.at == at).unwrap_or(self.here), None)
    }

    pub fn walks_and_blows(&self, board: &Board) -> Vec<Plan> {
        let mut steps = self.walks(board);

        let range = wounds::missile(board, &self.piece).map_or(0, |missile| missile.range);
        for to in board
            .tiles()
            .around(self.piece.at, self.piece.moves_left + range)
            .filter(|&to| self.is_hostile(board, to))
        {
            for kind in BlowKind::ALL {
                let blow = |stand| kind.command(board, &self.placed(stand), to).ok();
                let ways = self.footholds().filter_map(|stand| Some(self.step(stand, Some(blow(stand)?))));
                steps.extend(ways.take(self.few(APPROACHES)));
            }
        }
        let helps =
            self.footholds().flat_map(|stand| self.deeds(stand, duel::helps(board, &self.placed(stand))));
        steps.extend(helps.take(WALKS));
        let rides = self
            .footholds()
            .flat_map(|stand| self.deeds(stand, mounts::commands(board, &self.placed(stand))));
        steps.extend(rides.take(2 * WALKS));
        let posts = self.footholds().take(APPROACHES);
        steps.extend(posts.flat_map(|stand| self.deeds(stand, duel::guards(board, &self.placed(stand)))));
        steps.into_iter().map(Plan::from).collect()
    }

    /// Each different spell that the piece holds. The order of the hand, unlike that of ids, owes nothing to names.
    pub fn spells(&self, view: View) -> Vec<SpellId> {
        distinct(view.hand(&self.piece).chain(items::powers(view.board, &self.piece)))
    }

    pub fn casts(&self, game: &Game, evaluator: &mut Evaluator, id: SpellId) -> Vec<Plan> {
        let view = game.view(self.piece.side);
        let casts = self.aim(view, evaluator, id, self.few(LANDMARKS));
        if view.board.ruleset()[id].gives() {
            return self.gifts(game, evaluator, id, casts);
        }
        casts.into_iter().map(Plan::from).collect()
    }

    /// Ways to cast a spell: from a few good squares, at what is nearest to each of a few landmarks.
    fn aim(&self, view: View, evaluator: &mut Evaluator, id: SpellId, most: usize) -> Vec<Step> {
        let (board, spell) = (view.board, &view.board.ruleset()[id]);
        let landmarks = self.landmarks(view, evaluator);
        let mut steps: Vec<Step> = Vec::new();
        let mut aimed = Vec::new();
        for stand in self.vantages(view, id) {
            let targets: Vec<Square> = legal::spell_targets(board, &self.placed(stand), spell).collect();
            evaluator.work.add(5 + targets.len() / 8);
            let nearest = |&mark: &Square| {
                targets.iter().copied().min_by_key(|&to| {
                    (board.distance_squared(to, mark), board.distance_squared(to, stand.at))
                })
            };
            let remotest = targets.iter().copied().max_by_key(|&to| space::clearance(board, view.side, to));
            let hit = |mark: &Square| targets.contains(mark).then_some(*mark);
            let chosen = landmarks
                .iter()
                .filter_map(hit)
                .take(most)
                .chain(landmarks.iter().take(most).filter_map(nearest));
            let most =
                if spell.target.kind == TargetKind::Beside { most.min(self.few(PLACES)) } else { most };
            for to in distinct(chosen).into_iter().take(most).chain(remotest) {
                // A better square to cast from has already served for this target.
                if aimed.contains(&to) {
                    continue;
                }
                aimed.push(to);
                let cast = Cast::new(stand.at, id, (spell.target.kind != TargetKind::Caster).then_some(to));
                let items = if spell.target.kind == TargetKind::Item {
                    items::items_at(board, to)
                } else {
                    Vec::new()
                };
                // With none named it takes the first, so only the others need naming.
                let items = [None].into_iter().chain(items.into_iter().skip(1).map(Some));
                steps.extend(items.map(|item| self.step(stand, Some(Command::Cast(Cast { item, ..cast })))));
            }
        }
        steps
    }

    /// Handing a spell over is worth what its receiver can then do with it.
    fn gifts(&self, game: &Game, evaluator: &mut Evaluator, id: SpellId, casts: Vec<Step>) -> Vec<Plan> {
        let (view, board) = (game.view(self.piece.side), game.board());
        let mut offers: Vec<(Step, Cast, Piece)> = casts
            .into_iter()
            .filter_map(|step| {
                let Some(Command::Cast(cast)) = step.deed else { return None };
                let receiver = board
                    .piece_at(cast.to?)
                    .filter(|piece| piece.side == view.side && piece.at != step.from)?;
                Some((step, cast, *receiver))
            })
            .collect();
        offers.sort_by_cached_key(|(_, _, receiver)| {
            let clearance = space::clearance(board, view.side, receiver.at).map_or(0, i64::from);
            clearance + if receiver.is_done() { u32::MAX.into() } else { 0 }
        });
        let mut plans = Vec::new();
        for (step, cast, receiver) in offers.into_iter().take(RECEIVERS) {
            let mut there = game.clone();
            step.suppose_walk(&mut there);
            let planner = Planner::new(&there, evaluator, receiver);
            // A network has counted on the receiver's walk already.
            let toll = if evaluator.judgement > 0. {
                0.
            } else {
                planner.stands[0].standing - planner.here.standing
            };
            for gift in self
                .spells(view)
                .into_iter()
                .filter(|&gift| target::check_gift(view, &self.piece, id, gift).is_ok())
            {
                let deed = Command::Cast(Cast { gift: Some(gift), ..cast });
                let giving = Step { deed: Some(deed), ..step };
                plans.push(giving.into());
                let Some(given) = ImaginedOutcome::plain(&there, deed) else { continue };
                let uses = planner.aim(given.game.view(view.side), evaluator, gift, GIFT_LANDMARKS);
                plans.extend(uses.into_iter().map(|using| Plan {
                    steps: vec![giving, using],
                    toll: toll + step.stand.toll + using.stand.toll,
                }));
            }
        }
        plans
    }

    /// Of the squares where the spell's price can be paid, the best and, for a spell with a range, those that bring
    /// the enemy into it.
    fn vantages(&self, view: View, id: SpellId) -> Vec<Stand> {
        let (board, spell) = (view.board, &view.board.ruleset()[id]);
        let is_ready =
            |stand: &Stand| spell.is_free() || price::check(view, &self.placed(*stand), id).is_ok();
        let footholds: Vec<Stand> = self.footholds().filter(is_ready).collect();
        let mut vantages: Vec<Stand> = footholds.first().copied().into_iter().collect();
        let kind = spell.target.kind;
        if kind != TargetKind::Caster && (kind != TargetKind::Beside || !self.piece.wizard) {
            let wizards = || board.enemies_of(view.side).filter(|enemy| enemy.wizard);
            let to_wizard = |at: Square| wizards().map(|wizard| board.distance_squared(wizard.at, at)).min();
            vantages.extend(footholds.iter().filter(|stand| stand.at == self.piece.at));
            vantages.extend(footholds.iter().min_by_key(|stand| to_wizard(stand.at)));
            vantages
                .extend(footholds.iter().min_by_key(|stand| space::clearance(board, view.side, stand.at)));
        }
        let squares = distinct(vantages.iter().map(|stand| stand.at));
        squares.into_iter().filter_map(|at| vantages.iter().find(|stand| stand.at == at).copied()).collect()
    }

    /// What a spell might be meant for, the weightiest and nearest first.
    fn landmarks(&self, view: View, evaluator: &Evaluator) -> Vec<Square> {
        let board = view.board;
        let pieces = board.pieces().iter().map(|piece| (piece.at, evaluator.piece(view, piece)));
        let things = board.tiles().around(self.piece.at, 8).filter_map(|at| {
            let tile = &board.tiles()[at];
            match (tile.shade, tile.feature) {
                (Some(shade), _) => Some((at, evaluator.shade(board, shade))),
                (_, Some(Feature::Orb { .. } | Feature::Mirkwood { .. })) if !tile.is_occupied() => {
                    Some((at, 5.))
                }
                (_, Some(Feature::Crystal)) => {
                    space::clearance(board, view.side, at).filter(|&gap| gap <= 2).map(|_| (at, 5.))
                }
                _ => None,
            }
        });
        let weigh =
            |(at, worth): (Square, f32)| (at, worth / (6. + f32::from(board.steps(at, self.piece.at))));
        let mut marks: Vec<(Square, f32)> = pieces.chain(things).map(weigh).collect();
        marks.sort_by_cached_key(|&(_, weight)| -rank(weight));
        marks.into_iter().map(|(at, _)| at).collect()
    }

    fn is_hostile(&self, board: &Board, at: Square) -> bool {
        match (board.piece_at(at), board.tiles()[at].feature) {
            (Some(&Piece { side, .. }), _) | (_, Some(Feature::Tree { side })) => {
                !board.friendly(side, self.piece.side)
            }
            (_, Some(Feature::Patch(patch))) => {
                patch.side.is_none_or(|side| !board.friendly(side, self.piece.side))
            }
            (_, feature) => matches!(feature, Some(Feature::Mirkwood { .. } | Feature::Crystal)),
        }
    }

    /// The squares from which the piece can still act, best first.
    fn footholds(&self) -> impl Iterator<Item = Stand> {
        self.stands.iter().copied().filter(|stand| stand.moves_left > 0)
    }

    fn placed(&self, stand: Stand) -> Piece {
        self.piece.placed(stand.at, stand.moves_left)
    }

    fn deeds(&self, stand: Stand, deeds: Vec<Command>) -> impl Iterator<Item = Step> {
        deeds.into_iter().map(move |deed| self.step(stand, Some(deed)))
    }

    fn step(&self, stand: Stand, deed: Option<Command>) -> Step {
        Step { from: self.piece.at, stand, deed }
    }
}

/// The first of each, in the order given.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
