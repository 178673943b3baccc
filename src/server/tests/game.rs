//! The game's own client, against the server.

use super::*;
use crate::chance::{Chance, Dice, Stream};
use crate::content::SavedContent;
use crate::rules::{Command, legal};
use crate::session::{KnownMatch, Request};
use crate::together::{Address, Errand, News, Remote};

struct Game {
    remote: Remote,
    known: Option<KnownMatch>,
    joins: usize,
}

impl Game {
    fn join(address: &str, made: &Value, token: &Value) -> Game {
        let url = Address::parse(address)
            .unwrap()
            .socket(&format!("matches/{}/socket", made["id"].as_str().unwrap()));
        let mut game =
            Game { remote: Remote::new(url, token.as_str().map(str::to_owned)), known: None, joins: 0 };
        game.wait(0., |game| game.known.is_some() || game.remote.trouble.is_some());
        game
    }

    fn wait(&mut self, now: f64, is_done: impl Fn(&Game) -> bool) {
        eventually(|| {
            for news in self.remote.poll(now) {
                match news {
                    News::Joined(arrival) => (self.known, self.joins) = (Some(arrival.known), self.joins + 1),
                    News::Update(update) => self.known.iter_mut().for_each(|known| known.apply(&update)),
                    News::Refused(why) => panic!("{why}"),
                    _ => {}
                }
            }
            is_done(self).then_some(())
        })
    }

    fn position(&self) -> Value {
        let known = self.known.as_ref().unwrap();
        let mut position =
            known.board().ruleset().write(&known.view(known.own_sides().iter().next().unwrap()).position());
        position["sides"].take();
        position
    }
}

#[test]
fn a_game_that_follows_the_updates_knows_what_one_that_joins_afresh_does() {
    let server = TestServer::start();
    for combat in ["classic", "wounds", "duel"] {
        let made = server.post(json!({"seats": ["human", "random", "random"], "combat": combat, "size": "small", "crystals": true}));
        let (token, mut dice) = (&made["seats"][0]["token"], Dice::new(1, Stream::Bot));
        let mut game = Game::join(&server.address(), &made, token);
        let is_ready = |game: &Game| {
            let known = game.known.as_ref().unwrap();
            !game.remote.is_waiting()
                && (known.board().is_over() || known.is_played_here(known.board().active()))
        };
        for count in 0..120 {
            game.wait(0., is_ready);
            let known = game.known.as_ref().unwrap();
            if count % 30 == 29 || known.board().is_over() {
                assert_eq!(game.position(), Game::join(&server.address(), &made, token).position());
            }
            let legal = legal::commands(known.active_view());
            let Some(&command) = legal.get(dice.pick(legal.len())) else { break };
            let request = if known.status().can_undo && count % 5 == 0 {
                Request::Undo
            } else {
                Request::Play(command)
            };
            game.remote.request(known.board().active(), request);
        }
        assert_eq!(game.joins, 1, "{:?}", game.remote.trouble);
    }
}

#[test]
fn a_game_whose_connection_is_lost_says_so_and_joins_again() {
    // The test keeps the port, so that nothing else takes it while the server is down.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = TestServer::on(listener.try_clone().unwrap(), TempDir::new().unwrap(), Limits::default());
    let made = server.post(two_people());
    let mut game = Game::join(&server.address(), &made, &made["seats"][0]["token"]);
    drop(server.running);
    game.wait(1., |game| game.remote.trouble.is_some());
    assert_eq!(game.remote.trouble, Some("the connection was lost".into()));
    let _server = TestServer::on(listener, server.data, Limits::default());
    game.wait(9., |game| game.joins == 2);
    game.remote.request(crate::rules::SideId::FIRST, Request::Play(Command::EndTurn));
    game.wait(9., |game| game.known.as_ref().unwrap().board().active().index() == 1);
}

#[test]
fn the_hosts_mods_travel_with_the_match() {
    let server = TestServer::start();
    let modded = Content::load(&[concat!(env!("CARGO_MANIFEST_DIR"), "/docs/example_mod").into()]).unwrap();
    let content = SavedContent::new(&modded.ruleset, &modded.drawings);
    let made = server.post(json!({"seats": ["human", "human"], "content": content, "map": modded.ruleset.write(&modded.scenarios[0].1)}));
    let server = server.restart(Limits::default());
    let known = Game::join(&server.address(), &made, &made["seats"][1]["token"]).known.unwrap();
    assert_eq!((known.board().ruleset(), &known.name), (&modded.ruleset, &modded.scenarios[0].1.name));
}

#[test]
fn a_game_that_cannot_connect_is_told_why() {
    let server = TestServer::start();
    let why = |url: String| {
        let mut errand = Errand::<Value>::send(&url, json!({}));
        eventually(|| errand.poll(0.)).unwrap_err()
    };
    assert!(
        why(format!("ws://{}/elsewhere/api/matches", server.address()))
            .contains("has no Wizard Arena server")
    );
    // It is bound, so that nothing else can have its port, but it does not listen.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    assert_eq!(
        why(format!("ws://{}/", closed.local_addr().unwrap())),
        "no server is running at that address"
    );
}
