//! What the player is in the middle of: which piece is selected, and what is being chosen for it.

use super::aids::Aids;
use super::curtain::News;
use super::outbox::Outbox;
use super::spellbook::SpellBook;
use crate::content::Half;
use crate::orders::{ChosenSpell, Selected};
use crate::rules::{Cast, Command, Event, Phase, PieceSelector, SideId, Square, View};
use crate::session::KnownMatch;
use crate::text::Line;
use crate::ui::paint::Vec2;
use crate::ui::scene::Scene;

/// Only one of these is open at a time.
pub enum Mode {
    Ordering,
    SpellBook(SpellBook),
    Aiming(ChosenSpell),
    /// Choosing among the items of a spell's target.
    ItemPicker(Cast),
    /// Moving the cursor about, to read the board by keyboard.
    Looking,
    /// Being asked whether to end the turn, in spite of these warnings.
    ConfirmingEnd(Vec<String>),
    ReadingNews(News),
    /// Choosing from a pad's menu of actions.
    PadMenu,
    /// Scrolling the log by pad.
    ReadingLog,
}

impl Mode {
    /// Whether a dialog is over the board.
    pub fn is_question(&self) -> bool {
        matches!(self, Mode::ItemPicker(_) | Mode::ConfirmingEnd(_) | Mode::ReadingNews(_))
    }

    /// Whether a spell or its item is being chosen from a list.
    pub fn is_list(&self) -> bool {
        matches!(self, Mode::SpellBook(_) | Mode::ItemPicker(_))
    }
}

/// Why the last thing tried was refused, shown for a moment.
pub struct Complaint {
    pub at: Square,
    pub reason: String,
    pub seconds: f32,
}

pub struct Selection {
    pub selector: PieceSelector,
    pub mode: Mode,
    /// The square being pointed or aimed at.
    pub cursor: Option<Square>,
    pub complaint: Option<Complaint>,
    /// Where the right button came down, until it is lifted or the pointer drags the map.
    pub right_press: Option<(Square, Vec2)>,
    /// Where the next blow by hand is aimed, if not where it does most.
    pub height: Option<Half>,
}

impl Selection {
    /// As a turn begins.
    pub fn new(view: View) -> Selection {
        Selection {
            selector: PieceSelector::begin(view),
            mode: Mode::Ordering,
            cursor: None,
            complaint: None,
            right_press: None,
            height: None,
        }
    }

    pub fn clear(&mut self) {
        (self.mode, self.cursor, self.complaint) = (Mode::Ordering, None, None);
    }

    /// Puts `lines` up in place of whatever was open, if there are any.
    pub fn read_news(&mut self, view: View, lines: Vec<Line>) {
        if !lines.is_empty() {
            *self = Selection { mode: Mode::ReadingNews(News::new(lines)), ..Selection::new(view) };
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.complaint.take_if(|complaint| {
            complaint.seconds -= seconds;
            complaint.seconds < 0.
        });
    }

    pub fn select(&mut self, view: View, scene: &mut Scene, at: Square) {
        self.selector.select(view, at);
        self.mode = Mode::Ordering;
        scene.camera().follow(at);
    }

    /// Takes up the waiting piece that comes before the selected one.
    pub fn select_previous(&mut self, view: View) {
        let waiting = view.board.pieces_of(view.side).filter(|piece| self.selector.is_waiting(piece)).count();
        let is_among_them = self.selector.selected(view).is_some_and(|piece| self.selector.is_waiting(piece));
        (usize::from(is_among_them)..waiting).for_each(|_| self.selector.next(view));
    }

    /// Keeps to the piece that `command` was for, or takes up the next if that is finished.
    pub fn after_command(&mut self, view: View, command: Command, events: &[Event]) {
        self.height.take_if(|_| !matches!(command, Command::Move { .. }));
        let follow = |at, event: &Event| match *event {
            Event::Moved { from, to, .. }
            | Event::Mounted { from, to, .. }
            | Event::Dismounted { from, to, .. }
                if from == at =>
            {
                to
            }
            _ => at,
        };
        match command.actor().map(|from| events.iter().fold(from, follow)) {
            Some(at) => self.selector.keep_to(view, at),
            None => self.selector = PieceSelector::begin(view),
        }
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.mode, Mode::Aiming(_) | Mode::Looking)
            || matches!(self.selector.phase(), Phase::Firing | Phase::Flying)
    }

    /// The cursor, while it is the keys that move it.
    pub fn aimed_at(&self) -> Option<Square> {
        self.cursor.filter(|_| self.is_aiming())
    }

    /// The selected piece, if `is_ready` for orders.
    pub fn selected<'a>(&self, known: &'a KnownMatch, is_ready: bool) -> Option<Selected<'a>> {
        let view = known.active_view();
        Some(Selected {
            view,
            piece: self.selector.selected(view).filter(|_| is_ready)?,
            phase: self.selector.phase(),
            aim: if let Mode::Aiming(aim) = self.mode { Some(aim) } else { None },
            height: self.height,
            is_watched: known.is_watched(),
        })
    }
}

/// Whether it is the turn of a person at this screen, both in the match and as far as that has been shown.
pub fn is_persons_turn(known: &KnownMatch, scene: &Scene) -> bool {
    let board = known.board();
    known.is_played_here(board.active()) && board.active() == scene.board().active() && !board.is_over()
}

/// The side and the round, if it is a person's turn.
pub fn persons_turn(known: &KnownMatch, scene: &Scene) -> Option<(SideId, u32)> {
    is_persons_turn(known, scene).then(|| known.turn())
}

/// All that the parts of the screen are drawn from, but for the scene.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub known: &'a KnownMatch,
    pub selection: &'a Selection,
    pub aids: &'a Aids,
    pub awaits_orders: bool,
    /// Whether the scene is still showing what has happened.
    pub is_busy: bool,
}

impl<'a> Situation<'a> {
    pub fn new(
        known: &'a KnownMatch,
        scene: &Scene,
        selection: &'a Selection,
        aids: &'a Aids,
        outbox: &Outbox,
    ) -> Situation<'a> {
        let awaits_orders = is_persons_turn(known, scene) && !outbox.is_waiting();
        Situation { known, selection, aids, awaits_orders, is_busy: scene.is_busy() }
    }

    pub fn is_ready(self) -> bool {
        self.awaits_orders && !self.is_busy
    }

    pub fn selected(self) -> Option<Selected<'a>> {
        self.selection.selected(self.known, self.is_ready())
    }

    pub fn time_left(self) -> Option<f32> {
        self.known.status().time_left.filter(|_| self.awaits_orders)
    }

    pub fn lesson_waits(self) -> bool {
        self.known.status().lesson.is_some_and(|lesson| lesson.waits)
    }
}
