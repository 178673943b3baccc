//! What goes with winning: the seat, the wizard's kind, its alignment, and each spell in its opening hand.

use super::one_match::{Contender, PlayedMatch};
use super::share::{Difference, Share};
use crate::content::{Ruleset, SpellId};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

#[derive(Serialize)]
pub struct Balance<'a> {
    /// In the order of `--seats`.
    pub entrants: Vec<Share>,
    seats: Vec<Share>,
    draws: Share,
    closing: Share,
    /// By where a side's alignment stood at the end.
    good: Share,
    evil: Share,
    kinds: BTreeMap<&'a str, Share>,
    spells: BTreeMap<&'a str, Holding>,
}

#[derive(Serialize)]
struct Holding {
    casts: u64,
    /// The wins of the sides that began with it.
    held: Share,
    /// Against the sides that did not.
    effect: Option<Difference>,
}

impl<'a> Balance<'a> {
    pub(super) fn new(
        ruleset: &'a Ruleset,
        seats: usize,
        played: &[PlayedMatch],
        casts: &BTreeMap<&str, u64>,
    ) -> Balance<'a> {
        let sides = || played.iter().flat_map(|game| &game.contenders);
        let wins = |wanted: &dyn Fn(&Contender) -> bool| -> Share {
            sides().filter(|side| wanted(side)).map(|side| side.won).collect()
        };
        let holding = |id: SpellId, casts| {
            let [held, not_held] = [true, false].map(|holds| wins(&|side| side.hand.contains(&id) == holds));
            Holding { casts, held, effect: held.over(not_held) }
        };
        let kinds: BTreeSet<_> = sides().filter_map(|side| side.kind).collect();
        let spells = ruleset
            .spells()
            .filter_map(|(id, spell)| Some((spell.id.as_str(), holding(id, *casts.get(spell.id.as_str())?))));
        Balance {
            entrants: (0..seats).map(|entrant| wins(&|side| side.entrant == entrant)).collect(),
            seats: (0..seats)
                .map(|seat| played.iter().map(|game| game.contenders[seat].won).collect())
                .collect(),
            draws: played.iter().map(PlayedMatch::is_draw).collect(),
            closing: played.iter().map(|game| game.ring_fell).collect(),
            good: wins(&|side| side.alignment > 0),
            evil: wins(&|side| side.alignment < 0),
            kinds: kinds
                .iter()
                .map(|&kind| (ruleset[kind].id.as_str(), wins(&|side| side.kind == Some(kind))))
                .collect(),
            spells: spells.collect(),
        }
    }
}

impl fmt::Display for Balance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seats = (1..).zip(&self.seats).map(|(seat, &wins)| (format!("Won from seat {seat}"), wins));
        let kinds = self.kinds.iter().map(|(kind, &wins)| (format!("Won as {kind}"), wins));
        let others = [
            ("Won when good", self.good),
            ("Won when evil", self.evil),
            ("Drawn", self.draws),
            ("Reached the closing", self.closing),
        ];
        for (label, share) in seats.chain(kinds).chain(others.map(|(label, share)| (label.to_owned(), share)))
        {
            writeln!(f, "{label:<24}{share}")?;
        }

        writeln!(f, "\nWhat it does to a side's chance of winning, in points, to begin with a spell")?;
        writeln!(f, "{:<24}  casts   hands  effect      95% interval", "")?;
        let mut spells: Vec<_> = self.spells.iter().collect();
        let change = |holding: &Holding| holding.effect.map_or(f64::MIN, |effect| effect.change);
        spells.sort_by(|a, b| change(b.1).total_cmp(&change(a.1)));
        for (id, Holding { casts, held, effect }) in spells {
            let effect = effect.map(|effect| format!(" {effect}")).unwrap_or_default();
            writeln!(f, "{id:<24}{casts:>7} {:>7}{effect}", held.of)?;
        }
        Ok(())
    }
}
