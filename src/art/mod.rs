//! Pictures, drawn at exactly the size that they are shown.

mod emblems;
mod figure;
mod palette;
mod png;
mod rig;
mod scenery;
mod shading;
mod svg_budget;
mod svg_styles;

pub use emblems::Emblem;
pub use figure::Figure;

pub use palette::{Ramp, Rgb};
pub use png::{fitted, oddity};
pub use resvg::tiny_skia::Pixmap;
pub use scenery::Scenery;
pub use shading::Look;

use crate::content::{Drawing, Drawings, Material, Problem, Problems, Tiles};
use enumset::EnumSet;
use resvg::tiny_skia::Transform;
use resvg::usvg::{self, ImageHrefResolver, roxmltree};
use rig::Frame;

const MOST_ELEMENTS: u32 = 20_000;
const DEEPEST_SVG: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Picture<'a> {
    Sprite(&'a str, Look<'a>),
    Figure(Figure<'a>),
    /// Scenery, as a place has it.
    Placed(Scenery, &'a Tiles),
    Emblem(Emblem),
}

impl<'a> From<&'a str> for Picture<'a> {
    fn from(name: &'a str) -> Picture<'a> {
        Picture::Sprite(name, Look::PLAIN)
    }
}

impl From<Scenery> for Picture<'_> {
    fn from(scenery: Scenery) -> Self {
        Picture::Placed(scenery, &Tiles::PLAIN)
    }
}

impl From<Emblem> for Picture<'_> {
    fn from(emblem: Emblem) -> Self {
        Picture::Emblem(emblem)
    }
}

impl Picture<'_> {
    /// Nothing, for a sprite that is missing or cannot be read.
    pub fn render(self, drawings: &Drawings, width: u32, height: u32) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(width, height)?;
        match self {
            Picture::Sprite(name, look) => draw(look.drawing(drawings, name)?.1, look, None, &mut pixmap),
            Picture::Figure(figure) => Ok(figure.draw(drawings, &mut pixmap)?),
            Picture::Placed(scenery, tiles) => draw_svg(&scenery.svg(tiles), &mut pixmap, false),
            Picture::Emblem(emblem) => draw_svg(&emblem.svg(), &mut pixmap, false),
        }
        .ok()?;
        Some(pixmap)
    }
}

/// Why any of the drawings cannot be shown.
pub fn check(drawings: &Drawings) -> Result<(), Problems> {
    Problems(drawings.values().filter_map(|drawing| try_out(drawing).err()).collect()).into_result()
}

/// The materials that can be swapped in a drawing, the one that covers most first. Only tagged SVG has any.
pub fn materials(drawing: &Drawing) -> Vec<Material> {
    let Drawing::Svg { text, .. } = drawing else { return Vec::new() };
    let shapes = parse(text).map(|document| shading::materials(&document)).unwrap_or_default();
    let mut materials: Vec<Material> =
        (shapes.into_iter().collect::<EnumSet<_>>() - Material::Ink).iter().collect();
    let pixels = |swaps: &[_]| {
        let mut pixmap = Pixmap::new(24, 24).expect("a small pixmap can be made");
        draw(drawing, Look { swaps, ..Look::PLAIN }, None, &mut pixmap)
            .map(|()| pixmap.take())
            .unwrap_or_default()
    };
    let plain = pixels(&[]);
    materials.sort_by_cached_key(|&material| {
        plain
            .iter()
            .zip(pixels(&[(material, Material::Ink)]))
            .filter(|&(&before, after)| before == after)
            .count()
    });
    materials
}

pub fn try_out(drawing: &Drawing) -> Result<(), Problem> {
    let (Drawing::Svg { file, .. } | Drawing::Png { file, .. }) = drawing;
    if let Drawing::Svg { text, .. } = drawing {
        let whole =
            parse(text).and_then(|document| svg_budget::is_whole(&document, shading::is_tagged(&document)));
        whole.map_err(|message| Problem::in_file(file, message))?;
    }
    let mut pixmap = Pixmap::new(8, 8).expect("a small pixmap can be made");
    draw(drawing, Look::PLAIN, None, &mut pixmap).map_err(|message| Problem::in_file(file, message))
}

/// With no `frame`, it is at rest.
fn draw(drawing: &Drawing, look: Look, frame: Option<Frame>, pixmap: &mut Pixmap) -> Result<(), String> {
    match drawing {
        Drawing::Png { bytes, .. } => png::draw(bytes, frame.map_or(0, |frame| frame.index), pixmap)?,
        Drawing::Svg { text, .. } => {
            let document = parse(text)?;
            svg_budget::check_cost(&document)?;
            if shading::is_tagged(&document) {
                return draw_svg(
                    &shading::shade(&document, look, frame, pixmap.width() > 110)?,
                    pixmap,
                    true,
                );
            }
            draw_svg(text, pixmap, true)?;
        }
    }
    if look.pale {
        blanch(pixmap);
    }
    Ok(())
}

fn parse(text: &str) -> Result<roxmltree::Document<'_>, String> {
    // The parser recurses, so depth is judged from the tags before it sees them.
    let tags = text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?']));
    let step = |tag: &str| {
        if tag.starts_with('/') {
            -1
        } else {
            isize::from(!tag.split('>').next().is_some_and(|tag| tag.ends_with('/')))
        }
    };
    let depths = tags.scan(0, |depth, tag| {
        *depth = (*depth + step(tag)).max(0);
        Some(*depth)
    });
    if depths.max().unwrap_or(0) as usize > DEEPEST_SVG {
        return Err(format!("nested more than {DEEPEST_SVG} deep"));
    }
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MOST_ELEMENTS, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| format!("not a valid SVG: {error}"))
}

/// Fills the pixmap, or with `keep_shape` stands the picture on its bottom edge.
fn draw_svg(text: &str, pixmap: &mut Pixmap, keep_shape: bool) -> Result<(), String> {
    // A drawing must not be able to read other files.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = usvg::Tree::from_str(text, &usvg::Options::default(), &usvg::Resolvers { image_href })
        .map_err(|error| format!("not a valid SVG: {error}"))?;
    svg_budget::check_dashes(tree.root())?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let stretch = Transform::from_scale(pixmap.width() as f32 / width, pixmap.height() as f32 / height);
    resvg::render(
        &tree,
        if keep_shape { standing(width, height, pixmap) } else { stretch },
        &mut pixmap.as_mut(),
    );
    Ok(())
}

fn standing(width: f32, height: f32, pixmap: &Pixmap) -> Transform {
    let (room_x, room_y) = (pixmap.width() as f32, pixmap.height() as f32);
    let scale = (room_x / width).min(room_y / height);
    Transform::from_scale(scale, scale).post_translate((room_x - width * scale) / 2., room_y - height * scale)
}

/// A shade of a drawing that has no materials to swap.
fn blanch(pixmap: &mut Pixmap) {
    for pixel in pixmap.data_mut().chunks_exact_mut(4) {
        let brightness = pixel[..3].iter().map(|&channel| u32::from(channel)).sum::<u32>() / 3;
        let pale = (brightness + u32::from(pixel[3])) / 2;
        for (channel, share) in pixel.iter_mut().zip([84, 92, 100]) {
            *channel = (pale * share / 100) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Colour, Content};

    fn svg(body: &str) -> Drawing {
        let text = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{body}</svg>"#);
        Drawing::Svg { file: "x.svg".into(), text }
    }

    fn centre(drawing: Drawing, look: Look) -> [u8; 4] {
        let pixmap = Picture::Sprite("x", look).render(&[("x".to_owned(), drawing)].into(), 64, 64).unwrap();
        let pixel = pixmap.pixel(32, 32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
    }

    #[test]
    fn every_creature_and_spell_has_a_drawing_of_its_own() {
        let Content { ruleset, drawings, .. } = Content::load(&[]).unwrap();
        let spells =
            ruleset.spells().filter(|(_, spell)| spell.calls().is_none()).map(|(_, spell)| &spell.id);
        // A spell that is named after the creature it summons wears that creature's drawing.
        let spells = spells.filter(|id| ruleset.creature_named(id).is_none());
        let mut seen = std::collections::HashSet::new();
        for id in ruleset.creatures().map(|(_, creature)| &creature.id).chain(spells) {
            let pixmap = Picture::from(id.as_str())
                .render(&drawings, 48, 48)
                .unwrap_or_else(|| panic!("{id} is not drawn"));
            assert!(
                pixmap.pixels().iter().filter(|pixel| pixel.is_opaque()).count() > 300,
                "{id} is nearly blank"
            );
            assert!(seen.insert(pixmap.take()), "{id} shares its drawing");
        }
        assert_eq!(check(&drawings), Ok(()));
    }

    #[test]
    fn the_team_material_takes_the_owners_colour() {
        let disc = || svg(r#"<circle class="team" cx="32" cy="32" r="20"/>"#);
        assert_eq!(centre(disc(), Look::team(Colour::Flame)), [0xe8, 0x54, 0x1e, 255]);
        assert_eq!(centre(disc(), Look { pale: true, ..Look::PLAIN }), [0xd5, 0xe6, 0xf5, 255]);
    }

    #[test]
    fn plain_svg_and_png_are_drawn_as_they_are() {
        assert_eq!(
            centre(svg(r##"<rect width="64" height="64" fill="#102030"/>"##), Look::PLAIN),
            [16, 32, 48, 255]
        );
        let mut image = Pixmap::new(300, 300).unwrap();
        image.fill(resvg::tiny_skia::Color::from_rgba8(1, 2, 3, 255));
        let png = Drawing::Png { file: "x.png".into(), bytes: image.encode_png().unwrap() };
        assert_eq!(centre(png, Look::PLAIN), [1, 2, 3, 255]);
    }

    #[test]
    fn a_drawing_cannot_read_another_file() {
        let other = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sprites/orb.svg");
        assert_eq!(
            centre(svg(&format!(r#"<image href="{other}" width="64" height="64"/>"#)), Look::PLAIN),
            [0; 4]
        );
    }

    #[test]
    fn a_bad_drawing_is_named_with_its_cause() {
        let message = |drawing| try_out(&drawing).unwrap_err().to_string();
        let misspelt = svg("<circle class=\"red\" r=\"9\"/>\n<circle class=\"glod\" r=\"9\"/>");
        assert_eq!(message(misspelt), "x.svg: line 2: unknown material \"glod\"; did you mean \"gold\"?");
        let part = |rig: &str, part: &str| {
            let text = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" {rig}><circle class="red" r="9" {part}/></svg>"#
            );
            message(Drawing::Svg { file: "x.svg".into(), text })
        };
        assert!(part(r#"data-rig="bipde""#, "").contains("did you mean \"biped\"?"));
        assert!(part("", r#"data-part="head""#).contains("needs a rig"));
        assert!(part(r#"data-rig="biped""#, r#"data-part="heda""#).contains("did you mean \"head\"?"));
        assert!(
            part(r#"data-rig="biped""#, r#"data-part="head" data-pivot="3""#)
                .contains("line 1: a part needs a point")
        );
        assert!(message(svg("<g>")).starts_with("x.svg: not a valid SVG"));
        assert!(message(svg(&"<g>".repeat(100_000))).contains("nested more than"));
        assert!(
            message(Drawing::Png { file: "x.png".into(), bytes: vec![1, 2] })
                .starts_with("x.png: not a valid PNG")
        );
    }
}
