//! What a [`Network`](super::Network) is told of a position: numbers and relations, and never a name.
//!
//! Each is scaled to be about 1 at most. A network that was trained without one has weights of 0 for it.

mod hand;
mod relations;

use super::evaluator::Evaluator;
use super::network::{SPELL_SHARE, whole};
use super::survey::Survey;

use crate::content::{Combat, Condition, SpellId, Trait};
use crate::rules::combat::{orbs, wounds};
use crate::rules::{Board, Feature, Piece, SideId, Square, Tile, View, deal, look_ahead, statuses};
use hand::Hand;
use relations::{FAR, Profile, Relations};

/// How many numbers tell of a piece, of a spell in hand, and of the match as a whole.
pub const PIECE: usize = 80;
pub const SPELL: usize = 32;
pub const WHOLE: usize = 32;
/// What the evaluator's own estimate is divided by, to be roughly the log of the odds.
const ESTIMATE: f32 = 40.;
/// Where that comes among the numbers for the whole.
pub const ESTIMATE_AT: usize = 1;

/// Allies count as the side's own.
#[derive(Clone, Copy)]
pub enum Role {
    OwnWizard,
    OwnCreature,
    EnemyWizard,
    EnemyCreature,
}

impl Role {
    pub const COUNT: usize = 4;
}

#[derive(Clone)]
pub struct Features {
    pub pieces: Vec<(Role, [i16; PIECE])>,
    pub spells: Vec<[i16; SPELL]>,
    pub whole: [i16; WHOLE],
    enemies: f32,
}

impl Features {
    /// What the sum of each role is scaled by, and then that of the spells. Several enemies count as their average.
    pub fn shares(&self) -> [f32; Role::COUNT + 1] {
        [1., 0.5, 1. / self.enemies, 0.5 / self.enemies, SPELL_SHARE]
    }
}

/// How the match stands for the side. Every piece and spell is seen in the light of it.
#[derive(Clone, Copy)]
struct Standing {
    armies: [f32; SideId::MOST],
    enemies: f32,
    enemy_army: f32,
    lead: f32,
    lateness: f32,
}

impl Standing {
    fn of(view: View, profiles: &[Profile]) -> Standing {
        let (board, mut armies) = (view.board, [0.; SideId::MOST]);
        for (piece, profile) in board.pieces().iter().zip(profiles).filter(|(piece, _)| !piece.wizard) {
            armies[piece.side.index()] += profile.worth;
        }
        let count = enemies(board, view.side).count().max(1) as f32;
        let own_army = armies[view.side.index()];
        let enemy_army = enemies(board, view.side).map(|side| armies[side.index()]).sum::<f32>() / count;
        Standing {
            armies,
            enemies: count,
            enemy_army,
            lead: 2. * (own_army - enemy_army) / (own_army + enemy_army + 10.),
            lateness: board.round().min(40) as f32 / 15.,
        }
    }
}

/// What has been worked out about a position as a whole.
struct Scene<'a> {
    view: View<'a>,
    survey: &'a Survey,
    profiles: Vec<Profile>,
    standing: Standing,
    hand: Hand,
}

fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// The spells in `unseen` were drawn in imagination.
pub fn of(evaluator: &mut Evaluator, view: View, survey: &Survey, unseen: &[SpellId]) -> Features {
    let (board, me) = (view.board, view.side);
    let profiles: Vec<Profile> = (board.pieces().iter().zip(&survey.outlooks))
        .map(|(piece, outlook)| Profile::of(evaluator, board, piece, outlook.worth))
        .collect();
    let standing = Standing::of(view, &profiles);
    let scene = Scene { view, survey, profiles, standing, hand: Hand::of(evaluator, view, unseen, standing) };
    let describe = |(index, piece): (usize, &Piece)| {
        let role = match (board.friendly(piece.side, me), piece.wizard) {
            (true, true) => Role::OwnWizard,
            (true, false) => Role::OwnCreature,
            (false, true) => Role::EnemyWizard,
            (false, false) => Role::EnemyCreature,
        };
        (role, self::piece(evaluator, &scene, index))
    };
    Features {
        pieces: board.pieces().iter().enumerate().map(describe).collect(),
        whole: match_as_a_whole(evaluator, &scene, unseen.len()),
        spells: scene.hand.spells,
        enemies: standing.enemies,
    }
}

fn enemies(board: &Board, me: SideId) -> impl Iterator<Item = SideId> {
    board.sides().filter(move |&side| !board.friendly(side, me) && !board.side(side).out)
}

fn piece(evaluator: &mut Evaluator, scene: &Scene, index: usize) -> [i16; PIECE] {
    let Scene { view, survey, profiles, standing, hand } = scene;
    let (profile, relations) =
        (&profiles[index], Relations::of(evaluator, view.board, survey, profiles, index));
    let (board, outlook) = (view.board, &survey.outlooks[index]);
    let piece = &board.pieces()[index];
    let (tile, missile) = (&board.tiles()[piece.at], wounds::missile(board, piece));
    let (is_illusion, worth) = (view.is_illusion(piece), profile.worth / 15.);
    let per_enemy = |sum: f32| sum / (relations.enemy_worth + 2.);
    let is_free = |&at: &Square| board.tiles().get(at).is_some_and(Tile::is_free_ground);
    let numbers: [f32; PIECE] = [
        1.,
        // What it is.
        f32::from(piece.stats.attack) / 8.,
        f32::from(piece.stats.defence) / 8.,
        f32::from(piece.stats.moves) / 5.,
        flag(piece.has(Trait::Flying)),
        flag(piece.has(Trait::Undead)),
        missile.map_or(0., |missile| f32::from(missile.attack) / 6.),
        missile.map_or(0., |missile| f32::from(missile.range) / 6.),
        flag(missile.is_some_and(|missile| missile.kind.burns())),
        flag(piece.magical),
        1. - evaluator.values.health_share(board, piece),
        worth,
        piece.turns.map_or(0., |turns| 2. / (1. + f32::from(turns))),
        flag(piece.is_uncontrollable())
            + 0.5 * flag(piece.is(Condition::Blind) || piece.is(Condition::Rooted)),
        flag(statuses::has_statuses_or_items(board, piece)),
        flag(piece.is(Condition::Invisible)),
        standing.armies[piece.side.index()] / 50.,
        // What is known of it.
        flag(piece.proven),
        profile.doubt,
        profile.lure / 4.,
        flag(relations.is_top_lure),
        flag(is_illusion),
        flag(is_illusion) * profile.lure / 4.,
        flag(piece.age == 0),
        // Where it stands.
        flag(piece.side == view.side && !piece.is_done()),
        flag(matches!(tile.feature, Some(Feature::Tree { .. } | Feature::Patch(_)))),
        flag(tile.orb().is_some()),
        tile.orb().map_or(0., |wear| 3. / f32::from(2 + orbs::factor(board, wear.strain))),
        flag(tile.orb().is_some_and(|wear| wear.struck)),
        2. * (1. - outlook.outlives_hazards),
        look_ahead::falls_in(board, piece.at).map_or(0., |rounds| 2. / (2. + rounds as f32)),
        f32::from(board.tiles().ring(piece.at).min(6)) / 5.,
        flag(deal::besieges(board, piece).is_some()),
        // What may be done to it.
        1. - outlook.lives,
        worth * (1. - outlook.lives),
        1. - relations.unharmed,
        worth * (1. - relations.unharmed),
        relations.worst,
        relations.attackers / 2.,
        relations.attackers_worth / (15. * (relations.danger + 0.1)),
        relations.far_danger / 2.,
        relations.safety.clamp(-2., 6.) / 4.,
        2. * per_enemy(relations.frailty),
        relations.opposition,
        relations.support / 15.,
        relations.friends_beside / 3.,
        relations.nearest_enemy.min(12.) / 8.,
        // What it may do.
        relations.next.best,
        relations.next.harm / 8.,
        relations.next.all / 2.,
        4. * relations.next.at_wizard,
        relations.now.best,
        relations.now.harm / 8.,
        4. * relations.now.at_wizard,
        relations.far_menace / 2.,
        relations.shortfall.clamp(-2., 6.) / 4.,
        2. * per_enemy(relations.prowess),
        // Between the wizards.
        4. * outlook.siege.pressure,
        3. * relations.regicide,
        relations.to_wizard.min(FAR) / 10.,
        ((relations.to_wizard - profile.reach) / f32::from(piece.stats.moves)).clamp(0., 5.) / 3.,
        relations.to_home.min(FAR) / 10.,
        (profile.reach / (relations.to_home + 1.)).min(1.),
        flag(!piece.wizard) * ((relations.to_home - relations.to_wizard) / 4.).clamp(-1., 1.),
        relations.quarry.map_or(0., |wizard| flag(board.friendly(wizard.side, view.side))),
        relations.quarry.map_or(0., |wizard| standing.armies[wizard.side.index()] / 50.),
        flag(relations.sees_quarry),
        board.wizard(view.side).map_or(0., |wizard| 3. / (2. + f32::from(board.steps(wizard.at, piece.at)))),
        // A closer look at its dangers.
        relations.shots,
        relations.vengeance / 8.,
        2. * hand.perils[index],
        // Whether a wizard can sit a siege out, as under the first release's rules.
        flag(!board.ruleset().tuning.hand.siege_stops_draws),
        board.space().neighbours(piece.at).filter(is_free).count() as f32 / 8.,
        flag(piece.body.guard.is_some()) - f32::from(piece.moves_to_lose()) / 2.,
        // The match.
        standing.lead,
        standing.lateness,
        flag(board.combat() != Combat::Classic),
        (standing.enemies - 1.) / 2.,
        flag(hand.calls == 0),
        hand.breaks_orbs,
    ];
    numbers.map(whole)
}

fn match_as_a_whole(evaluator: &Evaluator, scene: &Scene, drawn: usize) -> [i16; WHOLE] {
    let (board, me, reputations) = (scene.view.board, scene.view.side, &evaluator.beliefs.reputations);
    let Standing { armies, enemies: count, enemy_army, lead, lateness } = scene.standing;
    let usual = |measure: &dyn Fn(SideId) -> f32| enemies(board, me).map(measure).sum::<f32>() / count;
    let wizard = board.wizard(me);
    let until_draws = deal::rounds_until_draws(board);
    let numbers: [f32; WHOLE] = [
        1.,
        scene.survey.worth / ESTIMATE,
        armies[me.index()] / 50.,
        enemy_army / 50.,
        lead,
        enemies(board, me).map(|side| armies[side.index()]).fold(0., f32::max) / 50.,
        // The match.
        lateness,
        until_draws.map_or(0., |rounds| 2. / (2. + rounds as f32)),
        board.closes_at().map_or(0., |round| 4. / (4. + round.saturating_sub(board.round()) as f32)),
        flag(count > 1.),
        flag(count > 2.),
        flag(board.sides().any(|side| side != me && board.friendly(side, me) && !board.side(side).out)),
        flag(board.combat() == Combat::Wounds),
        flag(board.combat() == Combat::Duel),
        usual(&|side| flag(side > me)),
        // Its own side.
        flag(deal::is_besieged(board, me)),
        f32::from(board.side(me).reserve) / 30.,
        f32::from(board.side(me).alignment.abs()) / 5.,
        flag(scene.hand.calls == 0),
        drawn as f32 / 2.,
        wizard.map_or(0., |wizard| f32::from(wizard.lag) / 2.),
        board.pieces_of(me).filter(|piece| !piece.is_done()).count() as f32 / 4.,
        reputations[me.index()].bluffing,
        evaluator.beliefs.testing,
        evaluator.paths.trees.iter().filter(|&&side| side == me).count().min(12) as f32 / 6.,
        // The usual enemy.
        usual(&|side| flag(deal::is_besieged(board, side))),
        usual(&|side| f32::from(board.side(side).reserve) / 30.),
        usual(&|side| f32::from(board.side(side).alignment.abs()) / 5.),
        usual(&|side| reputations[side.index()].calls.min(8.) / 6.),
        usual(&|side| flag(reputations[side.index()].calls >= 8.)),
        usual(&|side| reputations[side.index()].other_spells.min(8.) / 4.),
        usual(&|side| reputations[side.index()].bluffing),
    ];
    numbers.map(whole)
}
