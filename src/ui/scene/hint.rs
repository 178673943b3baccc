//! The grandmaster's advice, on the board and in words.

use super::Camera;
use crate::content::SpellId;
use crate::rules::{Board, Command, Square};
use crate::text;
use crate::ui::kit::Ui;

use crate::ui::theme::GOLD;

pub enum Hint {
    Thinking,
    Given(Advice),
}

pub struct Advice {
    /// The piece, the square that it should go to, and what it should aim at from there.
    from: Option<Square>,
    stand: Option<Square>,
    target: Option<Square>,
    spell: Option<SpellId>,
    words: String,
}

impl Advice {
    pub fn new(board: &Board, first: Command, then: Option<Command>, discreet: bool) -> Advice {
        let (walk, deed) =
            if first.is_walk(board) || then.is_some() { (Some(first), then) } else { (None, Some(first)) };
        let piece = first.actor().and_then(|at| board.piece_at(at));
        let going = walk.map(|walk| match walk {
            Command::Fly { .. } => "fly to the gold square".to_owned(),
            _ => "walk to the gold square".to_owned(),
        });
        let deeds: Vec<String> =
            going.into_iter().chain(deed.map(|deed| in_words(board, deed, discreet))).collect();
        let who = piece.map(|piece| format!("{}: ", board.kind(piece).name)).unwrap_or_default();
        // It was worked out with no hand, so a wizard that it leaves alone may well have something better to do.
        let is_silent_on_spells = discreet
            && piece.is_none_or(|piece| piece.magical)
            && board.pieces_of(board.active()).any(|piece| piece.magical && !piece.is_done());
        let words = match deeds.join(", then ") {
            deeds if is_silent_on_spells => format!("{who}cast a spell of your choice, or {deeds}."),
            deeds => format!("{who}{deeds}."),
        };
        Advice {
            from: first.actor(),
            stand: walk.and_then(Command::target),
            target: deed.and_then(Command::target),
            spell: if let Some(Command::Cast(cast)) = deed { Some(cast.spell) } else { None },
            words: text::capitalised(&words),
        }
    }
}

fn in_words(board: &Board, deed: Command, discreet: bool) -> String {
    let name = |at: Square| match board.piece_at(at) {
        Some(piece) => format!("the marked {}", board.kind(piece).name),
        None => "the marked square".to_owned(),
    };
    match deed {
        Command::Move { to, .. } => format!("walk to {}", name(to)),
        Command::Attack { to, .. } => format!("attack {}", name(to)),
        Command::Fire { to, .. } => format!("fire at {}", name(to)),
        Command::Fly { to, .. } => format!("fly at {}", name(to)),
        Command::Cast(cast) => format!(
            "cast {}{}{}{}",
            board.ruleset()[cast.spell].name,
            cast.gift.map(|gift| format!(" of {}", board.ruleset()[gift].name)).unwrap_or_default(),
            if cast.illusion && !discreet { " as an illusion" } else { "" },
            cast.to.map(|to| format!(" on {}", name(to))).unwrap_or_default(),
        ),
        Command::Guard { half, .. } => format!("guard the {} body", crate::text::word(half)),
        Command::Help { to, .. } => format!("help {}", name(to)),
        Command::Ride { to, .. } => format!("ride {}", name(to)),
        Command::Dismount { to, .. } => format!("dismount on to {}", name(to)),
        Command::EndTurn => "end the turn".to_owned(),
        Command::Resign => "resign".to_owned(),
    }
}

impl Hint {
    pub fn words(&self) -> String {
        match self {
            Hint::Thinking => "Thinking…".to_owned(),
            Hint::Given(advice) => advice.words.clone(),
        }
    }

    /// The spell that it advises, for the book to open at.
    pub fn spell(&self) -> Option<SpellId> {
        if let Hint::Given(advice) = self { advice.spell } else { None }
    }

    pub fn draw(&self, ui: &mut Ui, camera: &Camera) {
        let Hint::Given(Advice { from: Some(from), stand, target, .. }) = *self else { return };
        if let Some(stand) = stand {
            camera.highlight(ui, stand, GOLD);
            camera.arc(ui, from, stand, 0.3, GOLD);
        }
        if let Some(target) = target {
            camera.arc(ui, stand.unwrap_or(from), target, 0.6, GOLD);
            camera.brackets(ui, target, GOLD);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::kit::drawn;

    #[test]
    fn advice_is_told_as_a_walk_and_a_deed() {
        let game = drawn("0 A . x b 1", "A: grunt; b: grunt");
        let (from, stand, to) = (game.at('A'), game.at('x'), game.at('b'));
        let (walk, blow) =
            (Command::Move { from, to: stand }, Command::Attack { from: stand, to, aim: None });
        let advice = Advice::new(game.board(), walk, Some(blow), true);
        assert_eq!(advice.words, "Grunt: walk to the gold square, then attack the marked Grunt.");
        assert_eq!([advice.from, advice.stand, advice.target], [from, stand, to].map(Some));
        let ending = |discreet| Advice::new(game.board(), Command::EndTurn, None, discreet).words;
        assert_eq!(
            [false, true].map(ending),
            ["End the turn.", "Cast a spell of your choice, or end the turn."]
        );
    }
}
