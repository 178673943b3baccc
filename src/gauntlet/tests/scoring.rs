//! Points and reserves, on small waves that are played by hand.

use super::*;
use crate::rules::{Cast, Command, Square};

/// Round numbers, and blows that are certain.
static SIMPLE: LazyLock<Content> = LazyLock::new(|| {
    let gauntlet = json!({
        "reserves": {"wizard_every": 2, "orb_every": 3, "companions": 2},
        "waves": {"par": 5},
        "score": {"kill": 10, "tree": 20, "villager": 100, "wizard": 500, "orb": 200, "speed": 50,
                  "villager_killed": 40, "giving_up": 1000},
        "enemies": {"goblin": {"cost": 3}, "orc": {"cost": 9}},
    });
    let rules = json!({"combat": {"least_chance": 0, "most_chance": 100, "orb_most_chance": 100}});
    let blast = json!({"name": "Blast", "reusable": true, "target": {"kind": "offensive"},
                       "effects": [{"do": "strike", "attack": 99}]});
    let shove = json!({"effects": [{"do": "push", "squares": 3}]});
    modded(&[
        ("shove.json", shove),
        ("gauntlet.json", gauntlet),
        ("rules.json", rules),
        ("blast.json", blast),
    ])
    .unwrap()
});

/// The wizard is at 1, 1 in its orb, beside a goblin. A villager is far off, and so are `others`.
fn state(others: Value, changes: Value) -> MatchState {
    let mut pieces = vec![
        json!({"creature": "wizard", "side": 0, "at": [1, 1], "defence": 0, "spells": ["blast", "shove"]}),
        json!({"creature": "goblin", "side": 1, "at": [2, 1], "defence": 0}),
        json!({"creature": "villager", "side": 2, "at": [7, 3], "defence": 0}),
    ];
    pieces.extend(others.as_array().unwrap().iter().cloned());
    let mut scenario = json!({
        "map": vec!["........."; 5],
        "sides": [{"team": 0}, {"team": 1, "horde": true}, {"team": 0, "horde": true}],
        "pieces": pieces,
        "features": [{"kind": "orb", "side": 0, "at": [1, 1]}, {"kind": "tree", "side": 0, "at": [1, 3]}],
    });
    changes.as_object().unwrap().iter().for_each(|(key, value)| scenario[key] = value.clone());
    MatchState::begin(&SIMPLE, SIMPLE.ruleset.read("it", &scenario).unwrap()).unwrap()
}

fn orc(at: [u8; 2]) -> Value {
    json!([{"creature": "orc", "side": 1, "at": at}])
}

fn strike(from: [u8; 2], to: [u8; 2]) -> Command {
    Command::Attack { from: from.into(), to: to.into(), aim: None }
}

fn tally(run: &Run, mut state: MatchState, commands: &[Command]) -> Tally {
    commands.iter().for_each(|&command| drop(crate::session::tests::command(&mut state, command).unwrap()));
    Tally::of(&SIMPLE.gauntlet, run, &state)
}

fn lines(tally: &Tally) -> Vec<(ScoreItem, i64)> {
    tally.lines.iter().map(|line| (line.item, line.points)).collect()
}

fn goblins() -> ScoreItem {
    ScoreItem::Kills(SIMPLE.ruleset.creature_named("goblin").unwrap())
}

fn won(run: &Run, others: Value) -> Tally {
    tally(run, state(others, json!({})), &[strike([1, 1], [2, 1])])
}

#[test]
fn a_cleared_wave_scores_its_kills_and_every_bonus() {
    let tally = won(&run_from(1, 0), json!([]));
    let bonuses = [
        (ScoreItem::Villagers, 100),
        (ScoreItem::Trees, 20),
        (ScoreItem::Wizard, 500),
        (ScoreItem::Orb, 200),
        (ScoreItem::Speed, 200),
    ];
    assert_eq!(lines(&tally), [&[(goblins(), 30)], &bonuses[..]].concat());
    assert_eq!((tally.outcome, tally.total, tally.wizards, tally.orbs), (WaveOutcome::Cleared, 1050, 0, 0));
}

#[test]
fn the_gentle_pace_scores_a_tenth() {
    let run = Run::new(&SIMPLE, RunTerms { pace: Pace::Gentle, ..RunTerms::default() }, 0);
    assert_eq!(won(&run, json!([])).total, 105);
}

#[test]
fn a_lost_wave_costs_the_wizard_and_its_orb_and_scales_the_bonuses_by_the_share_beaten() {
    let commands = [strike([1, 1], [2, 1]), Command::EndTurn, strike([1, 2], [1, 1])];
    let tally = tally(&run_from(1, 0), state(orc([1, 2]), json!({})), &commands);
    assert_eq!(lines(&tally), [(goblins(), 30), (ScoreItem::Villagers, 25), (ScoreItem::Trees, 5)]);
    assert_eq!((tally.outcome, tally.share, tally.wizards, tally.orbs), (WaveOutcome::Lost, 25, -1, -1));
}

#[test]
fn giving_up_costs_points_and_the_orb_or_else_the_wizard_and_the_score_stays_above_nothing() {
    let mut run = run_from(1, 0);
    let escape = won(&run, orc([5, 1]));
    assert_eq!(lines(&escape), [(goblins(), 30), (ScoreItem::GivingUp, -1000)]);
    run.settle(&escape);
    assert_eq!((run.wave(), run.wizards, run.orbs, run.score), (2, 5, 2, 0));
    run.orbs = 0;
    run.settle(&tally(&run, state(json!([]), json!({"features": []})), &[]));
    assert_eq!((run.wave(), run.wizards, run.orbs), (3, 4, 0));
}

#[test]
fn a_villager_that_is_killed_costs_points() {
    let commands = [Command::EndTurn, strike([8, 3], [7, 3])];
    let tally = tally(&run_from(1, 0), state(orc([8, 3]), json!({})), &commands);
    assert_eq!(lines(&tally)[0], (ScoreItem::VillagersKilled, -40));
}

#[test]
fn an_enemy_that_is_pushed_into_a_chasm_scores() {
    let shove = SIMPLE.ruleset.spell_named("shove").unwrap();
    let cast = Command::Cast(Cast::new(Square::new(1, 1), shove, Some(Square::new(2, 1))));
    let tally = tally(
        &run_from(1, 0),
        state(json!([]), json!({"closes_at": 9, "map": vec!["..._....."; 5]})),
        &[cast],
    );
    assert_eq!(lines(&tally)[0], (goblins(), 30));
}

#[test]
fn an_enemy_that_falls_with_the_edge_scores_nothing() {
    let commands = [strike([1, 1], [2, 1]), Command::EndTurn, Command::EndTurn, Command::EndTurn];
    let tally = tally(&run_from(1, 0), state(orc([8, 0]), json!({"closes_at": 1})), &commands);
    assert_eq!(
        (tally.outcome, &lines(&tally)[..2]),
        (WaveOutcome::Cleared, &[(goblins(), 30), (ScoreItem::Villagers, 100)][..])
    );
}

#[test]
fn spawn_cannot_be_farmed() {
    let heart = json!([{"creature": "ooze_heart", "side": 1, "at": [4, 1]}]);
    let mut state = state(heart, json!({}));
    let ooze = SIMPLE.ruleset.creature_named("ooze").unwrap();
    let spawn = |state: &MatchState| {
        state.board().pieces().iter().find(|piece| piece.creature == ooze).map(|piece| piece.at)
    };
    for _ in 0..30 {
        let command = match spawn(&state).filter(|_| state.board().active().index() == 0) {
            Some(at) => Command::Cast(Cast::new(
                Square::new(1, 1),
                SIMPLE.ruleset.spell_named("blast").unwrap(),
                Some(at),
            )),
            None => Command::EndTurn,
        };
        crate::session::tests::command(&mut state, command)
            .or_else(|_| crate::session::tests::command(&mut state, Command::EndTurn))
            .unwrap();
    }
    assert!(state.chronicle().kills.iter().any(|kill| kill.victim.creature == ooze));
    assert!(lines(&tally(&run_from(1, 0), state, &[])).iter().all(|line| line.0 != ScoreItem::Kills(ooze)));
}

#[test]
fn cleared_waves_earn_reserves() {
    let mut run = run_from(1, 0);
    let reserves = [(); 4].map(|()| {
        run.settle(&won(&run, json!([])));
        (run.wizards, run.orbs)
    });
    assert_eq!(reserves, [(5, 3), (6, 3), (6, 4), (7, 4)]);
}

#[test]
fn the_best_real_and_lasting_creatures_follow_the_wizard() {
    let army = json!([
        {"creature": "wolf", "side": 0, "at": [0, 0]},
        {"creature": "gold_dragon", "side": 0, "at": [1, 0], "illusion": true},
        {"creature": "red_dragon", "side": 0, "at": [2, 0], "turns": 3},
        {"creature": "bear", "side": 0, "at": [3, 0]},
        {"creature": "giant", "side": 0, "at": [4, 0]},
    ]);
    assert_eq!(won(&run_from(1, 0), army).companions, ["giant", "bear"]);
}

#[test]
fn points_are_grouped_in_thousands() {
    assert_eq!([0, 999, 1000, -1234567].map(grouped), ["0", "999", "1,000", "−1,234,567"]);
}
