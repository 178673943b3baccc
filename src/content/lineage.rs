//! `extends`, for the kinds of thing that keep no record of it.

use super::json::{Json, Node};
use super::problem::{Problem, Problems, unknown};
use super::spelling::keyword;
use std::collections::BTreeMap;

pub const LONGEST_LINEAGE: usize = 64;

/// Each of `things`, which are `what`s, laid over the ones that it extends. Those that cannot be are left out.
pub fn extended(
    things: &BTreeMap<String, Node>,
    what: &str,
    problems: &mut Problems,
) -> BTreeMap<String, Node> {
    let whole = |(id, node): (&String, &Node)| {
        Some((id.clone(), problems.take(inherit(id, node.clone(), things, what))?))
    };
    things.iter().filter_map(whole).collect()
}

/// The `node` of the thing `id`, laid over those of `things` that it extends.
pub fn inherit(
    id: &str,
    mut node: Node,
    things: &BTreeMap<String, Node>,
    what: &str,
) -> Result<Node, Problem> {
    let mut lineage = vec![id];
    while let Some(link) = node.remove("extends").filter(|link| !matches!(link.json, Json::Null)) {
        let written = link.text().map_or_else(|| link.quoted(), String::from);
        let (parent, base) = things.get_key_value(&keyword(&written)).ok_or_else(|| {
            let ids: Vec<&str> = things.keys().map(String::as_str).collect();
            link.place.problem(format!("\"extends\": {}", unknown(what, &written, &ids)))
        })?;
        let looped = lineage.contains(&parent.as_str());
        lineage.push(parent);
        if looped || lineage.len() > LONGEST_LINEAGE {
            let fault = if looped { "goes round in a loop" } else { "goes back too far" };
            return Err(link.place.problem(format!("\"extends\" {fault}: {}", lineage.join(" → "))));
        }
        let child = std::mem::replace(&mut node, base.clone());
        node.remove("id");
        node.merge(child);
    }
    Ok(node)
}
