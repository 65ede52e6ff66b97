//! The rows among or below the cases that are not cases: totals, means and footnotes.

use super::cell::{is_among, is_missing, words};
use crate::data::table::Column;
use std::ops::Range;

const MOST_SUMMARY_ROWS: usize = 16;
const FEWEST_CASES: usize = 3;
/// A row with no telling word is a summary only if its numbers are less likely than this to fit by chance.
const CHANCE: f64 = 1e-4;

pub const SUMMARY: &str = "a summary";
pub const FOOTNOTE: &str = "a footnote";

#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Sum,
    Mean,
    Deviation,
    Variance,
    StandardError,
    Least,
    Most,
    Count,
}

/// Words that might also be a case's name, such as SD or Max, count only if the arithmetic agrees.
const WORDS: [(Statistic, &str); 8] = [
    (Statistic::Sum, "total totals subtotal sum summe gesamt totale somme suma totaal all overall"),
    (Statistic::Mean, "mean average avg mittelwert moyenne media promedio gemiddelde all overall"),
    (Statistic::Deviation, "sd std stdev stddev dev deviation"),
    (Statistic::Variance, "var variance"),
    (Statistic::StandardError, "se sem error"),
    (Statistic::Least, "min minimum"),
    (Statistic::Most, "max maximum"),
    (Statistic::Count, "n count"),
];
/// A last row whose label has no other words than these is a summary, whatever its numbers.
const PLAIN_WORDS: &str = "grand total totals sum mean average median standard std dev stdev stddev deviation variance \
                           minimum maximum";

/// One column's running totals, about its first value so that no precision is lost.
#[derive(Clone, Copy, Default)]
struct Totals {
    count: f64,
    origin: f64,
    sum: f64,
    squares: f64,
    least: f64,
    most: f64,
    has_fractions: bool,
}

impl Totals {
    fn and(self, value: f64) -> Totals {
        if value.is_nan() {
            return self;
        }
        let last = if self.count == 0.0 {
            Totals { origin: value, least: value, most: value, ..self }
        } else {
            self
        };
        let shifted = value - last.origin;
        Totals {
            count: last.count + 1.0,
            sum: last.sum + shifted,
            squares: last.squares + shifted * shifted,
            least: last.least.min(value),
            most: last.most.max(value),
            has_fractions: last.has_fractions || value.fract() != 0.0,
            ..last
        }
    }

    fn gives(&self, statistic: Statistic, value: f64) -> bool {
        let (n, spread) = (self.count, self.squares - self.sum * self.sum / self.count);
        let is_near = |exact: f64| (exact - value).abs() <= rounding(value);
        // A spread may have been divided by n or by n − 1.
        let either = |of: &dyn Fn(f64) -> f64| is_near(of(spread / n)) || is_near(of(spread / (n - 1.0)));
        match statistic {
            Statistic::Sum => is_near(self.sum + n * self.origin),
            Statistic::Mean => is_near(self.sum / n + self.origin),
            Statistic::Deviation => either(&f64::sqrt),
            Statistic::Variance => either(&|variance| variance),
            Statistic::StandardError => either(&|variance| (variance / n).sqrt()),
            Statistic::Least => is_near(self.least),
            Statistic::Most => is_near(self.most),
            Statistic::Count => value == n,
        }
    }

    /// Roughly how likely a case is to come as near to a statistic as `value` does.
    fn chance(&self, value: f64) -> f64 {
        let range = self.most - self.least;
        match () {
            _ if value < self.least - range / 4.0 || value > self.most + range / 4.0 => 0.005,
            _ if !self.has_fractions && value.fract() == 0.0 => 1.0,
            _ => (6.0 * rounding(value) / range).min(1.0),
        }
    }
}

/// Half a unit in the last decimal place that a value has.
fn rounding(value: f64) -> f64 {
    let unit = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5]
        .into_iter()
        .find(|unit| (value * unit).round() / unit == value)
        .unwrap_or(1e6);
    0.5 / unit + 1e-9 * value.abs()
}

struct Cells<'a> {
    all: &'a [Column],
    numeric: Vec<&'a Column>,
}

impl Cells<'_> {
    fn totals(&self, rows: Range<usize>) -> Vec<Totals> {
        let of = |column: &&Column| {
            column.numbers[rows.clone()].iter().copied().fold(Totals::default(), Totals::and)
        };
        self.numeric.iter().map(of).collect()
    }

    fn numbers(&self, row: usize) -> usize {
        self.numeric.iter().filter(|column| !column.numbers[row].is_nan()).count()
    }

    /// The row's words, from the left.
    fn texts(&self, row: usize) -> impl Iterator<Item = &str> {
        self.all.iter().filter_map(move |column| column.word(row)).filter(|text| !is_missing(text))
    }

    fn label(&self, row: usize) -> &str {
        self.texts(row).next().unwrap_or("")
    }

    /// The row's numbers, each with the totals of its column.
    fn against<'t>(&self, row: usize, totals: &'t [Totals]) -> Vec<(f64, &'t Totals)> {
        let pairs = self.numeric.iter().map(|column| column.numbers[row]).zip(totals);
        pairs.filter(|(value, _)| !value.is_nan()).collect()
    }

    fn named_statistics(&self, row: usize) -> Vec<Statistic> {
        let said = words(self.label(row));
        let is_said = |(_, list): &&(Statistic, &str)| said.iter().any(|word| is_among(word, list));
        WORDS.iter().filter(is_said).map(|&(statistic, _)| statistic).collect()
    }

    fn is_as_named(&self, row: usize, totals: &[Totals]) -> bool {
        let pairs = self.against(row, totals);
        let fits =
            |&statistic: &Statistic| pairs.iter().all(|(value, totals)| totals.gives(statistic, *value));
        !pairs.is_empty() && self.named_statistics(row).iter().any(fits)
    }

    fn adds_up(&self, row: usize, totals: &[Totals]) -> bool {
        let pairs = self.against(row, totals);
        let usual = [Statistic::Sum, Statistic::Mean, Statistic::Deviation];
        let fits = pairs
            .iter()
            .all(|(value, totals)| usual.iter().any(|&statistic| totals.gives(statistic, *value)));
        let chance: f64 = pairs.iter().map(|(value, totals)| totals.chance(*value)).product();
        self.is_as_named(row, totals) || (fits && chance < CHANCE)
    }

    fn is_plainly_named(&self, row: usize) -> bool {
        let said = words(self.label(row).split('(').next().unwrap_or(""));
        let is_numbered =
            self.label(row).split('(').next().is_some_and(|name| name.contains(|c: char| c.is_ascii_digit()));
        let is_a_name = |word: &String| said.len() == 1 && is_among(word, "grand standard dev");
        !said.is_empty()
            && !is_numbered
            && said.iter().all(|word| is_among(word, PLAIN_WORDS) && !is_a_name(word))
    }

    /// Whether the row is prose. One that is only a short name is a case whose values are missing.
    fn is_footnote(&self, row: usize, is_last: bool) -> bool {
        let label = self.label(row);
        let is_headed = label.starts_with(['*', '†', '©']) || label.contains(": ") || label.ends_with(':');
        let is_prose = label.matches(' ').count() >= if is_last { 1 } else { 2 };
        let is_alone = self.all[0].word(row) == Some(label) && self.texts(row).count() == 1;
        let strays_into_numbers = self.numeric.iter().any(|column| column.word(row).is_some());
        match self.numbers(row) {
            0 => is_headed || (is_prose && is_alone) || strays_into_numbers,
            numbers => is_headed && 2 * numbers <= self.numeric.len(),
        }
    }
}

/// The rows that are not cases, in order, each with what it is instead.
pub fn find(columns: &[Column], rows: usize) -> Vec<(usize, &'static str)> {
    let has_numbers = |column: &&Column| column.numbers.iter().any(|value| !value.is_nan());
    let cells = Cells { all: columns, numeric: columns.iter().filter(has_numbers).collect() };
    let is_footnote = |row: usize| cells.is_footnote(row, row + 1 == rows);
    let numbers_end =
        (0..rows).rfind(|&row| cells.numbers(row) > 0 && !is_footnote(row)).map_or(0, |row| row + 1);
    let footer =
        first_summary(&cells, numbers_end).or_else(|| (numbers_end..rows).find(|&row| is_footnote(row)));
    let end = footer.unwrap_or(rows);

    let mut found = Vec::new();
    let mut group_start = 0;
    for row in 0..end {
        // A total may head the table, and a subtotal may follow each group.
        let is_summary = match row {
            0 => end > FEWEST_CASES && cells.adds_up(0, &cells.totals(1..end)),
            _ => is_subtotal(&cells, group_start..row),
        };
        if is_summary {
            found.push((row, SUMMARY));
            group_start = row + 1;
        }
    }
    found.extend((end..rows).map(|row| (row, if row < numbers_end { SUMMARY } else { FOOTNOTE })));
    found
}

/// Whether the row after a group says that it is the group's total or mean, and is.
fn is_subtotal(cells: &Cells, group: Range<usize>) -> bool {
    // Without a bound, a table in which every name has such a word would take quadratic time.
    const LARGEST_GROUP: usize = 2000;
    let (row, is_total) =
        (group.end, |statistic: &Statistic| matches!(statistic, Statistic::Sum | Statistic::Mean));
    (1..=LARGEST_GROUP).contains(&group.len())
        && cells.named_statistics(row).iter().any(is_total)
        && cells.is_as_named(row, &cells.totals(group))
}

/// The first row from which every row with numbers, up to `end`, summarises the cases above.
fn first_summary(cells: &Cells, end: usize) -> Option<usize> {
    let earliest = end.saturating_sub(MOST_SUMMARY_ROWS).max(FEWEST_CASES);
    let mut totals = cells.totals(0..earliest.min(end));
    (earliest..end).find(|&start| {
        let is_summary = |row: usize| cells.is_plainly_named(row) || cells.adds_up(row, &totals);
        // Quartiles and the like are not checked, so the rows between two summaries go with them.
        let is_first = is_summary(start) && is_summary(end - 1) && {
            let others = (start..end).filter(|&row| cells.numbers(row) > 0 && !is_summary(row)).count();
            2 * others < end - start
        };
        totals
            .iter_mut()
            .zip(&cells.numeric)
            .for_each(|(totals, column)| *totals = totals.and(column.numbers[start]));
        is_first
    })
}
