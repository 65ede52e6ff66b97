//! Where inputs come from.

mod bars;
pub mod footage;
mod library;
pub mod patches;
#[cfg(any(target_arch = "wasm32", test))]
pub(crate) mod picture;
pub mod table;

pub use footage::Footage;
pub use library::{Library, MOST_FILE_BYTES, refuse_large_file};

use hebblab_engine::{lanes::Vector, random::Random};
use std::sync::Arc;

#[derive(Debug)]
pub enum Source {
    Bars(hebblab_engine::inputs::Bars),
    Video(patches::Patches),
    Table(Arc<table::Rows>),
}

/// How an input's values are laid out: slice by slice, each row-major.
#[derive(Debug, Clone, Copy, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
}

impl Shape {
    pub fn values(self) -> usize {
        self.width * self.height * self.depth
    }
}

impl Source {
    pub fn shape(&self) -> Shape {
        match self {
            Source::Bars(bars) => Shape { width: bars.side, height: bars.side, depth: 1 },
            Source::Video(patches) => {
                Shape { width: patches.side, height: patches.side, depth: patches.depth }
            }
            Source::Table(rows) => rows.shape(),
        }
    }

    /// Fills `x` with the next input.
    #[inline(always)]
    pub fn draw(&self, random: &mut Random, x: &mut Vector) {
        match self {
            Source::Bars(bars) => bars.draw(random, x),
            Source::Video(patches) => patches.draw(random, x),
            Source::Table(rows) => {
                x.lanes.copy_from_slice(rows.values.row_lanes(random.below(rows.values.height())))
            }
        }
    }
}
