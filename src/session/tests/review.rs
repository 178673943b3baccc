use super::*;
use crate::rules::tests::kit::{DrawnGame, drawn, roomy, side};

fn reviewed(state: &MatchState) -> Review {
    let mut review = Replay::new(state.clone()).review().unwrap();
    assert!(review.moments().is_empty());
    while !review.is_done() {
        review.advance();
    }
    review
}

/// The first seed on which `orders` end the match that is drawn.
fn ended_by(game: &DrawnGame, orders: &[&str]) -> MatchState {
    let play = |seed: u64| {
        let start = Scenario::from(game.game.position()).seeded(seed.into());
        let mut state = MatchState::new(game.board().ruleset().clone(), start).unwrap();
        orders.iter().try_for_each(|order| state.play(game.command(order)).ok().map(drop))?;
        state.board().is_over().then_some(state)
    };
    (0..1000).find_map(play).unwrap()
}

#[test]
fn a_win_that_was_passed_over_is_a_mistake_and_the_blow_is_shown() {
    let game = drawn(&roomy("0 b . . . . . A 1"), "A: grunt attack=90 proven; b: grunt attack=90 proven");
    let review = reviewed(&ended_by(&game, &["end turn", "b attacks 0"]));
    let moment =
        review.moments().iter().max_by_key(|moment| (moment.side == side(0), moment.points)).unwrap();
    assert_eq!((moment.played, moment.side, moment.at), (0, side(0), game.at('A')));
    let Reason::Mistake(better) = &moment.reason else { panic!("{moment:?}") };
    assert!(moment.points >= 50 && better[..] == [game.command("A attacks 1")], "{moment:?}");
}

#[test]
fn a_likely_blow_that_missed_is_bad_luck_and_a_long_shot_that_hit_is_good_luck() {
    let game = drawn(&roomy("0 b . . . . . A 1"), "A: grunt attack=30 proven; b: grunt attack=1 proven");
    let review = reviewed(&ended_by(&game, &["A attacks 1", "end turn", "b attacks 0"]));
    let luck = review.moments().iter().filter(|moment| !matches!(moment.reason, Reason::Mistake(_)));
    assert_eq!(
        luck.map(|moment| (moment.played, moment.side, moment.reason.clone())).collect::<Vec<_>>(),
        [(0, side(0), Reason::BadLuck), (2, side(1), Reason::GoodLuck)]
    );
}

#[test]
fn chances_start_level_add_up_to_one_and_end_with_the_result() {
    for (sides, seed) in [(2, 0), (2, 1), (3, 2), (4, 3)] {
        let mut state = small_match(sides, seed);
        play(&mut state, Player::Random, 12);
        assert!(Replay::new(state.clone()).review().is_none(), "it would tell secrets");
        play(&mut state, Player::Apprentice, usize::MAX);
        let review = reviewed(&state);
        let (chances, winners) = (review.chances(), state.board().winners().unwrap());
        assert_eq!(chances[0].sides, vec![1. / sides as f32; sides]);
        assert!(chances.iter().all(|chances| (chances.sides.iter().sum::<f32>() - 1.).abs() < 0.001));
        let result: Vec<f32> =
            state.board().sides().map(|side| u8::from(winners.contains(side)).into()).collect();
        assert_eq!(chances.last().unwrap().sides, result);
        assert!(review.moments().len() == 3 && review.moments().is_sorted_by_key(|moment| moment.played));
    }
}
