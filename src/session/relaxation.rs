//! The lateral step alone, repeated from a small random start until it finds a mode (Eqs. 5 to 8).

use super::Session;
use crate::prose::count;
use crate::run::Floats;
use hebblab_engine::lanes::Vector;
use hebblab_engine::models::ModelSpec;
use hebblab_engine::models::feedback::{Lateral, LateralMatrix};
use hebblab_engine::random::{Random, Stream};
use serde::Serialize;

const STEPS: usize = 100;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Relaxation {
    /// One ring's outputs at the start and after each step, for as long as they are finite.
    pub outputs: Vec<Floats>,
    /// ½·yᵀA y − bᵀy (Eq. 6), for each of those.
    pub energies: Vec<f64>,
    /// How it ends.
    pub words: String,
}

impl Session {
    /// With the run's own τ and b, and Eq. 9's matrix if `full`, or else Eq. 11's. `None` with no lateral step.
    pub fn relaxation(&self, full: bool) -> Option<Relaxation> {
        let (spec, tau) = (&self.run().plan().spec, self.run().knobs().tau);
        let (ModelSpec::Feedback(settings) | ModelSpec::Rings(settings, _)) = spec.model else { return None };
        settings.settling.is_none().then_some(())?;
        let (m, b) = (spec.outputs / spec.model.rings(), settings.b);
        let lateral = Lateral::new(m, if full { LateralMatrix::Full } else { LateralMatrix::Simplified }, b);
        let matrix = lateral.matrix();
        let energy = |y: &[f32]| -> f64 {
            let term = |(row, &own): (&[f32], &f32)| {
                f64::from(own) * (crate::numeric::dot(row, y) / 2.0 - f64::from(b))
            };
            matrix.chunks(m).zip(y).map(term).sum()
        };
        let (mut y, mut random) = (Vector::zeros(m), Random::new(spec.seed, Stream::Probe));
        y.values_mut().fill_with(|| 0.1 * random.unit());
        let (mut outputs, mut energies) = (Vec::new(), Vec::new());
        while outputs.len() <= STEPS && y.values().iter().all(|y| *y < 1e30) {
            outputs.push(Floats::from(&y));
            energies.push(energy(y.values()));
            lateral.step(tau, &mut y.lanes);
            y.values_mut().iter_mut().for_each(|y| *y = y.max(0.0));
        }
        let words = ending(&outputs[outputs.len() - 1].0, &energies, tau);
        Some(Relaxation { outputs, energies, words })
    }
}

fn ending(y: &[f32], energies: &[f64], tau: f32) -> String {
    let (last, before) = (energies[energies.len() - 1], energies[energies.len().saturating_sub(2)]);
    let top = y.iter().copied().fold(0.0, f32::max);
    let is_on = |i: usize| y[i % y.len()] > top / 1000.0;
    let (on, bumps) = (
        (0..y.len()).filter(|&i| is_on(i)).count(),
        (0..y.len()).filter(|&i| !is_on(i) && is_on(i + 1)).count(),
    );
    let energy = format!("{last:.1}").replace('-', "−");
    match () {
        _ if tau == 0.0 => "At τ = 0 nothing moves.".into(),
        _ if top > 1e3 => {
            "The outputs grow without bound, so this finds no mode. The paper’s network takes only one step."
                .into()
        }
        _ if (last - before).abs() > 1e-4 * last.abs() => {
            format!("After {STEPS} steps it has yet to settle, at an energy of {energy}.")
        }
        _ if bumps == 1 => format!(
            "It settles into one bump of {}, at an energy of {energy}.",
            count(on, "neighbouring output")
        ),
        _ => format!("It settles with {} active, at an energy of {energy}.", count(on, "output")),
    }
}
