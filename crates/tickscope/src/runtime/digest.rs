//! What ties a schedule to its program.

use tickscope_core::NUMBERED_STEPS;

use crate::Program;
use crate::agent::Settings;

/// FNV-1a of what decides a run's choices. Stored schedules depend on it, so it must never change.
pub(crate) fn digest(settings: &Settings, program: &Program) -> u32 {
    let priority: Vec<_> = settings.priority.iter().map(|source| source.name()).collect();
    let (host, seed, scenario) = (settings.host, settings.seed, settings.scenario.content());
    let text = format!("{}\0{host}\0{seed}\0{}\0{scenario}", program.text.trim_end(), priority.join(","));
    let text = text + &settings.latency.map(String::from).unwrap_or_default();
    let hash = fnv(text.bytes());
    hash ^ (hash >> 24) ^ if settings.scenario.world.steps.is_empty() { 0 } else { NUMBERED_STEPS }
}

pub(crate) fn fnv(bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
