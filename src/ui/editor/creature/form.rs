//! The pages for a creature's words, numbers, powers and spells.

use crate::content::{Colour, Combat, Creature, Damage, Missile, MissileKind, Ruleset, Shot, SpellId, Trait};
use crate::text;
use crate::ui::kit::{self, Control, Scroll, Subject, Ui};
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

/// Places for `count` things, so many to a row, cut from the top of `area`.
pub fn grid(area: &mut Rect, count: usize, columns: usize, pitch: f32) -> Vec<Rect> {
    let rows = (0..count.div_ceil(columns)).map(|_| area.cut_top(pitch).cut_top(pitch - 6.));
    rows.flat_map(|row| row.columns(columns, 6.)).take(count).collect()
}

pub fn basics(ui: &mut Ui, mut area: Rect, creature: &mut Creature, scroll: &mut Scroll) {
    let roomy = area.h > 460.;
    kit::caption(ui, area.cut_top(24.), "Name");
    let name = area.cut_top(46.).cut_top(38.);
    ui.identify("name", name);
    kit::text_field(ui, name, &mut creature.name, Creature::LONGEST_NAME, "", false);
    kit::caption(ui, area.cut_top(24.), "Description");
    let place = area.cut_top(if roomy { 92. } else { 72. });
    kit::text_box(
        ui,
        place,
        &mut creature.description,
        Creature::LONGEST_DESCRIPTION,
        "A line or two for its card.",
    );
    area.cut_top(8.);
    kit::caption(ui, area.cut_top(24.), "Numbers");
    let (footer, mut help) = (area.cut_bottom(22.), "");
    let pitch = if roomy { 60. } else { 50. };
    scroll.take_pages(ui);
    for (row, mut strip) in scroll.rows(ui, area, pitch, (NUMBERS.len() + 1).div_ceil(2), theme::EDGE) {
        for (index, place) in (2 * row..=NUMBERS.len()).zip(strip.cut_top(pitch - 8.).columns(2, 8.)) {
            let Some(number) = NUMBERS.get(index) else {
                let (icon, label) = if creature.callable {
                    ("icon_check", "Wizards can call it")
                } else {
                    ("icon_cross", "No wizard can call it")
                };
                creature.callable ^=
                    kit::button(ui, place, Control::new(label).icon(icon).enabled(!creature.wizard));
                continue;
            };
            let label = (Some(number.icon), number.label);
            if let Some(value) = kit::stepper(ui, place, label, (number.get)(creature), number.range.clone())
            {
                (number.set)(creature, value);
            }
            help = if ui.hovers(place) { number.help } else { help };
        }
    }
    ui.text(footer, help, NOTE);
}

pub fn powers(ui: &mut Ui, mut area: Rect, creature: &mut Creature) {
    let (traits, damages) = (EnumSet::<Trait>::all(), EnumSet::<Damage>::all());
    let (footer, mut help) = (area.cut_bottom(22.), "");
    let rows = traits.len().div_ceil(4) + damages.len().div_ceil(3) + 3;
    let pitch = ((area.h - 3. * 28.) / rows as f32).min(50.).floor();
    kit::caption(ui, area.cut_top(24.), "Traits");
    for (has, place) in traits.iter().zip(grid(&mut area, traits.len(), 4, pitch)) {
        let label = text::label(has);
        if kit::button(
            ui,
            place,
            Control::new(&label).id(&text::spelling(has)).chosen(creature.traits.contains(has)),
        ) {
            creature.traits ^= has;
        }
        help = if ui.hovers(place) { text::trait_help(has) } else { help };
    }

    kit::caption(ui, area.cut_top(28.).cut_bottom(24.), "Against each kind of harm");
    for (damage, place) in damages.iter().zip(grid(&mut area, damages.len(), 3, pitch)) {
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
        help = if ui.hovers(place) {
            "Press to go through normal, resists, immune and vulnerable."
        } else {
            help
        };
    }

    kit::caption(ui, area.cut_top(28.).cut_bottom(24.), "Missile");
    let kinds: Vec<_> = std::iter::once(None).chain(EnumSet::<MissileKind>::all().iter().map(Some)).collect();
    for (&kind, place) in kinds.iter().zip(grid(&mut area, kinds.len(), kinds.len().div_ceil(2), pitch)) {
        let chosen = creature.missile.map(|missile| missile.kind) == kind;
        if kit::button(ui, place, Control::new(&kind.map_or("None".to_owned(), text::label)).chosen(chosen))
            && !chosen
        {
            let (attack, range) = creature.missile.map_or((3, 4), |missile| (missile.attack, missile.range));
            creature.missile = kind.map(|kind| Missile { kind, damage: Some(kind.damage()), attack, range });
            if kind.is_none() {
                (creature.physique.shot, creature.physique.ammunition) = (None, None);
            }
        }
    }
    if let (Some(missile), &[attack, range, harm]) =
        (&mut creature.missile, &grid(&mut area, 3, 3, pitch)[..])
    {
        let mut step = |place, label, value: &mut u8, range| {
            *value = kit::stepper(ui, place, (None, label), (*value).into(), range)
                .map_or(*value, |value| value as u8);
        };
        step(attack, "Attack", &mut missile.attack, POWER);
        step(range, "Range", &mut missile.range, 1..=99);
        if kit::button(ui, harm, format!("Harm: {}", text::word(missile.damage())).as_str()) {
            missile.damage = damages.iter().cycle().skip_while(|&damage| damage != missile.damage()).nth(1);
        }
    }
    ui.text(footer, help, NOTE);
}

/// The numbers that each style works out, and that the creature may have its own of.
pub fn combat(ui: &mut Ui, mut area: Rect, creature: &mut Creature, ruleset: &Ruleset) {
    let advice = "These follow from its other numbers until you change one. The arrow puts it back.";
    ui.text(area.cut_bottom(22.), advice, NOTE.size(13.));
    let pitch = ((area.h - 56.) / 7.).min(56.).floor();
    for style in Combat::ALL {
        let numbers = style.numbers(&ruleset.tuning, creature);
        if !numbers.is_empty() {
            kit::caption(ui, area.cut_top(28.).cut_top(24.), &format!("In {}", text::label(style)));
        }
        for (number, mut place) in numbers.iter().zip(grid(&mut area, numbers.len(), 2, pitch)) {
            let Some((own, range)) = creature.physique.number(number.field) else { continue };
            let back = place.cut_right(38.).centred(34., 34.);
            let turned =
                kit::stepper(ui, place, (None, &text::label(number.field)), number.value.into(), range);
            *own = turned.map(|value| value as u16).or(*own);
            if kit::steady_button(ui, back, Control::new("").icon("icon_undo"), own.is_some()) {
                *own = None;
            }
        }
        if numbers.iter().any(|number| number.field == "ammunition") && creature.missile.is_some() {
            let mut row = area.cut_top(pitch).cut_top(pitch - 6.);
            ui.text(row.cut_left(64.).inset(8., 0.), "Shot", BODY.size(15.));
            let shots = [None, Some(Shot::Plain), Some(Shot::Piercing), Some(Shot::Bursting)];
            let labelled = shots.map(|shot| (shot, shot.map_or("As its kind".to_owned(), text::label)));
            kit::choice(ui, row, &mut creature.physique.shot, &labelled);
        }
    }
}

/// A list of at most `most` spells, or the words for `none`. Says whether another is wanted.
pub fn spells(
    ui: &mut Ui,
    mut area: Rect,
    (spells, most): (&mut Vec<SpellId>, usize),
    none: &str,
    ruleset: &Ruleset,
    scroll: &mut Scroll,
) -> bool {
    let has_room = spells.len() < most;
    let adds = kit::steady_button(
        ui,
        area.cut_top(50.).cut_top(40.).cut_left(220.),
        Control::new("Add a spell…").id("add_a_spell").icon("icon_book"),
        has_room,
    );
    if spells.is_empty() {
        ui.text(area.cut_top(30.), none, NOTE);
    }
    scroll.take_pages(ui);
    let mut dropped = None;
    for (index, mut row) in scroll.rows(ui, area, 78., spells.len(), theme::EDGE) {
        let (spell, plate) = (&ruleset[spells[index]], row.cut_top(72.));
        ui.plate(plate, 7., [theme::WELL; 2], theme::BORDER);
        let mut inner = plate.inset(6., 6.);
        kit::portrait(ui, inner.cut_left(inner.h), Subject::spell(ruleset, spell, Colour::Azure), None);
        if kit::button(ui, inner.cut_right(96.).centred(90., 32.), Control::new("Remove").id("remove")) {
            dropped = Some(index);
        }
        let mut words = inner.inset(10., 2.);
        ui.text(words.cut_top(22.), &spell.name, LABEL.colour(theme::alignment(spell.alignment)));
        ui.paragraph(words, &text::explain_spell(ruleset, spell), BODY.size(13.).colour(theme::SOFT));
    }
    if let Some(index) = dropped {
        spells.remove(index);
    }
    adds
}
