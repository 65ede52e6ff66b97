//! xᵠ on four lanes, from additions, multiplications and one division.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use wide::{f32x4, i32x4};

const MANTISSA_BITS: i32 = 23;

/// xᵠ for finite x ≥ 0 and q > 0, within about 1 part in 10⁵.
///
/// Results below 2⁻¹⁰⁰ are 0, which keeps slow denormals away; results from 2¹²⁷·⁵ up are +∞.
#[inline(always)]
pub fn power(x: f32x4, q: f32x4) -> f32x4 {
    let exponent = q * log2(x);
    let in_range = x.simd_ge(f32x4::splat(f32::MIN_POSITIVE)) & exponent.simd_gt(f32x4::splat(-100.0));
    exp2(exponent.fast_min(f32x4::splat(128.0)) & in_range) & in_range
}

/// With x = m·2ᵏ and m in [√½, √2): log₂x = k + 2·artanh(s)/ln 2, where s = (m − 1)/(m + 1).
#[inline(always)]
fn log2(x: f32x4) -> f32x4 {
    let bits: i32x4 = bytemuck::cast(x);
    let k = (bits - i32x4::splat(FRAC_1_SQRT_2.to_bits() as i32)) >> MANTISSA_BITS;
    let m: f32x4 = bytemuck::cast(bits - (k << MANTISSA_BITS));
    let s = (m - f32x4::ONE) / (m + f32x4::ONE);
    const C: f32 = 2.0 * LOG2_E;
    f32x4::from_i32x4(k) + s * polynomial(s * s, [C, C / 3.0, C / 5.0, C / 7.0])
}

/// With y = n + r and n whole: 2ʸ = 2ⁿ·exp(r·ln 2), by Taylor's series on |r| ≤ ½.
#[inline(always)]
fn exp2(y: f32x4) -> f32x4 {
    // Adding 1.5·2²³ rounds to a whole number, and leaves it (with the exponent's bias) in the low bits.
    let rounder = f32x4::splat(12_582_912.0 + 127.0);
    let rounded = y + rounder;
    let two_to_n: f32x4 = bytemuck::cast(bytemuck::cast::<_, i32x4>(rounded) << MANTISSA_BITS);
    const L2: f32 = LN_2 * LN_2;
    let series = [1.0, LN_2, L2 / 2.0, L2 * LN_2 / 6.0, L2 * L2 / 24.0, L2 * L2 * LN_2 / 120.0];
    two_to_n * polynomial(y - (rounded - rounder), series)
}

#[inline(always)]
fn polynomial<const N: usize>(x: f32x4, rising: [f32; N]) -> f32x4 {
    rising[..N - 1].iter().rev().fold(f32x4::splat(rising[N - 1]), |sum, &c| sum * x + f32x4::splat(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scalar(x: f32, q: f32) -> f32 {
        power(f32x4::splat(x), f32x4::splat(q)).to_array()[0]
    }

    #[test]
    fn agrees_with_libm() {
        for q in [0.001, 0.25, 0.5, 1.7, 3.0] {
            for x in (0..2000).map(|i| libm::exp10f(i as f32 / 200.0 - 7.0)) {
                let exact = libm::pow(x.into(), f64::from(q));
                assert!((f64::from(scalar(x, q)) / exact - 1.0).abs() < 1e-5, "{x}^{q}");
            }
        }
    }

    #[test]
    fn saturates_at_both_ends() {
        assert_eq!(scalar(0.0, 0.001), 0.0);
        assert_eq!(scalar(1e-3, 99.0), 0.0);
        assert_eq!(scalar(1e3, 99.0), f32::INFINITY);
    }
}
