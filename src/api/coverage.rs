//! How much of a model the passes and the verifier understand.

use super::Model;
use crate::dialect::{Op, OpKind};

/// How far the library knows a model's ops. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    /// It has only TOSA, and the modules, functions, constants and casts that hold that together.
    Full,
    /// It has other dialects' ops. They print as in `mlir-opt`, but are not optimized or fully verified.
    SyntaxOnly,
    /// It has unknown ops, which pass through in generic form.
    GenericOnly,
}

impl Model {
    /// That of its least known op.
    pub fn coverage(&self) -> Coverage {
        self.module.ops().map(coverage_of).max().unwrap_or(Coverage::Full)
    }
}

fn coverage_of(op: Op) -> Coverage {
    use OpKind::*;
    match op.kind() {
        Foreign => Coverage::GenericOnly,
        Module | Function | Return | Call | ArithConstant | TensorCast => Coverage::Full,
        _ if op.def().is_tosa() => Coverage::Full,
        _ => Coverage::SyntaxOnly,
    }
}
