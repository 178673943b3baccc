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
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{RectExt, vec2};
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
        let about = ui.paragraph_height(304., &self.about, NOTE).min(60.);
        let mut area = kit::dialog(ui, vec2(360., 120. + about + 50. * choices.len() as f32), self.title);
        ui.paragraph(area.cut_top(about).offset(vec2(0., -8.)), &self.about, NOTE.centre());
        ui.text(area.cut_bottom(22.), self.note, NOTE.centre());
        let stay = Go::back_if(ui.pressed(Key::Escape));
        choices.into_iter().fold(stay, |go, (control, choose)| {
            if kit::button(ui, area.cut_top(50.).cut_top(40.), control) { choose() } else { go }
        })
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
        let style = BODY.size(16.).centre();
        let height = ui.paragraph_height(500., &self.text, style).min(300.);
        let mut area = kit::dialog(ui, vec2(556., 156. + height), self.title);
        let buttons = area.cut_bottom(42.);
        ui.paragraph(area.cut_top(height), &self.text, style);
        let typed =
            [('y', true), ('n', false)].into_iter().find(|&(letter, _)| ui.pressed(Key::Char(letter)));
        match kit::no_or_yes(ui, buttons, "Cancel", self.yes).or(typed.map(|(_, agrees)| agrees)) {
            Some(true) => (self.then)(shared).or_else(|| Go::Back),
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
    scroll: Scroll,
}

impl Mistakes {
    pub fn new(title: &'static str, problems: &Problems) -> Mistakes {
        Mistakes { title, is_about_mods: false, problems: problems.clone(), scroll: Scroll::default() }
    }

    pub fn in_mods(problems: &Problems) -> Mistakes {
        Mistakes { is_about_mods: true, ..Mistakes::new("Mistakes in your mods", problems) }
    }
}

impl Screen for Mistakes {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        const PITCH: f32 = 66.;
        let problems = &self.problems.0;
        let mut area = kit::dialog(ui, vec2(860., 150. + PITCH * problems.len().min(6) as f32), self.title);
        let footer = area.cut_bottom(54.).cut_bottom(42.);
        let is_own = |problem: &Problem| Path::new(&problem.file).starts_with(&shared.mods.folder);
        let mendable = self.is_about_mods && problems.iter().any(is_own);
        let mut button = footer.centred(if mendable { 452. } else { 220. }, 42.);
        let mend = mendable.then(|| button.cut_left(232.).cut_left(220.));
        self.scroll.take_arrows(ui);
        for (index, mut row) in self.scroll.rows(ui, area, PITCH, problems.len(), theme::EDGE) {
            let problem = &problems[index];
            let place = problem
                .position
                .map(|(line, column)| format!(", line {line}, column {column}"))
                .unwrap_or_default();
            // The end of a long path says the most.
            let start = problem.file.char_indices().rev().nth(80).map_or(0, |(start, _)| start);
            ui.text(
                row.cut_top(20.),
                &format!("{}{place}", &problem.file[start..]),
                LABEL.size(13.).colour(theme::WARNING),
            );
            ui.paragraph(row.cut_top(40.), &problem.message, BODY);
        }
        let closes = kit::way_out(ui, button, Control::gold("Close").id("close"));
        match mend
            .is_some_and(|place| kit::button(ui, place, Control::new("Mend in the editor").id("open_editor")))
        {
            true => Go::open(Editor::mending(shared)),
            false => Go::back_if(closes),
        }
    }

    fn is_stale_after_reload(&self) -> bool {
        self.is_about_mods
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
