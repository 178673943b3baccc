//! A rival stays itself for as long as its match, and its rematches, last.

use crate::content::{Content, Options, Player, SideEntry};
use crate::session::{Controller, MatchState};

#[test]
fn a_rival_holds_its_favourites_and_plays_its_own_way_in_a_rematch_too() {
    let content = Content::load(&[]).unwrap();
    assert!(!content.rivals.is_empty());
    for rival in &content.rivals {
        let mut sides = vec![SideEntry { seat: Player::Adept, ..SideEntry::default() }; 2];
        sides[1].seat_rival(rival);
        let first =
            MatchState::begin(&content, Options::default().generate(&content.ruleset, sides, 3)).unwrap();
        for state in [first.rematch(4).unwrap(), first] {
            let [plain, side] = [0, 1].map(|number| state.board().sides().nth(number).unwrap());
            let hand = state.view(side).spells(state.board().wizard(side).unwrap());
            assert!(rival.spells.iter().all(|spell| hand.contains(spell)), "{}", rival.id);
            assert_eq!(state.seat(side).rival.as_deref(), Some(rival));
            assert_ne!(Controller::of(&state, side), Controller::of(&state, plain));
        }
    }
}
