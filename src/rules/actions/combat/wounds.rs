//! Wounds: health, ranges of damage, armour, and missiles that run out, pierce and burst.

use super::harm::{HarmCase, warded};
use super::{Blow, Delivery, Reason};
use crate::content::{Combat, Creature, Damage, Missile, Shot, WoundsTuning};
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::{combat, movement};
use crate::rules::{Board, Event, Piece, Square, Victim};
use enumset::EnumSet;

/// A creature's numbers.
pub(super) struct WoundsBuild {
    pub health: u16,
    pub armour: u16,
    pub damage: [u16; 2],
    pub strength: u16,
    pub ammunition: u16,
}

impl WoundsBuild {
    pub fn of(tuning: &WoundsTuning, kind: &Creature) -> WoundsBuild {
        let (own, defence) = (&kind.physique, u16::from(kind.defence));
        let [least, most] = range(tuning, kind.attack);
        let least = own.least_damage.unwrap_or(least.min(own.most_damage.unwrap_or(least)));
        let health = u16::from(tuning.base_health) + defence * u16::from(tuning.health_per_defence);
        let armour = (defence * u16::from(tuning.armour_per_defence)).min(tuning.most_armour.into());
        WoundsBuild {
            health: own.health.unwrap_or(health),
            armour: own.armour.unwrap_or(armour),
            damage: [least, own.most_damage.unwrap_or(most).max(least)],
            strength: own.strength_bonus.unwrap_or((kind.attack / tuning.attack_per_strength).into()),
            ammunition: kind.missile.map_or(0, |_| own.ammunition.unwrap_or(tuning.ammunition.into())),
        }
    }
}

fn range(tuning: &WoundsTuning, attack: u8) -> [u16; 2] {
    let end = |percent: u8| (u16::from(attack) * u16::from(percent) / 100).max(1);
    [end(tuning.least_damage), end(tuning.most_damage.max(tuning.least_damage))]
}

/// The percentage that the armour of `victim` takes off `blow`.
fn armour(board: &Board, blow: &Blow, victim: &Piece) -> i32 {
    if blow.damage != Damage::Physical
        || !(blow.is_bodily() || matches!(blow.delivery, Delivery::Mirkwood | Delivery::Trap))
    {
        return 0;
    }
    let (tuning, kind) = (&board.ruleset().tuning.wounds, board.kind(victim));
    let own = i32::from(WoundsBuild::of(tuning, kind).armour);
    let gained = i32::from(victim.stats.defence) - i32::from(kind.defence);
    (own + gained * i32::from(tuning.armour_per_defence)).clamp(0, own.max(tuning.most_armour.into()))
}

pub(super) fn cases(board: &Board, blow: &Blow, reasons: EnumSet<Reason>, victim: &Piece) -> Vec<HarmCase> {
    let tuning = &board.ruleset().tuning.wounds;
    let ([least, most], bonus) = match blow.by.filter(|_| blow.is_by_hand()) {
        Some(by) => {
            let kind = &board.ruleset()[by.creature];
            let build = WoundsBuild::of(tuning, kind);
            // Each point from a weapon, its upgrades or a spell shifts the range by one.
            (build.damage, i32::from(build.strength) + i32::from(blow.attack) - i32::from(kind.attack))
        }
        None => (range(tuning, blow.attack), 0),
    };
    let share = |applies: bool, percent: u8| if applies { percent.into() } else { 100 };
    let shares = [
        share(reasons.contains(Reason::Surprise), tuning.surprise),
        share(blow.splash, tuning.splash),
        100 - armour(board, blow, victim),
    ];
    let case = |roll: u16, weight: u32, critical| {
        let damage = shares.iter().fold(i32::from(roll) + bonus, |damage, share| damage * share / 100);
        let damage = warded(damage, reasons, tuning.resisted, tuning.vulnerable).max(1);
        HarmCase { weight, damage, critical, ..HarmCase::default() }
    };
    let critical = u32::from(tuning.critical_chance);
    let usual = (least..=most).map(|roll| case(roll, 100 - critical, false));
    let cases = usual.chain([case(most, critical * u32::from(most - least + 1), true)]);
    cases.filter(|case| case.weight > 0).collect()
}

/// The missile of `piece`, unless it has run out.
pub fn missile(board: &Board, piece: &Piece) -> Option<Missile> {
    board.kind(piece).missile.filter(|_| board.combat() != Combat::Wounds || piece.body.ammunition > 0)
}

pub fn shot(board: &Board, kind: &Creature) -> Shot {
    let tuning = &board.ruleset().tuning.wounds;
    match kind.missile.filter(|_| board.combat() == Combat::Wounds) {
        None => Shot::Plain,
        Some(missile) => kind.physique.shot.unwrap_or(match missile.kind {
            kind if tuning.bursting.contains(kind) => Shot::Bursting,
            kind if tuning.piercing.contains(kind) => Shot::Piercing,
            _ => Shot::Plain,
        }),
    }
}

/// The squares that the missile of `piece` reaches besides `to`.
fn splash(board: &Board, piece: &Piece, to: Square) -> Vec<Square> {
    let behind = board.space().go(to, board.space().heading(piece.at, to));
    let shot = shot(board, board.kind(piece));
    let reaches = |at| shot == Shot::Bursting || (shot == Shot::Piercing && at == behind);
    board
        .tiles()
        .around(to, 1)
        .filter(|&at| at != to && reaches(at) && !movement::is_squeeze(board, to, at))
        .collect()
}

pub fn fire(resolver: &mut Resolver, piece: &Piece, to: Square) {
    let Some(missile) = missile(resolver.board(), piece) else { return };
    if let Some(ammunition) = piece.body.ammunition.checked_sub(1) {
        resolver.emit(Event::BodyChanged { at: piece.at, now: super::Body { ammunition, ..piece.body } });
    }
    let blow = Blow::by_missile(piece, to, missile);
    combat::strike(resolver, blow);
    for at in splash(resolver.board(), piece, to) {
        let aimed = combat::strike_for(resolver.board(), &Blow { at, splash: true, ..blow });
        if let Some(strike) = aimed.ok().filter(|strike| matches!(strike.victim, Victim::Piece(_))) {
            combat::land(resolver, strike);
        }
    }
}
