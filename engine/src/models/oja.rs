//! Oja's rule (1982): Hebb's rule with a decay that holds each output's weights at unit length.

use super::{Account, Goal, Learning, Model, Rectify, linear};
use crate::activity::Activity;
use crate::lanes::Matrix;
use crate::random::Random;
use crate::schedule::{Knobs, Pace};
use wide::f32x4;

#[derive(Debug, Clone, Copy)]
pub struct Oja {
    pub rectify: Rectify,
}

impl Model for Oja {
    #[inline(always)]
    fn fire(&self, w: &Matrix, now: &mut Activity, _: &Knobs, _: Option<&mut Random>) -> bool {
        linear::fire(w, now, self.rectify)
    }

    /// Δw = η y (x − y w), for each output alone.
    #[inline(always)]
    fn learn(&mut self, w: &mut Matrix, now: &mut Activity, pace: &Pace) -> bool {
        for output in now.firing() {
            let [y, gain] = [output.y, pace.rate * output.y].map(f32x4::splat);
            linear::learn(w.row_lanes_mut(output.index), &now.x, self.rectify.weights, |w, x| {
                gain * (x - y * w)
            });
        }
        true
    }

    fn account(&self) -> Account {
        let words = "Each output moves towards the input, less what it alone already explains.";
        linear::account(
            "Oja’s rule",
            Goal::Direction,
            self.rectify,
            Learning { equation: "Δ w = η y ( x − y w )", words },
        )
    }
}
