//! A server in this process, for the phones on the local network.

use crate::server::{Config, Limits, Running, USUAL_PORT};
use crate::together::Address;
use crate::ui::app::Shared;
use std::net::{IpAddr, Ipv4Addr, TcpListener};

/// Dropping it stops the server.
pub struct Party {
    pub address: Address,
    _running: Running,
}

impl Party {
    pub fn open(shared: &Shared) -> Result<Party, String> {
        let host = match std::env::var("ARENA_PARTY_ADDRESS") {
            _ if cfg!(test) => Ipv4Addr::LOCALHOST.into(),
            Ok(chosen) => chosen
                .parse()
                .map_err(|_| format!("ARENA_PARTY_ADDRESS is {chosen}, which is not an IP address"))?,
            Err(_) => own_address().ok_or("this computer is on no network, so no phone could reach it")?,
        };
        // A phone remembers its seat by the address, so the port is the same each time if it can be.
        let listener = TcpListener::bind((host, USUAL_PORT)).or_else(|_| TcpListener::bind((host, 0)));
        let listener = listener.map_err(|error| format!("this computer cannot listen on {host}: {error}"))?;
        let data = shared.store.home().join("party");
        let config = Config {
            data,
            site: None,
            content: shared.content.clone(),
            letter: None,
            limits: Limits::default(),
        };
        let running = Running::start(listener, config)?;
        Ok(Party { address: Address::parse(&format!("http://{}", running.address))?, _running: running })
    }
}

/// It is found from the list of interfaces, with nothing sent.
fn own_address() -> Option<IpAddr> {
    let working = if_addrs::get_if_addrs().ok()?.into_iter().filter(|interface| interface.is_oper_up());
    likeliest(working.map(|interface| interface.ip()))
}

/// Home routers give out 192.168 or 10. Containers and VPNs have the rest.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let rank = |address: IpAddr| match address {
        IpAddr::V4(v4) if !v4.is_loopback() && !v4.is_link_local() => {
            Some((!v4.is_private(), v4.octets()[0] != 192, address))
        }
        _ => None,
    };
    addresses.filter_map(rank).min().map(|(.., address)| address)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_home_network_is_preferred_to_a_container_a_vpn_and_loopback() {
        let all =
            ["127.0.0.1", "fe80::1", "169.254.3.4", "100.64.0.2", "172.17.0.1", "10.0.0.7", "192.168.1.5"];
        for count in 3..=all.len() {
            let found = super::likeliest(all[..count].iter().map(|address| address.parse().unwrap()));
            assert_eq!(found, (count > 3).then(|| all[count - 1].parse().unwrap()));
        }
    }
}
