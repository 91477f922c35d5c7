//! Block-scaled data, whose scales are either part of its type or a tensor beside it.

use super::elements::may_be_alike;
use super::require;
use super::sizes::{agree, last_size, result_fits};
use crate::diagnostic::Result;
use crate::dialect::{Op, OpKind, Param, Value, shape};
use crate::ir::{Attr, Case, Type, are_compatible};
use crate::tensor::{BLOCK_SIZE, ElementType};

/// A tensor of block-scaled data has a last axis, which holds whole blocks.
pub fn are_whole(op: Op, data: &Type) -> Result<()> {
    let is_whole =
        data.rank() != Some(0) && last_size(data).is_none_or(|size| size % BLOCK_SIZE == 0);
    require!(
        op,
        is_whole,
        "the last size must be a multiple of the block size {BLOCK_SIZE}, found {data}"
    );
    Ok(())
}

/// The data of a block-scaled constant has the result's format, and a scale for each block.
pub fn constant(op: Op) -> Result<()> {
    let data = op.attr(Param::Values).and_then(Attr::as_elements);
    let (Some(data), Some(_)) = (data, op.ty().block_scaled()) else { return Ok(()) };
    let expected = op.ty().element();
    let is_alike = data.ty.value_element() == expected.value_element();
    require!(op, is_alike, "its value must have the result's elements, {expected}");
    let blocks = data.ty.static_shape().map(|shape| shape.iter().product::<usize>() / BLOCK_SIZE);
    let scales = data.ty.block_scaled().and_then(|scaled| scaled.scales.as_ref());
    let found = scales.map_or(0, |scales| scales.len());
    agree(op, "the number of scales in its value's type", blocks, Some(found)).map(drop)
}

pub fn cast(op: Op) -> Result<()> {
    let input = op.input(0).ty().element();
    let result = op.ty().element();
    let fits = |scaled: &Type, other: &Type| scaled.block_scaled().is_none() || other.is_float();
    require!(
        op,
        fits(input, result) && fits(result, input),
        "casts a block-scaled type only to or from floats, found {input} and {result}"
    );
    Ok(())
}

pub fn are_kept(op: Op) -> Result<()> {
    match op.input(0).ty().block_scaled() {
        Some(_) => shape::keeps_blocks(op).map_err(|why| op.error(why)),
        None => Ok(()),
    }
}

/// The ops that take or give scales as tensors of their own.
pub fn separate_scales(op: Op) -> Result<()> {
    let types: Vec<&Type> = op.inputs().chain(op.results()).map(Value::ty).collect();
    has_block_size(op, Case::BlockSize32)?;
    match (op.kind(), &types[..]) {
        (OpKind::CastFromBlockScaled, &[data, scales, plain])
        | (OpKind::CastToBlockScaled, &[plain, data, scales]) => {
            let fits = plain.has_compatible_shape(data);
            require!(
                op,
                fits,
                "its input and result must have one shape, found {plain} and {data}"
            );
            micro_scaled(op, data, scales)
        }
        (_, &[a, a_scales, b, b_scales, ..]) => {
            micro_scaled(op, a, a_scales)?;
            micro_scaled(op, b, b_scales)
        }
        _ => Ok(()),
    }
}

fn has_block_size(op: Op, size: Case) -> Result<()> {
    require!(op, op.case(Param::BlockSize) == Some(size), "`block_size` must be {}", size.name());
    Ok(())
}

fn micro_scaled(op: Op, data: &Type, scales: &Type) -> Result<()> {
    let is_small = data.micro_format().is_some();
    require!(op, is_small, "block-scaled data must be a micro-scaling format, found {data}");
    let is_exponent = scales.number() == Some(ElementType::SCALE);
    require!(op, is_exponent, "block scales must be {}, found {scales}", ElementType::SCALE);
    one_scale_per_block(op, data, scales)
}

fn one_scale_per_block(op: Op, data: &Type, scales: &Type) -> Result<()> {
    are_whole(op, data)?;
    let Some(dims) = data.dims() else { return Ok(()) };
    let expected = shape::scales_for(dims.to_vec());
    let fits = scales.dims().is_none_or(|found| are_compatible(&expected, found));
    require!(op, fits, "the scales must be a {}, found {scales}", scales.with_dims(Some(expected)));
    Ok(())
}

fn alike(op: Op, what: &str, a: Value, b: Value) -> Result<()> {
    let [a, b] = [a, b].map(|value| value.ty().element());
    require!(op, may_be_alike(a, b), "{what} must have one element type, found {a} and {b}");
    Ok(())
}

pub fn factors_alike(op: Op) -> Result<()> {
    alike(op, "its factors", op.input(0), op.input(op.weight_index()))
}

pub fn bias_like_result(op: Op) -> Result<()> {
    alike(op, "its bias and result", op.input(op.bias_index()), op.result())
}

/// The scales may know a batch size or a number of rows that the data does not.
pub fn matrix_product(op: Op) -> Result<()> {
    let dims = |index: usize| {
        let data = op.input(index).ty();
        let scales = op.input(index + 1).ty();
        Some(vec![data.size(0).or(scales.size(0)), data.size(1).or(scales.size(1)), data.size(2)])
    };
    let expected = shape::matrix_product(op, dims(0), dims(2)).map_err(|why| op.error(why))?;
    expected.map_or(Ok(()), |dims| result_fits(op, &dims))
}

/// The ops that move data, and its scales if it has any.
pub fn moved(op: Op) -> Result<()> {
    let has_indices = op.kind() == OpKind::RowGatherBlockScaled;
    let count = op.inputs().len() - usize::from(has_indices);
    require!(op, count <= 2, "takes data and at most one tensor of scales, found {count} tensors");
    agree(op, "the number of results", Some(count), Some(op.results().len()))?;
    for (input, result) in op.inputs().zip(op.results()) {
        alike(op, "an input and its result", input, result)?;
    }
    if has_indices {
        let indices = op.input(count).ty();
        let is_index = matches!(indices.number(), Some(ElementType::I32 | ElementType::I64));
        require!(op, is_index, "its indices must be i32 or i64, found {indices}");
    }
    let Some(result_scales) = op.results().nth(1) else {
        return has_block_size(op, Case::BlockSize1);
    };
    has_block_size(op, Case::BlockSize32)?;
    one_scale_per_block(op, op.input(0).ty(), op.input(1).ty())?;
    one_scale_per_block(op, op.ty(), result_scales.ty())
}
