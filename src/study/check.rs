//! Re-runs a list of links, such as a class's homework. A bad line gives a row, like any other.

use crate::export::{Csv, text_cell};
use crate::{Error, Key, Library, Link, Plan, Result, Run};
use serde::Serialize;

pub const HEADER: &str = "line,label,link,data,seed,tau,eps,p,step,outcome,verdict,fingerprint,match,error\n";
const MOST_LINES: usize = 100_000;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Checked {
    pub line: usize,
    /// Whatever stood beside the link, such as a name.
    pub label: String,
    pub link: String,
    pub verdict: String,
    /// `None` if the link has no `fp`, or could not run.
    pub matched: Option<bool>,
    pub error: Option<String>,
    /// The row as a line under [`HEADER`].
    pub csv: String,
}

/// The lines that are not blank, with their numbers.
pub fn lines(list: &str) -> Result<Vec<(usize, &str)>> {
    if list.contains('\0') {
        return Err(Error::File(
            "The list is not UTF-8 text. Save it as plain text or CSV UTF-8, one link a line.".into(),
        ));
    }
    let lines = (1..).zip(list.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')));
    let lines: Vec<_> = lines.filter(|(_, line)| !line.chars().all(is_filler)).take(MOST_LINES + 1).collect();
    if lines.len() > MOST_LINES {
        return Err(Error::File(format!(
            "The list has more than {}.",
            crate::prose::count(MOST_LINES, "line")
        )));
    }
    Ok(lines)
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || ",;:\"".contains(c)
}

/// A line's label and link. Spaces, tabs, commas or semicolons may part them, in either order.
fn split(line: &str) -> Option<(String, &str)> {
    let is_gap = |c: char| c.is_whitespace() || c == '"';
    let key = ["://", "=", "%3D", "%3d"].iter().filter_map(|mark| line.find(mark)).min()?;
    let start = line[..key].trim_end_matches(|c: char| !is_gap(c) && !",;".contains(c)).len();
    let mut end = line[key..].find(is_gap).map_or(line.len(), |gap| key + gap);
    // Commas and semicolons also occur inside links, but not after a fingerprint.
    if let Some((at, fp)) = line[start..end].find("fp=").map(|at| (start + at, &line[start + at..end])) {
        end = fp
            .find(['&', ',', ';'])
            .filter(|&stop| !fp[stop..].starts_with('&'))
            .map_or(end, |stop| at + stop);
    }
    let label = [&line[..start], &line[end..]].map(|part| part.trim_matches(is_filler)).join(" ");
    Some((label.trim().into(), &line[start..end]))
}

fn rerun(text: &str, library: &Library) -> Result<Run> {
    if !text.contains(['=', '%']) {
        return Err(Error::Conflict(
            "This address has no keys after it. Use the link that Share gives.".into(),
        ));
    }
    let link: Link = text.parse()?;
    Ok(Run::finished(Plan::new(link, library)?))
}

pub fn check_line(number: usize, line: &str, library: &Library) -> Checked {
    let (label, text) = split(line).unwrap_or((line.trim().into(), ""));
    let mut checked = Checked { line: number, label, link: text.into(), ..Checked::default() };
    let result = if text.is_empty() {
        Err(Error::Conflict("There is no link on this line.".into()))
    } else {
        rerun(text, library)
    };
    let mut details = vec![String::new(); 10];
    match result {
        Ok(run) => {
            let (link, score, fingerprint) = (run.plan().link(), run.score(), run.fingerprint());
            checked.matched = link.given(Key::Fingerprint).map(|claimed| claimed == fingerprint);
            let matched =
                checked.matched.map_or("no fingerprint", |matched| if matched { "yes" } else { "no" });
            details = [Key::Data, Key::Seed, Key::Tau, Key::Eps, Key::P].map(|key| link.get(key)).into();
            details.extend([
                run.step().to_string(),
                score.outcome.name().into(),
                score.verdict.clone(),
                fingerprint,
                matched.into(),
            ]);
            (checked.link, checked.verdict) = (link.to_string(), score.verdict);
        }
        Err(error) => checked.error = Some(error.to_string()),
    }
    let lead = vec![number.to_string(), text_cell(&checked.label), text_cell(&checked.link)];
    checked.csv = Csv::line(&[lead, details, vec![checked.error.clone().unwrap_or_default()]].concat());
    checked
}
