//! Cutting a square patch out of successive frames.

use super::Inputs;
use crate::lanes::Vector;
use crate::random::Random;

/// Scaled pixels, and how far apart successive rows and frames lie in them.
#[derive(Debug)]
pub struct Film {
    pub values: Vec<f32>,
    pub row_stride: usize,
    pub frame_stride: usize,
    /// Pixels along each side of a patch.
    pub side: usize,
    /// How many values a patch's left edge, top edge and first frame can each take.
    pub places: [usize; 3],
}

impl Film {
    /// A random patch's left edge, top edge and first frame.
    #[inline(always)]
    pub fn choose(&self, random: &mut Random) -> [usize; 3] {
        self.places.map(|bound| random.below(bound))
    }

    /// Fills `x`, slice by slice, from the patch whose first pixel is `values[corner]`.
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

impl Inputs for Film {
    fn draw(&self, random: &mut Random, x: &mut Vector) {
        let [left, top, frame] = self.choose(random);
        let corner = frame * self.frame_stride + top * self.row_stride + left;
        match self.side {
            // A length known in advance copies as three vectors, rather than by a call.
            12 => self.copy(corner, 12, x),
            side => self.copy(corner, side, x),
        }
    }
}
