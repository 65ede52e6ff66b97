//! Tables: text is read into typed columns, and the chosen ones are scaled into inputs.

mod dialect;
mod rows;
mod spectrum;

pub use rows::Rows;
pub(crate) use spectrum::Spectrum;

use crate::{Error, Result, error::quoted, numeric::hash, prose::count};
use dialect::{Dialect, Records, is_missing, line_at, number};
use std::sync::Arc;

const MOST_COLUMNS: usize = 1024;
const MOST_CELLS: usize = 60_000_000;
/// A text column remembers this many different labels; later ones share the next code.
const MOST_LABELS: usize = 8;

#[derive(Debug, Default)]
pub struct Column {
    pub name: String,
    /// NaN where a cell is missing. Empty for a text column.
    pub numbers: Vec<f64>,
    /// For a text column, each row's index into `labels`.
    pub codes: Vec<u8>,
    pub labels: Vec<String>,
    /// Why the column is not used unless the link asks for it.
    pub set_aside: Option<&'static str>,
    /// The first word among the numbers, and the byte that its record ends at.
    stray: Option<(String, usize)>,
    words: usize,
}

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: usize,
    /// How the file was understood, in sentences.
    pub notes: Vec<String>,
}

impl Column {
    pub fn is_numeric(&self) -> bool {
        !self.numbers.is_empty()
    }

    fn push(&mut self, cell: &str, numeric: bool, decimal_comma: bool, end: usize) {
        if !numeric {
            let label = if is_missing(cell) { "missing" } else { cell };
            let code = self.labels.iter().position(|known| known == label).unwrap_or(self.labels.len());
            if code == self.labels.len() && code < MOST_LABELS {
                self.labels.push(label.into());
            }
            return self.codes.push(code as u8);
        }
        let value = number(cell, decimal_comma);
        if value.is_none() && !is_missing(cell) {
            self.words += 1;
            self.stray.get_or_insert_with(|| (cell.into(), end));
        }
        self.numbers.push(value.unwrap_or(f64::NAN));
    }

    fn classify(&mut self) {
        let numbers = self.numbers.iter().filter(|value| !value.is_nan()).count();
        self.set_aside = if numbers == 0 || self.words > numbers {
            self.numbers = Vec::new();
            Some(if self.words + self.codes.len() == 0 { "empty" } else { "text" })
        } else if numbers > 4 && self.numbers.windows(2).all(|pair| pair[0] + 1.0 == pair[1]) {
            Some("counts the rows")
        } else {
            None
        };
    }
}

impl Table {
    /// Reads CSV or TSV text. Fails, naming the cause, on anything else or anything ambiguous.
    pub fn read(bytes: &[u8]) -> Result<Table> {
        refuse_binary(bytes)?;
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        let dialect = Dialect::detect(text)?;
        let width = dialect.names.len();
        if width > MOST_COLUMNS {
            return Err(Error::File(format!(
                "The table has {}; {MOST_COLUMNS} are allowed.",
                count(width, "column")
            )));
        }
        let columns =
            dialect.names.iter().map(|name| Column { name: name.clone(), ..Column::default() }).collect();
        let mut table = Table { columns, rows: 0, notes: dialect_notes(&dialect) };
        table.read_rows(text, &dialect)?;
        table.columns.iter_mut().for_each(Column::classify);
        table.drop_unnamed(dialect.has_header);

        for (index, column) in table.columns.iter_mut().enumerate() {
            if column.name.is_empty() {
                column.name = format!("column {}", index + 1);
            }
            if let Some((word, end)) = column.stray.take().filter(|_| column.is_numeric()) {
                return Err(Error::File(format!(
                    "Line {} has {} in the numeric column {}. Correct it, or write NA if the value is missing.",
                    line_at(text, end),
                    quoted(&word),
                    quoted(&column.name)
                )));
            }
        }
        if table
            .columns
            .iter()
            .flat_map(|column| column.labels.iter().chain([&column.name]))
            .any(|text| text.contains('\u{fffd}'))
        {
            table.notes.push(
                "Some letters are not UTF-8 and show as �. Save the file as CSV UTF-8 to keep them.".into(),
            );
        }
        Ok(table)
    }

    fn read_rows(&mut self, text: &str, dialect: &Dialect) -> Result<()> {
        let mut records = Records::new(text, dialect.separator);
        (0..dialect.preamble).for_each(|_| drop(records.next_record()));
        let (width, mut last_length) = (self.columns.len(), 0);
        while let Some((cells, end)) = records.next_record() {
            let refuse = |cause: String| Err(Error::File(format!("Line {} {cause}", line_at(text, end))));
            if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
                return refuse(format!(
                    "has {}, where others have {width}. Look for a stray separator.",
                    count(cells.len(), "cell")
                ));
            }
            if cells.iter().any(|cell| cell.len() > 2000 && cell.contains(['\n', '\r'])) {
                return refuse(
                    "ends a very long cell. Look above it for a quotation mark that is never closed.".into(),
                );
            }
            let is_last =
                text[end..].bytes().all(|byte| byte.is_ascii_whitespace() || byte == dialect.separator);
            let is_total = ["total", "totals", "sum", "mean", "average"]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(cells[0]));
            let is_footnote = cells[1..].iter().all(|cell| cell.is_empty()) && cells[0].contains(' ');
            if is_last && (is_total || is_footnote) {
                self.notes
                    .push(format!("The last line, {}, is not a case and is left out.", quoted(cells[0])));
                break;
            }
            if is_last && cells.len() < last_length && !text.ends_with(['\n', '\r']) {
                return refuse(format!(
                    "stops after {} of {width} cells, so the file looks cut off.",
                    cells.len()
                ));
            }
            if (self.rows + 1) * width > MOST_CELLS {
                return refuse(format!("is past the limit of {}.", count(MOST_CELLS, "cell")));
            }
            for (index, column) in self.columns.iter_mut().enumerate() {
                column.push(
                    cells.get(index).unwrap_or(&""),
                    dialect.numeric[index],
                    dialect.decimal_comma,
                    end,
                );
            }
            (self.rows, last_length) = (self.rows + 1, cells.len());
        }
        Ok(())
    }

    /// Removes empty margins and an unnamed index, so that columns are numbered as in the clean file.
    fn drop_unnamed(&mut self, has_header: bool) {
        self.columns.retain(|column| !column.name.is_empty() || column.set_aside != Some("empty"));
        let is_index = |column: &Column| {
            ["", "Unnamed: 0"].contains(&column.name.as_str())
                && column.numbers.iter().all(|value| value.fract() == 0.0)
        };
        if has_header && self.columns.first().is_some_and(is_index) {
            self.columns.remove(0);
            self.notes.push("The unnamed first column is an index and is left out.".into());
        }
    }

    pub(super) fn penguins() -> Result<Arc<Table>> {
        let mut table = Table::read(include_bytes!("../../../data/penguins.csv"))?;
        table
            .columns
            .iter_mut()
            .filter(|column| column.name == "year")
            .for_each(|year| year.set_aside = Some("not a measurement"));
        Ok(Arc::new(table))
    }

    /// Of the numbers and their columns' positions; names and spelling do not count.
    pub fn hash(&self) -> String {
        let words = self.columns.iter().flat_map(|column| {
            let numbers = column
                .numbers
                .iter()
                .map(|&value| if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() });
            std::iter::once(column.numbers.len() as u64).chain(numbers)
        });
        hash(words.flat_map(u64::to_le_bytes))
    }
}

fn refuse_binary(bytes: &[u8]) -> Result<()> {
    let cause = match bytes {
        [] => "The file is empty.",
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "This is a workbook or an archive. Save the sheet as CSV UTF-8, or paste its cells."
        }
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            "This text is UTF-16. Save it as CSV UTF-8, or paste its cells."
        }
        _ if bytes.iter().take(4096).any(|&byte| byte == 0) => {
            "This file holds NUL characters, so is neither a table (CSV or TSV text) nor saved frames (Y4M). Make frames from a video or photograph \
             on the page, or with: ffmpeg -i INPUT -vf scale=160:-2 -frames:v 300 -pix_fmt gray frames.y4m"
        }
        _ => return Ok(()),
    };
    Err(Error::File(cause.into()))
}

fn dialect_notes(dialect: &Dialect) -> Vec<String> {
    let separator = match dialect.separator {
        b',' => "commas",
        b';' => "semicolons",
        b'\t' => "tabs",
        b' ' => "spaces",
        _ => "a special character",
    };
    let mark = if dialect.decimal_comma { "commas" } else { "points" };
    let header = if dialect.has_header { "a header" } else { "no header" };
    let mut notes = vec![format!("Read with {separator} between cells, decimal {mark} and {header}.")];
    let titles = dialect.preamble - usize::from(dialect.has_header);
    if titles > 0 {
        notes.push(format!("Skipped {} above the table.", count(titles, "line")));
    }
    notes
}
