//! Dice that do as a test says.

use crate::chance::{Chance, Odds, Stake};
use std::collections::VecDeque;

/// Unless told otherwise, spells work, blows hit and the scenery stays still.
/// No script makes the impossible happen, or stops the certain.
#[derive(Clone, Debug)]
pub struct ScriptedDice {
    pub spells: bool,
    pub blows: bool,
    pub scenery: bool,
    /// The outcomes of the next rolls, whatever is at stake.
    pub next: VecDeque<bool>,
    /// Every roll so far.
    pub rolls: Vec<(Stake, Odds)>,
}

impl Default for ScriptedDice {
    fn default() -> ScriptedDice {
        ScriptedDice { spells: true, blows: true, scenery: false, next: VecDeque::new(), rolls: Vec::new() }
    }
}

impl ScriptedDice {
    /// The odds of each roll so far that was for `wanted`.
    pub fn rolled(&self, wanted: Stake) -> Vec<Odds> {
        self.rolls.iter().filter(|(stake, _)| *stake == wanted).map(|&(_, odds)| odds).collect()
    }
}

impl Chance for ScriptedDice {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        self.rolls.push((stake, odds));
        let wished = self.next.pop_front().unwrap_or(match stake {
            Stake::Spell => self.spells,
            Stake::Blow => self.blows,
            Stake::Scenery | Stake::Ability | Stake::Hold => self.scenery,
        });
        if wished { odds != Odds::NEVER } else { odds == Odds::CERTAIN }
    }

    fn pick(&mut self, _: usize) -> usize {
        0
    }
}
