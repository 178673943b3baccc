//! Casting: a spell's chance, its area, and the roll that decides whether it works.

mod casting;
pub mod effects;
pub mod price;
mod scatter;
pub mod target;
mod thrust;

pub use casting::usual_attack;

use super::resolve::Resolver;
use crate::chance::{Odds, Stake};
use crate::content::{Area, PieceEntry, Spell, SpellId};
use crate::rules::{Board, Cast, Event, Ground, Piece, SecretChange, Square};
use casting::Casting;

pub fn difficulty(board: &Board, caster: &Piece, spell: &Spell) -> u8 {
    casting::evaluate(board, caster, &spell.difficulty).min(Spell::HARDEST)
}

/// How far `caster` can cast `spell`, if there is a limit.
#[inline]
pub fn range(board: &Board, caster: &Piece, spell: &Spell) -> Option<u8> {
    spell.target.range.as_ref().map(|range| casting::evaluate(board, caster, range))
}

/// The chance that `spell`, cast for real by `caster`, works.
pub fn spell_odds(board: &Board, caster: &Piece, spell: &Spell) -> Odds {
    let most = spell.who.proficiency.map_or(Odds::CERTAIN, Odds::percent);
    let difficulty @ 1.. = difficulty(board, caster, spell) else { return most };
    let casting = &board.ruleset().tuning.casting;
    let agreement = i32::from(board.side(caster.side).alignment) * i32::from(spell.alignment.signum());
    let percent = 100 - i32::from(casting.per_difficulty) * i32::from(difficulty)
        + i32::from(casting.per_alignment) * agreement
        + i32::from(board.side(caster.side).reserve);
    Odds::percent(percent.clamp(casting.least_chance.into(), 100) as u8).min(most)
}

/// The squares that `spell` touches when `caster` casts it at `to`.
pub fn area(board: &Board, spell: &Spell, caster: &Piece, to: Square) -> Vec<Square> {
    let (space, from) = (board.space(), caster.at);
    let mut squares: Vec<Square> = match &spell.target.area {
        None => vec![to],
        Some(Area::Everything) => board.tiles().squares().collect(),
        Some(Area::Side) => {
            let side = board.piece_at(to).map_or(caster.side, |piece| piece.side);
            board.pieces_of(side).map(|piece| piece.at).collect()
        }
        Some(Area::Line) => {
            let (steps, (dx, dy)) = (board.steps(from, to) as i16, space.way(from, to));
            // Rounded away from the caster, so that a line is the same whichever way it points.
            let along =
                |span: i16, step: i16| span.signum() * ((2 * span.abs() * step + steps) / (2 * steps));
            (1..=steps).map(|step| space.go(from, (along(dx, step), along(dy, step)))).collect()
        }
        Some(Area::Circle { radius }) => {
            // Half a square more than the radius, which makes a rounder disc.
            let radius = casting::evaluate(board, caster, radius);
            let most = u32::from(radius) * (u32::from(radius) + 1);
            board.tiles().around(to, radius).filter(|&at| board.distance_squared(at, to) <= most).collect()
        }
        Some(Area::Across { radius }) => {
            let (dx, dy) = if from == to { (0, -1) } else { space.heading(from, to) };
            // A row that went right round the arena would touch some squares twice.
            let longest = if space.wraps { (space.width.min(space.height) - 1) / 2 } else { i16::MAX };
            let radius = longest.min(casting::evaluate(board, caster, radius).into());
            (-radius..=radius).map(|along| space.go(to, (-dy * along, dx * along))).collect()
        }
    };
    squares.retain(|&at| board.tiles().get(at).is_some_and(|tile| tile.ground != Ground::Void));
    squares
}

pub fn cast(resolver: &mut Resolver, caster: Piece, cast: Cast) {
    let ruleset = resolver.board().ruleset().clone();
    let spell = &ruleset[cast.spell];
    let mut casting = Casting::new(resolver.view(caster.side), caster, cast, spell);
    let odds = spell_odds(resolver.board(), &caster, spell);
    // An illusion rolls like the real thing, so that the dice give nothing away.
    let rolls =
        difficulty(resolver.board(), &caster, spell) > 0 || odds < Odds::CERTAIN || spell.calls().is_some();
    let worked = !rolls || resolver.chance.roll(Stake::Spell, odds) || cast.illusion;
    resolver.emit(Event::Cast {
        who: caster.who(),
        from: cast.from,
        spell: cast.spell,
        to: cast.to,
        odds,
        worked,
    });
    keep_reserve(resolver, &caster, spell, worked);
    price::pay(resolver, &casting, cast);
    if worked {
        effects::apply_all(resolver, &mut casting);
        resolver.align(caster.side, spell.alignment);
    }
}

/// An illusion is seen to work, so it uses the reserve up as a real Call does. A spell with no difficulty has
/// no use for it, and leaves it.
fn keep_reserve(resolver: &mut Resolver, caster: &Piece, spell: &Spell, worked: bool) {
    let (board, side) = (resolver.board(), caster.side);
    let was = board.side(side).reserve;
    let now = if worked { 0 } else { was.saturating_add(board.ruleset().tuning.casting.per_fizzle).min(100) };
    if now != was && difficulty(board, caster, spell) > 0 {
        resolver.emit(Event::Reserve { side, now });
    }
}

/// Takes one copy of `spell` from the piece's hand, and says whether it had one.
fn spend(resolver: &mut Resolver, piece: &Piece, spell: SpellId) -> bool {
    let holds = |holder: &&Piece| resolver.view(piece.side).hand(holder).any(|held| held == spell);
    let Some(&holder) = resolver.board().piece(piece.serial).filter(holds) else { return false };
    resolver.emit(Event::Secret { who: holder.who(), at: holder.at, change: SecretChange::Spent(spell) });
    if resolver.view(piece.side).hand(piece).next().is_none() {
        resolver.emit(Event::Magical { at: piece.at, magical: false });
    }
    true
}

pub fn learn(resolver: &mut Resolver, at: Square, spell: SpellId) {
    let Some(&piece) = resolver.board().piece_at(at) else { return };
    if resolver.view(piece.side).hand(&piece).count() < PieceEntry::LARGEST_HAND {
        resolver.emit(Event::Learned { who: piece.who(), at, spell });
    }
    if !piece.magical {
        resolver.emit(Event::Magical { at, magical: true });
    }
}
