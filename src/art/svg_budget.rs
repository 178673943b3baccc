//! What an SVG may ask of the renderer.

use super::shading::SHAPES;
use super::svg_styles::Styles;
use resvg::usvg;
use resvg::usvg::roxmltree::{Document, Node};
use simplecss::Declaration;
use std::cell::Cell;
use std::collections::HashMap;

/// In shapes, each counted as often as it is used.
const BUDGET: usize = 5000;
const LONGEST_CHAIN: usize = 100;
const BYTES_A_SHAPE: usize = 200;
/// What a mask, a pattern, a marker or a step of a filter counts as.
const LAYER: usize = 50;
/// Their cost cannot be told from their size.
const UNBOUNDED: [&str; 3] = ["feConvolveMatrix", "feMorphology", "feTurbulence"];

/// Refuses a drawing that would take too long to draw.
pub fn check_cost(document: &Document) -> Result<(), String> {
    let mut named: HashMap<_, Vec<_>> = HashMap::new();
    for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        named.entry(id).or_default().push(node);
    }
    let sheets = Styles::sheets(document);
    // The root is no shape.
    let budget = Budget { named, styles: Styles::new(&sheets), left: Cell::new(BUDGET + 1) };
    budget.spend(document.root_element(), &[], 0)
}

/// Refuses a drawing with parts that would be left out of it.
pub fn is_whole(document: &Document, is_tagged: bool) -> Result<(), String> {
    let sheets = Styles::sheets(document);
    let styles = Styles::new(&sheets);
    let hides = |property: &Declaration| {
        matches!(
            (property.name, property.value.trim()),
            ("display", "none") | ("visibility", "hidden") | ("opacity", "0")
        )
    };
    let is_hidden = |node: Node| {
        node.ancestors()
            .filter(Node::is_element)
            .any(|node| styles.of(node).is_ok_and(|own| own.iter().any(hides)))
    };
    let has_words = |node: Node| {
        node.descendants()
            .filter(Node::is_text)
            .filter_map(|part| part.text())
            .any(|words| !words.trim().is_empty())
    };
    document.descendants().try_for_each(|node| match node.tag_name().name() {
        "image" | "text" if is_hidden(node) => Ok(()),
        "image" => {
            Err(refusal(node, "an SVG cannot hold or link to another picture; use a PNG as the sprite"))
        }
        "text" if has_words(node) => Err(refusal(node, "text is not drawn; convert it to a path")),
        "use" if is_tagged => Err(refusal(node, "a tagged drawing cannot have <use>; repeat the shape")),
        _ => Ok(()),
    })
}

/// Each dash is drawn as a shape. Their lengths are known only once the renderer has worked out the units.
pub fn check_dashes(root: &usvg::Group) -> Result<(), String> {
    match dashes(root) <= BUDGET as f32 {
        true => Ok(()),
        false => Err(format!(
            "more than the limit of {BUDGET} dashes to draw; make them longer, or export it as a PNG"
        )),
    }
}

fn dashes(group: &usvg::Group) -> f32 {
    let of_node = |node: &usvg::Node| {
        let mut count = match node {
            usvg::Node::Group(inner) => dashes(inner),
            usvg::Node::Path(path) => path.stroke().and_then(usvg::Stroke::dasharray).map_or(0., |pattern| {
                // No curve is longer than the lines between its points.
                let length: f32 = path.data().points().windows(2).map(|pair| pair[0].distance(pair[1])).sum();
                length * pattern.len() as f32 / 2. / pattern.iter().sum::<f32>()
            }),
            _ => 0.,
        };
        node.subroots(|inner| count += dashes(inner));
        count
    };
    group.children().iter().map(of_node).sum()
}

fn refusal(node: Node, message: &str) -> String {
    format!("line {}: {message}", node.document().text_pos_at(node.range().start).row)
}

struct Budget<'a, 'text> {
    /// An id may be given twice, and either may be the one that is drawn.
    named: HashMap<&'a str, Vec<Node<'a, 'text>>>,
    styles: Styles<'a>,
    left: Cell<usize>,
}

impl<'a> Budget<'a, '_> {
    /// Pays for `node` and all that it draws. `handed` are the references of the groups that it is drawn in.
    fn spend(&self, node: Node<'a, '_>, handed: &[Declaration<'a>], depth: usize) -> Result<(), String> {
        let name = node.tag_name().name();
        if UNBOUNDED.contains(&name) {
            return Err(refusal(node, &format!("<{name}> is too slow to draw; export the picture as a PNG")));
        }
        let own = self.styles.of(node)?;
        let bytes: usize = own.iter().map(|property| property.value.len()).sum();
        // Such as `blur(2px)`, which is a step of a filter with no element.
        let filters = own.iter().filter(|property| property.name == "filter");
        let steps: usize =
            filters.map(|filter| filter.value.matches('(').count() - ids(filter).count()).sum();
        let is_layer = name.starts_with("fe") || ["mask", "pattern", "marker"].contains(&name);
        let price = if is_layer { LAYER } else { 1 } + LAYER * steps + bytes / BYTES_A_SHAPE;
        self.left.set(self.left.get().checked_sub(price).filter(|_| depth < LONGEST_CHAIN).ok_or_else(
            || format!("more than the limit of {BUDGET} shapes to draw; simplify it, or export it as a PNG"),
        )?);

        let in_force = cascade(handed, &own);
        let is_inherited = |name: &str| ["fill", "stroke"].contains(&name) || name.starts_with("marker");
        for property in &in_force {
            let times = match property.name {
                inherited if is_inherited(inherited) && !SHAPES.contains(&name) => 0,
                "marker" | "marker-mid" => corners(node),
                other => usize::from(is_inherited(other) || own.iter().any(|own| own.name == other)),
            };
            for used in ids(property).flat_map(|id| self.named(id)) {
                let around = self.around(used)?;
                (0..times).try_for_each(|_| self.spend(used, &around, depth + 1))?;
            }
        }
        let links = own.iter().filter(|property| property.name == "href");
        for used in links.filter_map(|link| link.value.trim().strip_prefix('#')).flat_map(|id| self.named(id))
        {
            let around = if name == "use" { in_force.clone() } else { self.around(used)? };
            self.spend(used, &around, depth + 1)?;
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.spend(child, &in_force, depth + 1))
    }

    fn named(&self, id: &str) -> Vec<Node<'a, '_>> {
        self.named.get(id).cloned().unwrap_or_default()
    }

    /// The references that `node` is handed where it is written.
    fn around(&self, node: Node<'a, '_>) -> Result<Vec<Declaration<'a>>, String> {
        let Some(parent) = node.parent_element() else { return Ok(Vec::new()) };
        Ok(cascade(&self.around(parent)?, &self.styles.of(parent)?))
    }
}

/// The references in force on an element. Where it sets a property twice, both count.
fn cascade<'a>(handed: &[Declaration<'a>], own: &[Declaration<'a>]) -> Vec<Declaration<'a>> {
    let defers = |value: &str| value.contains("inherit") || value.contains("context-");
    let is_kept = |old: &&Declaration| {
        let mut anew = own.iter().filter(|new| new.name == old.name).peekable();
        anew.peek().is_none() || anew.any(|new| defers(new.value))
    };
    let references = own.iter().filter(|property| property.value.contains("url("));
    handed.iter().filter(is_kept).chain(references).copied().collect()
}

fn ids<'a>(property: &Declaration<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let urls = property.value.split("url(").skip(1).filter_map(|url| url.split(')').next());
    urls.map(|url| url.trim_matches(|letter: char| letter.is_whitespace() || "#\"'".contains(letter)))
}

/// No fewer than the places on a shape that a marker is drawn at.
fn corners(shape: Node) -> usize {
    let outline = shape.attribute("d").or(shape.attribute("points")).unwrap_or_default();
    outline.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty()).count().max(4)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(body: &str) -> Result<(), String> {
        check_cost(&Document::parse(&format!("<svg>{body}</svg>")).unwrap())
    }

    #[test]
    fn a_reference_is_paid_for_however_it_reaches_a_shape() {
        let parts = r#"<filter id="f"><feGaussianBlur/></filter><pattern id="p"><rect fill="red"/></pattern>
            <marker id="m"><rect marker-mid="none"/></marker>"#;
        for (around, shape) in [
            ("<g>", r#"<rect style="filter:url(#f)"/>"#),
            ("<g>", "<rect style=\"filter : url( '#f'\t)\"/>"),
            ("<g><style>.a { filter: url(#f) }</style>", r#"<rect class="b a"/>"#),
            ("<g><style><![CDATA[g > rect { fill: url(#p) }]]></style>", "<rect/>"),
            ("<g><style>rect { filter: <!-- -->blur(2px) }</style>", "<rect/>"),
            (r#"<g fill="url(#p)">"#, "<rect/>"),
            (r#"<g style="stroke: url(#p)"><path id="s"/>"#, r##"<use href="#s"/>"##),
            (r#"<g filter="url(#f)">"#, r#"<rect filter="inherit"/>"#),
            (r#"<g><g id="twice"><mask/></g><g id="twice"/>"#, r##"<use href="#twice"/>"##),
        ] {
            let drawing = |shapes| cost(&format!("{parts}{around}{}</g>", shape.repeat(shapes)));
            assert_eq!(drawing(20), Ok(()), "{around}{shape}");
            assert!(drawing(200).is_err_and(|why| why.contains("limit of 5000")), "{around}{shape}");
        }
        let line =
            |corners| format!(r#"{parts}<path marker-mid="url(#m)" d="M0 0{}"/>"#, "h1".repeat(corners));
        assert!(cost(&line(20)).is_ok() && cost(&line(200)).is_err());
    }

    #[test]
    fn a_style_costs_nothing_where_it_does_not_apply() {
        let shapes = r#"<rect fill="red"/>"#.repeat(1000);
        let parts =
            r#"<style>.a { filter: url(#f) }</style><filter id="f"><feBlend/></filter><pattern id="p"/>"#;
        assert_eq!(cost(&format!(r#"{parts}<g class="a" fill="url(#p)">{shapes}</g>"#)), Ok(()));
    }

    #[test]
    fn a_selector_that_would_take_too_long_to_match_is_refused() {
        let (open, close) = ("<g>".repeat(60), "</g>".repeat(60));
        let why = cost(&format!("<style>a {} {{ fill: red }}</style>{open}{close}", "g ".repeat(20)));
        assert!(why.unwrap_err().contains("<style>"));
    }
}
