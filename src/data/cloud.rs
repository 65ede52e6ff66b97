//! A cloud of points in a plane. The same points serve every seed, and links depend on every number here.

use super::table::{Role, Sheet};
use crate::numeric::{dot, polar};
use crate::spec::{CloudShape, CloudSpec};
use hebblab_engine::random::{Random, Stream};

const POINTS: usize = 500;
/// The second cluster lies this many degrees round from the first.
const BETWEEN_CLUSTERS: f64 = 70.0;

pub(super) fn sheet(&CloudSpec { shape, tilt, spread, offset, bearing }: &CloudSpec) -> Sheet {
    let ([u, v], centre) = (normals(), polar(offset, bearing));
    let add = |a: [f64; 2], b: [f64; 2]| [a[0] + b[0], a[1] + b[1]];
    let point = |k: usize| match shape {
        CloudShape::Ellipse => add(polar(u[k], tilt), polar(spread * v[k], tilt + 90.0)),
        CloudShape::Ring => polar(1.5 + spread * u[k] / 4.0, 360.0 * k as f64 / POINTS as f64),
        CloudShape::Clusters => {
            add(polar(1.0, tilt + BETWEEN_CLUSTERS * (k % 2) as f64), [u[k], v[k]].map(|g| spread * g / 10.0))
        }
    };
    let column = |axis: usize| {
        (
            format!("input {}", axis + 1),
            Role::Measurement,
            (0..POINTS).map(|k| point(k)[axis] + centre[axis]).collect(),
        )
    };
    let clusters = (shape == CloudShape::Clusters)
        .then(|| ("cluster".into(), Role::Label, (0..POINTS).map(|k| (k % 2 + 1) as f64).collect()));
    Sheet::generated([column(0), column(1)].into_iter().chain(clusters))
}

/// Two samples with exactly no mean, no correlation and unit variance, so that an ellipse has just the tilt asked for.
fn normals() -> [Vec<f64>; 2] {
    let mut random = Random::new(0, Stream::Pool);
    let pairs: Vec<[f32; 2]> = (0..POINTS).map(|_| random.normals()).collect();
    let mut made = vec![vec![1.0; POINTS]];
    for axis in 0..2 {
        let mut sample: Vec<f64> = pairs.iter().map(|pair| pair[axis].into()).collect();
        for earlier in &made {
            let overlap = dot(&sample, earlier) / POINTS as f64;
            sample.iter_mut().zip(earlier).for_each(|(value, other)| *value -= overlap * other);
        }
        let deviation = (dot(&sample, &sample) / POINTS as f64).sqrt();
        made.push(sample.iter().map(|value| value / deviation).collect());
    }
    [made.remove(1), made.remove(1)]
}
