//! Eigenvectors of symmetric matrices, for sphering and for principal components.

use crate::numeric::ranked;
use nalgebra::DMatrix;
use ndarray::Array2;

#[derive(Debug)]
pub struct Spectrum {
    /// Falling.
    pub values: Vec<f64>,
    /// A row for each value. It has unit length, and its largest element is positive.
    pub vectors: Array2<f64>,
}

impl Spectrum {
    /// Of a finite symmetric matrix.
    pub fn of(matrix: &Array2<f64>) -> Spectrum {
        let size = matrix.nrows();
        let eigen = DMatrix::from_fn(size, size, |i, j| matrix[[i, j]]).symmetric_eigen();
        let falling = ranked(&eigen.eigenvalues.iter().map(|value| -value).collect::<Vec<_>>());
        let mut vectors = Array2::from_shape_fn((size, size), |(k, j)| eigen.eigenvectors[(j, falling[k])]);
        for mut vector in vectors.rows_mut() {
            vector *= vector.fold(0.0, |most: f64, &v| if v.abs() > most.abs() { v } else { most }).signum();
        }
        Spectrum { values: falling.iter().map(|&k| eigen.eigenvalues[k]).collect(), vectors }
    }

    /// The symmetric inverse square root. Directions with no variance, which constant and duplicated
    /// columns make, are sent to zero.
    pub fn inverse_root(&self) -> Array2<f64> {
        let mut root = Array2::zeros(self.vectors.dim());
        let varying = self.values.iter().take_while(|&&value| value > 1e-9 * self.values[0]);
        // This feeds training, so it adds one outer product after another and avoids the matrix product.
        for (value, vector) in varying.zip(self.vectors.rows()) {
            for (mut row, &v) in root.rows_mut().into_iter().zip(vector) {
                row.scaled_add(v / value.sqrt(), &vector);
            }
        }
        root
    }
}
