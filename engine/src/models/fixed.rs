//! The paper's plain step again, with its sizes fixed at compile time, for the shapes that its figures use.
//!
//! It gives the same bits as [`Feedback`]. It works on copies and looks for overflow only at the end, so whenever that
//! may have happened the general step replays the stretch and finds exactly where.

use super::{Activation, Feedback};
use crate::activity::Activity;
use crate::inputs::{Inputs, pixels_of};
use crate::kernels::totals;
use crate::lanes::{Matrix, Watch, rectified};
use crate::models::{Account, Diverged, Network, State};
use crate::random::Random;
use crate::schedule::{Knobs, Pace, Stretch};
use std::array;
use wide::f32x4;

/// The lane groups in an input.
const X: usize = 16;
/// Inputs are drawn this many at a time.
const AHEAD: usize = 16;
/// Columns go through feedback and learning in blocks of this many lane groups, which fit in registers.
const BLOCK: usize = 8;

/// The quickest network that takes this model's steps.
pub fn quickest(model: Feedback, inputs: usize, outputs: usize) -> Box<dyn Network> {
    let settings = model.settings;
    let is_plain = (settings.rectify.weights && settings.rectify.outputs)
        && (settings.relax == 1 && settings.activation == Activation::Linear)
        && (model.sigmas.is_none() && settings.settling.is_none());
    match (is_plain, inputs, outputs) {
        (true, 64, 16) => Box::new(Fixed::<4>(model)),
        (true, 64, 20) => Box::new(Fixed::<5>(model)),
        (true, 64, 24) => Box::new(Fixed::<6>(model)),
        _ => Box::new(model),
    }
}

/// For 64 inputs that are each 0 or 1, and 4Y outputs.
#[derive(Debug, Clone)]
struct Fixed<const Y: usize>(Feedback);

type Weights<const Y: usize> = [[[f32x4; X]; 4]; Y];

impl<const Y: usize> Fixed<Y> {
    #[inline(always)]
    fn step(&self, w: &mut Weights<Y>, x: u64, pace: &Pace, watch: &mut Watch) {
        // Feed forward: a = [W x]⁺ (Eq. 1). Half of the lane groups are blank, and would add only zeros.
        let mut sums = [[f32x4::ZERO; 4]; Y];
        for pixel in ones((x | x >> 1 | x >> 2 | x >> 3) & 0x1111_1111_1111_1111, 4 * X) {
            let (j, x) = (pixel / 4, pixels_of(x, pixel / 4));
            sums.as_flattened_mut().iter_mut().zip(w.as_flattened()).for_each(|(sum, w)| *sum += w[j] * x);
        }
        let mut y = [f32x4::ZERO; Y];
        for (a, sums) in y.iter_mut().zip(sums) {
            watch.see(totals(sums));
            *a = rectified(totals(sums));
        }

        // Lateral: y = [a + τ(b − A a)]⁺ (Eq. 12).
        self.0.lateral.step(pace.knobs.tau, &mut y);
        let mut firing = 0;
        for (k, y) in y.iter_mut().enumerate() {
            watch.see(*y * f32x4::splat(pace.rate));
            *y = rectified(*y);
            firing |= u64::from(y.simd_gt(f32x4::ZERO).to_bitmask()) << (4 * k);
        }

        let (w, y): (_, &[f32]) = (w.as_flattened_mut(), bytemuck::cast_slice(&y));
        for block in 0..X / BLOCK {
            // Feed back: e = x − Wᵀy (Eq. 2).
            let mut e: [f32x4; BLOCK] = array::from_fn(|j| pixels_of(x, BLOCK * block + j));
            for i in ones(firing, y.len()) {
                let (w, y) = (&w[i].as_chunks::<BLOCK>().0[block], f32x4::splat(y[i]));
                (0..BLOCK).for_each(|j| e[j] -= y * w[j]);
            }

            // Learn: W = [W + η·y·f(e)ᵀ]⁺ (Eqs. 3, 23, 34).
            let f = pace.knobs.rule.apply(&e, watch);
            for i in ones(firing, y.len()) {
                let (w, gain) = (&mut w[i].as_chunks_mut::<BLOCK>().0[block], f32x4::splat(pace.rate * y[i]));
                (0..BLOCK).for_each(|j| w[j] = f32x4::ZERO.fast_max(w[j] + gain * f[j]));
            }
        }
    }

    /// Takes a stretch's steps up to `end`, unless a value may not be finite. Gives the step that it has reached.
    fn hurry(&self, state: &mut State, inputs: &dyn Inputs, stretch: &Stretch, end: u32) -> u32 {
        let mut w: Weights<Y> = [[[f32x4::ZERO; X]; 4]; Y];
        w.as_flattened_mut().as_flattened_mut().copy_from_slice(&state.w.lanes);
        let (mut random, mut watch) = (state.inputs.clone(), Watch::default());
        let mut xs = [0; AHEAD];
        for from in (stretch.steps.start..end).step_by(AHEAD) {
            let xs = &mut xs[..AHEAD.min((end - from) as usize)];
            if !inputs.draw_bitmaps(&mut random, xs) {
                return stretch.steps.start;
            }
            for (t, &x) in (from..).zip(&*xs) {
                self.step(&mut w, x, &stretch.pace(t), &mut watch);
            }
        }
        let w = w.as_flattened().as_flattened();
        w.iter().for_each(|&w| watch.see(w));
        if !watch.all_finite() {
            return stretch.steps.start;
        }
        state.w.lanes.copy_from_slice(w);
        state.inputs = random;
        end
    }
}

/// The places of a mask's ones, in order. Saying that they are within `bound` can spare the compiler its checks.
#[inline(always)]
fn ones(mut mask: u64, bound: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize % bound.next_power_of_two());
        mask &= mask.wrapping_sub(1);
        place
    })
}

impl<const Y: usize> Network for Fixed<Y> {
    /// The last step is always the general one's, which leaves its activity to be looked at.
    fn train(&mut self, state: &mut State, inputs: &dyn Inputs, stretch: &Stretch) -> Result<(), Diverged> {
        let mut rest = stretch.clone();
        if stretch.steps.len() > 1 {
            rest.steps.start = self.hurry(state, inputs, stretch, stretch.steps.end - 1);
        }
        self.0.train(state, inputs, &rest)
    }

    fn account(&self) -> Account {
        self.0.account()
    }

    fn begin(&mut self, w: &mut Matrix) {
        self.0.begin(w);
    }

    fn passes(&self) -> usize {
        self.0.passes()
    }

    fn respond(&self, w: &Matrix, now: &mut Activity, knobs: &Knobs, noise: Option<&mut Random>) -> bool {
        self.0.respond(w, now, knobs, noise)
    }
}
