//! `arena list` and `arena show`.

use super::failure::Failure;
use crate::content::{Combat, Ruleset};
use crate::text::{explain_combat, word};
use clap::ValueEnum;
use std::io::Write;

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    #[value(alias = "monsters")]
    Creatures,
    Spells,
    Statuses,
    Items,
}

pub fn list(ruleset: &Ruleset, kind: Kind, out: &mut impl Write) -> Result<(), Failure> {
    match kind {
        Kind::Creatures => {
            ruleset.creatures().try_for_each(|(_, creature)| writeln!(out, "{}", creature.id))?
        }
        Kind::Spells => ruleset.spells().try_for_each(|(_, spell)| writeln!(out, "{}", spell.id))?,
        Kind::Statuses => ruleset.statuses().try_for_each(|(_, status)| writeln!(out, "{}", status.id))?,
        Kind::Items => ruleset.items().try_for_each(|(_, item)| writeln!(out, "{}", item.id))?,
    }
    Ok(())
}

/// The rules of a style, and each creature's numbers in it.
fn show_combat(ruleset: &Ruleset, combat: Combat, out: &mut impl Write) -> Result<(), Failure> {
    for (heading, paragraph) in explain_combat(&ruleset.tuning, combat) {
        writeln!(out, "{heading}: {paragraph}\n")?;
    }
    for (_, kind) in ruleset.creatures() {
        let numbers = combat.numbers(&ruleset.tuning, kind);
        let numbers: Vec<String> =
            numbers.iter().map(|number| format!("{} {}", number.field, number.value)).collect();
        if !numbers.is_empty() {
            writeln!(out, "{}: {}", kind.id, numbers.join(", "))?;
        }
    }
    Ok(())
}

pub fn show(ruleset: &Ruleset, id: &str, out: &mut impl Write) -> Result<(), Failure> {
    let creature = ruleset.creature_named(id).map(|id| ruleset.write(&ruleset[id]));
    let thing = creature.or_else(|| ruleset.spell_named(id).map(|id| ruleset.write(&ruleset[id])));
    // A status or an item may share its id with a spell, which comes first.
    let status =
        || ruleset.statuses().find(|(_, status)| status.id == id).map(|(_, status)| ruleset.write(status));
    let item = || ruleset.items().find(|(_, item)| item.id == id).map(|(_, item)| ruleset.write(item));
    let thing = thing.or_else(status).or_else(item);
    if let Some(combat) = Combat::ALL.into_iter().find(|&combat| thing.is_none() && word(combat) == id) {
        return show_combat(ruleset, combat, out);
    }
    Ok(writeln!(out, "{:#}", thing.ok_or_else(|| Failure::because(ruleset.no_such(id)))?)?)
}
