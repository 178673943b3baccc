//! The arena and its panels, as both a battle and a replay show them.

mod animator;
mod badges;
mod blasts;
mod camera;
mod dock;
mod effects;
mod figures;
mod gauges;
mod goals;
mod ground;
mod hint;
mod layout;
mod log;
mod look;
mod minimap;
mod moments;
mod motion;
mod overlays;
mod panels;
mod pieces;
mod seams;
mod sparks;
mod speech;
mod top_strip;

pub use badges::PieceBadges;
pub use camera::Camera;
pub use dock::{Dock, Front, draw_mode};
pub use goals::draw_goal_icon;
pub use ground::{flicker, scatter};
pub use hint::{Advice, Hint};
pub use layout::{Extras, Layout};
pub use log::runs;
pub use look::LookCard;
pub use minimap::area as minimap_area;
pub use overlays::Bubble;
pub use panels::{ModeLine, PieceCard, draw_slip};
pub use top_strip::draw_top;

use super::input::Button;
use super::keys::Action;
use super::kit::{self, Ui};
use super::paint::{Rect, RectExt, Tone, Vec2, vec2};
use super::settings::{Settings, Speed};
use super::theme::{self, TITLE};
use crate::content::{Colour, Player};
use crate::rules::{Board, Event, Piece, SideId, Sides, Square};
use crate::session::Seat;
use crate::text::Narrator;
use animator::Animator;

const BANNER_SECONDS: f32 = 1.3;

pub struct Scene {
    animator: Animator,
    camera: Camera,
    seats: Vec<Seat>,
    /// The square that the "looking at" panel tells of.
    look: Option<Square>,
    /// Whether the log has been asked for, where it shares its place with the cards.
    is_log_open: bool,
    shares_dock: bool,
    goals_page: usize,
    /// The seconds that are left of a timed turn.
    time_left: Option<f32>,
    /// Whether the match is being played, rather than watched.
    is_live: bool,
    /// The sides whose orders are given at this screen.
    played_here: Sides,
    /// In a lesson the computer only stands still, so it has no level to tell.
    is_teaching: bool,
    /// The active side's alignment, as far as the yin-yang has turned.
    tilt: f32,
    /// Seconds since the turn was announced, and whose it was.
    announced: (f32, Option<(SideId, u32)>),
}

/// A side's wizard, or the mightiest piece of a horde.
pub fn chief(board: &Board, side: SideId) -> Option<&Piece> {
    board.pieces_of(side).max_by_key(|piece| board.kind(piece).standing())
}

impl Scene {
    pub fn new(board: Board, seats: Vec<Seat>, is_live: bool) -> Scene {
        let arena = vec2(board.tiles().width().into(), board.tiles().height().into());
        let home = chief(&board, board.active()).map_or(arena / 2., |chief| camera::middle(chief.at));
        let (mut camera, mut animator) = (Camera::new(arena, home), Animator::new(board));
        animator.speech = speech::Speech::new(&animator.board, &seats);
        camera.join_edges(animator.board.space().wraps);
        Scene {
            animator,
            camera,
            seats,
            look: None,
            is_log_open: false,
            shares_dock: false,
            goals_page: 0,
            time_left: None,
            is_live,
            played_here: Sides::NONE,
            is_teaching: false,
            tilt: 0.,
            announced: (0., None),
        }
    }

    /// As far as the events have been shown.
    pub fn board(&self) -> &Board {
        &self.animator.board
    }

    pub fn is_busy(&self) -> bool {
        self.animator.is_busy()
    }

    /// Adds the events of one command to those that are waiting to be shown.
    pub fn queue(&mut self, events: &[Event], narrator: &Narrator) {
        self.animator.queue(events, narrator);
    }

    /// Shows `board` at once, dropping whatever was waiting.
    pub fn cut_to(&mut self, board: Board) {
        self.animator.cut_to(board);
        if !self.is_live {
            self.animator.speech.forget();
        }
    }

    /// Has the opening words said, if the match is in its first round.
    pub fn greet(&mut self) {
        let Animator { speech, log, board, .. } = &mut self.animator;
        log.extend(speech.open(board));
    }

    pub fn camera(&mut self) -> &mut Camera {
        &mut self.camera
    }

    pub fn log(&mut self) -> &mut log::Log {
        &mut self.animator.log
    }

    pub fn show_log(&mut self, ui: &mut Ui, panel: Rect) {
        self.animator.log.show(ui, panel, &self.seats);
    }

    pub fn look_at(&mut self, at: Square) {
        (self.look, self.is_log_open) = (Some(at), false);
    }

    pub fn is_log_open(&self) -> bool {
        self.is_log_open
    }

    pub fn toggle_log(&mut self) {
        self.is_log_open = !self.is_log_open;
    }

    pub fn looked_at(&self) -> Option<&Piece> {
        self.board().piece_at(self.look?)
    }

    pub fn set_seats(&mut self, seats: &[Seat]) {
        self.seats = seats.to_vec();
    }

    pub fn played_here(&self) -> Sides {
        self.played_here
    }

    pub fn is_teaching(&self) -> bool {
        self.is_teaching
    }

    pub fn set_played_here(&mut self, sides: Sides) {
        self.played_here = sides;
    }

    pub fn set_teaching(&mut self, is_teaching: bool) {
        (self.is_teaching, self.camera.is_teaching) = (is_teaching, is_teaching);
    }

    pub fn set_time_left(&mut self, seconds: Option<f32>) {
        self.time_left = seconds;
    }

    fn colour(&self, side: SideId) -> Colour {
        self.seats[side.index()].colour
    }

    /// Writes the log afresh from the public events of each command so far.
    pub fn rewrite_log(&mut self, history: &[Vec<Event>], narrator: &Narrator) {
        self.animator.log = log::Log::default();
        for events in history {
            for (event, line) in
                log::told(events, narrator).filter(|(event, _)| event.is_heard_by(Sides::NONE))
            {
                if let Event::Turn { side, round } = event {
                    self.animator.log.begin_turn(side, round);
                }
                self.animator.log.extend(line);
            }
        }
        self.animator.log.begin_turn(self.animator.board.active(), self.animator.board.round());
    }

    /// The piece that last acted, or else the chief of the side whose turn it is.
    pub fn actor(&self) -> Option<&Piece> {
        let board = &self.animator.board;
        let acted = self
            .animator
            .actor
            .and_then(|at| board.piece_at(at))
            .filter(|piece| piece.side == board.active());
        acted.or(chief(board, board.active()))
    }

    pub fn advance(&mut self, ui: &mut Ui, seconds: f32, settings: &Settings) {
        self.animator.sparks.calm = settings.reduced_motion;
        self.animator.play(seconds * settings.speed.pace(), &mut self.camera);
        self.animator.speech.pass_time(seconds);
        if self.played_here == Sides::NONE {
            self.animator.speech.drop_read();
        }
        let board = &self.animator.board;
        let turn = Some((board.active(), board.round()));
        self.announced = (if self.announced.1 == turn { self.announced.0 + seconds } else { 0. }, turn);
        let alignment = f32::from(board.side(board.active()).alignment);
        let ease = if settings.reduced_motion || settings.speed == Speed::Instant { 10. } else { seconds };
        self.tilt += (alignment - self.tilt).clamp(-14. * ease, 14. * ease);
        let moving = self.camera.glide(ease * settings.speed.pace().clamp(1., 2.))
            | self.animator.settle(seconds, &mut self.camera);
        ui.keep_lively(
            moving || self.animator.is_busy() || self.tilt != alignment || self.announced.0 < BANNER_SECONDS,
        );
        // After a skip, the last few sounds say enough.
        let unheard = self.animator.sounds.len().saturating_sub(3);
        self.animator.sounds.drain(..).skip(unheard).for_each(|sound| ui.sound(sound));
    }

    /// Plays out at once all that is waiting to be shown.
    pub fn skip(&mut self) {
        self.animator.play(f32::MAX, &mut self.camera);
    }

    /// Draws the arena, with `under` beneath the pieces and `over` above them.
    pub fn draw_board(
        &mut self,
        ui: &mut Ui,
        view: Rect,
        marks: &dyn Fn(&Piece) -> PieceBadges,
        under: impl Fn(&mut Ui, &Camera),
        over: impl Fn(&mut Ui, &Camera),
    ) {
        ui.identify("board", view);
        self.camera.join_edges(self.animator.board.space().wraps);
        self.camera.frame(view, ui.scale());
        let outer = ui.clip(view);
        ui.pictorial(|ui| self.draw_arena(ui, marks, under, over));
        minimap::show(self, ui);
        ui.unclip(outer);
        ui.outline(view.inset(-3., -3.), 9., 4., theme::NIGHT);
    }

    fn draw_arena(
        &mut self,
        ui: &mut Ui,
        marks: &dyn Fn(&Piece) -> PieceBadges,
        under: impl Fn(&mut Ui, &Camera),
        over: impl Fn(&mut Ui, &Camera),
    ) {
        #[cfg(test)]
        let written = ui.written.len();
        let lighting = ground::lighting(self, ui.animation_time());
        ground::draw_ground(self, ui, &lighting);
        seams::repeat(self, ui, |scene, ui| {
            seams::draw_seams(scene, ui);
            under(ui, &scene.camera);
            goals::draw_squares(scene, ui);
        });
        ground::draw_walls(self, ui, &lighting);
        seams::repeat(self, ui, |scene, ui| figures::draw_figures(scene, ui, &lighting, marks));
        seams::repeat(self, ui, |scene, ui| {
            gauges::draw_lives(scene, ui);
            gauges::draw_strains(scene, ui);
            goals::draw_pins(scene, ui);
            speech::draw_balloons(scene, ui);
            ground::in_view(scene, &lighting).for_each(|at| blasts::draw_blast(scene, ui, at));
            motion::draw_flights(&scene.animator, ui, &scene.camera);
            scene.animator.sparks.draw(ui, &scene.camera);
        });
        seams::dim_fringes(self, ui);
        self.animator.sparks.draw_words(ui, &self.camera);
        goals::draw_signposts(self, ui);
        self.draw_banner(ui, self.camera.view);
        // Words on the board pass over one another by design.
        #[cfg(test)]
        ui.written.truncate(written);
        goals::draw_verdict(self, ui);
        seams::repeat(self, ui, |scene, ui| over(ui, &scene.camera));
    }

    fn draw_banner(&self, ui: &mut Ui, view: Rect) {
        let (board, age) = (&self.animator.board, self.announced.0);
        let seat = &self.seats[board.active().index()];
        if age >= BANNER_SECONDS
            || board.is_over()
            || seat.player != Player::Human
            || !self.is_live
            || self.camera.is_surveying()
        {
            return;
        }
        let opacity = (age * 8.).min((BANNER_SECONDS - age) * 4.).min(1.);
        let band =
            Rect::around(vec2(view.center().x, view.y + (view.h * 0.2).min(74.)), view.w.min(520.), 50.);
        let [dark, clear] = [0.92 * opacity, 0.].map(|strength| theme::NIGHT.faded(strength));
        ui.fade_across(Rect { w: 130., ..band }, clear, dark);
        ui.fill(band.inset(130., 0.), dark);
        ui.fade_across(Rect { x: band.right() - 130., w: 130., ..band }, dark, clear);
        ui.text(
            band.inset(band.w * 0.1, 0.),
            &format!("{}’s turn", seat.name),
            TITLE.colour(theme::side(seat.colour).faded(opacity)).centre(),
        );
    }

    /// The square under the pointer.
    pub fn pointed(&self, ui: &Ui) -> Option<Square> {
        let is_open = ui.hovers(self.camera.view)
            && ui.hovers(self.camera.fringed())
            && !minimap::area(self).is_some_and(|map| map.inset(-5., -5.).contains(ui.pointer()));
        Some(seams::home(self, self.camera.pick(ui.pointer())))
            .filter(|&at| is_open && self.animator.board.tiles().contains(at))
    }

    /// The wheel zooms, and dragging with the right button or a finger pans.
    pub fn steer(&mut self, ui: &mut Ui) {
        if let Some(turn) = ui.wheel(self.camera.view) {
            self.camera.zoom(turn, ui.pointer());
        }
        if (ui.held() == Some(Button::Right) && ui.hovers(self.camera.view))
            || kit::swipes(ui, self.camera.view)
        {
            self.camera.drag(ui.motion());
        }
        if ui.motion() != Vec2::ZERO {
            self.look = self.pointed(ui).or(self.look);
        }
    }

    /// Does what only changes the view, and says whether `action` was such a thing.
    pub fn adjust(&mut self, action: Action) -> bool {
        match action {
            Action::ZoomIn => self.camera.zoom(1, self.camera.view.center()),
            Action::ZoomOut => self.camera.zoom(-1, self.camera.view.center()),
            Action::LogBack => {
                // The first press only brings it up, where the cards have hidden it.
                let was_open = std::mem::replace(&mut self.is_log_open, true);
                self.animator.log.scroll(if was_open || !self.shares_dock { 2 } else { 0 })
            }
            Action::LogForward if self.animator.log.is_at_newest() => self.is_log_open = false,
            Action::LogForward => self.animator.log.scroll(-2),
            _ => return false,
        }
        true
    }
}
