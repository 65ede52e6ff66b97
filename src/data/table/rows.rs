//! A table's complete rows in the chosen columns, standardised or sphered: the network's inputs.

use super::{Column, Spectrum, Table};
use crate::data::Shape;
use crate::numeric::{dot, row_of};
use crate::prose::positions;
use crate::spec::{Columns, RowsSpec, Scale};
use crate::{Error, Result, error::quoted, prose::count};
use hebblab_engine::lanes::Matrix;
use hebblab_engine::random::{Random, Stream};
use ndarray::{Array1, Array2, ArrayView1};
use rand::RngExt;
use std::sync::Arc;

/// The most rows × columns² spent on the correlation matrix.
const MOST_PRODUCTS: u64 = 4_000_000_000;

#[derive(Debug)]
pub struct Rows {
    pub table: Arc<Table>,
    /// The table's columns that are inputs.
    pub used: Vec<usize>,
    /// The table's rows that have a value in each of those.
    pub kept: Vec<usize>,
    pub values: Matrix,
    pub sphered: bool,
    /// Of the standardised columns' correlation matrix. Past `MOST_PRODUCTS`, from evenly spaced rows.
    pub(crate) spectrum: Spectrum,
}

impl Rows {
    pub(crate) fn scale(table: Arc<Table>, spec: &RowsSpec) -> Result<Rows> {
        let used = chosen_columns(&table, spec)?;
        let columns: Vec<&[f64]> = used.iter().map(|&index| &table.columns[index].numbers[..]).collect();
        let kept: Vec<usize> =
            (0..table.rows).filter(|&row| columns.iter().all(|column| !column[row].is_nan())).collect();
        if kept.len() < 3 {
            return Err(Error::File(format!(
                "Only {} had a value in every column used; 3 are needed.",
                count(kept.len(), "row")
            )));
        }
        let (width, sphered) = (used.len(), spec.scale == Scale::Sphere);
        let stride = (kept.len() as u64 * (width * width) as u64).div_ceil(MOST_PRODUCTS) as usize;
        if sphered && stride > 1 {
            let size = format!("{} of {}", count(kept.len(), "row"), count(width, "column"));
            return Err(Error::Conflict(format!(
                "{size} are too many to sphere: rows × columns² may be 4 billion at most."
            )));
        }

        let moments: Vec<(f64, f64)> = columns.iter().map(|column| mean_and_scale(column, &kept)).collect();
        if let Some(index) = moments.iter().position(|(mean, scale)| !(mean + scale).is_finite()) {
            let name = quoted(&table.columns[used[index]].name);
            return Err(Error::File(format!("The numbers in {name} are too extreme to standardise.")));
        }
        let standardised = |row: usize| -> Vec<f64> {
            columns.iter().zip(&moments).map(|(column, (mean, scale))| (column[row] - mean) * scale).collect()
        };
        let spectrum =
            Spectrum::of(&correlations(kept.iter().step_by(stride).map(|&row| standardised(row)), width));

        let root = sphered.then(|| spectrum.inverse_root());
        let mut values = Matrix::zeros(kept.len(), width);
        for (index, &row) in kept.iter().enumerate() {
            let z = standardised(row);
            for (j, value) in values.row_mut(index).iter_mut().enumerate() {
                *value = root.as_ref().map_or(z[j], |root| dot(row_of(root, j), &z)) as f32;
            }
        }
        Ok(Rows { table, used, kept, values, sphered, spectrum })
    }

    pub(crate) fn shape(&self) -> Shape {
        let (width, height) = picture_side(self.used.len()).map_or((self.used.len(), 1), |side| (side, side));
        Shape { width, height, depth: 1 }
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.used.iter().map(|&index| &self.table.columns[index])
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
        // Sphering shrank each component by its standard deviation.
        let scale = if self.sphered { self.spectrum.values[component].max(0.0).sqrt() } else { 1.0 };
        scale * dot(self.values.row(row), row_of(&self.spectrum.vectors, component))
    }

    /// What was read, used and left out, in sentences.
    pub fn report(&self) -> Vec<String> {
        let table = &self.table;
        let mut report = vec![format!(
            "Using {} of {} and {} of {}.",
            crate::prose::grouped(self.kept.len() as u64),
            count(table.rows, "row"),
            self.used.len(),
            count(table.columns.len(), "column")
        )];
        let mut listed = |lead: String, items: Vec<String>| {
            let more = if items.len() > 8 { format!(" and {} more", items.len() - 8) } else { String::new() };
            report.extend(
                (!items.is_empty())
                    .then(|| format!("{lead}: {}{more}.", items[..items.len().min(8)].join(", "))),
            );
        };
        let unused = table.columns.iter().enumerate().filter(|(index, _)| !self.used.contains(index));
        let unused = unused.map(|(_, column)| {
            format!("{} ({})", quoted(&column.name), column.set_aside.unwrap_or("not chosen"))
        });
        listed("Set aside".into(), unused.collect());

        if self.kept.len() < table.rows {
            let gaps = self
                .columns()
                .map(|column| (column, column.numbers.iter().filter(|value| value.is_nan()).count()));
            let gaps = gaps
                .filter(|&(_, gaps)| gaps > 0)
                .map(|(column, gaps)| format!("{gaps} in {}", quoted(&column.name)));
            listed(
                format!("{} left out for missing values", count(table.rows - self.kept.len(), "row")),
                gaps.collect(),
            );
        }
        let constant = self.columns().filter(|column| is_constant(&column.numbers, &self.kept));
        listed("Constant, so always 0".into(), constant.map(|column| quoted(&column.name)).collect());
        if let Some(side) = picture_side(self.used.len() - 1) {
            report.push(format!("If the rows are {side}×{side} pictures with a label, leave out the label's column to see them so."));
        }
        report.extend(table.notes.iter().cloned());
        report
    }
}

/// Sixteen or more columns that make a square may well be a picture.
fn picture_side(columns: usize) -> Option<usize> {
    Some(columns.isqrt()).filter(|side| columns >= 16 && side * side == columns)
}

fn chosen_columns(table: &Table, spec: &RowsSpec) -> Result<Vec<usize>> {
    let used: Vec<usize> = match &spec.columns {
        Columns::Listed(indices) => indices.clone(),
        _ => (0..table.columns.len()).filter(|&index| table.columns[index].set_aside.is_none()).collect(),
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

fn is_constant(column: &[f64], rows: &[usize]) -> bool {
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
