//! What a link means, as types. Nothing that trains, samples or measures sees a link's text.
//!
//! Link versions differ only in how they resolve to a [`Spec`]; one engine runs them all.

use hebblab_engine::models::ModelSpec;
use hebblab_engine::schedule::{Knobs, Schedule};
use std::ops::Range;

/// The kind of data, which decides a link's defaults.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Bars,
    Video,
    Table,
}

#[derive(Debug, Clone)]
pub(crate) struct Spec {
    pub seed: u32,
    pub steps: u32,
    /// The step to show.
    pub at: u32,
    pub annealed: bool,
    /// As they are at the start.
    pub knobs: Knobs,
    /// Each new value with the step from which it holds, in order.
    pub changes: Vec<(u32, Knob, f32)>,
    pub outputs: usize,
    /// The first weights are uniform on [0, `init`).
    pub init: f32,
    pub model: ModelSpec,
    pub data: DataSpec,
}

/// A setting that may change part-way through a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Knob {
    Tau,
    Eps,
    P,
    Rate,
}

impl Spec {
    pub fn schedule(&self) -> Schedule {
        let mut knobs = self.knobs;
        let mut stages = vec![(0, knobs)];
        for &(step, knob, value) in &self.changes {
            match knob {
                Knob::Tau => knobs.tau = value,
                Knob::Eps => knobs.rule.eps = value,
                Knob::P => knobs.rule.p = value,
                Knob::Rate => knobs.rate = value,
            }
            stages.push((step, knobs));
        }
        Schedule { steps: self.steps, annealed: self.annealed, stages }
    }
}

/// Where the inputs come from, and how they are prepared.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum DataSpec {
    Bars(BarsSpec),
    Trees(PatchSpec),
    Video(Wanted, PatchSpec),
    Penguins(RowsSpec),
    Table(Wanted, RowsSpec),
}

/// The user's file that a link asks for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Wanted {
    pub name: Option<String>,
    pub hash: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct BarsSpec {
    pub pattern: Pattern,
    pub size: usize,
    pub prob: f64,
    /// How many fixed images there are; 0 always draws afresh.
    pub pool: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pattern {
    Standard,
    Double,
    Unequal,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PatchSpec {
    pub side: usize,
    pub depth: usize,
    pub pan: usize,
    pub pixels: Pixels,
    /// `None` is all of them.
    pub frames: Option<Range<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pixels {
    /// (pixel − 127)/128
    Unit,
    /// pixel − 127
    Raw,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RowsSpec {
    /// Indices. `None` leaves the choice to the reader of the table.
    pub columns: Option<Vec<usize>>,
    pub scale: Scale,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    Standardise,
    Sphere,
}
