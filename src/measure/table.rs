//! How the learned projection of a table compares with its principal components.

use super::{Codes, Outcome, Reading, Role};
use crate::data::table::{Rows, Spectrum};
use crate::numeric::{dot, excess_kurtosis, row_of, widened};
use hebblab_engine::lanes::Matrix;
use nalgebra::DMatrix;
use ndarray::Array2;

pub const MEASURES: &[&str] = &["angle", "kurtosis"];

/// The angle costs outputs² × columns, which past this is too slow to follow live.
const MOST_OUTPUTS: usize = 64;

pub fn read(rows: &Rows, w: &Matrix, heard: &[Option<f64>]) -> Reading {
    let m = w.height();
    // Sphered data has the same variance in every direction, and so no principal components.
    let angle = (!rows.sphered && m < w.width() && m <= rows.spectrum.rank().min(MOST_OUTPUTS))
        .then(|| largest_angle(&widened(w), &rows.spectrum.vectors));
    let sample = rows.sample((200_000 / w.width()).min(5000)).into_iter();
    let kurtosis =
        excess_kurtosis(&sample.map(|row| dot(rows.values.row(row), w.row(0)) as f32).collect::<Vec<_>>());

    let verdict = match (angle, kurtosis) {
        (Some(angle), _) if m == 1 => format!("{angle:.1}° from the first principal component"),
        (Some(angle), _) => format!("{angle:.1}° from the first {m} principal components"),
        (None, Some(kurtosis)) => format!("Output 1 has excess kurtosis {kurtosis:.2}; a Gaussian has 0"),
        (None, None) => "Output 1 is constant".into(),
    };
    let caution = rows.sphered.then(|| {
        "On sphered data, p above 2 seeks heavy tails and p below 2 seeks clusters. The rule works column by \
         column, so it often misses structure that lies across several columns."
            .into()
    });
    let role = |(length, number): (&Option<f64>, usize)| {
        length.map_or_else(Role::silent, |_| Role::new(Codes::Feature, format!("output {number}")))
    };
    Reading {
        outcome: Outcome::Learned,
        verdict,
        caution,
        values: vec![angle, kurtosis],
        roles: heard.iter().zip(1..).map(role).collect(),
    }
}

/// The largest principal angle, in degrees, between the span of W's rows and of as many `components`.
fn largest_angle(w: &Array2<f64>, components: &Array2<f64>) -> f64 {
    let (m, n) = w.dim();
    let (basis, triangle) = DMatrix::from_fn(n, m, |j, i| w[[i, j]]).qr().unpack();
    // Rows that depend on each other leave a direction out altogether.
    if (0..m).any(|i| triangle[(i, i)].abs() <= 1e-6 * dot(row_of(w, i), row_of(w, i)).sqrt()) {
        return 90.0;
    }
    // The squared cosines of the angles are the eigenvalues of S·Sᵀ, where S holds the overlaps.
    let s = Array2::from_shape_fn((m, m), |(i, k)| dot(basis.column(i).as_slice(), row_of(components, k)));
    let gram = Array2::from_shape_fn((m, m), |(i, k)| s.row(i).dot(&s.row(k)));
    libm::acos(Spectrum::of(&gram).values[m - 1].clamp(0.0, 1.0).sqrt()).to_degrees()
}
