//! Each limit is told to whoever meets it.

use super::*;

#[test]
fn matches_and_sockets_are_limited() {
    let server = TestServer::with(Limits { matches: 1, sockets: 1, ..Limits::default() });
    let made = server.post(two_people());
    refused(server.post(two_people()), "limit of 1 matches");
    let _first = server.join(&made, 0);
    refused(server.socket(&made).next(), "limit of 1 connections");
}

#[test]
fn a_flood_of_messages_is_told_to_slow_down() {
    let server = TestServer::start();
    let mut client = server.join(&server.post(two_people()), 0);
    let flood = |_| {
        (0..100).for_each(|_| client.send(json!({"do": "ping"})));
        (0..100).map(|_| client.next()).last().filter(|answer| answer["type"] == "error")
    };
    refused((0..100).find_map(flood).unwrap(), "slow down");
}

#[test]
fn wrong_codes_are_limited_and_right_ones_are_not() {
    let server = TestServer::start();
    let (made, token) = (server.post(json!({"seats": [{"by": "code"}, "adept"]})), "0".repeat(32));
    (0..20).for_each(|_| assert_eq!(server.claim(&made["code"], &token, "")["side"], 0));
    let mut guesses = (0..100).map(|_| server.claim(&json!("AAAAAA"), &token, "")["error"].to_string());
    assert!(guesses.by_ref().take(10).all(|why| why.contains("no room")));
    assert!(guesses.any(|why| why.contains("too many wrong codes")));
}

#[test]
fn each_address_behind_a_proxy_can_make_only_so_many_matches() {
    let server = TestServer::start();
    let from = |address: &str| {
        server.http(
            "POST /api/matches",
            &format!("X-Forwarded-For: {address}\r\n"),
            &two_people().to_string(),
        )
    };
    let refusal = (0..100)
        .map(|number| from(&format!("192.0.2.{number}, 203.0.113.1")))
        .enumerate()
        .find(|(_, (status, _))| *status != 200);
    assert!(refusal.is_some_and(
        |(count, (_, body))| count >= 10 && String::from_utf8_lossy(&body).contains("wait a minute")
    ));
    assert_eq!(from("203.0.113.2").0, 200);
}
