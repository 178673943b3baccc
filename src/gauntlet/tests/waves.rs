//! What a seed gives: hordes, arenas and spells.

use super::*;
use crate::rules::{Feature, Game, Ground, Square};
use std::collections::BTreeSet;

fn wave(number: u8, seed: u64) -> Wave {
    Wave::of(&CONTENT, &run_from(number, seed)).unwrap()
}

pub fn worth(wave: &Wave) -> u32 {
    let cost =
        |troop: &Troop| CONTENT.gauntlet.cost_and_advice(&CONTENT.ruleset[troop.creature].id).unwrap().0;
    wave.troops.iter().map(|troop| u32::from(cost(troop)) * u32::from(troop.count - troop.illusions)).sum()
}

#[test]
fn every_wave_can_be_played_and_every_enemy_starts_far_off_with_a_way_to_the_wizard() {
    for (number, seed) in (1..=LAST_WAVE).map(|number| (number, u64::from(number) * 7)) {
        let wave = wave(number, seed);
        let game = Game::new(CONTENT.ruleset.clone(), &wave.scenario.position).unwrap();
        let (tiles, home) = (game.board().tiles(), Square::from(wave.scenario.position.pieces[0].at));
        let (mut reached, mut edge) = (tiles.like(false), vec![home]);
        while let Some(at) = edge.pop() {
            let is_open = tiles.get(at).is_some_and(|tile| {
                !matches!(tile.ground, Ground::Wall | Ground::Chasm)
                    && matches!(tile.feature, None | Some(Feature::Orb { .. }))
            });
            if is_open && !std::mem::replace(&mut reached[at], true) {
                edge.extend(at.neighbours().take(4));
            }
        }
        let horde: Vec<_> = game.board().pieces().iter().filter(|piece| piece.side.index() == 1).collect();
        assert_eq!(horde.len(), wave.troops.iter().map(|troop| usize::from(troop.count)).sum::<usize>());
        assert!(
            horde.iter().all(|piece| reached[piece.at] && game.board().steps(piece.at, home) >= 7),
            "wave {number}"
        );
        assert!(
            wave.scenario.position.map.iter().eq(wave.scenario.position.map.iter().rev()),
            "wave {number} is lopsided"
        );
    }
}

#[test]
fn the_horde_is_stronger_every_few_waves_and_never_far_under_its_budget() {
    for seed in 0..2 {
        let mut worths = Vec::new();
        for wave in (1..=LAST_WAVE).map(|number| wave(number, seed)).filter(|wave| wave.boss.is_none()) {
            let (budget, worth) = (WaveLevel(wave.number).of(&CONTENT.gauntlet.waves.budget), worth(&wave));
            let percents = if wave.arena.relief == 0 { 70..=100 } else { 45..=80 };
            assert!(percents.contains(&(worth * 100 / budget)), "wave {}: {worth} of {budget}", wave.number);
            worths.extend((wave.arena.relief == 0).then_some(worth));
        }
        assert!(worths.windows(6).all(|six| six[5] > six[0]), "{worths:?}");
    }
}

#[test]
fn at_either_pace_each_enemy_is_introduced_alone_before_it_comes_with_others() {
    for pace in [Pace::Usual, Pace::Gentle] {
        let (mut run, mut met) =
            (Run::new(&CONTENT, RunTerms { pace, ..RunTerms::default() }, 0), BTreeSet::new());
        while !run.is_over() {
            let mut troops = Wave::of(&CONTENT, &run).unwrap().troops;
            troops
                .retain(|troop| !CONTENT.gauntlet.escorts.contains_key(&CONTENT.ruleset[troop.creature].id));
            assert!(troops.iter().filter(|troop| troop.is_new).count() <= 1);
            assert!(
                troops.iter().all(|troop| troop.is_new == met.insert(troop.creature)),
                "wave {}",
                run.wave()
            );
            run.settle(&ending(WaveOutcome::Cleared, 0));
        }
        assert_eq!((met.len(), run.is_won(), run.reached()), (CONTENT.gauntlet.enemies.len(), true, 99));
    }
}

#[test]
fn friends_with_one_seed_meet_the_same_wave_however_their_runs_have_gone() {
    let (fresh, mut battered) = (run_from(4, 9), run_from(1, 9));
    (0..3).for_each(|_| battered.settle(&ending(WaveOutcome::Lost, 0)));
    (battered.orbs, battered.companions) = (0, vec!["bear".into(); 3]);
    let others = |run: &Run| {
        let scenario = Wave::of(&CONTENT, run).unwrap().scenario;
        (
            scenario.position.map,
            scenario.position.pieces.into_iter().filter(|piece| piece.side > 0).collect::<Vec<_>>(),
        )
    };
    assert_eq!(others(&fresh), others(&battered));
    assert_ne!(others(&fresh), others(&run_from(4, 10)));
}

#[test]
fn a_wave_starts_with_the_whole_book_the_companions_and_an_orb_while_one_is_left() {
    let mut run = Run { companions: vec!["bear".into(), "no_longer_here".into()], ..run_from(1, 3) };
    for orbs in [1, 0] {
        run.orbs = orbs;
        let state = Wave::of(&CONTENT, &run).unwrap().begin(&CONTENT).unwrap();
        let (board, view) = (state.board(), state.active_view());
        let own: Vec<_> = board.pieces_of(view.side).collect();
        assert_eq!(own.iter().map(|piece| &board.kind(piece).id).collect::<Vec<_>>(), ["wizard", "bear"]);
        assert_eq!(view.hand(own[0]).count(), run.book.len() + 1, "with True Sight");
        assert_eq!(board.tiles()[own[0].at].feature.is_some(), orbs > 0);
    }
}

#[test]
fn between_waves_one_of_three_new_spells_is_learned_once() {
    let mut run = run_from(1, 5);
    assert_eq!((run.book.len(), run.offers(&CONTENT)), (10, Vec::new()));
    for _ in 0..20 {
        run.settle(&ending(WaveOutcome::Cleared, 0));
        let (offers, held) = (run.offers(&CONTENT), run.spells(&CONTENT.ruleset));
        assert_eq!(offers.iter().filter(|offer| !held.contains(offer)).collect::<BTreeSet<_>>().len(), 3);
        assert!(
            offers.iter().all(|&offer| !CONTENT.gauntlet.book.never.contains(&CONTENT.ruleset[offer].id))
        );
        offers.iter().for_each(|&offer| run.learn(&CONTENT.ruleset, offer));
        assert_eq!(run.spells(&CONTENT.ruleset), [held, vec![offers[0]]].concat());
    }
    assert_eq!([4, 60].map(|first| run_from(first, 5).book.len()), [13, 25], "spells for the waves skipped");
}

#[test]
fn a_whole_run_ends_with_its_last_wizard() {
    let mut run = run_from(40, 1);
    while !run.is_over() {
        let state = play_out(Wave::of(&CONTENT, &run).unwrap().begin(&CONTENT).unwrap());
        run.settle(&Tally::of(&CONTENT.gauntlet, &run, &state));
    }
    assert_eq!(run.waves.iter().filter(|&&outcome| outcome == WaveOutcome::Lost).count(), 5);
    assert_eq!((run.wizards, run.orbs, run.is_won(), run.offers(&CONTENT).len()), (0, 0, false, 0));
}
