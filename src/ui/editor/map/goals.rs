//! The page of the map tab that sets objectives and tags pieces.

use super::pages::reword;
use crate::content::{Objective, Position, ScriptStep, Story, Task};
use crate::ui::kit::{self, Control, Ui, after};
use crate::ui::paint::{Rect, RectExt, Tone, vec2};
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use crate::{session, text};

const TASKS: [Task; 5] = [Task::Defeat, Task::Survive, Task::Reach, Task::Protect, Task::Hold];

#[derive(Default)]
pub struct GoalsPage {
    /// The objective whose fields are showing.
    open: Option<usize>,
    /// Whether a press on the plan moves that one's squares. Otherwise it tags a piece.
    is_placing: bool,
    tag: String,
}

impl GoalsPage {
    pub fn advice(&self) -> &'static str {
        match self.is_placing {
            true => "Press the square to reach or to hold.",
            false => "Press a piece to give it the tag; right click takes a tag off.",
        }
    }

    /// Does what a press on the plan stands for.
    pub fn press(&self, position: &mut Position, at: [u8; 2], rubs_out: bool) {
        let placed =
            self.open.filter(|_| self.is_placing).and_then(|it| position.story.objectives.get_mut(it));
        match placed {
            Some(objective) => objective.at = objective.at.map(|_| at),
            None => {
                let tag = Some(self.tag.trim().to_owned()).filter(|tag| !tag.is_empty() && !rubs_out);
                position.pieces.iter_mut().filter(|piece| piece.at == at).for_each(|it| it.tag = tag.clone());
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, flow: &mut Rect, position: &mut Position) {
        kit::heading(ui, flow, "Tag for pieces");
        let field = kit::row(ui, flow, 36.);
        ui.identify("tag", field);
        let before = self.tag.clone();
        kit::text_field(ui, field, &mut self.tag, Story::LONGEST_TAG, "No tag", false);
        self.is_placing &= self.tag == before;

        kit::heading(ui, flow, "Objectives");
        let (seats, mut removed) = (session::seats(&position.sides), None);
        for index in 0..position.story.objectives.len() {
            let (objective, is_open) = (&position.story.objectives[index], self.open == Some(index));
            let words = text::objective(objective);
            let height = ui.paragraph_height(flow.w - 88., &words, BODY);
            let mut row = kit::row(ui, flow, (height + 10.).max(36.));
            let bin = Control::new("").icon("icon_bin");
            if kit::button(ui, row.cut_right(44.).cut_right(40.), bin.id(&format!("remove_goal_{index}"))) {
                removed = Some(index);
            }
            if kit::button(ui, row, Control::new("").id(&format!("goal_{index}")).chosen(is_open)) {
                (self.open, self.is_placing) = ((!is_open).then_some(index), false);
            }
            let mark = row.cut_left(36.).center();
            seats
                .get(usize::from(objective.side))
                .into_iter()
                .for_each(|it| kit::pip(ui, mark, 18., it.colour));
            row.cut_right(8.);
            ui.paragraph(row.centred(row.w, height), &words, BODY);
            if is_open {
                self.show_fields(ui, flow, position, index);
            }
        }
        let story = &mut position.story;
        let add = Control::new("Add an objective").id("add_goal").icon("icon_flag");
        let place = kit::row(ui, flow, 36.);
        if kit::steady_button(ui, place, add, story.objectives.len() < Story::MOST_OBJECTIVES) {
            (self.open, self.is_placing) = (Some(story.objectives.len()), false);
            story.objectives.push(Objective::new(0, Task::Defeat));
        }
        if let Some(removed) = removed {
            let mut numbers = 0..;
            story.retain_objectives(|_| numbers.next() != Some(removed));
            (self.open, self.is_placing) = (None, false);
        }
        if !story.script.is_empty() {
            let parts = text::counted(story.script.len(), "part");
            let note =
                format!("Its script of {parts} is kept. A part that waits on an objective goes with that.");
            kit::words(ui, flow, &note, NOTE.size(13.));
        }
    }

    fn show_fields(&mut self, ui: &mut Ui, flow: &mut Rect, position: &mut Position, index: usize) {
        let (tags, seats, [width, height]) =
            (tags(position), session::seats(&position.sides), position.size());
        let objective = &mut position.story.objectives[index];
        if kit::options(ui, flow, &mut objective.goal, &TASKS.map(|task| (task, text::label(task)))) {
            fit(objective, tags.first(), [width / 2, height / 2]);
            self.is_placing = objective.at.is_some();
        }
        let (goal, side) = (objective.goal, seats.get(usize::from(objective.side)));
        let whose = side.map_or("Nobody".to_owned(), |seat| format!("{} side", text::label(seat.colour)));
        let tag = objective.tag.as_ref().map_or("No tag".to_owned(), |tag| format!("Tag: {tag}"));
        let mut controls = vec![
            Control::new(&whose).id("goal_side"),
            Control::new("Optional").id("goal_optional").icon("icon_star").chosen(objective.optional),
        ];
        controls.extend((goal != Task::Survive).then_some(Control::new(&tag).id("goal_tag")));
        controls
            .extend(objective.at.map(|_| Control::new("Move squares").id("goal_at").chosen(self.is_placing)));
        match kit::buttons(ui, flow, &controls) {
            Some("goal_side") => objective.side = (objective.side + 1) % seats.len() as u8,
            Some("goal_optional") => objective.optional ^= true,
            Some("goal_tag") => {
                let choices: Vec<_> = std::iter::once(None).chain(tags.iter().map(Some)).collect();
                objective.tag = after(&choices, objective.tag.as_ref()).cloned();
            }
            Some(_) => self.is_placing ^= true,
            None => {}
        }
        let mut number = |label, now: u32, least, most| {
            let place = kit::row(ui, flow, 40.);
            kit::stepper(ui, place, (None, label), now as i32, least..=most).map_or(now, |it| it as u32)
        };
        let rounds = objective.rounds.unwrap_or(0);
        match goal {
            Task::Survive | Task::Hold => objective.rounds = Some(number("Rounds", rounds, 1, 999)),
            Task::Defeat | Task::Reach => {
                objective.rounds = Some(number("By round (0: any)", rounds, 0, 999)).filter(|&it| it > 0)
            }
            Task::Protect => {
                let count = number("Keep (0: all)", objective.count.unwrap_or(0).into(), 0, 4096);
                objective.count = Some(count as u16).filter(|&count| count > 0);
            }
        }
        if objective.at.is_some() {
            objective.radius = number("Radius", objective.radius.into(), 0, 8) as u8;
        }
        let (field, mut words) = (kit::row(ui, flow, 36.), objective.words.clone().unwrap_or_default());
        ui.identify("goal_words", field);
        kit::text_field(ui, field, &mut words, 80, "Your own words", false);
        reword(&mut objective.words, words);
        flow.cut_top(kit::GAP);
    }
}

/// Those of the pieces, and of the pieces that the script brings.
fn tags(position: &Position) -> Vec<String> {
    let steps = position.story.script.iter().flat_map(|entry| &entry.steps);
    let placed =
        steps.filter_map(|step| if let ScriptStep::Place { tag, .. } = step { tag.clone() } else { None });
    let mut tags: Vec<String> =
        position.pieces.iter().filter_map(|it| it.tag.clone()).chain(placed).collect();
    tags.sort();
    tags.dedup();
    tags
}

/// Gives an objective the fields that its goal needs, and takes away those that mean nothing to it.
fn fit(objective: &mut Objective, first_tag: Option<&String>, middle: [u8; 2]) {
    let old = std::mem::replace(objective, Objective::new(objective.side, objective.goal));
    (objective.optional, objective.words) = (old.optional, old.words);
    if matches!(old.goal, Task::Reach | Task::Hold) {
        (objective.at, objective.radius) = (old.at.or(Some(middle)), old.radius);
    }
    if matches!(old.goal, Task::Survive | Task::Hold) {
        objective.rounds = old.rounds.or(Some(5));
    }
    objective.tag = match old.goal {
        Task::Survive => None,
        Task::Protect => old.tag.or(first_tag.cloned()),
        _ => old.tag,
    };
}

/// Marks the goals' squares and the tags on `plan`, whose squares are `side` wide and start from `corner`.
pub fn draw_marks(ui: &mut Ui, plan: Rect, side: f32, corner: [u8; 2], position: &Position) {
    let centre = |[x, y]: [u8; 2]| {
        plan.point() + (vec2(x.into(), y.into()) - vec2(corner[0].into(), corner[1].into()) + 0.5) * side
    };
    let outer = ui.clip(plan);
    for objective in &position.story.objectives {
        let Some(at) = objective.at else { continue };
        let across = (f32::from(objective.radius) * 2. + 1.) * side;
        let area = Rect::around(centre(at), across, across);
        ui.fill(area, theme::GOLD.faded(0.2));
        ui.outline(area, 3., 2., theme::GOLD);
        ui.picture("icon_flag", Rect::around(centre(at), side * 0.7, side * 0.7));
    }
    ui.pictorial(|ui| {
        for piece in position.pieces.iter().filter(|piece| plan.contains(centre(piece.at))) {
            let Some(tag) = &piece.tag else { continue };
            let style = LABEL.size(11.).colour(theme::INK).centre();
            let label = Rect::around(centre(piece.at) + vec2(0., side * 0.4), ui.width(tag, style) + 8., 14.);
            ui.rounded(label, 5., theme::CREAM);
            ui.text(label, tag, style);
        }
    });
    ui.unclip(outer);
}
