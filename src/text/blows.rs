//! The lines that tell of blows, wounds and deaths.

use super::line::line;
use super::{Line, Narrator, Span, word};
use crate::rules::{Cause, Delivery, Patch, Reason, Strike, Victim, Who};

impl Narrator<'_> {
    /// Those that vanish with their wizard get no line of their own.
    pub fn death(&self, who: Who, cause: Cause) -> Option<Line> {
        let victim = self.who(who);
        Some(match cause {
            Cause::Slain { by } => line![self.who(by), " slays ", victim, "."],
            Cause::Fire => line![victim, " burns."],
            Cause::Mirkwood => line!["A mirkwood crushes ", victim, "."],
            Cause::Succumbed { status } => {
                line![victim, format!(" dies, {}.", self.ruleset[status].name.to_lowercase())]
            }
            Cause::Bled => line![victim, " dies for want of help."],
            Cause::Trap => line!["A trap kills ", victim, "."],
            Cause::Blast => line!["The blast kills ", victim, "."],
            Cause::Terrain { terrain } => {
                line![format!("The {} kills ", self.ruleset[terrain].name), victim, "."]
            }
            Cause::Backlash => line!["The backlash kills ", victim, "."],
            Cause::Unmasked { by } => line![self.who(by), " sees through ", victim, ": an illusion!"],
            Cause::Fell => line![victim, " falls into the void."],
            Cause::Resigned => line![self.side(who.side), " resigns."],
            Cause::Vanished => return None,
        })
    }

    pub(super) fn wound(&self, strike: &Strike, who: Who, amount: u16) -> Line {
        let place = strike.blow.aim.map_or(String::new(), |aim| format!(" in the {} body", word(aim.at)));
        if let Delivery::Status(status) = strike.blow.delivery {
            let state = self.ruleset[status].name.to_lowercase();
            return line![self.who(who), format!(" is {state}, and loses {amount}.")];
        }
        let verb = format!(" {} ", self.verb(strike).unwrap_or("hits"));
        line![self.attacker(strike), verb, self.who(who), format!("{place} for {amount}.")]
    }

    fn attacker(&self, strike: &Strike) -> Span {
        match (strike.blow.by, strike.blow.delivery) {
            (Some(by), _) => self.who(by),
            (_, Delivery::Fire) => "The fire".into(),
            (_, Delivery::Mirkwood) => "A mirkwood".into(),
            (_, Delivery::Trap) => "A trap".into(),
            (_, Delivery::Blast) => "The blast".into(),
            (_, Delivery::Terrain(terrain)) => format!("The {}", self.ruleset[terrain].name).into(),
            _ => "The backlash".into(),
        }
    }

    /// A blow that hits a piece is told by the wound or the death instead.
    pub(super) fn blow(&self, strike: Strike, hit: bool) -> Option<Line> {
        let victim = match strike.victim {
            Victim::Piece(_) if hit => return None,
            Victim::Piece(who) => self.who(who),
            Victim::Tree { side } => Span { text: "a tree".to_owned(), side: Some(side) },
            Victim::Mirkwood => "a mirkwood".into(),
            Victim::Patch(Patch { terrain, side }) => {
                Span { text: format!("the {}", self.ruleset[terrain].name), side }
            }
            Victim::Crystal => return Some(line![self.attacker(&strike), " strikes a crystal."]),
        };
        let attacker = self.attacker(&strike);
        let weapon = self.verb(&strike).map(|verb| format!(" {verb} at "));
        let verb = match strike.blow.delivery {
            _ if strike.reasons.contains(Reason::Kindling) => {
                return Some(line![attacker, " burns down ", victim, "."]);
            }
            _ if hit => return Some(line![attacker, " fells ", victim, "."]),
            _ if strike.reasons.contains(Reason::Immune)
                && !matches!(strike.blow.delivery, Delivery::Status(_)) =>
            {
                return Some(line![attacker, " cannot harm ", victim, "."]);
            }
            Delivery::Status(status) => {
                let state = self.ruleset[status].name.to_lowercase();
                if strike.harm.is_some() {
                    return Some(line![victim, format!(" is {state}, but takes no harm.")]);
                }
                return Some(line![
                    victim,
                    format!(" is {state}, but lives ({}% to die).", strike.odds.shown())
                ]);
            }
            Delivery::Hand => weapon.as_deref().unwrap_or(" strikes at "),
            Delivery::Mirkwood | Delivery::Backlash | Delivery::Terrain(_) => " strikes at ",
            Delivery::Trap => " snaps at ",
            Delivery::Blast => " tears at ",
            Delivery::Dive => " dives at ",
            Delivery::Missile(_) => " fires at ",
            Delivery::Spell => " aims at ",
            Delivery::Fire => " licks at ",
        };
        Some(line![attacker, verb, victim, format!(" and misses ({}%).", strike.odds.shown())])
    }

    pub(super) fn verb(&self, strike: &Strike) -> Option<&str> {
        self.ruleset[strike.blow.weapon?].verb.as_deref()
    }
}
