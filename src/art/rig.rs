//! The rigs that tagged sprites share: how each named part moves in each frame. `docs/art.md` has the format.

use crate::content::{Motion, unknown};
use resvg::usvg::roxmltree::Node;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Of every motion.
pub const FRAMES: usize = 4;
/// The part that is the whole figure, and the point between its feet that it turns about.
const BODY: (&str, [f32; 2]) = ("body", [32., 58.]);

/// Degrees clockwise, a shift across and down, and a stretch across and down. The last may be left out.
type Key = Vec<f32>;

#[derive(Deserialize)]
struct Rig(BTreeMap<Motion, BTreeMap<String, [Key; FRAMES]>>);

static RIGS: LazyLock<BTreeMap<String, Rig>> =
    LazyLock::new(|| serde_json::from_str(include_str!("rigs.json")).expect("the rigs are valid"));

/// One picture of a motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub motion: Motion,
    pub index: usize,
}

impl Frame {
    pub const FIRST: Frame = Frame { motion: Motion::Idle, index: 0 };
}

/// Whether the text of an SVG names a rig. This is asked in every frame, so it is not parsed.
pub fn is_rigged(svg: &str) -> bool {
    svg.contains("data-rig")
}

/// A drawing's rig, held in one frame or at rest.
pub struct Posture {
    rig: Option<&'static Rig>,
    frame: Option<Frame>,
}

impl Posture {
    pub fn of(root: Node, frame: Option<Frame>) -> Result<Posture, String> {
        let find = |name| RIGS.get(name).ok_or_else(|| unknown("rig", name, &Vec::from_iter(RIGS.keys())));
        Ok(Posture { rig: root.attribute("data-rig").map(find).transpose()?, frame })
    }

    /// The SVG transform of the whole figure.
    pub fn body(&self) -> String {
        self.transform(BODY.0, BODY.1)
    }

    /// The SVG transform of `node`, which is empty unless it is a part.
    pub fn part(&self, node: Node) -> Result<String, String> {
        let Some(part) = node.attribute("data-part") else { return Ok(String::new()) };
        let rig = self.rig.ok_or("a drawing with parts needs a rig, such as <svg data-rig=\"biped\">")?;
        if !rig.0.values().any(|parts| parts.contains_key(part)) {
            return Err(unknown("part", part, &Vec::from_iter(rig.0.values().flat_map(BTreeMap::keys))));
        }
        let words = node.attribute("data-pivot").unwrap_or_default().split([' ', ',']);
        let numbers: Option<Vec<f32>> = words
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok().filter(|number: &f32| number.is_finite()))
            .collect();
        let pivot = numbers.and_then(|numbers| numbers.try_into().ok());
        Ok(self.transform(
            part,
            pivot.ok_or("a part needs a point to turn about, such as data-pivot=\"32 30\"")?,
        ))
    }

    fn transform(&self, part: &str, [x, y]: [f32; 2]) -> String {
        let Some(key) = self.key(part) else { return String::new() };
        let mut values = [0., 0., 0., 1., 1.];
        values.iter_mut().zip(key).for_each(|(value, given)| *value = *given);
        let [turn, dx, dy, wide, tall] = values;
        format!(
            "translate({} {}) rotate({turn}) scale({wide} {tall}) translate({} {})",
            x + dx,
            y + dy,
            -x,
            -y
        )
    }

    fn key(&self, part: &str) -> Option<&Key> {
        let (rig, frame) = self.rig.zip(self.frame)?;
        frame.motion.or_nearest().find_map(|motion| rig.0.get(&motion))?.get(part)?.get(frame.index)
    }
}
