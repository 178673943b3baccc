//! A position as a file has it: the map, the sides and all that stands on the board.

use super::creature::{Creature, Stats, Trait};
use super::rival::Rival;
use super::ruleset::{CreatureId, PlaceId, Ruleset, SpellId};
use super::story::Story;
use super::styles::{BodyEntry, Combat};
use super::tuning::CombatTuning;
use crate::content::loading::layers::LONGEST_ID;
use crate::content::{FloorItem, Gear, MapCell, MapRow, Mark, Terrain, TerrainId, is_default};
use enumset::EnumSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::ops::Not;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    /// Where it is, which decides only how it looks and sounds.
    pub place: Option<PlaceId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub combat: Combat,
    /// Whether its opposite edges join, until a ring falls.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub wrap: bool,
    /// Whether a piece that starts beside an enemy may be held there.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub engagement: bool,
    /// The set whose spells are dealt and drawn besides the usual ones.
    #[schemars(length(min = 1, max = 24))]
    pub spell_set: Option<String>,
    /// Rows of `.` floor, `#` wall, `,` grass, `^` fire, `M` mirkwood, `+` door, `_` chasm, `!` trap, `%` web
    /// and `*` crystal, and the letters of other terrain.
    #[schemars(length(min = 1, max = Position::WIDEST), inner(length(min = 1, max = Position::WIDEST)))]
    pub map: Vec<MapRow>,
    #[schemars(length(min = 2, max = 4))]
    pub sides: Vec<SideEntry>,
    #[schemars(length(max = 4096))]
    pub pieces: Vec<PieceEntry>,
    #[serde(default)]
    #[schemars(length(max = 12288))]
    pub features: Vec<FeatureEntry>,
    /// The items that lie on the floor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Gear::MOST_LYING))]
    pub items: Vec<FloorItem>,
    /// Terrain that lasts only for a while.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8192))]
    pub fading: Vec<Fading>,
    #[serde(flatten)]
    pub story: Story,
    /// Whether the arena closes, from the usual round for its size.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub closes: bool,
    /// The round at whose end the next ring falls.
    #[schemars(range(min = 1))]
    pub closes_at: Option<u32>,
    /// How many rings have fallen already. The map shows them as wall.
    #[schemars(range(max = 32))]
    pub fallen: Option<u8>,
    #[schemars(range(min = 1))]
    pub round: Option<u32>,
    /// The side whose turn it is.
    pub active: Option<u8>,
    #[serde(default)]
    pub over: bool,
    #[serde(default)]
    pub winners: Vec<u8>,
}

/// Terrain that goes when `side` has ended this many more turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fading {
    pub terrain: Terrain,
    pub at: [u8; 2],
    pub side: u8,
    #[schemars(range(min = 1))]
    pub turns: u8,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SideEntry {
    #[schemars(length(max = 100))]
    pub name: Option<String>,
    pub seat: Player,
    /// The id of the kind of wizard that it plays, in place of the plain one.
    #[schemars(length(max = LONGEST_ID))]
    pub kind: Option<String>,
    /// Which of its wizard's faces is shown. The first is the kind's own sprite.
    #[schemars(range(min = 1, max = super::motion::MOST_FACES))]
    pub face: Option<u8>,
    /// The character that the computer plays it as. A file may give just the id, which the loader fills out.
    pub rival: Option<Box<Rival>>,
    pub colour: Option<Colour>,
    /// Sides with the same number are allies.
    pub team: Option<u8>,
    #[schemars(range(min = -10, max = 10))]
    pub alignment: i8,
    /// Whether it has no wizard. It is out with its last piece, or when the last of its allied wizards dies.
    #[serde(skip_serializing_if = "Not::not")]
    pub horde: bool,
    /// How many times its wizard can get a spent spell back, by passing a whole turn in an orb.
    #[serde(skip_serializing_if = "is_default")]
    pub restores: u8,
    /// The points that are added to the chance of its spells, until one that has a difficulty works.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub reserve: u8,
    /// Whether it has lost.
    #[serde(skip_serializing_if = "Not::not")]
    pub out: bool,
}

impl SideEntry {
    /// What there is to choose from, since four sides cannot make more than two teams of allies.
    pub const TEAMS: [Option<u8>; 3] = [None, Some(0), Some(1)];

    /// Its own name, kind and face come before the rival's.
    pub fn seat_rival(&mut self, rival: &Rival) {
        self.name.get_or_insert_with(|| rival.name.clone());
        self.kind = self.kind.take().or_else(|| rival.kind.clone());
        self.face = self.face.or(rival.face);
        self.rival = Some(Box::new(rival.clone()));
    }
}

/// Who plays a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    #[default]
    Human,
    Random,
    Apprentice,
    Adept,
    Archmage,
    Grandmaster,
}

impl Player {
    /// The computer's levels that people play against, from the weakest.
    pub const LEVELS: [Player; 4] =
        [Player::Apprentice, Player::Adept, Player::Archmage, Player::Grandmaster];

    /// For a seat that no person can have.
    pub fn as_computer(self) -> Player {
        if self == Player::Human { Player::Adept } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Azure,
    Flame,
    Sun,
    Mint,
}

impl Colour {
    pub const ALL: [Colour; 4] = [Colour::Azure, Colour::Flame, Colour::Sun, Colour::Mint];
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PieceEntry {
    pub creature: CreatureId,
    pub side: u8,
    pub at: [u8; 2],
    /// The name by which objectives and the script know it. Several pieces may share one.
    #[schemars(length(min = 1, max = Story::LONGEST_TAG))]
    pub tag: Option<String>,
    /// Spells besides those that its kind knows.
    #[schemars(length(max = PieceEntry::LARGEST_HAND))]
    pub spells: Option<Vec<SpellId>>,
    /// Whether `spells` is all that it holds, in place of what its kind knows.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub whole_hand: bool,
    /// What a wizard has cast, and may get back if its side has `restores`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = PieceEntry::LARGEST_HAND))]
    pub spent: Vec<SpellId>,
    pub illusion: Option<bool>,
    #[schemars(range(max = Creature::MOST_POWER))]
    pub attack: Option<u8>,
    #[schemars(range(max = Creature::MOST_POWER))]
    pub defence: Option<u8>,
    /// Moves left this turn.
    #[schemars(range(max = Creature::MOST_MOVES))]
    pub moves: Option<u8>,
    /// Moves at the start of a turn.
    #[schemars(range(min = 1, max = Creature::MOST_MOVES))]
    pub full_moves: Option<u8>,
    #[serde(default)]
    #[schemars(with = "Option<Vec<Trait>>")]
    pub traits: Option<EnumSet<Trait>>,
    /// Whether it holds a spell. A view says so; in a scenario it follows from the hand.
    pub magical: Option<bool>,
    /// Whether everyone knows it to be real.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub proven: bool,
    /// Its numbers without its statuses and items. If this is given, the other numbers follow from it.
    pub lasting: Option<Stats>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Mark::MOST))]
    pub statuses: Vec<Mark>,
    /// What it wears, in place of what its kind does.
    #[schemars(length(max = 11))]
    pub items: Option<Vec<Gear>>,
    /// How many more of its side's turns end before it can cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lag: u8,
    /// How many more of its side's turns end before it vanishes.
    #[schemars(range(min = 1))]
    pub turns: Option<u8>,
    /// How many of its side's turns it has seen out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub age: u16,
    /// Whether it is a mount that carries the wizard on its square.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub ridden: bool,
    /// Whether an enemy holds it where it is for the rest of this turn.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub held: bool,
    #[serde(flatten)]
    pub body: BodyEntry,
}

impl PieceEntry {
    pub const LARGEST_HAND: usize = 500;

    /// A piece as its kind makes it.
    pub fn new(creature: CreatureId, side: u8, at: [u8; 2]) -> PieceEntry {
        PieceEntry {
            creature,
            side,
            at,
            tag: None,
            spells: None,
            whole_hand: false,
            spent: Vec::new(),
            illusion: None,
            attack: None,
            defence: None,
            moves: None,
            full_moves: None,
            traits: None,
            magical: None,
            proven: false,
            lasting: None,
            statuses: Vec::new(),
            items: None,
            lag: 0,
            turns: None,
            age: 0,
            ridden: false,
            held: false,
            body: BodyEntry::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FeatureEntry {
    Tree {
        side: u8,
        at: [u8; 2],
    },
    Orb {
        side: u8,
        at: [u8; 2],
        #[serde(flatten)]
        wear: OrbWear,
    },
    Shade {
        side: u8,
        at: [u8; 2],
        creature: CreatureId,
    },
    /// A mirkwood, asleep until the next turn of `side` if that is given.
    Mirkwood {
        side: Option<u8>,
        at: [u8; 2],
    },
    /// A fire with this many rounds left to burn.
    Fire {
        #[schemars(range(min = 1))]
        rounds: u8,
        at: [u8; 2],
    },
    /// Terrain that a file describes. It is nobody's, unless `side` is given.
    Terrain {
        terrain: TerrainId,
        #[serde(skip_serializing_if = "Option::is_none")]
        side: Option<u8>,
        at: [u8; 2],
    },
}

/// What a siege has done to an orb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct OrbWear {
    /// How many blows it has turned aside and not yet mended.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = CombatTuning::MOST_STRAIN))]
    pub strain: u8,
    /// Whether it has been struck in this round, so that it does not mend when the round ends.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub struck: bool,
}

impl FeatureEntry {
    pub fn new_orb(side: u8, at: [u8; 2]) -> FeatureEntry {
        FeatureEntry::Orb { side, at, wear: OrbWear::default() }
    }

    pub fn at(&self) -> [u8; 2] {
        use FeatureEntry::{Fire, Mirkwood, Orb, Shade, Tree};
        let (Tree { at, .. }
        | Orb { at, .. }
        | Shade { at, .. }
        | Mirkwood { at, .. }
        | Fire { at, .. }
        | FeatureEntry::Terrain { at, .. }) = self;
        *at
    }

    pub fn side(&self) -> Option<u8> {
        use FeatureEntry::{Fire, Mirkwood, Orb, Shade, Tree};
        match *self {
            Tree { side, .. } | Orb { side, .. } | Shade { side, .. } => Some(side),
            Mirkwood { side, .. } | FeatureEntry::Terrain { side, .. } => side,
            Fire { .. } => None,
        }
    }
}

impl Position {
    pub const WIDEST: usize = 64;

    /// Width and height.
    pub fn size(&self) -> [u8; 2] {
        let width = self.map.iter().map(|row| row.0.len()).max().unwrap_or(0);
        [width as u8, self.map.len() as u8]
    }

    pub fn cell(&self, [x, y]: [u8; 2]) -> Option<MapCell> {
        self.map.get(usize::from(y))?.0.get(usize::from(x)).copied()
    }

    /// What `piece` is in play, where a plain wizard is of its side's `kind`; or why there is no such kind.
    pub fn creature_of(&self, piece: &PieceEntry, ruleset: &Ruleset) -> Result<CreatureId, String> {
        let kind = self.sides.get(usize::from(piece.side)).and_then(|side| side.kind.as_ref());
        let kind = kind.map(|id| ruleset.wizard_named(id)).transpose()?;
        Ok(kind.filter(|_| piece.creature == ruleset.tuning.wizard).unwrap_or(piece.creature))
    }

    /// Makes it `count` sides. Those that go take all that is theirs, and those that come have nothing yet.
    pub fn set_sides(&mut self, count: u8) {
        self.sides.resize(count.into(), SideEntry::default());
        self.pieces.retain(|piece| piece.side < count);
        self.features.retain(|feature| feature.side().is_none_or(|side| side < count));
        self.fading.retain(|fading| fading.side < count);
        for mark in self.pieces.iter_mut().flat_map(|piece| &mut piece.statuses) {
            mark.source.take_if(|source| source.side >= count);
        }
        self.active.take_if(|side| *side >= count);
        self.story.retain_objectives(|objective| objective.side < count);
        for entry in &mut self.story.script {
            entry.steps.retain(|step| step.side().is_none_or(|side| side < count));
        }
        self.story
            .script
            .retain(|entry| !entry.steps.is_empty() && entry.side.is_none_or(|side| side < count));
    }
}
