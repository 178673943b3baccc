//! What happens, one small step at a time.

use super::{Body, Feature, Ground, Shade, SideId, Sides, Square, Stats, Strike, Who};
use crate::chance::Odds;
use crate::content::{
    AbilityId, Fading, Gear, Half, Mark, MissileKind, SpellId, StatusId, TerrainId, Verdict,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::IntoStaticStr, strum::VariantNames))]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A side's turn begins.
    Turn {
        side: SideId,
        round: u32,
    },
    Moved {
        who: Who,
        from: Square,
        to: Square,
        gait: Gait,
        moves_left: u8,
    },
    /// The wizard `who` gets on the mount that stands on `to`.
    Mounted {
        who: Who,
        mount: Who,
        from: Square,
        to: Square,
    },
    /// It gets off, and leaves its mount on `from`.
    Dismounted {
        who: Who,
        mount: Who,
        from: Square,
        to: Square,
    },
    /// It tries to leave an enemy, which holds it with these `odds`.
    Held {
        who: Who,
        at: Square,
        by: Who,
        odds: Odds,
        held: bool,
    },
    /// An ability goes off, and what it does follows. Terrain has no `who`.
    Ability {
        ability: AbilityId,
        who: Option<Who>,
        side: Option<SideId>,
        at: Square,
    },
    /// The piece is finished for the turn; what it did follows.
    Acted {
        at: Square,
    },
    /// `odds` are those of the real spell, even when it was cast as an illusion.
    Cast {
        who: Who,
        from: Square,
        spell: SpellId,
        to: Option<Square>,
        odds: Odds,
        worked: bool,
    },
    /// A missile flies. It is followed by `Struck` if there was anything to hit.
    Shot {
        who: Who,
        from: Square,
        to: Square,
        missile: MissileKind,
    },
    Struck {
        #[serde(flatten)]
        strike: Strike,
        hit: bool,
    },
    /// A crystal goes off. It is taken away, and its blows follow.
    Exploded {
        at: Square,
    },
    /// It loses health or energy, to the blow just struck or as the price of a spell. Its death may follow.
    Hurt {
        who: Who,
        at: Square,
        amount: u16,
        critical: bool,
        now: Body,
    },
    /// It regains health or energy, from a spell or `by` a friend's help, and is not dying.
    Healed {
        who: Who,
        at: Square,
        amount: u16,
        by: Option<Who>,
        now: Body,
    },
    Guarded {
        who: Who,
        at: Square,
        half: Half,
    },
    /// It uses a shot, has to recover from a strike, or comes nearer to dying.
    #[serde(rename = "spent")]
    BodyChanged {
        at: Square,
        now: Body,
    },
    Appeared {
        who: Who,
        at: Square,
        stats: Stats,
        magical: bool,
        proven: bool,
        /// How many of its side's turns end before it vanishes.
        #[serde(skip_serializing_if = "Option::is_none")]
        turns: Option<u8>,
    },
    /// `illusion` is told only when the manner of death gives it away.
    Died {
        who: Who,
        at: Square,
        cause: Cause,
        illusion: bool,
    },
    Changed {
        who: Who,
        at: Square,
        was: Stats,
        now: Stats,
        /// `now` without its statuses and items.
        lasting: Stats,
    },
    /// A status or a passing change takes hold, in place of the same status if it had it.
    Marked {
        who: Who,
        at: Square,
        mark: Mark,
    },
    Unmarked {
        who: Who,
        at: Square,
        mark: Mark,
    },
    /// It makes its saving throw, or needs none.
    #[serde(rename = "saved")]
    MadeSavingThrow {
        who: Who,
        at: Square,
        immune: bool,
    },
    /// It puts on an item: a new one, or one that lay on `from`.
    Equipped {
        who: Who,
        at: Square,
        gear: Gear,
        from: Option<Square>,
    },
    Unequipped {
        who: Who,
        at: Square,
        gear: Gear,
        loss: Loss,
    },
    /// An item's charges or level change.
    Altered {
        who: Who,
        at: Square,
        was: Gear,
        now: Gear,
    },
    /// It cannot cast until this many of its side's turns have ended.
    Lagged {
        who: Who,
        at: Square,
        turns: u8,
    },
    /// Its time is up, or a spell takes it as its price. Its death follows.
    Dismissed {
        who: Who,
        at: Square,
        sacrificed: bool,
    },
    /// Terrain that has just been put will not last.
    Fading(Fading),
    Converted {
        who: Who,
        at: Square,
        side: SideId,
    },
    Resisted {
        who: Who,
        at: Square,
    },
    Proven {
        who: Who,
        at: Square,
    },
    Magical {
        at: Square,
        magical: bool,
    },
    /// Secret: only the piece's side hears of it.
    Learned {
        who: Who,
        at: Square,
        spell: SpellId,
    },
    /// Secret: a change to what only the piece's side knows, which follows from no other event.
    Secret {
        who: Who,
        at: Square,
        change: SecretChange,
    },
    /// A wizard that has rested in an orb gets a spent spell back. `Learned` follows.
    Restored {
        who: Who,
        at: Square,
        spell: SpellId,
    },
    Ground {
        at: Square,
        was: Ground,
        now: Ground,
    },
    Feature {
        at: Square,
        was: Option<Feature>,
        now: Option<Feature>,
    },
    Shade {
        at: Square,
        was: Option<Shade>,
        now: Option<Shade>,
    },
    Aligned {
        side: SideId,
        was: i8,
        now: i8,
    },
    /// A spell that fizzles adds to its side's reserve, or one that works uses it up.
    Reserve {
        side: SideId,
        now: u8,
    },
    /// The orb of `side` has turned a blow aside, or has mended. These are its strain before and after.
    Strained {
        side: SideId,
        at: Square,
        was: u8,
        now: u8,
    },
    /// The objective with this place in the story is held for a round more or less, is met, or fails.
    Objective {
        index: u8,
        held: u32,
        result: Option<Verdict>,
    },
    /// A step of the script has been taken. `who` on `at` is its speaker, or the piece that it has placed.
    Scripted {
        entry: u8,
        step: u8,
        who: Option<Who>,
        at: Option<Square>,
    },
    /// The round is over. Fires burn down, and what else the world does follows.
    WorldStep,
    /// The outermost ring will fall at the end of the coming round.
    RingMarked,
    /// `next` is the round at whose end the ring after it falls.
    RingFell {
        next: u32,
    },
    Out {
        side: SideId,
    },
    Over {
        winners: Sides,
    },
}

impl Event {
    /// Whether it shows what a doubted creature really is.
    pub fn is_test(&self) -> bool {
        matches!(self, Event::Proven { .. } | Event::Died { cause: Cause::Unmasked { .. }, .. })
    }

    /// Whether a listener that may know the secrets of `sides`, and no others, may hear of it.
    pub fn is_heard_by(&self, sides: Sides) -> bool {
        match self {
            Event::Learned { who, .. } | Event::Secret { who, .. } => sides.contains(who.side),
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SecretChange {
    /// The piece that has just appeared is an illusion.
    Illusion,
    /// One copy of the spell leaves its hand.
    Spent(SpellId),
    /// It brings the spell with it to its new side.
    Kept(SpellId),
}

/// What becomes of an item that a piece no longer wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// It lies on the piece's square.
    Dropped,
    Destroyed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gait {
    Step,
    Flight,
    Magic,
    /// Pushed, pulled or knocked aside, by one square.
    Thrust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    Slain {
        by: Who,
    },
    Fire,
    Mirkwood,
    Trap,
    Blast,
    /// Of an ability of terrain that a file describes.
    Terrain {
        terrain: TerrainId,
    },
    /// Of a status's blow.
    Succumbed {
        status: StatusId,
    },
    /// It was dying, and nobody saved it.
    Bled,
    /// Of its own spell.
    Backlash,
    /// An illusion was seen through.
    Unmasked {
        by: Who,
    },
    /// Its ring fell away, a chasm opened under it, or it was pushed over a brink.
    Fell,
    /// Its side gave the match up.
    Resigned,
    /// Its wizard or its parent died, or it was dismissed.
    Vanished,
}

impl Cause {
    /// Whether the piece leaves no shade, and nobody learns if it was real.
    pub fn leaves_no_trace(self) -> bool {
        matches!(self, Cause::Fell | Cause::Resigned | Cause::Vanished)
    }
}
