//! What holds at every step of random play, with shipped content and odd alike.

use super::kit::{matches, odd_matches, shipped, steps};
use crate::chance::{Chance, Dice, Stream};
use crate::content::{Half, Scenario};
use crate::rules::state::piece::Serial;
use crate::rules::{Aim, Cast, Command, Event, Game, Piece, PlayerState, Sides, Square, check, legal, sight};
use std::collections::{BTreeSet, HashSet};
use strum::VariantNames;

#[test]
fn random_play_works_every_shipped_spell_and_meets_every_kind_of_event() {
    let (mut spells, mut kinds) = (BTreeSet::new(), BTreeSet::<&str>::new());
    for played in matches() {
        played.replay(1, |step| {
            for event in step.events {
                kinds.insert(event.into());
                if let Event::Cast { spell, worked: true, .. } = *event {
                    spells.insert(spell);
                }
            }
        });
    }
    for (id, spell) in shipped().spells().filter(|(_, spell)| spell.calls().is_none()) {
        assert!(spells.contains(&id), "{} never worked", spell.id);
    }
    odd_matches()
        .iter()
        .for_each(|played| played.replay(1, |step| kinds.extend(step.events.iter().map(<&str>::from))));
    let missed: Vec<_> = Event::VARIANTS.iter().filter(|kind| !kinds.contains(*kind)).collect();
    assert!(missed.is_empty(), "never met {missed:?}");
}

#[test]
fn a_player_on_another_machine_keeps_in_step_by_events_that_have_been_through_json() {
    for played in matches().iter().step_by(3).chain(odd_matches()) {
        let mut follower = PlayerState::new(&played.start, Sides::ALL);
        played.replay(1, |step| {
            for event in step.events {
                let read: Event = serde_json::from_str(&serde_json::to_string(event).unwrap()).unwrap();
                if let (Event::Struck { strike, .. }, Event::Struck { strike: sent, .. }) = (read, event) {
                    assert_eq!(
                        (strike.odds.shown(), strike.blow.delivery),
                        (sent.odds.shown(), sent.blow.delivery)
                    );
                }
                follower.apply(&read);
            }
        });
        assert_eq!(follower.position(), played.end.position());
    }
}

#[test]
fn every_match_ends_by_the_time_that_its_last_ring_falls() {
    for played in matches().iter().chain(odd_matches()) {
        let (start, end) = (played.start.board(), played.end.board());
        let rings = (start.tiles().width().min(start.tiles().height()) as u32).div_ceil(2);
        let last_round =
            start.closes_at().unwrap() + (rings - 1) * u32::from(start.ruleset().tuning.closing_pace);
        assert!(end.is_over() && end.round() <= last_round);
        let mut living = end.sides().filter(|&side| end.wizard(side).is_some());
        assert!(living.all(|side| end.winners().unwrap().contains(side)));
    }
}

/// `command` with one thing about it changed, which as often as not makes it wrong.
fn garbled(command: Command, game: &Game, dice: &mut Dice) -> Command {
    let board = game.board();
    let from = command.actor().unwrap_or(Square::new(0, 0));
    let square = match dice.pick(8) {
        0 => {
            Square::new([i16::MIN, -1, 0, i16::MAX][dice.pick(4)], [i16::MIN, 0, 64, i16::MAX][dice.pick(4)])
        }
        1..=3 => board.pieces()[dice.pick(board.pieces().len())].at,
        4..=5 => from.offset(dice.pick(3) as i16 - 1, dice.pick(3) as i16 - 1),
        _ => from.offset(dice.pick(17) as i16 - 8, dice.pick(17) as i16 - 8),
    };
    let mut spells = board.piece_at(from).map_or(Vec::new(), |piece| game.active_view().spells(piece));
    spells.extend(board.ruleset().spells().nth(dice.pick(60)).map(|(id, _)| id));
    let spell = spells[dice.pick(spells.len())];
    let (cast, to) = match command {
        Command::Cast(cast) => (cast, square),
        _ => (Cast::new(from, spell, Some(square)), square),
    };
    let aim = Aim { with: Half::BOTH[dice.pick(2)], at: Half::BOTH[dice.pick(2)] };
    match dice.pick(18) {
        16 => Command::Ride { from, to },
        17 => Command::Dismount { from, to },
        13 => command.aimed(Some(aim)),
        14 => Command::Guard { from: square, half: aim.at },
        15 => Command::Help { from, to },
        0 => Command::Move { from, to },
        1 => Command::Attack { from, to, aim: None },
        2 => Command::Fire { from, to },
        3 => Command::Fly { from, to, aim: None },
        4 => Command::Move { from: square, to: command.target().unwrap_or(from) },
        5 => Command::Cast(Cast { from: square, ..cast }),
        6 => Command::Cast(Cast { spell, ..cast }),
        7 => Command::Cast(Cast { to: Some(square), ..cast }),
        8 => Command::Cast(Cast { to: None, ..cast }),
        9 => Command::Cast(Cast { illusion: !cast.illusion, ..cast }),
        10 => Command::Cast(Cast { gift: cast.gift.xor(Some(spell)), ..cast }),
        11 => {
            Command::Cast(Cast { item: board.ruleset().items().nth(dice.pick(8)).map(|(id, _)| id), ..cast })
        }
        _ => Command::Cast(Cast { place: Some(square), ..cast }),
    }
}

#[test]
fn a_command_is_accepted_exactly_if_it_is_listed_and_a_refused_one_changes_nothing() {
    let mut bot_dice = Dice::new(1, Stream::Bot);
    let (mut accepted, mut refused) = (0, 0);
    steps(23, |step| {
        let legal = legal::commands(step.before.active_view());
        let listed: HashSet<Command> = legal.iter().copied().collect();
        assert_eq!(listed.len(), legal.len(), "no command is listed twice");
        legal
            .iter()
            .for_each(|&command| assert_eq!(check::command(step.before.active_view(), command), Ok(())));

        let (mut game, mut dice) = (step.before.clone(), step.dice.clone());
        for _ in 0..legal.len().min(200) {
            let command = garbled(legal[bot_dice.pick(legal.len())], step.before, &mut bot_dice);
            if listed.contains(&command) {
                accepted += 1;
                assert!(game.clone().play(command, &mut bot_dice).is_ok(), "{command:?}");
            } else {
                refused += 1;
                assert!(game.play(command, &mut dice).is_err(), "{command:?}");
            }
        }
        assert_eq!((game.position(), &dice), (step.before.position(), step.dice));
    });
    assert!(accepted > 1000 && refused > 1000);
}

#[test]
fn shades_aside_if_a_sees_b_then_b_sees_a() {
    let (mut clear, mut blocked) = (0, 0);
    steps(61, |step| {
        let board = step.before.board();
        for piece in board.pieces().iter().take(3) {
            for to in board.tiles().around(piece.at, 12) {
                // One side looks from both ends, so the same shades are in the way.
                let sees = |from, to| sight::obstacle(board, piece.side, from, to).is_none();
                assert_eq!(sees(piece.at, to), sees(to, piece.at), "{} and {to}", piece.at);
                *(if sees(piece.at, to) { &mut clear } else { &mut blocked }) += 1;
            }
        }
    });
    assert!(clear > 1000 && blocked > 1000);
}

#[test]
fn a_players_state_follows_the_events_that_it_hears_and_can_be_written_and_read_back() {
    let whole = |state: &PlayerState| {
        let pieces = state.board().pieces().iter().map(|piece| Piece { serial: Serial(0), ..*piece });
        (state.position(), state.board().tiles().clone(), pieces.collect::<Vec<_>>())
    };
    for (number, played) in matches().iter().chain(odd_matches()).enumerate() {
        let (ruleset, sides) = (played.start.board().ruleset(), played.start.board().sides());
        let listeners = sides.map(Sides::from).chain([Sides::NONE]);
        let mut copies: Vec<PlayerState> =
            listeners.map(|sides| PlayerState::new(&played.start, sides)).collect();
        let mut count = number;
        played.replay(1, |step| {
            count += 1;
            for copy in &mut copies {
                let sides = copy.sides();
                step.events
                    .iter()
                    .filter(|event| event.is_heard_by(sides))
                    .for_each(|event| copy.apply(event));
                assert!(
                    whole(copy) == whole(&PlayerState::new(step.after, sides)),
                    "after {:?}",
                    step.events
                );
                if count % 97 == 0 {
                    let position = ruleset.read("it", &ruleset.write(&copy.position())).unwrap();
                    *copy = PlayerState::from_position(ruleset.clone(), &position, sides).unwrap();
                }
            }
        });
        for (side, copy) in played.end.board().sides().zip(&copies) {
            assert_eq!(copy.position(), played.end.view(side).position());
        }
    }
}

#[test]
fn what_everyone_sees_of_a_piece_agrees_with_its_secrets_and_its_square() {
    steps(3, |step| {
        let board = step.after.board();
        for piece in board.pieces() {
            let view = step.after.view(piece.side);
            assert_eq!(piece.magical, view.hand(piece).next().is_some(), "after {:?}", step.events);
            assert!(!(view.is_illusion(piece) && (piece.proven || piece.wizard)));
            assert!(piece.moves_left <= piece.stats.moves);
            assert_eq!(board.piece_at(piece.at), Some(piece));
        }
    });
}

fn through_json(game: &Game) -> Game {
    let ruleset = game.board().ruleset();
    let text = ruleset.write(&game.position()).to_string();
    let scenario: Scenario = ruleset.read("the position", &serde_json::from_str(&text).unwrap()).unwrap();
    let copy = Game::new(ruleset.clone(), &scenario.position).unwrap_or_else(|flaw| panic!("{flaw}: {text}"));
    assert_eq!(copy.position(), game.position());
    copy
}

#[test]
fn every_position_can_be_written_down_read_back_and_played_on_identically() {
    for played in matches().iter().chain(odd_matches()) {
        let (mut copy, mut count) = (played.start.clone(), 0);
        played.replay(1, |step| {
            if count % 37 == 0 {
                copy = through_json(step.before);
            }
            count += 1;
            assert_eq!(copy.play(step.command, &mut step.dice.clone()).unwrap(), step.events);
        });
        assert_eq!(copy.position(), through_json(&played.end).position());
    }
}
