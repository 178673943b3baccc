//! Reads the shipped `gauntlet.json` under mods' patches, and checks what its schema cannot say.

use super::json::{Json, JsonField, Node, Place};
use super::problem::{Problems, unknown};
use super::schema_check::SchemaReader;
use super::spelling::keyword;
use crate::content::model::ruleset::Names;
use crate::content::{Creature, Gauntlet, MapCell, Shape};
use crate::formula::{Formula, Variables};
use std::collections::{BTreeMap, BTreeSet};

/// `files` are the shipped one and then each patch. A save has none.
pub fn read_gauntlet(
    files: &[Node],
    names: &Names,
    creatures: &BTreeMap<String, Creature>,
) -> Result<Gauntlet, Problems> {
    let Some((shipped, patches)) = files.split_first() else { return Ok(Gauntlet::default()) };
    let (mut whole, mut problems) = (shipped.clone(), Problems::default());
    for patch in patches {
        check_removals(&whole, patch, &mut problems);
        // Only in patches: a shipped enemy that a mod makes a wizard simply leaves the Gauntlet.
        for (written, place) in creatures_in(patch) {
            if creatures.get(&keyword(written)).is_some_and(|kind| kind.wizard) {
                problems
                    .push(place.problem(format!("\"{written}\" is a wizard, so it cannot be in a horde")));
            }
        }
        whole.merge(patch.clone());
    }
    // What a shipped boss or relic names may be taken out by a mod, and is then done without.
    patches.iter().for_each(|patch| check_mentions(&whole, patch, names, creatures, &mut problems));
    let gauntlet = problems.take(SchemaReader::new().read(&whole, "the Gauntlet", names));
    check_ids(&whole, names, &mut problems);
    check_arenas(&whole, &mut problems);
    check_formulas(&whole, &mut problems);
    problems.into_result()?;
    Ok(gauntlet.expect("a Gauntlet with no problems has been read"))
}

/// A null that takes nothing out is a misspelling. Two mods may both take an entry out.
fn check_removals(beneath: &Node, patch: &Node, problems: &mut Problems) {
    for (table, what) in [
        ("enemies", "enemy to take out"),
        ("arenas", "arena to take out"),
        ("escorts", "escort to take out"),
        ("bosses", "boss to take out"),
        ("perils", "peril to take out"),
        ("relics", "relic to take out"),
    ] {
        let ids = keys(beneath.get(table));
        for entry in fields(patch.get(table)).iter().filter(|entry| entry.node.is_null()) {
            if !ids.contains(&entry.key.as_str()) {
                problems.push(entry.place.problem(unknown(what, &entry.written, &ids)));
            }
        }
    }
}

/// The values of the field `key` in each entry of `table`, as they are written.
fn mentions<'a>(gauntlet: &'a Node, table: &str, key: &str) -> Vec<(&'a str, &'a Place)> {
    entries(gauntlet.get(table)).flat_map(|entry| items(entry.node.get(key))).filter_map(placed).collect()
}

/// Checks what the bosses, perils and relics of `patch` name.
fn check_mentions(
    whole: &Node,
    patch: &Node,
    names: &Names,
    creatures: &BTreeMap<String, Creature>,
    problems: &mut Problems,
) {
    for (table, key, kind) in [
        ("bosses", "kind", "creature"),
        ("bosses", "spells", "spell"),
        ("relics", "status", "status"),
        ("relics", "army", "creature"),
    ] {
        for (written, place) in mentions(patch, table, key) {
            let is_wizard = creatures.get(&keyword(written)).map(|kind| kind.wizard);
            let message = match (names.refer(kind, written), key, is_wizard) {
                (Some(Err(message)), ..) if !names.removed.contains_key(&keyword(written)) => message,
                (_, "kind", Some(false)) => format!("\"{written}\" is not a kind of wizard"),
                (_, "army", Some(true)) => format!("\"{written}\" is a wizard, so it cannot be in an army"),
                _ => continue,
            };
            problems.push(place.problem(message));
        }
    }
    let leaders = ["bosses", "perils"].into_iter().flat_map(|table| entries(patch.get(table)));
    let brought = leaders.flat_map(|leader| entries(leader.node.get("escorts")));
    let mut escorts = mentions(patch, "relics", "bars");
    escorts.extend(brought.map(|escort| (escort.written.as_str(), &escort.place)));
    let last_boss = patch.get("finale").and_then(|finale| placed(finale.get("boss")?));
    for (table, what, named) in [
        ("escorts", "escort", escorts),
        ("arenas", "arena", mentions(patch, "bosses", "arena")),
        ("bosses", "boss", Vec::from_iter(last_boss)),
    ] {
        let ids = keys(whole.get(table));
        for (written, place) in named.into_iter().filter(|(written, _)| !ids.contains(&&*keyword(written))) {
            problems.push(place.problem(unknown(what, written, &ids)));
        }
    }
}

/// The enemies, the escorts and the folk, as they are written.
fn creatures_in(gauntlet: &Node) -> impl Iterator<Item = (&str, &Place)> {
    let enemies = entries(gauntlet.get("enemies")).chain(entries(gauntlet.get("escorts")));
    let enemies = enemies.map(|enemy| (enemy.written.as_str(), &enemy.place));
    enemies.chain(gauntlet.get("folk").and_then(placed))
}

fn check_ids(gauntlet: &Node, names: &Names, problems: &mut Problems) {
    let never = items(gauntlet.get("book").and_then(|book| book.get("never"))).filter_map(placed);
    let creatures = creatures_in(gauntlet).map(|id| ("creature", id));
    let places = entries(gauntlet.get("arenas")).filter_map(|arena| placed(arena.node.get("place")?));
    let others = never.map(|id| ("spell", id)).chain(places.map(|id| ("place", id)));
    for (kind, (written, place)) in creatures.chain(others) {
        if let Some(Err(message)) = names.refer(kind, written)
            && !names.removed.contains_key(&keyword(written))
        {
            problems.push(place.problem(message));
        }
    }
}

fn check_arenas(gauntlet: &Node, problems: &mut Problems) {
    let Some(arenas @ Node { json: Json::Object(_), .. }) = gauntlet.get("arenas") else { return };
    let ids = keys(Some(arenas));
    let homes = entries(gauntlet.get("enemies")).filter_map(|enemy| placed(enemy.node.get("arena")?));
    for (written, place) in homes.filter(|(written, _)| !ids.contains(&keyword(written).as_str())) {
        problems.push(place.problem(unknown("arena", written, &ids)));
    }
    let shapes = entries(Some(arenas)).flat_map(|arena| items(arena.node.get("shapes")));
    shapes.filter_map(|shape| shape.get("map")).for_each(|map| check_shape(map, problems));
}

pub(super) fn check_shape(map: &Node, problems: &mut Problems) {
    let mut rows = Vec::new();
    for (row, place) in items(Some(map)).filter_map(placed) {
        if let Some(letter) = row.chars().find(|&letter| MapCell::of(letter) == MapCell::Unknown(letter)) {
            problems.push(
                place.problem(format!("a shape has {letter:?}; its letters are {}", MapCell::legend())),
            );
        }
        rows.push(row);
    }
    if let Some([x, y]) = shut_in(&rows) {
        problems.push(map.place.problem(format!(
            "this shape shuts in its square [{x}, {y}], so it could never be placed; leave a gap or a door, or fill it"
        )));
    }
}

/// An open square of a shape that cannot be reached from outside it by straight steps.
fn shut_in(rows: &[&str]) -> Option<[i32; 2]> {
    // With a margin all round. A larger shape is refused for its size.
    let span = || -1..=Shape::WIDEST as i32;
    let is_solid = |&[x, y]: &[i32; 2]| {
        let letter = || rows.get(usize::try_from(y).ok()?)?.chars().nth(usize::try_from(x).ok()?);
        x.max(y) < *span().end() && letter().is_some_and(|letter| MapCell::of(letter).is_solid())
    };
    let squares = span().flat_map(|x| span().map(move |y| [x, y]));
    let mut unreached: BTreeSet<[i32; 2]> = squares.filter(|at| !is_solid(at)).collect();
    let mut edge = vec![[-1, -1]];
    while let Some([x, y]) = edge.pop() {
        if unreached.remove(&[x, y]) {
            edge.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    unreached.pop_first()
}

/// There is no caster, so a spell's other variables would stand still at their usual value.
fn check_formulas(gauntlet: &Node, problems: &mut Problems) {
    let parts = ["waves", "score"].into_iter().flat_map(|part| fields(gauntlet.get(part)));
    let hardest_call = gauntlet.get("book").and_then(|book| book.get("hardest_call"));
    let counts = entries(gauntlet.get("escorts")).filter_map(|escort| escort.node.get("count"));
    for (text, place) in parts.map(|field| &field.node).chain(hardest_call).chain(counts).filter_map(placed) {
        let Ok(formula) = Formula::parse(text) else { continue };
        if let Some(letter) = formula.variables().map(Variables::name).find(|letter| letter != "L") {
            problems.push(
                place.problem(format!("the Gauntlet's formulas have only L, the level, and no {letter}")),
            );
        }
    }
}

fn placed(node: &Node) -> Option<(&str, &Place)> {
    Some((node.spelling()?, &node.place))
}

fn fields(node: Option<&Node>) -> &[JsonField] {
    if let Some(Node { json: Json::Object(fields), .. }) = node { fields } else { &[] }
}

fn keys(table: Option<&Node>) -> Vec<&str> {
    fields(table).iter().map(|entry| entry.key.as_str()).collect()
}

/// The fields of an object, but for those that a patch has unset.
fn entries(table: Option<&Node>) -> impl Iterator<Item = &JsonField> {
    fields(table).iter().filter(|entry| !entry.node.is_null())
}

/// A lone value stands for a list of one, as it does everywhere.
pub(super) fn items(node: Option<&Node>) -> impl Iterator<Item = &Node> {
    node.into_iter().flat_map(|node| match &node.json {
        Json::List(items) => &items[..],
        _ => std::slice::from_ref(node),
    })
}
