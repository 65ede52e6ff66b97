//! The learning rules. Each is one file that implements [`Model`], and one variant of [`ModelSpec`].

mod account;
pub mod bcm;
pub mod feedback;
pub mod foldiak;
pub mod hebb;
pub mod kohonen;
mod linear;
mod model;
mod network;
pub mod oja;
pub mod rings;
pub mod sanger;

pub use account::{Account, Goal, Learning, Phase, Signal};
pub use model::{Model, Rectify};
pub use network::{Diverged, Network, State};

/// A model and its own settings.
#[derive(Debug, Clone, Copy)]
pub enum ModelSpec {
    Feedback(feedback::Settings),
    Rings(feedback::Settings, rings::Chain),
    Hebb(hebb::Hebb),
    Oja(oja::Oja),
    Sanger(sanger::Sanger),
    Bcm(bcm::Settings),
    Kohonen(kohonen::Kohonen),
    Foldiak { target: f32 },
}

impl ModelSpec {
    pub fn rings(self) -> usize {
        if let ModelSpec::Rings(_, chain) = self { chain.rings } else { 1 }
    }

    /// `outputs` counts those of all the rings.
    pub fn build(self, inputs: usize, outputs: usize) -> Box<dyn Network> {
        match self {
            ModelSpec::Feedback(settings) => {
                feedback::quickest(feedback::Feedback::new(settings, outputs), inputs, outputs)
            }
            ModelSpec::Rings(settings, chain) => {
                let each = outputs / chain.rings;
                Box::new(rings::Rings::new(feedback::Feedback::new(settings, each), chain, inputs, each))
            }
            ModelSpec::Hebb(model) => Box::new(model),
            ModelSpec::Oja(model) => Box::new(model),
            ModelSpec::Sanger(model) => Box::new(model),
            ModelSpec::Bcm(settings) => Box::new(bcm::Bcm::new(settings, outputs)),
            ModelSpec::Kohonen(model) => Box::new(model),
            ModelSpec::Foldiak { target } => Box::new(foldiak::Foldiak::new(target, outputs)),
        }
    }
}
