//! What an SVG may ask of the renderer.

use resvg::usvg::roxmltree::{Document, Node};
use std::collections::HashMap;

/// In shapes, each counted as often as it is used.
const BUDGET: usize = 5000;
const LONGEST_CHAIN: usize = 100;
const BYTES_A_SHAPE: usize = 200;
/// Their cost cannot be told from their size.
const UNBOUNDED: [&str; 3] = ["feConvolveMatrix", "feMorphology", "feTurbulence"];

/// Refuses a drawing that would take too long to draw.
pub fn afford(document: &Document) -> Result<(), String> {
    let named = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Purse { named, left: BUDGET }.spend(document.root_element(), 0)
}

/// Refuses a drawing with parts that would be left out of it.
pub fn is_whole(document: &Document, is_tagged: bool) -> Result<(), String> {
    document.descendants().try_for_each(|node| match node.tag_name().name() {
        "image" => {
            Err(refusal(node, "an SVG cannot hold or link to another picture; use a PNG as the sprite"))
        }
        "text" => Err(refusal(node, "text is not drawn; convert it to a path")),
        "use" if is_tagged => Err(refusal(node, "a tagged drawing cannot have <use>; repeat the shape")),
        _ => Ok(()),
    })
}

fn refusal(node: Node, message: &str) -> String {
    format!("line {}: {message}", node.document().text_pos_at(node.range().start).row)
}

struct Purse<'a, 'text> {
    named: HashMap<&'a str, Node<'a, 'text>>,
    left: usize,
}

impl Purse<'_, '_> {
    fn spend(&mut self, node: Node, depth: usize) -> Result<(), String> {
        let name = node.tag_name().name();
        if UNBOUNDED.contains(&name) {
            return Err(refusal(node, &format!("<{name}> is too slow to draw; export the picture as a PNG")));
        }
        let bytes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        let weight =
            if name.starts_with("fe") || ["mask", "pattern", "marker"].contains(&name) { 50 } else { 1 };
        let left = self.left.checked_sub(weight + bytes / BYTES_A_SHAPE).filter(|_| depth < LONGEST_CHAIN);
        self.left = left.ok_or_else(|| {
            format!("more than the limit of {BUDGET} shapes to draw; simplify it, or export it as a PNG")
        })?;
        for attribute in node.attributes() {
            let link = attribute.value().trim().strip_prefix('#').filter(|_| attribute.name() == "href");
            let urls = attribute.value().split("url(").skip(1).filter_map(|url| url.split(')').next());
            for id in urls.map(|url| url.trim_matches([' ', '#', '"', '\''])).chain(link) {
                self.named.get(id).copied().map_or(Ok(()), |used| self.spend(used, depth + 1))?;
            }
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.spend(child, depth + 1))
    }
}
