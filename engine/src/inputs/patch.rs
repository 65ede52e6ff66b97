//! Cutting a square patch out of successive frames.

use crate::lanes::Vector;

/// Scaled pixels, and how far apart successive rows and frames lie in them.
#[derive(Debug)]
pub struct Film {
    pub values: Vec<f32>,
    pub row_stride: usize,
    pub frame_stride: usize,
}

impl Film {
    /// Fills `x`, slice by slice, from the patch whose first pixel is `values[corner]`.
    #[inline(never)]
    pub fn cut(&self, corner: usize, side: usize, x: &mut Vector) {
        match side {
            // A length known in advance copies as three vectors, rather than by a call.
            12 => self.copy(corner, 12, x),
            side => self.copy(corner, side, x),
        }
    }

    #[inline(always)]
    fn copy(&self, corner: usize, side: usize, x: &mut Vector) {
        for (k, slice) in x.values_mut().chunks_exact_mut(side * side).enumerate() {
            for (r, row) in slice.chunks_exact_mut(side).enumerate() {
                let start = corner + k * self.frame_stride + r * self.row_stride;
                row.copy_from_slice(&self.values[start..][..side]);
            }
        }
    }
}
