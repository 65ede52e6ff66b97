//! The binding for checking and overruling how a table was read.

use super::{Result, Simulator, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Simulator {
    #[wasm_bindgen(unchecked_return_type = "Glimpse | undefined")]
    pub fn glimpse(&self) -> Result {
        to_js(&self.session.glimpse())
    }

    #[wasm_bindgen(js_name = guessAgain)]
    pub fn guess_again(&mut self) -> Result<()> {
        Ok(self.session.guess_again()?)
    }
}
