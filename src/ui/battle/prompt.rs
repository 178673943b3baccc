//! The line of guidance at the foot of the board.

use super::{Battle, Task};
use crate::rules::Phase;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::Ui;
use crate::ui::paint::{Area, Rect, Tone};
use crate::ui::theme::{self, BODY};

impl Battle {
    pub(super) fn prompt(&self, keys: &Keys) -> Option<String> {
        if let Some(hint) = &self.hint {
            return Some(hint.words());
        }
        let shown = &self.scene.stage.board;
        if !shown.is_over() && self.table.humans().any(|side| side == shown.active() && !self.is_human(side))
        {
            let name = &self.table.seat(shown.active()).name;
            return Some(format!(
                "The computer is playing for {name}. Take the seat back in the menu (Esc)."
            ));
        }
        let hand = self.hand()?;
        let [book, confirm, end, next] =
            [Action::Book, Action::Confirm, Action::EndTurn, Action::Next].map(|action| keys.key(action));
        let is_waiting = hand.view.board.pieces_of(hand.view.side).any(|piece| self.turn.is_waiting(piece));
        Some(match (&self.task, hand.phase) {
            (Task::Looking, _) => {
                format!("Move the cursor to read the board. {confirm} acts as a click; Esc goes back.")
            }
            (Task::Aiming(aim), _) if aim.original.is_some() => {
                "Choose where the copy stands. Esc goes back.".to_owned()
            }
            (Task::Aiming(aim), _) if hand.view.board.ruleset[aim.spell].calls().is_some() => {
                "Click a lit square, or press a direction, to place it. Esc goes back.".to_owned()
            }
            (_, Phase::Moving) if self.shows_danger => {
                "Red stripes: blows. Gold stripes: missiles. Orange: fire, mirkwoods, traps, the edge."
                    .to_owned()
            }
            (_, Phase::Moving | Phase::Done) if self.lesson_waits() => return None,
            (_, Phase::Moving) if !hand.patients().is_empty() => {
                format!("Click a dying friend, or press {}, to help it up.", keys.key(Action::HelpUp))
            }
            (_, Phase::Moving | Phase::Done)
                if hand.view.board.is_resting(hand.view.side) && (hand.piece.wizard || !is_waiting) =>
            {
                let left = hand.view.board.side(hand.view.side).restores;
                match hand.piece.wizard && hand.phase == Phase::Moving {
                    true => {
                        format!("Cast ({book}), or rest all turn and a spent spell comes back: {left} left.")
                    }
                    false => format!("End the turn ({end}), and a spent spell comes back: {left} left."),
                }
            }
            // The lesson says what to do next.
            (_, Phase::Moving) if self.tutor.is_some() => return None,
            (_, Phase::Moving) if hand.piece.wizard && hand.view.board.is_cut_off(hand.view.side) => {
                "Besieged: while an enemy creature is in your half, you draw no Call when yours run out."
                    .to_owned()
            }
            (_, Phase::Moving) if hand.piece.magical => format!(
                "Open the spell book ({book}), or click a lit square to walk. Casting needs one move left."
            ),
            (_, Phase::Moving) => {
                "Click a lit square to walk, or a red one to strike. Striking needs one move left.".to_owned()
            }
            (_, Phase::Done) if is_waiting => {
                format!("This piece is finished for the turn. {next} takes the next.")
            }
            (_, Phase::Done) => format!("Every piece is finished. End the turn ({end})."),
            _ => format!("Click a lit square, or aim with the keys and press {confirm}. Esc goes back."),
        })
    }
}

/// On a slip within `strip`, centred on `middle` as far as it can be.
pub fn draw_prompt(ui: &mut Ui, strip: Rect, middle: f32, prompt: String) {
    let prompt = if ui.by_touch {
        prompt.replace("Click", "Tap twice on").replace("click a", "tap twice on a")
    } else {
        prompt
    };
    let (style, length) = (BODY.colour(theme::SOFT).centre(), ui.width(&prompt, BODY));
    let width = (length + 24.).min(strip.w);
    // A little too long, it is written smaller; a second line, as beside the minimap, hides more of the board.
    let wraps = length * 0.85 > width - 22.;
    let height =
        8. + if wraps { ui.paragraph_height(width - 22., &prompt, style) } else { style.line_height() };
    let left = (middle - width / 2.).max(strip.x).min(strip.right() - width);
    let slip = Rect::new(left, strip.bottom() - height, width, height);
    ui.rounded(slip, 13., theme::NIGHT.faded(0.8));
    if wraps {
        ui.paragraph(slip.inset(11., 4.), &prompt, style);
    } else {
        ui.text(slip.inset(11., 0.), &prompt, style);
    }
}
