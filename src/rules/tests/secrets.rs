//! Two games that differ only in other sides' secrets look the same, until a rule reveals one.

use super::kit::{Transition, steps};
use crate::chance::{Chance, Dice, Stream};
use crate::rules::{Cast, Cause, Command, Event, Game, SideId, forecast, legal};

/// The game before `step`, but every creature that `viewer` might doubt is real if it was an illusion and the
/// other way about, and other sides hold other spells, save those that the step's command needs.
fn flipped(step: &Transition, viewer: SideId, dice: &mut Dice) -> Game {
    let mut game = step.before.clone();
    let is_needed = |spell| matches!(step.command, Command::Cast(cast) if cast.spell == spell || cast.gift == Some(spell));
    // A second copy of a gift would be seen to be given, where a spell gives to several.
    let spells: Vec<_> =
        game.board.ruleset().spells().map(|(id, _)| id).filter(|&id| !is_needed(id)).collect();
    for side in game.board.sides().filter(|&side| side != viewer) {
        let secrets = &mut game.secrets[side.index()];
        let doubtful = game.board.pieces_of(side).filter(|piece| !piece.wizard && !piece.proven);
        secrets.illusions =
            doubtful.map(|piece| piece.serial).filter(|serial| !secrets.illusions.contains(serial)).collect();
        for (_, spell) in secrets.hands.iter_mut().filter(|(_, spell)| !is_needed(*spell)) {
            *spell = spells[dice.pick(spells.len())];
        }
    }
    game
}

#[test]
fn other_sides_secrets_change_no_view_legal_list_or_odds() {
    let (mut dice, mut differed) = (Dice::new(3, Stream::Bot), 0);
    steps(17, |step| {
        let viewer = step.before.board().active();
        let twin = flipped(&step, viewer, &mut dice);
        differed += usize::from(twin.position() != step.before.position());
        let (view, twin) = (step.before.view(viewer), twin.view(viewer));
        assert_eq!(view.position(), twin.position());
        assert_eq!(view.imagine(|_| true).position(), twin.imagine(|_| true).position());
        let legal = legal::commands(view);
        assert_eq!(legal, legal::commands(twin));
        let is_aimed =
            |command: &Command| command.target().is_none_or(|to| view.board.piece_at(to).is_some());
        for command in legal.into_iter().filter(is_aimed).take(20) {
            assert_eq!(forecast::of(view, command), forecast::of(twin, command));
        }
    });
    assert!(differed > 500);
}

/// Whether a rule says that `event` tells `viewer` if another side's creature is real.
fn reveals(event: &Event, game: &Game, viewer: SideId) -> bool {
    match *event {
        Event::Died { cause: Cause::Fell | Cause::Vanished, .. } => false,
        Event::Died { who, .. } | Event::Proven { who, .. } => {
            who.side != viewer && !game.board().ruleset()[who.creature].wizard
        }
        _ => false,
    }
}

/// Asserts that `viewer` hears the same of `step` whatever the others' secrets are, up to any that it reveals.
/// Says whether they all stayed hidden.
fn stays_hidden(step: &Transition, viewer: SideId, bot_dice: &mut Dice) -> bool {
    let board = step.before.board();
    let worked = step.events.iter().any(|event| matches!(event, Event::Cast { worked: true, .. }));
    let twin_command = match step.command {
        // Another side's real Call that worked might as well have been a bluff.
        Command::Cast(cast) if worked && board.active() != viewer => {
            Command::Cast(Cast { illusion: board.ruleset()[cast.spell].calls().is_some(), ..cast })
        }
        command => command,
    };
    let heard = |mut game: Game, command| {
        let mut dice = step.dice.clone();
        let mut events = game.play(command, &mut dice).unwrap();
        events.retain(|event| event.is_heard_by(viewer.into()));
        let secret_lasts = events.iter().take_while(|event| !reveals(event, &game, viewer)).count();
        let afterwards = (secret_lasts == events.len()).then(|| (game.view(viewer).position(), dice));
        events.truncate(secret_lasts);
        // An illusion drops its items in the moment that it is seen through.
        while afterwards.is_none() && matches!(events.last(), Some(Event::Unequipped { .. })) {
            events.pop();
        }
        (events, afterwards)
    };
    let real = heard(step.before.clone(), step.command);
    assert_eq!(real, heard(flipped(step, viewer, bot_dice), twin_command));
    real.1.is_some()
}

#[test]
fn other_sides_secrets_change_no_event_or_dice_until_a_rule_reveals_them() {
    let (mut bot_dice, mut hidden) = (Dice::new(4, Stream::Bot), 0);
    steps(1, |step| {
        // Spells are where secrets meet, so every side watches every one of those.
        let is_spell = matches!(step.command, Command::Cast(_));
        for viewer in step.before.board().sides() {
            if is_spell || bot_dice.pick(10) == 0 {
                hidden += usize::from(stays_hidden(&step, viewer, &mut bot_dice));
            }
        }
    });
    assert!(hidden > 5000);
}
