//! Text in and out, driven by the op tables. Knows nothing of passes.

mod detect;
mod format;
mod implied;
mod parse;
mod print;
mod roundtrip;
mod syntax;
mod value_names;

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Position, Result, Setting, Source};
use crate::dialect::{Module, Release, Releases, verify};
use crate::formats::reading::PREFERENCE;
use crate::formats::{Reading, early_ops};
use crate::storage::Span;
use crate::tensor::Workspace;
use parse::Parsed;

pub use parse::{attribute, element_type, word_type};
pub use print::{PrintOptions, check_size, print, print_op, printed_names};
pub use roundtrip::verify_roundtrip;
pub use value_names::written_names;

/// Reads each section of `source` as a module, and verifies it.
///
/// All sections are of one release: the given one, or else the one that their markers point to.
/// Markers that conflict are the outer error. But with only a target, each op may have its own.
pub fn parse(
    workspace: &Workspace,
    source: &Source,
    sections: &[Range<Position>],
    reading: Reading,
) -> Result<Vec<Result<Module>>> {
    let sections: Vec<_> = sections
        .iter()
        .map(|range| Section { workspace, source, range: range.clone(), reading })
        .collect();
    let work = source.text().len();
    let parsed = workspace.map(sections.iter(), work, |section| section.parse(reading.release));
    let detected = || detect::detect(source, parsed.iter().flatten());
    let release = match reading.release.map_or_else(detected, Ok) {
        Err(conflict) if reading.target.is_none() => return Err(conflict),
        release => release.ok(),
    };
    let finish = |(section, parsed): (&Section, Result<Parsed>)| match release {
        Some(release) => section.read_as(parsed?, release).or_else(|error| section.recover(error)),
        None => mixed(&parsed?),
    };
    Ok(workspace.map(sections.iter().zip(parsed), work, finish))
}

/// The parts between occurrences of `marker`. More dashes after one make it an ordinary comment.
pub fn splits(text: &Span, marker: Option<&str>) -> Vec<Range<Position>> {
    let mut splits = Vec::new();
    let mut start = 0;
    if let Some(marker) = marker.filter(|marker| !marker.is_empty()) {
        for at in text.find_all(marker.as_bytes()) {
            if at >= start && text.get(at + marker.len()) != Some(&b'-') {
                splits.push(start..at);
                start = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
            }
        }
    }
    splits.push(start..text.len());
    splits
}

struct Section<'s> {
    workspace: &'s Workspace,
    source: &'s Source,
    range: Range<Position>,
    reading: Reading,
}

impl Section<'_> {
    fn parse(&self, release: Option<Release>) -> Result<Parsed> {
        let mut parsed = parse::section(self.workspace, self.source, self.range.clone(), release)?;
        for spelling in &parsed.spellings {
            early_ops::modernize(&mut parsed.module, spelling.op, spelling.kind, self.reading);
        }
        Ok(parsed)
    }

    fn read_as(&self, mut parsed: Parsed, release: Release) -> Result<Module> {
        if parsed.guessed_at_bools && release >= Release::Llvm23 {
            parsed = self.parse(Some(release))?;
        }
        verified(parsed.into_release(release)?)
    }

    /// After `error`, reads the section as a mix if it may be one, or says where it would be valid.
    fn recover(&self, error: Diagnostic) -> Result<Module> {
        let Ok(parsed) = self.parse(None) else { return Err(error) };
        if self.reading.release.is_none() && self.reading.target.is_some() {
            return mixed(&parsed).map_err(|_| error);
        }
        let spelled =
            parsed.data_markers.iter().fold(Releases::ALL, |all, data| all & data.releases);
        let valid = spelled.iter().filter(|&release| self.read_as(parsed.clone(), release).is_ok());
        let valid = valid.fold(Releases::NONE, |all, release| all | release.into());
        Err(match PREFERENCE.into_iter().find(|&release| valid.contains(release)) {
            Some(best) => error.advise(
                &format!("the input is valid in {valid}: pass {{}}"),
                [Setting::InputRelease(Some(best as u8))],
            ),
            None if self.is_valid_when_converted() => error.advise(
                "this may be TOSA from before LLVM 17: pass {} to convert it",
                [Setting::OutputRelease],
            ),
            None => error,
        })
    }

    fn is_valid_when_converted(&self) -> bool {
        let reading = Reading { release: None, target: Some(PREFERENCE[0]) };
        let converting = Section { reading, range: self.range.clone(), ..*self };
        let parsed = converting.parse(None).and_then(|parsed| parsed.into_release(Release::Llvm17));
        self.reading.target.is_none() && parsed.and_then(verified).is_ok()
    }
}

/// The first valid reading in which each op has a release of its own, or the first one's error.
fn mixed(parsed: &Parsed) -> Result<Module> {
    let read = |near| verified(parsed.clone().into_mixed_releases(near));
    let [first, others @ ..] = PREFERENCE;
    read(first).or_else(|error| others.into_iter().find_map(|near| read(near).ok()).ok_or(error))
}

fn verified(module: Module) -> Result<Module> {
    verify(&module).map(|()| module)
}
