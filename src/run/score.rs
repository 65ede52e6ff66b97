//! A run's score: what its weights amount to, unless it has failed.

use super::{Run, advice};
use crate::measure::{self, Measures, Outcome, Score};
use crate::prose::grouped;

/// A run has collapsed if it ends with no output's weights this long. Learned ones are near 1.
const COLLAPSED_LENGTH: f64 = 0.02;

impl Run {
    pub fn score(&self) -> Score {
        let (plan, lengths) = (self.plan(), measure::lengths(self.weights()));
        let reading = measure::read(plan.source(), self.weights());
        let (outcome, verdict, advice) = if let Some(step) = self.diverged_at() {
            let verdict = format!("Diverged at step {}", grouped(step.into()));
            (Outcome::Diverged, verdict, Some(advice::on_divergence(plan, step)))
        } else if self.step == plan.steps() && lengths.iter().all(|&length| length < COLLAPSED_LENGTH) {
            let verdict =
                format!("Collapsed: next to no weights are left at step {}", grouped(self.step.into()));
            (Outcome::Collapsed, verdict, Some(advice::on_collapse(plan)))
        } else {
            (reading.outcome, reading.verdict, reading.caution)
        };
        let measures =
            Measures { names: Measures::names_for(plan.source().family()), values: reading.values };
        Score { outcome, verdict, advice, cost: self.cost(), measures, roles: reading.roles }
    }
}
