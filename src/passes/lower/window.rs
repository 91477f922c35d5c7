//! The sliding window that convolutions and pools share.

use super::builder::{Lowering, attrs};
use super::term::{Term, Val};
use crate::diagnostic::Result;
use crate::dialect::Param;
use crate::ir::{Attrs, Elements, Type, ValueId};
use crate::tensor::{ElementType, Tensor};

/// Each list has an entry for each spatial dimension, except that `pad` has two.
pub struct Window {
    pub kernel: Vec<Val>,
    pub stride: Vec<i64>,
    pub dilation: Vec<i64>,
    pub pad: Vec<i64>,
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
        }
    }

    pub fn of_convolution(b: &Lowering, kernel: &[Val]) -> Result<Self> {
        Ok(Self {
            dilation: b.list(Param::Dilation, kernel.len(), 1)?,
            ..Self::strided(b, kernel)?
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
        Ok(Self { stride, pad, ..Self::dense(kernel) })
    }

    /// The batch and the spatial sizes of the result, and then `channels`.
    pub fn result_sizes(
        &self,
        b: &mut Lowering,
        input: ValueId,
        channels: Val,
    ) -> Result<Vec<Val>> {
        let input = b.sizes_of_rank(input, self.kernel.len() + 2)?;
        let declared = b.op().ty().dims().unwrap_or_default().to_vec();
        let mut sizes = vec![input[0]];
        for (dim, &kernel) in self.kernel.iter().enumerate() {
            let padded = input[dim + 1] + self.pad[2 * dim] + self.pad[2 * dim + 1];
            let size =
                b.emit((padded - (kernel - 1) * self.dilation[dim] - 1) / self.stride[dim] + 1);
            // Old releases let a result leave out the last windows.
            let fewer = declared.get(dim + 1).copied().flatten().filter(|&n| Some(n) < size.dim());
            sizes.push(fewer.map_or(size, |count| Val::index(count as i64)));
        }
        sizes.push(channels);
        Ok(b.fit(sizes))
    }

    pub fn pad(&self, b: &mut Lowering, input: ValueId, value: impl Into<Term>) -> ValueId {
        if self.pad.iter().all(|&amount| amount == 0) {
            return input;
        }
        let amounts: Vec<_> =
            [&[0, 0], &self.pad[..], &[0, 0]].concat().into_iter().map(Val::index).collect();
        b.pad(input, &amounts, value)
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
