use super::*;
use crate::session::MatchState;
use crate::store::{Disk, Store};
use std::fs;
use tempfile::TempDir;

const FILE: &str = "campaign/progress.json";

fn store(home: &TempDir) -> Store {
    Store::new(home.path(), Disk)
}

fn opened(home: &TempDir) -> (Option<Journey>, ProgressStore) {
    let mut progress = ProgressStore::new(store(home), campaign(&FENS));
    (progress.open(), progress)
}

#[test]
fn progress_of_version_1_opens_where_it_was_left() {
    let home = folder(&[(FILE, include_str!("../../../tests/campaign/progress_1.json"))]);
    let (journey, fens) = (opened(&home).0.unwrap(), campaign(&FENS));
    assert_eq!((journey.drift(), journey.difficulty(fens).name.as_str()), (3, "Wet"));
    assert_eq!(ids(&FENS, &journey.book(&FENS.ruleset)), ["poison", "call_wolf", "lightning", "wall"]);
    assert!(matches!(journey.due(fens), Some(Due::Reward { .. })) && journey.open(fens).len() == 2);
    assert_eq!(ProgressStore::stars(&store(&home), &FENS)[0], 1);
    assert_eq!(ProgressStore::unfinished(&store(&home), &FENS).unwrap().0.id, "fens");
}

#[test]
fn a_journey_whose_mod_has_gone_is_not_offered_and_outlasts_another_campaigns_saves() {
    let home = folder(&[(FILE, include_str!("../../../tests/campaign/progress_1.json"))]);
    let (before, other) =
        (opened(&home).0, crate::mods::load(&[folder(&guides_story()).path().into()]).unwrap());
    assert!(ProgressStore::unfinished(&store(&home), &other).is_none());
    ProgressStore::new(store(&home), other.campaign_named("flour").unwrap()).save(&begun("dry"));
    assert_eq!(opened(&home).0, before);
}

#[test]
fn damaged_progress_is_set_aside_for_the_copy_before_it() {
    for damage in ["{", &include_str!("../../../tests/campaign/progress_1.json").replace(": 3,", ": 127,")] {
        let home = TempDir::new().unwrap();
        ["dry", "wet"].into_iter().for_each(|difficulty| opened(&home).1.save(&begun(difficulty)));
        fs::write(home.path().join(FILE), damage).unwrap();
        assert!(ProgressStore::unfinished(&store(&home), &FENS).is_some());
        let (journey, progress) = opened(&home);
        assert_eq!(journey, Some(begun("dry")));
        assert!(progress.notices[0].message.contains("using the copy from before it"));
        assert_eq!(fs::read_to_string(home.path().join(format!("{FILE}.aside1"))).unwrap(), damage);
    }
}

#[test]
fn progress_from_a_newer_release_is_left_alone() {
    let newer = r#"{"format": "wizard-arena-campaigns", "version": 2}"#;
    let home = folder(&[(FILE, newer)]);
    let (journey, mut progress) = opened(&home);
    progress.save(&begun("dry"));
    assert!(journey.is_none() && progress.notices[1].message.contains("newer release"));
    assert_eq!(fs::read_to_string(home.path().join(FILE)).unwrap(), newer);
}

#[test]
fn a_window_knows_when_another_has_played_on() {
    let home = TempDir::new().unwrap();
    let [mut one, other] = [(); 2].map(|()| opened(&home).1);
    assert!(!other.is_overtaken());
    one.save(&begun("dry"));
    assert!(other.is_overtaken() && !one.is_overtaken());
}

#[test]
fn an_attempt_is_kept_with_its_rival_until_it_is_settled() {
    let (home, fens, ruleset) = (TempDir::new().unwrap(), campaign(&FENS), &FENS.ruleset);
    let (mut journey, mut progress) = (begun("wet"), opened(&home).1);
    journey.begin(mission("dyke"));
    progress.save(&journey);
    let start = journey.outfit(ruleset, fens, mission("dyke")).scenario(ruleset, mission("dyke"), 1.into());
    progress.autosaver(&journey).save(&MatchState::begin(&FENS, start).unwrap());
    let resumed = opened(&home).1.open_attempt(&journey).unwrap();
    let rival = resumed.start().position.sides[1].rival.as_deref();
    assert_eq!(rival, FENS.rivals.iter().find(|rival| rival.id == "reed"));
    journey.settle(fens, mission("dyke"), 0);
    progress.save(&journey);
    assert!(progress.open_attempt(&journey).is_none() && progress.notices.is_empty());
}
