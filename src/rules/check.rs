//! Whether a command is allowed, and if not, why.

use super::{Blow, Board, Command, Ground, Piece, Square, View};
use crate::content::{Condition, Filter, SpellId, TargetKind, Trait};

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
}

/// `Ok` if `allowed`, and otherwise the refusal.
#[inline]
pub(super) fn require(allowed: bool, refusal: Refusal) -> Result<(), Refusal> {
    if allowed { Ok(()) } else { Err(refusal) }
}

impl<'a> View<'a> {
    pub fn check(self, command: Command) -> Result<(), Refusal> {
        let board = self.board;
        self.check_turn()?;
        if let Command::Attack { aim: Some(_), .. } | Command::Fly { aim: Some(_), .. } = command {
            board.check_halves()?;
        }
        match command {
            Command::Move { from, to } => board.check_move(self.actor(from)?, to),
            Command::Attack { from, to, .. } => board.check_attack(self.actor(from)?, to),
            Command::Fire { from, to } => board.check_fire(self.actor(from)?, to),
            Command::Fly { from, to, aim } => {
                let piece = self.actor(from)?;
                board.check_fly(piece, to)?;
                require(aim.is_none() || board.obstacle(piece, to).is_some(), Refusal::NothingToStrike)
            }
            Command::Guard { from, .. } => self.actor(from).and(board.check_halves()),
            Command::Help { from, to } => board.check_help(self.actor(from)?, to),
            Command::Cast(cast) => self.check_cast(self.actor(cast.from)?, cast),
            Command::EndTurn | Command::Resign => Ok(()),
        }
    }

    pub(super) fn check_turn(self) -> Result<(), Refusal> {
        require(!self.board.is_over(), Refusal::MatchOver)?;
        require(self.board.active == self.side, Refusal::NotYourTurn)
    }

    /// The piece at `at`, if it is this side's and can still act.
    pub fn actor(self, at: Square) -> Result<&'a Piece, Refusal> {
        require(self.board.tiles.contains(at), Refusal::Outside(at))?;
        let piece = self.board.piece_at(at).ok_or(Refusal::NoPiece(at))?;
        require(piece.side == self.side, Refusal::NotYourPiece)?;
        for condition in [Condition::Helpless, Condition::Fleeing] {
            require(!piece.is(condition), Refusal::Hindered(condition))?;
        }
        require(!piece.is_done(), Refusal::Finished)?;
        Ok(piece)
    }
}

/// These take the piece itself, so that they can also say what an enemy could do on its turn.
impl Board {
    #[inline]
    pub(super) fn check_inside(&self, at: Square) -> Result<(), Refusal> {
        require(self.tiles.get(at).is_some_and(|tile| tile.ground != Ground::Void), Refusal::Outside(at))
    }

    pub(super) fn check_room(&self, piece: &Piece, at: Square) -> Result<(), Refusal> {
        self.obstacle(piece, at).map_or(Ok(()), |obstacle| Err(Refusal::Blocked(obstacle)))
    }

    pub(super) fn check_sight(&self, piece: &Piece, to: Square) -> Result<(), Refusal> {
        self.sight_obstacle(piece.side, piece.at, to)
            .map_or(Ok(()), |obstacle| Err(Refusal::Unseen(obstacle)))
    }

    /// Whether `piece` can make out what is on `to` well enough to single it out.
    pub(super) fn check_aim(&self, piece: &Piece, to: Square) -> Result<(), Refusal> {
        self.check_eyes(piece, to)?;
        let is_hidden =
            |other: &Piece| other.is(Condition::Invisible) && !self.friendly(other.side, piece.side);
        require(
            self.steps(piece.at, to) <= 1 || !self.piece_at(to).is_some_and(is_hidden),
            Refusal::Invisible,
        )
    }

    #[inline]
    pub(super) fn check_eyes(&self, piece: &Piece, to: Square) -> Result<(), Refusal> {
        require(
            !piece.is(Condition::Blind) || self.steps(piece.at, to) <= 1,
            Refusal::Hindered(Condition::Blind),
        )
    }

    fn check_move(&self, piece: &Piece, to: Square) -> Result<(), Refusal> {
        require(!piece.is(Condition::Rooted), Refusal::Hindered(Condition::Rooted))?;
        self.check_inside(to)?;
        require(to != piece.at, Refusal::AlreadyThere)?;
        self.barrier(piece, to).map_or(Ok(()), |obstacle| Err(Refusal::Blocked(obstacle)))?;
        let squeeze = self.steps(piece.at, to) == 1 && self.is_squeeze(piece.at, to);
        require(
            self.reach(piece).stop(to).is_some(),
            if squeeze { Refusal::Squeeze } else { Refusal::TooFar },
        )
    }

    pub fn check_attack(&self, piece: &Piece, to: Square) -> Result<(), Refusal> {
        self.check_inside(to)?;
        require(self.steps(piece.at, to) == 1, Refusal::NotAdjacent)?;
        require(!self.is_squeeze(piece.at, to), Refusal::Squeeze)?;
        self.check_blow(&Blow::by_hand(piece, to))
    }

    pub fn check_fire(&self, piece: &Piece, to: Square) -> Result<(), Refusal> {
        let missile = self.kind(piece).missile.ok_or(Refusal::NoMissile)?;
        require(self.missile(piece).is_some(), Refusal::NoAmmunition)?;
        self.check_inside(to)?;
        require(self.within(piece.at, missile.range, to), Refusal::OutOfRange)?;
        self.check_aim(piece, to)?;
        self.check_blow(&Blow::by_missile(piece, to, missile))?;
        self.missile_obstacle(piece, to).map_or(Ok(()), |obstacle| Err(Refusal::Unseen(obstacle)))
    }

    pub fn check_fly(&self, piece: &Piece, to: Square) -> Result<(), Refusal> {
        require(piece.has(Trait::Flying), Refusal::CannotFly)?;
        require(piece.can_fly(), Refusal::Hindered(Condition::Rooted))?;
        self.check_inside(to)?;
        require(to != piece.at, Refusal::AlreadyThere)?;
        require(self.within(piece.at, piece.moves_left, to), Refusal::TooFar)?;
        let Some(obstacle) = self.obstacle(piece, to) else { return Ok(()) };
        self.check_blow(&Blow::by_dive(piece, to)).map_err(|refusal| match refusal {
            Refusal::Undead => refusal,
            _ => Refusal::Blocked(obstacle),
        })?;
        self.check_aim(piece, to)
    }
}
