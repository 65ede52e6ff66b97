//! The bars problem: each input is a random union of horizontal and vertical bars.

use super::Inputs;
use crate::lanes::Vector;
use crate::random::{Random, Stream};
use std::ops::Range;
use wide::f32x4;

/// A bit for each bar: first the horizontal ones, then the vertical.
type Chosen = u128;

/// A bar's chance is a whole number of parts in this many.
const CHANCES: f64 = 65536.0;

/// The four pixels that each nibble of a bitmap stands for.
static NIBBLES: [f32x4; 16] = {
    let mut table = [f32x4::ZERO; 16];
    let mut n = 0;
    while n < 16 {
        table[n] =
            f32x4::from_array([(n & 1) as f32, (n >> 1 & 1) as f32, (n >> 2 & 1) as f32, (n >> 3) as f32]);
        n += 1;
    }
    table
};

#[derive(Debug)]
pub struct Bars {
    pub side: usize,
    /// The rows that each horizontal bar covers, which are also the columns of each vertical one.
    pub bands: Vec<Range<usize>>,
    /// Each bar's chance, four bars to a random word.
    chances: Vec<[u32; 4]>,
    /// For each 64 pixels, every bar's share of them.
    bitmaps: Vec<u64>,
    pool: Vec<Chosen>,
}

impl Bars {
    /// `chances` are a horizontal bar's and a vertical bar's. At most 64 bands.
    pub fn new(bands: Vec<Range<usize>>, chances: [f64; 2]) -> Bars {
        let (side, count) = (bands[bands.len() - 1].end, 2 * bands.len());
        let chance =
            |bar: usize| chances.get(bar / bands.len()).map_or(0, |chance| (chance * CHANCES).round() as u32);
        let chances =
            (0..count.div_ceil(4)).map(|word| std::array::from_fn(|k| chance(4 * word + k))).collect();

        let mut bars = Bars { side, bands, chances, bitmaps: vec![], pool: vec![] };
        let mut bitmaps = vec![0; (side * side).div_ceil(64) * count];
        for bar in 0..count {
            bars.pixels(bar).for_each(|pixel| bitmaps[pixel / 64 * count + bar] |= 1 << (pixel % 64));
        }
        bars.bitmaps = bitmaps;
        bars
    }

    /// Draws only from this many fixed images; with 0, always afresh.
    pub fn with_pool(mut self, images: usize, seed: u32) -> Bars {
        let mut random = Random::new(seed, Stream::Pool);
        self.pool = (0..images).map(|_| self.choose(&mut random)).collect();
        self
    }

    /// Whether every bar is one pixel wide.
    pub fn are_thin(&self) -> bool {
        self.bands.len() == self.side
    }

    /// How many bars there are, in both orientations.
    pub fn count(&self) -> usize {
        2 * self.bands.len()
    }

    /// The row-major pixels of one bar.
    pub fn pixels(&self, bar: usize) -> impl Iterator<Item = usize> + use<> {
        let (side, horizontal) = (self.side, bar < self.bands.len());
        self.bands[bar % self.bands.len()].clone().flat_map(move |line| {
            (0..side).map(move |k| if horizontal { line * side + k } else { k * side + line })
        })
    }

    #[inline(always)]
    fn choose(&self, random: &mut Random) -> Chosen {
        self.chances.iter().rev().fold(0, |chosen, chances| {
            let word = random.word();
            let is_on = |k: usize| u32::from(u32::from((word >> (16 * k)) as u16) < chances[k]) << k;
            chosen << 4 | Chosen::from(is_on(0) | is_on(1) | is_on(2) | is_on(3))
        })
    }

    #[inline(never)]
    pub fn draw(&self, random: &mut Random, x: &mut Vector) {
        let chosen =
            if self.pool.is_empty() { self.choose(random) } else { self.pool[random.below(self.pool.len())] };
        for (pixels, bitmaps) in x.lanes.chunks_mut(16).zip(self.bitmaps.chunks_exact(self.count())) {
            let mut covered = 0;
            for (bitmaps, mut bits) in bitmaps.chunks(64).zip([chosen as u64, (chosen >> 64) as u64]) {
                while bits != 0 {
                    covered |= bitmaps[bits.trailing_zeros() as usize];
                    bits &= bits - 1;
                }
            }
            for four in pixels {
                *four = NIBBLES[covered as usize & 15];
                covered >>= 4;
            }
        }
    }
}

impl Inputs for Bars {
    fn draw(&self, random: &mut Random, x: &mut Vector) {
        Bars::draw(self, random, x);
    }
}
