//! Kohonen's self-organising map (1982), on a ring: the nearest output and its neighbours move towards the input.

use super::{Account, Goal, Learning, Model, Phase, Signal, linear};
use crate::activity::Activity;
use crate::kernels;
use crate::lanes::{Matrix, all_finite};
use crate::random::Random;
use crate::schedule::{Knobs, Pace};
use wide::f32x4;

/// A neighbour that would learn less than this share of what the winner does is left alone.
const LEAST_SHARE: f32 = 1e-7;

#[derive(Debug, Clone, Copy)]
pub struct Kohonen {
    /// σ before annealing, in places round the ring.
    pub width: f32,
}

impl Model for Kohonen {
    /// aᵢ = ‖x − wᵢ‖², and y is 1 for the nearest output alone.
    fn fire(&self, w: &Matrix, now: &mut Activity, _: &Knobs, _: Option<&mut Random>) -> bool {
        kernels::distances(w, &now.x, &mut now.a);
        let nearest = |best: (usize, f32), (i, &a): (usize, &f32)| if a < best.1 { (i, a) } else { best };
        let (winner, _) = now.a.values().iter().enumerate().fold((0, f32::INFINITY), nearest);
        now.y.lanes.fill(f32x4::ZERO);
        now.y.values_mut()[winner] = 1.0;
        (now.firing[0].index, now.firing[0].y, now.firing_count) = (winner, 1.0, 1);
        all_finite(&now.a.lanes)
    }

    /// Δw = η h (x − w), with h = exp(−d²/2σ²) at distance d from the winner.
    fn learn(&mut self, w: &mut Matrix, now: &mut Activity, pace: &Pace) -> bool {
        let (winner, outputs, sigma) = (now.firing[0].index, w.height(), self.width * pace.annealing);
        // With g = h at d = 1, h grows from d to d + 1 by g^(2d + 1), so one exponential serves the whole ring.
        let g = libm::expf(-0.5 / (sigma * sigma));
        let (mut h, mut factor) = (1.0, g);
        for d in 0..=outputs / 2 {
            let gain = f32x4::splat(pace.rate * h);
            let [after, before] =
                [winner + d, winner + outputs - d].map(|i| if i < outputs { i } else { i - outputs });
            linear::learn(w.row_lanes_mut(after), &now.x, false, |w, x| gain * (x - w));
            if before != after {
                linear::learn(w.row_lanes_mut(before), &now.x, false, |w, x| gain * (x - w));
            }
            (h, factor) = (h * factor, factor * g * g);
            if h < LEAST_SHARE {
                break;
            }
        }
        true
    }

    fn account(&self) -> Account {
        Account {
            name: "Kohonen’s ring",
            goal: Goal::Map,
            signed: true,
            phases: vec![
                Phase::input(),
                Signal::Feedforward.phase(
                    "Distances",
                    "a _ i = { ‖ x − w _ i ‖ } ^ 2",
                    "How far each output’s weights are from it.",
                ),
                Signal::Outputs.phase("Winner", "y = argmin ( a )", "The nearest output wins."),
            ],
            learning: Learning {
                equation: "Δ w = η exp ( − d ^ 2 / 2 σ ^ 2 ) ( x − w )",
                words: "The winner moves towards the input, and so, less and less, do its neighbours at distance d.",
            },
            lateral: None,
        }
    }
}
