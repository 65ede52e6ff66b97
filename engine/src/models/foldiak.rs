//! Földiák's network (1990): binary outputs, which learn to inhibit each other and to fire equally seldom.
//! Its settling is simplified here to a few sweeps.

use super::{Account, Goal, Learning, Model, Phase, Signal, linear};
use crate::activity::Activity;
use crate::kernels::{self, normalise};
use crate::lanes::{Matrix, all_finite, dot};
use crate::random::Random;
use crate::schedule::{Knobs, Pace};
use wide::f32x4;

const SWEEPS: usize = 3;
const THRESHOLD_RATE: f32 = 0.02;
const LATERAL_RATE: f32 = 0.1;
/// For this many steps only the thresholds learn, and at this rate.
const WARM_UP: (u32, f32) = (100, 0.1);

#[derive(Debug, Clone)]
pub struct Foldiak {
    /// s, the share of the inputs that each output should fire for.
    target: f32,
    /// t
    thresholds: Vec<f32>,
    /// L, which is symmetric, never positive, and zero on its diagonal.
    lateral: Matrix,
}

impl Foldiak {
    pub fn new(target: f32, outputs: usize) -> Foldiak {
        Foldiak { target, thresholds: vec![0.0; outputs], lateral: Matrix::zeros(outputs, outputs) }
    }
}

impl Model for Foldiak {
    fn begin(&mut self, w: &mut Matrix) {
        (0..w.height()).for_each(|i| normalise(w.row_lanes_mut(i)));
    }

    /// From y = 0, each output in turn fires if wᵢ·x + Σⱼ Lᵢⱼ yⱼ > tᵢ.
    fn fire(&self, w: &Matrix, now: &mut Activity, _: &Knobs, _: Option<&mut Random>) -> bool {
        kernels::multiply(w, &now.x, &mut now.a);
        now.y.lanes.fill(f32x4::ZERO);
        for _ in 0..SWEEPS {
            let mut at_rest = true;
            for (i, (&a, &threshold)) in now.a.values().iter().zip(&self.thresholds).enumerate() {
                // Inhibition only lowers the drive, so an output that is below its threshold without it stays off.
                if a > threshold {
                    let y = f32::from(a + dot(self.lateral.row_lanes(i), &now.y.lanes) > threshold);
                    at_rest &= y == std::mem::replace(&mut now.y.values_mut()[i], y);
                }
            }
            if at_rest {
                break;
            }
        }
        now.list_firing();
        all_finite(&now.a.lanes)
    }

    fn learn(&mut self, w: &mut Matrix, now: &mut Activity, pace: &Pace) -> bool {
        // Δtᵢ = 0.02 (yᵢ − s)
        let (s, is_warm) = (self.target, pace.t >= WARM_UP.0);
        let rate = if is_warm { THRESHOLD_RATE * pace.annealing } else { WARM_UP.1 };
        self.thresholds.iter_mut().zip(now.y.values()).for_each(|(t, y)| *t += rate * (y - s));
        if !is_warm {
            return true;
        }
        // ΔLᵢⱼ = −0.1 (yᵢ yⱼ − s²), kept at or below 0.
        let [rate, chance] = [LATERAL_RATE * pace.annealing, s * s].map(f32x4::splat);
        for (i, &own) in now.y.values().iter().enumerate() {
            for (l, &other) in self.lateral.row_lanes_mut(i).iter_mut().zip(&now.y.lanes) {
                let learned = *l - rate * (f32x4::splat(own) * other - chance);
                *l = learned & learned.simd_lt(f32x4::ZERO);
            }
        }
        // Δw = η y (x − w)
        let rate = f32x4::splat(pace.rate);
        for output in now.firing() {
            self.lateral.row_mut(output.index)[output.index] = 0.0;
            linear::learn(w.row_lanes_mut(output.index), &now.x, false, |w, x| rate * (x - w));
        }
        true
    }

    fn thresholds(&self) -> &[f32] {
        &self.thresholds
    }

    fn account(&self) -> Account {
        Account {
            name: "Földiák’s network",
            goal: Goal::SparseCode,
            signed: true,
            phases: vec![
                Phase::input(),
                Signal::Feedforward.phase(
                    "Feed forward",
                    "a = W x",
                    "How well each output’s weights fit it.",
                ),
                Signal::Outputs.phase(
                    "Compete",
                    "y = [ a + L y > t ]",
                    "An output fires if it passes its threshold, in spite of the others.",
                ),
            ],
            learning: Learning {
                equation: "Δ w = η y ( x − w )",
                words: "Each output that fired moves towards the input. Those that fired together inhibit each other more, and thresholds keep each to its share.",
            },
            lateral: Some(self.lateral.to_vec().iter().map(|l| 0.0 - l).collect()),
        }
    }
}
