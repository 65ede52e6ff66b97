//! The gallery's rates are what its links give. Each link is trained once, and other tests share the runs.

use crate::claims::{BARS, CLAIMS, VIDEO, measure};
use crate::link;
use crate::runs::{self, mean, share};
use hebblab::study::Share;
use hebblab::{Key, Outcome, Score};
use serde_json::Value;
use std::sync::{LazyLock, OnceLock};

static GALLERY: LazyLock<Vec<Value>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../www/panels/gallery.json")).unwrap());

/// Seeds 1 to `seeds`. None may diverge, since a run that stops early would pass any test for what is not learned.
pub fn scores(link: &str, seeds: usize) -> Vec<Score> {
    let scores = runs::scores(link, seeds);
    assert!(scores.iter().all(|score| score.outcome != Outcome::Diverged), "{link} diverges");
    scores
}

/// The runs behind the gallery's entry for these settings, from seed 1.
///
/// That is all of them, unless the entry says that every seed goes the same way. Then each seed tests it, and the first
/// quarter must do.
pub fn runs_of(text: &str) -> &'static [Score] {
    static RUNS: [OnceLock<Vec<Score>>; CLAIMS.len()] = [const { OnceLock::new() }; CLAIMS.len()];
    let settings = |text: &str| link(text).run_keys().without(&[Key::Version]).to_string();
    let index = CLAIMS.iter().position(|claim| settings(claim.link) == settings(text));
    let index = index.unwrap_or_else(|| panic!("{text} is not in the gallery"));
    RUNS[index].get_or_init(|| {
        let (count, seeds) = stated_count(&GALLERY[index]);
        scores(text, if count == 0 || count == seeds { seeds.div_ceil(4) } else { seeds })
    })
}

/// For how many seeds an entry says that its claim holds, and of how many.
fn stated_count(entry: &Value) -> (usize, usize) {
    let [share, seeds] = ["share", "seeds"].map(|field| entry[field].as_f64().unwrap());
    ((share * seeds).round() as usize, seeds as usize)
}

/// The decimal numbers in a sentence, each with half a unit of its last place.
fn decimals(sentence: &str) -> Vec<(f64, f64)> {
    let decimal = |word: &str| {
        let places = word.split_once('.')?.1.len();
        Some((word.parse().ok()?, 0.5 / f64::from(10u32.pow(places as u32))))
    };
    sentence.split([' ', ',']).filter_map(decimal).collect()
}

#[test]
fn each_entry_opens_its_claim_on_the_first_typical_seed() {
    assert_eq!(GALLERY.len(), CLAIMS.len());
    for (entry, claim) in GALLERY.iter().zip(CLAIMS) {
        assert_eq!(
            [&entry["says"], &entry["test"], &entry["caveat"]],
            [claim.says, claim.test, claim.caveat]
        );
        let (runs, usually_holds) = (runs_of(claim.link), entry["share"].as_f64().unwrap() >= 0.5);
        let typical = runs.iter().position(|score| (claim.holds)(score) == usually_holds).unwrap();
        let opens = link(&format!("v=2&{}", claim.link)).with(Key::Seed, &(typical + 1).to_string()).unwrap();
        assert_eq!([&entry["link"], &entry["verdict"]], [&opens.to_string(), &runs[typical].verdict]);
    }
}

#[test]
fn each_claim_holds_exactly_as_often_as_the_gallery_says() {
    for (entry, claim) in GALLERY.iter().zip(CLAIMS) {
        assert_eq!(entry["share"], share(runs_of(claim.link), claim.holds).share, "{}", claim.id);
        let (count, seeds) = stated_count(entry);
        let Share { share, low, high, .. } = Share::of(count, seeds);
        let rate = format!("{:.0}% ({:.0}–{:.0})", 100.0 * share, 100.0 * low, 100.0 * high);
        assert_eq!(entry["rate"], rate, "{}", claim.id);
    }
}

#[test]
fn runs_have_the_means_that_the_gallery_says() {
    for (entry, claim) in GALLERY.iter().zip(CLAIMS) {
        let runs = runs_of(claim.link);
        // Each figure is the sum of these measures.
        let figures: &[&[&str]] = match claim.group {
            BARS => &[&["horizontal", "vertical"], &["duplicates"], &["silent"]],
            VIDEO => &[&["support"], &["duration"], &["disorder"]],
            _ => &[&["represented"]],
        };
        let seen = entry["seen"].as_str().unwrap();
        assert_eq!(decimals(seen).len(), figures.len(), "{seen}");
        for ((stated, rounding), names) in decimals(seen).into_iter().zip(figures) {
            let values =
                || runs.iter().map(|score| names.iter().map(|name| measure(score, name)).sum::<f64>());
            let found = mean(values());
            let variance = mean(values().map(|value| (value - found) * (value - found)));
            // A quarter of the seeds only estimates the mean of all, so it is allowed four standard errors.
            let is_sample = runs.len() < stated_count(entry).1;
            let sampling = if is_sample { 4.0 * (variance / (runs.len() - 1) as f64).sqrt() } else { 0.0 };
            let id = claim.id;
            assert!(
                (found - stated).abs() <= rounding + sampling + 1e-9,
                "{id}: {found}, not as in “{seen}”"
            );
        }
    }
}
