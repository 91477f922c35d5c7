//! The manual's links lead somewhere, and every package has the version of the changelog.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fancy_regex::Regex;

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let text = std::fs::read_to_string(path);
    text.unwrap_or_else(|error| panic!("{}: {error}", path.display())).replace("\r\n", "\n")
}

/// What the first group of `pattern` matches in `text`.
fn captures(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    pattern.captures_iter(text).map(|found| found.unwrap()[1].to_owned()).collect()
}

fn pages() -> Vec<PathBuf> {
    let patterns = ["*.md", "docs/**/*.md"];
    patterns.iter().flat_map(|it| glob::glob(it).unwrap()).map(Result::unwrap).collect()
}

/// A page without its blocks of code, where `#` starts no heading.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// The anchors that GitHub gives to the headings. A repeated heading gets a number.
fn anchors(page: &Path) -> BTreeSet<String> {
    let mut anchors = BTreeSet::new();
    for heading in captures(r"(?m)^#+ (.+)$", &prose(page)) {
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|it| it.is_alphanumeric() || it == '-' || it == '_');
        let mut anchor = plain.clone();
        let mut repeats = 0;
        while !anchors.insert(anchor) {
            repeats += 1;
            anchor = format!("{plain}-{repeats}");
        }
    }
    anchors
}

fn relative_links(page: &Path) -> Vec<String> {
    let mut links = captures(r"\]\(([^)\s]+)", &prose(page));
    links.retain(|link| !link.contains("://"));
    links
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).contains(anchor))
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in relative_links(&page) {
            if !leads_somewhere(&page, &link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Path::new("README.md");
    let linked: BTreeSet<_> = relative_links(readme).into_iter().map(PathBuf::from).collect();
    let unlinked: Vec<_> = pages().into_iter().filter(|page| !linked.contains(page)).collect();
    assert_eq!(unlinked, [readme]);
}

#[test]
fn the_latest_release_of_the_changelog_is_this_version() {
    let releases = captures(r"(?m)^## (\d\S*)", &read("CHANGELOG.md"));
    assert_eq!(releases.first().map(String::as_str), Some(VERSION));
}

#[test]
fn every_package_and_lock_file_has_this_version() {
    // The wheel takes its version from `python/Cargo.toml`.
    let packages = [
        ("Cargo.lock", "tosa-opt"),
        ("python/Cargo.toml", "tosa-opt-python"),
        ("python/Cargo.lock", "tosa-opt-python"),
        ("python/Cargo.lock", "tosa-opt"),
        ("fuzz/.crate/Cargo.toml", "tosa-opt-fuzz"),
    ];
    for (file, name) in packages {
        let versions = captures(&format!("name = \"{name}\"\nversion = \"(.+)\""), &read(file));
        assert_eq!(versions, [VERSION], "{name} in {file}");
    }
}
