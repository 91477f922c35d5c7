//! Which ops take splats to a splat, so that one element stands for their whole result.

use super::{pad_value, result_shape};
use crate::dialect::{Family, Op, OpKind, Param};
use crate::tensor::{Shape, Tensor};

/// Whether equal elements in each of its inputs are sure to give equal elements in its result.
pub fn keeps_splats(op: Op) -> bool {
    use OpKind::*;
    match op.kind() {
        Rescale => !op.flag(Param::PerChannel),
        Conv2d | Conv3d | DepthwiseConv2d | AvgPool2d | MaxPool2d => op.int(Param::Pad) == Some(0),
        Resize => !op.is_bilinear(),
        ArgMax | ArgMin | Table | ApplyScale | MatMul | MatMulT | FullyConnected => true,
        Reshape | Reverse | Slice | Tile | Transpose | Gather | RowGather => true,
        CastFromBlockScaled => true,
        ConcatShape => false,
        // No is the safe answer for any other op.
        _ => matches!(
            op.family(),
            Family::Unary | Family::Broadcast | Family::Reduction | Family::Shape
        ),
    }
}

/// Whether a bound op is sure to give a splat on these operands.
pub fn gives_splat(op: Op, operands: &[Tensor]) -> bool {
    let first = &operands[0];
    match op.kind() {
        OpKind::Concat => {
            let mut values = operands.iter().filter(|part| part.len() > 0).map(Tensor::as_splat);
            values.next().flatten().is_some_and(|first| values.all(|value| value == Some(first)))
        }
        OpKind::Pad => op.scalar(Param::PadConst).is_some_and(|value| {
            first.len() == 0 || first.as_splat() == Some(pad_value(value, first.element_type()))
        }),
        OpKind::Gather | OpKind::Table => first.as_splat().is_some(),
        _ => {
            first.as_splat().is_some()
                && operands[..op.inputs().len()].iter().all(|input| input.as_splat().is_some())
                && keeps_splats(op)
        }
    }
}

/// For an op that would spell its splats out: smaller operands, on which it gives just one of the
/// equal elements of its result.
pub fn for_one_element(op: Op, operands: &[Tensor]) -> Option<Vec<Tensor>> {
    use OpKind::*;
    let all_but = |input: usize, from_end: usize| -> Vec<_> {
        let rank = operands[input].shape().len();
        (0..rank).filter(|axis| axis + from_end != rank).collect()
    };
    // For each input, the axes along which only the result's size depends on it.
    let repeated: &[&[usize]] = match op.kind() {
        MatMul => &[&all_but(0, 1), &all_but(1, 2)],
        MatMulT => &[&all_but(0, 1), &all_but(1, 1)],
        Conv2d | Conv3d | FullyConnected => &[&[0], &[0], &[0]],
        DepthwiseConv2d => &[&[0, 3], &[2, 3], &[0]],
        AvgPool2d | MaxPool2d => &[&[0, 3]],
        Resize => &[&[0, 1, 2, 3]],
        _ => return None,
    };
    // One element is no whole block.
    if !gives_splat(op, operands) || op.ty().block_scaled().is_some() {
        return None;
    }
    let result = result_shape(op, operands).ok()?;
    let mut shapes: Vec<Shape> = operands.iter().map(|operand| operand.shape().into()).collect();
    for (shape, axes) in shapes.iter_mut().zip(repeated) {
        for &axis in *axes {
            *shape.get_mut(axis)? = 1;
        }
    }
    // An image keeps what its first window covers.
    for (index, stride) in op.sizes(Param::Stride).unwrap_or_default().into_iter().enumerate() {
        *shapes[0].get_mut(index + 1)? -= result.get(index + 1)?.checked_sub(1)? * stride;
    }
    let resized = |(operand, shape): (&Tensor, Shape)| {
        operand.as_splat().map_or(operand.clone(), |value| Tensor::splat(value, &shape))
    };
    Some(operands.iter().zip(shapes).map(resized).collect())
}
