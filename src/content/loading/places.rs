//! Reads places, and checks what their schema cannot say.

use super::gauntlet_check::{check_shape, items};
use super::json::Node;
use super::layers::Nodes;
use super::problem::{Problem, Problems};
use super::resolve::read_all;
use super::spelling::keyword;
use crate::content::Place;
use crate::content::model::ruleset::Names;
use crate::content::model::scenery::Prop;

/// The set-up screen offers them all.
const MOST_PLACES: usize = 200;

pub(super) fn read_places(nodes: &Nodes, names: &Names, problems: &mut Problems) -> Vec<Place> {
    if !(1..=MOST_PLACES).contains(&nodes.len()) {
        let message = format!("the game needs 1 to {MOST_PLACES} places, but the mods leave {}", nodes.len());
        problems.push(Problem::in_file("", message));
        return Vec::new();
    }
    for layout in nodes.values().filter_map(|place| place.get("layout")) {
        let shapes = items(layout.get("landmarks")).chain(items(layout.get("shapes")));
        shapes.filter_map(|shape| shape.get("map")).for_each(|map| check_shape(map, problems));
    }
    read_all(nodes, "place", names, problems, |id, mut place: Place| {
        let surround = &mut place.surround;
        let shares = |props: &[Prop]| props.iter().map(|prop| u32::from(prop.share)).sum::<u32>();
        if id == Place::ANY {
            return Err("\"any\" stands for a place drawn by lot; choose another id");
        } else if shares(&surround.edge).max(shares(&surround.beyond)) > 100 {
            return Err("the shares of the props in one list of its \"surround\" add up to more than 100");
        }
        let sprites = surround.edge.iter_mut().chain(&mut surround.beyond).map(|prop| &mut prop.sprite);
        sprites.chain(&mut place.tree).chain(&mut place.music).for_each(|name| *name = keyword(name));
        Ok(Place { id, ..place })
    })
}

/// Wherever a place names a sprite.
pub(super) fn sprites_of(place: &Node) -> impl Iterator<Item = &Node> {
    let lists = ["edge", "beyond"].map(|list| place.get("surround").and_then(|surround| surround.get(list)));
    lists.into_iter().flat_map(items).filter_map(|prop| prop.get("sprite")).chain(place.get("tree"))
}
