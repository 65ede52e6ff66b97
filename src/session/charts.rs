//! Which charts suit a run, the most telling first.

use crate::Run;
use crate::data::Source;
use hebblab_engine::models::Goal;
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChartView {
    pub title: &'static str,
    /// Each line's key, which is `cost` or among a point's measures or series, and its name, which may be empty.
    pub lines: Vec<(String, String)>,
    /// The top of the vertical axis, if not the largest value.
    pub top: Option<f64>,
    pub logarithmic: bool,
}

fn chart(title: &'static str, top: Option<f64>, lines: &[(&str, &str)]) -> ChartView {
    ChartView {
        title,
        top,
        lines: lines.iter().map(|&(key, name)| (key.into(), name.into())).collect(),
        logarithmic: false,
    }
}

pub fn charts(run: &Run) -> Vec<ChartView> {
    let (source, goal, series) = (run.plan().source(), run.plan().goal, run.series().values);
    let family = |title, top, prefix: &str, name: &dyn Fn(&str) -> String| {
        let lines = series.iter().filter_map(|(key, _)| Some((key.clone(), name(key.strip_prefix(prefix)?))));
        ChartView { lines: lines.collect(), ..chart(title, top, &[]) }
    };
    let is_alone = run.weights().height() == 1;
    let weights = family("Each weight", None, "w", &|place| {
        format!("w{}", if is_alone { place[2..].into() } else { place.replace('_', ",") })
    });
    let angles = family("Degrees from each component", Some(90.0), "pc", &|number| format!("PC{number}"));
    let length = ChartView {
        logarithmic: goal == Goal::Growth,
        ..chart("The weights’ length", None, &[("length", "")])
    };
    let cost = chart(
        if goal == Goal::Map { "Squared distance to the winner" } else { "Cost" },
        None,
        &[("cost", "")],
    );
    let of_data = of_data(run);
    let mut charts = match goal {
        Goal::Explanation => vec![of_data, cost, length, weights, angles],
        Goal::Growth | Goal::Direction => vec![length, angles, weights, of_data],
        Goal::Competition => vec![weights, length, angles, of_data],
        Goal::Components => vec![angles, length, weights, of_data, cost],
        Goal::Map => vec![chart("Share of inputs tangled", Some(1.0), &[("tangle", "")]), cost],
        Goal::SparseCode => vec![of_data, chart("Output 1’s threshold", None, &[("threshold", "")]), length],
        Goal::Selectivity => {
            let patterns = source.patterns();
            let name = |number: &str| {
                number.parse::<usize>().map_or_else(|_| String::new(), |k| patterns[k - 1].0.clone())
            };
            let mut answers = family("Answers and threshold", None, "answer", &name);
            answers.lines.push(("threshold".into(), "θ".into()));
            vec![answers, weights, length]
        }
    };
    charts.retain(|chart| !chart.lines.is_empty());
    charts
}

fn of_data(run: &Run) -> ChartView {
    match run.plan().source() {
        Source::Bars(bars) if bars.bands.is_empty() => {
            chart("Causes kept", Some(bars.count() as f64), &[("kept", "")])
        }
        Source::Bars(bars) => {
            let families = ["vertical", "horizontal", "diagonal"].map(|name| (name, name));
            chart("Bars found", Some(bars.bands.len() as f64), &families[..bars.count() / bars.bands.len()])
        }
        Source::Video(patches) if patches.whitened => chart("Coherence", Some(1.0), &[("coherence", "")]),
        Source::Video(patches) if patches.depth == 1 => chart("Support", Some(1.0), &[("support", "")]),
        Source::Video(_) => chart("Disorder round the ring", None, &[("disorder", "")]),
        Source::Table(rows) if rows.hidden().next().is_some() => {
            chart("Worst correlation", Some(1.0), &[("correlation", "")])
        }
        Source::Table(_) if run.score().measures.get("angle").is_some() => {
            chart("Degrees from the components", Some(90.0), &[("angle", "")])
        }
        Source::Table(_) => chart("Excess kurtosis of output 1", None, &[("kurtosis", "")]),
    }
}
