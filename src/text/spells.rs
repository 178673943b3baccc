//! Help on spells, made from their effects so that it cannot go stale.

use super::gear::{amount, amount_of, explain_item, explain_status, status_changes, terms};
use super::terrain::{plural, singular};
use super::{alignment, article, capitalised, counted, listed, word};
use crate::content::{
    Area, Damage, Destination, Effect, Filter, MissileKind, Ruleset, Spell, StatChanges, Target, TargetKind,
    Terrain,
};
use crate::formula::Formula;

/// **L** needs a line of sight, **R** has a range, **S** works where the caster stands.
pub fn spell_codes(spell: &Spell) -> String {
    let Target { kind, sight, ref range, .. } = spell.target;
    let ranged = range.is_some() || kind == TargetKind::Beside;
    if kind == TargetKind::Caster {
        return "S".to_owned();
    }
    [(sight, 'L'), (ranged, 'R')].into_iter().filter_map(|(applies, code)| applies.then_some(code)).collect()
}

/// What a spell is aimed at and what it does.
pub fn explain_spell(ruleset: &Ruleset, spell: &Spell) -> String {
    if let [Effect::Summon { creature: Some(creature), traits, .. }] = spell.effects[..]
        && spell.calls().is_some()
        && terms(ruleset, spell).is_empty()
        && let Target { kind: TargetKind::Beside, area: None, .. } = spell.target
        && traits.is_empty()
    {
        let name = &ruleset[creature].name;
        return format!("Calls {} {name} to a free square beside the caster.", article(name));
    }
    let effects = spell.effects.iter().map(|effect| format!("{}.", explain_effect(ruleset, spell, effect)));
    let backlash = spell
        .backlash
        .iter()
        .map(|effect| format!("Backlash on the caster: {}.", explain_effect(ruleset, spell, effect)));
    explain_target(&spell.target)
        .into_iter()
        .chain(effects)
        .chain(backlash)
        .chain(terms(ruleset, spell))
        .chain(spell.effects.iter().filter_map(|effect| explain_what_comes(ruleset, effect)))
        .collect::<Vec<_>>()
        .join(" ")
}

/// What nobody could be expected to know of the terrain or the creatures that `effect` brings.
fn explain_what_comes(ruleset: &Ruleset, effect: &Effect) -> Option<String> {
    match *effect {
        Effect::Terrain { put: Some(terrain @ Terrain::Described(_)), .. } => {
            Some(super::terrain_help(ruleset, terrain).join(" ").trim().to_owned())
        }
        Effect::Summon { creature: Some(creature), count: Some(_), .. } => {
            let kind = &ruleset[creature];
            let numbers = format!("Each has attack {} and defence {}.", kind.attack, kind.defence);
            Some([numbers].into_iter().chain(super::habits(ruleset, kind)).collect::<Vec<_>>().join(" "))
        }
        _ => None,
    }
}

/// "living evil ", to go before a noun.
pub(super) fn qualities(target: &Target) -> String {
    (target.only - Filter::Creature - Filter::Wizard).iter().map(|filter| word(filter) + " ").collect()
}

fn explain_target(target: &Target) -> Option<String> {
    let named = [(Filter::Creature, "creature"), (Filter::Wizard, "wizard")];
    let touched =
        named.into_iter().find(|&(filter, _)| target.only.contains(filter)).map_or("piece", |(_, noun)| noun);
    // What is aimed at a side can be aimed at any piece of it.
    let (qualities, piece) =
        if target.area == Some(Area::Side) { (String::new(), "piece") } else { (qualities(target), touched) };
    let noun = match target.kind {
        TargetKind::Offensive => format!("{qualities}enemy {piece}"),
        TargetKind::Defensive => format!("{qualities}friendly {piece}"),
        TargetKind::Piece => format!("{qualities}{piece}"),
        TargetKind::Square => "square".to_owned(),
        TargetKind::Beside => "adjacent square".to_owned(),
        TargetKind::Item => {
            format!("item worn by {} {qualities}{piece}", article(&format!("{qualities}{piece}")))
        }
        TargetKind::Shade => "shade".to_owned(),
        TargetKind::Caster if target.area.is_none() => return None,
        TargetKind::Caster => String::new(),
    };
    let sight = if target.sight { " in sight" } else { "" };
    let range = target.range.as_ref().filter(|_| target.kind != TargetKind::Beside);
    let range = range.map(|range| format!(" within {}", amount(range))).unwrap_or_default();
    let aim = match target.kind {
        TargetKind::Caster => "Cast where the caster stands".to_owned(),
        _ => format!("Aimed at {} {noun}{sight}{range}", article(&noun)),
    };
    let area = match &target.area {
        Some(Area::Circle { radius }) => format!(", and all within {} of it", amount(radius)),
        Some(Area::Across { radius }) => match radius.number() {
            Some(radius) => format!(", in a row of {}", 2 * radius + 1),
            None => format!(", and {} to each side of it", amount(radius)),
        },
        Some(Area::Line) => ", and all on the way to it".to_owned(),
        Some(Area::Everything) => ", and the whole arena".to_owned(),
        Some(Area::Side) => ", and its whole side".to_owned(),
        None => String::new(),
    };
    let is_told = target.only.is_empty() || (noun.ends_with(piece) && target.area != Some(Area::Side));
    let only =
        if is_told { String::new() } else { format!(" Touches only {}{touched}s.", self::qualities(target)) };
    Some(format!("{aim}{area}.{only}"))
}

pub(super) fn explain_effect(ruleset: &Ruleset, spell: &Spell, effect: &Effect) -> String {
    match *effect {
        Effect::Summon { creature, traits, ref count, ref duration } => {
            let made = if traits.is_empty() {
                String::new()
            } else {
                format!(", {}", listed(traits.iter().map(word)))
            } + &lasting(duration);
            match creature {
                Some(creature) if count.is_some() => format!(
                    "Summons {} × {}{made}",
                    count.as_ref().map(amount).unwrap_or_default(),
                    ruleset[creature].name
                ),
                Some(creature) if spell.target.area.is_some() => {
                    format!(
                        "Summons {} {} on each free square{made}",
                        article(&ruleset[creature].name),
                        ruleset[creature].name
                    )
                }
                Some(creature) => {
                    format!("Summons {} {}{made}", article(&ruleset[creature].name), ruleset[creature].name)
                }
                None if spell.copies() => {
                    format!("Puts a copy of it beside the caster, on the caster’s side{made}")
                }
                None => format!("Raises the shade to fight for the caster{made}"),
            }
        }
        Effect::Strike { ref attack, damage, missile } => {
            let attack = amount(attack);
            let damage = word(damage.or(missile.map(MissileKind::damage)).unwrap_or(Damage::Physical));
            let burns =
                if missile.is_some_and(MissileKind::burns) { ". Fells trees and lights grass" } else { "" };
            format!("Strikes with attack {attack}, as {damage} damage{burns}")
        }
        Effect::Heal { amount: ref health } if health.number() == Some(0) => {
            "Cures harmful statuses".to_owned()
        }
        Effect::Heal { amount: ref health } => {
            format!(
                "Cures harmful statuses, and restores up to {} points of lost defence and health",
                amount(health)
            )
        }
        Effect::Modify(ref gains) => explain_gains(gains),
        Effect::Status { status, ref duration } => {
            let status = &ruleset[status];
            // An ability may give the very status that it belongs to, so that is explained only by a spell.
            let help = if spell.id.is_empty() {
                status_changes(ruleset, status)
            } else {
                explain_status(ruleset, status)
            };
            clause(format!("{}{}", status.name, lasting(duration)), &help)
        }
        Effect::Terrain { put, ref clear, ref chance, ref duration } => {
            let cleared = (!clear.is_empty()).then(|| {
                format!("removes {}", listed(clear.iter().map(|&terrain| plural(ruleset, terrain))))
            });
            let put = put.map(|put| {
                format!(
                    "puts {} on free ground",
                    if spell.target.area.is_some() { plural(ruleset, put) } else { singular(ruleset, put) }
                )
            });
            let chance = chance
                .as_ref()
                .map(|chance| format!(", each with a {}% chance", amount(chance)))
                .unwrap_or_default();
            capitalised(&listed(cleared.into_iter().chain(put))) + &lasting(duration) + &chance
        }
        Effect::Relocate { to: None, .. } => "Moves the caster there".to_owned(),
        Effect::Relocate { to: Some(to), ref within } => {
            let whom = if spell.target.area.is_some() { "each piece" } else { "it" };
            let place = if to == Destination::Random { "a random square" } else { "the caster" };
            let most = within
                .as_ref()
                .map(|most| format!(", {} at most", amount_of(most, "square")))
                .unwrap_or_default();
            format!("Sends {whom} to {place}{most}, unless it is rooted or in an orb")
        }
        Effect::Push { ref squares } => {
            let thrust = match squares.number() {
                Some(pull @ ..0) => {
                    format!("Pulls it {} nearer", counted(pull.unsigned_abs() as usize, "square"))
                }
                _ => format!("Pushes it {} away", amount_of(squares, "square")),
            };
            thrust + ", knocking lighter pieces aside"
        }
        Effect::Convert { ref attack } => {
            format!("It changes sides, if attack {} beats its defence", amount(attack))
        }
        Effect::Dispel if spell.target.kind == TargetKind::Item => "Destroys the item".to_owned(),
        Effect::Dispel => "Strips it of what spells have given it".to_owned(),
        Effect::Reveal => "Destroys it if it is an illusion, and otherwise proves it real".to_owned(),
        Effect::Grant { spell: given, chosen, ref draw, item, ref level, ref duration } => {
            let named = given.map(|spell| ruleset[spell].name.clone());
            let chosen = chosen.then(|| "one of the caster’s other spells".to_owned());
            let drawn = (draw.number() != Some(0)).then(|| amount_of(draw, "random spell"));
            let level = signed(level).map(|level| format!(" {level}")).unwrap_or_default();
            let worn = item.map(|item| format!("{}{level}{}", ruleset[item].name, lasting(duration)));
            let help = item
                .filter(|_| !spell.id.is_empty())
                .map(|item| explain_item(ruleset, &ruleset[item]))
                .unwrap_or_default();
            clause(
                format!("Grants {}", listed(named.into_iter().chain(chosen).chain(drawn).chain(worn))),
                &help,
            )
        }
    }
}

/// `head` and the sentences that explain it, without the last full stop.
fn clause(head: String, help: &str) -> String {
    if help.is_empty() { head } else { format!("{head}: {}", help.trim_end_matches('.')) }
}

fn lasting(duration: &Option<Formula>) -> String {
    duration.as_ref().map(|turns| format!(" for {}", amount_of(turns, "turn"))).unwrap_or_default()
}

/// An amount with its sign, unless it is nothing.
fn signed(by: &Formula) -> Option<String> {
    let text = amount(by);
    (by.number() != Some(0)).then(|| if text.starts_with(['−', '+']) { text } else { format!("+{text}") })
}

fn explain_gains(gains: &StatChanges) -> String {
    let numbers = [(&gains.attack, "attack"), (&gains.defence, "defence"), (&gains.moves, "moves")];
    let numbers: Vec<String> =
        numbers.iter().filter_map(|(by, name)| Some(format!("{} {name}", signed(by)?))).collect();
    let (kind, span) = (if gains.duration.is_some() { "" } else { "a lasting " }, lasting(&gains.duration));
    let parts = [
        (!numbers.is_empty()).then(|| format!("gives {kind}{}{span}", listed(numbers))),
        (!gains.traits.is_empty())
            .then(|| format!("makes it {}{span}", listed(gains.traits.iter().map(word)))),
        signed(&gains.level).map(|by| format!("changes the item’s level by {by}")),
        signed(&gains.alignment).map(|by| match gains.alignment.number() {
            Some(by) => {
                format!("moves the side {} towards {}", by.unsigned_abs(), alignment(by.signum() as i8))
            }
            None => format!("moves the side’s alignment by {by}"),
        }),
    ];
    capitalised(&listed(parts.into_iter().flatten()))
}
