//! What goes wrong has a clear outcome, and loses nothing.

use super::*;
use crate::fuzz;
use proptest::prelude::*;
use std::cell::RefCell;

#[test]
fn a_command_that_is_sent_twice_is_played_once_even_from_two_tabs_or_after_a_drop() {
    let server = TestServer::start();
    let made = server.fixed(two_people(), &floor(json!([])));
    let (mut tab, mut other_tab) = (server.join(&made, 0), server.join(&made, 0));
    let command = json!({"do": "move", "from": [0, 1], "to": [1, 1], "seq": 0});
    tab.send(&command);
    assert_eq!(other_tab.next()["seq"], 1);
    drop(tab);
    refused(other_tab.ask(command.clone()), "moved on");
    let mut tab = server.join(&made, 0);
    refused(tab.ask(command), "moved on");
    assert_eq!((tab.play(end_turn())["seq"].clone(), other_tab.next()["seq"].clone()), (json!(2), json!(2)));
}

#[test]
fn a_fifth_tab_on_a_seat_closes_the_oldest_and_tells_it_not_to_come_back() {
    let server = TestServer::start();
    let made = server.post(two_people());
    let mut tabs = [(); 5].map(|()| server.join(&made, 0));
    let last_word = tabs[0].next();
    assert_eq!((&last_word["final"], tabs[0].next()), (&json!(true), Value::Null));
    refused(last_word, "other places");
    assert_eq!(tabs[1].play(end_turn())["seq"], 1);
}

#[test]
fn with_a_full_disk_a_command_is_refused_and_unplayed_and_later_goes_through() {
    let server = TestServer::start();
    let made = server.fixed(two_people(), &floor(json!([])));
    // Given too low a limit, SQLite takes the size that the file has.
    let set_pages = |pages: u32| {
        let limit = move |connection: &rusqlite::Connection| {
            connection.execute_batch(&format!("PRAGMA max_page_count = {pages}"))
        };
        server
            .running
            .runtime
            .as_ref()
            .unwrap()
            .block_on(server.running.server.database.write(limit))
            .unwrap();
    };
    let (mut ada, mut bo) = (server.join(&made, 0), server.join(&made, 1));
    set_pages(1);
    let (before, command, refusal) = [step(0, 1), json!({"do": "undo"})]
        .into_iter()
        .cycle()
        .take(300)
        .map(|command| (ada.view(), command.clone(), ada.play(command)))
        .find(|(.., answer)| answer["type"] == "error")
        .unwrap();
    refused(refusal, "not played, because the server's disk is full");
    refused(
        server.post(json!({"seats": vec!["human"; 4], "size": "huge", "combat": "wounds"})),
        "disk is full",
    );
    bo.view();
    assert_eq!((ada.view(), ada.seq), (before, bo.seq));
    set_pages(1_000_000);
    assert_eq!(ada.play(command)["seq"], bo.seq + 1);
}

#[test]
fn an_idle_match_leaves_memory_and_comes_back_and_an_old_one_expires() {
    let server = TestServer::with(Limits { idle: Duration::from_millis(20), ..Limits::default() });
    let made = server.fixed(two_people(), &floor(json!([])));
    server.join(&made, 0).play(step(0, 1));
    eventually(|| server.running.server.rooms.lock().is_empty().then_some(()));
    assert_eq!(server.join(&made, 0).play(json!({"do": "undo"}))["seq"], 2);
    let server =
        server.restart(Limits { kept: Duration::ZERO, idle: Duration::from_millis(20), ..Limits::default() });
    eventually(|| server.claim(&made["code"], &"0".repeat(32), "")["error"].as_str().map(drop));
    eventually(|| server.running.server.rooms.lock().is_empty().then_some(()));
    refused(server.socket(&made).next(), "expired");
}

#[test]
fn a_store_that_is_in_use_or_from_a_newer_release_is_left_alone() {
    let TestServer { running, data } = TestServer::start();
    let open = || crate::server::Database::open(data.path(), 10).err().unwrap();
    assert!(open().ends_with("another server is using it"));
    drop(running);
    rusqlite::Connection::open(data.path().join("matches.sqlite"))
        .unwrap()
        .execute_batch("PRAGMA user_version = 9")
        .unwrap();
    assert!(open().contains("newer release"));
}

#[test]
fn a_reader_that_has_stopped_is_dropped_and_holds_nobody_up() {
    let server = TestServer::start();
    let made = server.post(json!({"seats": ["human", "human"], "size": "huge", "closes": false}));
    let mut stopped = server.join_as(&made, &Value::Null, "phone");
    let mut players = [0, 1].map(|seat| server.join(&made, seat));
    for seq in 0..4000 {
        // A new socket has a new allowance.
        if seq % 400 == 0 {
            players = [0, 1].map(|seat| server.join(&made, seat));
        }
        assert_eq!(players[seq % 2].ask(json!({"do": "end_turn", "seq": seq}))["seq"], seq + 1);
    }
    stopped.until(|page| page["seq"] == 4000);
    assert!(stopped.seq < 4000);
}

#[test]
fn damaged_messages_are_refused_in_words_and_change_nothing() {
    let server = TestServer::start();
    let made = server.fixed(two_people(), &floor(json!(["call_wolf", "gift", "teleport"])));
    let cast = json!({"do": "cast", "from": [0, 1], "spell": "call_wolf", "to": [1, 1], "illusion": true});
    let sound = [
        json!({"do": "move", "from": [0, 1], "to": [1, 1], "seq": 0}),
        json!({"do": "attack", "from": [0, 1], "to": [1, 1], "aim": {"at": "upper"}, "seq": 0}),
        json!({"do": "odds", "command": cast}),
        json!({"do": "odds", "command": {"do": "fly", "from": [0, 1], "to": [2, 2]}}),
        json!({"do": "orders", "from": [0, 1], "spell": "teleport", "to": [2, 2]}),
        json!({"do": "orders", "from": [0, 1], "spell": "gift", "to": [0, 1]}),
        json!({"do": "orders", "from": [0, 1], "to": [2, 2]}),
        json!({"do": "hand_over", "side": 0, "to": "human"}),
    ];
    let values = [
        json!(0),
        json!(1),
        json!(2),
        json!(3),
        json!(-1),
        json!(32767),
        json!(-32768),
        json!(1e99),
        json!(null),
        json!("wall"),
        json!("é\u{0}"),
        json!([]),
        json!({"$spell": 999}),
        json!([6, 1]),
    ];
    // The first few name squares and sides that exist.
    let value = prop_oneof![0..3usize, 0..values.len()];
    let ada = RefCell::new(server.join(&made, 0));
    let before = ada.borrow_mut().view();
    fuzz::damage(
        1500,
        (0..sound.len(), any::<prop::sample::Index>(), value, 0..400usize),
        |(base, place, value, cut)| {
            let (mut ada, mut message) = (ada.borrow_mut(), sound[base].clone());
            if ada.asks > 120 {
                *ada = server.join(&made, 0);
            }
            // A number is mostly put where a number was, or hardly any message would get as far as the rules.
            let mut places = fuzz::pointers(&message, "");
            places.retain(|place| {
                cut % 4 == 0 || !values[value].is_number() || message.pointer(place).unwrap().is_number()
            });
            let place = place.get(&places).clone();
            message["seq"] = ada.seq.into();
            *message.pointer_mut(&place).unwrap() = values[value].clone();
            ada.send(message.to_string().chars().take(if cut < 30 { cut } else { 999 }).collect::<String>());
            let answer = ada.next();
            assert!(
                answer["type"] != "error"
                    || answer["error"].as_str().is_some_and(|why| why.len() > 9 && !why.contains("internal")),
                "{answer}"
            );
            let seq = ada.seq;
            if answer["type"] == "update" {
                ada.play(json!({"do": "undo"}));
            }
            assert_eq!(ada.view(), before, "after {message}");
            assert!(answer["type"] == "update" || ada.seq == seq);
            answer["type"] != "error"
        },
    );
    let mut ada = server.join(&made, 0);
    ada.socket.send(Message::binary(vec![1])).unwrap();
    refused(ada.next(), "must be text");
    ada.send(" ".repeat(4097));
    refused(ada.next(), "at most 4096 bytes");
}
