//! A rewrite's name and grade, and sets of the rewrites that need only one op's surroundings.

use std::sync::OnceLock;

use strum::VariantArray;

use super::{Edit, Patch};
use crate::dialect::{Op, OpDef, OpKind};

/// How far a rewrite keeps a model's results. Each grade keeps less than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[non_exhaustive]
pub enum Grade {
    /// It keeps every bit.
    #[strum(serialize = "exact")]
    Exact,
    /// `mlir-opt` applies it, although it fails for some values, such as NaN or `-0.0`.
    #[strum(serialize = "as mlir-opt")]
    AsMlirOpt,
    /// It holds for real numbers, but may change a float's rounding or the sign of a zero.
    #[strum(serialize = "rounding")]
    Rounding,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub name: &'static str,
    pub grade: Grade,
}

impl Rule {
    pub const fn exact(name: &'static str) -> Self {
        Self { name, grade: Grade::Exact }
    }

    pub const fn as_mlir_opt(name: &'static str) -> Self {
        Self { name, grade: Grade::AsMlirOpt }
    }

    pub const fn rounding(name: &'static str) -> Self {
        Self { name, grade: Grade::Rounding }
    }

    /// Makes it a pattern that `find` matches on ops of these kinds.
    pub const fn on(self, kinds: &'static [OpKind], find: FindEdit) -> Pattern {
        Pattern { rule: self, roots: Roots::Kinds(kinds), find: Find::Edit(find) }
    }

    /// Like [`Self::on`], for a rule that edits several ops, or uses a new value twice.
    pub const fn around(self, kinds: &'static [OpKind], find: FindPatch) -> Pattern {
        Pattern { rule: self, roots: Roots::Kinds(kinds), find: Find::Patch(find) }
    }

    /// Like [`Self::on`], for the kinds whose row in the op table passes a test.
    pub const fn on_any(self, test: fn(&OpDef) -> bool, find: FindEdit) -> Pattern {
        Pattern { rule: self, roots: Roots::Any(test), find: Find::Edit(find) }
    }
}

type FindEdit = fn(Op) -> Option<Edit>;
type FindPatch = fn(Op) -> Option<Patch>;

#[derive(Clone, Copy)]
pub(super) enum Find {
    /// Most rules edit only the op that they are offered, which is the faster way through the gate.
    Edit(FindEdit),
    Patch(FindPatch),
}

/// A rule that needs only an op and its surroundings to decide.
/// It reads and does not write, so declining cannot leave half a change.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub rule: Rule,
    roots: Roots,
    pub(super) find: Find,
}

/// The ops that a pattern is offered.
#[derive(Clone, Copy)]
enum Roots {
    Kinds(&'static [OpKind]),
    Any(fn(&OpDef) -> bool),
}

impl Pattern {
    /// What it would do to `op`, if it matches.
    pub fn propose(&self, op: Op) -> Option<Patch> {
        match self.find {
            _ if !self.is_for(op.kind()) => None,
            Find::Edit(find) => find(op).map(|edit| Patch::new(op).finish(edit)),
            Find::Patch(find) => find(op),
        }
    }

    fn is_for(&self, kind: OpKind) -> bool {
        match self.roots {
            Roots::Kinds(kinds) => kinds.contains(&kind),
            Roots::Any(test) => test(kind.def()),
        }
    }
}

/// The patterns that a pass has chosen, in the order in which it tries them.
pub struct Patterns {
    all: &'static [Pattern],
    by_kind: OnceLock<Vec<Vec<Pattern>>>,
}

impl Patterns {
    pub const fn new(all: &'static [Pattern]) -> Self {
        Self { all, by_kind: OnceLock::new() }
    }

    #[inline]
    pub(super) fn for_kind(&self, kind: OpKind) -> &[Pattern] {
        let of_kind = |&kind| self.all.iter().copied().filter(|it| it.is_for(kind)).collect();
        &self.by_kind.get_or_init(|| OpKind::VARIANTS.iter().map(of_kind).collect())[kind as usize]
    }

    /// Whether one of them matches `op`.
    pub fn matches(&self, op: Op) -> bool {
        self.for_kind(op.kind()).iter().any(|pattern| pattern.propose(op).is_some())
    }
}
