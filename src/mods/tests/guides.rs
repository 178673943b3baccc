//! The manual's examples and tables, and the shipped schemas, against the game's types.

use super::*;

#[test]
fn the_guides_examples_load_as_the_files_that_it_names() {
    let mut files = named_examples(include_str!("../../../docs/modding.md"));
    let drawing = include_str!("../../../docs/art.md").split("```").nth(1).unwrap();
    files.push(("sprites/cinder_hound.svg", drawing.strip_prefix("svg").unwrap().trim()));
    let Content { ruleset, scenarios, .. } = over_example(&files).unwrap();
    let creature = |id| ruleset.creature_named(id).map(|id| &ruleset[id]);
    assert_eq!(creature("cinder_hound").unwrap().missile.unwrap().range, 4);
    assert_eq!(creature("archer").unwrap().missile.unwrap().range, 7);
    assert_eq!((creature("warg").unwrap().attack, creature("bat")), (6, None));
    assert_eq!(ruleset.tuning.hand.other_spells, 8);
    assert!(scenarios.iter().any(|(_, scenario)| scenario.name == "Kennel"));
    assert!(scenarios.iter().any(|(_, scenario)| scenario.lesson.len() == 2));
}

/// Each JSON example of a page, under the last file that is named before it.
pub fn named_examples(page: &str) -> Vec<(&str, &str)> {
    let pieces: Vec<&str> = page.split("```").collect();
    pieces
        .chunks_exact(2)
        .map(|pair| {
            let name =
                pair[0].rsplit('`').find(|word| word.ends_with(".json") && !word.contains(' ')).unwrap();
            (name, pair[1].strip_prefix("json").unwrap())
        })
        .collect()
}

#[test]
fn each_recipe_of_the_cookbook_loads_with_no_warning_and_its_kitchen_plays_to_an_end() {
    let files = named_examples(include_str!("../../../docs/cookbook.md"));
    let content = load(&[folder(&files).path().into()]).unwrap();
    assert!(files.len() >= 12 && content.warnings.is_empty());
    let mut start = content.scenarios[0].1.clone();
    start.position.closes_at = Some(6);
    crate::gauntlet::tests::play_out(crate::session::MatchState::begin(&content, start).unwrap());
    over_example(&named_examples(include_str!("../../../docs/abilities.md"))).unwrap();
}

#[test]
fn the_examples_of_the_spell_language_load() {
    let blocks = include_str!("../../../docs/spells.md").split("```json").skip(1);
    let examples: Vec<&str> = blocks.filter_map(|block| block.split("```").next()).collect();
    let counts = |Content { ruleset: of, .. }| {
        [of.spells().count(), of.statuses().count(), of.items().count(), of.wizard_kinds().count()]
    };
    let content = Content::patched(&format!("[{}]", examples.join(",")), "{}").unwrap();
    assert_eq!(counts(content), counts(load(&[]).unwrap()).map(|count| count + 1));
}

#[test]
fn the_guides_name_every_field_of_a_creature_spell_status_and_item() {
    let (modding, spells) =
        (include_str!("../../../docs/modding.md"), include_str!("../../../docs/spells.md"));
    for (name, guide) in [
        ("creature.json", modding),
        ("spell.json", spells),
        ("status.json", spells),
        ("item.json", spells),
        ("terrain.json", include_str!("../../../docs/abilities.md")),
        ("mod.json", modding),
    ] {
        for field in
            schema(name)["properties"].as_object().unwrap().keys().filter(|field| *field != "$schema")
        {
            assert!(guide.contains(&format!("`{field}`")), "{field} of {name}");
        }
    }
}

#[test]
fn the_shipped_schemas_are_current() {
    for (name, text) in schemas() {
        let shipped = fs::read_to_string(Path::new(ROOT).join("schemas").join(name)).unwrap_or_default();
        let standard = text.lines().filter(|line| !line.starts_with("  \"allow"));
        assert_eq!(text.lines().count(), standard.clone().count() + 2);
        assert!(!text.contains("\"format\""), "a strict validator would refuse {name}");
        assert!(shipped.lines().eq(standard), "{name} is stale: cargo task schemas");
    }
}
