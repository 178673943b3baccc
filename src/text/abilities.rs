//! Help on abilities, made from their data so that it cannot go stale.

use super::gear::{amount, terms};
use super::spells::{explain_effect, qualities};
use super::{article, capitalised};
use crate::content::{Ability, Area, Filter, Ruleset, TargetKind, Trigger};

/// A sentence or two for each of the `abilities` of a piece, or of terrain.
pub(super) fn explain_abilities(ruleset: &Ruleset, abilities: &[Ability], of_terrain: bool) -> Vec<String> {
    abilities.iter().map(|ability| explain(ruleset, ability, of_terrain)).collect()
}

fn explain(ruleset: &Ruleset, ability: &Ability, of_terrain: bool) -> String {
    let when = match (ability.when, of_terrain) {
        (Trigger::Arrival, _) => "when it arrives",
        (Trigger::TurnStart, false) => "as its turn starts",
        (Trigger::TurnEnd, false) => "as its turn ends",
        (Trigger::TurnStart, true) => "as its owner’s turn starts",
        (Trigger::TurnEnd, true) => "as its owner’s turn ends",
        (Trigger::Hit, _) => "when its blow hits",
        (Trigger::Struck, _) => "when it outlives a blow",
        (Trigger::Kill, _) => "when it kills",
        (Trigger::Death, false) => "when it dies",
        (Trigger::Death, true) => "when it is destroyed",
        (Trigger::Enter, _) => "when a piece is caught in it",
    };
    let chance = ability.chance.filter(|&chance| chance < 100).map(|chance| format!(" ({chance}%)"));
    let whom = whom(ability, of_terrain).map(|whom| format!(", {whom}"));
    let occasion = format!("{when}{}{}", chance.unwrap_or_default(), whom.unwrap_or_default());
    let head = ability.name.as_ref().map_or(capitalised(&occasion), |name| format!("{name}, {occasion}"));
    let spell = ability.spell();
    let effects = spell.effects.iter().map(|effect| {
        explain_effect(ruleset, &spell, effect).replace("the caster’s", "its").replace("the caster", "it")
            + "."
    });
    format!("{head}: {}", effects.chain(terms(ruleset, &spell)).collect::<Vec<_>>().join(" "))
}

/// Whom or where it touches, unless that is just its bearer.
fn whom(ability: &Ability, of_terrain: bool) -> Option<String> {
    let target = &ability.target;
    let noun = match target.kind {
        TargetKind::Square | TargetKind::Beside => "square",
        TargetKind::Shade => "shade",
        _ if target.only.contains(Filter::Wizard) => "wizard",
        _ if target.only.contains(Filter::Creature) => "creature",
        _ => "piece",
    };
    let side = match target.kind {
        TargetKind::Offensive => "enemy ",
        TargetKind::Defensive => "friendly ",
        _ => "",
    };
    let noun = format!("{}{side}{noun}", qualities(target));
    let is_plain = target.kind == TargetKind::Caster && target.only.is_empty();
    let each = if is_plain { "all".to_owned() } else { format!("each {noun}") };
    let range = target.range.as_ref().map(|range| format!(" within {}", amount(range))).unwrap_or_default();
    let sight = if target.sight { " in sight" } else { "" };
    let one = match (target.kind, ability.when) {
        (TargetKind::Caster, _) => "it".to_owned(),
        (TargetKind::Beside, _) => "a random square beside it".to_owned(),
        (TargetKind::Square | TargetKind::Shade, _) => format!("a random {noun}{sight}{range}"),
        (_, Trigger::Arrival | Trigger::TurnStart | Trigger::TurnEnd) => {
            format!("the nearest {noun}{sight}{range}")
        }
        (_, Trigger::Struck | Trigger::Death) => format!("the {noun} that struck{range}"),
        _ => format!("that {noun}{range}"),
    };
    Some(match &target.area {
        None if is_plain => return None,
        None if target.kind == TargetKind::Caster && of_terrain => {
            format!("on {} {noun} in it", article(&noun))
        }
        None if target.kind == TargetKind::Caster => format!("if it is {} {noun}", article(&noun)),
        None => format!("on {one}"),
        Some(Area::Circle { radius }) if ability.is_centred() => {
            format!("on {each} within {}", amount(radius))
        }
        Some(Area::Circle { radius }) => format!("on all within {} of {one}", amount(radius)),
        Some(Area::Everything) => format!("on {each} in the arena"),
        Some(Area::Side) => format!("on the whole side of {one}"),
        Some(Area::Line) => format!("on all in a line to {one}"),
        Some(Area::Across { radius }) => format!("on {one} and {} to each side", amount(radius)),
    })
}
