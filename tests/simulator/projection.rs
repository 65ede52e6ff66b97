//! A table's projection, as files.

use crate::run_on;
use hebblab::export::{Projection, projection_csv};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{fs, process::Command};

/// Unlike columns, one of them constant.
fn numbers(row: usize) -> [f64; 4] {
    let (a, b) = ((row * 37 % 101) as f64, (row * row % 53) as f64);
    [a / 8.0 - 3.0, 1000.5 + 20.0 * b + 9.0 * a, 7.5, (row * 11 % 17) as f64 / 64.0]
}

fn table(rows: usize) -> String {
    let line = |row: usize| {
        let [a, b, c, d] = numbers(row);
        format!("Zoë {row},{a},{b},{c},{d},{}\n", ["=cmd", "\"a, b\""][row % 2])
    };
    format!("name,a,b,c,d,line\n{}", (0..rows).map(line).collect::<String>())
}

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("own.csv"), table(60)).unwrap();
    folder
}

fn hebblab(folder: &Path, args: &str) -> std::process::Output {
    Command::new(env!("CARGO_BIN_EXE_hebblab")).current_dir(folder).args(args.split(' ')).output().unwrap()
}

/// The manual's arithmetic, from the exported file alone.
fn by_hand(transform: &Value, x: &[f64]) -> Vec<f64> {
    let list = |value: &Value| serde_json::from_value::<Vec<f64>>(value.clone()).unwrap();
    let times = |matrix: &Value, z: Vec<f64>| -> Vec<f64> {
        let rows = matrix.as_array().unwrap().iter();
        rows.map(|row| list(row).iter().zip(&z).map(|(a, b)| a * b).sum()).collect()
    };
    let (means, deviations) = (list(&transform["means"]), list(&transform["deviations"]));
    let z = (0..x.len()).map(|j| if deviations[j] > 0.0 { (x[j] - means[j]) / deviations[j] } else { 0.0 });
    let z = transform.get("sphering").into_iter().fold(z.collect(), |z, sphering| times(sphering, z));
    times(&transform["weights"], z)
}

/// What the manual's own lines give.
fn by_numpy(folder: &Path) -> Vec<Vec<f64>> {
    let manual = include_str!("../../docs/projection.md");
    let lines = manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let code = format!("{lines}print(y.tolist())");
    let output = Command::new(python).current_dir(folder).args(["-c", &code]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_exported_transform_gives_the_exported_projection() {
    check_transform("transform", |_, transform, new| new.iter().map(|x| by_hand(transform, x)).collect());
}

#[test]
#[ignore = "needs Python with NumPy, which .ci/run installs"]
fn the_manuals_numpy_lines_give_the_exported_projection() {
    check_transform("numpy", |folder, _, _| by_numpy(folder));
}

/// `project` is given the folder of files, the transform and some new rows.
fn check_transform(name: &str, project: impl Fn(&Path, &Value, &[[f64; 4]]) -> Vec<Vec<f64>>) {
    for keys in ["v=1", "v=2&outputs=3&at=700", "v=2&scale=sphere"] {
        let folder = folder(name);
        let args =
            format!("run {keys}&steps=900 --data own.csv --projection p.csv --transform transform.json");
        let report: Value = serde_json::from_slice(&hebblab(&folder, &args).stdout).unwrap();
        let transform: Value =
            serde_json::from_slice(&fs::read(folder.join("transform.json")).unwrap()).unwrap();
        assert_eq!(transform["columns"], serde_json::json!(["a", "b", "c", "d"]));
        assert_eq!(transform.get("sphering").is_some(), keys.contains("sphere"));
        let again = run_on(transform["link"].as_str().unwrap(), table(60)).unwrap();
        assert_eq!(again.fingerprint(), report["fingerprint"]);

        // A few rows alone have other means than the table's, and here the constant column has changed too.
        let new: Vec<[f64; 4]> = (0..5).map(numbers).map(|[a, b, _, d]| [a, b, 99.0, d]).collect();
        let text: String = new.iter().map(|[a, b, c, d]| format!("{a},{b},{c},{d}\n")).collect();
        fs::write(folder.join("new.csv"), format!("a,b,c,d\n{text}")).unwrap();
        let outputs = report["weights"].as_array().unwrap().len();
        let mut reader = csv::Reader::from_path(folder.join("p.csv")).unwrap();
        let expected: Vec<f64> = (reader.records().take(5).map(Result::unwrap))
            .flat_map(|record| (1..=outputs).map(move |k| record[k].parse().unwrap()))
            .collect();
        let found = project(&folder, &transform, &new).concat();
        assert_eq!(found.len(), 5 * outputs);
        let largest = expected.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
        let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-5 * largest;
        assert!(found.iter().zip(&expected).all(is_near), "{keys}: {found:?} {expected:?}");
    }
}

#[test]
fn the_projection_ends_with_each_rows_line_name_and_label() {
    let text = table(30).replacen("Zoë 1,1.625", "Zoë 1,NA", 1);
    let csv = projection_csv(&run_on("v=2&steps=50", text).unwrap()).unwrap();
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines[0], "row,output1,output2,pc1,pc2,line,name,line_");
    for (index, start, end) in [(1, "1,", ",2,Zoë 0,'=cmd"), (3, "4,", ",5,Zoë 3,\"a, b\"")] {
        assert!(lines[index].starts_with(start) && lines[index].ends_with(end), "{}", lines[index]);
    }
    assert_eq!(lines.len(), 30);
}

#[test]
fn a_long_projection_comes_in_bounded_parts_with_every_row_once() {
    let run = run_on("v=2&steps=5&outputs=64", table(5000)).unwrap();
    let parts: Vec<String> = Projection::new(&run).unwrap().collect();
    assert!(parts.iter().all(|part| part.lines().count() < 2000));
    let rows = parts[1..].iter().flat_map(|part| part.lines());
    assert!(rows.map(|line| line.split(',').next().unwrap().parse::<usize>().unwrap()).eq(1..=5000));
}

#[test]
fn the_command_refuses_files_that_it_cannot_or_should_not_write() {
    let folder = folder("refused");
    for (args, words) in [
        ("run steps=5 --projection p.csv", "needs a table"),
        ("run --data own.csv --projection ./own.csv", "overwrite"),
        ("run --data own.csv --projection p.csv --transform p.csv", "overwrite"),
        ("run --data own.csv --transform none/t.json", "does not exist"),
        ("run --data own.csv --projection -", "standard output"),
    ] {
        let output = hebblab(&folder, args);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains(words), "{args}: {error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.join("own.csv")).unwrap(), table(60));
}
