//! The lines that a spell writes for itself.

use super::{Line, Narrator, Span};
use crate::content::{Mark, Messages};
use crate::rules::{Cause, Delivery, Event, Reason, Victim, Who};

impl Narrator<'_> {
    /// The spell's own line for `event`, in place of the usual one. `earlier` are the command's events before it.
    pub(super) fn message(&self, earlier: &[Event], event: Event) -> Option<Line> {
        if let Event::Unmarked { who, mark: Mark { source: Some(source), .. }, .. } = event {
            return Some(self.filled(
                self.ruleset[source.spell].messages.wear_off.as_ref()?,
                source.caster(),
                who,
            ));
        }
        // A cast is told straight after its caster has acted, which spares a search of a long chain of events.
        let (caster, spell) = earlier.iter().take(2).find_map(|event| match *event {
            Event::Cast { who, spell, .. } => Some((who, &self.ruleset[spell])),
            _ => None,
        })?;
        let Messages { hit, miss, kill, immune, .. } = &spell.messages;
        // What the caster pays or suffers is not the spell taking hold.
        let is_meant = |who| who != caster || spell.is_free();
        let (text, target) = match event {
            Event::Died { who, cause: Cause::Slain { .. }, illusion: false, .. } => {
                let is_told = earlier
                    .iter()
                    .any(|event| matches!(*event, Event::Hurt { who: hurt, .. } if hurt == who));
                (kill.as_ref().or(hit.as_ref().filter(|_| !is_told)), who)
            }
            Event::Struck { strike, hit: false } if strike.blow.delivery != Delivery::Backlash => {
                let Victim::Piece(who) = strike.victim else { return None };
                (if strike.reasons.contains(Reason::Immune) { immune } else { miss }.as_ref(), who)
            }
            Event::Struck { strike, .. }
                if strike.harm.is_some() && strike.blow.delivery != Delivery::Backlash =>
            {
                let Victim::Piece(who) = strike.victim else { return None };
                (hit.as_ref(), who)
            }
            Event::MadeSavingThrow { who, immune: true, .. } => (immune.as_ref(), who),
            Event::MadeSavingThrow { who, .. } | Event::Resisted { who, .. } => (miss.as_ref(), who),
            Event::Marked { who, .. }
            | Event::Changed { who, .. }
            | Event::Converted { who, .. }
            | Event::Appeared { who, .. }
            | Event::Equipped { who, from: None, .. }
                if is_meant(who) =>
            {
                (hit.as_ref(), who)
            }
            _ => return None,
        };
        Some(self.filled(text?, caster, target))
    }

    fn filled(&self, text: &str, caster: Who, target: Who) -> Line {
        // Every other part stands between braces, and the loader allows only two names there.
        let span = |(index, part): (usize, &str)| match part {
            _ if index % 2 == 0 => Span::from(part),
            "caster" => self.who(caster),
            _ => self.who(target),
        };
        Line(text.split(['{', '}']).enumerate().map(span).filter(|span| !span.text.is_empty()).collect())
    }
}
