//! What the rewrites of a run may do.

use foldhash::HashSet;

use super::Grade;
use crate::dialect::{Module, Op};
use crate::ir::OpId;
use crate::tensor::{ElementType, Tensor};

/// Only a constant of up to this many bytes may be larger than what it replaces, unless the user
/// allows more.
pub const SMALL_RESULT: usize = 64 << 10;

#[derive(Clone)]
pub struct Policy {
    /// No rule of a higher grade is applied, whoever asks for it. It is set once for a run.
    ceiling: Grade,
    /// The highest grade that the run, or the pass at work, has asked for.
    requested: Grade,
    /// Ops whose regions use no value from outside, and must not come to.
    isolated: HashSet<OpId>,
    pub splats: Splats,
}

/// How the output file will hold a constant whose elements are all equal.
#[derive(Clone, Copy, PartialEq)]
pub enum Splats {
    AsOneElement,
    InFull,
}

impl Policy {
    pub fn new(requested: Grade, ceiling: Grade, splats: Splats) -> Self {
        Self { ceiling, requested, isolated: HashSet::default(), splats }
    }

    /// The highest grade of rule that may be applied.
    pub fn grade(&self) -> Grade {
        self.requested.min(self.ceiling)
    }

    /// Whether the run asks for what `mlir-opt` does, even where that changes an integer.
    pub fn emulates(&self) -> bool {
        self.grade() == Grade::AsMlirOpt
    }

    /// For a pass whose job is to round. To name it is to ask for its rules.
    pub fn with_rounding(mut self) -> Self {
        self.requested = Grade::Rounding;
        self
    }

    /// For a pass that has no use for fast math.
    pub fn without_rounding(mut self) -> Self {
        if self.requested == Grade::Rounding {
            self.requested = Grade::Exact;
        }
        self
    }

    /// For a pass that `mlir-opt` lacks, and that so has nothing to emulate.
    pub fn without_emulation(mut self) -> Self {
        if self.emulates() {
            self.requested = Grade::Exact;
        }
        self
    }

    /// The branches and loops of `module` that use no value from outside will stay so.
    pub fn keeping_isolation(mut self, module: &Module) -> Self {
        self.isolated = module.isolated_control_flow().map(|op| op.id).collect();
        self
    }

    /// Whether even a pass that asks for them gets no rules but exact ones.
    pub fn is_strict(&self) -> bool {
        self.ceiling == Grade::Exact
    }

    /// Why rules of this grade are off, if they are.
    pub fn objection_to(&self, grade: Grade) -> Option<&'static str> {
        match grade {
            _ if grade <= self.grade() => None,
            _ if grade > self.ceiling => Some("it is not exact, and floats are strict"),
            Grade::Rounding => Some("it may round differently, which takes fast math"),
            _ => Some("it fails for some values, which takes emulation"),
        }
    }

    /// Whether a rewrite may make `op`'s regions use a value from outside.
    pub fn may_capture(&self, op: Op) -> bool {
        op.may_capture() && !self.isolated.contains(&op.id)
    }
}

impl Splats {
    /// What a constant of `count` elements adds to the output file.
    pub fn bytes(self, element: ElementType, count: usize, is_splat: bool) -> usize {
        element.stored_bytes(count, is_splat && self == Self::AsOneElement)
    }

    pub fn bytes_of(self, data: &Tensor) -> usize {
        self.bytes(data.element_type(), data.len(), data.as_splat().is_some())
    }
}
