//! The sliding window that convolutions and pools share.

use super::builder::{Lowering, attrs, known};
use super::term::{Math, Term, Term::Spelled, Val};
use crate::diagnostic::Result;
use crate::dialect::{OpKind, Param, shape};
use crate::ir::{Attrs, Elements, Type, ValueId};
use crate::tensor::{ElementType, Tensor};

/// Each list has an entry for each spatial dimension, except that `pad` has two.
pub struct Window {
    pub kernel: Vec<Val>,
    pub stride: Vec<i64>,
    pub dilation: Vec<i64>,
    pub pad: Vec<i64>,
    /// The tensor that a convolution has its kernel's sizes from, and the axis of the first.
    weights: Option<(ValueId, usize)>,
}

impl Window {
    /// One that visits every position of an input that needs no padding.
    pub fn dense(kernel: &[Val]) -> Self {
        let rank = kernel.len();
        Self {
            kernel: kernel.into(),
            stride: vec![1; rank],
            dilation: vec![1; rank],
            pad: vec![0; 2 * rank],
            weights: None,
        }
    }

    /// The kernel's `rank` sizes start at `first_axis` of the weights.
    pub fn of_convolution(
        b: &mut Lowering,
        weights: ValueId,
        first_axis: usize,
        rank: usize,
    ) -> Result<Self> {
        b.dims_of_rank(weights, rank + 2)?;
        let kernel: Vec<_> =
            (first_axis..first_axis + rank).map(|axis| b.size(weights, axis)).collect();
        Ok(Self {
            dilation: b.list(Param::Dilation, rank, 1)?,
            weights: Some((weights, first_axis)),
            ..Self::strided(b, &kernel)?
        })
    }

    pub fn of_pool(b: &Lowering) -> Result<Self> {
        let kernel: Vec<_> = b.list(Param::Kernel, 2, 1)?.into_iter().map(Val::index).collect();
        Self::strided(b, &kernel)
    }

    fn strided(b: &Lowering, kernel: &[Val]) -> Result<Self> {
        let rank = kernel.len();
        let stride = b.list(Param::Stride, rank, 1)?;
        let pad = b.list(Param::Pad, 2 * rank, 0)?;
        if pad.iter().any(|&amount| i32::try_from(amount).is_err()) {
            return Err(
                b.error(format_args!("expected a padding that fits 32 bits, found {pad:?}"))
            );
        }
        Ok(Self { stride, pad, ..Self::dense(kernel) })
    }

    /// The result's size along a spatial axis, whose number counts from 0.
    pub fn result_size(&self, b: &mut Lowering, input: ValueId, dim: usize) -> Result<Val> {
        let extent = b.dims_of_rank(input, self.kernel.len() + 2)?[dim + 1];
        let declared = b.dims_of_rank(b.op().result().id, self.kernel.len() + 2)?[dim + 1];
        // Old releases let a result leave out the last windows, and check none of this.
        if let Some(extent) = known(extent).filter(|_| self.kernel[dim].dim().is_some()) {
            let count = known(declared).unwrap_or(Val::index(1));
            if self.overhang(b, dim, count, extent).as_int() > Some(self.pad[2 * dim + 1].into()) {
                return Err(b.error(format_args!("its windows do not fit dimension {}", dim + 1)));
            }
        }
        if let Some(size) = known(declared) {
            return Ok(size);
        }
        let extent = b.dim(input, dim + 1);
        let kernel = match self.weights {
            Some((weights, first_axis)) => b.dim(weights, first_axis + dim),
            None => b.spell(self.kernel[dim]),
        };
        let one = b.index(1);
        let padded = b.emit(extent + Spelled(self.pad[2 * dim]) + Spelled(self.pad[2 * dim + 1]));
        let gaps = b.emit(kernel - one);
        let travel = padded - (Spelled(self.dilation[dim]) * gaps + one);
        Ok(b.emit(travel.with(OpKind::ArithDivUi, Spelled(self.stride[dim])) + one))
    }

    /// How far the last of `count` windows reaches past the input.
    pub fn overhang(&self, b: &mut Lowering, dim: usize, count: Val, extent: Val) -> Val {
        let span = (self.kernel[dim] - 1) * self.dilation[dim] + 1;
        b.emit((count - 1) * self.stride[dim] + span - self.pad[2 * dim] - extent)
    }

    pub fn pad(&self, b: &mut Lowering, input: ValueId, value: impl Into<Term>) -> ValueId {
        if self.pad.iter().all(|&amount| amount == 0) {
            return input;
        }
        let amounts = [&[0, 0], &self.pad[..], &[0, 0]].concat();
        let unknown = || vec![None; amounts.len() / 2];
        let dims = shape::padded(&b.dims(input), &amounts).unwrap_or_else(|_| unknown());
        let ty = b.ty(input).with_dims(Some(dims));
        let value = b.store(value, ty.element());
        b.pad(input, &amounts.into_iter().map(Val::index).collect::<Vec<_>>(), value, &ty)
    }

    /// The strides and dilations, as elements of the type that `ty` makes for that many.
    pub fn attrs(&self, ty: fn(usize) -> Type) -> Attrs {
        let elements = |values: &[i64]| {
            let dense = Elements::dense(Tensor::from_ints(ElementType::I64, values));
            Elements { ty: ty(values.len()), ..dense }.into()
        };
        attrs([("dilations", elements(&self.dilation)), ("strides", elements(&self.stride))])
    }
}
