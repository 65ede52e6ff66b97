//! Video inputs (§7): one square patch in successive frames, from a random place and time.

use super::Footage;
use crate::link::{self, Key, Link};
use crate::{Error, Result, prose::count};
use hebblab_engine::inputs::Film;
use hebblab_engine::{lanes::Vector, random::Random};
use std::sync::Arc;

const MOST_VALUES: usize = 8192;

/// A patch's top left corner, and its first frame.
#[derive(Debug, Clone, Copy, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Place {
    pub left: usize,
    pub top: usize,
    pub frame: usize,
}

#[derive(Debug)]
pub struct Patches {
    pub footage: Arc<Footage>,
    pub side: usize,
    pub depth: usize,
    /// Pixels a frame that the view moves across a still; zero for real video.
    pub pan: usize,
    pub first_frame: usize,
    /// How many values each field of a `Place` can take.
    places: Place,
    /// The scaled pixels. A panorama's rows run on past the join, so that no patch has to wrap.
    film: Film,
}

impl Patches {
    /// Fails if the footage is too small or too short for one patch.
    pub fn new(link: &Link, footage: Arc<Footage>) -> Result<Patches> {
        let [side, depth, pan] = [Key::Patch, Key::Depth, Key::Pan].map(|key| link.number(key) as usize);
        let refuse = |cause: String| Err(Error::Conflict(cause));
        if side * side * depth > MOST_VALUES {
            let values = count(side * side * depth, "value");
            return refuse(format!(
                "patch={side} and depth={depth} make {values} an input; {MOST_VALUES} are allowed."
            ));
        }
        let (width, height, still) = (footage.width, footage.height, footage.frames() == 1);
        let span = link::span(&link.get(Key::Frames)).filter(|_| !still).unwrap_or(0..footage.frames());
        if span.end > footage.frames() {
            return refuse(format!(
                "frames runs to {}, but the video has {}.",
                span.end,
                count(footage.frames(), "frame")
            ));
        }
        if !still && span.len() < depth {
            return refuse(format!(
                "Too few frames: {} in use, and an input needs depth={depth}.",
                span.len()
            ));
        }
        let pan = if still { pan } else { 0 };
        let reach = side + (depth - 1) * pan;
        let row_stride = if footage.wraps { width + reach - 1 } else { width };
        if row_stride < reach || height < side {
            return refuse(format!(
                "The picture is {width}×{height} pixels, and an input needs {reach}×{side}. Lower patch, depth or pan."
            ));
        }

        let scale = if link.get(Key::Pixels) == "raw" { 1.0 } else { 1.0 / 128.0 };
        let mut values = Vec::with_capacity(span.len() * height * row_stride);
        for row in footage.pixels[span.start * width * height..span.end * width * height].chunks(width) {
            for start in (0..row_stride).step_by(width) {
                values.extend(
                    row[..width.min(row_stride - start)]
                        .iter()
                        .map(|&pixel| (f32::from(pixel) - 127.0) * scale),
                );
            }
        }
        let frames = if still { 1 } else { span.len() - depth + 1 };
        let places = Place { left: row_stride - reach + 1, top: height - side + 1, frame: frames };
        let frame_stride = if still { pan } else { width * height };
        let film = Film { values, row_stride, frame_stride };
        Ok(Patches { footage, side, depth, pan, first_frame: span.start, places, film })
    }

    pub fn choose(&self, random: &mut Random) -> Place {
        let [left, top, frame] =
            [self.places.left, self.places.top, self.places.frame].map(|bound| random.below(bound));
        Place { left, top, frame: self.first_frame + frame }
    }

    pub fn draw(&self, random: &mut Random, x: &mut Vector) {
        let Place { left, top, frame } = self.choose(random);
        let corner = (frame - self.first_frame) * self.film.frame_stride + top * self.film.row_stride + left;
        self.film.cut(corner, self.side, x);
    }
}
