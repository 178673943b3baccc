//! Statuses and passing changes, and how they and a piece's items add up to its numbers.

use super::piece::Serial;
use super::resolve::Resolver;
use super::{Board, Event, Piece, Square, Stats};
use crate::content::{Boost, Condition, Creature, Damage, Mark, Ruleset, StatusId, Trait};
use enumset::EnumSet;

impl Board {
    pub fn marks(&self, piece: &Piece) -> impl Iterator<Item = Mark> + use<'_> {
        let serial = piece.serial;
        self.marks.iter().filter(move |(bearer, _)| *bearer == serial).map(|&(_, mark)| mark)
    }

    pub fn statuses(&self, piece: &Piece) -> impl Iterator<Item = StatusId> + use<'_> {
        self.marks(piece).filter_map(|mark| mark.status)
    }

    /// Whether `piece` has any mark or item.
    pub fn is_adorned(&self, piece: &Piece) -> bool {
        self.marks(piece).next().is_some() || self.worn(piece).next().is_some()
    }

    /// The numbers of `piece` with those of its marks and items whose turns left are `counted`.
    pub fn stats_with(&self, piece: &Piece, counted: impl Fn(Option<u8>) -> bool) -> Stats {
        let ruleset = &self.ruleset;
        let marks = self.marks(piece).filter(|mark| counted(mark.turns));
        let marks = marks.flat_map(|mark| {
            [mark.boost, mark.status.map_or(Boost::default(), |status| ruleset[status].boost)]
        });
        let worn = self.worn(piece).filter(|gear| counted(gear.turns));
        // Summed before they are bounded, so that their order makes no difference.
        let Stats { attack, defence, moves, mut traits } = piece.lasting;
        let [mut attack, mut defence, mut moves] = [attack, defence, moves].map(i32::from);
        for boost in marks.chain(worn.map(|gear| ruleset[gear.item].boost_at(gear.level))) {
            attack += i32::from(boost.attack);
            defence += i32::from(boost.defence);
            moves += i32::from(boost.moves);
            traits |= boost.traits;
        }
        let [attack, defence] =
            [attack, defence].map(|power| power.clamp(0, Creature::MOST_POWER.into()) as u8);
        Stats { attack, defence, moves: moves.clamp(1, Creature::MOST_MOVES.into()) as u8, traits }
    }

    /// Makes a `change` to what the piece on `at` has, and works out again all that follows from it.
    pub(super) fn refit(&mut self, at: Square, change: impl FnOnce(&mut Board, Serial)) {
        let Some(serial) = self.piece_at(at).map(|piece| piece.serial) else { return };
        change(self, serial);
        let Some(&was) = self.piece_at(at) else { return };
        let mut now = Piece {
            stats: self.stats_with(&was, |_| true),
            wards: self.kind(&was).wards,
            conditions: was.body.dying.map_or(EnumSet::new(), |_| Condition::Helpless.into()),
            weapon: self.worn(&was).map(|gear| gear.item).find(|&item| self.ruleset[item].is_weapon()),
            ..was
        };
        for status in self.statuses(&was).map(|status| &self.ruleset[status]) {
            (now.wards, now.conditions) = (now.wards.and(status.wards), now.conditions | status.conditions);
        }
        now.wards = self.worn(&was).fold(now.wards, |wards, gear| wards.and(self.ruleset[gear.item].wards));
        now.moves_left = match was.is_done() || now.is_out_of_hand() {
            true => 0,
            false => (was.moves_left + now.stats.moves).saturating_sub(was.stats.moves),
        };
        self.change(at, |piece| *piece = now);
    }

    pub(super) fn mark(&mut self, at: Square, mark: Mark) {
        self.refit(at, |board, bearer| {
            board
                .marks
                .retain(|&(other, old)| other != bearer || old.status.is_none() || old.status != mark.status);
            board.marks.push((bearer, mark));
        });
    }
}

impl Resolver<'_> {
    /// Sets the lasting numbers of the piece on `at`.
    pub(super) fn change(&mut self, at: Square, lasting: Stats) {
        if let Some(&piece) = self.board().piece_at(at).filter(|piece| piece.lasting != lasting) {
            let now = self.board().stats_with(&Piece { lasting, ..piece }, |_| true);
            self.emit(Event::Changed { who: piece.who(), at, was: piece.stats, now, lasting });
        }
    }

    /// A status whose blow could never harm `piece` does not take, and none cuts short one that it has.
    pub(super) fn afflict(&mut self, piece: &Piece, mark: Mark) {
        let (board, who, at) = (self.board(), piece.who(), piece.at);
        let damage = mark.status.and_then(|status| board.ruleset[status].blow).map(|blow| blow.damage);
        let is_proof = |damage| {
            piece.wards.immune.contains(damage) || (damage == Damage::Fire && piece.has(Trait::Fireproof))
        };
        let old = board.marks(piece).find(|old| old.status.is_some() && old.status == mark.status);
        let turns = old.map_or(mark.turns, |old| Some(old.turns?.max(mark.turns?)));
        if damage.is_some_and(is_proof) {
            self.emit(Event::Saved { who, at, immune: true });
        } else if old.is_some() || board.marks(piece).count() < Mark::MOST {
            self.emit(Event::Marked { who, at, mark: Mark { turns, ..mark } });
        }
    }

    pub(super) fn unmark(&mut self, piece: &Piece, ends: impl Fn(&Ruleset, &Mark) -> bool) {
        let board = self.board();
        let ended: Vec<Mark> = board.marks(piece).filter(|mark| ends(&board.ruleset, mark)).collect();
        ended
            .into_iter()
            .for_each(|mark| self.emit(Event::Unmarked { who: piece.who(), at: piece.at, mark }));
    }

    /// Ends the invisibility that `actor` had, if it has just struck a blow.
    pub(super) fn break_cover(&mut self, actor: &Piece) {
        let is_blow = |event: &Event| matches!(event, Event::Struck { strike, .. } if strike.blow.unseen);
        if let Some(&piece) = self.board().piece(actor.serial).filter(|_| self.events.iter().any(is_blow)) {
            self.unmark(&piece, |ruleset, mark| mark.has(ruleset, Condition::Invisible));
        }
    }

    /// The active side's fleeing pieces run from where they were frightened, or else from the nearest enemy.
    pub(super) fn flee(&mut self) {
        let runs = |piece: &&Piece| piece.is(Condition::Fleeing) && !piece.is(Condition::Helpless);
        let runners: Vec<Piece> = self.board().pieces_of(self.board().active).filter(runs).copied().collect();
        for piece in runners {
            let board = self.board();
            let source = board
                .marks(&piece)
                .filter(|mark| mark.has(&board.ruleset, Condition::Fleeing))
                .find_map(|mark| mark.source);
            let nearest = board.nearest_enemy(piece.side, piece.at);
            let dread = source.map(|source| source.at.into()).or(nearest).unwrap_or(piece.at);
            let runner = Piece { moves_left: piece.stats.moves, ..piece };
            let refuge = board
                .reach(&runner)
                .stops()
                .iter()
                .rev()
                .map(|stop| stop.at)
                .max_by_key(|&at| board.distance_squared(at, dread));
            let refuge = refuge.unwrap_or(piece.at);
            self.walk(&runner, refuge);
            self.emit(Event::Acted { at: refuge });
        }
    }
}

impl Mark {
    fn has(&self, ruleset: &Ruleset, condition: Condition) -> bool {
        self.status.is_some_and(|status| ruleset[status].conditions.contains(condition))
    }
}
