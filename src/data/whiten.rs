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
    let mix = |before: f32, at: f32, after: f32| (before + 2.0 * at + after) / 4.0;
    let mut across = Vec::with_capacity(frame.len());
    for row in frame.chunks(width) {
        let padded = [&row[..1], row, &row[width - 1..]].concat();
        across.extend(padded.windows(3).map(|three| mix(three[0], three[1], three[2])));
    }
    let padded = [&across[..width], &across, &across[across.len() - width..]].concat();
    let (above, below) = (&padded[..across.len()], &padded[2 * width..]);
    above.iter().zip(&across).zip(below).map(|((&above, &at), &below)| mix(above, at, below)).collect()
}
