//! A box that waits for a server's answer, and says why if there is none.

use crate::text;
use crate::together::Errand;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::clock;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::Color;
use crate::ui::theme::{self, BODY};
use serde::de::DeserializeOwned;

type Then<Answer> = Box<dyn FnOnce(Answer, &mut Shared) -> Go>;

pub struct Calling<Answer> {
    call: Option<(Errand<Answer>, Then<Answer>)>,
    failure: Option<String>,
}

impl<Answer> Calling<Answer> {
    pub fn new(
        errand: Errand<Answer>,
        then: impl FnOnce(Answer, &mut Shared) -> Go + 'static,
    ) -> Calling<Answer> {
        Calling { call: Some((errand, Box::new(then))), failure: None }
    }
}

/// The same box, for what has failed before any call.
pub fn failed(why: String) -> Go {
    Go::open(Calling::<()> { call: None, failure: Some(why) })
}

pub fn sentence(why: &str) -> String {
    format!("{}.", text::capitalised(why).trim_end_matches('.')).replace("?.", "?")
}

/// A box of words with one button, which Esc presses too. Says whether it was pressed.
pub fn show_notice(ui: &mut Ui, title: &str, (words, colour): (&str, Color), button: Control) -> bool {
    let (footer, style) = ([button.key(Key::Escape)], BODY.size(16.).colour(colour).centre());
    Dialog::new(title, 600.)
        .footer(&footer)
        .show(ui, |ui, flow| kit::words(ui, flow, words, style))
        .1
        .is_some()
}

impl<Answer: DeserializeOwned> Screen for Calling<Answer> {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, _: f32) -> Go {
        ui.keep_lively(self.call.is_some());
        let Some(answer) = self.call.as_mut().and_then(|(errand, _)| errand.poll(clock())) else {
            return Go::Stay;
        };
        match (answer, self.call.take()) {
            (Ok(answer), Some((_, then))) => return then(answer, shared),
            (answer, _) => self.failure = answer.err(),
        }
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Shared) -> Go {
        let (title, words, colour, button) = match &self.failure {
            Some(why) => {
                ("That did not work", sentence(why), theme::WARNING, Control::gold("Close").id("close"))
            }
            None => (
                "Connecting",
                "Waiting for the server.".to_owned(),
                theme::TEXT,
                Control::new("Cancel").id("cancel"),
            ),
        };
        Go::back_if(show_notice(ui, title, (&words, colour), button))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
