//! The day's puzzle, and all of them by grade.

use super::{GRADES, id, name, trial};
use crate::content::Content;
use crate::puzzles::{Solved, of_the_day};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::clock;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::Rect;
use crate::ui::theme::{self, CAPTION, HEADING, NOTE};

const DAY: f64 = 24. * 60. * 60.;
const RULE: &str = "Find the turn with the best chance of striking the enemy wizard down. No dice are rolled: your plan \
    is marked, and not your luck.";

#[derive(Default)]
pub struct PuzzleList {
    /// Read again after each visit to a puzzle.
    solved: Option<Solved>,
}

impl Screen for PuzzleList {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let solved = self.solved.get_or_insert_with(|| {
            let (solved, notice) = Solved::read(&shared.store);
            notice.into_iter().for_each(|notice| shared.notify(notice));
            solved
        });
        let (content, [done, all]) = (&shared.content, solved.count(&shared.content));
        let (footer, note) =
            ([Control::new("Back").id("back").key(Key::Escape)], format!("{done} of {all} solved"));
        let dialog = Dialog::new("Puzzles", 1040.).footer(&footer).note(&note, NOTE);
        let (chosen, pressed) = dialog.show(ui, |ui, flow| {
            let today = of_the_day((clock() / DAY) as u64, content.puzzles.len());
            let chosen = today.filter(|&index| show_today(ui, flow, content, index, solved));
            (1..)
                .zip(GRADES)
                .fold(chosen, |chosen, grade| show_grade(ui, flow, content, grade, solved).or(chosen))
        });
        let Some(index) = chosen else { return Go::back_if(pressed.is_some()) };
        self.solved = None;
        trial::open(shared, index)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn show_today(ui: &mut Ui, flow: &mut Rect, content: &Content, index: usize, solved: &Solved) -> bool {
    let (puzzle, is_solved) = (&content.puzzles[index].1, solved.has(&id(content, index)));
    let grade = GRADES[usize::from(puzzle.puzzle.unwrap_or(1)) - 1].to_uppercase();
    let mut is_pressed = false;
    kit::boxed(ui, flow, true, |ui, flow| {
        kit::columns(ui, flow, &[130., 500.], |ui, column, flow| {
            if column == 0 {
                let area = kit::row(ui, flow, 144.);
                kit::map_preview(ui, area, &content.ruleset, puzzle);
                return;
            }
            kit::words(ui, flow, &format!("TODAY’S PUZZLE · {grade}"), CAPTION.colour(theme::GOLD));
            kit::words(ui, flow, &name(content, index), HEADING.size(24.));
            kit::words(ui, flow, RULE, NOTE);
            let row = kit::row(ui, flow, 42.);
            let control =
                if is_solved { Control::new("Solved").icon("icon_check") } else { Control::gold("Play") };
            is_pressed |= kit::button(ui, Rect { w: row.w.min(200.), ..row }, control.id("today"));
        })
    });
    is_pressed
}

fn show_grade(
    ui: &mut Ui,
    flow: &mut Rect,
    content: &Content,
    (grade, title): (u8, &str),
    solved: &Solved,
) -> Option<usize> {
    let is_of_grade = |&index: &usize| content.puzzles[index].1.puzzle == Some(grade);
    let indices: Vec<usize> = (0..content.puzzles.len()).filter(is_of_grade).collect();
    if !indices.is_empty() {
        kit::heading(ui, flow, &title.to_uppercase());
    }
    let cells = kit::grid(flow, indices.len(), 158., ui.target(32.));
    indices.into_iter().zip(cells).fold(None, |chosen, (index, cell)| {
        let (id, name) = (id(content, index), name(content, index));
        let control =
            if solved.has(&id) { Control::new(&name).icon("icon_check") } else { Control::new(&name) };
        kit::button(ui, cell, control.id(&id)).then_some(index).or(chosen)
    })
}
