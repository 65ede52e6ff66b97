//! The vector loops behind a step. Block sizes affect speed only: each sum keeps its order.

use crate::activity::{Activity, Blanks, MOST_OUTPUTS};
use crate::flags::{Flags, ones};
use crate::lanes::{Floor, Lanes, Matrix, Vector, Watch, all_finite, dot, rectified};
use crate::random::Random;
use crate::rule::Rule;
use arrayvec::ArrayVec;
use std::array;
use wide::f32x4;

/// The most lane groups in an input whose blanks are sought.
const MOST_SOUGHT: usize = 1024;

/// a = W x
#[inline(always)]
pub fn multiply<L: Lanes>(w: &Matrix<L>, now: &mut Activity<impl Lanes>) {
    let (x, a, product) = (&*now.x.lanes, &mut *now.a.lanes, |w, x| w * x);
    match now.blanks {
        Blanks::Known(lit) if L::IS_FIXED => sum_rows(w, x, ones(lit).map(|bit| bit / 4), a, product),
        Blanks::Sought if !L::IS_FIXED && x.len() <= MOST_SOUGHT => {
            // Listed without a branch: a blank group is written over by the next.
            let (mut lit, mut count) = (ArrayVec::<u16, MOST_SOUGHT>::new(), 0);
            lit.extend(x.iter().map(|_| 0));
            for (j, x) in (0..).zip(x) {
                lit[count] = j;
                count += usize::from(x.simd_ne(f32x4::ZERO).any());
            }
            sum_rows(w, x, lit[..count].iter().map(|&j| j.into()), a, product);
        }
        _ => sum_rows(w, x, 0..x.len(), a, product),
    }
}

/// aᵢ = ‖x − wᵢ‖²
#[inline(always)]
pub fn distances(w: &Matrix<impl Lanes>, now: &mut Activity<impl Lanes>) {
    sum_rows(w, &now.x.lanes, 0..now.x.lanes.len(), &mut now.a.lanes, |w, x| (x - w) * (x - w));
}

/// aᵢ = Σⱼ term(wᵢⱼ, xⱼ), over some lane groups. Several rows at a time share each load of x and keep the adders busy.
#[inline(always)]
fn sum_rows<L: Lanes>(
    w: &Matrix<L>,
    x: &[f32x4],
    groups: impl Iterator<Item = usize> + Clone,
    a: &mut [f32x4],
    term: impl Fn(f32x4, f32x4) -> f32x4 + Copy,
) {
    // The smallest networks would spend longer setting the loops up than running them.
    if let ([a], &[x], &[w0, w1, w2, w3]) = (&mut *a, x, &w.lanes[..]) {
        *a = if L::IS_FIXED && w.height() == 1 && w.width() == 2 {
            // Such a step waits on each addition, so none of zeros is made. Only a zero output's sign can differ.
            let [first, second, third, fourth] = term(w0, x).to_array();
            term(w0, x) + f32x4::from([second, first, fourth, third])
        } else {
            totals([w0, w1, w2, w3].map(|w| f32x4::ZERO + term(w, x)))
        };
        return;
    }
    let (eights, rest) = a.as_chunks_mut();
    for (n, a) in eights.iter_mut().enumerate() {
        let [s0, s1, s2, s3, s4, s5, s6, s7] =
            row_sums::<L, 8>(&w.lanes[8 * n * w.stride..], x, groups.clone(), term);
        *a = [totals([s0, s1, s2, s3]), totals([s4, s5, s6, s7])];
    }
    if let [a] = rest {
        *a = totals(row_sums::<L, 4>(&w.lanes[8 * eights.len() * w.stride..], x, groups, term));
    }
}

#[inline(always)]
fn row_sums<L: Lanes, const R: usize>(
    rows: &[f32x4],
    x: &[f32x4],
    groups: impl Iterator<Item = usize>,
    term: impl Fn(f32x4, f32x4) -> f32x4,
) -> [f32x4; R] {
    let (rows, mut sums) = (&rows[..R * x.len()], [f32x4::ZERO; R]);
    // Each form is the one in which the compiler can drop its checks.
    if L::IS_FIXED {
        for j in groups {
            let (column, x) = (&rows[j..], x[j]);
            (0..R).for_each(|r| sums[r] += term(column[r * (rows.len() / R)], x));
        }
    } else {
        let rows: [&[f32x4]; R] = array::from_fn(|r| &rows[r * x.len()..][..x.len()]);
        for j in groups {
            let x = x[j];
            (0..R).for_each(|r| sums[r] += term(rows[r][j], x));
        }
    }
    sums
}

/// `lanes::total` of four sums at once.
#[inline(always)]
fn totals(sums: [f32x4; 4]) -> f32x4 {
    let [a, b, c, d] = f32x4::transpose(sums);
    (a + b) + (c + d)
}

/// Replaces v by max(v, 0) if `on`. False if v was not finite.
#[inline(always)]
pub fn rectify_if(on: bool, v: &mut Vector<impl Lanes>) -> bool {
    let finite = all_finite(&v.lanes);
    if on {
        v.lanes.iter_mut().for_each(|lanes| *lanes = rectified(*lanes));
    }
    finite
}

/// Scales rows to unit length. A zero row is left alone.
#[inline(always)]
pub fn normalise(w: &mut Matrix<impl Lanes>, rows: impl IntoIterator<Item = usize>) {
    let scale_row = |w: &mut Matrix<_>, (i, scale): (usize, f32)| {
        let (fours, rest) = w.row_lanes_mut(i).as_chunks_mut::<4>();
        fours.iter_mut().for_each(|four| *four = four.map(|w| w * f32x4::splat(scale)));
        rest.iter_mut().for_each(|w| *w *= f32x4::splat(scale));
    };
    // Each row is scaled while the processor works out the next one's root.
    let mut measured = None;
    for i in rows {
        let row = w.row_lanes(i);
        let [first, second, ..] = (row[0] * row[0]).to_array();
        let length = if w.width() == 2 { first + second } else { dot(row, row) }.sqrt();
        if length > 0.0 {
            measured.replace((i, 1.0 / length)).into_iter().for_each(|last| scale_row(w, last));
        }
    }
    measured.into_iter().for_each(|last| scale_row(w, last));
}

pub fn add_noise(y: &mut [f32], sigma: &[f32], random: &mut Random) {
    for (y, sigma) in y.chunks_mut(2).zip(sigma.chunks(2)) {
        y.iter_mut().zip(sigma).zip(random.normals()).for_each(|((y, sigma), g)| *y += sigma * g);
    }
}

/// e = x − Wᵀy
pub fn feed_back(w: &Matrix, now: &mut Activity) {
    now.e.lanes.copy_from_slice(&now.x.lanes);
    for i in Flags::firing(&now.y) {
        let y = f32x4::splat(now.y.values()[i]);
        now.e.lanes.iter_mut().zip(w.row_lanes(i)).for_each(|(e, &w)| *e -= y * w);
    }
}

/// An output that is not zero: where its row of W starts, y, and η·y.
#[derive(Clone, Copy)]
struct Firing {
    start: usize,
    y: f32,
    gain: f32,
}

/// e = x − Wᵀy, then W += η·y·f(e)ᵀ. False if a value is not finite.
#[inline(always)]
pub fn feed_back_and_learn<L: Lanes>(
    w: &mut Matrix<L>,
    now: &mut Activity<impl Lanes>,
    rule: Rule,
    rate: f32,
    rectify: bool,
) -> bool {
    let mut watch = Watch::default();
    now.y.lanes.iter().for_each(|&y| watch.see(y * f32x4::splat(rate)));
    let (stride, y, floor) = (w.stride, now.y.values(), Floor::new(rectify));
    let firing =
        Flags::firing(&now.y).into_iter().map(|i| Firing { start: i * stride, y: y[i], gain: rate * y[i] });
    let (x, e) = (&*now.x.lanes, &mut *now.e.lanes);
    if L::IS_FIXED {
        Pass { w, firing, rule, floor, watch, column: 0 }.run(x, e)
    } else {
        // With sizes unknown, rows are found more quickly once a step than once a block.
        let mut listed = ArrayVec::<_, MOST_OUTPUTS>::new();
        listed.extend(firing);
        Pass { w, firing: listed.iter().copied(), rule, floor, watch, column: 0 }.run(x, e)
    }
}

/// A block of columns goes through feedback and learning while its residuals are in registers and its weights in cache.
struct Pass<'a, L, Outputs> {
    w: &'a mut Matrix<L>,
    firing: Outputs,
    rule: Rule,
    floor: Floor,
    watch: Watch,
    /// The first lane group not yet done.
    column: usize,
}

impl<L: Lanes, Outputs: Iterator<Item = Firing> + Clone> Pass<'_, L, Outputs> {
    /// Eight lane groups to a block are quickest in Chromium; older engines prefer four.
    #[inline(always)]
    fn run(mut self, x: &[f32x4], e: &mut [f32x4]) -> bool {
        let (x, e) = self.blocks::<8>(x, e);
        let (x, e) = self.blocks::<4>(x, e);
        self.blocks::<1>(x, e);
        self.watch.all_finite()
    }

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
            // No row starts past `last`. Unless it knows the sizes, the compiler must be told so to drop its checks.
            let last = weights.len().checked_sub(B).expect("a whole block");
            let start = |output: Firing| if L::IS_FIXED { output.start } else { output.start.min(last) };
            let mut e = *x;
            for output in self.firing.clone() {
                let (w, y) = (&weights[start(output)..][..B], f32x4::splat(output.y));
                (0..B).for_each(|j| e[j] -= y * w[j]);
            }
            *e_out = e;
            let f = self.rule.apply(&e, &mut self.watch);
            for output in self.firing.clone() {
                let (w, gain) = (&mut weights[start(output)..][..B], f32x4::splat(output.gain));
                (0..B).for_each(|j| w[j] = self.floor.raise(w[j] + gain * f[j]));
            }
            self.column += B;
        }
        (x_rest, e_rest)
    }
}
