//! What each effect of a spell does once it has worked.

use super::casting::{Casting, Force};
use super::target::spell_blow;
use crate::chance::{Odds, Stake};
use crate::content::{Boost, Effect, Fading, Gains, Gear, Mark, Terrain};
use crate::formula::Formula;
use crate::rules::deal;
use crate::rules::resolve::Resolver;
use crate::rules::{
    Blow, Cause, Delivery, Event, Feature, Gait, Ground, Loss, Piece, SecretChange, Square, Stats, Tile, Who,
};
use enumset::EnumSet;

impl Resolver<'_> {
    pub(super) fn work(&mut self, casting: &mut Casting) {
        let (spell, from) = (casting.spell, casting.caster.at);
        let area = self.board().area(spell, &casting.ready(), casting.cast.to.unwrap_or(from));
        for effect in &spell.effects {
            if let Effect::Push { squares } = effect {
                self.thrust_all(casting, &area, squares);
                continue;
            }
            for &at in &area {
                // An earlier effect may have moved or changed the caster.
                casting.caster = self.board().piece(casting.caster.serial).copied().unwrap_or(casting.caster);
                match self.board().piece_at(at).copied() {
                    Some(piece) if self.board().check_subject(&casting.caster, spell, &piece).is_ok() => {
                        self.work_on_square(casting, effect, at);
                        self.work_on_piece(casting, effect, &piece);
                    }
                    // A piece that the spell cannot touch does not shield the ground under it.
                    Some(_) if !matches!(effect, Effect::Terrain { .. }) => {}
                    _ => self.work_on_square(casting, effect, at),
                }
            }
        }
        casting.cast.item = None;
        spell.backlash.iter().for_each(|effect| self.lash_back(casting, effect));
    }

    fn lash_back(&mut self, casting: &mut Casting, effect: &Effect) {
        let Some(&caster) = self.board().piece(casting.caster.serial) else { return };
        if let Effect::Strike { attack, damage, .. } = effect {
            let blow = spell_blow(&caster, caster.at, 0, *damage, None);
            self.strike_by_formula(
                casting,
                Blow { by: None, unseen: false, delivery: Delivery::Backlash, ..blow },
                attack,
            );
        } else {
            self.work_on_square(casting, effect, caster.at);
            self.work_on_piece(casting, effect, &caster);
        }
    }

    fn work_on_square(&mut self, casting: &Casting, effect: &Effect, at: Square) {
        let (board, caster) = (self.board(), &casting.caster);
        match *effect {
            Effect::Summon { creature: Some(creature), traits, ref duration } => {
                let recruit = Piece { at, ..board.recruit(caster, creature, traits) };
                if board.obstacle(&recruit, at).is_none() {
                    self.enlist(casting, recruit, duration, casting.cast.illusion);
                }
            }
            Effect::Summon { creature: None, traits, ref duration } => {
                if let Some(shade) = board.tiles[at].shade.filter(|_| !casting.spell.copies()) {
                    let risen = Piece { at, proven: true, ..board.recruit(caster, shade.creature, traits) };
                    self.set_shade(at, None);
                    self.enlist(casting, risen, duration, false);
                }
            }
            Effect::Strike { ref attack, damage, missile } => {
                self.strike_by_formula(casting, spell_blow(caster, at, 0, damage, missile), attack)
            }
            Effect::Terrain { put, clear, ref chance, ref duration } => {
                if let Some(terrain) = self.reshape(casting, at, put, clear, chance)
                    && let Some(turns) = self.roll_turns(casting, duration, Force::Full, caster)
                {
                    self.emit(Event::Fading(Fading { terrain, at: at.entry(), side: caster.side.0, turns }));
                }
            }
            Effect::Relocate if board.obstacle(caster, at).is_none() => {
                self.relocate(caster.at, at, Gait::Magic, 0)
            }
            _ => {}
        }
    }

    fn work_on_piece(&mut self, casting: &mut Casting, effect: &Effect, piece: &Piece) {
        if matches!(
            effect,
            Effect::Strike { .. }
                | Effect::Terrain { .. }
                | Effect::Relocate
                | Effect::Summon { creature: Some(_), .. }
        ) {
            return;
        }
        let Some(force) = self.saving_throw(casting, piece) else { return };
        let (casting, caster) = (&*casting, &casting.caster);
        let is_enemy = !self.board().friendly(caster.side, piece.side);
        match *effect {
            Effect::Heal { ref amount } => {
                let amount = self.roll(casting, amount, force).max(0);
                self.heal(piece, amount.unsigned_abs());
            }
            Effect::Modify(ref gains) => self.modify(casting, gains, force, piece),
            Effect::Status { status, ref duration } => {
                let turns = self.roll_turns(casting, duration, force, piece);
                // Half of for ever is no relief, so a save keeps such a status off altogether.
                if turns.is_some() || force == Force::Full {
                    self.afflict(piece, Mark { status: Some(status), turns, ..casting.mark() });
                }
            }
            // What follows cannot be halved.
            _ if force == Force::Half => {}
            Effect::Summon { ref duration, .. } if casting.spell.copies() && !piece.wizard => {
                self.duplicate(casting, piece, duration)
            }
            Effect::Convert { ref attack } if is_enemy && !piece.wizard => {
                self.convert(casting, piece, attack)
            }
            Effect::Dispel if casting.cast.item.is_some() => casting
                .gear(self.board(), piece)
                .into_iter()
                .for_each(|gear| self.unequip(piece, gear, Loss::Destroyed)),
            Effect::Dispel => {
                self.unmark(piece, |_, _| true);
                self.change(piece.at, Stats::of(self.board().kind(piece)));
            }
            Effect::Reveal if !piece.wizard => drop(self.test_reality(caster, piece)),
            Effect::Grant { spell, chosen, ref draw, item, ref level, ref duration } => {
                let gift = casting.cast.gift.filter(|&gift| chosen && self.spend(caster, gift));
                let (ruleset, count) =
                    (self.board().ruleset.clone(), self.roll(casting, draw, force).clamp(0, 20));
                let drawn = deal::draw(&ruleset, piece.creature, count as u8, |_| true, self.chance);
                spell.into_iter().chain(gift).chain(drawn).for_each(|spell| self.learn(piece.at, spell));
                if let Some(item) = item {
                    let level = upgrade(self.roll(casting, level, force));
                    let turns = self.roll_turns(casting, duration, force, piece);
                    self.equip(piece, Gear { level, turns, ..ruleset.gear(item) });
                }
            }
            _ => {}
        }
    }

    fn modify(&mut self, casting: &Casting, gains: &Gains, force: Force, piece: &Piece) {
        let [attack, defence, moves, alignment, level] =
            [&gains.attack, &gains.defence, &gains.moves, &gains.alignment, &gains.level]
                .map(|amount| self.roll(casting, amount, force).clamp(i8::MIN.into(), i8::MAX.into()) as i8);
        let boost = Boost { attack, defence, moves, traits: gains.traits };
        match self.roll_turns(casting, &gains.duration, force, piece) {
            _ if boost == Boost::default() => {}
            None => self.change(piece.at, piece.lasting.with(boost)),
            turns => self.afflict(piece, Mark { boost, turns, ..casting.mark() }),
        }
        if let Some(was) = casting.gear(self.board(), piece).filter(|_| level != 0) {
            let now = Gear { level: upgrade(i32::from(was.level) + i32::from(level)), ..was };
            self.emit(Event::Altered { who: piece.who(), at: piece.at, was, now });
        }
        self.align(piece.side, alignment);
    }

    fn enlist(&mut self, casting: &Casting, piece: Piece, duration: &Option<Formula>, illusion: bool) {
        let turns = self.roll_turns(casting, duration, Force::Full, &casting.caster).or(piece.turns);
        self.bring_in(Piece { turns, ..piece }, illusion);
    }

    /// Brings a piece into play with the spells that its kind knows and the items that it wears.
    pub(in crate::rules) fn bring_in(&mut self, piece: Piece, illusion: bool) {
        let ruleset = self.board().ruleset.clone();
        let (kind, Piece { at, stats, proven, turns, .. }) = (&ruleset[piece.creature], piece);
        self.emit(Event::Appeared {
            who: piece.who(),
            at,
            stats,
            magical: !kind.spells.is_empty(),
            proven,
            turns,
        });
        if illusion {
            self.emit(Event::Secret { who: piece.who(), at, change: SecretChange::Illusion });
        }
        kind.items.iter().for_each(|&item| self.equip(&piece, ruleset.gear(item)));
    }

    fn duplicate(&mut self, casting: &Casting, piece: &Piece, duration: &Option<Formula>) {
        let Casting { caster, cast, spell, .. } = casting;
        if !self.board().friendly(caster.side, piece.side) && !self.test_reality(caster, piece) {
            return;
        }
        // The copy of an ally's illusion is real, or its new owner would learn the ally's secret.
        let illusion = piece.side == caster.side && self.is_illusion(piece);
        let (board, of) = (self.board(), piece.at);
        let places = board.places(caster, spell, of);
        let place = cast.place.filter(|place| places.contains(place)).or(places.first().copied());
        if let (Some(at), Some(copy), Some(original)) =
            (place, board.copy(caster, spell, of), board.piece_at(of))
        {
            self.enlist(casting, Piece { at, proven: original.proven, ..copy }, duration, illusion);
        }
    }

    /// Destroys `piece` if it is an illusion and proves it if not. Says whether it was real.
    fn test_reality(&mut self, caster: &Piece, piece: &Piece) -> bool {
        let real = !self.is_illusion(piece);
        if real {
            self.emit(Event::Proven { who: piece.who(), at: piece.at });
        } else {
            self.kill(piece.at, Cause::Unmasked { by: caster.who() });
        }
        real
    }

    fn convert(&mut self, casting: &Casting, piece: &Piece, attack: &Formula) {
        let caster = &casting.caster;
        if !self.test_reality(caster, piece) {
            return;
        }
        let (who, at) = (piece.who(), piece.at);
        let odds =
            casting.odds(attack, |attack| self.board().contest(attack.into(), piece.stats.defence.into()));
        if !self.chance.roll(Stake::Blow, odds) {
            return self.emit(Event::Resisted { who, at });
        }
        let hand: Vec<_> = self.view(piece.side).hand(piece).collect();
        self.note_loss(piece);
        self.emit(Event::Converted { who, at, side: caster.side });
        let who = Who { side: caster.side, ..who };
        hand.into_iter()
            .for_each(|spell| self.emit(Event::Secret { who, at, change: SecretChange::Kept(spell) }));
    }

    /// Gives the terrain that it put, if any.
    fn reshape(
        &mut self,
        casting: &Casting,
        at: Square,
        put: Option<Terrain>,
        clear: EnumSet<Terrain>,
        chance: &Option<Formula>,
    ) -> Option<Terrain> {
        let tile = self.board().tiles[at];
        let cleared: EnumSet<Terrain> = clear.iter().filter(|&terrain| tile.has(terrain)).collect();
        // Only a chasm can open under a piece.
        let fits = |tile: Tile| tile.is_free_ground() || (put == Some(Terrain::Chasm) && tile.is_plain());
        let matters = !cleared.is_empty() || (put.is_some() && fits(tile));
        let odds = |percent| {
            Formula::odds(percent, &casting.variables, |percent| Odds::percent(percent.clamp(0, 100) as u8))
        };
        if !matters || chance.as_ref().is_some_and(|percent| !self.chance.roll(Stake::Scenery, odds(percent)))
        {
            return None;
        }
        cleared.iter().for_each(|terrain| self.clear(at, terrain));
        let put = put.filter(|_| fits(self.board().tiles[at]))?;
        let is_new = !self.board().tiles[at].has(put);
        self.put(&casting.caster, at, put);
        is_new.then_some(put)
    }

    /// Takes away `terrain`, which must be there.
    pub(in crate::rules) fn clear(&mut self, at: Square, terrain: Terrain) {
        let Tile { ground, feature, shade, .. } = self.board().tiles[at].without(terrain);
        self.set_shade(at, shade);
        self.set_feature(at, feature);
        self.set_ground(at, ground);
    }

    pub(in crate::rules) fn put(&mut self, caster: &Piece, at: Square, terrain: Terrain) {
        let side = caster.side;
        let feature = match terrain {
            Terrain::Grass => return self.set_ground(at, Ground::Grass),
            Terrain::Fire => return self.light(at),
            Terrain::Wall => return self.set_ground(at, Ground::Wall),
            Terrain::Door => return self.set_ground(at, Ground::Door),
            Terrain::Chasm => return self.set_ground(at, Ground::Chasm),
            Terrain::Trap => return self.set_ground(at, Ground::Trap),
            Terrain::Web => return self.set_ground(at, Ground::Web),
            Terrain::Shade => return,
            Terrain::Crystal => Feature::Crystal,
            Terrain::Tree => Feature::Tree { side },
            Terrain::Mirkwood => Feature::Mirkwood { asleep_until: Some(side) },
            Terrain::Orb => Feature::Orb { side, wear: Default::default() },
        };
        self.set_ground(at, Ground::Floor);
        self.set_feature(at, Some(feature));
    }
}

fn upgrade(level: i32) -> i8 {
    level.clamp((-Gear::MOST_LEVEL).into(), Gear::MOST_LEVEL.into()) as i8
}
