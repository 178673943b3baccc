//! What a phone is sent is enough to play by, and the big screen can help.

use super::*;
use crate::chance::{Chance, Dice, Stream};
use std::collections::BTreeSet;

#[test]
fn every_square_that_is_lit_has_a_choice_and_every_choice_is_accepted() {
    let (server, mut dice, mut said) = (TestServer::start(), Dice::new(2, Stream::Bot), BTreeSet::new());
    let mut pick = |all: Vec<Value>| all.get(dice.pick(all.len())).cloned().unwrap_or_default();
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let spells: Vec<&str> = CONTENT
        .ruleset
        .spells()
        .filter(|(_, it)| it.calls().is_none())
        .map(|(_, it)| it.id.as_str())
        .collect();
    for (game, combat) in ["classic", "wounds", "duel"].into_iter().cycle().take(9).enumerate() {
        let mut start = floor(json!(
            [&spells[game * 6..(game * 6 + 8).min(spells.len())], &["call_wolf", "gift"]].concat()
        ));
        start["combat"] = combat.into();
        let army =
            [("archer", 0, [1, 0]), ("red_dragon", 0, [1, 2]), ("troll", 1, [4, 0]), ("troll", 1, [4, 2])];
        start["pieces"]
            .as_array_mut()
            .unwrap()
            .extend(army.map(|(kind, side, at)| json!({"creature": kind, "side": side, "at": at})));
        let made = server.fixed(two_people(), &start);
        for _ in 0..40 {
            let mut phone = server.join_as(&made, &made["seats"][0]["token"], "phone");
            let page: Value = serde_json::from_str(&phone.heard[0]).unwrap();
            let piece = pick(
                list(&page["pieces"])
                    .into_iter()
                    .filter(|it| it["isMine"] == true && it["isDone"] == false)
                    .collect(),
            );
            if page["isOver"] == true {
                break;
            } else if piece.is_null() {
                phone.play(end_turn());
                server.join(&made, 1).play(end_turn());
                continue;
            }
            let spell =
                pick(list(&piece["hand"]).into_iter().filter(|it| it["hindrance"].is_null()).collect());
            let mut ask = |to: &Value| {
                phone.ask(json!({"do": "orders", "from": piece["at"], "spell": spell["id"], "to": to}))
            };
            let orders = ask(&Value::Null);
            let lit = [list(&orders["squares"]), list(&orders["targets"])].concat();
            let mut choices = list(&ask(&piece["at"])["choices"]);
            for to in &lit {
                let there = list(&ask(to)["choices"]);
                assert!(!there.is_empty(), "{to} is lit for {spell} by {piece}");
                choices.extend(there);
            }
            said.extend(choices.iter().map(|choice| choice["words"].as_str().unwrap().to_owned()));
            for command in list(&pick(choices)["commands"]) {
                assert_eq!(phone.play(command.clone())["type"], "page", "{command}");
            }
        }
    }
    for words in [
        "Walk here",
        "Fly here",
        "Walk and strike",
        "Shoot",
        "Dive",
        "Real",
        "Illusion",
        "Give Call Wolf",
        "Guard low",
    ] {
        assert!(said.contains(words), "no {words} in {said:?}");
    }
}

#[test]
fn the_big_screen_of_a_party_moves_a_phones_pieces_but_casts_nothing() {
    let server = TestServer::start();
    for party in [true, false] {
        let made = server
            .fixed(json!({"seats": [{"by": "code"}, "human"], "party": party}), &floor(json!(["call_wolf"])));
        server.claim(&made["code"], &"a".repeat(32), "Ada");
        let mut screen = server.join_as(&made, &made["host"], "program");
        if !party {
            refused(screen.play(step(0, 1)), "turn");
            continue;
        }
        assert_eq!(screen.play(step(0, 1))["can_undo"], true);
        for spell in ["call_wolf", "call_bear"] {
            refused(
                screen.play(json!({"do": "cast", "from": [1, 1], "spell": spell, "to": [2, 1]})),
                "own phone",
            );
        }
        refused(screen.play(json!({"do": "resign"})), "own phone");
        refused(screen.ask(json!({"do": "legal"})), "no seat");
        screen.play(end_turn());
        refused(screen.play(step(6, 5)), "turn");
    }
}

#[test]
fn every_picture_that_a_page_names_is_served() {
    let server = TestServer::start();
    let mut start = floor(json!(["call_wolf", "wall"]));
    start["map"] = json!(["M^+!%*,", ".......", "#_....."]);
    start["features"] = json!([{"kind": "tree", "side": 0, "at": [3, 2]}, {"kind": "orb", "side": 0, "at": [0, 1]}, {"kind": "shade", "side": 1, "at": [4, 2], "creature": "orc"}]);
    start["items"] = json!([{"item": "helm", "at": [5, 2]}]);
    let made = server.fixed(two_people(), &start);
    let page: Value =
        serde_json::from_str(&server.join_as(&made, &made["seats"][0]["token"], "phone").heard[0]).unwrap();
    let places = crate::fuzz::pointers(&page, "")
        .into_iter()
        .filter(|place| place.ends_with("/picture") || place.contains("/pictures/"));
    let paths: Vec<&str> = places.map(|place| page.pointer(&place).unwrap().as_str().unwrap()).collect();
    assert_eq!(paths.len(), 15);
    for path in paths {
        let (status, png) = server.http(
            &format!("GET /api/matches/any/{}{path}", page["pictures"].as_str().unwrap()),
            "",
            "",
        );
        assert!(status == 200 && png.starts_with(b"\x89PNG"), "{path}");
    }
}

#[test]
fn a_phone_is_told_the_goals_the_speech_and_the_reason_for_the_end() {
    let (server, mut start) = (TestServer::start(), floor(json!([])));
    start["objectives"] = json!([
        {"side": 0, "goal": "reach", "at": [2, 1], "rounds": 1},
        {"side": 1, "goal": "survive", "rounds": 9, "optional": true},
    ]);
    start["script"] = json!([{"when": "round", "round": 1, "do": [{"do": "say", "words": "Hurry."}]}]);
    let made = server.fixed(two_people(), &start);
    let page = || -> Value {
        serde_json::from_str(&server.join_as(&made, &made["seats"][0]["token"], "phone").heard[0]).unwrap()
    };
    let words = "Bring your wizard to the marked square by round 1";
    let goal = json!({"words": words, "progress": "last round", "result": null, "isOptional": false, "squares": [[2, 1]]});
    assert_eq!(page()["goals"], json!([goal]));
    server.join(&made, 0).play(end_turn());
    assert_eq!(page()["speech"], json!(["Hurry."]));
    server.join(&made, 1).play(end_turn());
    assert!(page()["outcome"].as_str().unwrap().ends_with(&format!("ran out of time: {words}.")));
}
