//! The limits of level 8K, which is the only level that has any.

use std::fmt::Display;

use super::Check;
use crate::dialect::shape::{self, MAX_KERNEL};
use crate::dialect::{Family, OpKind, Param};
use crate::ir::Type;

const MAX_RANK: i128 = 6;
const MAX_STRIDE: i128 = 8192;
const MAX_SCALE: i128 = 256;
const MAX_BYTES: i128 = (1 << 31) - 1;
/// The function counts as one.
const MAX_NESTING: i128 = 6;
const MAX_TENSOR_LIST: i128 = 64;
const MAX_SHAPE_LENGTH: i128 = 16;

pub fn check(check: &mut Check) {
    if check.target.has_level() && !matches!(check.op.kind(), OpKind::Yield | OpKind::ApplyScale) {
        tensors(check);
        windows(check);
        structure(check);
    }
}

fn limit(check: &mut Check, what: impl Display, most: i128, found: i128) {
    check.require(found <= most, format_args!("level 8k limits {what} to {most}, found {found}"));
}

fn tensors(check: &mut Check) {
    let op = check.op;
    // Ops with regions only pass their data on, but the condition is their own.
    let has_rank_limit = |index| match op.kind() {
        OpKind::CondIf => index == 0,
        kind => !matches!(kind, OpKind::WhileLoop | OpKind::Custom),
    };
    let values = op.operands().chain(op.results()).map(|value| value.ty());
    let mut types: Vec<Type> = values.cloned().chain(op.variable_type()).collect();
    types.dedup();
    for (index, ty) in types.into_iter().enumerate() {
        match ty.shape_length() {
            Some(length) if op.family() == Family::Shape => {
                limit(check, "the length of a shape", MAX_SHAPE_LENGTH, length as i128);
            }
            Some(_) => {}
            None => tensor(check, &ty, has_rank_limit(index)),
        }
    }
}

fn tensor(check: &mut Check, ty: &Type, has_rank_limit: bool) {
    let Some(dims) = ty.dims() else {
        return check.report(format_args!("level 8k needs every rank to be known, found {ty}"));
    };
    if has_rank_limit {
        limit(check, format_args!("the rank of {ty}"), MAX_RANK, dims.len() as i128);
    }
    let width = ty.storage().map_or(1, |storage| storage.width()) as i128;
    match dims.iter().try_fold(width, |bytes, &size| Some(bytes.saturating_mul(size? as i128))) {
        Some(bytes) => limit(check, format_args!("the bytes of {ty}"), MAX_BYTES, bytes),
        None if check.target.is_draft() => {}
        None => check
            .report(format_args!("level 8k of TOSA 1.0 needs every size to be known, found {ty}")),
    }
}

fn windows(check: &mut Check) {
    use OpKind::*;
    let op = check.op;
    let limits = [
        (Param::Kernel, MAX_KERNEL),
        (Param::Pad, MAX_KERNEL),
        (Param::OutPad, MAX_KERNEL),
        (Param::Stride, MAX_STRIDE),
    ];
    for (param, most) in limits {
        if let Some(found) = op.ints(param).and_then(|values| values.into_iter().max()) {
            limit(check, format_args!("`{}`", param.into_str()), most, found.into());
        }
    }
    for ratio in op.ints(Param::Scale).unwrap_or_default().chunks_exact(2) {
        limit(check, "the scale", MAX_SCALE, ratio[0].checked_div(ratio[1]).unwrap_or(0).into());
    }

    let sizes = match op.kind() {
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => shape::kernel_sizes(op),
        Fft2d | Rfft2d => vec![op.input(0).ty().size(1), op.input(0).ty().size(2)],
        _ => return,
    };
    let dilations = op.ints(Param::Dilation).unwrap_or(vec![1; sizes.len()]);
    for (size, dilation) in sizes.iter().zip(dilations) {
        let reach = size.unwrap_or(0) as i128 * i128::from(dilation);
        limit(check, "a window's size, with its dilation,", MAX_KERNEL, reach);
    }
}

fn structure(check: &mut Check) {
    let op = check.op;
    let is_control = |kind| matches!(kind, OpKind::CondIf | OpKind::WhileLoop);
    let listed = op.inputs().len() - usize::from(op.kind() == OpKind::CondIf);
    limit(check, "the number of inputs", MAX_TENSOR_LIST, listed as i128);
    limit(check, "the number of results", MAX_TENSOR_LIST, op.results().len() as i128);
    if is_control(op.kind()) {
        let outer = op.ancestors().filter(|outer| is_control(outer.kind())).count();
        limit(check, "the depth of its regions", MAX_NESTING, outer as i128 + 2);
    }
}
