//! Text that always stays inside its rectangle: it shrinks a little, and only then is cut short.

use super::{Canvas, Color, Face, Rect, Sampling, Vec2, rect};

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub face: Face,
    pub size: f32,
    pub colour: Color,
    /// From 0, at the left, to 1, at the right.
    align: f32,
    /// In ems.
    tracking: f32,
}

impl TextStyle {
    pub const fn new(face: Face, size: f32, colour: Color) -> TextStyle {
        TextStyle { face, size, colour, align: 0., tracking: 0. }
    }

    pub const fn colour(self, colour: Color) -> TextStyle {
        TextStyle { colour, ..self }
    }

    pub const fn size(self, size: f32) -> TextStyle {
        TextStyle { size, ..self }
    }

    pub const fn centre(self) -> TextStyle {
        TextStyle { align: 0.5, ..self }
    }

    pub const fn right(self) -> TextStyle {
        TextStyle { align: 1., ..self }
    }

    pub const fn spaced(self) -> TextStyle {
        TextStyle { tracking: 0.13, ..self }
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.34).round()
    }
}

/// Part of a paragraph, which may stand out from the rest.
#[derive(Clone, Debug)]
pub struct TextRun {
    pub text: String,
    pub accent: Option<(Face, Color)>,
}

impl TextRun {
    pub fn plain(text: impl Into<String>) -> TextRun {
        TextRun { text: text.into(), accent: None }
    }

    pub fn bold(text: impl Into<String>, colour: Color) -> TextRun {
        TextRun { text: text.into(), accent: Some((Face::Bold, colour)) }
    }
}

/// A piece of text as it was written, for the test of layouts.
#[cfg(test)]
#[derive(Clone, Debug)]
pub struct Lettering {
    pub text: String,
    pub area: Rect,
    pub style: TextStyle,
    /// What it was kept inside.
    pub clip: Rect,
    pub is_cut_short: bool,
}

/// Words with their styles and their distances along the row.
#[derive(Default)]
struct TextRow {
    words: Vec<(String, TextStyle, f32)>,
    width: f32,
}

impl Canvas {
    /// Whether the fonts have `letter`. If not, it is drawn as a box.
    pub fn can_write(&self, letter: char) -> bool {
        self.fonts.has(letter)
    }

    /// The size that is still easy to read. On a compact screen, smaller text is raised to it.
    fn least_size(&self, style: TextStyle) -> f32 {
        let shrunk = (style.size * 0.6).max(10.5).min(style.size);
        shrunk.max(match style.face {
            _ if self.is_pictorial || !self.is_compact() => 0.,
            Face::Bold | Face::Heading => style.size.clamp(12., 14.),
            Face::Sans | Face::Serif => 14.,
        })
    }

    fn legible(&self, style: TextStyle) -> TextStyle {
        style.size(style.size.max(self.least_size(style)))
    }

    /// `style`, and then ever smaller ones.
    fn shrinking(&self, style: TextStyle) -> impl Iterator<Item = TextStyle> + use<> {
        let least = self.least_size(style);
        std::iter::successors(Some(self.legible(style)), move |style| {
            (style.size > least).then(|| style.size((style.size * 0.94).max(least)))
        })
    }

    pub fn line_height(&self, style: TextStyle) -> f32 {
        self.legible(style).line_height()
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f32 {
        self.fonts.width(text, style.face, style.tracking) * self.legible(style).size
    }

    /// The width of `text` once it has shrunk by as much as is hardly noticed.
    pub fn tight_width(&self, text: &str, style: TextStyle) -> f32 {
        self.width(text, style.size((style.size * 0.86).max(self.least_size(style))))
    }

    /// One line, in the middle of `area` from top to bottom. Returns the room that it took.
    pub fn text(&mut self, area: Rect, text: &str, style: TextStyle) -> Rect {
        let ems = self.fonts.width(text, style.face, style.tracking);
        let style = self
            .shrinking(style)
            .reduce(|fit, next| if ems * fit.size <= area.w + 0.01 { fit } else { next })
            .unwrap_or(style);
        let (mut shown, mut width) = (text.to_owned(), ems * style.size);
        if width > area.w + 0.01 {
            let kept = self.fitting(text, style, area.w - self.width("…", style));
            shown = format!("{}…", text[..kept].trim_end());
            width = self.width(&shown, style);
        }
        let taken = Rect { x: area.x + (area.w - width) * style.align, w: width, ..area };
        self.write(taken, &shown, style);
        #[cfg(test)]
        self.note_cut(shown != text);
        taken
    }

    /// Text that can be read over anything, because it has a dark rim.
    pub fn rimmed(&mut self, area: Rect, text: &str, style: TextStyle, rim: Color) {
        let reach = (style.size / 14.).clamp(1., 4.);
        #[cfg(test)]
        let before = (self.written.len(), self.lettering.len());
        for turn in 0..8u8 {
            self.text(
                area.offset(Vec2::from_angle(f32::from(turn) * std::f32::consts::FRAC_PI_4) * reach),
                text,
                style.colour(rim),
            );
        }
        #[cfg(test)]
        {
            self.written.truncate(before.0);
            self.lettering.truncate(before.1);
        }
        self.text(area, text, style);
    }

    pub fn paragraph(&mut self, area: Rect, text: &str, style: TextStyle) -> f32 {
        self.rich(area, &[TextRun::plain(text)], style)
    }

    /// Wraps from the top of `area`, and returns the height that it took.
    pub fn rich(&mut self, area: Rect, runs: &[TextRun], style: TextStyle) -> f32 {
        let fits = |style: &TextStyle| self.rich_height(area.w, runs, *style) <= area.h + 1.;
        let style = self.shrinking(style).find(fits).or(self.shrinking(style).last()).unwrap_or(style);
        let (mut rows, pitch) = (self.wrap(area.w, runs, style), style.line_height());
        let room = (((area.h + 1.) / pitch) as usize).max(1);
        let is_cut_short = rows.len() > room;
        if is_cut_short {
            rows.truncate(room);
            if let Some((word, ..)) = rows[room - 1].words.last_mut() {
                *word = "…".to_owned();
            }
        }
        for (index, row) in rows.iter().enumerate() {
            let start = area.x + (area.w - row.width) * style.align;
            for (word, style, along) in &row.words {
                self.write(
                    rect(start + along, area.y + pitch * index as f32, self.width(word, *style), pitch),
                    word,
                    *style,
                );
            }
        }
        #[cfg(test)]
        self.note_cut(is_cut_short);
        rows.len() as f32 * pitch
    }

    pub fn rich_height(&self, width: f32, runs: &[TextRun], style: TextStyle) -> f32 {
        self.wrap(width, runs, style).len() as f32 * self.line_height(style)
    }

    pub fn paragraph_height(&self, width: f32, text: &str, style: TextStyle) -> f32 {
        self.rich_height(width, &[TextRun::plain(text)], style)
    }

    fn wrap(&self, width: f32, runs: &[TextRun], style: TextStyle) -> Vec<TextRow> {
        let style = self.legible(style);
        let (mut rows, mut row, mut pen) = (Vec::new(), TextRow::default(), 0.);
        for run in runs {
            let style =
                run.accent.map_or(style, |(face, colour)| self.legible(TextStyle { face, colour, ..style }));
            for spaced in run.text.split_inclusive([' ', '\n']) {
                let mut word = spaced.trim_end_matches([' ', '\n']);
                while !word.is_empty() {
                    // A word wider than the paragraph is broken where it must be.
                    let first_letter = word.chars().next().map_or(0, char::len_utf8);
                    let (part, rest) = word.split_at(self.fitting(word, style, width).max(first_letter));
                    let size = self.width(part, style);
                    if pen > 0. && pen + size > width {
                        rows.push(std::mem::take(&mut row));
                        pen = 0.;
                    }
                    row.words.push((part.to_owned(), style, pen));
                    (pen, row.width, word) = (pen + size, pen + size, rest);
                }
                if spaced.ends_with('\n') {
                    rows.push(std::mem::take(&mut row));
                    pen = 0.;
                } else if spaced.ends_with(' ') {
                    pen += self.width(" ", style);
                }
            }
        }
        rows.extend((!row.words.is_empty()).then_some(row));
        rows
    }

    /// How many bytes of `text` fit in `width`.
    fn fitting(&self, text: &str, style: TextStyle, width: f32) -> usize {
        if self.width(text, style) <= width {
            return text.len();
        }
        let mut starts_within = 0usize;
        let place = |_, pen: f32| starts_within += usize::from(pen * style.size <= width);
        self.fonts.lay_out(text, style.face, style.tracking, place);
        text.char_indices().nth(starts_within.saturating_sub(1)).map_or(0, |(end, _)| end)
    }

    #[cfg(test)]
    fn note(&mut self, area: Rect, text: &str, style: TextStyle) {
        let (Rect { x, y, w, h }, scale) = (self.clip, self.scale);
        let clip = rect(x / scale, y / scale, w / scale, h / scale);
        let letters = super::RectExt::centred(area, area.w, style.size * 0.9);
        if self.snap(area).overlaps(&self.clip) {
            self.written.push((letters, text.to_owned()));
        }
        if !self.is_pictorial {
            self.lettering.push(Lettering {
                text: text.to_owned(),
                area: letters,
                style,
                clip,
                is_cut_short: false,
            });
        }
    }

    #[cfg(test)]
    fn note_cut(&mut self, is_cut_short: bool) {
        if let Some(last) = self.lettering.last_mut().filter(|_| !self.is_pictorial) {
            last.is_cut_short |= is_cut_short;
        }
    }

    fn write(&mut self, area: Rect, text: &str, style: TextStyle) {
        let size = style.size * self.scale;
        let baseline = (area.center().y * self.scale + size * 0.36).round();
        #[cfg(test)]
        self.note(area, text, style);
        if self.is_hidden(self.snap(area)) {
            return;
        }
        let mut letters = Vec::new();
        self.fonts.lay_out(text, style.face, style.tracking, |letter, pen| letters.push((letter, pen)));
        // Small letters are placed to a third of a pixel, which keeps their spacing even.
        let steps = if size < 32. { 3. } else { 1. };
        for (letter, pen) in letters {
            let x = ((area.x * self.scale + pen * size) * steps).round() / steps;
            let step = ((x - x.floor()) * steps).round();
            let key = (letter, (size * 4.) as u32, step as u8);
            if let Some(slot) =
                self.atlas.slot(key, Sampling::Exact, || self.fonts.draw(letter, size, step / steps))
            {
                let pixels =
                    Rect { x: x.floor() + slot.origin.x, y: baseline + slot.origin.y, ..slot.texels };
                self.stamp(slot.page, slot.texels, pixels, [style.colour; 2]);
            }
        }
    }
}
