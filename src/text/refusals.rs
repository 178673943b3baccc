//! Why a command was refused.

use super::gear::{component, participants};
use crate::content::{Condition, Filter, Ruleset, TargetKind, Usage};
use crate::rules::{Obstacle, Refusal};

/// A clause in lower case, short enough to show beside the pointer.
pub fn refusal(ruleset: &Ruleset, refusal: Refusal) -> String {
    match refusal {
        Refusal::Outside(at) => return format!("{at} is outside the arena"),
        Refusal::NoPiece(at) => return format!("there is no piece at {at}"),
        Refusal::Blocked(what) => return format!("{} is there", obstacle(ruleset, what)),
        Refusal::Unseen(what) => {
            return format!("no line of sight: {} is in the way", obstacle(ruleset, what));
        }
        Refusal::NotInHand(spell) => return format!("this piece does not hold {}", ruleset[spell].name),
        Refusal::CannotGive(spell) => return format!("{} cannot be given away", ruleset[spell].name),
        Refusal::LevelTooLow(level) => return format!("needs a caster of level {level}"),
        Refusal::Participants(count) => {
            return format!("needs {}", participants(ruleset, &i32::from(count).into()));
        }
        Refusal::Component(spell, index) => {
            let part = &ruleset[spell].components[usize::from(index)];
            let verb = if part.usage == Usage::Forbidden { "cannot be cast with" } else { "needs" };
            return format!("{verb} {}", component(ruleset, part));
        }
        Refusal::Hindered(Condition::Blind) => "this piece cannot see past adjacent squares",
        Refusal::Hindered(Condition::Rooted) => "this piece is held fast",
        Refusal::Hindered(Condition::Fleeing) => "this piece is running away",
        Refusal::Hindered(_) => "this piece cannot act",
        Refusal::Invisible => "an invisible piece cannot be aimed at from afar",
        Refusal::Lagging => "the caster has yet to recover",
        Refusal::TakesNoItem => "this spell takes no item",
        Refusal::NotWorn => "the target does not wear that item",
        Refusal::WrongTarget(TargetKind::Item) => "needs a piece with an item",
        Refusal::MatchOver => "the match is over",
        Refusal::NotYourTurn => "it is not this side's turn",
        Refusal::NotYourPiece => "that piece is another side's",
        Refusal::Finished => "this piece has no moves left this turn",
        Refusal::AlreadyThere => "the piece is already there",
        Refusal::TooFar => "too far for the moves left",
        Refusal::NotAdjacent => "not an adjacent square",
        Refusal::Squeeze => "no way between two walls",
        Refusal::OutOfRange => "out of range",
        Refusal::NothingToStrike => "nothing there to strike",
        Refusal::Friendly => "friends cannot attack each other",
        Refusal::Undead => "the living cannot hit the undead hand to hand",
        Refusal::NoMissile => "this piece has no missile",
        Refusal::NoAmmunition => "this piece has no shots left",
        Refusal::NoHalves => "this style of combat has no aiming or guarding",
        Refusal::NobodyDying => "no friend is dying there",
        Refusal::Anchored => "that piece is held fast",
        Refusal::Held => "an enemy holds this piece for the turn",
        Refusal::NoMount => "only a wizard on foot can ride, on a fit mount of its own beside it",
        Refusal::NotRiding => "this piece is not riding",
        Refusal::Unfit(Filter::Wizard) => "works only on a wizard",
        Refusal::CannotFly => "this piece cannot fly",
        Refusal::NoSpells => "this piece has no spells",
        Refusal::NeedsTarget => "this spell needs a target (\"to\")",
        Refusal::TakesNoTarget => "this spell takes no target",
        Refusal::WrongTarget(TargetKind::Offensive) => "needs an enemy piece",
        Refusal::WrongTarget(TargetKind::Defensive) => "needs a friendly piece",
        Refusal::WrongTarget(TargetKind::Shade) => "needs a shade",
        Refusal::WrongTarget(_) => "needs a piece",
        Refusal::Unfit(Filter::Creature) => "does not work on a wizard",
        Refusal::Unfit(Filter::Living) => "works only on the living",
        Refusal::Unfit(Filter::Undead) => "works only on the undead",
        Refusal::Unfit(Filter::Good) => "works only on the good",
        Refusal::Unfit(Filter::Evil) => "works only on the evil",
        Refusal::NotACall => "only a Call can be an illusion",
        Refusal::NeedsGift => "this spell needs a spell to give (\"gift\")",
        Refusal::TakesNoGift => "this spell takes no gift",
        Refusal::GiftToSelf => "a gift must go to another piece",
        Refusal::TakesNoPlace => "this spell takes no place",
        Refusal::NoRoom => "no free square beside the caster",
    }
    .to_owned()
}

fn obstacle(ruleset: &Ruleset, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Patch(terrain) => return format!("the {}", ruleset[terrain].name),
        Obstacle::Edge => "the edge",
        Obstacle::Wall => "a wall",
        Obstacle::Piece => "a piece",
        Obstacle::Shade => "a shade",
        Obstacle::Tree => "a tree",
        Obstacle::Mirkwood => "a mirkwood",
        Obstacle::Orb => "an orb",
        Obstacle::Fire => "fire",
        Obstacle::Door => "a door",
        Obstacle::Chasm => "a chasm",
        Obstacle::Trap => "a trap",
        Obstacle::Web => "a web",
        Obstacle::Crystal => "a crystal",
    }
    .to_owned()
}
