//! What each effect of a spell does once it has worked.

use super::casting::{self, Casting, Force};
use super::target::{self, spell_blow};
use super::{scatter, thrust};
use crate::chance::{Odds, Stake};
use crate::content::{Bearer, Boost, Effect, Fading, Gear, Mark, Spell, StatChanges, Terrain, Trigger};
use crate::formula::Formula;
use crate::rules::actions::abilities::{self, Source};
use crate::rules::actions::combat::{health, odds};
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::terrain;
use crate::rules::actions::{deal, ending, items, movement, spells, statuses};
use crate::rules::{
    Blow, Cause, Delivery, Event, Feature, Gait, Ground, Loss, Patch, Piece, SecretChange, SideId, Square,
    Stats, Tile, Who,
};
use std::collections::BTreeSet;

/// `illusion` is whether its bearer is one, as what it summons then is.
pub(in crate::rules) fn apply_ability(
    resolver: &mut Resolver,
    source: Source,
    spell: &Spell,
    to: Square,
    illusion: bool,
) {
    let mut casting = Casting::of_ability(resolver.view(source.piece.side), source, spell, to, illusion);
    apply_all(resolver, &mut casting);
}

pub(super) fn apply_all(resolver: &mut Resolver, casting: &mut Casting) {
    let spell = casting.spell;
    let area = spells::area(resolver.board(), spell, &casting.ready(), casting.to);
    for effect in &spell.effects {
        casting.turn_to(resolver.board(), casting.to);
        match effect {
            Effect::Push { squares } => thrust::thrust_all(resolver, casting, &area, squares),
            Effect::Relocate { to: Some(to), within } => {
                scatter::scatter(resolver, casting, &area, *to, within)
            }
            Effect::Summon { count: Some(count), .. } => {
                summon_several(resolver, casting, effect, &area, count)
            }
            _ => apply_to_area(resolver, casting, effect, &area),
        }
    }
    casting.item = None;
    casting.turn_to(resolver.board(), casting.to);
    spell.backlash.iter().for_each(|effect| apply_backlash(resolver, casting, effect));
}

/// They take the free squares nearest to the target: within the area if there is one, and else within two steps.
fn summon_several(
    resolver: &mut Resolver,
    casting: &Casting,
    effect: &Effect,
    area: &[Square],
    count: &Formula,
) {
    let count = casting::roll(resolver, casting, count, Force::Full).clamp(0, 24) as usize;
    let (board, wanted) = (resolver.board(), resolver.board().pieces().len() + count);
    let mut places = if casting.spell.target.area.is_some() {
        area.to_vec()
    } else {
        board.tiles().around(casting.to, 2).collect()
    };
    places.sort_by_cached_key(|&at| board.distance_squared(at, casting.to));
    for at in places {
        if resolver.board().pieces().len() < wanted {
            apply_to_square(resolver, casting, effect, at);
        }
    }
}

fn apply_to_area(resolver: &mut Resolver, casting: &mut Casting, effect: &Effect, area: &[Square]) {
    let spell = casting.spell;
    for &at in area {
        casting.turn_to(resolver.board(), at);
        // An earlier effect may have moved or changed the caster.
        casting.caster = resolver.board().piece(casting.caster.serial).copied().unwrap_or(casting.caster);
        match resolver.board().piece_at(at).copied() {
            Some(piece)
                if target::check_subject(resolver.board(), &casting.caster, spell, &piece).is_ok() =>
            {
                apply_to_square(resolver, casting, effect, at);
                apply_to_piece(resolver, casting, effect, &piece);
            }
            // A piece that the spell cannot touch does not shield the ground under it.
            Some(_) if !matches!(effect, Effect::Terrain { .. }) => {}
            _ => apply_to_square(resolver, casting, effect, at),
        }
    }
}

fn apply_backlash(resolver: &mut Resolver, casting: &mut Casting, effect: &Effect) {
    let Some(&caster) = resolver.board().piece(casting.caster.serial) else { return };
    if let Effect::Strike { attack, damage, .. } = effect {
        let blow = spell_blow(&caster, caster.at, 0, *damage, None);
        casting::strike_by_formula(
            resolver,
            casting,
            Blow { by: None, unseen: false, delivery: Delivery::Backlash, ..blow },
            attack,
        );
    } else {
        apply_to_square(resolver, casting, effect, caster.at);
        apply_to_piece(resolver, casting, effect, &caster);
    }
}

fn apply_to_square(resolver: &mut Resolver, casting: &Casting, effect: &Effect, at: Square) {
    let (board, caster) = (resolver.board(), &casting.caster);
    match *effect {
        Effect::Summon { creature: Some(creature), traits, ref duration, .. } => {
            let recruit = Piece { at, ..target::recruit(board, caster, creature, traits) };
            if movement::obstacle(board, &recruit, at).is_none() {
                enlist(resolver, casting, recruit, duration, casting.illusion);
            }
        }
        Effect::Summon { creature: None, traits, ref duration, .. } => {
            if let Some(shade) = board.tiles()[at].shade.filter(|_| !casting.spell.copies()) {
                let risen =
                    Piece { at, proven: true, ..target::recruit(board, caster, shade.creature, traits) };
                resolver.set_shade(at, None);
                enlist(resolver, casting, risen, duration, false);
            }
        }
        Effect::Strike { ref attack, damage, missile } => {
            casting::strike_by_formula(resolver, casting, spell_blow(caster, at, 0, damage, missile), attack)
        }
        Effect::Terrain { put, ref clear, ref chance, ref duration } => {
            if let Some(terrain) = reshape(resolver, casting, at, put, clear, chance)
                && let Some(turns) = casting::roll_turns(resolver, casting, duration, Force::Full, caster)
            {
                resolver.emit(Event::Fading(Fading { terrain, at: at.entry(), side: caster.side.0, turns }));
            }
        }
        Effect::Relocate { to: None, .. }
            if board.piece(caster.serial).is_some() && movement::obstacle(board, caster, at).is_none() =>
        {
            resolver.relocate(caster.at, at, Gait::Magic, 0)
        }
        // They are named, here and below, so that a new effect cannot compile and do nothing.
        Effect::Relocate { .. }
        | Effect::Heal { .. }
        | Effect::Modify(_)
        | Effect::Status { .. }
        | Effect::Push { .. }
        | Effect::Convert { .. }
        | Effect::Dispel
        | Effect::Reveal
        | Effect::Grant { .. } => {}
    }
}

fn apply_to_piece(resolver: &mut Resolver, casting: &mut Casting, effect: &Effect, piece: &Piece) {
    // These work on the square, so the piece makes no saving throw against them.
    if matches!(
        effect,
        Effect::Strike { .. }
            | Effect::Terrain { .. }
            | Effect::Relocate { .. }
            | Effect::Summon { creature: Some(_), .. }
    ) {
        return;
    }
    let Some(force) = casting::saving_throw(resolver, casting, piece) else { return };
    let (casting, caster) = (&*casting, &casting.caster);
    let is_enemy = !resolver.board().friendly(caster.side, piece.side);
    match *effect {
        Effect::Heal { ref amount } => {
            let amount = casting::roll(resolver, casting, amount, force).max(0);
            health::heal(resolver, piece, amount.unsigned_abs());
        }
        Effect::Modify(ref gains) => modify(resolver, casting, gains, force, piece),
        Effect::Status { status, ref duration } => {
            let turns = casting::roll_turns(resolver, casting, duration, force, piece);
            // Half of for ever is no relief, so a save keeps such a status off altogether.
            if turns.is_some() || force == Force::Full {
                statuses::afflict(resolver, piece, Mark { status: Some(status), turns, ..casting.mark() });
            }
        }
        // What follows cannot be halved.
        _ if force == Force::Half => {}
        Effect::Summon { ref duration, .. } if casting.spell.copies() && !piece.wizard => {
            duplicate(resolver, casting, piece, duration)
        }
        Effect::Convert { ref attack } if is_enemy && !piece.wizard => {
            convert(resolver, casting, piece, attack)
        }
        Effect::Dispel if casting.item.is_some() => casting
            .gear(resolver.board(), piece)
            .into_iter()
            .for_each(|gear| items::unequip(resolver, piece, gear, Loss::Destroyed)),
        Effect::Dispel => {
            statuses::unmark(resolver, piece, |_, _| true);
            statuses::change(resolver, piece.at, Stats::of(resolver.board().kind(piece)));
        }
        Effect::Reveal => {
            let suspect = *resolver.board().mount_at(piece.at).unwrap_or(piece);
            // What looks over an area every round would otherwise tell the same news each time.
            let is_old_news = suspect.proven && casting.spell.target.area.is_some();
            if !suspect.wizard && !is_old_news {
                test_reality(resolver, caster, &suspect);
            }
        }
        Effect::Grant { spell, chosen, ref draw, item, ref level, ref duration } => {
            let gift = casting.gift.filter(|&gift| chosen && spells::spend(resolver, caster, gift));
            let (ruleset, count) = (
                resolver.board().ruleset().clone(),
                casting::roll(resolver, casting, draw, force).clamp(0, 20),
            );
            let set = resolver.board().spell_set().map(String::from);
            let drawn =
                deal::draw(&ruleset, set.as_deref(), piece.creature, count as u8, |_| true, resolver.chance);
            spell
                .into_iter()
                .chain(gift)
                .chain(drawn)
                .for_each(|spell| spells::learn(resolver, piece.at, spell));
            if let Some(item) = item {
                let level = upgrade(casting::roll(resolver, casting, level, force));
                let turns = casting::roll_turns(resolver, casting, duration, force, piece);
                items::equip(resolver, piece, Gear { level, turns, ..ruleset.gear(item) });
            }
        }
        Effect::Summon { .. }
        | Effect::Strike { .. }
        | Effect::Terrain { .. }
        | Effect::Relocate { .. }
        | Effect::Push { .. }
        | Effect::Convert { .. } => {}
    }
}

fn modify(resolver: &mut Resolver, casting: &Casting, gains: &StatChanges, force: Force, piece: &Piece) {
    let [attack, defence, moves, alignment, level] =
        [&gains.attack, &gains.defence, &gains.moves, &gains.alignment, &gains.level].map(|amount| {
            casting::roll(resolver, casting, amount, force).clamp(i8::MIN.into(), i8::MAX.into()) as i8
        });
    let boost = Boost { attack, defence, moves, traits: gains.traits };
    match casting::roll_turns(resolver, casting, &gains.duration, force, piece) {
        _ if boost == Boost::default() => {}
        None => statuses::change(resolver, piece.at, piece.lasting.with(boost)),
        turns => statuses::afflict(resolver, piece, Mark { boost, turns, ..casting.mark() }),
    }
    if let Some(was) = casting.gear(resolver.board(), piece).filter(|_| level != 0) {
        let now = Gear { level: upgrade(i32::from(was.level) + i32::from(level)), ..was };
        resolver.emit(Event::Altered { who: piece.who(), at: piece.at, was, now });
    }
    resolver.align(piece.side, alignment);
}

fn enlist(
    resolver: &mut Resolver,
    casting: &Casting,
    piece: Piece,
    duration: &Option<Formula>,
    illusion: bool,
) {
    let turns =
        casting::roll_turns(resolver, casting, duration, Force::Full, &casting.caster).or(piece.turns);
    bring_in(resolver, Piece { turns, ..piece }, illusion);
}

/// Brings a piece into play with the spells that its kind knows and the items that it wears.
pub fn bring_in(resolver: &mut Resolver, piece: Piece, illusion: bool) {
    let ruleset = resolver.board().ruleset().clone();
    let (kind, Piece { at, stats, proven, turns, .. }) = (&ruleset[piece.creature], piece);
    resolver.emit(Event::Appeared {
        who: piece.who(),
        at,
        stats,
        magical: !kind.spells.is_empty(),
        proven,
        turns,
    });
    if illusion {
        resolver.emit(Event::Secret { who: piece.who(), at, change: SecretChange::Illusion });
    }
    abilities::arrive(resolver, Bearer::Creature(piece.creature), &piece);
    abilities::stir(resolver, Trigger::Enter, at, Some(&piece));
    kind.items.iter().for_each(|&item| items::equip(resolver, &piece, ruleset.gear(item)));
}

fn duplicate(resolver: &mut Resolver, casting: &Casting, piece: &Piece, duration: &Option<Formula>) {
    let Casting { caster, spell, .. } = casting;
    if !resolver.board().friendly(caster.side, piece.side) && !test_reality(resolver, caster, piece) {
        return;
    }
    // The copy of an ally's illusion is real, or its new owner would learn the ally's secret.
    let illusion = piece.side == caster.side && resolver.is_illusion(piece);
    let (board, of) = (resolver.board(), piece.at);
    let places = target::places(board, caster, spell, of);
    let place = casting.place.filter(|place| places.contains(place)).or(places.first().copied());
    if let (Some(at), Some(copy), Some(original)) =
        (place, target::copy(board, caster, spell, of), board.piece_at(of))
    {
        enlist(resolver, casting, Piece { at, proven: original.proven, ..copy }, duration, illusion);
    }
}

/// Destroys `piece` if it is an illusion and proves it if not. Says whether it was real.
fn test_reality(resolver: &mut Resolver, caster: &Piece, piece: &Piece) -> bool {
    let real = !resolver.is_illusion(piece);
    if real {
        resolver.emit(Event::Proven { who: piece.who(), at: piece.at });
    } else {
        ending::slay(resolver, piece, Cause::Unmasked { by: caster.who() }, None);
    }
    real
}

fn convert(resolver: &mut Resolver, casting: &Casting, piece: &Piece, attack: &Formula) {
    let caster = &casting.caster;
    if !test_reality(resolver, caster, piece) {
        return;
    }
    let (who, at) = (piece.who(), piece.at);
    let odds = casting
        .odds(attack, |attack| odds::contest(resolver.board(), attack.into(), piece.stats.defence.into()));
    if !resolver.chance.roll(Stake::Blow, odds) {
        return resolver.emit(Event::Resisted { who, at });
    }
    let hand: Vec<_> = resolver.view(piece.side).hand(piece).collect();
    ending::note_loss(resolver, piece);
    resolver.emit(Event::Converted { who, at, side: caster.side });
    let who = Who { side: caster.side, ..who };
    hand.into_iter()
        .for_each(|spell| resolver.emit(Event::Secret { who, at, change: SecretChange::Kept(spell) }));
}

/// Gives the terrain that it put, if any.
fn reshape(
    resolver: &mut Resolver,
    casting: &Casting,
    at: Square,
    put: Option<Terrain>,
    clear: &BTreeSet<Terrain>,
    chance: &Option<Formula>,
) -> Option<Terrain> {
    let tile = resolver.board().tiles()[at];
    let cleared: Vec<Terrain> = clear.iter().copied().filter(|&terrain| tile.has(terrain)).collect();
    // Only a chasm can open under a piece.
    let fits = |tile: Tile| tile.is_free_ground() || (put == Some(Terrain::Chasm) && tile.is_plain());
    let matters = !cleared.is_empty() || (put.is_some() && fits(tile));
    let odds = |percent| {
        Formula::odds(percent, &casting.variables, |percent| Odds::percent(percent.clamp(0, 100) as u8))
    };
    if !matters || chance.as_ref().is_some_and(|percent| !resolver.chance.roll(Stake::Scenery, odds(percent)))
    {
        return None;
    }
    cleared.into_iter().for_each(|terrain| self::clear(resolver, at, terrain));
    let put = put.filter(|_| fits(resolver.board().tiles()[at]))?;
    let is_new = !resolver.board().tiles()[at].has(put);
    match (put, casting.patch) {
        // What nobody's terrain puts is nobody's too.
        (Terrain::Described(terrain), Some(Patch { side, .. })) => {
            terrain::plant(resolver, at, Patch { terrain, side })
        }
        _ => self::put(resolver, casting.caster.side, at, put),
    }
    is_new.then_some(put)
}

/// Takes away `terrain`, which must be there.
pub fn clear(resolver: &mut Resolver, at: Square, terrain: Terrain) {
    let Tile { ground, feature, shade, .. } = resolver.board().tiles()[at].without(terrain);
    resolver.set_shade(at, shade);
    resolver.set_feature(at, feature);
    resolver.set_ground(at, ground);
}

pub fn put(resolver: &mut Resolver, side: SideId, at: Square, terrain: Terrain) {
    let feature = match terrain {
        Terrain::Grass => return resolver.set_ground(at, Ground::Grass),
        Terrain::Fire => return resolver.light(at),
        Terrain::Wall => return resolver.set_ground(at, Ground::Wall),
        Terrain::Door => return resolver.set_ground(at, Ground::Door),
        Terrain::Chasm => return resolver.set_ground(at, Ground::Chasm),
        Terrain::Trap => return resolver.set_ground(at, Ground::Trap),
        Terrain::Web => return resolver.set_ground(at, Ground::Web),
        Terrain::Shade => return,
        Terrain::Described(terrain) => {
            return terrain::plant(resolver, at, Patch { terrain, side: Some(side) });
        }
        Terrain::Crystal => Feature::Crystal,
        Terrain::Tree => Feature::Tree { side },
        Terrain::Mirkwood => Feature::Mirkwood { asleep_until: Some(side) },
        Terrain::Orb => Feature::Orb { side, wear: Default::default() },
    };
    resolver.set_ground(at, Ground::Floor);
    resolver.set_feature(at, Some(feature));
}

fn upgrade(level: i32) -> i8 {
    level.clamp((-Gear::MOST_LEVEL).into(), Gear::MOST_LEVEL.into()) as i8
}
