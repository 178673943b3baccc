//! Drawing spells from the deck, and getting spent ones back.

use super::resolve::Resolver;
use super::spells;
use crate::chance::Chance;
use crate::content::{CreatureId, Ruleset, SideEntry, Spell, SpellId, Terrain};
use crate::rules::{Board, Event, Piece, SideId};

/// The parts of a hand, each of which has its own number of spells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pack {
    EasyCalls,
    HardCalls,
    OtherSpells,
}

impl Pack {
    pub const ALL: [Pack; 3] = [Pack::EasyCalls, Pack::HardCalls, Pack::OtherSpells];

    pub fn size(self, ruleset: &Ruleset) -> u8 {
        let hand = &ruleset.tuning.hand;
        [hand.easy_calls, hand.hard_calls, hand.other_spells][self as usize]
    }

    pub fn has(self, ruleset: &Ruleset, spell: &Spell) -> bool {
        self == Pack::of(ruleset, spell)
    }

    fn of(ruleset: &Ruleset, spell: &Spell) -> Pack {
        match spell.calls() {
            Some(_) if spell.usual_difficulty() <= ruleset.tuning.hand.easy_difficulty => Pack::EasyCalls,
            Some(_) => Pack::HardCalls,
            None => Pack::OtherSpells,
        }
    }
}

/// A wizard's opening hand, besides what it always knows.
pub(in crate::rules) fn hand(
    ruleset: &Ruleset,
    set: Option<&str>,
    kind: CreatureId,
    chance: &mut dyn Chance,
) -> Vec<SpellId> {
    let deal = |pack: Pack| draw(ruleset, set, kind, pack.size(ruleset), |it| pack.has(ruleset, it), chance);
    Pack::ALL.into_iter().flat_map(deal).collect()
}

/// `hand`, with each favourite of the side's rival in place of a dealt spell of the same pack.
pub(in crate::rules) fn with_favourites(
    ruleset: &Ruleset,
    side: &SideEntry,
    mut hand: Vec<SpellId>,
) -> Vec<SpellId> {
    let favourites = side.rival.as_ref().map_or(&[][..], |rival| &rival.spells);
    for &favourite in favourites {
        let pack = Pack::of(ruleset, &ruleset[favourite]);
        let place =
            hand.iter().position(|spell| pack.has(ruleset, &ruleset[*spell]) && !favourites.contains(spell));
        if let Some(place) = place.filter(|_| !hand.contains(&favourite)) {
            hand[place] = favourite;
        }
    }
    hand
}

/// How many rounds there are to go until wizards that hold no Call draw one, if they ever will.
pub fn rounds_until_draws(board: &Board) -> Option<u32> {
    let tuning = &board.ruleset().tuning;
    // Hands run out no later in a crowd, though the arena closes later.
    let late = u32::from(tuning.hand.late_rounds) + u32::from(tuning.crowd.delay(board.sides().len()));
    let closes_at = board.closes_at().filter(|_| tuning.hand.late_rounds > 0)?;
    Some((closes_at.saturating_sub(board.round()) + 1).saturating_sub(late))
}

/// The enemy whose draws `piece` stops, by being nearer to its wizard than to any other. This makes ground
/// worth taking: with no such rule, two good players would each wait at home for the other to come.
pub fn besieges(board: &Board, piece: &Piece) -> Option<SideId> {
    if !board.ruleset().tuning.hand.siege_stops_draws || piece.wizard || board.side(piece.side).horde {
        return None;
    }
    let distance = |wizard: &&Piece| board.distance_squared(wizard.at, piece.at);
    let mut wizards = board.pieces().iter().filter(|other| other.wizard);
    let nearest =
        wizards.clone().min_by_key(distance).filter(|wizard| !board.friendly(wizard.side, piece.side))?;
    wizards
        .all(|other| other.side == nearest.side || distance(&other) > distance(&nearest))
        .then_some(nearest.side)
}

/// Whether it is late enough for draws, and `side` is kept from them.
pub fn is_besieged(board: &Board, side: SideId) -> bool {
    rounds_until_draws(board) == Some(0)
        && board.enemies_of(side).any(|enemy| besieges(board, enemy) == Some(side))
}

/// Whether the wizard of `side` gets a spell back if the turn ends now.
pub fn is_resting(board: &Board, side: SideId) -> bool {
    board.side(side).restores > 0
        && board.spent(side).next().is_some()
        && board
            .wizard(side)
            .is_some_and(|wizard| !wizard.has_moved() && board.tiles()[wizard.at].has(Terrain::Orb))
}

pub fn rest(resolver: &mut Resolver) {
    let (board, side) = (resolver.board(), resolver.board().active());
    let Some(&wizard) = board.wizard(side).filter(|_| is_resting(board, side)) else { return };
    let spent: Vec<SpellId> = board.spent(side).collect();
    let spell = spent[resolver.chance.pick(spent.len())];
    resolver.emit(Event::Restored { who: wizard.who(), at: wizard.at, spell });
    spells::learn(resolver, wizard.at, spell);
}

/// Keeps two spent wizards from waiting in their orbs for the arena to fall.
pub fn draw_late_call(resolver: &mut Resolver, side: SideId) {
    let board = resolver.board();
    let draws = rounds_until_draws(board) == Some(0) && !is_besieged(board, side);
    let Some(&wizard) = board.wizard(side).filter(|_| draws) else { return };
    let (ruleset, is_call) = (board.ruleset().clone(), |spell: &Spell| spell.calls().is_some());
    // It is drawn even if it is not kept, so that the dice do not betray the hand.
    let set = board.spell_set().map(String::from);
    let drawn = draw(&ruleset, set.as_deref(), wizard.creature, 1, is_call, resolver.chance);
    if !resolver.view(side).hand(&wizard).any(|spell| is_call(&ruleset[spell])) {
        drawn.into_iter().for_each(|spell| spells::learn(resolver, wizard.at, spell));
    }
}

/// What is left of `hand` when a wizard of this kind has paid for its army: an easy Call and another spell by turns.
pub fn traded(ruleset: &Ruleset, kind: CreatureId, hand: &[SpellId]) -> Vec<SpellId> {
    let fewer = usize::from(ruleset[kind].fewer_spells);
    hand.iter().copied().skip(fewer.div_ceil(2)).take(hand.len().saturating_sub(fewer)).collect()
}

/// Up to `count` different spells that are `wanted` and that `kind` may learn, each as likely as its frequency.
/// Those of the match's `set` are favoured as a school's are, and those of any other are left out.
pub fn draw(
    ruleset: &Ruleset,
    set: Option<&str>,
    kind: CreatureId,
    count: u8,
    wanted: impl Fn(&Spell) -> bool,
    chance: &mut dyn Chance,
) -> Vec<SpellId> {
    let learner = &ruleset[kind];
    let may_learn = |spell: &Spell| {
        (spell.who.kinds.is_empty() || spell.who.kinds.contains(&kind))
            && spell.who.level <= Some(learner.level())
            && (spell.set.is_none() || spell.set.as_deref() == set)
    };
    let tickets = |(id, spell): (SpellId, &Spell)| {
        let leaning =
            if learner.school.contains(&id) || spell.set.is_some() { ruleset.tuning.hand.school } else { 1 };
        (id, usize::from(spell.frequency) * usize::from(leaning))
    };
    let (mut deck, mut tickets): (Vec<SpellId>, Vec<usize>) = ruleset
        .spells()
        .filter(|(_, spell)| count > 0 && wanted(spell) && may_learn(spell))
        .map(tickets)
        .unzip();
    let draw_one = |_| {
        let winner = chance.raffle(&tickets)?;
        tickets.remove(winner);
        Some(deck.remove(winner))
    };
    (0..count).filter_map(draw_one).collect()
}
