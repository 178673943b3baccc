//! The tab for files: a list of them with their mistakes first, and the one that is open.

use super::draft::FileDraft;
use crate::content::{Changes, Drawing, Problem, SPARE_SPRITES, entries, is_junk_file, is_pack};
use crate::host;
use crate::store::previous;
use crate::ui::app::Shared;
use crate::ui::editor::creature::picture::Art;
use crate::ui::editor::dialogs::{Dialog, UnsavedWork};
use crate::ui::editor::history::Steps;
use crate::ui::editor::save_folder::{SaveFolder, free_id};
use crate::ui::editor::work::Work;
use crate::ui::input::{Input, Key};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, Tone};
use crate::ui::theme::{self, BODY, NOTE};
use std::path::{Path, PathBuf};

const LONGEST_LINE: usize = 20_000;

pub struct FileTab {
    pub draft: FileDraft,
    /// Listed again after anything that may have changed them.
    pub files: Option<Vec<PathBuf>>,
    list: Scroll,
    line: usize,
    lines: Scroll,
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
            line: 0,
            lines: Scroll::default(),
            art: None,
        }
    }

    /// On the line of its first mistake.
    pub fn open(&mut self, path: &Path, shared: &Shared) {
        self.draft = FileDraft::open(&shared.store, path);
        self.line =
            mistakes(shared, path).find_map(|problem| problem.position).map_or(0, |(line, _)| line - 1);
        self.lines = Scroll::default();
        self.lines.by(self.line.saturating_sub(4) as isize);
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
        let left = kit::panel(ui, area.cut_left(360.), "", theme::BORDER);
        area.cut_left(12.);
        let (files, mut picked) = (self.files.get_or_insert_with(|| list(shared)), None);
        if files.is_empty() {
            ui.paragraph(
                left.inset(8., 16.),
                "What you save, and the files of your other mods, are listed here.",
                NOTE.centre(),
            );
        }
        for (index, row) in self.list.rows(ui, left, 32., files.len(), theme::EDGE) {
            let (file, row) = (&files[index], row.inset(0., 1.));
            kit::list_row(ui, row, *file == self.draft.path);
            let colour = if mistakes(shared, file).next().is_some() { theme::WARNING } else { theme::TEXT };
            let name = file.strip_prefix(&shared.mods.folder).unwrap_or(file).display().to_string();
            ui.text(row.inset(8., 0.), &name, BODY.size(13.).colour(colour));
            picked = kit::activated(ui, row, false).then(|| file.clone()).or(picked);
        }
        let mut inner = kit::panel(ui, area, "", theme::BORDER);
        if !self.draft.is_new() {
            self.show_buttons(ui, inner.cut_bottom(42.).cut_bottom(36.), shared);
            let wrong: Vec<String> = mistakes(shared, &self.draft.path).take(3).map(told).collect();
            let words = BODY.colour(theme::WARNING);
            let height = ui.paragraph_height(inner.w, &wrong.join(" "), words).min(76.);
            ui.paragraph(inner.cut_top(height + 4.), &wrong.join(" "), words);
            self.show_file(ui, inner);
        }
        picked.map(|path| Dialog::Ask(UnsavedWork::OpenFile(path)))
    }

    fn show_buttons(&mut self, ui: &mut Ui, strip: Rect, shared: &mut Shared) {
        let (is_text, mut places) = (!self.draft.history.now().is_empty(), strip.columns(4, 6.));
        let mut button = |label, id, enabled| {
            places
                .next()
                .is_some_and(|place| kit::steady_button(ui, place, Control::new(label).id(id), enabled))
        };
        let (adds, cuts) = (
            button("Add a line", "add_a_line", is_text),
            button("Remove the line", "remove_the_line", self.draft.history.now().len() > 1),
        );
        let goes_back = button(
            "Earlier version",
            "earlier_version",
            is_text && shared.store.exists(&previous(&self.draft.path)),
        );
        if button("Copy the picture", "make_a_copy", self.art.is_some()) {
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
        self.lines.reveal(self.line);
    }

    fn show_file(&mut self, ui: &mut Ui, mut area: Rect) {
        let mut lines = self.draft.history.now().clone();
        if let Some(art) = &self.art {
            ui.lend_sprite(&art.alias(), || art.drawing());
            let place = if lines.is_empty() { area } else { area.cut_top(96.) };
            ui.picture(art.alias().as_str(), place.centred(place.h.min(256.), place.h.min(256.)));
        } else if lines.is_empty() {
            ui.text(
                area,
                &format!("{} kB, which cannot be shown as text.", self.draft.bytes.len().div_ceil(1000)),
                NOTE.centre(),
            );
        }
        let Some(last) = lines.len().checked_sub(1) else { return };
        let field = area.cut_bottom(62.).cut_bottom(56.);
        if let Some(Input::Key { key: key @ (Key::Up | Key::Down), .. }) = ui.input() {
            self.line = if key == Key::Up { self.line.saturating_sub(1) } else { self.line + 1 }.min(last);
            self.lines.reveal(self.line);
            ui.drop_input();
        }
        self.line = self.line.min(last);
        for (index, mut row) in self.lines.rows(ui, area, 22., lines.len(), theme::EDGE) {
            if index == self.line {
                ui.rounded(row, 4., theme::EDGE.faded(0.5));
            }
            self.line = ui.click(row).map_or(self.line, |_| index);
            ui.text(row.cut_left(44.).inset(8., 0.), &(index + 1).to_string(), NOTE.size(12.).right());
            ui.text(row, &crate::content::cut_to(200, &lines[index]), BODY.size(14.));
        }
        ui.identify("line", field);
        kit::text_box(
            ui,
            field,
            &mut lines[self.line],
            LONGEST_LINE,
            "Press a line above, and change it here.",
        );
        self.draft.history.change(|now| *now = lines);
    }
}

fn told(problem: &Problem) -> String {
    let place = problem.position.map(|(line, _)| format!("Line {line}: ")).unwrap_or_default();
    format!("{place}{}.", problem.message)
}
