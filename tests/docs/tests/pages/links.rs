//! Follows the links between pages.

use std::path::Path;

use libtest_mimic::Failed;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::manual::{read, root};

/// The names by which a link can refer to the page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let is_kept = |c: char| c.is_alphanumeric() || "-_ ".contains(c);
    let anchor = |title: &str| title.trim().replace(|c| !is_kept(c), "").replace(' ', "-");
    let text = read(page).to_lowercase();
    Parser::new(&text)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })))
        .map(|(_, range)| anchor(text[range].trim_start_matches('#')))
        .collect()
}

pub fn check(page: &str) -> Result<(), Failed> {
    let (page, mut dead) = (root().join(page), Vec::new());
    for event in Parser::new_ext(&read(&page), Options::ENABLE_TABLES) {
        let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
        let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
        let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
        let is_found = target.exists()
            && (anchor.is_empty() || anchors(&target).iter().any(|found| found == anchor));
        if !is_found && !file.contains("://") {
            dead.push(dest_url.to_string());
        }
    }
    if dead.is_empty() { Ok(()) } else { Err(format!("these lead nowhere: {dead:?}").into()) }
}
