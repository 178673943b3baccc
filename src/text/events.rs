//! The lines of the combat log.

use super::gear::mark_name;
use super::line::line;
use super::{Line, Span, alignment, article, counted, gear_label, listed, story, word};
use crate::content::{Bearer, Effect, Ruleset, SpellId, Story, TargetKind};
use crate::rules::{Cause, Event, Feature, Gait, Ground, Loss, Patch, SideId, Sides, Stats, Who};

/// How far back an event's ability is looked for, which spares a search of a long chain of events.
const ABILITY_MEMORY: usize = 200;

/// Tells a match by the names of its seats.
pub struct Narrator<'a> {
    pub ruleset: &'a Ruleset,
    pub story: &'a Story,
    pub names: Vec<&'a str>,
    /// How many the match began with.
    pub wizards: usize,
}

impl Narrator<'_> {
    pub fn side(&self, side: SideId) -> Span {
        Span { text: self.names.get(side.index()).copied().unwrap_or_default().to_owned(), side: Some(side) }
    }

    /// A wizard goes by its seat's name.
    pub fn who(&self, who: Who) -> Span {
        let kind = &self.ruleset[who.creature];
        if kind.wizard { self.side(who.side) } else { Span { text: kind.name.clone(), side: Some(who.side) } }
    }

    /// The log's line for `events[index]`, if it has one. `events` are those of one command.
    pub fn line(&self, events: &[Event], index: usize) -> Option<Line> {
        let (earlier, later) = (&events[..index], &events[index + 1..]);
        // What an ability does is no part of the spell that set it off.
        let ability = earlier
            .iter()
            .rev()
            .take(ABILITY_MEMORY)
            .take_while(|event| !matches!(event, Event::Turn { .. }))
            .find_map(|event| {
                if let Event::Ability { ability, .. } = event { Some(&self.ruleset[*ability]) } else { None }
            });
        if let Some(line) = self.message(if ability.is_some() { &[] } else { earlier }, events[index]) {
            return Some(line);
        }
        Some(match events[index] {
            Event::Cast { who, spell, worked: false, .. } => {
                line![self.who(who), format!(" casts {}, but it fizzles.", self.ruleset[spell].name)]
            }
            Event::Cast { who, spell, .. } => match self.ruleset[spell].calls() {
                Some(creature) => {
                    let called = self.who(Who { creature, ..who });
                    line![self.who(who), format!(" calls {} ", article(&called.text)), called, "!"]
                }
                None => line![self.who(who), format!(" casts {}.", self.ruleset[spell].name)],
            },
            Event::Mounted { who, mount, .. } => line![self.who(who), " mounts ", self.who(mount), "."],
            Event::Dismounted { who, mount, .. } => line![self.who(who), " gets off ", self.who(mount), "."],
            Event::Held { who, by, odds, held: true, .. } => {
                line![self.who(by), " holds ", self.who(who), format!(" fast ({}%).", odds.shown())]
            }
            Event::Held { who, by, .. } => line![self.who(who), " breaks away from ", self.who(by), "."],
            Event::Ability { ability, who, side, .. } => {
                let bearer = match ability.bearer {
                    Bearer::Terrain(terrain) => Span { text: self.ruleset[terrain].name.clone(), side },
                    _ => self.who(who?),
                };
                line![bearer, format!(": {}!", self.ruleset[ability].name.as_ref()?)]
            }
            // An aura's own line tells of all those that it helps, round after round.
            Event::Marked { mark, .. }
                if ability.is_some_and(|ability| {
                    ability.name.is_some() && ability.target.kind == TargetKind::Defensive
                }) && mark.source.is_none() =>
            {
                return None;
            }
            Event::Moved { who, gait: Gait::Magic, .. } => line![self.who(who), " is suddenly elsewhere."],
            Event::Moved { who, from, gait: Gait::Thrust, .. } => {
                let is_under_way = |event: &Event| matches!(*event, Event::Moved { to, who: moved, .. } if (moved, to) == (who, from));
                (!earlier.iter().any(is_under_way)).then(|| line![self.who(who), " is sent reeling."])?
            }
            // A chain gets one line, from its first crystal.
            Event::Exploded { .. } if !earlier.iter().rev().any(is_explosion) => {
                match later.iter().filter(|event| is_explosion(event)).count() {
                    0 => line!["A crystal explodes!"],
                    more => line![format!("A chain of {} crystals explodes!", more + 1)],
                }
            }
            Event::Restored { who, spell, .. } => {
                line![self.who(who), format!(" rests, and recalls {}.", self.ruleset[spell].name)]
            }
            // A volley gets one line, and none if its blows tell the story.
            Event::Shot { who, missile, .. }
                if missile.burns()
                    && !earlier.iter().any(|event| matches!(event, Event::Shot { .. }))
                    && !later.iter().any(|event| matches!(event, Event::Struck { .. })) =>
            {
                let lit = later.iter().any(is_ignition);
                line![self.who(who), if lit { " starts a fire." } else { " scorches the floor." }]
            }
            Event::Struck { strike, hit } => self.blow(strike, hit)?,
            Event::Hurt { who, amount, critical, now, .. } => {
                let mut line = match earlier.last() {
                    Some(Event::Struck { strike, .. }) => self.wound(strike, who, amount),
                    _ => line![self.who(who), format!(" pays {amount} in blood.")],
                };
                line.0.extend(critical.then(|| " A critical hit!".into()));
                let next = later.iter().find(|event| !matches!(event, Event::Unequipped { .. }));
                let lives = !matches!(next, Some(Event::Died { .. }));
                line.0.extend((now.dying.is_some() && lives).then(|| " Dying!".into()));
                line
            }
            Event::Healed { who, by: Some(by), .. } => line![self.who(by), " helps ", self.who(who), " up."],
            Event::Healed { who, amount, .. } => line![self.who(who), format!(" is healed by {amount}.")],
            Event::Guarded { who, half, .. } => {
                line![self.who(who), format!(" guards the {} body.", word(half))]
            }
            Event::Died { who, cause, illusion, .. } => {
                let mut line = self.death(who, cause)?;
                let last_blow = earlier.iter().rev().find_map(|event| match event {
                    Event::Struck { strike, .. } => Some(strike),
                    _ => None,
                });
                if let (Cause::Slain { by }, Some(verb)) =
                    (cause, last_blow.and_then(|strike| self.verb(strike)))
                {
                    line = line![self.who(by), format!(" {verb} "), self.who(who), " to death."];
                }
                line.0.extend(
                    (illusion && !matches!(cause, Cause::Unmasked { .. })).then(|| " An illusion!".into()),
                );
                line
            }
            Event::Appeared { who, .. } if ability.is_some() || !self.is_called(who, earlier) => {
                line![self.who(who), " joins ", self.side(who.side), "."]
            }
            Event::Changed { who, was, now, .. } if was != now => {
                line![self.who(who), format!(" {}.", change(was, now))]
            }
            Event::Marked { who, mark, .. } => {
                let verb = if mark.status.is_some() { "is" } else { "gains" };
                line![self.who(who), format!(" {verb} {}.", mark_name(self.ruleset, mark).to_lowercase())]
            }
            Event::Unmarked { who, mark, .. } => {
                let verb = if mark.status.is_some() { "is no longer" } else { "loses its" };
                line![self.who(who), format!(" {verb} {}.", mark_name(self.ruleset, mark).to_lowercase())]
            }
            Event::MadeSavingThrow { who, immune, .. } => {
                line![self.who(who), if immune { " is immune." } else { " resists." }]
            }
            Event::Equipped { who, gear, from, .. } => {
                let verb = if from.is_some() { "picks up" } else { "gains" };
                line![self.who(who), format!(" {verb} {}.", gear_label(self.ruleset, gear))]
            }
            Event::Unequipped { who, gear, loss, .. } => match (loss, &self.ruleset[gear.item].name) {
                (Loss::Dropped, name) => line![self.who(who), format!(" drops {name}.")],
                (Loss::Destroyed, name) => line![self.who(who), format!("’s {name} crumbles.")],
            },
            Event::Altered { who, was, now, .. } if was.level != now.level => {
                line![self.who(who), format!(" now has {}.", gear_label(self.ruleset, now))]
            }
            // The count includes the turn that is ending.
            Event::Lagged { who, turns, .. } => {
                line![self.who(who), format!(" cannot cast for {}.", counted(usize::from(turns) - 1, "turn"))]
            }
            Event::Dismissed { who, sacrificed, .. } => {
                line![self.who(who), if sacrificed { " is sacrificed." } else { " fades away." }]
            }
            Event::Converted { who, side, .. } => {
                line![self.who(who), " goes over to ", self.side(side), "!"]
            }
            Event::Resisted { who, .. } => line![self.who(who), " stays loyal."],
            Event::Proven { who, .. } => line![self.who(who), " is real."],
            Event::Learned { who, spell, .. } if !matches!(earlier.last(), Some(Event::Restored { .. })) => {
                line![self.who(who), format!(" now holds {}.", self.ruleset[spell].name)]
            }
            Event::Feature { was: Some(Feature::Orb { side, .. }), now, .. } => match now {
                Some(Feature::Orb { side: taker, .. }) => {
                    line![self.side(taker), " takes ", self.side(side), "’s orb."]
                }
                _ => line![self.side(side), "’s orb shatters!"],
            },
            Event::Aligned { side, was, now }
                if self.shifts_alignment(earlier) && alignment_before(later, side).is_none() =>
            {
                let shift = now - alignment_before(earlier, side).unwrap_or(was);
                let towards = (shift != 0).then(|| alignment(shift))?;
                line![self.side(side), format!(" turns towards {towards} ({now:+}).")]
            }
            Event::Reserve { side, now: now @ 1.. } => {
                line![self.side(side), format!(" has +{now}% in reserve for the next spell.")]
            }
            Event::Strained { side, was, now, .. } if now != was => {
                let verb = if now > was { "is strained" } else { "mends" };
                let factor = self.ruleset.tuning.orb_factor(self.wizards, now);
                line![self.side(side), format!("’s orb {verb}: defence ×{factor}.")]
            }
            Event::Feature { was: Some(Feature::Patch(Patch { terrain, side })), now: None, .. }
                if ability.is_some() =>
            {
                line![Span { text: format!("The {}", self.ruleset[terrain].name), side }, " is gone."]
            }
            Event::WorldStep if later.iter().any(is_ignition) => line!["The fire spreads."],
            Event::RingMarked => line!["The edge cracks: it falls when this round ends!"],
            Event::RingFell { .. } => line!["The edge of the arena falls away."],
            Event::Objective { index, held, result } => story::objective_line(self, index, held, result)?,
            Event::Scripted { entry, step, who, .. } => story::speech(self, entry, step, who)?,
            Event::Out { side } => line![self.side(side), " is out of the match."],
            Event::Over { winners } => line![self.verdict(winners)],
            _ => return None,
        })
    }

    pub fn verdict(&self, winners: Sides) -> String {
        match winners.iter().count() {
            0 => "A draw.".to_owned(),
            1 => format!("{} wins!", listed(winners.iter().map(|side| self.side(side).text))),
            _ => format!("{} win!", listed(winners.iter().map(|side| self.side(side).text))),
        }
    }

    fn effects(&self, events: &[Event]) -> &[Effect] {
        let cast = events
            .iter()
            .find_map(|event| if let Event::Cast { spell, .. } = event { Some(*spell) } else { None });
        cast.map_or(&[], |spell| &self.ruleset[spell].effects)
    }

    fn is_called(&self, who: Who, events: &[Event]) -> bool {
        let calls = |spell: SpellId| self.ruleset[spell].calls() == Some(who.creature);
        events.iter().any(|event| matches!(*event, Event::Cast { spell, .. } if calls(spell)))
    }

    /// The small drift from every good or evil spell is not worth a line.
    fn shifts_alignment(&self, events: &[Event]) -> bool {
        self.effects(events)
            .iter()
            .any(|effect| matches!(effect, Effect::Modify(gains) if gains.alignment.number() != Some(0)))
    }
}

/// The alignment of `of` before `events`, if they move it.
fn alignment_before(events: &[Event], of: SideId) -> Option<i8> {
    events.iter().find_map(|event| match *event {
        Event::Aligned { side, was, .. } if side == of => Some(was),
        _ => None,
    })
}

fn is_explosion(event: &Event) -> bool {
    matches!(event, Event::Exploded { .. })
}

fn is_ignition(event: &Event) -> bool {
    matches!(event, Event::Ground { now: Ground::Fire { .. }, .. })
}

fn change(was: Stats, now: Stats) -> String {
    let numbers = [
        ("attack", was.attack, now.attack),
        ("defence", was.defence, now.defence),
        ("moves", was.moves, now.moves),
    ];
    let numbers: Vec<String> = numbers
        .iter()
        .filter(|(_, was, now)| was != now)
        .map(|(name, _, now)| format!("{name} {now}"))
        .collect();
    let has = (!numbers.is_empty()).then(|| format!("now has {}", listed(numbers)));
    let gained = (now.traits - was.traits).iter().map(|gained| format!("is now {}", word(gained)));
    let lost = (was.traits - now.traits).iter().map(|lost| format!("is no longer {}", word(lost)));
    listed(has.into_iter().chain(gained).chain(lost))
}
