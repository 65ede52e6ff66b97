//! How a table was written: its separator, its decimal mark, and where its header is.

use crate::{Error, Result, error::quoted};
use csv::StringRecord;

/// Guesses are made from this many records at the top.
const SAMPLE: usize = 500;
const MISSING: &[&str] = &["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."];

#[derive(Debug)]
pub struct Dialect {
    pub separator: u8,
    pub decimal_comma: bool,
    /// One name for each column, empty where the file gives none.
    pub names: Vec<String>,
    pub has_header: bool,
    /// Whether each column holds numbers, as far as the sample shows.
    pub numeric: Vec<bool>,
    /// How many records are titles or the header.
    pub preamble: usize,
}

pub fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// The records that are not blank, with their cells trimmed.
pub struct Records<'a> {
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    separator: u8,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Records<'a> {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Records { reader, record: StringRecord::new(), separator }
    }

    /// The next record's cells, and the byte that it ends at.
    pub fn next_record(&mut self) -> Option<(Vec<&str>, usize)> {
        // Valid text, read flexibly from memory, gives the reader no way to fail.
        while self.reader.read_record(&mut self.record).ok()? {
            if self.record.iter().any(|cell| !cell.trim().is_empty()) {
                // Spaces that line columns up are one separator. A space before a quote hides the quote from the reader.
                let cells = self.record.iter().filter(|cell| self.separator != b' ' || !cell.is_empty());
                let cells = cells.map(|cell| {
                    if cell.starts_with(" \"") { cell.trim().trim_matches('"') } else { cell.trim() }
                });
                let mut listed = Vec::with_capacity(self.record.len());
                listed.extend(cells);
                return Some((listed, self.reader.position().byte() as usize));
            }
        }
        None
    }

    fn sample(mut self) -> Vec<Vec<String>> {
        let next = || self.next_record().map(|(cells, _)| cells.into_iter().map(str::to_owned).collect());
        std::iter::from_fn(next).take(SAMPLE).collect()
    }
}

/// The line, counted from 1, of the record that ends at `byte`.
pub fn line_at(text: &str, byte: usize) -> usize {
    let before = text[..byte].trim_end_matches(['\r', '\n']);
    1 + before.matches(if before.contains('\n') { '\n' } else { '\r' }).count()
}

/// A finite number with the given decimal mark. Thousands may be grouped, in threes only.
pub fn number(cell: &str, decimal_comma: bool) -> Option<f64> {
    let parse = |text: &str| text.parse().ok().filter(|n: &f64| n.is_finite());
    if let Some(plain) = parse(cell).filter(|_| !decimal_comma || !cell.contains('.')) {
        return Some(plain);
    }
    let (mark, other) = if decimal_comma { (',', '.') } else { ('.', ',') };
    let (sign, unsigned) = cell.strip_prefix(['-', '−']).map_or((1.0, cell), |rest| (-1.0, rest));
    let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
    let is_gap = |c: char| c == other || [' ', '\u{a0}', '\u{202f}', '\'', '’'].contains(&c);
    let mut digits = String::with_capacity(cell.len() + 1);
    for (index, group) in whole.split(is_gap).enumerate() {
        let leads_well = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        if index > 0 && (group.len() != 3 || (index == 1 && !leads_well)) {
            return None;
        }
        digits.push_str(group);
    }
    if unsigned.contains(mark) {
        digits.push('.');
        digits.push_str(fraction);
    }
    parse(&digits).map(|n| sign * n)
}

impl Dialect {
    pub fn detect(text: &str) -> Result<Dialect> {
        let separator = separator(text);
        let sample = Records::new(text, separator).sample();
        let decimal_comma = decimal_comma(text, separator)?;
        let width = usual_width(&sample).0;
        let is_number = |cell: &String| number(cell, decimal_comma).is_some();
        let is_word = |cell: &String| !is_missing(cell) && !is_number(cell);

        // Words above a column's first number may be titles or its name, so they do not count against it.
        let has_numbers = |row: &&Vec<String>| row.len() >= width && row.iter().any(is_number);
        let body =
            sample.iter().position(|row| has_numbers(&row)).map_or(&sample[..], |first| &sample[first..]);
        let tally = |column: usize, test: &dyn Fn(&String) -> bool| {
            body.iter().filter_map(|row| row.get(column)).filter(|cell| test(cell)).count()
        };
        let numeric: Vec<bool> =
            (0..width).map(|column| tally(column, &is_number) >= tally(column, &is_word)).collect();
        let in_numeric = |row: &[String], test: &dyn Fn(&String) -> bool| {
            row.iter().zip(&numeric).filter(|&(cell, &numeric)| numeric && test(cell)).count()
        };

        let numeric_columns =
            (0..width).filter(|&column| numeric[column] && tally(column, &is_number) > 0).count();
        let is_data = |row: &Vec<String>| {
            in_numeric(row, &is_number) > in_numeric(row, &is_word)
                && 2 * in_numeric(row, &is_number) > numeric_columns
        };
        let Some(first_data) = sample.iter().position(is_data) else {
            return Err(Error::File("No rows of numbers were found. A table needs one row for each case and at least two numeric columns.".into()));
        };
        // The last of the rows above that name the most columns; a title names just one.
        let words_in = |row: usize| in_numeric(&sample[row], &is_word);
        let worded = (0..first_data)
            .filter(|&row| sample[row].iter().filter(|cell| !cell.is_empty()).count() >= 2)
            .filter(|&row| sample[row].len() + 1 >= width && words_in(row) > 0)
            .max_by_key(|&row| words_in(row));
        let is_named = worded.is_some_and(|row| 2 * words_in(row) > numeric_columns);
        let header = if !is_named && names_are_numbers(&sample[first_data..], &numeric)? {
            Some(first_data)
        } else {
            worded
        };
        let is_title = |row: &Vec<String>| {
            row.len() < width
                || (in_numeric(row, &is_number) == 0 && row.iter().skip(1).all(String::is_empty))
        };
        let preamble = header.map_or_else(
            || sample[..first_data].iter().take_while(|row| is_title(row)).count(),
            |row| row + 1,
        );
        if header.is_none() && preamble > 0 && separator == b',' && width == 2 && !text.contains('.') {
            return Err(Error::File("This could be one column with decimal commas, or two columns with no header. Name both columns.".into()));
        }

        let mut names = header.map_or_else(Vec::new, |row| sample[row].clone());
        // R leaves out the name of its row names.
        if names.len() + 1 == width
            && body.iter().skip(1).any(|row| row.last().is_some_and(|cell| !cell.is_empty()))
        {
            names.insert(0, String::new());
        }
        names.resize(names.len().max(width), String::new());
        let mut numeric = numeric;
        numeric.resize(names.len(), true);
        Ok(Dialect { separator, decimal_comma, names, has_header: header.is_some(), numeric, preamble })
    }
}

/// The commonest number of cells, and how many records have it.
fn usual_width(sample: &[Vec<String>]) -> (usize, usize) {
    let widths =
        sample.iter().map(|row| (sample.iter().filter(|other| other.len() == row.len()).count(), row.len()));
    widths.max().map_or((0, 0), |(count, width)| (width, count))
}

/// Excel's `sep=` line, or else the first separator that splits most records alike and leaves numbers.
/// The comma comes late because it is also a decimal mark.
fn separator(text: &str) -> u8 {
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', stated, ..] = text.trim_start_matches('"').as_bytes()
        && stated.is_ascii()
    {
        return *stated;
    }
    let head = &text[..(0..=text.len().min(1 << 20)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)];
    let splits_well = |&separator: &u8| {
        let sample = Records::new(head, separator).sample();
        let (width, count) = usual_width(&sample);
        let has_number =
            |row: &&Vec<String>| row.iter().any(|cell| number(cell, false).or(number(cell, true)).is_some());
        width >= 2 && 2 * count >= sample.len() && 2 * sample.iter().filter(has_number).count() >= count
    };
    [b'\t', b';', b'|', b',', b' '].into_iter().find(splits_well).unwrap_or(b',')
}

/// Decided by the cells that are numbers under one mark only. "1,234" alone could be either.
fn decimal_comma(text: &str, separator: u8) -> Result<bool> {
    let mut records = Records::new(text, separator);
    let (mut points, mut commas, mut seen, mut doubt) = (0, 0, 0, None);
    while let Some((cells, end)) = records.next_record().filter(|_| seen < SAMPLE || points + commas == 0) {
        seen += 1;
        for cell in cells.into_iter().filter(|cell| cell.contains(['.', ','])) {
            match (number(cell, false), number(cell, true)) {
                (Some(_), None) => points += 1,
                (None, Some(_)) => commas += 1,
                // Outside semicolon files, a lone point is a decimal point.
                (Some(_), Some(_)) if doubt.is_none() && (cell.contains(',') || separator == b';') => {
                    doubt = Some((cell.to_owned(), end));
                }
                _ => {}
            }
        }
    }
    match doubt {
        Some((cell, end)) if points + commas == 0 => Err(Error::File(format!(
            "Line {} has {}, which could be a decimal or thousands. Save the table with decimal points, commas between cells and no thousands separators.",
            line_at(text, end),
            quoted(&cell)
        ))),
        _ => Ok(commas > points),
    }
}

/// Columns named 0, 1, 2… (as pandas writes them) or by successive years, above rows that are not like that.
fn names_are_numbers(rows: &[Vec<String>], numeric: &[bool]) -> Result<bool> {
    let counts_up = |row: &Vec<String>| {
        let cells = row.iter().zip(numeric).filter(|&(cell, &numeric)| numeric && !cell.is_empty());
        let values: Option<Vec<u32>> = cells.map(|(cell, _)| cell.parse().ok()).collect();
        values.is_some_and(|values| {
            let enough = values.len() >= 3 || (values.len() == 2 && row[0].is_empty());
            enough
                && matches!(values[0], 0 | 1 | 1800..2200)
                && values.windows(2).all(|pair| pair[0] + 1 == pair[1])
        })
    };
    if !counts_up(&rows[0]) || rows[1..].iter().any(counts_up) {
        return Ok(false);
    }
    // Among a few columns of small whole numbers, such as ratings, a row may count up by chance.
    let is_small = |cell: &String| cell.parse::<u8>().is_ok();
    let all_small =
        |row: &Vec<String>| row.iter().zip(numeric).all(|(cell, &numeric)| !numeric || is_small(cell));
    if numeric.len() < 10 && rows.iter().all(all_small) {
        let row = quoted(&rows[0].join(" "));
        return Err(Error::File(format!(
            "The first row, {row}, could be names or data. Give the columns names in words."
        )));
    }
    Ok(true)
}
