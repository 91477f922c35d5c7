//! A rewrite's name and grade, and sets of the rewrites that need only one op's surroundings.

use std::sync::OnceLock;

use strum::VariantArray;

use super::Edit;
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
    pub const fn on(self, kinds: &'static [OpKind], find: Find) -> Pattern {
        Pattern { rule: self, roots: Roots::Kinds(kinds), find }
    }

    /// Like [`Self::on`], for the kinds whose row in the op table passes a test.
    pub const fn on_any(self, test: fn(&OpDef) -> bool, find: Find) -> Pattern {
        Pattern { rule: self, roots: Roots::Any(test), find }
    }
}

type Find = fn(Op) -> Option<Edit>;

/// A rule that needs only an op and its surroundings to decide, and that edits only that op.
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
        self.for_kind(op.kind()).iter().any(|pattern| (pattern.find)(op).is_some())
    }
}
