//! Which abilities will touch a piece for standing where it does.

use super::abilities::{Source, can_pick, of};
use super::spells::{self, target};
use super::terrain;
use crate::chance::Odds;
use crate::content::{Ability, Effect, Spell, Trigger};
use crate::rules::{Blow, Board, Patch, Piece, Square};

/// An ability that goes off every round, or for whoever comes.
pub struct Aura {
    pub source: Source,
    pub spell: Spell,
    pub odds: Odds,
    /// The squares that it covers, if it does not pick one piece.
    area: Option<Vec<Square>>,
}

/// Those of the pieces, and of the terrain in `patches`. One that picks a square at random is not among them.
pub fn all(board: &Board, patches: impl Iterator<Item = (Square, Patch)>) -> Vec<Aura> {
    let mut auras = Vec::new();
    let is_timed = |ability: &&Ability| matches!(ability.when, Trigger::TurnStart | Trigger::TurnEnd);
    for piece in board.pieces() {
        let timed = of(board, piece).map(|(_, ability)| ability).filter(is_timed);
        auras.extend(timed.filter_map(|ability| Aura::of(board, (*piece).into(), ability)));
    }
    for (at, patch) in patches {
        let (kind, source) = (&board.ruleset()[patch.terrain], Source::of_patch(board, at, patch));
        let timed = kind.abilities.iter().filter(is_timed);
        auras.extend(timed.filter_map(|ability| Aura::of(board, source, ability)));
        // What engulfs may come to a piece that stands beside it.
        if let Some(spread) = kind.spreads.filter(|spread| spread.engulfs) {
            let beside: Vec<Square> =
                board.tiles().around(at, 1).filter(|&to| board.tiles()[to].is_plain()).collect();
            let coming = |aura: Aura| Aura {
                odds: aura.odds.and(Odds::percent(spread.chance)),
                area: Some(beside.clone()),
                ..aura
            };
            auras.extend(on_entering(board, at).map(coming));
        }
    }
    auras
}

/// The squares on which `piece` sees through illusions by itself, every round.
pub fn gaze(board: &Board, piece: &Piece) -> Vec<Square> {
    let is_gaze = |ability: &&Ability| {
        matches!(ability.when, Trigger::TurnStart | Trigger::TurnEnd)
            && ability.effects.contains(&Effect::Reveal)
    };
    let gazes = of(board, piece).map(|(_, ability)| ability).filter(is_gaze);
    gazes.filter_map(|ability| Aura::of(board, (*piece).into(), ability)?.area).flatten().collect()
}

/// The abilities that a piece sets off by coming to `at`.
pub fn on_entering(board: &Board, at: Square) -> impl Iterator<Item = Aura> {
    board.tiles()[at].patch().into_iter().flat_map(move |patch| {
        let abilities =
            board.ruleset()[patch.terrain].abilities.iter().filter(|ability| ability.when == Trigger::Enter);
        abilities.filter_map(move |ability| Aura::of(board, Source::of_patch(board, at, patch), ability))
    })
}

impl Aura {
    fn of(board: &Board, source: Source, ability: &Ability) -> Option<Aura> {
        (ability.is_centred() || ability.target.kind.is_piece()).then(|| {
            let spell = source.spell(ability);
            let area =
                ability.is_centred().then(|| spells::area(board, &spell, &source.piece, source.piece.at));
            Aura { source, spell, area, odds: ability.odds() }
        })
    }

    /// Whether it could touch `piece` where that stands.
    pub fn reaches(&self, board: &Board, piece: &Piece) -> bool {
        match &self.area {
            Some(area) => {
                area.contains(&piece.at)
                    && target::check_subject(board, &self.source.piece, &self.spell, piece).is_ok()
            }
            None => can_pick(board, &self.source, &self.spell, piece),
        }
    }

    /// Its blows at `piece`, which it reaches, with any dice at their average.
    pub fn blows(&self, board: &Board, piece: &Piece) -> impl Iterator<Item = Blow> {
        let effects = self.spell.effects.iter().filter(|_| !self.source.is_friend(board, piece.side));
        effects.filter_map(move |effect| {
            let Effect::Strike { attack, damage, missile } = effect else { return None };
            let attack = spells::usual_attack(board, &self.source.piece, piece, attack);
            let blow = target::spell_blow(&self.source.piece, piece.at, attack, *damage, *missile);
            Some(self.source.patch.map_or(blow, |patch| terrain::blow(patch, blow)))
        })
    }

    /// Whether it would strike `piece` where that stands.
    pub fn threatens(&self, board: &Board, piece: &Piece) -> bool {
        self.reaches(board, piece) && self.blows(board, piece).next().is_some()
    }
}
