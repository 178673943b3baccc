//! A boss's part of a wave: its side, its wizard, and the goal and the words that go with it.

use crate::content::{
    Boss, Colour, CreatureId, FeatureEntry, Objective, Occasion, PieceEntry, Position, Ruleset, ScriptEntry,
    ScriptStep, SideEntry, Task,
};
use crate::rules::Square;

pub const COLOUR: Colour = Colour::Mint;
const TAG: &str = "boss";
const TAUNTS_IN_ROUND: u32 = 3;

/// The plain wizard stands in for a kind that a mod has taken out.
pub fn wizard(ruleset: &Ruleset, boss: &Boss) -> CreatureId {
    boss.kind.as_ref().and_then(|id| ruleset.wizard_named(id).ok()).unwrap_or(ruleset.tuning.wizard)
}

/// Adds `boss` as the last side. It is the ally of the `horde`, which the rules then put out with it.
pub(super) fn add(
    position: &mut Position,
    ruleset: &Ruleset,
    boss: &Boss,
    at: Square,
    [player, horde]: [u8; 2],
) {
    let (side, kind) = (position.sides.len() as u8, wizard(ruleset, boss));
    position.sides.push(SideEntry {
        name: Some(boss.name.clone()),
        seat: boss.seat.as_computer(),
        face: boss.face,
        colour: Some(COLOUR),
        team: position.sides[usize::from(horde)].team,
        alignment: ruleset[kind].alignment,
        ..SideEntry::default()
    });
    position.pieces.push(PieceEntry {
        tag: Some(TAG.to_owned()),
        spells: Some(boss.spells.iter().filter_map(|id| ruleset.spell_named(id)).collect()),
        ..PieceEntry::new(kind, side, at.entry())
    });
    position.features.extend(boss.orb.then_some(FeatureEntry::new_orb(side, at.entry())));
    position.story.objectives.push(Objective {
        tag: Some(TAG.to_owned()),
        words: Some(format!("Defeat {}", boss.name)),
        ..Objective::new(player, Task::Defeat)
    });
    position.story.script.extend((!boss.taunt.is_empty()).then(|| ScriptEntry {
        when: Occasion::Round,
        round: Some(TAUNTS_IN_ROUND),
        objective: None,
        tag: None,
        side: None,
        at: None,
        radius: 0,
        steps: vec![ScriptStep::Say { who: Some(TAG.to_owned()), words: boss.taunt.clone() }],
        done: false,
    }));
}
