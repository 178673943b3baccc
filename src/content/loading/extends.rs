//! `extends`: a thing laid over the ones that it starts from.

use super::json::Node;
use super::layers::Nodes;
use super::problem::{Problem, still_used, unknown};
use super::spelling::keyword;
use std::cell::OnceCell;
use std::collections::BTreeMap;

pub const LONGEST_LINEAGE: usize = 64;

/// The things of one kind that may be extended.
pub struct Parents<'a> {
    too_long: OnceCell<Problem>,
    /// What messages call one.
    what: &'a str,
    things: &'a Nodes,
    /// The file that removed each id.
    removed: &'a BTreeMap<String, String>,
}

impl<'a> Parents<'a> {
    pub fn new(what: &'a str, things: &'a Nodes, removed: &'a BTreeMap<String, String>) -> Parents<'a> {
        Parents { what, things, removed, too_long: OnceCell::new() }
    }

    /// The `node` of the thing `id`, laid over those that it extends.
    pub fn inherit(&self, id: &str, mut node: Node) -> Result<Node, Problem> {
        let mut lineage = vec![id];
        while let Some(link) = node.remove("extends").filter(|link| !link.is_null()) {
            let (parent, base) = self.find(&link).map_err(|message| link.place.problem(message))?;
            let looped = lineage.contains(&parent.as_str());
            // Said alike from wherever it is met, so that it is reported once.
            if looped {
                let mut ring: Vec<&str> = lineage.into_iter().skip_while(|&id| id != parent).collect();
                let first = (0..ring.len()).min_by_key(|&place| ring[place]).unwrap_or(0);
                ring.rotate_left(first);
                let place = self.things[ring[0]].get("extends").map_or(&link.place, |link| &link.place);
                return Err(place.problem(format!(
                    "\"extends\" goes round in a loop: {} → {}",
                    ring.join(" → "),
                    ring[0]
                )));
            }
            lineage.push(parent);
            if lineage.len() > LONGEST_LINEAGE {
                return Err(self.too_long());
            }
            let child = std::mem::replace(&mut node, base.clone());
            node.remove("id");
            node.merge(child);
        }
        Ok(node)
    }

    /// One mistake for all the things that go back too far, at the first of them.
    fn too_long(&self) -> Problem {
        let parent = |node: &&Node| self.things.get(&node.id_in("extends")?);
        let find = || {
            let first = self
                .things
                .iter()
                .find(|(_, node)| std::iter::successors(Some(*node), parent).nth(LONGEST_LINEAGE).is_some());
            let message = |id: &str| {
                format!(
                    "\"extends\" goes back too far from \"{id}\", through more than {LONGEST_LINEAGE} things or round a loop"
                )
            };
            first.map_or(Problem::in_file("", message("here")), |(id, node)| node.place.problem(message(id)))
        };
        self.too_long.get_or_init(find).clone()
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
