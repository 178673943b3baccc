//! How the odds of an order come about.

use super::{capitalised, word};
use crate::chance::Odds;
use crate::content::{Damage, Ruleset};
use crate::rules::{Forecast, Reason, Strike, Victim};

/// How the odds of a forecast come about, in a line.
pub fn working(ruleset: &Ruleset, forecast: &Forecast) -> String {
    let works = format!("{}% to cast", forecast.works.shown());
    let Some(hits) = forecast.hits else { return "By difficulty and alignment".to_owned() };
    let blow = match forecast.strikes[..] {
        _ if !forecast.blasts.is_empty() => {
            Some(format!("each blast has attack {}", ruleset.tuning.terrain.crystal_attack))
        }
        [strike] if strike.odds == Odds::CERTAIN || strike.odds == Odds::NEVER => None,
        [strike] if strike.harm.is_some() && strike.reasons.contains(Reason::Orb) => None,
        [strike] => Some(format!("attack {} v defence {}", strike.blow.attack, strike.defence)),
        _ => Some(format!("{}% to overcome its defence", hits.shown())),
    };
    let reasons = forecast.strikes.iter().take(1).flat_map(|strike| {
        strike.reasons.iter().map(|why| match strike.harm {
            None if why == Reason::Orb => orb(ruleset, strike),
            _ if why == Reason::Sheltered && matches!(strike.victim, Victim::Tree { .. }) => {
                "the tree takes the blow".to_owned()
            }
            None => reason(ruleset, why, strike.blow.damage),
            Some(_) => reason_for_harm(ruleset, why, strike.blow.damage),
        })
    });
    let aim = forecast.strikes.first().and_then(|strike| strike.blow.aim);
    let aim = aim.map(|aim| format!("aimed {}", super::height(aim.at)));
    let parts: Vec<String> = (forecast.works != Odds::CERTAIN)
        .then_some(works)
        .into_iter()
        .chain(
            (forecast.leaves != Odds::CERTAIN).then(|| format!("{}% to get away", forecast.leaves.shown())),
        )
        .chain(aim)
        .chain(blow)
        .chain(reasons)
        .collect();
    capitalised(&parts.join("; "))
}

/// Where a hit wounds, these change its damage and not the odds as they do where it kills.
fn reason_for_harm(ruleset: &Ruleset, why: Reason, damage: Damage) -> String {
    match why {
        Reason::Resistant => format!("resists {}: less damage", word(damage)),
        Reason::Vulnerable => format!("weak to {}: more damage", word(damage)),
        Reason::Surprise => "surprise: more damage".to_owned(),
        _ => reason(ruleset, why, damage),
    }
}

pub(super) fn reason(ruleset: &Ruleset, reason: Reason, damage: Damage) -> String {
    let (combat, damage) = (&ruleset.tuning.combat, word(damage));
    match reason {
        Reason::Sheltered => "its shelter takes the blow".to_owned(),
        Reason::Mount => "its mount takes the blow".to_owned(),
        Reason::Kindling => "a fireball always fells it".to_owned(),
        Reason::Immune => format!("immune to {damage}"),
        Reason::Resistant => format!("resists {damage}: defence ×{}", combat.resistance),
        Reason::Vulnerable => format!("weak to {damage}: defence ÷{}", combat.vulnerability),
        Reason::Surprise => format!("surprise: attack ×{}", combat.surprise),
        Reason::Dice => "attack rolled".to_owned(),
        Reason::Save => "it may save".to_owned(),
        Reason::Orb => "in an orb".to_owned(),
    }
}

/// The limit is named only where it is what decides the odds, since the line is short.
fn orb(ruleset: &Ruleset, strike: &Strike) -> String {
    let combat = &ruleset.tuning.combat;
    match strike.odds == Odds::percent(combat.orb_most_chance) {
        true => format!("orb: {}% at most", combat.orb_most_chance),
        false => format!("orb: defence ×{}", strike.orb_factor),
    }
}

/// "45%", or "45% for 2–7".
pub fn prospect(forecast: &Forecast) -> String {
    let damage = forecast.damage().map(|damage| format!(" for {}", super::spread(damage)));
    format!("{}%{}", forecast.odds().shown(), damage.unwrap_or_default())
}
