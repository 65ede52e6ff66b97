//! A run's numbers as files.

mod projection;

pub use projection::{Projection, Transform, projection_csv};

use crate::run::Point;
use crate::{Matrix, Run};

/// CSV, written a record at a time.
pub struct Csv(csv::Writer<Vec<u8>>);

impl Default for Csv {
    fn default() -> Csv {
        Csv(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()))
    }
}

impl Csv {
    pub fn record(&mut self, cells: &[String]) {
        self.0.write_record(cells).expect("writing to memory");
    }

    pub fn finish(self) -> String {
        String::from_utf8_lossy(&self.0.into_inner().unwrap_or_default()).into_owned()
    }

    pub fn line(cells: &[String]) -> String {
        let mut csv = Csv::default();
        csv.record(cells);
        csv.finish()
    }
}

/// A user's text, marked so that a spreadsheet will not run it as a formula.
pub fn text_cell(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}

/// Empty where a figure is undefined.
pub fn number_cell(value: Option<f64>) -> String {
    value.filter(|value| value.is_finite()).map_or_else(String::new, |value| (value as f32).to_string())
}

/// A row for each output, and a column for each input.
pub fn weights_csv(run: &Run) -> String {
    let names = run.plan().source().names().iter().map(|name| text_cell(name)).collect();
    let mut csv = Csv::default();
    csv.record(&[vec!["output".into()], names].concat());
    for (index, row) in run.weights().rows().enumerate() {
        csv.record(&[vec![(index + 1).to_string()], row.iter().map(f32::to_string).collect()].concat());
    }
    csv.finish()
}

/// NumPy's format, version 1.0: `float32`, outputs × inputs.
pub fn weights_npy(weights: &Matrix) -> Vec<u8> {
    let header = format!(
        "{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}",
        weights.height(),
        weights.width()
    );
    // The magic, the version and the length of a header padded so that the data starts at byte 128.
    let mut bytes = [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:<117}\n").as_bytes()].concat();
    bytes.extend(weights.rows().flatten().flat_map(|weight| weight.to_le_bytes()));
    bytes
}

pub fn curves_csv(points: &[Point]) -> String {
    let mut csv = Csv::default();
    let names = |first: &Point| {
        let series = first.series.values.iter().map(|(name, _)| name.clone());
        first.measures.names.iter().map(|&name| name.into()).chain(series).collect()
    };
    csv.record(&[vec!["step".into(), "cost".into()], points.first().map_or_else(Vec::new, names)].concat());
    for point in points {
        let values = point
            .measures
            .values
            .iter()
            .copied()
            .chain(point.series.values.iter().map(|&(_, value)| Some(value)));
        csv.record(
            &[vec![point.step.to_string(), number_cell(point.cost)], values.map(number_cell).collect()]
                .concat(),
        );
    }
    csv.finish()
}
