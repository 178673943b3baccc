//! The title screen.

use super::codex::Codex;
use super::lessons::Lessons;
use super::mods::ModList;
use super::saves::{self, SaveList};
use super::settings::SettingsScreen;
use super::{Help, SetUpScreen, backdrop};
use crate::art::Emblem;
use crate::content::{Colour, Creature, Ruleset, Trait};
use crate::gauntlet::RunStore;
use crate::host::IN_BROWSER;
use crate::session::SaveEntry;
use crate::ui::app::{Exit, Go, Screen, Shared};
use crate::ui::editor::Editor;
use crate::ui::gauntlet::{self, Lobby};
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Face, Pose, Rect, RectExt, TextStyle, Tone, Vec2, rect, vec2};
use crate::ui::theme::{self, INK, NOTE};
use std::cell::OnceCell;

#[derive(Default)]
pub struct Title {
    unfinished: OnceCell<Option<Unfinished>>,
}

/// What Continue goes back to.
enum Unfinished {
    Match(SaveEntry),
    Run,
}

impl Unfinished {
    /// Whichever was played last.
    fn latest(shared: &Shared) -> Option<Unfinished> {
        let run = RunStore::new(shared.store.clone()).last_played();
        let entry = shared.saves.latest_unfinished().filter(|entry| Some(entry.written) > run);
        entry.map(Unfinished::Match).or(run.map(|_| Unfinished::Run))
    }
}

impl Screen for Title {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (screen, floor) = (ui.screen(), backdrop::draw(ui));
        for (colour, lean) in [(Colour::Azure, 1), (Colour::Flame, -1)] {
            draw_army(ui, &shared.content.ruleset, floor, colour, lean);
        }
        let mut column = screen.centred(700., screen.h.min(720.)).inset(0., screen.h * 0.035);
        draw_name(ui, column.cut_top(if screen.h < 680. { 176. } else { 220. }));
        ui.text(screen.inset(10., 4.).cut_bottom(18.), env!("CARGO_PKG_VERSION"), NOTE.size(12.).right());

        let unfinished = self.unfinished.get_or_init(|| Unfinished::latest(shared));
        let mut menu = column.centred(300., column.h);
        let squeeze = if screen.h < 680. && unfinished.is_some() { 0.88 } else { 1. };
        let mut row = |height: f32| {
            menu.cut_top(((height + 10.) * squeeze).round()).cut_top((height * squeeze).round())
        };
        if let Some(unfinished) = unfinished
            && kit::button(ui, row(50.), Control::gold("Continue").id("continue"))
        {
            return match unfinished {
                Unfinished::Match(entry) => saves::open(&entry.path, shared, saves::Purpose::Play),
                Unfinished::Run => gauntlet::resume(shared),
            };
        }
        let (height, new) = if unfinished.is_some() {
            (40., Control::new("New match").id("new_match"))
        } else {
            (50., Control::gold("New match").id("new_match"))
        };
        if kit::button(ui, row(height), new) {
            return Go::open(SetUpScreen::new(&shared.settings));
        }
        if kit::button(ui, row(40.), Control::new("Play together").id("play_together")) {
            return Go::open(SetUpScreen::together(&shared.settings));
        }
        let mut alone = row(40.);
        if kit::button(ui, alone.cut_left(145.), Control::new("The Gauntlet").id("the_gauntlet")) {
            return Go::open(Lobby::new(shared));
        }
        if kit::button(ui, alone.cut_right(145.), Control::new("Learn to play").id("learn_to_play")) {
            return Go::open(Lessons::default());
        }
        if kit::button(ui, row(40.), Control::new("Saves and replays").id("saves_and_replays")) {
            return Go::open(SaveList::default());
        }
        let mut making = row(40.);
        if kit::button(ui, making.cut_left(145.), Control::new("Mods").id("mods")) {
            return Go::open(ModList::new(shared));
        }
        if kit::button(ui, making.cut_right(145.), Control::new("Editor").id("editor")) {
            return Go::open(Editor::new(&shared.content));
        }
        // A page cannot close itself, so there is no place for Quit.
        let places = row(40.).columns(2, 10.).chain(row(40.).columns(if IN_BROWSER { 1 } else { 2 }, 10.));
        let choices: [(_, fn() -> _); 4] = [
            (Control::new("Codex").id("codex"), || Go::open(Codex::default())),
            (Control::new("Help").id("help"), || Go::open(Help::default())),
            (Control::new("Settings").id("settings"), || Go::open(SettingsScreen::default())),
            (Control::new("Quit").id("quit"), || Go::Quit(Exit::Plain)),
        ];
        places.zip(choices).fold(
            Go::Stay,
            |go, (place, (control, choose))| if kit::button(ui, place, control) { choose() } else { go },
        )
    }
}

fn draw_name(ui: &mut Ui, mut area: Rect) {
    let tagline = area.cut_bottom(44.).cut_top(26.);
    ui.glow(area.center(), 250., theme::GOLD.faded(0.22));
    let big = (area.h * 0.54).round();
    let upper = area.cut_top(area.h * 0.36);
    let wizard = TextStyle::new(Face::Heading, (big * 0.46).round(), theme::TEXT).spaced().centre();
    ui.rimmed(upper, "WIZARD", wizard, INK);
    for side in [-1., 1.] {
        let start = upper.center() + Vec2::X * side * (ui.width("WIZARD", wizard) / 2. + 24.);
        let rule = rect(start.x + 60. * (side - 1.), start.y - 1., 120., 2.);
        let [left, right] =
            if side < 0. { [0., 1.] } else { [1., 0.] }.map(|strength| theme::GOLD.faded(strength));
        ui.fade_across(rule, left, right);
        ui.spark(start, 12., theme::GOLD);
    }
    let arena = TextStyle::new(Face::Heading, big, theme::GOLD).spaced().centre();
    ui.beneath(|ui| {
        ui.rimmed(area.offset(Vec2::Y * 5.), "ARENA", arena.colour(Color::from_hex(0x8a5420)), INK)
    });
    ui.text(area, "ARENA", arena);
    ui.text(tagline, "Call monsters. Call bluffs.", TextStyle::new(Face::Serif, 19., theme::SOFT).centre());
}

/// A wizard with the mightiest creatures that lean its way, whatever content is loaded.
fn draw_army(ui: &mut Ui, ruleset: &Ruleset, floor: f32, colour: Colour, lean: i8) {
    let screen = ui.screen();
    let mut host: Vec<&Creature> =
        ruleset.creatures().map(|(_, kind)| kind).filter(|kind| kind.alignment * lean > 0).collect();
    host.retain(|kind| ui.has_sprite(kind.sprite()));
    host.sort_by_key(|kind| std::cmp::Reverse(u32::from(kind.attack) * 2 + u32::from(kind.defence)));
    let (flyers, walkers): (Vec<&Creature>, Vec<&Creature>) =
        host.into_iter().partition(|kind| kind.traits.contains(Trait::Flying));
    // Each place is a share of the room beside the menu, a height below the horizon, and a size.
    let ranks = [
        (flyers.first(), 0.4, -186., 220.),
        (walkers.get(1), 0.5, 36., 132.),
        (walkers.first(), 0.17, 78., 160.),
        (Some(&&ruleset[ruleset.tuning.wizard]), 0.76, 84., 190.),
    ];
    let (room, way) = (screen.w / 2. - 160., f32::from(lean));
    let zoom = (room / 480.).min(1.);
    for (index, (kind, share, drop, size)) in (0..).zip(ranks) {
        let Some(kind) = kind else { continue };
        let (size, beat) = (size * zoom, ui.animation_time() * 1.6 + index as f32 * 2. + way);
        let feet = vec2(screen.w / 2. - way * (160. + room * (1. - share)), floor + drop);
        if drop < 0. {
            backdrop::tower(ui, feet, floor);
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
