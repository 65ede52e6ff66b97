//! Sums and statistics for measures and for preparing data, each in a fixed order.

use std::hash::Hasher;

/// FNV-1a, 64 bits, as 16 hexadecimal digits. It catches accidents, not forgery.
pub fn hash(bytes: impl IntoIterator<Item = u8>) -> String {
    let mut hasher = fnv::FnvHasher::default();
    bytes.into_iter().for_each(|byte| hasher.write_u8(byte));
    format!("{:016x}", hasher.finish())
}

/// Σ aᵢbᵢ in double precision, for measures and for preparing data.
pub fn dot<A: Copy + Into<f64>, B: Copy + Into<f64>>(a: &[A], b: &[B]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| a.into() * b.into()).sum()
}

/// The fourth central moment over the squared variance, less 3: zero for a Gaussian.
pub fn excess_kurtosis(values: &[f32]) -> Option<f64> {
    let count = values.len() as f64;
    let mean = values.iter().map(|&v| f64::from(v)).sum::<f64>() / count;
    let squares = || values.iter().map(|&v| f64::from(v) - mean).map(|d| d * d);
    let variance = squares().sum::<f64>() / count;
    let kurtosis = squares().map(|s| s * s).sum::<f64>() / count / (variance * variance) - 3.0;
    kurtosis.is_finite().then_some(kurtosis)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    // Kept sorted by insertion: the lists are short, and a sort would add kilobytes to the wasm.
    let mut sorted: Vec<f64> = Vec::new();
    for value in values {
        sorted.insert(sorted.partition_point(|&other| other < value), value);
    }
    let last = sorted.len().checked_sub(1)?;
    Some((sorted[last / 2] + sorted[last.div_ceil(2)]) / 2.0)
}
