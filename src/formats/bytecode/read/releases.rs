//! Which release wrote a file. Its producer's name is a hint, and its ops' layouts decide.

use super::entries::Entries;
use super::ops::KnownOp;
use super::properties;
use crate::diagnostic::{Diagnostic, Result, Setting};
use crate::dialect::{Module, Release, Releases};
use crate::formats::bytecode::layout::layout;
use crate::formats::reading::{PREFERENCE, drop_defaults};
use crate::formats::{Reading, early_ops};

/// How well a release explains an op, from the worst on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It lacks the op, or lays out its properties in another way.
    None,
    /// Something about the op is wrong, which is for the verifier to explain.
    LayoutOnly,
    Valid,
}

pub struct Labeller<'a, 's> {
    module: &'a mut Module,
    entries: &'a mut Entries<'s>,
    reading: Reading,
    /// The release that the user or the producer names.
    hint: Option<Release>,
    /// The likeliest first.
    candidates: Vec<Release>,
}

/// The 22 of `MLIR22.1.8`. A name that is older than LLVM 17 counts as that.
fn release_of(producer: &[u8]) -> Option<Release> {
    let digits = producer.strip_prefix(b"MLIR")?.split(|c| !c.is_ascii_digit()).next()?;
    let number: u8 = str::from_utf8(digits).ok()?.parse().ok()?;
    number.max(Release::Llvm17 as u8).to_string().parse().ok()
}

/// A build from between two releases has the later one's name, so older ones come first.
fn nearest_first(release: Release) -> Vec<Release> {
    let (older, newer): (Vec<_>, Vec<_>) = Releases::ALL.iter().partition(|&it| it <= release);
    older.into_iter().rev().chain(newer).collect()
}

impl<'a, 's> Labeller<'a, 's> {
    pub fn new(
        module: &'a mut Module,
        entries: &'a mut Entries<'s>,
        reading: Reading,
    ) -> Result<Self> {
        let hint = reading.release.or_else(|| release_of(entries.file.producer));
        let mut candidates = match (reading.release, hint) {
            (Some(release), _) => vec![release],
            (None, Some(hint)) => nearest_first(hint),
            (None, None) => PREFERENCE.into(),
        };
        if let Some(feature) = entries.newest_feature {
            let first = candidates[0];
            candidates.retain(|&release| release >= feature.since);
            if candidates.is_empty() {
                return Err(Diagnostic::new(0, format!("LLVM {first} has no {}", feature.name)));
            }
        }
        Ok(Self { module, entries, reading, hint, candidates })
    }

    /// Gives the module and each op a release, and the properties their names.
    pub fn run(mut self, ops: &[KnownOp<'s>]) -> Result<()> {
        let all: Vec<_> = ops.iter().collect();
        let release = if let Some(release) = self.label_with_first_fit(&all, Fit::Valid) {
            self.label_unless_ambiguous(&all, release)?;
            release
        } else {
            let (tosa, others): (Vec<_>, Vec<_>) = ops.iter().partition(|op| op.name.def.is_tosa());
            let release = self.release_of_tosa(&tosa)?;
            // Files mix TOSA with other dialects of another age. Such an op keeps its own layout.
            let nearest = nearest_first(release);
            others.iter().try_for_each(|op| self.label_alone(op, &nearest).map(drop))?;
            release
        };
        self.module.release = release;
        let mut is_known = self.module.op_table();
        ops.iter().for_each(|op| is_known[op.id] = true);
        for op in self.module.op_ids().into_iter().chain([self.module.root]) {
            if is_known[op] {
                drop_defaults(self.module, op, self.module[op].kind.op);
            } else {
                self.module[op].kind.release = release;
            }
        }
        Ok(())
    }

    fn release_of_tosa(&mut self, ops: &[&KnownOp<'s>]) -> Result<Release> {
        if let Some(release) = self.label_with_first_fit(ops, Fit::Valid) {
            return self.label_unless_ambiguous(ops, release).map(|()| release);
        }
        let may_mix = self.reading.target.is_some();
        if !may_mix && let Some(release) = self.label_with_first_fit(ops, Fit::LayoutOnly) {
            return self.label_unless_ambiguous(ops, release).map(|()| release);
        }
        let candidates = self.candidates.clone();
        let mut oldest = candidates[0];
        for op in ops {
            let own = self.label_alone(op, &candidates)?;
            if own != candidates[0] && !may_mix {
                let message = format!(
                    "the file mixes releases: this {} is laid out as in LLVM {own}",
                    op.name.text
                );
                let advice = "pass {} to convert each op from its own release";
                return Err(Diagnostic::new(self.module[op.id].origin.position, message)
                    .advise(advice, [Setting::OutputRelease]));
            }
            // What a pass builds from an old op need not be valid in a newer release.
            oldest = oldest.min(own);
        }
        Ok(oldest)
    }

    /// Leaves the ops labelled with it.
    fn label_with_first_fit(&mut self, ops: &[&KnownOp<'s>], least: Fit) -> Option<Release> {
        self.candidates.clone().into_iter().find(|&release| self.label_all(ops, release, least))
    }

    fn label_all(&mut self, ops: &[&KnownOp<'s>], release: Release, least: Fit) -> bool {
        ops.iter().all(|op| self.label(op, release) >= least)
    }

    /// Without a hint, fails if another release fits too, and takes a property for another one.
    fn label_unless_ambiguous(&mut self, ops: &[&KnownOp<'s>], release: Release) -> Result<()> {
        if self.hint.is_some() {
            return Ok(());
        }
        let version = self.entries.file.version;
        for other in self.candidates.clone() {
            let meaning = |op: &KnownOp, release| {
                layout(op.name.def, release, version).into_iter().map(|slot| slot.param)
            };
            let differs = |op: &&&KnownOp| {
                op.properties.is_some() && meaning(op, release).ne(meaning(op, other))
            };
            if let Some(op) = ops.iter().find(differs)
                && self.label_all(ops, other, Fit::Valid)
            {
                let why =
                    format!("LLVM {release} and {other} both fit the file, and differ in them");
                let error = super::unnamed_properties(
                    self.module[op.id].origin.position,
                    &op.name.text,
                    &why,
                );
                return Err(error.advise("or pass {}", [Setting::InputRelease(None)]));
            }
        }
        ops.iter().for_each(|op| _ = self.label(op, release));
        Ok(())
    }

    /// Labels one op with the first of `releases` that fits it best.
    fn label_alone(&mut self, op: &KnownOp<'s>, releases: &[Release]) -> Result<Release> {
        for least in [Fit::Valid, Fit::LayoutOnly] {
            if let Some(&release) =
                releases.iter().find(|&&release| self.label(op, release) >= least)
            {
                return Ok(release);
            }
        }
        let position = self.module[op.id].origin.position;
        let name = &op.name.text;
        Err(match releases {
            [only] if !op.name.releases.contains(*only) => {
                Diagnostic::new(position, format!("LLVM {only} has no op {name}"))
            }
            [only] => super::unnamed_properties(
                position,
                name,
                &format!("they are not laid out as in LLVM {only}"),
            ),
            _ => super::unnamed_properties(position, name, "no known release lays them out so"),
        })
    }

    fn label(&mut self, op: &KnownOp<'s>, release: Release) -> Fit {
        let def = op.name.def;
        if !op.name.releases.contains(release) {
            return Fit::None;
        }
        if let Some(cursor) = op.properties {
            let mut attrs = op.named.as_deref().cloned().unwrap_or_default();
            if properties::name(self.entries, def, release, cursor, &mut attrs).is_none() {
                return Fit::None;
            }
            self.module.replace_attrs(op.id, attrs);
        }
        self.module[op.id].kind.release = release;
        early_ops::modernize(self.module, op.id, def.kind, self.reading);
        if !def.has_markers() {
            return Fit::Valid;
        }
        let labelled = self.module.op(op.id);
        // Only the named release may have attributes that are another release's own.
        let fitting = match self.hint {
            Some(hint) if hint == release => labelled.markers(release.into()).possible,
            _ => labelled.markers(op.name.releases).likely,
        };
        if fitting.contains(release) { Fit::Valid } else { Fit::LayoutOnly }
    }
}
