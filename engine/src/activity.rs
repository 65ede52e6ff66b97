//! The values that flow through a network in one step.

use crate::lanes::Vector;

pub const MOST_RINGS: usize = 4;

/// An output that is not zero.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Firing {
    pub index: usize,
    pub y: f32,
    /// Where its row of W starts, and η·y. Both are worked out once a step, not once a block.
    pub start: usize,
    pub gain: f32,
}

/// The values of one step, under the paper's letters.
#[derive(Debug, Clone)]
pub struct Activity {
    /// The input.
    pub x: Vector,
    /// The feed-forward activations.
    pub a: Vector,
    /// The outputs.
    pub y: Vector,
    /// The residual.
    pub e: Vector,
    /// For a chain of rings: how much of the input's energy each takes away.
    pub explained: [f32; MOST_RINGS],
    pub(crate) firing: Vec<Firing>,
    pub(crate) firing_count: usize,
}

impl Activity {
    pub fn new(inputs: usize, outputs: usize) -> Activity {
        let [x, e] = [inputs; 2].map(Vector::zeros);
        let [a, y] = [outputs; 2].map(Vector::zeros);
        Activity {
            x,
            a,
            y,
            e,
            explained: [0.0; MOST_RINGS],
            firing: vec![Firing::default(); outputs],
            firing_count: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn firing(&self) -> &[Firing] {
        &self.firing[..self.firing_count]
    }

    /// Notes which outputs are not zero. It has no branch, since which of them fire is unpredictable.
    #[inline(always)]
    pub(crate) fn list_firing(&mut self) {
        let mut count = 0;
        for (index, &y) in self.y.values().iter().enumerate() {
            (self.firing[count].index, self.firing[count].y) = (index, y);
            count += usize::from(y != 0.0);
        }
        self.firing_count = count;
    }
}
