//! For each TOSA op, the pass that lowers it and how.

use super::builder::{Choices, Lowering};
use super::driver::Recipe::{self, Compute, Move, Structure};
use super::{
    apply_scale, blocks, control, elementwise, fourier, layout, pools, products, quantized,
    reductions, reshape, resize, tensors,
};
use crate::diagnostic::{Diagnostic, Setting};
use crate::dialect::{OpKind, elementwise, not_tosa};

/// One of the lowering passes.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    LinalgNamed,
    Linalg,
    Arith,
    Tensor,
    Scf,
}

/// For an op that an earlier `pass` should have lowered.
pub fn left_to(pass: &'static str, b: &Lowering) -> Diagnostic {
    b.error("another pass has to lower it")
        .advise("{} lowers it, and must run first", [Setting::Passes(pass)])
}

/// `None` for an op that stays, or that goes with the op that uses it.
#[rustfmt::skip]
pub fn rule_for(kind: OpKind, choices: Choices) -> Option<(Stage, Recipe)> {
    use OpKind::*;
    use Stage::*;
    Some(match kind {
        Conv2d | Conv2dBlockScaled | Conv3d => (LinalgNamed, Compute(products::conv)),
        DepthwiseConv2d => (LinalgNamed, Compute(products::depthwise_conv)),
        TransposeConv2d => (LinalgNamed, Compute(products::transpose_conv)),
        FullyConnected => (LinalgNamed, Compute(products::fully_connected)),
        MatMul | MatMulT | MatMulTBlockScaled => (LinalgNamed, Compute(products::matmul)),
        AvgPool2d | AvgPool2dAdaptive => (LinalgNamed, Compute(pools::average)),
        MaxPool2d | MaxPool2dAdaptive => (LinalgNamed, Compute(pools::maximum)),
        Transpose => (LinalgNamed, Move(layout::transpose)),

        Identity => (Linalg, Structure(|b| Ok(vec![b.input(0)]))),
        elementwise!() if kind == Select => (Linalg, Move(elementwise::lower)),
        elementwise!() | Cast => (Linalg, Compute(elementwise::lower)),
        ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum => (Linalg, Compute(reductions::reduce)),
        ArgMax | ArgMin => (Linalg, Compute(reductions::position)),
        Rescale => (Linalg, Compute(quantized::rescale)),
        Table => (Linalg, Compute(quantized::table)),
        Resize => (Linalg, Compute(resize::lower)),
        Fft2d | Rfft2d => (Linalg, Compute(fourier::lower)),
        Reverse => (Linalg, Move(layout::reverse)),
        Tile => (Linalg, Move(layout::tile)),
        Gather => (Linalg, Move(layout::gather)),
        RowGather => (Linalg, Move(layout::row_gather)),
        CastFromBlockScaled => (Linalg, Compute(blocks::cast_from)),
        CastToBlockScaled => (Linalg, Compute(blocks::cast_to)),

        Const => (Arith, Structure(tensors::constant)),
        ApplyScale if !choices.lowers_apply_scale => return None,
        ApplyScale if choices.avoids_64_bits => (Arith, Structure(apply_scale::in_halves)),
        ApplyScale => (Arith, Structure(apply_scale::in_64_bits)),

        Reshape => (Tensor, Move(reshape::lower)),
        Slice => (Tensor, Move(tensors::slice)),
        Pad => (Tensor, Move(tensors::pad)),
        Concat => (Tensor, Move(tensors::concat)),

        CondIf => (Scf, Structure(control::cond_if)),
        WhileLoop => (Scf, Structure(control::while_loop)),
        Scatter => (Scf, Move(control::scatter)),

        // `tosa-to-linalg` is the last pass to see an op that computes, so it reports these.
        Variable | VariableRead | VariableWrite => {
            (Linalg, Structure(|b| Err(left_to("tosa-to-mlprogram", b))))
        }
        Custom | AssertEqualShape | ReshapeBlockScaled | RowGatherBlockScaled => {
            (Linalg, Structure(|b| Err(b.error("linalg, arith, tensor and scf have nothing like it"))))
        }
        Yield | ConstShape | Dim | ConcatShape | SliceShape | AddShape | SubShape | MulShape | DivCeilShape
        | DivFloorShape | ModShape | MaxShape | MinShape | Exp2Shape | Log2CeilShape | Log2FloorShape
        | not_tosa!() => return None,
    })
}
