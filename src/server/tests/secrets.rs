//! Nobody is sent anything that depends on a secret of another's.

use super::*;

/// Ada's hand and whether her wolf is real differ between the twins. Gives every message that a phone on Bo's
/// seat, a program on it, a watching game and the party's big screen get, in that order, and last Ada's own.
/// `by` is how Ada has her seat: by "code", or at the "host" screen.
pub fn twin_streams(is_bluff: bool, by: &str) -> [Vec<String>; 5] {
    let server = TestServer::start();
    let hand = if is_bluff {
        json!(["call_wolf", "lightning", "wall"])
    } else {
        json!(["haste", "call_wolf", "call_bear"])
    };
    let made = server.fixed(json!({"seats": [{"by": by}, {"by": "code"}], "party": true}), &floor(hand));
    let [adas, bos] = ["a", "b"].map(|letter| letter.repeat(32));
    if by == "code" {
        server.claim(&made["code"], &adas, "Ada");
    }
    server.claim(&made["code"], &bos, "Bo");
    let mut ada =
        server.join_as(&made, &if by == "code" { json!(adas) } else { made["host"].clone() }, "program");
    let listeners = [
        (json!(bos), "phone"),
        (json!(bos), "program"),
        (Value::Null, "game"),
        (made["host"].clone(), "game"),
    ];
    let mut others = listeners.map(|(token, kind)| server.join_as(&made, &token, kind));

    ada.play(step(0, 1));
    ada.play(json!({"do": "undo"}));
    let call = ada.play(
        json!({"do": "cast", "from": [0, 1], "spell": "call_wolf", "to": [1, 1], "illusion": is_bluff}),
    );
    assert!(call["events"].to_string().contains("appeared"), "the real Call must work: {call}");
    ada.play(end_turn());
    others[1].ask(json!({"do": "legal"}));
    let sight = json!({"do": "cast", "from": [6, 1], "spell": "true_sight", "to": [1, 1]});
    assert_eq!(others[1].ask(json!({"do": "odds", "command": sight}))["type"], "reply");
    others[0].ask(json!({"do": "orders", "from": [6, 1], "spell": "true_sight", "to": [1, 1]}));
    others[0].play(end_turn());
    ada.play(step(1, 4));
    for other in &mut others {
        other.view();
    }
    let [phone, program, watcher, screen] = others;
    let code = made["code"].as_str().unwrap();
    [phone, program, watcher, screen, ada]
        .map(|client| client.heard.iter().map(|text| text.replace(code, "BCDFGH")).collect())
}

#[test]
fn twin_matches_that_differ_in_one_sides_secrets_send_the_others_the_same_bytes() {
    let [[others @ .., own], [twins @ .., twins_own]] =
        [false, true].map(|is_bluff| twin_streams(is_bluff, "code"));
    assert!(others.iter().all(|stream| stream.len() > 7));
    assert_eq!(others, twins);
    assert_ne!(own, twins_own);
}

#[test]
fn no_token_is_stored_and_no_seed_is_sent() {
    let server = TestServer::start();
    let made = server.post(two_people());
    let clients = ["game", "phone", "program"].map(|kind| server.join_as(&made, &made["host"], kind));
    let mut heard = clients.iter().flat_map(|client| &client.heard);
    assert!(
        heard.all(|text| ["\"seed\"", "\"secret_seed\"", "\"dice\":"]
            .iter()
            .all(|field| !text.contains(field)))
    );
    let files = std::fs::read_dir(server.data.path())
        .unwrap()
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>()).into_owned();
    let is_stored = |text: &Value| stored.contains(text.as_str().unwrap());
    assert_eq!([&made["id"], &made["host"], &made["seats"][0]["token"]].map(is_stored), [true, false, false]);
}
