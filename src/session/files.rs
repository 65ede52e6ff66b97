//! A user's file, and the link that asks for one.

use super::Session;
use crate::{Error, Library, Link, Result};

/// An opened link that has yet to be given the file that it was made from.
pub struct Request {
    /// As its author wrote it, whatever has been tried since.
    pub link: Link,
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Nothing has run, so any file is tried under the link.
    Waiting,
    /// Another file is running under the link. So will the next, if it can.
    Mismatched,
    /// The reader has gone on to other runs, and only the link's own numbers bring it back.
    Left,
}

impl Session {
    /// Holds a user's file without running on it.
    pub fn supply_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.library = self.library.with_file(name, bytes)?;
        Ok(())
    }

    /// Runs on a user's file: under the link that asked for it, if one did. On an error, nothing changes.
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let library = self.library.with_file(name, bytes)?;
        if let Some(Request { link, stage }) = &self.request {
            let is_bound = *stage == Stage::Waiting || library.has_numbers_of(link);
            if is_bound || *stage == Stage::Mismatched {
                let answered = self.answer(link.clone(), &library);
                if is_bound || answered.is_ok() {
                    return answered;
                }
            }
        }
        let link = library.switch(&self.link.clone().newest(), library.own_kind().unwrap_or_default())?;
        self.open_with(link, &library)
    }

    fn answer(&mut self, asking: Link, library: &Library) -> Result<()> {
        let (link, notice) = library.adopt(&asking)?;
        self.open_with(link, library).map_err(|error| match &notice {
            // The likeliest cause is then that this is the wrong file.
            Some(notice) => Error::File(format!("{notice} {error}")),
            None => error,
        })?;
        self.request = notice.is_some().then_some(Request { link: asking, stage: Stage::Mismatched });
        self.data_notice = notice.or(self.data_notice.take());
        Ok(())
    }

    fn open_with(&mut self, link: Link, library: &Library) -> Result<()> {
        let before = std::mem::replace(&mut self.library, library.clone());
        self.move_on(link, true).inspect_err(|_| self.library = before)
    }
}
