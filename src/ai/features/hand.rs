//! What a network is told of the spells that a side holds.

use super::{SPELL, Standing, flag};
use crate::ai::evaluator::Evaluator;
use crate::ai::network::whole;
use crate::ai::piece_values::chance;
use crate::content::{Effect, Spell, SpellId, TargetKind, Terrain, Trait};
use crate::rules::{Board, Piece, View, spells};

/// Nobody lives to cast more of a hand than this.
const MOST_SPELLS: usize = 24;

pub struct Hand {
    pub spells: Vec<[i16; SPELL]>,
    /// For each of the board's pieces, about how likely one of the spells is to kill it from where its caster stands.
    pub perils: Vec<f32>,
    pub calls: usize,
    /// The chance that it can break an orb.
    pub breaks_orbs: f32,
}

impl Hand {
    /// The spells in `unseen` were drawn in imagination.
    pub fn of(evaluator: &Evaluator, view: View, unseen: &[SpellId], standing: Standing) -> Hand {
        let board = view.board;
        let (spells, perils) = (Vec::with_capacity(16), vec![0.; board.pieces().len()]);
        let mut hand = Hand { spells, perils, calls: 0, breaks_orbs: 0. };
        for caster in board.pieces_of(view.side).filter(|piece| piece.magical) {
            let held = view.hand(caster).filter(|id| !unseen.contains(id)).map(|id| &board.ruleset()[id]);
            for spell in held.filter(|spell| !spell.reusable).take(MOST_SPELLS) {
                hand.add(evaluator, board, caster, spell, standing);
            }
        }
        let is_call = |&id: &SpellId| board.ruleset()[id].calls().is_some();
        hand.calls = board.wizard(view.side).map_or(0, |wizard| view.hand(wizard).filter(is_call).count());
        hand
    }

    fn add(
        &mut self,
        evaluator: &Evaluator,
        board: &Board,
        caster: &Piece,
        spell: &Spell,
        standing: Standing,
    ) {
        let (works, called) = (chance(spells::spell_odds(board, caster, spell)), spell.calls());
        let worth = called.map_or(0., |creature| evaluator.values.recruit(board, creature) / 10.);
        let called = called.map(|creature| &board.ruleset()[creature]);
        let does =
            |is_wanted: fn(&Effect) -> bool| flag(called.is_none() && spell.effects.iter().any(is_wanted));
        let attack = |effect: &Effect| match effect {
            Effect::Strike { attack, .. } | Effect::Convert { attack } => {
                Some(spells::usual_attack(board, caster, caster, attack))
            }
            _ => None,
        };
        let attack = spell.effects.iter().find_map(attack).map(f32::from);
        let range = spells::range(board, caster, spell);
        let breaks_orbs =
            does(|effect| matches!(effect, Effect::Terrain { clear, .. } if clear.contains(&Terrain::Orb)));
        self.breaks_orbs = self.breaks_orbs.max(works * breaks_orbs);
        let put = spell.effects.iter().find_map(|effect| match *effect {
            Effect::Terrain { put, .. } => put,
            _ => None,
        });
        let numbers: [f32; SPELL] = [
            1.,
            works,
            flag(!caster.wizard),
            f32::from(spell.alignment.signum() * board.side(caster.side).alignment.signum()),
            flag(called.is_some()),
            worth,
            worth * works,
            called.map_or(0., |kind| f32::from(kind.moves) / 5.),
            called.map_or(0., |kind| flag(kind.traits.contains(Trait::Flying))),
            called.map_or(0., |kind| flag(kind.traits.contains(Trait::Undead))),
            called.map_or(0., |kind| flag(kind.missile.is_some())),
            attack.map_or(0., |attack| attack / 8.),
            flag(called.is_none()) * range.map_or(1.5, |range| f32::from(range.min(12)) / 8.),
            flag(spell.target.area.is_some()),
            flag(spell.target.kind == TargetKind::Offensive),
            flag(spell.target.kind == TargetKind::Defensive),
            flag(spell.target.kind == TargetKind::Shade),
            does(|effect| matches!(effect, Effect::Summon { .. })),
            does(|effect| matches!(effect, Effect::Convert { .. })),
            does(|effect| matches!(effect, Effect::Modify(_) | Effect::Grant { .. })),
            does(|effect| matches!(effect, Effect::Status { .. })),
            does(|effect| matches!(effect, Effect::Terrain { put: Some(_), .. })),
            breaks_orbs,
            does(|effect| matches!(effect, Effect::Relocate { .. } | Effect::Push { .. })),
            flag(spell.gives()),
            flag(spell.copies()),
            flag(put == Some(Terrain::Fire)),
            flag(put == Some(Terrain::Mirkwood)),
            flag(put == Some(Terrain::Tree)),
            attack.map_or(0., |attack| 2. * self.aim(board, caster, range, attack, works)),
            standing.lead,
            standing.lateness,
        ];
        self.spells.push(numbers.map(whole));
    }

    /// Notes a spell with this `attack`, and gives its best chance against a creature that is in range.
    fn aim(&mut self, board: &Board, caster: &Piece, range: Option<u8>, attack: f32, works: f32) -> f32 {
        let mut best = 0f32;
        for (victim, peril) in board.pieces().iter().zip(&mut self.perils) {
            let is_in_range = range.is_none_or(|range| board.within(caster.at, range + 1, victim.at));
            if is_in_range && !board.friendly(victim.side, caster.side) {
                let kills = works * attack / (attack + f32::from(victim.stats.defence)).max(1.);
                *peril = peril.max(kills);
                best = best.max(flag(!victim.wizard) * kills);
            }
        }
        best
    }
}
