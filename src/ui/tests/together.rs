//! Hosting and joining, by clicks, against a real server.

use super::layout::inspect;
use super::*;
use crate::server::tests::{TestServer, eventually, twin_streams};
use crate::together::{Address, Link, Remote, Ticket, Tickets};
use crate::ui::app::Go;
use crate::ui::together::MatchScreen;

impl User {
    #[track_caller]
    fn hears(&mut self, words: &str) -> &mut User {
        eventually(|| {
            self.frame(&[]);
            self.words().contains(words).then_some(())
        });
        self
    }

    fn link(&self) -> String {
        self.app.ui.widgets().iter().map(|(id, _)| id.clone()).find(|id| id.starts_with("http")).unwrap()
    }

    fn following(link: &str) -> User {
        User::open(Opening::Join(Link::parse(link).unwrap()), Rc::new(TempDir::new().unwrap())).impatient()
    }

    fn ends_the_turn_anyway(&mut self) -> &mut User {
        self.hears("YOUR TURN").click("end_turn").click("yes")
    }
}

#[test]
fn a_party_is_two_clicks_from_the_title_and_goes_on_after_leaving() {
    let mut host = User::at_title().impatient();
    inspect(inspect(host.click("play_together")).click("open_party").hears("Scan to take a seat"));
    let mut guest = User::following(&host.link());
    guest.hears("At this screen");
    host.hears("Here").click("hand_over_1").hears("Waiting for Aldric");
    guest.ends_the_turn_anyway().hears("Round 2");

    inspect(host.click("menu")).click("leave");
    inspect(guest.hears("No connection"));
    inspect(host.click("play_together").click("join").hears("A party on this computer"));
    host.click("open_0").click("yes").hears("Round 2");
}

#[test]
fn friends_on_a_server_see_whose_turn_it_is_and_play_to_a_rematch() {
    let (server, mut host) = (TestServer::start(), User::at_title().impatient());
    inspect(host.click("play_together").click("seat_0").sees("At this screen").click("use_a_server"));
    host.keys(&server.address()).keys("\n").hears("Scan to take a seat").click("copy_link");
    let link = host.link();

    let mut guest = User::at_title().impatient();
    guest.app.shared.settings.together.name = "Bo".to_owned();
    guest.click("play_together").click("join").keys(&link.replace("/#", " ").to_lowercase()).keys("\n");
    assert!(!guest.hears("Waiting for Aldric").words().contains("YOUR TURN"));
    let mut guest = guest.come_back().impatient();
    guest.click("play_together").click("join").hears("Aldric’s turn").click("back");
    host.hears("Bo").ends_the_turn_anyway().hears("Waiting for Bo");
    inspect(guest.click("join").hears("Your turn")).click("open_0");
    User::following(&link).hears("Every seat is taken").hears("Waiting for Bo");

    inspect(guest.hears("YOUR TURN").click("menu").click("room").hears("The room"))
        .click("resign")
        .click("yes");
    inspect(guest.hears("The host can start a rematch"));
    host.hears("THE FALLEN").click("rematch").hears("YOUR TURN");
    guest.hears("Waiting for Aldric");
    assert!(guest.app.shared.saves.list().unwrap()[0].is_finished());
    assert_eq!(Tickets::read(&guest.app.shared.store).unwrap().0.tickets.len(), 1);
}

#[test]
fn a_link_that_leads_nowhere_says_why() {
    let server = TestServer::start();
    inspect(
        User::following(&format!("{} BCDFGH", server.address()))
            .hears("No room on this server has that code."),
    );
    User::following(&format!("{}#{}", server.address(), "b".repeat(24)))
        .hears("no such match")
        .click("leave")
        .sees("New match");
    User::at_title().click("play_together").click("join").keys("hello\n").sees("room code after a #");
}

#[test]
fn the_big_screen_is_the_same_whatever_the_secrets_of_a_phone_or_of_its_own_seat() {
    let frames = |is_bluff, by| {
        let [.., screen, _] = twin_streams(is_bluff, by);
        let mut user = User::at_title();
        let ticket =
            Ticket { server: None, id: String::new(), token: None, code: None, title: String::new() };
        user.app.go(Go::Play(Box::new(MatchScreen::new(
            Address::parse("x").unwrap(),
            ticket,
            Remote::hearing(&screen),
        ))));
        let frames: Vec<_> = (0..160).map(|_| user.frame(&[])).collect();
        user.sees("Wolf");
        frames
    };
    for by in ["code", "host"] {
        assert!(frames(false, by) == frames(true, by), "{by}");
    }
}
