//! The verifier. What it accepts, later steps rely on without checking again.

mod blocks;
mod control;
mod elements;
mod elementwise;
mod layout;
mod linear;
mod quantized;
mod reductions;
mod repeats;
mod rules;
mod shapes;
mod signature;
mod sizes;
mod ssa;
mod structure;
mod types;
mod windows;

pub(super) use control::check_variables_of;

use super::{Module, Op, OpKind};
use crate::diagnostic::{Diagnostic, Result};
use repeats::Passed;

/// Finds the first error of each function. As in `mlir-opt`, one in an op comes before one in the order of uses.
pub fn verify(module: &Module) -> Result<()> {
    let mut passed = Passed::default();
    let check_ops = || verify_op(module.op(module.root), &mut passed);
    let (ops, uses) = module.workspace.join(module.walk_work(), check_ops, || ssa::check(module));
    ops.and(uses).map_err(|error| with_other_functions(module, error))?;
    if passed.has_any(&[OpKind::Variable, OpKind::VariableRead, OpKind::VariableWrite]) {
        control::check_variables(module)?;
    }
    if passed.has_any(&[OpKind::Call]) { structure::check_calls(module) } else { Ok(()) }
}

/// The first error of each function, in order. If `found` is outside the functions, it stands alone.
#[cold]
fn with_other_functions(module: &Module, found: Diagnostic) -> Diagnostic {
    let is_outermost = |op: &Op| op.ancestors().all(|outer| outer.kind() != OpKind::Function);
    let mut passed = Passed::default();
    let mut uses = ssa::Checker::new(module);
    let first_error = |function: Op| {
        verify_op(function, &mut passed).and_then(|()| uses.regions(function.id)).err()
    };
    let mut errors: Vec<_> =
        module.functions().filter(is_outermost).filter_map(first_error).collect();
    if errors.iter().all(|error| error.error() != found.error()) {
        return found;
    }
    let first = errors.remove(0);
    first.followed_by(errors)
}

impl Op<'_> {
    /// Checks this op alone, without the ops in its regions or the symbols that it names.
    pub fn verify(self) -> Result<()> {
        if self.kind() == OpKind::Foreign {
            return Ok(());
        }
        self.check_types()?;
        structure::check(self)?;
        rules::check(self)
    }

    /// The first part of that: it has the operands, results and attributes that its row lists.
    pub(super) fn check_types(self) -> Result<()> {
        signature::check(self)?;
        types::check(self)
    }

    /// Checks a verified op for what the specification makes an error and its release lets pass.
    pub fn check_error_conditions(self) -> Result<()> {
        rules::check_error_conditions(self)
    }
}

fn verify_op(op: Op, passed: &mut Passed) -> Result<()> {
    op.verify()?;
    passed.add(op);
    let module = op.module;
    for block in module.blocks_in(op.id) {
        structure::check_block(op, block)?;
        for nested in module.ops_in(block).map(|nested| module.op(nested)) {
            if passed.covers(nested) {
                debug_assert!(nested.verify().is_ok(), "a rule tells this op from its like");
            } else {
                verify_op(nested, passed)?;
            }
        }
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
fn type_list<'t>(types: impl IntoIterator<Item = &'t crate::ir::Type>) -> String {
    format!("({})", types.into_iter().map(|ty| ty.to_string()).collect::<Vec<_>>().join(", "))
}
