//! What a spell may be cast at.

use crate::content::{CreatureId, Damage, Effect, Filter, MissileKind, Spell, SpellId, TargetKind, Trait};
use crate::rules::check::require;
use crate::rules::{Blow, Board, Cast, Delivery, Ground, Obstacle, Piece, Refusal, Square, Stats, View};
use enumset::EnumSet;

impl View<'_> {
    pub(in crate::rules) fn check_cast(self, caster: &Piece, cast: Cast) -> Result<(), Refusal> {
        let board = self.board;
        let spell = &board.ruleset[cast.spell];
        let mut known = self.hand(caster).chain(board.powers(caster));
        require(known.any(|held| held == cast.spell), Refusal::NotInHand(cast.spell))?;
        self.check_ready(caster, cast.spell)?;
        require(!cast.illusion || spell.calls().is_some(), Refusal::NotACall)?;
        match (spell.gives(), cast.gift) {
            (true, Some(gift)) => self.check_gift(caster, cast.spell, gift)?,
            (true, None) => return Err(Refusal::NeedsGift),
            (false, gift) => require(gift.is_none(), Refusal::TakesNoGift)?,
        }
        let to = match (spell.target.kind, cast.to) {
            (TargetKind::Caster, None) => caster.at,
            (TargetKind::Caster, Some(_)) => return Err(Refusal::TakesNoTarget),
            (_, to) => to.ok_or(Refusal::NeedsTarget)?,
        };
        board.check_target(caster, spell, to)?;
        if let Some(item) = cast.item {
            require(spell.target.kind == TargetKind::Item, Refusal::TakesNoItem)?;
            require(board.items_at(to).contains(&item), Refusal::NotWorn)?;
        }
        let Some(place) = cast.place else { return Ok(()) };
        let copy = board.copy(caster, spell, to).ok_or(Refusal::TakesNoPlace)?;
        board.check_inside(place)?;
        require(board.steps(caster.at, place) == 1, Refusal::NotAdjacent)?;
        board.check_room(&copy, place)
    }

    /// Whether `caster` can hand over `gift` by casting `giving`.
    pub fn check_gift(self, caster: &Piece, giving: SpellId, gift: SpellId) -> Result<(), Refusal> {
        let held = self.hand(caster).filter(|&held| held == gift).count();
        require(held > 0, Refusal::NotInHand(gift))?;
        require(!self.board.ruleset[gift].reusable && (gift != giving || held > 1), Refusal::CannotGive(gift))
    }
}

impl Board {
    pub(in crate::rules) fn check_target(
        &self,
        caster: &Piece,
        spell: &Spell,
        to: Square,
    ) -> Result<(), Refusal> {
        let target = &spell.target;
        self.check_inside(to)?;
        let in_range = self.range(caster, spell).is_none_or(|range| self.within(caster.at, range, to));
        match target.kind {
            TargetKind::Caster => {}
            TargetKind::Beside => require(self.steps(caster.at, to) == 1, Refusal::NotAdjacent)?,
            _ => require(in_range, Refusal::OutOfRange)?,
        }
        let wrong = Refusal::WrongTarget(target.kind);
        match (target.kind, self.piece_at(to)) {
            (TargetKind::Shade, _) => require(self.tiles[to].shade.is_some(), wrong)?,
            (TargetKind::Item, _) if self.items_at(to).is_empty() => return Err(wrong),
            (TargetKind::Offensive | TargetKind::Defensive | TargetKind::Piece, None) => return Err(wrong),
            (TargetKind::Square | TargetKind::Beside | TargetKind::Caster, _) if target.area.is_some() => {}
            (_, Some(piece)) => self.check_subject(caster, spell, piece)?,
            (_, None) => {}
        }
        match target.kind {
            // An area finds the invisible too.
            TargetKind::Square if target.area.is_some() => self.check_eyes(caster, to)?,
            _ => self.check_aim(caster, to)?,
        }
        spell.effects.iter().try_for_each(|effect| self.check_effect(caster, spell, effect, to))?;
        if target.sight { self.check_sight(caster, to) } else { Ok(()) }
    }

    /// Whether `spell` can touch `piece`, as its target or in its area.
    pub(super) fn check_subject(&self, caster: &Piece, spell: &Spell, piece: &Piece) -> Result<(), Refusal> {
        let kind = spell.target.kind;
        let friendly = self.friendly(caster.side, piece.side);
        let wrong_side = kind == if friendly { TargetKind::Offensive } else { TargetKind::Defensive };
        require(!wrong_side, Refusal::WrongTarget(kind))?;
        let passes = |&filter: &Filter| match filter {
            Filter::Creature => !piece.wizard,
            Filter::Living => !piece.has(Trait::Undead),
            Filter::Undead => piece.has(Trait::Undead),
            Filter::Good => self.kind(piece).alignment > 0,
            Filter::Evil => self.kind(piece).alignment < 0,
        };
        spell
            .target
            .only
            .iter()
            .find(|filter| !passes(filter))
            .map_or(Ok(()), |filter| Err(Refusal::Unfit(filter)))
    }

    /// What an effect needs of the target square. An area is cast for better or worse.
    fn check_effect(
        &self,
        caster: &Piece,
        spell: &Spell,
        effect: &Effect,
        to: Square,
    ) -> Result<(), Refusal> {
        let is_wizard = self.piece_at(to).is_some_and(|piece| piece.wizard);
        match *effect {
            Effect::Terrain { put: Some(_), clear, .. } if clear.is_empty() => match spell.target.kind {
                TargetKind::Square | TargetKind::Beside => self.check_free_ground(to),
                _ => Ok(()),
            },
            Effect::Grant { chosen: true, .. } if to == caster.at => Err(Refusal::GiftToSelf),
            _ if spell.target.area.is_some() => Ok(()),
            Effect::Summon { creature: Some(creature), traits, .. } => {
                self.check_room(&self.recruit(caster, creature, traits), to)
            }
            Effect::Summon { .. } | Effect::Convert { .. } if is_wizard => {
                Err(Refusal::Unfit(Filter::Creature))
            }
            Effect::Summon { .. } if spell.copies() => {
                require(!self.places(caster, spell, to).is_empty(), Refusal::NoRoom)
            }
            Effect::Strike { damage, missile, .. } => {
                self.check_blow(&spell_blow(caster, to, 0, damage, missile))
            }
            Effect::Relocate | Effect::Push { .. } if to == caster.at => Err(Refusal::AlreadyThere),
            Effect::Relocate => self.check_room(caster, to),
            Effect::Push { .. } if spell.effects.len() == 1 => {
                require(!self.piece_at(to).is_some_and(|piece| self.is_anchored(piece)), Refusal::Anchored)
            }
            _ => Ok(()),
        }
    }

    fn check_free_ground(&self, at: Square) -> Result<(), Refusal> {
        let tile = &self.tiles[at];
        Err(Refusal::Blocked(match tile.feature {
            _ if tile.is_free_ground() => return Ok(()),
            _ if tile.is_occupied() => Obstacle::Piece,
            Some(feature) => feature.obstacle(),
            None if tile.shade.is_some() => Obstacle::Shade,
            None if tile.ground == Ground::Wall => Obstacle::Wall,
            None if tile.ground == Ground::Door => Obstacle::Door,
            None if tile.ground == Ground::Chasm => Obstacle::Chasm,
            None if tile.ground == Ground::Trap => Obstacle::Trap,
            None if tile.ground == Ground::Web => Obstacle::Web,
            None => Obstacle::Fire,
        }))
    }

    /// The piece that `caster` would summon, not yet on the board.
    pub(in crate::rules) fn recruit(
        &self,
        caster: &Piece,
        creature: CreatureId,
        traits: EnumSet<Trait>,
    ) -> Piece {
        let piece = self.newcomer(creature, caster.side, caster.at);
        let stats = Stats { traits: piece.stats.traits | traits, ..piece.stats };
        Piece { stats, lasting: stats, ..piece }
    }

    /// The copy that `spell` would make of the piece on `of`: what spells have given it for good, but not its hand or items.
    pub(super) fn copy(&self, caster: &Piece, spell: &Spell, of: Square) -> Option<Piece> {
        let original = self.piece_at(of).filter(|piece| spell.copies() && !piece.wizard)?;
        let added = spell.effects.iter().map(|effect| match *effect {
            Effect::Summon { creature: None, traits, .. } => traits,
            _ => EnumSet::new(),
        });
        let stats =
            Stats { traits: original.lasting.traits | added.sum::<EnumSet<Trait>>(), ..original.lasting };
        Some(Piece {
            stats,
            lasting: stats,
            turns: original.turns,
            ..self.newcomer(original.creature, caster.side, caster.at)
        })
    }

    /// Where a copy of the piece on `of` could stand, nearest to an enemy wizard first.
    pub fn places(&self, caster: &Piece, spell: &Spell, of: Square) -> Vec<Square> {
        let Some(copy) = self.copy(caster, spell, of) else { return Vec::new() };
        let enemies = self.enemies_of(caster.side).filter(|piece| piece.wizard);
        let mut places: Vec<Square> =
            self.space().neighbours(caster.at).filter(|&at| self.obstacle(&copy, at).is_none()).collect();
        places.sort_by_key(|&at| enemies.clone().map(|wizard| self.distance_squared(wizard.at, at)).min());
        places
    }
}

pub(super) fn spell_blow(
    caster: &Piece,
    at: Square,
    attack: u8,
    damage: Option<Damage>,
    missile: Option<MissileKind>,
) -> Blow {
    let damage = damage.or(missile.map(MissileKind::damage)).unwrap_or(Damage::Physical);
    Blow::by_piece(caster, at, attack, damage, missile.map_or(Delivery::Spell, Delivery::Missile))
}
