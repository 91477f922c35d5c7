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

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub(super) use control::check_variables_of;

use super::{Module, Op, OpKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::BlockId;
use repeats::Passed;

/// Finds the first error of each function. As in `mlir-opt`, one in an op comes before one in the order of uses.
pub fn verify(module: &Module) -> Result<()> {
    let mentions = &Mentions::default();
    let check_ops = || verify_op(module.op(module.root), &mut Passed::for_ops(0), mentions);
    let (ops, uses) = module.workspace.join(module.walk_work(), check_ops, || ssa::check(module));
    ops.and(uses).map_err(|error| with_other_functions(module, error))?;
    if mentions.variables.load(Relaxed) {
        control::check_variables(module)?;
    }
    if mentions.calls.load(Relaxed) { structure::check_calls(module) } else { Ok(()) }
}

/// Whether any op has needed the checks of symbols, which take another walk.
#[derive(Default)]
struct Mentions {
    variables: AtomicBool,
    calls: AtomicBool,
}

/// The first error of each function, in order. If `found` is outside the functions, it stands alone.
#[cold]
fn with_other_functions(module: &Module, found: Diagnostic) -> Diagnostic {
    let is_outermost = |op: &Op| op.ancestors().all(|outer| outer.kind() != OpKind::Function);
    let mut uses = ssa::Checker::new(module);
    let first_error = |function: Op| {
        verify_op(function, &mut Passed::for_ops(0), &Mentions::default())
            .and_then(|()| uses.regions(function.id))
            .err()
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

fn verify_op(op: Op, passed: &mut Passed, mentions: &Mentions) -> Result<()> {
    if passed.has_seen(op) {
        debug_assert!(op.verify().is_ok(), "a rule tells this op from its like");
        return Ok(());
    }
    op.verify()?;
    match op.kind() {
        OpKind::Variable | OpKind::VariableRead | OpKind::VariableWrite => {
            mentions.variables.store(true, Relaxed)
        }
        OpKind::Call => mentions.calls.store(true, Relaxed),
        _ => {}
    }
    op.module.blocks_in(op.id).try_for_each(|block| {
        structure::check_block(op, block)?;
        verify_block(op.module, block, passed, mentions)
    })
}

/// A long block is cut into runs, which threads check side by side.
fn verify_block(
    module: &Module,
    block: BlockId,
    passed: &mut Passed,
    mentions: &Mentions,
) -> Result<()> {
    const SHORT: usize = 32;
    const RUN: usize = 4096;
    const STEPS_PER_OP: usize = 16;
    if module.ops_in(block).nth(SHORT).is_none() {
        return module.ops_in(block).try_for_each(|op| verify_op(module.op(op), passed, mentions));
    }
    let mut ops: Vec<_> = module.ops_in(block).collect();
    let work = STEPS_PER_OP * ops.len();
    module.workspace.fill_chunks(&mut ops, RUN, work, |(), _, run| {
        let passed = &mut Passed::for_ops(run.len());
        run.iter().try_for_each(|&op| verify_op(module.op(op), passed, mentions))
    })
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
