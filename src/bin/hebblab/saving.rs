//! The files that `run` writes besides its report.

use crate::Result;
use hebblab::export::{Projection, Transform};
use hebblab::{Link, Run, link::Family};
use std::fs::File;
use std::io::Write;
use std::path::{self, Path, PathBuf};

#[derive(clap::Args)]
pub struct Files {
    /// Write a table's rows on the outputs, with their names and labels, as CSV
    #[arg(long, value_name = "FILE")]
    projection: Option<PathBuf>,
    /// Write the means, deviations, sphering and weights that project new rows, as JSON
    #[arg(long, value_name = "FILE")]
    transform: Option<PathBuf>,
}

impl Files {
    /// Refuses, before any training, what could not be written or would overwrite the data.
    pub fn check(&self, link: &Link, data: Option<&Path>) -> Result<()> {
        let place = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
        let mut taken = vec![data.and_then(place)];
        for (flag, path) in [("--projection", &self.projection), ("--transform", &self.transform)] {
            let Some(path) = path else { continue };
            let cause = if link.family() != Family::Table {
                "needs a table, from --data FILE or data=penguins"
            } else if path == Path::new("-") {
                "needs a file's name, since the report goes to standard output"
            } else if !place(path).is_some_and(|path| path.parent().is_some_and(Path::is_dir)) {
                "names a file in a folder that does not exist"
            } else if taken.contains(&place(path)) {
                "would overwrite another file that this command uses"
            } else {
                taken.push(place(path));
                continue;
            };
            return Err(format!("{flag} {cause}.").into());
        }
        Ok(())
    }

    pub fn write(&self, run: &Run) -> Result<()> {
        if let Some(path) = &self.transform {
            write(path, [serde_json::to_string(&Transform::new(run))? + "\n"])?;
        }
        let Some(path) = &self.projection else { return Ok(()) };
        write(path, Projection::new(run).into_iter().flatten())
    }
}

fn write(path: &Path, parts: impl IntoIterator<Item = String>) -> Result<()> {
    File::create(path)
        .and_then(|mut file| parts.into_iter().try_for_each(|part| file.write_all(part.as_bytes())))
        .map_err(|error| format!("Cannot write {}: {error}.", path.display()).into())
}
