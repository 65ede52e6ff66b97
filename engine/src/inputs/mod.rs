//! Filling the input vector.

mod bars;
mod patch;

pub use bars::Bars;
pub use patch::Film;
