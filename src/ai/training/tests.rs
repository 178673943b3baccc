use super::*;
use crate::ai::Bot;
use crate::ai::search::TurnSearch;
use crate::content::Player;
use crate::rules::tests::kit::drawn;

/// What a side is told when it has one creature, which stands where `map` has an A.
fn features(map: &str) -> Features {
    let (game, bot) = (drawn(map, "A: grunt").game, Bot::new(Dice::new(0, Stream::Bot)));
    let mut search = TurnSearch::new(game.active_view(), Level::shipped(Player::Grandmaster), &bot);
    search.evaluator.features(game.active_view())
}

/// The learner works in fractions and the network in whole numbers, so this also holds the two to the same sums.
#[test]
fn a_network_comes_to_give_the_chances_that_it_is_taught() {
    let lessons =
        [("0 A . . . . . . 1", 0.2), ("0 . . . . . A . 1", 0.9)].map(|(map, wins)| (features(map), wins));
    let examples = lessons.clone().map(|(features, wins)| Example::Position { features, wins });
    let mut learner = Learner::untaught(&mut Dice::new(1, Stream::Bot));
    let error = |learner: &Learner| {
        lessons
            .iter()
            .map(|(features, wins)| (learner.network().chance(features) - wins).abs())
            .fold(0., f32::max)
    };
    assert!(error(&learner) > 0.2);
    (0..1500).for_each(|_| learner.learn(&examples.each_ref(), 0.001));
    assert!(error(&learner) < 0.03, "{}", error(&learner));
}

#[test]
fn a_network_is_read_as_it_was_written_and_nothing_else_is_read() {
    let network = Learner::untaught(&mut Dice::new(1, Stream::Bot)).network();
    let bytes = network.bytes();
    assert_eq!(Network::read(&bytes), Some(network));
    for wrong in [&bytes[1..], &[&bytes[..], &[0]].concat(), &vec![0x7f; bytes.len()], &[]] {
        assert_eq!(Network::read(wrong), None);
    }
}
