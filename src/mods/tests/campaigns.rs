//! Campaigns, missions and rivals as mods give them.

use super::*;
use crate::campaign::tests::guides_story;

/// The guide's story, with `old` made `new` in the one file that has it.
fn story_with(old: &str, new: &str) -> Result<Content, String> {
    let changed: Vec<(&str, String)> =
        guides_story().into_iter().map(|(name, text)| (name, text.replacen(old, new, 1))).collect();
    over_example(&Vec::from_iter(changed.iter().map(|(name, text)| (*name, text.as_str()))))
}

#[test]
fn each_mistake_in_a_story_is_named_with_its_place() {
    let ford = r#""id": "flour_ford","#;
    for (old, new, place, message) in [
        (
            r#""id": "flour_ford""#,
            r#""id": "flour_fjord""#,
            "campaigns/flour.json:",
            r#"did you mean "flour_ford"?"#,
        ),
        (r#""id": "flour_ford""#, r#""id": "flour_mill""#, "campaigns/flour.json:", "is on the road twice"),
        (
            ford,
            &format!(r#"{ford} "next": ["flour_mill", "flour_bakery"],"#),
            "campaigns/flour.json:",
            "leads only forward",
        ),
        (
            ford,
            &format!(r#"{ford} "next": [],"#),
            "campaigns/flour.json:",
            r#"no road leads to "flour_bakery""#,
        ),
        (
            ford,
            &format!(r#"{ford} "extra_pieces": {{"burned": []}},"#),
            "campaigns/flour.json:",
            r#"did you mean "burnt"?"#,
        ),
        (
            ford,
            &format!(
                r#"{ford} "extra_pieces": {{"burnt": [{{"creature": "orc", "side": 1, "at": [40, 0]}}]}},"#
            ),
            "missions/flour_ford.json:",
            r#""extra_pieces" for "burnt""#,
        ),
        (r#""who": "crumb""#, r#""who": "crump""#, "campaigns/flour.json:", r#"did you mean "crumb"?"#),
        (r#""id": "soft""#, r#""id": "burnt""#, "campaigns/flour.json:", "two difficulties"),
        (
            r#""rival": "crumb""#,
            r#""rival": "crump""#,
            "missions/flour_bakery.json:",
            r#"did you mean "crumb"?"#,
        ),
        (r#""at": [7, 0]"#, r#""at": [70, 0]"#, "missions/flour_ford.json:", "outside the map"),
        (
            r#""bluffs": "always""#,
            r#""bluffs": "alway""#,
            r#"the "weights" of the rival "crumb""#,
            r#"did you mean "always"?"#,
        ),
    ] {
        let found = story_with(old, new).err().unwrap_or_else(|| panic!("{new} is accepted"));
        assert!(found.starts_with(place) && found.contains(message) && !found.contains('\n'), "{found}");
    }
}

#[test]
fn a_mission_is_no_map_and_its_rival_gives_the_side_a_name_and_a_face() {
    let content = over_example(&guides_story()).unwrap();
    assert!(content.scenarios.iter().all(|(file, _)| !file.contains("missions")));
    let side =
        &content.campaign_named("flour").unwrap().mission("flour_bakery").unwrap().scenario.position.sides[1];
    assert_eq!((side.name.as_deref(), side.face), (Some("Baron Crumb"), Some(3)));
}

#[test]
fn folders_that_had_no_meaning_in_the_first_release_still_hold_what_they_did() {
    let map = fs::read_to_string(example().join("scenarios/toad_pond.json")).unwrap();
    let creature = r#"{"name": "Thug", "attack": 1, "defence": 1, "moves": 1}"#;
    let files = [
        ("missions/a.json", &*map),
        ("campaigns/b.json", &map),
        ("rivals/thug.json", creature),
        ("minions/lout.json", creature),
    ];
    let Content { ruleset, scenarios, .. } = over_example(&files).unwrap();
    assert_eq!(scenarios.len(), 3);
    assert!(ruleset.creature_named("thug").is_some() && ruleset.creature_named("lout").is_some());
}

#[test]
fn a_shipped_campaign_that_a_mod_breaks_is_left_out_with_a_warning() {
    let shipped = load(&[]).unwrap();
    let (campaign, ruleset) = (&shipped.campaigns[0], &shipped.ruleset);
    let call = campaign.book.iter().find_map(|&spell| ruleset[spell].calls()).unwrap();
    let content =
        over_example(&[(&format!("monsters/{}.json", ruleset[call].id), r#"{"callable": false}"#)]).unwrap();
    assert!(content.campaign_named(&campaign.id).is_err());
    assert!(content.warnings[0].message.contains("left out"), "{}", content.warnings[0]);
}
