//! The arena and its panels, as both a battle and a replay show them.

mod blasts;
mod camera;
mod figures;
mod flourish;
mod gauges;
mod ground;
mod layout;
mod log;
mod look;
mod minimap;
mod motion;
mod overlays;
mod panels;
mod seams;
mod sparks;
mod stage;

pub use camera::Camera;
pub use figures::Marks;
pub use ground::{flicker, scatter};
pub use layout::Layout;
pub use log::runs;
pub use overlays::Bubble;

use super::input::Button;
use super::keys::Action;
use super::kit::Ui;
use super::paint::{Area, Rect, Tone, Vec2, vec2};
use super::settings::{Settings, Speed};
use super::theme::{self, TITLE};
use crate::content::{Colour, Player};
use crate::rules::{Board, Event, Piece, SideId, Sides, Square};
use crate::session::Seat;
use crate::text::Voice;
use stage::Stage;

const BANNER_SECONDS: f32 = 1.3;

pub struct Scene {
    pub stage: Stage,
    pub camera: Camera,
    pub seats: Vec<Seat>,
    /// The square that the "looking at" panel tells of.
    pub look: Option<Square>,
    /// The seconds that are left of a timed turn.
    pub time_left: Option<f32>,
    /// Whether the match is being played, rather than watched.
    is_live: bool,
    /// The active side's alignment, as far as the yin-yang has turned.
    tilt: f32,
    /// Seconds since the turn was announced, and whose it was.
    announced: (f32, Option<(SideId, u32)>),
}

/// A side's wizard, or the mightiest piece of a horde.
fn chief(board: &Board, side: SideId) -> Option<&Piece> {
    board.pieces_of(side).max_by_key(|piece| board.kind(piece).standing())
}

impl Scene {
    pub fn new(board: Board, seats: Vec<Seat>, is_live: bool) -> Scene {
        let arena = vec2(board.tiles().width().into(), board.tiles().height().into());
        let home = chief(&board, board.active()).map_or(arena / 2., |chief| camera::middle(chief.at));
        let (camera, stage) = (Camera::new(arena, home), Stage::new(board));
        Scene { stage, camera, seats, look: None, time_left: None, is_live, tilt: 0., announced: (0., None) }
    }

    pub fn colour(&self, side: SideId) -> Colour {
        self.seats[side.index()].colour
    }

    /// Writes the log afresh from the public events of each command so far.
    pub fn retell(&mut self, history: &[Vec<Event>], voice: &Voice) {
        self.stage.log = log::Log::default();
        for events in history {
            for (event, line) in log::told(events, voice).filter(|(event, _)| event.is_heard_by(Sides::NONE))
            {
                if let Event::Turn { side, round } = event {
                    self.stage.log.begin_turn(side, round);
                }
                self.stage.log.extend(line);
            }
        }
        self.stage.log.begin_turn(self.stage.board.active(), self.stage.board.round());
    }

    /// The piece that last acted, or else the chief of the side whose turn it is.
    pub fn actor(&self) -> Option<&Piece> {
        let board = &self.stage.board;
        let acted =
            self.stage.actor.and_then(|at| board.piece_at(at)).filter(|piece| piece.side == board.active());
        acted.or(chief(board, board.active()))
    }

    pub fn advance(&mut self, ui: &mut Ui, seconds: f32, settings: &Settings) {
        self.stage.sparks.calm = settings.reduced_motion;
        self.stage.play(seconds * settings.speed.pace(), &mut self.camera);
        let board = &self.stage.board;
        let turn = Some((board.active(), board.round()));
        self.announced = (if self.announced.1 == turn { self.announced.0 + seconds } else { 0. }, turn);
        let alignment = f32::from(board.side(board.active()).alignment);
        let ease = if settings.reduced_motion || settings.speed == Speed::Instant { 10. } else { seconds };
        self.tilt += (alignment - self.tilt).clamp(-14. * ease, 14. * ease);
        let moving = self.camera.glide(ease * settings.speed.pace().clamp(1., 2.))
            | self.stage.settle(seconds, &mut self.camera);
        ui.lively |=
            moving || self.stage.is_busy() || self.tilt != alignment || self.announced.0 < BANNER_SECONDS;
        // After a skip, the last few sounds say enough.
        let unheard = self.stage.sounds.len().saturating_sub(3);
        ui.sounds.extend(self.stage.sounds.drain(..).skip(unheard));
    }

    /// Plays out at once all that is waiting to be shown.
    pub fn skip(&mut self) {
        self.stage.play(f32::MAX, &mut self.camera);
    }

    /// Draws the arena, with `under` beneath the pieces and `over` above them.
    pub fn draw_board(
        &mut self,
        ui: &mut Ui,
        view: Rect,
        marks: &dyn Fn(&Piece) -> Marks,
        under: impl Fn(&mut Ui, &Camera),
        over: impl Fn(&mut Ui, &Camera),
    ) {
        self.camera.join_edges(self.stage.board.space().wraps);
        self.camera.frame(view, ui.scale());
        let outer = ui.clip(view);
        #[cfg(test)]
        let written = ui.written.len();
        let lighting = self.lighting(ui.clock);
        self.draw_ground(ui, &lighting);
        self.repeat(ui, |scene, ui| {
            scene.draw_seams(ui);
            under(ui, &scene.camera);
        });
        self.draw_walls(ui, &lighting);
        self.repeat(ui, |scene, ui| scene.draw_figures(ui, &lighting, marks));
        self.repeat(ui, |scene, ui| {
            scene.draw_lives(ui);
            scene.draw_strains(ui);
            scene.in_view(&lighting).for_each(|at| scene.draw_blast(ui, at));
            scene.stage.draw_flights(ui, &scene.camera);
            scene.stage.sparks.draw(ui, &scene.camera);
        });
        self.dim_fringes(ui);
        self.stage.sparks.draw_words(ui, &self.camera);
        self.draw_banner(ui, view);
        // Words on the board pass over one another by design.
        #[cfg(test)]
        ui.written.truncate(written);
        self.repeat(ui, |scene, ui| over(ui, &scene.camera));
        self.show_minimap(ui);
        ui.unclip(outer);
        ui.outline(view.inset(-3., -3.), 9., 4., theme::NIGHT);
    }

    fn draw_banner(&self, ui: &mut Ui, view: Rect) {
        let (board, age) = (&self.stage.board, self.announced.0);
        let seat = &self.seats[board.active().index()];
        if age >= BANNER_SECONDS || board.is_over() || seat.player != Player::Human || !self.is_live {
            return;
        }
        let opacity = (age * 8.).min((BANNER_SECONDS - age) * 4.).min(1.);
        let band = Rect::around(vec2(view.center().x, view.y + 74.), 520., 50.);
        let [dark, clear] = [0.92 * opacity, 0.].map(|strength| theme::NIGHT.faded(strength));
        ui.fade_across(Rect { w: 130., ..band }, clear, dark);
        ui.fill(band.inset(130., 0.), dark);
        ui.fade_across(Rect { x: band.right() - 130., w: 130., ..band }, dark, clear);
        ui.text(
            band.inset(50., 0.),
            &format!("{}’s turn", seat.name),
            TITLE.colour(theme::side(seat.colour).faded(opacity)).centre(),
        );
    }

    /// The square under the pointer.
    pub fn pointed(&self, ui: &Ui) -> Option<Square> {
        let is_open = ui.hovers(self.camera.view)
            && ui.hovers(self.camera.fringed())
            && !self.minimap().is_some_and(|map| map.inset(-5., -5.).contains(ui.pointer));
        Some(self.home(self.camera.pick(ui.pointer)))
            .filter(|&at| is_open && self.stage.board.tiles().contains(at))
    }

    /// The wheel zooms, and dragging with the right button or a finger pans.
    pub fn steer(&mut self, ui: &mut Ui) {
        if let Some(turn) = ui.wheel(self.camera.view) {
            self.camera.zoom(turn, ui.pointer);
        }
        if (ui.held == Some(Button::Right) && ui.hovers(self.camera.view)) || ui.swipes(self.camera.view) {
            self.camera.drag(ui.motion);
        }
        if ui.motion != Vec2::ZERO {
            self.look = self.pointed(ui).or(self.look);
        }
    }

    /// Does what only changes the view, and says whether `action` was such a thing.
    pub fn adjust(&mut self, action: Action) -> bool {
        match action {
            Action::ZoomIn => self.camera.zoom(1, self.camera.view.center()),
            Action::ZoomOut => self.camera.zoom(-1, self.camera.view.center()),
            Action::LogBack => self.stage.log.scroll(2),
            Action::LogForward => self.stage.log.scroll(-2),
            _ => return false,
        }
        true
    }
}
