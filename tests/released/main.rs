//! A program written against release 1, as an outside user would write it. It must go on compiling and passing.
//!
//! It allows what the promise allows: more keys, more measures after the released ones, and more CSV columns at the end.
//! Struct literals and matches with no wildcard are deliberate, since a new field or variant would break them.

use hebblab::data::patches::{Patches, Place};
use hebblab::data::table::{Column, Rows, Table};
use hebblab::data::{Footage, MOST_FILE_BYTES, Shape, Source, refuse_large_file};
use hebblab::export::{self, Csv};
use hebblab::link::{Axis, Change, Family, Kind, PARAMS, Param, Part, reference};
use hebblab::measure::{Codes, Measures, Role};
use hebblab::run::{Diverged, Floats, Inspection, Point, Residuals, Timeline, Trace};
use hebblab::study::{Cell, Row, Share, Sweep, check, tally};
use hebblab::{Error, Key, Library, Link, Matrix, Outcome, Plan, Report, Run, Score, excess_kurtosis};
use hebblab_engine::inputs::Bars;
use hebblab_engine::lanes::Vector;
use hebblab_engine::random::{Random, Stream};
use std::sync::Arc;

/// The fingerprints of the default link at its end and at step 12,345.
const FIGURE_5: [&str; 2] = ["93b1924d5ae60efc", "381b8476a72ca40a"];
const TABLE: &str = "a,b,kind\n1,2,x\n3,1,y\nNA,4,x\n2,6,y\n";

fn link(text: &str) -> Link {
    text.parse().unwrap()
}

fn plan(text: &str) -> Arc<Plan> {
    Plan::new(link(text), &Library::default()).unwrap()
}

#[track_caller]
fn assert_leads(csv: &str, columns: &str) {
    let header = csv.lines().next().unwrap();
    assert!(format!("{header},").starts_with(&format!("{columns},")), "{header}");
}

fn draw(source: &Source) -> Vec<f32> {
    let mut x = Vector::zeros(source.shape().values());
    source.draw(&mut Random::new(1, Stream::Inputs), &mut x);
    x.values().to_vec()
}

#[test]
fn keys_keep_their_names_and_parts() {
    use Key::*;
    let run = [
        Version, Data, File, Hash, Seed, Tau, Eps, P, Steps, Outputs, Rate, Anneal, Init, Matrix, B, Rectify,
        Noise, Grading, Settle, Sparsity, Pattern, Size, Prob, Pool, Patch, Depth, Pan, Pixels, Frames,
        Columns, Scale, Then,
    ];
    let view = [Speed, Layout, Colour, Show, Controls, Autoplay, Theme];
    let keys = [&run[..], &[At, Fingerprint], &view, &[Versus, Seeds, Vary]].concat();
    let names = "v data file hash seed tau eps p steps outputs rate anneal init matrix b rectify noise grading \
        settle sparsity pattern size prob pool patch depth pan pixels frames columns scale then at fp speed \
        layout colour show controls autoplay theme vs seeds vary";
    assert_eq!(keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(" "), names);
    for key in keys {
        assert_eq!(Key::named(key.name()), Some(key));
        assert!(PARAMS.iter().any(|param| param.key == key));
        match key.param().part {
            Part::Run => assert!(run.contains(&key)),
            Part::Moment | Part::View | Part::Study => assert!(!run.contains(&key)),
        }
    }
    let &Param { key, name, part, group, label, kind, defaults, help } = Tau.param();
    let copy = Param { key, name, part, group, label, kind, defaults, help };
    assert_eq!(copy.defaults, ["0.2", "0.05", "0"]);
    assert!(matches!(kind, Kind::Real(0.0, 10.0)) && kind.allowed().contains("10"));
    assert!(matches!(Seed.param().kind, Kind::Whole(0, u32::MAX)));
    assert!(matches!(Anneal.param().kind, Kind::Word(words) if words.contains(&"linear")));
    assert!(matches!(Show.param().kind, Kind::Words(words) if words.contains(&"chart")));
    let _ = [Kind::Name, Kind::Hex, Kind::Span, Kind::Positions, Kind::Keys];
    let _ = [Kind::Changes, Kind::Differences, Kind::Axes];
    let knobs: [Key; 4] = Key::KNOBS;
    assert_eq!(knobs, [Tau, Eps, P, Rate]);
    assert_eq!(Tau.check("0.50").unwrap(), "0.5");
    assert!(Tau.is_setting() && !Theme.is_setting());
    assert!(Tau.slider(Family::Bars).is_some_and(|[least, most, _]| least < most));
    assert!(Size.belongs_to(&link("")) && !Size.belongs_to(&link("data=trees")));
    assert!(Tau.why_unused(&link("settle=3")).is_some() && Tau.why_unused(&link("")).is_none());
    assert!(reference().contains("`tau`"));
}

#[test]
fn links_are_read_edited_and_written() {
    assert_eq!(Link::default().to_string(), "v=1&seed=1&tau=0.2&eps=0.05&p=1");
    let base = link("https://example.org/#seed=7&theme=dark&at=100");
    assert_eq!((base.given(Key::Seed), base.given(Key::Rate)), (Some("7"), None));
    assert_eq!((base.get(Key::Rate), base.number(Key::Steps), base.at()), ("0.01".into(), 50000.0, 100));
    assert_eq!(base.default_of(Key::Seed), "1");
    assert!(!base.uses_own_data() && link("data=table").uses_own_data());
    assert_eq!(base.run_keys().to_string(), "v=1&seed=7&tau=0.2&eps=0.05&p=1");
    assert_eq!(base.retaining(|param| param.part != Part::View).given(Key::Theme), None);
    assert_eq!(base.without(&[Key::At]).at(), 50000);
    assert_eq!(base.at_step(5, Some(FIGURE_5[0])).given(Key::Fingerprint), Some(FIGURE_5[0]));

    let other = base.with(Key::Eps, "0.5").unwrap().with_all([(Key::P, "2")]).unwrap();
    assert_eq!(base.differences(&other), [Key::Eps, Key::P]);
    let pinning = base.pinning(&other).unwrap();
    assert_eq!(pinning.get(Key::Versus), "eps:0.5,p:2");
    assert_eq!(pinning.pinned().unwrap().unwrap().number(Key::P), 2.0);

    let change = Change { step: 10, key: Key::Eps, value: 0.5 };
    assert_eq!(change.to_string(), "10:eps:0.5");
    let changes = Change::parse_list("10:eps:0.5").unwrap();
    assert_eq!(base.with_changes(&changes).unwrap().changes(), [change]);
    let axis = Axis { key: Key::Tau, values: vec!["0".into(), "0.5".into(), "1".into()] };
    assert_eq!(link(&format!("vary={axis}")).axes(), Axis::parse_list("tau:0:1:3").unwrap());
    assert_eq!(link("vary=tau:0:1:3").axes(), [axis]);
}

#[test]
fn errors_can_be_told_apart() {
    let refusal = |text: &str| -> Error {
        text.parse().and_then(|link| Plan::new(link, &Library::default())).unwrap_err()
    };
    assert!(matches!(refusal("tau=x"), Error::Value { key: "tau", value, allowed: _ } if value == "x"));
    assert!(matches!(refusal("zz=1"), Error::UnknownKey { key, value: _, known: _ } if key == "zz"));
    assert!(matches!(refusal("p=1&p=2"), Error::Repeated { key: "p", first: _, second: _ }));
    assert!(matches!(refusal("data=trees&patch=32&depth=32"), Error::Conflict(_)));
    assert_eq!(refusal("v=99"), Error::NewerVersion(99));
    assert_eq!(refusal("data=table&file=a.csv"), Error::NeedsFile { kind: "table", name: "a.csv".into() });
    let refused: hebblab::Result<()> = refuse_large_file(MOST_FILE_BYTES + 1);
    assert!(matches!(refused, Err(Error::File(_))));
    let _: Box<dyn std::error::Error + Send + Sync> = Box::new(Error::NeedsFootage);
}

#[test]
fn values_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + std::fmt::Debug>() {}
    fn cloned<T: Clone>() {}
    shared::<(Link, Library, Plan, Run, Score, Report, Sweep, Timeline, Source, Rows, Patches)>();
    cloned::<(Link, Library, Run, Score, Trace, Point, Measures, Role, Matrix, Random)>();
}

#[test]
fn a_run_is_stepped_probed_and_scored() {
    let mut run = Run::new(plan(""));
    assert!(run.trace().is_none());
    run.advance_to(12345).unwrap();
    assert_eq!((run.step(), run.fingerprint(), run.diverged_at()), (12345, FIGURE_5[1].into(), None));
    let Trace { input, feedforward, outputs, reconstruction, residual, rule, rate, .. } =
        run.trace().unwrap();
    let lengths = [input, feedforward, outputs, reconstruction, residual, rule].map(|Floats(v)| v.len());
    assert_eq!(lengths, [64, 16, 16, 64, 64, 64]);
    assert!(rate > 0.0 && rate < 0.01);
    assert!(run.respond(&[1.0; 64]).unwrap().unexplained.is_some() && run.respond(&[1.0]).is_none());

    let run = Run::finished(run.plan().clone());
    assert_eq!((run.fingerprint(), run.plan().steps()), (FIGURE_5[0].into(), 50000));
    let w: &Matrix = run.weights();
    assert_eq!((w.height(), w.width(), w.rows().count(), w.row(1)), (16, 64, 16, &w.to_vec()[64..128]));
    let Score { outcome, verdict, advice: _, cost, measures, roles, .. } = run.score();
    assert!(matches!(outcome, Outcome::Horizontal | Outcome::Vertical) && !verdict.is_empty());
    assert_eq!((cost, measures.get(outcome.name())), (run.cost(), Some(8.0)));
    let Role { codes, label, energy, .. } = &roles[0];
    assert!([Codes::Horizontal, Codes::Vertical, Codes::Mixed, Codes::Silent].contains(codes));
    assert!(*codes != Codes::Feature && !label.is_empty() && energy.is_none());
    assert_eq!(Measures { names: &["a"], values: vec![Some(2.0)] }.get("a"), Some(2.0));
    assert!((excess_kurtosis(&[1.0, -1.0, 1.0, -1.0]).unwrap() + 2.0).abs() < 1e-9);

    let Diverged(step) = Run::new(plan("rate=0.5")).advance_to(50000).unwrap_err();
    assert_eq!(Run::finished(plan("rate=0.5")).diverged_at(), Some(step));
    let settling = plan("settle=2&tau=0.3");
    assert!(settling.why_unused(Key::Tau).is_some() && settling.notices()[0].contains("tau"));
}

#[test]
fn each_family_keeps_its_source_and_its_first_measures() {
    for data in ["bars", "trees", "penguins"] {
        let plan = plan(&format!("data={data}&steps=10"));
        let family = plan.link().family();
        let (released, outcome): (&[&str], _) = match family {
            Family::Bars => (
                &["horizontal", "vertical", "duplicates", "mixed", "silent", "turns", "represented"],
                Outcome::Partial,
            ),
            Family::Video => (&["support", "duration", "disorder", "silent"], Outcome::Learned),
            Family::Table => (&["angle", "kurtosis"], Outcome::Learned),
        };
        let Measures { names, values } = Run::finished(plan.clone()).score().measures;
        assert!(names.starts_with(released) && Measures::names_for(family).starts_with(released));
        assert_eq!(names.len(), values.len());
        assert!(Outcome::possible(family).contains(&outcome));
        let inputs = match plan.source() {
            Source::Bars(bars) => bars.side * bars.side,
            Source::Video(patches) => patches.side * patches.side * patches.depth,
            Source::Table(rows) => Arc::clone(rows).used.len(),
        };
        let Shape { width, height, depth } = plan.source().shape();
        assert_eq!([Shape { width, height, depth }.values(), draw(plan.source()).len()], [inputs; 2]);
    }
}

#[test]
fn a_table_is_built_read_and_prepared() {
    let column = |name: &str, numbers: &[f64]| {
        let mut column = Column::default();
        (column.name, column.numbers, column.set_aside) = (name.into(), numbers.into(), None);
        (column.codes, column.labels) = (Vec::<u8>::new(), Vec::<String>::new());
        column
    };
    let columns = vec![column("a", &[1.0, 3.0, 3.0, 1.0]), column("b", &[9.0, 5.0, 5.0, 9.0])];
    let rows =
        Rows::prepare(Arc::new(Table { columns, rows: 4, notes: vec![] }), &link("data=table")).unwrap();
    assert_eq!(rows.values.to_vec(), [-1.0, 1.0, 1.0, -1.0, 1.0, -1.0, -1.0, 1.0]);
    assert!((rows.component(0, 0).abs() - 2f64.sqrt()).abs() < 1e-6);
    let x = draw(&Source::Table(Arc::new(rows)));
    assert!(x == [-1.0, 1.0] || x == [1.0, -1.0]);

    let table = Arc::new(Table::read(TABLE.as_bytes()).unwrap());
    assert_eq!(table.columns.iter().map(Column::is_numeric).collect::<Vec<_>>(), [true, true, false]);
    let rows = Rows::prepare(table, &link("data=table&scale=sphere")).unwrap();
    assert_eq!((&rows.used[..], &rows.kept[..], rows.sphered), (&[0, 1][..], &[0, 1, 3][..], true));
    assert_eq!((rows.table.rows, rows.columns().count(), rows.spaced(10).count()), (4, 2, 3));
    assert!(!rows.report().is_empty());

    let library = Library::default().with_file("t.csv", TABLE.as_bytes()).unwrap();
    assert_eq!((library.own_kind(), library.own_name()), (Some("table"), Some("t.csv")));
    let (adopted, notice) = library.adopt(&link("steps=100")).unwrap();
    assert_eq!(
        (adopted.get(Key::Hash), adopted.get(Key::Version), notice),
        (rows.table.hash(), "1".into(), None)
    );
    assert_eq!(library.switch(&adopted, "bars").unwrap().family(), Family::Bars);
    let run = Run::finished(Plan::new(adopted, &library).unwrap());
    assert_leads(&export::weights_csv(&run), "output,a,b");
    assert_leads(&export::projection_csv(&run).unwrap(), "row,output1,output2,pc1,pc2");
}

#[test]
fn footage_is_built_saved_and_sampled() {
    let footage = Footage { width: 4, height: 3, pixels: (100..136).collect(), wraps: false };
    let y4m = footage.to_y4m().unwrap();
    assert!(Footage::is_y4m(&y4m));
    assert_eq!((footage.frames(), footage.hash()), (3, Footage::from_y4m(&y4m).unwrap().hash()));
    assert!(Library::default().supply_trees(&y4m).unwrap().wraps);

    let patches = Patches::new(&link("data=video&patch=2&depth=2&pixels=raw"), Arc::new(footage)).unwrap();
    assert_eq!((patches.footage.width, patches.pan, patches.first_frame), (4, 0, 0));
    let Place { left, top, frame } = patches.choose(&mut Random::new(1, Stream::Inputs));
    let corner = (12 * frame + 4 * top + left) as f32 + 100.0 - 127.0;
    let mut x = Vector::zeros(8);
    patches.draw(&mut Random::new(1, Stream::Inputs), &mut x);
    assert_eq!(x.values(), [0.0, 1.0, 4.0, 5.0, 12.0, 13.0, 16.0, 17.0].map(|offset| corner + offset));
    assert_eq!(draw(&Source::Video(patches)), x.values());
}

#[test]
fn a_timeline_goes_back_and_is_inspected() {
    let mut timeline = Timeline::new(plan(""));
    timeline.record(true);
    timeline.seek(20000);
    while !timeline.approach(12345) {}
    assert_eq!((timeline.run().fingerprint(), timeline.end()), (FIGURE_5[1].into(), 50000));
    let Inspection { trace, change, residuals } = timeline.inspection().unwrap();
    let Residuals { steps, reach, histogram, kurtosis, assumed, rule } = residuals;
    let residuals = Residuals { steps, reach, histogram, kurtosis, assumed, rule };
    let copy = Inspection { trace, change, residuals };
    assert!(copy.change.0.len() == 16 * 64 && steps > 0 && reach > 0.0);
    let Point { step, cost, measures, .. } = &timeline.points()[1];
    assert!(*step == 500 && cost.is_some() && measures.get("silent").is_some());
    assert_leads(
        &export::curves_csv(timeline.points()),
        "step,cost,horizontal,vertical,duplicates,mixed,silent,turns,represented",
    );
    let changed = plan("then=10000:eps:0.5&at=15000");
    timeline.replan(changed.clone(), 10000);
    timeline.seek(15000);
    assert_eq!(timeline.run().fingerprint(), Run::finished(changed).fingerprint());
}

#[test]
fn results_are_reported_and_exported() {
    let report =
        Report::new(&link(&format!("fp={}", FIGURE_5[0])), &Library::default(), true, false).unwrap();
    let Report { link, step, fingerprint, matched, notices, score, weights, trace, curves, .. } = report;
    assert_eq!((step, matched, weights.len()), (50000, Some(true), 16));
    assert!(link.ends_with(&fingerprint) && notices.is_empty() && trace.is_some() && curves.is_none());
    assert_eq!(serde_json::to_value(&score).unwrap()["outcome"], score.outcome.name());

    let run = Run::finished(plan("size=2&outputs=3&steps=10"));
    assert_leads(&export::weights_csv(&run), "output,r1c1,r1c2,r2c1,r2c2");
    assert!(export::projection_csv(&run).is_none());
    let npy = export::weights_npy(run.weights());
    assert!(npy.starts_with(b"\x93NUMPY") && npy.ends_with(&run.weights().row(2)[3].to_le_bytes()));
    let cells = [export::text_cell("=a,b"), export::number_cell(Some(0.5)), export::number_cell(None)];
    let mut csv = Csv::default();
    csv.record(&cells);
    assert_eq!([csv.finish(), Csv::line(&cells)], ["\"'=a,b\",0.5,\n"; 2]);
    assert_eq!(Floats::from(&Vector::from_fn(2, |k| k as f32)), [0.0, 1.0].into_iter().collect());
}

#[test]
fn studies_sweep_tally_and_check() {
    let library = Library::default();
    let sweep = Sweep::new(&link("seeds=2&vary=tau:0:0.2:2"), &library).unwrap();
    assert_eq!((sweep.axes().len(), sweep.seeds(), sweep.runs()), (1, 2, 4));
    assert_leads(
        &sweep.header(),
        "link,seed,tau,outcome,cost,horizontal,vertical,duplicates,mixed,silent,turns,represented,fingerprint",
    );
    let Row { link, seed, score, fingerprint, csv, .. } = sweep.row(&sweep.run(2, &library).unwrap());
    assert_eq!((seed, &*fingerprint, csv.trim_end().split(',').nth(12)), (1, FIGURE_5[0], Some(FIGURE_5[0])));
    let Cell { index, x, y, span } = sweep.cells().unwrap()[1];
    assert_eq!([index, x, y, span], [1, 1, 0, 1]);

    let Share { count, share, low, high } = Share::of(1, 4);
    assert!(count == 1 && share == 0.25 && low < share && share < high);
    let tallied = tally(Family::Bars, &[score.outcome.name().into()]);
    assert!(tallied.iter().all(|(outcome, share)| share.count == usize::from(*outcome == score.outcome)));

    assert_leads(
        check::HEADER,
        "line,label,link,data,seed,tau,eps,p,step,outcome,verdict,fingerprint,match,error",
    );
    let list = format!("\nAda {link}&fp={fingerprint}\n");
    let (number, text) = check::lines(&list).unwrap()[0];
    let check::Checked { line, label, link, verdict, matched, error, csv, .. } =
        check::check_line(number, text, &library);
    assert_eq!((line, &*label, verdict, matched, error), (2, "Ada", score.verdict, Some(true), None));
    assert!(csv.starts_with(&format!("2,Ada,{link},bars,1,0.2,0.05,1,50000,")));
}

/// The engine crate's own interface was released as private, but these of its types show through `Source`.
#[test]
fn bars_can_be_made_and_drawn_from() {
    let bars = Bars::new((0..8).map(|k| k..k + 1).collect(), [0.125; 2]);
    assert!(bars.are_thin() && bars.count() == 16 && bars.pixels(0).count() == bars.bands.len());
    assert_eq!(draw(&Source::Bars(bars.with_pool(3, 1))).len(), 64);
    let mut random = Random::new(1, Stream::Pool);
    assert!(random.word() != random.word() && random.unit() < 1.0 && random.below(3) < 3);
}
