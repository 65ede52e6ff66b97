//! The classic rules: each fast step against a plain one in double precision, and what each is known to learn.

use crate::runs::scores;
use crate::{link, plan, run};
use hebblab::{Key, Run};

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn rows(run: &Run) -> Vec<Vec<f64>> {
    run.weights().rows().map(|row| row.iter().map(|&w| w.into()).collect()).collect()
}

/// Checks 300 steps on data of awkward sizes. `plain` is given W, x, η and the step, and returns y.
fn assert_steps_as<Plain>(keys: &str, make: impl Fn(usize) -> Plain)
where
    Plain: FnMut(&mut [Vec<f64>], &[f64], f64, u32) -> Vec<f64>,
{
    for data in ["data=penguins&outputs=3", "size=5&outputs=7", "data=trees&patch=5&depth=3&outputs=9"] {
        let text = format!("{keys}&{data}&steps=300&rate=0.002&init=0.1");
        let mut fast = Run::new(plan(&text));
        let (mut plain, first) = (make(fast.weights().height()), fast.fingerprint());
        for t in 0..300 {
            let mut w = rows(&fast);
            fast.advance_to(t + 1).unwrap();
            let trace = fast.trace().unwrap();
            let [x, y] =
                [trace.input, trace.outputs].map(|v| v.0.into_iter().map(f64::from).collect::<Vec<_>>());
            let expected = plain(&mut w, &x, 0.002 * (1.0 - f64::from(t) / 300.0), t);
            for (fast, plain) in [(y, expected), (rows(&fast).concat(), w.concat())] {
                let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-5 * (1.0 + b.abs());
                assert!(
                    fast.len() == plain.len() && fast.iter().zip(&plain).all(is_near),
                    "{text}: step {t}"
                );
            }
        }
        assert_ne!(fast.fingerprint(), first, "{text} learned nothing");
    }
}

#[test]
fn ojas_step_agrees_with_its_equation() {
    for (rectify, floor) in [("none", f64::MIN), ("both", 0.0)] {
        assert_steps_as(&format!("model=oja&rectify={rectify}"), |_| {
            move |w: &mut [Vec<f64>], x: &[f64], rate: f64, _| {
                let y: Vec<f64> = w.iter().map(|row| dot(row, x).max(floor)).collect();
                for (row, y) in w.iter_mut().zip(&y) {
                    row.iter_mut().zip(x).for_each(|(w, x)| *w = (*w + rate * y * (x - y * *w)).max(floor));
                }
                y
            }
        });
    }
}

#[test]
fn ojas_rule_finds_the_first_principal_component_at_unit_length() {
    assert!(
        scores("model=oja&data=penguins", 20).iter().all(|score| score.measures.get("angle").unwrap() < 2.0)
    );
    let w = &rows(&run("model=oja&data=penguins"))[0];
    assert!((dot(w, w) - 1.0).abs() < 0.01);
}

#[test]
fn another_models_keys_are_named_and_change_nothing() {
    let [plain, dressed] = ["model=oja&steps=500", "model=oja&steps=500&p=4&then=9:eps:3"];
    assert_eq!(link(plain).to_string(), "v=1&model=oja&seed=1&steps=500");
    assert_eq!(
        plan(dressed).notices(),
        ["eps has no effect with model=oja.", "p has no effect with model=oja."]
    );
    assert_eq!(
        (run(dressed).fingerprint(), run(dressed).cost()),
        (run(plain).fingerprint(), run(plain).cost())
    );
    assert!(Key::Rate.belongs_to(&link(plain)) && !Key::Tau.belongs_to(&link(plain)));
}
