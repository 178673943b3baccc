//! The numbers of `rules.json`.

use super::creature::Damage;
use super::ruleset::CreatureId;
use super::styles::{DuelTuning, WoundsTuning};
use enumset::EnumSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The numbers of the rules. Chances are percentages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tuning {
    /// The creature that each seat plays.
    pub wizard: CreatureId,
    pub hand: HandTuning,
    pub casting: CastingTuning,
    pub combat: CombatTuning,
    #[serde(default)]
    pub wounds: WoundsTuning,
    #[serde(default)]
    pub duel: DuelTuning,
    pub terrain: TerrainTuning,
    pub arenas: Arenas,
    pub crowd: CrowdTuning,
    #[serde(default)]
    pub wrapped: WrapTuning,
    /// Rounds between one ring falling and the next.
    #[schemars(range(min = 1))]
    pub closing_pace: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HandTuning {
    /// Calls of at most `easy_difficulty`.
    #[schemars(range(max = 30))]
    pub easy_calls: u8,
    #[schemars(range(max = 9))]
    pub easy_difficulty: u8,
    /// Calls harder than that.
    #[schemars(range(max = 30))]
    pub hard_calls: u8,
    #[schemars(range(max = 30))]
    pub other_spells: u8,
    /// From this many rounds before the arena closes, a wizard that holds no Call draws one as its turn begins.
    #[serde(default)]
    pub late_rounds: u8,
    /// Whether it draws none while an enemy's creature is nearer to it than to any other wizard.
    #[serde(default)]
    pub siege_stops_draws: bool,
    /// How many times as often a wizard is dealt the spells of its school.
    #[schemars(range(min = 1, max = 99))]
    pub school: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CastingTuning {
    /// Chance lost for each point of difficulty.
    #[schemars(range(max = 100))]
    pub per_difficulty: u8,
    /// Chance gained or lost for each point of the side's alignment.
    #[schemars(range(max = 100))]
    pub per_alignment: u8,
    #[schemars(range(max = 100))]
    pub least_chance: u8,
    /// What a spell that fizzles adds to its side's reserve, which is added to the chance of the next.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub per_fizzle: u8,
    /// The reserve that every side but the first starts with in a generated arena, to make up for moving later.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub later_reserve: u8,
    /// How many steps from the caster a participant may stand.
    #[schemars(range(min = 1, max = 99))]
    pub circle: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CombatTuning {
    #[schemars(range(max = 50))]
    pub least_chance: u8,
    #[schemars(range(min = 50, max = 100))]
    pub most_chance: u8,
    /// What a resistant creature's defence is multiplied by.
    #[schemars(range(min = 1, max = 99))]
    pub resistance: u8,
    /// What a vulnerable creature's defence is divided by.
    #[schemars(range(min = 1, max = 99))]
    pub vulnerability: u8,
    #[schemars(with = "Vec<Damage>")]
    pub undead_vulnerable: EnumSet<Damage>,
    /// What the attack of a surprise is multiplied by.
    #[schemars(range(min = 1, max = 99))]
    pub surprise: u8,
    /// What the defence of a wizard in an orb is multiplied by.
    #[schemars(range(min = 1, max = 99))]
    pub orb_defence: u8,
    #[schemars(range(max = 100))]
    pub orb_most_chance: u8,
    /// How many of the blows that an orb turns aside can strain it at once, where one hit kills.
    #[serde(default)]
    #[schemars(range(max = CombatTuning::MOST_STRAIN))]
    pub orb_most_strain: u8,
    /// What each of them takes off `orb_defence`.
    #[serde(default = "usually::<1>")]
    #[schemars(range(min = 1, max = 99))]
    pub orb_per_strain: u8,
    /// With engagement, what each of a piece's moves counts for against the attack of an enemy that would hold it.
    #[serde(default = "usually::<2>")]
    #[schemars(range(max = 99))]
    pub escape_per_move: u8,
}

impl CombatTuning {
    pub const MOST_STRAIN: u8 = 9;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TerrainTuning {
    pub tree_defence: u8,
    pub mirkwood_attack: u8,
    pub mirkwood_defence: u8,
    /// Moves spent on entering grass.
    #[schemars(range(min = 1, max = 30))]
    pub grass_cost: u8,
    #[schemars(range(max = 100))]
    pub grass_growth: u8,
    pub fire_attack: u8,
    #[schemars(range(max = 100))]
    pub fire_spread: u8,
    #[schemars(range(min = 1))]
    pub fire_rounds: u8,
    /// The chance that a fireball lights free bare ground.
    #[schemars(range(max = 100))]
    pub bare_ignition: u8,
    #[serde(default = "usually::<4>")]
    pub trap_attack: u8,
    /// Moves spent on entering a web.
    #[serde(default = "usually::<4>")]
    #[schemars(range(min = 1, max = 30))]
    pub web_cost: u8,
    #[serde(default = "usually::<8>")]
    pub crystal_attack: u8,
}

/// For saves that are older than a number.
fn usually<const NUMBER: u8>() -> u8 {
    NUMBER
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Arenas {
    small: ArenaTuning,
    medium: ArenaTuning,
    large: ArenaTuning,
    huge: ArenaTuning,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArenaTuning {
    #[schemars(range(min = 9, max = 64))]
    pub width: u8,
    #[schemars(range(min = 9, max = 64))]
    pub height: u8,
    /// Trees for each side.
    #[schemars(range(max = 12))]
    pub trees: u8,
    /// The round at whose end the first ring falls.
    #[schemars(range(min = 1))]
    pub closes_at: u16,
}

/// What a match of more than two sides is given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CrowdTuning {
    /// The fewest rows of a generated arena, so that neighbours do not start at each other's throats.
    #[schemars(range(max = 64))]
    pub least_height: u8,
    /// How many rounds later the arena closes, for each side past the second.
    pub rounds: u8,
    /// What an orb's multiplier is divided by with three or four wizards. It then pays to let the others fight, so
    /// orbs as strong as a duel's would drag the match out.
    #[serde(default = "usually::<1>")]
    #[schemars(range(min = 1, max = 99))]
    pub orb_divisor: u8,
}

/// The least size of a generated arena that wraps, where nothing is farther away than half its width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WrapTuning {
    #[schemars(range(max = 64))]
    pub least_width: u8,
    /// Its width and its height, with more than two sides.
    #[schemars(range(max = 64))]
    pub least_for_crowd: u8,
}

impl WrapTuning {
    pub(in crate::content) fn enlarge(self, arena: ArenaTuning, sides: usize) -> ArenaTuning {
        let least = if sides > 2 { self.least_for_crowd } else { 0 };
        ArenaTuning {
            width: arena.width.max(self.least_width).max(least),
            height: arena.height.max(least),
            ..arena
        }
    }
}

impl CrowdTuning {
    pub fn delay(self, sides: usize) -> u16 {
        u16::from(self.rounds) * sides.saturating_sub(2).min(2) as u16
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ArenaSize {
    Small,
    #[default]
    Medium,
    Large,
    Huge,
}

impl ArenaSize {
    pub const ALL: [ArenaSize; 4] = [ArenaSize::Small, ArenaSize::Medium, ArenaSize::Large, ArenaSize::Huge];
}

impl Tuning {
    /// What the defence of a wizard is multiplied by in an orb under this much strain, in a match that began with so
    /// many `wizards`.
    pub fn orb_factor(&self, wizards: usize, strain: u8) -> u8 {
        let whole = self.combat.orb_defence.saturating_sub(strain.saturating_mul(self.combat.orb_per_strain));
        let divisor = if wizards > 2 { self.crowd.orb_divisor } else { 1 };
        // To the nearest, with halves going down.
        ((whole + (divisor - 1) / 2) / divisor).max(1)
    }

    pub fn arena(&self, size: ArenaSize, sides: usize) -> ArenaTuning {
        let arena = match size {
            ArenaSize::Small => self.arenas.small,
            ArenaSize::Medium => self.arenas.medium,
            ArenaSize::Large => self.arenas.large,
            ArenaSize::Huge => self.arenas.huge,
        };
        ArenaTuning {
            height: if sides > 2 { arena.height.max(self.crowd.least_height) } else { arena.height },
            closes_at: arena.closes_at.saturating_add(self.crowd.delay(sides)),
            ..arena
        }
    }
}
