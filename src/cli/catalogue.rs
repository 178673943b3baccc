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
}

pub fn list(ruleset: &Ruleset, kind: Kind, out: &mut impl Write) -> Result<(), Failure> {
    match kind {
        Kind::Creatures => {
            ruleset.creatures().try_for_each(|(_, creature)| writeln!(out, "{}", creature.id))?
        }
        Kind::Spells => ruleset.spells().try_for_each(|(_, spell)| writeln!(out, "{}", spell.id))?,
    }
    Ok(())
}

pub fn show(ruleset: &Ruleset, id: &str, out: &mut impl Write) -> Result<(), Failure> {
    let creature = ruleset.creature_named(id).map(|id| ruleset.write(&ruleset[id]));
    let thing = creature.or_else(|| ruleset.spell_named(id).map(|id| ruleset.write(&ruleset[id])));
    Ok(writeln!(out, "{:#}", thing.ok_or_else(|| Failure::because(ruleset.no_such(id)))?)?)
}
