//! The rows at the edges of a scatter plot.

use hebblab_engine::lanes::{self, Matrix};

/// How many rows are kept at each edge.
const DEPTH: usize = 10;

/// The rows with the highest scores so far, from the highest down.
#[derive(Clone, Default)]
struct Leaders(Vec<(f64, usize)>);

impl Leaders {
    fn offer(&mut self, score: f64, row: usize) {
        if self.0.len() < DEPTH || score > self.0[DEPTH - 1].0 {
            self.0.truncate(DEPTH - 1);
            self.0.insert(self.0.partition_point(|&(other, _)| other >= score), (score, row));
        }
    }
}

/// The outermost rows along each axis, and along both diagonals of each pair of axes. A row may come twice.
///
/// `sample` gives the axes' spreads, so that a diagonal runs from corner to corner.
pub fn outermost(values: &Matrix, axes: &[Vec<f32>], sample: &[usize]) -> Vec<usize> {
    let mut w = Matrix::zeros(axes.len(), values.width());
    axes.iter().enumerate().for_each(|(i, axis)| w.row_mut(i).copy_from_slice(axis));
    let along = |i: usize, row: usize| f64::from(lanes::dot(values.row_lanes(row), w.row_lanes(i)));
    let spread = |i: usize| {
        let places = sample.iter().map(|&row| along(i, row));
        let (least, most) = places.fold((f64::MAX, f64::MIN), |(a, b), place| (a.min(place), b.max(place)));
        if most > least { most - least } else { 1.0 }
    };
    let spreads: Vec<f64> = (0..axes.len()).map(spread).collect();
    let mut edges = vec![[Leaders::default(), Leaders::default()]; axes.len() * axes.len()];
    let mut place = vec![0.0; axes.len()];
    for row in 0..values.height() {
        (0..axes.len()).for_each(|i| place[i] = along(i, row) / spreads[i]);
        // Axes i and j give their sum if i ≤ j, which for i = j is the axis itself, and else their difference.
        for (i, edges) in edges.chunks_mut(axes.len().max(1)).enumerate() {
            for (j, [high, low]) in edges.iter_mut().enumerate() {
                let score = if i <= j { place[i] + place[j] } else { place[i] - place[j] };
                high.offer(score, row);
                low.offer(-score, row);
            }
        }
    }
    edges.iter().flatten().flat_map(|leaders| &leaders.0).map(|&(_, row)| row).collect()
}
