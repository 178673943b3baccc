//! The list of saves, and saving under a name.

use super::{Mistakes, Question, ReplayScreen, backup};
use crate::host::{self, IN_BROWSER};
use crate::session::{MatchState, Replay, SaveEntry, SaveSummary};
use crate::store::Backup;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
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
        let mut area = kit::dialog(ui, vec2(880., 590.), "Saves and replays");
        let mut footer = area.cut_bottom(42.);
        area.cut_bottom(12.);
        if self.entries.is_none() && !ui.is_covered() {
            self.entries =
                Some(shared.saves.list().map_err(|problem| shared.notify(problem)).unwrap_or_default());
        }
        let entries = self.entries.as_deref().unwrap_or_default();
        if self.entries.as_ref().is_some_and(Vec::is_empty) {
            ui.text(area, "Nothing yet. Every match is saved here as it is played.", NOTE.size(16.).centre());
        }
        self.scroll.steer(ui, &mut self.chosen, entries.len());
        for (index, row) in self.scroll.rows(ui, area, 62., entries.len(), theme::EDGE) {
            if ui.click(row).is_some() {
                self.chosen = index;
            }
            draw_entry(ui, row.inset(0., 3.), &entries[index], index == self.chosen);
        }
        let leaves = kit::way_out(ui, footer.cut_left(120.), "Back");
        // A browser has no folder of saves to copy files to and from.
        let width = if IN_BROWSER { 117. } else { 180. };
        if IN_BROWSER
            && kit::button(
                ui,
                footer.cut_left(width).cut_right(width - 10.),
                Control::new("Import…").id("import"),
            )
        {
            host::ask_for_file();
        }
        let all = Control::new("Export all").id("export_all");
        if IN_BROWSER && kit::button(ui, footer.cut_left(width).cut_right(width - 10.), all) {
            backup::export(shared);
        }
        let Some(entry) = entries.get(self.chosen).cloned() else { return Go::back_if(leaves) };
        let is_finished = entry.is_finished();
        let mut button = |ui: &mut Ui, control: Control| {
            kit::button(ui, footer.cut_right(width).cut_right(width - 10.), control)
        };
        if button(ui, Control::gold(if is_finished { "Watch" } else { "Play on" }).id("play_on")) {
            return open(&entry.path, shared, if is_finished { Purpose::Watch } else { Purpose::Play });
        }
        if !is_finished && button(ui, Control::new("Watch")) {
            return open(&entry.path, shared, Purpose::Watch);
        }
        if IN_BROWSER && button(ui, Control::new("Export").id("export")) {
            match shared.saves.export(&entry) {
                Ok((name, bytes)) => host::offer_file(&name, &bytes),
                Err(problem) => shared.notify(problem),
            }
        }
        if !button(ui, Control::new("Delete").id("delete")) {
            return Go::back_if(leaves);
        }
        self.entries = None;
        let text = format!("“{}”, from {}, will be gone for good.", label(&entry), entry.date());
        Go::open(Question::new("Delete this save?", text, "Delete", move |shared| {
            shared.saves.delete(&entry).unwrap_or_else(|problem| shared.notify(problem));
            Go::Back
        }))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn label(entry: &SaveEntry) -> &str {
    entry.name.as_deref().unwrap_or(if entry.is_finished() { "Finished match" } else { "Autosave" })
}

fn draw_entry(ui: &mut Ui, area: Rect, entry: &SaveEntry, chosen: bool) {
    kit::list_row(ui, area, chosen);
    let mut lower = area.inset(14., 5.);
    let mut upper = lower.cut_top(24.);
    ui.text(upper.cut_right(170.), &entry.date(), NOTE.right());
    ui.text(upper, label(entry), HEADING.size(17.));
    let summary = match &entry.summary {
        Ok(summary) => summary,
        Err(bad) => {
            let reason = bad.problems.0.first().map_or("", |problem| &problem.message);
            ui.text(lower, &format!("Cannot be opened: {reason}"), BODY.colour(theme::WARNING));
            return;
        }
    };
    ui.text(lower.cut_right(90.), &format!("Round {}", summary.round), BODY.right());
    let room = lower.w / summary.seats.len() as f32;
    for (number, seat) in summary.seats.iter().enumerate() {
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
        let mut area = kit::dialog(ui, vec2(600., 224.), "Save as");
        let entered = kit::text_field(ui, area.cut_top(44.), &mut self.name, LONGEST_NAME, "", true);
        let is_taken = shared.saves.is_taken(&self.name);
        if is_taken {
            ui.text(area.cut_top(34.), "A save has this name already.", BODY.colour(theme::WARNING).centre());
        }
        let answer =
            kit::no_or_yes(ui, area.cut_bottom(42.), "Cancel", if is_taken { "Replace it" } else { "Save" });
        if !entered && answer != Some(true) {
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
