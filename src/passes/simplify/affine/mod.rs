//! Moves a constant scale or offset into constants that the model applies anyway: another scale or
//! offset, or the weights and bias of a product before or after it. That changes how floats round,
//! within the limits of `accuracy`.

mod accuracy;
mod backward;
mod changes;
mod forward;
mod fusion;
mod numbers;
mod product;
mod scaling;
mod step;

use crate::dialect::{Module, Op};
use crate::ir::OpId;
use crate::passes::context::{Context, Room};
use crate::rewrite::{Grade, MAX_ITERATIONS, Rewriter, Rule};
use changes::Changes;

/// A rule, and the search that finds what it would change around an op.
type Search = (Rule, for<'m> fn(Op<'m>) -> Option<Changes<'m>>);

const FUSION: &[Search] = &[(Rule::rounding("fuse-conv-affine"), fusion::plan)];

/// Each takes one op away, so they cannot undo each other.
const ABSORPTION: &[Search] = &[
    (Rule::rounding("absorb-in-earlier-ops"), backward::plan),
    (Rule::rounding("absorb-in-later-ops"), forward::plan),
];

/// `tosa-fuse-conv-affine`: moves a batch norm into the convolution before it.
pub fn fuse_on_request(module: &mut Module, context: &mut Context) {
    let policy = context.policy.clone().with_rounding().keeping_isolation(module);
    context.under(|_| policy, |context| fuse(module, context, 0));
}

/// Moves batch norms into convolutions, if the run has asked for rounding.
pub fn fuse(module: &mut Module, context: &mut Context, max_growth: usize) {
    run(module, context, max_growth, FUSION);
}

pub fn absorb(module: &mut Module, context: &mut Context, max_growth: usize) {
    run(module, context, max_growth, ABSORPTION);
}

fn run(module: &mut Module, context: &mut Context, max_growth: usize, searches: &[Search]) {
    let (mut rewriter, mut room) = context.rewriter_with_room(module, max_growth);
    let mut visit = |rewriter: &mut Rewriter, op| try_each(searches, op, rewriter, &mut room);
    if rewriter.policy().grade() == Grade::Rounding {
        rewriter.iterate(MAX_ITERATIONS, |rewriter| rewriter.sweep(&mut visit));
    } else if rewriter.is_recording() {
        // Only to list what is refused, which must not change the module.
        rewriter.module().op_ids().into_iter().for_each(|op| visit(&mut rewriter, op));
    }
}

fn try_each(searches: &[Search], op: OpId, rewriter: &mut Rewriter, room: &mut Room) {
    for &(rule, search) in searches {
        let Some(changes) = search(rewriter.module().op(op)) else { continue };
        // The objection is raised here, so that no weight is scaled only for the gate to refuse it.
        let objection = rewriter.policy().objection_to(rule.grade);
        match objection.map_or_else(|| changes.plan(room), Err) {
            Ok(plan) => return plan.apply(rule, rewriter, room),
            Err(why) => rewriter.refuse(rule, op, why),
        }
    }
}
