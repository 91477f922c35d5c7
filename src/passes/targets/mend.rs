//! Holds a module to a consumer's limits: mends the ops that hit one, and names those that are left.

use super::Consumer;
use super::limits::Limits;
use crate::diagnostic::Diagnostic;
use crate::dialect::Module;
use crate::ir::OpId;
use crate::passes::context::{Context, PassResult};
use crate::passes::inspect::validate;
use crate::rewrite::Rewriter;

/// It comes after the optimizer, which knows no limits and would undo some of the mends.
pub fn run(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    context.for_consumers(module, |module, context| {
        mend(module, context, consumer.limits);
        if let Some(wishes) = consumer.wishes {
            mend_all_or_none(module, context, &[consumer.limits, &[wishes]].concat());
        }
    });
    Ok(())
}

/// Validates as TOSA, and then against the consumer's limits.
pub fn check(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    validate::run(module, context, &consumer.requirements())?;
    let errors: Vec<_> = objections(module, consumer.limits).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn objections<'m>(module: &'m Module, limits: &'m [&Limits]) -> impl Iterator<Item = Diagnostic> {
    module.ops().filter_map(|op| limits.iter().find_map(|limits| limits.objection_to(op)))
}

fn mend(module: &mut Module, context: &mut Context, limits: &[&Limits]) {
    // A sweep also drops dead ops, and a module within the limits is to stay as it is.
    if objections(module, limits).next().is_some() {
        context.rewriter(module).sweep(|rewriter, op| mend_op(rewriter, op, limits));
    }
}

fn mend_op(rewriter: &mut Rewriter, op: OpId, limits: &[&Limits]) {
    let hits = limits.iter().flat_map(|limits| limits.hit_by(rewriter.module().op(op)));
    for pattern in hits.flat_map(|limit| limit.mends).collect::<Vec<_>>() {
        if let Some(patch) = pattern.propose(rewriter.module().op(op))
            && rewriter.apply(pattern.rule, patch).is_ok()
        {
            return;
        }
    }
}

/// A mend for one NPU may slow another, which is worth it only if the model then runs on both.
fn mend_all_or_none(module: &mut Module, context: &mut Context, limits: &[&Limits]) {
    let mut trial = module.clone();
    let mut trial_context = context.clone();
    mend(&mut trial, &mut trial_context, limits);
    let objection = objections(&trial, limits).next();
    match objection {
        Some(objection) => context.journal.warnings.push(objection),
        None => (*module, *context) = (trial, trial_context),
    }
}
