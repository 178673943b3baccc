//! The lower part of the set-up screen: the terms on which a match is played.

use super::map_picker::MapPicker;
use crate::content::{Combat, Options, Place, Ruleset};
use crate::text;
use crate::ui::app::Shared;
use crate::ui::kit::{self, Control, GAP, Ui, after};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::settings::SetUp;

/// The lengths of a turn that can be chosen, in seconds.
const CLOCKS: [Option<u16>; 5] = [None, Some(120), Some(60), Some(30), Some(15)];
/// The widths of the controls, line by line and in the order that they are shown.
const WIDTHS: [&[f32]; 2] = [&[130., 370., 210., 216.], &[100.; 8]];

/// Places each term. A roomy screen has them in cells, and explains the one that is pointed at. A compact one may have
/// no pointer, so it lists them with their explanations.
struct Terms<'a> {
    flow: &'a mut Rect,
    cells: std::vec::IntoIter<(Rect, f32)>,
    tip: Option<String>,
}

impl<'a> Terms<'a> {
    fn new(ui: &Ui, flow: &'a mut Rect) -> Terms<'a> {
        let mut cells = Vec::new();
        for widths in WIDTHS {
            let mut line =
                flow.cut_top(if ui.is_compact() { 0. } else { (ui.screen().h / 10.).clamp(62., 70.) });
            let stretch = (line.w - 16. * (widths.len() as f32 - 1.)) / widths.iter().sum::<f32>();
            let mut cut = |width: f32| line.cut_left(width * stretch + 16.).cut_left(width * stretch);
            cells.extend(widths.iter().map(|&width| (cut(width), width)));
        }
        Terms { flow, cells: cells.into_iter(), tip: None }
    }

    /// Writes the next term's name, and returns the room for its buttons.
    fn next(&mut self, ui: &mut Ui, icon: Option<&str>, name: &str, explanation: &str) -> Rect {
        let (mut cell, width) = self.cells.next().unwrap_or_default();
        if ui.is_compact() {
            self.flow.cut_top(GAP / 2.);
            let width = (width + 24.).min(self.flow.w);
            return kit::labelled(ui, self.flow, (name, explanation), width, |ui, flow| {
                kit::row(ui, flow, 40.)
            });
        }
        if kit::points_at(ui, cell) {
            self.tip = Some(explanation.to_owned());
        }
        let mut caption = cell.cut_top(26.);
        if let Some(icon) = icon {
            ui.picture(icon, caption.cut_left(25.).cut_left(21.).centred(21., 21.));
        }
        kit::caption(ui, caption, name);
        cell.cut_top(34.)
    }
}

/// Returns a line about whatever the pointer is on.
pub fn show(
    ui: &mut Ui,
    flow: &mut Rect,
    set_up: &mut SetUp,
    maps: &mut MapPicker,
    is_together: bool,
    shared: &mut Shared,
) -> Option<String> {
    let (options, tuning) = (&mut set_up.options, &shared.content.ruleset.tuning);
    let (arena, mut terms) = (options.arena(tuning, set_up.seats.len()), Terms::new(ui, flow));

    show_place(ui, &mut terms, options, &shared.content.ruleset, maps);
    let caption = maps.caption([arena.width, arena.height]);
    let about = maps.chosen(&shared.content).and_then(|map| map.description.as_deref());
    let place = terms.next(ui, None, &caption, about.unwrap_or("A bigger arena makes a longer match."));
    maps.show_choice(ui, place, terms.flow, &shared.content, &mut options.size);
    let gist = |style| {
        text::explain_combat(tuning, style).into_iter().next().map(|(_, gist)| gist).unwrap_or_default()
    };
    let place = terms.next(ui, None, "Combat", &gist(options.combat));
    kit::choice(ui, place, &mut options.combat, &Combat::ALL.map(|style| (style, text::label(style))));
    let pointed =
        place.columns(Combat::ALL.len(), 0.).zip(Combat::ALL).find(|&(cell, _)| kit::points_at(ui, cell));
    terms.tip = pointed.filter(|_| !ui.is_compact()).map(|(_, style)| gist(style)).or(terms.tip);
    show_dealing(ui, &mut terms, options, is_together);

    let closing = format!(
        "From round {}, the outermost ring falls away every few rounds, so the match must end.",
        arena.closes_at
    );
    let switches = [
        ("orb", "Orbs", "Each wizard starts in an orb, where it is very hard to hit.", Ok(&mut options.orbs)),
        ("icon_danger", "Closing", &closing, Ok(&mut options.closes)),
        (
            "icon_wrap",
            "Wrapping",
            "Opposite edges join: walk, fly and shoot off one side and on at the other, until the first ring falls.",
            if maps.can_wrap() { Ok(&mut options.wrap) } else { Err("Too narrow") },
        ),
        (
            "crystal",
            "Crystals",
            "Any blow makes a crystal explode, striking all beside it and setting off its neighbours.",
            if maps.is_chosen() { Err("As on the map") } else { Ok(&mut options.crystals) },
        ),
        (
            "icon_chain",
            "Engaging",
            "A piece that starts its turn beside an enemy may be held there, at odds that are shown.",
            Ok(&mut options.engagement),
        ),
        (
            "icon_mask",
            "Curtain",
            "With two or more humans, hide the screen between their turns.",
            Ok(&mut shared.settings.curtain),
        ),
    ];
    for (icon, label, explanation, value) in switches {
        let place = terms.next(ui, Some(icon), label, explanation);
        match value {
            Ok(value) => kit::switch(ui, place, value),
            Err(reason) => kit::button(ui, place, Control::new(reason).enabled(false)),
        };
    }
    let more = "A set adds its spells and creatures to those that are dealt. Press for another.";
    let place = terms.next(ui, Some("icon_book"), "Spell set", more);
    let ruleset = &shared.content.ruleset;
    let sets: Vec<Option<&str>> =
        std::iter::once(None).chain(ruleset.spell_sets().into_iter().map(Some)).collect();
    let set = options.set_in(ruleset);
    let name = set.map_or("Usual".to_owned(), |set| text::capitalised(&set.replace('_', " ")));
    if kit::button(ui, place, Control::new(&name).id("spell_set").chosen(set.is_some())) {
        options.spell_set = after(&sets, set).map(String::from);
    }
    let timing = "A person’s turn ends when the time runs out. Press for another length.";
    let place = terms.next(ui, Some("icon_clock"), "Clock", timing);
    let length = match options.clock.map(usize::from) {
        None => "No limit".to_owned(),
        Some(seconds) if seconds % 60 == 0 => text::counted(seconds / 60, "minute"),
        Some(seconds) => text::counted(seconds, "second"),
    };
    if kit::button(ui, place, Control::new(&length).id("clock").chosen(options.clock.is_some())) {
        options.clock = after(&CLOCKS, options.clock);
    }
    terms.tip
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dealing {
    Random,
    Equal,
    Draft,
}

fn show_dealing(ui: &mut Ui, terms: &mut Terms, options: &mut Options, is_together: bool) {
    let third = if is_together { "A draft is only for one screen." } else { "In a draft they pick in turn." };
    let about =
        format!("Random play deals each wizard its own hand. Equal play deals all the same one. {third}");
    let place = terms.next(ui, None, "Spells", &about);
    let mut dealing = match (options.draft, options.equal) {
        (true, _) => Dealing::Draft,
        (false, true) => Dealing::Equal,
        (false, false) => Dealing::Random,
    };
    let ways = [(Dealing::Random, "Random"), (Dealing::Equal, "Equal"), (Dealing::Draft, "Draft")];
    kit::choice(ui, place, &mut dealing, &ways[..if is_together { 2 } else { 3 }]);
    (options.equal, options.draft) = (dealing == Dealing::Equal, dealing == Dealing::Draft);
}

fn show_place(ui: &mut Ui, terms: &mut Terms, options: &mut Options, ruleset: &Ruleset, maps: &MapPicker) {
    let chosen = options.place_in(ruleset).filter(|_| !maps.is_chosen());
    let about = match chosen {
        Some(place) => &place.description,
        None if maps.is_chosen() => "A map has its own.",
        None => "Each match is somewhere new. Press for another place.",
    };
    let area = terms.next(ui, Some(chosen.map_or("icon_dice", Place::tree)), "Place", about);
    let name = chosen.map_or(if maps.is_chosen() { "As on the map" } else { "Any" }, |place| &place.name);
    if kit::button(
        ui,
        area,
        Control::new(name).id("place").chosen(chosen.is_some()).enabled(!maps.is_chosen()),
    ) {
        let listed = ruleset.listed_places().into_iter().map(|id| ruleset[id].id.as_str());
        let ids: Vec<&str> = std::iter::once(Place::ANY).chain(listed).collect();
        options.place = Some(after(&ids, chosen.map_or(Place::ANY, |place| &place.id)).to_owned());
    }
}
