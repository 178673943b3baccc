//! What each effect of a spell does once it has worked.

use super::target::spell_blow;
use crate::chance::{Odds, Stake};
use crate::content::{Effect, Spell, Terrain};
use crate::rules::deal;
use crate::rules::resolve::Resolver;
use crate::rules::{Cast, Cause, Event, Feature, Gait, Ground, Piece, Square, Stats};
use enumset::EnumSet;

impl Resolver<'_> {
    pub(super) fn work(&mut self, mut caster: Piece, cast: Cast, spell: &Spell) {
        let area = self.board().area(spell, caster.at, cast.to.unwrap_or(caster.at));
        for effect in &spell.effects {
            for &at in &area {
                // An earlier effect may have moved or changed the caster.
                caster = self.board().piece(caster.serial).copied().unwrap_or(caster);
                match self.board().piece_at(at).copied() {
                    Some(piece) if self.board().check_subject(&caster, spell, &piece).is_ok() => {
                        self.work_on_square(&caster, cast, effect, at);
                        self.work_on_piece(&caster, cast, spell, effect, &piece);
                    }
                    // A piece that the spell cannot touch does not shield the ground under it.
                    Some(_) if !matches!(effect, Effect::Terrain { .. }) => {}
                    _ => self.work_on_square(&caster, cast, effect, at),
                }
            }
        }
    }

    fn work_on_square(&mut self, caster: &Piece, cast: Cast, effect: &Effect, at: Square) {
        let board = self.board();
        match *effect {
            Effect::Summon { creature: Some(creature), traits } => {
                let recruit = Piece { at, ..board.recruit(caster, creature, traits) };
                if board.obstacle(&recruit, at).is_none() {
                    self.enlist(recruit, cast.illusion);
                }
            }
            Effect::Summon { creature: None, traits } => {
                if let Some(shade) = board.tiles[at].shade.filter(|_| !board.ruleset[cast.spell].copies()) {
                    let risen = Piece { at, proven: true, ..board.recruit(caster, shade.creature, traits) };
                    self.set_shade(at, None);
                    self.enlist(risen, false);
                }
            }
            Effect::Strike { attack, damage, missile } => {
                self.strike(spell_blow(caster, at, attack, damage, missile))
            }
            Effect::Terrain { put, clear, chance } => self.reshape(caster, at, put, clear, chance),
            Effect::Relocate if board.obstacle(caster, at).is_none() => {
                self.relocate(caster.at, at, Gait::Magic, 0)
            }
            _ => {}
        }
    }

    fn work_on_piece(&mut self, caster: &Piece, cast: Cast, spell: &Spell, effect: &Effect, piece: &Piece) {
        let is_enemy = !self.board().friendly(caster.side, piece.side);
        match *effect {
            Effect::Summon { creature: None, .. } if spell.copies() && !piece.wizard => {
                self.duplicate(caster, cast, spell, piece)
            }
            Effect::Modify(gains) => {
                self.change(piece, piece.stats.with(gains));
                self.align(piece.side, gains.alignment);
            }
            Effect::Convert { attack } if is_enemy && !piece.wizard => self.convert(caster, piece, attack),
            Effect::Dispel => self.change(piece, Stats::of(self.board().kind(piece))),
            Effect::Reveal if !piece.wizard => drop(self.test_reality(caster, piece)),
            Effect::Grant { spell, chosen, draw } => {
                let gift = cast.gift.filter(|&gift| chosen && self.spend(caster, gift));
                let ruleset = self.board().ruleset.clone();
                let drawn = deal::draw(&ruleset, draw, |_| true, self.chance);
                spell.into_iter().chain(gift).chain(drawn).for_each(|spell| self.learn(piece.at, spell));
            }
            _ => {}
        }
    }

    /// Brings a piece into play with the spells that its kind knows.
    fn enlist(&mut self, piece: Piece, illusion: bool) {
        let spells = self.board().kind(&piece).spells.clone();
        let Piece { at, stats, proven, serial, .. } = piece;
        self.emit(Event::Appeared { who: piece.who(), at, stats, magical: !spells.is_empty(), proven });
        let secrets = self.secrets(piece.side);
        secrets.hands.extend(spells.into_iter().map(|spell| (serial, spell)));
        secrets.illusions.extend(illusion.then_some(serial));
    }

    fn duplicate(&mut self, caster: &Piece, cast: Cast, spell: &Spell, piece: &Piece) {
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
            self.enlist(Piece { at, proven: original.proven, ..copy }, illusion);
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

    fn convert(&mut self, caster: &Piece, piece: &Piece, attack: u8) {
        if !self.test_reality(caster, piece) {
            return;
        }
        let (who, at) = (piece.who(), piece.at);
        let odds = self.board().contest(attack.into(), piece.stats.defence.into());
        if !self.chance.roll(Stake::Blow, odds) {
            return self.emit(Event::Resisted { who, at });
        }
        let hand: Vec<_> =
            self.secrets(piece.side).hand(piece.serial).map(|spell| (piece.serial, spell)).collect();
        self.secrets(piece.side).forget(piece.serial);
        self.secrets(caster.side).hands.extend(hand);
        self.emit(Event::Converted { who, at, side: caster.side });
    }

    fn change(&mut self, piece: &Piece, now: Stats) {
        if now != piece.stats {
            self.emit(Event::Changed { who: piece.who(), at: piece.at, was: piece.stats, now });
        }
    }

    fn reshape(
        &mut self,
        caster: &Piece,
        at: Square,
        put: Option<Terrain>,
        clear: EnumSet<Terrain>,
        chance: Option<u8>,
    ) {
        let tile = self.board().tiles[at];
        let ground = match tile.ground {
            Ground::Grass => Some(Terrain::Grass),
            Ground::Fire { .. } => Some(Terrain::Fire),
            Ground::Wall => Some(Terrain::Wall),
            Ground::Floor | Ground::Void => None,
        };
        let feature = tile.feature.map(|feature| match feature {
            Feature::Tree { .. } => Terrain::Tree,
            Feature::Mirkwood { .. } => Terrain::Mirkwood,
            Feature::Orb { .. } => Terrain::Orb,
        });
        let [ground, feature, shade] = [ground, feature, tile.shade.map(|_| Terrain::Shade)]
            .map(|terrain| terrain.is_some_and(|terrain| clear.contains(terrain)));
        let matters = ground || feature || shade || (put.is_some() && tile.is_free_ground());
        if !matters || chance.is_some_and(|percent| !self.chance.roll(Stake::Scenery, Odds::percent(percent)))
        {
            return;
        }
        if ground {
            self.set_ground(at, Ground::Floor);
        }
        if feature {
            self.set_feature(at, None);
        }
        if shade {
            self.set_shade(at, None);
        }
        if let Some(terrain) = put.filter(|_| self.board().tiles[at].is_free_ground()) {
            self.put(caster, at, terrain);
        }
    }

    fn put(&mut self, caster: &Piece, at: Square, terrain: Terrain) {
        let side = caster.side;
        let feature = match terrain {
            Terrain::Grass => return self.set_ground(at, Ground::Grass),
            Terrain::Fire => return self.light(at),
            Terrain::Wall => return self.set_ground(at, Ground::Wall),
            Terrain::Shade => return,
            Terrain::Tree => Feature::Tree { side },
            Terrain::Mirkwood => Feature::Mirkwood { asleep_until: Some(side) },
            Terrain::Orb => Feature::Orb { side },
        };
        self.set_ground(at, Ground::Floor);
        self.set_feature(at, Some(feature));
    }
}
