//! The limits of each level. Even `none` has some.

use std::fmt::Display;

use super::causes::Cause;
use super::{Check, older};
use crate::dialect::shape::{self, MAX_KERNEL};
use crate::dialect::{Family, OpKind, Param};
use crate::ir::{Level, Type};

pub const MAX_RANK_OF_8K: usize = 6;
pub const MAX_TENSOR_LIST_OF_8K: usize = 64;

struct Limits {
    name: &'static str,
    rank: i128,
    kernel: i128,
    stride: i128,
    scale: i128,
    bytes: i128,
    /// The function counts as one, as it does to LLVM's and Arm's validators.
    nesting: i128,
    tensor_list: i128,
    shape_length: i128,
}

const EIGHT_K: Limits = Limits {
    name: "8k",
    rank: MAX_RANK_OF_8K as i128,
    kernel: MAX_KERNEL,
    stride: 8192,
    scale: 256,
    bytes: i32::MAX as i128,
    nesting: 6,
    tensor_list: MAX_TENSOR_LIST_OF_8K as i128,
    shape_length: 16,
};

const NO_LEVEL: Limits = Limits {
    name: "none",
    rank: 32,
    kernel: i32::MAX as i128,
    stride: i32::MAX as i128,
    scale: 2048,
    bytes: i64::MAX as i128,
    nesting: 256,
    tensor_list: 256,
    shape_length: 64,
};

pub fn check(check: &mut Check) {
    if !matches!(check.op.kind(), OpKind::Yield | OpKind::ApplyScale) {
        tensors(check);
        windows(check);
        structure(check);
    }
}

fn limits(check: &Check) -> &'static Limits {
    match check.target.level() {
        Level::EightK => &EIGHT_K,
        Level::None => &NO_LEVEL,
    }
}

fn limit(check: &mut Check, what: impl Display, most: i128, found: i128) {
    let level = limits(check).name;
    check.require(
        found <= most,
        format_args!("level {level} limits {what} to {most}, found {found}"),
    );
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
            Some(length)
                if op.family() == Family::Shape || op.kind() == OpKind::AssertEqualShape =>
            {
                limit(check, "the length of a shape", limits(check).shape_length, length as i128);
            }
            Some(_) => {}
            None => tensor(check, &ty, has_rank_limit(index)),
        }
    }
}

fn tensor(check: &mut Check, ty: &Type, has_rank_limit: bool) {
    let require_known = |check: &mut Check, what: &str| {
        let error = check.op.error(format_args!("level 8k {what} to be known, found {ty}"));
        check.add(error, Some(Cause::DynamicSizes));
    };
    let Some(dims) = ty.dims() else {
        if check.target.level() != Level::None {
            require_known(check, "needs every rank");
        }
        return;
    };
    if has_rank_limit {
        limit(check, format_args!("the rank of {ty}"), limits(check).rank, dims.len() as i128);
    }
    let width = ty.data_element().map_or(1, |element| element.width()) as i128;
    match dims.iter().try_fold(width, |bytes, &size| Some(bytes.saturating_mul(size? as i128))) {
        Some(bytes) => limit(check, format_args!("the bytes of {ty}"), limits(check).bytes, bytes),
        None if check.target.needs_static_sizes() => {
            require_known(check, "of TOSA 1.0 needs every size")
        }
        None => {}
    }
}

fn windows(check: &mut Check) {
    use OpKind::*;
    let op = check.op;
    let &Limits { kernel, stride, scale, .. } = limits(check);
    let scale = older::largest_scale(check).unwrap_or(scale);
    let by_param = [
        (Param::Kernel, kernel),
        (Param::Pad, kernel),
        (Param::OutPad, kernel),
        (Param::Stride, stride),
    ];
    for (param, most) in by_param {
        if let Some(found) = op.ints(param).and_then(|values| values.into_iter().max()) {
            limit(check, format_args!("`{}`", param.into_str()), most, found.into());
        }
    }
    for ratio in op.ints(Param::Scale).unwrap_or_default().chunks_exact(2) {
        limit(check, "the scale", scale, ratio[0].checked_div(ratio[1]).unwrap_or(0).into());
    }

    let sizes = match op.kind() {
        Conv2d | Conv2dBlockScaled | Conv3d | DepthwiseConv2d | TransposeConv2d => {
            shape::kernel_sizes(op)
        }
        Fft2d | Rfft2d => {
            let largest = |axis| op.inputs().filter_map(|part| part.ty().size(axis)).max();
            vec![largest(1), largest(2)]
        }
        _ => return,
    };
    let dilations = op.ints(Param::Dilation).unwrap_or(vec![1; sizes.len()]);
    for (size, dilation) in sizes.iter().zip(dilations) {
        let reach = size.unwrap_or(0) as i128 * i128::from(dilation);
        limit(check, "a window's size, with its dilation,", kernel, reach);
    }
}

fn structure(check: &mut Check) {
    let op = check.op;
    let is_control = |kind| matches!(kind, OpKind::CondIf | OpKind::WhileLoop);
    let listed = op.inputs().len() - usize::from(op.kind() == OpKind::CondIf);
    limit(check, "the number of inputs", limits(check).tensor_list, listed as i128);
    limit(check, "the number of results", limits(check).tensor_list, op.results().len() as i128);
    if is_control(op.kind()) {
        let outer = op.ancestors().filter(|outer| is_control(outer.kind())).count();
        limit(check, "the depth of its regions", limits(check).nesting, outer as i128 + 2);
    }
}
