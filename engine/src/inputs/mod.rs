//! Filling the input vector.

mod bars;
mod patch;

pub use bars::Bars;
pub use patch::Film;

use crate::lanes::{Matrix, Vector};
use crate::random::Random;

pub trait Inputs {
    /// Fills `x` with the next input.
    fn draw(&self, random: &mut Random, x: &mut Vector);
}

/// A table gives one of its rows, each as likely as any other.
impl Inputs for Matrix {
    fn draw(&self, random: &mut Random, x: &mut Vector) {
        x.lanes.copy_from_slice(self.row_lanes(random.below(self.height())));
    }
}
