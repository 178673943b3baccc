//! The editor: its two tabs, the bars around them, and saving.

mod creature;
mod dialogs;
mod file_browser;
mod history;
mod map;
mod save_folder;
mod test_arena;

#[cfg(test)]
mod tests;

use super::app::{Go, Screen, Shared};
use super::input::{Input, Key};
use super::kit::{self, Control, Ui};
use super::paint::{Color, Rect, RectExt, Tone};
use super::screens::{Mistakes, backdrop};
use super::theme::{self, BODY, TITLE};
use crate::content::{Content, Drawing, Problems};
use crate::host;
use crate::sound::Sound;
use creature::balance_dialog::BalanceDialog;
use creature::tab::CreatureTab;
use dialogs::{Choice, Dialog, UnsavedWork};
use history::Steps;
use map::tab::MapTab;
use save_folder::SaveFolder;
use std::path::PathBuf;
use test_arena::{TestArena, TestSubject};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Creatures,
    Maps,
}

pub struct Editor {
    tab: Tab,
    creatures: CreatureTab,
    maps: MapTab,
    dialog: Option<Dialog>,
    /// The file that was last saved, until the next thing is done.
    saved_as: Option<PathBuf>,
    was_typing: bool,
}

impl Editor {
    pub fn new(content: &Content) -> Editor {
        Editor {
            tab: Tab::Creatures,
            creatures: CreatureTab::new(content),
            maps: MapTab::new(content),
            dialog: Some(Choice::Creature.into()),
            saved_as: None,
            was_typing: false,
        }
    }

    fn steps(&mut self) -> &mut dyn Steps {
        match self.tab {
            Tab::Creatures => &mut self.creatures.draft.history,
            Tab::Maps => &mut self.maps.map_draft.history,
        }
    }

    /// The name of what is unsaved on a tab.
    fn unsaved_on(&self, tab: Tab) -> Option<&str> {
        let (draft, map_draft) = (&self.creatures.draft, &self.maps.map_draft);
        match tab {
            Tab::Creatures => draft.is_unsaved().then_some(&draft.creature().name),
            Tab::Maps => map_draft.is_unsaved().then_some(&map_draft.history.now().name),
        }
    }

    fn save(&mut self, tab: Tab, shared: &mut Shared) -> Result<(), Problems> {
        let save_folder = SaveFolder {
            store: shared.store.clone(),
            folder: shared.mods.folder.clone(),
            loaded: shared.mods.paths(&shared.settings),
        };
        let path = match tab {
            Tab::Creatures => self.creatures.draft.save(&shared.content, &save_folder)?,
            Tab::Maps => self.maps.map_draft.save(&shared.content, &save_folder)?,
        };
        save_folder.mod_of(&path).into_iter().for_each(|folder| shared.enable_mod(&folder));
        let draft = &self.creatures.draft;
        if tab == Tab::Creatures && !draft.is_loaded_in(&shared.content.ruleset) {
            shared.notify(
                "It is saved, but the game has it otherwise: another mod changes it too, or has a mistake.",
            );
        }
        self.saved_as = Some(path.strip_prefix(shared.store.home()).unwrap_or(&path).into());
        Ok(())
    }

    fn show_top(&mut self, ui: &mut Ui, mut bar: Rect) {
        ui.fade_down(bar, theme::PANEL[0], theme::NIGHT);
        ui.fill(bar.cut_bottom(1.), theme::BRASS.faded(0.5));
        let mut bar = bar.inset(14., 8.);
        ui.text(bar.cut_left(128.), "EDITOR", TITLE.size(22.).spaced());
        let label =
            |tab, name| (tab, format!("{name}{}", if self.unsaved_on(tab).is_some() { " •" } else { "" }));
        let tabs = [label(Tab::Creatures, "Creatures"), label(Tab::Maps, "Maps")];
        kit::choice(ui, bar.cut_left(290.), &mut self.tab, &tabs);
        let shifted = matches!(ui.input(), Some(Input::Key { shift: true, .. }));
        let undoes = ui.pressed(Key::Control('z'));
        let keyed =
            if undoes && !shifted { -1 } else { isize::from(undoes || ui.pressed(Key::Control('y'))) };
        let controls = [(-1, "undo", "Undo", 'z'), (1, "redo", "Redo", 'y')];
        for (place, (way, id, label, key)) in bar.cut_right(286.).columns(2, 6.).zip(controls) {
            let control = Control::new(label).id(id).key(Key::Control(key));
            if (kit::steady_button(ui, place, control, self.steps().can_step(way)) || keyed == way)
                && self.steps().can_step(way)
            {
                self.steps().step(way);
                ui.sound(Sound::Undo);
            }
        }
    }

    /// Why the work on this tab cannot be tried or saved.
    fn hindrance(&self) -> Option<String> {
        match self.tab {
            Tab::Creatures => {
                self.creatures.draft.creature().name.trim().is_empty().then(|| "It needs a name.".to_owned())
            }
            Tab::Maps => self.maps.hindrance(),
        }
    }

    fn status(&self) -> (String, Color) {
        let is_new = match self.tab {
            Tab::Creatures => self.creatures.draft.is_new(),
            Tab::Maps => self.maps.map_draft.is_new(),
        };
        match (self.hindrance(), &self.saved_as) {
            (Some(hindrance), _) => (hindrance, theme::WARNING),
            (_, Some(_)) if !host::has_stored_all() => (Shared::NOT_STORED.to_owned(), theme::WARNING),
            (_, Some(path)) => (format!("Saved as {}", path.display()), theme::VENOM),
            _ if is_new => ("Not saved yet.".to_owned(), theme::GOLD),
            _ if self.unsaved_on(self.tab).is_some() => ("Unsaved changes.".to_owned(), theme::GOLD),
            _ => (
                "Changes are saved in a mod. The game’s own files stay as they are.".to_owned(),
                theme::MUTED,
            ),
        }
    }

    fn show_bottom(&mut self, ui: &mut Ui, mut bar: Rect, shared: &mut Shared) -> Result<Go, Problems> {
        ui.fade_down(bar, theme::PANEL[1], theme::NIGHT);
        ui.fill(bar.cut_top(1.), theme::BORDER);
        let mut bar = bar.inset(14., 9.);
        let leaves = kit::way_out(ui, bar.cut_left(120.), "Back");
        let mut buttons = bar.cut_right(if self.tab == Tab::Maps { 310. } else { 458. });
        let mut place = || buttons.cut_left(148.).cut_left(140.);
        let weighs = self.tab == Tab::Creatures
            && kit::button(ui, place(), Control::new("Weigh it").id("weigh_it").icon("icon_scales"));
        let tries = kit::button(ui, place(), Control::new("Try it").id("try_it").icon("icon_play"));
        let saves = kit::button(ui, buttons, Control::gold("Save").id("save").key(Key::Control('s')))
            || ui.pressed(Key::Control('s'));
        let ((status, colour), room) = (self.status(), bar.inset(14., 0.));
        let height = ui.paragraph_height(room.w, &status, BODY).min(room.h);
        ui.paragraph(room.centred(room.w, height), &status, BODY.colour(colour));

        if (weighs || tries || saves) && self.hindrance().is_some() {
            ui.sound(Sound::Refuse);
            shared.notify(status);
        } else if weighs {
            let (content, creature) = self.creatures.draft.tried_in(&shared.content)?;
            self.dialog = Some(Dialog::Weigh(Box::new(BalanceDialog::new(content.ruleset, creature))));
        } else if tries {
            let trial = match self.tab {
                Tab::Creatures => TestSubject::Creature(self.creatures.draft.clone()),
                Tab::Maps => TestSubject::Map(self.maps.map_draft.clone()),
            };
            return Ok(Go::open(TestArena::new(trial, &shared.content)?));
        } else if saves && (self.tab == Tab::Maps || self.creatures.draft.is_unsaved()) {
            self.save(self.tab, shared)?;
        } else if leaves {
            return Ok(self.part(UnsavedWork::Leave));
        }
        Ok(Go::Stay)
    }

    fn show_tabs(&mut self, ui: &mut Ui, shared: &mut Shared) -> Result<Go, Problems> {
        backdrop::draw(ui);
        let mut area = ui.screen();
        ui.fill(area, theme::NIGHT.faded(0.45));
        self.show_top(ui, area.cut_top(52.));
        let bottom = area.cut_bottom(60.);
        let body = area.centred((area.w - 24.).min(1240.), (area.h - 20.).min(640.));
        let wanted = match self.tab {
            Tab::Creatures => self.creatures.show(ui, body, &shared.content),
            Tab::Maps => self.maps.show(ui, body),
        };
        self.dialog = wanted;
        let go = self.show_bottom(ui, bottom, shared);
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
        if let Some((path, bytes)) = shared.dropped.take() {
            match Drawing::open(&path, bytes).and_then(|drawing| self.creatures.wear(drawing)) {
                Ok(()) => (self.tab, self.dialog) = (Tab::Creatures, None),
                Err(problem) => shared.notify(problem),
            }
        }
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        self.creatures.draft.reload(&shared.content.ruleset);
        self.maps.map_draft.reload(&shared.content);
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
        [Tab::Creatures, Tab::Maps].into_iter().any(|tab| self.unsaved_on(tab).is_some())
    }

    fn save_work(&mut self, shared: &mut Shared) -> Result<(), Problems> {
        for tab in [Tab::Creatures, Tab::Maps] {
            if self.unsaved_on(tab).is_some() {
                self.save(tab, shared)?;
            }
        }
        Ok(())
    }
}
