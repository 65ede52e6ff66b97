//! The likely cause of a failed run, and what to try.

use super::Plan;
use crate::spec::{DataSpec, PatchSpec, Pixels};

pub fn on_divergence(plan: &Plan, step: u32) -> String {
    let knobs = plan.schedule.knobs_at(step - 1);
    let raw = matches!(
        plan.spec.data,
        DataSpec::Trees(PatchSpec { pixels: Pixels::Raw, .. })
            | DataSpec::Video(_, PatchSpec { pixels: Pixels::Raw, .. })
    );
    let cause = if raw && knobs.rate > 1e-7 {
        "Raw pixels are 128 times larger, so they need a far smaller rate. Try rate=0.000000002.".into()
    } else if knobs.tau > 1.0 {
        format!("Lateral connections as strong as τ = {} amplify the outputs. Try τ below 1.", knobs.tau)
    } else if plan.spec.init > 0.1 {
        format!("First weights of up to {} make the first outputs huge. Try init=0.01.", plan.spec.init)
    } else if knobs.rule.p > 2.0 {
        format!(
            "At p = {}, a large error causes a still larger change. Try a smaller p or learning rate.",
            knobs.rule.p
        )
    } else {
        format!(
            "At a learning rate of {}, each change overshoots the last. Try {}.",
            knobs.rate,
            knobs.rate / 10.0
        )
    };
    format!("A value overflowed; these are the last finite weights. {cause}")
}

/// Whether the run ends before weights could grow much, on inputs of unit variance.
pub fn is_brief(plan: &Plan) -> bool {
    f64::from(plan.schedule.knobs_at(plan.steps()).rate) * f64::from(plan.steps()) < 1.0
}

pub fn on_not_beginning(plan: &Plan) -> String {
    if is_brief(plan) {
        "The run was too short or too slow for its small first weights to grow. Try more steps or a larger rate."
    } else {
        "The weights have hardly moved from where they began. Try a smaller ε, a larger rate or more steps."
    }
    .into()
}

pub fn on_collapse(plan: &Plan) -> String {
    if plan.spec.init < 0.001 {
        "Weights that start at or near zero give no output, and so nothing to learn from. Try init=0.01."
            .into()
    } else {
        "The feedback kept overshooting, which wore the weights away. Try a smaller learning rate, τ or noise, or a larger ε or p.".into()
    }
}
