//! The line of guidance at the foot of the board.

use super::selection::{Mode, Situation};
use crate::content::{Player, TargetKind};
use crate::rules::{Board, Phase, deal};
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::pad::Device;

/// `shown` is the board as far as the screen has come.
pub fn prompt(now: Situation, shown: &Board, keys: &Keys, device: Device) -> Option<String> {
    let by_touch = device == Device::Finger;
    // A finger has no keys.
    let keyed = |key: &str| if by_touch { String::new() } else { format!(" ({key})") };
    if let Some(hint) = &now.aids.hint {
        return Some(hint.words());
    }
    if !shown.is_over()
        && now.known.own_sides().contains(shown.active())
        && !now.known.is_played_here(shown.active())
    {
        let name = &now.known.seat(shown.active()).name;
        let menu = keyed(if device == Device::Pad { "Start" } else { "Esc" });
        return Some(format!("The computer is playing for {name}. Take the seat back in the menu{menu}."));
    }
    let seat = now.known.seat(shown.active());
    if !shown.is_over() && seat.player == Player::Human && !now.known.is_played_here(shown.active()) {
        return Some(format!("Waiting for {}.", seat.name));
    }
    let selected = now.selected()?;
    let [book, confirm, end, next] = [Action::Book, Action::Confirm, Action::EndTurn, Action::Next]
        .map(|action| device.name(keys, action));
    let (click, or_click) = match device {
        Device::Mouse => ("Click", "or click"),
        Device::Finger => ("Tap twice on", "or tap twice on"),
        Device::Pad => ("Press A on", "or press A on"),
    };
    let (book, end) = (keyed(&book), keyed(&end));
    let back = if by_touch { "Move goes back." } else { "Esc goes back." };
    let is_waiting = selected
        .view
        .board
        .pieces_of(selected.view.side)
        .any(|piece| now.selection.selector.is_waiting(piece));
    Some(match (&now.selection.mode, selected.phase) {
        (Mode::SpellBook(book), _) => {
            let spell = &selected.view.board.ruleset()[book.highlighted(selected)?.spell];
            match spell.target.kind {
                TargetKind::Caster if spell.target.area.is_some() => {
                    format!("Gold shows what {} touches.", spell.name)
                }
                TargetKind::Caster => format!("{} needs no aiming.", spell.name),
                _ => format!("Violet shows where {} reaches.", spell.name),
            }
        }
        _ if device == Device::Pad && now.selection.is_aiming() => {
            super::pad::aiming_prompt(selected).to_owned()
        }
        (Mode::Looking, _) => {
            format!("Move the cursor to read the board. {confirm} acts as a click; Esc goes back.")
        }
        (Mode::Aiming(aim), _) if aim.original.is_some() => {
            format!("Choose where the copy stands. {back}")
        }
        (Mode::Aiming(aim), _) if selected.view.board.ruleset()[aim.spell].calls().is_some() => {
            match by_touch {
                true => format!("{click} a lit square to place it, or long press it for an illusion."),
                false => format!("{click} a lit square, or press a direction, to place it. {back}"),
            }
        }
        (_, Phase::Moving) if now.aids.shows_danger => {
            "Red stripes: blows. Gold stripes: missiles. Orange: fire, mirkwoods, traps, the edge.".to_owned()
        }
        (_, Phase::Moving | Phase::Done) if now.lesson_waits() => return None,
        (_, Phase::Moving) if selected.piece.held => {
            "Held by an enemy: it can still strike, fire or cast.".to_owned()
        }
        (_, Phase::Moving) if !selected.dying_friends().is_empty() => {
            format!("{click} a dying friend to help it up{}.", keyed(&device.name(keys, Action::HelpUp)))
        }
        (_, Phase::Moving | Phase::Done)
            if deal::is_resting(selected.view.board, selected.view.side)
                && (selected.piece.wizard || !is_waiting) =>
        {
            let left = selected.view.board.side(selected.view.side).restores;
            match selected.piece.wizard && selected.phase == Phase::Moving {
                true => {
                    format!("Cast{book}, or rest all turn and a spent spell comes back: {left} left.")
                }
                false => format!("End the turn{end}, and a spent spell comes back: {left} left."),
            }
        }
        // The lesson says what to do next.
        (_, Phase::Moving) if !now.known.lesson.is_empty() => return None,
        (_, Phase::Moving)
            if selected.piece.wizard && deal::is_besieged(selected.view.board, selected.view.side) =>
        {
            "Besieged: while an enemy creature is in your half, you draw no Call when yours run out."
                .to_owned()
        }
        (_, Phase::Moving)
            if selected.piece.magical && !now.known.own_sides().contains(selected.view.side) =>
        {
            format!("{}: cast on your phone. Walk and strike there, or here.", seat.name)
        }
        (_, Phase::Moving) if selected.piece.magical && by_touch => {
            format!("Tap Cast, {or_click} a lit square to walk. Casting needs one move left.")
        }
        (_, Phase::Moving) if selected.piece.magical => {
            format!(
                "Open the spell book{book}, {or_click} a lit square to walk. Casting needs one move left."
            )
        }
        (_, Phase::Moving) => {
            format!("{click} a lit square to walk, or a red one to strike. Striking needs one move left.")
        }
        (_, Phase::Done) if is_waiting => {
            let next = if by_touch { "Next".to_owned() } else { next };
            format!("This piece is finished for the turn. {next} takes the next.")
        }
        (_, Phase::Done) => format!("Every piece is finished. End the turn{end}."),
        _ if by_touch => format!("{click} a lit square. {back}"),
        _ => format!("{click} a lit square, or aim with the keys and press {confirm}. {back}"),
    })
}
