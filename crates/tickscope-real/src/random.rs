//! The simulator's random numbers, for a browser's `Math.random`.

use anyhow::Result;
use tickscope::{Runtime, Schedule};

/// After this many, the browser's own generator takes over.
const COUNT: usize = 2000;

/// A schedule may bring a seed of its own.
pub(crate) fn numbers(seed: u64, schedule: &Schedule) -> Result<Vec<f64>> {
    let mut builder = Runtime::builder().seed(seed);
    if schedule.is_reseeded() {
        builder = builder.schedule(schedule.clone());
    }
    let numbers =
        builder.build()?.eval(&format!("JSON.stringify(Array.from({{ length: {COUNT} }}, Math.random))"))?;
    Ok(serde_json::from_str(&numbers.as_string().unwrap_or_default().to_std_string_lossy())?)
}
