//! Limits on how often something may be done, and on how many sockets may be open.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};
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
        let mut all = self.by_address.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() == all.capacity() {
            all.retain(|_, allowance| allowance.refill() < allowance.most);
        }
        act(all.entry(household(address)).or_insert(self.fresh))
    }
}

/// One household has a whole block of IPv6 addresses.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// The sockets that are open: in all, and by address.
#[derive(Default)]
pub struct Places(Mutex<(usize, HashMap<IpAddr, usize>)>);

/// Dropping it gives it back.
pub struct Place(Arc<Places>, IpAddr);

impl Places {
    /// This machine's own programs can have any number of the `most`.
    pub const FOR_ONE_ADDRESS: usize = 200;

    pub fn take(self: &Arc<Places>, address: IpAddr, most: usize) -> Result<Place, String> {
        let (all, by_address) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if *all >= most {
            return Err(format!("the server has its limit of {most} connections"));
        }
        let theirs = by_address.entry(household(address)).or_default();
        if *theirs >= Places::FOR_ONE_ADDRESS && !address.is_loopback() {
            return Err(format!("your address has its limit of {} connections", Places::FOR_ONE_ADDRESS));
        }
        (*all, *theirs) = (*all + 1, *theirs + 1);
        Ok(Place(self.clone(), household(address)))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let (all, by_address) = &mut *self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        *all -= 1;
        let left = by_address.remove(&self.1).filter(|&count| count > 1);
        by_address.extend(left.map(|count| (self.1, count - 1)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_household_cannot_take_every_place() {
        let places = Arc::<Places>::default();
        let take = |address: String| places.take(address.parse().unwrap(), 1000);
        let mut held: Vec<Place> =
            (1..300).map_while(|host| take(format!("2001:db8::{host}")).ok()).collect();
        assert_eq!(held.len(), Places::FOR_ONE_ADDRESS);
        assert!(take("2001:db8:1::1".into()).is_ok());
        held.pop();
        assert!(take("2001:db8::1".into()).is_ok());
    }
}
