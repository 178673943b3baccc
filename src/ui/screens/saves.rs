//! The list of saves, and saving under a name.

use super::{Mistakes, Question, ReplayScreen, backup};
use crate::host::{self, IN_BROWSER};
use crate::session::{MatchState, Replay, SaveEntry, SaveSummary};
use crate::store::Backup;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, HEADING, LABEL, NOTE};
use std::path::Path;

const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy)]
pub enum Purpose {
    Play,
    Watch,
}

/// Opens a save. If it is bad, says why, and offers the previous copy if there is one.
pub fn open(path: &Path, shared: &mut Shared, purpose: Purpose) -> Go {
    match (shared.saves.load(path), purpose) {
        (Ok(state), Purpose::Play) => shared.resume(state),
        (Ok(state), Purpose::Watch) => Go::Play(Box::new(ReplayScreen::new(Replay::new(state)))),
        (Err(bad), _) => match (bad.previous, bad.problems.0.first()) {
            (Some(previous), Some(problem)) => {
                let text =
                    format!("{problem}\n\nThe file is left as it is. The copy from before it is sound.");
                Go::open(Question::new("This save cannot be opened", text, "Open that copy", move |shared| {
                    open(&previous, shared, purpose)
                }))
            }
            _ => Go::open(Mistakes::new("This save cannot be opened", &bad.problems)),
        },
    }
}

#[derive(Default)]
pub struct SaveList {
    /// Read again after anything that may have changed the folder.
    entries: Option<Vec<SaveEntry>>,
    chosen: usize,
    scroll: Scroll,
}

impl Screen for SaveList {
    fn advance(&mut self, _: &mut Ui, shared: &mut Shared, _: f32) -> Go {
        let Some((path, bytes)) = shared.dropped.take() else { return Go::Stay };
        let bytes = bytes.or_else(|| shared.store.read(&path).ok());
        if let Some(bytes) = bytes.as_ref().filter(|bytes| Backup::is_one(bytes)) {
            return backup::import(shared, &path, bytes);
        }
        match shared.saves.import(&path, bytes) {
            Ok(name) => {
                shared.notify_saved(format!("Imported as “{name}”."));
                *self = SaveList::default();
                Go::Stay
            }
            Err(problems) => Go::open(Mistakes::new("This file cannot be imported", &problems)),
        }
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if self.entries.is_none() && !ui.is_covered() {
            self.entries =
                Some(shared.saves.list().map_err(|problem| shared.notify(problem)).unwrap_or_default());
        }
        let entries = self.entries.as_deref().unwrap_or_default();
        self.scroll.steer(ui, &mut self.chosen, entries.len());
        let entry = entries.get(self.chosen).cloned();
        let footer = controls(entry.as_ref());
        let dialog = Dialog::new("Saves and replays", 880.).footer(&footer).tall(if ui.is_upright() {
            840.
        } else {
            590.
        });
        let (area, pressed) = dialog.leading(if IN_BROWSER { 3 } else { 1 }).frame(ui);
        if self.entries.as_ref().is_some_and(Vec::is_empty) {
            kit::footnote(
                ui,
                area,
                "Nothing yet. Every match is saved here as it is played.",
                NOTE.size(16.),
            );
        }
        let is_long =
            |entry: &SaveEntry| !entry.summary.as_ref().is_ok_and(|summary| summary.seats.len() <= 2);
        let pitch = match ui.is_narrow() {
            true if entries.iter().any(is_long) => 104.,
            true => 84.,
            false => 62.,
        };
        for (index, row) in self.scroll.rows(ui, area, pitch, entries.len(), theme::EDGE) {
            if ui.click(row).is_some() {
                self.chosen = index;
            }
            draw_entry(ui, row.inset(0., 3.), &entries[index], index == self.chosen);
        }
        match (pressed, entry) {
            (Some("back"), _) => return Go::Back,
            (Some("import"), _) => host::ask_for_file(),
            (Some("export_all"), _) => backup::export(shared),
            (Some("export"), Some(entry)) => match shared.saves.export(&entry) {
                Ok((name, bytes)) => host::offer_file(&name, &bytes),
                Err(problem) => shared.notify(problem),
            },
            (Some("delete"), Some(entry)) => {
                self.entries = None;
                return ask_to_delete(entry);
            }
            (Some("play_on"), Some(entry)) if !entry.is_finished() => {
                return open(&entry.path, shared, Purpose::Play);
            }
            (Some(_), Some(entry)) => return open(&entry.path, shared, Purpose::Watch),
            _ => {}
        }
        Go::Stay
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn controls(chosen: Option<&SaveEntry>) -> Vec<Control<'static>> {
    let is_finished = chosen.is_some_and(SaveEntry::is_finished);
    // A browser has no folder of saves to copy files to and from.
    let offers = [
        (true, Control::new("Back").id("back").key(Key::Escape)),
        (IN_BROWSER, Control::new("Import…").id("import")),
        (IN_BROWSER, Control::new("Export all").id("export_all")),
        (chosen.is_some(), Control::new("Delete").id("delete")),
        (chosen.is_some() && IN_BROWSER, Control::new("Export").id("export")),
        (chosen.is_some() && !is_finished, Control::new("Watch").id("watch")),
        (chosen.is_some(), Control::gold(if is_finished { "Watch" } else { "Play on" }).id("play_on")),
    ];
    offers.into_iter().filter_map(|(is_offered, control)| is_offered.then_some(control)).collect()
}

fn ask_to_delete(entry: SaveEntry) -> Go {
    let text = format!("“{}”, from {}, will be gone for good.", label(&entry), entry.date());
    Go::open(Question::new("Delete this save?", text, "Delete", move |shared| {
        shared.saves.delete(&entry).unwrap_or_else(|problem| shared.notify(problem));
        Go::Back
    }))
}

fn label(entry: &SaveEntry) -> &str {
    entry.name.as_deref().unwrap_or(if entry.is_finished() { "Finished match" } else { "Autosave" })
}

fn draw_entry(ui: &mut Ui, area: Rect, entry: &SaveEntry, chosen: bool) {
    kit::list_row(ui, area, chosen);
    let mut lower = area.inset(14., 5.);
    let mut upper = lower.cut_top(24.);
    // A narrow row has a line of its own for the date and the round, and two for the seats.
    let mut second = if ui.is_narrow() { lower.cut_top(20.) } else { Rect::default() };
    match ui.is_narrow() {
        true => ui.text(second.cut_left(170.), &entry.date(), NOTE),
        false => ui.text(upper.cut_right(170.), &entry.date(), NOTE.right()),
    };
    ui.text(upper, label(entry), HEADING.size(17.));
    let summary = match &entry.summary {
        Ok(summary) => summary,
        Err(bad) => {
            let reason = bad.problems.0.first().map_or("", |problem| &problem.message);
            ui.paragraph(lower, &format!("Cannot be opened: {reason}"), BODY.colour(theme::WARNING));
            return;
        }
    };
    let round = if ui.is_narrow() { second } else { lower.cut_right(90.) };
    ui.text(round, &format!("Round {}", summary.round), BODY.right());
    let across = if ui.is_narrow() { 2 } else { summary.seats.len() };
    let (room, mut lines) = (lower.w / across as f32, lower);
    for (number, seat) in summary.seats.iter().enumerate() {
        if number % across == 0 {
            lower = lines.cut_top(22.);
        }
        let won = summary.winners.as_ref().is_some_and(|winners| winners.contains(&number));
        let mark = lower.cut_left(20.).cut_left(17.).centred(17., 17.);
        if won {
            ui.picture("icon_crown", mark)
        } else {
            kit::pip(ui, mark.center(), 16., seat.colour)
        }
        let written = ui.text(
            Rect { w: room - 36., ..lower },
            &seat.name,
            LABEL.size(14.).colour(theme::side(seat.colour)),
        );
        lower.cut_left(written.w + 16.);
    }
}

pub struct SaveAs {
    state: MatchState,
    name: String,
}

impl SaveAs {
    pub fn new(state: MatchState) -> SaveAs {
        SaveAs { name: SaveSummary::of(&state).name(), state }
    }
}

impl Screen for SaveAs {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let is_taken = shared.saves.is_taken(&self.name);
        let footer = kit::answers("Cancel", if is_taken { "Replace it" } else { "Save" });
        let (entered, answer) = Dialog::new("Save as", 600.).footer(&footer).show(ui, |ui, flow| {
            let entered =
                kit::text_field(ui, kit::row(ui, flow, 44.), &mut self.name, LONGEST_NAME, "", true);
            let warning = if is_taken { "A save has this name already." } else { "" };
            ui.text(flow.cut_top(20.), warning, BODY.colour(theme::WARNING).centre());
            entered
        });
        if !entered && answer != Some("yes") {
            return Go::back_if(answer.is_some());
        }
        let saved = shared.saves.save_as(&self.name, &self.state);
        match &saved {
            Ok(()) => shared.notify_saved(format!("Saved as “{}”.", self.name.trim())),
            Err(problem) => shared.notify(format!("Not saved. {problem}")),
        }
        Go::back_if(saved.is_ok())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
