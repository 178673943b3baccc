//! What `docs/server.md` tells a program to expect.

use super::*;

#[test]
fn a_match_is_made_joined_and_played_with_a_computer_and_a_watcher() {
    let server = TestServer::start();
    assert_eq!(server.http("GET /health", "", "").0, 200);
    let made = server.post(
        json!({"seats": ["human", "adept", {"name": "Cy", "team": 1}], "size": "small", "combat": "wounds"}),
    );
    assert_eq!((made["seats"][0]["token"].as_str().unwrap().len(), &made["seats"][1]), (32, &json!({})));

    let (mut first, mut watcher) = (server.socket(&made), server.socket(&made));
    first.send(json!({"do": "join", "token": made["seats"][0]["token"]}));
    watcher.send(json!({"do": "join"}));
    let [joined, watching] = [first.next(), watcher.next()];
    assert_eq!(
        [&joined["type"], &joined["side"], &joined["seq"], &watching["side"]],
        [&json!("joined"), &json!(0), &json!(0), &Value::Null]
    );
    assert_eq!([&joined["view"]["combat"], &joined["view"]["sides"][2]["name"]], ["wounds", "Cy"]);
    let hands =
        |view: &Value| view["pieces"].as_array().unwrap().iter().filter(|it| it["spells"].is_array()).count();
    assert_eq!([hands(&joined["view"]), hands(&watching["view"])], [1, 0]);

    let legal = first.ask(json!({"do": "legal"}));
    let mut command = legal["commands"][0].clone();
    assert_eq!(first.ask(json!({"do": "odds", "command": command}))["chance"], 1.0);
    command["seq"] = 0.into();
    first.send(command);
    for update in [first.next(), watcher.next()] {
        assert_eq!(
            [&update["type"], &update["seq"], &update["events"][0]["event"]],
            [&json!("update"), &json!(1), &json!("moved")]
        );
        assert_eq!(update["events"][0]["who"]["creature"], "wizard");
    }
    assert_eq!(first.play(json!({"do": "undo"}))["view"], joined["view"]);
    first.play(end_turn());
    watcher.until(|update| {
        update["events"].as_array().unwrap().contains(&json!({"event": "turn", "side": 2, "round": 1}))
    });
    assert_eq!(server.join(&made, 2).play(end_turn())["type"], "update");
}

#[test]
fn what_is_refused_says_why_and_changes_nothing() {
    let server = TestServer::start();
    let made = server.fixed(two_people(), &floor(json!([])));
    let (mut ada, mut bo, mut watcher) =
        (server.join(&made, 0), server.join(&made, 1), server.join_as(&made, &Value::Null, "program"));
    let before = ada.view();
    refused(bo.play(step(6, 5)), "turn");
    refused(watcher.play(end_turn()), "only watching");
    refused(watcher.ask(json!({"do": "legal"})), "no seat");
    refused(ada.ask(end_turn()), "needs \"seq\"");
    refused(ada.ask(json!({"do": "end_turn", "seq": 7})), "moved on");
    refused(ada.play(step(6, 5)), "another side");
    refused(ada.play(json!({"do": "undo"})), "nothing");
    refused(ada.ask(json!({"do": "view", "side": 1})), "unknown field");
    refused(ada.ask(json!({"do": "save", "path": "x"})), "unknown request");
    refused(ada.ask(json!({"do": "replay"})), "until the match is over");
    refused(ada.ask(json!({"do": "rematch"})), "only the host");
    refused(ada.ask(json!({"do": "join"})), "already");
    refused(ada.ask(json!({"do": "name", "name": " bo "})), "another seat");
    refused(ada.ask(json!({"do": "hand_over", "side": 1, "to": "adept"})), "only its owner");
    refused(server.socket(&made).ask(json!({"do": "view"})), "join first");
    refused(server.socket(&made).ask(json!({"do": "join", "token": "0".repeat(32)})), "no seat");
    refused(server.socket(&made).ask(json!({"do": "join", "version": 2})), "the server needs updating");
    refused(server.socket(&json!({"id": "nothing"})).next(), "no such match");
    assert_eq!((ada.view(), ada.seq), (before, 0));
}

#[test]
fn a_match_that_cannot_be_made_says_why() {
    let server = TestServer::start();
    let requests = [
        (json!({"seats": ["human"]}), "2 to 4 seats"),
        (json!({"seats": ["human", "adpet"]}), "adept"),
        (json!({"seats": ["human", "human"], "seed": 7}), "unknown field \"seed\""),
        (json!({"seats": [{"team": 0}, {"team": 0}]}), "nobody to fight"),
        (json!({"seats": [{"kind": "wolf"}, {}]}), "kind of wizard"),
        (json!({"seats": ["human", "human"], "clock": 1}), "clock"),
        (json!({"seats": ["human", "human"], "content": 7}), "content is damaged"),
        (json!({"version": 0}), "your game needs updating"),
        (json!([]), "an object"),
    ];
    requests.into_iter().for_each(|(request, words)| refused(server.post(request), words));
    assert_eq!(server.http("POST /api/matches", "", "{").0, 400);
}

#[test]
fn a_room_code_takes_only_a_free_seat_and_the_match_waits_for_them_all() {
    let server = TestServer::start();
    let made = server.post(json!({"seats": [{"by": "code"}, "adept", {"by": "code"}]}));
    let [first, second, third] = ["1", "2", "3"].map(|digit| digit.repeat(32));
    assert_eq!(
        server.claim(&made["code"], &first, "Ada"),
        json!({"type": "reply", "id": made["id"], "side": 0})
    );
    let mut ada = server.join_as(&made, &json!(first), "program");
    refused(ada.play(end_turn()), "has not begun");
    let sides =
        [&first, &second, &third].map(|token| server.claim(&made["code"], token, "Ada")["side"].clone());
    assert_eq!(sides, [json!(0), json!(2), Value::Null]);
    assert_eq!([&ada.view()["sides"][0]["name"], &ada.view()["sides"][2]["name"]], ["Ada", "Tamsin"]);
    assert_eq!(ada.play(end_turn())["seq"], 1);
    refused(server.claim(&made["code"], "short", ""), "32 hexadecimal");
}

#[test]
fn the_host_gives_an_absent_seat_to_the_computer_and_its_owner_takes_it_back() {
    let server = TestServer::start();
    let made = server.fixed(two_people(), &floor(json!([])));
    let (mut host, ada, mut bo) =
        (server.join_as(&made, &made["host"], "program"), server.join(&made, 0), server.join(&made, 1));
    let hand_over = |to| json!({"do": "hand_over", "side": 0, "to": to});
    refused(host.ask(hand_over("adept")), "Ada is here");
    refused(host.play(step(0, 1)), "turn");
    drop(ada);
    eventually(|| host.ask(hand_over("apprentice"))["seats"].is_array().then_some(()));
    bo.until(|update| update["events"][0]["event"] == "turn");
    let mut ada = server.join(&made, 0);
    assert_eq!(ada.ask(hand_over("human"))["seats"][0]["player"], "human");
    bo.play(end_turn());
    let glance = server.socket(&made).ask(json!({"do": "glance", "token": made["seats"][0]["token"]}));
    assert_eq!([&glance["your_turn"], &glance["title"]], [&json!(true), &json!("Ada and Bo")]);
}

#[test]
fn the_clock_ends_a_turn_and_that_is_stored() {
    let server = TestServer::start();
    let made = server.post(json!({"seats": ["human", "human"], "clock": 5}));
    let update = server.join(&made, 1).next();
    assert_eq!([&update["timed_out"], &update["time_left"]], [&json!(true), &json!(5)]);
    assert!(server.restart(Limits::default()).join(&made, 1).seq >= 1);
}

#[test]
fn a_finished_match_gives_its_replay_and_the_host_a_rematch_that_outlasts_a_restart() {
    let server = TestServer::start();
    let made = server.post(two_people());
    let (mut ada, mut host) = (server.join(&made, 0), server.join_as(&made, &made["host"], "program"));
    ada.play(json!({"do": "resign"}));
    let save = ada.ask(json!({"do": "replay"}))["save"].take();
    let state = crate::session::MatchState::from_snapshot("", save.as_str().unwrap().as_bytes()).unwrap();
    assert_eq!(crate::session::Replay::new(state).progress().1, 1);
    host.ask(json!({"do": "rematch"}));
    let again = ada.until(|message| message["type"] == "joined");
    assert_eq!([&again["view"]["over"], &again["seq"]], [&json!(false), &json!(2)]);
    assert_eq!(server.restart(Limits::default()).join(&made, 0).view(), again["view"]);
}
