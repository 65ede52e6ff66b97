//! A run's score: what its weights amount to, unless it has failed.

use super::{Run, advice};
use crate::measure::{self, Measures, Outcome, Score};
use crate::numeric::dot;
use crate::prose::grouped;

/// A run has collapsed, or not begun, if it ends with no output's weights this long. Learned ones are near 1.
const COLLAPSED_LENGTH: f64 = 0.02;

impl Run {
    pub fn score(&self) -> Score {
        let (plan, lengths) = (self.plan(), measure::lengths(self.weights()));
        let reading = measure::read(plan.source(), self.weights());
        let (outcome, verdict, advice) = if let Some(step) = self.diverged_at() {
            let verdict = format!("Diverged at step {}", grouped(step.into()));
            (Outcome::Diverged, verdict, Some(advice::on_divergence(plan, step)))
        } else if self.step == plan.steps() && lengths.iter().all(|&length| length < COLLAPSED_LENGTH) {
            let step = grouped(self.step.into());
            if self.has_not_begun() {
                let verdict = format!("Not begun: the weights are still tiny at step {step}");
                (Outcome::Unstarted, verdict, Some(advice::on_not_beginning(plan)))
            } else {
                let verdict = format!("Collapsed: next to no weights are left at step {step}");
                (Outcome::Collapsed, verdict, Some(advice::on_collapse(plan)))
            }
        } else {
            (reading.outcome, reading.verdict, reading.caution)
        };
        let measures =
            Measures { names: Measures::names_for(plan.source().family()), values: reading.values };
        Score { outcome, verdict, advice, cost: self.cost(), measures, roles: reading.roles }
    }

    /// Whether small weights have yet to grow, rather than having been worn away: they have not shrunk, and
    /// have either had no time or stayed near where they began.
    fn has_not_begun(&self) -> bool {
        let (first, now) = (Run::new(self.plan.clone()).weights().to_vec(), self.weights().to_vec());
        let (before, after) = (dot(&first, &first), dot(&now, &now));
        let moved = before + after - 2.0 * dot(&first, &now);
        after > before / 4.0 && (advice::is_brief(&self.plan) || moved < before)
    }
}
