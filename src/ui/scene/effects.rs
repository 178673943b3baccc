//! The sound, sparks and words that go with each event.

use super::animator::{Act, Animator};
use super::camera::middle;
use super::chief;
use super::moments::Moment;
use super::sparks::SparkKind::{self, Debris, Flash, Motes, Ring, Smoke, Stars};
use crate::content::{
    Ability, Damage, Effect, Mark, MissileKind, ScriptStep, Spell, Status, Terrain, Verdict,
};
use crate::rules::{
    Body, Cause, Delivery, Event, Feature, Gait, Ground, Reason, Square, Stats, Strike, Victim, spells,
};
use crate::sound::Sound;
use crate::text;
use crate::ui::paint::{Color, Vec2};
use crate::ui::theme::{self, CREAM, CRYSTAL, EMBER, GOLD, GOOD, MAGIC, MUTED, VENOM, WARNING};

const LEAVES: Color = Color::from_hex(0x6fb055);
const STONE: Color = Color::from_hex(0x918a9e);
const SILK: Color = Color::from_hex(0xe6e2f2);
const SOOT: Color = Color::from_hex(0x55506a);

fn show(animator: &mut Animator, at: Square, colour: Color, kinds: &[(SparkKind, usize)]) {
    kinds.iter().for_each(|&(kind, count)| animator.sparks.burst(kind, middle(at), colour, count));
}

fn effect(animator: &mut Animator, sound: Sound, at: Square, colour: Color, kinds: &[(SparkKind, usize)]) {
    animator.sounds.push(sound);
    show(animator, at, colour, kinds);
}

/// As an event begins.
pub(super) fn open(animator: &mut Animator, event: Event) {
    match event {
        Event::Turn { .. } => animator.sounds.push(Sound::Turn),
        Event::Moved { gait: Gait::Step, to, .. } if animator.board.tiles()[to].is_shut_door() => {
            animator.sounds.push(Sound::Door)
        }
        Event::Moved { gait: Gait::Step, .. } => animator.sounds.push(Sound::Step),
        Event::Moved { gait: Gait::Flight, from, .. } => {
            effect(animator, Sound::Flight, from, MUTED, &[(Smoke, 3)])
        }
        Event::Moved { gait: Gait::Magic, from, to, .. } => {
            effect(animator, Sound::Teleport, from, MAGIC, &[(Motes, 14), (Ring, 1)]);
            show(animator, to, MAGIC, &[(Motes, 14), (Flash, 1)]);
        }
        Event::Moved { gait: Gait::Thrust, from, .. } => {
            effect(animator, Sound::Slide, from, STONE, &[(Smoke, 3)])
        }
        Event::Mounted { to, .. } | Event::Dismounted { to, .. } => {
            effect(animator, Sound::Step, to, MUTED, &[(Smoke, 3)])
        }
        Event::Held { at, held: true, .. } => {
            effect(animator, Sound::Guard, at, WARNING, &[(Ring, 1)]);
            animator.sparks.say(middle(at), "Held!", WARNING);
        }
        Event::Held { at, .. } => animator.sparks.say(middle(at), "Breaks away", CREAM),
        Event::Ability { ability, at, .. } => {
            let Ability { name, effects, .. } = animator.board.ruleset()[ability].clone();
            match effects.iter().any(|effect| matches!(effect, Effect::Strike { .. })) {
                true => effect(animator, Sound::Swing, at, EMBER, &[(Ring, 1), (Flash, 1), (Stars, 14)]),
                false => show(animator, at, GOLD, &[(Ring, 1), (Motes, 10)]),
            }
            name.into_iter().for_each(|name| animator.sparks.say(middle(at), name, GOLD));
        }
        Event::Exploded { at } => {
            show(animator, at, CRYSTAL, &[(Debris, 10), (Stars, 8)]);
            quake(animator, Sound::Blast, 0.13);
        }
        Event::Restored { at, spell, .. } => {
            effect(animator, Sound::Restore, at, GOOD, &[(Ring, 1), (Flash, 1), (Motes, 30)]);
            show(animator, at, GOLD, &[(Stars, 14)]);
            animator.sparks.say(
                middle(at),
                format!("Recalls {}", animator.board.ruleset()[spell].name),
                GOOD,
            );
        }
        Event::Cast { from, spell, .. } => {
            let colour = theme::alignment(animator.board.ruleset()[spell].alignment);
            effect(animator, Sound::Cast, from, colour, &[(Motes, 12), (Flash, 1)]);
        }

        Event::Struck { strike, .. } => animator.sounds.extend(swing_sound(&strike)),
        Event::Appeared { who, at, .. } => {
            let colour = theme::alignment(animator.board.ruleset()[who.creature].alignment);
            effect(animator, Sound::Summon, at, colour, &[(Ring, 1), (Flash, 1), (Motes, 18)]);
        }
        Event::Died { at, cause, illusion, .. } => match Moment::of(&event, animator.board.ruleset()) {
            Some(Moment::Unmasking) => animator.sounds.push(Sound::Ray),
            Some(Moment::WizardsDeath) => effect(animator, Sound::Dying, at, CREAM, &[(Motes, 24)]),
            None => die(animator, at, cause, illusion),
        },
        Event::Hurt { at, amount, critical, now, .. } => hurt(animator, at, amount, critical, now),
        Event::Healed { at, amount, .. } => {
            effect(animator, Sound::Heal, at, VENOM, &[(Motes, 16), (Ring, 1)]);
            animator.sparks.count(middle(at), amount.into(), VENOM);
        }
        Event::Guarded { at, half, .. } => {
            effect(animator, Sound::Guard, at, theme::SKY, &[(Ring, 1)]);
            animator.sparks.say(middle(at), format!("Guards {}", text::height(half)), theme::SKY);
        }
        Event::Changed { at, was, now, .. } => change(animator, at, was, now),
        Event::Converted { at, .. } => {
            effect(animator, Sound::Convert, at, theme::EVIL, &[(Ring, 1), (Stars, 16)]);
            animator.sparks.say(middle(at), "Changes sides!", theme::EVIL);
        }
        Event::Resisted { at, .. } => {
            animator.sounds.push(Sound::Miss);
            animator.sparks.say(middle(at), "Resists", CREAM);
        }
        Event::Proven { at, .. } => {
            effect(animator, Sound::Proven, at, GOOD, &[(Ring, 1), (Flash, 1)]);
            animator.sparks.say(middle(at), "Real", GOOD);
        }
        Event::Magical { at, magical: true } => effect(animator, Sound::Boon, at, MAGIC, &[(Motes, 12)]),
        Event::Marked { at, mark: Mark { status: Some(status), .. }, .. } => {
            let Status { name, harmful, .. } = animator.board.ruleset()[status].clone();
            let (sound, colour) = if harmful { (Sound::Venom, WARNING) } else { (Sound::Boon, GOLD) };
            effect(animator, sound, at, colour, &[(Motes, 14), (Ring, 1)]);
            animator.sparks.say(middle(at), name, colour);
        }
        Event::Unmarked { at, .. } | Event::Unequipped { at, .. } => show(animator, at, MUTED, &[(Smoke, 3)]),
        Event::MadeSavingThrow { at, immune, .. } => {
            animator.sounds.push(Sound::Miss);
            animator.sparks.say(middle(at), if immune { "Immune" } else { "Resists" }, CREAM);
        }
        Event::Equipped { at, gear, .. } => {
            effect(animator, Sound::Boon, at, GOLD, &[(Stars, 10)]);
            animator.sparks.say(middle(at), animator.board.ruleset()[gear.item].name.clone(), GOLD);
        }
        Event::Strained { at, was, now, .. } if now > was => {
            effect(animator, Sound::Guard, at, CRYSTAL, &[(Debris, 10), (Flash, 1)]);
            animator.sparks.say(middle(at), "Orb strained", WARNING);
        }
        Event::Strained { at, was, now, .. } if now < was => {
            effect(animator, Sound::Heal, at, GOOD, &[(Motes, 12), (Ring, 1)]);
            animator.sparks.say(middle(at), "Orb mends", GOOD);
        }
        Event::Ground { at, was, now } => reshape(animator, at, was, now),
        Event::Feature { at, was, now } => replace(animator, at, was, now),
        Event::Shade { at, now: None, .. } => {
            effect(animator, Sound::Dispel, at, GOOD, &[(Motes, 10), (Smoke, 3)])
        }
        Event::Objective { index, held, result } => progress(animator, index, held, result),
        Event::Scripted { entry, step, .. } => {
            if let Some(&ScriptStep::Terrain { at, .. }) = animator.board.story().step(entry, step) {
                show(animator, at.into(), STONE, &[(Ring, 1), (Smoke, 6)]);
            }
        }
        Event::RingMarked => quake(animator, Sound::Warning, 0.08),
        Event::RingFell { .. } => quake(animator, Sound::Collapse, 0.2),
        Event::Over { winners } => {
            for at in
                winners.iter().filter_map(|side| Some(chief(&animator.board, side)?.at)).collect::<Vec<_>>()
            {
                show(animator, at, GOLD, &[(Ring, 1), (Flash, 1), (Stars, 50), (Motes, 30)]);
            }
        }
        _ => {}
    }
}

fn progress(animator: &mut Animator, index: u8, held: u32, result: Option<Verdict>) {
    let Some(objective) = animator.board.story().objectives.get(usize::from(index)) else { return };
    let (sound, colour) = match result {
        Some(Verdict::Met) => (Sound::Restore, GOLD),
        None if held > 0 => (Sound::Boon, GOLD),
        _ => (Sound::Fizzle, WARNING),
    };
    let (at, rounds) = (objective.at.map(Square::from), objective.rounds.unwrap_or(held));
    animator.sounds.push(sound);
    let Some(at) = at else { return };
    show(animator, at, colour, &[(Ring, 1), (Stars, if result.is_some() { 30 } else { 8 })]);
    if result.is_none() {
        let words = if held > 0 { format!("Held {held} of {rounds}") } else { "Hold broken".to_owned() };
        animator.sparks.say(middle(at), words, colour);
    }
}

/// Half-way through, when a blow lands or a spell takes hold.
pub(super) fn peak(animator: &mut Animator, act: Act) {
    match act {
        Act::Event(Event::Cast { from, worked: false, .. }) => {
            effect(animator, Sound::Fizzle, from, SOOT, &[(Smoke, 9)]);
            animator.sparks.say(middle(from), "Fizzles", MUTED);
        }
        Act::Event(Event::Cast { from, spell, to, .. }) => {
            let ruleset = animator.board.ruleset().clone();
            let spell = &ruleset[spell];
            if let Some(&caster) = animator.board.piece_at(from).filter(|_| spell.target.area.is_some()) {
                for at in spells::area(&animator.board, spell, &caster, to.unwrap_or(from)) {
                    let (kind, colour) = if shakes(spell) {
                        (Debris, STONE)
                    } else {
                        (Motes, theme::alignment(spell.alignment))
                    };
                    show(animator, at, colour, &[(kind, 3)]);
                }
            }
            if shakes(spell) {
                quake(animator, Sound::Quake, 0.22);
            }
        }
        Act::Event(Event::Shot { missile, .. }) => animator.sounds.push(missile_sound(missile)),
        Act::Event(event @ Event::Died { at, cause, .. }) => {
            match Moment::of(&event, animator.board.ruleset()) {
                Some(Moment::Unmasking) => die(animator, at, cause, true),
                Some(Moment::WizardsDeath) => {
                    show(animator, at, WARNING, &[(Ring, 1), (Flash, 1), (Stars, 60), (Smoke, 10)]);
                    quake(animator, Sound::WizardDeath, 0.16);
                }
                None => {}
            }
        }
        // The explosion says it all.
        Act::Event(Event::Struck { strike, .. }) if strike.victim == Victim::Crystal => {}
        Act::Event(Event::Struck { strike, hit: true }) => {
            effect(
                animator,
                Sound::Hit,
                strike.blow.at,
                theme::damage(strike.blow.damage),
                &[(Stars, 16), (Flash, 1)],
            );
            animator.tremor = animator.tremor.max(0.05);
        }
        Act::Event(Event::Struck { strike, .. }) => {
            effect(animator, Sound::Miss, strike.blow.at, theme::damage(strike.blow.damage), &[(Stars, 4)]);
            let word = if strike.reasons.contains(Reason::Immune) { "Immune" } else { "Miss" };
            animator.sparks.say(middle(strike.blow.at), word, CREAM);
        }
        Act::Event(Event::Over { .. }) => {
            let tiles = animator.board.tiles();
            let size = Vec2::new(tiles.width().into(), tiles.height().into());
            for colour in [GOLD, GOOD, MAGIC, EMBER, CREAM, VENOM] {
                let at =
                    size * Vec2::new(animator.sparks.between(0.1, 0.9), animator.sparks.between(0.1, 0.9));
                [(Stars, 36), (Flash, 1), (Ring, 1)]
                    .into_iter()
                    .for_each(|(kind, count)| animator.sparks.burst(kind, at, colour, count));
            }
        }
        _ => {}
    }
}

fn quake(animator: &mut Animator, sound: Sound, tremor: f32) {
    animator.sounds.push(sound);
    animator.tremor = tremor;
}

fn hurt(animator: &mut Animator, at: Square, amount: u16, critical: bool, now: Body) {
    animator.sparks.count(middle(at), -i32::from(amount), if critical { GOLD } else { WARNING });
    if critical {
        show(animator, at, GOLD, &[(Stars, 26), (Ring, 1)]);
        quake(animator, Sound::Critical, 0.12);
        animator.sparks.say(middle(at), "Critical!", GOLD);
    }
    if now.dying.is_some() {
        animator.sounds.push(Sound::Dying);
        animator.sparks.say(middle(at), "Dying!", WARNING);
    }
}

fn die(animator: &mut Animator, at: Square, cause: Cause, illusion: bool) {
    if illusion {
        effect(animator, Sound::Pop, at, MAGIC, &[(Ring, 1), (Stars, 28), (Flash, 1)]);
        animator.sparks.say(middle(at), "Illusion!", MAGIC);
    } else if cause == Cause::Vanished {
        effect(animator, Sound::Dispel, at, MUTED, &[(Smoke, 6), (Motes, 6)]);
    } else {
        effect(animator, Sound::Death, at, SOOT, &[(Smoke, 6)]);
    }
}

fn change(animator: &mut Animator, at: Square, was: Stats, now: Stats) {
    let numbers = [
        ("attack", was.attack, now.attack),
        ("defence", was.defence, now.defence),
        ("moves", was.moves, now.moves),
    ];
    let lost = numbers.iter().any(|(_, was, now)| now < was) || !now.traits.is_superset(was.traits);
    let (sound, colour) = if lost { (Sound::Dispel, MUTED) } else { (Sound::Boon, GOLD) };
    effect(animator, sound, at, colour, &[(Motes, 18), (Ring, 1)]);
    for (name, was, now) in numbers.into_iter().filter(|(_, was, now)| was != now) {
        animator.sparks.say(middle(at), format!("{:+} {name}", i16::from(now) - i16::from(was)), colour);
    }
    for gained in now.traits - was.traits {
        animator.sparks.say(middle(at), text::label(gained), colour);
    }
}

fn reshape(animator: &mut Animator, at: Square, was: Ground, now: Ground) {
    match (was, now) {
        (Ground::Web, Ground::Fire { .. }) => {
            effect(animator, Sound::Ignite, at, EMBER, &[(Motes, 16), (Stars, 8), (Flash, 1)]);
            show(animator, at, SOOT, &[(Smoke, 3)]);
        }
        (_, Ground::Web) => effect(animator, Sound::Spin, at, SILK, &[(Stars, 5)]),
        (Ground::Web, Ground::Floor) => effect(animator, Sound::Tear, at, SILK, &[(Debris, 12), (Smoke, 2)]),
        (_, Ground::Fire { .. }) => effect(animator, Sound::Ignite, at, EMBER, &[(Motes, 6), (Flash, 1)]),
        (_, Ground::Chasm) => effect(animator, Sound::Collapse, at, STONE, &[(Smoke, 4), (Debris, 8)]),
        (Ground::Trap, _) => show(animator, at, STONE, &[(Debris, 8)]),
        (_, Ground::Wall | Ground::Door | Ground::Trap) => {
            effect(animator, Sound::Build, at, STONE, &[(Smoke, 4), (Debris, 5)])
        }
        (Ground::Wall, _) => effect(animator, Sound::Shatter, at, STONE, &[(Smoke, 5), (Debris, 14)]),
        (Ground::Fire { .. }, _) => effect(animator, Sound::Douse, at, SOOT, &[(Smoke, 4)]),
        (_, Ground::Grass) => effect(animator, Sound::Grow, at, LEAVES, &[(Debris, 3)]),
        _ => {}
    }
}

fn replace(animator: &mut Animator, at: Square, was: Option<Feature>, now: Option<Feature>) {
    match (was, now) {
        (_, Some(Feature::Tree { .. })) => effect(animator, Sound::Grow, at, LEAVES, &[(Debris, 8)]),
        (_, Some(Feature::Mirkwood { .. })) => {
            effect(animator, Sound::Grow, at, VENOM, &[(Motes, 10), (Ring, 1)])
        }
        (_, Some(Feature::Orb { .. })) => effect(animator, Sound::Boon, at, GOOD, &[(Motes, 10), (Ring, 1)]),
        (Some(Feature::Orb { .. }), None) => {
            effect(animator, Sound::Shatter, at, GOOD, &[(Debris, 26), (Flash, 1)])
        }
        (Some(Feature::Tree { .. }), None) => {
            effect(animator, Sound::Fell, at, LEAVES, &[(Debris, 26), (Smoke, 4)])
        }
        (Some(Feature::Mirkwood { .. }), None) => {
            effect(animator, Sound::Fell, at, MAGIC, &[(Debris, 26), (Smoke, 4)])
        }
        (_, Some(Feature::Crystal)) => effect(animator, Sound::Boon, at, CRYSTAL, &[(Motes, 10)]),
        (Some(Feature::Crystal), None) if animator.blast(at).is_some() => {}
        (Some(Feature::Crystal), None) => {
            effect(animator, Sound::Shatter, at, CRYSTAL, &[(Debris, 26), (Flash, 1)])
        }
        (_, Some(Feature::Patch(_))) => effect(animator, Sound::Grow, at, STONE, &[(Smoke, 3), (Motes, 6)]),
        (Some(Feature::Patch(_)), None) => {
            effect(animator, Sound::Fell, at, STONE, &[(Debris, 18), (Smoke, 4)])
        }
        (None, None) => {}
    }
}

/// Whether the spell knocks solid things down.
fn shakes(spell: &Spell) -> bool {
    let solid = [Terrain::Wall, Terrain::Orb].into();
    spell
        .effects
        .iter()
        .any(|effect| matches!(effect, Effect::Terrain { clear, .. } if !clear.is_disjoint(&solid)))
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
