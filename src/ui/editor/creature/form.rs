//! The pages for a creature's words, numbers, powers and spells.

use crate::content::{
    Colour, Combat, Creature, Damage, Missile, MissileKind, Ruleset, Shot, Spell, SpellId, Trait,
};
use crate::text;
use crate::ui::editor::page::Help;
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use enumset::EnumSet;
use std::ops::RangeInclusive;

/// A number of the form. To show another, add it to [`NUMBERS`]: the page scrolls, and saving needs no change.
struct Number {
    label: &'static str,
    icon: &'static str,
    range: RangeInclusive<i32>,
    help: &'static str,
    get: fn(&Creature) -> i32,
    set: fn(&mut Creature, i32),
}

const POWER: RangeInclusive<i32> = 0..=Creature::MOST_POWER as i32;

const NUMBERS: &[Number] = &[
    Number {
        label: "Attack",
        icon: "icon_sword",
        range: POWER,
        help: "The higher its attack against a defence, the likelier its blow.",
        get: |creature| creature.attack.into(),
        set: |creature, value| creature.attack = value as u8,
    },
    Number {
        label: "Defence",
        icon: "icon_shield",
        range: POWER,
        help: "The higher its defence, the harder it is to hit.",
        get: |creature| creature.defence.into(),
        set: |creature, value| creature.defence = value as u8,
    },
    Number {
        label: "Moves",
        icon: "icon_boot",
        range: 0..=Creature::MOST_MOVES as i32,
        help: "How many squares of floor it can cross in a turn. With 0, it is rooted.",
        get: |creature| creature.moves.into(),
        set: |creature, value| creature.moves = value as u8,
    },
    Number {
        label: "Alignment",
        icon: "icon_mask",
        range: -3..=3,
        help: "From −3, evil, to 3, good. Calling it tilts a wizard that way.",
        get: |creature| creature.alignment.into(),
        set: |creature, value| creature.alignment = value as i8,
    },
    Number {
        label: "Difficulty",
        icon: "icon_dice",
        range: 0..=9,
        help: "How hard it is to call. “Weigh it” says whether that is a fair price.",
        get: |creature| creature.difficulty().into(),
        set: |creature, value| creature.difficulty = Some(value as u8),
    },
];

pub fn basics(ui: &mut Ui, flow: &mut Rect, help: &mut Help, creature: &mut Creature) {
    let (description, height) = if ui.is_compact() { (60., 40.) } else { (92., 52.) };
    kit::heading(ui, flow, "Name");
    let name = kit::row(ui, flow, 38.);
    ui.identify("name", name);
    kit::text_field(ui, name, &mut creature.name, Creature::LONGEST_NAME, "", false);
    kit::heading(ui, flow, "Description");
    let hint = "A line or two for its card.";
    kit::growing_box(ui, flow, description, &mut creature.description, Creature::LONGEST_DESCRIPTION, hint);
    kit::heading(ui, flow, "Numbers");
    let places = kit::grid(flow, NUMBERS.len() + 1, 250., height);
    for (number, &place) in NUMBERS.iter().zip(&places) {
        let label = (Some(number.icon), number.label);
        if let Some(value) = kit::stepper(ui, place, label, (number.get)(creature), number.range.clone()) {
            (number.set)(creature, value);
        }
        help.offer(ui, place, number.help);
    }
    let call = match creature.callable {
        true => Control::new("Wizards can call it").icon("icon_check"),
        false => Control::new("No wizard can call it").icon("icon_cross"),
    };
    creature.callable ^= kit::button(ui, places[NUMBERS.len()], call.enabled(!creature.wizard));
}

/// Places for buttons with these labels, in as many equal columns as the longest allows, and at most `most`.
fn places_for(ui: &Ui, flow: &mut Rect, labels: &[String], most: f32) -> Vec<Rect> {
    let least = (flow.w + kit::GAP) / most - kit::GAP - 1.;
    let widest = labels.iter().map(|label| Control::new(label).width(ui)).fold(least, f32::max);
    kit::grid(flow, labels.len(), widest, 40.)
}

pub fn powers(ui: &mut Ui, flow: &mut Rect, help: &mut Help, creature: &mut Creature) {
    kit::heading(ui, flow, "Traits");
    let traits = EnumSet::<Trait>::all();
    let labels: Vec<String> = traits.iter().map(text::label).collect();
    for ((has, label), place) in traits.iter().zip(&labels).zip(places_for(ui, flow, &labels, 5.)) {
        help.offer(ui, place, text::trait_help(has));
        let is_so = creature.traits.contains(has);
        if kit::button(ui, place, Control::new(label).id(&text::spelling(has)).chosen(is_so)) {
            creature.traits ^= has;
        }
    }
    wards(ui, flow, help, creature);
    missile(ui, flow, creature);
}

fn wards(ui: &mut Ui, flow: &mut Rect, help: &mut Help, creature: &mut Creature) {
    kit::heading(ui, flow, "Against each kind of harm");
    let damages = EnumSet::<Damage>::all();
    let longest: Vec<String> =
        damages.iter().map(|damage| format!("{}: vulnerable", text::label(damage))).collect();
    for (damage, place) in damages.iter().zip(places_for(ui, flow, &longest, 3.)) {
        let wards = &mut creature.wards;
        let mut sets = [&mut wards.resists, &mut wards.immune, &mut wards.vulnerable];
        let now = sets.iter().rposition(|set| set.contains(damage));
        let label = format!(
            "{}: {}",
            text::label(damage),
            now.map_or("normal", |now| ["resists", "immune", "vulnerable"][now])
        );
        if kit::button(ui, place, Control::new(&label).chosen(now.is_some())) {
            sets.iter_mut().for_each(|set| **set -= damage);
            sets.get_mut(now.map_or(0, |now| now + 1)).into_iter().for_each(|set| **set |= damage);
        }
        help.offer(ui, place, "Press to go through normal, resists, immune and vulnerable.");
    }
}

fn missile(ui: &mut Ui, flow: &mut Rect, creature: &mut Creature) {
    kit::heading(ui, flow, "Missile");
    let kinds: Vec<_> = std::iter::once(None).chain(EnumSet::<MissileKind>::all().iter().map(Some)).collect();
    let labels: Vec<String> = kinds.iter().map(|kind| kind.map_or("None".to_owned(), text::label)).collect();
    let places = places_for(ui, flow, &labels, kinds.len().div_ceil(2) as f32);
    for ((&kind, label), place) in kinds.iter().zip(&labels).zip(places) {
        let chosen = creature.missile.map(|missile| missile.kind) == kind;
        if kit::button(ui, place, Control::new(label).chosen(chosen)) && !chosen {
            let (attack, range) = creature.missile.map_or((3, 4), |missile| (missile.attack, missile.range));
            creature.missile = kind.map(|kind| Missile { kind, damage: Some(kind.damage()), attack, range });
            if kind.is_none() {
                (creature.physique.shot, creature.physique.ammunition) = (None, None);
            }
        }
    }
    if let Some(missile) = &mut creature.missile
        && let [attack, range, harm] = kit::grid(flow, 3, 180., 40.)[..]
    {
        let mut step = |place, label, value: &mut u8, range| {
            *value = kit::stepper(ui, place, (None, label), (*value).into(), range)
                .map_or(*value, |value| value as u8);
        };
        step(attack, "Attack", &mut missile.attack, POWER);
        step(range, "Range", &mut missile.range, 1..=99);
        if kit::button(ui, harm, format!("Harm: {}", text::word(missile.damage())).as_str()) {
            missile.damage = EnumSet::<Damage>::all()
                .iter()
                .cycle()
                .skip_while(|&damage| damage != missile.damage())
                .nth(1);
        }
    }
}

/// The numbers that each style works out, and that the creature may have its own of.
pub fn combat(ui: &mut Ui, flow: &mut Rect, creature: &mut Creature, ruleset: &Ruleset) {
    for style in Combat::ALL {
        let numbers = style.numbers(&ruleset.tuning, creature);
        if !numbers.is_empty() {
            kit::heading(ui, flow, &format!("In {}", text::label(style)));
        }
        for (number, mut place) in
            numbers.iter().zip(kit::grid(flow, numbers.len(), 280., if ui.is_compact() { 40. } else { 48. }))
        {
            let Some((own, range)) = creature.physique.number(number.field) else { continue };
            let side = ui.target(34.);
            let back = place.cut_right(side + 4.).cut_right(side).centred(side, side);
            let turned =
                kit::stepper(ui, place, (None, &text::label(number.field)), number.value.into(), range);
            *own = turned.map(|value| value as u16).or(*own);
            if kit::steady_button(ui, back, Control::new("").icon("icon_undo"), own.is_some()) {
                *own = None;
            }
        }
        if numbers.iter().any(|number| number.field == "ammunition") && creature.missile.is_some() {
            let shots = [None, Some(Shot::Plain), Some(Shot::Piercing), Some(Shot::Bursting)];
            let labelled = shots.map(|shot| (shot, shot.map_or("As its kind".to_owned(), text::label)));
            kit::labelled(ui, flow, ("Shot", ""), 480., |ui, flow| {
                kit::options(ui, flow, &mut creature.physique.shot, &labelled)
            });
        }
    }
    let advice = "These follow from its other numbers until you change one. The arrow puts it back.";
    kit::words(ui, flow, advice, NOTE.size(13.));
}

/// A list of at most `most` spells, or the words for `none`. Says whether another is wanted.
pub fn spells(
    ui: &mut Ui,
    flow: &mut Rect,
    (spells, most): (&mut Vec<SpellId>, usize),
    none: &str,
    ruleset: &Ruleset,
) -> bool {
    let add = Control::new("Add a spell…").id("add_a_spell").icon("icon_book");
    let adds = kit::steady_button(ui, kit::row(ui, flow, 40.).cut_left(220.), add, spells.len() < most);
    if spells.is_empty() {
        kit::words(ui, flow, none, NOTE);
    }
    spells.retain(|&id| !show_spell(ui, flow, &ruleset[id], ruleset));
    adds
}

/// Says whether it is to be removed.
fn show_spell(ui: &mut Ui, flow: &mut Rect, spell: &Spell, ruleset: &Ruleset) -> bool {
    let (rules, style) = (text::explain_spell(ruleset, spell), BODY.size(13.).colour(theme::SOFT));
    let (side, button) = if ui.is_narrow() { (44., 40.) } else { (60., 90.) };
    let room = flow.w - side - button - 32.;
    let (name, words) =
        (ui.paragraph_height(room, &spell.name, LABEL), ui.paragraph_height(room, &rules, style));
    let plate = kit::row(ui, flow, (name + words).max(side) + 12.);
    kit::well(ui, plate);
    let mut inner = plate.inset(6., 6.);
    kit::portrait(
        ui,
        inner.cut_left(side).cut_top(side),
        Subject::spell(ruleset, spell, Colour::Azure),
        None,
    );
    let place = inner.cut_right(button).centred(button, ui.target(32.));
    let mut inner = inner.centred(room, name + words);
    ui.paragraph(inner.cut_top(name), &spell.name, LABEL.colour(theme::alignment(spell.alignment)));
    ui.paragraph(inner, &rules, style);
    let removal = if ui.is_narrow() { Control::new("").icon("icon_cross") } else { Control::new("Remove") };
    kit::button(ui, place, removal.id("remove"))
}
