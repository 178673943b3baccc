//! Counts work in roughly microseconds, but the same on every machine, so that thought can be cut into slices.

const SLICE: usize = 800;

#[derive(Default)]
pub struct WorkMeter(usize);

impl WorkMeter {
    pub fn begin_slice(&mut self) {
        self.0 = 0;
    }

    pub fn add(&mut self, work: usize) {
        self.0 += work;
    }

    pub fn has_time(&self) -> bool {
        self.0 < SLICE
    }
}
