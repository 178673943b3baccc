//! The lower part of the set-up screen: the terms on which a match is played.

use super::map_picker::MapPicker;
use crate::content::{ArenaSize, Combat};
use crate::text;
use crate::ui::app::Shared;
use crate::ui::kit::{self, Control, Ui, after};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::settings::SetUp;

/// The lengths of a turn that can be chosen, in seconds.
const CLOCKS: [Option<u16>; 5] = [None, Some(120), Some(60), Some(30), Some(15)];

/// The explanation of whatever the pointer is on.
#[derive(Default)]
struct Tip(Option<String>);

impl Tip {
    /// Writes a caption over `cell`, and returns the room for its buttons.
    fn label(
        &mut self,
        ui: &mut Ui,
        mut cell: Rect,
        icon: Option<&str>,
        label: &str,
        explanation: &str,
    ) -> Rect {
        if ui.hovers(cell) {
            self.0 = Some(explanation.to_owned());
        }
        let mut caption = cell.cut_top(26.);
        icon.into_iter()
            .for_each(|icon| ui.picture(icon, caption.cut_left(25.).cut_left(21.).centred(21., 21.)));
        kit::caption(ui, caption, label);
        cell.cut_top(34.)
    }
}

/// Returns a line about whatever the pointer is on.
pub fn show(
    ui: &mut Ui,
    mut area: Rect,
    set_up: &mut SetUp,
    maps: &mut MapPicker,
    shared: &mut Shared,
) -> Option<String> {
    let (options, tuning, mut advice) = (&mut set_up.options, &shared.content.ruleset.tuning, Tip::default());
    let arena = options.arena(tuning, set_up.seats.len());
    let mut upper = area.cut_top(70.);
    let mut cell = |share: f32| upper.cut_left(area.w * share + 20.).cut_left(area.w * share);

    let caption = maps.caption([arena.width, arena.height]);
    let place = advice.label(ui, cell(0.41), None, &caption, "A bigger arena makes a longer match.");
    if let Some(place) = maps.show_button(ui, place, &shared.content) {
        kit::choice(ui, place, &mut options.size, &ArenaSize::ALL.map(|size| (size, text::label(size))));
    }
    let styles = cell(0.285);
    let pointed = styles.columns(Combat::ALL.len(), 0.).zip(Combat::ALL).find(|&(cell, _)| ui.hovers(cell));
    let style_rules = text::explain_combat(tuning, pointed.map_or(options.combat, |(_, style)| style));
    let place = advice.label(ui, styles, None, "Combat", style_rules.first().map_or("", |(_, gist)| gist));
    kit::choice(ui, place, &mut options.combat, &Combat::ALL.map(|style| (style, text::label(style))));
    let dealing = "Random play deals each wizard its own hand. Equal play deals all the same one.";
    let place = advice.label(ui, upper, None, "Spells", dealing);
    kit::choice(ui, place, &mut options.equal, &[(false, "Random play"), (true, "Equal play")]);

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
    let mut cells = area.columns(switches.len() + 2, 10.);
    for ((icon, label, explanation, value), cell) in switches.into_iter().zip(&mut cells) {
        let place = advice.label(ui, cell, Some(icon), label, explanation);
        match value {
            Ok(value) => kit::switch(ui, place, value),
            Err(reason) => kit::button(ui, place, Control::new(reason).enabled(false)),
        };
    }
    let more = "A set adds its spells and creatures to those that are dealt. Click for another.";
    let place = advice.label(ui, cells.next()?, Some("icon_book"), "Spell set", more);
    let ruleset = &shared.content.ruleset;
    let sets: Vec<Option<&str>> =
        std::iter::once(None).chain(ruleset.spell_sets().into_iter().map(Some)).collect();
    let set = options.set_in(ruleset);
    let name = set.map_or("Usual".to_owned(), |set| text::capitalised(&set.replace('_', " ")));
    if kit::button(ui, place, Control::new(&name).id("spell_set").chosen(set.is_some())) {
        options.spell_set = after(&sets, set).map(String::from);
    }
    let timing = "A person’s turn ends when the time runs out. Click for another length.";
    let place = advice.label(ui, cells.next()?, Some("icon_clock"), "Clock", timing);
    let length = match options.clock.map(usize::from) {
        None => "No limit".to_owned(),
        Some(seconds) if seconds % 60 == 0 => text::counted(seconds / 60, "minute"),
        Some(seconds) => text::counted(seconds, "second"),
    };
    if kit::button(ui, place, Control::new(&length).id("clock").chosen(options.clock.is_some())) {
        options.clock = after(&CLOCKS, options.clock);
    }
    advice.0
}
