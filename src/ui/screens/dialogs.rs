//! The menu of a match, questions, and lists of mistakes.

use super::codex::Codex;
use super::saves::SaveAs;
use super::settings::SettingsScreen;
use super::{Help, SeatRequests, SeatsDialog};
use crate::content::{Problem, Problems, Scenario};
use crate::host::IN_BROWSER;
use crate::session::MatchState;
use crate::ui::app::{Exit, Go, Screen, Shared};
use crate::ui::editor::Editor;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::RectExt;
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use std::path::Path;

/// A button of the menu, which is off if it has nowhere to go.
type Offer = (Control<'static>, Option<Box<dyn Fn() -> Go>>);

fn offer(control: Control<'static>, go: Option<impl Fn() -> Go + 'static>) -> Offer {
    (control, go.map(|go| Box::new(go) as _))
}

pub struct Menu {
    title: &'static str,
    /// The buttons after Resume that not every menu has.
    own: Vec<Offer>,
    note: &'static str,
    /// The name and the description of the match's map, if it has them.
    about: String,
}

impl Menu {
    /// A lesson has nothing to save.
    pub fn for_lesson() -> Menu {
        Menu { title: "Paused", own: Vec::new(), note: "", about: String::new() }
    }

    pub fn for_match(state: MatchState, requests: SeatRequests) -> Menu {
        let seats = SeatsDialog::new(&state, requests).map(|seats| move || Go::open(seats.clone()));
        let Scenario { name, description, .. } = state.start();
        let about = description.as_ref().map(|words| format!("{name}: {words}")).unwrap_or_default();
        let save = move || Go::open(SaveAs::new(state.clone()));
        let own = vec![
            offer(Control::new("Save as…").id("save_as"), Some(save)),
            offer(Control::new("Hand over or resign…").id("seats"), seats),
        ];
        Menu { title: "Paused", own, note: "The match is saved as you play.", about }
    }

    pub fn titled(self, title: &'static str) -> Menu {
        Menu { title, ..self }
    }

    pub fn offering(
        control: Control<'static>,
        go: Option<impl Fn() -> Go + 'static>,
        note: &'static str,
    ) -> Menu {
        Menu { title: "Paused", own: vec![offer(control, go)], note, about: String::new() }
    }
}

impl Screen for Menu {
    fn show(&mut self, ui: &mut Ui, _: &mut Shared) -> Go {
        let mut choices: Vec<(Control, &dyn Fn() -> Go)> = vec![(Control::gold("Resume"), &|| Go::Back)];
        for (control, go) in &self.own {
            choices.push((control.enabled(go.is_some()), go.as_deref().unwrap_or(&|| Go::Stay)));
        }
        choices.push((Control::new("Help").id("help"), &|| Go::open(Help::default())));
        choices.push((Control::new("Codex").id("codex"), &|| Go::open(Codex::default())));
        choices.push((Control::new("Settings").id("settings"), &|| Go::open(SettingsScreen::default())));
        choices.push((Control::new("Leave to the title").id("leave"), &|| Go::Title));
        // A page cannot close itself.
        if !IN_BROWSER {
            choices.push((Control::new("Quit").id("quit"), &|| Go::Quit(Exit::Plain)));
        }
        let dialog = Dialog::new(self.title, if ui.is_short() { 520. } else { 360. });
        let (go, _) = dialog.show(ui, |ui, flow| {
            kit::words(ui, flow, &self.about, NOTE.centre());
            let places = kit::grid(flow, choices.len(), 220., 40.);
            kit::words(ui, flow, self.note, NOTE.centre());
            places.into_iter().zip(&choices).fold(Go::Stay, |go, (place, (control, choose))| {
                if kit::button(ui, place, *control) { choose() } else { go }
            })
        });
        go.or_else(|| Go::back_if(ui.pressed(Key::Escape)))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Asks before doing something.
pub struct Question {
    title: &'static str,
    text: String,
    yes: &'static str,
    then: Box<dyn FnMut(&mut Shared) -> Go>,
}

impl Question {
    pub fn new(
        title: &'static str,
        text: String,
        yes: &'static str,
        then: impl FnMut(&mut Shared) -> Go + 'static,
    ) -> Question {
        Question { title, text, yes, then: Box::new(then) }
    }

    pub fn quit() -> Question {
        Question::new(
            "Quit?",
            "A match in progress is saved, and you can come back to it.".into(),
            "Quit",
            |_| Go::Quit(Exit::Plain),
        )
    }
}

impl Screen for Question {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let footer = kit::answers("Cancel", self.yes);
        let dialog = Dialog::new(self.title, 556.).footer(&footer);
        let ((), pressed) =
            dialog.show(ui, |ui, flow| kit::words(ui, flow, &self.text, BODY.size(16.).centre()));
        let typed =
            [('y', "yes"), ('n', "no")].into_iter().find(|&(letter, _)| ui.pressed(Key::Char(letter)));
        match pressed.or(typed.map(|(_, answer)| answer)) {
            Some("yes") => (self.then)(shared).or_else(|| Go::Back),
            answer => Go::back_if(answer.is_some()),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// What is wrong with some files.
pub struct Mistakes {
    title: &'static str,
    is_about_mods: bool,
    problems: Problems,
}

impl Mistakes {
    pub fn new(title: &'static str, problems: &Problems) -> Mistakes {
        Mistakes { title, is_about_mods: false, problems: problems.clone() }
    }

    pub fn in_mods(problems: &Problems) -> Mistakes {
        Mistakes { is_about_mods: true, ..Mistakes::new("Mistakes in your mods", problems) }
    }
}

impl Screen for Mistakes {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let is_own = |problem: &Problem| Path::new(&problem.file).starts_with(&shared.mods.folder);
        let is_mendable = self.is_about_mods && self.problems.0.iter().any(is_own);
        let footer = [
            Control::new("Mend in the editor").id("open_editor"),
            Control::gold("Close").id("close").key(Key::Escape),
        ];
        let dialog = Dialog::new(self.title, 860.).footer(&footer[usize::from(!is_mendable)..]);
        let ((), pressed) = dialog.show(ui, |ui, flow| {
            for Problem { file, position, message, .. } in &self.problems.0 {
                let place = position.map(|(line, column)| format!(", line {line}, column {column}"));
                // The end of a long path says the most.
                let start = file.char_indices().rev().nth(80).map_or(0, |(start, _)| start);
                let place = format!("{}{}", &file[start..], place.unwrap_or_default());
                kit::words(ui, flow, &place, LABEL.size(13.).colour(theme::WARNING));
                kit::words(ui, flow, message, BODY);
                flow.cut_top(kit::GAP);
            }
        });
        match pressed {
            Some("open_editor") => Go::open(Editor::mending(shared)),
            pressed => Go::back_if(pressed.is_some()),
        }
    }

    fn is_stale_after_reload(&self) -> bool {
        self.is_about_mods
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
