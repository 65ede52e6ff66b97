//! Blurring a picture, which is here to be compiled for speed.

/// By [1 2 1]/4 along both axes, repeating the edge.
pub fn blurred(frame: &[f32], width: usize) -> Vec<f32> {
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
