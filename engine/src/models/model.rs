//! The seam between a run and the rule that it trains.

use super::Account;
use crate::activity::Activity;
use crate::inputs::Inputs;
use crate::kernels;
use crate::lanes::{Matrix, all_finite};
use crate::random::Random;
use crate::schedule::{Knobs, Pace, Stretch};
use dyn_clone::DynClone;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// What every model trains, and the chance that it trains on.
#[derive(Debug, Clone)]
pub struct State {
    /// A row for each output.
    pub w: Matrix,
    /// Of the last step taken.
    pub now: Activity,
    pub inputs: Random,
    pub noise: Random,
}

/// The step, counted from 1, that gave a run's first non-finite value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Diverged(pub u32);

/// Which values are kept from going negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectify {
    pub weights: bool,
    pub outputs: bool,
}

/// A learning rule. The value holds its settings, and any state that it has besides the weights.
///
/// A model gives `account`, `fire` and `learn`, none of which may allocate during a step.
pub trait Model: Debug + DynClone + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn account(&self) -> Account;

    /// From the input `now.x` to the outputs `now.y`. False if a value is not finite.
    fn fire(&self, w: &Matrix, now: &mut Activity, knobs: &Knobs, noise: Option<&mut Random>) -> bool;

    /// Changes the weights, after `fire`. False if a value is not finite. A weight that has overflowed
    /// need not be reported, since the next step finds it.
    fn learn(&mut self, w: &mut Matrix, now: &mut Activity, pace: &Pace) -> bool;

    /// Adjusts the random first weights.
    fn begin(&mut self, _w: &mut Matrix) {}

    /// The cost of a step, in passes over the weights.
    fn passes(&self) -> usize {
        1
    }

    /// Whether `learn` works out the residual. If not, that is done for it whenever a step is watched.
    fn feeds_back(&self) -> bool {
        false
    }

    /// The outputs and residual for `now.x`, without learning. False if a value is not finite.
    fn respond(&self, w: &Matrix, now: &mut Activity, knobs: &Knobs, noise: Option<&mut Random>) -> bool {
        let finite = self.fire(w, now, knobs, noise);
        kernels::feed_back(w, now);
        finite && all_finite(&now.e.lanes)
    }

    /// Takes each step of a stretch. After an error the state is unusable.
    fn train(&mut self, state: &mut State, inputs: &dyn Inputs, stretch: &Stretch) -> Result<(), Diverged> {
        let State { w, now, .. } = state;
        for t in stretch.steps.clone() {
            let pace = stretch.pace(t);
            inputs.draw(&mut state.inputs, &mut now.x);
            if !self.fire(w, now, &pace.knobs, Some(&mut state.noise)) {
                // If the weights had already overflowed, the step before is to blame.
                return Err(Diverged(if all_finite(&w.lanes) { t + 1 } else { t }));
            }
            if pace.watched && !self.feeds_back() {
                kernels::feed_back(w, now);
            }
            if !self.learn(w, now, &pace) {
                return Err(Diverged(t + 1));
            }
        }
        if all_finite(&w.lanes) { Ok(()) } else { Err(Diverged(stretch.steps.end)) }
    }
}

dyn_clone::clone_trait_object!(Model);
