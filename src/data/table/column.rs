//! One column of a table: its numbers or its text, and what it is for.

use super::read::cell::{amount, is_missing};
use std::borrow::Cow;

/// `labels` holds this many different texts; later ones share the next code.
const MOST_LABELS: usize = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Measurement,
    /// It tells the rows apart.
    Identifier,
    /// It sorts the rows into a few classes.
    Label,
    Empty,
    /// It is one of the true signals behind generated data, which the network never sees.
    Hidden,
}

#[derive(Debug, Default)]
pub struct Column {
    pub name: String,
    /// NaN where a cell is missing. Empty for a text column.
    pub numbers: Vec<f64>,
    /// For a text column, each row's index into `labels`.
    pub codes: Vec<u8>,
    pub labels: Vec<String>,
    /// Why the column is not used unless the link asks for it, in any version.
    pub set_aside: Option<&'static str>,
    pub(crate) role: Role,
    /// Which of a record's cells it is.
    pub(crate) place: usize,
    /// Whether it is a nameless index, which is numbered last and left out of the table's hash.
    pub(super) is_margin: bool,
    /// The cells that are words, end to end, and the row of each and the byte that it ends at.
    words: String,
    word_ends: Vec<(u32, u32)>,
    /// The first row of each way in which numbers are signed: with %, with €, with nothing, and so on.
    pub(super) signs: Vec<(Option<char>, usize)>,
}

impl Column {
    pub(super) fn named(name: String, place: usize, role: Role) -> Column {
        Column { name, place, role, ..Column::default() }
    }

    pub fn is_numeric(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Any cell as text. A missing number is empty.
    pub(crate) fn text(&self, row: usize) -> Cow<'_, str> {
        match self.numbers.get(row) {
            Some(value) if !value.is_nan() => value.to_string().into(),
            _ => self.word(row).unwrap_or("").into(),
        }
    }

    /// The cell, if it is not a number. A text column keeps all its cells, and a numeric one its stray words.
    pub(super) fn word(&self, row: usize) -> Option<&str> {
        let index = match self.word_ends.get(row) {
            Some(&(other, _)) if other as usize == row => row,
            _ => self.word_ends.binary_search_by_key(&(row as u32), |&(row, _)| row).ok()?,
        };
        let start = index.checked_sub(1).map_or(0, |before| self.word_ends[before].1);
        Some(&self.words[start as usize..self.word_ends[index].1 as usize])
    }

    /// The row of the first word among the numbers.
    pub(super) fn first_stray(&self) -> Option<usize> {
        self.word_ends.first().filter(|_| self.is_numeric()).map(|&(row, _)| row as usize)
    }

    pub(super) fn push_word(&mut self, row: usize, word: &str) {
        self.words.push_str(word);
        self.word_ends.push((row as u32, self.words.len() as u32));
    }

    pub(super) fn push_number(&mut self, cell: &str, decimal_comma: bool) {
        let (row, read) = (self.numbers.len(), amount(cell, decimal_comma));
        match read {
            // A zero is the same in any unit.
            Some((value, sign)) if value != 0.0 && self.signs.iter().all(|&(other, _)| other != sign) => {
                self.signs.push((sign, row))
            }
            None if !is_missing(cell) => self.push_word(row, cell),
            _ => {}
        }
        self.numbers.push(read.map_or(f64::NAN, |(value, _)| value));
    }

    /// Takes out some rows, which are in order.
    pub(super) fn remove(&mut self, gone: &[usize]) {
        let renumbered = |row: usize| gone.binary_search(&row).err().map(|before| row - before);
        let (words, ends) = (std::mem::take(&mut self.words), std::mem::take(&mut self.word_ends));
        let mut start = 0;
        for (row, end) in ends {
            if let Some(row) = renumbered(row as usize) {
                self.push_word(row, &words[start..end as usize]);
            }
            start = end as usize;
        }
        self.signs.retain_mut(|(_, row)| renumbered(*row).map(|new| *row = new).is_some());
        let (mut row, mut gone) = (0, gone.iter().peekable());
        self.numbers.retain(|_| {
            row += 1;
            gone.next_if_eq(&&(row - 1)).is_none()
        });
    }

    /// Decides, once all `rows` are in, whether the column is numbers, text or nothing.
    pub(super) fn finish(&mut self, rows: usize) {
        let numbers = self.numbers.iter().filter(|value| !value.is_nan()).count();
        if numbers > 0 && numbers >= self.word_ends.len() {
            let counts = numbers > 4 && self.numbers.windows(2).all(|pair| pair[0] + 1.0 == pair[1]);
            self.set_aside = counts.then_some("counts the rows");
            return;
        }
        self.set_aside = Some(if self.word_ends.is_empty() { "empty" } else { "text" });
        if self.is_numeric() {
            // Its words began too far down to be seen when the columns' kinds were guessed.
            let mut as_text = Column::default();
            (0..rows).for_each(|row| as_text.push_word(row, &self.text(row)));
            (self.words, self.word_ends, self.numbers) = (as_text.words, as_text.word_ends, Vec::new());
        }
        if self.set_aside == Some("text") {
            (self.codes, self.labels) = self.coded(rows);
        }
    }

    fn coded(&self, rows: usize) -> (Vec<u8>, Vec<String>) {
        let mut labels: Vec<String> = Vec::new();
        let code = |row| {
            let label = self.word(row).filter(|cell| !is_missing(cell)).unwrap_or("missing");
            let code = labels.iter().position(|known| known == label).unwrap_or(labels.len());
            if code == labels.len() && code < MOST_LABELS {
                labels.push(label.into());
            }
            code as u8
        };
        ((0..rows).map(code).collect(), labels)
    }

    /// Why a table's measurements do not include this column, if they do not.
    pub(crate) fn why_no_measurement(&self) -> Option<&'static str> {
        self.set_aside.or(match self.role {
            Role::Measurement => None,
            Role::Identifier => Some("an identifier"),
            Role::Label => Some("a label"),
            Role::Empty => Some("empty"),
            Role::Hidden => Some("a true signal"),
        })
    }
}
