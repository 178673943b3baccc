//! The sound, sparks and words that go with each event.

use super::camera::middle;
use super::chief;
use super::sparks::Kind::{self, Debris, Flash, Motes, Ring, Smoke, Stars};
use super::stage::{Act, Stage};
use crate::content::{Damage, Effect, Mark, MissileKind, Spell, Status, Terrain};
use crate::rules::{
    Body, Cause, Delivery, Event, Feature, Gait, Ground, Reason, Square, Stats, Strike, Victim,
};
use crate::sound::Sound;
use crate::text;
use crate::ui::paint::{Color, Vec2};
use crate::ui::theme::{self, CREAM, CRYSTAL, EMBER, GOLD, GOOD, MAGIC, MUTED, VENOM, WARNING};

const LEAVES: Color = Color::from_hex(0x6fb055);
const STONE: Color = Color::from_hex(0x918a9e);
const SILK: Color = Color::from_hex(0xe6e2f2);
const SOOT: Color = Color::from_hex(0x55506a);

impl Stage {
    fn show(&mut self, at: Square, colour: Color, kinds: &[(Kind, usize)]) {
        kinds.iter().for_each(|&(kind, count)| self.sparks.burst(kind, middle(at), colour, count));
    }

    fn effect(&mut self, sound: Sound, at: Square, colour: Color, kinds: &[(Kind, usize)]) {
        self.sounds.push(sound);
        self.show(at, colour, kinds);
    }

    /// As an event begins.
    pub(super) fn open(&mut self, event: Event) {
        match event {
            Event::Turn { .. } => self.sounds.push(Sound::Turn),
            Event::Moved { gait: Gait::Step, to, .. } if self.board.tiles()[to].is_shut_door() => {
                self.sounds.push(Sound::Door)
            }
            Event::Moved { gait: Gait::Step, .. } => self.sounds.push(Sound::Step),
            Event::Moved { gait: Gait::Flight, from, .. } => {
                self.effect(Sound::Flight, from, MUTED, &[(Smoke, 3)])
            }
            Event::Moved { gait: Gait::Magic, from, to, .. } => {
                self.effect(Sound::Teleport, from, MAGIC, &[(Motes, 14), (Ring, 1)]);
                self.show(to, MAGIC, &[(Motes, 14), (Flash, 1)]);
            }
            Event::Moved { gait: Gait::Thrust, from, .. } => {
                self.effect(Sound::Slide, from, STONE, &[(Smoke, 3)])
            }
            Event::Exploded { at } => {
                self.show(at, CRYSTAL, &[(Debris, 10), (Stars, 8)]);
                self.quake(Sound::Blast, 0.13);
            }
            Event::Restored { at, spell, .. } => {
                self.effect(Sound::Restore, at, GOOD, &[(Ring, 1), (Flash, 1), (Motes, 30)]);
                self.show(at, GOLD, &[(Stars, 14)]);
                self.sparks.say(middle(at), format!("Recalls {}", self.board.ruleset[spell].name), GOOD);
            }
            Event::Cast { from, spell, .. } => {
                let colour = theme::alignment(self.board.ruleset[spell].alignment);
                self.effect(Sound::Cast, from, colour, &[(Motes, 12), (Flash, 1)]);
            }
            Event::Shot { missile, .. } => self.sounds.push(missile_sound(missile)),
            Event::Struck { strike, .. } => self.sounds.extend(swing_sound(&strike)),
            Event::Appeared { who, at, .. } => {
                let colour = theme::alignment(self.board.ruleset[who.creature].alignment);
                self.effect(Sound::Summon, at, colour, &[(Ring, 1), (Flash, 1), (Motes, 18)]);
            }
            Event::Died { who, at, cause, illusion } => {
                self.die(at, cause, illusion, self.board.ruleset[who.creature].wizard)
            }
            Event::Hurt { at, amount, critical, now, .. } => self.hurt(at, amount, critical, now),
            Event::Healed { at, amount, .. } => {
                self.effect(Sound::Heal, at, VENOM, &[(Motes, 16), (Ring, 1)]);
                self.sparks.count(middle(at), amount.into(), VENOM);
            }
            Event::Guarded { at, half, .. } => {
                self.effect(Sound::Guard, at, theme::SKY, &[(Ring, 1)]);
                self.sparks.say(middle(at), format!("Guards {}", text::height(half)), theme::SKY);
            }
            Event::Changed { at, was, now, .. } => self.change(at, was, now),
            Event::Converted { at, .. } => {
                self.effect(Sound::Convert, at, theme::EVIL, &[(Ring, 1), (Stars, 16)]);
                self.sparks.say(middle(at), "Changes sides!", theme::EVIL);
            }
            Event::Resisted { at, .. } => {
                self.sounds.push(Sound::Miss);
                self.sparks.say(middle(at), "Resists", CREAM);
            }
            Event::Proven { at, .. } => {
                self.effect(Sound::Proven, at, GOOD, &[(Ring, 1), (Flash, 1)]);
                self.sparks.say(middle(at), "Real", GOOD);
            }
            Event::Magical { at, magical: true } => self.effect(Sound::Boon, at, MAGIC, &[(Motes, 12)]),
            Event::Marked { at, mark: Mark { status: Some(status), .. }, .. } => {
                let Status { name, harmful, .. } = self.board.ruleset[status].clone();
                let (sound, colour) = if harmful { (Sound::Venom, WARNING) } else { (Sound::Boon, GOLD) };
                self.effect(sound, at, colour, &[(Motes, 14), (Ring, 1)]);
                self.sparks.say(middle(at), name, colour);
            }
            Event::Unmarked { at, .. } | Event::Unequipped { at, .. } => self.show(at, MUTED, &[(Smoke, 3)]),
            Event::Saved { at, immune, .. } => {
                self.sounds.push(Sound::Miss);
                self.sparks.say(middle(at), if immune { "Immune" } else { "Resists" }, CREAM);
            }
            Event::Equipped { at, gear, .. } => {
                self.effect(Sound::Boon, at, GOLD, &[(Stars, 10)]);
                self.sparks.say(middle(at), self.board.ruleset[gear.item].name.clone(), GOLD);
            }
            Event::Strained { at, was, now, .. } if now > was => {
                self.effect(Sound::Guard, at, CRYSTAL, &[(Debris, 10), (Flash, 1)]);
                self.sparks.say(middle(at), "Orb strained", WARNING);
            }
            Event::Strained { at, was, now, .. } if now < was => {
                self.effect(Sound::Heal, at, GOOD, &[(Motes, 12), (Ring, 1)]);
                self.sparks.say(middle(at), "Orb mends", GOOD);
            }
            Event::Ground { at, was, now } => self.reshape(at, was, now),
            Event::Feature { at, was, now } => self.replace(at, was, now),
            Event::Shade { at, now: None, .. } => {
                self.effect(Sound::Dispel, at, GOOD, &[(Motes, 10), (Smoke, 3)])
            }
            Event::RingMarked => self.quake(Sound::Warning, 0.08),
            Event::RingFell { .. } => self.quake(Sound::Collapse, 0.2),
            Event::Over { winners } => {
                for at in
                    winners.iter().filter_map(|side| Some(chief(&self.board, side)?.at)).collect::<Vec<_>>()
                {
                    self.show(at, GOLD, &[(Ring, 1), (Flash, 1), (Stars, 50), (Motes, 30)]);
                }
            }
            _ => {}
        }
    }

    /// Half-way through, when a blow lands or a spell takes hold.
    pub(super) fn peak(&mut self, act: Act) {
        match act {
            Act::Event(Event::Cast { from, worked: false, .. }) => {
                self.effect(Sound::Fizzle, from, SOOT, &[(Smoke, 9)]);
                self.sparks.say(middle(from), "Fizzles", MUTED);
            }
            Act::Event(Event::Cast { from, spell, to, .. }) => {
                let ruleset = self.board.ruleset.clone();
                let spell = &ruleset[spell];
                if let Some(&caster) = self.board.piece_at(from).filter(|_| spell.target.area.is_some()) {
                    for at in self.board.area(spell, &caster, to.unwrap_or(from)) {
                        let (kind, colour) = if shakes(spell) {
                            (Debris, STONE)
                        } else {
                            (Motes, theme::alignment(spell.alignment))
                        };
                        self.show(at, colour, &[(kind, 3)]);
                    }
                }
                if shakes(spell) {
                    self.quake(Sound::Quake, 0.22);
                }
            }
            // The explosion says it all.
            Act::Event(Event::Struck { strike, .. }) if strike.victim == Victim::Crystal => {}
            Act::Event(Event::Struck { strike, hit: true }) => {
                self.effect(
                    Sound::Hit,
                    strike.blow.at,
                    theme::damage(strike.blow.damage),
                    &[(Stars, 16), (Flash, 1)],
                );
                self.tremor = self.tremor.max(0.05);
            }
            Act::Event(Event::Struck { strike, .. }) => {
                self.effect(Sound::Miss, strike.blow.at, theme::damage(strike.blow.damage), &[(Stars, 4)]);
                let word = if strike.reasons.contains(Reason::Immune) { "Immune" } else { "Miss" };
                self.sparks.say(middle(strike.blow.at), word, CREAM);
            }
            Act::Event(Event::Over { .. }) => {
                let tiles = self.board.tiles();
                let size = Vec2::new(tiles.width().into(), tiles.height().into());
                for colour in [GOLD, GOOD, MAGIC, EMBER, CREAM, VENOM] {
                    let at = size * Vec2::new(self.sparks.between(0.1, 0.9), self.sparks.between(0.1, 0.9));
                    [(Stars, 36), (Flash, 1), (Ring, 1)]
                        .into_iter()
                        .for_each(|(kind, count)| self.sparks.burst(kind, at, colour, count));
                }
            }
            _ => {}
        }
    }

    fn quake(&mut self, sound: Sound, tremor: f32) {
        self.sounds.push(sound);
        self.tremor = tremor;
    }

    fn hurt(&mut self, at: Square, amount: u16, critical: bool, now: Body) {
        self.sparks.count(middle(at), -i32::from(amount), if critical { GOLD } else { WARNING });
        if critical {
            self.show(at, GOLD, &[(Stars, 26), (Ring, 1)]);
            self.quake(Sound::Critical, 0.12);
            self.sparks.say(middle(at), "Critical!", GOLD);
        }
        if now.dying.is_some() {
            self.sounds.push(Sound::Dying);
            self.sparks.say(middle(at), "Dying!", WARNING);
        }
    }

    fn die(&mut self, at: Square, cause: Cause, illusion: bool, wizard: bool) {
        if illusion {
            self.effect(Sound::Pop, at, MAGIC, &[(Ring, 1), (Stars, 28), (Flash, 1)]);
            self.sparks.say(middle(at), "Illusion!", MAGIC);
        } else if wizard {
            self.show(at, WARNING, &[(Ring, 1), (Flash, 1), (Stars, 60), (Smoke, 10)]);
            self.quake(Sound::WizardDeath, 0.16);
        } else if cause == Cause::Vanished {
            self.effect(Sound::Dispel, at, MUTED, &[(Smoke, 6), (Motes, 6)]);
        } else {
            self.effect(Sound::Death, at, SOOT, &[(Smoke, 6)]);
        }
    }

    fn change(&mut self, at: Square, was: Stats, now: Stats) {
        let numbers = [
            ("attack", was.attack, now.attack),
            ("defence", was.defence, now.defence),
            ("moves", was.moves, now.moves),
        ];
        let lost = numbers.iter().any(|(_, was, now)| now < was) || !now.traits.is_superset(was.traits);
        let (sound, colour) = if lost { (Sound::Dispel, MUTED) } else { (Sound::Boon, GOLD) };
        self.effect(sound, at, colour, &[(Motes, 18), (Ring, 1)]);
        for (name, was, now) in numbers.into_iter().filter(|(_, was, now)| was != now) {
            self.sparks.say(middle(at), format!("{:+} {name}", i16::from(now) - i16::from(was)), colour);
        }
        for gained in now.traits - was.traits {
            self.sparks.say(middle(at), text::label(gained), colour);
        }
    }

    fn reshape(&mut self, at: Square, was: Ground, now: Ground) {
        match (was, now) {
            (Ground::Web, Ground::Fire { .. }) => {
                self.effect(Sound::Ignite, at, EMBER, &[(Motes, 16), (Stars, 8), (Flash, 1)]);
                self.show(at, SOOT, &[(Smoke, 3)]);
            }
            (_, Ground::Web) => self.effect(Sound::Spin, at, SILK, &[(Stars, 5)]),
            (Ground::Web, Ground::Floor) => self.effect(Sound::Tear, at, SILK, &[(Debris, 12), (Smoke, 2)]),
            (_, Ground::Fire { .. }) => self.effect(Sound::Ignite, at, EMBER, &[(Motes, 6), (Flash, 1)]),
            (_, Ground::Chasm) => self.effect(Sound::Collapse, at, STONE, &[(Smoke, 4), (Debris, 8)]),
            (Ground::Trap, _) => self.show(at, STONE, &[(Debris, 8)]),
            (_, Ground::Wall | Ground::Door | Ground::Trap) => {
                self.effect(Sound::Build, at, STONE, &[(Smoke, 4), (Debris, 5)])
            }
            (Ground::Wall, _) => self.effect(Sound::Shatter, at, STONE, &[(Smoke, 5), (Debris, 14)]),
            (Ground::Fire { .. }, _) => self.effect(Sound::Douse, at, SOOT, &[(Smoke, 4)]),
            (_, Ground::Grass) => self.effect(Sound::Grow, at, LEAVES, &[(Debris, 3)]),
            _ => {}
        }
    }

    fn replace(&mut self, at: Square, was: Option<Feature>, now: Option<Feature>) {
        match (was, now) {
            (_, Some(Feature::Tree { .. })) => self.effect(Sound::Grow, at, LEAVES, &[(Debris, 8)]),
            (_, Some(Feature::Mirkwood { .. })) => {
                self.effect(Sound::Grow, at, VENOM, &[(Motes, 10), (Ring, 1)])
            }
            (_, Some(Feature::Orb { .. })) => self.effect(Sound::Boon, at, GOOD, &[(Motes, 10), (Ring, 1)]),
            (Some(Feature::Orb { .. }), None) => {
                self.effect(Sound::Shatter, at, GOOD, &[(Debris, 26), (Flash, 1)])
            }
            (Some(Feature::Tree { .. }), None) => {
                self.effect(Sound::Fell, at, LEAVES, &[(Debris, 26), (Smoke, 4)])
            }
            (Some(Feature::Mirkwood { .. }), None) => {
                self.effect(Sound::Fell, at, MAGIC, &[(Debris, 26), (Smoke, 4)])
            }
            (_, Some(Feature::Crystal)) => self.effect(Sound::Boon, at, CRYSTAL, &[(Motes, 10)]),
            (Some(Feature::Crystal), None) if self.blast(at).is_some() => {}
            (Some(Feature::Crystal), None) => {
                self.effect(Sound::Shatter, at, CRYSTAL, &[(Debris, 26), (Flash, 1)])
            }
            (None, None) => {}
        }
    }
}

/// Whether the spell knocks solid things down.
fn shakes(spell: &Spell) -> bool {
    let solid = Terrain::Wall | Terrain::Orb;
    spell
        .effects
        .iter()
        .any(|effect| matches!(effect, Effect::Terrain { clear, .. } if !clear.is_disjoint(solid)))
}

fn missile_sound(missile: MissileKind) -> Sound {
    match missile {
        MissileKind::Arrow => Sound::Arrow,
        MissileKind::Fireball => Sound::Fireball,
        MissileKind::PsychicRay | MissileKind::Wisp => Sound::Ray,
        MissileKind::Boulder => Sound::Boulder,
        MissileKind::Venom => Sound::Venom,
        MissileKind::Lightning => Sound::Lightning,
    }
}

/// A missile or a blast has been heard already.
fn swing_sound(strike: &Strike) -> Option<Sound> {
    Some(match (strike.blow.delivery, strike.blow.damage) {
        (Delivery::Missile(_) | Delivery::Blast, _) => return None,
        (Delivery::Dive, _) => Sound::Flight,
        (Delivery::Trap, _) => Sound::Trap,
        (_, Damage::Physical) => Sound::Swing,
        (_, Damage::Fire) => Sound::Ignite,
        (_, Damage::Lightning) => Sound::Lightning,
        (_, Damage::Poison) => Sound::Venom,
        (_, Damage::Psychic | Damage::Holy) => Sound::Ray,
    })
}
