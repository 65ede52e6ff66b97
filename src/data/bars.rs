//! The patterns of bars that a link can name.

use crate::spec::{BarsSpec, Pattern};
use hebblab_engine::inputs::Bars;

pub(super) fn build(spec: &BarsSpec, seed: u32) -> Bars {
    let thin = |count: usize| (0..count).map(|i| i..i + 1);
    let (bands, chances) = match spec.pattern {
        Pattern::Standard => (thin(spec.size).collect(), [spec.prob; 2]),
        Pattern::Double => ((0..8).map(|i| i..i + 2).collect(), [1.0 / 8.0; 2]),
        Pattern::Unequal => (thin(7).chain(std::iter::once(7..16)).collect(), [1.0 / 8.0, 1.0 / 32.0]),
    };
    Bars::new(bands, chances).with_pool(spec.pool, seed)
}
