//! Finds puzzles in matches between computers.

use super::attempt::{Attempt, after_walk};
use super::solver::HAIR;
use crate::ai::Bot;
use crate::chance::{Chance, Dice, Seed, Stream};
use crate::content::{
    ArenaSize, FeatureEntry, MapRow, Options, PieceEntry, Player, Position, Ruleset, Scenario, SideEntry,
    SpellId,
};
use crate::rules::{Command, Game, Piece, Square, legal};
use crate::session::{MatchState, Session};
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// The part of the arena that is kept.
const WINDOW: [i16; 2] = [8, 6];
/// How many ways of trimming each position are tried.
const TRIES: usize = 6;
/// Well under what a puzzle may take, so that a mod which adds a few moves seldom spoils one.
const BUDGET: usize = Attempt::BUDGET / 4;
/// The most that the pieces' numbers of commands may multiply to. It foretells the cost of solving.
const BREADTH: usize = 5_000;
/// The least chance of the best plan, and its least lead over the adept's plan and over any other.
const LEAST_CHANCE: f64 = 0.25;
const OVER_ADEPT: f64 = 0.1;
const OVER_OTHERS: f64 = 0.05;

pub struct Find {
    pub puzzle: Scenario,
    /// The best plan's blows and spells that are not plain blows at the wizard. Puzzles that share it are alike.
    pub idea: BTreeSet<String>,
    pub plan: Vec<Command>,
    pub best: f64,
    pub adept: f64,
}

impl Find {
    /// From 1 to 3, by how much of the plan there is and how much of it is indirect.
    fn grade(&self) -> u8 {
        match self.plan.len() + 2 * self.idea.len() {
            ..=5 => 1,
            6..=7 => 2,
            _ => 3,
        }
    }
}

/// The first puzzle, if there is one, in the match between two adepts that has this seed.
pub fn in_match(ruleset: &Arc<Ruleset>, seed: u64) -> Option<Find> {
    let place = Some("any".to_owned());
    let options = Options {
        size: ArenaSize::Small,
        crystals: true,
        orbs: seed.is_multiple_of(3),
        place,
        ..Options::default()
    };
    let seats = vec![SideEntry { seat: Player::Adept, ..SideEntry::default() }; 2];
    let start = options.generate(ruleset, seats, seed);
    let mut session = Session::new(MatchState::new(ruleset.clone(), start).ok()?);
    let (dealt, mut dice) = (session.state().game().clone(), Seed::from(seed).dice(Stream::Bot));
    while !session.state().board().is_over() {
        let game = session.state().game();
        let view = dealt.view(game.board().active());
        let mut hand = view.spells(view.board.wizard(view.side)?);
        hand.retain(|&spell| ruleset[spell].calls().is_none() && !ruleset[spell].reusable);
        let find = (0..TRIES).find_map(|_| judged(ruleset, trimmed(game, &hand, &mut dice)?));
        if find.is_some() {
            return find;
        }
        session.finish_turn(Player::Adept.into());
    }
    None
}

/// The best `count`, of as many ideas as there are, from the easiest to the hardest.
pub fn choose(mut finds: Vec<Find>, count: usize) -> Vec<Find> {
    finds.sort_by(|a, b| (b.best - b.adept).total_cmp(&(a.best - a.adept)));
    let mut chosen: Vec<Find> = Vec::new();
    while chosen.len() < count {
        let staleness = |find: &Find| {
            let alike = |other: &Find| {
                other.idea.intersection(&find.idea).count() + 2 * usize::from(other.idea == find.idea)
            };
            chosen
                .iter()
                .map(|other| 2 * alike(other) + usize::from(other.grade() == find.grade()))
                .sum::<usize>()
        };
        let Some(freshest) = (0..finds.len()).min_by_key(|&index| staleness(&finds[index])) else { break };
        chosen.push(finds.remove(freshest));
    }
    chosen.sort_by_key(|find| (find.grade(), find.plan.len()));
    chosen
}

/// The squares around the enemy wizard, with the mover as side 0. Its wizard is brought near and holds two spells of
/// `hand`. A few of its pieces are ready, with so few moves left that the turn can be solved.
fn trimmed(game: &Game, hand: &[SpellId], dice: &mut Dice) -> Option<Position> {
    let (board, whole) = (game.board(), game.position());
    let (side, ruleset) = (board.active(), board.ruleset());
    let foe = board.enemies_of(side).find(|piece| piece.wizard)?.at;
    let mut corner = |middle: i16, axis: usize| {
        let last = i16::from(whole.size()[axis]) - WINDOW[axis];
        (middle - 1 - dice.pick(WINDOW[axis] as usize - 2) as i16).clamp(0, last.max(0))
    };
    let (left, top) = (corner(foe.x, 0), corner(foe.y, 1));
    let inside = |at: Square| {
        let at = at.offset(-left, -top);
        ((0..WINDOW[0]).contains(&at.x) && (0..WINDOW[1]).contains(&at.y)).then(|| at.entry())
    };
    let renumbered = |number: u8| u8::from(usize::from(number) != side.index());
    let free = board.tiles().squares().filter(|&at| board.tiles()[at].is_free_ground());
    let free: Vec<Square> = free.filter(|&at| inside(at).is_some() && board.steps(at, foe) > 2).collect();
    let nearer = free.get(dice.pick(free.len())).copied();
    let entry = |piece: &Piece| {
        let is_caster = piece.wizard && piece.side == side;
        let at = inside(piece.at).or(nearer.filter(|_| is_caster).and_then(inside))?;
        let mut entry = PieceEntry::new(piece.creature, renumbered(piece.side.index() as u8), at);
        entry.proven = piece.side != side && !piece.wizard;
        if is_caster {
            let two: BTreeSet<SpellId> =
                (0..2).filter_map(|_| hand.get(dice.pick(hand.len())).copied()).collect();
            (entry.spells, entry.whole_hand) = (Some(two.into_iter().collect()), true);
        }
        Some(entry)
    };
    let pieces: Vec<PieceEntry> = board.pieces().iter().filter_map(entry).collect();
    let feature = |&feature: &FeatureEntry| {
        let at = inside(feature.at().into())?;
        match feature {
            FeatureEntry::Tree { side, .. } => Some(FeatureEntry::Tree { side: renumbered(side), at }),
            FeatureEntry::Orb { side, wear, .. } => {
                Some(FeatureEntry::Orb { side: renumbered(side), at, wear })
            }
            FeatureEntry::Shade { side, creature, .. } => {
                Some(FeatureEntry::Shade { side: renumbered(side), at, creature })
            }
            _ => None,
        }
    };
    let cut =
        |row: &MapRow| MapRow(row.0.iter().skip(left as usize).take(WINDOW[0] as usize).copied().collect());
    let mut position = Position {
        place: whole.place,
        map: whole.map.iter().skip(top as usize).take(WINDOW[1] as usize).map(cut).collect(),
        sides: vec![
            SideEntry { alignment: board.side(side).alignment, ..SideEntry::default() },
            SideEntry::default(),
        ],
        features: whole.features.iter().filter_map(feature).collect(),
        pieces,
        ..Position::default()
    };
    let own: Vec<usize> =
        (0..position.pieces.len()).filter(|&index| position.pieces[index].side == 0).collect();
    loop {
        let game = Game::new(ruleset.clone(), &position).ok().filter(|_| own.len() > 1)?;
        let commands = legal::commands(game.active_view());
        let count = |index: usize| {
            commands
                .iter()
                .filter(|command| command.actor() == Some(position.pieces[index].at.into()))
                .count()
        };
        if own.iter().map(|&index| count(index) + 1).fold(1, usize::saturating_mul) <= BREADTH {
            return Some(position);
        }
        let tickets: Vec<usize> = own.iter().map(|&index| count(index)).collect();
        let piece = &mut position.pieces[own[dice.raffle(&tickets)?]];
        piece.moves = Some(game.board().piece_at(piece.at.into())?.moves_left - 1);
    }
}

/// What a piece does, wherever it does it from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Deed {
    /// Its place among the side's pieces.
    doer: Option<usize>,
    spell: Option<SpellId>,
    /// Left out for a spell, so that neighbouring squares for one count as the same plan.
    target: Option<Square>,
}

impl Deed {
    fn of(game: &Game, command: Command) -> Deed {
        let board = game.board();
        let doer = board.pieces_of(board.active()).position(|piece| Some(piece.at) == command.actor());
        let spell = if let Command::Cast(cast) = command { Some(cast.spell) } else { None };
        Deed { doer, spell, target: command.target().filter(|_| spell.is_none()) }
    }
}

fn judged(ruleset: &Arc<Ruleset>, position: Position) -> Option<Find> {
    let puzzle = Scenario::from(position);
    let mut attempt = Attempt::new(ruleset, &puzzle, BUDGET).ok()?;
    let (mut plan, mut deeds, mut idea) = (Vec::new(), HashSet::new(), BTreeSet::new());
    while attempt.mark().is_none() {
        let advice = attempt.advice();
        let (&last, walks) = advice.split_last()?;
        walks.iter().for_each(|&walk| drop(attempt.play(walk)));
        deeds.insert(Deed::of(attempt.game(), last));
        idea.extend(idea_of(attempt.game(), last));
        idea.extend((walks.len() > 1).then(|| "making way".to_owned()));
        attempt.play(last);
        plan.extend(advice);
    }
    let best = attempt.mark()?.best;
    attempt.start_again();
    if best < LEAST_CHANCE || deeds.len() < 2 || has_close_second(&mut attempt, &deeds, best) {
        return None;
    }
    let adept = adepts_chance(&mut attempt)?;
    let mut find = Find { puzzle, idea, plan, best, adept };
    find.puzzle.puzzle = Some(find.grade());
    (best - adept >= OVER_ADEPT).then_some(find)
}

fn idea_of(game: &Game, command: Command) -> Option<String> {
    let board = game.board();
    if let Command::Cast(cast) = command {
        return Some(board.ruleset()[cast.spell].id.clone());
    }
    match board.piece_at(command.target()?) {
        Some(piece) if piece.wizard => None,
        Some(_) => Some("clearing the way".to_owned()),
        None => Some("striking the scenery".to_owned()),
    }
}

/// Whether a plan that starts with something other than one of `deeds` comes near to the `best`.
fn has_close_second(attempt: &mut Attempt, deeds: &HashSet<Deed>, best: f64) -> bool {
    let (mut games, mut seen) = (vec![attempt.game().clone()], HashSet::new());
    while let Some(game) = games.pop() {
        for command in legal::commands(game.active_view()) {
            if command.actor().is_none() || attempt.chance_by(&game, command) < best - OVER_OTHERS + HAIR {
                continue;
            }
            match after_walk(&game, command) {
                Some(next) => {
                    let places = Vec::from_iter(
                        next.board().pieces().iter().map(|piece| (piece.at, piece.moves_left)),
                    );
                    games.extend(seen.insert(places).then_some(next));
                }
                None if deeds.contains(&Deed::of(&game, command)) => {}
                None => return true,
            }
        }
    }
    false
}

/// Marked as a player's plan is. The adept knows that it has only this turn.
pub(super) fn adepts_chance(attempt: &mut Attempt) -> Option<f64> {
    let mut bot = Bot::new(Seed::from(0).dice(Stream::Bot));
    let side = attempt.game().board().active();
    while attempt.mark().is_none() {
        let command;
        (command, bot) = bot.think(Player::Adept, attempt.game().view(side)).finish();
        for event in attempt.play(command) {
            bot.observe(attempt.game().view(side), &event);
        }
    }
    attempt.mark().map(|mark| mark.plan)
}
