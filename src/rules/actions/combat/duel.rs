//! Duel: two halves of the body, the strike table, guarding, dying and recovery.

use super::harm::{HarmCase, warded};
use super::{Aim, Blow, Body, Delivery, Reason, health};
use crate::content::{Combat, Condition, Creature, DuelTuning, Half};
use crate::rules::actions::check::require;
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::{ending, movement};
use crate::rules::{Board, Cause, Command, Event, Piece, Refusal, Square};
use enumset::EnumSet;
use std::cmp::Reverse;

/// What the potential is divided by, and how many times in twenty.
const TABLE: [(i32, u32); 4] = [(5, 14), (4, 2), (2, 3), (1, 1)];
/// The least with which every strike does something.
const LEAST_POTENTIAL: i32 = TABLE[0].0;
const STRIKE_PER_DEXTERITY: i32 = 20;

/// A creature's numbers. A pair is of the upper body and the lower.
pub(super) struct DuelBuild {
    pub energy: u16,
    pub strength: [u16; 2],
    pub dexterity: [u16; 2],
}

impl DuelBuild {
    pub fn of(tuning: &DuelTuning, kind: &Creature) -> DuelBuild {
        let own = &kind.physique;
        let energy = own.energy.unwrap_or(energy(tuning, kind.level()));
        let pair = |given: [Option<u16>; 2]| given.map(|given| given.unwrap_or(energy / 2));
        DuelBuild {
            energy,
            strength: pair([own.upper_strength, own.lower_strength]),
            dexterity: pair([own.upper_dexterity, own.lower_dexterity]),
        }
    }
}

fn energy(tuning: &DuelTuning, level: u8) -> u16 {
    u16::from(tuning.energy_per_level) * u16::from(level) + u16::from(tuning.base_energy)
}

/// The numbers of one striker against one half of one victim.
struct Bout {
    strength: i32,
    dexterity: i32,
    potential: i32,
    guarded: bool,
}

impl Bout {
    fn of(board: &Board, blow: &Blow, aim: Aim, victim: &Piece) -> Bout {
        let (tuning, with, at) = (&board.ruleset().tuning.duel, aim.with as usize, aim.at as usize);
        let (energy, strength, dexterity, boost) = match blow.by {
            Some(by) => {
                let kind = &board.ruleset()[by.creature];
                let own = if blow.is_bodily() { kind.attack } else { 0 };
                let strength = DuelBuild::of(tuning, kind).strength[with].into();
                let boost = i32::from(blow.attack) - i32::from(own);
                (blow.striker.health.into(), strength, blow.striker.dexterity[with].into(), boost)
            }
            None => {
                let energy = i32::from(energy(tuning, blow.attack));
                (energy, energy / 2, energy / 2, 0)
            }
        };
        let strength = (strength - i32::from(victim.body.dexterity[at])).max(1);
        let dexterity =
            (dexterity - i32::from(DuelBuild::of(tuning, board.kind(victim)).strength[at])).max(1);
        let potential = strength.max(energy + 1) + boost * i32::from(tuning.potential_per_attack);
        let potential = (potential - armour(board, victim, aim.at)).max(LEAST_POTENTIAL);
        let guarded = victim.body.guard == Some(aim.at) && !victim.is(Condition::Helpless);
        Bout { strength, dexterity, potential, guarded }
    }
}

/// All the defence that `piece` has gained, but for what it wears on its other half.
fn armour(board: &Board, piece: &Piece, half: Half) -> i32 {
    let elsewhere = board.worn(piece).filter(|gear| board.ruleset()[gear.item].place.half() != half);
    let elsewhere: i32 =
        elsewhere.map(|gear| i32::from(board.ruleset()[gear.item].boost_at(gear.level).defence)).sum();
    let gained = i32::from(piece.stats.defence) - i32::from(board.kind(piece).defence);
    (gained - elsewhere) * i32::from(board.ruleset().tuning.duel.armour_per_defence)
}

/// The aim that `blow` was given. Or else, by hand, the nimbler half at the one that it hurts more.
pub(super) fn aim(board: &Board, blow: &Blow, victim: &Piece) -> Aim {
    blow.aim.unwrap_or_else(|| match blow.delivery {
        Delivery::Hand | Delivery::Dive => {
            let [upper, lower] = blow.striker.dexterity;
            let with = if lower > upper { Half::Lower } else { Half::Upper };
            let promise = |at| {
                let bout = Bout::of(board, blow, Aim { with, at }, victim);
                (bout.potential >> u8::from(bout.guarded), Reverse(victim.body.dexterity[at as usize]))
            };
            Aim {
                with,
                at: if promise(Half::Lower) > promise(Half::Upper) { Half::Lower } else { Half::Upper },
            }
        }
        Delivery::Fire | Delivery::Mirkwood | Delivery::Trap => Aim { at: Half::Lower, ..Aim::default() },
        _ => Aim::default(),
    })
}

pub(super) fn cases(board: &Board, blow: &Blow, reasons: EnumSet<Reason>, victim: &Piece) -> Vec<HarmCase> {
    let (tuning, aim) = (&board.ruleset().tuning.duel, blow.aim.unwrap_or_default());
    let Bout { strength, dexterity, potential, guarded } = Bout::of(board, blow, aim, victim);
    let is_down = reasons.contains(Reason::Surprise) || victim.is(Condition::Helpless);
    let extras: &[(i32, u32)] =
        if is_down { &[(dexterity, 3), (dexterity + strength, 1)] } else { &[(0, 1)] };
    let case = |(divisor, times): (i32, u32), (extra, weight): (i32, u32)| {
        let strike = potential / divisor + extra;
        let felt = warded(strike, reasons, tuning.resisted, tuning.vulnerable);
        HarmCase {
            weight: times * weight,
            damage: (felt >> u8::from(guarded)).max(1),
            maims: (aim.at, (felt / STRIKE_PER_DEXTERITY) >> u8::from(guarded)),
            critical: divisor == 1,
            strain: blow.is_bodily().then_some((strike - dexterity).abs()),
        }
    };
    TABLE.into_iter().flat_map(|row| extras.iter().map(move |&extra| case(row, extra))).collect()
}

/// The aims that a blow by hand or from the air may be given.
pub fn aims(board: &Board) -> Vec<Aim> {
    let halves = halves(board);
    halves.iter().flat_map(|&with| halves.iter().map(move |&at| Aim { with, at })).collect()
}

fn halves(board: &Board) -> &'static [Half] {
    if board.combat() == Combat::Duel { &Half::BOTH } else { &[] }
}

/// The ways that `piece` could guard.
pub fn guards(board: &Board, piece: &Piece) -> Vec<Command> {
    halves(board).iter().map(|&half| Command::Guard { from: piece.at, half }).collect()
}

/// Whether a friend of `piece` is dying on `at`.
pub fn is_dying_friend(board: &Board, piece: &Piece, at: Square) -> bool {
    board
        .piece_at(at)
        .is_some_and(|other| other.body.dying.is_some() && board.friendly(other.side, piece.side))
}

/// A command for each dying friend that `piece` could help.
pub fn helps(board: &Board, piece: &Piece) -> Vec<Command> {
    let dying = board.pieces().iter().filter(|other| other.body.dying.is_some());
    let friends = dying.map(|other| other.at).filter(|&to| check_help(board, piece, to).is_ok());
    friends.map(|to| Command::Help { from: piece.at, to }).collect()
}

pub(in crate::rules) fn check_halves(board: &Board) -> Result<(), Refusal> {
    require(!halves(board).is_empty(), Refusal::NoHalves)
}

pub(in crate::rules) fn check_help(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    require(is_dying_friend(board, piece, to), Refusal::NobodyDying)?;
    require(board.steps(piece.at, to) == 1, Refusal::NotAdjacent)?;
    require(!movement::is_squeeze(board, piece.at, to), Refusal::Squeeze)
}

pub fn help(resolver: &mut Resolver, helper: &Piece, at: Square) {
    let Some(&piece) = resolver.board().piece_at(at) else { return };
    let energy = resolver.board().ruleset().tuning.duel.helped_energy;
    health::restore(resolver, &piece, energy.into(), Some(helper.who()));
}

/// The striker on `at` pays in moves for a strike that was `strain` away from its effective dexterity.
pub(super) fn recover(resolver: &mut Resolver, at: Square, strain: i32) {
    let recovery = match strain {
        ..2 => 1 + resolver.chance.pick(2) as u8,
        11.. => 7 + resolver.chance.pick(4) as u8,
        _ => strain as u8,
    };
    let recovery = recovery / resolver.board().ruleset().tuning.duel.recovery_per_move;
    if let Some(body) = resolver.board().piece_at(at).map(|piece| piece.body).filter(|_| recovery > 0) {
        resolver.emit(Event::BodyChanged { at, now: Body { recovery, ..body } });
    }
}

/// The active side's turn is over, and those of its pieces whose time has run out die.
pub fn bleed(resolver: &mut Resolver) {
    let board = resolver.board();
    let dying = board.pieces_of(board.active()).filter(|piece| piece.body.dying.is_some());
    for Piece { at, body, .. } in dying.copied().collect::<Vec<_>>() {
        match body.dying {
            Some(turns @ 2..) => {
                resolver.emit(Event::BodyChanged { at, now: Body { dying: Some(turns - 1), ..body } })
            }
            _ => ending::kill(resolver, at, Cause::Bled),
        }
    }
}
