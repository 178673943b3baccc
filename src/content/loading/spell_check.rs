//! Whether the parts of a spell make sense together.

use crate::content::is_default;
use crate::content::model::spell_terms::Component;
use crate::content::{Ability, Area, Effect, Spell, StatChanges, Target, TargetKind, Terrain, Trigger};

impl Spell {
    /// Why its parts, each sound by itself, make no sense together.
    pub fn contradiction(&self) -> Option<&'static str> {
        self.misaimed()
            .or_else(|| self.effects.iter().chain(&self.backlash).find_map(Effect::lack))
            .or_else(|| self.backlash.iter().find_map(Effect::unfit_for_backlash))
            .or_else(|| self.components.iter().find_map(Component::contradiction))
            .or_else(|| self.messages.contradiction())
            .or_else(|| self.unforeseeable())
            .or_else(|| self.unknowable())
    }

    /// Why the terms of casting it could not be shown to everyone beforehand.
    fn unknowable(&self) -> Option<&'static str> {
        let radius = match &self.target.area {
            Some(Area::Circle { radius } | Area::Across { radius }) => Some(radius),
            _ => None,
        };
        let mut terms =
            [&self.difficulty, &self.participants].into_iter().chain(&self.target.range).chain(radius);
        terms.any(|term| !term.is_common_knowledge()).then_some(
            "\"difficulty\", \"range\", \"radius\" and \"participants\" are known to all before a cast, so they cannot have dice, M or the target's numbers",
        )
    }

    /// Why the odds of its blows could not be told beforehand.
    fn unforeseeable(&self) -> Option<&'static str> {
        let is_uncertain = |effect: &Effect| match effect {
            Effect::Strike { .. } | Effect::Terrain { .. } | Effect::Relocate { to: None, .. } => false,
            _ if self.save.is_some() => true,
            Effect::Modify(gains) => gains.defence.has_dice() || gains.level.has_dice(),
            Effect::Heal { amount } | Effect::Grant { level: amount, .. } => amount.has_dice(),
            _ => false,
        };
        let mut after = self.effects.iter().skip_while(|effect| !is_uncertain(effect));
        after.find_map(|effect| match effect {
            Effect::Convert { .. } if self.save.is_some() => Some("\"convert\" is its own saving throw: leave out \"save\""),
            Effect::Strike { .. } | Effect::Convert { .. } => Some(
                "put \"strike\" and \"convert\" before effects that hang on dice or a \"save\", so that their odds can be shown",
            ),
            _ => None,
        })
    }

    /// Why an effect does not suit the target.
    fn misaimed(&self) -> Option<&'static str> {
        use TargetKind::{Beside, Caster, Defensive, Shade, Square};
        let Target { kind, ref area, .. } = self.target;
        let on_ground = matches!(kind, Square | Beside);
        if kind == TargetKind::Item && area.is_some() {
            return Some("a target of kind \"item\" cannot have an area");
        }
        if self.effects.iter().rev().skip(1).any(|effect| matches!(effect, Effect::Push { .. })) {
            return Some("put \"push\" last, or its pieces will have gone from under the other effects");
        }
        if self
            .effects
            .iter()
            .rev()
            .skip(1)
            .any(|effect| matches!(effect, Effect::Relocate { to: Some(_), .. }))
        {
            return Some(
                "put a \"relocate\" with \"to\" last, or its pieces will have gone from under the other effects",
            );
        }
        if *area == Some(Area::Side) && (on_ground || kind == Shade) {
            return Some("an area of shape \"side\" needs a piece as its target");
        }
        self.effects.iter().find_map(|effect| match *effect {
            Effect::Push { .. } if matches!(kind, Caster | Shade) && area.is_none() => {
                Some("\"push\" needs another piece as its target, or an area")
            }
            Effect::Summon { creature: Some(_), count: None, .. } if !on_ground && area.is_none() => {
Some("to summon a \"creature\", the target must be \"beside\" or \"square\", or have an area; or give a \"count\"")
}
            Effect::Summon { creature: None, .. }
                if kind != Shade && (on_ground || kind == Caster || area.is_some()) =>
            {
                Some("\"summon\" needs a \"creature\", unless the target is a shade or one piece to copy")
            }
            Effect::Relocate { to: None, .. } if !on_ground || area.is_some() => {
                Some("\"relocate\" needs a target of kind \"square\" or \"beside\", with no area")
            }
            Effect::Strike { .. } | Effect::Convert { .. }
                if kind == Defensive || (kind == Caster && area.is_none()) =>
            {
                Some("allies cannot attack each other: make the target \"offensive\" or \"square\"")
            }
            Effect::Grant { chosen: true, .. } if kind == Caster => {
                Some("a caster cannot give a spell to itself: make the target \"defensive\"")
            }
            Effect::Modify(ref gains) if kind != TargetKind::Item && !is_default(&gains.level) => {
                Some("to modify a \"level\", the target must be an \"item\"")
            }
            _ => None,
        })
    }
}

impl Ability {
    /// Why its parts make no sense together, or on its bearer.
    pub fn contradiction(&self, of_terrain: bool) -> Option<&'static str> {
        let mut spell = self.spell();
        // Terrain is not the piece that stands in it, so it can strike that.
        if of_terrain && spell.target.kind == TargetKind::Caster {
            spell.target.kind = TargetKind::Square;
        }
        let needs_a_body = |effect: &Effect| {
            matches!(effect, Effect::Convert { .. } | Effect::Reveal | Effect::Relocate { to: None, .. })
        };
        match self.when {
            Trigger::Enter if !of_terrain => Some("only terrain has abilities for \"enter\""),
            Trigger::Hit | Trigger::Kill if of_terrain => {
                Some("terrain has no abilities for \"hit\" or \"kill\"")
            }
            _ if spell.gives() || spell.target.kind == TargetKind::Item => Some(
                "an ability makes no choices, so it cannot be aimed at an \"item\" or grant what is \"chosen\"",
            ),
            _ if of_terrain && self.effects.iter().any(needs_a_body) => {
                Some("terrain cannot \"convert\", \"reveal\" or \"relocate\" itself")
            }
            _ => spell.contradiction(),
        }
    }
}

impl Effect {
    /// What it is missing, or has to no purpose.
    fn lack(&self) -> Option<&'static str> {
        match self {
            Effect::Terrain { put: Some(Terrain::Shade), .. } => Some("a shade can be cleared, but not put"),
            Effect::Summon { creature: None, count: Some(_), .. } => {
                Some("only a \"creature\" is summoned with a \"count\"")
            }
            Effect::Relocate { to: None, within: Some(_) } => {
                Some("only a \"relocate\" with \"to\" has \"within\"")
            }
            Effect::Push { squares } if is_default(squares) => {
                Some("\"push\" needs \"squares\" other than 0")
            }
            Effect::Terrain { put: None, clear, .. } if clear.is_empty() => {
                Some("\"terrain\" needs \"put\" or \"clear\"")
            }
            Effect::Terrain { put: None, duration: Some(_), .. } => {
                Some("only terrain that is \"put\" has a \"duration\"")
            }
            Effect::Grant { spell: None, chosen: false, item: None, draw, .. } if is_default(draw) => {
                Some("\"grant\" needs \"spell\", \"chosen\", \"draw\" or \"item\"")
            }
            Effect::Grant { item: None, level, duration, .. } if duration.is_some() || !is_default(level) => {
                Some("only an \"item\" is granted with a \"level\" or a \"duration\"")
            }
            Effect::Modify(gains)
                if is_default(&StatChanges { duration: None, ..StatChanges::clone(gains) }) =>
            {
                Some(
                    "\"modify\" needs \"attack\", \"defence\", \"moves\", \"traits\", \"alignment\" or \"level\"",
                )
            }
            _ => None,
        }
    }

    fn unfit_for_backlash(&self) -> Option<&'static str> {
        match self {
            Effect::Strike { missile: None, .. }
            | Effect::Heal { .. }
            | Effect::Status { .. }
            | Effect::Dispel
            | Effect::Grant { chosen: false, .. }
            | Effect::Terrain { put: None, .. } => None,
            Effect::Modify(gains) if is_default(&gains.level) => None,
            _ => Some(
                "a \"backlash\" can only strike with no missile, heal, modify the caster, give a status, dispel, grant what is not chosen, or clear terrain",
            ),
        }
    }
}
