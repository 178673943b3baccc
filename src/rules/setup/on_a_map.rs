//! A new match on somebody's map.

use crate::chance::{Seed, Stream};
use crate::content::{FeatureEntry, MatchSettings, Options, Position, Ruleset, Scenario, SideEntry};
use crate::rules::Space;
use crate::rules::actions::deal;
use std::ops::RangeInclusive;

impl Position {
    pub fn can_wrap(&self) -> bool {
        self.size().into_iter().all(|size| i16::from(size) >= Space::NARROWEST_WRAP)
    }

    /// The sides that a seat can take: all but the hordes.
    pub fn places(&self) -> impl Iterator<Item = &SideEntry> {
        self.sides.iter().filter(|side| !side.horde)
    }

    /// How many seats can play on it. Sides are left out from the end, so those before a horde must be filled.
    /// A story needs them all.
    pub fn room(&self) -> RangeInclusive<usize> {
        let before = |horde: usize| self.sides[..horde].iter().filter(|side| !side.horde).count().max(1);
        let (least, most) =
            (self.sides.iter().rposition(|side| side.horde).map_or(2, before), self.places().count());
        (if self.story.is_empty() { least } else { most })..=most
    }

    /// Every side of a match on it: `seats` in its places, and its hordes, played by the computer.
    pub fn line_up(&self, seats: &[SideEntry]) -> Vec<SideEntry> {
        let mut waiting = seats.iter().cloned();
        let fill = |side: &SideEntry| match side.horde {
            true => Some(SideEntry {
                seat: side.seat.as_computer(),
                colour: side.colour.filter(|_| seats.iter().all(|seat| seat.colour != side.colour)),
                ..side.clone()
            }),
            false => {
                let SideEntry { alignment, restores, reserve, .. } = *side;
                Some(SideEntry { alignment, restores, reserve, ..waiting.next()? })
            }
        };
        let mut sides: Vec<SideEntry> = self.sides.iter().filter_map(fill).collect();
        sides.extend(waiting);
        sides
    }
}

impl Options {
    /// A match on `map` between its [`Position::line_up`]. It can be played only if the map has
    /// [`Position::room`] for the seats. A wizard that the map gives no spells is dealt a hand.
    pub fn start_on_map(
        &self,
        ruleset: &Ruleset,
        map: &Scenario,
        seats: &[SideEntry],
        seed: impl Into<Seed>,
    ) -> Scenario {
        let seed = seed.into();
        let set = self.set_in(ruleset).or_else(|| ruleset.set_named(map.position.spell_set.as_ref()?).ok());
        let mut start = Position {
            engagement: self.engagement,
            spell_set: set.map(String::from),
            sides: map.position.line_up(seats),
            combat: self.combat,
            wrap: self.wrap && map.position.can_wrap(),
            closes: self.closes,
            closes_at: map.position.closes_at.filter(|_| self.closes),
            ..map.position.clone()
        };
        start.set_sides(start.sides.len() as u8);
        start.features.retain(|feature| self.orbs || !matches!(feature, FeatureEntry::Orb { .. }));

        let mut dice = seed.dice(Stream::Deal);
        let common = self.equal.then(|| deal::hand(ruleset, set, ruleset.tuning.wizard, &mut dice));
        let mut pieces = std::mem::take(&mut start.pieces);
        for wizard in pieces.iter_mut().filter(|piece| ruleset[piece.creature].wizard) {
            // A map has no room set aside for an army, so a kind trades no spells for one.
            wizard.creature = start.creature_of(wizard, ruleset).unwrap_or(wizard.creature);
            let hand = common.clone().unwrap_or_else(|| deal::hand(ruleset, set, wizard.creature, &mut dice));
            if wizard.spells.as_ref().is_none_or(Vec::is_empty) {
                let side = start.sides.get(usize::from(wizard.side)).filter(|_| !self.equal);
                wizard.spells = Some(
                    side.into_iter().fold(hand, |hand, side| deal::with_favourites(ruleset, side, hand)),
                );
            }
        }
        start.sides.iter_mut().for_each(|side| side.kind = None);
        let settings = MatchSettings { clock: self.clock, ..MatchSettings::default() };
        Scenario { settings, position: Position { pieces, ..start }, lesson: Vec::new(), ..map.clone() }
            .seeded(seed)
    }
}
