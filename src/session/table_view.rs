//! A table as the page describes it.

use super::scatter::colour_column;
use crate::data::Source;
use crate::data::table::Column;
use crate::{Link, Plan};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ColumnView {
    pub name: String,
    pub numeric: bool,
    pub used: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TableView {
    pub report: Vec<String>,
    pub columns: Vec<ColumnView>,
    pub rows: usize,
    /// The index of the column that colours the rows.
    pub colour: Option<usize>,
}

impl TableView {
    pub fn new(plan: &Plan, link: &Link) -> Option<TableView> {
        let Source::Table(rows) = plan.source() else { return None };
        let columns = &rows.table.columns;
        let colour = colour_column(rows, link).ok()?;
        let view = |(index, column): (usize, &Column)| ColumnView {
            name: column.name.clone(),
            numeric: column.is_numeric(),
            used: rows.used.contains(&index),
        };
        Some(TableView {
            report: rows.report(),
            columns: columns.iter().enumerate().map(view).collect(),
            rows: rows.kept.len(),
            colour,
        })
    }
}
