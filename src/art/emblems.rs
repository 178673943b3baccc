//! The marks of sides and alignment, and other small things drawn in code because they come in every colour.

use super::palette::{INK, Ramp, Rgb};
use crate::content::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Emblem {
    /// A side's shape, so that colour is never the only cue.
    Pip(Colour),
    /// What a piece stands on. It is twice as wide as it is high.
    Base(Colour),
    /// What marks a side's tree.
    Pennant(Colour),
    Banner(Colour),
    /// The stand-in for a missing sprite, to be lettered.
    Token(Colour),
    Sconce,
    YinYang,
    /// A soft white spot, for glows and shadows.
    Glow,
    /// A white four-pointed star.
    Spark,
}

impl Emblem {
    pub(super) fn svg(self) -> String {
        let (view, body) = match self {
            Emblem::Pip(colour) => {
                // A hexagon is hollow, since a small one could pass for a circle or a square.
                let hole = (colour == Colour::Mint).then(|| shape(colour, [0., 0., 2.2, 2.2], INK, 0.));
                let whole = [(INK, 3.), (Ramp::of(colour).bright(), 0.)]
                    .map(|(fill, outline)| shape(colour, [0., 0., 5.4, 5.2], fill, outline));
                ("-8 -8 16 16", whole.concat() + &hole.unwrap_or_default())
            }
            Emblem::Base(colour) => ("-28 -13 56 28", base(colour)),
            Emblem::Pennant(colour) => {
                let Ramp { base, line, .. } = Ramp::of(colour);
                let pole = format!(
                    r##"<path d="M3 30V3" stroke="{INK}" stroke-width="4"/><path d="M3 30V3" stroke="#d8c49a" stroke-width="1.6"/>
                    <path d="M4 3h19l-4 7.5 4 7.5h-19z" fill="{base}" stroke="{INK}" stroke-width="1.6"/>"##
                );
                ("0 0 32 32", pole + &shape(colour, [11.5, 10.5, 3.6, 3.6], line, 0.))
            }
            Emblem::Banner(colour) => {
                let Ramp { base, shadow, .. } = Ramp::of(colour);
                let cloth = format!(
                    r##"<path d="M13 14h22v32l-11-7-11 7z" fill="{}" stroke="{INK}" stroke-width="2"/>
                    <path d="M11 14h26" stroke="#c9983f" stroke-width="3"/>"##,
                    shadow.mix(INK, 0.35)
                );
                ("0 0 48 48", cloth + &shape(colour, [24., 27., 5., 5.], base, 0.))
            }
            Emblem::Token(colour) => {
                let Ramp { base, shadow, line, .. } = Ramp::of(colour);
                let coin = format!(
                    r##"<circle cy="3" r="23" fill="{shadow}" stroke="{INK}" stroke-width="4"/>
                    <circle r="22" fill="{base}" stroke="{line}"/><circle r="17.5" fill="#f1e3bf" stroke="{line}"/>"##
                );
                ("-34 -34 68 68", coin)
            }
            Emblem::Sconce => (
                "0 0 48 48",
                format!(
                    r##"<path d="M18 28h12l-4 6v8h-4v-8z" fill="#8a6238" stroke="{INK}" stroke-width="1.5"/>"##
                ),
            ),
            Emblem::YinYang => (
                "-31 -31 62 62",
                format!(
                    r##"<circle r="30" fill="{INK}"/><circle r="28.5" fill="#c9983f"/><circle r="27" fill="#3a1d52"/>
                    <path d="M0-27A27 27 0 0 1 0 27A13.5 13.5 0 0 1 0 0A13.5 13.5 0 0 0 0-27Z" fill="#e9fbff"/>
                    <circle cy="-13.5" r="4.5" fill="#e9fbff"/><circle cy="13.5" r="4.5" fill="#3a1d52"/>"##
                ),
            ),
            Emblem::Glow => {
                let stops = [(0., 1.), (0.15, 0.8), (0.3, 0.52), (0.5, 0.25), (0.7, 0.09), (0.98, 0.)].map(
                    |(at, opacity)| {
                        format!(r##"<stop offset="{at}" stop-color="#fff" stop-opacity="{opacity}"/>"##)
                    },
                );
                (
                    "-8 -8 16 16",
                    format!(
                        r#"<radialGradient id="g">{}</radialGradient><circle r="8" fill="url(#g)"/>"#,
                        stops.concat()
                    ),
                )
            }
            Emblem::Spark => (
                "-8 -8 16 16",
                r##"<path d="M0-8Q1-1 8 0Q1 1 0 8Q-1 1-8 0Q-1-1 0-8" fill="#fff"/>"##.to_owned(),
            ),
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" stroke-linejoin="round" stroke-linecap="round">{body}</svg>"#
        )
    }
}

/// It is dark, so that the rim and the pip of what stands on it show.
fn base(colour: Colour) -> String {
    let Ramp { shadow, line, .. } = Ramp::of(colour);
    [
        r##"<ellipse cx="1" cy="4" rx="24" ry="9.5" fill="#08060f" opacity=".4"/>"##.to_owned(),
        shape(colour, [0., 2.5, 21., 8.5], INK, 3.),
        shape(colour, [0., 0., 21., 8.5], INK, 3.),
        shape(colour, [0., 2.5, 21., 8.5], line, 0.),
        shape(colour, [0., 0., 21., 8.5], shadow, 0.),
        shape(colour, [0., -0.3, 17.5, 6.3], line, 0.),
    ]
    .concat()
}

/// The side's shape about a centre, with those radii.
fn shape(colour: Colour, [x, y, rx, ry]: [f32; 4], fill: Rgb, outline: f32) -> String {
    let paint = format!(r#"fill="{fill}" stroke="{INK}" stroke-width="{outline}""#);
    let corners: &[(f32, f32)] = match colour {
        Colour::Azure => return format!(r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" {paint}/>"#),
        Colour::Flame => &[(-1.17, 0.), (0., -1.25), (1.17, 0.), (0., 1.25)],
        Colour::Sun => &[(-0.92, -0.88), (0.92, -0.88), (0.92, 0.88), (-0.92, 0.88)],
        Colour::Mint => &[(-1.1, 0.), (-0.58, -1.), (0.58, -1.), (1.1, 0.), (0.58, 1.), (-0.58, 1.)],
    };
    let points: String = corners.iter().map(|(dx, dy)| format!("{},{} ", x + dx * rx, y + dy * ry)).collect();
    format!(r#"<polygon points="{points}" {paint}/>"#)
}
