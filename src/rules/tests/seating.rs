//! Seats on somebody's map.

use super::kit::shipped;
use crate::content::{Options, Player, Scenario, SideEntry};
use crate::rules::Game;
use serde_json::json;

/// A horde and then two wizards, the second of which has left a mark on the horde and a wall that fades.
fn map() -> Scenario {
    let source = json!({"spell": "true_sight", "creature": "wizard", "side": 2, "at": [2, 2]});
    let map = json!({
        "map": ["...", ".#.", "..."],
        "wrap": true,
        "sides": [{"horde": true}, {"restores": 2}, {}],
        "pieces": [
            {"creature": "wolf", "side": 0, "at": [0, 0], "statuses": [{"attack": 1, "source": source}]},
            {"creature": "wizard", "side": 1, "at": [2, 0]},
            {"creature": "wizard", "side": 2, "at": [2, 2]},
        ],
        "fading": [{"terrain": "wall", "at": [1, 1], "side": 2, "turns": 3}],
    });
    shipped().read("the map", &map).unwrap()
}

fn seated(options: Options) -> Scenario {
    options.start_on_map(&shipped(), &map(), &[SideEntry::default()], 1)
}

#[test]
fn seats_pass_over_hordes_and_a_place_that_is_left_goes_with_all_that_is_its_own() {
    assert_eq!(map().position.room(), 1..=2);
    let start = seated(Options::default());
    let sides: Vec<_> =
        start.position.sides.iter().map(|side| (side.horde, side.seat, side.restores)).collect();
    assert_eq!(sides, [(true, Player::Adept, 0), (false, Player::Human, 2)]);
    assert_eq!(Game::new(shipped(), &start.position).err(), None);
}

#[test]
fn the_options_say_whether_a_map_wraps() {
    assert_eq!(
        [false, true].map(|wrap| seated(Options { wrap, ..Options::default() }).position.wrap),
        [false, true]
    );
}
