//! The binding for the reader's own causes, the aims for a table, and the lateral step alone.

use super::{Result, Simulator, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Simulator {
    #[wasm_bindgen(unchecked_return_type = "CausesView | undefined")]
    pub fn causes(&self) -> Result {
        to_js(&self.session.causes())
    }

    #[wasm_bindgen(js_name = drawCauses)]
    pub fn draw_causes(&mut self, pictures: &[f32]) -> Result<()> {
        Ok(self.session.draw_causes(pictures)?)
    }

    #[wasm_bindgen(js_name = usePreset)]
    pub fn use_preset(&mut self, name: &str) -> Result<()> {
        Ok(self.session.use_preset(name)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Aim[]")]
    pub fn aims(&self) -> Result {
        to_js(&self.session.aims())
    }

    pub fn aim(&mut self, name: &str) -> Result<()> {
        Ok(self.session.aim(name)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Relaxation | undefined")]
    pub fn relaxation(&self, full: bool) -> Result {
        to_js(&self.session.relaxation(full))
    }
}
