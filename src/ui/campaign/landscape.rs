//! An act as a map on parchment: the country around each mission, and the roads between them.

use crate::campaign::{Journey, Standing};
use crate::content::{Act, Campaign, Mission, Place, Ruleset};
use crate::rules::Square;
use crate::ui::gauntlet::parts::leaf;
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::scene::scatter;
use crate::ui::theme;

/// The straight pieces that a road is drawn in.
const BENDS: usize = 24;
const TRODDEN: Color = Color::from_hex(0xb0302a);

pub struct Landscape<'a> {
    act: &'a Act,
    area: Rect,
    /// That of a mission's medallion.
    pub radius: f32,
    roads: Vec<Way>,
}

struct Way {
    points: Vec<Vec2>,
    /// Of the mission that it leads to, if the journey has come by its start.
    leads_to: Standing,
}

impl<'a> Landscape<'a> {
    pub fn new(campaign: &'a Campaign, journey: &Journey, act: usize, area: Rect) -> Landscape<'a> {
        let radius = (area.size().min_element() / 13.).clamp(20., 36.).round();
        let mut landscape = Landscape { act: &campaign.acts[act], area, radius, roads: Vec::new() };
        let first = campaign.missions().take(1).map(|mission| (None, mission));
        let onward = campaign
            .missions()
            .flat_map(|from| campaign.after(from).into_iter().map(move |to| (Some(from), to)));
        for (from, to) in first.chain(onward) {
            let [start, end] = [from, Some(to)].map(|end| end.filter(|&it| campaign.act_of(it) == act));
            let [start, end] = match [start, end].map(|end| end.map(|mission| landscape.spot(mission))) {
                [Some(start), Some(end)] => [start, end],
                [Some(start), None] => [start, landscape.edge(start, 1.)],
                [None, Some(end)] if from.is_some() || act == 0 => [landscape.edge(end, -1.), end],
                _ => continue,
            };
            let leads_to =
                match (from.map(|from| journey.standing(campaign, from)), journey.standing(campaign, to)) {
                    (Some(Standing::Passed), _) => Standing::Passed,
                    (_, standing) => standing,
                };
            landscape.roads.push(Way { points: landscape.curve(start, end), leads_to });
        }
        // Where two share a stretch, the one that was taken shows.
        landscape.roads.sort_by_cached_key(|road| matches!(road.leads_to, Standing::Won | Standing::Open));
        landscape
    }

    /// The way that the road runs.
    fn onward(&self) -> Vec2 {
        if self.area.h > self.area.w { Vec2::Y } else { Vec2::X }
    }

    pub fn spot(&self, mission: &Mission) -> Vec2 {
        let ([along, across], onward) = (mission.at.map(|share| f32::from(share) / 100.), self.onward());
        let room = self.area.inset(self.radius + 14., self.radius + 14.);
        room.point() + (room.size() - Vec2::Y * 14.) * (onward * along + (Vec2::ONE - onward) * across)
    }

    /// Where a road from `spot` leaves the page, going `way` 1 onward or -1 back.
    fn edge(&self, spot: Vec2, way: f32) -> Vec2 {
        let inner = self.area.inset(10., 10.);
        (spot + self.onward() * way * self.area.size()).clamp(inner.point(), inner.point() + inner.size())
    }

    fn curve(&self, start: Vec2, end: Vec2) -> Vec<Vec2> {
        let pull = self.onward() * (end - start).dot(self.onward()) * 0.55;
        let point = |step: usize| {
            let share = step as f32 / BENDS as f32;
            let [a, b, c] = [(start, start + pull), (start + pull, end - pull), (end - pull, end)]
                .map(|(a, b)| a.lerp(b, share));
            a.lerp(b, share).lerp(b.lerp(c, share), share)
        };
        (0..=BENDS).map(point).collect()
    }

    /// Nothing is drawn over `kept`.
    pub fn draw(&self, ui: &mut Ui, ruleset: &Ruleset, kept: &[Rect]) {
        leaf(ui, self.area, false);
        let outer = ui.clip(self.area.inset(6., 6.));
        let reach = (self.area.w * self.area.h / self.act.missions.len() as f32).sqrt() * 0.85;
        for mission in &self.act.missions {
            let tiles = &ruleset.place(mission.scenario.position.place).tiles;
            let wash = Color::of(tiles.grass.colour).mix(Color::of(tiles.floor.colour), 0.45);
            ui.puff(self.spot(mission), reach, wash.faded(0.55));
        }
        self.roads.iter().for_each(|road| self.draw_road(ui, road));
        self.draw_country(ui, ruleset, kept);
        ui.unclip(outer);
    }

    fn draw_road(&self, ui: &mut Ui, Way { points, leads_to }: &Way) {
        let width = self.radius * 0.42;
        for (width, colour) in [(width + 3., theme::RULE.mix(theme::PARCHMENT, 0.25)), (width, theme::CREAM)]
        {
            for pair in points.windows(2) {
                ui.line(pair[0], pair[1], width, colour);
                ui.disc(pair[1], width / 2., colour);
            }
        }
        let (colour, size, pace) = match leads_to {
            Standing::Won => (TRODDEN, 0.24, 0.),
            Standing::Open => (TRODDEN, 0.24, 14.),
            Standing::Ahead | Standing::Passed => (theme::RULE.faded(0.55), 0.14, 0.),
        };
        let stride = width * 1.1;
        let mut next = (ui.animation_time() * pace) % stride;
        for pair in points.windows(2) {
            let length = pair[0].distance(pair[1]);
            while next < length {
                ui.disc(pair[0].lerp(pair[1], next / length), width * size, colour);
                next += stride;
            }
            next -= length;
        }
    }

    /// The trees and stones of each mission's place, thickest near it.
    fn draw_country(&self, ui: &mut Ui, ruleset: &Ruleset, kept: &[Rect]) {
        let (pitch, room) = (self.radius * 1.05, self.area.inset(16., 16.));
        let [across, down] = (room.size() / pitch).to_array().map(|count| count as i16);
        for cell in (1..=down).flat_map(|y| (0..=across).map(move |x| Square::new(x, y))) {
            let lot = |salt: i16| {
                f32::from(scatter(Square::new(cell.x * 37 + salt * 101, cell.y * (7 + salt) + cell.x), 200))
                    / 200.
            };
            let feet = room.point()
                + (vec2(cell.x.into(), cell.y.into()) + vec2(lot(1), lot(2)) * 0.8 - 0.3) * pitch;
            let by_distance =
                self.act.missions.iter().map(|mission| (self.spot(mission).distance(feet), mission));
            let Some((distance, mission)) = by_distance.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            let props = props(ruleset.place(mission.scenario.position.place));
            let (sprite, size) = props[(lot(3) * props.len() as f32) as usize];
            // A few sizes only, since each is a picture to draw.
            let size = (self.radius * (size / 50.).round().clamp(2., 4.) * 0.42).round();
            let body = Rect::new(feet.x - size / 2., feet.y - size * Pose::FEET, size, size);
            let on_road = self
                .roads
                .iter()
                .flat_map(|road| &road.points)
                .any(|&point| body.inset(-2., -4.).contains(point));
            let is_whole = room.inset(-10., -10.).contains(body.point())
                && room.inset(-10., -10.).contains(body.point() + size);
            let is_clear =
                is_whole && !on_road && kept.iter().all(|kept| !kept.overlaps(&body.inset(4., 4.)));
            if is_clear && lot(4) < (1.25 - distance / self.radius / 5.).max(0.07) {
                ui.shadow(feet, vec2(0.4, 0.12) * size, 0.3);
                kit::figure(ui, Subject::icon(sprite), body, Pose::STILL);
            }
        }
    }
}

/// The sprites that stand for `place`, each with its size in hundredths of a square.
fn props(place: &Place) -> Vec<(&str, f32)> {
    let own = place.surround.edge.iter().chain(&place.surround.beyond);
    let mut props: Vec<(&str, f32)> = own.map(|prop| (prop.sprite.as_str(), f32::from(prop.size))).collect();
    // One that is indoors has nothing around it.
    if props.is_empty() {
        props.extend([("wall", 120.), ("prop_arch", 170.), ("prop_brazier", 100.)]);
    }
    props.push((place.tree(), 170.));
    props
}
