//! The binding that the decoder's worker uses.

use crate::data::picture::{Encoding, Picture, fitted};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const STORED_PICTURE: &str = "export interface StoredPicture {
    format: string;
    fullRange: boolean;
    width: number;
    height: number;
    stride: number;
    rotation: number;
    flip: boolean;
}";

// Getters read the object, since a deserialiser would add more to the wasm than the reduction itself does.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "StoredPicture")]
    pub type StoredPicture;
    #[wasm_bindgen(method, getter)]
    fn format(this: &StoredPicture) -> String;
    #[wasm_bindgen(method, getter, js_name = fullRange)]
    fn full_range(this: &StoredPicture) -> bool;
    #[wasm_bindgen(method, getter)]
    fn width(this: &StoredPicture) -> usize;
    #[wasm_bindgen(method, getter)]
    fn height(this: &StoredPicture) -> usize;
    #[wasm_bindgen(method, getter)]
    fn stride(this: &StoredPicture) -> usize;
    #[wasm_bindgen(method, getter)]
    fn rotation(this: &StoredPicture) -> u32;
    #[wasm_bindgen(method, getter)]
    fn flip(this: &StoredPicture) -> bool;
}

/// The width and height, of the same proportions, whose longer side is at most `longest`.
#[wasm_bindgen(js_name = fittedSize)]
pub fn fitted_size(width: usize, height: usize, longest: usize) -> Vec<usize> {
    fitted([width, height], longest).into()
}

/// A picture as `width` × `height` grey pixels. Of a video frame's planes, `bytes` needs only the first.
#[wasm_bindgen(js_name = reducePicture)]
pub fn reduce_picture(bytes: &[u8], stored: &StoredPicture, width: usize, height: usize) -> Vec<u8> {
    let picture = Picture {
        bytes,
        encoding: Encoding::named(&stored.format(), stored.full_range()),
        width: stored.width(),
        height: stored.height(),
        stride: stored.stride(),
        rotation: stored.rotation(),
        flip: stored.flip(),
    };
    picture.reduced([width, height])
}
