//! Mixed signals coming apart: a short stretch of each mixture, and of each output beside the true signal.

use crate::data::Source;
use crate::run::Floats;
use crate::{Run, measure, numeric::dot};
use serde::Serialize;

const SHOWN: usize = 180;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Signal {
    pub name: String,
    pub values: Floats,
    /// For an output: the true signal that it follows best, at unit variance, as every trace is shown.
    pub truth: Option<Floats>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Signals {
    pub mixtures: Vec<Signal>,
    /// One for each true signal, turned over where it is that signal's negative.
    pub outputs: Vec<Signal>,
}

pub fn signals(run: &Run) -> Option<Signals> {
    let Source::Table(rows) = run.plan().source() else { return None };
    rows.hidden().next()?;
    let stretch = |numbers: &[f64]| {
        let deviation = (dot(numbers, numbers) / numbers.len() as f64).sqrt().max(f64::MIN_POSITIVE);
        numbers[..SHOWN].iter().map(|value| (value / deviation) as f32).collect()
    };
    let mixtures = rows.columns().map(|column| Signal {
        name: column.name.clone(),
        values: stretch(&column.numbers),
        truth: None,
    });
    let outputs = rows.hidden().zip(measure::matches(rows, run.weights())).map(|(truth, found)| {
        let (weights, sign) = (run.weights().row(found.output), if found.is_inverted { -1.0 } else { 1.0 });
        Signal {
            name: format!(
                "output {} correlates {:.2} with the {}",
                found.output + 1,
                found.correlation,
                truth.name
            ),
            values: stretch(&rows.values.rows().map(|x| sign * dot(x, weights)).collect::<Vec<_>>()),
            truth: Some(stretch(&truth.numbers)),
        }
    });
    Some(Signals { mixtures: mixtures.collect(), outputs: outputs.collect() })
}
