//! The manual's examples and tables, and the shipped schemas, against the game's types.

use super::*;

#[test]
fn the_guides_examples_load_as_the_files_that_it_names() {
    let pieces: Vec<&str> = include_str!("../../../docs/modding.md").split("```").collect();
    let mut files: Vec<(&str, &str)> = Vec::new();
    for pair in pieces.chunks_exact(2) {
        let mut quoted = pair[0].rsplit('`');
        let name = quoted.find(|word| word.ends_with(".json") && !word.contains(' ')).unwrap();
        files.push((name, pair[1].strip_prefix("json").unwrap()));
    }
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
    for (name, guide) in
        [("creature.json", modding), ("spell.json", spells), ("status.json", spells), ("item.json", spells)]
    {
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
        assert!(shipped.lines().eq(text.lines()), "{name} is stale: cargo task schemas");
    }
}
