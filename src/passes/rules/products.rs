//! `matmul_t`, and a `matmul` over any batch, as a `matmul` whose operands have one and the same
//! batch dimension.

use super::build::{product, reshape_as};
use crate::dialect::{Expr, NewOp, Op, OpKind, Param, Value, shape};
use crate::ir::{Dim, Type};
use crate::passes::analyses::DynamicSizes;
use crate::rewrite::Rule;

pub const ONE_MATMUL_BATCH: Rule = Rule::exact("one-matmul-batch");

/// Why a product has no such form.
pub enum Obstacle {
    /// A dynamic size of a batch may turn out to be 1, and be stretched to the other's.
    MayBroadcast,
    /// An operand would have to be repeated a number of times that is not known.
    DynamicTile,
    /// No reshape can give this type.
    Reshape(Type),
    /// The batches do not broadcast.
    Mismatch(String),
}

type Result<T> = std::result::Result<T, Obstacle>;

pub fn with_one_batch(op: Op, dynamic: &DynamicSizes) -> Result<NewOp> {
    let left = Matrices::of(op.input(0));
    let right = Matrices::of(op.input(1));
    let right = if op.kind() == OpKind::MatMulT { right.transposed() } else { right };
    let may_differ = |(a, b): (&Dim, &Dim)| match (*a, *b) {
        (None, None) => !dynamic.are_equal(op.input(0), op.input(1)) && op.input(0) != op.input(1),
        (None, Some(size)) | (Some(size), None) => size != 1,
        (Some(_), Some(_)) => false,
    };
    if left.batch.iter().rev().zip(right.batch.iter().rev()).any(may_differ) {
        return Err(Obstacle::MayBroadcast);
    }
    let batches = [&left, &right].map(|operand| Some(operand.batch.clone()));
    let batch = shape::broadcast(batches.into_iter()).map_err(Obstacle::Mismatch)?;
    let batch = batch.unwrap_or_default();
    let size = [left.size[0], right.size[1]];
    let new = NewOp { kind: OpKind::MatMul, ..NewOp::like(op) }
        .with_input(0, left.broadcast(&batch)?.flattened()?)
        .with_input(1, right.broadcast(&batch)?.flattened()?);
    if batch.len() == 1 {
        return Ok(new);
    }
    let with_batch = |batch: &[Dim]| op.ty().with_dims(Some([batch, &size].concat()));
    reshape(new.with_result(&with_batch(&[product(&batch)])), &with_batch(&batch))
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
        let value = NewOp::transpose(self.value, &perms, &ty);
        Self { value: value.into(), ty, size, ..self }
    }

    /// Repeats the matrices along each dimension in which `batch` has more.
    fn broadcast(self, batch: &[Dim]) -> Result<Self> {
        let own = [vec![Some(1); batch.len() - self.batch.len()], self.batch.clone()].concat();
        let times = |(&own, &all): (&Dim, &Dim)| if own == Some(1) { all } else { Some(1) };
        let multiples: Option<Vec<_>> = own.iter().zip(batch).map(times).collect();
        let multiples = multiples.ok_or(Obstacle::DynamicTile)?;
        if multiples.iter().all(|&times| times == 1) {
            return Ok(self);
        }
        let tiled = own.iter().zip(&multiples).map(|(size, times)| size.map(|size| size * times));
        let batch: Vec<_> = tiled.collect();
        let size = self.size;
        let ty = self.ty.with_dims(Some([&batch[..], &size].concat()));
        let value = NewOp::new(OpKind::Tile, [self.with_batch(&own)?], &ty)
            .with(Param::Multiples, [multiples, vec![1, 1]].concat());
        Ok(Self { value: value.into(), ty, batch, size })
    }

    fn flattened(self) -> Result<Expr> {
        let count = product(&self.batch);
        self.with_batch(&[count])
    }

    fn with_batch(self, batch: &[Dim]) -> Result<Expr> {
        if batch == self.batch {
            return Ok(self.value);
        }
        reshape(self.value, &self.ty.with_dims(Some([batch, &self.size].concat()))).map(Expr::from)
    }
}

fn reshape(input: impl Into<Expr>, ty: &Type) -> Result<NewOp> {
    reshape_as(input, ty).ok_or_else(|| Obstacle::Reshape(ty.clone()))
}
