//! What a mod can do to the Gauntlet.

use super::*;
use crate::gauntlet::wave::WaveError;

fn first_horde(content: &Content) -> Result<Vec<String>, WaveError> {
    let troops = Wave::of(content, &Run::new(content, RunTerms::default(), 0))?.troops;
    Ok(troops.iter().map(|troop| format!("{} {}", troop.count, content.ruleset[troop.creature].id)).collect())
}

#[test]
fn a_patch_adds_changes_and_takes_out_single_enemies() {
    let content = patched(
        json!({"waves": {"budget": "10*L"}, "enemies": {"orc": null, "Wolf": {"from": 1, "cost": 5}}}),
    );
    assert_eq!(first_horde(&content).unwrap(), ["2 wolf"]);
    assert_eq!(content.gauntlet.enemies["goblin"], CONTENT.gauntlet.enemies["goblin"]);
}

#[test]
fn a_mod_that_removes_a_creature_takes_it_out_of_the_gauntlet() {
    let content = modded(&[("orc.json", json!({"remove": true}))]).unwrap();
    assert_eq!(first_horde(&content).unwrap(), ["2 goblin"]);
}

#[test]
fn a_creature_may_still_be_called_gauntlet() {
    let content = patched(json!({"name": "Gauntlet", "attack": 1, "defence": 1, "moves": 1}));
    assert!(content.ruleset.creature_named("gauntlet").is_some());
}

#[test]
fn mistakes_are_named_with_their_places() {
    for (patch, words) in [
        (
            json!({"enemies": {"goblim": {"from": 1, "cost": 1}}}),
            "3:5: unknown creature \"goblim\"; did you mean \"goblin\"?",
        ),
        (json!({"enemies": {"wolf": {"from": 1}}}), "\"wolf\" needs the field \"cost\""),
        (json!({"enemies": {"orc": {"arena": "cort"}}}), "did you mean \"court\"?"),
        (json!({"book": {"never": ["firebal"]}}), "did you mean \"fireball\"?"),
        (json!({"waves": {"budget": "3 +"}}), "in the formula"),
        (json!({"arenas": {"court": {"shapes": [{"map": ["#x"], "every": 20}]}}}), "a shape has 'x'"),
    ] {
        let problems = modded(&[("gauntlet.json", patch)]).err().unwrap().to_string();
        assert!(problems.contains(words), "{problems}");
    }
}

#[test]
fn a_gauntlet_with_nothing_in_it_says_so_and_an_extreme_one_still_plays() {
    let without = |state: &str, ids: Vec<&String>| {
        let unset: serde_json::Map<_, _> = ids.into_iter().map(|id| (id.clone(), Value::Null)).collect();
        first_horde(&patched(json!({ state: unset })))
    };
    assert_eq!(without("enemies", CONTENT.gauntlet.enemies.keys().collect()), Err(WaveError::NoEnemies));
    assert_eq!(without("arenas", CONTENT.gauntlet.arenas.keys().collect()), Err(WaveError::NoArenas));
    for number in [json!(-5), json!(2_000_000_000)] {
        let all = |keys: &str| {
            keys.split(' ').map(|key| (key.to_owned(), number.clone())).collect::<serde_json::Map<_, _>>()
        };
        let content = patched(json!({
            "waves": all("budget most_enemies kinds might par closes_at"),
            "score": all("kill tree villager wizard orb speed giving_up"),
            "arenas": {"court": {"villagers": 20, "trees": 20, "grass": 80}},
        }));
        let mut run = Run::new(&content, RunTerms::default(), 0);
        let state = play_out(Wave::of(&content, &run).unwrap().begin(&content).unwrap());
        run.settle(&Tally::of(&content.gauntlet, &run, &state));
        assert_eq!(run.wave(), 2);
    }
}

#[test]
fn mods_and_a_later_start_put_a_run_on_the_custom_board() {
    let mut run = run_from(1, 0);
    run.note_mods(&modded(&[]).unwrap(), &CONTENT);
    assert_eq!(
        [ScoreTable::of(&run), ScoreTable::of(&run_from(2, 0))],
        [ScoreTable::Standard, ScoreTable::Custom]
    );
    run.note_mods(&patched(json!({"score": {"kill": 1}})), &CONTENT);
    run.note_mods(&CONTENT, &CONTENT);
    assert_eq!(ScoreTable::of(&run), ScoreTable::Custom);
}
