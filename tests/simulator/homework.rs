//! The answers in docs/teaching.md hold across seeds.

use crate::claims::{measure, one_orientation};
use crate::runs::{scores, share};
use hebblab::{Outcome, Score};

fn exercise(link: &str, seeds: usize) -> Vec<Score> {
    assert!(
        include_str!("../../docs/teaching.md").contains(&format!("`v=1&{link}`")),
        "{link} is not in the manual"
    );
    scores(link, seeds)
}

/// The bars found in the weaker orientation.
fn fewer(score: &Score) -> f64 {
    measure(score, "horizontal").min(measure(score, "vertical"))
}

#[test]
fn exercise_1_rectification() {
    assert!(
        exercise("tau=0&eps=0&p=2&rectify=none", 100).iter().all(|score| score.verdict == "No bars found")
    );
    assert!(scores("tau=0&eps=0&p=2", 100).iter().all(|score| fewer(score) >= 4.0));
}

#[test]
fn exercise_2_neither_orientation_is_favoured() {
    for hundred in exercise("tau=0.2&eps=0.05", 400).chunks(100) {
        assert!(share(hundred, one_orientation).count >= 85);
        assert!((30..=65).contains(&share(hundred, |score| score.outcome == Outcome::Horizontal).count));
    }
}

#[test]
fn exercise_3_a_larger_tolerance_keeps_both() {
    assert!(scores("eps=0.5", 100).iter().all(|score| fewer(score) >= 5.0));
}

#[test]
fn exercise_4_a_late_change_does_not_bring_them_back() {
    assert!(exercise("at=45000", 1)[0].outcome != Outcome::All);
    assert!(scores("then=45000:eps:0.5", 100).iter().all(|score| fewer(score) <= 2.0));
}

#[test]
fn exercise_5_too_few_outputs_mimic_suppression() {
    for hundred in exercise("outputs=8&tau=0&eps=0&p=2", 400).chunks(100) {
        assert!(share(hundred, one_orientation).count > 55);
    }
}

#[test]
fn exercise_6_lateral_connections_order_video_filters() {
    for (with, without) in exercise("data=trees", 10).iter().zip(scores("data=trees&tau=0", 10)) {
        assert!(measure(with, "disorder") < measure(&without, "disorder"));
        assert!((measure(with, "support") - measure(&without, "support")).abs() < 0.02);
    }
}
