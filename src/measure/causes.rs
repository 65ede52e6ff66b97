//! Which cause, if any, an output's weights stand for.

use hebblab_engine::inputs::Bars;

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

    fn of(weight: f32) -> OnBar {
        OnBar { sum: weight.into(), least: weight, pixels: 1.0 }
    }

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
/// Any other causes follow, pixel by pixel.
fn on_bars(bars: &Bars, weights: &[f32]) -> Vec<OnBar> {
    let (mut rows, mut columns) = (Vec::new(), vec![OnBar::NONE; bars.side]);
    for row in weights.chunks(bars.side) {
        let pixels = row.iter().map(|&w| OnBar::of(w));
        rows.push(pixels.clone().fold(OnBar::NONE, OnBar::and));
        columns.iter_mut().zip(pixels).for_each(|(column, pixel)| *column = column.and(pixel));
    }
    let band = |lines: &[OnBar]| lines.iter().copied().fold(OnBar::NONE, OnBar::and);
    let bands = [&rows, &columns]
        .into_iter()
        .flat_map(|lines| bars.bands.iter().map(|span| band(&lines[span.clone()])));
    let other =
        |cause| bars.pixels(cause).map(|pixel| OnBar::of(weights[pixel])).fold(OnBar::NONE, OnBar::and);
    bands.chain((2 * bars.bands.len()..bars.count()).map(other)).collect()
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

/// The cause that these weights code, and the one that they represent by Spratling's criterion.
pub fn identify(bars: &Bars, weights: &[f32], length: f64) -> [Option<usize>; 2] {
    let (on, are_wide) = (on_bars(bars, weights), !bars.bands.is_empty() && !bars.are_thin());
    let spratling = by_spratling(&on, weights, if are_wide { 1.5 } else { 2.0 });
    // The cosine gives false hits where bars overlap or differ in size.
    [if are_wide { spratling } else { by_cosine(&on, length) }, spratling]
}

/// Whether no two of the causes overlap, and no other could be added: §5.3's maximum non-interfering basis.
pub fn is_a_basis(bars: &Bars, kept: &[usize]) -> bool {
    let clashes = |cause: usize| kept.iter().any(|&other| other != cause && bars.overlap(cause, other));
    (0..bars.count()).all(|cause| clashes(cause) != kept.contains(&cause))
}
