//! Watching a replay.

use super::Summary;
use crate::content::Drawings;
use crate::rules::{Event, Piece};
use crate::session::Replay;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::{Button, Input, Key};
use crate::ui::kit::{Control, Ui};
use crate::ui::paint::{Area, Rect, vec2};
use crate::ui::scene::{Layout, Marks, Scene};
use crate::ui::theme::{self, NOTE};

#[derive(Clone, Copy)]
enum Wish {
    Round(u32),
    Back,
    Toggle,
    Step,
}

pub struct Watch {
    replay: Replay,
    scene: Scene,
    /// The events of every command, for writing the log afresh after a jump.
    history: Vec<Vec<Event>>,
    playing: bool,
    warned: bool,
}

impl Watch {
    pub fn new(mut replay: Replay) -> Watch {
        let history = std::iter::from_fn(|| replay.step()).collect();
        replay.go_to(0);
        let scene = Scene::new(replay.board().clone(), replay.table().seats().to_vec(), false);
        let mut watch = Watch { replay, scene, history, playing: true, warned: false };
        watch.cut();
        watch
    }

    fn cut(&mut self) {
        self.scene.stage.cut_to(self.replay.board().clone());
        let played = self.replay.progress().0.min(self.history.len());
        self.scene.retell(&self.history[..played], &self.replay.table().voice());
    }

    fn step(&mut self) {
        match self.replay.step() {
            Some(events) => self.scene.stage.queue(&events, &self.replay.table().voice()),
            None => self.playing = false,
        }
    }

    fn grant(&mut self, wish: Wish) {
        self.scene.skip();
        match wish {
            Wish::Toggle => return self.playing = !self.playing,
            Wish::Step => {
                self.playing = false;
                return self.step();
            }
            Wish::Back => {
                self.playing = false;
                self.replay.step_back();
            }
            Wish::Round(round) if round > *self.replay.rounds().end() => self.replay.go_to(usize::MAX),
            Wish::Round(round) => self.replay.jump_to_round(round),
        }
        self.cut();
    }

    fn show_transport(&self, ui: &mut Ui, mut bar: Rect) -> Option<Wish> {
        let (round, rounds) = (self.replay.board().round(), self.replay.rounds());
        let toggle = if self.playing {
            Control::gold("Pause").icon("icon_pause")
        } else {
            Control::gold("Play").icon("icon_play")
        };
        let buttons = [
            (Control::new("« Round"), Key::Up, Wish::Round(round.saturating_sub(1)), 92.),
            (Control::new("‹ Back"), Key::Left, Wish::Back, 76.),
            (toggle, Key::SPACE, Wish::Toggle, 124.),
            (Control::new("Step ›"), Key::Right, Wish::Step, 76.),
            (Control::new("Round »"), Key::Down, Wish::Round(round + 1), 92.),
        ];
        let mut wish = None;
        for (control, key, wanted, width) in buttons {
            if ui.button(bar.cut_left(width + 5.).cut_left(width), control) || ui.pressed(key) {
                wish = Some(wanted);
            }
        }
        let mut line = bar.inset(14., 0.);
        let grip = line;
        let (first, last) = (*rounds.start(), *rounds.end());
        ui.text(line.cut_top(18.), &format!("Round {round} of {last}"), NOTE.size(13.).centre());
        let (track, span) = (line.centred(line.w, 6.), (last - first).max(1) as f32);
        let knob = vec2(track.x + track.w * round.saturating_sub(first) as f32 / span, track.center().y);
        ui.rounded(track, 3., theme::BORDER);
        ui.rounded(Rect { w: knob.x - track.x, ..track }, 3., theme::BRASS);
        ui.disc(knob, 7., theme::CREAM);
        let pointed = first + ((ui.pointer.x - track.x) / track.w * span).round() as u32;
        let is_dragged = ui.held == Some(Button::Left) && ui.hovers(grip) && pointed != round;
        let ends = [(Key::Home, first), (Key::End, u32::MAX)]
            .into_iter()
            .find(|&(key, _)| ui.pressed(key))
            .map(|(_, round)| round);
        wish.or((ui.click(grip).is_some() || is_dragged).then_some(pointed).or(ends).map(Wish::Round))
    }
}

impl Screen for Watch {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if let Some(divergence) =
            self.replay.divergence().filter(|_| !std::mem::replace(&mut self.warned, true))
        {
            shared.notify(format!("This replay stops early, because {divergence}."));
        }
        if self.playing && !self.scene.stage.is_busy() {
            self.step();
        }
        self.scene.advance(ui, seconds, &shared.settings);
        ui.lively |= self.playing;
        Go::Stay
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.replay.table().drawings())
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        ui.navigable = false;
        let (layout, replay) = (Layout::new(ui.screen()).suiting(&self.scene), &self.replay);
        let marks = |piece: &Piece| Marks {
            illusion: replay.view(piece.side).is_some_and(|view| view.is_illusion(piece)),
            ..Marks::default()
        };
        let look = self.scene.pointed(ui);
        let brackets = |ui: &mut Ui, camera: &crate::ui::scene::Camera| {
            look.into_iter().for_each(|at| camera.brackets(ui, at, theme::MUTED))
        };
        self.scene.draw_board(ui, layout.board, &marks, |_, _| {}, brackets);
        let (actor, looked_at) =
            (self.scene.actor(), self.scene.look.and_then(|at| self.scene.stage.board.piece_at(at)));
        let secrets = |piece: Option<&Piece>| replay.view(piece?.side);
        let mode = if replay.shows_secrets() { "Illusions are marked" } else { "Secrets are hidden" };
        self.scene.draw_name(ui, layout.name);
        self.scene.draw_mode(
            ui,
            layout.mode,
            [if self.playing { "icon_play" } else { "icon_pause" }, "Replay", mode],
            None,
        );
        self.scene.draw_piece_panel(ui, layout.piece, actor, 0, secrets(actor));
        self.scene.draw_look(ui, layout.look, None, secrets(looked_at));
        self.scene.stage.log.show(ui, layout.log, &self.scene.seats);

        let mut room = self.scene.draw_top(ui, layout.top);
        let leaves = ui.link(&mut room, "Leave", Key::Escape) || ui.pressed(Key::Escape);
        if replay.shows_secrets() && (ui.link(&mut room, "End", Key::Enter) || ui.pressed(Key::Enter)) {
            return Go::open(Summary::new(replay.table().clone()));
        }
        if let Some(wish) = self.show_transport(ui, layout.actions) {
            self.grant(wish);
        }
        self.scene.steer(ui);
        if let Some(at) =
            look.filter(|_| ui.click(layout.board) == Some(Button::Left) && shared.centre_on_look)
        {
            self.scene.camera.centre_on(at);
        }
        if let Some(Input::Key { key, .. }) = ui.input
            && let Some(action) = shared.settings.keys.action(key)
        {
            self.scene.adjust(action);
        }
        Go::back_if(leaves)
    }
}
