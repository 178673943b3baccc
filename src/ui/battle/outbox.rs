//! The requests that a battle has made, until they are answered.

use crate::rules::SideId;
use crate::session::Request;

#[derive(Default)]
pub struct Outbox {
    unsent: Vec<(SideId, Request)>,
    unanswered: usize,
    commands_sent: usize,
}

impl Outbox {
    pub fn send(&mut self, side: SideId, request: Request) {
        self.commands_sent += usize::from(matches!(request, Request::Play(_)));
        self.unsent.push((side, request));
        self.unanswered += 1;
    }

    pub fn take(&mut self) -> Vec<(SideId, Request)> {
        std::mem::take(&mut self.unsent)
    }

    pub fn answered(&mut self) {
        self.unanswered = self.unanswered.saturating_sub(1);
    }

    pub fn commands_sent(&self) -> usize {
        self.commands_sent
    }

    pub fn is_waiting(&self) -> bool {
        self.unanswered > 0
    }
}
