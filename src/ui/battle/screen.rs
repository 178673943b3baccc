//! A frame of the battle: letting time pass, and drawing the board and its panels.

use super::{Battle, Task, make_room_for_lesson};
use crate::content::Drawings;
use crate::rules::{Phase, Piece, View};
use crate::sound::Sound;
use crate::table::{Autosaver, Table};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::Ui;
use crate::ui::paint::{Rect, Tone};
use crate::ui::scene::{Layout, Marks};
use crate::ui::screens::Summary;
use crate::ui::settings::Speed;
use crate::ui::theme;

impl Screen for Battle {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if let Some(problem) = self.autosaver.as_ref().and_then(Autosaver::take_notice) {
            shared.notify(format!("The match cannot be saved, but you can play on. {problem}"));
        }
        self.change_seats();
        if self.is_veiled(shared) {
            return Go::Stay;
        }
        self.run_clock(ui, shared);
        let was_busy = self.scene.stage.is_busy();
        self.let_computer_play();
        self.work_on_hint(ui);
        if self.hurrying {
            self.scene.skip();
        }
        self.scene.advance(ui, seconds, &shared.settings);
        self.hurrying &= !self.awaits_orders();
        if let Some(at) = self.hand().filter(|_| was_busy).map(|hand| hand.piece.at) {
            self.scene.camera.follow(at);
        }
        self.complaint.take_if(|complaint| {
            complaint.seconds -= seconds;
            complaint.seconds < 0.
        });
        let board = self.table.board();
        ui.lively |= !self.awaits_orders() && !board.is_over();
        let Some(winners) = board
            .winners()
            .filter(|_| !self.scene.stage.is_busy() && !self.summed_up && self.tutor.is_none())
        else {
            return Go::Stay;
        };
        self.summed_up = true;
        let is_won =
            self.table.humans().next().is_none() || self.table.humans().any(|side| winners.contains(side));
        ui.sound(if is_won { Sound::Victory } else { Sound::Defeat });
        if self.is_embedded() { Go::Back } else { Go::open(Summary::new(self.table.clone())) }
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if self.is_veiled(shared) {
            self.show_curtain(ui);
            return Go::Stay;
        }
        let mut layout = Layout::new(ui.screen()).suiting(&self.scene);
        let strip = self.tutor.as_ref().map(|_| make_room_for_lesson(&mut layout.board));
        if let Some(banner) = &self.banner {
            banner.draw(ui, &mut layout.board, &self.scene.stage.board);
        }
        if self.has_news() || !self.doubts.is_empty() {
            ui.beneath(|ui| drop(self.show_all(ui, layout, strip, shared)));
            if self.has_news() {
                self.show_news(ui)
            } else {
                self.ask_to_end_turn(ui)
            }
            return Go::Stay;
        }
        self.catch_up(ui, shared);
        self.show_all(ui, layout, strip, shared).or_else(|| self.take_input(ui, shared))
    }

    fn autosaver(&self) -> Option<&Autosaver> {
        self.autosaver.as_ref()
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.table.drawings())
    }
}

impl Battle {
    fn show_all(&mut self, ui: &mut Ui, layout: Layout, strip: Option<Rect>, shared: &mut Shared) -> Go {
        let (is_reading, shade) = (matches!(self.task, Task::Choosing(_)), theme::NIGHT.faded(0.45));
        let mut desk = layout.board;
        // In a narrow window the open book needs the panels' room too.
        if is_reading && desk.w < 860. {
            desk.w = layout.look.right() - desk.x;
            ui.beneath(|ui| self.draw(ui, layout, shared));
            ui.fill(layout.name.combine_with(layout.look), shade);
        } else {
            self.draw(ui, layout, shared)
        }
        if is_reading {
            ui.fill(layout.board, shade);
        }
        ui.navigable = false;
        let go = self.show_bars(ui, layout, shared);
        self.draw_clock(ui, layout);
        self.show_book(ui, desk);
        self.show_picker(ui);
        go.or_else(|| strip.map_or(Go::Stay, |strip| self.show_tutor(ui, strip, shared)))
    }

    fn draw(&mut self, ui: &mut Ui, layout: Layout, shared: &Shared) {
        if self.shows_danger && self.danger.is_none() && !self.scene.stage.is_busy() {
            let side = Some(self.table.board().active())
                .filter(|&side| self.is_human(side))
                .or(self.table.humans().next());
            self.danger = side.map(|side| self.table.board().danger(side));
        }
        let preview = self.preview();
        let (awaits, active) = (self.awaits_orders(), self.scene.stage.board.active());
        let in_hand = self.hand().map(|hand| *hand.piece);
        let secrets = secrets(&self.table, self.peeking && awaits);
        let marks = |piece: &Piece| Marks {
            illusion: secrets.is_some_and(|view| view.is_illusion(piece)),
            waiting: awaits && piece.side == active && self.turn.is_waiting(piece),
            spent: in_hand.is_some() && piece.side == active && piece.is_done(),
        };
        let danger = self.danger.as_ref().filter(|_| self.shows_danger);
        self.scene.draw_board(
            ui,
            layout.board,
            &marks,
            |ui, camera| {
                preview.draw_under(ui, camera);
                danger.into_iter().for_each(|danger| camera.danger(ui, danger));
            },
            |ui, camera| {
                self.hint.iter().for_each(|hint| hint.draw(ui, camera));
                preview.draw_over(ui, camera, &self.table);
            },
        );
        let outer = ui.clip(layout.board);
        preview.draw_bubble(ui, &self.scene.camera);
        ui.unclip(outer);
        let shown = in_hand.as_ref().or(self.scene.actor());
        let spells = shown.filter(|_| awaits).map_or(0, |piece| self.table.active_view().hand(piece).count());
        self.scene.draw_name(ui, layout.name);
        self.draw_mode(ui, layout.mode, shared);
        self.scene.draw_piece_panel(ui, layout.piece, shown, spells, secrets);
        self.scene.draw_look(ui, layout.look, preview.forecast(), secrets);
        self.scene.stage.log.show(ui, layout.log, &self.scene.seats);
    }

    fn draw_mode(&self, ui: &mut Ui, panel: Rect, shared: &Shared) {
        let (board, piece) = (&self.scene.stage.board, self.turn.in_hand(self.table.active_view()));
        // While a blow is shown, the card is still the striker's, and the piece in hand already the next.
        let piece = piece.filter(|_| !self.scene.stage.is_busy());
        let skip = if shared.settings.speed == Speed::Instant { "" } else { "Any key skips" };
        let (mode, piece) = match (&self.task, self.turn.phase()) {
            _ if board.is_over() => (["icon_crown", "Match over", ""], None),
            _ if !self.awaits_orders() => (["icon_hourglass", "Waiting", skip], None),
            (Task::Looking, _) => (["icon_eye", "Looking", ""], None),
            (Task::Aiming(aim), _) if aim.illusion && !self.is_hot_seat() => {
                (["icon_mask", "Casting", "An illusion"], None)
            }
            (Task::Aiming(aim), _) => {
                (["icon_book", "Casting", board.ruleset[aim.spell].name.as_str()], None)
            }
            (_, Phase::Casting) => (["icon_book", "Casting", "Choose a spell"], None),
            (_, Phase::Moving) => (["icon_boot", "Moving", ""], piece),
            (_, Phase::Firing) => (["icon_target", "Firing", "Choose a target"], None),
            (_, Phase::Flying) => (["icon_wing", "Flying", ""], piece),
            (_, Phase::Done) => (["icon_check", "Done", "No moves left"], None),
        };
        self.scene.draw_mode(ui, panel, mode, piece);
    }
}

/// The view whose illusions may be marked: always a lone human's, and otherwise only while peeking.
fn secrets(table: &Table, peeking: bool) -> Option<View<'_>> {
    match table.humans().collect::<Vec<_>>()[..] {
        [only] => Some(table.view(only)),
        _ => peeking.then(|| table.active_view()),
    }
}
