//! The step with fixed sizes must give the general step's bits, and overflow where it does.

use hebblab_engine::activity::Activity;
use hebblab_engine::inputs::Bars;
use hebblab_engine::lanes::Matrix;
use hebblab_engine::models::feedback::{Activation, Feedback, Grading, LateralMatrix, Settings};
use hebblab_engine::models::{Diverged, ModelSpec, Network, Rectify, State};
use hebblab_engine::random::{Random, Stream};
use hebblab_engine::rule::Rule;
use hebblab_engine::schedule::{Knobs, Schedule};

fn trained(
    mut network: Box<dyn Network>,
    outputs: usize,
    knobs: Knobs,
    seed: u32,
) -> Result<Vec<u32>, Diverged> {
    let (mut w, mut noise) = (Matrix::zeros(outputs, 64), Random::new(seed, Stream::Weights));
    (0..outputs).for_each(|i| w.row_mut(i).fill_with(|| 0.05 * noise.unit()));
    let mut state =
        State { w, now: Activity::new(64, outputs), inputs: Random::new(seed, Stream::Inputs), noise };
    let bars = Bars::new((0..8).map(|row| row..row + 1).collect(), [0.125; 2]);
    let schedule = Schedule { steps: 300, annealed: true, stages: vec![(0, knobs)] };
    for (from, to) in [(0, 1), (1, 38), (38, 300)] {
        network.train(&mut state, &bars, &schedule.stretch(from, to))?;
    }
    Ok(state.w.to_vec().iter().chain(state.now.e.values()).map(|value| value.to_bits()).collect())
}

#[test]
fn fixed_sizes_change_no_bit_and_no_overflow() {
    let (mut random, mut overflows) = (Random::new(1, Stream::Probe), 0);
    for seed in 0..600 {
        let mut any = |values: &[f32]| values[random.below(values.len())];
        let settings = Settings {
            rectify: Rectify { weights: true, outputs: true },
            matrix: [LateralMatrix::Simplified, LateralMatrix::Full][seed as usize % 2],
            b: any(&[1.0, 0.0, -1.0, 100.0]),
            relax: 1,
            activation: Activation::Linear,
            noise: 0.0,
            grading: Grading::Flat,
            settling: None,
        };
        let rule = Rule { eps: any(&[0.0, 0.05, 0.5]), p: any(&[1.0, 2.0, 2.5, 3.0, 4.0, 30.0]) };
        let knobs = Knobs { tau: any(&[0.0, 0.2, 0.7, 10.0]), rule, rate: any(&[0.01, 1.0, 1e3, 1e9, 1e20]) };
        let outputs = [16, 20, 24][seed as usize % 3];
        let fixed = ModelSpec::Feedback(settings).build(64, outputs);
        assert!(format!("{fixed:?}").starts_with("Fixed"));
        let general = trained(Box::new(Feedback::new(settings, outputs)), outputs, knobs, seed);
        assert!(trained(fixed, outputs, knobs, seed) == general, "{settings:?} {knobs:?}");
        overflows += usize::from(general.is_err());
    }
    assert!((50..550).contains(&overflows), "{overflows} overflows");
}
