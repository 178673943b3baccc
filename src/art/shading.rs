//! Turns flat shapes tagged with a material into an outlined, shaded SVG. `docs/art.md` has the tags.

use super::palette::{INK, PALE, Ramp, Rgb};
use super::rig::{Frame, Posture};
use crate::content::{Colour, Drawing, Drawings, Material, face_sprite, unknown};
use crate::text::word;
use enumset::EnumSet;
use resvg::usvg::roxmltree::{Document, Node};

/// How a drawing is coloured this time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look<'a> {
    pub team: Colour,
    /// Materials to draw as others.
    pub swaps: &'a [(Material, Material)],
    /// All in one pale material, as a shade is.
    pub pale: bool,
    /// Which of the faces of a sprite that has several.
    pub face: Option<u8>,
}

impl Look<'_> {
    pub const PLAIN: Look<'static> = Look::team(Colour::Azure);

    pub const fn team(team: Colour) -> Look<'static> {
        Look { team, swaps: &[], pale: false, face: None }
    }

    /// The id and the drawing of `sprite` with this face, or with its own if it has no such face.
    pub(super) fn drawing<'d>(
        &self,
        drawings: &'d Drawings,
        sprite: &str,
    ) -> Option<(&'d String, &'d Drawing)> {
        let face = self.face.and_then(|face| drawings.get_key_value(&face_sprite(sprite, face)));
        face.or_else(|| drawings.get_key_value(sprite))
    }

    /// What `material` is drawn as.
    pub fn swapped(&self, material: Material) -> Material {
        self.swaps.iter().find(|&&(from, _)| from == material).map_or(material, |&(_, to)| to)
    }

    fn ramp(&self, material: Material) -> Ramp {
        if self.pale && material != Material::Ink {
            PALE
        } else {
            Ramp::made_of(self.swapped(material), self.team)
        }
    }
}

/// A drawing's 64 units with a margin for its outline, and how far beyond that a moving part may swing.
pub const SIDE: f32 = 68.;
pub const ROOM_TO_MOVE: f32 = 8.;
pub const SHAPES: [&str; 7] = ["path", "circle", "ellipse", "rect", "polygon", "polyline", "line"];
const GEOMETRY: [&str; 15] =
    ["d", "cx", "cy", "r", "rx", "ry", "x", "y", "width", "height", "points", "x1", "y1", "x2", "y2"];
const MODES: [&str; 5] = ["far", "soft", "tube", "in", "flat"];

/// Whether the drawing uses materials, and is not a plain SVG with classes of its own.
pub fn is_tagged(document: &Document) -> bool {
    !materials(document).is_empty()
}

/// The material of each shape of a tagged drawing.
pub fn materials(document: &Document) -> Vec<Material> {
    if document.descendants().any(|node| node.has_tag_name("style")) {
        return Vec::new();
    }
    let material = |node: Node| Material::named(node.attribute("class")?.split([' ', '-']).next()?);
    document.descendants().filter_map(material).collect()
}

/// The finished SVG, with a margin so that the outline is never cut. `large` ones get a finer outline.
pub fn shade(document: &Document, look: Look, frame: Option<Frame>, large: bool) -> Result<String, String> {
    let (ink, outline) = if look.pale { (Rgb(0xc8e8ff), 2.6) } else { (INK, if large { 3.2 } else { 4.2 }) };
    let posture = Posture::of(document.root_element(), frame)?;
    let (body, room) = (posture.body(), frame.map_or(0., |_| ROOM_TO_MOVE));
    let (corner, side) = (32. - SIDE / 2. - room, SIDE + 2. * room);
    let mut shader =
        Shader { look, posture, ink, outline, under: String::new(), over: String::new(), parts: 0 };
    shader.group(document.root_element())?;
    let Shader { under, over, .. } = shader;
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {corner} {side} {side}" stroke-linejoin="round" stroke-linecap="round"><g transform="{body}">{under}{over}</g></svg>"#
    ))
}

struct Shader<'a> {
    look: Look<'a>,
    posture: Posture,
    ink: Rgb,
    outline: f32,
    /// The outline of the whole figure, which goes beneath all its parts.
    under: String,
    over: String,
    parts: usize,
}

impl Shader<'_> {
    fn group(&mut self, group: Node) -> Result<(), String> {
        for node in
            group.children().filter(|node| node.has_tag_name("g") || SHAPES.contains(&node.tag_name().name()))
        {
            let placed =
                |message| format!("line {}: {message}", node.document().text_pos_at(node.range().start).row);
            let (moved, own) = (self.posture.part(node).map_err(placed)?, node.attribute("transform"));
            self.both(&format!(r#"<g transform="{moved} {}">"#, escaped(own.unwrap_or_default())));
            if node.has_tag_name("g") {
                self.group(node)?;
            } else {
                self.shape(node).map_err(placed)?;
            }
            self.both("</g>");
        }
        Ok(())
    }

    fn both(&mut self, markup: &str) {
        self.under += markup;
        self.over += markup;
    }

    fn shape(&mut self, node: Node) -> Result<(), String> {
        let mut words = node.attribute("class").unwrap_or_default().split_whitespace();
        let paint = words.next().ok_or("every shape of a tagged drawing needs a class, such as \"red\"")?;
        let (material, tone) = paint.split_once('-').unwrap_or((paint, ""));
        let ramp = self.look.ramp(Material::named(material).ok_or_else(|| {
            let names: Vec<String> = EnumSet::<Material>::all().iter().map(word).collect();
            unknown("material", material, &names)
        })?);
        let colour = match tone {
            "" => ramp.base,
            "l" => ramp.light,
            "s" => ramp.shadow,
            "d" => ramp.line,
            _ => return Err(unknown("tone", tone, &["l", "s", "d"])),
        };
        let modes: Vec<&str> = words.collect();
        if let Some(mode) = modes.iter().find(|mode| !MODES.contains(mode)) {
            return Err(unknown("tag", mode, &MODES));
        }
        let is = |mode| modes.contains(&mode);
        let number =
            |name, usual: f32| node.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(usual);
        let (shape, width) = (TaggedShape::of(node), number("stroke-width", 0.));

        if is("in") || is("flat") {
            let mark =
                if width > 0. { shape.line(colour, width, 0., 0.) } else { shape.fill(colour, 0., 0.) };
            let clip =
                if is("in") { format!(r#"clip-path="url(#part{})""#, self.parts) } else { String::new() };
            self.over += &format!(r#"<g opacity="{}" {clip}>{mark}</g>"#, number("opacity", 1.));
        } else if is("tube") {
            self.under += &shape.line(self.ink, width + self.outline, 0., 0.);
            self.over +=
                &(shape.line(ramp.line, width + 1.5, 0., 0.) + &shape.line(ramp.shadow, width, 0., 0.));
            if !is("far") {
                self.over += &shape.line(colour, width * 0.62, width * -0.15, width * -0.12);
            }
        } else {
            self.part(&shape, ramp, is("soft"), (!is("far")).then(|| number("k", 2.4)));
        }
        Ok(())
    }

    /// The lit side is the shape itself, shifted towards the light by `depth`; the shadow is what that leaves.
    fn part(&mut self, shape: &TaggedShape, ramp: Ramp, soft: bool, depth: Option<f32>) {
        self.parts += 1;
        let part = self.parts;
        self.under += &(shape.fill(self.ink, 0., 0.) + &shape.line(self.ink, self.outline, 0., 0.));
        self.over += &format!(r#"<clipPath id="part{part}">{}</clipPath>"#, shape.fill(INK, 0., 0.));
        if !soft {
            self.over += &shape.line(ramp.line, 1.7, 0., 0.);
        }
        self.over += &shape.fill(ramp.shadow, 0., 0.);
        if let Some(depth) = depth {
            let lit = shape.fill(INK, depth * -0.8, depth * -0.8);
            let faces = shape.fill(if soft { ramp.base } else { ramp.light }, 0., 0.)
                + &shape.fill(ramp.base, 0.9, 1.2);
            self.over += &format!(
                r#"<clipPath id="lit{part}">{lit}</clipPath><g clip-path="url(#part{part})"><g clip-path="url(#lit{part})">{faces}</g></g>"#
            );
        }
    }
}

/// An element's name and geometry, to be drawn several times over.
struct TaggedShape(String);

impl TaggedShape {
    fn of(node: Node) -> TaggedShape {
        let geometry = node.attributes().filter(|attribute| GEOMETRY.contains(&attribute.name()));
        let attributes =
            geometry.map(|attribute| format!(r#" {}="{}""#, attribute.name(), escaped(attribute.value())));
        TaggedShape(node.tag_name().name().to_owned() + &attributes.collect::<String>())
    }

    fn fill(&self, colour: Rgb, dx: f32, dy: f32) -> String {
        format!(r#"<{} fill="{colour}" transform="translate({dx} {dy})"/>"#, self.0)
    }

    fn line(&self, colour: Rgb, width: f32, dx: f32, dy: f32) -> String {
        format!(
            r#"<{} fill="none" stroke="{colour}" stroke-width="{width}" transform="translate({dx} {dy})"/>"#,
            self.0
        )
    }
}

/// No geometry has these letters, and they could end the attribute.
fn escaped(value: &str) -> String {
    value.replace(['"', '<', '&'], "")
}
