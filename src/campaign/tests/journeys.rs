use super::*;
use crate::content::Player;
use crate::gauntlet::tests::play_out;
use crate::session::MatchState;

fn standings(journey: &Journey) -> [Standing; 3] {
    ["dyke", "sluice", "weir"].map(|id| journey.standing(campaign(&FENS), mission(id)))
}

#[test]
fn a_loss_changes_nothing_and_a_road_not_taken_opens_at_the_end() {
    use Standing::*;
    let (fens, mut journey) = (campaign(&FENS), begun("wet"));
    assert!(!journey.settle(fens, mission("dyke"), 0));
    assert_eq!((standings(&journey), &journey), ([Open, Ahead, Ahead], &begun("wet")));
    assert!(!journey.can_play(fens, mission("weir")));
    assert!(journey.settle(fens, mission("dyke"), 1));
    assert_eq!(standings(&journey), [Won, Open, Open]);
    assert!(journey.settle(fens, mission("weir"), 1));
    assert_eq!(standings(&journey), [Won, Passed, Won]);
    assert!(journey.is_finished(fens) && journey.can_play(fens, mission("sluice")));
    assert!(!journey.settle(fens, mission("sluice"), 1));
    assert_eq!((standings(&journey)[1], journey.all_stars(fens)), (Passed, [3, 3]));
    assert_eq!(begun("dry").with_stars_of(&journey).all_stars(fens), [3, 3]);
}

#[test]
fn the_first_win_brings_its_drift_choice_and_reward_and_a_second_brings_none() {
    let (fens, ruleset, mut journey) = (campaign(&FENS), &FENS.ruleset, begun("wet"));
    journey.settle(fens, mission("dyke"), 1);
    let Some(Due::Choice { answers, .. }) = journey.due(fens) else { panic!("the choice comes first") };
    journey.answer(ruleset, &answers[0]);
    let Some(Due::Reward { offers }) = journey.due(fens) else { panic!("then the reward") };
    journey.learn(ruleset, offers[0]);
    assert_eq!((journey.drift(), ids(&FENS, &journey.book(ruleset))[0]), (3, "haste"));
    let before = journey.clone();
    assert!(!journey.settle(fens, mission("dyke"), 1));
    assert!(journey == before && journey.due(fens).is_none());
}

#[test]
fn a_hand_is_what_was_last_taken_of_what_the_mission_allows() {
    let (fens, ruleset, mut journey) = (campaign(&FENS), &FENS.ruleset, begun("wet"));
    let hand = |journey: &Journey, id| ids(&FENS, &journey.outfit(ruleset, fens, mission(id)).hand);
    assert_eq!(hand(&journey, "dyke"), ["call_wolf"]);
    assert_eq!(hand(&journey, "sluice"), ["lightning", "wall"]);
    journey.take(ruleset, &["wall", "call_wolf"].map(|id| ruleset.spell_named(id).unwrap()));
    assert_eq!(hand(&journey, "weir"), ["wall", "call_wolf"]);
    assert_eq!(hand(&begun("dry"), "weir").len(), 3);
}

#[test]
fn a_difficulty_and_the_drift_shape_the_match() {
    let difficulty = r#"{"difficulties": [{"id": "dry", "name": "Dry", "levels": 2, "reserve": 15}]}"#;
    let content = fens(&[("campaigns/fens.json", difficulty)]);
    let (fens, ruleset) = (campaign(&content), &content.ruleset);
    let outfit = Outfit { difficulty: &fens.difficulties[0], drift: -7, hand: fens.book.clone() };
    let start = outfit.scenario(ruleset, fens.mission("dyke").unwrap(), 1.into()).position;
    assert_eq!((start.sides[0].reserve, start.sides[0].alignment), (15, -3));
    assert_eq!([start.sides[0].seat, start.sides[1].seat], [Player::Human, Player::Archmage]);
    let hands = [0, 1].map(|side| ids(&content, start.pieces[side].spells.as_ref().unwrap()));
    assert_eq!(hands, [vec!["call_wolf", "lightning", "wall"], vec!["call_orc", "call_wolf"]]);
    assert_eq!(ruleset[start.pieces[2].creature].id, "wolf");
}

#[test]
fn a_journey_passes_over_what_a_mod_has_taken_away_and_has_it_again_afterwards() {
    let mut journey = begun("wet");
    journey.settle(campaign(&FENS), mission("dyke"), 1);
    let shortened = r#"{"book": [], "difficulties": [], "acts": [{"name": "All", "missions": [{"id": "weir", "at": [1, 1]}]}]}"#;
    let content = fens(&[("campaigns/fens.json", shortened), ("spells/wall.json", r#"{"remove": true}"#)]);
    let changed = campaign(&content);
    assert_eq!((journey.open(changed)[0].id.as_str(), journey.all_stars(changed)), ("weir", [0, 1]));
    assert!(journey.due(changed).is_none() && journey.difficulty(changed).id == "usual");
    assert_eq!(ids(&content, &journey.book(&content.ruleset)), ["call_wolf", "lightning"]);
    assert_eq!((journey.book(&FENS.ruleset).len(), journey.all_stars(campaign(&FENS))), (3, [1, 3]));
}

#[test]
fn the_guides_story_is_won_from_its_first_mission_to_each_of_its_endings() {
    let content = crate::mods::load(&[folder(&guides_story()).path().into()]).unwrap();
    let (story, ruleset) = (content.campaign_named("flour").unwrap(), &content.ruleset);
    for (answer, first_offer, ending) in
        [(0, "call_knight", "The Good Loaf"), (1, "poison", "New Management")]
    {
        let (mut journey, mut offered) =
            (Journey::new(ruleset, story, &story.difficulties[0], 0), Vec::new());
        for seed in 0..40 {
            let Some(&mission) = journey.open(story).first() else { break };
            let start = journey.outfit(ruleset, story, mission).scenario(ruleset, mission, seed.into());
            let end = play_out(MatchState::begin(&content, start).unwrap());
            journey.settle(story, mission, stars_won(end.board()));
            while let Some(due) = journey.due(story) {
                match due {
                    Due::Choice { answers, .. } => journey.answer(ruleset, &answers[answer]),
                    Due::Reward { offers } => {
                        journey.learn(ruleset, offers[0]);
                        offered = offers;
                    }
                }
            }
        }
        assert!(journey.is_finished(story) && journey.all_stars(story)[0] >= 3);
        assert_eq!(ids(&content, &offered), [first_offer, "haste"]);
        assert_eq!(story.ending(journey.drift()).name, ending);
    }
}
