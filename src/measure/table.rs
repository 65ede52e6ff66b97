//! How the learned projection of a table compares with its principal components.

use super::{Codes, Outcome, Reading, Role};
use crate::data::table::{Rows, Spectrum};
use crate::numeric::{dot, excess_kurtosis, row_of, widened};
use hebblab_engine::lanes::Matrix;
use nalgebra::DMatrix;
use ndarray::Array2;

pub const MEASURES: &[&str] = &["angle", "kurtosis", "correlation"];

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

    let matches = matches(rows, w);
    let correlation = matches.iter().map(|found| found.correlation).reduce(f64::min);
    let verdict = match (angle, kurtosis) {
        _ if correlation.is_some() => {
            let least = correlation.unwrap_or_default();
            let state = if least > 0.95 { "have come apart" } else { "are still mixed" };
            format!("The signals {state}: the worst match correlates {least:.2}")
        }
        (Some(angle), _) if m == 1 => format!("{angle:.1}° from the first principal component"),
        (Some(angle), _) => format!("{angle:.1}° from the first {m} principal components"),
        (None, Some(kurtosis)) => format!("Output 1 has excess kurtosis {kurtosis:.2}; a Gaussian has 0"),
        (None, None) => "Output 1 is constant".into(),
    };
    let role = |(length, number): (&Option<f64>, usize)| {
        length.map_or_else(Role::silent, |_| Role::new(Codes::Feature, format!("output {number}")))
    };
    Reading {
        outcome: Outcome::Learned,
        verdict,
        caution: None,
        values: vec![("angle", angle), ("kurtosis", kurtosis), ("correlation", correlation)],
        rings: Vec::new(),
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

/// The output that follows a true signal most closely.
pub(crate) struct Match {
    pub output: usize,
    /// Its size, since an output's sign means nothing.
    pub correlation: f64,
    pub is_inverted: bool,
}

/// One for each of the table's true signals, if it has any.
pub(crate) fn matches(rows: &Rows, w: &Matrix) -> Vec<Match> {
    const SAMPLES: usize = 1000;
    let standardised = |values: Vec<f64>| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let centred: Vec<f64> = values.iter().map(|value| value - mean).collect();
        let length = dot(&centred, &centred).sqrt().max(f64::MIN_POSITIVE);
        centred.iter().map(|value| value / length).collect::<Vec<f64>>()
    };
    let truths: Vec<Vec<f64>> =
        rows.hidden().map(|column| standardised(column.numbers[..SAMPLES].into())).collect();
    let output = |weights| standardised(rows.values.rows().take(SAMPLES).map(|x| dot(x, weights)).collect());
    let outputs: Vec<Vec<f64>> =
        w.rows().take(if truths.is_empty() { 0 } else { MOST_OUTPUTS }).map(output).collect();
    let best = |truth: &Vec<f64>| {
        let correlations = outputs.iter().map(|output| dot(output, truth)).enumerate();
        let (output, signed) = correlations
            .fold((0, 0.0f64), |best, next| if next.1.abs() > best.1.abs() { next } else { best });
        Match { output, correlation: signed.abs(), is_inverted: signed < 0.0 }
    };
    truths.iter().map(best).collect()
}
