//! Oja's rule (1982): Hebb's rule with a decay that holds each output's weights at unit length.

use super::account::assignment;
use super::{Account, Learning, Model, Phase, Rectify, Signal};
use crate::activity::Activity;
use crate::kernels::{self, rectify_if};
use crate::lanes::{Matrix, rectified};
use crate::random::Random;
use crate::schedule::{Knobs, Pace};
use wide::f32x4;

#[derive(Debug, Clone, Copy)]
pub struct Oja {
    pub rectify: Rectify,
}

impl Model for Oja {
    /// y = W x
    fn fire(&self, w: &Matrix, now: &mut Activity, _: &Knobs, _: Option<&mut Random>) -> bool {
        kernels::multiply(w, &now.x, &mut now.a);
        let finite = rectify_if(self.rectify.outputs, &mut now.a);
        now.y.lanes.copy_from_slice(&now.a.lanes);
        now.list_firing();
        finite
    }

    /// Δw = η y (x − y w), for each output alone.
    fn learn(&mut self, w: &mut Matrix, now: &mut Activity, pace: &Pace) -> bool {
        for output in now.firing() {
            let (y, gain) = (f32x4::splat(output.y), f32x4::splat(pace.rate * output.y));
            for (w, &x) in w.row_lanes_mut(output.index).iter_mut().zip(&now.x.lanes) {
                let learned = *w + gain * (x - y * *w);
                *w = if self.rectify.weights { rectified(learned) } else { learned };
            }
        }
        true
    }

    fn account(&self) -> Account {
        let outputs = assignment("y", "W x", self.rectify.outputs);
        let words = "Each output moves towards the input, less what it alone already explains.";
        Account {
            name: "Oja’s rule",
            aim: Some("the direction in which they are largest"),
            signed: !self.rectify.weights,
            phases: vec![
                Phase::input(),
                Signal::Outputs.phase("Outputs", &outputs, "How well each output’s weights fit it."),
            ],
            learning: Learning { equation: "Δ w = η y ( x − y w )", words },
            lateral: None,
        }
    }
}
