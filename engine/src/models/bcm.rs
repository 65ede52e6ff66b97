//! Bienenstock, Cooper and Munro's rule (1982): answers above a sliding threshold grow, and those below it fade.

use super::{Account, Goal, Learning, Model, Rectify, linear};
use crate::activity::Activity;
use crate::lanes::Matrix;
use crate::random::Random;
use crate::schedule::{Knobs, Pace};
use wide::f32x4;

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// About how many steps the threshold remembers.
    pub memory: f32,
    pub rectify: Rectify,
}

#[derive(Debug, Clone)]
pub struct Bcm {
    memory: f32,
    rectify: Rectify,
    /// θ for each output.
    thresholds: Vec<f32>,
}

impl Bcm {
    pub fn new(Settings { memory, rectify }: Settings, outputs: usize) -> Bcm {
        Bcm { memory, rectify, thresholds: vec![0.0; outputs] }
    }
}

impl Model for Bcm {
    #[inline(always)]
    fn fire(&self, w: &Matrix, now: &mut Activity, _: &Knobs, _: Option<&mut Random>) -> bool {
        linear::fire(w, now, self.rectify)
    }

    /// Δw = η y (y − θ) x, and then θ moves towards y².
    #[inline(always)]
    fn learn(&mut self, w: &mut Matrix, now: &mut Activity, pace: &Pace) -> bool {
        for (i, (&y, threshold)) in now.y.values().iter().zip(&mut self.thresholds).enumerate() {
            let gain = f32x4::splat(pace.rate * y * (y - *threshold));
            linear::learn(w.row_lanes_mut(i), &now.x, self.rectify.weights, |_, x| gain * x);
            *threshold += (y * y - *threshold) / self.memory;
        }
        true
    }

    fn thresholds(&self) -> &[f32] {
        &self.thresholds
    }

    fn account(&self) -> Account {
        let equation = "Δ w = η y ( y − θ ) x ; θ ← θ + ( y ^ 2 − θ ) / memory";
        let words =
            "An answer above the threshold θ is strengthened, and one below it weakened. Then θ follows y².";
        linear::account("the BCM rule", Goal::Selectivity, self.rectify, Learning { equation, words })
    }
}
