//! A comparison: the second run that a link carries in `vs`.

use super::lists::Differences;
use super::{Key, Link, PARAMS};
use crate::Result;

impl Link {
    /// The pinned run's own link.
    pub fn pinned(&self) -> Result<Option<Link>> {
        let Some(text) = self.given(Key::Versus) else { return Ok(None) };
        let Differences { settings, changes } = Differences::parse(text)?;
        let settings = settings.iter().map(|(key, value)| (*key, value.as_str()));
        self.run_keys().without(&[Key::Then]).with_all(settings)?.with_changes(&changes).map(Some)
    }

    /// This link, carrying `other` as its pinned run. The two must have the same data.
    pub fn pinning(&self, other: &Link) -> Result<Link> {
        let settings = self.differences(other).into_iter().filter(|&key| key != Key::Then);
        let settings = settings.map(|key| (key, other.get(key))).collect();
        self.with(Key::Versus, &Differences { settings, changes: other.changes() }.to_string())
    }

    /// The settings in which two runs on the same seed and data differ.
    pub fn differences(&self, other: &Link) -> Vec<Key> {
        let keys = PARAMS
            .iter()
            .map(|param| param.key)
            .filter(|&key| Differences::can_hold(key) || key == Key::Then);
        // Unless it is stated, prob follows size and is no difference of its own.
        let differs = |&key: &Key| {
            if key == Key::Prob {
                self.given(key) != other.given(key)
            } else {
                self.get(key) != other.get(key)
            }
        };
        keys.filter(differs).collect()
    }
}
