//! Rewrites a module for another release.
//!
//! Each op is read by the names of its parameters and built again, which the op tables turn into
//! the other release's layout. The files beside this one hold only the changes of meaning.

mod arm_tools;
mod constants;
pub mod downgrade;
mod elementwise;
pub mod isolate;
mod layout;
mod locations;
mod neighbours;
mod products;
mod rescale;
mod variables;
mod vocabulary;
mod windows;

use super::analyses::DynamicSizes;
use super::context::PassResult;
use super::rules::{casts, draft_ops, strides};
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{
    Builder, Family, Feature, Module, NewOp, Op, OpKind, Param, Release, shape, verify,
};
use crate::ir::{OpId, Type, ValueId};
use vocabulary::Vocabulary;

/// A large model repeats the same few refusals.
const MAX_ERRORS: usize = 20;

/// A file has one release, so this reaches every op, however a pipeline nests it.
pub fn run(module: &mut Module, target: Release) -> PassResult {
    module.within(None, |module| convert(module, target))
}

fn convert(module: &mut Module, target: Release) -> PassResult {
    let mut former_operands = Vec::new();
    if target < Release::Llvm22 {
        constants::fold_shapes(module, &mut former_operands)?;
    }
    let loses_broadcasts = target < Release::Llvm24 && module.ops().any(shape::broadcasts_batches);
    let dynamic = if loses_broadcasts { DynamicSizes::of(module) } else { DynamicSizes::default() };
    module.release = target;

    let first_new = module.next_op_id();
    let mut vocabulary = Vocabulary::default();
    let mut errors = Vec::new();
    // Where there are no shapes, those that served as parameters are gone before their turn.
    let (doomed_shapes, others): (Vec<_>, Vec<_>) = [module.root]
        .into_iter()
        .chain(module.op_ids())
        .partition(|&op| module.op(op).kind() == OpKind::ConstShape && target < Release::Llvm20);
    for op in others {
        let converted = convert_op(module, op, &dynamic, &mut former_operands);
        errors.extend(converted.and_then(|()| vocabulary.check(module.op(op))).err());
    }
    former_operands.extend(doomed_shapes.iter().map(|&op| module.op(op).result().id));
    constants::drop_unused(module, former_operands);
    if errors.is_empty() {
        let used = doomed_shapes.into_iter().filter(|&op| module.is_live(op));
        errors.extend(used.map(|op| refusal(module.op(op), "does not have this op")));
    }
    if !errors.is_empty() {
        errors.truncate(MAX_ERRORS);
        return Err(errors);
    }

    constants::share(module, first_new);
    if target < Feature::LOCATION_RANGE.since {
        locations::drop_ranges(module);
    }
    if target >= Release::Llvm23 {
        module.op_ids().into_iter().for_each(|op| arm_tools::spell_out(module, op));
        arm_tools::announce_quantized_types(module);
    }
    // Newer verifiers are stricter, so what was valid may not be any more.
    verify(module)
        .map_err(|error| error.prefixed(&format!("LLVM {target} would reject the result: ")).into())
}

fn convert_op(
    module: &mut Module,
    id: OpId,
    dynamic: &DynamicSizes,
    former_operands: &mut Vec<ValueId>,
) -> Result<()> {
    let op = module.op(id);
    let target = module.release;
    let new = match op.kind() {
        OpKind::ArithConstant | OpKind::TensorCast if target >= Release::Llvm23 => {
            arm_tools::in_tosa(op)
        }
        // Files of LLVM 23's time may have a `matmul_t`, but that release's tools do not.
        OpKind::MatMulT if target < Release::Llvm24 => Some(translate(op, dynamic)?),
        _ if op.def().is_tosa() && op.release() != target => {
            Some(without_idle_nan_mode(op, translate(op, dynamic)?))
        }
        _ => None,
    };
    match new {
        Some(new) => {
            former_operands.extend(module[id].operands());
            Builder::before(module, id).overwrite(id, new)?;
            variables::hoist(module, id);
        }
        None if op.def().is_tosa() => {}
        None => neighbours::convert(module, id)?,
    }
    Ok(())
}

/// The op that does in the module's release what `op` does in its own.
fn translate(op: Op, dynamic: &DynamicSizes) -> Result<NewOp> {
    use OpKind::*;
    let needs_one_rank = op.family() == Family::Broadcast && rises_to(op, Release::Llvm20);
    let new = if needs_one_rank { elementwise::with_equal_ranks(op)? } else { NewOp::like(op) };
    let is_missing = !op.def().releases.contains(op.module.release);
    let is_new_to_1_0 = rises_to(op, Release::Llvm21);
    Ok(match op.kind() {
        Const => constants::retyped(op, new),
        Variable => variables::declaration(op, new)?,
        Rescale => rescale::with_signs(op, new)?,
        Cast if op.flag(Param::InputUnsigned) => casts::without_unsigned_input(op)
            .ok_or_else(|| refusal(op, "cannot express input_unsigned = true"))?,
        Mul if is_new_to_1_0 => elementwise::wide_mul(op, new),
        Mul => elementwise::check_old_mul(op).map(|()| new)?,
        ArgMin if is_missing => draft_ops::reversed_argmax(op),
        FullyConnected if is_missing => products::fully_connected_as_conv(op, new)?,
        MatMul | MatMulT
            if shape::broadcasts_batches(op) && op.module.release < Release::Llvm24 =>
        {
            products::with_one_batch(op, dynamic)?
        }
        Clamp => elementwise::check_unsigned_bounds(op).map(|()| new)?,
        RowGather if is_missing => draft_ops::plain_gather(op).unwrap_or(new),
        AvgPool2dAdaptive | MaxPool2dAdaptive if is_missing => draft_ops::plain_pool(op),
        TransposeConv2d => windows::without_out_shape(op, new)?,
        Conv2d | Conv3d | DepthwiseConv2d | AvgPool2d | MaxPool2d if is_new_to_1_0 => {
            strides::with_exact_strides(op, new)
        }
        Resize if is_new_to_1_0 => strides::with_exact_border(op, new),
        _ if is_new_to_1_0 && layout::is_identity_on_scalar(op) => layout::identity(op),
        _ => new,
    })
}

/// Integers have no NaN, and older releases no place to say what becomes of one.
fn without_idle_nan_mode(op: Op, new: NewOp) -> NewOp {
    let is_on_integers = op.inputs().next().is_some_and(|input| !is_float(input.ty()));
    if is_on_integers { new.without(Param::NanMode) } else { new }
}

/// Whether `op` is older than `release`, and is being converted to that or a newer one.
fn rises_to(op: Op, release: Release) -> bool {
    op.release() < release && release <= op.module.release
}

fn is_float(ty: &Type) -> bool {
    ty.storage().is_none_or(|storage| storage.is_float())
}

/// `why` continues a sentence that starts with the target release.
fn refusal(op: Op, why: impl std::fmt::Display) -> Diagnostic {
    op.error(format_args!("LLVM {} {why}", op.module.release))
}

/// For an op that the target release could spell, but would take to mean something else.
fn misreading(op: Op, why: impl std::fmt::Display) -> Diagnostic {
    op.error(why).prefixed(&format!("LLVM {} would change the meaning: ", op.module.release))
}
