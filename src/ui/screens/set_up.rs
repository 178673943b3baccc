//! The set-up screen: who plays, and in what arena.

use super::draft::DraftScreen;
use super::map_picker::MapPicker;
use super::seat_cards::SeatCards;
use super::{backdrop, match_options, rival_picker};
use crate::chance::Seed;
use crate::content::{Player, SideEntry};
use crate::host::IN_BROWSER;
use crate::rules::{Flaw, SideId};
use crate::session::{self, MatchState};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{RectExt, Tone, Vec2, vec2};
use crate::ui::settings::{SetUp, Settings};
use crate::ui::theme::{self, BODY, NOTE};
use crate::ui::together::{Plan, hosting_controls};
use std::collections::HashSet;

const STARS: usize = 14;

pub struct SetUpScreen {
    set_up: SetUp,
    /// For a match that is played together: which seats are at this screen, if they are people's.
    at_screen: Option<[bool; SideId::MOST]>,
    maps: MapPicker,
    /// The seat for which a rival is being chosen.
    choosing_rival: Option<usize>,
    /// A line about the option that the pointer is on.
    tip: Option<String>,
    /// The string of stars that trails the pointer.
    stars: Option<[Vec2; STARS]>,
}

impl SetUpScreen {
    pub fn new(settings: &Settings) -> SetUpScreen {
        SetUpScreen::with(settings.set_up.clone(), None)
    }

    pub fn together(Settings { together, .. }: &Settings) -> SetUpScreen {
        SetUpScreen::with(together.set_up.clone(), Some(together.at_screen))
    }

    /// A human for each name. One alone gets a computer to play against.
    pub fn for_friends(names: Vec<String>, settings: &Settings) -> SetUpScreen {
        let mut set_up = SetUp { seats: Vec::new(), rivals: Default::default(), ..settings.set_up.clone() };
        names.into_iter().for_each(|name| set_up.add_seat(Some(name), Player::Human));
        SetUpScreen::with(set_up, None)
    }

    fn with(mut set_up: SetUp, at_screen: Option<[bool; SideId::MOST]>) -> SetUpScreen {
        // The last match may have been one wizard against a map's horde.
        set_up.mend();
        set_up.options.draft &= at_screen.is_none();
        SetUpScreen {
            set_up,
            at_screen,
            maps: MapPicker::default(),
            choosing_rival: None,
            tip: None,
            stars: None,
        }
    }

    fn start(&self, shared: &mut Shared) -> Go {
        shared.settings.set_up = self.set_up.clone();
        let (options, ruleset, seed) = (&self.set_up.options, &shared.content.ruleset, Seed::fresh());
        let (map, sides) = (self.maps.chosen(&shared.content).cloned(), self.set_up.sides(&shared.content));
        let start = match &map {
            Some(map) => options.start_on_map(ruleset, map, &sides, seed),
            None => options.generate(ruleset, sides, seed),
        };
        if !options.draft {
            return shared.start(start);
        }
        match MatchState::begin(&shared.content, start) {
            Ok(state) => DraftScreen::open(state, map.as_ref(), shared),
            flawed => shared.play(flawed),
        }
    }

    /// Why the match cannot be played as it is set up.
    fn hindrance(&self) -> Option<String> {
        match Flaw::of_teams(&self.maps.line_up(&self.set_up.seats)) {
            Some(flaw) => Some(text::capitalised(&format!("{flaw}."))),
            None => self.maps.hindrance(self.set_up.seats.len()).or_else(|| shared_name(&self.set_up.seats)),
        }
    }

    fn draw_stars(&self, ui: &mut Ui) {
        for (index, &star) in (0..).zip(self.stars.iter().flatten()) {
            let colour = [theme::GOLD, theme::GOOD, theme::EVIL][index % 3];
            let size =
                (8. - index as f32 * 0.4) * (1. + 0.25 * (ui.animation_time() * 6. + index as f32).sin());
            ui.spark(star, size, colour.faded(1. - index as f32 / 18.));
        }
    }
}

/// The log and the curtain tell the sides apart by name.
fn shared_name(sides: &[SideEntry]) -> Option<String> {
    let mut names = HashSet::new();
    let second =
        session::seats(sides).into_iter().find(|seat| !names.insert(seat.name.trim().to_lowercase()))?;
    Some(format!("Two seats are called {}.", second.name.trim()))
}

impl Screen for SetUpScreen {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if shared.settings.reduced_motion || ui.by_touch() || !ui.screen().contains(ui.pointer()) {
            self.stars = None;
            return Go::Stay;
        }
        let mut leader = ui.pointer() + vec2(8., 10.);
        for star in self.stars.get_or_insert([leader; STARS]) {
            // Each hangs a little below the one before, so that the string dangles at rest.
            let rest = leader + vec2(1., 9.);
            ui.keep_lively(star.distance(rest) > 1.);
            *star = rest.lerp(*star, (-30. * seconds).exp());
            leader = *star;
        }
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if std::mem::take(&mut self.maps.is_open) {
            ui.beneath(|ui| drop(self.show(ui, shared)));
            self.maps.show_gallery(ui, &shared.content, &mut self.set_up);
            return Go::Stay;
        }
        if let Some(seat) = self.choosing_rival.take() {
            ui.beneath(|ui| drop(self.show(ui, shared)));
            self.choosing_rival =
                rival_picker::show(ui, &shared.content, &mut self.set_up, seat).then_some(seat);
            return Go::Stay;
        }
        backdrop::draw(ui);
        let hindrance = self.hindrance();
        let mut footer = vec![Control::new("Back").id("back").key(Key::Escape)];
        let (title, notice) = if self.at_screen.is_some() {
            footer.extend(hosting_controls(hindrance.is_none()));
            let notice = "Opening lets phones on this network reach this computer, until you leave.";
            ("Play together", if IN_BROWSER { "" } else { notice })
        } else {
            footer.push(Control::gold("Start").id("start").key(Key::Enter).enabled(hindrance.is_none()));
            ("New match", "")
        };
        let tip = self.tip.take();
        let dialog = Dialog::new(title, 1040.).undimmed().footer(&footer).leading(footer.len().min(3) - 1);
        let dialog = match &hindrance {
            Some(hindrance) => dialog.note(hindrance, BODY.colour(theme::WARNING)),
            None if ui.is_compact() => dialog,
            None => dialog.note(tip.as_deref().unwrap_or(notice), NOTE),
        };
        let (tip, pressed) = dialog.show(ui, |ui, flow| {
            if ui.is_compact() && !notice.is_empty() {
                kit::words(ui, flow, notice, NOTE.centre());
                flow.cut_top(kit::GAP);
            }
            let SetUpScreen { set_up, at_screen, maps, choosing_rival, .. } = self;
            SeatCards { set_up, at_screen, maps, choosing_rival, content: &shared.content }.show(ui, flow);
            match_options::show(ui, flow, set_up, maps, at_screen.is_some(), shared)
        });
        self.tip = tip;
        self.draw_stars(ui);
        match (pressed, self.at_screen) {
            (None, _) => Go::Stay,
            (Some("back"), _) => Go::Back,
            (Some(_), None) => self.start(shared),
            (Some(pressed), Some(at_screen)) => {
                let map = self.maps.chosen(&shared.content).cloned();
                Plan { set_up: self.set_up.clone(), at_screen, map }.act_on(pressed, shared)
            }
        }
    }
}
