//! The vector loops behind a step. Block sizes affect speed only: each sum keeps its order.

use crate::activity::{Activity, Firing};
use crate::lanes::{Matrix, Vector, Watch, all_finite, dot, rectified};
use crate::random::Random;
use crate::rule::Rule;
use std::array;
use wide::f32x4;

/// a = W x
#[inline(always)]
pub fn multiply(w: &Matrix, x: &Vector, a: &mut Vector) {
    sum_rows(w, x, a, |w, x| w * x);
}

/// aᵢ = ‖x − wᵢ‖²
#[inline(always)]
pub fn distances(w: &Matrix, x: &Vector, a: &mut Vector) {
    sum_rows(w, x, a, |w, x| (x - w) * (x - w));
}

/// aᵢ = Σⱼ term(wᵢⱼ, xⱼ). Several rows at a time share each load of x and keep the adders busy.
#[inline(always)]
fn sum_rows(w: &Matrix, x: &Vector, a: &mut Vector, term: impl Fn(f32x4, f32x4) -> f32x4 + Copy) {
    // The smallest networks would spend longer setting the loops up than running them.
    if let ([a], [x], &[w0, w1, w2, w3]) = (&mut a.lanes[..], &x.lanes[..], &w.lanes[..]) {
        *a = totals([w0, w1, w2, w3].map(|w| f32x4::ZERO + term(w, *x)));
        return;
    }
    let (eights, rest) = a.lanes.as_chunks_mut();
    for (n, a) in eights.iter_mut().enumerate() {
        let [s0, s1, s2, s3, s4, s5, s6, s7] = row_sums(&w.lanes[8 * n * w.stride..], &x.lanes, term);
        *a = [totals([s0, s1, s2, s3]), totals([s4, s5, s6, s7])];
    }
    if let [a] = rest {
        *a = totals(row_sums(&w.lanes[8 * eights.len() * w.stride..], &x.lanes, term));
    }
}

#[inline(always)]
fn row_sums<const R: usize>(rows: &[f32x4], x: &[f32x4], term: impl Fn(f32x4, f32x4) -> f32x4) -> [f32x4; R] {
    let rows: [&[f32x4]; R] = array::from_fn(|r| &rows[r * x.len()..][..x.len()]);
    let mut sums = [f32x4::ZERO; R];
    for (j, &x) in x.iter().enumerate() {
        for r in 0..R {
            sums[r] += term(rows[r][j], x);
        }
    }
    sums
}

/// `lanes::total` of four sums at once.
#[inline(always)]
pub(crate) fn totals(sums: [f32x4; 4]) -> f32x4 {
    let [a, b, c, d] = f32x4::transpose(sums);
    (a + b) + (c + d)
}

/// Replaces v by max(v, 0) if `on`. False if v was not finite.
#[inline(always)]
pub fn rectify_if(on: bool, v: &mut Vector) -> bool {
    let finite = all_finite(&v.lanes);
    if on {
        v.lanes.iter_mut().for_each(|lanes| *lanes = rectified(*lanes));
    }
    finite
}

/// Scales a row to unit length. A zero row is left alone.
pub fn normalise(row: &mut [f32x4]) {
    let length = dot(row, row).sqrt();
    if length > 0.0 {
        let scale = f32x4::splat(1.0 / length);
        row.iter_mut().for_each(|w| *w *= scale);
    }
}

pub fn add_noise(y: &mut Vector, sigma: &Vector, random: &mut Random) {
    for (y, sigma) in y.values_mut().chunks_mut(2).zip(sigma.values().chunks(2)) {
        y.iter_mut().zip(sigma).zip(random.normals()).for_each(|((y, sigma), g)| *y += sigma * g);
    }
}

/// e = x − Wᵀy
pub fn feed_back(w: &Matrix, now: &mut Activity) {
    now.e.lanes.copy_from_slice(&now.x.lanes);
    for output in &now.firing[..now.firing_count] {
        let y = f32x4::splat(output.y);
        now.e.lanes.iter_mut().zip(w.row_lanes(output.index)).for_each(|(e, &w)| *e -= y * w);
    }
}

/// e = x − Wᵀy, then W += η·y·f(e)ᵀ. False if a value is not finite.
///
/// A block of columns goes through both while its residuals are in registers and its weights in cache.
/// Eight lane groups to a block are quickest in Chromium; older engines prefer four.
#[inline(always)]
pub fn feed_back_and_learn(w: &mut Matrix, now: &mut Activity, rule: Rule, rate: f32, rectify: bool) -> bool {
    let mut watch = Watch::default();
    now.y.lanes.iter().for_each(|&y| watch.see(y * f32x4::splat(rate)));
    let firing = &mut now.firing[..now.firing_count];
    for output in firing.iter_mut() {
        (output.start, output.gain) = (output.index * w.stride, rate * output.y);
    }
    let mut pass = Pass { w, firing, rule, rectify, watch, column: 0 };
    let (x, e) = pass.blocks::<8>(&now.x.lanes, &mut now.e.lanes);
    let (x, e) = pass.blocks::<4>(x, e);
    pass.blocks::<1>(x, e);
    pass.watch.all_finite()
}

struct Pass<'a> {
    w: &'a mut Matrix,
    firing: &'a [Firing],
    rule: Rule,
    rectify: bool,
    watch: Watch,
    /// The first lane group not yet done.
    column: usize,
}

impl Pass<'_> {
    /// Does every whole block of `B` lane groups, and returns what is left over.
    #[inline(always)]
    fn blocks<'v, const B: usize>(
        &mut self,
        x: &'v [f32x4],
        e: &'v mut [f32x4],
    ) -> (&'v [f32x4], &'v mut [f32x4]) {
        let ((x_blocks, x_rest), (e_blocks, e_rest)) = (x.as_chunks::<B>(), e.as_chunks_mut::<B>());
        for (x, e_out) in x_blocks.iter().zip(e_blocks) {
            let weights = &mut self.w.lanes[self.column..];
            // No row starts past `last`. Saying so lets the compiler drop its bounds checks.
            let last = weights.len().checked_sub(B).expect("a whole block");
            let mut e = *x;
            for output in self.firing {
                let (w, y) = (&weights[output.start.min(last)..][..B], f32x4::splat(output.y));
                (0..B).for_each(|j| e[j] -= y * w[j]);
            }
            *e_out = e;
            let f = self.rule.apply(&e, &mut self.watch);
            // `fast_max` differs between platforms only on NaN, which ends the run, and on −0, which
            // a sum that starts from a rectified weight cannot give.
            let floor = f32x4::splat(if self.rectify { 0.0 } else { f32::NEG_INFINITY });
            for output in self.firing {
                let w = &mut weights[output.start.min(last)..][..B];
                let gain = f32x4::splat(output.gain);
                (0..B).for_each(|j| w[j] = floor.fast_max(w[j] + gain * f[j]));
            }
            self.column += B;
        }
        (x_rest, e_rest)
    }
}
