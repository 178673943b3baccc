//! The page that explains a spell, a creature or a kind of terrain.

use super::SMALL_PRINT;
use crate::art::Look;
use crate::content::{Colour, Combat, Creature, Item, Ruleset, Spell, Status, Terrain};
use crate::rules::{Square, Stats};
use crate::text;
use crate::ui::kit::{self, Stat, Subject, Ui};
use crate::ui::paint::{Color, Face, Pose, Rect, RectExt, TextRun, TextStyle, Tone, Vec2, vec2};
use crate::ui::scene::scatter;
use crate::ui::theme::{self, LABEL, PROSE, SCRIPT, SEPIA};
use std::f32::consts::TAU;

pub struct BookEntry<'a> {
    pub name: String,
    pub alignment: i8,
    pub subject: Subject<'a>,
    pub difficulty: Option<u8>,
    qualities: Vec<String>,
    stats: Vec<Stat>,
    rules: String,
    /// Further rules, each under a heading.
    style_rules: Vec<(&'static str, String)>,
    flavour: &'a str,
}

impl<'a> BookEntry<'a> {
    fn blank(name: String, subject: Subject<'a>) -> BookEntry<'a> {
        BookEntry {
            name,
            alignment: 0,
            subject,
            difficulty: None,
            qualities: Vec::new(),
            stats: Vec::new(),
            rules: String::new(),
            style_rules: Vec::new(),
            flavour: "",
        }
    }

    pub fn creature(ruleset: &'a Ruleset, creature: &'a Creature, team: Colour) -> BookEntry<'a> {
        let traits = creature.traits.iter().map(text::word);
        let notes = creature
            .traits
            .iter()
            .map(|has| text::trait_help(has).to_owned())
            .chain(text::creature_notes(ruleset, creature));
        BookEntry {
            alignment: creature.alignment,
            difficulty: creature.callable.then(|| creature.difficulty()),
            qualities: std::iter::once(text::alignment(creature.alignment).to_owned())
                .chain(traits)
                .chain(creature.set.as_deref().map(text::set_name))
                .collect(),
            stats: Stat::of(creature, Stats::of(creature)),
            rules: notes.collect::<Vec<_>>().join(" "),
            flavour: &creature.description,
            ..BookEntry::blank(creature.name.clone(), Subject::creature(creature, team))
        }
    }

    /// A Call's page is its creature's card.
    pub fn spell(ruleset: &'a Ruleset, spell: &'a Spell, team: Colour) -> BookEntry<'a> {
        let card = spell.calls().map(|creature| BookEntry::creature(ruleset, &ruleset[creature], team));
        let uses = if spell.reusable { "never used up" } else { "one use" };
        let (mut qualities, stats, rules) = match card {
            Some(card) => (card.qualities, card.stats, card.rules),
            None => (
                vec![text::alignment(spell.alignment).to_owned()],
                Vec::new(),
                text::explain_spell(ruleset, spell),
            ),
        };
        qualities.push(uses.to_owned());
        qualities
            .extend(spell.set.as_ref().filter(|_| spell.calls().is_none()).map(|set| text::set_name(set)));
        BookEntry {
            alignment: spell.alignment,
            difficulty: Some(spell.usual_difficulty()),
            qualities,
            stats,
            rules,
            flavour: &spell.description,
            ..BookEntry::blank(spell.name.clone(), Subject::spell(ruleset, spell, team))
        }
    }

    pub fn status(ruleset: &'a Ruleset, status: &'a Status) -> BookEntry<'a> {
        let nature = if status.harmful { "healing cures it" } else { "helpful" };
        BookEntry {
            qualities: vec!["status".to_owned(), nature.to_owned()],
            rules: text::explain_status(ruleset, status),
            flavour: &status.description,
            ..BookEntry::blank(status.name.clone(), Subject::status(status))
        }
    }

    pub fn item(ruleset: &'a Ruleset, item: &'a Item) -> BookEntry<'a> {
        let place = if item.is_weapon() {
            "weapon".to_owned()
        } else {
            format!("worn on the {}", text::word(item.place))
        };
        BookEntry {
            qualities: vec!["item".to_owned(), place],
            rules: text::explain_item(ruleset, item),
            flavour: &item.description,
            ..BookEntry::blank(item.name.clone(), Subject::item(item))
        }
    }

    pub fn terrain(ruleset: &'a Ruleset, terrain: Terrain) -> BookEntry<'a> {
        BookEntry {
            qualities: vec!["terrain".to_owned()],
            rules: text::terrain_help(ruleset, terrain).join(" "),
            flavour: if let Terrain::Described(id) = terrain { &ruleset[id].description } else { "" },
            ..BookEntry::blank(text::terrain_name(ruleset, terrain), Subject::terrain(ruleset, terrain))
        }
    }

    pub fn combat(ruleset: &'a Ruleset, style: Combat) -> BookEntry<'a> {
        let style_rules = text::explain_combat(&ruleset.tuning, style);
        let icon = if style.numbers(&ruleset.tuning, &ruleset[ruleset.tuning.wizard]).is_empty() {
            "icon_sword"
        } else {
            "icon_heart"
        };
        let dungeon = "A new arena also has doors, chasms, traps and items to find.";
        BookEntry {
            qualities: vec!["style of combat".to_owned()],
            style_rules,
            flavour: if style.has_dungeon() { dungeon } else { "" },
            ..BookEntry::blank(text::label(style), Subject::Sprite(icon, "", Look::PLAIN))
        }
    }

    /// On a card of its own.
    pub fn show_as_card(&self, ui: &mut Ui, area: Rect) {
        ui.plate(area, 12., [0x5c2a48, 0x38182f].map(Color::from_hex), theme::INK);
        ui.outline(area.inset(4., 4.), 9., 1., theme::BRASS.faded(0.6));
        ui.plate(area.inset(9., 9.), 5., [theme::PARCHMENT, Color::from_hex(0xe8d6ab)], theme::RULE);
        self.show(ui, area.inset(24., 20.));
    }

    /// The illustration gives way to the text when the page is short.
    pub fn show(&self, ui: &mut Ui, mut area: Rect) {
        let ink = theme::alignment_on_parchment(self.alignment);
        ui.text(area.cut_top(34.), &self.name, TextStyle::new(Face::Heading, 27., ink).centre());
        let difficulty = self.difficulty.map(|difficulty| format!("difficulty {difficulty}"));
        let qualities: Vec<String> =
            self.qualities.iter().chain(&difficulty).map(|quality| text::capitalised(quality)).collect();
        ui.text(area.cut_top(22.), &qualities.join("  ·  "), PROSE.size(14.).colour(SEPIA).centre());
        area.cut_top(5.);

        let [rules, flavour] = [PROSE.centre(), PROSE.size(14.).colour(SEPIA).centre()];
        let (rules_height, flavour_height) = (
            ui.paragraph_height(area.w, &self.rules, rules),
            ui.paragraph_height(area.w, self.flavour, flavour),
        );
        let law = |(heading, words): &(&str, String)| {
            [TextRun::bold(format!("{heading}. "), SCRIPT), TextRun::plain(words)]
        };
        let (style_rules, print) =
            (self.style_rules.iter().map(law), PROSE.size(if area.h < 440. { 13. } else { 14. }));
        let rules_height = rules_height
            + style_rules.clone().map(|law| ui.rich_height(area.w, &law, print) + 4.).sum::<f32>();
        let stats_height = if self.stats.is_empty() { 0. } else { 54. };
        // In steps, so that the picture does not change size with every line of text.
        let picture =
            ((area.h - stats_height - rules_height - flavour_height - 16.) / 40.).floor().min(6.) * 40.;
        if picture >= 40. {
            self.illustrate(ui, area.cut_top(picture));
            area.cut_top(8.);
        }
        for (stat, mut place) in
            self.stats.iter().zip(area.cut_top(stats_height).columns(self.stats.len(), 6.))
        {
            place.cut_bottom(8.);
            ui.rounded(place, 6., Color::from_hex(0xe3d0a2));
            ui.text(place.cut_bottom(19.), stat.name, SMALL_PRINT.size(12.).centre());
            let mut pair = place.centred(54., 24.).offset(vec2(2., 2.));
            ui.picture(stat.icon, pair.cut_left(24.));
            ui.text(pair.inset(2., 0.), &stat.value.to_string(), LABEL.size(20.).colour(SCRIPT));
        }
        area.cut_top(ui.paragraph(area, &self.rules, rules) + 4.);
        for law in style_rules {
            area.cut_top(ui.rich(area, &law, print) + 4.);
        }
        if area.h >= 18. {
            ui.paragraph(area, self.flavour, flavour);
        }
    }

    fn illustrate(&self, ui: &mut Ui, area: Rect) {
        let sky = theme::by_alignment(
            self.alignment,
            [[0x1c0f30, 0x5a2458], [0x1b1a36, 0x4a4468], [0x161b40, 0x2c4c84]],
        );
        let ([high, low], light) = (sky.map(Color::from_hex), theme::alignment(self.alignment));
        ui.plate(area, 9., [high, low], SCRIPT);
        let scene = area.inset(4., 4.);
        let outer = ui.clip(scene);
        ui.glow(area.center(), area.h * 0.9, theme::GOLD.faded(0.5));
        let turn = ui.animation_time() * 0.05;
        for ray in (0..12u8).map(|ray| f32::from(ray) * TAU / 12. + turn) {
            ui.ray(area.center(), [ray, ray + 0.2], area.w * 0.7, theme::CREAM.faded(0.16));
        }
        for star in (0..22).map(|star| Square::new(star, 3)) {
            let place = vec2(scatter(star, 100).into(), scatter(star.offset(0, 1), 80).into()) / 100.;
            ui.spark(
                area.point() + area.size() * place,
                2. + f32::from(scatter(star, 3)),
                theme::CREAM.faded(0.7),
            );
        }
        let peaks = [
            (0., 0.84),
            (0.09, 0.7),
            (0.15, 0.78),
            (0.24, 0.61),
            (0.39, 0.84),
            (0.64, 0.84),
            (0.77, 0.63),
            (0.85, 0.73),
            (0.91, 0.66),
            (1., 0.82),
        ];
        ui.skyline(
            &peaks.map(|(x, y)| area.point() + area.size() * vec2(x, y)),
            area.bottom(),
            [high.mix(low, 0.25), high],
        );
        ui.fill(Rect { y: area.y + area.h * 0.83, ..area }, high.mix(theme::INK, 0.3));
        let floor = vec2(area.center().x, area.y + area.h * 0.88);
        ui.ring(floor, vec2(0.56, 0.075) * area.h, 1.6, light);
        ui.ring(floor, vec2(0.46, 0.052) * area.h, 1.2, light.faded(0.5));
        let side = area.h * if self.stats.is_empty() { 0.76 } else { 0.92 };
        let lift = if self.stats.is_empty() { area.h * 0.44 } else { side * (Pose::FEET - 0.5) };
        kit::figure(ui, self.subject, Rect::around(floor - Vec2::Y * lift, side, side), Pose::STILL);
        ui.unclip(outer);
        ui.outline(scene, 5., 1., theme::BRASS);
    }
}
