//! A table's complete rows in the chosen columns, standardised or sphered: the network's inputs.

use super::{Column, Layout, Role, Sheet, Spectrum, Table, picture_side};
use crate::data::Shape;
use crate::numeric::{dot, row_of};
use crate::prose::positions;
use crate::spec::{Columns, RowsSpec, Scale};
use crate::{Error, Result, error::quoted, prose::count};
use hebblab_engine::lanes::Matrix;
use hebblab_engine::random::{Random, Stream};
use ndarray::{Array1, Array2, ArrayView1};
use rand::RngExt;
use std::sync::{Arc, OnceLock};

/// The most rows × columns² spent on the correlation matrix.
const MOST_PRODUCTS: u64 = 4_000_000_000;
/// The work of finding its eigenvectors grows as the cube of the columns, so it is done for at most this many.
const MOST_CORRELATED: usize = 1024;
/// A wider table's components come from the products between at most this many of its rows.
const MOST_COMPARED: usize = 512;

/// From a row of the file to an input: x = S·((row − means)·scales), with S only if it is sphered.
#[derive(Debug)]
pub(crate) struct Transform {
    pub means: Vec<f64>,
    /// One over each deviation, or 0 for a constant column.
    pub scales: Vec<f64>,
    pub sphering: Option<Array2<f64>>,
}

#[derive(Debug)]
pub struct Rows {
    pub table: Arc<Table>,
    /// The table's columns that are inputs.
    pub used: Vec<usize>,
    /// The table's rows that have a value in each of those.
    pub kept: Vec<usize>,
    pub values: Matrix,
    pub sphered: bool,
    pub(crate) layout: Arc<Layout>,
    pub(crate) transform: Transform,
    /// Of the scaled columns' covariance before any sphering, taken over `sampled` evenly spaced rows.
    pub(crate) spectrum: Spectrum,
    pub(super) sampled: usize,
    /// max‖x‖² over the inputs.
    pub(crate) most_energy: f64,
    /// The inputs' mean, which is zero unless they are unscaled.
    pub(crate) centre: Vec<f64>,
    pub(crate) patterns: OnceLock<Vec<(String, Vec<f32>)>>,
}

impl Rows {
    pub(crate) fn scale(Sheet { table, layout }: Sheet, spec: &RowsSpec) -> Result<Rows> {
        let used = chosen_columns(&table, spec)?;
        let columns: Vec<&[f64]> = used.iter().map(|&index| &table.columns[index].numbers[..]).collect();
        let mut is_complete = vec![true; table.rows];
        for column in &columns {
            is_complete.iter_mut().zip(*column).for_each(|(complete, value)| *complete &= !value.is_nan());
        }
        let kept: Vec<usize> = (0..table.rows).filter(|&row| is_complete[row]).collect();
        if kept.len() < 3 {
            return Err(Error::File(format!(
                "Only {} had a value in every column used; 3 are needed.",
                count(kept.len(), "row")
            )));
        }
        let (width, sphered) = (used.len(), spec.scale == Scale::Sphere);
        let stride = (kept.len() as u64 * (width * width) as u64).div_ceil(MOST_PRODUCTS) as usize;
        if sphered && (stride > 1 || width > MOST_CORRELATED) {
            let size = format!("{} of {}", count(kept.len(), "row"), count(width, "column"));
            return Err(Error::Conflict(format!(
                "{size} are too many to sphere: there may be 1,024 columns, and rows × columns² may be 4 billion."
            )));
        }

        let (means, scales): (Vec<f64>, Vec<f64>) =
            columns.iter().map(|column| mean_and_scale(column, &kept)).unzip();
        let scales =
            if matches!(spec.scale, Scale::Centre | Scale::None) { vec![1.0; width] } else { scales };
        if let Some(index) = (0..width).find(|&j| !(means[j] + scales[j]).is_finite()) {
            let name = quoted(&table.columns[used[index]].name);
            return Err(Error::File(format!("The numbers in {name} are too extreme to standardise.")));
        }
        let standardised = |&row: &usize| -> Vec<f64> {
            (0..width).map(|j| (columns[j][row] - means[j]) * scales[j]).collect()
        };
        let is_wide = !sphered && (width > MOST_CORRELATED || kept.len() < width.min(MOST_COMPARED));
        let sample = kept.iter().step_by(if is_wide { kept.len().div_ceil(MOST_COMPARED) } else { stride });
        let (sampled, sample) = (sample.len(), sample.map(standardised));
        let spectrum = if is_wide {
            Spectrum::of_few_rows(&sample.collect::<Vec<_>>())
        } else {
            Spectrum::of(&correlations(sample, width))
        };

        let sphering = sphered.then(|| spectrum.inverse_root());
        // Unscaled rows keep their means, though their components are still those about the means.
        let centre = if spec.scale == Scale::None { means.clone() } else { vec![0.0; width] };
        let input = |&row: &usize| {
            if spec.scale == Scale::None {
                columns.iter().map(|column| column[row]).collect()
            } else {
                standardised(&row)
            }
        };
        let (mut values, mut most_energy) = (Matrix::zeros(kept.len(), width), 0.0f64);
        for (index, z) in kept.iter().map(input).enumerate() {
            let x = values.row_mut(index);
            for (j, value) in x.iter_mut().enumerate() {
                *value = sphering.as_ref().map_or(z[j], |root| dot(row_of(root, j), &z)) as f32;
            }
            most_energy = most_energy.max(dot(x, x));
        }
        if !(most_energy as f32).is_finite() {
            return Err(Error::Conflict(
                "These numbers are too large to use unscaled. Choose scale=standardise.".into(),
            ));
        }
        let means = means.iter().zip(&centre).map(|(mean, kept)| mean - kept).collect();
        let transform = Transform { means, scales, sphering };
        Ok(Rows {
            table,
            used,
            kept,
            values,
            sphered,
            layout,
            transform,
            spectrum,
            sampled,
            most_energy,
            centre,
            patterns: OnceLock::new(),
        })
    }

    /// The file's line for one of `values`, or its place in the table if that had no file.
    pub(crate) fn line(&self, row: usize) -> u32 {
        self.layout.lines.get(self.kept[row]).copied().unwrap_or(self.kept[row] as u32 + 1)
    }

    pub(crate) fn shape(&self) -> Shape {
        let (width, height) = picture_side(self.used.len()).map_or((self.used.len(), 1), |side| (side, side));
        Shape { width, height, depth: 1 }
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.used.iter().map(|&index| &self.table.columns[index])
    }

    /// Each row if there are few, or else the mean of each group of the first label, if there are few of those.
    pub(crate) fn find_patterns(&self) -> Vec<(String, Vec<f32>)> {
        const MOST_PATTERNS: usize = 12;
        let label = self.table.columns.iter().find(|column| column.role == Role::Label);
        let name_of = |row: usize| match label {
            _ if self.kept.len() <= MOST_PATTERNS => Some(format!("row {}", self.kept[row] + 1)),
            Some(label) if label.is_numeric() => {
                Some(format!("{} {}", label.name, label.text(self.kept[row])))
            }
            _ => Some(label?.text(self.kept[row]).into()),
        };
        let mut groups: Vec<(String, Vec<f32>, f32)> = Vec::new();
        for row in self.sample(2000) {
            let Some(name) = name_of(row) else { return Vec::new() };
            let index = groups.iter().position(|(other, ..)| *other == name).unwrap_or(groups.len());
            if index == MOST_PATTERNS {
                return Vec::new();
            } else if index == groups.len() {
                groups.push((name, vec![0.0; self.used.len()], 0.0));
            }
            let (_, mean, count) = &mut groups[index];
            *count += 1.0;
            mean.iter_mut().zip(self.values.row(row)).for_each(|(mean, x)| *mean += (x - *mean) / *count);
        }
        groups.into_iter().map(|(name, mean, _)| (name, mean)).collect()
    }

    /// The true signals, if the table was made by mixing some.
    pub(crate) fn hidden(&self) -> impl Iterator<Item = &Column> {
        self.table.columns.iter().filter(|column| column.role == Role::Hidden)
    }

    /// Indices into `values` of at most `most` evenly spaced rows.
    pub fn spaced(&self, most: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.kept.len()).step_by(self.kept.len().div_ceil(most))
    }

    /// Indices into `values` of at most `most` rows, one at random from each equal part of the table.
    /// Evenly spaced rows could fall in step with the table's own order, and miss a whole group.
    pub(crate) fn sample(&self, most: usize) -> Vec<usize> {
        let (count, mut random) = (self.kept.len() as u64, Random::new(0, Stream::Probe));
        let parts = count.min(most as u64);
        (0..parts).map(|k| random.random_range(k * count / parts..(k + 1) * count / parts) as usize).collect()
    }

    /// W x for one of `values`.
    pub(crate) fn project(&self, row: usize, w: &Array2<f64>) -> Array1<f64> {
        w.dot(&ArrayView1::from(self.values.row(row)).mapv(f64::from))
    }

    /// A row's score on a principal component of the standardised columns.
    pub fn component(&self, row: usize, component: usize) -> f64 {
        if component >= self.spectrum.values.len() {
            // A table with few rows has no variance in the directions that they do not span.
            return 0.0;
        }
        // Sphering shrank each component by its standard deviation.
        let scale = if self.sphered { self.spectrum.values[component].max(0.0).sqrt() } else { 1.0 };
        let vector = row_of(&self.spectrum.vectors, component);
        scale * (dot(self.values.row(row), vector) - dot(&self.centre, vector))
    }
}

fn chosen_columns(table: &Table, spec: &RowsSpec) -> Result<Vec<usize>> {
    let those = |keep: fn(&Column) -> bool| {
        (0..table.columns.len()).filter(|&k| keep(&table.columns[k])).collect::<Vec<_>>()
    };
    let measurements = those(|column| column.why_no_measurement().is_none());
    let used = match &spec.columns {
        Columns::Listed(indices) => indices.clone(),
        // A guess at a role never leaves too little to learn from.
        Columns::Measurements if measurements.len() >= 2 => measurements,
        _ => those(|column| column.set_aside.is_none()),
    };
    if let Some(index) = used.iter().find(|&&index| !table.columns.get(index).is_some_and(Column::is_numeric))
    {
        let numeric: Vec<usize> =
            (0..table.columns.len()).filter(|&index| table.columns[index].is_numeric()).collect();
        let allowed =
            format!("among the numeric columns ({}), and {} is not", positions(&numeric), index + 1);
        return Err(Error::Value { key: "columns", value: positions(&used), allowed });
    }
    if used.len() < 2 {
        return Err(Error::Conflict(format!("At least 2 numeric columns are needed, not {}.", used.len())));
    }
    Ok(used)
}

pub(super) fn is_constant(column: &[f64], rows: &[usize]) -> bool {
    rows.iter().all(|&row| column[row] == column[rows[0]])
}

/// The mean, and one over the standard deviation (dividing by n); 0 for a constant column.
fn mean_and_scale(column: &[f64], rows: &[usize]) -> (f64, f64) {
    let average =
        |f: &dyn Fn(f64) -> f64| rows.iter().map(|&row| f(column[row])).sum::<f64>() / rows.len() as f64;
    let mean = average(&|value| value);
    let variance = average(&|value| (value - mean) * (value - mean));
    (mean, if is_constant(column, rows) { 0.0 } else { variance.sqrt() / variance })
}

/// The mean of z·zᵀ. This feeds training, so each sum runs down the rows in order.
fn correlations(rows: impl Iterator<Item = Vec<f64>>, width: usize) -> Array2<f64> {
    let (mut sums, mut count) = (vec![0.0; width * width], 0.0);
    for z in rows {
        for (i, sums) in sums.chunks_mut(width).enumerate() {
            let zi = z[i];
            sums.iter_mut().zip(&z[..=i]).for_each(|(sum, zj)| *sum += zi * zj);
        }
        count += 1.0;
    }
    Array2::from_shape_fn((width, width), |(i, j)| sums[i.max(j) * width + i.min(j)] / count)
}
