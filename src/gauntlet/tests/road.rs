//! Escorts, bosses, perils, relics and the finale.

use super::*;
use crate::content::{FeatureEntry, PieceEntry, Prize};
use crate::rules::{Cast, Command, Event, Square};
use std::collections::BTreeSet;

/// Every wizard holds a spell that kills anything from anywhere.
static DEADLY: LazyLock<Content> = LazyLock::new(|| {
    let blast = json!({"name": "Blast", "reusable": true, "frequency": 0, "target": {"kind": "offensive"},
                       "effects": [{"do": "strike", "attack": 99}]});
    let frail = json!({"defence": 0, "spells": ["blast"]});
    let rules = json!({"combat": {"most_chance": 100, "orb_most_chance": 100}});
    let bosses: serde_json::Map<_, _> =
        CONTENT.gauntlet.bosses.keys().map(|id| (id.clone(), json!({"kind": "wizard"}))).collect();
    let gauntlet =
        json!({"bosses": bosses, "waves": {"budget": 1}, "perils": {"veterans": null, "toll": null}});
    let files =
        [("blast.json", blast), ("wizard.json", frail), ("rules.json", rules), ("gauntlet.json", gauntlet)];
    modded(&files).unwrap()
});

/// A run that has cleared every wave before `wave`, and chosen nothing.
fn run_at(wave: u8, seed: u64) -> Run {
    let mut run = run_from(1, seed);
    (1..wave).for_each(|_| run.settle(&ending(WaveOutcome::Cleared, 0)));
    run
}

fn pieces(content: &Content, run: &Run, side: u8) -> Vec<PieceEntry> {
    let all = Wave::of(content, run).unwrap().scenario.position.pieces;
    all.into_iter().filter(|piece| piece.side == side).collect()
}

fn count(run: &Run, id: &str) -> usize {
    pieces(&CONTENT, run, 1).iter().filter(|piece| CONTENT.ruleset[piece.creature].id == id).count()
}

fn play(state: &mut MatchState, command: Command) {
    crate::session::tests::command(state, command).unwrap();
}

/// Strikes the wave's boss down with the first command.
fn behead(run: &mut Run) -> Tally {
    let wave = Wave::of(&DEADLY, run).unwrap();
    let (mut state, all) = (wave.begin(&DEADLY).unwrap(), &wave.scenario.position.pieces);
    let (from, to) = (Square::from(all[0].at), Square::from(all.last().unwrap().at));
    play(&mut state, Command::Cast(Cast::new(from, DEADLY.ruleset.spell_named("blast").unwrap(), Some(to))));
    run.finish_wave(&DEADLY.gauntlet, &state)
}

fn on_a_field(pieces: Value) -> MatchState {
    let scenario =
        json!({"map": vec!["..............."; 3], "sides": [{}, {"horde": true}], "pieces": pieces});
    MatchState::begin(&CONTENT, CONTENT.ruleset.read("it", &scenario).unwrap()).unwrap()
}

#[test]
fn a_seer_closes_in_and_gives_a_turns_warning_before_it_takes_an_illusion() {
    let mut state = on_a_field(json!([
        {"creature": "wizard", "side": 0, "at": [0, 0]},
        {"creature": "ogre", "side": 0, "at": [7, 1], "illusion": true},
        {"creature": "bear", "side": 0, "at": [7, 2]},
        {"creature": "giant", "side": 0, "at": [1, 1], "illusion": true},
        {"creature": "seer", "side": 1, "at": [13, 1]},
    ]));
    let army = |state: &MatchState| -> Vec<_> {
        let board = state.board();
        let own = board.pieces().iter().filter(|piece| piece.side.index() == 0 && !piece.wizard);
        own.map(|piece| (board.kind(piece).id.clone(), piece.proven)).collect()
    };
    let before = army(&state);
    play(&mut state, Command::EndTurn);
    while state.board().active().index() == 1 {
        crate::session::tests::play(&mut state, Player::Adept, 1);
    }
    assert_eq!(army(&state), before);
    play(&mut state, Command::EndTurn);
    assert_eq!(BTreeSet::from_iter(army(&state)), [("bear".into(), true), ("giant".into(), false)].into());
}

#[test]
fn a_trickster_hides_its_illusions_among_real_ones_of_their_kind() {
    let mut places = BTreeSet::new();
    for run in (0..12).map(|seed| run_at(6, seed)) {
        let horde = pieces(&CONTENT, &run, 1);
        let doubtful: Vec<_> = horde.iter().filter(|piece| !piece.proven).collect();
        let fakes: Vec<usize> = (0..doubtful.len()).filter(|&at| doubtful[at].illusion.is_some()).collect();
        assert_eq!((count(&run, "trickster"), fakes.len()), (1, 2));
        assert!(doubtful.len() > 2 && doubtful.iter().all(|piece| piece.creature == doubtful[0].creature));
        places.insert(fakes);
    }
    assert!(places.len() > 1, "they are always in the same places");
}

#[test]
fn a_boss_leads_every_fifth_wave_and_every_boss_can_be_met() {
    let mut met = BTreeSet::new();
    for seed in 0..8 {
        let mut run = run_from(1, seed);
        while run.wave() <= 20 {
            let boss = run.boss(&CONTENT.gauntlet);
            assert_eq!(boss.map(|(_, boss)| boss.from), run.wave().is_multiple_of(5).then_some(run.wave()));
            assert_eq!(run.fork(&CONTENT.gauntlet).is_some(), boss.is_none() && run.wave() >= 3);
            met.extend(boss.map(|(id, _)| id));
            run.settle(&ending(WaveOutcome::Cleared, 0));
        }
    }
    assert_eq!(met, CONTENT.gauntlet.bosses.keys().collect());
}

#[test]
fn all_that_the_shipped_bosses_and_relics_name_is_there() {
    let mut whole: Value = serde_json::from_str(include_str!("../../../assets/gauntlet.json")).unwrap();
    whole
        .as_object_mut()
        .unwrap()
        .retain(|key, _| ["bosses", "relics", "perils", "finale"].contains(&&**key));
    assert_eq!(patched(whole).gauntlet, CONTENT.gauntlet, "a patch is checked for that");
    let pictured = |id: &str| crate::content::shipped_drawings().contains_key(id);
    assert!(CONTENT.gauntlet.relics.values().all(|relic| pictured(&relic.sprite)));
}

#[test]
fn killing_a_boss_clears_the_wave_and_wins_one_of_three_new_relics() {
    let mut run = Run { relics: vec!["halo".into()], ..run_at(5, 1) };
    let tally = behead(&mut run);
    assert_eq!((tally.outcome, tally.prize, run.beaten.len()), (WaveOutcome::Cleared, Some(Prize::Relic), 1));
    assert!(tally.lines.iter().any(|line| (line.item, line.points) == (ScoreItem::Boss, 1500)));
    assert!(tally.lines.iter().all(|line| line.item != ScoreItem::VillagersKilled));
    let offers = run.relic_offers(&DEADLY.gauntlet);
    assert!(offers.len() == 3 && !offers.contains(&run.relics[0]));
    offers.iter().for_each(|id| run.take_relic(id.clone()));
    assert_eq!(run.relics[1..], offers[..1]);
}

#[test]
fn the_last_boss_waits_until_beaten_and_the_run_then_goes_on() {
    let (mut run, gauntlet) = (run_at(20, 1), &DEADLY.gauntlet);
    run.settle(&ending(WaveOutcome::Lost, 0));
    assert_eq!((run.boss(gauntlet), run.fork(gauntlet), run.is_won()), (gauntlet.last_boss(), None, false));
    assert!(behead(&mut run).lines.iter().any(|line| line.item == ScoreItem::Finale));
    assert_eq!(
        (run.won_at, run.due[0], run.is_won(), run.is_over()),
        (Some(21), Choice::Ending, true, false)
    );
    assert_eq!(run.boss(gauntlet), None);
    (22..25).for_each(|_| run.settle(&ending(WaveOutcome::Cleared, 0)));
    assert!(!behead(&mut run).wins && !run.due.contains(&Choice::Ending));
    assert!(!run_from(21, 1).is_at_finale(gauntlet), "it was skipped");
}

#[test]
fn each_peril_is_harder_in_the_way_that_it_says() {
    let usual = run_at(12, 3);
    let on = |id: &str| Run { peril: Some(id.into()), ..usual.clone() };
    let wave = |run: &Run| Wave::of(&CONTENT, run).unwrap();
    let has_orb = |run: &Run| {
        wave(run).scenario.position.features.iter().any(|feature| matches!(feature, FeatureEntry::Orb { .. }))
    };
    assert!(super::waves::worth(&wave(&on("host"))) * 10 > super::waves::worth(&wave(&usual)) * 13);
    assert_eq!(wave(&on("veterans")).might, wave(&usual).might + CONTENT.gauntlet.perils["veterans"].might);
    assert!(has_orb(&usual) && !has_orb(&on("open")));
    assert!(count(&on("watch"), "seer") >= 2 && count(&on("masque"), "trickster") >= 2);
}

#[test]
fn a_peril_pays_only_if_it_is_cleared_and_an_orb_that_is_left_behind_is_kept() {
    let run = Run { peril: Some("open".into()), ..run_at(4, 1) };
    let mut state = on_a_field(json!([
        {"creature": "wizard", "side": 0, "at": [0, 0]},
        {"creature": "orc", "side": 1, "at": [9, 1], "illusion": true},
    ]));
    let fled = Tally::of(&CONTENT.gauntlet, &run, &state);
    assert_eq!((fled.prize, fled.wizards, fled.orbs), (None, -1, 0));
    let sight = CONTENT.ruleset.spell_named("true_sight").unwrap();
    play(&mut state, Command::Cast(Cast::new(Square::new(0, 0), sight, Some(Square::new(9, 1)))));
    let [braved, usual] =
        [&run, &Run { peril: None, ..run.clone() }].map(|run| Tally::of(&CONTENT.gauntlet, run, &state));
    assert_eq!((braved.wizards, braved.orbs, braved.total), (1, 0, usual.total * 3 / 2));
}

#[test]
fn relics_change_how_a_wave_starts() {
    let bare = Run { companions: vec!["bear".into()], ..run_at(3, 1) };
    let with = |id: &str| Run { relics: vec![id.into()], ..bare.clone() };
    let side = |run: &Run| Wave::of(&CONTENT, run).unwrap().scenario.position.sides.remove(0);
    let own = |run: &Run| -> Vec<_> {
        let name =
            |piece: PieceEntry| (CONTENT.ruleset[piece.creature].id.as_str(), piece.illusion.is_some());
        pieces(&CONTENT, run, 0).into_iter().skip(1).map(name).collect()
    };
    assert_eq!([count(&bare, "seer"), count(&with("blindfold"), "seer")], [1, 0]);
    assert_eq!(own(&with("mirror")), [("bear", false), ("bear", true)]);
    assert_eq!(own(&with("kegs")), [("bear", false), ("powder_imp", false), ("powder_imp", false)]);
    assert_eq!((side(&with("die")).reserve, side(&with("candle")).alignment), (80, -10));
    assert_eq!(with("flag").most_companions(&CONTENT.gauntlet), 4);
    assert_eq!(pieces(&CONTENT, &with("lantern"), 0)[0].statuses.len(), 1);
}

#[test]
fn every_relic_that_is_a_status_goes_off_in_a_fight() {
    for id in CONTENT.gauntlet.relics.values().filter_map(|relic| relic.status.as_ref()) {
        let goes_off = |seed: u64| {
            let scenario = json!({
                "seed": seed, "map": vec!["........."; 5], "sides": [{}, {"horde": true}], "closes_at": 4,
                "pieces": [{"creature": "wizard", "side": 0, "at": [3, 2], "statuses": [{"status": id}]},
                           {"creature": "golem", "side": 0, "at": [2, 2]},
                           {"creature": "goblin", "side": 1, "at": [4, 2]},
                           {"creature": "goblin", "side": 1, "at": [4, 1]},
                           {"creature": "goblin", "side": 1, "at": [4, 3]}],
            });
            let mut state =
                MatchState::begin(&CONTENT, CONTENT.ruleset.read("it", &scenario).unwrap()).unwrap();
            let events = crate::session::tests::play(&mut state, Player::Adept, 40);
            events.iter().flatten().any(|event| matches!(event, Event::Ability { .. }))
        };
        assert!((0..10).any(goes_off), "{id}");
    }
}

#[test]
fn the_computer_doubts_a_hordes_unproven_piece_only_in_proven_company() {
    let tests_it = |is_proven: bool| {
        let mut state = on_a_field(json!([
            {"creature": "wizard", "side": 0, "at": [0, 0]},
            {"creature": "hydra", "side": 1, "at": [12, 1]},
            {"creature": "trickster", "side": 1, "at": [14, 1], "proven": is_proven},
        ]));
        let events = crate::session::tests::play(&mut state, Player::Adept, 2);
        events.iter().flatten().any(|event| matches!(event, Event::Proven { .. }))
    };
    assert_eq!([true, false].map(tests_it), [true, false]);
}

#[test]
fn a_wave_with_every_relic_and_a_boss_is_played_out_and_its_save_opens() {
    let run = Run { relics: CONTENT.gauntlet.relics.keys().cloned().collect(), ..run_at(5, 2) };
    let state = play_out(Wave::of(&CONTENT, &run).unwrap().begin(&CONTENT).unwrap());
    let copy = MatchState::from_snapshot("the save", &state.to_snapshot()).unwrap();
    assert!(state.board().is_over() && copy.game().position() == state.game().position());
    let mut cleared = run;
    cleared.settle(&ending(WaveOutcome::Cleared, 0));
    let peril = cleared.fork(&CONTENT.gauntlet).unwrap().peril(&CONTENT.gauntlet).unwrap();
    assert_ne!(peril.prize, Some(Prize::Relic), "there is none left to win");
}

#[test]
fn a_mod_may_take_out_what_bosses_and_relics_name() {
    let gone = || json!({"remove": true});
    let gauntlet = json!({"arenas": {"court": null}, "bosses": {"pettifog": null, "proprietor": null}});
    let files =
        ["hydra.json", "seer.json", "powder_imp.json", "relic_lantern.json"].map(|name| (name, gone()));
    let content = modded(&[&files[..], &[("gauntlet.json", gauntlet)]].concat()).unwrap();
    for wave in [5, 20] {
        let run = Run { relics: vec!["kegs".into(), "lantern".into(), "lost".into()], ..run_at(wave, 1) };
        assert!(Wave::of(&content, &run).unwrap().begin(&content).is_ok());
        assert!(run.boss(&content.gauntlet).is_some());
    }
}
