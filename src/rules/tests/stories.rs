//! Objectives and scripts.

use super::kit::{DrawnGame, drawn, side};
use crate::content::Verdict::{self, Failed, Met};
use crate::rules::{PlayerState, Sides, objectives};
use serde_json::{Value, json};

fn asked(map: &str, legend: &str, tags: &str, objectives: Value) -> DrawnGame {
    drawn(map, legend).told(tags, json!({"objectives": objectives}))
}

fn results(game: &DrawnGame) -> Vec<Option<Verdict>> {
    game.board()
        .story()
        .objectives
        .iter()
        .map(|objective| objectives::result(game.board(), objective))
        .collect()
}

#[test]
fn surviving_wins_when_the_last_of_the_rounds_ends() {
    let mut game = asked("0 . . 1", "", "", json!([{"side": 0, "goal": "survive", "rounds": 2}]));
    game.end_round();
    game.play("end turn");
    assert_eq!(game.winners(), None);
    game.play("end turn");
    assert_eq!(game.winners(), Some(vec![0]));
    game.shows("0 . . 1");
}

#[test]
fn defeating_the_tagged_enemy_wins_and_its_deadline_loses() {
    let game = asked(
        "0 b c . 1",
        "b: grunt; c: grunt",
        "c",
        json!([{"side": 0, "goal": "defeat", "tag": "c", "rounds": 1}]),
    );
    let mut late = game.after("0 attacks b");
    assert_eq!(late.winners(), None);
    late.end_round();
    assert_eq!(late.winners(), Some(vec![1]));
    let game = asked("0 c . 1", "c: grunt", "c", json!([{"side": 0, "goal": "defeat", "tag": "c"}]));
    assert_eq!(game.after("0 attacks c").winners(), Some(vec![0]));
}

#[test]
fn an_enemy_that_the_script_has_yet_to_bring_is_not_defeated() {
    let place = json!({"do": "place", "creature": "grunt", "side": 1, "at": [2, 0], "tag": "late"});
    let story = json!({"objectives": [{"side": 0, "goal": "defeat", "tag": "late"}],
        "script": [{"when": "enter", "at": "x", "do": [place]}]});
    let mut game = drawn("0 x . . 1", "").told("", story);
    game.end_round();
    assert_eq!(game.winners(), None);
    game.play("0 walks to x");
    assert_eq!(game.board().tagged("late").count(), 1);
}

#[test]
fn no_shade_is_left_to_block_a_goal() {
    let game = asked("0 b . 1", "b: grunt", "", json!([{"side": 0, "goal": "reach", "at": "b"}]));
    assert_eq!(game.after("0 attacks b; end turn; end turn; 0 walks to b").winners(), Some(vec![0]));
}

#[test]
fn only_the_tagged_piece_can_reach_and_its_death_loses() {
    let goal = json!([{"side": 0, "goal": "reach", "tag": "a", "at": "x", "radius": 1}]);
    let game = asked("0 y x . \n A z . . \n b . . 1", "A: grunt; b: grunt", "A", goal);
    assert_eq!(game.clone().after("0 walks to y").winners(), None);
    assert_eq!(game.clone().after("A walks to z").winners(), Some(vec![0]));
    assert_eq!(game.after("end turn; b attacks A").winners(), Some(vec![1]));
}

#[test]
fn a_hold_is_counted_in_rounds_in_a_row_with_no_enemy_there() {
    let goal = json!([{"side": 0, "goal": "hold", "at": "0", "radius": 1, "rounds": 2}]);
    let mut game = asked("0 x b y . 1", "b: grunt", "", goal);
    let held = ["end turn", "b walks to x; end turn", "b walks to y; end turn", "end turn"].map(|reply| {
        game.play(&format!("end turn; {reply}"));
        (game.board().story().objectives[0].held, game.winners())
    });
    assert_eq!(held, [(1, None), (0, None), (1, None), (2, Some(vec![0]))]);
}

#[test]
fn protecting_wins_nothing_by_itself_and_fails_below_its_count() {
    let game = |goal| {
        let mut game = drawn("0 A b \n . C . \n . . 1", "A: grunt; C: grunt; b: grunt");
        let mut position = game.game.position();
        position
            .pieces
            .iter_mut()
            .filter(|piece| piece.side == 0)
            .for_each(|piece| piece.tag = Some("all".into()));
        position.story = game.board().ruleset().read("it", &json!({"objectives": [goal]})).unwrap();
        game.game = crate::rules::Game::new(game.board().ruleset().clone(), &position).unwrap();
        game.after("end turn; b attacks A")
    };
    assert_eq!(game(json!({"side": 0, "goal": "protect", "tag": "all"})).winners(), Some(vec![1]));
    let mut spared = game(json!({"side": 0, "goal": "protect", "tag": "all", "count": 2}));
    assert_eq!(spared.winners(), None);
    spared.play("end turn; C attacks 1");
    assert_eq!((spared.winners(), results(&spared)), (Some(vec![0]), vec![Some(Met)]));
}

#[test]
fn an_optional_goal_decides_nothing_and_is_settled_by_the_end() {
    let goals = json!([
        {"side": 0, "goal": "protect", "tag": "a", "optional": true},
        {"side": 0, "goal": "reach", "at": "x", "optional": true},
        {"side": 0, "goal": "defeat", "rounds": 2, "optional": true},
    ]);
    let mut game =
        asked("b A 0 1 x", "A: grunt; b: grunt", "A", goals).after("end turn; b attacks A; end turn");
    assert_eq!((game.winners(), results(&game)), (None, vec![Some(Failed), None, None]));
    game.play("0 attacks 1");
    assert_eq!(results(&game), [Some(Failed), Some(Failed), Some(Met)]);
}

#[test]
fn a_side_that_fails_leaves_with_its_allies_and_the_others_fight_on() {
    let goal = json!([{"side": 0, "goal": "defeat", "rounds": 1}]);
    let mut game = asked("0 . 1 . 2 . 3", "0: team=0; 3: team=0", "", goal);
    game.end_round();
    game.shows(". . 1 . 2 . .");
    assert_eq!((game.winners(), game.board().active()), (None, side(1)));
}

#[test]
fn a_horde_lasts_while_more_are_to_come_and_they_take_the_nearest_free_square() {
    let place = json!({"do": "place", "creature": "grunt", "side": 1, "at": "0", "tag": "late"});
    let script = json!({"script": [{"when": "round", "round": 2, "do": [place]}]});
    let mut game = drawn("b 0 x .", "b: grunt horde").told("", script).after("0 attacks b");
    assert_eq!(game.winners(), None);
    game.end_round();
    game.shows("+ 0 * .");
    assert_eq!(game.board().tag(game.piece('x')), Some("late"));
    assert_eq!(game.after("0 attacks x").winners(), Some(vec![0]));
}

#[test]
fn each_occasion_sets_its_entry_off_once() {
    let story = json!({
        "objectives": [{"side": 0, "goal": "defeat", "tag": "b", "optional": true}],
        "script": [
            {"when": "met", "objective": 0, "do": [{"do": "give", "side": 0, "spell": "fireball"}]},
            {"when": "death", "tag": "b", "do": [{"do": "terrain", "at": "y", "put": "wall"}]},
            {"when": "enter", "side": 0, "at": "x", "do": [{"do": "terrain", "at": "y", "clear": ["wall"], "put": "grass"}]},
        ],
    });
    let mut game = drawn("b 0 x y 1", "b: grunt").told("b", story).after("0 attacks b");
    game.shows("+ 0 . # 1");
    game.end_round();
    game.play("0 walks to x");
    game.shows("+ . 0 , 1");
    assert_eq!(game.hand('0').iter().filter(|&&spell| spell == "fireball").count(), 1);
}

#[test]
fn a_scripted_illusion_is_its_sides_secret_before_it_comes() {
    let game = |illusion| {
        let place = json!({"do": "place", "creature": "grunt", "side": 1, "at": "x", "illusion": illusion});
        drawn("0 x 1", "").told("", json!({"script": [{"when": "round", "round": 2, "do": [place]}]}))
    };
    let known = |illusion, sides| PlayerState::new(&game(illusion).game, sides).position();
    assert_eq!(known(true, side(0).into()), known(false, side(0).into()));
    assert_ne!(known(true, Sides::ALL), known(false, Sides::ALL));
    assert_eq!(game(true).board().story(), game(false).board().story());
    assert!(game(true).after("end turn; end turn").is_illusion('x'));
}

#[test]
fn a_story_that_cannot_be_played_is_refused_with_its_cause() {
    let say = json!([{"do": "say", "words": "Hm."}]);
    for (story, cause) in [
        (json!({"objectives": [{"side": 2, "goal": "defeat"}]}), "objective 0 names side 2"),
        (json!({"objectives": [{"side": 0, "goal": "hold", "at": "0"}]}), "needs \"rounds\""),
        (json!({"objectives": [{"side": 0, "goal": "reach", "at": [9, 9]}]}), "outside the map"),
        (json!({"objectives": [{"side": 0, "goal": "protect", "tag": "aa"}]}), "unknown tag \"aa\""),
        (json!({"objectives": [{"side": 0, "goal": "defeat", "at": "0"}]}), "means nothing to its goal"),
        (json!({"script": [{"when": "round", "do": say}]}), "entry 0 of the script needs \"round\""),
        (json!({"script": [{"when": "met", "objective": 0, "do": say}]}), "names objective 0"),
    ] {
        let flaw = drawn("0 A 1", "A: grunt").try_told("A", story).err().unwrap().to_string();
        assert!(flaw.contains(cause), "{flaw}");
    }
}
