//! Chooses the music. It goes by the board as far as that has been shown, which holds no secrets.

use super::scene::Scene;
use crate::rules::{Board, SideId, Sides, danger};
use crate::sound::Music;

#[derive(Default)]
pub struct Soundtrack {
    /// The board and the listeners that `is_in_danger` was worked out for, which is too slow to do for every frame.
    judged: Option<(Board, Sides)>,
    is_in_danger: bool,
}

impl Soundtrack {
    pub fn follow(&mut self, scene: Option<&Scene>) -> Music {
        let Some(scene) = scene else {
            *self = Soundtrack::default();
            return Music::Title;
        };
        let (board, people) = (scene.board(), scene.played_here());
        // Until a deed has been shown to its end, the music stays as it was.
        if !scene.is_busy() {
            // A lesson goes on after its last blow.
            if let Some(winners) = board.winners().filter(|_| !scene.is_teaching()) {
                return ending(winners, people);
            }
            if !self.judged.as_ref().is_some_and(|(seen, by)| *by == people && looks_the_same(seen, board)) {
                (self.judged, self.is_in_danger) =
                    (Some((board.clone(), people)), is_in_danger(board, people));
            }
        }
        Music::Place { id: board.place().music().to_owned(), is_in_danger: self.is_in_danger }
    }
}

fn ending(winners: Sides, people: Sides) -> Music {
    if winners == Sides::NONE || people == Sides::NONE {
        Music::Draw
    } else if people.iter().any(|side| winners.contains(side)) {
        Music::Victory
    } else {
        Music::Defeat
    }
}

fn looks_the_same(one: &Board, other: &Board) -> bool {
    one.round() == other.round() && one.pieces() == other.pieces() && one.tiles() == other.tiles()
}

/// Whether a wizard of `people` stands on a square that "Show danger" would mark. Those who have no wizard left
/// are only watching, and fear for everybody's.
fn is_in_danger(board: &Board, people: Sides) -> bool {
    let is_watching = people.iter().all(|side| board.wizard(side).is_none());
    let is_threatened = |side: SideId| {
        board.wizard(side).is_some_and(|wizard| !danger::threats(board, side)[wizard.at].is_empty())
    };
    !board.is_over() && board.sides().filter(|&side| is_watching || people.contains(side)).any(is_threatened)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_is_happy_if_anybody_here_has_won_and_neutral_for_a_draw_or_for_watchers() {
        let [first, second] = [0, 1].map(|number| Sides::from(Sides::ALL.iter().nth(number).unwrap()));
        assert_eq!([ending(first, first), ending(first, Sides::ALL)], [Music::Victory, Music::Victory]);
        assert_eq!(ending(first, second), Music::Defeat);
        assert_eq!([ending(Sides::NONE, first), ending(first, Sides::NONE)], [Music::Draw, Music::Draw]);
    }
}
