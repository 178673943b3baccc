//! The road map: one act at a time, with where the wizard has been and may go.

use super::book::Book;
use super::ending::Ending;
use super::landscape::Landscape;
use super::lobby::Lobby;
use super::speakers::{Likeness, NARRATION};
use super::{Quest, parts};
use crate::campaign::{Standing, most_stars};
use crate::content::Mission;
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::gauntlet::parts::way_out;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, TextStyle, Tone, Vec2, vec2};
use crate::ui::screens::backdrop;
use crate::ui::theme::{self, BODY, HEADING, LABEL, NOTE, TITLE};
use std::sync::Arc;

const NUMERALS: [&str; 9] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
const NAME: TextStyle = LABEL.size(13.).centre();

pub struct Road {
    quest: Quest,
    act: usize,
    /// The place in its act of the mission that is told of.
    chosen: usize,
}

impl Road {
    pub(super) fn new(quest: Quest) -> Road {
        let (campaign, journey) = (&quest.campaign, &quest.journey);
        let here = journey.open(campaign).first().copied().or(journey.reached(campaign));
        let act = here.map_or(0, |mission| campaign.act_of(mission));
        let mut road = Road { quest, act, chosen: 0 };
        road.turn_to(act);
        road
    }

    fn missions(&self) -> &[Mission] {
        &self.quest.campaign.acts[self.act].missions
    }

    fn standing(&self, mission: &Mission) -> Standing {
        self.quest.journey.standing(&self.quest.campaign, mission)
    }

    fn turn_to(&mut self, act: usize) {
        self.act = act;
        let open = self.missions().iter().position(|mission| self.standing(mission) == Standing::Open);
        let won = || self.missions().iter().rposition(|mission| self.standing(mission) == Standing::Won);
        self.chosen = open.or_else(won).unwrap_or(0);
    }

    /// The act's name between arrows, with the drift and the stars beside it or under it.
    fn show_heading(&mut self, ui: &mut Ui, area: &mut Rect) {
        let (campaign, journey) = (self.quest.campaign.clone(), &self.quest.journey);
        let mut name = area.cut_top(46.).cut_top(40.);
        let (drift, mut stars) = match name.w < 760. && !ui.is_short() {
            true => {
                let mut under = area.cut_top(46.).cut_top(40.);
                (under.cut_left(under.w - 120.), under)
            }
            false => {
                let wing = (name.w / 4.).max(180.);
                (name.cut_left(wing), name.cut_right(if ui.is_short() { 100. } else { wing }))
            }
        };
        parts::drift(ui, drift, journey.drift());
        parts::star_count(ui, &mut stars, journey.all_stars(&campaign));
        let (act, count) = (self.act, campaign.acts.len());
        let mut name = if ui.is_narrow() { name } else { name.centred((name.w - 20.).min(460.), name.h) };
        let mut words = campaign.acts[act].name.clone();
        if count > 1 {
            words = format!("{}. {words}", NUMERALS[act]);
            if kit::steady_button(ui, name.cut_left(40.), Control::new("‹").id("previous"), act > 0) {
                self.turn_to(act - 1);
            }
            if kit::steady_button(ui, name.cut_right(40.), Control::new("›").id("next"), act + 1 < count) {
                self.turn_to(act + 1);
            }
        }
        let name = name.inset(6., 0.);
        let fitting = (26. * name.w / ui.width(&words, TITLE.size(26.))).floor();
        match fitting >= 16. {
            true => _ = ui.text(name, &words, TITLE.size(fitting.min(26.)).centre()),
            false => kit::passage(ui, name, &words, TITLE.size(14.).centre()),
        }
    }

    /// Gives the mission that was pressed.
    fn show_map(&self, ui: &mut Ui, area: Rect) -> Option<usize> {
        let Quest { ruleset, campaign, journey, .. } = &self.quest;
        let landscape = Landscape::new(campaign, journey, self.act, area);
        let radius = landscape.radius;
        let medallions: Vec<Rect> = self
            .missions()
            .iter()
            .map(|mission| Rect::around(landscape.spot(mission), 2. * radius, 2. * radius))
            .collect();
        let names = self.place_names(ui, area, &medallions);
        let kept = medallions.iter().map(|it| it.inset(-6., -10.)).chain(names.iter().map(|&(_, area)| area));
        landscape.draw(ui, ruleset, &Vec::from_iter(kept));
        let mut pressed = None;
        for (index, (mission, &place)) in self.missions().iter().zip(&medallions).enumerate() {
            self.draw_medallion(ui, mission, place, index == self.chosen);
            ui.identify(&format!("mission_{}", mission.id), place);
            pressed = kit::activated(ui, place, false).then_some(index).or(pressed);
        }
        for (index, place) in names {
            let is_chosen = index == self.chosen;
            ui.plate(place, 6., theme::PANEL, if is_chosen { theme::GOLD } else { theme::RULE });
            ui.text(
                place,
                &self.missions()[index].name(),
                NAME.colour(if is_chosen { theme::GOLD } else { theme::TEXT }),
            );
        }
        self.draw_traveller(ui, &landscape, area);
        pressed
    }

    /// Where each name goes. One that has no room is left out, and the chosen one has the first claim.
    fn place_names(&self, ui: &Ui, area: Rect, medallions: &[Rect]) -> Vec<(usize, Rect)> {
        let (mut placed, room) = (Vec::<(usize, Rect)>::new(), area.inset(6., 4.));
        for index in std::iter::once(self.chosen).chain((0..medallions.len()).filter(|&it| it != self.chosen))
        {
            let (width, medallion) =
                (ui.width(&self.missions()[index].name(), NAME) + 14., medallions[index]);
            let x = (medallion.center().x - width / 2.).min(room.right() - width).max(room.x);
            let is_free = |name: &Rect| {
                let taken = placed.iter().map(|(_, it)| it).chain(medallions);
                width <= room.w && name.y >= room.y && name.bottom() <= room.bottom() && { taken }
                    .all(|it| !it.overlaps(name))
            };
            let choices = [medallion.bottom() + 9., medallion.y - 26.].map(|y| Rect::new(x, y, width, 21.));
            placed.extend(choices.into_iter().find(is_free).map(|name| (index, name)));
        }
        placed
    }

    fn draw_medallion(&self, ui: &mut Ui, mission: &Mission, place: Rect, is_chosen: bool) {
        let Quest { ruleset, campaign, journey, .. } = &self.quest;
        let (centre, radius, standing) = (place.center(), place.w / 2., self.standing(mission));
        let can_play = journey.can_play(campaign, mission);
        if standing == Standing::Open {
            let beat = (ui.animation_time() * 0.7).fract();
            ui.ring(centre, Vec2::splat(radius * (1.1 + 0.5 * beat)), 4., theme::WHITE.faded(1. - beat));
        }
        if is_chosen || ui.hovers(place) {
            ui.glow(centre, radius * 2., theme::GOLD.faded(0.5));
            ui.disc(centre, radius + 6., theme::WHITE);
        }
        let tiles = &ruleset.place(mission.scenario.position.place).tiles;
        let ground = Color::of(tiles.grass.colour).mix(theme::WELL, if can_play { 0.45 } else { 0.7 });
        ui.disc(centre, radius + 3., theme::INK);
        ui.disc(centre, radius + 1., if can_play { theme::GOLD } else { theme::MUTED });
        ui.disc(centre, radius - 2.5, ground);
        if let Some(foe) = Likeness::of_foe(ruleset, mission) {
            let tint = if can_play { theme::WHITE } else { Color::new(0.42, 0.4, 0.52, 1.) };
            kit::figure(
                ui,
                foe.subject(ruleset),
                place.inset(2., 2.).offset(-Vec2::Y * 3.),
                Pose { tint, ..Pose::STILL },
            );
        }
        if can_play || journey.stars(mission) > 0 {
            parts::stars(
                ui,
                centre + Vec2::Y * (radius - 1.),
                (radius * 0.62).round(),
                journey.stars(mission),
                most_stars(mission),
            );
        }
    }

    /// The player's wizard, beside the last mission that it won, or else the first that is open.
    fn draw_traveller(&self, ui: &mut Ui, landscape: &Landscape, area: Rect) {
        let Quest { ruleset, campaign, journey, .. } = &self.quest;
        let reached = journey.reached(campaign).map(|mission| (mission, 1.));
        let mut stops =
            reached.into_iter().chain(journey.open(campaign).into_iter().map(|mission| (mission, -1.)));
        let Some((mission, way)) = stops.find(|(mission, _)| campaign.act_of(mission) == self.act) else {
            return;
        };
        let size = (landscape.radius * 1.7).round();
        let middle = landscape.spot(mission) + vec2(way * 1.55, -0.35) * landscape.radius;
        let middle = middle.clamp(area.point() + size / 2., area.point() + area.size() - size / 2.);
        if let Some(player) = Likeness::of_player(ruleset, mission) {
            let pose =
                Pose { stretch: vec2(1., 1. + 0.025 * (ui.animation_time() * 2.5).sin()), ..Pose::STANDING };
            ui.shadow(middle + Vec2::Y * size * 0.38, vec2(0.4, 0.12) * size, 0.5);
            kit::figure(ui, player.subject(ruleset), Rect::around(middle, size, size), pose);
        }
    }

    fn draw_summary(&self, ui: &mut Ui, flow: &mut Rect, mission: &Mission) {
        let Quest { ruleset, campaign, journey, .. } = &self.quest;
        let is_fork = journey.open(campaign).len() > 1;
        let status = match self.standing(mission) {
            Standing::Won => "Won. You can play it again for stars.",
            Standing::Open if is_fork => "The road forks. A win here closes the other way.",
            Standing::Open => "The road goes on here.",
            Standing::Ahead => "Further along the road.",
            Standing::Passed if journey.is_finished(campaign) => "A road not taken, open for its stars.",
            Standing::Passed => "A road not taken. It opens after the ending.",
        };
        let leaning = parts::leaning(mission.drift)
            .filter(|_| matches!(self.standing(mission), Standing::Open | Standing::Ahead));
        let place = &ruleset.place(mission.scenario.position.place).name;
        kit::columns(ui, flow, &[300., 420.], |ui, half, flow| {
            if half == 0 {
                kit::line(ui, flow, &mission.name(), HEADING.size(if ui.is_compact() { 18. } else { 22. }));
                return kit::words(ui, flow, &format!("{place}. {status}"), NOTE);
            }
            kit::words(
                ui,
                flow,
                mission.scenario.description.as_deref().unwrap_or_default(),
                NARRATION.size(15.),
            );
            if let Some(leaning) = &leaning {
                kit::words(
                    ui,
                    flow,
                    &format!("A win moves you {leaning}."),
                    BODY.colour(theme::alignment(mission.drift)),
                );
            }
        });
    }
}

impl Screen for Road {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        backdrop::draw(ui);
        let (campaign, journey) = (self.quest.campaign.clone(), &self.quest.journey);
        let mission = &campaign.acts[self.act].missions[self.chosen];
        let label = if self.standing(mission) == Standing::Won { "Play again" } else { "Set out" };
        let can_play = journey.can_play(&campaign, mission);
        let mut footer =
            vec![way_out("Leave"), Control::new("Book").id("book"), Control::new("Options").id("options")];
        footer.extend(journey.is_finished(&campaign).then(|| Control::new("Ending").id("ending")));
        let leading = footer.len();
        footer.push(Control::gold(label).id("set_out").key(Key::Enter).enabled(can_play));
        let (mut area, pressed) =
            Dialog::new("", 1240.).undimmed().tall(2000.).footer(&footer).leading(leading).frame(ui);

        self.show_heading(ui, &mut area);
        let words = &campaign.acts[self.act].words;
        if !ui.is_compact() {
            kit::words(ui, &mut area, words, NARRATION.size(15.).centre());
        }
        // As tall as the longest, so that the map keeps its size.
        let tallest = |ui: &mut Ui, width| {
            let heights = self
                .missions()
                .iter()
                .map(|it| ui.measure(width, |ui, flow| self.draw_summary(ui, flow, it)));
            heights.fold(0., f32::max)
        };
        let summary = match ui.is_short() {
            true => area.cut_right(area.w * 0.3).inset(8., 0.).offset(Vec2::X * 4.),
            false => {
                let height = tallest(ui, area.w).min(area.h * 0.3);
                area.cut_bottom(height + kit::GAP).cut_bottom(height)
            }
        };
        let chosen = &self.missions()[self.chosen];
        kit::scrolled(ui, ("summary", &chosen.id), summary, |ui, flow| self.draw_summary(ui, flow, chosen));
        match (self.show_map(ui, area), pressed) {
            (Some(index), _) if index != self.chosen => {
                ui.sound(Sound::Select);
                self.chosen = index;
                Go::Stay
            }
            (Some(_), _) | (_, Some("set_out")) if can_play => self.quest.clone().brief(&mission.id),
            (_, Some("book")) => Go::Play(Box::new(Book::new(self.quest.clone(), None))),
            (_, Some("options")) => Go::Play(Box::new(Lobby::new(&campaign, shared))),
            (_, Some("ending")) => Go::Play(Box::new(Ending::new(self.quest.clone()))),
            (_, Some(_)) => Go::Title,
            _ => Go::Stay,
        }
    }

    fn advance(&mut self, _: &mut Ui, shared: &mut Shared, _: f32) -> Go {
        // So that an author sees each change to a mod at once.
        let is_current = shared.content.campaigns.iter().any(|it| Arc::ptr_eq(it, &self.quest.campaign));
        if is_current { Go::Stay } else { self.quest.clone().go_on(shared) }
    }
}
