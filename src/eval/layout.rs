//! Ops that move elements without looking at them.

use super::strided::{self, axes_of};
use super::{Call, EvalError, Result, allocate, check_size, malformed};
use crate::dialect::Param;
use crate::tensor::{ElementType, Scalar, Tensor};

pub fn identity(call: &Call) -> Result<Tensor> {
    Ok(call.operands[0].clone())
}

pub fn slice(call: &Call) -> Result<Tensor> {
    let input = &call.operands[0];
    let mut axes = axes_of(input.shape());
    let mut start = 0;
    for (((size, stride), first), &kept) in
        axes.iter_mut().zip(call.sizes(Param::Start)?).zip(&call.shape)
    {
        start += first * *stride as usize;
        *size = kept;
    }
    strided::gather(call.workspace, input, start, &axes, &call.shape)
}

pub fn reverse(call: &Call) -> Result<Tensor> {
    let input = &call.operands[0];
    let mut axes = axes_of(input.shape());
    let mut start = 0;
    if let Some((size, stride)) = axes.get_mut(call.axis()?) {
        start = size.saturating_sub(1) * *stride as usize;
        *stride = -*stride;
    }
    strided::gather(call.workspace, input, start, &axes, &call.shape)
}

/// Each axis gets one before it that counts the copies, and does not move through the input.
pub fn tile(call: &Call) -> Result<Tensor> {
    let input = &call.operands[0];
    let repeats = call.sizes(Param::Multiples)?.into_iter().map(|times| (times, 0));
    let axes: Vec<_> = repeats.zip(axes_of(input.shape())).flat_map(<[_; 2]>::from).collect();
    strided::gather(call.workspace, input, 0, &axes, &call.shape)
}

/// The inputs have one type, and one shape apart from `axis`.
pub fn concat(inputs: &[Tensor], axis: usize) -> Result<Tensor> {
    let ty = inputs[0].element_type();
    let mut shape = inputs[0].shape().to_vec();
    shape[axis] = inputs.iter().map(|input| input.shape()[axis]).sum();
    if let Some(odd) = inputs.iter().find(|input| input.element_type() != ty) {
        return Err(EvalError::UnsupportedType(format!("{ty} and {}", odd.element_type())));
    }
    let inputs: Vec<_> = inputs.iter().filter(|input| input.len() > 0).collect();
    match inputs[..] {
        [only] => return Ok(only.clone()),
        [first, ..]
            if let Some(value) = first.as_splat()
                && inputs.iter().all(|input| input.as_splat() == Some(value)) =>
        {
            return Ok(Tensor::splat(value, &shape));
        }
        _ => {}
    }

    let mut out = allocate(ty, &shape)?;
    let rows: usize = shape[..axis].iter().product();
    let mut column = 0;
    let total = out.len();
    for input in inputs {
        let bytes = input.to_bytes();
        let length = bytes.len() / rows;
        for (row, part) in out.chunks_mut(total / rows).zip(bytes.chunks(length)) {
            row[column..column + length].copy_from_slice(part);
        }
        column += length;
    }
    Ok(Tensor::new(ty, &shape, out))
}

/// What a pad fills with, as an element of `ty`. An old zero point may be of any integer type, and wraps.
pub fn pad_value(value: Scalar, ty: ElementType) -> Scalar {
    value.as_int().map_or_else(|| value.saturate_to(ty), |value| Scalar::from_int(ty, value))
}

pub fn pad(call: &Call) -> Result<Tensor> {
    let mut padded = call.operands[0].clone();
    let value = call.op.scalar(Param::PadConst).ok_or_else(|| malformed(Param::PadConst))?;
    let value = pad_value(value, padded.element_type());
    for (axis, sizes) in call.sizes(Param::Padding)?.chunks(2).enumerate() {
        let border = |size| {
            let mut shape = padded.shape().to_vec();
            shape[axis] = size;
            Tensor::splat(value, &shape)
        };
        padded = concat(&[border(sizes[0]), padded.clone(), border(sizes[1])], axis)?;
    }
    Ok(padded)
}

/// For each index, the first of the `run` rows that it picks, counted over batches of `count` rows.
fn rows(indices: &Tensor, count: usize, run: usize) -> Result<Vec<usize>> {
    check_size(indices.shape(), size_of::<usize>())?;
    let row = |(position, index): (usize, Scalar)| {
        let index = usize::try_from(index.as_int()?)
            .ok()
            .filter(|&index| index.saturating_add(run) <= count)?;
        Some(position / indices.shape()[1] * count + index)
    };
    let rows = indices.scalars().enumerate().map(row).collect::<Option<_>>();
    rows.ok_or(EvalError::Unpredictable("an index is out of range"))
}

pub fn gather(call: &Call) -> Result<Tensor> {
    gather_rows(&call.operands[0], &call.operands[1], &call.shape)
}

/// Each index picks as many rows as it takes to fill a result of `shape`.
pub fn gather_rows(values: &Tensor, indices: &Tensor, shape: &[usize]) -> Result<Tensor> {
    let ty = values.element_type();
    let count = values.shape()[1];
    let run = shape[1] / indices.shape()[1].max(1);
    if let Some(value) = values.as_splat() {
        let distinct =
            indices.as_splat().map_or(indices.clone(), |index| Tensor::splat(index, &[1, 1]));
        return rows(&distinct, count, run).map(|_| Tensor::splat(value, shape));
    }
    let rows = rows(indices, count, run)?;
    let mut out = allocate(ty, shape)?;
    let mut scratch = Vec::new();
    let length = shape[2] * ty.width();
    if let Some(buffer) = values.buffer() {
        for (part, row) in out.chunks_mut((run * length).max(1)).zip(rows) {
            part.copy_from_slice(buffer.read(row * length..(row + run) * length, &mut scratch));
        }
    }
    Ok(Tensor::new(ty, shape, out))
}

pub fn scatter(call: &Call) -> Result<Tensor> {
    let values = &call.operands[0];
    let updates = &call.operands[2];
    let ty = values.element_type();
    let rows = rows(&call.operands[1], values.shape()[1], 1)?;
    if rows.iter().collect::<foldhash::HashSet<_>>().len() < rows.len() {
        return Err(EvalError::Unpredictable("an index occurs twice"));
    }
    if updates.element_type() != ty {
        return Err(call.unsupported());
    }
    let mut out = allocate(ty, &call.shape)?;
    out.copy_from_slice(&values.to_bytes());
    let length = call.shape[2] * ty.width();
    for (update, row) in updates.to_bytes().chunks(length.max(1)).zip(rows) {
        out[row * length..][..length].copy_from_slice(update);
    }
    Ok(Tensor::new(ty, &call.shape, out))
}
