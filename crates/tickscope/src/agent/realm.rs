//! A realm: the state that belongs to one global object.
//!
//! <https://html.spec.whatwg.org/#realms-and-their-counterparts>

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::hooks::Hooks;
use super::rejections::Rejections;

#[derive(Default)]
pub(crate) struct Realm {
    pub(crate) hooks: Hooks,
    pub(crate) rejections: Rejections,
    units: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
}

impl Realm {
    /// The state that one part of the platform keeps for this realm, made on first use.
    pub(crate) fn unit<T: Default + 'static>(&self) -> Rc<T> {
        let mut units = self.units.borrow_mut();
        let unit = units.entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())).clone();
        unit.downcast().expect("a unit is kept under its own type")
    }
}
