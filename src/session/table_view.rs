//! A table as the page shows it: its columns, and a scatter plot of its rows.

use crate::data::Source;
use crate::data::table::{Column, Rows};
use crate::link::{self, Key, Link};
use crate::numeric::{sorted, widened};
use crate::run::Floats;
use crate::{Error, Plan, Result, Run};
use serde::Serialize;

const MOST_PLOTTED: usize = 2000;
const MOST_GROUPS: usize = 8;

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
    pub legend: Vec<String>,
    /// Each plotted row's index into the legend.
    pub groups: Vec<usize>,
    /// Each plotted row's first two principal components.
    pub principal: Floats,
}

impl TableView {
    pub fn new(plan: &Plan, link: &Link) -> Option<TableView> {
        let Source::Table(rows) = plan.source() else { return None };
        let columns = &rows.table.columns;
        let colour = colour_column(rows, link).ok()?;
        let plotted: Vec<usize> =
            rows.sample(MOST_PLOTTED).into_iter().map(|index| rows.kept[index]).collect();
        let (legend, groups) =
            colour.map_or((vec![], vec![0; plotted.len()]), |index| grouping(&columns[index], &plotted));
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
            legend,
            groups,
            principal: rows
                .sample(MOST_PLOTTED)
                .into_iter()
                .flat_map(|row| [0, 1].map(|k| rows.component(row, k) as f32))
                .collect(),
        })
    }
}

pub fn check_colour(plan: &Plan, link: &Link) -> Result<()> {
    if let Source::Table(rows) = plan.source() { colour_column(rows, link).map(drop) } else { Ok(()) }
}

/// By default, the first text column with a handful of labels.
fn colour_column(rows: &Rows, link: &Link) -> Result<Option<usize>> {
    let (columns, value) = (&rows.table.columns, link.get(Key::Colour));
    match (value.as_str(), link::positions(&value).as_deref()) {
        ("auto", _) => Ok(columns.iter().position(|column| (2..MOST_GROUPS).contains(&column.labels.len()))),
        ("none", _) => Ok(None),
        (_, Some(&[index])) if index < columns.len() => Ok(Some(index)),
        _ => Err(Error::Value {
            key: Key::Colour.name(),
            value,
            allowed: format!("auto, none, or one column from 1 to {}", columns.len()),
        }),
    }
}

/// Text goes by its labels, a few distinct numbers by value, and other numbers by quartile.
fn grouping(column: &Column, rows: &[usize]) -> (Vec<String>, Vec<usize>) {
    let (mut legend, groups): (Vec<String>, Vec<usize>) = if column.is_numeric() {
        let known: Vec<f64> =
            rows.iter().map(|&row| column.numbers[row]).filter(|value| !value.is_nan()).collect();
        let sorted = sorted(&known);
        let mut tops = sorted.clone();
        tops.dedup();
        let lead = if tops.len() > MOST_GROUPS + 2 { "up to " } else { "" };
        if !lead.is_empty() {
            tops = (1..=4).map(|quarter| sorted[(sorted.len() - 1) * quarter / 4]).collect();
            tops.dedup();
        }
        let group =
            |&row: &usize| tops.iter().position(|&top| column.numbers[row] <= top).unwrap_or(tops.len());
        (tops.iter().map(|top| format!("{lead}{top}")).collect(), rows.iter().map(group).collect())
    } else {
        (
            column.labels.clone(),
            rows.iter().map(|&row| column.codes.get(row).map_or(0, |&code| code.into())).collect(),
        )
    };
    if groups.contains(&legend.len()) {
        legend.push(if column.is_numeric() { "missing" } else { "other" }.into());
    }
    (legend, groups)
}

/// The plotted rows on the first two outputs. With one output, the second axis is the row's number.
pub fn projection(run: &Run) -> Option<Floats> {
    let Source::Table(rows) = run.plan().source() else { return None };
    let w = widened(run.weights());
    let place = |row: usize| {
        let outputs = rows.project(row, &w);
        [outputs[0], outputs.get(1).copied().unwrap_or((rows.kept[row] + 1) as f64)].map(|value| value as f32)
    };
    Some(rows.sample(MOST_PLOTTED).into_iter().flat_map(place).collect())
}
