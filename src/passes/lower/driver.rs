//! Replaces each op that has a rule by what the rule builds, and tidies up after it.

use super::builder::{Lowered, Lowering};
use crate::diagnostic::{Result, Setting};
use crate::dialect::{Family, Module, Op};
use crate::ir::{OpId, Type, ValueId};
use crate::passes::context::PassResult;

/// How to lower an op, and what that may take for granted.
#[derive(Clone, Copy)]
pub enum Recipe {
    /// The inputs and results are ranked tensors of plain numbers.
    Compute(fn(&mut Lowering) -> Lowered),
    /// They are ranked tensors, and may be quantized.
    Move(fn(&mut Lowering) -> Lowered),
    /// They may have any type.
    Structure(fn(&mut Lowering) -> Lowered),
}

pub fn run(module: &mut Module, rule: impl Fn(Op) -> Option<Recipe>) -> PassResult {
    let mut errors = Vec::new();
    for id in module.op_ids() {
        if let Some(rule) = module.is_live(id).then(|| rule(module.op(id))).flatten() {
            errors.extend(replace(module, id, rule).err());
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn replace(module: &mut Module, id: OpId, rule: Recipe) -> Result<()> {
    let first_new = module.next_op_id();
    let mut b = Lowering::new(module, id);
    let values = match rule {
        Recipe::Compute(lower) => {
            check_types(&b, |ty| ty.number().is_some()).and_then(|()| lower(&mut b))
        }
        Recipe::Move(lower) => {
            check_types(&b, |ty| ty.storage().is_some()).and_then(|()| lower(&mut b))
        }
        Recipe::Structure(lower) => lower(&mut b),
    }?;
    for (result, &value) in b.module[id].results().zip(&values) {
        if !b.module.value(result).is_unused() {
            let value = b.cast(value, &b.ty(result))?;
            b.module.replace_uses(result, value);
        }
    }
    // Rules are free to build sizes and indices that turn out not to be needed.
    for new in module.newest_until(first_new) {
        let is_scaffolding = module[new].regions().is_empty()
            && module[new].results().all(|result| !values.contains(&result));
        if is_scaffolding && module.op(new).is_dead() {
            module.erase(new);
        }
    }
    erase_with_parameters(module, id);
    Ok(())
}

fn check_types(b: &Lowering, has_known_elements: fn(&Type) -> bool) -> Result<()> {
    for ty in b.op().inputs().chain(b.op().results()).map(|value| value.ty()) {
        if ty.rank().is_none() {
            let error = b.error(format_args!("expected ranked tensors, found {ty}"));
            return Err(error.advise(
                "{} finds the ranks that follow from the inputs",
                [Setting::Passes("tosa-infer-shapes")],
            ));
        }
        if !has_known_elements(ty) {
            return Err(b.error(format_args!("expected integers or floats, found {ty}")));
        }
    }
    Ok(())
}

/// Erases `op`, and the shapes and constants that were only there to configure it.
fn erase_with_parameters(module: &mut Module, op: OpId) {
    let mut unused: Vec<ValueId> =
        module[op].operands().skip(module.op(op).inputs().len()).collect();
    module.erase(op);
    while let Some(value) = unused.pop() {
        let producer = module.value(value).op().filter(|producer| {
            matches!(producer.family(), Family::Constant | Family::Shape) && producer.is_dead()
        });
        if let Some(producer) = producer.map(|producer| producer.id) {
            unused.extend(module[producer].operands());
            module.erase(producer);
        }
    }
}
