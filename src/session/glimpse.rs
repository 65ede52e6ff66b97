//! The first and last lines of a table's file, with what was made of each, for the user to check and overrule.

use super::Session;
use crate::data::Source;
use crate::data::table::{Rows, Use};
use crate::link::Key;
use crate::{Error, Result};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Glimpse {
    /// In the file's order. A wide table's middle columns are left out.
    pub columns: Vec<GlimpsedColumn>,
    pub lines: Vec<GlimpsedLine>,
    /// Whether the lines' uses can be changed, which those of a shipped table cannot.
    pub own: bool,
    /// The columns in use, as the link would list them.
    pub used: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GlimpsedColumn {
    /// As `columns` and `colour` count it.
    pub number: usize,
    pub name: String,
    pub numeric: bool,
    /// Why it is not used, if it is not.
    pub why: Option<&'static str>,
    /// Whether some columns before it are not shown.
    pub gap: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GlimpsedLine {
    pub number: u32,
    pub cells: Vec<String>,
    pub header: bool,
    pub case: bool,
    /// Why nothing is learned from it, if nothing is.
    pub why: Option<&'static str>,
    /// Whether some cases before it are not shown.
    pub gap: bool,
}

impl Session {
    fn rows(&self) -> Option<&Rows> {
        if let Source::Table(rows) = self.run().plan().source() { Some(rows) } else { None }
    }

    pub fn glimpse(&self) -> Option<Glimpse> {
        let rows = self.rows().filter(|rows| !rows.layout.glimpse.is_empty())?;
        let (layout, all) = (&rows.layout, &rows.table.columns);
        // Each shown cell's index in a line, and its column's index in the table.
        let in_table = |(cell, &place): (usize, &usize)| {
            Some((cell, all.iter().position(|column| column.place == place)?))
        };
        let shown: Vec<(usize, usize)> = layout.places.iter().enumerate().filter_map(in_table).collect();
        let columns = shown.iter().map(|&(cell, index)| GlimpsedColumn {
            number: index + 1,
            name: all[index].name.clone(),
            numeric: all[index].is_numeric(),
            why: (!rows.used.contains(&index))
                .then(|| all[index].why_no_measurement().unwrap_or("not chosen")),
            gap: cell > 0 && layout.places[cell - 1] + 1 < layout.places[cell],
        });
        let cases_before = |line: u32| layout.lines.partition_point(|&other| other < line);
        let lines = layout.glimpse.iter().enumerate().map(|(k, line)| GlimpsedLine {
            number: line.number,
            cells: shown.iter().map(|&(cell, _)| line.cells[cell].clone()).collect(),
            header: line.used_as == Use::Header,
            case: line.used_as == Use::Case,
            why: match line.used_as {
                Use::Header => Some("names"),
                Use::LeftOut(why) => Some(why),
                Use::Case => {
                    rows.kept.binary_search(&cases_before(line.number)).err().map(|_| "a value is missing")
                }
            },
            gap: k > 0 && cases_before(layout.glimpse[k - 1].number + 1) < cases_before(line.number),
        });
        let used = crate::prose::positions(&rows.used);
        Some(Glimpse {
            columns: columns.collect(),
            lines: lines.collect(),
            own: self.link.uses_own_data(),
            used,
        })
    }

    /// Makes a line of the file a case or a part of the header, or stops it being one.
    pub(super) fn toggle_line(&mut self, key: Key, line: &str, on: bool) -> Result<()> {
        let (Some(Rows { layout, .. }), Ok(line @ 1..1_000_000_000)) = (self.rows(), line.parse::<u32>())
        else {
            return Err(Error::Conflict(format!("{} needs a table, and one of its lines.", key.name())));
        };
        let mut values = Vec::new();
        // A line is never both, so taking up one use ends the other.
        if key == Key::Header || (on && layout.header.has(line)) {
            values.push((
                Key::Header,
                layout.header.with(line..line + 1, on && key == Key::Header).to_string(),
            ));
        }
        if key == Key::Rows {
            values.push((Key::Rows, layout.cases().with(line..line + 1, on).to_string()));
        }
        let values = values.iter().map(|(key, value)| (*key, value.as_str()));
        self.retrain(self.edited(|link| link.with_all(values))?)
    }

    /// Leaves the header, the rows and the columns to the reader's guesses again.
    pub fn guess_again(&mut self) -> Result<()> {
        self.retrain(self.edited(|link| Ok(link.without(&[Key::Header, Key::Rows, Key::Columns])))?)
    }
}
