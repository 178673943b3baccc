//! The properties of an SVG's elements, whether given as attributes or in CSS.

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, Element, PseudoClass, StyleSheet};
use std::cell::Cell;

/// Looks at an element, or properties found for one. A selector can take exponentially many.
const MOST_STEPS: usize = 4_000_000;

/// It reads CSS with the renderer's own parser, so that the two agree.
pub struct Styles<'a> {
    sheet: StyleSheet<'a>,
    steps: Cell<usize>,
}

impl<'a> Styles<'a> {
    /// The text of each `<style>`.
    pub fn sheets(document: &Document) -> Vec<String> {
        let text =
            |style: Node| style.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
        document.descendants().filter(|node| node.has_tag_name("style")).map(text).collect()
    }

    pub fn new(sheets: &'a [String]) -> Styles<'a> {
        let mut sheet = StyleSheet::new();
        sheets.iter().for_each(|text| sheet.parse_more(text));
        Styles { sheet, steps: Cell::new(0) }
    }

    /// Everything that is said of `node`, including what something else overrules.
    pub fn of(&self, node: Node<'a, '_>) -> Result<Vec<Declaration<'a>>, String> {
        let attributes = node.attributes().map(|given| Declaration {
            name: given.name(),
            value: given.value(),
            important: false,
        });
        let rules =
            self.sheet.rules.iter().filter(|rule| rule.selector.matches(&Candidate(node, &self.steps)));
        let all: Vec<_> = attributes
            .chain(rules.flat_map(|rule| rule.declarations.iter().copied()))
            .chain(DeclarationTokenizer::from(node.attribute("style").unwrap_or_default()))
            .filter(|property| property.name != "style")
            .collect();
        self.steps.set(self.steps.get() + self.sheet.rules.len() + all.len());
        if self.steps.get() > MOST_STEPS {
            return Err(
                "its <style> is too slow to apply; simplify it, or export the picture as a PNG".to_owned()
            );
        }
        Ok(all)
    }
}

/// An element that a selector is tried on, and the steps taken so far.
struct Candidate<'a, 'text>(Node<'a, 'text>, &'a Cell<usize>);

impl<'a, 'text> Candidate<'a, 'text> {
    /// Past the limit there is nowhere to go, which ends the search.
    fn step(&self, to: Option<Node<'a, 'text>>) -> Option<Self> {
        self.1.set(self.1.get() + 1);
        to.filter(|_| self.1.get() <= MOST_STEPS).map(|node| Candidate(node, self.1))
    }
}

impl Element for Candidate<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step(self.0.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step(self.0.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
