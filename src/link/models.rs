//! A row for each model: its word, its keys, its defaults, and how they resolve to its settings.

use super::choice::{Choice, words_of};
use super::{Family, Key, Link};
use hebblab_engine::models::{ModelSpec, feedback, oja::Oja, rings::Chain};

pub(super) const WORDS: [&str; MODELS.len()] = words_of(MODELS);

pub(super) const MODELS: &[Choice<ModelSpec>] = &[
    Choice {
        word: "feedback",
        title: "Negative feedback (the paper)",
        about: "Corchado and Fyfe’s network learns from what its outputs leave unexplained.",
        keys: &[
            Key::Tau,
            Key::Eps,
            Key::P,
            Key::Matrix,
            Key::B,
            Key::Rectify,
            Key::Noise,
            Key::Grading,
            Key::Settle,
            Key::Sparsity,
            Key::Activation,
            Key::Relax,
            Key::Rings,
        ],
        defaults: &[],
        resolve: feedback,
    },
    Choice {
        word: "oja",
        title: "Oja’s rule",
        about: "Hebb’s rule with a decay that holds the weights at unit length (Oja, 1982).",
        keys: &[Key::Rectify],
        defaults: &[
            (Key::Outputs, "1"),
            (Key::Rectify, "none"),
            (Key::Tau, "0"),
            (Key::Eps, "0"),
            (Key::P, "2"),
            (Key::Controls, "rate,outputs,init"),
        ],
        resolve: |link| ModelSpec::Oja(Oja { rectify: link.word(Key::Rectify) }),
    },
];

fn feedback(link: &Link) -> ModelSpec {
    let settling = feedback::Settling { sweeps: link.whole(Key::Settle), sparsity: link.real(Key::Sparsity) };
    let settings = feedback::Settings {
        relax: link.whole(Key::Relax),
        activation: link.word(Key::Activation),
        rectify: link.word(Key::Rectify),
        matrix: link.word(Key::Matrix),
        b: link.real(Key::B),
        noise: link.real(Key::Noise),
        grading: link.word(Key::Grading),
        settling: (settling.sweeps > 0).then_some(settling),
    };
    match link.whole(Key::Rings) {
        1 => ModelSpec::Feedback(settings),
        rings => ModelSpec::Rings(settings, Chain { rings, clips: link.family() == Family::Bars }),
    }
}
