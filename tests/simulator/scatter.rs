//! Which of a table's rows are plotted, and how they are grouped.

use crate::assert_refused;
use crate::session::{opened, settled};
use hebblab::export::projection_csv;
use hebblab::session::Session;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Six columns of noise, after a name and before a group.
fn on_table(rows: usize, group: impl Fn(usize) -> String) -> Session {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let line = |row: usize| {
        let numbers: String =
            (0..6).map(|_| format!("{},", random.random_range(0..9999) as f64 / 8.0)).collect();
        format!("case {row},{numbers}{}\n", group(row))
    };
    let text = format!("name,a,b,c,d,e,f,class\n{}", (0..rows).map(line).collect::<String>());
    let mut session = opened("");
    session.open_file("own.csv", text.as_bytes()).unwrap();
    session.set("steps", "300").unwrap();
    session
}

#[test]
fn a_large_table_keeps_its_rare_groups_and_the_extremes_of_the_outputs_on_show() {
    let mut session = on_table(20_000, |row| if row % 7001 == 7000 { "rare" } else { "usual" }.into());
    session.set("outputs", "6").unwrap();
    for (key, value) in [("plot", "auto"), ("plot", "5,6"), ("seed", "2")] {
        session.set(key, value).unwrap();
        let plot = settled(&mut session).scatter.unwrap();
        assert_eq!(plot.legend, ["usual", "rare"]);
        let rare = plot.names.iter().zip(&plot.groups).filter(|&(_, &group)| group == 1);
        assert_eq!(
            rare.map(|(name, _)| name).collect::<Vec<_>>(),
            ["Line 7002 · name: case 7000 · class: rare", "Line 14003 · name: case 14001 · class: rare"]
        );
        assert!(plot.names.len() < 2500 && plot.notes[0].contains("20,000 rows"));

        let csv = projection_csv(session.run()).unwrap();
        let columns = plot.outputs.iter().copied().chain([7, 8]);
        for (column, axis) in columns.zip(plot.axes.iter().chain(&plot.principal)) {
            let all: Vec<f32> = csv
                .lines()
                .skip(1)
                .map(|line| line.split(',').nth(column).unwrap().parse().unwrap())
                .collect();
            for end in [f32::min, f32::max] {
                let [all, shown] =
                    [&all, &axis.values.0].map(|values| values.iter().copied().reduce(end).unwrap());
                assert!(
                    (all - shown).abs() <= 1e-5 * all.abs(),
                    "{key}={value}, {}: {shown}, {all}",
                    axis.name
                );
            }
        }
    }
}

#[test]
fn labels_go_by_value_and_measurements_by_quartile() {
    let mut session = on_table(400, |row| (row * 7 % 10).to_string());
    let digits = settled(&mut session).scatter.unwrap();
    assert_eq!(digits.legend.concat(), "0123456789");
    assert!(digits.groups.into_iter().eq((0..400).map(|row| row * 7 % 10)) && digits.notes.is_empty());

    session.set("colour", "2").unwrap();
    let quartiles = session.snapshot().scatter.unwrap();
    assert!(quartiles.legend.len() == 4 && quartiles.legend[0].starts_with("up to "));
    assert!((0..4).all(|k| quartiles.groups.iter().filter(|&&group| group == k).count().abs_diff(100) < 3));
}

#[test]
fn past_sixty_groups_the_smallest_share_a_mark() {
    let mut session = on_table(700, |row| format!("g{}", if row < 5 { 100 + row } else { row % 60 }));
    session.set("colour", "8").unwrap();
    let plot = settled(&mut session).scatter.unwrap();
    assert_eq!((plot.other, plot.legend[60].as_str()), (Some(60), "5 others"));
    assert!(plot.groups.iter().enumerate().all(|(row, &group)| (group == 60) == (row < 5)));
    session.set("colour", "1").unwrap();
    assert_eq!(session.snapshot().scatter.unwrap().legend[60], "others");
}

#[test]
fn the_link_chooses_the_outputs() {
    for (keys, axes, note) in [
        ("outputs=1", "output 1, row", ""),
        ("outputs=6", "output 1, output 2, output 3, output 4", ""),
        ("outputs=6&plot=2,6", "output 2, output 6", ""),
        ("outputs=2&plot=5", "output 1, output 2", "There is no output 5 to plot."),
        ("plot=none", "", ""),
    ] {
        let plot = opened(&format!("data=penguins&steps=50&{keys}")).snapshot().scatter.unwrap();
        let names: Vec<String> = plot.axes.into_iter().map(|axis| axis.name).collect();
        assert_eq!((names.join(", "), plot.notes.concat()), (axes.into(), note.into()));
    }
    assert_refused(opened("data=penguins&outputs=6&steps=5").set("plot", "1-5"), &["plot", "at most 4"]);
}
