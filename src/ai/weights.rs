//! How much each thing counts with a computer player that thinks. The numbers are in `levels/`.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Declares each weight once, with the most that it may be. The least is 0, which switches it off.
macro_rules! weights {
    ($($(#[doc = $doc:literal])* $name:ident <= $most:literal,)*) => {
        /// Worth is on a scale on which a middling creature is about 5.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Weights {
            $($(#[doc = $doc])* pub $name: f32,)*
        }

        impl Weights {
            pub const OFF: Weights = Weights { $($name: 0.,)* };

            pub fn each(&mut self) -> impl Iterator<Item = Weight<'_>> {
                [$(Weight { name: stringify!($name), value: &mut self.$name, most: $most },)*].into_iter()
            }
        }
    };
}

pub struct Weight<'a> {
    pub name: &'static str,
    pub value: &'a mut f32,
    pub most: f32,
}

weights! {
    /// What a point of defence adds to a creature's life.
    defence <= 10.,
    /// What a move adds to a creature.
    pace <= 0.4,
    /// What a square of range adds to a missile.
    range <= 10.,
    /// What a missile counts for, beside a blow by hand of the same attack.
    shooting <= 10.,
    /// What flying multiplies a creature's worth by.
    flying <= 10.,
    /// What being undead multiplies it by.
    undead <= 10.,
    /// How much counts of what a creature is worth beyond a good one.
    excess <= 10.,
    /// What a creature is worth with the last of its health, as a share of what it is worth unhurt.
    last_legs <= 1.,
    /// What a spell that strikes promises while it is in the hand.
    striking_spell <= 100.,
    /// What any other spell but a Call promises.
    other_spell <= 100.,
    /// How much of what its spells promise it counts while they are still in the hand.
    spells_in_hand <= 10.,
    /// Its wizard, with no army.
    own_wizard <= 1000.,
    /// Anybody else's.
    other_wizard <= 1000.,
    /// What it adds to every creature's worth, since even a weak one can break a wizard.
    any_creature <= 100.,
    /// How much an enemy's creature counts beside the same one of its own.
    enemy_creature <= 10.,
    /// What it adds to a creature's worth when it guesses whom a piece will strike.
    any_victim <= 100.,
    /// A tree that may shelter somebody later.
    tree <= 100.,
    /// How much it goes out of its way for items.
    items_on_floor <= 10.,
    /// How much a blow counts that it can still strike this turn.
    blow_now <= 10.,
    /// How much a blow counts that an enemy can reply with.
    enemy_reply <= 10.,
    /// How much a blow counts that it can strike after that reply.
    blow_later <= 10.,
    /// The chance that a hidden hand holds a blow, and that it is spent on a piece in range.
    hidden_spell <= 1.,
    /// How much threats to its creatures count at first.
    caution <= 10.,
    /// How much less they count with each round.
    caution_decay <= 1.,
    /// How much less they count when its army is the stronger, since it can then afford to trade.
    trade_ahead <= 10.,
    /// How much threats to its wizard count.
    wizard_caution <= 10.,
    /// How many blows one of its creatures is expected to get at a wizard, once it is at the gates.
    own_siege <= 100.,
    /// The same for an enemy's creature.
    enemy_siege <= 100.,
    /// The same for its wizard, once that has nobody left to send.
    wizard_siege <= 100.,
    /// How far it puts a siege off, from 0 for as keen in the first round as ever, to 1.
    build_up <= 1.,
    /// How much keener its siege is when its army is the stronger.
    press_ahead <= 10.,
    /// What each turn that a creature still has to march costs it when it is far ahead, if it goes by a network.
    haste <= 100.,
    /// How much each creature near a wizard takes from the siege of it.
    guard <= 10.,
    /// How much less it fears for a creature whose friends are near enough to avenge it.
    support <= 10.,
    /// Having a creature far enough forward to stop an enemy's draws.
    own_blockade <= 100.,
    /// An enemy's having one that far forward.
    enemy_blockade <= 100.,
    /// The turns of marching over which a besieger's worth is halved.
    march_turns <= 100.,
    /// The share of a wizard's life that each strain on its orb is taken to cost, beyond the better odds.
    orb_strain <= 0.1,
    /// What it adds to the chance of a besieger's blows at an orb, for the strain that they will cause.
    straining_blow <= 1.,
    /// How many stray blows a wizard should expect.
    wizard_exposure <= 1.,
    /// The same for a creature that could shoot from cover.
    shooter_exposure <= 1.,
    /// How much it acts on its doubt of a creature.
    suspicion <= 10.,
    /// How much of the gain from testing a creature is still to be had by testing it later.
    later_test <= 1.,
    /// The doubt times the worth at which a creature of its own is tested as often as the usual one.
    tempting_test <= 100.,
    /// From 0, where the chance of a test grows in step with that, to 1, where it grows as the square.
    test_steepness <= 1.,
    /// The share of an illusion's work that is lost when it is tested.
    lost_to_test <= 1.,
    /// The most that an enemy loses by spending a turn's spell on a test.
    cost_of_test <= 100.,
    /// How much it counts on a real creature to waste a test.
    real_bait <= 10.,
    /// What it takes off the worth of a bluff, which spoils its name for later ones.
    cost_of_bluff <= 100.,
    /// The most that chance adds to the worth of a bluff, or takes from it.
    whim <= 100.,
    /// How much chance adds to the worth of every plan, so that a network in training sees more than it knows.
    curiosity <= 100.,
    /// How many squares and targets it tries, beside the usual number.
    breadth <= 100.,
    /// If a spell looks this much worse than another plan, it tries it at no more squares. At 0 it tries them all.
    skimming <= 100.,
    /// How far it goes by its network rather than by the evaluator, in what its wizard does.
    wizard_judgement <= 1.,
    /// The same for its creatures.
    creature_judgement <= 1.,
    /// How much of both fades away while nothing happens.
    restlessness <= 1.,
    /// How much it adds its own fear of a grave hazard to its wizard, such as fire, which training seldom shows.
    prudence <= 1000.,
    /// How far it goes by its network in doubting a creature.
    insight <= 1.,
    /// How much less it does so for a side that has bluffed far more or less than is usual.
    memory <= 10.,
    /// How many times at most it thinks again about each piece's walk, in the light of the others'.
    rehearsals <= 100.,
    /// The chance that it never thinks of a plan or a spell.
    oversight <= 1.,
    /// How much the enemy's reply, played out, counts against the guess at it, if it goes by no network.
    look_ahead <= 10.,

    /// Its wizard's Call waits for pieces at least this urgent, to see how their blows fall.
    call_waits_for <= 100.,
}

/// Some of the weights, by name, as a file has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedWeights(BTreeMap<String, f32>);

impl NamedWeights {
    pub fn of(mut weights: Weights) -> NamedWeights {
        NamedWeights(weights.each().map(|weight| (weight.name.to_owned(), *weight.value)).collect())
    }

    pub fn laid_over(&self, mut weights: Weights) -> Weights {
        for Weight { name, value, .. } in weights.each() {
            *value = self.0.get(name).copied().unwrap_or(*value);
        }
        weights
    }
}

impl JsonSchema for NamedWeights {
    fn schema_name() -> Cow<'static, str> {
        "weights".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        // By way of text, so that a limit of 0.1 is that and not the nearest `f32`.
        let range = |most: f32| json!({"type": "number", "minimum": 0, "maximum": most.to_string().parse::<f64>().ok()});
        let fields: Map<String, Value> =
            Weights::default().each().map(|weight| (weight.name.to_owned(), range(weight.most))).collect();
        json_schema!({"type": "object", "properties": fields})
    }
}
