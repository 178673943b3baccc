//! What a script's characters and the rivals say. It is shown among the panels, so that it hides no square and takes
//! no key, and it stays until there has been time to read it.

use super::Scene;
use super::camera::middle;
use super::log::runs;
use crate::content::{Occasion, Player, RivalLines, ScriptStep};
use crate::rules::{Board, Cause, Event, SideId, Square, Who};
use crate::session::Seat;
use crate::text::{self, Line};
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Rect, RectExt, TextRun, Tone, vec2};
use crate::ui::theme::{self, BODY, NOTE};
use std::collections::VecDeque;

const PORTRAIT: f32 = 56.;
const PADDING: f32 = 8.;
/// With less than this left for them, the other panels give way.
const LEAST_PANELS: f32 = 172.;
const LETTERS_A_SECOND: f32 = 16.;

/// A moment at which a rival has something to say.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    Greeting,
    BluffCalled,
    TestWasted,
    CallsBluff,
    Victory,
    Defeat,
}

impl Prompt {
    fn lines(self, lines: &RivalLines) -> &[String] {
        match self {
            Prompt::Greeting => &lines.greeting,
            Prompt::BluffCalled => &lines.bluff_called,
            Prompt::TestWasted => &lines.test_wasted,
            Prompt::CallsBluff => &lines.calls_bluff,
            Prompt::Victory => &lines.victory,
            Prompt::Defeat => &lines.defeat,
        }
    }
}

struct Said {
    /// None for narration.
    who: Option<Who>,
    at: Option<Square>,
    line: Line,
    /// The seconds for which it has yet to be shown.
    unread: f32,
}

#[derive(Default)]
pub struct Speech {
    waiting: VecDeque<Said>,
    /// How many of those were on the screen when it was last drawn.
    shown: usize,
    /// The steps of the script that have been shown, which an undo must not bring round again.
    told: Vec<[u8; 2]>,
    remarks: Vec<(SideId, Prompt)>,
    /// Each side's wizard, which may yet speak once it has fallen.
    wizards: Vec<Option<Who>>,
    seats: Vec<Seat>,
}

impl Speech {
    pub fn new(board: &Board, seats: &[Seat]) -> Speech {
        let wizards = board.sides().map(|side| board.wizard(side).map(|wizard| wizard.who())).collect();
        Speech { wizards, seats: seats.to_vec(), ..Speech::default() }
    }

    /// The rules hold the first round's script back until a command is given, but its words are wanted before that.
    /// Gives the rivals' greetings, for the log.
    pub fn open(&mut self, board: &Board) -> Vec<Line> {
        if board.round() > 1 || board.is_over() {
            return Vec::new();
        }
        for (entry, script) in (0..).zip(&board.story().script) {
            let is_opening = script.when == Occasion::Round && script.round == Some(1) && !script.done;
            for (step, action) in (0..).zip(&script.steps).filter(|_| is_opening) {
                if let ScriptStep::Say { who, .. } = action {
                    let speaker = who.as_ref().and_then(|tag| board.tagged(tag).next());
                    self.recite(board, [entry, step], speaker.map(|it| it.who()), speaker.map(|it| it.at));
                }
            }
        }
        let has_spoken = |side| self.waiting.iter().any(|said| said.who.is_some_and(|who| who.side == side));
        let silent: Vec<SideId> = board.sides().filter(|&side| !has_spoken(side)).collect();
        silent.into_iter().filter_map(|side| self.remark(board, side, Prompt::Greeting)).collect()
    }

    /// Gives what rivals say of `event`, for the log. The script's words are in that already.
    pub fn hear(&mut self, board: &Board, event: Event) -> Vec<Line> {
        let prompts = match event {
            Event::Scripted { entry, step, who, at } => {
                self.recite(board, [entry, step], who, at);
                Vec::new()
            }
            Event::Died { who, cause: Cause::Unmasked { by }, .. } if !board.friendly(who.side, by.side) => {
                vec![(who.side, Prompt::BluffCalled), (by.side, Prompt::CallsBluff)]
            }
            Event::Proven { who, .. } if !board.friendly(who.side, board.active()) => {
                vec![(who.side, Prompt::TestWasted)]
            }
            Event::Out { side } => vec![(side, Prompt::Defeat)],
            Event::Over { winners } => {
                let fate =
                    |side| (side, if winners.contains(side) { Prompt::Victory } else { Prompt::Defeat });
                board.sides().map(fate).collect()
            }
            _ => Vec::new(),
        };
        prompts.into_iter().filter_map(|(side, prompt)| self.remark(board, side, prompt)).collect()
    }

    fn recite(&mut self, board: &Board, [entry, step]: [u8; 2], who: Option<Who>, at: Option<Square>) {
        let narrator = crate::session::narrator(board, &self.seats);
        if let Some(line) = text::speech(&narrator, entry, step, who)
            && !self.told.contains(&[entry, step])
        {
            self.told.push([entry, step]);
            self.say(who, at, line);
        }
    }

    /// A rival says none of its lines twice in a match.
    fn remark(&mut self, board: &Board, side: SideId, prompt: Prompt) -> Option<Line> {
        let seat = self.seats.get(side.index()).filter(|seat| seat.player != Player::Human)?;
        let lines = prompt.lines(&seat.rival.as_ref()?.lines);
        let said = self.remarks.iter().filter(|&&remark| remark == (side, prompt)).count();
        let is_repeatable = matches!(prompt, Prompt::BluffCalled | Prompt::TestWasted | Prompt::CallsBluff);
        if said >= lines.len().min(if is_repeatable { usize::MAX } else { 1 }) {
            return None;
        }
        // The arena chooses among the others, so that they vary from match to match but not in a replay.
        let variety = || board.tiles().squares().filter(|&at| board.tiles()[at].is_free_ground()).count();
        let words = &lines[if is_repeatable { said } else { variety() % lines.len() }];
        let line = text::quoted(text::Span { text: seat.name.clone(), side: Some(side) }, words);
        self.remarks.push((side, prompt));
        self.say(self.wizards[side.index()], board.wizard(side).map(|wizard| wizard.at), line.clone());
        Some(line)
    }

    fn say(&mut self, who: Option<Who>, at: Option<Square>, line: Line) {
        let unread = 1.5 + line.to_string().chars().count() as f32 / LETTERS_A_SECOND;
        self.waiting.push_back(Said { who, at, line, unread });
    }

    /// Counts the time for which the first unread line has been shown. Lines that have been read make way for more.
    pub fn pass_time(&mut self, seconds: f32) {
        let shown = std::mem::take(&mut self.shown);
        if let Some(said) = self.waiting.iter_mut().take(shown).find(|said| said.unread > 0.) {
            said.unread -= seconds;
        } else if shown > 0 && shown < self.waiting.len() {
            self.waiting.pop_front();
        }
    }

    pub fn has_unread(&self) -> bool {
        self.waiting.iter().any(|said| said.unread > 0.)
    }

    pub fn drop_read(&mut self) {
        self.waiting.retain(|said| said.unread > 0.);
    }

    pub fn drop_all(&mut self) {
        self.waiting.clear();
    }

    /// For a replay that has jumped, and may come to the same words again.
    pub fn forget(&mut self) {
        (self.told, self.remarks) = Default::default();
        self.drop_all();
    }
}

impl Scene {
    pub fn speech(&mut self) -> &mut Speech {
        &mut self.animator.speech
    }

    /// Shows what is being said at the top of `dock`, and takes that room. Says whether any is left for the panels.
    pub fn show_speech(&mut self, ui: &mut Ui, dock: &mut Rect) -> bool {
        let (speech, width) = (&self.animator.speech, dock.w - PORTRAIT - 3. * PADDING);
        let footer = ui.line_height(NOTE.size(12.)) + 2.;
        let most = if dock.h > 420. { dock.h * 0.45 } else { dock.h };
        let (mut rows, mut height) = (Vec::<(&Said, Vec<TextRun>, f32)>::new(), footer + PADDING);
        for said in &speech.waiting {
            let words = runs(&said.line, &self.seats);
            let row = ui.rich_height(width, &words, BODY).max(PORTRAIT) + PADDING;
            if height + row > most && !rows.is_empty() {
                break;
            }
            height += row;
            rows.push((said, words, row));
        }
        if rows.is_empty() {
            return true;
        }
        let leaves_room = dock.h - height - 6. >= LEAST_PANELS;
        // The log has the same words, and has been asked for.
        if !leaves_room && self.is_log_open && !self.board().is_over() {
            return true;
        }
        let card = if leaves_room { dock.cut_top(height + 6.).cut_top(height) } else { *dock };
        ui.identify("speech", card);
        ui.plate(card, 8., theme::PANEL.map(|it| it.mix(theme::GOLD, 0.12)), theme::GOLD);
        let mut area = card.inset(PADDING, 0.);
        area.cut_top(PADDING);
        let (shown, more) = (rows.len(), speech.waiting.len() - rows.len());
        let press = if ui.by_touch() { "Tap" } else { "Click" };
        let note = if more > 0 { format!("{press} for {more} more") } else { format!("{press} to close") };
        if height <= card.h {
            ui.text(area.cut_bottom(footer + 2.), &note, NOTE.size(12.).right());
        }
        for (said, words, height) in rows {
            let mut row = area.cut_top(height.min(area.h));
            let picture = row.cut_left(PORTRAIT + PADDING).cut_left(PORTRAIT).cut_top(PORTRAIT);
            self.draw_speaker(ui, picture, said);
            ui.rich(row, &words, BODY);
        }
        let speech = self.speech();
        speech.shown = shown;
        if ui.click(card).is_some() {
            speech.waiting.drain(..shown);
            speech.shown = 0;
        }
        leaves_room
    }

    fn draw_speaker(&self, ui: &mut Ui, picture: Rect, said: &Said) {
        let Some(who) = said.who else {
            return kit::portrait(ui, picture, Subject::icon("icon_scroll"), None);
        };
        let seat = &self.seats[who.side.index()];
        kit::portrait(
            ui,
            picture,
            Subject::seated(&self.board().ruleset()[who.creature], seat),
            Some(seat.colour),
        );
    }
}

/// A small balloon over each speaker that still stands where it spoke.
pub(super) fn draw_balloons(scene: &Scene, ui: &mut Ui) {
    for said in scene.animator.speech.waiting.iter().filter(|said| said.unread > 0.) {
        let piece = said.at.and_then(|at| scene.board().piece_at(at));
        let Some(piece) = piece.filter(|piece| Some(piece.who()) == said.who) else { continue };
        let centre = scene.camera.point(middle(piece.at) + vec2(0.2, -0.95));
        ui.arrowhead(centre + vec2(-9., 13.), vec2(-5., 9.), theme::CREAM);
        ui.plate(Rect::around(centre, 27., 16.), 8., [theme::CREAM; 2], theme::INK);
        [-6., 0., 6.].into_iter().for_each(|x| ui.disc(centre + vec2(x, 0.), 1.8, theme::INK));
    }
}
