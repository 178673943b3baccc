//! The menu of a match, questions, and lists of mistakes.

use super::Help;
use super::codex::Codex;
use super::options::OptionsScreen;
use super::saves::SaveAs;
use crate::content::Problems;
use crate::host::IN_BROWSER;
use crate::table::Table;
use crate::ui::app::{Exit, Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{Control, Scroll, Ui};
use crate::ui::paint::{Area, vec2};
use crate::ui::theme::{self, BODY, LABEL, NOTE};

pub struct Menu {
    /// The button after Resume, which is off if it has nowhere to go.
    own: (&'static str, Option<Box<dyn Fn() -> Go>>),
    note: &'static str,
}

impl Menu {
    /// A lesson has nothing to save.
    pub fn new(table: Option<Table>) -> Menu {
        let note = if table.is_some() { "The match is saved as you play." } else { "" };
        Menu::offering("Save as…", table.map(|table| move || Go::open(SaveAs::new(table.clone()))), note)
    }

    pub fn offering(label: &'static str, go: Option<impl Fn() -> Go + 'static>, note: &'static str) -> Menu {
        Menu { own: (label, go.map(|go| Box::new(go) as _)), note }
    }
}

impl Screen for Menu {
    fn show(&mut self, ui: &mut Ui, _: &mut Shared) -> Go {
        let mut area = ui.dialog(vec2(360., if IN_BROWSER { 420. } else { 470. }), "Paused");
        ui.text(area.cut_bottom(22.), self.note, NOTE.centre());
        let (label, own) = &self.own;
        let choices: [(Control, &dyn Fn() -> Go); 7] = [
            (Control::gold("Resume"), &|| Go::Back),
            (Control::new(label).enabled(own.is_some()), &|| own.as_ref().map_or(Go::Stay, |go| go())),
            ("Help".into(), &|| Go::open(Help::default())),
            ("Codex".into(), &|| Go::open(Codex::default())),
            ("Settings".into(), &|| Go::open(OptionsScreen::default())),
            ("Leave to the title".into(), &|| Go::Title),
            ("Quit".into(), &|| Go::Quit(Exit::Plain)),
        ];
        let stay = Go::back_if(ui.pressed(Key::Escape));
        // A page cannot close itself, so it leaves out Quit.
        let offered = choices.len() - usize::from(IN_BROWSER);
        choices.into_iter().take(offered).fold(stay, |go, (control, choose)| {
            if ui.button(area.cut_top(50.).cut_top(40.), control) { choose() } else { go }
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
            "A match in progress is saved, and Continue brings it back.".into(),
            "Quit",
            |_| Go::Quit(Exit::Plain),
        )
    }
}

impl Screen for Question {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let style = BODY.size(16.).centre();
        let height = ui.paragraph_height(500., &self.text, style).min(300.);
        let mut area = ui.dialog(vec2(556., 156. + height), self.title);
        let buttons = area.cut_bottom(42.);
        ui.paragraph(area.cut_top(height), &self.text, style);
        let typed =
            [('y', true), ('n', false)].into_iter().find(|&(letter, _)| ui.pressed(Key::Char(letter)));
        match ui.no_or_yes(buttons, "Cancel", self.yes).or(typed.map(|(_, agrees)| agrees)) {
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
    problems: Problems,
    scroll: Scroll,
}

impl Mistakes {
    const IN_MODS: &str = "Mistakes in your mods";

    pub fn new(title: &'static str, problems: &Problems) -> Mistakes {
        Mistakes { title, problems: problems.clone(), scroll: Scroll::default() }
    }

    pub fn in_mods(problems: &Problems) -> Mistakes {
        Mistakes::new(Mistakes::IN_MODS, problems)
    }
}

impl Screen for Mistakes {
    fn show(&mut self, ui: &mut Ui, _: &mut Shared) -> Go {
        const PITCH: f32 = 66.;
        let problems = &self.problems.0;
        let mut area = ui.dialog(vec2(860., 150. + PITCH * problems.len().min(6) as f32), self.title);
        let button = area.cut_bottom(54.).cut_bottom(42.).centred(220., 42.);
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
        Go::back_if(ui.way_out(button, Control::gold("Close")))
    }

    fn is_stale_after_reload(&self) -> bool {
        self.title == Mistakes::IN_MODS
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
