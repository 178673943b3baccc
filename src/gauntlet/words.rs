//! What a relic or a peril does, in words that are made from its data so that they cannot go stale.

use super::relics;
use crate::content::{Peril, Prize, Relic, Ruleset};
use crate::text::{self, counted};

fn noun(ruleset: &Ruleset, id: &str) -> Option<String> {
    Some(ruleset[ruleset.creature_named(id)?].name.to_lowercase())
}

fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn explain_relic(ruleset: &Ruleset, relic: &Relic) -> String {
    let army: Vec<_> = relics::army(ruleset, relic).collect();
    let troops = army.chunk_by(PartialEq::eq);
    let troops = text::listed(troops.map(|same| counted(same.len(), &ruleset[same[0]].name.to_lowercase())));
    let Relic { companions, doubles, alignment, reserve, .. } = *relic;
    let barred = relic.bars.as_ref().and_then(|id| noun(ruleset, id));
    sentences([
        relics::status(ruleset, relic)
            .map(|status| format!("Your wizard has: {}", text::explain_status(ruleset, &ruleset[status]))),
        (!army.is_empty()).then(|| format!("You start each wave with {troops}.")),
        (companions > 0).then(|| format!("You can keep {}.", counted(companions.into(), "more companion"))),
        doubles.then(|| "Each companion starts the wave with an illusion of itself.".to_owned()),
        (alignment != 0).then(|| {
            let (steps, way) = (alignment.unsigned_abs(), text::alignment(alignment).to_lowercase());
            format!("You start each wave {steps} further towards {way}, which makes {way} spells surer.")
        }),
        (reserve > 0).then(|| {
            format!(
                "You start each wave with a reserve of {reserve}, for your first spell that has a difficulty."
            )
        }),
        barred.map(|noun| format!("One {noun} fewer comes in each wave.")),
    ])
}

/// What makes it harder than the usual wave.
pub fn explain_peril(ruleset: &Ruleset, peril: &Peril) -> String {
    let size = match peril.horde {
        100 => None,
        more @ 101.. => Some(format!("The horde is {}% stronger.", more - 100)),
        less => Some(format!("The horde is {}% weaker.", 100 - less)),
    };
    let escorts = peril.escorts.iter().filter(|&(_, &count)| count > 0).map(|(id, &count)| {
        Some(format!("It has {}.", counted(count.into(), &format!("extra {}", noun(ruleset, id)?))))
    });
    let others = [
        (peril.might > 0).then(|| format!("Every enemy gains {} attack and defence.", peril.might)),
        peril.no_orb.then(|| "You leave your orb behind.".to_owned()),
    ];
    sentences([size].into_iter().chain(escorts).chain(others))
}

/// What clearing it wins: "a relic and 50% more points".
pub fn peril_reward(peril: &Peril) -> String {
    let prize = peril.prize.map(|prize| match prize {
        Prize::Relic => "a relic".to_owned(),
        Prize::Life => "an extra wizard".to_owned(),
    });
    let points = (peril.bonus > 0).then(|| format!("{}% more points", peril.bonus));
    Some(text::listed(prize.into_iter().chain(points)))
        .filter(|all| !all.is_empty())
        .unwrap_or("nothing".into())
}
