//! A centre-surround filter, as in the retina, which leaves a picture's local contrast and drops its broad shading.

/// Each frame blurred once, less the same blurred twice more, and then all of them scaled to unit variance.
pub(super) fn whitened(pixels: &[u8], width: usize, height: usize) -> Vec<f32> {
    let mut values = Vec::with_capacity(pixels.len());
    for frame in pixels.chunks(width * height) {
        let centre = blurred(&frame.iter().map(|&pixel| f32::from(pixel)).collect::<Vec<_>>(), width);
        let surround = blurred(&blurred(&centre, width), width);
        values.extend(centre.iter().zip(surround).map(|(centre, surround)| centre - surround));
    }
    let deviation = (crate::numeric::dot(&values, &values) / values.len() as f64).sqrt() as f32;
    if deviation > 0.0 {
        values.iter_mut().for_each(|value| *value /= deviation);
    }
    values
}

/// By [1 2 1]/4 along both axes, repeating the edge.
fn blurred(frame: &[f32], width: usize) -> Vec<f32> {
    let mix = |values: &[f32], [before, at, after]: [usize; 3]| {
        (values[before] + 2.0 * values[at] + values[after]) / 4.0
    };
    let beside = |n: usize| {
        [n - usize::from(!n.is_multiple_of(width)), n, n + usize::from(!(n + 1).is_multiple_of(width))]
    };
    let above_and_below = |n: usize| {
        [n.checked_sub(width).unwrap_or(n), n, if n + width < frame.len() { n + width } else { n }]
    };
    let across: Vec<f32> = (0..frame.len()).map(|n| mix(frame, beside(n))).collect();
    (0..frame.len()).map(|n| mix(&across, above_and_below(n))).collect()
}
