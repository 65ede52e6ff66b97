//! A row for each source of data: its word, its keys, its defaults, and how they resolve.

use super::choice::{Choice, words_of};
use super::{Family, Key, Link, lists};
use crate::spec::{BarsSpec, Columns, DataSpec, Overrule, PatchSpec, RowsSpec, Wanted};

pub(super) const WORDS: [&str; SOURCES.len()] = words_of(SOURCES);

pub(super) const SOURCES: &[Choice<DataSpec>] = &[
    Choice {
        word: "bars",
        title: "Bars",
        about: "Random mixtures of horizontal and vertical bars.",
        keys: &[Key::Pattern, Key::Size, Key::Prob, Key::Pool],
        defaults: &[],
        resolve: |link| DataSpec::Bars(link.bars_spec()),
    },
    Choice {
        word: "trees",
        title: "Trees (video)",
        about: "A simulated pan across a forest panorama by Greg Zaal (CC0). It stands in for the paper’s film.",
        keys: &[Key::Patch, Key::Depth, Key::Pan, Key::Pixels],
        defaults: &[],
        resolve: |link| DataSpec::Trees(link.patch_spec()),
    },
    Choice {
        word: "penguins",
        title: "Penguins (table)",
        about: "The Palmer penguins: Horst, Hill and Gorman, from Palmer Station LTER (CC0).",
        keys: &[Key::Columns, Key::Scale, Key::Colour, Key::Plot, Key::Across],
        defaults: &[],
        resolve: |link| DataSpec::Penguins(link.rows_spec()),
    },
    Choice {
        word: "video",
        title: "Your video or picture",
        about: "",
        keys: &[Key::File, Key::Hash, Key::Patch, Key::Depth, Key::Pan, Key::Pixels, Key::Frames],
        defaults: &[],
        resolve: |link| DataSpec::Video(link.wanted(), link.patch_spec()),
    },
    Choice {
        word: "table",
        title: "Your table",
        about: "",
        keys: &[
            Key::File,
            Key::Hash,
            Key::Labels,
            Key::Header,
            Key::Rows,
            Key::Columns,
            Key::Scale,
            Key::Colour,
            Key::Plot,
            Key::Across,
        ],
        defaults: &[],
        resolve: |link| DataSpec::Table(link.wanted(), link.overrule(), link.rows_spec()),
    },
];

/// The word and title of each source that needs no file.
pub(crate) fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    SOURCES
        .iter()
        .filter(|source| !source.keys.contains(&Key::File))
        .map(|source| (source.word, source.title))
}

impl Link {
    /// Footage is whatever can be cut into patches, and a table whatever has columns to scale.
    pub fn family(&self) -> Family {
        match self.source().keys {
            keys if keys.contains(&Key::Patch) => Family::Video,
            keys if keys.contains(&Key::Scale) => Family::Table,
            _ => Family::Bars,
        }
    }

    pub fn uses_own_data(&self) -> bool {
        self.source().keys.contains(&Key::File)
    }

    fn wanted(&self) -> Wanted {
        let [name, hash] = [Key::File, Key::Hash].map(|key| self.given(key).map(str::to_owned));
        Wanted { name, hash }
    }

    fn bars_spec(&self) -> BarsSpec {
        BarsSpec {
            pattern: self.word(Key::Pattern),
            size: self.whole(Key::Size),
            prob: self.number(Key::Prob),
            pool: self.whole(Key::Pool),
        }
    }

    pub(crate) fn patch_spec(&self) -> PatchSpec {
        PatchSpec {
            side: self.whole(Key::Patch),
            depth: self.whole(Key::Depth),
            pan: self.whole(Key::Pan),
            pixels: self.word(Key::Pixels),
            frames: self.given(Key::Frames).and_then(lists::span),
        }
    }

    fn overrule(&self) -> Overrule {
        let stated = |key| self.given(key).filter(|&lines| lines != "auto");
        let [header, rows] =
            [Key::Header, Key::Rows].map(|key| Some(lists::lines(stated(key)?).unwrap_or_default()));
        Overrule { header, rows }
    }

    pub(crate) fn rows_spec(&self) -> RowsSpec {
        let columns = match self.get(Key::Columns).as_str() {
            "auto" if self.version() == 1 => Columns::Numeric,
            "auto" => Columns::Measurements,
            listed => Columns::Listed(lists::positions(listed).unwrap_or_default()),
        };
        RowsSpec { columns, scale: self.word(Key::Scale) }
    }
}
