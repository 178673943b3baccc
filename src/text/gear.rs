//! Help on statuses, items, kinds of wizard and the price of a spell, made from the loaded content.

use super::abilities::explain_abilities;
use super::{article, capitalised, counted, listed, word};
use crate::content::{
    Boost, Component, ComponentKind, Condition, Creature, Gear, Item, Mark, OnSave, Ruleset, Spell, Status,
    Usage, Wards,
};
use crate::formula::{Formula, Variables};

/// A number, or a formula in words: "(2 to 8) + level ÷ 2".
pub(super) fn amount(formula: &Formula) -> String {
    let text: String = formula.to_string().to_lowercase().split_whitespace().collect();
    let is_operand = |sign: char| sign.is_ascii_alphanumeric();
    let mut words = String::new();
    for part in text.as_bytes().chunk_by(|a, b| is_operand((*a).into()) && is_operand((*b).into())) {
        words += &match &*String::from_utf8_lossy(part) {
            "-" if words.is_empty() || words.ends_with(['(', ' ']) => "−".to_owned(),
            "-" => " − ".to_owned(),
            "+" => " + ".to_owned(),
            "*" => " × ".to_owned(),
            "/" => " ÷ ".to_owned(),
            "," => ", ".to_owned(),
            // Dice whose count or sides are in brackets.
            part if words.ends_with(')') || part.ends_with('d') => part.to_owned(),
            part if part.contains('d') && part.len() < text.len() => format!("({})", operand(part)),
            part => operand(part),
        };
    }
    words
}

/// A number, a variable, the name of a function, or dice.
fn operand(text: &str) -> String {
    let Some((count, sides)) = text.split_once('d') else {
        return Variables::place(text).map_or(text.to_owned(), Variables::meaning);
    };
    let count = if count.is_empty() { "1" } else { count };
    match (count.parse::<u32>(), sides.parse::<u32>()) {
        (Ok(count), Ok(sides)) => format!("{count} to {}", count.saturating_mul(sides)),
        (Ok(1), _) => format!("1 to {}", operand(sides)),
        _ => format!("{} rolls of 1 to {}", operand(count), operand(sides)),
    }
}

/// "1 turn", "1 to 3 turns".
pub(super) fn amount_of(formula: &Formula, noun: &str) -> String {
    format!("{} {noun}{}", amount(formula), if formula.number() == Some(1) { "" } else { "s" })
}

fn boost(boost: Boost) -> Vec<String> {
    let numbers = [(boost.attack, "attack"), (boost.defence, "defence"), (boost.moves, "moves")];
    let numbers = numbers.into_iter().filter(|(by, _)| *by != 0).map(|(by, name)| format!("{by:+} {name}"));
    numbers.chain(boost.traits.iter().map(word)).collect()
}

fn benefits(numbers: Boost, wards: Wards) -> impl Iterator<Item = String> {
    let numbers = Some(boost(numbers)).filter(|parts| !parts.is_empty());
    numbers.map(|parts| capitalised(&listed(parts)) + ".").into_iter().chain(self::wards(wards))
}

pub(super) fn wards(wards: Wards) -> impl Iterator<Item = String> {
    let kinds =
        [("Immune to", wards.immune), ("Resists", wards.resists), ("Vulnerable to", wards.vulnerable)];
    let given = kinds.into_iter().filter(|(_, damages)| !damages.is_empty());
    given.map(|(verb, damages)| format!("{verb} {} damage.", listed(damages.iter().map(word))))
}

pub fn explain_status(ruleset: &Ruleset, status: &Status) -> String {
    let abilities = explain_abilities(ruleset, &status.abilities, false).join(" ");
    format!("{} {abilities}", status_changes(ruleset, status)).trim().to_owned()
}

/// All but its abilities.
pub(super) fn status_changes(ruleset: &Ruleset, status: &Status) -> String {
    let surprise = ruleset.tuning.combat.surprise;
    let conditions = status.conditions.iter().map(|condition| match condition {
        Condition::Helpless => format!("Cannot act, and blows at it have attack ×{surprise}."),
        Condition::Fleeing => "Spends its turns running away.".to_owned(),
        Condition::Blind => "Cannot fire or aim past adjacent squares.".to_owned(),
        Condition::Invisible => {
            format!("Cannot be aimed at from afar. Its next blow has attack ×{surprise}, and gives it away.")
        }
        Condition::Rooted => "Cannot walk or fly.".to_owned(),
    });
    let blow = status.blow.map(|blow| {
        format!("Takes a {} blow of attack {} as each of its turns ends.", word(blow.damage), blow.attack)
    });
    benefits(status.boost, status.wards).chain(conditions).chain(blow).collect::<Vec<_>>().join(" ")
}

pub fn explain_item(ruleset: &Ruleset, item: &Item) -> String {
    let times =
        item.charges.map(|charges| format!(" {}", counted(charges.into(), "time"))).unwrap_or_default();
    let power = item.power.map(|spell| format!("Casts {}{times}.", ruleset[spell].name));
    benefits(item.boost, item.wards)
        .chain(power)
        .chain(explain_abilities(ruleset, &item.abilities, false))
        .collect::<Vec<_>>()
        .join(" ")
}

/// What sets a wizard of this kind apart from a plain one.
pub(super) fn explain_kind(ruleset: &Ruleset, kind: &Creature) -> Vec<String> {
    let names = kind
        .army
        .iter()
        .map(|&soldier| &ruleset[soldier].name)
        .map(|name| format!("{} {name}", article(name)));
    let army = (!kind.army.is_empty()).then(|| format!("Starts with {}.", listed(names)));
    let fewer = (kind.fewer_spells > 0)
        .then(|| format!("Is dealt {}.", counted(kind.fewer_spells.into(), "fewer spell")));
    let items = (!kind.items.is_empty())
        .then(|| format!("Wears: {}.", listed(kind.items.iter().map(|&item| &ruleset[item].name))));
    [army, fewer, items].into_iter().flatten().collect()
}

/// For choosing among the kinds of wizard, where the plain one needs words too.
pub fn introduce_kind(ruleset: &Ruleset, kind: &Creature) -> String {
    let notes = explain_kind(ruleset, kind);
    if notes.is_empty() { "A full book of spells, and no army.".to_owned() } else { notes.join(" ") }
}

fn with_turns(name: String, turns: Option<u8>) -> String {
    turns.map_or_else(|| name.clone(), |turns| format!("{name} · {}", counted(turns.into(), "turn")))
}

pub(super) fn mark_name(ruleset: &Ruleset, mark: Mark) -> String {
    mark.status.map_or_else(|| listed(boost(mark.boost)), |status| ruleset[status].name.clone())
}

/// "Poisoned · 2 turns".
pub fn mark_label(ruleset: &Ruleset, mark: Mark) -> String {
    with_turns(mark_name(ruleset, mark), mark.turns)
}

/// "Wand +1 ×3".
pub fn gear_label(ruleset: &Ruleset, gear: Gear) -> String {
    let level = if gear.level == 0 { String::new() } else { format!(" {:+}", gear.level) };
    let charges = gear.charges.map(|charges| format!(" ×{charges}")).unwrap_or_default();
    with_turns(format!("{}{level}{charges}", ruleset[gear.item].name), gear.turns)
}

pub(super) fn component(ruleset: &Ruleset, component: &Component) -> String {
    match (component.kind, &component.amount, component.item, &component.tag) {
        (_, Some(health), ..) => format!("{} health", amount(health)),
        (_, _, Some(item), _) => format!("the caster’s {}", ruleset[item].name),
        (_, _, _, Some(tag)) => format!("a worn {tag}"),
        (ComponentKind::Item, ..) => "a worn item".to_owned(),
        (ComponentKind::Creature, ..) => "an own creature beside the caster".to_owned(),
        (kind, ..) => format!("a {} beside the caster", word(kind)),
    }
}

pub(super) fn participants(ruleset: &Ruleset, count: &Formula) -> String {
    format!("{} within {} steps", amount_of(count, "ready magical friend"), ruleset.tuning.casting.circle)
}

/// How a spell is resisted, what it costs and who may cast it, a sentence each.
pub(super) fn terms(ruleset: &Ruleset, spell: &Spell) -> Vec<String> {
    let save = spell.save.iter().map(|save| {
        let damage = save.damage.map(|damage| word(damage) + " ").unwrap_or_default();
        let result = if save.effect == OnSave::Halves { "halves" } else { "negates" };
        format!("A save by defence against {damage}{} {result} it.", amount(&save.against))
    });
    let components = spell.components.iter().map(|part| {
        let verb = match part.usage {
            Usage::Consumed if part.kind == ComponentKind::Health => "Costs",
            Usage::Consumed => "Consumes",
            Usage::Kept => "Needs",
            Usage::Drained => "Drains a charge of",
            Usage::Forbidden => "Cannot be cast with",
        };
        let note = if part.kind == ComponentKind::Health { " (in Classic, lasting defence)" } else { "" };
        format!("{verb} {}{note}.", component(ruleset, part))
    });
    let who = &spell.who;
    let rest = [
        spell
            .difficulty
            .number()
            .is_none()
            .then(|| format!("Its difficulty is {}.", amount(&spell.difficulty))),
        (spell.participants.number() != Some(0))
            .then(|| format!("Takes the turn of {}.", participants(ruleset, &spell.participants))),
        (spell.lag.number() != Some(0))
            .then(|| format!("No casting for {} after.", amount_of(&spell.lag, "turn"))),
        who.level.map(|level| format!("Needs a caster of level {level}.")),
        who.proficiency.map(|most| format!("Works {most}% of the time at best.")),
        (!who.kinds.is_empty()).then(|| {
            format!("Dealt only to: {}.", listed(who.kinds.iter().map(|&kind| &ruleset[kind].name)))
        }),
    ];
    save.chain(components).chain(rest.into_iter().flatten()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_is_told_in_words() {
        let told = [
            ("-3", "−3"),
            ("d3", "1 to 3"),
            ("d4+l", "(1 to 4) + level"),
            ("2d8 + (L/2)", "(2 to 16) + (level ÷ 2)"),
            ("min(l,5)*-2-m", "min(level, 5) × −2 − spells in hand"),
            ("ld6", "level rolls of 1 to 6"),
            ("(l/2)d6", "(level ÷ 2)d6"),
        ];
        for (formula, words) in told {
            assert_eq!(super::amount(&serde_json::from_value(formula.into()).unwrap()), words);
        }
    }
}
