//! Filling the input vector.

mod bars;
mod patch;

pub use bars::Bars;
pub(crate) use bars::pixels_of;
pub use patch::Film;

use crate::lanes::{self, Matrix, Vector};
use crate::random::Random;

pub trait Inputs {
    /// Fills `x` with the next input.
    fn draw(&self, random: &mut Random, x: &mut Vector);

    /// For inputs of at most 64 values, each 0 or 1: the next ones, as a bit for each value. False for other inputs.
    fn draw_bitmaps(&self, _random: &mut Random, _bitmaps: &mut [u64]) -> bool {
        false
    }
}

/// A table gives one of its rows, each as likely as any other.
impl Inputs for Matrix {
    fn draw(&self, random: &mut Random, x: &mut Vector) {
        lanes::copy(&mut x.lanes, self.row_lanes(random.below(self.height())));
    }
}
