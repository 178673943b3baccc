//! A draft: before a match, the wizards take their spells in turn from pools that all can see.

use crate::chance::Stream;
use crate::content::{Ruleset, Scenario, SpellId};
use crate::rules::SideId;
use crate::rules::actions::deal::{self, Pack};

/// How many spells a pool has besides those that will be taken, so that the last pick is still a choice.
const SPARE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub side: SideId,
    pub pack: Pack,
}

#[derive(Clone)]
pub struct Draft {
    start: Scenario,
    /// Each side that takes part, and its wizard's place among the pieces.
    wizards: Vec<(SideId, usize)>,
    /// By pack. A spell keeps its place once it has been taken, and has who took it.
    pools: [Vec<(SpellId, Option<SideId>)>; 3],
    order: Vec<Pick>,
    made: usize,
}

impl Draft {
    /// A draft of hands as large as those that were dealt in `start`. A wizard that `map` gives spells keeps those.
    pub fn open(ruleset: &Ruleset, start: Scenario, map: Option<&Scenario>) -> Draft {
        let has_own_spells = |side: u8| {
            map.iter().flat_map(|map| &map.position.pieces).any(|piece| {
                piece.side == side
                    && ruleset[piece.creature].wizard
                    && piece.spells.iter().flatten().count() > 0
            })
        };
        let pieces = start.position.pieces.iter().enumerate();
        let mut wizards: Vec<(SideId, usize)> = pieces
            .filter(|(_, piece)| ruleset[piece.creature].wizard && !has_own_spells(piece.side))
            .map(|(index, piece)| (SideId(piece.side), index))
            .collect();
        // Whoever moves last picks first.
        wizards.sort_by_cached_key(|&(side, _)| -(side.index() as i64));

        let whole: usize = Pack::ALL.into_iter().map(|pack| usize::from(pack.size(ruleset))).sum();
        let (mut dice, mut order) = (start.whole_seed().dice(Stream::Deal), Vec::new());
        let pools = Pack::ALL.map(|pack| {
            // A kind with an army pays for it in picks, as it does in a deal.
            let share = |piece: usize| {
                let fewer =
                    whole.saturating_sub(start.position.pieces[piece].spells.iter().flatten().count());
                let given_up = [fewer.div_ceil(2), 0, fewer / 2][pack as usize];
                usize::from(pack.size(ruleset)).saturating_sub(given_up)
            };
            let mut picks = Vec::new();
            let mut row = wizards.clone();
            row.rotate_left((pack as usize).checked_rem(wizards.len()).unwrap_or(0));
            for lap in 0..usize::from(pack.size(ruleset)) {
                let takers = row.iter().filter(|&&(_, piece)| lap < share(piece));
                picks.extend(takers.map(|&(side, _)| Pick { side, pack }));
                row.reverse();
            }
            let (wanted, mut pool) = (picks.len() + SPARE, Vec::new());
            let (set, kind) = (start.position.spell_set.as_deref(), ruleset.tuning.wizard);
            // A spell comes twice only when the deck has run out.
            while pool.len() < wanted {
                let count = u8::try_from(wanted - pool.len()).unwrap_or(u8::MAX);
                let drawn = deal::draw(ruleset, set, kind, count, |it| pack.has(ruleset, it), &mut dice);
                if drawn.is_empty() {
                    return Vec::new();
                }
                pool.extend(drawn.into_iter().map(|spell| (spell, None)));
            }
            pool.sort_by_cached_key(|&(spell, _)| (ruleset[spell].usual_difficulty(), &ruleset[spell].name));
            order.extend(picks);
            pool
        });
        Draft { start, wizards, pools, order, made: 0 }
    }

    /// The match that is to be played, with the hands that the draft will replace.
    pub fn start(&self) -> &Scenario {
        &self.start
    }

    /// The picks that are still to be made, from the next one on.
    pub fn to_come(&self) -> &[Pick] {
        &self.order[self.made..]
    }

    pub fn pool(&self, pack: Pack) -> &[(SpellId, Option<SideId>)] {
        &self.pools[pack as usize]
    }

    pub fn hand(&self, side: SideId) -> impl Iterator<Item = SpellId> {
        self.pools.iter().flatten().filter(move |(_, owner)| *owner == Some(side)).map(|&(spell, _)| spell)
    }

    /// Gives the spell with this place in the open pool to the side whose pick it is. Says whether it could be taken.
    pub fn take(&mut self, place: usize) -> bool {
        let Some(&Pick { side, pack }) = self.to_come().first() else { return false };
        let Some((_, owner @ None)) = self.pools[pack as usize].get_mut(place) else { return false };
        *owner = Some(side);
        self.made += 1;
        true
    }

    /// The match, with what each wizard has picked for its hand.
    pub fn finish(&self) -> Scenario {
        let mut start = self.start.clone();
        for &(side, piece) in &self.wizards {
            start.position.pieces[piece].spells = Some(self.hand(side).collect());
        }
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Content, Options, SideEntry};

    fn open(ruleset: &Ruleset, sides: Vec<SideEntry>) -> Draft {
        Draft::open(ruleset, Options::default().generate(ruleset, sides, 5), None)
    }

    #[test]
    fn picks_snake_and_a_spell_is_taken_once() {
        let ruleset = Content::load(&[]).unwrap().ruleset;
        let mut draft = open(&ruleset, vec![SideEntry::default(); 3]);
        let sides = |draft: &Draft, pack| -> Vec<usize> {
            draft.to_come().iter().filter(|it| it.pack == pack).map(|it| it.side.index()).take(7).collect()
        };
        assert_eq!(sides(&draft, Pack::EasyCalls), [2, 1, 0, 0, 1, 2, 2]);
        assert_eq!(sides(&draft, Pack::HardCalls), [1, 0, 2, 2, 0, 1, 1]);
        assert_eq!([0, 0, 999, 1].map(|place| draft.take(place)), [true, false, false, true]);
        assert_eq!(Vec::from_iter(draft.hand(SideId(2))), [draft.pool(Pack::EasyCalls)[0].0]);
    }

    #[test]
    fn every_kind_ends_with_as_many_spells_as_it_is_dealt() {
        let ruleset = Content::load(&[]).unwrap().ruleset;
        for kind in ruleset.wizard_kinds() {
            let mut sides = vec![SideEntry::default(); 4];
            sides[1].kind = Some(ruleset[kind].id.clone());
            let mut draft = open(&ruleset, sides);
            while !draft.to_come().is_empty() {
                assert!((0..99).any(|place| draft.take(place)));
            }
            let sizes = |start: &Scenario| {
                Vec::from_iter(start.position.pieces.iter().map(|it| it.spells.as_ref().map(Vec::len)))
            };
            assert_eq!(sizes(&draft.finish()), sizes(draft.start()), "{}", ruleset[kind].id);
            assert_ne!(draft.finish(), *draft.start());
        }
    }

    #[test]
    fn a_wizard_keeps_the_spells_that_its_map_gives_it() {
        let ruleset = Content::load(&[]).unwrap().ruleset;
        let start = Options::default().generate(&ruleset, vec![SideEntry::default(); 2], 5);
        let mut map = start.clone();
        map.position.pieces[1].spells = None;
        let draft = Draft::open(&ruleset, start.clone(), Some(&map));
        assert!(!draft.to_come().is_empty() && draft.to_come().iter().all(|pick| pick.side == SideId(1)));
        assert_eq!(draft.finish().position.pieces[0], start.position.pieces[0]);
    }
}
