//! Finding a file by its path, or by walking through folders.

use crate::host::{self, IN_BROWSER};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::{Input, Key};
use crate::ui::kit::{self, Control, Dialog, Scroll, Ui};
use crate::ui::paint::{RectExt, Tone};
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub struct FileBrowser {
    title: &'static str,
    suits: fn(&Path) -> bool,

    typed: String,
    /// What goes on from the typed path: each name, and whether it is a folder.
    found: Vec<(String, PathBuf, bool)>,
    chosen: Option<usize>,
    scroll: Scroll,
    complaint: Option<&'static str>,
}

fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_else(|| ".".into())
}

impl FileBrowser {
    /// The file that is picked comes to the screen beneath as if it had been dropped there. A browser has a chooser
    /// of its own.
    pub fn open(title: &'static str, suits: fn(&Path) -> bool) -> Go {
        if IN_BROWSER {
            host::ask_for_file();
            return Go::Stay;
        }
        let mut browser = FileBrowser {
            title,
            suits,
            typed: String::new(),
            found: Vec::new(),
            chosen: None,
            scroll: Scroll::default(),
            complaint: None,
        };
        browser.enter(&home());
        Go::open(browser)
    }

    fn enter(&mut self, folder: &Path) {
        self.typed =
            format!("{}{MAIN_SEPARATOR}", folder.display().to_string().trim_end_matches(MAIN_SEPARATOR));
        self.list();
    }

    fn path(&self) -> PathBuf {
        let typed = self.typed.trim_matches(['"', '\'', ' ']);
        typed.strip_prefix("~/").map_or_else(|| typed.into(), |rest| home().join(rest))
    }

    fn list(&mut self) {
        let path = self.path();
        let (folder, start) = match path.parent().zip(path.file_name()) {
            Some((folder, start)) if !self.typed.ends_with(std::path::is_separator) => {
                (folder, start.to_string_lossy().to_lowercase())
            }
            _ => (path.as_path(), String::new()),
        };
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let named = entries.map(|entry| {
            (entry.file_name().to_string_lossy().into_owned(), entry.path(), entry.path().is_dir())
        });
        let is_wanted = |(name, path, is_folder): &(String, PathBuf, bool)| {
            !name.starts_with('.')
                && name.to_lowercase().starts_with(&start)
                && (*is_folder || (self.suits)(path))
        };
        self.found = named.filter(is_wanted).collect();
        self.found.sort_by_cached_key(|(name, _, is_folder)| (!is_folder, name.to_lowercase()));
        if let Some(parent) = folder.parent().filter(|_| start.is_empty()) {
            self.found.insert(0, ("Up one folder".to_owned(), parent.into(), true));
        }
        (self.chosen, self.scroll, self.complaint) = Default::default();
    }
}

impl Screen for FileBrowser {
    fn is_overlay(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let footer = [Control::new("Cancel").id("cancel").key(Key::Escape)];
        let (note, style) = match self.complaint {
            Some(complaint) => (complaint, BODY.colour(theme::WARNING)),
            None => ("Pick a file, or type its path and press Enter.", NOTE),
        };
        let dialog = Dialog::new(self.title, 760.).footer(&footer).note(note, style);
        let (mut area, pressed) = dialog.tall(if ui.is_upright() { 840. } else { 580. }).frame(ui);
        if let Some(Input::Key { key: key @ (Key::Up | Key::Down), .. }) = ui.input() {
            let next =
                self.chosen.map_or(0, |row| if key == Key::Up { row.saturating_sub(1) } else { row + 1 });
            self.chosen = self.found.len().checked_sub(1).map(|last| next.min(last));
            ui.drop_input();
            self.scroll.reveal(self.chosen.unwrap_or(0));
        }
        let before = self.typed.clone();
        let field = kit::row(ui, &mut area, 40.);
        let entered = kit::text_field(ui, field, &mut self.typed, 1000, "", true);
        if self.typed != before {
            self.list();
        }
        let mut picked =
            entered.then(|| self.chosen.map_or_else(|| self.path(), |row| self.found[row].1.clone()));
        if self.found.is_empty() {
            kit::words(ui, &mut area, "No folders here, and no files of that kind.", NOTE);
        }
        for (index, row) in self.scroll.rows(ui, area, ui.target(32.), self.found.len(), theme::EDGE) {
            let (name, path, is_folder) = &self.found[index];
            if self.chosen == Some(index) || ui.hovers(row) {
                ui.rounded(row, 6., theme::EDGE.faded(0.5));
            }
            let mut words = row.inset(8., 0.);
            ui.picture(
                if *is_folder { "icon_scroll" } else { "icon_eye" },
                words.cut_left(32.).centred(22., 22.),
            );
            kit::passage(ui, words, name, if *is_folder { BODY } else { LABEL.colour(theme::GOLD) });
            picked = picked.or(ui.click(row).map(|_| path.clone()));
        }
        match picked {
            Some(folder) if folder.is_dir() => self.enter(&folder),
            Some(file) if file.is_file() && (self.suits)(&file) => {
                shared.chosen = Some(file);
                return Go::Back;
            }
            Some(file) if file.exists() => self.complaint = Some("That is not a file of the right kind."),
            Some(_) => self.complaint = Some("There is no such file."),
            None => {}
        }
        Go::back_if(pressed.is_some())
    }
}
