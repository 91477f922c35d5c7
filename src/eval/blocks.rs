//! Block-scaled data. The ops that have their scales as separate tensors join them with their
//! values, or take them apart, and otherwise use the kernels of the ordinary ops.

use super::quantize::{are_whole, quantize};
use super::{Call, EvalError, Result, Results, check_size, convert, layout, products};
use crate::dialect::{OpKind, shape};
use crate::tensor::{MicroFormat, Tensor};

/// Fails if an op whose result is block-scaled would break its blocks up.
pub fn check(call: &Call) -> Result<()> {
    are_whole(&call.shape)?;
    shape::keeps_blocks(call.op).map_err(EvalError::Invalid)
}

/// The operand `index` under the scales that follow it.
fn joined(call: &Call, index: usize) -> Result<Tensor> {
    let values = &call.operands[index];
    let scales = &call.operands[index + 1];
    has_scale_per_block(values, scales)?;
    if values.as_splat().is_none() || scales.as_splat().is_none() {
        check_size(values.shape(), 2)?;
    }
    Tensor::block_scaled(values, scales).ok_or_else(|| call.unsupported())
}

fn has_scale_per_block(values: &Tensor, scales: &Tensor) -> Result<()> {
    are_whole(values.shape())?;
    if scales.shape() == scale_shape(values.shape()) {
        return Ok(());
    }
    let [values, scales] = [values, scales].map(Tensor::shape);
    Err(EvalError::Invalid(format!("scales of the shape {scales:?} do not fit data of {values:?}")))
}

fn scale_shape(data: &[usize]) -> Vec<usize> {
    shape::scales_for(data.iter().copied().map(Some).collect()).into_iter().flatten().collect()
}

pub fn cast_from(call: &Call) -> Result<Tensor> {
    if !call.ty.is_float() {
        return Err(call.unsupported());
    }
    convert(call.workspace, &joined(call, 0)?, call.ty)
}

pub fn cast_to(call: &Call) -> Result<Results> {
    let input = &call.operands[0];
    let format = MicroFormat::of(call.ty).filter(|_| input.element_type().is_float());
    let scaled = quantize(call.workspace, input, format.ok_or_else(|| call.unsupported())?)?;
    Ok([scaled.unscaled()].into_iter().chain(scaled.scales()).collect())
}

/// `conv2d_block_scaled` and `matmul_t_block_scaled`.
pub fn product(call: &Call) -> Result<Tensor> {
    let mut operands = vec![joined(call, 0)?, joined(call, 2)?];
    operands.extend(call.inputs().get(4).cloned());
    products::of_factors(call, &operands)
}

/// `reshape_block_scaled` and `row_gather_block_scaled`, which move any scales as they move the data.
pub fn rearrange(call: &Call) -> Result<Results> {
    let one = |input: &Tensor, shape: &[usize]| match call.op.kind() {
        OpKind::ReshapeBlockScaled => Ok(input.reshaped(shape)),
        _ => layout::gather_rows(input, &call.inputs()[call.inputs().len() - 1], shape),
    };
    let mut results = Results::from([one(&call.operands[0], &call.shape)?]);
    if call.op.results().len() > 1 {
        has_scale_per_block(&call.operands[0], &call.operands[1])?;
        are_whole(&call.shape)?;
        results.push(one(&call.operands[1], &scale_shape(&call.shape))?);
    }
    Ok(results)
}
