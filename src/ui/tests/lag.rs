//! A battle whose answers take a while to come, as they will from another machine.

use super::*;
use crate::rules::SideId;
use crate::session::{Request, Session, Viewer};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Battle, Header};
use crate::ui::kit::Ui;
use std::cell::RefCell;

/// In frames.
const LAG: u32 = 10;

struct Distant {
    session: Rc<RefCell<Session>>,
    viewer: Viewer,
    battle: Battle,
    on_the_way: Vec<(u32, SideId, Request)>,
}

impl Screen for Distant {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        let mut session = self.session.borrow_mut();
        self.on_the_way.iter_mut().for_each(|(frames, ..)| *frames += 1);
        for (_, side, request) in self.on_the_way.extract_if(.., |(frames, ..)| *frames == LAG) {
            session.submit(side, request).unwrap();
            session
                .updates(&mut self.viewer)
                .iter()
                .for_each(|update| self.battle.receive(ui, shared, update));
            self.battle.answered();
        }
        self.battle.advance(ui, shared, seconds);
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        self.battle.show(ui, shared);
        self.on_the_way
            .extend(self.battle.take_requests().into_iter().map(|(side, request)| (0, side, request)));
        Go::Stay
    }
}

#[test]
fn nothing_more_is_ordered_until_the_last_order_is_answered() {
    let mut user = User::playing(&duel(json!({}))).impatient();
    let state = MatchState::begin(&CONTENT, CONTENT.ruleset.read("it", &duel(json!({}))).unwrap()).unwrap();
    let session = Rc::new(RefCell::new(Session::new(state)));
    let (viewer, known) = session.borrow().join(crate::rules::tests::kit::side(0).into());
    let battle = Battle::new(known, &[], Header::None);
    user.app.go(Go::Play(Box::new(Distant {
        session: session.clone(),
        viewer,
        battle,
        on_the_way: Vec::new(),
    })));
    user.frame(&[]);
    let wizard = || session.borrow().state().board().pieces()[0].at;

    user.click_square(1, 2).click_square(0, 1).keys("u\n").sees("Waiting");
    assert_eq!(wizard(), Square::new(0, 2));
    user.waits_for("Moving");
    assert_eq!((wizard(), session.borrow().revision()), (Square::new(1, 2), 1));
    user.click("undo").sees("Waiting").waits_for("Moving").click_square(0, 1).waits_for("Moving");
    assert_eq!((wizard(), session.borrow().revision()), (Square::new(0, 1), 3));
}
