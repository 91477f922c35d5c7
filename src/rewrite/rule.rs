//! A rewrite's name and grade, and which grades a run allows.

use foldhash::HashSet;

use super::Edit;
use crate::dialect::Op;
use crate::ir::OpId;

/// How far a rewrite keeps a model's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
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

/// A rule that needs only an op and its surroundings to decide, and that edits only that op.
/// It reads and does not write, so declining cannot leave half a change.
pub struct Pattern {
    pub rule: Rule,
    pub find: fn(Op) -> Option<Edit>,
}

impl Pattern {
    pub const fn exact(name: &'static str, find: fn(Op) -> Option<Edit>) -> Self {
        Self { rule: Rule { name, grade: Grade::Exact }, find }
    }

    pub const fn rounding(name: &'static str, find: fn(Op) -> Option<Edit>) -> Self {
        Self { rule: Rule { name, grade: Grade::Rounding }, find }
    }

    pub const fn as_mlir_opt(name: &'static str, find: fn(Op) -> Option<Edit>) -> Self {
        Self { rule: Rule { name, grade: Grade::AsMlirOpt }, find }
    }
}

/// What rewrites may do.
#[derive(Clone, Default)]
pub struct Policy {
    /// Turns [`Grade::AsMlirOpt`] off.
    pub strict_float: bool,
    /// Turns [`Grade::Rounding`] on.
    pub reassociate: bool,
    /// Whether integer weights must stay integers, and a widening `rescale` with its user.
    pub keeps_quantization: bool,
    /// Ops whose regions use no value from outside, and must not come to.
    pub isolated: HashSet<OpId>,
}

impl Policy {
    /// Why rules of this grade are off, if they are.
    pub fn objection_to(&self, grade: Grade) -> Option<&'static str> {
        match grade {
            Grade::AsMlirOpt if self.strict_float => {
                Some("it fails for some values, and floats are strict")
            }
            Grade::Rounding if !self.reassociate => {
                Some("it may round differently, and `reassociate` is off")
            }
            _ => None,
        }
    }

    /// Whether a rewrite may make `op`'s regions use a value from outside.
    pub fn may_capture(&self, op: Op) -> bool {
        op.may_capture() && !self.isolated.contains(&op.id)
    }
}
