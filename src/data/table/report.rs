//! What was read from a table, used and left out, in sentences.

use super::rows::is_constant;
use super::{Rows, picture_side};
use crate::error::quoted;
use crate::prose::{count, grouped};

impl Rows {
    /// What was read, used and left out, in sentences.
    pub fn report(&self) -> Vec<String> {
        let table = &self.table;
        let mut report = vec![format!(
            "Using {} of {} and {} of {}.",
            grouped(self.kept.len() as u64),
            count(table.rows, "row"),
            grouped(self.used.len() as u64),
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
            format!("{} ({})", quoted(&column.name), column.why_no_measurement().unwrap_or("not chosen"))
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
        let constant = self
            .columns()
            .zip(&self.centre)
            .filter(|&(column, &kept)| kept == 0.0 && is_constant(&column.numbers, &self.kept))
            .map(|(column, _)| column);
        listed("Constant, so always 0".into(), constant.map(|column| quoted(&column.name)).collect());
        if let Some(side) = picture_side(self.used.len() - 1) {
            report.push(format!("If the rows are {side}×{side} pictures with a label, leave out the label's column to see them so."));
        }
        if self.sampled < self.kept.len() {
            report
                .push(format!("The principal components are estimated from {}.", count(self.sampled, "row")));
        }
        report.extend(table.notes.iter().cloned());
        report
    }
}
