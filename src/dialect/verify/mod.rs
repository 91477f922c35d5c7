//! The verifier. What it accepts, later steps rely on without checking again.

mod control;
mod elements;
mod elementwise;
mod layout;
mod linear;
mod quantized;
mod reductions;
mod rules;
mod shapes;
mod signature;
mod sizes;
mod ssa;
mod structure;
mod types;
mod windows;

use super::{Module, Op, OpKind};
use crate::diagnostic::Result;

/// Stops at the first error, which is the one that `mlir-opt` would report.
pub fn verify(module: &Module) -> Result<()> {
    verify_op(module.op(module.root))?;
    ssa::check(module)?;
    control::check_variables(module)?;
    structure::check_calls(module)
}

impl Op<'_> {
    /// Checks this op alone, without the ops in its regions or the symbols that it names.
    pub fn verify(self) -> Result<()> {
        if self.kind() == OpKind::Foreign {
            return Ok(());
        }
        signature::check(self)?;
        types::check(self)?;
        structure::check(self)?;
        rules::check(self)
    }
}

fn verify_op(op: Op) -> Result<()> {
    op.verify()?;
    let module = op.module;
    for block in module.blocks_in(op.id) {
        structure::check_block(op, block)?;
        module.ops_in(block).try_for_each(|nested| verify_op(module.op(nested)))?;
    }
    Ok(())
}

/// Fails with an error at `$op` unless `$condition` holds.
macro_rules! require {
    ($op:expr, $condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($op.error(format_args!($($message)+)));
        }
    }};
}
use require;

/// `(a, b)`, for a message.
fn type_list(types: impl IntoIterator<Item = crate::ir::Type>) -> String {
    format!("({})", types.into_iter().map(|ty| ty.to_string()).collect::<Vec<_>>().join(", "))
}
