//! The page that explains a spell, a creature or a kind of terrain.

use super::SMALL_PRINT;
use super::illustration::illustrate;
use crate::art::Look;
use crate::content::{Colour, Combat, Creature, Item, Ruleset, Spell, Status, Terrain};
use crate::rules::Stats;
use crate::text;
use crate::ui::kit::{self, Stat, Subject, Ui};
use crate::ui::paint::{Color, Face, Rect, RectExt, TextRun, TextStyle, Tone};
use crate::ui::theme::{self, LABEL, PROSE, SCRIPT, SEPIA};

const RULES: TextStyle = PROSE.centre();
const ASIDE: TextStyle = PROSE.size(14.).colour(SEPIA).centre();
/// The row of a creature's numbers.
const STATS: f32 = 52.;
/// The room under the picture, and the least height at which it is worth drawing.
const UNDER_PICTURE: f32 = 8.;
const LEAST_PICTURE: f32 = 60.;

pub struct BookEntry<'a> {
    pub name: String,
    pub alignment: i8,
    pub subject: Subject<'a>,
    pub difficulty: Option<u8>,
    pub qualities: Vec<String>,
    stats: Vec<Stat>,
    pub rules: String,
    /// Further rules, each under a heading.
    style_rules: Vec<(&'static str, String)>,
    pub flavour: &'a str,
}

impl<'a> BookEntry<'a> {
    pub fn blank(name: String, subject: Subject<'a>) -> BookEntry<'a> {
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

    /// The least height that it needs at this width, with no picture.
    pub fn height(&self, ui: &Ui, width: f32) -> f32 {
        let paragraphs = self.heading(ui, width).into_iter().chain(self.body());
        let words: f32 = paragraphs.map(|(runs, style)| ui.rich_height(width, &runs, style) + 4.).sum();
        words + if self.stats.is_empty() { 0. } else { STATS }
    }

    /// The picture has the same size on every page, and gives way only to a long text.
    pub fn show(&self, ui: &mut Ui, mut area: Rect) {
        let usual = (area.w * 0.8).min(area.h * 0.46).min(240.);
        let spare = area.h - self.height(ui, area.w) - UNDER_PICTURE;
        // In steps, so that it does not change size with every line of text.
        let picture = if spare >= usual { usual } else { (spare / 20.).floor() * 20. };
        for (runs, style) in self.heading(ui, area.w) {
            area.cut_top(ui.rich(area, &runs, style) + 4.);
        }
        if picture >= LEAST_PICTURE {
            self.illustrate(ui, area.cut_top(picture));
            area.cut_top(UNDER_PICTURE);
        }
        if !self.stats.is_empty() {
            self.draw_stats(ui, area.cut_top(STATS).cut_top(STATS - 7.));
        }
        for (runs, style) in self.body() {
            if area.h + 1. >= ui.line_height(style) {
                area.cut_top(ui.rich(area, &runs, style) + 4.);
            }
        }
    }

    /// As `show`, but it scrolls if `area` is too small.
    pub fn read(&self, ui: &mut Ui, area: Rect) {
        match self.height(ui, area.w) {
            height if height <= area.h + 4. => self.show(ui, area),
            height => kit::scrolled(ui, ("page", &self.name), area, |ui, flow| {
                self.show(ui, flow.cut_top(height + UNDER_PICTURE + 2. * LEAST_PICTURE))
            }),
        }
    }

    /// As `read`, and the arrows scroll it until it is at its end.
    pub fn read_by_keys(&self, ui: &mut Ui, area: Rect) {
        ui.set_navigable(true);
        self.read(ui, area);
        ui.set_navigable(false);
    }

    /// A small picture with the rules beside it, for under a row that already has the name.
    pub fn read_gist(&self, ui: &mut Ui, mut area: Rect) {
        let side = (area.h - 4.).min(area.w * 0.31);
        self.illustrate(ui, area.cut_left(side + 9.).cut_left(side).cut_top(side));
        kit::scrolled(ui, ("gist", &self.name), area, |ui, flow| {
            for (stat, place) in self.stats.iter().zip(flow.columns(self.stats.len().max(4), 2.)) {
                draw_stat(ui, { place }.cut_top(26.), stat, 17.);
            }
            flow.cut_top(if self.stats.is_empty() { 0. } else { 29. });
            kit::words(
                ui,
                flow,
                if self.rules.is_empty() { self.flavour } else { &self.rules },
                PROSE.size(14.),
            );
            kit::words(ui, flow, &self.qualities(), SMALL_PRINT);
        });
    }

    fn qualities(&self) -> String {
        let difficulty = self.difficulty.map(|difficulty| format!("difficulty\u{a0}{difficulty}"));
        let qualities = self.qualities.iter().chain(&difficulty).map(|quality| text::capitalised(quality));
        qualities.collect::<Vec<_>>().join("\u{a0}· ")
    }

    /// The name, which is written smaller before it takes a second line, and the qualities.
    fn heading(&self, ui: &Ui, width: f32) -> [(Vec<TextRun>, TextStyle); 2] {
        let name = TextStyle::new(Face::Heading, 25., theme::alignment_on_parchment(self.alignment)).centre();
        let name = name.size((name.size * width / ui.width(&self.name, name)).floor().clamp(19., name.size));
        [(vec![TextRun::plain(&self.name)], name), (vec![TextRun::plain(self.qualities())], ASIDE.size(13.))]
    }

    /// The paragraphs under the picture.
    fn body(&self) -> impl Iterator<Item = (Vec<TextRun>, TextStyle)> {
        let plain = |words: &str, style| (!words.is_empty()).then(|| (vec![TextRun::plain(words)], style));
        let laws = self.style_rules.iter().map(|(heading, words)| {
            (vec![TextRun::bold(format!("{heading}. "), SCRIPT), TextRun::plain(words)], PROSE.size(14.))
        });
        plain(&self.rules, RULES).into_iter().chain(laws).chain(plain(self.flavour, ASIDE))
    }

    fn illustrate(&self, ui: &mut Ui, area: Rect) {
        ui.pictorial(|ui| illustrate(ui, area, self.subject, self.alignment, !self.stats.is_empty()));
    }

    fn draw_stats(&self, ui: &mut Ui, row: Rect) {
        let gap = 4.;
        let needs = |stat: &Stat| ui.width(stat.name, SMALL_PRINT.size(12.));
        let spare = (row.w + gap - self.stats.iter().map(needs).sum::<f32>()) / self.stats.len() as f32;
        let (widths, mut row) = (self.stats.iter().map(|stat| needs(stat) + spare).collect::<Vec<_>>(), row);
        for (stat, width) in self.stats.iter().zip(widths) {
            let mut place = row.cut_left(width).cut_left(width - gap);
            ui.rounded(place, 6., Color::from_hex(0xe3d0a2));
            ui.text(place.cut_bottom(19.), stat.name, SMALL_PRINT.size(12.).centre());
            let width = 24. + ui.width(&stat.value.to_string(), LABEL.size(19.));
            draw_stat(ui, place.centred(width.min(place.w), 22.).offset([0., 2.].into()), stat, 19.);
        }
    }
}

fn draw_stat(ui: &mut Ui, mut area: Rect, stat: &Stat, size: f32) {
    ui.picture(stat.icon, area.cut_left(24.).cut_left(22.).centred(22., 22.));
    ui.text(area, &stat.value.to_string(), LABEL.size(size).colour(SCRIPT));
}
