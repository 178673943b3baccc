//! What ships with the game.

use super::shown;
use crate::content::{Content, Creature, Damage, MissileKind, SavedContent, Trait};
use std::collections::BTreeSet;

fn creature(content: &Content, id: &str) -> Creature {
    content.ruleset[content.ruleset.creature_named(id).unwrap_or_else(|| panic!("no {id}"))].clone()
}

#[test]
fn the_good_neutral_and_evil_creatures_ship_each_with_its_call() {
    let content = Content::load(&[]).unwrap();
    for (sign, ids) in [
        (1, "archer soldier knight dwarf elf cleric unicorn pegasus griffin phoenix angel gold_dragon"),
        (0, "wolf bear eagle centaur giant golem salamander hydra djinn green_dragon"),
        (
            -1,
            "goblin orc ogre troll spider bat harpy imp evil_eye zombie skeleton ghost vampire lich red_dragon",
        ),
    ] {
        for id in ids.split(' ') {
            assert_eq!(creature(&content, id).alignment.signum(), sign, "{id}");
            assert_eq!(shown(&content.ruleset, &format!("call_{id}"))["effects"][0]["creature"], id);
        }
    }
    assert!(creature(&content, "wizard").wizard);
    assert_eq!(content.ruleset.spell_named("call_wizard"), None);
}

#[test]
fn no_two_creatures_fight_alike() {
    let ruleset = Content::load(&[]).unwrap().ruleset;
    let role = |(_, kind): (_, &Creature)| {
        format!("{:?}", (kind.attack, kind.defence, kind.moves, kind.traits, kind.missile, &kind.spells))
    };
    assert_eq!(ruleset.creatures().map(role).collect::<BTreeSet<_>>().len(), ruleset.creatures().count());
}

#[test]
fn the_evil_eye_fires_psychic_rays_five_creatures_know_spells_and_five_are_born_undead() {
    let content = Content::load(&[]).unwrap();
    let ray = creature(&content, "evil_eye").missile.unwrap();
    assert_eq!((ray.kind, ray.damage()), (MissileKind::PsychicRay, Damage::Psychic));
    for id in ["cleric", "angel", "djinn", "imp", "lich"] {
        assert!(!creature(&content, id).spells.is_empty(), "{id}");
    }
    for id in ["zombie", "skeleton", "ghost", "vampire", "lich"] {
        assert!(creature(&content, id).traits.contains(Trait::Undead), "{id}");
    }
}

#[test]
fn stronger_creatures_are_harder_to_call() {
    let content = Content::load(&[]).unwrap();
    for line in
        [["soldier", "knight", "gold_dragon"], ["wolf", "bear", "hydra"], ["goblin", "troll", "red_dragon"]]
    {
        assert!(line.map(|id| creature(&content, id).difficulty()).is_sorted_by(|a, b| a < b), "{line:?}");
    }
}

#[test]
fn what_is_shown_of_any_thing_loads_back_as_the_same_with_nothing_beneath_it() {
    let Content { ruleset, drawings, .. } = Content::load(&[]).unwrap();
    assert!(SavedContent::new(&ruleset, &drawings).resolve("").unwrap().ruleset == ruleset);
}
