//! The element types that each op supports, and what a target needs for them.

use crate::dialect::OpKind::{self, *};

/// Besides this, a type may need an extension wherever it occurs: see `support::ELEMENTS`.
#[derive(Clone, Copy)]
pub struct Needs {
    /// Any one of them.
    pub profiles: &'static [&'static str],
    pub extension: Option<&'static str>,
    pub is_draft: bool,
}

const INT: Needs = Needs { profiles: &["pro_int"], extension: None, is_draft: false };
const FP: Needs = Needs { profiles: &["pro_fp"], ..INT };
const ANY: Needs = Needs { profiles: &["pro_int", "pro_fp"], ..INT };
const INT16: Needs = INT.with("int16");

impl Needs {
    const fn with(self, extension: &'static str) -> Self {
        Self { extension: Some(extension), ..self }
    }

    const fn draft(self) -> Self {
        Self { is_draft: true, ..self }
    }
}

/// Signatures, with spaces between them. A signature lists the types that `support::signature`
/// picks, with commas between them and `|` between alternatives. `*` is any signature.
type Modes = &'static [(Needs, &'static str)];

const FLOATS: (Needs, &str) = (FP, "f16|bf16|f32");
const ALL_FLOATS: (Needs, &str) = (FP, "f16|bf16|f32|f8E4M3FN|f8E5M2");
const INTEGERS: (Needs, &str) = (INT, "i8|i16|i32|i64");
const BOOLS: (Needs, &str) = (ANY, "i1");

#[rustfmt::skip]
pub static SUPPORT: &[(&[OpKind], Modes)] = &[
    (&[Ceil, Cos, Erf, Exp, Floor, Log, Pow, Reciprocal, ReduceProduct, Rsqrt, Sigmoid, Sin, Tanh], &[FLOATS]),
    (&[Add, Sub], &[(ANY, "i32|i64"), FLOATS]),
    (&[Abs, Equal, Greater, GreaterEqual, Maximum, Minimum, ReduceSum], &[(INT, "i32|i64"), FLOATS]),
    (&[Negate, ReduceMax, ReduceMin], &[INTEGERS, FLOATS]),
    (&[ArithmeticRightShift, BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor], &[INTEGERS]),
    (&[LogicalLeftShift, LogicalRightShift], &[(ANY, "i8|i16|i32|i64")]),
    (&[LogicalAnd, LogicalNot, LogicalOr, LogicalXor, ReduceAll, ReduceAny], &[BOOLS]),
    (&[Clz], &[(INT, "i32|i64")]),
    (&[IntDiv], &[(ANY, "i32|i64")]),
    (&[Select], &[BOOLS, INTEGERS, FLOATS]),
    (&[Clamp], &[(INT, "i8"), (INT16, "i16"), FLOATS]),
    // Input and result.
    (&[Mul], &[(INT, "i8|i16,i32"), (ANY, "i32,i32 i64,i64"), (FP, "f16,f16 bf16,bf16 f32,f32")]),
    (&[Table], &[(INT, "i8,i8"), (INT16, "i16,i32")]),
    (&[Rescale], &[(INT, "i8|i16|i32|i48,i8|i16|i32")]),
    (&[Resize], &[(INT, "i8,i8|i32"), (INT16, "i16,i16|i48"), (FP, "f16,f16 bf16,bf16 f32,f32")]),
    (&[ArgMax, ArgMin], &[
        (INT, "i8,i32 i8|i16|i32|i64,i64"), (INT16, "i16,i32"), (FP, "f16|bf16|f32|f8E4M3FN|f8E5M2,i32|i64"),
    ]),
    (&[Cast], &[
        (INT, "i1,i8|i16|i32 i8,i1|i16|i32 i16,i1|i8|i32 i32,i1|i8|i16|i64 i64,i1|i32 i1,i64"),
        (FP, "i8|i16|i32,f16|bf16|f32 f16|bf16|f32,i8|i16|i32|f8E4M3FN|f8E5M2 f16|bf16,f32 f32,f16|bf16"),
        (FP, "f8E4M3FN|f8E5M2,f16|bf16|f32"),
        (FP.draft(), "i1,f32 f32,i1"),
    ]),

    (&[MaxPool2d, MaxPool2dAdaptive], &[(INT, "i8"), (INT16, "i16"), ALL_FLOATS]),
    // Input and accumulator.
    (&[AvgPool2d, AvgPool2dAdaptive], &[(INT, "i8,i32"), (INT16, "i16,i32"), (FP, "f16|f8E4M3FN|f8E5M2,f16 f16|bf16|f32,f32")]),
    // Input, weight, result and accumulator.
    (&[Conv2d, Conv3d, DepthwiseConv2d, FullyConnected, TransposeConv2d], &[
        (INT, "i8,i4|i8,i32,i32 i16,i8,i48,i48"),
        (FP, "f16,f16,f16,f16|f32 bf16,bf16,bf16,f32 f32,f32,f32,f32 f8E4M3FN,f8E4M3FN,f16,f16 f8E5M2,f8E5M2,f16,f16"),
    ]),
    // Both inputs and the result.
    (&[MatMul, MatMulT], &[
        (INT, "i8,i8,i32 i16,i16,i48"),
        (FP, "f16,f16,f16|f32 bf16,bf16,f32 f32,f32,f32 f8E4M3FN,f8E4M3FN,f16 f8E5M2,f8E5M2,f16"),
        (FP.draft(), "f8E4M3FN|f8E5M2,f8E4M3FN|f8E5M2,f16|f32"),
    ]),
    (&[Fft2d, Rfft2d], &[(FP.with("fft"), "f32")]),

    (&[Pad, Reshape, Reverse, Slice, Tile, Transpose], &[BOOLS, INTEGERS, ALL_FLOATS]),
    (&[Concat], &[BOOLS, (INT, "i8|i32|i64"), (INT16, "i16"), ALL_FLOATS]),
    // Data and indices.
    (&[Gather, RowGather, Scatter], &[
        (INT, "i8|i16|i32,i32|i64 i64,i64"), (FP, "f16|bf16|f32|f8E4M3FN|f8E5M2,i32|i64"), (ANY.draft(), "i1,i32|i64"),
    ]),
    (&[Const, Identity], &[(ANY, "i1|i8|i16|i32|i64"), (INT, "i4|i48"), ALL_FLOATS]),
    (&[Const], &[(FP, "f8E8M0FNU|f6E2M3FN|f6E3M2FN|f4E2M1FN|!tosa.mxint8")]),
    (&[Variable, VariableRead, VariableWrite], &[(INT.with("variable"), "i8"), (FP.with("variable"), "f16|f32")]),
    (&[CondIf, WhileLoop], &[(ANY.with("controlflow"), "*")]),
    (&[ConstShape, Custom], &[(ANY, "*")]),

    (&[Dim], &[(ANY.with("shape"), "i1|i8|i16|i32|i64|f16|bf16|f32|f8E4M3FN|f8E5M2|f8E8M0FNU|f6E2M3FN|f6E3M2FN|f4E2M1FN|!tosa.mxint8")]),
    (&[AddShape, AssertEqualShape, ConcatShape, DivCeilShape, DivFloorShape, Exp2Shape, Log2CeilShape, Log2FloorShape,
       MaxShape, MinShape, ModShape, MulShape, SliceShape, SubShape], &[(ANY.with("shape"), "*")]),
    // The block-scaled data and the plain data.
    (&[CastFromBlockScaled, CastToBlockScaled], &[(FP.with("mxfp"), "f8E4M3FN|f8E5M2|f6E2M3FN|f6E3M2FN|f4E2M1FN|!tosa.mxint8,bf16|f32")]),
    (&[MatMulTBlockScaled], &[(FP.with("mxfp"), "f8E4M3FN|f8E5M2|f6E2M3FN|f6E3M2FN|f4E2M1FN|!tosa.mxint8,f32")]),
];

/// Ops that the 1.1 draft adds to the profiles themselves.
pub const DRAFT_OPS: &[OpKind] =
    &[ArgMin, AvgPool2dAdaptive, MatMulT, MaxPool2dAdaptive, RowGather];

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    /// An op without a row is accepted on any types, so that must be a choice.
    #[test]
    fn every_op_has_a_row_or_is_exempt() {
        let has_row = |kind: &OpKind| SUPPORT.iter().any(|(ops, _)| ops.contains(kind));
        let tosa = OpKind::VARIANTS.iter().copied().filter(|kind| kind.def().is_tosa());
        let exempt: Vec<_> = tosa.filter(|kind| !has_row(kind)).collect();
        let not_operators = [Yield, ApplyScale];
        let types_unknown = [Conv2dBlockScaled, ReshapeBlockScaled, RowGatherBlockScaled];
        assert_eq!(exempt, [&not_operators[..], &types_unknown].concat());
    }
}
