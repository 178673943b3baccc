//! `arena list` and `arena show`.

use super::failure::Failure;
use crate::content::Ruleset;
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

pub fn show(ruleset: &Ruleset, id: &str, out: &mut impl Write) -> Result<(), Failure> {
    let creature = ruleset.creature_named(id).map(|id| ruleset.write(&ruleset[id]));
    let thing = creature.or_else(|| ruleset.spell_named(id).map(|id| ruleset.write(&ruleset[id])));
    // A status or an item may share its id with a spell, which comes first.
    let status =
        || ruleset.statuses().find(|(_, status)| status.id == id).map(|(_, status)| ruleset.write(status));
    let item = || ruleset.items().find(|(_, item)| item.id == id).map(|(_, item)| ruleset.write(item));
    let thing = thing.or_else(status).or_else(item);
    Ok(writeln!(out, "{:#}", thing.ok_or_else(|| Failure::because(ruleset.no_such(id)))?)?)
}
