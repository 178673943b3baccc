//! What a spell asks of its caster: a level, a rest, participants and components.

use super::casting::{self, Casting, Force};
use super::effects;
use crate::content::{Component, ComponentKind, Gear, Spell, SpellId, Terrain, Usage};
use crate::rules::actions::check::require;
use crate::rules::actions::combat::health;
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::{durations, items, spells};
use crate::rules::{Board, Cast, Event, Loss, Piece, Refusal, Square, View};

/// What serves as a component.
#[derive(Clone, Copy, PartialEq)]
enum Offering {
    Health,
    Terrain(Square, Terrain),
    Creature(Square),
    /// The index among what the caster wears tells two of a kind apart.
    Item(usize, Gear),
}

/// Whether `caster` could cast `id` from where it stands, given a target.
pub fn check(view: View, caster: &Piece, id: SpellId) -> Result<(), Refusal> {
    let (board, spell) = (view.board, &view.board.ruleset()[id]);
    require(caster.lag == 0, Refusal::Lagging)?;
    if let Some(level) = spell.who.level {
        require(board.kind(caster).level() >= level, Refusal::LevelTooLow(level))?;
    }
    if spell.is_free() {
        return Ok(());
    }
    let needed = casting::evaluate(board, caster, &spell.participants);
    require(
        participants(board, caster, spell).count() == usize::from(needed),
        Refusal::Participants(needed),
    )?;
    offerings(view, caster, spell, None).map(drop).map_err(|index| Refusal::Component(id, index))
}

/// A different thing for each component that is not forbidden, or the index of one that is not met.
/// What is on `spared` is taken only if nothing else will do.
fn offerings(
    view: View,
    caster: &Piece,
    spell: &Spell,
    spared: Option<Square>,
) -> Result<Vec<Option<Offering>>, u8> {
    let mut taken = Vec::new();
    let mut health = i32::from(health::health(view.board, caster));
    for (index, component) in (0..).zip(&spell.components) {
        let mut found = candidates(view.board, caster, component);
        if let Some(amount) = &component.amount {
            let amount = amount.middling(&casting::own_variables(view, caster)).max(0);
            found.extend((health >= amount).then_some(Offering::Health));
            health -= if component.usage == Usage::Consumed { amount.min(health) } else { 0 };
        }
        if component.usage == Usage::Forbidden {
            taken.push(if found.is_empty() { None } else { return Err(index) });
            continue;
        }
        found.retain(|&offering| offering == Offering::Health || !taken.contains(&Some(offering)));
        let is_spared = |offering: &Offering| matches!(*offering, Offering::Terrain(at, _) | Offering::Creature(at) if Some(at) == spared);
        taken.push(Some(found.into_iter().min_by_key(is_spared).ok_or(index)?));
    }
    Ok(taken)
}

fn participants<'a>(board: &'a Board, caster: &Piece, spell: &Spell) -> impl Iterator<Item = &'a Piece> {
    let near = 1..=u16::from(board.ruleset().tuning.casting.circle);
    let can_join = move |piece: &&Piece| {
        piece.magical && !piece.is_done() && near.contains(&board.steps(piece.at, caster.at))
    };
    board
        .pieces_of(caster.side)
        .filter(can_join)
        .take(casting::evaluate(board, caster, &spell.participants).into())
}

/// What could serve as `component`, health aside. The weakest creature comes first.
fn candidates(board: &Board, caster: &Piece, component: &Component) -> Vec<Offering> {
    let near = board.tiles().around(caster.at, 1);
    let terrain = |terrain| {
        board
            .tiles()
            .around(caster.at, 1)
            .filter(move |&at| board.tiles()[at].has(terrain))
            .map(move |at| Offering::Terrain(at, terrain))
            .collect()
    };
    match component.kind {
        ComponentKind::Health => Vec::new(),
        ComponentKind::Shade => terrain(Terrain::Shade),
        ComponentKind::Tree => terrain(Terrain::Tree),
        ComponentKind::Creature => {
            let mut own: Vec<&Piece> = near.filter_map(|at| board.piece_at(at)).collect();
            own.retain(|piece| piece.side == caster.side && !piece.wizard && piece.serial != caster.serial);
            own.sort_by_cached_key(|piece| piece.strength());
            own.into_iter().map(|piece| Offering::Creature(piece.at)).collect()
        }
        ComponentKind::Item => {
            let suits = |(_, gear): &(usize, Gear)| {
                component.item.is_none_or(|item| item == gear.item)
                    && component.tag.as_ref().is_none_or(|tag| board.ruleset()[gear.item].has_tag(tag))
                    && (component.usage != Usage::Drained || gear.charges.is_some())
            };
            board
                .worn(caster)
                .enumerate()
                .filter(suits)
                .map(|(index, gear)| Offering::Item(index, gear))
                .collect()
        }
    }
}

/// Takes all that a spell costs, whether or not it works.
pub(super) fn pay(resolver: &mut Resolver, casting: &Casting, cast: Cast) {
    let Casting { caster, spell, .. } = casting;
    let ready = casting.ready();
    let helpers: Vec<Square> = participants(resolver.board(), &ready, spell).map(|piece| piece.at).collect();
    helpers.into_iter().for_each(|at| resolver.emit(Event::Acted { at }));
    let offerings = offerings(resolver.view(caster.side), &ready, spell, cast.to).unwrap_or_default();
    let source = items::source_of(resolver.board(), caster, cast.spell).map(|gear| gear.item);
    for (component, offering) in spell.components.iter().zip(offerings) {
        match (component.usage, offering, &component.amount) {
            (Usage::Drained, Some(Offering::Item(_, gear)), _) => items::drain(resolver, caster, gear),
            (Usage::Consumed, Some(Offering::Item(_, gear)), _) => {
                items::unequip(resolver, caster, gear, Loss::Destroyed)
            }
            (Usage::Consumed, Some(Offering::Terrain(at, terrain)), _) => {
                effects::clear(resolver, at, terrain)
            }
            (Usage::Consumed, Some(Offering::Creature(at)), _) => durations::dismiss(resolver, at, true),
            (Usage::Consumed, _, Some(amount)) => {
                let amount = casting::roll(resolver, casting, amount, Force::Full).max(0);
                health::pay_health(resolver, caster.at, amount.unsigned_abs());
            }
            _ => {}
        }
    }
    // An item is used before the hand is, so that nobody learns whether the hand holds the spell too.
    if source.is_some() {
        items::source_of(resolver.board(), caster, cast.spell)
            .into_iter()
            .for_each(|gear| items::drain(resolver, caster, gear));
    } else if !spell.reusable {
        spells::spend(resolver, caster, cast.spell);
    }
    if let lag @ 1.. = casting::roll(resolver, casting, &spell.lag, Force::Full).clamp(0, 99) as u8 {
        let turns = durations::count_for(resolver, caster, lag);
        resolver.emit(Event::Lagged { who: caster.who(), at: caster.at, turns });
    }
}
