//! `tickscope test`.
