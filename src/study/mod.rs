//! Many runs at once: sweeps over seeds and settings, and checks of other people's links.

pub mod check;
mod sweep;
mod tally;

pub use sweep::{Cell, Row, Sweep};
pub use tally::{Share, quartiles, tally};
