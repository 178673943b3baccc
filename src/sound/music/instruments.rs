//! The orchestra. Each instrument is a few tones that start together and die away at their own rates.

pub struct Instrument {
    pub name: &'static str,
    /// The seconds that a note takes to speak, and to die once it is let go.
    pub attack: f32,
    pub release: f32,
    /// How far a held note wavers, as a share of its frequency.
    pub vibrato: f32,
    /// How sharp a note starts, as a share of its frequency. A drum's skin is stretched by the blow.
    pub bend: f32,
    /// Whether it has no note to speak of, and so need not keep to the chord.
    #[cfg_attr(not(test), allow(dead_code))]
    pub is_unpitched: bool,
    pub tones: &'static [Tone],
}

pub struct Tone {
    /// Its frequency, as a multiple of the note's.
    pub ratio: f32,
    pub level: f32,
    /// The seconds in which it falls by 60 decibels, at middle C. Higher notes die sooner.
    pub ring: f32,
    /// The strength of each. With none it is noise around its frequency.
    pub harmonics: &'static [f32],
    /// How far it stands to the right of its part.
    pub side: f32,
}

pub fn named(name: &str) -> Option<&'static Instrument> {
    ORCHESTRA.iter().find(|instrument| instrument.name == name)
}

const HELD: f32 = f32::INFINITY;

const NOISE: &[f32] = &[];
const PURE: &[f32] = &[1.0];
const ROUND: &[f32] = &[1.0, 0.3, 0.1, 0.03];
const BOWED: &[f32] = &[1.0, 0.55, 0.38, 0.24, 0.2, 0.15, 0.13, 0.1, 0.08, 0.06, 0.04, 0.03, 0.02, 0.01];
const SUNG: &[f32] = &[1.0, 0.55, 0.3, 0.07, 0.03, 0.02, 0.025, 0.015];
const BRAZEN: &[f32] = &[0.8, 0.75, 0.6, 0.42, 0.28, 0.18, 0.11, 0.06, 0.03];
/// The upper harmonics alone, which a string has only just after it is plucked.
const TWANG: &[f32] = &[0.0, 0.7, 0.6, 0.45, 0.2, 0.3, 0.25, 0.2, 0.1, 0.12, 0.09, 0.06, 0.04, 0.02];

const fn tone(ratio: f32, level: f32, ring: f32, harmonics: &'static [f32]) -> Tone {
    Tone { ratio, level, ring, harmonics, side: 0. }
}

/// Three players, a little apart in pitch and in place.
const fn section(harmonics: &'static [f32], ring: f32) -> [Tone; 3] {
    [
        tone(1., 0.6, ring, harmonics),
        Tone { side: -0.7, ..tone(0.9968, 0.3, ring, harmonics) },
        Tone { side: 0.7, ..tone(1.0041, 0.3, ring, harmonics) },
    ]
}

const fn held(
    name: &'static str,
    [attack, release]: [f32; 2],
    vibrato: f32,
    tones: &'static [Tone],
) -> Instrument {
    Instrument { name, attack, release, vibrato, bend: 0., is_unpitched: false, tones }
}

const fn struck(name: &'static str, release: f32, tones: &'static [Tone]) -> Instrument {
    held(name, [0.004, release], 0., tones)
}

const fn unpitched(name: &'static str, times: [f32; 2], bend: f32, tones: &'static [Tone]) -> Instrument {
    Instrument { bend, is_unpitched: true, ..held(name, times, 0., tones) }
}

#[rustfmt::skip]
static ORCHESTRA: [Instrument; 25] = [
    // For tunes.
    held("flute", [0.06, 0.3], 0.005, &[tone(1., 1., 40., ROUND), tone(2., 0.05, 2., NOISE)]),
    held("ocarina", [0.05, 0.35], 0.004, &[tone(1., 1., 30., &[1.0, 0.04, 0.07]), tone(1., 0.07, 1.5, NOISE)]),
    held("clarinet", [0.05, 0.3], 0.0015, &[tone(1., 1., 30., &[1.0, 0.04, 0.42, 0.05, 0.18, 0.03, 0.06])]),
    held("oboe", [0.045, 0.25], 0.004, &[tone(1., 1., 30., &[0.6, 0.65, 0.5, 0.18, 0.1, 0.05, 0.02])]),
    held("horn", [0.06, 0.4], 0.002, &[tone(1., 0.9, 30., &[1.0, 0.55, 0.26, 0.12, 0.05]), tone(1.002, 0.22, 4., BRAZEN)]),
    held("viol", [0.11, 0.45], 0.006, &[tone(1., 0.9, 40., BOWED), tone(5., 0.03, 1., NOISE)]),

    // For chords and the bass.
    held("strings", [0.45, 1.6], 0.002, &section(BOWED, HELD)),
    held("choir", [0.7, 2.0], 0.004, &section(SUNG, HELD)),
    held("glass", [1.0, 2.6], 0., &section(&[1.0, 0.12, 0.0, 0.1, 0.0, 0.0, 0.0, 0.02], HELD)),
    held("reeds", [0.25, 0.8], 0., &section(&[1.0, 0.3, 0.5, 0.14, 0.22, 0.06, 0.08, 0.03], HELD)),
    held("brass", [0.14, 0.5], 0.001, &section(BRAZEN, 14.)),
    held("bows", [0.014, 0.22], 0., &section(BOWED, 1.2)),
    held("bass", [0.04, 0.5], 0., &[tone(1., 1., 8., &[0.9, 0.6, 0.3, 0.14, 0.06, 0.03])]),

    // Plucked and struck.
    struck("harp", 3., &[tone(1., 1., 3.6, ROUND), tone(1., 0.35, 0.7, TWANG)]),
    struck("lute", 1.6, &[tone(1., 0.8, 2.2, &[1.0, 0.5, 0.3, 0.1]), tone(1.001, 0.7, 0.8, TWANG)]),
    struck("pizzicato", 1., &[tone(1., 1., 1.1, &[1.0, 0.55, 0.2, 0.06]), tone(1., 0.4, 0.2, TWANG)]),
    struck("celesta", 4., &[tone(1., 1., 4.5, PURE), tone(2., 0.2, 2., PURE), tone(4.01, 0.12, 0.6, PURE)]),
    struck("marimba", HELD, &[tone(1., 1., 1.4, PURE), tone(4., 0.3, 0.35, PURE), tone(9.9, 0.05, 0.08, PURE)]),
    struck("bell", 6., &[tone(1., 1., 6., PURE), tone(2.003, 0.45, 4., PURE), tone(3.01, 0.2, 2.4, PURE), tone(4.2, 0.1, 1., PURE)]),

    // With no note to speak of.
    unpitched("gong", [0.03, HELD], 0., &[tone(1., 1., 5., ROUND), tone(2.02, 0.6, 4., PURE), tone(2.98, 0.4, 3., PURE), tone(5.4, 0.15, 2., PURE)]),
    unpitched("drum", [0.004, HELD], 0.7, &[tone(1., 1., 0.45, ROUND), tone(2.3, 0.35, 0.15, PURE), tone(6., 0.5, 0.06, NOISE)]),
    unpitched("tabor", [0.004, HELD], 0.35, &[tone(1., 1., 0.22, PURE), tone(1.6, 0.5, 0.13, PURE), tone(8., 0.5, 0.05, NOISE)]),
    unpitched("snare", [0.004, HELD], 0.2, &[tone(1., 0.5, 0.1, PURE), tone(13., 1., 0.15, NOISE)]),
    unpitched("shaker", [0.012, HELD], 0., &[tone(3., 1., 0.3, NOISE)]),
    unpitched("wind", [3., 6.], 0., &[Tone { side: -0.6, ..tone(1., 1., HELD, NOISE) }, Tone { side: 0.6, ..tone(1.5, 0.7, HELD, NOISE) }]),
];
