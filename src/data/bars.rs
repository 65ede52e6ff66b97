//! The three patterns of bars that a link can name.

use crate::link::{Key, Link};
use hebblab_engine::inputs::Bars;

pub fn from_link(link: &Link) -> Bars {
    let thin = |count: usize| (0..count).map(|i| i..i + 1);
    let (bands, chances) = match link.get(Key::Pattern).as_str() {
        "double" => ((0..8).map(|i| i..i + 2).collect(), [1.0 / 8.0; 2]),
        "unequal" => (thin(7).chain(std::iter::once(7..16)).collect(), [1.0 / 8.0, 1.0 / 32.0]),
        _ => (thin(link.number(Key::Size) as usize).collect(), [link.number(Key::Prob); 2]),
    };
    Bars::new(bands, chances).with_pool(link.number(Key::Pool) as usize, link.number(Key::Seed) as u32)
}
