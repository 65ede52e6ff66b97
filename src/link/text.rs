//! Finds the keys in a link, whatever mail, chat or a course page has done to it.

use super::Key;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const TRACKING: &[&str] = &[
    "fbclid", "gclid", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "igshid", "mc_cid", "mc_eid", "_ga",
    "_gl",
];

/// The key and value of each part of a whole URL, or of bare keys.
pub fn pairs(link: &str) -> Vec<(String, String)> {
    let mut text = link.to_owned();
    // Each hop through a redirector or an editor can escape the link again.
    for _ in 0..4 {
        text = percent_decode_str(&text).decode_utf8_lossy().replace("&amp;", "&").replace("&#38;", "&");
    }
    let text =
        text.trim_matches(|c: char| c.is_whitespace() || "<>()[]{}\"'`“”‘’*\u{200b}\u{feff}".contains(c));
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || ".,;:!?…/>)]\"'”’".contains(c));

    let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
    if !fragment.is_empty() {
        return split(fragment);
    }
    let is_address = |text: &str| text.contains("://") || (!text.contains('=') && text.contains(['/', '.']));
    match address.split_once('?') {
        Some((path, query)) if !path.contains('=') => {
            // A query with none of our keys belongs to the host.
            Some(split(query))
                .filter(|pairs| pairs.iter().any(|(key, _)| Key::named(key).is_some()))
                .unwrap_or_default()
        }
        _ if is_address(address) => Vec::new(),
        _ => split(address),
    }
}

fn split(keys: &str) -> Vec<(String, String)> {
    keys.split(['&', '?', '#'])
        .filter(|part| !part.trim().is_empty())
        .map(|part| part.split_once('=').unwrap_or((part, "")))
        .map(|(key, value)| (key.trim().to_ascii_lowercase(), value.to_owned()))
        .filter(|(key, _)| !key.starts_with("utm_") && !TRACKING.contains(&key.as_str()))
        .collect()
}

/// Percent-encoding with `~` for `%`, so that a name survives however often a link is decoded.
pub fn escape_name(name: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(name, ESCAPED).to_string().replace('%', "~")
}

pub fn unescape_name(text: &str) -> String {
    percent_decode_str(&text.replace('~', "%")).decode_utf8_lossy().into_owned()
}
