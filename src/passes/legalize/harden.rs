//! `tosa-gather-scatter-hardening`: no index may reach outside its tensor.

use crate::diagnostic::Diagnostic;
use crate::dialect::{Module, Op};
use crate::passes::context::{Context, PassResult};
use crate::passes::rules::indices::{HOLD_INDICES, INDEXING_OPS, has_held_indices, last_index};
use crate::rewrite::Patterns;

/// Fails at each op that stays unprotected.
pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    static RULES: Patterns = Patterns::new(&[HOLD_INDICES]);
    context.rewriter(module).run_patterns_once(&RULES);

    let is_exposed = |op: &Op| INDEXING_OPS.contains(&op.kind()) && !has_held_indices(*op);
    let errors: Vec<_> = module.ops().filter(is_exposed).map(refusal).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn refusal(op: Op) -> Diagnostic {
    let why = match last_index(op) {
        None => "that needs a static number of rows, and at least one valid index",
        Some(_) => "there is no `maximum` and `minimum` for their type",
    };
    op.error(format_args!("its indices cannot be held in range: {why}"))
}
