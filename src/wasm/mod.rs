//! The binding: each method forwards to plain Rust, and converts what goes in and out.

mod pictures;
mod tables;

use crate::data::{Footage, Source, refuse_large_file};
use crate::run::Floats;
use crate::session::{self, Session};
use crate::study::{self, Sweep, check};
use crate::{Error, Link, Report, export};
use serde::Serialize;
use wasm_bindgen::prelude::*;

type Result<T = JsValue> = std::result::Result<T, JsValue>;

#[wasm_bindgen(typescript_custom_section)]
const FLOATS: &str = "export type Floats = Float32Array;";

impl Serialize for Floats {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&js_sys::Float32Array::from(&self.0[..]), serializer)
    }
}

/// An `Error` whose `name` says whether supplying data would help.
impl From<Error> for JsValue {
    fn from(error: Error) -> JsValue {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name(match error {
            Error::NeedsFootage => "NeedsFootage",
            Error::NeedsFile { .. } => "NeedsFile",
            _ => "Refused",
        });
        thrown.into()
    }
}

fn to_js(value: &impl Serialize) -> Result {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

/// A panic aborts the wasm, which tells the page only "unreachable". The console is given the reason.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

#[wasm_bindgen]
pub struct Simulator {
    session: Session,
    clock: web_sys::Performance,
    /// The sweep that this worker is helping with, under its link.
    sweep: Option<(String, Sweep)>,
    /// The projection that the page is part-way through saving.
    projection: Option<export::Projection>,
}

/// The figure.
#[wasm_bindgen]
impl Simulator {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Simulator> {
        // A worker and Node each have a global `performance`, and neither has a `window` to reach it by.
        let clock = js_sys::Reflect::get(&js_sys::global(), &"performance".into())?.unchecked_into();
        Ok(Simulator { session: Session::new()?, clock, sweep: None, projection: None })
    }

    pub fn load(&mut self, link: &str, at_once: bool) -> Result<()> {
        Ok(self.session.load(link, at_once)?)
    }

    #[wasm_bindgen(js_name = loadAddress)]
    pub fn load_address(&mut self, link: &str, at_once: bool) -> Result<()> {
        Ok(self.session.load_address(link, at_once)?)
    }

    pub fn visit(&mut self, link: &str, at_once: bool) -> Result<()> {
        Ok(self.session.visit(link, at_once)?)
    }

    /// `axes` holds a key, a first value, a last value and a count for each axis in turn.
    pub fn study(&mut self, seeds: &str, axes: Vec<String>) -> Result<()> {
        let fields: Vec<&str> = axes.iter().map(String::as_str).collect();
        Ok(self.session.study(seeds, fields.as_chunks().0)?)
    }

    pub fn toggle(&mut self, key: &str, item: &str, on: bool) -> Result<()> {
        Ok(self.session.toggle(key, item, on)?)
    }

    #[wasm_bindgen(js_name = newSeed)]
    pub fn new_seed(&mut self) -> Result<()> {
        Ok(self.session.new_seed()?)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        Ok(self.session.set(key, value)?)
    }

    #[wasm_bindgen(js_name = changeFromHere)]
    pub fn change_from_here(&mut self, key: &str, value: &str) -> Result<()> {
        Ok(self.session.change_from_here(key, value)?)
    }

    #[wasm_bindgen(js_name = removeChange)]
    pub fn remove_change(&mut self, index: usize) -> Result<()> {
        Ok(self.session.remove_change(index)?)
    }

    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        Ok(self.session.open_file(name, bytes)?)
    }

    pub fn pin(&mut self, on: bool) -> Result<()> {
        Ok(self.session.pin(on)?)
    }

    pub fn inspect(&mut self, on: bool) {
        self.session.inspect(on);
    }

    pub fn play(&mut self) {
        self.session.play();
    }

    pub fn pause(&mut self) {
        self.session.pause();
    }

    pub fn replay(&mut self) {
        self.session.replay();
    }

    pub fn step(&mut self) {
        self.session.step();
    }

    /// Takes a float, so that a step out of range stops at an end instead of wrapping.
    pub fn seek(&mut self, step: f64) {
        self.session.seek(step as u32);
    }

    /// Moves a playing run's clock on by `elapsed` ms, then trains for about `budget` ms. True once caught up.
    pub fn train(&mut self, elapsed: f64, budget: f64) -> bool {
        self.session.train(elapsed, budget, || self.clock.now())
    }

    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn frame(&mut self) -> Result {
        to_js(&self.session.frame())
    }

    #[wasm_bindgen(unchecked_return_type = "Trace | undefined")]
    pub fn respond(&self, input: &[f32]) -> Result {
        to_js(&self.session.run().respond(input))
    }
}

/// Data, in and out.
#[wasm_bindgen]
impl Simulator {
    #[wasm_bindgen(js_name = supplyFootage)]
    pub fn supply_footage(&self, y4m: &[u8]) -> Result<()> {
        Ok(self.session.library().supply_trees(y4m).map(drop)?)
    }

    #[wasm_bindgen(js_name = supplyFile)]
    pub fn supply_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        Ok(self.session.supply_file(name, bytes)?)
    }

    #[wasm_bindgen(js_name = checkFileSize)]
    pub fn check_file_size(&self, bytes: f64) -> Result<()> {
        Ok(refuse_large_file(bytes as u64)?)
    }

    /// Decoded grey frames as a Y4M file.
    #[wasm_bindgen(js_name = packFrames)]
    pub fn pack_frames(&self, width: usize, height: usize, pixels: Vec<u8>) -> Result<Vec<u8>> {
        Ok(Footage { width, height, pixels, wraps: false }.to_y4m()?)
    }

    /// Fixes the weights that `projectionPart` uses, so that the run may go on meanwhile.
    #[wasm_bindgen(js_name = beginProjection)]
    pub fn begin_projection(&mut self) {
        self.projection = export::Projection::new(self.session.run());
    }

    /// The next part of the CSV, and the share that is then done. The last part has a share of 1.
    #[wasm_bindgen(js_name = projectionPart, unchecked_return_type = "[string, number]")]
    pub fn projection_part(&mut self) -> Result {
        let part = self.projection.as_mut().and_then(|parts| Some((parts.next()?, parts.progress())));
        self.projection.take_if(|parts| parts.progress() == 1.0);
        to_js(&part.ok_or_else(|| Error::Conflict("The projection was interrupted. Save it again.".into()))?)
    }

    #[wasm_bindgen(unchecked_return_type = "object | undefined")]
    pub fn transform(&self) -> Result {
        to_js(&export::Transform::new(self.session.run()))
    }

    /// Empty where the run has no such file.
    pub fn export(
        &self,
        #[wasm_bindgen(
            unchecked_param_type = "'weights.csv' | 'weights.npy' | 'curves.csv' | 'frames.y4m' | 'pixels'"
        )]
        name: &str,
    ) -> Result<Vec<u8>> {
        let run = self.session.run();
        Ok(match (name, run.plan().source()) {
            ("weights.csv", _) => export::weights_csv(run).into(),
            ("weights.npy", _) => export::weights_npy(run.weights()),
            ("curves.csv", _) => export::curves_csv(self.session.timeline().points()).into(),
            ("frames.y4m", Source::Video(patches)) => patches.footage.to_y4m()?,
            ("pixels", Source::Video(patches)) => patches.footage.pixels.clone(),
            _ => Vec::new(),
        })
    }
}

/// Other links than the figure's.
#[wasm_bindgen]
impl Simulator {
    /// Fails if the text is not a link.
    #[wasm_bindgen(js_name = parseLink)]
    pub fn parse_link(&self, link: &str) -> Result<()> {
        Ok(link.parse::<Link>().map(drop)?)
    }

    #[wasm_bindgen(js_name = embedLink)]
    pub fn embed_link(
        &self,
        show: Vec<String>,
        controls: Vec<String>,
        autoplay: &str,
        theme: &str,
    ) -> Result<String> {
        Ok(self.session.embed_link(&show, &controls, autoplay, theme)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(&self, link: &str, trace: bool, curves: bool) -> Result {
        to_js(&Report::new(&link.parse()?, self.session.library(), trace, curves)?)
    }

    #[wasm_bindgen(js_name = planSweep, unchecked_return_type = "SweepPlan")]
    pub fn plan_sweep(&self, link: &str) -> Result {
        to_js(&self.session.plan_sweep(&link.parse()?)?)
    }

    #[wasm_bindgen(js_name = sweepRow, unchecked_return_type = "[Row, Floats | undefined]")]
    pub fn sweep_row(&mut self, link: &str, index: usize, weights: bool) -> Result {
        let library = self.session.library();
        let (_, sweep) = match &mut self.sweep {
            Some(kept) if kept.0 == link => kept,
            other => other.insert((link.into(), Sweep::new(&link.parse()?, library)?)),
        };
        let run = sweep.run(index, library)?;
        to_js(&(sweep.row(&run), weights.then(|| Floats(run.weights().to_vec()))))
    }

    #[wasm_bindgen(unchecked_return_type = "[Outcome, Share][]")]
    pub fn tally(&self, link: &str, outcomes: Vec<String>) -> Result {
        to_js(&study::tally(link.parse::<Link>()?.family(), &outcomes))
    }

    /// The CSV header, and each line to check with its number.
    #[wasm_bindgen(js_name = planCheck, unchecked_return_type = "[string, [number, string][]]")]
    pub fn plan_check(&self, list: &str) -> Result {
        to_js(&(check::HEADER, check::lines(list)?))
    }

    /// The line's result, and a word or two on whether its fingerprint matched.
    #[wasm_bindgen(js_name = checkLine, unchecked_return_type = "[Checked, string]")]
    pub fn check_line(&self, number: usize, line: &str) -> Result {
        let checked = check::check_line(number, line, self.session.library());
        to_js(&(&checked, session::reproduction_in_brief(checked.matched, checked.error.is_none())))
    }
}
