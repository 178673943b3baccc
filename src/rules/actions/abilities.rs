//! Abilities. What sets one off only puts it in a queue, which is run as the moment of play closes. So no effect is
//! ever interrupted, and the odds of a command are those of the command alone.

use super::resolve::Resolver;
use super::spells::{self, effects, target};
use super::{check, legal, statuses, terrain};
use crate::chance::Stake;
use crate::content::{Ability, AbilityId, Bearer, Effect, Spell, TargetKind, Trigger};
use crate::rules::state::piece::Serial;
use crate::rules::{Blow, Board, Event, Patch, Piece, SideId, Square};
use std::collections::VecDeque;

/// How many abilities can each set off the next.
pub const LONGEST_CHAIN: u8 = 8;
/// How many can go off in one moment.
const MOST_AT_ONCE: usize = 1000;
/// How many events they can make in one moment, before the rest are dropped.
const MOST_EVENTS: usize = 20_000;

/// What an ability comes from.
#[derive(Clone, Copy)]
pub struct Source {
    /// For terrain, a stand-in on its square that is not on the board.
    pub piece: Piece,
    pub patch: Option<Patch>,
}

impl From<Piece> for Source {
    fn from(piece: Piece) -> Source {
        Source { piece, patch: None }
    }
}

impl Source {
    /// Terrain with no owner works for the side that stands in it, or else the one whose turn it is.
    pub fn of_patch(board: &Board, at: Square, patch: Patch) -> Source {
        let patch = Patch { side: terrain::owner(board, patch), ..patch };
        let in_play =
            || std::iter::once(board.active()).chain(board.sides()).find(|&side| !board.side(side).out);
        let side = patch
            .side
            .or(board.piece_at(at).map(|piece| piece.side))
            .or_else(in_play)
            .unwrap_or(board.active());
        let piece = board.new_piece(board.ruleset().tuning.wizard, side, at);
        Source { piece: Piece { serial: Serial(u32::MAX), ..piece }, patch: Some(patch) }
    }

    /// The side that it spares, unless it is everybody's enemy.
    pub fn side(&self) -> Option<SideId> {
        self.patch.map_or(Some(self.piece.side), |patch| patch.side)
    }

    pub fn is_friend(&self, board: &Board, side: SideId) -> bool {
        self.side().is_some_and(|own| board.friendly(own, side))
    }

    /// `blow`, which its piece would strike, as it strikes it. Terrain strikes only pieces that are not its friends.
    pub(super) fn strikes(&self, board: &Board, blow: Blow) -> Option<Blow> {
        let Some(patch) = self.patch else { return Some(blow) };
        board.piece_at(blow.at).filter(|piece| !self.is_friend(board, piece.side))?;
        Some(terrain::blow(patch, blow))
    }

    /// The spell that `ability` is for it.
    pub(super) fn spell(&self, ability: &Ability) -> Spell {
        let mut spell = ability.spell();
        if self.side().is_none() && spell.target.kind.is_piece() {
            spell.target.kind = TargetKind::Piece;
        }
        spell
    }
}

struct Due {
    ability: AbilityId,
    source: Source,
    is_illusion: bool,
    /// The piece that set it off.
    other: Option<Serial>,
    link: u8,
}

#[derive(Default)]
pub(in crate::rules) struct Queue {
    waiting: VecDeque<Due>,
    /// Which link of its chain the ability is that is under way, or 0 if none is.
    link: u8,
}

/// Those of its kind, its statuses and its items.
#[inline]
pub fn of<'a>(board: &'a Board, piece: &Piece) -> impl Iterator<Item = (AbilityId, &'a Ability)> + use<'a> {
    let bearers = std::iter::once(Bearer::Creature(piece.creature))
        .chain(statuses::of(board, piece).map(Bearer::Status))
        .chain(board.worn(piece).map(|gear| Bearer::Item(gear.item)));
    bearers.flat_map(|bearer| board.ruleset().abilities(bearer))
}

fn enqueue(resolver: &mut Resolver, ids: Vec<AbilityId>, source: Source, other: Option<&Piece>) {
    let link = resolver.abilities.link + 1;
    let room = MOST_AT_ONCE.saturating_sub(resolver.abilities.waiting.len());
    for ability in ids.into_iter().filter(|_| link <= LONGEST_CHAIN).take(room) {
        let (is_illusion, other) = (resolver.is_illusion(&source.piece), other.map(|other| other.serial));
        resolver.abilities.waiting.push_back(Due { ability, source, is_illusion, other, link });
    }
}

fn awaiting<'a>(abilities: impl Iterator<Item = (AbilityId, &'a Ability)>, when: Trigger) -> Vec<AbilityId> {
    abilities.filter(|(_, ability)| ability.when == when).map(|(id, _)| id).collect()
}

/// Something has happened to `piece`, perhaps by way of an `other`.
pub(super) fn set_off(resolver: &mut Resolver, when: Trigger, piece: &Piece, other: Option<&Piece>) {
    // Or two thorny creatures would strike back and forth to the end of the chain.
    if resolver.abilities.link == 0 || !matches!(when, Trigger::Hit | Trigger::Struck) {
        enqueue(resolver, awaiting(of(resolver.board(), piece), when), (*piece).into(), other);
    }
}

/// `piece` has come into play as a creature, or has come by a status or an item.
pub(super) fn arrive(resolver: &mut Resolver, bearer: Bearer, piece: &Piece) {
    let ids = awaiting(resolver.board().ruleset().abilities(bearer), Trigger::Arrival);
    enqueue(resolver, ids, (*piece).into(), None);
}

/// Something has happened to the terrain on `at`, if a file describes it.
pub(super) fn stir(resolver: &mut Resolver, when: Trigger, at: Square, other: Option<&Piece>) {
    let board = resolver.board();
    if let Some(patch) =
        board.tiles()[at].patch().filter(|_| resolver.abilities.link == 0 || when != Trigger::Struck)
    {
        let ids = awaiting(board.ruleset().abilities(Bearer::Terrain(patch.terrain)), when);
        enqueue(resolver, ids, Source::of_patch(board, at, patch), other);
    }
}

/// The active side's turn starts or ends. Terrain with no owner goes by the turn of the first side in play.
pub(super) fn mark_turn(resolver: &mut Resolver, when: Trigger) {
    let (board, side) = (resolver.board(), resolver.board().active());
    let able: Vec<Piece> =
        board.pieces_of(side).filter(|piece| of(board, piece).next().is_some()).copied().collect();
    let first = board.sides().find(|&side| !board.side(side).out);
    let is_due = |&(_, patch): &(Square, Patch)| terrain::owner(board, patch).or(first) == Some(side);
    let patches: Vec<(Square, Patch)> = terrain::patches(board).filter(is_due).collect();
    able.iter().for_each(|piece| set_off(resolver, when, piece, None));
    patches.into_iter().for_each(|(at, _)| stir(resolver, when, at, None));
}

/// Runs all that have been set off, and those that they set off.
pub(super) fn run(resolver: &mut Resolver) {
    let most_events = resolver.events.len() + MOST_EVENTS;
    for _ in 0..MOST_AT_ONCE {
        let Some(due) =
            resolver.abilities.waiting.pop_front().filter(|_| resolver.events.len() < most_events)
        else {
            break;
        };
        resolver.abilities.link = due.link;
        go_off(resolver, due);
    }
    resolver.abilities = Queue::default();
}

fn go_off(resolver: &mut Resolver, due: Due) {
    let (board, ruleset) = (resolver.board(), resolver.board().ruleset().clone());
    let (ability, Source { piece, patch }) = (&ruleset[due.ability], due.source);
    let source = match patch {
        _ if ability.when == Trigger::Death => Some(due.source),
        Some(patch) => {
            board.tiles()[piece.at].patch().filter(|now| now.terrain == patch.terrain).and(Some(due.source))
        }
        None => board.piece(piece.serial).map(|&piece| piece.into()),
    };
    let Some(source) = source.filter(|source| !board.side(source.piece.side).out && !board.is_over()) else {
        return;
    };
    let spell = source.spell(ability);
    let targets = match due.other.map(|other| board.piece(other)) {
        Some(None) if spell.target.kind.is_piece() && !ability.is_centred() => return,
        other => targets(board, &source, ability, &spell, other.flatten()),
    };
    if targets.is_empty() || !resolver.chance.roll(Stake::Ability, ability.odds()) {
        return;
    }
    let to = targets[resolver.chance.pick(targets.len())];
    let who = patch.is_none().then(|| source.piece.who());
    resolver.emit(Event::Ability { ability: due.ability, who, side: source.side(), at: source.piece.at });
    effects::apply_ability(resolver, source, &spell, to, due.is_illusion);
}

/// Where it may go off, if it would do anything: on its bearer, on the `other` piece that set it off or else the
/// nearest that suits, or on any square that suits.
fn targets(
    board: &Board,
    source: &Source,
    ability: &Ability,
    spell: &Spell,
    other: Option<&Piece>,
) -> Vec<Square> {
    let caster = &source.piece;
    if ability.is_centred() {
        let is_idle = || touched(board, source, spell, caster.at).next().is_none();
        let needs_a_piece =
            !spell.target.only.is_empty() || !spell.effects.iter().any(Effect::needs_no_piece);
        return if needs_a_piece && is_idle() { Vec::new() } else { vec![caster.at] };
    }
    if !spell.target.kind.is_piece() {
        return legal::spell_targets(board, caster, spell).collect();
    }
    let suits = |piece: &&Piece| {
        other.is_none_or(|other| other.serial == piece.serial) && can_pick(board, source, spell, piece)
    };
    let nearest =
        board.pieces().iter().filter(suits).min_by_key(|piece| board.distance_squared(caster.at, piece.at));
    nearest.map(|piece| piece.at).into_iter().collect()
}

pub(super) fn can_pick(board: &Board, source: &Source, spell: &Spell, piece: &Piece) -> bool {
    let caster = &source.piece;
    piece.serial != caster.serial
        && target::check_subject(board, caster, spell, piece).is_ok()
        && spells::range(board, caster, spell).is_none_or(|range| board.within(caster.at, range, piece.at))
        && check::can_target(board, caster, piece.at).is_ok()
        && (!spell.target.sight || check::sight(board, caster, piece.at).is_ok())
}

/// The pieces that `spell` would do something to, if it went off on `to`.
fn touched<'a>(
    board: &'a Board,
    source: &'a Source,
    spell: &'a Spell,
    to: Square,
) -> impl Iterator<Item = &'a Piece> {
    let only_strikes = spell.effects.iter().all(|effect| matches!(effect, Effect::Strike { .. }));
    let pieces =
        spells::area(board, spell, &source.piece, to).into_iter().filter_map(|at| board.piece_at(at));
    pieces.filter(move |piece| {
        target::check_subject(board, &source.piece, spell, piece).is_ok()
            && !(only_strikes && source.is_friend(board, piece.side))
            && !(spell.effects == [Effect::Reveal] && board.mount_at(piece.at).unwrap_or(piece).proven)
    })
}
