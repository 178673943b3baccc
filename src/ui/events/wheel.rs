//! A wheel's notches, and a touchpad's stream of small steps, as turns.

/// What the system reports for one notch. A page has gathered its steps already, and X11 has only notches.
pub const NOTCH: f32 = if cfg!(windows) {
    120.
} else if cfg!(target_os = "macos") {
    40.
} else {
    0.
};
/// After this many seconds of rest, the least step is a turn, so that a slow wheel loses none.
const REST: f64 = 0.2;

#[derive(Default)]
pub struct Wheel {
    gathered: f32,
    last: Option<f64>,
}

impl Wheel {
    /// Up is positive.
    pub fn turn(&mut self, step: f32, notch: f32, now: f64) -> Option<i8> {
        if step == 0. {
            return None;
        }
        let was_at_rest = self.last.replace(now).is_none_or(|last| now - last > REST);
        self.gathered = if self.gathered * step < 0. { step } else { self.gathered + step };
        (was_at_rest || self.gathered.abs() >= notch)
            .then(|| std::mem::take(&mut self.gathered).signum() as i8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_touchpads_small_steps_are_gathered_and_a_wheel_loses_no_notch() {
        let turns = |step: f32, apart: f64| -> i32 {
            let mut wheel = Wheel::default();
            (0..41).filter_map(|time| wheel.turn(step, 120., f64::from(time) * apart)).map(i32::from).sum()
        };
        assert_eq!([turns(6., 0.01), turns(-120., 0.01), turns(1., 0.5), turns(0., 0.5)], [3, -41, 41, 0]);
    }
}
