//! Any model's own step, compiled again for one shape, so that its loops unroll and a tiny network stays in registers.
//!
//! It works on copies and skips an input's blank parts, so it may notice an overflow late. Whenever there is one, the
//! general step replays the stretch and finds exactly where.

use super::{Account, Diverged, Model, Network, State};
use crate::activity::Activity;
use crate::inputs::{Inputs, Supply};
use crate::lanes::{Matrix, Vector, all_finite};
use crate::random::Random;
use crate::schedule::{Knobs, Stretch};
use wide::f32x4;

/// The most lane groups in an input, and in the outputs.
const X: usize = 16;
const Y: usize = 6;

/// For `N` inputs and `M` outputs. 64 inputs are taken from bitmaps, and any other number from a table.
#[derive(Debug, Clone)]
pub struct Fixed<Rule, const N: usize, const M: usize> {
    model: Rule,
    /// The model as it was before a stretch.
    before: Rule,
}

impl<Rule: Model + 'static, const N: usize, const M: usize> Fixed<Rule, N, M> {
    pub fn boxed(model: Rule) -> Box<dyn Network> {
        const { assert!(M > 1 || N == 2, "`Vector::splat` takes a lone output to have two inputs") };
        Box::new(Self { before: model.clone(), model })
    }

    /// Takes a stretch's steps. `None`, with the state as it was, if the model is unusual or a value is not finite.
    fn hurry(model: &mut Rule, state: &mut State, supply: &impl Supply, stretch: &Stretch) -> Option<()> {
        model.is_usual().then_some(())?;
        let (mut w, mut x, mut e) = ([f32x4::ZERO; 4 * X * Y], [f32x4::ZERO; X], [f32x4::ZERO; X]);
        let (mut a, mut y) = ([f32x4::ZERO; Y], [f32x4::ZERO; Y]);
        let mut w = Matrix::within(&mut w, M, N);
        let (x, e) = (Vector::within(&mut x, N), Vector::within(&mut e, N));
        let mut now = Activity::of([x, Vector::within(&mut a, M), Vector::within(&mut y, M), e]);
        w.lanes.copy_from_slice(&state.w.lanes);
        let mut random = state.inputs.clone();

        let mut next = supply.choose(&mut random);
        for pace in stretch.paces() {
            supply.show(next, &mut now);
            let fired = model.fire(&w, &mut now, &pace.knobs, None);
            // Here, the processor can draw while it waits for the outputs.
            if !pace.watched {
                next = supply.choose(&mut random);
            }
            (fired && model.learn(&mut w, &mut now, &pace)).then_some(())?;
        }
        all_finite(w.lanes).then_some(())?;
        state.w.lanes.copy_from_slice(w.lanes);
        state.inputs = random;
        Some(())
    }
}

impl<Rule: Model + 'static, const N: usize, const M: usize> Network for Fixed<Rule, N, M> {
    /// The last step is always the general one's, which leaves its activity to be looked at.
    fn train(&mut self, state: &mut State, inputs: &dyn Inputs, stretch: &Stretch) -> Result<(), Diverged> {
        let (mut most, mut rest) = (stretch.clone(), stretch.clone());
        most.steps.end -= 1;
        if !most.steps.is_empty() {
            self.before.copy_learned(&self.model);
            let model = &mut self.model;
            let hurried = match N {
                64 => inputs.bitmaps().and_then(|bars| Self::hurry(model, state, bars, &most)),
                _ => inputs.table().and_then(|rows| Self::hurry(model, state, rows, &most)),
            };
            match hurried {
                Some(()) => rest.steps.start = most.steps.end,
                None => self.model.copy_learned(&self.before),
            }
        }
        self.model.train(state, inputs, &rest)
    }

    fn account(&self) -> Account {
        Model::account(&self.model)
    }

    fn begin(&mut self, w: &mut Matrix) {
        Model::begin(&mut self.model, w);
    }

    fn passes(&self) -> usize {
        Model::passes(&self.model)
    }

    fn thresholds(&self) -> &[f32] {
        Model::thresholds(&self.model)
    }

    fn respond(&self, w: &Matrix, now: &mut Activity, knobs: &Knobs, noise: Option<&mut Random>) -> bool {
        self.model.respond(w, now, knobs, noise)
    }
}
