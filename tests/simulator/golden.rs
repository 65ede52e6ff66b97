//! Released links keep their bits. A failure here needs a new link version, never a new fingerprint.

use crate::claims::CLAIMS;
use crate::{link, run};
use hebblab::Key;
use rayon::prelude::*;

#[test]
fn version_1_links_give_their_fingerprints() {
    let links: Vec<&str> = include_str!("../golden/v1.txt").lines().collect();
    assert!(links.len() >= 30);
    links
        .par_iter()
        .for_each(|text| assert_eq!(run(text).fingerprint(), link(text).get(Key::Fingerprint), "{text}"));
}

#[test]
fn the_gallery_is_up_to_date() {
    let gallery: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../www/panels/gallery.json")).unwrap();
    assert_eq!(gallery.len(), CLAIMS.len());
    gallery.par_iter().zip(CLAIMS).for_each(|(entry, claim)| {
        let opens = entry["link"].as_str().unwrap();
        assert_eq!(link(opens).without(&[Key::Seed]).to_string(), link(claim.link).to_string());
        assert_eq!([&entry["says"], &entry["caveat"]], [claim.says, claim.caveat]);
        assert_eq!(entry["verdict"], run(opens).score().verdict);
    });
}
