//! `arena list` and `arena show`.

use super::failure::Failure;
use crate::content::{Combat, Content, Ruleset, Scenario, file_id, keyword, unknown};
use crate::text::{explain_combat, word};
use clap::ValueEnum;
use serde_json::Value;
use std::io::Write;

#[derive(Clone, Copy, ValueEnum)]
pub enum Listing {
    #[value(alias = "monsters")]
    Creatures,
    Spells,
    Statuses,
    Items,
    Terrain,
    Places,
    Maps,
    Campaigns,
    Missions,
    Rivals,
    Puzzles,
}

impl Listing {
    /// Everything of this kind, as JSON.
    fn things(self, content: &Content) -> Vec<Value> {
        let ruleset = &content.ruleset;
        let scenario = |id: &str, scenario: &Scenario| {
            let mut json = ruleset.write(scenario);
            json.as_object_mut().map(|fields| fields.shift_insert(0, "id".to_owned(), id.into()));
            json
        };
        match self {
            Listing::Maps => {
                content.scenarios.iter().map(|(file, map)| scenario(&file_id(file.as_ref()), map)).collect()
            }
            Listing::Puzzles => content
                .puzzles
                .iter()
                .map(|(file, puzzle)| scenario(&file_id(file.as_ref()), puzzle))
                .collect(),
            Listing::Campaigns => {
                content.campaigns.iter().map(|campaign| ruleset.write(&**campaign)).collect()
            }
            Listing::Missions => {
                let missions = content.campaigns.iter().flat_map(|campaign| campaign.missions());
                missions.map(|mission| scenario(&mission.id, &mission.scenario)).collect()
            }
            Listing::Rivals => content.rivals.iter().map(|rival| ruleset.write(rival)).collect(),
            Listing::Creatures => ruleset.creatures().map(|(_, creature)| ruleset.write(creature)).collect(),
            Listing::Spells => ruleset.spells().map(|(_, spell)| ruleset.write(spell)).collect(),
            Listing::Statuses => ruleset.statuses().map(|(_, status)| ruleset.write(status)).collect(),
            Listing::Terrain => ruleset.terrain().map(|(_, kind)| ruleset.write(kind)).collect(),
            Listing::Places => ruleset.places().map(|(_, place)| ruleset.write(place)).collect(),
            Listing::Items => ruleset.items().map(|(_, item)| ruleset.write(item)).collect(),
        }
    }
}

fn id_of(thing: &Value) -> &str {
    thing["id"].as_str().unwrap_or_default()
}

pub fn list(content: &Content, kind: Listing, out: &mut impl Write) -> Result<(), Failure> {
    Ok(kind.things(content).iter().try_for_each(|thing| writeln!(out, "{}", id_of(thing)))?)
}

/// Things of different kinds may share an id. Unless one kind is asked for, the first that has it is shown.
pub fn show(content: &Content, id: &str, from: Option<Listing>, out: &mut impl Write) -> Result<(), Failure> {
    let kinds = from.as_ref().map_or(Listing::value_variants(), std::slice::from_ref);
    let things: Vec<Value> = kinds.iter().flat_map(|kind| kind.things(content)).collect();
    if let Some(thing) = things.iter().find(|thing| keyword(id_of(thing)) == keyword(id)) {
        return Ok(writeln!(out, "{thing:#}")?);
    }
    match Combat::ALL.into_iter().find(|&combat| from.is_none() && word(combat) == id) {
        Some(combat) => show_combat(&content.ruleset, combat, out),
        None => Err(Failure::because(unknown("id", id, &things.iter().map(id_of).collect::<Vec<_>>()))),
    }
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
