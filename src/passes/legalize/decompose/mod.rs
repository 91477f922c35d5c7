//! `--tosa-optional-decompositions`: special convolutions in terms of simpler ops.

mod pointwise;
mod transposed;

use crate::dialect::{Builder, Family, Module, Op, OpKind, Param, shape};
use crate::ir::{Dim, OpId, ValueId};
use crate::passes::PassDef;
use crate::rewrite;
use crate::tensor::Scalar;

pub static PASS: PassDef = PassDef {
    name: "tosa-optional-decompositions",
    summary: "Rewrite special convolutions as simpler ops",
    options: &[],
    run: |module, _, _| {
        module.op_ids().into_iter().for_each(|op| decompose(module, op));
        rewrite::tidy(module);
        Ok(())
    },
};

fn decompose(module: &mut Module, op: OpId) {
    let steps: fn(&mut Builder, OpId) -> Option<ValueId> = match module.op(op).kind() {
        OpKind::Conv2d => pointwise::as_fully_connected,
        OpKind::DepthwiseConv2d => pointwise::as_mul,
        OpKind::TransposeConv2d => transposed::as_conv2d,
        _ => return,
    };
    let (ty, first) = (module.op(op).ty(), module.next_op_id());
    let replacement = Builder::before(module, op).attempt(|builder| {
        let new = steps(builder, op)?;
        builder.module.set_type(new, ty);
        builder.verified(new)
    });
    if let Some(new) = replacement {
        module.supersede(op, new);
        lead_with_constants(module, first);
    }
}

/// Moves the constants made since `first` to the front, where hoisting will keep their order.
fn lead_with_constants(module: &mut Module, first: OpId) {
    for op in module.newest_until(first) {
        if let (Family::Constant, Some(block)) = (module.op(op).family(), module.block_of(op)) {
            let front = module.first_op(block);
            module.place(op, block, front);
        }
    }
}

/// What every decomposition needs to know of a convolution.
struct Convolution {
    input: ValueId,
    weight: ValueId,
    bias: ValueId,
    input_dims: [Dim; 4],
    weight_shape: [usize; 4],
    result_dims: [Dim; 4],
    stride: [usize; 2],
    input_zp: Scalar,
    weight_zp: Scalar,
}

impl Convolution {
    fn of(op: Op) -> Option<Self> {
        let result_dims = shape::infer(op).ok()??;
        // Old releases accept a result of the wrong size.
        let is_consistent =
            op.ty().has_compatible_shape(op.ty().with_dims(Some(result_dims.clone())));
        let conv = Self {
            input: op.input(0).id,
            weight: op.input(1).id,
            bias: op.input(2).id,
            input_dims: op.input(0).ty().dims()?.try_into().ok()?,
            weight_shape: op.input(1).ty().static_shape()?[..].try_into().ok()?,
            result_dims: result_dims.try_into().ok()?,
            stride: op.sizes(Param::Stride)?.try_into().ok()?,
            input_zp: op.scalar(Param::InputZp)?,
            weight_zp: op.scalar(Param::WeightZp)?,
        };
        let is_empty = conv.weight_shape.contains(&0) || conv.input_dims.contains(&Some(0));
        (is_consistent && !is_empty).then_some(conv)
    }
}
