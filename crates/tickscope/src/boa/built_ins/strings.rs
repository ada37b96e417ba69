//! Boa copies both sides of each `+`, so that building a string piece by piece is quadratic.
//!
//! Here a long string is a slice of a buffer with room to spare. Appending to the buffer's longest slice fills more of
//! that room, which no slice has covered yet, and gives a longer slice.

use std::cell::RefCell;

use boa_engine::string::{JsStr, JsStrVariant};
use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue};

use crate::boa::Workarounds;

/// A shorter string is copied as quickly.
const LONG: usize = 2048;
/// How many strings can grow at the same time.
const BUFFERS_KEPT: usize = 8;

/// The latest first.
#[derive(Default)]
pub(in crate::boa) struct Buffers(RefCell<Vec<Buffer>>);

struct Buffer {
    /// Never given out whole.
    storage: JsString,
    used: usize,
}

/// The hook for `text += more`.
pub(in crate::boa) fn append(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (left, right) = (args.get_or_undefined(0), args.get_or_undefined(1));
    let Some(text) = left.as_string().filter(|text| text.len() >= LONG && !right.is_object()) else {
        return left.add(right, context);
    };
    let more = right.to_string(context)?;
    let workarounds = Workarounds::of(context);
    let mut buffers = workarounds.buffers.0.borrow_mut();
    let mut buffer =
        match buffers.iter().position(|it| it.ends_with(&text)).map(|index| buffers.remove(index)) {
            Some(buffer) if buffer.has_room_for(&more) => buffer,
            _ => Buffer::starting_with(&text, &more),
        };
    buffer.push(&more);
    let result = buffer.storage.slice(0, buffer.used);
    buffers.truncate(BUFFERS_KEPT - 1);
    buffers.insert(0, buffer);
    Ok(result.into())
}

fn address(text: &JsString) -> usize {
    match text.variant() {
        JsStrVariant::Latin1(units) => units.as_ptr().addr(),
        JsStrVariant::Utf16(units) => units.as_ptr().addr(),
    }
}

fn is_narrow(text: &JsString) -> bool {
    text.as_str().is_latin1() || text.iter().all(|unit| unit <= 0xff)
}

impl Buffer {
    fn starting_with(text: &JsString, more: &JsString) -> Self {
        let capacity = (text.len() + more.len()) * 3 / 2;
        let storage = if text.as_str().is_latin1() && is_narrow(more) {
            JsString::from(JsStr::latin1(&vec![0; capacity]))
        } else {
            JsString::from(JsStr::utf16(&vec![0; capacity]))
        };
        let mut buffer = Self { storage, used: 0 };
        buffer.push(text);
        buffer
    }

    fn ends_with(&self, text: &JsString) -> bool {
        address(text) == address(&self.storage) && text.len() == self.used
    }

    fn has_room_for(&self, more: &JsString) -> bool {
        self.used + more.len() <= self.storage.len()
            && (!self.storage.as_str().is_latin1() || is_narrow(more))
    }

    fn push(&mut self, more: &JsString) {
        match (self.storage.as_str().is_latin1(), more.variant()) {
            (true, JsStrVariant::Latin1(units)) => self.write(units),
            (true, JsStrVariant::Utf16(units)) => {
                self.write(&Vec::from_iter(units.iter().map(|it| *it as u8)))
            }
            (false, JsStrVariant::Latin1(_)) => self.write(&more.to_vec()),
            (false, JsStrVariant::Utf16(units)) => self.write(units),
        }
    }

    fn write<Unit: Copy>(&mut self, units: &[Unit]) {
        assert!(self.used + units.len() <= self.storage.len());
        assert_eq!(size_of::<Unit>() == 1, self.storage.as_str().is_latin1());
        let start = address(&self.storage);
        let allocation = self.storage.clone().into_raw();
        // SAFETY: `storage` is too long to be static, so its units follow its header in `allocation`. They have this
        // type and reach this far, as asserted. Every slice ends at or before `used`, so none sees a change and none
        // overlaps the target. `from_raw` releases the reference that `into_raw` kept.
        unsafe {
            let target = allocation.as_ptr().cast::<Unit>().with_addr(start).add(self.used);
            std::ptr::copy_nonoverlapping(units.as_ptr(), target, units.len());
            drop(JsString::from_raw(allocation));
        }
        self.used += units.len();
    }
}
