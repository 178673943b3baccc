//! How the event being played moves a piece, and what it sends through the air.

use super::animator::{Act, Animator};
use super::camera::{Camera, middle, reached};
use super::moments::Moment;
use crate::content::{Damage, Motion};
use crate::rules::{Blow, Cause, Delivery, Event, Gait, Piece, Space, Square};
use crate::text;
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::theme::{self, WHITE};
use std::f32::consts::PI;

/// How high a flyer hangs over the square that it has struck, in squares.
const HOVER: f32 = 0.55;

/// Where a piece is just now.
#[derive(Clone)]
pub struct Stance {
    /// The point of the floor beneath it.
    pub at: Vec2,
    pub height: f32,
    pub pose: Pose,
    /// What its limbs are doing and how far along, unless it is idle.
    pub doing: Option<(Motion, f32)>,
    /// What it has turned to face, if anything.
    pub towards: Option<Square>,
    home: Square,
    space: Space,
}

pub fn arch(progress: f32) -> f32 {
    (progress * PI).sin().max(0.)
}

fn eased(progress: f32) -> f32 {
    progress * progress * (3. - 2. * progress)
}

/// Grows a little past full size and settles.
pub fn springing(progress: f32) -> f32 {
    let left = 1. - progress;
    1. - left * left * (2.7 * left - 1.7)
}

pub fn stance(animator: &Animator, piece: &Piece) -> Stance {
    let (home, space) = (piece.at, animator.board.space());
    let mut stance = Stance {
        at: middle(home),
        height: 0.,
        pose: Pose::STANDING,
        doing: None,
        towards: None,
        home,
        space,
    };
    if let Some((_, over)) = animator.aloft.filter(|&(home, _)| home == piece.at && !animator.sparks.calm) {
        (stance.at, stance.height, stance.towards) = (stance.place(over), HOVER, Some(over));
        stance.doing = Some((Motion::Fly, 0.));
    }
    match animator.now() {
        // A rider stays in place while its mount falls from under it.
        Some((Act::Event(Event::Died { who, .. }), _)) if who != piece.who() => {}
        Some((Act::Event(Event::Died { at, .. }), progress)) if at == piece.at && animator.sparks.calm => {
            stance.pose = stance.pose.faded(1. - progress);
        }
        _ if animator.sparks.calm => {}
        Some((Act::Return { to }, progress)) if to == piece.at => stance.fly(to, progress, 0.),
        Some((Act::Event(event), progress)) => match Moment::of(&event, animator.board.ruleset()) {
            Some(moment) if matches!(event, Event::Died { at, .. } if at == home) => {
                stance.suffer(moment, progress)
            }
            _ => stance.play(piece.at, event, progress),
        },
        _ => {}
    }
    stance
}

/// Missiles, bolts and the light of a spell on its way.
pub fn draw_flights(animator: &Animator, ui: &mut Ui, camera: &Camera) {
    let Some((Act::Event(event), progress)) = animator.now() else { return };
    match event {
        Event::Shot { from, to, missile, .. } => {
            let ([from, to], colour) = (chests(camera, from, to), theme::damage(missile.damage()));
            if animator.sparks.calm {
                return ui.line(from, to, 3., colour.faded(0.7));
            }
            // The bow is drawn for the first half.
            let Some(progress) = Some(progress * 2. - 1.).filter(|&flown| flown >= 0.) else { return };
            let lob = if missile.damage() == Damage::Physical { 0.14 } else { 0.03 } * from.distance(to);
            let point = |progress: f32| from.lerp(to, progress) - Vec2::Y * lob * arch(progress);
            for back in (0..6u8).map(f32::from).filter(|back| back * 0.05 < progress) {
                let strength = if missile.damage() == Damage::Physical { 0.15 } else { 0.6 };
                ui.glow(
                    point(progress - back * 0.05),
                    camera.tile * (0.7 - back * 0.09),
                    colour.faded(strength),
                );
            }
            let way = point(progress + 0.01) - point(progress);
            let sprite = format!("missile_{}", text::spelling(missile));
            let area = Rect::around(point(progress), camera.tile * 0.85, camera.tile * 0.85);
            ui.posed(sprite.as_str(), area, Pose { angle: way.y.atan2(way.x), ..Pose::STILL });
        }
        Event::Cast { from, to, spell, worked, .. } if !animator.sparks.calm => {
            let colour = theme::alignment(animator.board.ruleset()[spell].alignment);
            let feet = camera.point(middle(from) + Vec2::Y * 0.25);
            ui.ring(
                feet,
                vec2(0.75, 0.34) * camera.tile * eased(progress).sqrt(),
                3.,
                colour.faded(arch(progress)),
            );
            if let Some(to) = to.filter(|_| worked && progress > 0.45) {
                let [from, to] = chests(camera, from, to);
                let at = from.lerp(to, eased((progress - 0.45) / 0.55));
                ui.glow(at, camera.tile * 0.7, colour);
                ui.spark(at, camera.tile * 0.26, WHITE);
            }
        }
        Event::Struck { strike, .. } => {
            draw_blow(ui, camera, strike.blow, if animator.sparks.calm { 0.5 } else { progress })
        }
        _ => {}
    }
}

/// The two ends, on the screen, of the shortest way through the air.
fn chests(camera: &Camera, from: Square, to: Square) -> [Vec2; 2] {
    [middle(from), reached(camera.space(), from, to)].map(|at| camera.point(at - Vec2::Y * 0.15))
}

impl Stance {
    /// Whether it is on its own square, or only leaning out of it.
    pub fn is_home(&self) -> bool {
        self.at.distance(middle(self.home)) < 0.3
    }

    /// Where a square is, by the shortest way from the piece's own.
    fn place(&self, at: Square) -> Vec2 {
        reached(self.space, self.home, at)
    }

    fn fly(&mut self, to: Square, progress: f32, end_height: f32) {
        let arc = (self.at.distance(self.place(to)) * 0.25).min(1.1);
        self.at = self.at.lerp(self.place(to), eased(progress));
        self.height += (end_height - self.height) * progress + arc * arch(progress);
        (self.towards, self.doing) = (Some(to), Some((Motion::Fly, progress * 2.5)));
    }

    fn suffer(&mut self, moment: Moment, progress: f32) {
        let (building, broken) = ((progress * 2.).min(1.), (progress * 2. - 1.).max(0.));
        match moment {
            Moment::Unmasking => {
                self.pose = Pose::STANDING.faded(1. - broken * 4.);
                (self.pose.stretch, self.pose.flash) =
                    (Vec2::splat(1. + broken), theme::MAGIC.faded(building));
            }
            Moment::WizardsDeath => {
                self.height = 0.4 * eased(building) * (1. - broken * 3.).max(0.);
                self.at.x += 0.04 * (progress * 90.).sin() * building * (1. - broken * 9.).max(0.);
                self.pose = Pose::STANDING.faded(2. - broken * 2.);
                self.pose.angle = -1.4 * eased((broken * 2.5).min(1.));
                self.pose.flash = WHITE.faded(building * building - broken * 3.);
                self.doing = Some((Motion::Fall, broken * 2.5));
            }
        }
    }

    fn play(&mut self, home: Square, event: Event, progress: f32) {
        match event {
            Event::Moved { from, to, gait, .. } if from == home => match gait {
                Gait::Step => {
                    self.at = self.at.lerp(self.place(to), progress);
                    (self.height, self.towards) = (0.08 * arch(progress), Some(to));
                    // Each step is half of a stride.
                    let is_odd = (if from.x == to.x { from.y } else { from.x }) % 2 == 1;
                    self.doing = Some((Motion::Walk, (progress + f32::from(is_odd)) / 2.));
                }
                Gait::Thrust => {
                    self.at = self.at.lerp(self.place(to), progress);
                    self.pose.angle = -0.3;
                }
                Gait::Flight => self.fly(to, progress, 0.),
                Gait::Magic => {
                    self.at = middle(if progress < 0.5 { from } else { to });
                    self.pose.stretch = vec2(1. - arch(progress), 1. + arch(progress) * 0.7);
                }
            },
            Event::Mounted { from, to, .. } if from == home => {
                self.at = self.at.lerp(self.place(to), progress);
                self.height = 0.3 * progress + 0.3 * arch(progress);
            }
            Event::Ability { at, .. } if at == home => self.pose.flash = WHITE.faded(0.5 * arch(progress)),
            Event::Held { at, held: true, .. } if at == home => {
                self.pose.angle = 0.15 * (progress * 6. * PI).sin()
            }
            Event::Cast { from, to, .. } if from == home => {
                (self.height, self.towards) = (0.1 * arch(progress), to);
                self.pose.flash = WHITE.faded(0.35 * arch(progress));
                self.doing = Some((Motion::Cast, progress));
            }
            Event::Shot { from, to, .. } if from == home => {
                self.at -= (self.place(to) - self.at).normalize_or_zero() * 0.08 * arch(progress);
                (self.towards, self.doing) = (Some(to), Some((Motion::Shoot, progress)));
            }
            Event::Struck { strike, hit } => self.fight(home, strike.blow, hit, progress),
            Event::Appeared { at, .. } if at == home => {
                self.pose.stretch = Vec2::splat(springing(progress));
                self.pose.flash = WHITE.faded(1. - progress);
            }
            Event::Changed { at, .. } | Event::Converted { at, .. } | Event::Proven { at, .. }
                if at == home =>
            {
                self.pose.flash = WHITE.faded(0.7 * arch(progress));
            }
            Event::Died { at, cause, illusion, .. } if at == home => {
                self.pose = self.pose.faded(1. - progress * progress);
                self.doing = Some((Motion::Fall, progress * 1.6));
                match cause {
                    _ if illusion => {
                        self.pose = Pose {
                            stretch: Vec2::splat(1. + progress.sqrt()),
                            ..Pose::STILL.faded(1. - progress * 2.)
                        }
                    }
                    // It dwindles where it stands, since sinking would take it over the floor in front.
                    Cause::Fell => {
                        (self.pose.stretch, self.pose.angle) = (Vec2::splat(1. - 0.8 * progress), progress)
                    }
                    Cause::Vanished => self.pose.stretch = vec2(1. - progress, 1. + progress),
                    _ => {
                        (self.pose.angle, self.pose.flash) =
                            (-1.2 * eased(progress), WHITE.faded(1. - progress))
                    }
                }
            }
            _ => {}
        }
    }

    fn fight(&mut self, home: Square, blow: Blow, hit: bool, progress: f32) {
        let way = reached(self.space, blow.from, blow.at) - middle(blow.from);
        match blow.delivery {
            Delivery::Hand if blow.from == home => {
                self.at += way * 0.5 * arch(progress).powi(3);
                (self.towards, self.doing) = (Some(blow.at), Some((Motion::Strike, progress + 0.1)));
            }
            Delivery::Dive if blow.from == home => self.fly(blow.at, (progress * 1.7).min(1.), HOVER),
            _ if blow.at == home && hit => {
                self.pose.flash = WHITE.faded(progress * 2. - 1.);
                self.doing = (progress > 0.5).then_some((Motion::Fall, 0.));
            }
            _ if blow.at == home => self.at += way.normalize_or_zero() * 0.14 * arch(progress),
            _ => {}
        }
    }
}

fn draw_blow(ui: &mut Ui, camera: &Camera, blow: Blow, progress: f32) {
    let [from, to] = chests(camera, blow.from, blow.at);
    let (tile, colour) = (camera.tile, theme::damage(blow.damage).faded(arch(progress) * 1.5));
    match (blow.delivery, blow.damage) {
        (Delivery::Missile(_) | Delivery::Blast, _) => {}
        (Delivery::Spell, Damage::Lightning) => {
            // Each joint is turned so far from the last that the bolt zigzags.
            let jag = |joint: u8| {
                (f32::from(joint) * 2.4 + (progress * 6.).floor() * 4.1).sin() * arch(f32::from(joint) / 9.)
            };
            let joint = |joint| {
                from.lerp(to, f32::from(joint) / 9.)
                    + (to - from).normalize_or_zero().perp() * jag(joint) * tile * 0.35
            };
            for index in 0..9 {
                ui.glow(joint(index), tile * 0.7, colour.faded(0.5));
                ui.line(joint(index), joint(index + 1), 6., colour);
                ui.line(joint(index), joint(index + 1), 2.5, WHITE.faded(colour.a));
            }
        }
        (Delivery::Spell, Damage::Holy) => {
            let beam = Rect::new(to.x - tile * 0.3, to.y - tile * 2.6, tile * 0.6, tile * 3.);
            ui.fade_down(beam, colour.faded(0.), colour.faded(0.8));
            ui.fade_down(beam.inset(tile * 0.2, 0.), WHITE.faded(0.), WHITE.faded(colour.a));
            ui.glow(to, tile * 1.3, colour);
        }
        (Delivery::Spell, _) => {
            for wave in [0., 0.33, 0.66] {
                ui.ring(to, Vec2::splat(tile * (1. - (progress + wave).fract())), 3., colour);
            }
        }
        (Delivery::Trap, _) => {
            let jaws =
                Pose { stretch: vec2(1. - 0.4 * progress, 1. + progress), ..Pose::STILL.faded(colour.a) };
            ui.posed("trap", Rect::around(to + Vec2::Y * tile * 0.2, tile, tile), jaws)
        }
        (Delivery::Fire, _) => {
            ui.posed("fire", Rect::around(from.lerp(to, progress), tile, tile), Pose::STILL.faded(colour.a))
        }
        (delivery, _) => {
            let edge: Color = if delivery == Delivery::Mirkwood { theme::VENOM } else { WHITE };
            let (slash, strength) = (vec2(0.42, -0.42) * tile, arch(progress).powi(4));
            ui.polygon(
                &[to - slash, to - slash.perp() * 0.12, to + slash, to + slash.perp() * 0.12],
                edge.faded(strength),
            );
        }
    }
}
