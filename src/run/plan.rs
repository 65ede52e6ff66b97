//! All that a link fixes about a run, checked against its data.

use crate::data::{Library, Source};
use crate::link::{Key, Link, PARAMS};
use crate::{Error, Result, prose::grouped};
use hebblab_engine::lanes::Vector;
use hebblab_engine::models::feedback::{Knobs, Lateral, Rule, Settling, Wiring};
use std::sync::Arc;

/// The most inputs × outputs × sweeps, which keeps a single step to a few hundredths of a second.
const MOST_WORK: usize = 1 << 25;

#[derive(Debug)]
pub struct Plan {
    link: Link,
    source: Source,
    steps: u32,
    annealed: bool,
    /// The knobs, with the step from which they hold. The first holds from 0.
    stages: Vec<(u32, Knobs)>,
    pub(crate) seed: u32,
    pub(crate) wiring: Wiring,
}

impl Plan {
    /// Fails if the link's data is not in `library`, or does not suit its settings.
    pub fn new(link: Link, library: &Library) -> Result<Arc<Plan>> {
        let source = library.source(&link)?;
        let wiring = wiring(&link, source.shape().values());
        if wiring.work() > MOST_WORK {
            let [work, most] = [wiring.work(), MOST_WORK].map(|work| grouped(work as u64));
            return Err(Error::Conflict(format!(
                "Inputs × outputs × settle is {work}; at most {most} is allowed."
            )));
        }
        let value = |key| link.number(key) as f32;
        let mut knobs = Knobs {
            tau: value(Key::Tau),
            rule: Rule { eps: value(Key::Eps), p: value(Key::P) },
            rate: value(Key::Rate),
        };
        let mut stages = vec![(0, knobs)];
        for change in link.changes() {
            *match change.key {
                Key::Tau => &mut knobs.tau,
                Key::Eps => &mut knobs.rule.eps,
                Key::P => &mut knobs.rule.p,
                _ => &mut knobs.rate,
            } = change.value as f32;
            stages.push((change.step, knobs));
        }
        let [steps, seed] = [Key::Steps, Key::Seed].map(|key| link.number(key) as u32);
        Ok(Arc::new(Plan {
            annealed: link.get(Key::Anneal) == "linear",
            link,
            source,
            steps,
            stages,
            seed,
            wiring,
        }))
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The knobs for step t, counted from 0.
    pub(crate) fn knobs_at(&self, t: u32) -> Knobs {
        self.stages[self.stages.partition_point(|&(from, _)| from <= t) - 1].1
    }

    /// The first step after t at which the knobs change, or else the end.
    pub(crate) fn stage_end(&self, t: u32) -> u32 {
        self.stages.iter().map(|&(from, _)| from).find(|&from| from > t).unwrap_or(self.steps)
    }

    /// ηₜ = η·(1 − t/T) when annealed.
    #[inline(always)]
    pub(crate) fn rate_at(&self, knobs: &Knobs, t: u32) -> f32 {
        if self.annealed {
            knobs.rate * (f64::from(self.steps - t) / f64::from(self.steps)) as f32
        } else {
            knobs.rate
        }
    }

    /// How many passes round the loop fit in `work` passes over a weight; at least one.
    pub(crate) fn passes_within(&self, work: usize) -> usize {
        // Drawing an input and the work on the ring cost about this much, however small the network.
        const OVERHEAD: usize = 500;
        (work / (self.wiring.work() + OVERHEAD)).max(1)
    }

    /// Why a key has no effect on this run, if it has none.
    pub fn why_unused(&self, key: Key) -> Option<String> {
        let is_still = matches!(&self.source, Source::Video(patches) if patches.footage.frames() == 1);
        key.why_unused(&self.link).or_else(|| match key {
            Key::Pan if !is_still => Some("with a real video".into()),
            Key::Frames if is_still => Some("with a photograph".into()),
            _ => None,
        })
    }

    /// A sentence for each key that the link gives in vain.
    pub fn notices(&self) -> Vec<String> {
        let changes = self.link.changes();
        let is_given = |key| self.link.given(key).is_some() || changes.iter().any(|change| change.key == key);
        let given = PARAMS.iter().filter(|param| is_given(param.key));
        given
            .filter_map(|param| {
                Some(format!("{} has no effect {}.", param.name, self.why_unused(param.key)?))
            })
            .collect()
    }
}

fn wiring(link: &Link, inputs: usize) -> Wiring {
    let outputs = link.number(Key::Outputs) as usize;
    let rectifies = |what| [what, "both"].contains(&link.get(Key::Rectify).as_str());
    let sigma = link.number(Key::Noise) as f32;
    let graded = link.get(Key::Grading) == "graded";
    let sigma_of = |i: usize| if graded { sigma * (i + 1) as f32 / outputs as f32 } else { sigma };
    let sweeps = link.number(Key::Settle) as usize;
    Wiring {
        inputs,
        outputs,
        rectify_weights: rectifies("weights"),
        rectify_outputs: rectifies("outputs"),
        lateral: Lateral::new(outputs, link.get(Key::Matrix) == "full", link.number(Key::B) as f32),
        noise: (sigma > 0.0).then(|| Vector::from_fn(outputs, sigma_of)),
        settling: (sweeps > 0).then(|| Settling { sweeps, sparsity: link.number(Key::Sparsity) as f32 }),
    }
}
