//! How local the filters are in space and time, and how well the ring orders them (§7).

use super::{Codes, Outcome, Reading, Role};
use crate::data::patches::Patches;
use crate::numeric::{dot, median};
use crate::prose::count;
use hebblab_engine::lanes::Matrix;

pub const MEASURES: &[&str] = &["support", "duration", "disorder", "silent"];

pub fn read(patches: &Patches, w: &Matrix, heard: &[Option<f64>]) -> Reading {
    let (mut roles, mut supports, mut durations, mut centres) = (vec![], vec![], vec![], vec![]);
    for (weights, length) in w.rows().zip(heard) {
        let Some(energy) = length.map(|length| length * length) else {
            roles.push(Role::silent());
            continue;
        };
        // support = (Σw²)²/(N·Σw⁴)
        let shares = weights.iter().map(|&w| f64::from(w) * f64::from(w) / energy);
        supports.push(1.0 / (weights.len() as f64 * shares.map(|share| share * share).sum::<f64>()));
        // duration = (ΣE)²/ΣE², over the slices' energies E
        let slices: Vec<f64> =
            weights.chunks(patches.side * patches.side).map(|slice| dot(slice, slice) / energy).collect();
        durations.push(1.0 / dot(&slices, &slices));
        let centre: f64 = slices.iter().zip(1..).map(|(share, frame)| share * f64::from(frame)).sum();
        centres.push(centre);
        roles.push(Role { energy: Some(slices), ..role(patches, roles.len() + 1, centre) });
    }
    let (support, duration, disorder) = (median(&supports), median(&durations), disorder(&centres));
    let verdict = match support.zip(duration) {
        Some((support, _)) if patches.depth == 1 => {
            format!(
                "{} from the {}, support {support:.2}",
                count(centres.len(), "filter"),
                patches.footage.noun()
            )
        }
        Some((support, duration)) => {
            let order = disorder.map_or_else(String::new, |disorder| format!(", disorder {disorder:.2}"));
            let slices = if patches.footage.is_picture() { "views of the picture" } else { "frames" };
            format!("Support {support:.2}, duration {duration:.1} of {} {slices}{order}", patches.depth)
        }
        None => "No filters".into(),
    };
    let caution = if 2 * centres.len() < w.height() { why_silent(patches) } else { explanation(patches) };
    let values = vec![
        ("support", support),
        ("duration", duration),
        ("disorder", disorder),
        ("silent", Some((w.height() - centres.len()) as f64)),
    ];
    Reading { outcome: Outcome::Learned, verdict, caution: Some(caution), values, roles, rings: Vec::new() }
}

/// A filter is labelled by its centre in time, or by its number where inputs have no time.
fn role(patches: &Patches, number: usize, centre: f64) -> Role {
    if patches.depth > 1 {
        return Role::new(Codes::Feature, format!("{} {centre:.1}", patches.slice_noun()));
    }
    let short = format!("filter {number}");
    Role { label: format!("{} {short}", patches.footage.noun()), ..Role::new(Codes::Feature, short) }
}

fn why_silent(patches: &Patches) -> String {
    let noun = patches.footage.noun();
    if patches.is_dark() {
        format!(
            "Most outputs are silent. Rectified outputs and weights learn only from pixels lighter than mid-grey, \
             and most of this {noun} is darker. Try pixels=centred."
        )
    } else {
        format!(
            "Most outputs are silent. Lateral connections can let a few take the whole {noun}, so if τ is above 0, \
             try tau=0."
        )
    }
}

fn explanation(patches: &Patches) -> String {
    let support =
        "Support is the share of the input that a filter covers (about 1/M if they merely divide it up)";
    if patches.depth == 1 {
        return format!("{support}.");
    }
    format!(
        "{support}, and duration is how many {}s it spans; its label is the middle one. Disorder is near 1 for a \
         shuffled ring, and lower when neighbours follow each other in time.",
        patches.slice_noun()
    )
}

/// The mean gap in time between ring neighbours, over the mean gap between all distinct pairs.
fn disorder(centres: &[f64]) -> Option<f64> {
    let m = centres.len();
    let neighbours: f64 = (0..m).map(|i| (centres[i] - centres[(i + 1) % m]).abs()).sum();
    let pairs: f64 = centres.iter().flat_map(|a| centres.iter().map(move |b| (a - b).abs())).sum();
    (m >= 3 && pairs > 1e-9).then(|| neighbours * (m - 1) as f64 / pairs)
}
