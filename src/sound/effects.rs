//! The recipe for each effect. Good news rises and bad news falls; magic rings, and matter thuds.

use super::Sound::{self, *};
use super::finish::master;
use super::synth::*;
use super::wave::Samples;

// Seconds of reverb.
const ROOM: f32 = 0.3;
const HALL: f32 = 0.6;
const VAULT: f32 = 1.2;

pub fn render(sound: Sound) -> Samples {
    master(recipe(sound), weight(sound))
}

/// Loudness against an ordinary effect. What is heard all the time must not tire the ear.
pub fn weight(sound: Sound) -> f32 {
    match sound {
        Click | Step | Page | Spin => 0.35,
        Select | Undo | Flight | Slide => 0.5,
        Turn | Swing | Miss | Door | Tear | Tick => 0.7,
        Lightning | Blast | Quake | Collapse | Victory | Defeat => 1.2,
        Hit | WizardDeath => 1.45,
        _ => 1.0,
    }
}

fn recipe(sound: Sound) -> Samples {
    match sound {
        // The interface.
        Click => wood(A[5], 0.05),
        Select => run(&[D[5], A[5]], 0.045, |note| wood(note, 0.14)),
        Refuse => run(&[F[3], D[3]], 0.1, |note| reed(note, 0.09).fade(0.006, 0.05)),
        Page => whoosh((1400.0, 3200.0), 0.13, 0.6).tremolo(45.0, 0.5) + whoosh(900.0, 0.06, 0.2).after(0.11),
        Turn => run(&[A[4], D[5]], 0.11, |note| bell(note, 0.45)).reverb(ROOM),
        Tick => run(&[D[6], G[5]], 0.13, |note| wood(note, 0.06)),
        Undo => run(&[A[4], G[4], D[4]], 0.05, |note| pluck(note, 0.12).reversed().fade(0.0, 0.02)),

        // Moving and fighting.
        Step => thump(D[3], 0.07) + whoosh(1100.0, 0.05, 0.2).level(0.2),
        Flight => run(&[D[4], G[4]], 0.15, |note| whoosh((note * 2.0, note), 0.14, 0.3)),
        Slide => {
            crackle((900.0, 500.0), 400.0, 0.16).swell(0.4).level(0.6) + whoosh((600.0, 300.0), 0.18, 0.5)
        }
        Swing => whoosh((500.0, 1900.0), 0.17, 0.65),
        Hit => {
            let crunch = noise(0.11).band((1600.0, 600.0), 1.0).low(3500.0).struck();
            (thump(A[2], 0.22) + wood(D[4], 0.16).level(0.6) + crunch.level(0.7)).reverb(ROOM)
        }
        Critical => {
            let crack = noise(0.14).band((3200.0, 700.0), 0.9).struck();
            (thump(D[2], 0.34).level(1.0) + crack.level(0.8) + clink(A[5], 0.36).level(0.6)).reverb(HALL)
        }
        Dying => {
            let pulse = run(&[A[2], F[2]], 0.17, |note| thump(note, 0.16) + wood(note * 2.0, 0.1).level(0.5));
            (pulse.level(1.0) + reed((F[4], D[4]), 0.4).swell(0.2).level(0.5)).reverb(ROOM)
        }
        Heal => {
            let warmth = run(&[C[4], G[4]], 0.0, |note| sine(note, 0.4)).swell(0.3);
            (warmth.level(0.6) + run(&[G[5], A[5], C[6]], 0.08, |note| bell(note, 0.3)).level(1.0))
                .reverb(ROOM)
        }
        Guard => (whoosh((700.0, 1500.0), 0.1, 0.7).level(0.4) + clink(D[4], 0.26).level(1.0).after(0.08))
            .reverb(ROOM),
        Miss => clink(D[6], 0.22) + whoosh((1800.0, 600.0), 0.22, 0.2).level(0.6),
        Death => {
            let sigh = horn((A[3], D[3]), 0.36).low((1800.0, 350.0)).swell(0.08);
            (sigh.level(1.0) + thump(F[2], 0.22).level(0.9).after(0.24)).reverb(ROOM)
        }
        WizardDeath => {
            let sparks = run(&[D[6], A[5], F[5], D[5], A[4], F[4]], 0.08, |note| bell(note, 0.4));
            let knell = bell(D[3], 1.2) + clink(D[4], 0.9).level(0.4);
            let blast = thump(D[2], 0.5) + rumble((1400.0, 150.0), 0.9).struck();
            (blast.level(1.0) + knell + sparks.level(0.5).after(0.08)).reverb(VAULT)
        }

        // Missiles.
        Arrow => pluck(G[3], 0.2) + whoosh((3200.0, 1500.0), 0.26, 0.3).level(0.45).after(0.02),
        Fireball => {
            let roar = rumble((1800.0, 300.0), 0.5).tremolo(27.0, 0.35).swell(0.2);
            roar.level(1.0) + sine((D[3], D[2]), 0.4).swell(0.2).level(0.2) + sparks(0.45).level(0.3)
        }
        Ray => {
            let beam = reed((A[5], A[4]), 0.34) + sine((D[6], D[5]), 0.34).level(0.5);
            beam.tremolo(38.0, 0.6).swell(0.08).reverb(ROOM)
        }
        Boulder => {
            let landing = thump(G[2], 0.25) + crackle(600.0, 130.0, 0.25).level(0.6);
            whoosh((200.0, 420.0), 0.28, 0.6).level(0.7) + landing.after(0.22)
        }
        Venom => {
            let bubbles = run(&[G[4], D[4], A[4], F[4]], 0.055, bubble);
            whoosh((4200.0, 2200.0), 0.24, 0.12).level(0.7) + bubbles.after(0.07)
        }
        Lightning => {
            let crack = noise(0.24).band((4000.0, 900.0), 0.8).tremolo(55.0, 0.7).struck();
            let arc = horn((A[5], A[2]), 0.14).struck();
            let thunder = rumble((900.0, 160.0), 0.6).tremolo(11.0, 0.45).swell(0.1);
            (crack.level(1.0) + arc.level(0.4) + thunder.level(0.7)).reverb(HALL)
        }

        // Magic.
        Cast => {
            let glints = run(&[D[5], F[5], A[5], C[6], D[6]], 0.04, |note| bell(note, 0.24));
            (glints.level(1.0) + whoosh((700.0, 3500.0), 0.28, 0.6).level(0.35)).reverb(HALL)
        }
        Fizzle => {
            let droop = reed((A[4], A[3]), 0.36).tremolo(17.0, 0.8).swell(0.1);
            droop.level(0.7) + crackle((3500.0, 1200.0), 140.0, 0.4)
        }
        Summon => {
            let gathering = run(&[D[3], A[3], D[4]], 0.0, |note| horn(note, 0.3)).low((250.0, 2200.0));
            let arrival = run(&[D[5], A[5]], 0.0, |note| bell(note, 0.34));
            (gathering.swell(0.7).level(1.0) + arrival.level(0.9).after(0.2)).reverb(ROOM)
        }
        Pop => {
            let glitter = run(&[D[7], A[6], F[6]], 0.04, |note| sine(note, 0.12).struck());
            (sine((D[4], D[7]), 0.08).struck() + glitter.level(0.2).after(0.05)).reverb(ROOM)
        }
        Proven => (thump(G[2], 0.12).level(0.6) + clink(G[4], 0.5) + bell(G[3], 0.5).level(0.7)).reverb(ROOM),
        Boon => run(&[F[4], A[4], C[5], F[5]], 0.06, |note| pluck(note, 0.4)).reverb(ROOM),
        Restore => {
            let breath = run(&[D[4], A[4]], 0.0, |note| bell(note, 0.25)).reversed().fade(0.0, 0.02);
            (breath.level(0.7)
                + run(&[D[5], A[5], D[6]], 0.03, |note| bell(note, 0.22)).level(1.0).after(0.22))
            .reverb(ROOM)
        }
        Dispel => {
            let glints = run(&[C[7], G[6], D[6], C[6], G[5]], 0.045, |note| bell(note, 0.2));
            (glints.level(1.0) + whoosh((3500.0, 500.0), 0.42, 0.25).level(0.6)).reverb(ROOM)
        }
        Convert => {
            let old = run(&[D[4], A[4]], 0.0, |note| reed(note, 0.3)).swell(0.3);
            let new = run(&[F[4], C[5]], 0.0, |note| reed(note, 0.32)).swell(0.4);
            (old + new.after(0.17)).tremolo(12.0, 0.5).reverb(ROOM)
        }
        Teleport => {
            let leave = sine((D[4], D[7]), 0.2).swell(0.5);
            let arrive = sine((A[6], A[4]), 0.16).swell(0.4);
            ((leave + arrive.after(0.2)).tremolo(42.0, 0.7) + bell(A[4], 0.22).after(0.33)).reverb(ROOM)
        }

        // The arena.
        Grow => {
            let shoots = run(&[G[3], C[4], D[4], G[4], A[4], C[5]], 0.06, |note| wood(note, 0.2));
            shoots.level(1.0) + whoosh((1500.0, 3500.0), 0.5, 0.6).tremolo(23.0, 0.6).level(0.2)
        }
        Ignite => rumble((250.0, 2200.0), 0.36).swell(0.35).level(1.0) + sparks(0.42).level(0.7).after(0.1),
        Douse => {
            let drops = run(&[D[6], G[5], C[6]], 0.09, bubble);
            whoosh((4500.0, 2400.0), 0.52, 0.1) + drops.level(0.45).after(0.04)
        }
        Build => {
            let block = |note| thump(note / 2.0, 0.13) + wood(note, 0.12).level(0.7);
            (run(&[F[3], G[3], C[4]], 0.11, block) + crackle(900.0, 120.0, 0.36).level(0.3)).reverb(ROOM)
        }
        Door => {
            let hinge = horn((D[3], A[3]), 0.24).tremolo(42.0, 1.0).band((700.0, 1300.0), 3.0).swell(0.5);
            (wood(G[3], 0.08).level(0.8) + hinge.level(1.0).after(0.05)).reverb(ROOM)
        }
        Trap => {
            let jaws = clink(A[4], 0.2) + clink(D[5], 0.14) + noise(0.05).band(2800.0, 1.0).struck();
            (wood(D[6], 0.03).level(0.4) + jaws.level(1.0).after(0.09)).reverb(ROOM)
        }
        Fell => {
            let creak = horn((G[3], D[3]), 0.26).tremolo(34.0, 1.0).band((1000.0, 600.0), 3.0).swell(0.4);
            let leaves = whoosh((2400.0, 1200.0), 0.3, 0.1).level(0.35);
            let crash = thump(A[2], 0.24) + crackle(1300.0, 110.0, 0.22).level(0.6) + leaves;
            creak.level(0.7) + crash.after(0.25)
        }
        Shatter => {
            let shards = run(&[A[6], D[6], C[7], F[6], D[7], G[6]], 0.037, |note| clink(note, 0.2));
            let smash = noise(0.16).band(3500.0, 0.8).struck();
            (smash.level(1.0) + shards.level(0.7).fade(0.0, 0.35)).reverb(HALL)
        }
        Blast => {
            let boom = thump(F[2], 0.3).level(0.8) + rumble((2200.0, 200.0), 0.5).struck().level(1.0);
            let shards = run(&[D[7], A[6], C[7], F[6], G[6]], 0.05, |note| clink(note, 0.14));
            (boom + shards.level(0.6).after(0.1)).reverb(ROOM)
        }
        Spin => sine((A[5], A[6]), 0.2).tremolo(60.0, 0.9).swell(0.6),
        Tear => {
            let threads = run(&[C[5], G[5], D[5]], 0.05, |note| pluck(note, 0.07));
            crackle((1500.0, 3200.0), 500.0, 0.22).swell(0.6).level(1.0) + threads.level(0.6).after(0.08)
        }
        Quake => {
            let ground = rumble(320.0, 1.0) + horn(D[2], 1.0).level(0.25);
            ground.tremolo(9.0, 0.6).swell(0.25).level(1.0) + crackle(500.0, 35.0, 0.9).level(0.35)
        }
        Warning => {
            let call = |note| (horn(note, 0.17) + horn(note * 1.5, 0.17).gain(0.6)).fade(0.02, 0.08);
            run(&[G[3], G[3]], 0.22, call).reverb(ROOM)
        }
        Collapse => {
            let blocks = run(&[D[3], A[2], C[3], F[2], D[2]], 0.09, |note| thump(note, 0.22));
            let rubble = crackle((1400.0, 400.0), 170.0, 0.7);
            let dust = rumble((1000.0, 200.0), 0.75).swell(0.15);
            (blocks.level(1.0) + rubble.level(0.8) + dust.level(0.7)).reverb(HALL)
        }

        // The end of a match.
        Victory => {
            let call = run(&[C[4], F[4], A[4], C[5]], 0.12, |note| horn(note, 0.14).fade(0.015, 0.06));
            let chord = run(&[F[3], C[4], A[4], F[5]], 0.0, |note| horn(note, 0.9).fade(0.03, 0.7));
            let bells = run(&[F[5], A[5], C[6], F[6]], 0.08, |note| bell(note, 0.7));
            (call.level(0.6) + (chord.level(1.0) + bells.level(0.4)).after(0.5)).reverb(VAULT)
        }
        Defeat => {
            let lament = run(&[A[4], G[4], F[4]], 0.24, |note| pluck(note, 0.6));
            let chord = run(&[D[3], A[3], D[4], F[4]], 0.0, |note| horn(note, 0.9)).low((1400.0, 300.0));
            (lament.level(1.0) + chord.swell(0.1).level(0.9).after(0.72)).reverb(VAULT)
        }
    }
}

fn sparks(seconds: f32) -> Samples {
    crackle(2600.0, 60.0, seconds)
}

fn bubble(note: f32) -> Samples {
    sine((note, note * 3.0), 0.09).struck()
}
