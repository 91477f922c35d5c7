//! The matrix products that only some releases have.

use super::dynamic_sizes::DynamicSizes;
use super::layout::{reshape, reshaped};
use super::{misreading, refusal};
use crate::diagnostic::Result;
use crate::dialect::{Expr, NewOp, Op, OpKind, Param, Value, shape};
use crate::ir::{Dim, Type};
use crate::tensor::element_count;

/// A convolution of images that have one pixel.
pub fn fully_connected_as_conv(op: Op, new: NewOp) -> Result<NewOp> {
    let [input, weight, result] =
        [op.input(0).ty(), op.input(1).ty(), op.ty()].map(rows_and_columns);
    let batch = input[0].or(result[0]);
    let depth = input[1].or(weight[1]);
    let outputs = weight[0].or(result[1]);
    let pixels = |count, channels| vec![count, Some(1), Some(1), channels];
    let conv = NewOp { kind: OpKind::Conv2d, ..new }
        .with_input(0, reshaped(op, op.input(0), pixels(batch, depth))?)
        .with_input(1, reshaped(op, op.input(1), pixels(outputs, depth))?)
        .with(Param::Pad, vec![0i64; 4])
        .with(Param::Stride, vec![1i64; 2])
        .with(Param::Dilation, vec![1i64; 2])
        .with_result(&op.ty().with_dims(Some(pixels(batch, outputs))));
    reshape(op, conv, &op.ty().with_dims(Some(vec![batch, outputs])))
}

/// Before LLVM 24 there is only `matmul`, and its operands have one and the same batch dimension.
pub fn with_one_batch(op: Op, new: NewOp, dynamic: &DynamicSizes) -> Result<NewOp> {
    let left = Matrices::of(op.input(0));
    let right = Matrices::of(op.input(1));
    let right = if op.kind() == OpKind::MatMulT { right.transposed() } else { right };
    // A dynamic size may turn out to be 1, and then only LLVM 24 stretches it to the other's.
    let may_differ = |(a, b): (&Dim, &Dim)| match (*a, *b) {
        (None, None) => !dynamic.are_equal(op.input(0), op.input(1)) && op.input(0) != op.input(1),
        (None, Some(size)) | (Some(size), None) => size != 1,
        (Some(_), Some(_)) => false,
    };
    if left.batch.iter().rev().zip(right.batch.iter().rev()).any(may_differ) {
        let error = misreading(op, "a dynamic batch may be 1, which only LLVM 24 broadcasts");
        return Err(error.note(None, "--tosa-set-input-shapes pins dynamic sizes"));
    }
    let batches = [&left, &right].map(|operand| Some(operand.batch.clone()));
    let batch = shape::broadcast(batches.into_iter()).map_err(|why| op.error(why))?;
    let batch = batch.unwrap_or_default();
    let size = [left.size[0], right.size[1]];
    let new = NewOp { kind: OpKind::MatMul, ..new }
        .with_input(0, left.broadcast(op, &batch)?.flattened(op)?)
        .with_input(1, right.broadcast(op, &batch)?.flattened(op)?);
    if batch.len() == 1 {
        return Ok(new);
    }
    let with_batch = |batch: &[Dim]| op.ty().with_dims(Some([batch, &size].concat()));
    reshape(op, new.with_result(&with_batch(&[product(&batch)])), &with_batch(&batch))
}

/// An operand of a matrix product.
struct Matrices {
    value: Expr,
    ty: Type,
    batch: Vec<Dim>,
    size: [Dim; 2],
}

impl Matrices {
    fn of(value: Value) -> Self {
        let dims = value.ty().dims().and_then(<[Dim]>::split_last_chunk);
        let (batch, &size) = dims.unwrap_or((&[None], &[None; 2]));
        Self { value: value.into(), ty: value.ty().clone(), batch: batch.to_vec(), size }
    }

    fn transposed(self) -> Self {
        let rank = self.batch.len();
        let size = [self.size[1], self.size[0]];
        let ty = self.ty.with_dims(Some([&self.batch[..], &size].concat()));
        let perms: Vec<_> = (0..rank).chain([rank + 1, rank]).collect();
        let value = NewOp::new(OpKind::Transpose, [self.value], &ty).with(Param::Perms, perms);
        Self { value: value.into(), ty, size, ..self }
    }

    /// Repeats the matrices along each dimension in which `batch` has more.
    fn broadcast(self, op: Op, batch: &[Dim]) -> Result<Self> {
        let own = [vec![Some(1); batch.len() - self.batch.len()], self.batch.clone()].concat();
        let times = |(&own, &all): (&Dim, &Dim)| if own == Some(1) { all } else { Some(1) };
        let multiples: Option<Vec<_>> = own.iter().zip(batch).map(times).collect();
        let multiples = multiples
            .ok_or_else(|| refusal(op, "cannot express a broadcast over a dynamic batch"))?;
        if multiples.iter().all(|&times| times == 1) {
            return Ok(self);
        }
        let tiled = own.iter().zip(&multiples).map(|(size, times)| size.map(|size| size * times));
        let batch: Vec<_> = tiled.collect();
        let size = self.size;
        let ty = self.ty.with_dims(Some([&batch[..], &size].concat()));
        let value = NewOp::new(OpKind::Tile, [self.with_batch(op, &own)?], &ty)
            .with(Param::Multiples, [multiples, vec![1, 1]].concat());
        Ok(Self { value: value.into(), ty, batch, size })
    }

    fn flattened(self, op: Op) -> Result<Expr> {
        let count = product(&self.batch);
        self.with_batch(op, &[count])
    }

    fn with_batch(self, op: Op, batch: &[Dim]) -> Result<Expr> {
        if batch == self.batch {
            return Ok(self.value);
        }
        reshape(op, self.value, &self.ty.with_dims(Some([batch, &self.size].concat())))
            .map(Expr::from)
    }
}

fn product(dims: &[Dim]) -> Dim {
    element_count(&dims.iter().copied().collect::<Option<Vec<_>>>()?)
}

/// The verifier has checked the rank of a ranked type.
fn rows_and_columns(ty: &Type) -> [Dim; 2] {
    ty.dims().and_then(|dims| dims.try_into().ok()).unwrap_or([None; 2])
}
