//! The search over orders.
