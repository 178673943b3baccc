//! Sound effects and music, synthesised here and played where there is a device to play them.

// With no output, most of it is never asked for.
#![cfg_attr(silent, allow(dead_code, unused_imports))]

mod block;
mod decoder;
mod effects;
mod finish;
pub mod music;
#[cfg_attr(silent, path = "output/silent.rs")]
#[cfg_attr(target_arch = "wasm32", path = "output/browser.rs")]
#[cfg_attr(not(any(silent, target_arch = "wasm32")), path = "output/desktop.rs")]
mod output;
mod recorded;
mod synth;
#[cfg(test)]
mod tests;
mod wave;

pub use music::Music;
pub use recorded::check;

use crate::content::Recordings;
use enumset::{EnumSet, EnumSetType};
use music::Programme;
use output::Output;
use serde::Serialize;

/// Everything the game can be heard to do.
#[derive(Debug, EnumSetType, Hash, Serialize)]
#[enumset(no_ops)]
#[serde(rename_all = "snake_case")]
pub enum Sound {
    /// A button is pressed.
    Click,
    /// A piece or a spell is chosen.
    Select,
    /// A command is not allowed.
    Refuse,
    /// A page of the book turns.
    Page,
    /// A side's turn begins.
    Turn,
    /// A move is taken back.
    Undo,
    /// One step on foot.
    Step,
    /// Wings beat.
    Flight,
    /// A hand-to-hand blow is aimed.
    Swing,
    /// A blow lands.
    Hit,
    /// A blow does its worst.
    Critical,
    /// A piece falls, dying.
    Dying,
    /// A piece is healed, or helped up.
    Heal,
    /// A piece raises its guard.
    Guard,
    /// A blow glances off.
    Miss,
    /// A bow is loosed.
    Arrow,
    /// Fire is hurled.
    Fireball,
    /// A beam of magic.
    Ray,
    /// A rock is thrown.
    Boulder,
    /// Poison is spat.
    Venom,
    /// A bolt and its thunder.
    Lightning,
    /// A spell is spoken.
    Cast,
    /// A spell fails.
    Fizzle,
    /// A creature appears.
    Summon,
    /// An illusion bursts.
    Pop,
    /// A creature is shown to be real.
    Proven,
    /// A creature dies.
    Death,
    /// A wizard dies.
    WizardDeath,
    /// A piece is made stronger.
    Boon,
    /// An enchantment is lifted.
    Dispel,
    /// A creature changes sides.
    Convert,
    /// A piece vanishes and reappears.
    Teleport,
    /// Trees or grass spring up.
    Grow,
    /// Something catches fire.
    Ignite,
    /// A fire is put out.
    Douse,
    /// A wall rises.
    Build,
    /// A door creaks open.
    Door,
    /// A trap snaps shut.
    Trap,
    /// A tree comes down.
    Fell,
    /// An orb breaks.
    Shatter,
    /// The ground shakes.
    Quake,
    /// Danger is a turn away.
    Warning,
    /// Stonework falls in.
    Collapse,
    /// A crystal explodes.
    Blast,
    /// A piece is pushed or pulled along the floor.
    Slide,
    /// A web is laid.
    Spin,
    /// A web is torn.
    Tear,
    /// A spent spell comes back.
    Restore,
    /// One of a turn's last seconds passes.
    Tick,
    /// The match is won.
    Victory,
    /// The match is lost.
    Defeat,
}

impl Sound {
    fn all() -> impl Iterator<Item = Sound> {
        EnumSet::all().into_iter()
    }
}

/// The way to the sound device. Open one and keep it: the mixer runs until the program ends.
pub struct Speaker {
    output: Output,
    recordings: Recordings,
}

impl Speaker {
    /// Returns at once and never fails: with no device, the speaker is silent.
    pub fn open() -> Speaker {
        Speaker { output: Output::open(), recordings: Recordings::default() }
    }

    /// Plays `recordings` in place of the effects of their names. It costs nothing if they are the same as before.
    pub fn use_recordings(&mut self, recordings: &Recordings) {
        if !Recordings::ptr_eq(&self.recordings, recordings) {
            self.recordings = recordings.clone();
            self.output.replace(recorded::clips(recordings));
        }
    }

    /// To be called for every frame, since a browser makes its sound a slice at a time. A change of `music` fades to it.
    /// `files` are the mods' music.
    pub fn keep_playing(&mut self, music: Music, volume: f32, files: &Recordings) {
        self.output.keep_playing(Programme { music, volume, files: files.clone() });
    }

    /// Starts `sound` over whatever is playing. `volume` runs from 0, which plays nothing, to 1.
    /// Many pieces making one sound at the same moment are no louder than one.
    pub fn play(&mut self, sound: Sound, volume: f32) {
        if volume > 0.0 {
            self.output.play(sound, volume.min(1.0));
        }
    }
}
