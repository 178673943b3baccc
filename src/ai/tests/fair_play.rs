//! What must not sway the computer: secrets, names, and being saved.

use super::bot;
use crate::ai::{Bot, LEVELS, tell};
use crate::chance::{Dice, Stream};
use crate::content::{Combat, Content, Options, Player, Ruleset, Scenario, SideEntry};
use crate::rules::tests::kit::shipped;
use crate::rules::{Command, Game};
use serde_json::Value;
use std::sync::Arc;

/// Plays a match between equals, showing each decision to `check` before it is carried out.
fn watch(level: Player, sides: usize, seed: u64, mut check: impl FnMut(&Game, &Bot, &(Command, Bot))) {
    let options = Options { combat: Combat::ALL[seed as usize % Combat::ALL.len()], ..Options::default() };
    let start = options.generate(&shipped(), vec![SideEntry::default(); sides], seed);
    let (mut game, mut dice) =
        (Game::new(shipped(), &start.position).unwrap(), Dice::new(seed, Stream::Play));
    let mut bots = vec![bot(seed); sides];
    while !game.board().is_over() && game.board().round() <= 5 {
        let active = game.board().active().index();
        let decision = decide(level, &bots[active], &game);
        check(&game, &bots[active], &decision);
        bots[active] = decision.1;
        let events = game.play(decision.0, &mut dice).unwrap();
        tell(&mut bots, &game, &events);
    }
}

fn decide(level: Player, bot: &Bot, game: &Game) -> (Command, Bot) {
    bot.think(level, game.active_view()).finish()
}

#[test]
fn flipping_enemy_secrets_never_changes_its_decision() {
    let (ruleset, mut flips) = (shipped(), 0);
    let other_spell = ruleset.spell_named("lightning").unwrap();
    for (level, (sides, seed)) in LEVELS.into_iter().flat_map(|level| [(level, (2, 1)), (level, (3, 3))]) {
        watch(level, sides, seed, |game, bot, decision| {
            let mut position = game.position();
            for piece in position.pieces.iter_mut().filter(|piece| Some(piece.side) != position.active) {
                piece.spells.iter_mut().for_each(|hand| hand.fill(other_spell));
                if !piece.proven && !ruleset[piece.creature].wizard {
                    piece.illusion = piece.illusion.map(|illusion| !illusion);
                    flips += 1;
                }
            }
            assert_eq!(&decide(level, bot, &Game::new(ruleset.clone(), &position).unwrap()), decision);
        });
    }
    assert!(flips > 30);
}

#[test]
fn a_mind_saved_and_restored_at_any_moment_goes_on_identically() {
    let (ruleset, mut mid_walk) = (shipped(), 0);
    for (seed, level) in (4..).zip(LEVELS) {
        watch(level, 2, seed, |game, bot, decision| {
            let restored: Bot = ruleset.read("the mind", &ruleset.write(bot)).unwrap();
            let position: Scenario = ruleset.read("the position", &ruleset.write(&game.position())).unwrap();
            assert_eq!(
                &decide(level, &restored, &Game::new(ruleset.clone(), &position.position).unwrap()),
                decision
            );
            mid_walk += usize::from(bot.intent.is_some());
        });
    }
    assert!(mid_walk > 0);
}

/// Every creature and spell again, under ids that sort the other way round.
struct Aliases {
    ruleset: Arc<Ruleset>,
}

impl Aliases {
    fn new() -> Aliases {
        let shipped = shipped();
        let creatures = shipped.creatures().map(|(_, creature)| shipped.write(creature));
        let spells = shipped.spells().filter(|(_, spell)| spell.calls().is_none());
        let things = creatures.chain(spells.map(|(_, spell)| shipped.write(spell))).map(|mut thing| {
            thing["name"] = "Nameless".into();
            rename(thing)
        });
        Aliases { ruleset: Content::patched(&things.collect::<Value>().to_string(), "{}").unwrap().ruleset }
    }

    fn carry<T: schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned>(
        &self,
        thing: &T,
    ) -> T {
        self.ruleset.read("the renamed thing", &rename(shipped().write(thing))).unwrap()
    }
}

fn rename(value: Value) -> Value {
    fn alias(value: Value) -> Value {
        let mirror =
            |letter: char| if letter == '_' { letter } else { char::from(b'a' + (b'z' - letter as u8)) };
        match value {
            Value::String(id) => match id.strip_prefix("call_") {
                Some(creature) => format!("call_{}", creature.chars().map(mirror).collect::<String>()).into(),
                None => id.chars().map(mirror).collect::<String>().into(),
            },
            Value::Array(ids) => ids.into_iter().map(alias).collect(),
            other => other,
        }
    }
    let field = |(key, value): (String, Value)| {
        let holds_ids = ["id", "creature", "spell", "spells", "gift"].contains(&key.as_str());
        (key, if holds_ids { alias(value) } else { rename(value) })
    };
    match value {
        Value::Array(items) => items.into_iter().map(rename).collect(),
        Value::Object(fields) => fields.into_iter().map(field).collect(),
        other => other,
    }
}

#[test]
fn renaming_everything_does_not_change_its_play() {
    let aliases = Aliases::new();
    // `random` picks from the legal commands, whose order follows the ids.
    for (seed, &level) in (6..).zip(&LEVELS[1..]) {
        watch(level, 2, seed, |game, bot, (command, _)| {
            let renamed = Game::new(aliases.ruleset.clone(), &aliases.carry(&game.position())).unwrap();
            assert_eq!(decide(level, &aliases.carry(bot), &renamed).0, aliases.carry(command));
        });
    }
}

#[test]
fn a_long_thought_comes_in_slices() {
    let mut most = 0;
    watch(Player::Archmage, 2, 1, |game, bot, decision| {
        let (mut thought, mut slices) = (bot.think(Player::Archmage, game.active_view()), 1);
        while !thought.advance() {
            slices += 1;
        }
        assert_eq!(&thought.finish(), decision);
        most = most.max(slices);
    });
    assert!(most > 1);
}
