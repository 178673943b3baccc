//! What the player brings to a mission, and the match that comes of it.

use crate::chance::Seed;
use crate::content::{
    Allowed, Difficulty, Mission, PieceEntry, Player, Ruleset, Scenario, SideEntry, SpellId,
};
use crate::rules::Side;

pub struct Outfit<'a> {
    pub difficulty: &'a Difficulty,
    pub drift: i8,
    /// The spells that are taken from the book.
    pub hand: Vec<SpellId>,
}

impl Outfit<'_> {
    /// The player has the first side, and the computer every other.
    pub fn scenario(&self, ruleset: &Ruleset, mission: &Mission, seed: Seed) -> Scenario {
        let mut scenario = Scenario { name: mission.name(), ..mission.scenario.clone() }.seeded(seed);
        let position = &mut scenario.position;
        position.pieces.extend(mission.extra_pieces.get(&self.difficulty.id).into_iter().flatten().cloned());
        if let Some(wizard) = position.pieces.iter_mut().find(|piece| is_players_wizard(ruleset, piece)) {
            let spells = wizard.spells.get_or_insert_default();
            spells.extend(&self.hand);
            spells.truncate(PieceEntry::LARGEST_HAND);
        }
        if let [player, others @ ..] = &mut position.sides[..] {
            player.seat = Player::Human;
            player.reserve = player.reserve.saturating_add(self.difficulty.reserve).min(100);
            player.alignment =
                (player.alignment + self.drift / 2).clamp(-Side::MOST_ALIGNMENT, Side::MOST_ALIGNMENT);
            for side in others {
                let is_ally = side.team.is_some() && side.team == player.team;
                side.seat = seat(side, if is_ally { 0 } else { self.difficulty.levels });
            }
        }
        scenario
    }
}

fn seat(side: &SideEntry, levels: i8) -> Player {
    let seat = side.seat.as_computer();
    // Campaigns are balanced for these, so a grandmaster sits only where a mission puts one.
    const LADDER: [Player; 3] = [Player::Apprentice, Player::Adept, Player::Archmage];
    let Some(rung) = LADDER.iter().position(|&level| level == seat) else { return seat };
    LADDER[rung.saturating_add_signed(levels.into()).min(LADDER.len() - 1)]
}

pub(super) fn is_players_wizard(ruleset: &Ruleset, piece: &PieceEntry) -> bool {
    piece.side == 0 && ruleset[piece.creature].wizard
}

/// Whether `spell` may be taken into `mission`.
pub fn allows(ruleset: &Ruleset, mission: &Mission, spell: SpellId) -> bool {
    let is_call = ruleset[spell].calls().is_some();
    let is_of_the_kind = match mission.allows {
        Allowed::Any => true,
        Allowed::Calls => is_call,
        Allowed::Others => !is_call,
    };
    is_of_the_kind && !mission.never.contains(&spell)
}
