//! A table's projection: its rows on the outputs, and the arithmetic that puts new rows there.

use super::{Csv, number_cell, text_cell};
use crate::Run;
use crate::data::Source;
use crate::data::table::{Column, Role, Rows};
use crate::numeric::widened;
use ndarray::Array2;
use serde::Serialize;
use std::sync::Arc;

/// A part holds about this many numbers.
const PART_CELLS: usize = 100_000;

/// The projection as CSV, a part at a time, so that the whole is never held. The header is the first part.
///
/// Each row used has its number in the table, W x, its principal components, its line in the file, and its
/// names and labels.
#[derive(Debug)]
pub struct Projection {
    rows: Arc<Rows>,
    w: Array2<f64>,
    /// How many rows have been written, once the header has.
    written: Option<usize>,
}

impl Projection {
    /// Of the weights as they are now. `None` unless the run is on a table.
    pub fn new(run: &Run) -> Option<Projection> {
        let Source::Table(rows) = run.plan().source() else { return None };
        Some(Projection { rows: rows.clone(), w: widened(run.weights()), written: None })
    }

    /// The share of the rows that has been written.
    pub fn progress(&self) -> f64 {
        self.written.unwrap_or(0) as f64 / self.rows.kept.len() as f64
    }

    fn components(&self) -> usize {
        self.w.nrows().max(2).min(self.w.ncols())
    }

    fn labels(&self) -> Vec<&Column> {
        let columns = self.rows.table.columns.iter();
        columns.filter(|column| matches!(column.role, Role::Identifier | Role::Label)).collect()
    }

    fn header(&self) -> String {
        let numbered = |name: &str, count: usize| (1..=count).map(|n| format!("{name}{n}")).collect();
        let (outputs, components) = (numbered("output", self.w.nrows()), numbered("pc", self.components()));
        let mut names = [vec!["row".into()], outputs, components, vec!["line".into()]].concat();
        for column in self.labels() {
            let mut name = text_cell(&column.name);
            // Programs find a column by its name, so a user's own "row" must not hide ours.
            while names.contains(&name) {
                name.push('_');
            }
            names.push(name);
        }
        Csv::line(&names)
    }

    fn record(&self, index: usize, labels: &[&Column]) -> Vec<String> {
        let (rows, row) = (&self.rows, self.rows.kept[index]);
        let components = (0..self.components()).map(|component| rows.component(index, component));
        let mut cells = vec![(row + 1).to_string()];
        cells.extend(rows.project(index, &self.w).into_iter().chain(components).map(Some).map(number_cell));
        cells.push(rows.line(index).to_string());
        cells.extend(labels.iter().map(|column| {
            let text = column.text(row);
            // A class of −1 is no formula.
            if text.parse::<f64>().is_ok() { text.into() } else { text_cell(&text) }
        }));
        cells
    }
}

impl Iterator for Projection {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let Some(start) = self.written else {
            self.written = Some(0);
            return Some(self.header());
        };
        let end = self.rows.kept.len().min(start + PART_CELLS.div_ceil(self.w.nrows() + self.components()));
        self.written = Some(end);
        let (mut csv, labels) = (Csv::default(), self.labels());
        (start..end).for_each(|index| csv.record(&self.record(index, &labels)));
        (start < end).then(|| csv.finish())
    }
}

/// The whole of a [`Projection`] at once.
pub fn projection_csv(run: &Run) -> Option<String> {
    Projection::new(run).map(Iterator::collect)
}

/// What takes a row x of the table to the outputs: `weights` · `sphering` · (x − `means`) / `deviations`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Transform {
    /// The link to these weights.
    pub link: String,
    /// The names of the columns used, in order.
    pub columns: Vec<String>,
    pub means: Vec<f64>,
    /// 0 for a constant column, which counts as 0 whatever it holds.
    pub deviations: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sphering: Option<Vec<Vec<f64>>>,
    /// A row for each output.
    pub weights: Vec<Vec<f64>>,
}

impl Transform {
    /// `None` unless the run is on a table.
    pub fn new(run: &Run) -> Option<Transform> {
        let Source::Table(rows) = run.plan().source() else { return None };
        let nested = |array: &Array2<f64>| array.rows().into_iter().map(|row| row.to_vec()).collect();
        let deviation = |&scale: &f64| if scale == 0.0 { 0.0 } else { 1.0 / scale };
        Some(Transform {
            link: run.plan().link().run_keys().at_step(run.step(), Some(&run.fingerprint())).to_string(),
            columns: rows.columns().map(|column| column.name.clone()).collect(),
            means: rows.transform.means.clone(),
            deviations: rows.transform.scales.iter().map(deviation).collect(),
            sphering: rows.transform.sphering.as_ref().map(nested),
            weights: nested(&widened(run.weights())),
        })
    }
}
