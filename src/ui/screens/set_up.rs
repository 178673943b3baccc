//! The set-up screen: who plays, and in what arena.

use super::map_picker::MapPicker;
use super::seats::PLAYERS;
use super::{backdrop, match_options};
use crate::chance::Seed;
use crate::content::{Colour, Content, Player, Ruleset, SideEntry};
use crate::host::IN_BROWSER;
use crate::rules::{Flaw, SideId};
use crate::session::{self, Seat};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Subject, Ui, after};
use crate::ui::paint::{Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::settings::{SetUp, Settings};
use crate::ui::theme::{self, BODY, NOTE};
use crate::ui::together::{Plan, show_hosting};
use crate::ui::{self};
use std::collections::HashSet;

const STARS: usize = 14;

pub struct SetUpScreen {
    set_up: SetUp,
    /// For a match that is played together: which seats are at this screen, if they are people's.
    at_screen: Option<[bool; SideId::MOST]>,
    maps: MapPicker,
    /// The string of stars that trails the pointer.
    stars: Option<[Vec2; STARS]>,
}

impl SetUpScreen {
    pub fn new(settings: &Settings) -> SetUpScreen {
        // The last match may have been one wizard against a map's horde.
        let mut set_up = settings.set_up.clone();
        set_up.mend();
        SetUpScreen { set_up, at_screen: None, maps: MapPicker::default(), stars: None }
    }

    pub fn together(Settings { together, .. }: &Settings) -> SetUpScreen {
        let mut set_up = together.set_up.clone();
        set_up.mend();
        SetUpScreen { set_up, at_screen: Some(together.at_screen), maps: MapPicker::default(), stars: None }
    }

    /// A human for each name. One alone gets a computer to play against.
    pub fn for_friends(names: Vec<String>, settings: &Settings) -> SetUpScreen {
        let mut set_up = SetUp { seats: Vec::new(), ..settings.set_up.clone() };
        names.into_iter().for_each(|name| set_up.add_seat(Some(name), Player::Human));
        set_up.mend();
        SetUpScreen { set_up, at_screen: None, maps: MapPicker::default(), stars: None }
    }

    fn start(&self, sides: Vec<SideEntry>, shared: &mut Shared) -> Go {
        shared.settings.set_up = self.set_up.clone();
        let (options, ruleset, seed) = (&self.set_up.options, &shared.content.ruleset, Seed::fresh());
        shared.start(match self.maps.chosen(&shared.content) {
            Some(map) => options.start_on_map(ruleset, map, &self.set_up.seats, seed),
            None => options.generate(ruleset, sides, seed),
        })
    }

    fn show_seats(&mut self, ui: &mut Ui, area: Rect, shared: &Shared) {
        let (ruleset, count) = (&shared.content.ruleset, self.set_up.seats.len());
        let (room, mut leaving) = (SideId::MOST.saturating_sub(self.maps.hordes()), None);
        for (index, card) in area.columns(SideId::MOST, 12.).enumerate() {
            if index >= count {
                ui.outline(card, 8., 1., theme::BORDER);
                if index == count
                    && count < room
                    && kit::button(
                        ui,
                        card.centred(card.w - 40., 42.),
                        Control::new("Add a wizard").id("add_a_wizard"),
                    )
                {
                    self.set_up
                        .add_seat(None, if self.at_screen.is_some() { Player::Human } else { Player::Adept });
                }
                continue;
            }
            let colour = self.set_up.seats[index].colour.unwrap_or(Colour::Azure);
            let mut inner = draw_card(ui, card, colour);
            let picture = inner.cut_top(inner.h - 160.);
            ui.glow(picture.center(), picture.h * 0.7, theme::side(colour).faded(0.3));
            self.show_kind(ui, picture, ruleset, index, colour);
            if count > *self.maps.room().start()
                && kit::button(
                    ui,
                    Rect { x: picture.right() - 32., w: 32., h: 30., ..picture },
                    Control::new("").icon("icon_cross"),
                )
            {
                leaving = Some(index);
            }
            self.show_seat(ui, inner, index);
        }
        self.draw_hordes(ui, area.columns(SideId::MOST, 12.).skip(room.max(count)), &shared.content);
        if let Some(index) = leaving {
            self.set_up.seats.remove(index);
            self.at_screen.iter_mut().for_each(|at_screen| at_screen[index..].rotate_left(1));
        }
    }

    /// The seat's wizard, with arrows that choose its kind and a line on what that kind does.
    fn show_kind(&mut self, ui: &mut Ui, mut area: Rect, ruleset: &Ruleset, index: usize, colour: Colour) {
        let chosen = &mut self.set_up.seats[index].kind;
        let kinds: Vec<_> = ruleset.wizard_kinds().collect();
        let id =
            chosen.as_ref().and_then(|id| ruleset.wizard_named(id).ok()).unwrap_or(ruleset.tuning.wizard);
        let kind = &ruleset[id];
        ui.paragraph(area.cut_bottom(50.), &text::introduce_kind(ruleset, kind), NOTE.size(12.).centre());
        let title = area.cut_bottom(30.).cut_top(28.);
        kit::figure(
            ui,
            Subject::creature(kind, colour),
            area.centred(area.h, area.h),
            ui::paint::Pose::STILL,
        );
        if let Some(next) = kit::carousel(ui, title, &kind.name, &kinds, id) {
            *chosen = Some(ruleset[next].id.clone());
        }
    }

    fn show_seat(&mut self, ui: &mut Ui, mut area: Rect, index: usize) {
        let mut row = || area.cut_top(40.).cut_bottom(34.);
        let seats = &mut self.set_up.seats;
        let name = row();
        ui.identify(&format!("name_{index}"), name);
        kit::text_field(ui, name, seats[index].name.get_or_insert_default(), Seat::LONGEST_NAME, "", false);

        let (icon, label) = match seats[index].seat {
            Player::Human => (
                "icon_person",
                match self.at_screen.map(|at_screen| at_screen[index]) {
                    None => "Human".to_owned(),
                    Some(true) => "At this screen".to_owned(),
                    Some(false) => "Phone or friend".to_owned(),
                },
            ),
            level => ("icon_computer", format!("Computer: {}", text::word(level))),
        };
        if kit::button(ui, row(), Control::new(&label).id(&format!("seat_{index}")).icon(icon)) {
            match self.at_screen.as_mut().map(|at_screen| &mut at_screen[index]) {
                Some(at_screen @ false) if seats[index].seat == Player::Human => *at_screen = true,
                at_screen => {
                    at_screen.into_iter().for_each(|at_screen| *at_screen = false);
                    seats[index].seat = after(&PLAYERS, seats[index].seat);
                }
            }
        }

        for (place, colour) in row().columns(4, 5.).zip(Colour::ALL) {
            if kit::button(ui, place, Control::new("").chosen(seats[index].colour == Some(colour))) {
                // Taking another seat's colour gives it this one's.
                let old = seats[index].colour;
                seats
                    .iter_mut()
                    .filter(|seat| seat.colour == Some(colour))
                    .for_each(|seat| seat.colour = old);
                seats[index].colour = Some(colour);
            }
            kit::pip(ui, place.center(), 24., colour);
        }

        let team = seats[index].team;
        if kit::button(ui, row(), Control::new(&text::team_name(team)).id(&format!("team_{index}"))) {
            seats[index].team = after(&SideEntry::TEAMS, team);
        }
    }

    /// The cards of the map's hordes, in `places`.
    fn draw_hordes(&self, ui: &mut Ui, places: impl Iterator<Item = Rect>, content: &Content) {
        let Some(map) = self.maps.chosen(content) else { return };
        let sides = self.maps.line_up(&self.set_up.seats);
        let seats = session::seats(&sides).into_iter().zip(&sides).filter(|(_, side)| side.horde);
        let numbers = (0..).zip(&map.position.sides).filter(|(_, side)| side.horde);
        for ((card, (seat, side)), (number, _)) in places.zip(seats).zip(numbers) {
            let kinds = map
                .position
                .pieces
                .iter()
                .filter(|piece| piece.side == number)
                .map(|piece| &content.ruleset[piece.creature]);
            let mut inner = draw_card(ui, card, seat.colour);
            let (mut words, picture) =
                (inner.cut_bottom(130.), inner.centred(inner.h.min(160.), inner.h.min(160.)));
            ui.glow(picture.center(), picture.h * 0.7, theme::side(seat.colour).faded(0.3));
            if let Some(chief) = kinds.clone().max_by_key(|kind| kind.standing()) {
                kit::figure(ui, Subject::creature(chief, seat.colour), picture, ui::paint::Pose::STILL);
            }
            ui.text(words.cut_top(36.), &seat.name, theme::HEADING.size(17.).centre());
            let (pieces, team) = (text::counted(kinds.count(), "piece"), text::team_name(side.team));
            ui.paragraph(
                words,
                &format!("The map’s own horde of {pieces}, played by the computer. {team}."),
                NOTE.size(13.).centre(),
            );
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

/// Returns the room inside.
fn draw_card(ui: &mut Ui, card: Rect, colour: Colour) -> Rect {
    let colour = theme::side(colour);
    ui.plate(card, 8., [theme::WELL.mix(colour, 0.14), theme::WELL], colour.mix(theme::WELL, 0.5));
    card.inset(10., 10.)
}

impl Screen for SetUpScreen {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if shared.settings.reduced_motion || !ui.screen().contains(ui.pointer()) {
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
        backdrop::draw(ui);
        let screen = ui.screen();
        let title = if self.at_screen.is_some() { "Play together" } else { "New match" };
        let mut area = kit::sheet(ui, screen.centred(980., (screen.h - 16.).min(640.)), title);
        let (mut footer, options) = (area.cut_bottom(46.), area.cut_bottom(140.));
        area.cut_bottom(10.);
        self.show_seats(ui, area, shared);
        let advice = match_options::show(ui, options, &mut self.set_up, &mut self.maps, shared);
        let sides = self.maps.line_up(&self.set_up.seats);
        let hindrance = match Flaw::of_teams(&sides) {
            Some(flaw) => Some(text::capitalised(&format!("{flaw}."))),
            None => self.maps.hindrance(self.set_up.seats.len()).or_else(|| shared_name(&self.set_up.seats)),
        };
        let is_playable = hindrance.is_none();
        let leaves = kit::way_out(ui, footer.cut_left(130.), "Back");
        let start = Control::gold("Start").id("start").key(Key::Enter).enabled(is_playable);
        let (go, advice) = match self.at_screen {
            Some(at_screen) => {
                let map = self.maps.chosen(&shared.content).cloned();
                let plan = || Plan { set_up: self.set_up.clone(), at_screen, map: map.clone() };
                let notice = "Opening lets phones on this network reach this computer, until you leave.";
                (
                    show_hosting(ui, &mut footer, is_playable.then_some(plan), shared),
                    advice.or((!IN_BROWSER).then(|| notice.to_owned())),
                )
            }
            None if kit::button(ui, footer.cut_right(210.), start) => (self.start(sides, shared), advice),
            None => (Go::Stay, advice),
        };
        match hindrance {
            Some(hindrance) => kit::footnote(ui, footer, &hindrance, BODY.colour(theme::WARNING)),
            None => kit::footnote(ui, footer, &advice.unwrap_or_default(), NOTE),
        }
        for (index, &star) in (0..).zip(self.stars.iter().flatten()) {
            let colour = [theme::GOLD, theme::GOOD, theme::EVIL][index % 3];
            let size =
                (8. - index as f32 * 0.4) * (1. + 0.25 * (ui.animation_time() * 6. + index as f32).sin());
            ui.spark(star, size, colour.faded(1. - index as f32 / 18.));
        }
        go.or_else(|| Go::back_if(leaves))
    }
}
