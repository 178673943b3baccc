//! One blow. Swords, missiles, spells, fire and mirkwoods all strike through here.
//!
//! Among the rules, only this module asks which [`Combat`](crate::content::Combat) style is in play. `Options::combat` and
//! `Position::combat` choose it. The rest of the game gets data, which is
//! empty or `None` where a style has no such thing:
//!
//! - `style::gauges` are a piece's bars, and `style::life` the one that damage comes off; `text::word` names a
//!   gauge's measure. `Piece::body` says whether it is dying, guarding or recovering.
//! - `Event::Hurt` follows a `Struck` that hit, and carries the damage. `Event::Healed` and `Event::Guarded` tell
//!   of the rest.
//! - `Forecast::odds`, `Forecast::damage` and `Forecast::kills` are the chance to hit, the range of damage and the
//!   chance to kill. Each [`Strike`] has its own `harm`, and its blow has the aim that it took.
//! - `duel::aims` are the aims for `Command::aimed`; with none, a blow takes the best. `duel::guards` and
//!   `duel::helps` are a piece's other commands. `wounds::missile` is its missile, unless that has run out.
//! - `Combat::numbers` are a creature's derived numbers, each with the field of its file that overrides it.
//! - `text::explain_combat` explains a style, and `Combat::has_dungeon` says whether its arenas have more terrain.

pub mod blast;
pub mod duel;
pub mod harm;
pub mod health;
pub mod odds;
pub mod orbs;
pub mod style;
pub mod wounds;

pub use health::Body;
pub use style::{Gauge, StyleRule};

use self::harm::Harm;
use super::check::require;
use super::resolve::Resolver;
use super::{abilities, movement, statuses, terrain};
use crate::chance::{Odds, Stake};
use crate::content::{
    Condition, Damage, Half, ItemId, Missile, MissileKind, StatusId, TerrainId, Trait, Trigger,
};
use crate::rules::{Board, Cause, Event, Feature, Patch, Piece, Refusal, SideId, Square, Tile, Who};
use enumset::{EnumSet, EnumSetType};
use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    Hand,
    /// Hand to hand, from the air.
    Dive,
    Spell,
    Fire,
    Mirkwood,
    Status(StatusId),
    Backlash,
    Trap,
    Blast,
    Terrain(TerrainId),
    #[serde(untagged)]
    Missile(MissileKind),
}

impl Delivery {
    /// A status or terrain goes in a field of its own, so that `delivery` is always one word.
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        if let Delivery::Status(status) = self {
            fields.serialize_entry("delivery", "status")?;
            fields.serialize_entry("status", status)?;
        } else if let Delivery::Terrain(terrain) = self {
            fields.serialize_entry("delivery", "terrain")?;
            fields.serialize_entry("terrain", terrain)?;
        } else {
            fields.serialize_entry("delivery", self)?;
        }
        fields.end()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Delivery, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Fields {
            Status { status: StatusId },
            Terrain { terrain: TerrainId },
            Other { delivery: Delivery },
        }
        Ok(match Fields::deserialize(deserializer)? {
            Fields::Status { status } => Delivery::Status(status),
            Fields::Terrain { terrain } => Delivery::Terrain(terrain),
            Fields::Other { delivery } => delivery,
        })
    }

    fn burns(self) -> bool {
        matches!(self, Delivery::Missile(kind) if kind.burns())
    }

    fn is_stopped_by_trees(self) -> bool {
        !matches!(
            self,
            Delivery::Spell
                | Delivery::Fire
                | Delivery::Status(_)
                | Delivery::Backlash
                | Delivery::Trap
                | Delivery::Terrain(_)
        )
    }

    /// Whether it comes from outside a rider, so that the mount takes it.
    fn finds_a_mount(self) -> bool {
        !matches!(self, Delivery::Status(_) | Delivery::Backlash)
    }
}

/// The half of the body that strikes, and the half that it strikes at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Aim {
    pub with: Half,
    pub at: Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    /// Nobody, for terrain, statuses and backlash.
    pub by: Option<Who>,
    pub from: Square,
    pub at: Square,
    pub attack: u8,
    pub damage: Damage,
    #[serde(flatten, serialize_with = "Delivery::write", deserialize_with = "Delivery::read")]
    pub delivery: Delivery,
    /// Whether it is a living creature's own hand, which cannot touch the undead.
    #[serde(skip)]
    pub(in crate::rules) mortal: bool,
    /// Whether the striker is invisible.
    #[serde(skip)]
    pub(in crate::rules) unseen: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<ItemId>,
    /// In a [`Strike`], the aim that it took, if the style has aims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<Aim>,
    /// Whether it is what a piercing or bursting missile does beyond its target.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub splash: bool,
    /// Whether it is the striker's own missile, and no spell's.
    #[serde(skip)]
    pub(in crate::rules) fired: bool,
    #[serde(skip)]
    pub(in crate::rules) striker: Body,
}

impl Blow {
    pub fn by_hand(piece: &Piece, at: Square) -> Blow {
        let blow = Blow::by_piece(piece, at, piece.stats.attack, Damage::Physical, Delivery::Hand);
        Blow { mortal: !piece.has(Trait::Undead), weapon: piece.weapon, ..blow }
    }

    fn is_by_hand(&self) -> bool {
        matches!(self.delivery, Delivery::Hand | Delivery::Dive)
    }

    /// Whether a piece strikes it with no magic.
    fn is_bodily(&self) -> bool {
        self.by.is_some() && (self.fired || self.is_by_hand())
    }

    /// What its victim dies of.
    fn cause(&self) -> Cause {
        match (self.by, self.delivery) {
            (Some(by), _) => Cause::Slain { by },
            (_, Delivery::Fire) => Cause::Fire,
            (_, Delivery::Status(status)) => Cause::Succumbed { status },
            (_, Delivery::Backlash) => Cause::Backlash,
            (_, Delivery::Trap) => Cause::Trap,
            (_, Delivery::Blast) => Cause::Blast,
            (_, Delivery::Terrain(terrain)) => Cause::Terrain { terrain },
            _ => Cause::Mirkwood,
        }
    }

    pub(in crate::rules) fn by_dive(piece: &Piece, at: Square) -> Blow {
        Blow { delivery: Delivery::Dive, ..Blow::by_hand(piece, at) }
    }

    pub fn by_missile(piece: &Piece, at: Square, missile: Missile) -> Blow {
        let blow =
            Blow::by_piece(piece, at, missile.attack, missile.damage(), Delivery::Missile(missile.kind));
        Blow { fired: true, ..blow }
    }

    pub(in crate::rules) fn by_piece(
        piece: &Piece,
        at: Square,
        attack: u8,
        damage: Damage,
        delivery: Delivery,
    ) -> Blow {
        let blow = Blow::by_nobody(piece.at, at, attack, damage, delivery);
        Blow { by: Some(piece.who()), unseen: piece.is(Condition::Invisible), striker: piece.body, ..blow }
    }

    pub(in crate::rules) fn by_nobody(
        from: Square,
        at: Square,
        attack: u8,
        damage: Damage,
        delivery: Delivery,
    ) -> Blow {
        Blow {
            by: None,
            from,
            at,
            attack,
            damage,
            delivery,
            mortal: false,
            unseen: false,
            weapon: None,
            aim: None,
            splash: false,
            fired: false,
            striker: Body::default(),
        }
    }
}

/// What a blow lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Victim {
    Piece(Who),
    Tree {
        side: SideId,
    },
    Mirkwood,
    Crystal,
    #[serde(rename = "terrain")]
    Patch(Patch),
}

/// Why a blow's odds are not simply attack against defence.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// A tree takes the blow that was aimed at the piece in it.
    Sheltered,
    /// A fireball destroys a tree or mirkwood outright.
    Kindling,
    Immune,
    Resistant,
    Vulnerable,
    Orb,
    /// The striker is invisible, or the victim helpless.
    Surprise,
    /// The attack is a roll, and the odds count every way that it can fall.
    Dice,
    /// The odds count the victim's saving throw.
    Save,
    /// A mount takes the blow that was aimed at its rider.
    Mount,
}

/// A blow that has found its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strike {
    #[serde(flatten)]
    pub blow: Blow,
    pub victim: Victim,
    /// Before `reasons` are counted.
    pub defence: u8,
    pub odds: Odds,
    pub reasons: EnumSet<Reason>,
    /// What the victim's orb multiplies its defence by, where one roll decides all.
    #[serde(skip)]
    pub orb_factor: u8,
    /// There is none where one hit kills or fells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
}

/// What `blow` would land on and its odds, or why it cannot be struck.
pub fn strike_for(board: &Board, blow: &Blow) -> Result<Strike, Refusal> {
    Ok(match recipient(board, blow)? {
        Recipient::Terrain(Victim::Crystal, defence) => Strike {
            odds: Odds::CERTAIN,
            reasons: EnumSet::new(),
            ..odds::strike_on_wood(board, blow, Victim::Crystal, defence)
        },
        Recipient::Terrain(victim, defence) => odds::strike_on_wood(board, blow, victim, defence),
        Recipient::Piece(piece) => odds::strike_on_piece(board, blow, piece),
        Recipient::Mount(mount) => {
            let strike = odds::strike_on_piece(board, blow, mount);
            Strike { reasons: strike.reasons | Reason::Mount, ..strike }
        }
    })
}

/// What a blow falls on.
enum Recipient<'a> {
    /// With its defence.
    Terrain(Victim, u8),
    Piece(&'a Piece),
    Mount(&'a Piece),
}

#[inline]
fn recipient<'a>(board: &'a Board, blow: &Blow) -> Result<Recipient<'a>, Refusal> {
    let piece = board.piece_at(blow.at);
    let is_friend = |side| blow.by.is_some_and(|by| board.friendly(by.side, side));
    require(!piece.is_some_and(|piece| is_friend(piece.side)), Refusal::Friendly)?;
    let terrain = &board.ruleset().tuning.terrain;
    match (board.tiles()[blow.at].feature, piece) {
        (Some(Feature::Tree { side }), _) if piece.is_none() || blow.delivery.is_stopped_by_trees() => {
            require(piece.is_some() || !is_friend(side) || blow.delivery.burns(), Refusal::Friendly)?;
            Ok(Recipient::Terrain(Victim::Tree { side }, terrain.tree_defence))
        }
        (Some(Feature::Mirkwood { .. }), _) => {
            Ok(Recipient::Terrain(Victim::Mirkwood, terrain.mirkwood_defence))
        }
        (Some(Feature::Patch(patch)), _) if takes_the_blow(board, blow, patch, piece) => {
            let kind = &board.ruleset()[patch.terrain];
            require(
                piece.is_some() || kind.shelters.is_none() || !patch.side.is_some_and(is_friend),
                Refusal::Friendly,
            )?;
            Ok(Recipient::Terrain(Victim::Patch(patch), kind.defence.unwrap_or(0)))
        }
        (Some(Feature::Crystal), _) => Ok(Recipient::Terrain(Victim::Crystal, 0)),
        (_, Some(piece)) => {
            let mount = board.mount_at(blow.at).filter(|_| blow.delivery.finds_a_mount());
            let victim = mount.unwrap_or(piece);
            require(!(blow.mortal && victim.has(Trait::Undead)), Refusal::Undead)?;
            Ok(mount.map_or(Recipient::Piece(piece), Recipient::Mount))
        }
        (_, None) => Err(Refusal::NothingToStrike),
    }
}

/// Whether `blow` lands on `patch`, and not on the `piece` in it.
fn takes_the_blow(board: &Board, blow: &Blow, patch: Patch, piece: Option<&Piece>) -> bool {
    let kind = &board.ruleset()[patch.terrain];
    match piece {
        Some(piece) => blow.delivery.is_stopped_by_trees() && terrain::shelters(board, patch, piece),
        None => kind.defence.is_some() || (kind.burns && blow.delivery.burns()),
    }
}

impl Strike {
    /// The piece that it is aimed at, which may be a mount.
    pub fn piece<'a>(&self, board: &'a Board) -> Option<&'a Piece> {
        if let Victim::Piece(who) = self.victim { board.named_at(self.blow.at, who) } else { None }
    }
}

pub(in crate::rules) fn check_blow(board: &Board, blow: &Blow) -> Result<(), Refusal> {
    match recipient(board, blow) {
        Err(Refusal::NothingToStrike) if blow.delivery.burns() => Ok(()),
        aimed => aimed.map(drop),
    }
}

/// The blow of the trap on `at`.
pub fn trap_blow(board: &Board, at: Square) -> Blow {
    Blow::by_nobody(at, at, board.ruleset().tuning.terrain.trap_attack, Damage::Physical, Delivery::Trap)
}

/// The blow of a fire on `from`.
pub fn fire_blow(board: &Board, from: Square, at: Square) -> Blow {
    Blow::by_nobody(from, at, board.ruleset().tuning.terrain.fire_attack, Damage::Fire, Delivery::Fire)
}

/// The blows that fire, mirkwoods and its statuses will strike at `piece` if it ends its turn where it stands.
pub fn hazards(board: &Board, piece: &Piece) -> impl Iterator<Item = Blow> {
    let (at, terrain) = (piece.at, &board.ruleset().tuning.terrain);
    let is_harmful =
        |tile: &Tile| tile.ground.is_fire() || matches!(tile.feature, Some(Feature::Mirkwood { .. }));
    let harmful = board.tiles().around(at, 1).filter(|&from| is_harmful(&board.tiles()[from]));
    let near: Vec<Square> = harmful.filter(|&from| !movement::is_squeeze(board, from, at)).collect();
    let blow = move |from, attack, damage, delivery| Blow::by_nobody(from, at, attack, damage, delivery);
    // However many squares burn around it, it is one fire.
    let fire = near
        .iter()
        .copied()
        .find(|&from| board.tiles()[from].ground.is_fire() && !piece.has(Trait::Fireproof))
        .map(|from| fire_blow(board, from, at));
    let mirkwoods = near
        .into_iter()
        .filter(|&from| board.tiles()[from].feature == Some(Feature::Mirkwood { asleep_until: None }))
        .map(move |from| blow(from, terrain.mirkwood_attack, Damage::Physical, Delivery::Mirkwood));
    let afflictions = statuses::of(board, piece).filter_map(move |status| {
        let affliction = board.ruleset()[status].blow?;
        Some(blow(at, affliction.attack, affliction.damage, Delivery::Status(status)))
    });
    fire.into_iter().chain(mirkwoods).chain(afflictions)
}

pub fn strike(resolver: &mut Resolver, blow: Blow) {
    strike_with(resolver, blow, |_, strike| strike);
}

/// `evaluate` may change the odds before they are rolled.
pub fn strike_with(resolver: &mut Resolver, blow: Blow, evaluate: impl FnOnce(&Board, Strike) -> Strike) {
    if let (Some(who), Delivery::Missile(missile)) = (blow.by, blow.delivery) {
        resolver.emit(Event::Shot { who, from: blow.from, to: blow.at, missile });
    }
    if let Ok(strike) = strike_for(resolver.board(), &blow) {
        let strike = evaluate(resolver.board(), strike);
        land(resolver, strike);
    }
    if blow.delivery.burns() {
        scorch(resolver, blow.at);
    }
}

fn land(resolver: &mut Resolver, strike: Strike) {
    let hit = strike.victim == Victim::Crystal || resolver.chance.roll(Stake::Blow, strike.odds);
    resolver.emit(Event::Struck { strike, hit });
    let (board, at) = (resolver.board(), strike.blow.at);
    let striker =
        board.piece_at(strike.blow.from).filter(|piece| Some(piece.who()) == strike.blow.by).copied();
    if let Some(striker) = &striker {
        match strike.piece(board).copied() {
            Some(victim) => {
                hit.then(|| abilities::set_off(resolver, Trigger::Hit, striker, Some(&victim)));
                abilities::set_off(resolver, Trigger::Struck, &victim, Some(striker));
            }
            None => abilities::stir(resolver, Trigger::Struck, at, Some(striker)),
        }
    }
    match strike.victim {
        _ if !hit && strike.reasons.contains(Reason::Orb) => {
            orbs::straining(resolver.board(), strike.blow.at)
                .into_iter()
                .for_each(|event| resolver.emit(event))
        }
        _ if !hit => {}
        Victim::Piece(_) => harm::hurt(resolver, &strike, striker.as_ref()),
        Victim::Crystal => blast::explode(resolver, strike.blow.at),
        _ => {
            abilities::stir(resolver, Trigger::Death, at, striker.as_ref());
            resolver.set_feature(at, None);
        }
    }
}

fn scorch(resolver: &mut Resolver, at: Square) {
    let tile = resolver.board().tiles()[at];
    let odds = Odds::percent(resolver.board().ruleset().tuning.terrain.bare_ignition);
    if tile.ground.burns() || (tile.is_free_ground() && resolver.chance.roll(Stake::Scenery, odds)) {
        resolver.light(at);
    }
}
