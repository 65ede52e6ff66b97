//! Verdicts and measures that follow from what a model is meant to learn, whatever its data.

use super::{Learner, Outcome, Reading};
use crate::data::Source;
use crate::numeric::dot;
use crate::prose::{count, rough};
use hebblab_engine::lanes::Vector;
use hebblab_engine::models::Goal;
use hebblab_engine::random::{Random, Stream};

/// A ring is called in order if no more than this share of the inputs is tangled.
const IN_ORDER: f64 = 0.02;
/// A ring must fold to fill a cloud that is no loop, and is called tangled only from this share up.
const TANGLED: f64 = 0.5;
/// An output is called selective from this selectivity up.
const SELECTIVE: f64 = 0.9;

/// Adds to a source's reading. `longest` is the length of the longest output's weights.
pub fn judge(source: &Source, learner: &Learner, longest: f64, reading: &mut Reading) {
    match learner.goal {
        // Weights that have yet to pass the bounded rules' length have shown nothing.
        Goal::Growth if longest > 2.0 => {
            let direction = if matches!(source, Source::Table(_)) {
                format!(": {}", reading.verdict)
            } else {
                String::new()
            };
            reading.verdict =
                format!("The weights grow without bound, to a length of {}{direction}", rough(longest));
            reading.outcome = Outcome::Unbounded;
            reading.caution = Some("That is the lesson of Hebb’s rule: a larger weight gives a larger output, which makes the weight larger still.".into());
        }
        Goal::Competition => {
            let weights = learner.w.row(0);
            let [won, lost] =
                [|w: &&f32| **w > 0.95, |w: &&f32| **w < 0.05].map(|is| weights.iter().filter(is).count());
            reading.verdict =
                format!("Of {}, {won} at the top and {lost} at the bottom", count(weights.len(), "weight"));
            reading.caution = None;
        }
        Goal::Selectivity => {
            let patterns = source.patterns();
            let answers: Vec<f64> = patterns.iter().map(|(_, x)| dot(learner.w.row(0), x)).collect();
            let Some(best) = (0..answers.len()).reduce(|a, b| if answers[b] > answers[a] { b } else { a })
            else {
                return;
            };
            let others =
                (0..answers.len()).filter(|&k| k != best).map(|k| answers[k].abs()).fold(0.0, f64::max);
            let selectivity = if answers[best] > 0.0 { (1.0 - others / answers[best]).max(0.0) } else { 0.0 };
            let state = if selectivity >= SELECTIVE { "Selective" } else { "Not selective" };
            reading.verdict = format!(
                "{state}: output 1 answers {:.2} to {}, and at most {others:.2} to any other",
                answers[best], patterns[best].0
            );
            reading.values.push(("selectivity", Some(selectivity)));
        }
        Goal::Map => {
            let Some(tangle) = tangle(source, learner) else { return };
            let state = match tangle {
                ..=IN_ORDER => "in order",
                ..TANGLED => "folded",
                _ => "tangled",
            };
            reading.verdict = format!(
                "The ring is {state}: for {:.0}% of inputs, the two nearest outputs are not neighbours",
                100.0 * tangle
            );
            reading.values.push(("tangle", Some(tangle)));
            reading.caution = None;
        }
        _ => {}
    }
}

/// The topographic error: the share of test inputs whose two nearest outputs are not next to each other.
fn tangle(source: &Source, learner: &Learner) -> Option<f64> {
    let (m, n) = (learner.w.height(), learner.w.width());
    let (mut x, mut random) = (Vector::zeros(n), Random::new(0, Stream::Probe));
    let (tests, mut tangled) = ((200_000 / (m * n)).clamp(10, 200), 0);
    for _ in 0..tests {
        source.draw(&mut random, &mut x);
        let distances = (learner.respond)(x.values())?.a;
        let nearest = |but: usize| {
            (0..m)
                .filter(|&i| i != but)
                .min_by(|&a, &b| distances.values()[a].total_cmp(&distances.values()[b]))
        };
        let first = nearest(m)?;
        tangled += usize::from(![1, m - 1].contains(&first.abs_diff(nearest(first)?)));
    }
    Some(tangled as f64 / tests as f64)
}
