//! Statuses and passing changes, and how they and a piece's items add up to its numbers.

use super::resolve::Resolver;
use super::{abilities, mounts, movement};
use crate::content::{Bearer, Boost, Condition, Creature, Damage, Mark, Ruleset, StatusId, Trait};
use crate::rules::state::space;
use crate::rules::{Board, Event, Piece, Square, Stats};

pub fn of<'a>(board: &'a Board, piece: &Piece) -> impl Iterator<Item = StatusId> + use<'a> {
    board.marks(piece).filter_map(|mark| mark.status)
}

/// Whether `piece` has any mark or item.
pub fn has_statuses_or_items(board: &Board, piece: &Piece) -> bool {
    board.marks(piece).next().is_some() || board.worn(piece).next().is_some()
}

/// The numbers of `piece` with those of its marks and items whose turns left are `counted`.
pub fn stats_with(board: &Board, piece: &Piece, counted: impl Fn(Option<u8>) -> bool) -> Stats {
    let ruleset = board.ruleset();
    let marks = board.marks(piece).filter(|mark| counted(mark.turns));
    let marks = marks
        .flat_map(|mark| [mark.boost, mark.status.map_or(Boost::default(), |status| ruleset[status].boost)]);
    let worn = board.worn(piece).filter(|gear| counted(gear.turns));
    // Summed before they are bounded, so that their order makes no difference.
    let mount = board.mount_at(piece.at).filter(|_| piece.wizard);
    let Stats { attack, defence, moves, mut traits } =
        mount.map_or(piece.lasting, |mount| mounts::riding(piece.lasting, mount.stats));
    let [mut attack, mut defence, mut moves] = [attack, defence, moves].map(i32::from);
    for boost in marks.chain(worn.map(|gear| ruleset[gear.item].boost_at(gear.level))) {
        attack += i32::from(boost.attack);
        defence += i32::from(boost.defence);
        moves += i32::from(boost.moves);
        traits |= boost.traits;
    }
    let [attack, defence] = [attack, defence].map(|power| power.clamp(0, Creature::MOST_POWER.into()) as u8);
    Stats { attack, defence, moves: moves.clamp(1, Creature::MOST_MOVES.into()) as u8, traits }
}

/// Sets the lasting numbers of the piece on `at`.
pub fn change(resolver: &mut Resolver, at: Square, lasting: Stats) {
    if let Some(&piece) = resolver.board().piece_at(at).filter(|piece| piece.lasting != lasting) {
        let now = stats_with(resolver.board(), &Piece { lasting, ..piece }, |_| true);
        resolver.emit(Event::Changed { who: piece.who(), at, was: piece.stats, now, lasting });
    }
}

/// A status whose blow could never harm `piece` does not take, and none cuts short one that it has.
pub fn afflict(resolver: &mut Resolver, piece: &Piece, mark: Mark) {
    let (board, who, at) = (resolver.board(), piece.who(), piece.at);
    let damage = mark.status.and_then(|status| board.ruleset()[status].blow).map(|blow| blow.damage);
    let is_proof = |damage| {
        piece.wards.immune.contains(damage) || (damage == Damage::Fire && piece.has(Trait::Fireproof))
    };
    let old = board.marks(piece).find(|old| old.status.is_some() && old.status == mark.status);
    let turns = old.map_or(mark.turns, |old| Some(old.turns?.max(mark.turns?)));
    if damage.is_some_and(is_proof) {
        resolver.emit(Event::MadeSavingThrow { who, at, immune: true });
    } else if old.is_some() || board.marks(piece).count() < Mark::MOST {
        resolver.emit(Event::Marked { who, at, mark: Mark { turns, ..mark } });
        if let Some(status) = mark.status.filter(|_| old.is_none()) {
            abilities::arrive(resolver, Bearer::Status(status), piece);
        }
    }
}

pub fn unmark(resolver: &mut Resolver, piece: &Piece, ends: impl Fn(&Ruleset, &Mark) -> bool) {
    let board = resolver.board();
    let ended: Vec<Mark> = board.marks(piece).filter(|mark| ends(board.ruleset(), mark)).collect();
    ended
        .into_iter()
        .for_each(|mark| resolver.emit(Event::Unmarked { who: piece.who(), at: piece.at, mark }));
}

/// Ends the invisibility that `actor` had, if it has just struck a blow.
pub fn break_cover(resolver: &mut Resolver, actor: &Piece) {
    let is_blow = |event: &Event| matches!(event, Event::Struck { strike, .. } if strike.blow.unseen);
    if let Some(&piece) = resolver.board().piece(actor.serial).filter(|_| resolver.events.iter().any(is_blow))
    {
        unmark(resolver, &piece, |ruleset, mark| mark.has(ruleset, Condition::Invisible));
    }
}

/// The active side's fleeing pieces run from where they were frightened, or else from the nearest enemy.
pub fn flee(resolver: &mut Resolver) {
    let runs = |piece: &&Piece| piece.is(Condition::Fleeing) && !piece.is(Condition::Helpless);
    let runners: Vec<Piece> =
        resolver.board().pieces_of(resolver.board().active()).filter(runs).copied().collect();
    for piece in runners {
        let board = resolver.board();
        let source = board
            .marks(&piece)
            .filter(|mark| mark.has(board.ruleset(), Condition::Fleeing))
            .find_map(|mark| mark.source);
        let nearest = space::nearest_enemy(board, piece.side, piece.at);
        let dread = source.map(|source| source.at.into()).or(nearest).unwrap_or(piece.at);
        let runner = Piece { moves_left: piece.stats.moves, ..piece };
        let reach = movement::reach(board, &runner);
        let refuge = reach
            .stops()
            .iter()
            .rev()
            .map(|stop| stop.at)
            .max_by_key(|&at| board.distance_squared(at, dread));
        let refuge = refuge.unwrap_or(piece.at);
        movement::take_steps(resolver, &runner, &reach.path(refuge));
        resolver.emit(Event::Acted { at: refuge });
    }
}

impl Mark {
    fn has(&self, ruleset: &Ruleset, condition: Condition) -> bool {
        self.status.is_some_and(|status| ruleset[status].conditions.contains(condition))
    }
}
