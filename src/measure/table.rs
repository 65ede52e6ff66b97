//! How the learned projection of a table compares with its principal components.

use super::{Codes, Outcome, Reading, Role};
use crate::data::table::{Rows, Spectrum};
use crate::numeric::{dot, excess_kurtosis};
use hebblab_engine::lanes::Matrix;

pub const MEASURES: &[&str] = &["angle", "kurtosis"];

/// The angle costs outputs² × columns, which past this is too slow to follow live.
const MOST_OUTPUTS: usize = 64;

pub fn read(rows: &Rows, w: &Matrix, heard: &[Option<f64>]) -> Reading {
    let m = w.height();
    // Sphered data has the same variance in every direction, and so no principal components.
    let angle = (!rows.sphered && m < w.width() && m <= MOST_OUTPUTS)
        .then(|| largest_angle(w, &rows.spectrum.vectors[..m]));
    let sample = rows.spaced((200_000 / w.width()).min(5000));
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

/// The largest principal angle, in degrees, between the span of W's rows and of orthonormal `components`.
fn largest_angle(w: &Matrix, components: &[Vec<f64>]) -> f64 {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    for row in w.rows() {
        let mut v: Vec<f64> = row.iter().map(|&w| w.into()).collect();
        for unit in &basis {
            let overlap = dot(&v, unit);
            v.iter_mut().zip(unit).for_each(|(v, u)| *v -= overlap * u);
        }
        let length = dot(&v, &v).sqrt();
        if length <= 1e-6 * dot(row, row).sqrt() {
            return 90.0;
        }
        basis.push(v.iter().map(|v| v / length).collect());
    }
    // The squared cosines of the angles are the eigenvalues of S·Sᵀ, where S holds the overlaps.
    let s: Vec<Vec<f64>> =
        basis.iter().map(|unit| components.iter().map(|c| dot(unit, c)).collect()).collect();
    let gram = s.iter().flat_map(|a| s.iter().map(|b| dot(a, b))).collect();
    libm::acos(Spectrum::of(gram, s.len()).values[s.len() - 1].clamp(0.0, 1.0).sqrt()).to_degrees()
}
