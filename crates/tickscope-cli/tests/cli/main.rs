//! The binary, as users run it.

mod absent;
mod bad_input;
mod check;
mod compare;
mod confirm;
mod explain;
mod explore;
mod fixtures;
mod interruptions;
mod lint;
mod loading;
mod network;
mod node;
mod play;
mod privacy;
mod real_network;
mod runaways;
mod scenario;
mod servers;
mod steps;
mod support;
mod test;
mod test_options;
mod verdicts;
