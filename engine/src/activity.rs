//! What a step works with: the fixed wiring, the adjustable knobs, and the values that flow.

use crate::lanes::{Vector, all_finite, rectified};
use crate::models::feedback::{Lateral, Rule, Settling};

/// The parts of a network that stay the same for a whole run.
#[derive(Debug)]
pub struct Wiring {
    pub inputs: usize,
    pub outputs: usize,
    pub rectify_weights: bool,
    pub rectify_outputs: bool,
    pub lateral: Lateral,
    /// σ for each output.
    pub noise: Option<Vector>,
    pub settling: Option<Settling>,
}

impl Wiring {
    /// The cost of a step, in passes over one weight.
    pub fn work(&self) -> usize {
        self.inputs * self.outputs * self.settling.map_or(1, |settling| settling.sweeps)
    }

    /// The lateral matrix A, row by row. Settling has none.
    pub fn lateral_matrix(&self) -> Option<Vec<f32>> {
        self.settling.is_none().then(|| self.lateral.matrix())
    }

    /// [v]⁺ in place. False if v was not finite.
    #[inline(always)]
    pub(super) fn rectify(&self, v: &mut Vector) -> bool {
        let finite = all_finite(&v.lanes);
        if self.rectify_outputs {
            v.lanes.iter_mut().for_each(|lanes| *lanes = rectified(*lanes));
        }
        finite
    }
}

/// The settings that may change part-way through a run.
#[derive(Debug, Clone, Copy)]
pub struct Knobs {
    pub tau: f32,
    pub rule: Rule,
    /// η before annealing.
    pub rate: f32,
}

/// An output that is not zero.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Firing {
    pub index: usize,
    pub y: f32,
    /// Where its row of W starts, and η·y: worked out once a step, not once a block.
    pub start: usize,
    pub gain: f32,
}

/// The values of one pass round the loop, under the paper's letters.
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
    pub(super) firing: Vec<Firing>,
    pub(super) firing_count: usize,
}

impl Activity {
    pub fn new(wiring: &Wiring) -> Activity {
        let [x, e] = [wiring.inputs; 2].map(Vector::zeros);
        let [a, y] = [wiring.outputs; 2].map(Vector::zeros);
        Activity { x, a, y, e, firing: vec![Firing::default(); wiring.outputs], firing_count: 0 }
    }

    #[inline(always)]
    pub(super) fn firing(&self) -> &[Firing] {
        &self.firing[..self.firing_count]
    }

    /// Written without a branch, since which outputs fire is unpredictable.
    #[inline(always)]
    pub(super) fn list_firing(&mut self) {
        let mut count = 0;
        for (index, &y) in self.y.values().iter().enumerate() {
            (self.firing[count].index, self.firing[count].y) = (index, y);
            count += usize::from(y != 0.0);
        }
        self.firing_count = count;
    }
}
