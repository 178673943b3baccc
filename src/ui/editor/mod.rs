//! The editor: its tabs, the bars around them, and saving.

mod bars;
mod creature;
mod dialogs;
mod files;
mod history;
mod map;
mod offers;
mod page;
mod save_folder;
mod schema;
mod schema_form;
mod spell;
mod test_arena;

#[cfg(test)]
mod tests;
mod work;
mod zoom;

use super::app::{Go, Screen, Shared};
use super::input::{Input, Key};
use super::kit::Ui;
use super::paint::{Color, RectExt, Tone};
use super::screens::{Mistakes, backdrop};
use super::theme;
use crate::art;
use crate::content::{Changes, Content, Drawing, Problem, Problems, Ruleset};
use crate::host;
use crate::sound::Sound;
use bars::Order;
use creature::balance_dialog::BalanceDialog;
use creature::tab::CreatureTab;
use dialogs::{Choice, Dialog, UnsavedWork};
use files::tab::FileTab;
use history::Steps;
use map::tab::MapTab;
use save_folder::{NotSaved, SaveFolder};
use spell::tab::SpellTab;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use test_arena::{TestArena, TestSubject};
use work::Work;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Creatures,
    Spells,
    Maps,
    Files,
}

impl Tab {
    const ALL: [Tab; 4] = [Tab::Creatures, Tab::Spells, Tab::Maps, Tab::Files];
}

pub struct Editor {
    tab: Tab,
    creatures: CreatureTab,
    spells: SpellTab,
    maps: MapTab,
    files: FileTab,
    dialog: Option<Dialog>,
    /// The file that was last saved, until the next thing is done.
    saved_as: Option<PathBuf>,
    was_typing: bool,
    /// The content that the work was last brought up to date with.
    followed: Weak<Ruleset>,
}

impl Editor {
    pub fn new(content: &Content) -> Editor {
        Editor {
            tab: Tab::Creatures,
            creatures: CreatureTab::new(content),
            spells: SpellTab::new(content),
            maps: MapTab::new(content),
            files: FileTab::new(),
            dialog: Some(Choice::Creature.into()),
            saved_as: None,
            was_typing: false,
            followed: Arc::downgrade(&content.ruleset),
        }
    }

    /// On the first file that has a mistake.
    pub fn mending(shared: &Shared) -> Editor {
        let mut editor = Editor { tab: Tab::Files, dialog: None, ..Editor::new(&shared.content) };
        editor.files.open_first(shared);
        editor
    }

    fn work(&self, tab: Tab) -> &dyn Work {
        match tab {
            Tab::Creatures => &self.creatures.draft,
            Tab::Spells => &self.spells.draft,
            Tab::Maps => &self.maps.map_draft,
            Tab::Files => &self.files.draft,
        }
    }

    fn work_mut(&mut self, tab: Tab) -> &mut dyn Work {
        match tab {
            Tab::Creatures => &mut self.creatures.draft,
            Tab::Spells => &mut self.spells.draft,
            Tab::Maps => &mut self.maps.map_draft,
            Tab::Files => &mut self.files.draft,
        }
    }

    fn steps(&mut self) -> &mut dyn Steps {
        self.work_mut(self.tab).steps()
    }

    /// The name of what is unsaved on a tab.
    fn unsaved_on(&self, tab: Tab) -> Option<String> {
        self.work(tab).is_unsaved().then(|| self.work(tab).name())
    }

    /// Says whether it is saved. If there is something to ask first, it opens the question instead.
    fn save(&mut self, tab: Tab, shared: &mut Shared, is_sure: bool) -> Result<bool, Problems> {
        if let Some(hindrance) = self.work(tab).hindrance(&shared.content) {
            return Err(Problem::in_file(self.work(tab).name(), hindrance).into());
        }
        let save_folder = SaveFolder::of(shared, is_sure);
        let path = match self.work_mut(tab).save(&save_folder) {
            Ok(path) => path,
            Err(NotSaved::Wrong(problems)) => return Err(problems),
            Err(NotSaved::Ask(words)) => {
                self.dialog = Some(Dialog::Confirm(tab, words));
                return Ok(false);
            }
        };
        match save_folder.mod_of(&path).filter(|root| tab != Tab::Files || *root == save_folder.own_mod()) {
            Some(root) => shared.enable_mod(&root),
            None => shared.reload(),
        }
        // The tab shows what mistakes are left.
        shared.mods.is_fresh &= tab != Tab::Files || shared.mods.mistakes.0.is_empty();
        if tab == Tab::Creatures && !self.creatures.draft.is_loaded_in(&shared.content.ruleset) {
            shared.notify("It is saved, but the game has it otherwise: another mod changes it too.");
        }
        (self.saved_as, self.files.files) =
            (Some(path.strip_prefix(shared.store.home()).unwrap_or(&path).into()), None);
        Ok(true)
    }

    /// Asks before the work on this tab is taken out of the files, if it is in any of the user's.
    fn ask_to_remove(&mut self, shared: &mut Shared) -> Result<(), Problems> {
        let changes = self.work(self.tab).removal(&SaveFolder::of(shared, true))?;
        match changes.0.is_empty() {
            true => shared
                .notify("None of your own files has anything of it. A pack is deleted whole, under Mods."),
            false => self.dialog = Some(Dialog::Remove(changes)),
        }
        Ok(())
    }

    fn remove(&mut self, changes: &Changes, shared: &mut Shared) -> Result<(), Problems> {
        if let Err(NotSaved::Wrong(problems)) = SaveFolder::of(shared, true).mend(changes, None) {
            return Err(problems);
        }
        shared.reload_quietly();
        self.files.files = None;
        let content = &shared.content;
        match self.tab {
            Tab::Creatures => match content.ruleset.creature_named(&self.creatures.draft.creature().id) {
                Some(id) => self.creatures.draft = creature::draft::CreatureDraft::open(content, id),
                None => self.creatures = CreatureTab::new(content),
            },
            Tab::Spells => self.spells = SpellTab::new(content),
            Tab::Maps => self.maps = MapTab::new(content),
            Tab::Files => self.files.open_first(shared),
        }
        Ok(())
    }

    fn status(&self, ui: &Ui, content: &Content) -> (String, Color) {
        let is_new = self.work(self.tab).is_new();
        match (self.work(self.tab).hindrance(content), &self.saved_as) {
            (Some(hindrance), _) => (hindrance, theme::WARNING),
            (_, Some(_)) if !host::has_stored_all() => (Shared::NOT_STORED.to_owned(), theme::WARNING),
            (_, Some(path)) => (format!("Saved as {}", path.display()), theme::VENOM),
            _ if is_new => ("Not saved yet.".to_owned(), theme::GOLD),
            _ if self.unsaved_on(self.tab).is_some() => ("Unsaved changes.".to_owned(), theme::GOLD),
            _ if ui.is_compact() => ("Changes are saved in a mod.".to_owned(), theme::MUTED),
            _ => (
                "Changes are saved in a mod. The game’s own files stay as they are.".to_owned(),
                theme::MUTED,
            ),
        }
    }

    fn obey(&mut self, ui: &mut Ui, order: Order, shared: &mut Shared) -> Result<Go, Problems> {
        let work = self.work(self.tab);
        match (order, work.hindrance(&shared.content)) {
            (Order::Leave, _) => return Ok(self.part(UnsavedWork::Leave, shared)),
            (Order::Remove, _) => self.ask_to_remove(shared)?,
            (_, Some(hindrance)) => {
                ui.sound(Sound::Refuse);
                shared.notify(hindrance);
            }
            (Order::Weigh, _) => {
                let (content, creature) = self.creatures.draft.tried_in(&shared.content)?;
                self.dialog = Some(Dialog::Weigh(Box::new(BalanceDialog::new(content.ruleset, creature))));
            }
            (Order::Try, _) => {
                let trial = match self.tab {
                    Tab::Creatures => TestSubject::Creature(self.creatures.draft.clone()),
                    Tab::Spells => TestSubject::Spell(self.spells.draft.clone()),
                    Tab::Maps | Tab::Files => TestSubject::Map(self.maps.map_draft.clone()),
                };
                return Ok(Go::open(TestArena::new(trial, &shared.content)?));
            }
            (Order::Save, _) if work.is_new() || work.is_unsaved() => {
                _ = self.save(self.tab, shared, false)?
            }
            (Order::Save, _) => {}
        }
        Ok(Go::Stay)
    }

    fn show_tabs(&mut self, ui: &mut Ui, shared: &mut Shared) -> Result<Go, Problems> {
        backdrop::draw(ui);
        let mut area = ui.screen();
        ui.fill(area, theme::NIGHT.faded(0.45));
        let is_unsaved = Tab::ALL.map(|tab| self.work(tab).is_unsaved());
        let place = bars::top(ui, &mut area, &mut self.tab, is_unsaved);
        bars::undo_and_redo(ui, place, self.steps());
        let (status, colour) = self.status(ui, &shared.content);
        let order = bars::bottom(ui, &mut area, (self.tab, self.work(self.tab)), (&status, colour));
        let body = match ui.is_compact() {
            true => area.inset(6., 6.),
            false => area.centred((area.w - 24.).min(1240.), (area.h - 20.).min(640.)),
        };
        let wanted = match self.tab {
            Tab::Creatures => self.creatures.show(ui, body, &shared.content),
            Tab::Spells => self.spells.show(ui, body, &shared.content),
            Tab::Maps => self.maps.show(ui, body, &shared.content),
            Tab::Files => self.files.show(ui, body, shared),
        };
        match wanted {
            Some(Dialog::Ask(parting)) => drop(self.part(parting, shared)),
            Some(Dialog::Browse) => {
                return Ok(super::screens::FileBrowser::open("Use a PNG or SVG", Drawing::suits));
            }
            wanted => self.dialog = wanted,
        }
        let go = order.map_or(Ok(Go::Stay), |order| self.obey(ui, order, shared));
        if self.dialog.is_some() {
            ui.reset_focus();
        }
        go
    }
}

impl Screen for Editor {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, _: f32) -> Go {
        if let Some(Dialog::Weigh(scales)) = &mut self.dialog {
            scales.advance(ui);
        }
        if let Some((path, bytes)) = shared.take_file() {
            let drawing = Drawing::open(&path, bytes).and_then(art::fitted);
            match drawing.and_then(|drawing| art::try_out(&drawing).map(|()| drawing)) {
                Ok(drawing) => {
                    art::oddity(&drawing).into_iter().for_each(|oddity| shared.notify(oddity));
                    self.dialog = None;
                    if self.tab == Tab::Spells {
                        self.spells.wear(drawing)
                    } else {
                        self.tab = Tab::Creatures;
                        self.creatures.wear(drawing)
                    }
                }
                Err(problem) => shared.notify(problem),
            }
        }
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if !self.followed.ptr_eq(&Arc::downgrade(&shared.content.ruleset)) {
            (self.followed, self.files.files) = (Arc::downgrade(&shared.content.ruleset), None);
            Tab::ALL.into_iter().for_each(|tab| self.work_mut(tab).follow(&shared.content));
        }
        if let Some(input) =
            ui.input().filter(|input| input.is_deliberate() || matches!(input, Input::Wheel(_)))
        {
            self.saved_as = None;
            if !(self.was_typing
                && matches!(input, Input::Key { key: Key::Char(_) | Key::Backspace | Key::Delete, .. }))
            {
                self.steps().seal();
            }
        }
        let go = match self.dialog.take() {
            Some(dialog) => {
                ui.beneath(|ui| drop(self.show_tabs(ui, shared)));
                self.show_dialog(ui, dialog, shared)
            }
            None => self.show_tabs(ui, shared),
        };
        self.was_typing = ui.typed().is_some();
        go.unwrap_or_else(|problems| Go::open(Mistakes::new("That cannot be done", &problems)))
    }

    fn has_unsaved_work(&self) -> bool {
        Tab::ALL.into_iter().any(|tab| self.unsaved_on(tab).is_some())
    }

    fn save_work(&mut self, shared: &mut Shared) -> Result<(), Problems> {
        for tab in Tab::ALL {
            if self.unsaved_on(tab).is_some() {
                // There is no time to ask, and what is replaced is kept beside it.
                self.save(tab, shared, true)?;
            }
        }
        Ok(())
    }
}
