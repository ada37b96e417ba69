//! The server on loopback. The browser takes it for a proxy, so the page has the URL that it has in tickscope,
//! and no other network. Nothing is ever passed on.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;

use super::Site;

pub(crate) struct Proxy {
    pub address: SocketAddr,
    site: Arc<Mutex<Weak<Site>>>,
}

impl Proxy {
    pub(crate) fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let proxy = Self { address: listener.local_addr()?, site: Arc::default() };
        let current = proxy.site.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if let Some(site) = current.lock().unwrap_or_else(PoisonError::into_inner).upgrade() {
                    // An error means that the browser has lost interest.
                    thread::spawn(move || site.serve(stream));
                }
            }
        });
        Ok(proxy)
    }

    /// From now on, and for as long as the site lives.
    pub(crate) fn show(&self, site: &Arc<Site>) {
        *self.site.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(site);
    }
}
