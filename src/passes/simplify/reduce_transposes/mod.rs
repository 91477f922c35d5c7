//! `--tosa-reduce-transposes`: runs ops in the layout that makes the transposes around them cancel.

mod island;
mod movable;
mod perms;
mod route;

use crate::diagnostic::counted;
use crate::dialect::{Module, OpKind};
use crate::ir::OpId;
use crate::passes::{Context, OptionDef, Options, PassDef, PassResult};
use crate::rewrite::{Grade, Journal, Rewriter, Rule};
use island::{Balance, Island};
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
    let may_add = options.flag("relocate");
    let Context { policy, journal, fold, .. } = context;
    let mut transposed = Transposed::new(fold);
    Rewriter::new(module, policy, journal).erase_dead_ops();
    for op in module.op_ids() {
        absorb_into_producer(module, op, &mut transposed, journal);
    }
    Rewriter::new(module, policy, journal).erase_dead_ops();
    for ops in island::find(module) {
        let first = module.op(ops[0]);
        let island = Island::new(module, ops);
        let Some(perms) = island.best_layout(module) else { continue };
        let room = transposed.fold.room(module);
        let Some(Balance { removed, added }) = island.balance(module, &perms, room) else {
            continue;
        };
        if removed > added && (may_add || added == 0) {
            journal.applied(CHANGE_LAYOUT, first);
            island.transpose(module, &perms, &mut transposed);
        } else {
            let why =
                format_args!("it would remove {} and add {added}", counted(removed, "transpose"));
            journal.refused(CHANGE_LAYOUT, first, why);
        }
    }
    Rewriter::new(module, policy, journal).erase_dead_ops();
    Ok(())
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
    if ty == *result.ty() {
        let input = input.id;
        let origin = op.origin();
        let new = transposed.get(module, input, &perms, is_last_use, origin)?;
        journal.applied(ABSORB, module.op(id));
        module.supersede(id, new);
        module.erase_if_dead(input);
    }
    Some(())
}
