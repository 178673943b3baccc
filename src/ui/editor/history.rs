//! Undo and redo, by keeping each state.

const MOST_STEPS: usize = 500;

#[derive(Clone)]
pub struct History<T> {
    states: Vec<T>,
    present: usize,
    /// Whether the last step is still being made, as a word is typed or a stroke painted.
    open: bool,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(first: T) -> History<T> {
        History { states: vec![first], present: 0, open: false }
    }

    pub fn now(&self) -> &T {
        &self.states[self.present]
    }

    /// Changes are one step until [`History::seal`] is called.
    pub fn change(&mut self, edit: impl FnOnce(&mut T)) {
        let mut next = self.now().clone();
        edit(&mut next);
        if next == *self.now() {
            return;
        }
        self.states.truncate(self.present + usize::from(!self.open));
        self.states.push(next);
        self.states.drain(..self.states.len().saturating_sub(MOST_STEPS));
        (self.present, self.open) = (self.states.len() - 1, true);
    }

    /// The same history with each state translated, if the present one can be. Any other that cannot is forgotten.
    pub fn translated(&self, mut translate: impl FnMut(&T) -> Option<T>) -> Option<History<T>> {
        let mut states: Vec<T> = self.states[..self.present].iter().filter_map(&mut translate).collect();
        let present = states.len();
        states.push(translate(self.now())?);
        states.extend(self.states[self.present + 1..].iter().filter_map(translate));
        Some(History { states, present, open: self.open })
    }

    /// Puts `state` in place of the present one, with no step to undo.
    pub fn restate(&mut self, state: T) {
        self.states[self.present] = state;
    }
}

/// What can be done with a history of anything.
pub trait Steps {
    fn seal(&mut self);
    /// -1 is undo and 1 is redo.
    fn can_step(&self, way: isize) -> bool;
    fn step(&mut self, way: isize);
}

impl<T> Steps for History<T> {
    fn seal(&mut self) {
        self.open = false;
    }

    fn can_step(&self, way: isize) -> bool {
        self.present.checked_add_signed(way).is_some_and(|state| state < self.states.len())
    }

    fn step(&mut self, way: isize) {
        if self.can_step(way) {
            (self.present, self.open) = (self.present.saturating_add_signed(way), false);
        }
    }
}
