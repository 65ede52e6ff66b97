//! The patterns of bars that a link can name.

use crate::shapes;
use crate::spec::{BarsSpec, Pattern};
use hebblab_engine::inputs::Bars;

pub(super) fn build(spec: &BarsSpec, seed: u32) -> Bars {
    let thin = |count: usize| (0..count).map(|i| i..i + 1);
    let side = spec.size;
    let biased =
        |[horizontal, vertical]: [f64; 2]| [horizontal * (1.0 + spec.bias), vertical * (1.0 - spec.bias)];
    let bars = match spec.pattern {
        Pattern::Standard => Bars::new(thin(side).collect(), biased([spec.prob; 2])),
        Pattern::Double => Bars::new((0..8).map(|i| i..i + 2).collect(), biased([1.0 / 8.0; 2])),
        Pattern::Unequal => {
            Bars::new(thin(7).chain(std::iter::once(7..16)).collect(), biased([1.0 / 8.0, 1.0 / 32.0]))
        }
        Pattern::Triple => Bars::with_others(
            side,
            thin(side).collect(),
            biased([spec.prob; 2]),
            &shapes::diagonals(side),
            spec.prob,
        ),
        Pattern::Own => Bars::with_others(side, Vec::new(), [0.0; 2], &spec.causes, spec.prob),
    };
    bars.with_pool(spec.pool, seed)
}

/// One cause as an input.
pub(crate) fn picture(bars: &Bars, cause: usize) -> Vec<f32> {
    let mut picture = vec![0.0; bars.side * bars.side];
    bars.pixels(cause).for_each(|pixel| picture[pixel] = 1.0);
    picture
}

/// As in "row 3".
pub(crate) fn name(bars: &Bars, cause: usize) -> String {
    match bars.bands.len() {
        0 => format!("cause {}", cause + 1),
        n => format!("{} {}", ["row", "col", "diag"][cause / n], cause % n + 1),
    }
}
