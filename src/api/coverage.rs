//! How much of a model the passes and the verifier understand.

use super::Model;
use crate::dialect::{Op, OpKind};

impl Model {
    /// Whether it has only TOSA, and the modules, functions, constants and casts that hold that
    /// together. Other ops are read and written, but not optimized or fully verified.
    pub fn is_only_tosa(&self) -> bool {
        use OpKind::*;
        let holds_it_together = |op: Op| {
            matches!(op.kind(), Module | Function | Return | Call | ArithConstant | TensorCast)
        };
        self.module.ops().all(|op| op.def().is_tosa() || holds_it_together(op))
    }
}
