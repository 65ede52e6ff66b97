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
                let noun = crate::error::called(own.kind(), &own.name);
                format!(" Browsers may decode one {noun} differently; saved frames avoid that.")
            } else {
                String::new()
            };
            format!(
                "The data in {} differs from the link's (hash {}, not {hash}), so the result may too.{why}",
                quoted(&own.name),
                own.hash
            )
        });
        // Version 1 links are written as release 1 wrote them.
        let has_labels = link.version() > 1 || link.given(Key::Labels).is_some();
        let labels = own.labels.as_deref().filter(|_| has_labels).map(|labels| (Key::Labels, labels));
        let keys = [(Key::Data, own.kind()), (Key::File, &own.name), (Key::Hash, &own.hash)];
        let adopted = link.without(&[Key::Labels]).with_all(keys.into_iter().chain(labels))?;
        Ok((adopted, notice.or_else(|| self.on_other_labels(link))))
    }

    /// Whether the supplied file has the numbers that the link was made from.
    pub(crate) fn has_numbers_of(&self, link: &Link) -> bool {
        self.own.as_ref().is_some_and(|own| link.given(Key::Hash) == Some(&own.hash))
    }

    /// A notice, if the supplied file has the link's numbers under other names or labels.
    pub(crate) fn on_other_labels(&self, link: &Link) -> Option<String> {
        let own = self.own.as_ref()?;
        (self.has_numbers_of(link) && link.given(Key::Labels)? != own.labels.as_ref()?).then(|| {
            format!(
                "{} has the link's numbers, but other names or labels, so its plots may read differently.",
                quoted(&own.name)
            )
        })
    }

    /// `link` moved to other data. Settings stay within a family; across families they start afresh.
    pub fn switch(&self, link: &Link, data: &str) -> Result<Link> {
        let family = Link::default().with(Key::Data, data)?.family();
        // The settings of a picture that is held still would not suit a film.
        let is_alike = family == link.family() && link.given(Key::Depth) != Some("1");
        let kept = link.retaining(|param| match param.key {
            Key::Version | Key::Model | Key::Seed => true,
            Key::Colour | Key::Plot | Key::Across | Key::Frames | Key::Sample | Key::Drawing => false,
            Key::Layout => family == link.family(),
            key => param.part == Part::View || (key.is_setting() && is_alike),
        });
        let switched = kept.with(Key::Data, data)?;
        if self.own_kind() == Some(data) { Ok(self.adopt(&switched)?.0) } else { Ok(switched) }
    }
}
