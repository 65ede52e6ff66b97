//! Which bars the outputs have found.

use super::{Codes, Outcome, Reading, Role};
use hebblab_engine::inputs::Bars;
use hebblab_engine::lanes::Matrix;

pub const MEASURES: &[&str] =
    &["horizontal", "vertical", "duplicates", "mixed", "silent", "turns", "represented"];

/// An output codes a bar if their cosine is above this.
const LEAST_COSINE: f64 = 0.85;

/// One output's weights on one bar.
#[derive(Clone, Copy)]
struct OnBar {
    sum: f64,
    least: f32,
    pixels: f64,
}

impl OnBar {
    const NONE: OnBar = OnBar { sum: 0.0, least: f32::INFINITY, pixels: 0.0 };

    fn and(self, other: OnBar) -> OnBar {
        OnBar {
            sum: self.sum + other.sum,
            least: self.least.min(other.least),
            pixels: self.pixels + other.pixels,
        }
    }

    fn mean(self) -> f64 {
        self.sum / self.pixels
    }
}

/// Every bar is a band of whole rows or columns, so one pass over the weights serves them all.
fn on_bars(bars: &Bars, weights: &[f32]) -> Vec<OnBar> {
    let (mut rows, mut columns) = (Vec::new(), vec![OnBar::NONE; bars.side]);
    for row in weights.chunks(bars.side) {
        let pixels = row.iter().map(|&w| OnBar { sum: w.into(), least: w, pixels: 1.0 });
        rows.push(pixels.clone().fold(OnBar::NONE, OnBar::and));
        columns.iter_mut().zip(pixels).for_each(|(column, pixel)| *column = column.and(pixel));
    }
    let band = |lines: &[OnBar]| lines.iter().copied().fold(OnBar::NONE, OnBar::and);
    [&rows, &columns]
        .iter()
        .flat_map(|lines| bars.bands.iter().map(|span| band(&lines[span.clone()])))
        .collect()
}

fn best(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

fn by_cosine(on: &[OnBar], length: f64) -> Option<usize> {
    let (bar, cosine) = best(on.iter().map(|bar| bar.sum / (length * bar.pixels.sqrt())));
    (cosine > LEAST_COSINE).then_some(bar)
}

/// Spratling's criterion (JMLR 7, 2006): the mean weight on the bar is over `margin` times that on
/// every other bar, and the least weight on the bar is above the mean over all pixels.
fn by_spratling(on: &[OnBar], weights: &[f32], margin: f64) -> Option<usize> {
    let (bar, mean) = best(on.iter().map(|bar| bar.mean()));
    let overall = weights.iter().map(|&w| f64::from(w)).sum::<f64>() / weights.len() as f64;
    let stands_out = on.iter().enumerate().all(|(other, on)| other == bar || mean > margin * on.mean());
    (stands_out && f64::from(on[bar].least) > overall).then_some(bar)
}

pub fn read(bars: &Bars, w: &Matrix, heard: &[Option<f64>]) -> Reading {
    let n = bars.bands.len();
    let (mut found, mut represented) = (vec![false; 2 * n], vec![false; 2 * n]);
    let mut roles = Vec::new();
    for (weights, length) in w.rows().zip(heard) {
        let on = on_bars(bars, weights);
        let spratling = by_spratling(&on, weights, if bars.are_thin() { 2.0 } else { 1.5 });
        if let Some(bar) = spratling {
            represented[bar] = true;
        }
        // The cosine gives false hits where bars overlap or differ in size.
        roles.push(
            match length.map(|length| if bars.are_thin() { by_cosine(&on, length) } else { spratling }) {
                None => Role::silent(),
                Some(None) => Role::new(Codes::Mixed, "mixed"),
                Some(Some(bar)) => {
                    let is_repeat = std::mem::replace(&mut found[bar], true);
                    let (codes, line) =
                        if bar < n { (Codes::Horizontal, "row") } else { (Codes::Vertical, "col") };
                    let role = Role::new(codes, format!("{line} {}", bar % n + 1));
                    if is_repeat {
                        Role { label: role.label + " again", short: role.short + "′", ..role }
                    } else {
                        role
                    }
                }
            },
        );
    }

    let how_many = |flags: &[bool]| flags.iter().filter(|&&flag| flag).count();
    let with = |codes| roles.iter().filter(|role| role.codes == codes).count();
    let (h, v) = (how_many(&found[..n]), how_many(&found[n..]));
    // Changes of orientation round the ring, among the outputs that code a bar.
    let ring: Vec<Codes> = roles
        .iter()
        .map(|role| role.codes)
        .filter(|codes| matches!(codes, Codes::Horizontal | Codes::Vertical))
        .collect();
    let turns = (0..ring.len()).filter(|&i| ring[i] != ring[(i + 1) % ring.len()]).count();

    let (outcome, verdict) = match (h, v) {
        _ if h + v == 2 * n => (Outcome::All, format!("All {} bars, in both orientations", 2 * n)),
        (_, 0) if h == n => (Outcome::Horizontal, format!("All {n} horizontal bars, no vertical ones")),
        (0, _) if v == n => (Outcome::Vertical, format!("All {n} vertical bars, no horizontal ones")),
        (0, 0) => (Outcome::Partial, "No bars found".into()),
        _ => (Outcome::Partial, format!("{h} of {n} horizontal bars and {v} of {n} vertical")),
    };
    let caution =
        (matches!(outcome, Outcome::Horizontal | Outcome::Vertical) && w.height() < 2 * n).then(|| {
            format!(
                "{} outputs have no room for all {} bars, so this is no evidence of suppression.",
                w.height(),
                2 * n
            )
        });
    let values =
        [h, v, ring.len() - h - v, with(Codes::Mixed), with(Codes::Silent), turns, how_many(&represented)];
    Reading { outcome, verdict, caution, values: values.map(|value| Some(value as f64)).into(), roles }
}
