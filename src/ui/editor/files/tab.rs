//! The tab for files: a list of them with their mistakes first, and the one that is open.

use super::draft::FileDraft;
use crate::content::{Changes, Drawing, Problem, SPARE_SPRITES, entries, is_junk_file, is_pack};
use crate::host;
use crate::store::previous;
use crate::ui::app::Shared;
use crate::ui::editor::creature::picture::Art;
use crate::ui::editor::dialogs::{Dialog, UnsavedWork};
use crate::ui::editor::history::Steps;
use crate::ui::editor::page::{self, GUTTER};
use crate::ui::editor::save_folder::{SaveFolder, free_id};
use crate::ui::editor::work::Work;
use crate::ui::input::{Input, Key};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, Tone, Vec2};
use crate::ui::theme::{self, BODY, NOTE};
use std::path::{Path, PathBuf};

const LONGEST_LINE: usize = 20_000;

pub struct FileTab {
    pub draft: FileDraft,
    /// Listed again after anything that may have changed them.
    pub files: Option<Vec<PathBuf>>,
    list: Scroll,
    /// Whether the list has been asked for, where there is no room for it beside the file.
    is_listing: bool,
    line: usize,
    /// Whether that has yet to be brought into view.
    is_sought: bool,
    /// The open file, if it is a picture.
    art: Option<Art>,
}

fn mistakes<'a>(shared: &'a Shared, path: &'a Path) -> impl Iterator<Item = &'a Problem> {
    shared.mods.mistakes.0.iter().filter(move |problem| Path::new(&problem.file) == path)
}

fn list(shared: &Shared) -> Vec<PathBuf> {
    let folder = &shared.mods.folder;
    let on_disk = || {
        entries(folder)
            .flatten()
            .filter(|entry| !entry.file_type().is_dir())
            .map(|entry| entry.into_path())
            .collect()
    };
    let mut files: Vec<PathBuf> = host::files_below(folder).unwrap_or_else(on_disk);
    files.retain(|file| !is_junk_file(file) && !is_pack(file));
    let listed = &shared.mods.mistakes.0;
    files.sort_by_cached_key(|file| {
        listed.iter().position(|problem| Path::new(&problem.file) == file).unwrap_or(listed.len())
    });
    files
}

impl FileTab {
    pub fn new() -> FileTab {
        FileTab {
            draft: FileDraft::none(),
            files: None,
            list: Scroll::default(),
            is_listing: false,
            line: 0,
            is_sought: false,
            art: None,
        }
    }

    /// On the line of its first mistake.
    pub fn open(&mut self, path: &Path, shared: &Shared) {
        self.draft = FileDraft::open(&shared.store, path);
        self.line =
            mistakes(shared, path).find_map(|problem| problem.position).map_or(0, |(line, _)| line - 1);
        self.is_sought = true;
        let drawing = Drawing::open(path, Some(self.draft.bytes.clone())).ok();
        self.art = drawing
            .filter(|drawing| crate::art::try_out(drawing).is_ok())
            .map(|drawing| Art::Imported(drawing.into()));
    }

    /// The first that has a mistake, or else the first of all.
    pub fn open_first(&mut self, shared: &Shared) {
        *self = FileTab::new();
        list(shared).first().into_iter().for_each(|path| self.open(path, shared));
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, shared: &mut Shared) -> Option<Dialog> {
        let is_alone = !page::has_two_panes(ui);
        if is_alone && (self.is_listing || self.draft.is_new()) {
            return self.show_list(ui, area, shared);
        }
        let mut wanted = None;
        if is_alone {
            area = self.show_name(ui, area, shared);
        } else {
            wanted = self.show_list(ui, area.cut_left((area.w * 0.36).min(360.)), shared);
            area.cut_left(GUTTER);
        }
        let inner = kit::panel(ui, area, "", theme::BORDER);
        if !self.draft.is_new() {
            self.show_file(ui, inner, shared);
        }
        wanted
    }

    /// The way back to the list, with the open file's name. Returns the room that is left.
    fn show_name(&mut self, ui: &mut Ui, mut area: Rect, shared: &Shared) -> Rect {
        let mut row = kit::row(ui, &mut area, 36.);
        self.is_listing = kit::button(ui, row.cut_left(96.), Control::new("‹ All files").id("all_files"));
        kit::passage(ui, row.inset(kit::GAP, 0.), &name_of(&self.draft.path, shared), BODY);
        area
    }

    fn show_list(&mut self, ui: &mut Ui, area: Rect, shared: &Shared) -> Option<Dialog> {
        let left = kit::panel(ui, area, "", theme::BORDER);
        let (files, mut picked) = (self.files.get_or_insert_with(|| list(shared)), None);
        if files.is_empty() {
            ui.paragraph(
                left.inset(8., 16.),
                "What you save, and the files of your other mods, are listed here.",
                NOTE.centre(),
            );
        }
        for (index, row) in self.list.rows(ui, left, ui.target(30.) + 2., files.len(), theme::EDGE) {
            let (file, row) = (&files[index], row.inset(0., 1.));
            kit::list_row(ui, row, *file == self.draft.path);
            let colour = if mistakes(shared, file).next().is_some() { theme::WARNING } else { theme::TEXT };
            kit::passage(ui, row.inset(8., 0.), &name_of(file, shared), BODY.size(13.).colour(colour));
            picked = kit::activated(ui, row, false).then(|| file.clone()).or(picked);
        }
        self.is_listing &= picked.is_none();
        picked.map(|path| Dialog::Ask(UnsavedWork::OpenFile(path)))
    }

    fn show_buttons(&mut self, ui: &mut Ui, flow: &mut Rect, shared: &mut Shared) {
        let lines = self.draft.history.now().len();
        let has_earlier = lines > 0 && shared.store.exists(&previous(&self.draft.path));
        let buttons = [
            (Control::new("Add a line").id("add_a_line"), lines > 0),
            (Control::new("Remove the line").id("remove_the_line"), lines > 1),
            (Control::new("Earlier version").id("earlier_version"), has_earlier),
            (Control::new("Copy the picture").id("make_a_copy"), self.art.is_some()),
        ];
        let [adds, cuts, goes_back, copies] = page::steady_buttons(ui, flow, buttons);
        if copies {
            self.copy_picture(shared).unwrap_or_else(|problem| shared.notify(problem));
        }
        if goes_back {
            self.draft.go_back(&shared.store).unwrap_or_else(|problem| shared.notify(problem));
        } else if adds {
            self.add_line();
        } else if cuts {
            self.draft.history.change(|lines| drop(lines.remove(self.line.min(lines.len() - 1))));
        }
    }

    /// To the spare ones of its mod.
    fn copy_picture(&mut self, shared: &mut Shared) -> Result<(), Problem> {
        let (save_folder, path) = (SaveFolder::of(shared, true), self.draft.path.clone());
        let spare = save_folder
            .mod_of(&path)
            .unwrap_or_else(|| save_folder.own_mod())
            .join("sprites")
            .join(SPARE_SPRITES);
        let files = self.files.take().unwrap_or_default();
        let is_taken = |id: &str| {
            shared.content.drawings.contains_key(id)
                || files.iter().any(|file| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(id)))
        };
        let copy = spare
            .join(free_id(&path.file_stem().unwrap_or_default().to_string_lossy(), is_taken))
            .with_extension(path.extension().unwrap_or_default());
        save_folder.write(&Changes([(copy.clone(), Some(self.draft.bytes.clone()))].into()))?;
        shared.reload_quietly();
        shared.notify_saved(format!(
            "Copied as {}.",
            copy.strip_prefix(&save_folder.folder).unwrap_or(&copy).display()
        ));
        Ok(())
    }

    fn add_line(&mut self) {
        self.line += 1;
        self.draft.history.seal();
        self.draft.history.change(|lines| lines.insert(self.line.min(lines.len()), String::new()));
        self.is_sought = true;
    }

    fn show_file(&mut self, ui: &mut Ui, mut area: Rect, shared: &mut Shared) {
        // A short screen has no room to keep them in view.
        if !ui.is_short() {
            let height = ui.measure(area.w, |ui, flow| self.show_buttons(ui, flow, shared));
            self.show_buttons(ui, &mut area.cut_bottom(height).offset(Vec2::Y * kit::GAP), shared);
        }
        if let Some(last) = self.draft.history.now().len().checked_sub(1) {
            self.show_field(ui, &mut area, last);
        }
        kit::scrolled(ui, self.draft.path.clone(), area, |ui, flow| {
            if ui.is_short() {
                self.show_buttons(ui, flow, shared);
            }
            self.draw_picture(ui, flow);
            self.show_lines(ui, flow, shared);
        });
    }

    /// The box in which a line is changed, taken from the bottom of `area`.
    fn show_field(&mut self, ui: &mut Ui, area: &mut Rect, last: usize) {
        if let Some(Input::Key { key: key @ (Key::Up | Key::Down), .. }) = ui.input() {
            self.line = if key == Key::Up { self.line.saturating_sub(1) } else { self.line + 1 };
            self.is_sought = true;
            ui.drop_input();
        }
        self.line = self.line.min(last);
        let height = if ui.is_narrow() { 92. } else { 56. };
        let field = area.cut_bottom(height + kit::GAP).cut_bottom(height);
        ui.identify("line", field);
        let hint = "Press a line above, and change it here.";
        self.draft
            .history
            .change(|lines| kit::text_box(ui, field, &mut lines[self.line], LONGEST_LINE, hint));
    }

    fn draw_picture(&self, ui: &mut Ui, flow: &mut Rect) {
        let is_text = !self.draft.history.now().is_empty();
        if let Some(art) = &self.art {
            ui.lend_sprite(&art.alias(), || art.drawing());
            let side = if is_text { 96. } else { 256. };
            ui.picture(art.alias().as_str(), flow.cut_top(side).centred(side, side));
        } else if !is_text {
            let size = self.draft.bytes.len().div_ceil(1000);
            flow.cut_top(24.);
            kit::words(ui, flow, &format!("{size} kB, which cannot be shown as text."), NOTE.centre());
        }
    }

    /// Each mistake is told under its line, or else over them all.
    fn show_lines(&mut self, ui: &mut Ui, flow: &mut Rect, shared: &Shared) {
        let lines = self.draft.history.now();
        let tell = |ui: &mut Ui, flow: &mut Rect, under: Option<usize>| {
            let line_of =
                |problem: &Problem| problem.position.map(|(line, _)| line).filter(|&it| it <= lines.len());
            for problem in mistakes(shared, &self.draft.path).filter(|problem| line_of(problem) == under) {
                kit::words(ui, flow, &told(problem), BODY.colour(theme::WARNING));
            }
        };
        tell(ui, flow, None);
        let (gutter, screen, mut pressed) =
            (ui.width(&lines.len().to_string(), NOTE) + 20., ui.screen(), None);
        for (index, line) in lines.iter().enumerate() {
            let (line, room) = (crate::content::cut_to(200, line), flow.w - gutter);
            // A file may have thousands, so only one that might wrap is measured, and only those in sight are drawn.
            let might_wrap = line.len() as f32 * BODY.size > room;
            let words = if might_wrap { ui.paragraph_height(room, &line, BODY) } else { BODY.line_height() };
            let mut row = flow.cut_top(ui.target(words + 3.));
            // It has no end, even for the longest file.
            flow.h += row.h;
            tell(ui, flow, Some(index + 1));
            if index == self.line {
                ui.rounded(row, 4., theme::EDGE.faded(0.5));
                if std::mem::take(&mut self.is_sought) {
                    kit::reveal(ui, Rect { h: flow.y - row.y, ..row });
                }
            }
            if row.overlaps(&screen) {
                pressed = pressed.or(ui.click(row).map(|_| index));
                ui.text(row.cut_left(gutter).inset(8., 0.), &(index + 1).to_string(), NOTE.size(12.).right());
                kit::passage(ui, row, &line, BODY);
            }
        }
        self.line = pressed.unwrap_or(self.line);
    }
}

fn name_of(file: &Path, shared: &Shared) -> String {
    file.strip_prefix(&shared.mods.folder).unwrap_or(file).display().to_string()
}

fn told(problem: &Problem) -> String {
    let place = problem.position.map(|(line, _)| format!("Line {line}: ")).unwrap_or_default();
    format!("{place}{}.", problem.message)
}
