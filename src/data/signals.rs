//! Three signals, heard only as three mixtures. Links depend on every number here.

use super::table::{Role, Sheet};
use crate::spec::Signals;
use hebblab_engine::random::{Random, Stream};
use std::f64::consts::TAU;

const SAMPLES: usize = 4000;
const MIXING: [[f64; 3]; 3] = [[1.0, 0.8, 0.6], [0.5, -1.0, 0.9], [0.9, 0.6, -1.0]];

pub(super) fn sheet(signals: Signals) -> Sheet {
    let mut random = Random::new(0, Stream::Pool);
    let mut exponential = || -libm::log(1.0 - f64::from(random.unit()));
    // The periods share no factor, so every combination of phases comes up.
    let mut at = |t: usize| match signals {
        Signals::Waves => [
            libm::sin(TAU * t as f64 / 37.0),
            if t % 58 < 29 { 0.7 } else { -0.7 },
            (t % 23) as f64 / 9.0 - 11.0 / 9.0,
        ],
        Signals::Laplace => [(); 3].map(|()| exponential() - exponential()),
    };
    let hidden: Vec<[f64; 3]> = (0..SAMPLES).map(&mut at).collect();
    let names = match signals {
        Signals::Waves => ["sine", "square wave", "sawtooth"],
        Signals::Laplace => ["first noise", "second noise", "third noise"],
    };
    let mixed = |[a, b, c]: [f64; 3]| hidden.iter().map(|[x, y, z]| a * x + b * y + c * z).collect();
    let mixtures = (0..3).map(|k| (format!("mixture {}", k + 1), Role::Measurement, mixed(MIXING[k])));
    let truths = (0..3).map(|k| (names[k].into(), Role::Hidden, hidden.iter().map(|row| row[k]).collect()));
    Sheet::generated(mixtures.chain(truths))
}
