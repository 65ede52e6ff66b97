//! The command: it reads arguments and files, calls the library, and prints.

mod saving;

use clap::{Parser, Subcommand};
use hebblab::study::{Sweep, check};
use hebblab::{Key, Library, Link, Report, data::refuse_large_file, link::PARAMS};
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{fs::File, process::ExitCode};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Corchado and Fyfe's negative feedback network. A link gives the same weights here as in the browser.
#[derive(Parser)]
#[command(version, after_long_help = keys_help())]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// A table (CSV or TSV) or saved frames (Y4M) to learn from
    #[arg(long, global = true, value_name = "FILE")]
    data: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Run one link and print its weights and score as JSON
    #[command(after_long_help = keys_help())]
    Run {
        /// A whole URL, or just its keys, such as 'seed=7&eps=0.5'
        #[arg(default_value = "")]
        link: String,
        /// Add the values of the last step taken
        #[arg(long)]
        trace: bool,
        /// Add the cost and measures against step
        #[arg(long)]
        curves: bool,
        #[command(flatten)]
        files: saving::Files,
    },
    /// Run many seeds and settings on all cores, and print a CSV row for each run
    Sweep {
        /// A whole URL, or just its keys; its own seeds and vary count unless given here
        #[arg(default_value = "")]
        link: String,
        /// How many seeds, counted up from the link's
        #[arg(long, value_name = "COUNT", allow_hyphen_values = true)]
        seeds: Option<String>,
        /// Evenly spaced values of a setting, such as tau=0:0.8:17; may be repeated
        #[arg(long, value_name = "KEY=FROM:TO:COUNT", num_args = 1..)]
        vary: Vec<String>,
    },
    /// Re-run a list of links, and print a CSV row for each with whether its fingerprint matched
    Check {
        /// One link a line, with or without a name beside it; - for standard input
        file: PathBuf,
    },
}

fn keys_help() -> String {
    let rows = PARAMS.iter().map(|param| {
        format!("  {:<9}{}\n{:11}Allowed: {}.\n", param.name, param.help, "", param.kind.allowed())
    });
    format!("Link keys:\n{}", rows.collect::<String>())
}

fn main() -> ExitCode {
    match execute(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let needs_file = matches!(error.downcast_ref(), Some(hebblab::Error::NeedsFile { .. }));
            eprintln!("hebblab: {error}{}", if needs_file { " Give it with --data FILE." } else { "" });
            ExitCode::from(2)
        }
    }
}

fn execute(Arguments { command, data }: Arguments) -> Result<()> {
    let library = match &data {
        Some(path) => Library::default()
            .with_file(&path.file_name().unwrap_or_default().to_string_lossy(), &read(path)?)?,
        None => Library::default(),
    };
    match command {
        Command::Run { link, trace, curves, files } => {
            let link = link.parse()?;
            files.check(&library.adopt(&link)?.0, data.as_deref())?;
            let (report, run) = Report::with_run(&link, &library, trace, curves)?;
            report.notices.iter().for_each(|notice| eprintln!("{notice}"));
            files.write(&run)?;
            Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?)
        }
        Command::Sweep { link, seeds, vary } => {
            let vary = Some(vary.join(",").replace('=', ":")).filter(|vary| !vary.is_empty());
            let flags = [(Key::Seeds, &seeds), (Key::Vary, &vary)]
                .into_iter()
                .filter_map(|(key, value)| Some((key, value.as_deref()?)));
            let (link, notice) = library.adopt(&link.parse::<Link>()?.with_all(flags)?)?;
            let sweep = Sweep::new(&link, &library)?;
            notice.iter().for_each(|notice| eprintln!("{notice}"));
            print_rows(&sweep.header(), sweep.runs(), |index| Ok(sweep.row(&sweep.run(index, &library)?).csv))
        }
        Command::Check { file } => {
            let bytes = read(&file)?;
            let list = String::from_utf8_lossy(&bytes);
            let lines = check::lines(&list)?;
            print_rows(check::HEADER, lines.len(), |index| {
                Ok(check::check_line(lines[index].0, lines[index].1, &library).csv)
            })
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let cannot = |error: io::Error| format!("Cannot read {}: {error}.", path.display());
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        io::stdin().read_to_end(&mut bytes).map_err(cannot)?;
    } else {
        let mut file = File::open(path).map_err(cannot)?;
        refuse_large_file(file.metadata().map_err(cannot)?.len())?;
        file.read_to_end(&mut bytes).map_err(cannot)?;
    }
    Ok(bytes)
}

/// Prints rows in order, a batch at a time, so that a long study that is stopped keeps what it has done.
fn print_rows(
    header: &str,
    count: usize,
    row: impl Fn(usize) -> hebblab::Result<String> + Sync,
) -> Result<()> {
    let (progress, batch) = (ProgressBar::new(count as u64), 64 * rayon::current_num_threads());
    io::stdout().write_all(header.as_bytes())?;
    for start in (0..count).step_by(batch) {
        let indices = (start..count.min(start + batch)).into_par_iter().with_max_len(1);
        let rows: String =
            indices.progress_with(progress.clone()).map(&row).collect::<hebblab::Result<_>>()?;
        progress.suspend(|| io::stdout().write_all(rows.as_bytes()))?;
    }
    progress.finish_and_clear();
    Ok(())
}
