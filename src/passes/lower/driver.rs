//! Replaces each op that has a recipe by what that builds, and tidies up after it.

use super::builder::{Choices, Lowered, Lowering};
use crate::diagnostic::{Result, Setting};
use crate::dialect::{Family, Module, Op, OpKind};
use crate::ir::{OpId, Type, ValueId};
use crate::passes::context::{Context, PassResult};
use crate::passes::legalize::casts::Casts;
use crate::passes::rules::canonical::INCIDENTAL;
use crate::rewrite::{MAX_ITERATIONS, Policy};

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

pub fn run(
    module: &mut Module,
    context: &Context,
    choices: Choices,
    recipe_for: impl Fn(Op) -> Option<Recipe>,
) -> PassResult {
    let choices = Choices { emulates: context.policy.emulates(), ..choices };
    let first_new = module.next_op_id();
    let mut signless = Casts::new(OpKind::UnrealizedCast);
    let doomed = own_shapes_of_slices(module, &recipe_for);
    let mut errors = Vec::new();
    for id in module.op_ids() {
        if let Some(recipe) = module.is_live(id).then(|| recipe_for(module.op(id))).flatten() {
            errors.extend(replace(Lowering::new(module, id, choices, &mut signless), recipe).err());
        }
    }
    doomed.into_iter().for_each(|shape| module.erase_if_dead(shape));
    // A result got its sign back for users that have since been lowered too.
    for op in module.newest_until(first_new) {
        if module.op(op).kind() == OpKind::UnrealizedCast
            && module.op(op).ty().is_tensor()
            && module.op(op).is_dead()
        {
            module.erase(op);
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// As in `mlir-opt`, these go with their slices, and all other constants stay though unused.
fn own_shapes_of_slices(
    module: &Module,
    recipe_for: impl Fn(Op) -> Option<Recipe>,
) -> Vec<ValueId> {
    let slices = module.ops().filter(|&op| op.kind() == OpKind::Slice && recipe_for(op).is_some());
    let shapes = slices.flat_map(|slice| slice.parameter_operands());
    shapes.filter(|shape| shape.is_constant() && shape.users().len() == 1).map(|it| it.id).collect()
}

/// An op that folds needs no lowering. As in `mlir-opt`, what one fold makes of its users is not
/// looked at, and the operands that it leaves unused stay.
pub fn fold_first(module: &mut Module, context: &mut Context, is_tried: impl Fn(Op) -> bool) {
    let folds = |op: &Op| op.def().is_tosa() && is_tried(*op) && INCIDENTAL.matches(*op);
    let ops: Vec<_> = module.ops().filter(folds).map(|op| op.id).collect();
    context.under(Policy::without_rounding, |context| {
        let mut rewriter = context.rewriter(module);
        for op in ops {
            // After an edit in place, such as a swap of operands, another fold may match.
            for _ in 0..MAX_ITERATIONS {
                if !rewriter.module().is_live(op) || !rewriter.try_patterns(op, &INCIDENTAL) {
                    break;
                }
            }
        }
    });
}

fn replace(mut b: Lowering, recipe: Recipe) -> Result<()> {
    let id = b.op().id;
    let values = match recipe {
        Recipe::Compute(lower) => {
            check_types(&b, |ty| ty.number().is_some()).and_then(|()| lower(&mut b))
        }
        Recipe::Move(lower) => {
            check_types(&b, |ty| ty.storage().is_some()).and_then(|()| lower(&mut b))
        }
        Recipe::Structure(lower) => lower(&mut b),
    }?;
    for (result, &value) in b.module[id].results().zip(&values) {
        let value = b.cast(value, &b.ty(result))?;
        b.module.replace_uses(result, value);
    }
    erase_with_shapes(b.module, id);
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

/// Erases `op`, and the shape ops that only computed its parameters, since no pass lowers those.
fn erase_with_shapes(module: &mut Module, id: OpId) {
    let computed = module.op(id).parameter_operands().filter(|value| !value.is_constant());
    let mut unused: Vec<_> = computed.map(|value| value.id).collect();
    module.erase(id);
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
