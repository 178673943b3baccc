//! Where the board, the strips, the panels and the open book go, on a screen of any shape.

use crate::ui::paint::{Rect, RectExt};

/// The room between two parts, and at the edge of the screen.
const GAP: f32 = 6.;
/// Below this height the buttons go beside the board, which needs all of the height itself.
const SHORT: f32 = 480.;
/// The least width for the buttons in one row.
const LONG_BAR: f32 = 640.;
/// The buttons in one row, and in two.
const BAR: f32 = 52.;
const DOUBLE_BAR: f32 = 106.;
/// Two lines of guidance.
const GUIDE: f32 = 46.;
/// The least height of the panels under the board.
const LEAST_DOCK: f32 = 172.;

/// What a screen has besides the board, the panels and the buttons.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub book: bool,
    /// A lesson needs width for its words, and says what to do in place of the line of guidance.
    pub lesson: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub top: Rect,
    pub board: Rect,
    /// The board, with the strip for guidance under it if there is one.
    pub stage: Rect,
    /// The open book leaves room for the buttons only on a large screen.
    pub actions: Option<Rect>,
    /// For the panels. Beside the open book it is only a corner, or nothing.
    pub dock: Rect,
    pub book: Option<Rect>,
    /// What is left under the board when the open book has made it small.
    pub spare: Rect,
}

impl Layout {
    #[cfg(test)]
    pub fn new(screen: Rect) -> Layout {
        Layout::with(screen, Extras::default(), |_| {})
    }

    /// `header` takes what goes over the board from the top of the room that it is given.
    pub fn with(screen: Rect, extras: Extras, header: impl FnOnce(&mut Rect)) -> Layout {
        match (screen.w <= screen.h, screen.h < SHORT || (extras.book && screen.w < 1000.)) {
            (true, _) => Layout::upright(screen, extras, header),
            (false, true) => Layout::short(screen, extras, header),
            (false, false) => Layout::wide(screen, extras, header),
        }
    }

    /// Whether the buttons are in two rows, with the tools among them and not on the board.
    pub fn has_double_bar(&self) -> bool {
        self.actions.is_some_and(|bar| bar.h > BAR)
    }

    /// The buttons are under the board, and the panels or the book beside it.
    fn wide(mut screen: Rect, extras: Extras, header: impl FnOnce(&mut Rect)) -> Layout {
        let (top, width) = (screen.cut_top(40.), screen.w);
        let mut room = screen.inset(GAP, 0.);
        room.cut_top(GAP - 2.);
        let mut dock = room.cut_right(column(width));
        room.cut_right(GAP);
        let actions = cut_bar(&mut room);
        dock.cut_bottom(GAP);
        let book = extras.book.then(|| {
            let above = dock.cut_top(room.h + 2.);
            dock.cut_top(GAP - 2.);
            room.cut_right((width * 0.55).min(640.) - above.w).combine_with(above).offset([GAP, 0.].into())
        });
        header(&mut room);
        let spare = room.h - room.w * 0.76;
        let spare = room.cut_bottom(if extras.book && spare >= 90. { spare } else { 0. });
        let spare = Rect { y: spare.y + GAP, h: (spare.h - GAP).max(0.), ..spare };
        let book = book.map(|book| Rect { w: book.w - GAP, ..book });
        Layout { top, actions: Some(actions), dock, book, spare, ..Layout::default() }.around(room, extras)
    }

    /// The panels and the buttons, or else the book, are beside the board.
    fn short(mut screen: Rect, extras: Extras, header: impl FnOnce(&mut Rect)) -> Layout {
        let width = screen.w;
        if extras.book {
            let book = screen.cut_right((width * 0.44).clamp(316., 390.)).inset(0., 2.);
            let (top, mut room) = cut_strip(screen);
            room.cut_bottom(GAP);
            header(&mut room);
            return Layout { top, book: Some(book), ..Layout::default() }.around(room, extras);
        }
        let beside = column(width) + GAP;
        let (top, mut room, mut dock);
        if extras.lesson {
            (top, room) = cut_strip(screen);
            header(&mut room);
            dock = room.cut_right(beside).offset([GAP, 0.].into());
        } else {
            dock = screen.cut_right(beside);
            dock.cut_top(GAP);
            (top, room) = cut_strip(screen);
            header(&mut room);
        }
        dock.cut_right(GAP);
        room.cut_bottom(if extras.lesson { GAP } else { 0. });
        let actions = Some(cut_bar(&mut dock));
        Layout { top, actions, dock, ..Layout::default() }.around(room, extras)
    }

    /// The panels and the buttons, or else the book, are under the board.
    fn upright(screen: Rect, extras: Extras, header: impl FnOnce(&mut Rect)) -> Layout {
        let (top, mut room) = cut_strip(screen);
        header(&mut room);
        if extras.book {
            let book = room.cut_bottom(room.h - (room.w * 0.74).min(room.h * 0.38));
            let book = Rect { x: screen.x, y: book.y + GAP, w: screen.w, h: book.h - GAP - 2. };
            return Layout { top, book: Some(book), ..Layout::default() }.around(room, extras);
        }
        let actions = Some(cut_bar(&mut room));
        // The board comes first: a square on a phone, and as wide as an arena on a tablet.
        let board = if room.w < LONG_BAR { room.w + GUIDE } else { room.w * 0.78 };
        let mut dock = room.cut_bottom((room.h - board).clamp(LEAST_DOCK, 440.));
        dock.cut_top(if room.w < LONG_BAR && !extras.lesson { 0. } else { GAP });
        Layout { top, actions, dock, ..Layout::default() }.around(room, extras)
    }

    fn around(self, stage: Rect, extras: Extras) -> Layout {
        let mut board = stage;
        board.cut_bottom(if self.has_double_bar() && !extras.lesson { GUIDE } else { 0. });
        Layout { board, stage, ..self }
    }
}

/// The width of the panels beside the board.
fn column(screen: f32) -> f32 {
    (screen * 0.34).clamp(270., 320.).round()
}

/// The top strip of a small screen, and the room under it.
fn cut_strip(mut screen: Rect) -> (Rect, Rect) {
    let top = screen.cut_top(46.);
    screen.cut_top(GAP - 2.);
    (top, screen.inset(GAP, 0.))
}

fn cut_bar(room: &mut Rect) -> Rect {
    room.cut_bottom(if room.w < LONG_BAR { DOUBLE_BAR } else { BAR }).inset(0., GAP)
}
