//! The element types that each op supports, and what a target needs for them.

use super::elements::Element::{self, *};
use super::target::BOTH_PROFILES;
use crate::dialect::OpKind::{self, *};
use crate::ir::{Extension, Profile};

/// Besides this, a type may need an extension wherever it occurs: see [`Element::extension`].
#[derive(Clone, Copy)]
pub struct Needs {
    /// Any one of them.
    pub profiles: &'static [Profile],
    pub extension: Option<Extension>,
    pub is_draft: bool,
}

const INT: Needs = Needs { profiles: &[Profile::ProInt], extension: None, is_draft: false };
const FP: Needs = Needs { profiles: &[Profile::ProFp], ..INT };
const ANY: Needs = Needs { profiles: BOTH_PROFILES, ..INT };
const INT16: Needs = INT.with(Extension::Int16);

impl Needs {
    const fn with(self, extension: Extension) -> Self {
        Self { extension: Some(extension), ..self }
    }

    const fn draft(self) -> Self {
        Self { is_draft: true, ..self }
    }
}

/// For each type that `support::signature` picks, what it may be.
pub type Signature = &'static [&'static [Element]];
type Mode = (Needs, &'static [Signature]);

const FLOAT: &[Element] = &[F16, BF16, F32];
const FP8: &[Element] = &[Fp8E4M3, Fp8E5M2];
const ANY_FLOAT: &[Element] = &[F16, BF16, F32, Fp8E4M3, Fp8E5M2];
const MICRO_SCALED: &[Element] = &[Fp8E4M3, Fp8E5M2, Fp6E2M3, Fp6E3M2, Fp4E2M1, MxInt8];

const FLOATS: Mode = (FP, &[&[FLOAT]]);
const ALL_FLOATS: Mode = (FP, &[&[ANY_FLOAT]]);
const INTEGERS: Mode = (INT, &[&[&[I8, I16, I32, I64]]]);
const BOOLS: Mode = (ANY, &[&[&[Bool]]]);

#[rustfmt::skip]
pub static SUPPORT: &[(&[OpKind], &[Mode])] = &[
    (&[Ceil, Cos, Erf, Exp, Floor, Log, Pow, Reciprocal, ReduceProduct, Rsqrt, Sigmoid, Sin, Tanh], &[FLOATS]),
    (&[Add, Sub], &[(ANY, &[&[&[I32, I64]]]), FLOATS]),
    (&[Abs, Equal, Greater, GreaterEqual, Maximum, Minimum, ReduceSum], &[(INT, &[&[&[I32, I64]]]), FLOATS]),
    (&[Negate, ReduceMax, ReduceMin], &[INTEGERS, FLOATS]),
    (&[ArithmeticRightShift, BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor], &[INTEGERS]),
    (&[LogicalLeftShift, LogicalRightShift], &[(ANY, &[&[&[I8, I16, I32, I64]]])]),
    (&[LogicalAnd, LogicalNot, LogicalOr, LogicalXor, ReduceAll, ReduceAny], &[BOOLS]),
    (&[Clz], &[(INT, &[&[&[I32, I64]]])]),
    (&[IntDiv], &[(ANY, &[&[&[I32, I64]]])]),
    (&[Select], &[BOOLS, INTEGERS, FLOATS]),
    (&[Clamp], &[(INT, &[&[&[I8]]]), (INT16, &[&[&[I16]]]), FLOATS]),
    // Input and result.
    (&[Mul], &[(INT, &[&[&[I8, I16], &[I32]]]), (ANY, &[&[&[I32], &[I32]], &[&[I64], &[I64]]]), (FP, &[&[&[F16], &[F16]], &[&[BF16], &[BF16]], &[&[F32], &[F32]]])]),
    (&[Table], &[(INT, &[&[&[I8], &[I8]]]), (INT16, &[&[&[I16], &[I32]]])]),
    (&[Rescale], &[(INT, &[&[&[I8, I16, I32, I48], &[I8, I16, I32]]])]),
    (&[Resize], &[(INT, &[&[&[I8], &[I8, I32]]]), (INT16, &[&[&[I16], &[I16, I48]]]), (FP, &[&[&[F16], &[F16]], &[&[BF16], &[BF16]], &[&[F32], &[F32]]])]),
    (&[ArgMax, ArgMin], &[
        (INT, &[&[&[I8], &[I32]], &[&[I8, I16, I32, I64], &[I64]]]), (INT16, &[&[&[I16], &[I32]]]), (FP, &[&[ANY_FLOAT, &[I32, I64]]]),
    ]),
    (&[Cast], &[
        (INT, &[
            &[&[Bool], &[I8, I16, I32]],
            &[&[I8], &[Bool, I16, I32]],
            &[&[I16], &[Bool, I8, I32]],
            &[&[I32], &[Bool, I8, I16, I64]],
            &[&[I64], &[Bool, I32]],
            &[&[Bool], &[I64]],
        ]),
        (FP, &[
            &[&[I8, I16, I32], FLOAT],
            &[FLOAT, &[I8, I16, I32, Fp8E4M3, Fp8E5M2]],
            &[&[F16, BF16], &[F32]],
            &[&[F32], &[F16, BF16]],
        ]),
        (FP, &[&[FP8, FLOAT]]),
        (FP.draft(), &[&[&[Bool], &[F32]], &[&[F32], &[Bool]]]),
    ]),

    (&[MaxPool2d, MaxPool2dAdaptive], &[(INT, &[&[&[I8]]]), (INT16, &[&[&[I16]]]), ALL_FLOATS]),
    // Input and accumulator.
    (&[AvgPool2d, AvgPool2dAdaptive], &[(INT, &[&[&[I8], &[I32]]]), (INT16, &[&[&[I16], &[I32]]]), (FP, &[&[&[F16, Fp8E4M3, Fp8E5M2], &[F16]], &[FLOAT, &[F32]]])]),
    // Input, weight, result and accumulator.
    (&[Conv2d, Conv3d, DepthwiseConv2d, FullyConnected, TransposeConv2d], &[
        (INT, &[&[&[I8], &[I4, I8], &[I32], &[I32]], &[&[I16], &[I8], &[I48], &[I48]]]),
        (FP, &[
            &[&[F16], &[F16], &[F16], &[F16, F32]],
            &[&[BF16], &[BF16], &[BF16], &[F32]],
            &[&[F32], &[F32], &[F32], &[F32]],
            &[&[Fp8E4M3], &[Fp8E4M3], &[F16], &[F16]],
            &[&[Fp8E5M2], &[Fp8E5M2], &[F16], &[F16]],
        ]),
    ]),
    // Both inputs and the result.
    (&[MatMul, MatMulT], &[
        (INT, &[&[&[I8], &[I8], &[I32]], &[&[I16], &[I16], &[I48]]]),
        (FP, &[
            &[&[F16], &[F16], &[F16, F32]],
            &[&[BF16], &[BF16], &[F32]],
            &[&[F32], &[F32], &[F32]],
            &[&[Fp8E4M3], &[Fp8E4M3], &[F16]],
            &[&[Fp8E5M2], &[Fp8E5M2], &[F16]],
        ]),
        (FP.draft(), &[&[FP8, FP8, &[F16, F32]]]),
    ]),
    (&[Fft2d, Rfft2d], &[(FP.with(Extension::Fft), &[&[&[F32]]])]),

    (&[Pad, Reshape, Reverse, Slice, Tile, Transpose], &[BOOLS, INTEGERS, ALL_FLOATS]),
    (&[Concat], &[BOOLS, (INT, &[&[&[I8, I32, I64]]]), (INT16, &[&[&[I16]]]), ALL_FLOATS]),
    // Data and indices.
    (&[Gather, RowGather, Scatter], &[
        (INT, &[&[&[I8, I16, I32], &[I32, I64]], &[&[I64], &[I64]]]), (FP, &[&[ANY_FLOAT, &[I32, I64]]]), (ANY.draft(), &[&[&[Bool], &[I32, I64]]]),
    ]),
    (&[Const, Identity], &[(ANY, &[&[&[Bool, I8, I16, I32, I64]]]), (INT, &[&[&[I4, I48]]]), ALL_FLOATS]),
    (&[Const], &[(FP, &[&[&[Fp8E8M0, Fp6E2M3, Fp6E3M2, Fp4E2M1, MxInt8]]])]),
    (&[Variable, VariableRead, VariableWrite], &[(INT.with(Extension::Variable), &[&[&[I8]]]), (FP.with(Extension::Variable), &[&[&[F16, F32]]])]),
    (&[CondIf, WhileLoop], &[(ANY.with(Extension::Controlflow), &[&[]])]),
    (&[ConstShape, Custom], &[(ANY, &[&[]])]),

    (&[Dim], &[(ANY.with(Extension::Shape), &[
            &[&[Bool, I8, I16, I32, I64, F16, BF16, F32, Fp8E4M3, Fp8E5M2, Fp8E8M0, Fp6E2M3, Fp6E3M2, Fp4E2M1, MxInt8]],
        ])]),
    (&[AddShape, AssertEqualShape, ConcatShape, DivCeilShape, DivFloorShape, Exp2Shape, Log2CeilShape, Log2FloorShape,
       MaxShape, MinShape, ModShape, MulShape, SliceShape, SubShape], &[(ANY.with(Extension::Shape), &[&[]])]),
    // The block-scaled data and the plain data.
    (&[CastFromBlockScaled, CastToBlockScaled], &[(FP.with(Extension::Mxfp), &[&[MICRO_SCALED, &[BF16, F32]]])]),
    (&[MatMulTBlockScaled], &[(FP.with(Extension::Mxfp), &[&[MICRO_SCALED, &[F32]]])]),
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
