//! `extends`: a thing laid over the ones that it starts from.

use super::json::Node;
use super::layers::Nodes;
use super::problem::{Problem, still_used, unknown};
use super::spelling::keyword;
use std::collections::BTreeMap;

pub const LONGEST_LINEAGE: usize = 64;

/// The things of one kind that may be extended.
pub struct Parents<'a> {
    /// What messages call one.
    pub what: &'a str,
    pub things: &'a Nodes,
    /// The file that removed each id.
    pub removed: &'a BTreeMap<String, String>,
}

impl Parents<'_> {
    /// The `node` of the thing `id`, laid over those that it extends.
    pub fn inherit(&self, id: &str, mut node: Node) -> Result<Node, Problem> {
        let mut lineage = vec![id];
        while let Some(link) = node.remove("extends").filter(|link| !link.is_null()) {
            let (parent, base) = self.find(&link).map_err(|message| link.place.problem(message))?;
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

    fn find(&self, link: &Node) -> Result<(&String, &Node), String> {
        let written = link
            .spelling()
            .ok_or_else(|| format!("\"extends\" must be one id in quotes, not {}", link.quoted()))?;
        self.things.get_key_value(&keyword(written)).ok_or_else(|| {
            let ids: Vec<&str> = self.things.keys().map(String::as_str).collect();
            let fault = match self.removed.get(&keyword(written)) {
                Some(file) => still_used(self.what, written, file),
                None => unknown(self.what, written, &ids),
            };
            format!("\"extends\": {fault}")
        })
    }
}
