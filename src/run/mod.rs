//! A run: a plan, and the one cloneable value that holds how far it has got.

pub(crate) mod advice;
mod plan;
mod probe;
mod recorder;
mod timeline;

pub use plan::Plan;
pub use probe::{Floats, Trace};
pub use recorder::{Inspection, Residuals};
pub use timeline::{Point, Timeline};

use crate::Key;
use hebblab_engine::lanes::{Matrix, all_finite};
use hebblab_engine::models::feedback::{Activity, Overflow};
use hebblab_engine::random::{Random, Stream};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Run {
    plan: Arc<Plan>,
    step: u32,
    weights: Matrix,
    /// Of the last step taken.
    activity: Activity,
    inputs: Random,
    noise: Random,
    /// Whether the next step overflows.
    diverged: bool,
}

/// The step, counted from 1, that gave a run's first non-finite value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Diverged(pub u32);

impl Run {
    /// At step 0.
    pub fn new(plan: Arc<Plan>) -> Run {
        let stream = |stream| Random::new(plan.seed, stream);
        let weights =
            plan.wiring.first_weights(plan.link().number(Key::Init) as f32, &mut stream(Stream::Weights));
        let (inputs, noise) = (stream(Stream::Inputs), stream(Stream::Noise));
        Run { activity: Activity::new(&plan.wiring), plan, step: 0, weights, inputs, noise, diverged: false }
    }

    /// At the step that the plan's link shows or, if it diverges sooner, at its last finite step.
    pub fn finished(plan: Arc<Plan>) -> Run {
        let (mut run, mut target, mut diverged) = (Run::new(plan.clone()), plan.link().at(), false);
        while let Err(Diverged(step)) = run.advance_to(target) {
            (run, target, diverged) = (Run::new(plan.clone()), step - 1, true);
        }
        Run { diverged, ..run }
    }

    /// Trains until `target` steps, or all the plan's, have been taken. Allocates nothing.
    /// How a run is cut into calls never changes its result. After an error, discard the run.
    pub fn advance_to(&mut self, target: u32) -> Result<(), Diverged> {
        let plan = &*self.plan;
        while self.step < target.min(plan.steps()) {
            let (knobs, end) = (plan.knobs_at(self.step), plan.stage_end(self.step).min(target));
            for t in self.step..end {
                plan.source().draw(&mut self.inputs, &mut self.activity.x);
                match plan.wiring.step(
                    &mut self.weights,
                    &mut self.activity,
                    &knobs,
                    plan.rate_at(&knobs, t),
                    &mut self.noise,
                ) {
                    Ok(()) => {}
                    Err(Overflow::ThisStep) => return Err(Diverged(t + 1)),
                    Err(Overflow::LastStep) => return Err(Diverged(t)),
                }
            }
            self.step = end;
        }
        if all_finite(&self.weights.lanes) { Ok(()) } else { Err(Diverged(self.step)) }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// How many steps have been taken.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// A row for each output.
    pub fn weights(&self) -> &Matrix {
        &self.weights
    }

    /// The step that overflowed, if this run stands just before it.
    pub fn diverged_at(&self) -> Option<u32> {
        self.diverged.then_some(self.step + 1)
    }

    /// A hash of the weights' bits: row after row, each weight as four little-endian bytes.
    pub fn fingerprint(&self) -> String {
        crate::numeric::hash(self.weights.rows().flatten().flat_map(|weight| weight.to_le_bytes()))
    }
}
