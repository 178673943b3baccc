//! Whether a command is allowed, and if not, why.

use super::combat::{self, duel, wounds};
use super::reach::{self, Stop};
use super::spells::target;
use super::{mounts, movement, sight};
use crate::content::{Condition, Filter, SpellId, TargetKind, TerrainId, Trait};
use crate::rules::{Blow, Board, Command, Ground, Piece, Square, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    MatchOver,
    NotYourTurn,
    Outside(Square),
    NoPiece(Square),
    NotYourPiece,
    /// It has acted, has no moves left, or has only just arrived.
    Finished,
    AlreadyThere,
    /// The square is taken.
    Blocked(Obstacle),
    TooFar,
    NotAdjacent,
    Squeeze,
    OutOfRange,
    Unseen(Obstacle),
    NothingToStrike,
    Friendly,
    /// The living cannot hit the undead hand to hand.
    Undead,
    NoMissile,
    CannotFly,
    NoSpells,
    NotInHand(SpellId),
    NeedsTarget,
    TakesNoTarget,
    /// The target is not of this kind.
    WrongTarget(TargetKind),
    /// The target does not pass this filter.
    Unfit(Filter),
    NotACall,
    NeedsGift,
    TakesNoGift,
    CannotGive(SpellId),
    GiftToSelf,
    TakesNoPlace,
    /// There is no free square beside the caster.
    NoRoom,
    /// The piece is in this condition.
    Hindered(Condition),
    /// The target cannot be aimed at from a distance.
    Invisible,
    /// The caster has yet to recover from its last spell.
    Lagging,
    /// The spell needs a caster of this level.
    LevelTooLow(u8),
    /// The spell's component with this index is missing, or is forbidden and there.
    Component(SpellId, u8),
    /// The spell needs this many participants.
    Participants(u8),
    TakesNoItem,
    NotWorn,
    NoAmmunition,
    /// The style of combat has no aiming or guarding.
    NoHalves,
    NobodyDying,
    /// The target cannot be pushed or pulled.
    Anchored,
    /// An enemy keeps it from leaving its square.
    Held,
    NoMount,
    NotRiding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Edge,
    Wall,
    Piece,
    Shade,
    Tree,
    Mirkwood,
    Orb,
    Fire,
    Door,
    Chasm,
    Trap,
    Web,
    Crystal,
    Patch(TerrainId),
}

/// `Ok` if `allowed`, and otherwise the refusal.
#[inline]
pub(in crate::rules) fn require(allowed: bool, refusal: Refusal) -> Result<(), Refusal> {
    if allowed { Ok(()) } else { Err(refusal) }
}

pub fn command(view: View, command: Command) -> Result<(), Refusal> {
    with_path(view, command).map(drop)
}

/// A walk is checked by finding its path, so that is given, to save finding it again. Other commands have none.
pub(in crate::rules) fn with_path(view: View, command: Command) -> Result<Vec<Stop>, Refusal> {
    let board = view.board;
    turn(view)?;
    if let Command::Attack { aim: Some(_), .. } | Command::Fly { aim: Some(_), .. } = command {
        duel::check_halves(board)?;
    }
    match command {
        Command::Move { from, to } => return walk(board, actor(view, from)?, to),
        Command::Attack { from, to, .. } => attack(board, actor(view, from)?, to),
        Command::Fire { from, to } => fire(board, actor(view, from)?, to),
        Command::Fly { from, to, aim } => {
            let piece = actor(view, from)?;
            fly(board, piece, to)?;
            require(aim.is_none() || movement::obstacle(board, piece, to).is_some(), Refusal::NothingToStrike)
        }
        Command::Guard { from, .. } => actor(view, from).and(duel::check_halves(board)),
        Command::Help { from, to } => duel::check_help(board, actor(view, from)?, to),
        Command::Ride { from, to } => mounts::check_ride(board, actor(view, from)?, to),
        Command::Dismount { from, to } => mounts::check_dismount(board, actor(view, from)?, to),
        Command::Cast(cast) => target::check_cast(view, actor(view, cast.from)?, cast),
        Command::EndTurn | Command::Resign => Ok(()),
    }
    .map(|()| Vec::new())
}

pub fn turn(view: View) -> Result<(), Refusal> {
    require(!view.board.is_over(), Refusal::MatchOver)?;
    require(view.board.active() == view.side, Refusal::NotYourTurn)
}

/// The piece at `at`, if it is this side's and can still act.
pub fn actor<'a>(view: View<'a>, at: Square) -> Result<&'a Piece, Refusal> {
    require(view.board.tiles().contains(at), Refusal::Outside(at))?;
    let piece = view.board.piece_at(at).ok_or(Refusal::NoPiece(at))?;
    require(piece.side == view.side, Refusal::NotYourPiece)?;
    for condition in [Condition::Helpless, Condition::Fleeing] {
        require(!piece.is(condition), Refusal::Hindered(condition))?;
    }
    require(!piece.is_done(), Refusal::Finished)?;
    Ok(piece)
}

/// These take the piece itself, so that they can also say what an enemy could do on its turn.
#[inline]
pub fn inside(board: &Board, at: Square) -> Result<(), Refusal> {
    require(board.tiles().get(at).is_some_and(|tile| tile.ground != Ground::Void), Refusal::Outside(at))
}

pub(in crate::rules) fn room(board: &Board, piece: &Piece, at: Square) -> Result<(), Refusal> {
    movement::obstacle(board, piece, at).map_or(Ok(()), |obstacle| Err(Refusal::Blocked(obstacle)))
}

pub(in crate::rules) fn sight(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    sight::obstacle(board, piece.side, piece.at, to).map_or(Ok(()), |obstacle| Err(Refusal::Unseen(obstacle)))
}

/// Whether `piece` can make out what is on `to` well enough to single it out.
pub(in crate::rules) fn can_target(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    eyes(board, piece, to)?;
    let is_hidden = |other: &Piece| other.is(Condition::Invisible) && !board.friendly(other.side, piece.side);
    require(board.steps(piece.at, to) <= 1 || !board.piece_at(to).is_some_and(is_hidden), Refusal::Invisible)
}

#[inline]
pub(in crate::rules) fn eyes(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    require(
        !piece.is(Condition::Blind) || board.steps(piece.at, to) <= 1,
        Refusal::Hindered(Condition::Blind),
    )
}

fn walk(board: &Board, piece: &Piece, to: Square) -> Result<Vec<Stop>, Refusal> {
    require(!piece.is(Condition::Rooted), Refusal::Hindered(Condition::Rooted))?;
    require(!piece.held, Refusal::Held)?;
    inside(board, to)?;
    require(to != piece.at, Refusal::AlreadyThere)?;
    movement::barrier(board, piece, to).map_or(Ok(()), |obstacle| Err(Refusal::Blocked(obstacle)))?;
    let squeeze = board.steps(piece.at, to) == 1 && movement::is_squeeze(board, piece.at, to);
    let path = reach::path(board, piece, to);
    require(!path.is_empty(), if squeeze { Refusal::Squeeze } else { Refusal::TooFar })?;
    Ok(path)
}

pub fn attack(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    inside(board, to)?;
    require(board.steps(piece.at, to) == 1, Refusal::NotAdjacent)?;
    require(!movement::is_squeeze(board, piece.at, to), Refusal::Squeeze)?;
    combat::check_blow(board, &Blow::by_hand(piece, to))
}

pub fn fire(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    fire_but_for_sight(board, piece, to)?;
    sight::missile_obstacle(board, piece, to).map_or(Ok(()), |obstacle| Err(Refusal::Unseen(obstacle)))
}

pub(super) fn fire_but_for_sight(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    let missile = board.kind(piece).missile.ok_or(Refusal::NoMissile)?;
    require(wounds::missile(board, piece).is_some(), Refusal::NoAmmunition)?;
    inside(board, to)?;
    require(board.within(piece.at, missile.range, to), Refusal::OutOfRange)?;
    can_target(board, piece, to)?;
    combat::check_blow(board, &Blow::by_missile(piece, to, missile))
}

pub fn fly(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    require(piece.has(Trait::Flying), Refusal::CannotFly)?;
    require(!piece.held, Refusal::Held)?;
    require(piece.can_fly(), Refusal::Hindered(Condition::Rooted))?;
    inside(board, to)?;
    require(to != piece.at, Refusal::AlreadyThere)?;
    require(board.within(piece.at, piece.moves_left, to), Refusal::TooFar)?;
    let Some(obstacle) = movement::obstacle(board, piece, to) else { return Ok(()) };
    combat::check_blow(board, &Blow::by_dive(piece, to)).map_err(|refusal| match refusal {
        Refusal::Undead => refusal,
        _ => Refusal::Blocked(obstacle),
    })?;
    can_target(board, piece, to)
}
