//! What a spell asks of its caster: a level, a rest, participants and components.

use super::casting::{Casting, Force};
use crate::content::{Component, ComponentKind, Gear, Spell, SpellId, Terrain, Usage};
use crate::rules::check::require;
use crate::rules::resolve::Resolver;
use crate::rules::{Board, Event, Loss, Piece, Refusal, Square, View};

/// What serves as a component.
#[derive(Clone, Copy, PartialEq)]
enum Offering {
    Health,
    Terrain(Square, Terrain),
    Creature(Square),
    /// The index among what the caster wears tells two of a kind apart.
    Item(usize, Gear),
}

impl View<'_> {
    /// Whether `caster` could cast `id` from where it stands, given a target.
    pub fn check_ready(self, caster: &Piece, id: SpellId) -> Result<(), Refusal> {
        let (board, spell) = (self.board, &self.board.ruleset[id]);
        require(caster.lag == 0, Refusal::Lagging)?;
        if let Some(level) = spell.who.level {
            require(board.kind(caster).level() >= level, Refusal::LevelTooLow(level))?;
        }
        let needed = board.reckon(caster, &spell.participants);
        require(
            board.participants(caster, spell).count() == usize::from(needed),
            Refusal::Participants(needed),
        )?;
        self.offerings(caster, spell, None).map(drop).map_err(|index| Refusal::Component(id, index))
    }

    /// A different thing for each component that is not forbidden, or the index of one that is not met.
    /// What is on `spared` is taken only if nothing else will do.
    fn offerings(
        self,
        caster: &Piece,
        spell: &Spell,
        spared: Option<Square>,
    ) -> Result<Vec<Option<Offering>>, u8> {
        let mut taken = Vec::new();
        let mut health = i32::from(self.board.health(caster));
        for (index, component) in (0..).zip(&spell.components) {
            let mut found = self.board.candidates(caster, component);
            if let Some(amount) = &component.amount {
                let amount = amount.middling(&self.variables(caster)).max(0);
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
}

impl Board {
    fn participants(&self, caster: &Piece, spell: &Spell) -> impl Iterator<Item = &Piece> {
        let near = 1..=u16::from(self.ruleset.tuning.casting.circle);
        let can_join = move |piece: &&Piece| {
            piece.magical && !piece.is_done() && near.contains(&self.steps(piece.at, caster.at))
        };
        self.pieces_of(caster.side).filter(can_join).take(self.reckon(caster, &spell.participants).into())
    }

    /// What could serve as `component`, health aside. The weakest creature comes first.
    fn candidates(&self, caster: &Piece, component: &Component) -> Vec<Offering> {
        let near = self.tiles.around(caster.at, 1);
        let terrain = |terrain| {
            self.tiles
                .around(caster.at, 1)
                .filter(move |&at| self.tiles[at].has(terrain))
                .map(move |at| Offering::Terrain(at, terrain))
                .collect()
        };
        match component.kind {
            ComponentKind::Health => Vec::new(),
            ComponentKind::Shade => terrain(Terrain::Shade),
            ComponentKind::Tree => terrain(Terrain::Tree),
            ComponentKind::Creature => {
                let mut own: Vec<&Piece> = near.filter_map(|at| self.piece_at(at)).collect();
                own.retain(|piece| {
                    piece.side == caster.side && !piece.wizard && piece.serial != caster.serial
                });
                own.sort_by_key(|piece| piece.strength());
                own.into_iter().map(|piece| Offering::Creature(piece.at)).collect()
            }
            ComponentKind::Item => {
                let suits = |(_, gear): &(usize, Gear)| {
                    component.item.is_none_or(|item| item == gear.item)
                        && component.tag.as_ref().is_none_or(|tag| self.ruleset[gear.item].has_tag(tag))
                        && (component.usage != Usage::Drained || gear.charges.is_some())
                };
                self.worn(caster)
                    .enumerate()
                    .filter(suits)
                    .map(|(index, gear)| Offering::Item(index, gear))
                    .collect()
            }
        }
    }
}

impl Resolver<'_> {
    /// Takes all that a spell costs, whether or not it works.
    pub(super) fn pay(&mut self, casting: &Casting) {
        let Casting { caster, cast, spell, .. } = casting;
        let ready = casting.ready();
        let helpers: Vec<Square> = self.board().participants(&ready, spell).map(|piece| piece.at).collect();
        helpers.into_iter().for_each(|at| self.emit(Event::Acted { at }));
        let offerings = self.view(caster.side).offerings(&ready, spell, cast.to).unwrap_or_default();
        let source = self.board().source_of(caster, cast.spell).map(|gear| gear.item);
        for (component, offering) in spell.components.iter().zip(offerings) {
            match (component.usage, offering, &component.amount) {
                (Usage::Drained, Some(Offering::Item(_, gear)), _) => self.drain(caster, gear),
                (Usage::Consumed, Some(Offering::Item(_, gear)), _) => {
                    self.unequip(caster, gear, Loss::Destroyed)
                }
                (Usage::Consumed, Some(Offering::Terrain(at, terrain)), _) => self.clear(at, terrain),
                (Usage::Consumed, Some(Offering::Creature(at)), _) => self.dismiss(at, true),
                (Usage::Consumed, _, Some(amount)) => {
                    let amount = self.roll(casting, amount, Force::Full).max(0);
                    self.pay_health(caster.at, amount.unsigned_abs());
                }
                _ => {}
            }
        }
        // An item is used before the hand is, so that nobody learns whether the hand holds the spell too.
        if source.is_some() {
            self.board().source_of(caster, cast.spell).into_iter().for_each(|gear| self.drain(caster, gear));
        } else if !spell.reusable {
            self.spend(caster, cast.spell);
        }
        if let lag @ 1.. = self.roll(casting, &spell.lag, Force::Full).clamp(0, 99) as u8 {
            let turns = self.board().count_for(caster, lag);
            self.emit(Event::Lagged { who: caster.who(), at: caster.at, turns });
        }
    }
}
