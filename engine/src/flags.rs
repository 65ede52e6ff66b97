//! A set of outputs, held as a bit for each.

use crate::activity::MOST_OUTPUTS;
use crate::lanes::{Lanes, Vector};
use wide::f32x4;

#[derive(Debug, Clone, Copy)]
pub struct Flags {
    words: [u64; MOST_OUTPUTS / 64],
    outputs: usize,
}

impl Flags {
    /// The outputs whose values pass a test, which is given each lane group's place and values.
    /// It has no branch, since which of them pass is unpredictable.
    #[inline(always)]
    pub fn of(values: &Vector<impl Lanes>, test: impl Fn(usize, f32x4) -> f32x4) -> Flags {
        let outputs = values.values().len();
        let word = |n: usize| {
            let groups = values.lanes.iter().enumerate().skip(16 * n).take(16);
            let word = groups.rfold(0, |word, (k, &four)| word << 4 | u64::from(test(k, four).to_bitmask()));
            word & !u64::MAX.unbounded_shl(outputs.saturating_sub(64 * n) as u32)
        };
        Flags { words: [word(0), word(1), word(2), word(3)], outputs }
    }

    /// The outputs that are not zero.
    #[inline(always)]
    pub fn firing(y: &Vector<impl Lanes>) -> Flags {
        Flags::of(y, |_, y| y.simd_ne(f32x4::ZERO))
    }
}

impl IntoIterator for Flags {
    type Item = usize;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        Members { flags: self, first: 0 }
    }
}

/// A set's outputs, in order.
#[derive(Clone)]
pub struct Members {
    /// Those still to come. Its words move down as they are used up.
    flags: Flags,
    first: usize,
}

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let Flags { words, outputs } = &mut self.flags;
        while words[0] == 0 {
            self.first += 64;
            if self.first >= *outputs {
                return None;
            }
            *words = [words[1], words[2], words[3], 0];
        }
        let output = self.first + words[0].trailing_zeros() as usize;
        words[0] &= words[0] - 1;
        // Saying that it is within bounds can spare the compiler its checks.
        Some(output & (outputs.next_power_of_two() - 1))
    }
}

/// The places of a word's ones, in order.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let place = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(place)
    })
}
