//! `--tosa-reduce-transposes`: runs ops in the layout that makes the transposes around them cancel.

mod island;
mod movable;
mod perms;
mod route;
mod shuffle;

use crate::diagnostic::counted;
use crate::dialect::{Module, OpKind};
use crate::ir::OpId;
use crate::passes::common::quantized_patterns::is_quantized;
use crate::passes::{Context, OptionDef, Options, PassDef, PassResult};
use crate::rewrite::{Grade, Journal, Rewriter, Rule};
use island::{Balance, Island, Reach};
use perms::Perms;
use route::{Route, Transposed};

pub static PASS: PassDef = PassDef {
    name: "tosa-reduce-transposes",
    summary: "Cancel transposes across the ops between them",
    options: &[OptionDef::flag("relocate")],
    run,
};

const ABSORB: Rule = Rule { name: "absorb-transpose", grade: Grade::Exact };
const CHANGE_LAYOUT: Rule = Rule { name: "change-layout", grade: Grade::Exact };

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    reduce(module, context, Reach { relocates: options.flag("relocate"), ..Reach::default() });
    Ok(())
}

/// For `--tosa-optimize`, which merges reshapes and transposes next.
pub fn run_in_optimizer(module: &mut Module, context: &mut Context) {
    let reach = Reach { relocates: true, keeps_quantization: true, ..Reach::default() };
    // Small islands come first, since all of a large one has to agree on one layout.
    reduce(module, context, reach);
    if !is_quantized(module) && module.ops().any(|op| op.kind() == OpKind::Transpose) {
        reduce(module, context, Reach { crosses_shuffles: true, ..reach });
        reduce(module, context, Reach { counts_on_merging: true, ..reach });
    }
}

fn reduce(module: &mut Module, context: &mut Context, reach: Reach) {
    let Context { policy, journal, fold, .. } = context;
    let mut transposed = Transposed::new(fold);
    Rewriter::new(module, policy, journal).erase_dead_ops();
    for op in module.op_ids() {
        absorb_into_producer(module, op, &mut transposed, journal);
    }
    Rewriter::new(module, policy, journal).erase_dead_ops();
    for ops in island::find(module, reach) {
        let first = module.op(ops[0]);
        let island = Island::new(module, ops);
        let Some(perms) = island.best_layout(module) else { continue };
        let room = transposed.fold.room(module);
        let Some(Balance { removed, added }) = island.balance(module, &perms, room, reach) else {
            continue;
        };
        if removed > added && (reach.relocates || added == 0) && journal.take_fuel() {
            journal.applied(CHANGE_LAYOUT, first);
            island.transpose(module, &perms, &mut transposed);
        } else {
            let why =
                format_args!("it would remove {} and add {added}", counted(removed, "transpose"));
            journal.refused(CHANGE_LAYOUT, first, why);
        }
    }
    Rewriter::new(module, policy, journal).erase_dead_ops();
}

/// Removes a transpose that comes right after a constant, a reshape or its own inverse.
fn absorb_into_producer(
    module: &mut Module,
    id: OpId,
    transposed: &mut Transposed,
    journal: &mut Journal,
) -> Option<()> {
    let op = module.op(id);
    let perms = Perms::of(op)?;
    let input = op.input(0);
    let result = op.result();
    let is_last_use = input.users().len() == 1;
    let ty = match Route::to(input, &perms, is_last_use, transposed.fold.room(module)) {
        Route::Existing(value) if value != result.id => module.type_of(value).clone(),
        Route::Constant { value, perms, .. } => perms.ty(module.type_of(value)),
        Route::Reshape(_, ty) if input.producer(OpKind::Reshape).is_some() => ty,
        _ => return None,
    };
    if ty == *result.ty() && journal.take_fuel() {
        let input = input.id;
        let origin = op.origin();
        let new = transposed.get(module, input, &perms, is_last_use, origin)?;
        journal.applied(ABSORB, module.op(id));
        module.supersede(id, new);
        module.erase_if_dead(input);
    }
    Some(())
}
