//! The title screen.

use super::codex::Codex;
use super::lessons::Lessons;
use super::mods::ModList;
use super::saves::{self, SaveList};
use super::settings::SettingsScreen;
use super::{Help, SetUpScreen, backdrop};
use crate::art::Emblem;
use crate::campaign::ProgressStore;
use crate::content::{Campaign, Colour, Creature, Ruleset, Trait};
use crate::gauntlet::RunStore;
use crate::host::IN_BROWSER;
use crate::session::SaveEntry;
use crate::ui::app::{Exit, Go, Screen, Shared};
use crate::ui::campaign;
use crate::ui::editor::Editor;
use crate::ui::gauntlet::{self, Lobby};
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Face, Pose, Rect, RectExt, TextStyle, Tone, Vec2, rect, vec2};
use crate::ui::puzzles::PuzzleList;
use crate::ui::record::RecordScreen;
use crate::ui::theme::{self, INK, NOTE};
use std::cell::OnceCell;
use std::sync::Arc;

const MENU_WIDTH: f32 = 300.;

#[derive(Default)]
pub struct Title {
    unfinished: OnceCell<Option<Unfinished>>,
}

/// What Continue goes back to.
enum Unfinished {
    Match(SaveEntry),
    Run,
    Journey(Arc<Campaign>),
}

impl Unfinished {
    /// Whichever was played last.
    fn latest(shared: &Shared) -> Option<Unfinished> {
        let run = RunStore::new(shared.store.clone()).last_played();
        let journey = ProgressStore::unfinished(&shared.store, &shared.content);
        let all = [
            shared.saves.latest_unfinished().map(|entry| (entry.written, Unfinished::Match(entry))),
            run.map(|played| (played, Unfinished::Run)),
            journey.map(|(through, played)| (played, Unfinished::Journey(through))),
        ];
        all.into_iter().flatten().max_by_key(|&(played, _)| played).map(|(_, latest)| latest)
    }
}

impl Screen for Title {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (screen, floor) = (ui.screen(), backdrop::draw(ui));
        let unfinished = self.unfinished.get_or_init(|| Unfinished::latest(shared));
        let offers = Menu::new(ui, shared, unfinished.is_some());
        let height = ui.measure(MENU_WIDTH, |ui, flow| offers.show(ui, flow));
        let (stage, name, menu) = if ui.is_short() {
            let mut stage = screen;
            let side = stage.cut_right(MENU_WIDTH + (screen.w - 600.).clamp(24., 100.));
            (
                stage,
                stage.inset(12., 12.).cut_top(screen.h * 0.42),
                side.centred(MENU_WIDTH, height.min(screen.h - 16.)),
            )
        } else {
            let mut column = screen
                .centred(screen.w.min(700.), screen.h.min(if ui.is_narrow() { 820. } else { 720. }))
                .inset(12., 20.);
            let name = column.cut_top((column.h - height).clamp(120., 224.).min(column.w / 2.));
            (screen, name, column.centred(MENU_WIDTH, column.h))
        };
        for (colour, lean) in [(Colour::Azure, 1), (Colour::Flame, -1)] {
            draw_army(ui, &shared.content.ruleset, Rect { h: floor, ..stage }, colour, lean);
        }
        draw_name(ui, name);
        ui.text(screen.inset(10., 2.).cut_bottom(18.), env!("CARGO_PKG_VERSION"), NOTE.size(12.).right());
        match kit::scrolled(ui, "title", menu, |ui, flow| offers.show(ui, flow)) {
            None => Go::Stay,
            Some(Offer::Continue) => match unfinished {
                Some(Unfinished::Match(entry)) => saves::open(&entry.path, shared, saves::Purpose::Play),
                Some(Unfinished::Journey(through)) => campaign::resume(through, shared),
                _ => gauntlet::resume(shared),
            },
            Some(Offer::Campaign) => campaign::open(shared),
            Some(Offer::Puzzles) => Go::open(PuzzleList::default()),
            Some(Offer::NewMatch) => Go::open(SetUpScreen::new(&shared.settings)),
            Some(Offer::Together) => Go::open(SetUpScreen::together(&shared.settings)),
            Some(Offer::Gauntlet) => Go::open(Lobby::new(shared)),
            Some(Offer::Lessons) => Go::open(Lessons),
            Some(Offer::Saves) => Go::open(SaveList::default()),
            Some(Offer::Record) => Go::open(RecordScreen::new(shared)),
            Some(Offer::Mods) => Go::open(ModList::new(shared)),
            Some(Offer::Editor) => Go::open(Editor::new(&shared.content)),
            Some(Offer::Codex) => Go::open(Codex::default()),
            Some(Offer::Help) => Go::open(Help::default()),
            Some(Offer::Settings) => Go::open(SettingsScreen::default()),
            Some(Offer::Quit) => Go::Quit(Exit::Plain),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Continue,
    Campaign,
    NewMatch,
    Together,
    Puzzles,
    Gauntlet,
    Lessons,
    Saves,
    Record,
    Mods,
    Editor,
    Codex,
    Help,
    Settings,
    Quit,
}

impl Offer {
    fn label(self) -> &'static str {
        match self {
            Offer::Continue => "Continue",
            Offer::NewMatch => "New match",
            Offer::Together => "Play together",
            Offer::Gauntlet => "The Gauntlet",
            Offer::Lessons => "Learn to play",
            Offer::Campaign => "Campaign",
            Offer::Puzzles => "Puzzles",
            Offer::Saves => "Saves",
            Offer::Record => "Record",
            Offer::Mods => "Mods",
            Offer::Editor => "Editor",
            Offer::Codex => "Codex",
            Offer::Help => "Help",
            Offer::Settings => "Settings",
            Offer::Quit => "Quit",
        }
    }

    fn id(self) -> String {
        match self {
            Offer::Saves => "saves_and_replays".to_owned(),
            _ => self.label().to_lowercase().replace(' ', "_"),
        }
    }
}

/// The ways to play, in rows of buttons, and the rest, in rows of plain words.
struct Menu {
    main: Vec<Vec<Offer>>,
    quiet: Vec<Offer>,
}

impl Menu {
    fn new(ui: &Ui, shared: &Shared, can_continue: bool) -> Menu {
        use Offer::*;
        // Where height is scarce, there is a row fewer.
        let mut main = match can_continue && ui.is_short() {
            true => vec![
                vec![Continue],
                vec![Campaign, NewMatch],
                vec![Together, Puzzles],
                vec![Gauntlet, Lessons],
            ],
            false => vec![
                vec![Continue],
                vec![Campaign],
                vec![NewMatch, Together],
                vec![Puzzles, Gauntlet],
                vec![Lessons],
            ],
        };
        let is_there = |offer: &Offer| match offer {
            Continue => can_continue,
            Campaign => !shared.content.campaigns.is_empty(),
            Puzzles => !shared.content.puzzles.is_empty(),
            // A page cannot close itself.
            Quit => !IN_BROWSER,
            _ => true,
        };
        main.iter_mut().for_each(|row| row.retain(is_there));
        main.retain(|row| !row.is_empty());
        Menu {
            main,
            quiet: [Saves, Record, Codex, Mods, Editor, Help, Settings, Quit]
                .into_iter()
                .filter(is_there)
                .collect(),
        }
    }

    fn show(&self, ui: &mut Ui, flow: &mut Rect) -> Option<Offer> {
        let mut chosen = None;
        for (index, row) in self.main.iter().enumerate() {
            let strip = kit::row(ui, flow, if index == 0 { 50. } else { 42. });
            flow.cut_top(2.);
            for (place, &offer) in strip.columns(row.len(), 10.).zip(row) {
                let control = if offer == self.main[0][0] {
                    Control::gold(offer.label())
                } else {
                    Control::new(offer.label())
                };
                chosen = kit::button(ui, place, control.id(&offer.id())).then_some(offer).or(chosen);
            }
        }
        let (rows, height) = (self.quiet.chunks(4), ui.target(32.));
        let mut plate = flow.cut_top(rows.len() as f32 * height + 4.).inset(0., 2.);
        ui.plate(plate, 8., [theme::NIGHT.faded(0.8); 2], theme::BORDER.faded(0.6));
        for row in rows {
            let strip = plate.cut_top(height).centred(plate.w / 4. * row.len() as f32, height);
            for (place, &offer) in strip.columns(row.len(), 0.).zip(row) {
                ui.identify(&offer.id(), place);
                let colour = if ui.hovers(place) { theme::GOLD } else { theme::SOFT };
                ui.text(place, offer.label(), NOTE.colour(colour).centre());
                chosen = kit::activated(ui, place, false).then_some(offer).or(chosen);
            }
        }
        chosen
    }
}

fn draw_name(ui: &mut Ui, mut area: Rect) {
    let tagline = area.cut_bottom(44.).cut_top(26.);
    let big = (area.h * 0.54).min(area.w / 4.6).round();
    ui.glow(area.center(), big * 2.6, theme::GOLD.faded(0.22));
    let upper = area.cut_top(area.h * 0.36);
    let wizard = TextStyle::new(Face::Heading, (big * 0.46).round(), theme::TEXT).spaced().centre();
    ui.rimmed(upper, "WIZARD", wizard, INK);
    for side in [-1., 1.] {
        let start = upper.center() + Vec2::X * side * (ui.width("WIZARD", wizard) / 2. + 24.);
        let length = (area.w / 2. - (start.x - area.center().x).abs()).clamp(0., 120.);
        let rule = rect(start.x + length / 2. * (side - 1.), start.y - 1., length, 2.);
        let [left, right] =
            if side < 0. { [0., 1.] } else { [1., 0.] }.map(|strength| theme::GOLD.faded(strength));
        ui.fade_across(rule, left, right);
        ui.spark(start, 12., theme::GOLD);
    }
    let arena = TextStyle::new(Face::Heading, big, theme::GOLD).spaced().centre();
    ui.beneath(|ui| {
        ui.rimmed(
            area.offset(Vec2::Y * (big / 19.).round()),
            "ARENA",
            arena.colour(Color::from_hex(0x8a5420)),
            INK,
        )
    });
    ui.text(area, "ARENA", arena);
    ui.text(tagline, "Call monsters. Call bluffs.", TextStyle::new(Face::Serif, 19., theme::SOFT).centre());
}

/// A wizard with the mightiest creatures that lean its way, whatever content is loaded. The floor begins at the
/// bottom of `stage`.
fn draw_army(ui: &mut Ui, ruleset: &Ruleset, stage: Rect, colour: Colour, lean: i8) {
    let (floor, tile) = (stage.bottom(), backdrop::tile(ui));
    let mut host: Vec<&Creature> =
        ruleset.creatures().map(|(_, kind)| kind).filter(|kind| kind.alignment * lean > 0).collect();
    host.retain(|kind| ui.has_sprite(kind.sprite()));
    host.sort_by_cached_key(|kind| -(i64::from(kind.attack) * 2 + i64::from(kind.defence)));
    let (flyers, walkers): (Vec<&Creature>, Vec<&Creature>) =
        host.into_iter().partition(|kind| kind.traits.contains(Trait::Flying));
    // Each place is a share of the room beside the menu, a height below the horizon, and a size.
    let ranks = [
        (flyers.first(), 0.4, -186., 220.),
        (walkers.get(1), 0.5, 36., 132.),
        (walkers.first(), 0.17, 78., 160.),
        (Some(&&ruleset[ruleset.tuning.wizard]), 0.76, 84., 190.),
    ];
    // Where the menu does not stand between the armies, they close in and have no towers.
    let is_parted = !ui.is_compact();
    let gap = if is_parted { 160. } else { 0. };
    let (room, way) = (stage.w / 2. - if is_parted { gap } else { 8. }, f32::from(lean));
    let zoom = (room / if is_parted { 480. } else { 400. }).min(1.);
    for (index, (kind, share, drop, size)) in (0..).zip(ranks) {
        let Some(kind) = kind else { continue };
        let (size, beat) = (size * zoom, ui.animation_time() * 1.6 + index as f32 * 2. + way);
        let (share, drop) = if drop < 0. && !is_parted { (0.3, -56.) } else { (share, drop) };
        let feet = vec2(stage.center().x - way * (gap + room * (1. - share)), floor + drop * tile / 64.);
        if drop < 0. {
            if is_parted {
                backdrop::tower(ui, feet, floor);
            }
            ui.glow(feet - Vec2::Y * size * 0.4, size * 0.85, theme::alignment(lean).faded(0.3));
        } else {
            ui.picture(Emblem::Base(colour), Rect::around(feet, size * 0.9, size * 0.4));
        }
        let pose = Pose { stretch: vec2(way, 1. + 0.012 * beat.sin()), ..Pose::STANDING };
        kit::figure(
            ui,
            Subject::creature(kind, colour),
            rect(feet.x - size / 2., feet.y - size * Pose::FEET, size, size),
            pose,
        );
        if kind.wizard {
            ui.glow(
                feet + vec2(way * 0.29, -0.7) * size,
                size * (0.3 + 0.03 * (beat * 2.).sin()),
                theme::GOOD.faded(0.7),
            );
        }
    }
}
