//! One blow. Swords, missiles, spells, fire and mirkwoods all strike through here.
//!
//! Among the rules, only this module asks which [`Combat`](crate::content::Combat) style is in play. `Options::combat` and
//! `Position::combat` choose it. The rest of the game gets data, which is
//! empty or `None` where a style has no such thing:
//!
//! - `style::gauges` are a piece's bars, and `style::life` the one that damage comes off; `text::word` names a
//!   gauge's measure. `Piece::body` says whether it is dying, guarding or recovering.
//! - `Event::Hurt` follows a `Struck` that hit, and carries the damage. `Event::Healed` and `Event::Guarded` tell
//!   of the rest.
//! - `Forecast::odds`, `Forecast::damage` and `Forecast::kills` are the chance to hit, the range of damage and the
//!   chance to kill. Each [`Strike`] has its own `harm`, and its blow has the aim that it took.
//! - `duel::aims` are the aims for `Command::aimed`; with none, a blow takes the best. `duel::guards` and
//!   `duel::helps` are a piece's other commands. `wounds::missile` is its missile, unless that has run out.
//! - `Combat::numbers` are a creature's derived numbers, each with the field of its file that overrides it.
//! - `text::explain_combat` explains a style, and `Combat::has_dungeon` says whether its arenas have more terrain.

pub mod blast;
mod blow;
pub mod duel;
pub mod harm;
pub mod health;
pub mod odds;
pub mod orbs;
mod perils;
pub mod style;
mod victim;
pub mod wounds;

pub use blow::{Aim, Blow, Delivery};
pub use health::Body;
pub use perils::{fire_blow, hazards, trap_blow};
pub use style::{Gauge, StyleRule};
pub(in crate::rules) use victim::check_blow;
pub use victim::{Reason, Strike, Victim, strike_for};

use super::abilities;
use super::resolve::Resolver;
use crate::chance::{Odds, Stake};
use crate::content::Trigger;
use crate::rules::{Board, Event, Square};

pub fn strike(resolver: &mut Resolver, blow: Blow) {
    strike_with(resolver, blow, |_, strike| strike);
}

/// `evaluate` may change the odds before they are rolled.
pub fn strike_with(resolver: &mut Resolver, blow: Blow, evaluate: impl FnOnce(&Board, Strike) -> Strike) {
    if let (Some(who), Delivery::Missile(missile)) = (blow.by, blow.delivery) {
        resolver.emit(Event::Shot { who, from: blow.from, to: blow.at, missile });
    }
    if let Ok(strike) = strike_for(resolver.board(), &blow) {
        let strike = evaluate(resolver.board(), strike);
        land(resolver, strike);
    }
    if blow.delivery.burns() {
        scorch(resolver, blow.at);
    }
}

fn land(resolver: &mut Resolver, strike: Strike) {
    let hit = strike.victim == Victim::Crystal || resolver.chance.roll(Stake::Blow, strike.odds);
    resolver.emit(Event::Struck { strike, hit });
    let (board, at) = (resolver.board(), strike.blow.at);
    let striker =
        board.piece_at(strike.blow.from).filter(|piece| Some(piece.who()) == strike.blow.by).copied();
    if let Some(striker) = &striker {
        match strike.piece(board).copied() {
            Some(victim) => {
                hit.then(|| abilities::set_off(resolver, Trigger::Hit, striker, Some(&victim)));
                abilities::set_off(resolver, Trigger::Struck, &victim, Some(striker));
            }
            None => abilities::stir(resolver, Trigger::Struck, at, Some(striker)),
        }
    }
    match strike.victim {
        _ if !hit && strike.reasons.contains(Reason::Orb) => {
            orbs::straining(resolver.board(), strike.blow.at)
                .into_iter()
                .for_each(|event| resolver.emit(event))
        }
        _ if !hit => {}
        Victim::Piece(_) => harm::hurt(resolver, &strike, striker.as_ref()),
        Victim::Crystal => blast::explode(resolver, strike.blow.at),
        _ => {
            abilities::stir(resolver, Trigger::Death, at, striker.as_ref());
            resolver.set_feature(at, None);
        }
    }
}

fn scorch(resolver: &mut Resolver, at: Square) {
    let tile = resolver.board().tiles()[at];
    let odds = Odds::percent(resolver.board().ruleset().tuning.terrain.bare_ignition);
    if tile.ground.burns() || (tile.is_free_ground() && resolver.chance.roll(Stake::Scenery, odds)) {
        resolver.light(at);
    }
}
