//! Eigenvectors of symmetric matrices, for sphering and for principal components.

use nalgebra::DMatrix;

#[derive(Debug)]
pub struct Spectrum {
    /// Falling.
    pub values: Vec<f64>,
    /// Of unit length, each with its largest element positive.
    pub vectors: Vec<Vec<f64>>,
}

impl Spectrum {
    /// Of a finite symmetric matrix with `size` rows.
    pub fn of(matrix: Vec<f64>, size: usize) -> Spectrum {
        let eigen = DMatrix::from_vec(size, size, matrix).symmetric_eigen();
        let mut spectrum = Spectrum { values: Vec::new(), vectors: Vec::new() };
        for (&value, vector) in eigen.eigenvalues.iter().zip(eigen.eigenvectors.as_slice().chunks(size)) {
            let largest =
                vector.iter().fold(0.0, |most: f64, &v| if v.abs() > most.abs() { v } else { most });
            let rank = spectrum.values.partition_point(|&other| other >= value);
            spectrum.values.insert(rank, value);
            spectrum.vectors.insert(rank, vector.iter().map(|v| v * largest.signum()).collect());
        }
        spectrum
    }

    /// The symmetric inverse square root, row by row. Directions with no variance, which constant and
    /// duplicated columns make, are sent to zero.
    pub fn inverse_root(&self) -> Vec<f64> {
        let size = self.values.len();
        let mut root = vec![0.0; size * size];
        for (value, vector) in
            self.values.iter().zip(&self.vectors).filter(|(value, _)| **value > 1e-9 * self.values[0])
        {
            for (row, &v) in root.chunks_mut(size).zip(vector) {
                let scale = v / value.sqrt();
                row.iter_mut().zip(vector).for_each(|(entry, w)| *entry += scale * w);
            }
        }
        root
    }
}
