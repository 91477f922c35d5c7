//! Which release wrote a file. It goes by markers alone, never by what verifies.

use super::parse::{Marker, Parsed, Spelling};
use crate::diagnostic::{Diagnostic, Result, Setting, Source};
use crate::dialect::{Op, OpKind, Release, Releases};
use crate::formats::reading::PREFERENCE;

pub fn detect<'a>(source: &Source, sections: impl Iterator<Item = &'a Parsed>) -> Result<Release> {
    let mut evidence = Evidence::new(source);
    for section in sections {
        evidence.gather(section)?;
    }
    Ok(evidence.verdict())
}

/// A hint that would leave no release is ignored.
fn narrowed(releases: Releases, hint: Releases) -> Releases {
    if (releases & hint).is_empty() { releases } else { releases & hint }
}

/// Where an op lacks its only clause, LLVM 24 still prints the space in front of that.
fn has_gap(source: &Source, op: Op, spelling: &Spelling) -> bool {
    let gap = || {
        source.text().visit(op.origin().position);
        let after_name = source.text().get(op.origin().position + spelling.name().len()..)?;
        let operand = after_name.strip_prefix(b" %")?;
        let length = operand.iter().position(|c| !c.is_ascii_alphanumeric() && *c != b'#')?;
        Some([b"  :", b"  {"].iter().any(|gap| operand[length..].starts_with(*gap)))
    };
    matches!(spelling.kind, OpKind::Cast | OpKind::Rfft2d) && gap() == Some(true)
}

struct Evidence<'s> {
    source: &'s Source,
    /// The releases that can read TOSA's ops and the `i1` data. If none is left, that is an error.
    possible: Releases,
    /// The markers that each ruled something out.
    deciding: Vec<Marker>,
    /// Those that know all the attributes of TOSA's ops.
    likely: Releases,
    /// Those that know the other dialects' ops, and all the types and locations.
    likely_by_others: Releases,
    has_generic_tosa: bool,
    has_custom_tosa: bool,
    has_gap: bool,
}

impl<'s> Evidence<'s> {
    fn new(source: &'s Source) -> Self {
        Self {
            source,
            possible: Releases::ALL,
            deciding: Vec::new(),
            likely: Releases::ALL,
            likely_by_others: Releases::ALL,
            has_generic_tosa: false,
            has_custom_tosa: false,
            has_gap: false,
        }
    }

    fn gather(&mut self, section: &Parsed) -> Result<()> {
        let mut markers = section.data_markers.iter().chain(&section.block_scaled);
        markers.try_for_each(|&marker| self.rule_out(marker))?;
        self.likely_by_others =
            narrowed(self.likely_by_others, Releases::since(section.oldest_reader as u8));
        for (spelling, markers) in section.spellings.iter().zip(section.all_markers()) {
            let op = section.module.op(spelling.op);
            if !spelling.is_tosa() {
                self.likely_by_others = narrowed(self.likely_by_others, markers.likely);
                continue;
            }
            // An op that is wrong in every release is for the verifier to explain.
            let releases =
                if markers.possible.is_empty() { spelling.releases } else { markers.possible };
            // Most ops rule nothing out, and then their position need not be fetched.
            if !releases.is_empty() && !(self.possible - releases).is_empty() {
                self.rule_out(Marker {
                    position: op.origin().position,
                    what: spelling.name(),
                    releases,
                })?;
            }
            self.likely = narrowed(self.likely, markers.likely);
            self.has_gap |= has_gap(self.source, op, spelling);
            self.has_custom_tosa |= spelling.is_custom;
            self.has_generic_tosa |= !spelling.is_custom;
        }
        Ok(())
    }

    fn verdict(&self) -> Release {
        let mut likely = self.likely;
        // LLVM 24 prints even constants in custom form, so beside a generic op, a gap is somebody's typing.
        if self.has_gap && !self.has_generic_tosa {
            likely = narrowed(likely, Release::Llvm24.into());
        }
        let fitting = narrowed(narrowed(self.possible, likely), self.likely_by_others);
        // Only LLVM 17 has no custom form for TOSA.
        if self.has_generic_tosa && !self.has_custom_tosa && fitting.contains(Release::Llvm17) {
            return Release::Llvm17;
        }
        PREFERENCE.into_iter().find(|&release| fitting.contains(release)).unwrap_or(PREFERENCE[0])
    }

    /// Keeps only the releases that `marker` allows.
    fn rule_out(&mut self, marker: Marker) -> Result<()> {
        let remaining = self.possible & marker.releases;
        if remaining.is_empty() {
            return Err(self.conflict(marker));
        }
        if remaining != self.possible {
            self.possible = remaining;
            self.deciding.push(marker);
        }
        Ok(())
    }

    fn conflict(&self, marker: Marker) -> Diagnostic {
        let mut allowed = marker.releases;
        let other = self.deciding.iter().find(|earlier| {
            allowed = allowed & earlier.releases;
            allowed.is_empty()
        });
        let other = other.unwrap_or(&marker);
        let line = self.source.line_and_column(other.position).0;
        let message = format!(
            "the file mixes releases: this {} is written as in {}, but the {} on line {line} as in {}",
            marker.what, marker.releases, other.what, other.releases
        );
        Diagnostic::new(marker.position, message)
            .note(other.position, format!("this is written as in {}", other.releases))
            .advise("pass {} to read the whole file as one release", [Setting::InputRelease(None)])
            .advise("or pass {} to convert each op from its own release", [Setting::OutputRelease])
    }
}
