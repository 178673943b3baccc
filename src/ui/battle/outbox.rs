//! The requests that a battle has made, until they are answered.

use crate::rules::SideId;
use crate::session::Request;

#[derive(Default)]
pub struct Outbox {
    unsent: Vec<(SideId, Request)>,
    unanswered: usize,
}

impl Outbox {
    pub fn send(&mut self, side: SideId, request: Request) {
        self.unsent.push((side, request));
        self.unanswered += 1;
    }

    pub fn take(&mut self) -> Vec<(SideId, Request)> {
        std::mem::take(&mut self.unsent)
    }

    pub fn answered(&mut self) {
        self.unanswered = self.unanswered.saturating_sub(1);
    }

    pub fn is_waiting(&self) -> bool {
        self.unanswered > 0
    }
}
