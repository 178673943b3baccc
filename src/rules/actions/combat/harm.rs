//! What a hit does. Each style lists the ways that it can fall; the roll and the forecast both read that list.

use super::{Blow, Body, Reason, Strike, duel, wounds};
use crate::chance::{Odds, Stake};
use crate::content::{Combat, Half};
use crate::rules::actions::ending;
use crate::rules::actions::resolve::Resolver;
use crate::rules::{Board, Event, Piece};
use enumset::EnumSet;
use serde::{Deserialize, Serialize};

/// What a blow will do if it hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Harm {
    pub least: u16,
    pub most: u16,
    /// Rounded down.
    pub mean: u16,
    /// That it kills its victim, or leaves it dying.
    pub kills: Odds,
    /// That a saving throw halves it.
    #[serde(skip)]
    halved: Odds,
}

/// One way that a hit can fall.
#[derive(Clone, Copy, Default)]
pub(super) struct HarmCase {
    /// How likely it is, beside the others.
    pub weight: u32,
    pub damage: i32,
    /// The half that loses dexterity, and how much.
    pub maims: (Half, i32),
    pub critical: bool,
    /// What the striker has to recover from.
    pub strain: Option<i32>,
}

impl HarmCase {
    fn halved(self) -> HarmCase {
        HarmCase { damage: (self.damage / 2).max(1), maims: (self.maims.0, self.maims.1 / 2), ..self }
    }

    fn amount(self) -> u16 {
        self.damage.min(u16::MAX.into()) as u16
    }

    fn leaves(self, mut body: Body) -> Body {
        let less = |had: i16, loss: i32| (i32::from(had) - loss).max(-Body::MOST) as i16;
        let dexterity = &mut body.dexterity[self.maims.0 as usize];
        *dexterity = less(*dexterity, self.maims.1);
        Body { health: less(body.health, self.damage), ..body }
    }
}

/// `damage` after the victim's wards, which are percentages.
pub(super) fn warded(damage: i32, reasons: EnumSet<Reason>, resisted: u8, vulnerable: u8) -> i32 {
    let share = |reason, percent: u8| if reasons.contains(reason) { percent.into() } else { 100 };
    damage * share(Reason::Resistant, resisted) / 100 * share(Reason::Vulnerable, vulnerable) / 100
}

impl Strike {
    /// That it hits, and that its victim is then destroyed, dead or dying.
    pub fn kills(&self) -> Odds {
        self.harm.map_or(self.odds, |harm| self.odds.and(harm.kills))
    }
}

/// The lightest first. There are none where one hit kills.
fn cases(board: &Board, blow: &Blow, reasons: EnumSet<Reason>, victim: &Piece) -> Vec<HarmCase> {
    match board.combat() {
        Combat::Classic => Vec::new(),
        Combat::Wounds => wounds::cases(board, blow, reasons, victim),
        Combat::Duel => duel::cases(board, blow, reasons, victim),
    }
}

pub(super) fn harm(board: &Board, strike: &Strike, victim: &Piece, halved: Odds) -> Option<Harm> {
    let cases = cases(board, &strike.blow, strike.reasons, victim);
    let total: u64 = cases.iter().map(|case| u64::from(case.weight)).sum();
    let sum_up = |fall: fn(HarmCase) -> HarmCase| {
        let falls = || cases.iter().copied().map(fall);
        let (least, most) = (falls().map(HarmCase::amount).min()?, falls().map(HarmCase::amount).max()?);
        let damage: u64 = falls().map(|case| u64::from(case.weight) * u64::from(case.amount())).sum();
        let fatal = falls().filter(|case| is_fatal(board, victim.body, case.leaves(victim.body)));
        let kills = Odds::new(fatal.map(|case| u64::from(case.weight)).sum(), total);
        Some(Harm { least, most, mean: (damage / total) as u16, kills, halved })
    };
    let full = sum_up(|case| case)?;
    if halved == Odds::NEVER {
        return Some(full);
    }
    let half = sum_up(HarmCase::halved)?;
    let relief = u32::from(full.mean - half.mean) * u32::from(halved.shown()) / 100;
    let kills = halved.either(half.kills, full.kills);
    Some(Harm { least: half.least, mean: full.mean - relief as u16, kills, ..full })
}

fn is_fatal(board: &Board, was: Body, now: Body) -> bool {
    is_dead(board, now) || (now.health < 0 && was.dying.is_none())
}

fn is_dead(board: &Board, body: Body) -> bool {
    match board.combat() {
        Combat::Classic | Combat::Wounds => body.health <= 0,
        Combat::Duel => body.dexterity.iter().any(|&dexterity| dexterity < 0),
    }
}

/// `strike` with a saving throw that `fails` so often. One that halves takes half of the damage, or where
/// there is none leaves the odds of `half` the attack.
pub(in crate::rules) fn with_save(board: &Board, strike: Strike, fails: Odds, half: Option<Odds>) -> Strike {
    let strike = Strike { reasons: strike.reasons | Reason::Save, ..strike };
    match strike.piece(board).filter(|_| half.is_some() && strike.harm.is_some()) {
        Some(victim) => Strike { harm: harm(board, &strike, victim, fails.against()), ..strike },
        None => Strike { odds: fails.either(strike.odds, half.unwrap_or(Odds::NEVER)), ..strike },
    }
}

/// `strike` has hit a piece.
pub(super) fn hurt(resolver: &mut Resolver, strike: &Strike, striker: Option<&Piece>) {
    let (blow, at) = (&strike.blow, strike.blow.at);
    let Some(&victim) = strike.piece(resolver.board()) else { return };
    let Some(harm) = strike.harm else { return ending::slay(resolver, &victim, blow.cause(), striker) };
    let cases = cases(resolver.board(), blow, strike.reasons, &victim);
    let mut roll = resolver.chance.force(cases.iter().map(|case| case.weight as usize).sum());
    let is_rolled =
        |case: &HarmCase| roll.checked_sub(case.weight as usize).map(|rest| roll = rest).is_none();
    let Some(mut case) = cases.into_iter().find(is_rolled) else { return };
    if harm.halved != Odds::NEVER && resolver.chance.roll(Stake::Scenery, harm.halved) {
        case = case.halved();
    }
    let mut now = case.leaves(victim.body);
    // Nobody lies dying under a rider.
    let is_dead =
        is_dead(resolver.board(), now) || (now.health < 0 && strike.reasons.contains(Reason::Mount));
    if now.health < 0 && !is_dead {
        // The turn in which it falls is not one in which it can still be saved.
        let turns = 1 + u8::from(victim.side == resolver.board().active());
        (now.dying, now.guard) = (now.dying.or(Some(turns)), None);
    }
    resolver.emit(Event::Hurt { who: victim.who(), at, amount: case.amount(), critical: case.critical, now });
    if is_dead {
        ending::slay(resolver, &victim, blow.cause(), striker);
    }
    case.strain.into_iter().for_each(|strain| duel::recover(resolver, blow.from, strain));
}
