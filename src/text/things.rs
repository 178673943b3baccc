//! Help on spells, creatures and terrain, made from the loaded content so that it cannot go stale.

use super::gear::{amount, amount_of, explain_item, explain_kind, explain_status, terms, wards};
use super::{article, capitalised, counted, listed, word};
use crate::chance::Odds;
use crate::content::{
    Area, Brood, Creature, Damage, Effect, Filter, Gains, Missile, MissileKind, Ruleset, Spell, Target,
    TargetKind, Terrain, Trait, Wards,
};
use crate::formula::Formula;
use crate::rules::{Forecast, Reason};
use enumset::EnumSet;

pub fn alignment(alignment: i8) -> &'static str {
    match alignment {
        1.. => "good",
        0 => "neutral",
        _ => "evil",
    }
}

pub fn trait_name(name: Trait) -> String {
    word(name)
}

pub fn missile(missile: Missile) -> String {
    let Missile { kind, attack, range, .. } = missile;
    let plural = if matches!(kind, MissileKind::Venom | MissileKind::Lightning) { "" } else { "s" };
    let unusual =
        (missile.damage() != kind.damage()).then(|| format!(", as {} damage", word(missile.damage())));
    format!("Fires {}{plural}: attack {attack}, range {range}{}.", word(kind), unusual.unwrap_or_default())
}

pub fn trait_help(name: Trait) -> &'static str {
    match name {
        Trait::Flying => "Flies over everything.",
        Trait::Undead => "The living cannot hit it hand to hand.",
        Trait::Fireproof => "Walks through fire.",
        Trait::Webwalking => "Webs do not slow it.",
        Trait::Devouring => "Eats its way through walls, trees and shades.",
        Trait::Homing => "Its shots need no line of sight.",
        Trait::Formless => "Leaves no shade.",
        Trait::Timid => "Left to itself, it runs from enemies.",
    }
}

/// What a creature's numbers and traits do not show, a sentence each.
pub fn creature_notes(ruleset: &Ruleset, creature: &Creature) -> Vec<String> {
    let spells = creature.spells.iter().map(|&spell| ruleset[spell].name.as_str());
    let knows = (!creature.spells.is_empty()).then(|| format!("Knows {}.", listed(spells)));
    creature
        .missile
        .map(missile)
        .into_iter()
        .chain(knows)
        .chain(habits(ruleset, creature))
        .chain(creature.weight.map(|weight| format!("Weighs {weight}.")))
        .chain(explain_kind(ruleset, creature))
        .chain(defences(ruleset, creature, creature.traits))
        .collect()
}

/// What a creature does by itself.
pub fn habits(ruleset: &Ruleset, creature: &Creature) -> impl Iterator<Item = String> {
    let trail = creature.trail.map(|trail| format!("Leaves {} where it walks.", plural(trail)));
    let brood = creature.brood.map(|Brood { creature, count, most, bound }| {
        let (name, end) = (&ruleset[creature].name, if bound { "; they vanish with it" } else { "" });
        let count = if count == 1 { article(name).to_owned() } else { format!("{count} ×") };
        format!("Spawns {count} {name} each turn, up to {most}{end}.")
    });
    let states = listed(creature.renews.iter().map(|&status| ruleset[status].name.to_lowercase()));
    let renews = (!states.is_empty()).then(|| format!("Becomes {states} as each of its turns begins."));
    let prey = listed(creature.hunts.iter().map(|&prey| &ruleset[prey].name));
    let hunts = (!prey.is_empty()).then(|| format!("Hunts: {prey}."));
    [trail, brood, renews, hunts].into_iter().flatten()
}

/// How a creature with these traits takes each kind of damage, a sentence each.
pub fn defences(ruleset: &Ruleset, creature: &Creature, traits: EnumSet<Trait>) -> Vec<String> {
    let mut vulnerable = creature.vulnerable;
    if traits.contains(Trait::Undead) {
        vulnerable |= ruleset.tuning.combat.undead_vulnerable - creature.immune;
    }
    wards(Wards { vulnerable, ..Wards::of(creature) }).collect()
}

pub fn team_name(team: Option<u8>) -> String {
    team.map_or("No team".to_owned(), |team| format!("Team {}", u16::from(team) + 1))
}

/// How the odds of a forecast come about, in a line.
pub fn working(ruleset: &Ruleset, forecast: &Forecast) -> String {
    let works = format!("{}% to cast", forecast.works.shown());
    let Some(hits) = forecast.hits else { return "By difficulty and alignment".to_owned() };
    let blow = match forecast.strikes[..] {
        _ if !forecast.blasts.is_empty() => {
            Some(format!("each blast has attack {}", ruleset.tuning.terrain.crystal_attack))
        }
        [strike] if strike.odds == Odds::CERTAIN || strike.odds == Odds::NEVER => None,
        [strike] if strike.harm.is_some() && strike.reasons.contains(Reason::Orb) => None,
        [strike] => Some(format!("attack {} v defence {}", strike.blow.attack, strike.defence)),
        _ => Some(format!("{}% to overcome its defence", hits.shown())),
    };
    let reasons = forecast.strikes.iter().take(1).flat_map(|strike| {
        strike.reasons.iter().map(|why| match strike.harm {
            None => reason(ruleset, why, strike.blow.damage),
            Some(_) => reason_for_harm(ruleset, why, strike.blow.damage),
        })
    });
    let aim = forecast.strikes.first().and_then(|strike| strike.blow.aim);
    let aim = aim.map(|aim| format!("aimed {}", super::height(aim.at)));
    let parts: Vec<String> = (forecast.works != Odds::CERTAIN)
        .then_some(works)
        .into_iter()
        .chain(aim)
        .chain(blow)
        .chain(reasons)
        .collect();
    capitalised(&parts.join("; "))
}

/// Where a hit wounds, these change its damage and not the odds as they do where it kills.
fn reason_for_harm(ruleset: &Ruleset, why: Reason, damage: Damage) -> String {
    match why {
        Reason::Resistant => format!("resists {}: less damage", word(damage)),
        Reason::Vulnerable => format!("weak to {}: more damage", word(damage)),
        Reason::Surprise => "surprise: more damage".to_owned(),
        Reason::Orb => "in an orb".to_owned(),
        _ => reason(ruleset, why, damage),
    }
}

pub fn reason(ruleset: &Ruleset, reason: Reason, damage: Damage) -> String {
    let (combat, damage) = (&ruleset.tuning.combat, word(damage));
    match reason {
        Reason::Sheltered => "the tree takes the blow".to_owned(),
        Reason::Kindling => "a fireball always fells it".to_owned(),
        Reason::Immune => format!("immune to {damage}"),
        Reason::Resistant => format!("resists {damage}: defence ×{}", combat.resistance),
        Reason::Vulnerable => format!("weak to {damage}: defence ÷{}", combat.vulnerability),
        Reason::Surprise => format!("surprise: attack ×{}", combat.surprise),
        Reason::Dice => "attack rolled".to_owned(),
        Reason::Save => "it may save".to_owned(),
        Reason::Orb => format!("orb: defence ×{}, {}% at most", combat.orb_defence, combat.orb_most_chance),
    }
}

/// **L** needs a line of sight, **R** has a range, **S** works where the caster stands.
pub fn spell_codes(spell: &Spell) -> String {
    let Target { kind, sight, ref range, .. } = spell.target;
    let ranged = range.is_some() || kind == TargetKind::Beside;
    if kind == TargetKind::Caster {
        return "S".to_owned();
    }
    [(sight, 'L'), (ranged, 'R')].into_iter().filter_map(|(applies, code)| applies.then_some(code)).collect()
}

/// What a spell is aimed at and what it does.
pub fn explain_spell(ruleset: &Ruleset, spell: &Spell) -> String {
    if let [Effect::Summon { creature: Some(creature), traits, .. }] = spell.effects[..]
        && spell.calls().is_some()
        && terms(ruleset, spell).is_empty()
        && let Target { kind: TargetKind::Beside, area: None, .. } = spell.target
        && traits.is_empty()
    {
        let name = &ruleset[creature].name;
        return format!("Calls {} {name} to a free square beside the caster.", article(name));
    }
    let effects = spell.effects.iter().map(|effect| format!("{}.", explain_effect(ruleset, spell, effect)));
    let backlash = spell
        .backlash
        .iter()
        .map(|effect| format!("Backlash on the caster: {}.", explain_effect(ruleset, spell, effect)));
    explain_target(&spell.target)
        .into_iter()
        .chain(effects)
        .chain(backlash)
        .chain(terms(ruleset, spell))
        .collect::<Vec<_>>()
        .join(" ")
}

fn explain_target(target: &Target) -> Option<String> {
    let qualities: String =
        (target.only - Filter::Creature).iter().map(|filter| word(filter) + " ").collect();
    let piece = if target.only.contains(Filter::Creature) { "creature" } else { "piece" };
    let noun = match target.kind {
        TargetKind::Offensive => format!("{qualities}enemy {piece}"),
        TargetKind::Defensive => format!("{qualities}friendly {piece}"),
        TargetKind::Piece => format!("{qualities}{piece}"),
        TargetKind::Square => "square".to_owned(),
        TargetKind::Beside => "adjacent square".to_owned(),
        TargetKind::Item => {
            format!("item worn by {} {qualities}{piece}", article(&format!("{qualities}{piece}")))
        }
        TargetKind::Shade => "shade".to_owned(),
        TargetKind::Caster if target.area.is_none() => return None,
        TargetKind::Caster => String::new(),
    };
    let sight = if target.sight { " in sight" } else { "" };
    let range = target.range.as_ref().filter(|_| target.kind != TargetKind::Beside);
    let range = range.map(|range| format!(" within {}", amount(range))).unwrap_or_default();
    let aim = match target.kind {
        TargetKind::Caster => "Cast where the caster stands".to_owned(),
        _ => format!("Aimed at {} {noun}{sight}{range}", article(&noun)),
    };
    let area = match &target.area {
        Some(Area::Circle { radius }) => format!(", and all within {} of it", amount(radius)),
        Some(Area::Across { radius }) => match radius.number() {
            Some(radius) => format!(", in a row of {}", 2 * radius + 1),
            None => format!(", and {} to each side of it", amount(radius)),
        },
        Some(Area::Line) => ", and all on the way to it".to_owned(),
        Some(Area::Everything) => ", and the whole arena".to_owned(),
        None => String::new(),
    };
    let is_told = target.only.is_empty() || noun.ends_with(piece);
    let only = if is_told { String::new() } else { format!(" Touches only {qualities}{piece}s.") };
    Some(format!("{aim}{area}.{only}"))
}

fn explain_effect(ruleset: &Ruleset, spell: &Spell, effect: &Effect) -> String {
    match *effect {
        Effect::Summon { creature, traits, ref duration } => {
            let made = if traits.is_empty() {
                String::new()
            } else {
                format!(", {}", listed(traits.iter().map(word)))
            } + &lasting(duration);
            match creature {
                Some(creature) if spell.target.area.is_some() => {
                    format!(
                        "Summons {} {} on each free square{made}",
                        article(&ruleset[creature].name),
                        ruleset[creature].name
                    )
                }
                Some(creature) => {
                    format!("Summons {} {}{made}", article(&ruleset[creature].name), ruleset[creature].name)
                }
                None if spell.copies() => {
                    format!("Puts a copy of it beside the caster, on the caster’s side{made}")
                }
                None => format!("Raises the shade to fight for the caster{made}"),
            }
        }
        Effect::Strike { ref attack, damage, missile } => {
            let attack = amount(attack);
            let damage = word(damage.or(missile.map(MissileKind::damage)).unwrap_or(Damage::Physical));
            let burns =
                if missile.is_some_and(MissileKind::burns) { ". Fells trees and lights grass" } else { "" };
            format!("Strikes with attack {attack}, as {damage} damage{burns}")
        }
        Effect::Heal { amount: ref health } if health.number() == Some(0) => {
            "Cures harmful statuses".to_owned()
        }
        Effect::Heal { amount: ref health } => {
            format!(
                "Cures harmful statuses, and restores up to {} points of lost defence and health",
                amount(health)
            )
        }
        Effect::Modify(ref gains) => explain_gains(gains),
        Effect::Status { status, ref duration } => {
            let status = &ruleset[status];
            clause(format!("{}{}", status.name, lasting(duration)), &explain_status(ruleset, status))
        }
        Effect::Terrain { put, clear, ref chance, ref duration } => {
            let cleared =
                (!clear.is_empty()).then(|| format!("removes {}", listed(clear.iter().map(plural))));
            let put = put.map(|put| {
                format!(
                    "puts {} on free ground",
                    if spell.target.area.is_some() { plural(put) } else { singular(put) }
                )
            });
            let chance = chance
                .as_ref()
                .map(|chance| format!(", each with a {}% chance", amount(chance)))
                .unwrap_or_default();
            capitalised(&listed(cleared.into_iter().chain(put))) + &lasting(duration) + &chance
        }
        Effect::Relocate => "Moves the caster there".to_owned(),
        Effect::Push { ref squares } => {
            let thrust = match squares.number() {
                Some(pull @ ..0) => {
                    format!("Pulls it {} nearer", counted(pull.unsigned_abs() as usize, "square"))
                }
                _ => format!("Pushes it {} away", amount_of(squares, "square")),
            };
            thrust + ", knocking lighter pieces aside"
        }
        Effect::Convert { ref attack } => {
            format!("It changes sides, if attack {} beats its defence", amount(attack))
        }
        Effect::Dispel if spell.target.kind == TargetKind::Item => "Destroys the item".to_owned(),
        Effect::Dispel => "Strips it of what spells have given it".to_owned(),
        Effect::Reveal => "Destroys it if it is an illusion, and otherwise proves it real".to_owned(),
        Effect::Grant { spell, chosen, ref draw, item, ref level, ref duration } => {
            let named = spell.map(|spell| ruleset[spell].name.clone());
            let chosen = chosen.then(|| "one of the caster’s other spells".to_owned());
            let drawn = (draw.number() != Some(0)).then(|| amount_of(draw, "random spell"));
            let level = signed(level).map(|level| format!(" {level}")).unwrap_or_default();
            let worn = item.map(|item| format!("{}{level}{}", ruleset[item].name, lasting(duration)));
            let help = item.map(|item| explain_item(ruleset, &ruleset[item])).unwrap_or_default();
            clause(
                format!("Grants {}", listed(named.into_iter().chain(chosen).chain(drawn).chain(worn))),
                &help,
            )
        }
    }
}

/// `head` and the sentences that explain it, without the last full stop.
fn clause(head: String, help: &str) -> String {
    if help.is_empty() { head } else { format!("{head}: {}", help.trim_end_matches('.')) }
}

fn lasting(duration: &Option<Formula>) -> String {
    duration.as_ref().map(|turns| format!(" for {}", amount_of(turns, "turn"))).unwrap_or_default()
}

/// An amount with its sign, unless it is nothing.
fn signed(by: &Formula) -> Option<String> {
    let text = amount(by);
    (by.number() != Some(0)).then(|| if text.starts_with(['-', '+']) { text } else { format!("+{text}") })
}

fn explain_gains(gains: &Gains) -> String {
    let numbers = [(&gains.attack, "attack"), (&gains.defence, "defence"), (&gains.moves, "moves")];
    let numbers: Vec<String> =
        numbers.iter().filter_map(|(by, name)| Some(format!("{} {name}", signed(by)?))).collect();
    let (kind, span) = (if gains.duration.is_some() { "" } else { "a lasting " }, lasting(&gains.duration));
    let parts = [
        (!numbers.is_empty()).then(|| format!("gives {kind}{}{span}", listed(numbers))),
        (!gains.traits.is_empty())
            .then(|| format!("makes it {}{span}", listed(gains.traits.iter().map(word)))),
        signed(&gains.level).map(|by| format!("changes the item’s level by {by}")),
        signed(&gains.alignment).map(|by| match gains.alignment.number() {
            Some(by) => {
                format!("moves the side {} towards {}", by.unsigned_abs(), alignment(by.signum() as i8))
            }
            None => format!("moves the side’s alignment by {by}"),
        }),
    ];
    capitalised(&listed(parts.into_iter().flatten()))
}

fn is_uncountable(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Grass | Terrain::Fire)
}

fn plural(terrain: Terrain) -> String {
    word(terrain) + if is_uncountable(terrain) { "" } else { "s" }
}

fn singular(terrain: Terrain) -> String {
    let noun = word(terrain);
    if is_uncountable(terrain) { noun } else { format!("{} {noun}", article(&noun)) }
}

/// The gist of a kind of terrain, and then the rest of its rules.
pub fn terrain_help(ruleset: &Ruleset, terrain: Terrain) -> [String; 2] {
    let (numbers, combat) = (&ruleset.tuning.terrain, &ruleset.tuning.combat);
    match terrain {
        Terrain::Grass => [
            format!("Costs {} to enter, and burns.", counted(numbers.grass_cost.into(), "move")),
            format!("Each bare square beside it turns to grass {}% of rounds.", numbers.grass_growth),
        ],
        Terrain::Fire => [
            format!("Attacks ({}) whoever ends a turn in or beside it.", numbers.fire_attack),
            format!(
                "It blocks walking, spreads to adjacent grass {}% of the time, and burns out after {}.",
                numbers.fire_spread,
                counted(numbers.fire_rounds.into(), "round")
            ),
        ],
        Terrain::Wall => {
            ["Blocks walking and sight.".to_owned(), "Nothing squeezes diagonally between two.".to_owned()]
        }
        Terrain::Tree => [
            format!("Takes blows for a friend inside (defence {}).", numbers.tree_defence),
            "Its side stands in it and fires out of it; enemies must fell it to pass. It blocks sight."
                .to_owned(),
        ],
        Terrain::Mirkwood => [
            format!("Attacks ({}) whoever ends a turn beside it.", numbers.mirkwood_attack),
            format!(
                "It can be felled (defence {}), safely by a flyer or a fireball.",
                numbers.mirkwood_defence
            ),
        ],
        Terrain::Orb => [
            format!(
                "A wizard inside is hit {}% of the time at most; in Wounds {}%, in Duel {}%.",
                combat.orb_most_chance, ruleset.tuning.wounds.orb_most_chance, ruleset.tuning.duel.orb_chance
            ),
            format!(
                "It can still cast, and in Classic its defence is ×{}. A wizard that steps into an empty orb takes it.",
                combat.orb_defence
            ),
        ],
        Terrain::Door => [
            "Blocks sight until someone stands in it.".to_owned(),
            "Anyone can walk through. A piece in the doorway sees both ways, and is seen.".to_owned(),
        ],
        Terrain::Chasm => [
            "Only flyers cross it; nothing stands there.".to_owned(),
            "Missiles and spells pass over. A piece that it opens under falls to its death.".to_owned(),
        ],
        Terrain::Trap => [
            format!("Attacks ({}) whoever walks in, once.", numbers.trap_attack),
            "A walk goes round it when that costs nothing. Flying or appearing there does not spring it."
                .to_owned(),
        ],
        Terrain::Web => [
            format!("Costs {} to enter, which tears it.", counted(numbers.web_cost.into(), "move")),
            "It burns like grass, and catches a piece that is pushed into it. Flyers pass over.".to_owned(),
        ],
        Terrain::Crystal => [
            format!("Explodes when struck, attacking ({}) all beside it.", numbers.crystal_attack),
            "It sets off the crystals next to it, and blocks walking and sight. Strike it from afar."
                .to_owned(),
        ],
        Terrain::Shade => [
            "Blocks walking, and its enemies’ sight.".to_owned(),
            "A real, living creature leaves one when it dies. It stays until it is raised or banished."
                .to_owned(),
        ],
    }
}
