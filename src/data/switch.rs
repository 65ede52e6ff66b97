//! Pointing a link at other data.

use super::Library;
use crate::link::{Key, Link, Part};
use crate::{Error, Result, error::quoted};

impl Library {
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
            Key::Version | Key::Model | Key::Seed => true,
            Key::Colour | Key::Frames => false,
            Key::Layout => family == link.family(),
            key => param.part == Part::View || (key.is_setting() && family == link.family()),
        });
        let switched = kept.with(Key::Data, data)?;
        if self.own_kind() == Some(data) { Ok(self.adopt(&switched)?.0) } else { Ok(switched) }
    }
}
