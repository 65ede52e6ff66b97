//! The keys that hold lists, which the page edits by checkbox.

use super::{Session, key_named};
use crate::data::Source;
use crate::link::{self, Key};
use crate::{Error, Result};

impl Session {
    /// Puts an item into `columns`, `header`, `rows`, `show` or `controls`, or takes it out. Columns and lines count from 1.
    pub fn toggle(&mut self, name: &str, item: &str, on: bool) -> Result<()> {
        let mut items: Vec<String> = match (key_named(name)?, self.run().plan().source()) {
            // The link may say `auto` or give spans, so the table is asked which columns are in use.
            (Key::Columns, Source::Table(rows)) => rows.used.iter().map(|k| (k + 1).to_string()).collect(),
            (key @ (Key::Header | Key::Rows), _) => return self.toggle_line(key, item, on),
            (key @ (Key::Show | Key::Controls), _) => {
                link::items(&self.link.get(key)).map(Into::into).collect()
            }
            (key, _) => return Err(Error::Conflict(format!("{} is not a list here.", key.name()))),
        };
        items.retain(|other| other != item && other != "none");
        items.extend(on.then(|| item.into()));
        self.set(name, &list(&items))
    }

    /// The link for an embed of this run. It starts from the beginning, and runs no sweep.
    pub fn embed_link(
        &self,
        show: &[String],
        controls: &[String],
        autoplay: &str,
        theme: &str,
    ) -> Result<String> {
        let (show, controls) = (list(show), list(controls));
        let view =
            [(Key::Show, &*show), (Key::Controls, &controls), (Key::Autoplay, autoplay), (Key::Theme, theme)];
        Ok(self.link.without(&[Key::Seeds, Key::Vary]).with_all(view)?.to_string())
    }
}

fn list(items: &[String]) -> String {
    if items.is_empty() { "none".into() } else { link::joined(items) }
}
