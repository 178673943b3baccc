//! One casting under way: its formulas, and the saving throws made against it.

use crate::chance::{Odds, Stake};
use crate::content::{Creature, Gear, ItemId, Mark, OnSave, Origin, SavingThrow, Spell, SpellId, TargetKind};
use crate::formula::{Formula, Variables};
use crate::rules::actions::abilities::Source;
use crate::rules::actions::combat::{self, harm, health, odds};
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::{durations, items};
use crate::rules::state::piece::Serial;
use crate::rules::{Blow, Board, Cast, Event, Patch, Piece, Reason, Square, Victim, View};

const LONGEST_DURATION: i32 = 99;

pub(super) struct Casting<'a> {
    pub caster: Piece,
    /// The terrain that the caster stands in for, if the ability is terrain's.
    pub patch: Option<Patch>,
    pub spell: &'a Spell,
    /// An ability has none.
    pub id: Option<SpellId>,
    pub to: Square,
    /// Whether what it summons is.
    pub illusion: bool,
    pub gift: Option<SpellId>,
    pub place: Option<Square>,
    /// There is one whenever the spell is aimed at an item.
    pub item: Option<ItemId>,
    /// The caster's, as it began to cast, and those of the piece that is being touched.
    pub variables: Variables,
    moves_left: u8,
    /// How each piece that has made its throw takes the spell, if at all.
    throws: Vec<(Serial, Option<Force>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Force {
    Full,
    Half,
}

pub(super) fn own_variables(view: View, piece: &Piece) -> Variables {
    variables(view.board, piece, view.hand(piece).count())
}

/// The value for `caster` of a formula that has no dice and no secrets, from 0 to 99.
#[inline]
pub(super) fn evaluate(board: &Board, caster: &Piece, formula: &Formula) -> u8 {
    formula.number().unwrap_or_else(|| formula.middling(&variables(board, caster, 0))).clamp(0, 99) as u8
}

fn variables(board: &Board, piece: &Piece, spells: usize) -> Variables {
    let kind = board.kind(piece);
    Variables::of([
        kind.level().into(),
        health::health(board, piece).into(),
        spells as i32,
        piece.moves_left.into(),
        piece.stats.attack.into(),
        piece.stats.defence.into(),
        piece.age.into(),
        kind.attributes.dexterity.into(),
        kind.attributes.intelligence.into(),
        kind.attributes.wisdom.into(),
        kind.attributes.charisma.into(),
        kind.attributes.luck.into(),
    ])
}

/// What the formula `attack` of `caster` comes to against `victim`, with any dice at their average.
pub fn usual_attack(board: &Board, caster: &Piece, victim: &Piece, attack: &Formula) -> u8 {
    power(attack.middling(&variables(board, caster, 0).aimed_at(variables(board, victim, 0))))
}

fn power(value: i32) -> u8 {
    value.clamp(0, Creature::MOST_POWER.into()) as u8
}

impl<'a> Casting<'a> {
    pub fn new(view: View, caster: Piece, cast: Cast, spell: &'a Spell) -> Casting<'a> {
        let bearer = cast.to.filter(|_| spell.target.kind == TargetKind::Item);
        let item = cast.item.or_else(|| items::items_at(view.board, bearer?).first().copied());
        let casting =
            Casting::of_ability(view, caster.into(), spell, cast.to.unwrap_or(caster.at), cast.illusion);
        Casting {
            caster: Piece { moves_left: 0, ..caster },
            id: Some(cast.spell),
            gift: cast.gift,
            place: cast.place,
            item,
            ..casting
        }
    }

    pub fn of_ability(
        view: View,
        source: Source,
        spell: &'a Spell,
        to: Square,
        illusion: bool,
    ) -> Casting<'a> {
        let Source { piece: caster, patch } = source;
        Casting {
            caster,
            patch,
            spell,
            id: None,
            to,
            illusion,
            gift: None,
            place: None,
            item: None,
            variables: own_variables(view, &caster),
            moves_left: caster.moves_left,
            throws: Vec::new(),
        }
    }

    pub fn source(&self) -> Source {
        Source { piece: self.caster, patch: self.patch }
    }

    /// The pieces in `area` that it can touch.
    pub fn subjects(&self, board: &Board, area: &[Square]) -> Vec<Piece> {
        let pieces = area.iter().filter_map(|&at| board.piece_at(at));
        pieces
            .filter(|piece| super::target::check_subject(board, &self.caster, self.spell, piece).is_ok())
            .copied()
            .collect()
    }

    /// Makes formulas read the numbers of the piece on `at` as the target's. With none there, each is 0.
    pub fn turn_to(&mut self, board: &Board, at: Square) {
        let target = board.piece_at(at).map_or(Variables::of([0; _]), |piece| variables(board, piece, 0));
        self.variables = self.variables.aimed_at(target);
    }

    /// The caster as it began to cast.
    pub fn ready(&self) -> Piece {
        Piece { moves_left: self.moves_left, ..self.caster }
    }

    /// The odds of something that depends on an attack, over every way that its dice can fall.
    pub fn odds(&self, attack: &Formula, odds: impl Fn(u8) -> Odds) -> Odds {
        attack.odds(&self.variables, |value| odds(power(value)))
    }

    /// A mark that does nothing but tell of this casting.
    pub fn mark(&self) -> Mark {
        let Piece { creature, side, at, .. } = self.caster;
        Mark {
            source: self.id.map(|spell| Origin { spell, creature, side: side.0, at: at.entry() }),
            ..Mark::default()
        }
    }

    /// The item that it is aimed at, if `piece` still wears it.
    pub fn gear(&self, board: &Board, piece: &Piece) -> Option<Gear> {
        board.worn(piece).find(|gear| Some(gear.item) == self.item)
    }

    /// The throw that `piece` may make, and the odds that it fails.
    fn throw(&self, board: &Board, piece: &Piece) -> Option<(&'a SavingThrow, Odds)> {
        let save = self.spell.save.as_ref().filter(|_| !self.source().is_friend(board, piece.side))?;
        Some((
            save,
            self.odds(&save.against, |power| odds::fails_save_odds(board, piece, power, save.damage)),
        ))
    }
}

pub(super) fn roll(resolver: &mut Resolver, casting: &Casting, amount: &Formula, force: Force) -> i32 {
    amount.roll(&casting.variables, resolver.chance) / if force == Force::Half { 2 } else { 1 }
}

/// The count to set for `duration`, which is at least one turn of `bearer`'s.
pub(super) fn roll_turns(
    resolver: &mut Resolver,
    casting: &Casting,
    duration: &Option<Formula>,
    force: Force,
    bearer: &Piece,
) -> Option<u8> {
    let turns = roll(resolver, casting, duration.as_ref()?, force).clamp(1, LONGEST_DURATION);
    Some(durations::count_for(resolver, bearer, turns as u8))
}

/// How `piece` takes the spell's effects other than blows, if at all. It throws once for all of them.
pub(super) fn saving_throw(resolver: &mut Resolver, casting: &mut Casting, piece: &Piece) -> Option<Force> {
    if let Some(&(_, force)) = casting.throws.iter().find(|(thrower, _)| *thrower == piece.serial) {
        return force;
    }
    let Some((save, odds)) = casting.throw(resolver.board(), piece) else { return Some(Force::Full) };
    let mut force = Some(Force::Full);
    if !resolver.chance.roll(Stake::Blow, odds) {
        let immune = save.is_void_against(piece);
        resolver.emit(Event::MadeSavingThrow { who: piece.who(), at: piece.at, immune });
        force = (save.effect == OnSave::Halves && !immune).then_some(Force::Half);
    }
    casting.throws.push((piece.serial, force));
    force
}

/// The dice of the attack and the victim's saving throw go into the odds of the blow, which are rolled once.
pub(super) fn strike_by_formula(resolver: &mut Resolver, casting: &Casting, blow: Blow, attack: &Formula) {
    let blow = Blow { attack: power(attack.middling(&casting.variables)), ..blow };
    let Some(blow) = casting.source().strikes(resolver.board(), blow) else { return };
    combat::strike_with(resolver, blow, |board, mut strike| {
        let hits = |share: u8| {
            let aimed = |attack: u8| combat::strike_for(board, &Blow { attack: attack / share, ..blow });
            casting.odds(attack, |attack| aimed(attack).map_or(Odds::NEVER, |strike| strike.odds))
        };
        if attack.has_dice() && strike.victim != Victim::Crystal {
            (strike.odds, strike.reasons) = (hits(1), strike.reasons | Reason::Dice);
        }
        if let Some(victim) = strike.piece(board)
            && let Some((save, fails)) = casting.throw(board, victim)
        {
            let halves = save.effect == OnSave::Halves && !save.is_void_against(victim);
            strike = harm::with_save(board, strike, fails, halves.then(|| hits(2)));
        }
        strike
    });
}

impl SavingThrow {
    fn is_void_against(&self, piece: &Piece) -> bool {
        self.damage.is_some_and(|damage| piece.wards.immune.contains(damage))
    }
}
