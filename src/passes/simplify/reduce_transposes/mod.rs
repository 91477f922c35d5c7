//! `--tosa-reduce-transposes`: runs ops in the layout that makes the transposes around them cancel.

mod island;
mod movable;
mod perms;
mod route;

use crate::dialect::{Module, OpKind};
use crate::ir::OpId;
use crate::passes::{Context, OptionDef, Options, PassDef, PassResult};
use crate::rewrite::Rewriter;
use island::{Balance, Island};
use perms::Perms;
use route::{Route, Transposed};

pub static PASS: PassDef = PassDef {
    name: "tosa-reduce-transposes",
    summary: "Cancel transposes across the ops between them",
    options: &[OptionDef::flag("relocate")],
    run,
};

fn run(module: &mut Module, options: &Options, _: &mut Context) -> PassResult {
    let (may_add, mut transposed) = (options.flag("relocate"), Transposed::default());
    erase_dead_ops(module);
    for op in module.op_ids() {
        absorb_into_producer(module, op, &mut transposed);
    }
    erase_dead_ops(module);
    for ops in island::find(module) {
        let island = Island::new(module, ops);
        if let Some(perms) = island.best_layout(module)
            && let Some(Balance { removed, added }) = island.balance(module, &perms)
            && removed > added
            && (may_add || added == 0)
        {
            island.transpose(module, &perms, &mut transposed);
        }
    }
    erase_dead_ops(module);
    Ok(())
}

/// Removes a transpose that comes right after a constant, a reshape or its own inverse.
fn absorb_into_producer(module: &mut Module, id: OpId, transposed: &mut Transposed) -> Option<()> {
    let op = module.op(id);
    let (perms, input, result) = (Perms::of(op)?, op.input(0), op.result());
    let is_last_use = input.users().len() == 1;
    let ty = match Route::to(input, &perms, is_last_use) {
        Route::Existing(value) if value != result.id => module.type_of(value),
        Route::Constant(value, _, perms) => perms.ty(module.type_of(value)),
        Route::Reshape(_, ty) if input.producer(OpKind::Reshape).is_some() => ty,
        _ => return None,
    };
    if ty == result.ty() {
        let (input, origin) = (input.id, op.origin());
        let new = transposed.get(module, input, &perms, is_last_use, origin)?;
        module.supersede(id, new);
        module.erase_if_dead(input);
    }
    Some(())
}

fn erase_dead_ops(module: &mut Module) {
    Rewriter::new(module).sweep(|_| None);
}
