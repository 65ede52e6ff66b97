//! The data at hand: what ships, and the one file that a user has supplied.

use super::table::{Rows, Table};
use super::{Footage, Source, bars, patches::Patches};
use crate::link::{Family, Key, Link, Part};
use crate::{Error, Result, error::quoted};
use std::sync::{Arc, Mutex, OnceLock};

pub const MOST_FILE_BYTES: u64 = 600_000_000;

/// Lets a caller refuse a file by its size, before reading it.
pub fn refuse_large_file(bytes: u64) -> Result<()> {
    if bytes <= MOST_FILE_BYTES {
        return Ok(());
    }
    let [size, most] = [bytes, MOST_FILE_BYTES].map(|bytes| bytes.div_ceil(1_000_000));
    Err(Error::File(format!("The file has {size} MB, and at most {most} MB are allowed.")))
}

#[derive(Debug, Clone)]
enum Content {
    Video(Arc<Footage>),
    Table(Arc<Table>),
}

#[derive(Debug, Clone)]
struct OwnFile {
    name: String,
    hash: String,
    content: Content,
}

impl OwnFile {
    fn kind(&self) -> &'static str {
        if matches!(self.content, Content::Video(_)) { "video" } else { "table" }
    }
}

/// The last table prepared, under the keys that it depends on.
type Prepared = Mutex<Option<(String, Arc<Rows>)>>;

#[derive(Debug, Clone, Default)]
pub struct Library {
    trees: OnceLock<Arc<Footage>>,
    own: Option<OwnFile>,
    prepared: Arc<Prepared>,
}

impl Library {
    /// Supplies the shipped footage, which only the wasm build lacks.
    pub fn supply_trees(&self, y4m: &[u8]) -> Result<Arc<Footage>> {
        let footage = Footage { wraps: true, ..Footage::from_y4m(y4m)? };
        Ok(self.trees.get_or_init(|| Arc::new(footage)).clone())
    }

    /// This library with a user's file: Y4M frames, or a table as text.
    pub fn with_file(&self, name: &str, bytes: &[u8]) -> Result<Library> {
        refuse_large_file(bytes.len() as u64)?;
        let (hash, content) = if Footage::is_y4m(bytes) {
            let footage = Footage::from_y4m(bytes)?;
            (footage.hash(), Content::Video(Arc::new(footage)))
        } else {
            let table = Table::read(bytes)?;
            (table.hash(), Content::Table(Arc::new(table)))
        };
        let own = Some(OwnFile { name: name.into(), hash, content });
        Ok(Library { trees: self.trees.clone(), own, prepared: Arc::default() })
    }

    /// Points a link at the supplied file, and says so if the link was made from other data.
    ///
    /// Fails if the link names shipped data, or the other kind of file.
    pub fn adopt(&self, link: &Link) -> Result<(Link, Option<String>)> {
        let Some(own) = &self.own else { return Ok((link.clone(), None)) };
        if let Some(data) = link.given(Key::Data).filter(|&data| data != own.kind()) {
            return Err(Error::Conflict(format!(
                "The link has data={data}, but {} is a {}.",
                quoted(&own.name),
                own.kind()
            )));
        }
        let notice = link.given(Key::Hash).filter(|&hash| hash != own.hash).map(|hash| {
            let why = if own.kind() == "video" {
                " Browsers may decode one video differently; saved frames avoid that."
            } else {
                ""
            };
            format!(
                "The data in {} differs from the link's (hash {}, not {hash}), so the result may too.{why}",
                quoted(&own.name),
                own.hash
            )
        });
        Ok((
            link.with_all([(Key::Data, own.kind()), (Key::File, &own.name), (Key::Hash, &own.hash)])?,
            notice,
        ))
    }

    /// `link` moved to other data. Settings stay within a family; across families they start afresh.
    pub fn switch(&self, link: &Link, data: &str) -> Result<Link> {
        let family = Link::default().with(Key::Data, data)?.family();
        let kept = link.retaining(|param| match param.key {
            Key::Seed => true,
            Key::Colour | Key::Frames => false,
            Key::Layout => family == link.family(),
            key => param.part == Part::View || (key.is_setting() && family == link.family()),
        });
        let switched = kept.with(Key::Data, data)?;
        if self.own_kind() == Some(data) { Ok(self.adopt(&switched)?.0) } else { Ok(switched) }
    }

    /// `video` or `table`, once a file has been supplied.
    pub fn own_kind(&self) -> Option<&'static str> {
        self.own.as_ref().map(OwnFile::kind)
    }

    pub fn own_name(&self) -> Option<&str> {
        self.own.as_ref().map(|own| own.name.as_str())
    }

    pub(crate) fn source(&self, link: &Link) -> Result<Source> {
        let data = link.get(Key::Data);
        let own = self
            .own
            .as_ref()
            .filter(|own| own.kind() == data && link.given(Key::Hash).is_none_or(|hash| hash == own.hash));
        match (data.as_str(), own.map(|own| &own.content)) {
            ("bars", _) => Ok(Source::Bars(bars::from_link(link))),
            ("trees", _) => Patches::new(link, self.trees()?).map(Source::Video),
            ("penguins", _) => self.rows(link, Table::penguins),
            (_, Some(Content::Video(footage))) => Patches::new(link, footage.clone()).map(Source::Video),
            (_, Some(Content::Table(table))) => self.rows(link, || Ok(table.clone())),
            _ => Err(Error::NeedsFile {
                kind: if link.family() == Family::Video { "video" } else { "table" },
                name: link.given(Key::File).unwrap_or("unnamed").into(),
            }),
        }
    }

    fn trees(&self) -> Result<Arc<Footage>> {
        match self.trees.get() {
            Some(footage) => Ok(footage.clone()),
            None if cfg!(target_arch = "wasm32") => Err(Error::NeedsFootage),
            None => self.supply_trees(include_bytes!("../../data/trees.y4m")),
        }
    }

    /// Preparing a large table takes far longer than training on it, so the last one is kept.
    fn rows(&self, link: &Link, table: impl FnOnce() -> Result<Arc<Table>>) -> Result<Source> {
        let recipe = [Key::Data, Key::Columns, Key::Scale].map(|key| link.get(key)).join(" ");
        let mut prepared = self.prepared.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let rows = match &*prepared {
            Some((last, rows)) if *last == recipe => rows.clone(),
            _ => Arc::new(Rows::prepare(table()?, link)?),
        };
        *prepared = Some((recipe, rows.clone()));
        Ok(Source::Table(rows))
    }
}
