//! The learning rules. Each is one file that implements [`Model`], and one variant of [`ModelSpec`].

mod account;
pub mod feedback;
mod model;
mod network;
pub mod oja;
pub mod rings;

pub use account::{Account, Learning, Phase, Signal};
pub use model::{Model, Rectify};
pub use network::{Diverged, Network, State};

/// A model and its own settings.
#[derive(Debug, Clone, Copy)]
pub enum ModelSpec {
    Feedback(feedback::Settings),
    Rings(feedback::Settings, rings::Chain),
    Oja(oja::Oja),
}

impl ModelSpec {
    pub fn rings(self) -> usize {
        if let ModelSpec::Rings(_, chain) = self { chain.rings } else { 1 }
    }

    /// `outputs` counts those of all the rings.
    pub fn build(self, inputs: usize, outputs: usize) -> Box<dyn Network> {
        match self {
            ModelSpec::Feedback(settings) => Box::new(feedback::Feedback::new(settings, outputs)),
            ModelSpec::Rings(settings, chain) => {
                let each = outputs / chain.rings;
                Box::new(rings::Rings::new(feedback::Feedback::new(settings, each), chain, inputs, each))
            }
            ModelSpec::Oja(model) => Box::new(model),
        }
    }
}
