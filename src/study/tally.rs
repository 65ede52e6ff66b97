//! How often each outcome came up.

use crate::Outcome;
use crate::link::Family;

/// A proportion, with its 95% Wilson score interval.
#[derive(Debug, Clone, Copy, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Share {
    pub count: usize,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn of(count: usize, total: usize) -> Share {
        const Z: f64 = 1.959_964;
        let n = total.max(1) as f64;
        let share = count as f64 / n;
        let centre = (share + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach = Z / (1.0 + Z * Z / n) * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        Share { count, share, low: (centre - reach).max(0.0), high: (centre + reach).min(1.0) }
    }
}

/// The share of each outcome that the family can have, from the runs' outcomes by name.
pub fn tally(family: Family, outcomes: &[String]) -> Vec<(Outcome, Share)> {
    let share = |outcome: Outcome| {
        Share::of(outcomes.iter().filter(|name| *name == outcome.name()).count(), outcomes.len())
    };
    Outcome::possible(family).iter().map(|&outcome| (outcome, share(outcome))).collect()
}
