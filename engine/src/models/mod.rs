//! The learning rules. Each is one file that implements [`Model`], and one variant of [`ModelSpec`].

mod account;
pub mod feedback;
mod model;
pub mod oja;

pub use account::{Account, Learning, Phase, Signal};
pub use model::{Diverged, Model, Rectify, State};

/// A model and its own settings.
#[derive(Debug, Clone, Copy)]
pub enum ModelSpec {
    Feedback(feedback::Settings),
    Oja(oja::Oja),
}

impl ModelSpec {
    pub fn build(self, outputs: usize) -> Box<dyn Model> {
        match self {
            ModelSpec::Feedback(settings) => Box::new(feedback::Feedback::new(settings, outputs)),
            ModelSpec::Oja(model) => Box::new(model),
        }
    }
}
