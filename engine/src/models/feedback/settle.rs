//! Settling, which is not in the paper: the feedback loop runs until it rests. It amounts to
//! non-negative sparse coding by coordinate descent, on weights of unit length.

use crate::activity::Activity;
use crate::lanes::{Matrix, dot};
use wide::f32x4;

#[derive(Debug, Clone, Copy)]
pub struct Settling {
    pub sweeps: usize,
    /// λ
    pub sparsity: f32,
}

impl Settling {
    /// From y = 0 and e = x, repeats yᵢ = max(yᵢ + wᵢ·e − λ, 0), keeping e = x − Wᵀy.
    /// False if a value is not finite.
    pub fn settle(self, w: &Matrix, now: &mut Activity) -> bool {
        now.y.lanes.fill(f32x4::ZERO);
        now.e.lanes.copy_from_slice(&now.x.lanes);
        for _ in 0..self.sweeps {
            let mut at_rest = true;
            for (y, row) in now.y.values_mut().iter_mut().zip(w.lanes.chunks_exact(w.stride)) {
                let drive = *y + dot(row, &now.e.lanes) - self.sparsity;
                if !drive.is_finite() {
                    return false;
                }
                let settled = if drive > 0.0 { drive } else { 0.0 };
                if settled != *y {
                    let change = f32x4::splat(settled - *y);
                    now.e.lanes.iter_mut().zip(row).for_each(|(e, &w)| *e -= change * w);
                    (*y, at_rest) = (settled, false);
                }
            }
            if at_rest {
                break;
            }
        }
        true
    }
}
