//! A centre-surround filter, as in the retina, which leaves a picture's local contrast and drops its broad shading.

use hebblab_engine::inputs::blurred;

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
