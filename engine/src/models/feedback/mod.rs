//! The negative feedback network: one step, as the paper's equations. The loops are in `kernels`.

mod lateral;
mod rule;
mod settle;

pub use crate::activity::{Activity, Knobs, Wiring};
pub use lateral::Lateral;
pub use rule::Rule;
pub use settle::Settling;

use crate::kernels;
use crate::lanes::{Matrix, all_finite};
use crate::random::Random;

/// Where a value first stopped being finite.
#[derive(Debug, Clone, Copy)]
pub enum Overflow {
    ThisStep,
    /// In the weights that the step before left.
    LastStep,
}

impl Wiring {
    /// Weights uniform on [0, `init`).
    pub fn first_weights(&self, init: f32, random: &mut Random) -> Matrix {
        let mut w = Matrix::zeros(self.outputs, self.inputs);
        for i in 0..self.outputs {
            w.row_mut(i).fill_with(|| init * random.unit());
            if self.settling.is_some() {
                settle::normalise(w.row_lanes_mut(i));
            }
        }
        w
    }

    /// Learns from the input in `now.x`. Allocates nothing. After an error the weights are unusable.
    #[inline(never)]
    pub fn step(
        &self,
        w: &mut Matrix,
        now: &mut Activity,
        knobs: &Knobs,
        rate: f32,
        noise: &mut Random,
    ) -> Result<(), Overflow> {
        if !self.fire(w, now, knobs.tau, Some(noise)) {
            return Err(if all_finite(&w.lanes) { Overflow::ThisStep } else { Overflow::LastStep });
        }
        // Feed back, e = x − Wᵀy (Eq. 2), and learn, W += η·y·f(e)ᵀ (Eqs. 3, 23, 34), then rectify W (§2).
        let finite = kernels::feed_back_and_learn(w, now, knobs.rule, rate, self.rectify_weights);
        if self.settling.is_some() {
            now.firing().iter().for_each(|output| settle::normalise(w.row_lanes_mut(output.index)));
        }
        if finite { Ok(()) } else { Err(Overflow::ThisStep) }
    }

    /// The outputs and residual for `now.x`, without learning. False if a value is not finite.
    pub fn respond(&self, w: &Matrix, now: &mut Activity, tau: f32, noise: Option<&mut Random>) -> bool {
        let finite = self.fire(w, now, tau, noise);
        kernels::feed_back(w, now);
        finite && all_finite(&now.e.lanes)
    }

    /// From the input x to the outputs y. [v]⁺ is max(v, 0) if the outputs are rectified, and v if not.
    #[inline(always)]
    fn fire(&self, w: &Matrix, now: &mut Activity, tau: f32, noise: Option<&mut Random>) -> bool {
        // Feed forward: a = [W x]⁺ (Eq. 1).
        kernels::multiply(w, &now.x, &mut now.a);
        let mut finite = self.rectify(&mut now.a);

        if let Some(settling) = self.settling {
            finite &= settling.settle(w, now);
        } else {
            // Lateral, once: y = [a + τ(b − A a)]⁺ (Eq. 12).
            self.lateral.apply(&now.a, tau, &mut now.y);
            finite &= self.rectify(&mut now.y);

            // Noise: yᵢ = [yᵢ + σᵢ·gᵢ]⁺, with gᵢ standard normal (§3.4.1).
            if let (Some(sigma), Some(random)) = (&self.noise, noise) {
                kernels::add_noise(&mut now.y, sigma, random);
                finite &= self.rectify(&mut now.y);
            }
        }
        now.list_firing();
        finite
    }
}
