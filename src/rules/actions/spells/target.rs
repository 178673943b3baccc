//! What a spell may be cast at.

use super::{price, thrust};
use crate::content::{
    Area, Condition, CreatureId, Damage, Effect, Filter, MissileKind, Spell, SpellId, TargetKind, Trait,
};
use crate::rules::actions::check::{self, require};
use crate::rules::actions::{combat, items, movement, spells};
use crate::rules::state::tiling::Shortcut;
use crate::rules::{
    Blow, Board, Cast, Delivery, Ground, Obstacle, Piece, Refusal, Square, Stats, Thing, View,
};
use enumset::EnumSet;

pub(in crate::rules) fn check_cast(view: View, caster: &Piece, cast: Cast) -> Result<(), Refusal> {
    let board = view.board;
    let spell = &board.ruleset()[cast.spell];
    let mut known = view.hand(caster).chain(items::powers(board, caster));
    require(known.any(|held| held == cast.spell), Refusal::NotInHand(cast.spell))?;
    price::check(view, caster, cast.spell)?;
    require(!cast.illusion || spell.calls().is_some(), Refusal::NotACall)?;
    match (spell.gives(), cast.gift) {
        (true, Some(gift)) => check_gift(view, caster, cast.spell, gift)?,
        (true, None) => return Err(Refusal::NeedsGift),
        (false, gift) => require(gift.is_none(), Refusal::TakesNoGift)?,
    }
    let to = match (spell.target.kind, cast.to) {
        (TargetKind::Caster, None) => caster.at,
        (TargetKind::Caster, Some(_)) => return Err(Refusal::TakesNoTarget),
        (_, to) => to.ok_or(Refusal::NeedsTarget)?,
    };
    check_square(board, caster, spell, to)?;
    if let Some(item) = cast.item {
        require(spell.target.kind == TargetKind::Item, Refusal::TakesNoItem)?;
        require(items::items_at(board, to).contains(&item), Refusal::NotWorn)?;
    }
    let Some(place) = cast.place else { return Ok(()) };
    let copy = copy(board, caster, spell, to).ok_or(Refusal::TakesNoPlace)?;
    check::inside(board, place)?;
    require(board.steps(caster.at, place) == 1, Refusal::NotAdjacent)?;
    check::room(board, &copy, place)
}

/// Whether `caster` can hand over `gift` by casting `giving`.
pub fn check_gift(view: View, caster: &Piece, giving: SpellId, gift: SpellId) -> Result<(), Refusal> {
    let held = view.hand(caster).filter(|&held| held == gift).count();
    require(held > 0, Refusal::NotInHand(gift))?;
    require(!view.board.ruleset()[gift].reusable && (gift != giving || held > 1), Refusal::CannotGive(gift))
}

/// Shows `found` each square that passes [`check_square`], row by row. Few of them need the whole check.
#[inline]
pub(in crate::rules) fn find(board: &Board, caster: &Piece, spell: &Spell, mut found: impl FnMut(Square)) {
    let (steps, range) = match spell.target.kind {
        TargetKind::Caster => (0, 0),
        TargetKind::Beside => (1, 2),
        _ => spells::range(board, caster, spell).map_or((u8::MAX, u8::MAX), |range| (range, range)),
    };
    let shortcut = match spell.target.kind {
        TargetKind::Offensive | TargetKind::Defensive | TargetKind::Piece | TargetKind::Item => {
            Shortcut::Needs(Thing::Piece)
        }
        TargetKind::Shade => Shortcut::Needs(Thing::Shade),
        _ if caster.is(Condition::Blind) => Shortcut::None,
        _ => Shortcut::EmptySquaresAreAlike,
    };
    let passes = |to| check_all_but_sight(board, caster, spell, to).is_ok();
    board.tiles().find((caster.at, steps, range), shortcut, &passes, |to| {
        if !spell.target.sight || check::sight(board, caster, to).is_ok() {
            found(to);
        }
    })
}

pub(in crate::rules) fn check_square(
    board: &Board,
    caster: &Piece,
    spell: &Spell,
    to: Square,
) -> Result<(), Refusal> {
    check_all_but_sight(board, caster, spell, to)?;
    if spell.target.sight { check::sight(board, caster, to) } else { Ok(()) }
}

fn check_all_but_sight(board: &Board, caster: &Piece, spell: &Spell, to: Square) -> Result<(), Refusal> {
    let target = &spell.target;
    check::inside(board, to)?;
    let in_range = spells::range(board, caster, spell).is_none_or(|range| board.within(caster.at, range, to));
    match target.kind {
        TargetKind::Caster => {}
        TargetKind::Beside => require(board.steps(caster.at, to) == 1, Refusal::NotAdjacent)?,
        _ => require(in_range, Refusal::OutOfRange)?,
    }
    let wrong = Refusal::WrongTarget(target.kind);
    match (target.kind, board.piece_at(to)) {
        (TargetKind::Shade, _) => require(board.tiles()[to].shade.is_some(), wrong)?,
        (TargetKind::Item, _) if items::items_at(board, to).is_empty() => return Err(wrong),
        (TargetKind::Offensive | TargetKind::Defensive | TargetKind::Piece, None) => return Err(wrong),
        (TargetKind::Square | TargetKind::Beside | TargetKind::Caster, _) if target.area.is_some() => {}
        // The filters say whom in its side it touches, and not whom it can be aimed at.
        (_, Some(piece)) if target.area == Some(Area::Side) => check_side(board, caster, spell, piece)?,
        (_, Some(piece)) => check_subject(board, caster, spell, piece)?,
        (_, None) => {}
    }
    match target.kind {
        // An area finds the invisible too.
        TargetKind::Square if target.area.is_some() => check::eyes(board, caster, to)?,
        _ => check::can_target(board, caster, to)?,
    }
    spell.effects.iter().try_for_each(|effect| check_effect(board, caster, spell, effect, to))
}

/// Whether `spell` can touch `piece`, as its target or in its area.
pub(in crate::rules) fn check_subject(
    board: &Board,
    caster: &Piece,
    spell: &Spell,
    piece: &Piece,
) -> Result<(), Refusal> {
    check_side(board, caster, spell, piece)?;
    // Or no one could doubt an illusion that is ridden.
    let piece = board
        .mount_at(piece.at)
        .filter(|_| piece.wizard && spell.effects == [Effect::Reveal])
        .unwrap_or(piece);
    let passes = |&filter: &Filter| match filter {
        Filter::Creature => !piece.wizard,
        Filter::Wizard => piece.wizard,
        Filter::Living => !piece.has(Trait::Undead),
        Filter::Undead => piece.has(Trait::Undead),
        Filter::Good => board.kind(piece).alignment > 0,
        Filter::Evil => board.kind(piece).alignment < 0,
    };
    spell
        .target
        .only
        .iter()
        .find(|filter| !passes(filter))
        .map_or(Ok(()), |filter| Err(Refusal::Unfit(filter)))
}

fn check_side(board: &Board, caster: &Piece, spell: &Spell, piece: &Piece) -> Result<(), Refusal> {
    let kind = spell.target.kind;
    let friendly = board.friendly(caster.side, piece.side);
    require(
        kind != if friendly { TargetKind::Offensive } else { TargetKind::Defensive },
        Refusal::WrongTarget(kind),
    )
}

/// What an effect needs of the target square. An area is cast for better or worse.
fn check_effect(
    board: &Board,
    caster: &Piece,
    spell: &Spell,
    effect: &Effect,
    to: Square,
) -> Result<(), Refusal> {
    let is_wizard = board.piece_at(to).is_some_and(|piece| piece.wizard);
    match *effect {
        Effect::Terrain { put: Some(_), ref clear, .. } if clear.is_empty() => match spell.target.kind {
            TargetKind::Square | TargetKind::Beside => check_free_ground(board, to),
            _ => Ok(()),
        },
        Effect::Grant { chosen: true, .. } if to == caster.at => Err(Refusal::GiftToSelf),
        _ if spell.target.area.is_some() => Ok(()),
        Effect::Summon { count: Some(_), .. }
            if !matches!(spell.target.kind, TargetKind::Square | TargetKind::Beside) =>
        {
            Ok(())
        }
        Effect::Summon { creature: Some(creature), traits, .. } => {
            check::room(board, &recruit(board, caster, creature, traits), to)
        }
        Effect::Summon { .. } | Effect::Convert { .. } if is_wizard => Err(Refusal::Unfit(Filter::Creature)),
        Effect::Summon { .. } if spell.copies() => {
            require(!places(board, caster, spell, to).is_empty(), Refusal::NoRoom)
        }
        Effect::Strike { damage, missile, .. } => {
            combat::check_blow(board, &spell_blow(caster, to, 0, damage, missile))
        }
        Effect::Relocate { to: None, .. } | Effect::Push { .. } if to == caster.at => {
            Err(Refusal::AlreadyThere)
        }
        Effect::Relocate { to: None, .. } => check::room(board, caster, to),
        Effect::Push { .. } | Effect::Relocate { .. } if spell.effects.len() == 1 => require(
            !board.piece_at(to).is_some_and(|piece| thrust::is_anchored(board, piece)),
            Refusal::Anchored,
        ),
        _ => Ok(()),
    }
}

fn check_free_ground(board: &Board, at: Square) -> Result<(), Refusal> {
    let tile = &board.tiles()[at];
    Err(Refusal::Blocked(match tile.feature {
        _ if tile.is_free_ground() => return Ok(()),
        _ if tile.is_occupied() => Obstacle::Piece,
        Some(feature) => feature.obstacle(),
        None if tile.shade.is_some() => Obstacle::Shade,
        None if tile.ground == Ground::Wall => Obstacle::Wall,
        None if tile.ground == Ground::Door => Obstacle::Door,
        None if tile.ground == Ground::Chasm => Obstacle::Chasm,
        None if tile.ground == Ground::Trap => Obstacle::Trap,
        None if tile.ground == Ground::Web => Obstacle::Web,
        None => Obstacle::Fire,
    }))
}

/// The piece that `caster` would summon, not yet on the board.
pub(in crate::rules) fn recruit(
    board: &Board,
    caster: &Piece,
    creature: CreatureId,
    traits: EnumSet<Trait>,
) -> Piece {
    let piece = board.new_piece(creature, caster.side, caster.at);
    let stats = Stats { traits: piece.stats.traits | traits, ..piece.stats };
    Piece { stats, lasting: stats, ..piece }
}

/// The copy that `spell` would make of the piece on `of`: what spells have given it for good, but not its hand or items.
pub(super) fn copy(board: &Board, caster: &Piece, spell: &Spell, of: Square) -> Option<Piece> {
    let original = board.piece_at(of).filter(|piece| spell.copies() && !piece.wizard)?;
    let added = spell.effects.iter().map(|effect| match *effect {
        Effect::Summon { creature: None, traits, .. } => traits,
        _ => EnumSet::new(),
    });
    let stats = Stats { traits: original.lasting.traits | added.sum::<EnumSet<Trait>>(), ..original.lasting };
    Some(Piece {
        stats,
        lasting: stats,
        turns: original.turns,
        ..board.new_piece(original.creature, caster.side, caster.at)
    })
}

/// Where a copy of the piece on `of` could stand, nearest to an enemy wizard first.
pub fn places(board: &Board, caster: &Piece, spell: &Spell, of: Square) -> Vec<Square> {
    let Some(copy) = copy(board, caster, spell, of) else { return Vec::new() };
    let enemies = board.enemies_of(caster.side).filter(|piece| piece.wizard);
    let mut places: Vec<Square> = board
        .space()
        .neighbours(caster.at)
        .filter(|&at| movement::obstacle(board, &copy, at).is_none())
        .collect();
    places.sort_by_cached_key(|&at| {
        enemies.clone().map(|wizard| board.distance_squared(wizard.at, at)).min().map_or(0, i64::from)
    });
    places
}

pub(in crate::rules) fn spell_blow(
    caster: &Piece,
    at: Square,
    attack: u8,
    damage: Option<Damage>,
    missile: Option<MissileKind>,
) -> Blow {
    let damage = damage.or(missile.map(MissileKind::damage)).unwrap_or(Damage::Physical);
    Blow::by_piece(caster, at, attack, damage, missile.map_or(Delivery::Spell, Delivery::Missile))
}
