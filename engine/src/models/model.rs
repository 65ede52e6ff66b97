//! What a learning rule must say of itself: how its outputs fire, and how its weights then change.

use super::Account;
use crate::activity::Activity;
use crate::lanes::Matrix;
use crate::random::Random;
use crate::schedule::{Knobs, Pace};
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Which values are kept from going negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectify {
    pub weights: bool,
    pub outputs: bool,
}

/// A learning rule. The value holds its settings, and any state that it has besides the weights.
///
/// A model gives `account`, `fire` and `learn`, none of which may allocate during a step.
pub trait Model: Debug + Clone + Send + Sync + UnwindSafe + RefUnwindSafe {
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

    /// One for each output, if the model has them.
    fn thresholds(&self) -> &[f32] {
        &[]
    }

    /// Whether `learn` works out the residual. If not, that is done for it whenever a step is watched.
    fn feeds_back(&self) -> bool {
        false
    }
}
