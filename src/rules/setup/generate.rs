//! A new match: a symmetric arena from a seed, with wizards, trees, orbs and hands.

use super::arena_plan::ArenaPlan;
use crate::chance::{Chance, Seed, Stream};
use crate::content::{
    FeatureEntry, MatchSettings, Options, PieceEntry, Place, PlaceId, Position, Ruleset, Scenario, SideEntry,
};
use crate::rules::actions::deal;

impl Options {
    /// Its spell set, unless that has gone with a mod since it was chosen.
    pub fn set_in<'a>(&self, ruleset: &'a Ruleset) -> Option<&'a str> {
        ruleset.set_named(self.spell_set.as_ref()?).ok()
    }

    /// The place that it comes to, unless that is left to the seed.
    pub fn place_in<'a>(&self, ruleset: &'a Ruleset) -> Option<&'a Place> {
        let is_drawn = self.place.as_deref() == Some(Place::ANY);
        (!is_drawn).then(|| ruleset.place(self.draw_place(ruleset, 0.into())))
    }

    /// Its place, unless it names none or that has gone with a mod since it was chosen.
    fn draw_place(&self, ruleset: &Ruleset, seed: Seed) -> Option<PlaceId> {
        let id = self.place.as_ref()?;
        if id != Place::ANY {
            return ruleset.place_named(id).ok();
        }
        // Not the arena's dice, so that naming the place that was drawn gives the same arena.
        let places = ruleset.listed_places();
        Some(places[seed.dice(Stream::Show).pick(places.len())])
    }

    /// The starting position of a match between `sides`.
    pub fn generate(&self, ruleset: &Ruleset, mut sides: Vec<SideEntry>, seed: impl Into<Seed>) -> Scenario {
        let seed = seed.into();
        let arena = self.arena(&ruleset.tuning, sides.len());
        let mut plan = ArenaPlan::new(
            arena.width.into(),
            arena.height.into(),
            sides.len(),
            self.wrap,
            seed.dice(Stream::Arena),
        );
        let place = self.draw_place(ruleset, seed);
        let layout = &ruleset.place(place).layout;
        let landmark = plan.draw_landmark(&layout.landmarks);
        let trees = plan.plant_trees(arena.trees.saturating_add_signed(layout.trees), &landmark);
        plan.stamp(&landmark);
        layout.rifts.into_iter().for_each(|rifts| plan.open_rifts(rifts));
        layout.shapes.iter().for_each(|shape| plan.strew(shape));
        let mut items = Vec::new();
        if self.combat.has_dungeon() {
            plan.raise_gates();
            plan.open_chasms();
        }
        layout.walls.into_iter().for_each(|every| plan.raise_walls(every));
        if self.combat.has_dungeon() {
            plan.set_traps();
            items = plan.hide_items(ruleset);
        }
        if self.crystals {
            plan.grow_crystals(&items);
        }
        plan.sow_grass(layout.grass);

        let starts = plan.draw_starts();
        let mut dice = seed.dice(Stream::Deal);
        let set = self.set_in(ruleset);
        let (mut pieces, mut features) = (Vec::new(), Vec::new());
        let common = self.equal.then(|| deal::hand(ruleset, set, ruleset.tuning.wizard, &mut dice));
        for (side, start) in (0u8..).zip(starts).take(sides.len()) {
            let own = |square| plan.map.images(square)[start].entry();
            let at = own(plan.start);
            let entry = &mut sides[usize::from(side)];
            let kind = entry.kind.as_ref().and_then(|id| ruleset.wizard_named(id).ok());
            entry.kind = kind.map(|kind| ruleset[kind].id.clone());
            let kind = kind.unwrap_or(ruleset.tuning.wizard);
            entry.alignment = if entry.alignment == 0 { ruleset[kind].alignment } else { entry.alignment };
            let hand = common.clone().unwrap_or_else(|| deal::hand(ruleset, set, kind, &mut dice));
            let hand = deal::traded(ruleset, kind, &hand);
            pieces.push(PieceEntry {
                spells: Some(if self.equal { hand } else { deal::with_favourites(ruleset, entry, hand) }),
                ..PieceEntry::new(kind, side, at)
            });
            let ranks = ruleset[kind].army.iter().zip(plan.start.neighbours());
            pieces.extend(ranks.map(|(&soldier, post)| PieceEntry::new(soldier, side, own(post))));
            features.extend(self.orbs.then_some(FeatureEntry::new_orb(side, at)));
            features.extend(trees.iter().map(|&tree| FeatureEntry::Tree { side, at: own(tree) }));
        }
        sides.iter_mut().skip(1).for_each(|side| side.reserve = ruleset.tuning.casting.later_reserve);
        let closes_at = self.closes.then_some(arena.closes_at.into());
        Scenario {
            name: "Arena".to_owned(),
            settings: MatchSettings {
                seed: Some(seed.number),
                secret_seed: seed.secret,
                generated: Some(self.clone()),
                clock: self.clock,
            },
            position: Position {
                place,
                combat: self.combat,
                wrap: self.wrap,
                engagement: self.engagement,
                spell_set: set.map(String::from),
                map: plan.map.rows(),
                sides,
                pieces,
                features,
                items,
                closes_at,
                ..Position::default()
            },
            ..Scenario::default()
        }
    }
}
