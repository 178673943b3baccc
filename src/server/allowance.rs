//! Limits on how often something may be done.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// So many goes, which come back at a steady rate.
#[derive(Clone, Copy)]
pub struct Allowance {
    left: f32,
    most: f32,
    each_second: f32,
    counted_at: Instant,
}

impl Allowance {
    pub fn new(most: u16, each_second: f32) -> Allowance {
        Allowance { left: most.into(), most: most.into(), each_second, counted_at: Instant::now() }
    }

    /// Says whether there was a go to take.
    pub fn take(&mut self) -> bool {
        let is_allowed = self.refill() >= 1.;
        self.left -= f32::from(is_allowed);
        is_allowed
    }

    fn refill(&mut self) -> f32 {
        let passed = std::mem::replace(&mut self.counted_at, Instant::now()).elapsed().as_secs_f32();
        self.left = (self.left + passed * self.each_second).min(self.most);
        self.left
    }
}

/// One for each address.
pub struct Allowances {
    fresh: Allowance,
    by_address: Mutex<HashMap<IpAddr, Allowance>>,
}

impl Allowances {
    pub fn a_minute(goes: u16) -> Allowances {
        Allowances { fresh: Allowance::new(goes, f32::from(goes) / 60.), by_address: Mutex::default() }
    }

    pub fn take(&self, address: IpAddr) -> bool {
        self.with(address, Allowance::take)
    }

    pub fn give_back(&self, address: IpAddr) {
        self.with(address, |allowance| allowance.left += 1.);
    }

    fn with<T>(&self, address: IpAddr, act: impl FnOnce(&mut Allowance) -> T) -> T {
        // One household has a whole block of IPv6 addresses.
        let address = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut all = self.by_address.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() == all.capacity() {
            all.retain(|_, allowance| allowance.refill() < allowance.most);
        }
        act(all.entry(address).or_insert(self.fresh))
    }
}
