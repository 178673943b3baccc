//! A session's requests, its computers, its clock, and what each listener hears.

use super::*;
use crate::rules::tests::kit::side;
use crate::rules::{Cast, Square, legal};
use serde_json::json;

/// Ada, who can call a wolf, against Bo, with `changes` laid over it.
fn session(changes: Value) -> Session {
    let wizard = |side, x| json!({"creature": "wizard", "side": side, "at": [x, 0], "spells": ["call_wolf"]});
    let mut scenario = json!({"pieces": [wizard(0, 0), wizard(1, 4)]});
    changes.as_object().into_iter().flatten().for_each(|(key, value)| scenario[key] = value.clone());
    Session::new(on_a_row(scenario))
}

fn bluff() -> Command {
    let wolf = shipped().spell_named("call_wolf").unwrap();
    Command::Cast(Cast { illusion: true, ..Cast::new(Square::new(0, 0), wolf, Some(Square::new(1, 0))) })
}

const WALK: Command = Command::Move { from: Square::new(0, 0), to: Square::new(1, 0) };

#[test]
fn a_side_can_play_only_on_its_own_turn_and_not_while_the_computer_has_its_seat() {
    let mut session = session(json!({}));
    for request in
        [Request::Play(Command::EndTurn), Request::Play(Command::Resign), Request::Undo, Request::Hint]
    {
        assert_eq!(session.submit(side(1), request), Err(Refusal::NotYourTurn));
    }
    assert_eq!((session.revision(), session.tick()), (0, Tick::Waiting));
    session.submit(side(0), Request::HandOver(Player::Adept)).unwrap();
    assert_eq!(session.submit(side(0), Request::Play(WALK)), Err(Refusal::NotYourTurn));
    while session.play_next() {}
    assert_eq!(session.state().board().active(), side(1));
}

#[test]
fn only_its_own_side_hears_a_bluff_or_a_hint() {
    let mut session = session(json!({}));
    let mut viewers = [side(0).into(), side(1).into(), Sides::NONE].map(|sides| session.viewer(sides));
    session.submit(side(0), Request::Hint).unwrap();
    assert!(!session.play_next());
    session.submit(side(0), Request::Play(bluff())).unwrap();
    let [own, enemy, spectator] = viewers.each_mut().map(|viewer| format!("{:?}", session.updates(viewer)));
    for secret in ["Hint", "illusion: true", "Illusion", "Spent"] {
        assert!(own.contains(secret) && !enemy.contains(secret), "{secret}");
    }
    assert_eq!(enemy, spectator);
    assert!(enemy.contains("Appeared") && session.updates(&mut viewers[1]).is_empty());
}

#[test]
fn what_each_listener_knows_keeps_in_step_through_computers_undos_and_handovers() {
    let (mut undone, mut bot_dice) = (0, crate::chance::Dice::new(1, crate::chance::Stream::Bot));
    for seed in 0..6 {
        let mut session = Session::new(small_match(3, seed));
        let mut listeners = [0, 1, 2].map(|number| session.join(side(number).into()));
        while !session.state().board().is_over() && session.revision() < 300 {
            let (active, legal) =
                (session.state().board().active(), legal::commands(session.state().active_view()));
            let request = match crate::chance::Chance::pick(&mut bot_dice, 40) {
                0 => Request::HandOver(Player::Apprentice),
                1..=9 => Request::Undo,
                pick => Request::Play(legal[pick * 7919 % legal.len()]),
            };
            undone += usize::from(request == Request::Undo && session.state().can_undo());
            session.submit(active, request).unwrap();
            if session.play_next() {
                session.submit(active, Request::HandOver(Player::Human)).unwrap();
            }
            for (number, (viewer, known)) in (0..).zip(&mut listeners) {
                session.updates(viewer).iter().for_each(|update| known.apply(update));
                let own = known.view(side(number)).position();
                assert_eq!(
                    (own, known.seats()),
                    (session.state().view(side(number)).position(), session.state().seats())
                );
                let other = known.view(side((number + 1) % 3));
                assert!(known.board().pieces().iter().all(|piece| other.hand(piece).next().is_none()));
            }
        }
    }
    assert!(undone > 20, "{undone}");
}

#[test]
fn the_clock_ends_a_persons_turn_and_does_not_run_for_a_computer() {
    let mut session = session(json!({"clock": 10, "sides": [{}, {"seat": "adept"}]}));
    let mut viewer = session.viewer(Sides::NONE);
    session.pass_time(9.);
    assert!(matches!(session.updates(&mut viewer)[..], [Update::Status(Status { time_left: Some(1.), .. })]));
    session.pass_time(1.);
    assert!(matches!(session.updates(&mut viewer)[..], [Update::TimedOut(_), Update::Played { .. }, _]));
    session.pass_time(99.);
    assert_eq!((session.state().board().active(), session.state().time_left()), (side(1), Some(10.)));
}

#[test]
fn a_lesson_moves_on_when_its_step_is_done_and_its_enemy_stands_still() {
    let steps = json!([{"say": "Read"}, {"say": "Bluff", "until": "bluff"}, {"say": "Win", "until": "win"}]);
    let mut session = session(json!({"lesson": steps, "sides": [{}, {"seat": "archmage"}]}));
    let requests =
        [Request::Continue, Request::Continue, Request::Play(bluff()), Request::Play(Command::EndTurn)];
    let done = requests.map(|request| {
        session.submit(side(0), request).unwrap();
        session.status(Sides::NONE).lesson.unwrap().done
    });
    assert_eq!(done, [1, 1, 2, 2]);
    assert!(session.play_next() && !session.play_next());
    assert_eq!(session.state().board().pieces().len(), 3);
}
