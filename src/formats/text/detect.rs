//! Which release wrote a file. It goes by markers alone, never by what verifies.

use super::parse::{Marker, Parsed, Spelling};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::dialect::{Op, OpKind, Release, Releases};

/// Of several releases that fit, the first of these is taken. Each draft follows the release that
/// it grew from, since a file without the draft's own markers is valid in that one.
pub const PREFERENCE: [Release; 6] = [
    Release::Llvm22,
    Release::Llvm21,
    Release::Llvm24,
    Release::Llvm19,
    Release::Llvm20,
    Release::Llvm17,
];

pub fn detect<'a>(source: &Source, chunks: impl Iterator<Item = &'a Parsed>) -> Result<Release> {
    let mut votes = Votes { possible: Releases::ALL, deciding: Vec::new() };
    let mut likely = Releases::ALL;
    let (mut has_generic, mut has_custom, mut has_any_gap) = (false, false, false);
    for chunk in chunks {
        chunk.data_markers.iter().try_for_each(|&marker| votes.count(source, marker))?;
        for spelling in &chunk.spellings {
            let (op, markers) = (chunk.module.op(spelling.op), chunk.markers(spelling));
            // An op that is wrong in every release is for the verifier to explain.
            let releases =
                if markers.possible.is_empty() { spelling.releases } else { markers.possible };
            // Most ops rule nothing out, and then their position need not be fetched.
            if !releases.is_empty() && !(votes.possible - releases).is_empty() {
                votes.count(
                    source,
                    Marker { position: op.origin().position, what: spelling.name, releases },
                )?;
            }
            likely = narrowed(likely, markers.likely);
            has_any_gap |= has_gap(source, op, spelling);
            has_custom |= spelling.is_custom;
            has_generic |= !spelling.is_custom;
        }
    }
    // LLVM 24 prints even constants in custom form, so beside a generic op, a gap is somebody's typing.
    if has_any_gap && !has_generic {
        likely = narrowed(likely, Release::Llvm24.into());
    }
    let fitting = narrowed(votes.possible, likely);
    let oldest = (has_generic && !has_custom).then_some(Release::Llvm17);
    Ok(oldest
        .into_iter()
        .chain(PREFERENCE)
        .find(|&release| fitting.contains(release))
        .unwrap_or(PREFERENCE[0]))
}

/// A hint that would leave no release is ignored.
fn narrowed(releases: Releases, hint: Releases) -> Releases {
    if (releases & hint).is_empty() { releases } else { releases & hint }
}

/// Where an op lacks its only clause, LLVM 24 still prints the space in front of that.
fn has_gap(source: &Source, op: Op, spelling: &Spelling) -> bool {
    let gap = || {
        let after_name = source.text().get(op.origin().position + spelling.name.len()..)?;
        let operand = after_name.strip_prefix(b" %")?;
        let length = operand.iter().position(|c| !c.is_ascii_alphanumeric() && *c != b'#')?;
        Some([b"  :", b"  {"].iter().any(|gap| operand[length..].starts_with(*gap)))
    };
    matches!(spelling.kind, OpKind::Cast | OpKind::Rfft2d) && gap() == Some(true)
}

struct Votes {
    possible: Releases,
    /// The markers that each ruled something out.
    deciding: Vec<Marker>,
}

impl Votes {
    fn count(&mut self, source: &Source, marker: Marker) -> Result<()> {
        let remaining = self.possible & marker.releases;
        if remaining.is_empty() {
            return Err(self.conflict(source, marker));
        }
        if remaining != self.possible {
            self.possible = remaining;
            self.deciding.push(marker);
        }
        Ok(())
    }

    fn conflict(&self, source: &Source, marker: Marker) -> Diagnostic {
        let mut allowed = marker.releases;
        let other = self.deciding.iter().find(|earlier| {
            allowed = allowed & earlier.releases;
            allowed.is_empty()
        });
        let other = other.unwrap_or(&marker);
        let line = source.line_and_column(other.position).0;
        let message = format!(
            "the file mixes releases: this {} is written as in {}, but the {} on line {line} as in {}",
            marker.what, marker.releases, other.what, other.releases
        );
        Diagnostic::new(marker.position, message)
            .note(other.position, format!("this is written as in {}", other.releases))
            .note(None, "pass --input-version=N to read the whole file as one release")
            .note(None, "or pass --output-version=N to convert each op from its own release")
    }
}
