//! Casting: a spell's chance, its area, and the roll that decides whether it works.

mod casting;
mod effects;
mod price;
mod target;
mod thrust;

use super::resolve::Resolver;
use super::{Board, Cast, Event, Ground, Piece, SecretChange, Square};
use crate::chance::{Odds, Stake};
use crate::content::{Area, PieceEntry, Spell, SpellId};
use casting::Casting;

impl Board {
    pub fn difficulty(&self, caster: &Piece, spell: &Spell) -> u8 {
        self.reckon(caster, &spell.difficulty).min(Spell::HARDEST)
    }

    /// How far `caster` can cast `spell`, if there is a limit.
    #[inline]
    pub fn range(&self, caster: &Piece, spell: &Spell) -> Option<u8> {
        spell.target.range.as_ref().map(|range| self.reckon(caster, range))
    }

    /// The chance that `spell`, cast for real by `caster`, works.
    pub fn spell_odds(&self, caster: &Piece, spell: &Spell) -> Odds {
        let most = spell.who.proficiency.map_or(Odds::CERTAIN, Odds::percent);
        let difficulty @ 1.. = self.difficulty(caster, spell) else { return most };
        let casting = &self.ruleset.tuning.casting;
        let agreement = i32::from(self.side(caster.side).alignment) * i32::from(spell.alignment.signum());
        let percent = 100 - i32::from(casting.per_difficulty) * i32::from(difficulty)
            + i32::from(casting.per_alignment) * agreement
            + i32::from(self.side(caster.side).reserve);
        Odds::percent(percent.clamp(casting.least_chance.into(), 100) as u8).min(most)
    }

    /// The squares that `spell` touches when `caster` casts it at `to`.
    pub fn area(&self, spell: &Spell, caster: &Piece, to: Square) -> Vec<Square> {
        let (space, from) = (self.space(), caster.at);
        let mut squares: Vec<Square> = match &spell.target.area {
            None => vec![to],
            Some(Area::Everything) => self.tiles.squares().collect(),
            Some(Area::Line) => {
                let (steps, (dx, dy)) = (self.steps(from, to) as i16, space.way(from, to));
                // Rounded away from the caster, so that a line is the same whichever way it points.
                let along =
                    |span: i16, step: i16| span.signum() * ((2 * span.abs() * step + steps) / (2 * steps));
                (1..=steps).map(|step| space.go(from, (along(dx, step), along(dy, step)))).collect()
            }
            Some(Area::Circle { radius }) => {
                // Half a square more than the radius, which makes a rounder disc.
                let radius = self.reckon(caster, radius);
                let most = u32::from(radius) * (u32::from(radius) + 1);
                self.tiles.around(to, radius).filter(|&at| self.distance_squared(at, to) <= most).collect()
            }
            Some(Area::Across { radius }) => {
                let (dx, dy) = if from == to { (0, -1) } else { space.heading(from, to) };
                // A row that went right round the arena would touch some squares twice.
                let longest = if space.wraps { (space.width.min(space.height) - 1) / 2 } else { i16::MAX };
                let radius = longest.min(self.reckon(caster, radius).into());
                (-radius..=radius).map(|along| space.go(to, (-dy * along, dx * along))).collect()
            }
        };
        squares.retain(|&at| self.tiles.get(at).is_some_and(|tile| tile.ground != Ground::Void));
        squares
    }
}

impl Resolver<'_> {
    pub(super) fn cast(&mut self, caster: Piece, cast: Cast) {
        let ruleset = self.board().ruleset.clone();
        let spell = &ruleset[cast.spell];
        let mut casting = Casting::new(self.view(caster.side), caster, cast, spell);
        let odds = self.board().spell_odds(&caster, spell);
        // An illusion rolls like the real thing, so that the dice give nothing away.
        let rolls =
            self.board().difficulty(&caster, spell) > 0 || odds < Odds::CERTAIN || spell.calls().is_some();
        let worked = !rolls || self.chance.roll(Stake::Spell, odds) || cast.illusion;
        self.emit(Event::Cast {
            who: caster.who(),
            from: cast.from,
            spell: cast.spell,
            to: cast.to,
            odds,
            worked,
        });
        self.keep_reserve(&caster, spell, worked);
        self.pay(&casting);
        if worked {
            self.work(&mut casting);
            self.align(caster.side, spell.alignment);
        }
    }

    /// An illusion is seen to work, so it uses the reserve up as a real Call does. A spell with no difficulty has
    /// no use for it, and leaves it.
    fn keep_reserve(&mut self, caster: &Piece, spell: &Spell, worked: bool) {
        let (board, side) = (self.board(), caster.side);
        let was = board.side(side).reserve;
        let now =
            if worked { 0 } else { was.saturating_add(board.ruleset.tuning.casting.per_fizzle).min(100) };
        if now != was && board.difficulty(caster, spell) > 0 {
            self.emit(Event::Reserve { side, now });
        }
    }

    /// Takes one copy of `spell` from the piece's hand, and says whether it had one.
    fn spend(&mut self, piece: &Piece, spell: SpellId) -> bool {
        let holds = |holder: &&Piece| self.view(piece.side).hand(holder).any(|held| held == spell);
        let Some(&holder) = self.board().piece(piece.serial).filter(holds) else { return false };
        self.emit(Event::Secret { who: holder.who(), at: holder.at, change: SecretChange::Spent(spell) });
        if self.view(piece.side).hand(piece).next().is_none() {
            self.emit(Event::Magical { at: piece.at, magical: false });
        }
        true
    }

    pub(super) fn learn(&mut self, at: Square, spell: SpellId) {
        let Some(&piece) = self.board().piece_at(at) else { return };
        if self.view(piece.side).hand(&piece).count() < PieceEntry::LARGEST_HAND {
            self.emit(Event::Learned { who: piece.who(), at, spell });
        }
        if !piece.magical {
            self.emit(Event::Magical { at, magical: true });
        }
    }
}
