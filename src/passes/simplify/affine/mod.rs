//! Moves a constant scale or offset into constants that the model applies anyway: another scale or
//! offset, or the weights and bias of a product before or after it. It is a step of
//! `--tosa-optimize`, and changes how floats round.

mod backward;
mod changes;
mod forward;
mod numbers;
mod product;
mod step;

use crate::dialect::Module;
use crate::ir::OpId;
use crate::passes::Context;
use crate::passes::common::FoldState;
use crate::rewrite::{Grade, MAX_ITERATIONS, Rewriter, Rule};
use changes::Changes;
use step::Step;

type Plan = for<'m> fn(&Step<'m>) -> Option<Changes<'m>>;

/// Each takes one op away, so they cannot undo each other.
const RULES: [(&str, Plan); 2] =
    [("absorb-in-earlier-ops", backward::plan), ("absorb-in-later-ops", forward::plan)];

pub fn run(module: &mut Module, context: &mut Context) {
    let Context { policy, journal, fold, .. } = context;
    let objection = policy.objection_to(Grade::Rounding);
    if objection.is_some() && !journal.is_recording {
        return;
    }
    Rewriter::new(module, policy, journal).iterate(MAX_ITERATIONS, |rewriter| {
        rewriter.sweep(|rewriter, op| absorb(rewriter, op, objection, fold));
    });
}

fn absorb(
    rewriter: &mut Rewriter,
    id: OpId,
    objection: Option<&'static str>,
    fold: &mut FoldState,
) {
    for (name, plan) in RULES {
        let rule = Rule { name, grade: Grade::Rounding };
        let Some(step) = Step::of(rewriter.module().op(id)) else { return };
        let Some(changes) = plan(&step) else { continue };
        // The objection is raised here, so that no weight is scaled only for the gate to refuse it.
        match objection.map_or_else(|| changes.patch(&step, fold), Err) {
            Ok(patch) => {
                let _ = rewriter.apply(rule, patch);
                return;
            }
            Err(why) => rewriter.refuse(rule, id, why),
        }
    }
}
