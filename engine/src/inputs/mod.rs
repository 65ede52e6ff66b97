//! Filling the input vector.

mod bars;
mod blur;
mod patch;

pub use bars::Bars;
pub use blur::blurred;
pub use patch::Film;

use crate::activity::Activity;
use crate::lanes::{self, Lanes, Matrix, Vector};
use crate::random::Random;

pub trait Inputs {
    /// Fills `x` with the next input.
    fn draw(&self, random: &mut Random, x: &mut Vector);

    /// Whether much of an input is usually zero.
    fn are_sparse(&self) -> bool {
        false
    }

    /// For inputs of at most 64 values, each 0 or 1 and drawn afresh: the bars that make them.
    fn bitmaps(&self) -> Option<&Bars> {
        None
    }

    /// For inputs that are drawn from a table: its rows.
    fn table(&self) -> Option<&Matrix> {
        None
    }
}

/// A table gives one of its rows, each as likely as any other.
impl Inputs for Matrix {
    fn draw(&self, random: &mut Random, x: &mut Vector) {
        lanes::copy(&mut x.lanes, self.row_lanes(random.below(self.height())));
    }

    fn table(&self) -> Option<&Matrix> {
        Some(self)
    }
}

/// Inputs that one word stands for, so that a step can draw them ahead of time and without a call.
pub(crate) trait Supply {
    fn choose(&self, random: &mut Random) -> u64;

    fn show(&self, chosen: u64, now: &mut Activity<impl Lanes>);
}

impl Supply for Matrix {
    #[inline(always)]
    fn choose(&self, random: &mut Random) -> u64 {
        random.below(self.height()) as u64
    }

    #[inline(always)]
    fn show(&self, row: u64, now: &mut Activity<impl Lanes>) {
        let groups = now.x.lanes.len();
        now.x.lanes.copy_from_slice(&self.lanes[row as usize * groups..][..groups]);
    }
}
