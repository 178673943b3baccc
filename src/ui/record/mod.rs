//! The record's screen: the headline figures, each opponent, and how the bluffing has gone.

use super::app::{Go, Screen, Shared};
use super::campaign::draw_star;
use super::input::Key;
use super::kit::{self, Control, Dialog, Subject, Ui};
use super::paint::{Color, Rect, RectExt, Tone};
use super::screens::backdrop;
use super::theme::{self, BODY, HEADING, LABEL, NOTE};
use crate::campaign::ProgressStore;
use crate::content::{Colour, Content, CreatureId, Player};
use crate::puzzles::Solved;
use crate::record::{Opponent, Record, Tally};
use crate::text;

const NOTE_ON_COUNTING: &str =
    "Matches and missions count when one person finishes them against the computer.";

pub struct RecordScreen {
    record: Record,
    figures: Vec<Figure>,
    rows: Vec<Row>,
}

/// One of the numbers along the top.
struct Figure {
    /// With none, it has a campaign's star.
    icon: Option<&'static str>,
    number: String,
    caption: String,
}

struct Row {
    name: String,
    /// A rival's kind of wizard and its face.
    likeness: Option<(CreatureId, Option<u8>)>,
    tally: Tally,
}

impl RecordScreen {
    pub fn new(shared: &mut Shared) -> RecordScreen {
        let (record, notice) = Record::open(&shared.store);
        notice.into_iter().for_each(|notice| shared.notify(notice));
        RecordScreen { figures: figures(&record, shared), rows: rows(&record, &shared.content), record }
    }

    fn draw_figures(&self, ui: &mut Ui, flow: &mut Rect) {
        let least = if ui.is_narrow() && self.figures.len() == 3 { 90. } else { 140. };
        for (figure, place) in self.figures.iter().zip(kit::grid(flow, self.figures.len(), least, 96.)) {
            kit::well(ui, place);
            let mut inner = place.inset(4., 7.);
            let square = inner.cut_top(32.).centred(30., 30.);
            match figure.icon {
                Some(icon) => ui.picture(icon, square),
                None => draw_star(ui, square.center(), 26., true),
            }
            ui.text(inner.cut_top(30.), &figure.number, HEADING.size(22.).colour(theme::GOLD).centre());
            ui.text(inner, &figure.caption, NOTE.centre());
        }
    }

    fn draw_bluffs(&self, ui: &mut Ui, flow: &mut Rect) {
        let Record { all, bluffs, exposed, .. } = self.record;
        for (caption, icon, parts) in [
            (
                "Your bluffs",
                "icon_mask",
                [("Never seen through", bluffs - exposed), ("Seen through", exposed)],
            ),
            (
                "Your calls",
                "icon_eye",
                [("Found an illusion", all.right_calls), ("Found it was real", all.wrong_calls)],
            ),
        ] {
            kit::heading(ui, flow, caption);
            kit::boxed(ui, flow, false, |ui, flow| {
                let square = kit::illustrated(ui, flow, 40., |ui, flow| {
                    for ((words, count), colour) in parts.into_iter().zip([theme::GOLD, theme::WARNING]) {
                        kit::ends(ui, flow, (words, BODY), (&count.to_string(), LABEL.colour(colour)));
                    }
                    draw_bar(ui, flow.cut_top(14.), parts.map(|(_, count)| count));
                });
                ui.picture(icon, square.inset(3., 3.));
                flow.cut_top(4.);
            });
        }
        kit::words(ui, flow, NOTE_ON_COUNTING, NOTE.size(13.));
    }
}

fn figures(record: &Record, shared: &Shared) -> Vec<Figure> {
    let figure = |icon, number: String, caption: &str| Figure { icon, number, caption: caption.to_owned() };
    let mut figures = vec![
        figure(
            Some("icon_trophy"),
            format!("{} of {}", record.all.wins, record.all.matches()),
            "Matches won",
        ),
        figure(
            Some("icon_crown"),
            record.streak.to_string(),
            &format!("In a row, best {}", record.best_streak),
        ),
    ];
    let [earned, most] = ProgressStore::stars(&shared.store, &shared.content);
    figures.extend((most > 0).then(|| figure(None, format!("{earned} of {most}"), "Stars")));
    let [solved, all] = Solved::read(&shared.store).0.count(&shared.content);
    figures.extend((all > 0).then(|| figure(Some("icon_check"), format!("{solved} of {all}"), "Puzzles")));
    figures
}

/// Every level and rival that there is to meet, and then any others that have been met.
fn rows(record: &Record, content: &Content) -> Vec<Row> {
    let ruleset = &content.ruleset;
    let levels =
        Player::LEVELS.into_iter().map(|level| (Opponent::Level(level).key(), text::label(level), None));
    let rivals = content.rivals.iter().map(|rival| {
        (Opponent::Rival(&rival.id).key(), rival.name.clone(), Some((rival.wizard(ruleset), rival.face)))
    });
    let mut all: Vec<_> = levels.chain(rivals).collect();
    for (key, entry) in &record.opponents {
        all.extend(
            all.iter().all(|(known, ..)| known != key).then(|| (key.clone(), entry.name.clone(), None)),
        );
    }
    let tally = |key: &String| record.opponents.get(key).map(|entry| entry.tally).unwrap_or_default();
    all.into_iter().map(|(key, name, likeness)| Row { tally: tally(&key), name, likeness }).collect()
}

fn draw_row(ui: &mut Ui, flow: &mut Rect, content: &Content, Row { name, likeness, tally }: &Row) {
    let mut score = format!("{} won, {} lost", tally.wins, tally.losses);
    score.extend((tally.draws > 0).then(|| format!(", {} drawn", tally.draws)));
    let score = if tally.matches() == 0 {
        ("Not met yet", NOTE)
    } else {
        (score.as_str(), BODY.colour(theme::CREAM))
    };
    let square = kit::illustrated(ui, flow, 38., |ui, flow| {
        kit::ends(ui, flow, (name, LABEL), score);
        draw_bar(ui, flow.cut_top(12.), [tally.wins, tally.losses]);
    });
    match *likeness {
        Some((kind, face)) => {
            let subject = Subject::creature(&content.ruleset[kind], Colour::Flame).with_face(face);
            kit::portrait(ui, square, subject, Some(Colour::Flame))
        }
        None => kit::portrait(ui, square, Subject::icon("icon_computer"), None),
    }
    flow.cut_top(6.);
}

/// What went well beside what did not, in proportion.
fn draw_bar(ui: &mut Ui, area: Rect, [good, bad]: [u32; 2]) {
    let mut bar = area.centred(area.w, 6.);
    ui.rounded(bar, 3., if bad > 0 { Color::from_hex(0x8c3440) } else { theme::BORDER.faded(0.6) });
    if good > 0 {
        ui.rounded(bar.cut_left((bar.w * good as f32 / (good as f32 + bad as f32)).max(6.)), 3., theme::GOLD);
    }
}

impl Screen for RecordScreen {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        backdrop::draw(ui);
        let footer = [Control::new("Back").id("back").key(Key::Escape)];
        let ((), pressed) =
            Dialog::new("Your record", 880.).undimmed().footer(&footer).show(ui, |ui, flow| {
                self.draw_figures(ui, flow);
                kit::columns(ui, flow, &[380., 280.], |ui, half, flow| {
                    if half == 1 {
                        return self.draw_bluffs(ui, flow);
                    }
                    kit::heading(ui, flow, "Opponents");
                    self.rows.iter().for_each(|row| draw_row(ui, flow, &shared.content, row));
                });
            });
        Go::back_if(pressed.is_some())
    }

    fn is_stale_after_reload(&self) -> bool {
        true
    }
}
