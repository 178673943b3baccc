//! Watching a replay.

mod chances;

use super::SummaryScreen;
use crate::content::Drawings;
use crate::rules::{Event, Piece};
use crate::session::{Moment, Replay, Review};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::{Button, Input, Key};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
use crate::ui::scene::{
    self, Camera, Dock, Extras, Front, Layout, LookCard, ModeLine, PieceBadges, PieceCard, Scene,
};
use crate::ui::theme::{self, NOTE};
use chances::Choice;

/// How many slices of the review are worked out in a frame.
const REVIEWING: usize = 5;
/// The least height that is of use to the panels under the review's.
const LEAST_DOCK: f32 = 150.;

#[derive(Clone, Copy)]
enum ReplayButton {
    Round(u32),
    Back,
    Toggle,
    Step,
}

pub struct ReplayScreen {
    replay: Replay,
    scene: Scene,
    /// The events of every command, for writing the log afresh after a jump.
    history: Vec<Vec<Event>>,
    review: Option<Review>,
    /// The deciding moment that was last asked for.
    chosen: Option<usize>,
    playing: bool,
    warned: bool,
}

impl ReplayScreen {
    pub fn new(replay: Replay) -> ReplayScreen {
        let history = replay.history();
        let scene = Scene::new(replay.board().clone(), replay.state().seats().to_vec(), false);
        let mut watch = ReplayScreen {
            review: replay.review(),
            chosen: None,
            replay,
            scene,
            history,
            playing: true,
            warned: false,
        };
        watch.cut();
        watch
    }

    fn cut(&mut self) {
        self.scene.cut_to(self.replay.board().clone());
        let played = (self.replay.progress().0 + 1).min(self.history.len());
        self.scene.rewrite_log(&self.history[..played], &self.replay.state().narrator());
    }

    fn step(&mut self) {
        match self.replay.step() {
            Some(events) => self.scene.queue(&events, &self.replay.state().narrator()),
            None => self.playing = false,
        }
    }

    fn obey(&mut self, pressed: ReplayButton) {
        self.scene.skip();
        match pressed {
            ReplayButton::Toggle => return self.playing = !self.playing,
            ReplayButton::Step => {
                self.playing = false;
                return self.step();
            }
            ReplayButton::Back => {
                self.playing = false;
                self.replay.step_back();
            }
            ReplayButton::Round(round) if round > *self.replay.rounds().end() => {
                self.replay.go_to(usize::MAX)
            }
            ReplayButton::Round(round) => self.replay.jump_to_round(round),
        }
        self.cut();
    }

    /// The deciding moment that it stands at, if that was asked for.
    fn moment(&self) -> Option<&Moment> {
        self.review
            .as_ref()?
            .moments()
            .get(self.chosen?)
            .filter(|moment| moment.played == self.replay.progress().0)
    }

    /// Takes the review's panel from the top of `dock`. A small dock has either that or, if they are `wanted`, the other panels.
    fn show_review(&self, ui: &mut Ui, dock: &mut Rect, wanted: bool) -> Option<Choice> {
        let has_room = dock.h >= chances::HEIGHT + LEAST_DOCK;
        let review = self.review.as_ref().filter(|_| has_room || !wanted)?;
        let area = dock.cut_top(if has_room { chances::HEIGHT } else { dock.h });
        dock.cut_top(if has_room { 6. } else { 0. });
        chances::show(ui, area, &self.replay, review, self.moment().and(self.chosen))
    }

    fn go_to(&mut self, choice: Choice) {
        let (played, at) = match (choice, &self.review) {
            (Choice::Moment(index), Some(review)) => {
                (self.chosen, self.playing) = (Some(index), false);
                (review.moments()[index].played, Some(review.moments()[index].at))
            }
            (Choice::Place(played), _) => (played, None),
            (_, None) => return,
        };
        self.scene.skip();
        self.replay.go_to(played);
        self.cut();
        at.into_iter().for_each(|at| self.scene.camera().centre_on(at));
    }

    /// Takes the buttons from the left of `bar`, which they fill if it is too narrow for their words.
    fn show_buttons(&self, ui: &mut Ui, bar: &mut Rect) -> Option<ReplayButton> {
        let (round, is_narrow) = (self.replay.board().round(), bar.w < 490.);
        let button = |id, long, short| Control::new(if is_narrow { short } else { long }).id(id);
        let toggle = if self.playing {
            Control::gold("Pause").icon("icon_pause")
        } else {
            Control::gold("Play").icon("icon_play")
        };
        let buttons = [
            (
                button("last_round", "« Round", "«"),
                Key::Up,
                ReplayButton::Round(round.saturating_sub(1)),
                92.,
            ),
            (button("step_back", "‹ Back", "‹"), Key::Left, ReplayButton::Back, 76.),
            (toggle.id("play_or_pause"), Key::SPACE, ReplayButton::Toggle, 124.),
            (button("step", "Step ›", "›"), Key::Right, ReplayButton::Step, 76.),
            (button("next_round", "Round »", "»"), Key::Down, ReplayButton::Round(round + 1), 92.),
        ];
        let (mut pressed, even) = (None, (bar.w + 5.) / buttons.len() as f32 - 5.);
        for (control, key, wanted, width) in buttons {
            let width = if is_narrow { even } else { width };
            if kit::button(ui, bar.cut_left(width + 5.).cut_left(width), control) || ui.pressed(key) {
                pressed = Some(wanted);
            }
        }
        pressed
    }

    fn show_timeline(&self, ui: &mut Ui, area: Rect) -> Option<ReplayButton> {
        let (round, rounds) = (self.replay.board().round(), self.replay.rounds());
        let mut line = area.inset(12., 0.);
        let grip = line;
        let (first, last) = (*rounds.start(), *rounds.end());
        ui.text(line.cut_top(18.), &format!("Round {round} of {last}"), NOTE.size(13.).centre());
        let (track, span) = (line.centred(line.w, 6.), (last - first).max(1) as f32);
        let knob = vec2(track.x + track.w * round.saturating_sub(first) as f32 / span, track.center().y);
        ui.rounded(track, 3., theme::BORDER);
        ui.rounded(Rect { w: knob.x - track.x, ..track }, 3., theme::BRASS);
        ui.disc(knob, 7., theme::CREAM);
        let pointed = first + ((ui.pointer().x - track.x) / track.w * span).round() as u32;
        let is_dragged = ui.held() == Some(Button::Left) && ui.hovers(grip) && pointed != round;
        let ends = [(Key::Home, first), (Key::End, u32::MAX)]
            .into_iter()
            .find(|&(key, _)| ui.pressed(key))
            .map(|(_, round)| round);
        (ui.click(grip).is_some() || is_dragged).then_some(pointed).or(ends).map(ReplayButton::Round)
    }

    fn show_bar(&mut self, ui: &mut Ui, layout: Layout) -> Option<ReplayButton> {
        let mut bar = layout.actions?;
        if !layout.has_double_bar() {
            return self.show_buttons(ui, &mut bar).or(self.show_timeline(ui, bar));
        }
        let mut row = bar.cut_bottom(44.).cut_bottom(40.);
        let log = Control::new("").id("show_log").icon("icon_scroll").chosen(self.scene.is_log_open());
        if kit::button(ui, row.cut_left(48.), log) {
            self.scene.toggle_log();
        }
        self.show_buttons(ui, &mut bar).or(self.show_timeline(ui, row))
    }

    /// Says whether the replay is left, and whether its summary is asked for.
    fn show_top(&self, ui: &mut Ui, strip: Rect) -> (bool, bool) {
        let has_end = self.replay.shows_secrets();
        let room = match ui.is_compact() {
            true => 62. + if has_end { 50. } else { 0. },
            false => 176.,
        };
        let mut room = scene::draw_top(&self.scene, ui, strip, room);
        let mut link = |id, label, key| {
            let is_clicked = match ui.is_compact() {
                true => kit::button(ui, room.cut_right(62.).inset(1., 0.), Control::new(label).id(id)),
                false => kit::link(ui, &mut room, id, label, key),
            };
            is_clicked || ui.pressed(key)
        };
        (link("leave", "Leave", Key::Escape), has_end && link("end", "End", Key::Enter))
    }
}

/// The spells that `piece` holds, if they may be shown.
fn hand(replay: &Replay, piece: &Piece) -> Option<String> {
    let (view, ruleset) = (replay.view(piece.side)?, replay.board().ruleset());
    let mut names: Vec<&str> = view.hand(piece).map(|spell| ruleset[spell].name.as_str()).collect();
    names.sort_unstable();
    let copies = names.chunk_by(PartialEq::eq).map(|copies| match copies.len() {
        1 => copies[0].to_owned(),
        count => format!("{} ×{count}", copies[0]),
    });
    let (owner, kind) = (&replay.state().seat(piece.side).name, &ruleset[piece.creature].name);
    (!names.is_empty()).then(|| format!("{owner}’s {kind} holds {}.", text::listed(copies)))
}

impl Screen for ReplayScreen {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if let Some(divergence) =
            self.replay.divergence().filter(|_| !std::mem::replace(&mut self.warned, true))
        {
            shared.notify(format!("This replay stops early, because {divergence}."));
        }
        if self.playing && !self.scene.is_busy() {
            self.step();
        }
        self.scene.advance(ui, seconds, &shared.settings);
        ui.keep_lively(self.playing);
        if let Some(review) = self.review.as_mut().filter(|review| !review.is_done()) {
            (0..REVIEWING).for_each(|_| review.advance());
            ui.keep_lively(true);
        }
        Go::Stay
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.replay.state().drawings())
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        ui.set_navigable(false);
        kit::pad::use_scheme(ui, kit::pad::Scheme::Replay);
        let mut layout = Layout::with(ui.screen(), Extras::default(), |room| self.scene.show_goals(ui, room));
        let (has_panels, replay) = (self.scene.show_speech(ui, &mut layout.dock), &self.replay);
        let marks = |piece: &Piece| PieceBadges {
            illusion: replay.view(piece.side).is_some_and(|view| view.is_illusion(piece)),
            ..PieceBadges::default()
        };
        let actor = self.scene.actor().map(|piece| piece.at);
        self.scene.camera().refit(layout.board, false, actor);
        let look = self.scene.pointed(ui);
        let moment = self.moment().cloned();
        let advice = moment.as_ref().and_then(|moment| chances::advice(replay.board(), moment));
        let brackets = |ui: &mut Ui, camera: &Camera| {
            look.into_iter().for_each(|at| camera.brackets(ui, at, theme::MUTED));
            moment.iter().for_each(|moment| camera.brackets(ui, moment.at, theme::CREAM));
            advice.iter().for_each(|advice| advice.draw(ui, camera));
        };
        self.scene.draw_board(ui, layout.board, &marks, |_, _| {}, brackets);
        let (actor, looked_at) = (self.scene.actor(), self.scene.looked_at());
        let secrets = |piece: Option<&Piece>| replay.view(piece?.side);
        let holder = looked_at
            .filter(|piece| piece.magical)
            .or(scene::chief(self.scene.board(), self.scene.board().active()));
        let story = moment.map(|moment| chances::in_words(replay, &moment, &self.history[moment.played + 1]));
        if let Some(words) = story.or_else(|| hand(replay, holder?)) {
            scene::draw_slip(ui, layout.stage.inset(2., 2.), layout.board.center().x, &words);
        }
        let hint = if replay.shows_secrets() { "Secrets are shown" } else { "Secrets are hidden" };
        let mode = ModeLine::new(if self.playing { "icon_play" } else { "icon_pause" }, "Replay", hint);
        let dock = Dock {
            piece: PieceCard { mode, piece: actor.copied(), spells: 0, secrets: secrets(actor) },
            look: LookCard { forecast: None, secrets: secrets(looked_at) },
            front: if look.is_some() { Front::Look } else { Front::News },
        };
        let wants_panels = look.is_some() || self.scene.is_log_open();
        let choice = has_panels.then(|| self.show_review(ui, &mut layout.dock, wants_panels)).flatten();
        if has_panels && layout.dock.h > 0. {
            dock.show(&mut self.scene, ui, layout.dock);
        }
        choice.into_iter().for_each(|choice| self.go_to(choice));

        let (leaves, ends) = self.show_top(ui, layout.top);
        if ends {
            return Go::open(SummaryScreen::new(self.replay.state().clone()));
        }
        if let Some(pressed) = self.show_bar(ui, layout) {
            self.obey(pressed);
        }
        self.scene.steer(ui);
        if let Some(at) =
            look.filter(|_| ui.click(layout.board) == Some(Button::Left) && shared.centre_on_look)
        {
            self.scene.camera().centre_on(at);
        }
        if let Some(Input::Key { key, .. }) = ui.input()
            && let Some(action) = shared.settings.keys.action(key)
        {
            self.scene.adjust(action);
        }
        Go::back_if(leaves)
    }
}
