//! Sparks, smoke, rings and words that rise from the arena. They have dice of their own.

use super::camera::Camera;
use crate::chance::{Chance, Dice, Stream};
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::theme;
use std::f32::consts::TAU;

/// Enough for any one spell; a burning arena must not slow the frame.
const MOST: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum SparkKind {
    /// Stars that fly outwards.
    Stars,
    /// Stars that drift up.
    Motes,
    Smoke,
    /// Chips that are thrown up and fall.
    Debris,
    Ring,
    Flash,
}

/// Places and sizes are in squares, and times in seconds.
struct Spark {
    kind: SparkKind,
    at: Vec2,
    velocity: Vec2,
    size: f32,
    colour: Color,
    age: f32,
    life: f32,
}

struct Word {
    text: String,
    size: f32,
    at: Vec2,
    colour: Color,
    age: f32,
}

const WORD_LIFE: f32 = 1.2;
const MOST_WORDS: usize = 24;

pub struct Sparks {
    sparks: Vec<Spark>,
    words: Vec<Word>,
    dice: Dice,
    /// With reduced motion there are only words, and they stay still.
    pub calm: bool,
}

impl Sparks {
    pub fn new() -> Sparks {
        Sparks { sparks: Vec::new(), words: Vec::new(), dice: Dice::new(0, Stream::Show), calm: false }
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.dice.pick(1000) as f32 / 1000.
    }

    pub fn burst(&mut self, kind: SparkKind, at: Vec2, colour: Color, count: usize) {
        for _ in 0..if self.calm { 0 } else { count.min(MOST - self.sparks.len()) } {
            let way = Vec2::from_angle(self.between(0., TAU)) * self.between(0.3, 1.);
            let (start, velocity, size, life) = match kind {
                SparkKind::Stars => (way * 0.1, way * 2.6, self.between(0.07, 0.17), self.between(0.35, 0.7)),
                SparkKind::Motes => (
                    way * 0.45,
                    vec2(0., -self.between(0.6, 1.6)),
                    self.between(0.06, 0.14),
                    self.between(0.5, 1.),
                ),
                SparkKind::Smoke => {
                    (way * 0.25, way * 0.6 - Vec2::Y * 0.5, self.between(0.3, 0.5), self.between(0.5, 0.9))
                }
                SparkKind::Debris => {
                    (way * 0.25, way * 2. - Vec2::Y * 2.2, self.between(0.04, 0.1), self.between(0.45, 0.75))
                }
                SparkKind::Ring | SparkKind::Flash => (Vec2::ZERO, Vec2::ZERO, 1.1, 0.45),
            };
            self.sparks.push(Spark { kind, at: at + start, velocity, size, colour, age: 0., life });
        }
    }

    /// A word over `at`, above any that is already there.
    pub fn say(&mut self, at: Vec2, text: impl Into<String>, colour: Color) {
        self.write(at, text.into(), colour, 17.);
    }

    /// A number, larger than a word.
    pub fn count(&mut self, at: Vec2, change: i32, colour: Color) {
        self.write(at, format!("{change:+}").replace('-', "−"), colour, 24.);
    }

    fn write(&mut self, at: Vec2, text: String, colour: Color, size: f32) {
        self.words.retain(|word| word.at.distance(at) > 1.2 || word.age < 0.25);
        self.words.drain(..self.words.len().saturating_sub(MOST_WORDS - 1));
        let below = self.words.iter().filter(|word| word.at.distance(at) <= 1.2).count();
        self.words.push(Word { text, size, at: at - Vec2::Y * 0.42 * below as f32, colour, age: 0. });
    }

    /// Says whether anything is still moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.sparks.retain_mut(|spark| {
            spark.at += spark.velocity * seconds;
            match spark.kind {
                SparkKind::Debris => spark.velocity.y += 9. * seconds,
                SparkKind::Stars | SparkKind::Smoke => spark.velocity *= (-2.5 * seconds).exp(),
                _ => {}
            }
            spark.age += seconds;
            spark.age < spark.life
        });
        self.words.retain_mut(|word| {
            word.age += seconds;
            word.age < WORD_LIFE
        });
        !(self.sparks.is_empty() && self.words.is_empty())
    }

    pub fn draw(&self, ui: &mut Ui, camera: &Camera) {
        for spark in self.sparks.iter().filter(|spark| camera.shows(spark.at)) {
            let (at, size, spent) =
                (camera.point(spark.at), spark.size * camera.tile, spark.age / spark.life);
            let colour = spark.colour.faded((1. - spent) * 1.6);
            match spark.kind {
                SparkKind::Stars | SparkKind::Motes => ui.spark(at, size * (1.3 - spent * 0.7), colour),
                SparkKind::Smoke => ui.puff(at, size * (0.7 + spent), colour.faded(0.7)),
                SparkKind::Debris => {
                    ui.diamond(at, vec2(size, size * (0.4 + (spark.age * 14.).sin().abs() * 0.6)), colour)
                }
                SparkKind::Ring => {
                    ui.ring(at, vec2(1., 0.75) * size * spent.sqrt(), camera.tile * 0.07, colour)
                }
                SparkKind::Flash => ui.glow(at, size * 1.4, spark.colour.faded(1. - spent)),
            }
        }
    }

    pub fn draw_words(&self, ui: &mut Ui, camera: &Camera) {
        for word in &self.words {
            let spent = word.age / WORD_LIFE;
            let rise = 0.75 + if self.calm { 0.15 } else { 0.45 * spent.sqrt() };
            let opacity = ((1. - spent) * 4.).min(1.);
            let style = theme::LABEL.size(word.size).colour(word.colour.faded(opacity)).centre();
            let area = Rect::around(
                camera.point(camera.clearest(word.at) - Vec2::Y * rise),
                ui.width(&word.text, style) + 8.,
                word.size + 5.,
            );
            ui.rimmed(camera.kept_in_view(area), &word.text, style, theme::INK.faded(opacity * opacity));
        }
    }
}
