//! The element types that each op supports, and what a target needs for them.
//! `scripts/check_specification.py` compares this with the specification's `tosa.xml`.

use super::capabilities::BOTH_PROFILES;
use crate::dialect::OpKind::{self, *};
use crate::dialect::elementwise;
use crate::ir::{Extension, Profile};
use crate::tensor::{ElementType, FloatFormat, MicroFormat, MxInt8};

/// Besides this, a type may need extensions wherever it occurs: see [`super::extensions`].
#[derive(Clone, Copy)]
pub struct Needs {
    /// Any one of them.
    pub profiles: &'static [Profile],
    pub extension: Option<Extension>,
    /// The extension of one of its types, which it does without.
    pub waived: Option<Extension>,
    pub is_draft: bool,
}

const INT: Needs =
    Needs { profiles: &[Profile::ProInt], extension: None, waived: None, is_draft: false };
const FP: Needs = Needs { profiles: &[Profile::ProFp], ..INT };
const ANY: Needs = Needs { profiles: BOTH_PROFILES, ..INT };
const INT16: Needs = INT.with(Extension::Int16);

impl Needs {
    const fn with(self, extension: Extension) -> Self {
        Self { extension: Some(extension), ..self }
    }

    const fn without(self, extension: Extension) -> Self {
        Self { waived: Some(extension), ..self }
    }

    const fn draft(self) -> Self {
        Self { is_draft: true, ..self }
    }
}

/// For each type that [`super::signature::of`] picks, what it may be.
pub type Signature = &'static [&'static [ElementType]];
type Mode = (Needs, &'static [Signature]);

const BOOL: ElementType = ElementType::I1;
const I4: ElementType = ElementType::Signless(4);
const I8: ElementType = ElementType::I8;
const I16: ElementType = ElementType::I16;
const I32: ElementType = ElementType::I32;
const I48: ElementType = ElementType::I48;
const I64: ElementType = ElementType::I64;
const F16: ElementType = ElementType::F16;
const BF16: ElementType = ElementType::BF16;
const F32: ElementType = ElementType::F32;
const E4M3: ElementType = ElementType::Float(FloatFormat::F8E4M3FN);
const E5M2: ElementType = ElementType::Float(FloatFormat::F8E5M2);
const E2M3: ElementType = ElementType::Float(FloatFormat::F6E2M3FN);
const E3M2: ElementType = ElementType::Float(FloatFormat::F6E3M2FN);
const E2M1: ElementType = ElementType::Float(FloatFormat::F4E2M1FN);
const MXINT8: ElementType = ElementType::MxInt8(MxInt8::Tosa);
const SCALE: ElementType = ElementType::SCALE;

const fn scaled(format: FloatFormat) -> ElementType {
    ElementType::BlockScaled(MicroFormat::Float(format))
}

const MX_E4M3: ElementType = scaled(FloatFormat::F8E4M3FN);
const MX_E5M2: ElementType = scaled(FloatFormat::F8E5M2);
const MX_E2M3: ElementType = scaled(FloatFormat::F6E2M3FN);
const MX_E3M2: ElementType = scaled(FloatFormat::F6E3M2FN);
const MX_E2M1: ElementType = scaled(FloatFormat::F4E2M1FN);
const MX_INT8: ElementType = ElementType::BlockScaled(MicroFormat::Int8(MxInt8::Tosa));

const BLOCKS: &[ElementType] = &[MX_E4M3, MX_E5M2, MX_E2M3, MX_E3M2, MX_E2M1, MX_INT8];
const UP_TO_BF16: &[ElementType] =
    &[MX_E4M3, MX_E5M2, MX_E2M3, MX_E3M2, MX_E2M1, MX_INT8, E4M3, E5M2, BF16];
const UP_TO_F16: &[ElementType] =
    &[MX_E4M3, MX_E5M2, MX_E2M3, MX_E3M2, MX_E2M1, MX_INT8, E4M3, E5M2, BF16, F16];
const FACTORS: &[ElementType] =
    &[MX_E4M3, MX_E5M2, MX_E2M3, MX_E3M2, MX_E2M1, MX_INT8, E4M3, E5M2, BF16, F16, F32];

const INDEX: &[ElementType] = &[I32, I64];
const FLOAT: &[ElementType] = &[F16, BF16, F32];
const FP8: &[ElementType] = &[E4M3, E5M2];
const ANY_FLOAT: &[ElementType] = &[F16, BF16, F32, E4M3, E5M2];
const MICRO: &[ElementType] = &[E4M3, E5M2, E2M3, E3M2, E2M1, MXINT8];
const PARTS_OF_BLOCKS: &[ElementType] = &[SCALE, E2M3, E3M2, E2M1, MXINT8];

const BOOLS: Mode = (ANY, &[&[&[BOOL]]]);
const INTEGERS: Mode = (INT, &[&[&[I8, I16, I32]]]);
const LONGS: Mode = (ANY, &[&[&[I64]]]);
const FLOATS: Mode = (FP, &[&[FLOAT]]);
const ALL_FLOATS: Mode = (FP, &[&[ANY_FLOAT]]);
const BLOCK_SCALED: Mode = (FP, &[&[BLOCKS]]);

/// The modes of an op. An elementwise op without a row is a function of floats, as most are.
pub fn modes(kind: OpKind) -> impl Iterator<Item = &'static Mode> + Clone {
    let rows = SUPPORT.iter().filter(move |(ops, _)| ops.contains(&kind));
    let is_float_function = matches!(kind, elementwise!()) && rows.clone().next().is_none();
    rows.flat_map(|(_, modes)| *modes).chain(is_float_function.then_some(&FLOATS))
}

#[rustfmt::skip]
static SUPPORT: &[(&[OpKind], &[Mode])] = &[
    (&[ReduceProduct], &[FLOATS]),
    (&[Add, Sub], &[(ANY, &[&[&[I32, I64]]]), FLOATS]),
    (&[Abs, Equal, Greater, GreaterEqual, Maximum, Minimum, ReduceSum], &[(INT, &[&[&[I32]]]), LONGS, FLOATS]),
    (&[Negate, ReduceMax, ReduceMin], &[INTEGERS, LONGS, FLOATS]),
    (&[ArithmeticRightShift, BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor], &[INTEGERS, LONGS]),
    (&[LogicalLeftShift, LogicalRightShift], &[(ANY, &[&[&[I8, I16, I32, I64]]])]),
    (&[LogicalAnd, LogicalNot, LogicalOr, LogicalXor, ReduceAll, ReduceAny], &[BOOLS]),
    (&[Clz], &[(INT, &[&[&[I32]]]), LONGS]),
    (&[IntDiv], &[(ANY, &[&[&[I32, I64]]])]),
    (&[Select], &[BOOLS, INTEGERS, LONGS, FLOATS]),
    (&[Clamp], &[(INT, &[&[&[I8]]]), (INT16, &[&[&[I16]]]), FLOATS]),
    (&[MaxPool2d, MaxPool2dAdaptive], &[(INT, &[&[&[I8]]]), (INT16, &[&[&[I16]]]), ALL_FLOATS]),
    (&[Fft2d, Rfft2d], &[(FP.with(Extension::Fft), &[&[&[F32]]])]),

    // Input and result.
    (&[Mul], &[
        (INT, &[&[&[I8, I16], &[I32]]]),
        (ANY, &[&[&[I32], &[I32]], &[&[I64], &[I64]]]),
        (FP, &[&[&[F16], &[F16]], &[&[BF16], &[BF16]], &[&[F32], &[F32]]]),
    ]),
    (&[Table], &[(INT, &[&[&[I8], &[I8]]]), (INT16, &[&[&[I16], &[I32]]])]),
    (&[Rescale], &[(INT, &[&[&[I8, I16, I32, I48], &[I8, I16, I32]]])]),
    (&[ArgMax, ArgMin], &[
        (INT, &[&[&[I8], &[I32]]]),
        (INT16, &[&[&[I16], &[I32]]]),
        (ANY, &[&[&[I8, I16, I32, I64], &[I64]]]),
        (FP, &[&[ANY_FLOAT, INDEX]]),
    ]),
    (&[Cast], &[
        (INT, &[&[&[BOOL], &[I8, I16, I32]], &[&[I8], &[BOOL, I16, I32]], &[&[I16], &[BOOL, I8, I32]], &[&[I32], &[BOOL, I8, I16]]]),
        (ANY, &[&[&[BOOL, I32], &[I64]], &[&[I64], &[BOOL, I32]]]),
        (FP, &[&[&[I8, I16, I32], FLOAT], &[FLOAT, &[I8, I16, I32, E4M3, E5M2]], &[&[F16, BF16], &[F32]], &[&[F32], &[F16, BF16]]]),
        (FP, &[&[FP8, FLOAT]]),
        (FP.draft(), &[&[&[BOOL], &[F32]], &[&[F32], &[BOOL]], &[ANY_FLOAT, BLOCKS], &[BLOCKS, ANY_FLOAT]]),
    ]),
    // The input, and the result if that differs.
    (&[Resize], &[
        (INT, &[&[&[I8]], &[&[I8], &[I32]]]),
        (INT16, &[&[&[I16]], &[&[I16], &[I48]]]),
        FLOATS,
        (FP.draft(), &[&[FP8], &[BLOCKS]]),
    ]),

    // Input and accumulator.
    (&[AvgPool2d, AvgPool2dAdaptive], &[
        (INT, &[&[&[I8], &[I32]]]),
        (INT16, &[&[&[I16], &[I32]]]),
        (FP, &[&[&[F16, E4M3, E5M2], &[F16]], &[FLOAT, &[F32]]]),
    ]),
    // Input, weight, result and accumulator.
    (&[Conv2d, Conv3d, DepthwiseConv2d, FullyConnected, TransposeConv2d], &[
        (INT, &[&[&[I8], &[I4, I8], &[I32], &[I32]], &[&[I16], &[I8], &[I48], &[I48]]]),
        (FP, &[
            &[&[F16], &[F16], &[F16], &[F16, F32]], &[&[BF16], &[BF16], &[BF16], &[F32]], &[&[F32], &[F32], &[F32], &[F32]],
            &[&[E4M3], &[E4M3], &[F16], &[F16]], &[&[E5M2], &[E5M2], &[F16], &[F16]],
        ]),
    ]),
    (&[Conv2d, Conv3d, TransposeConv2d], &[
        (FP.draft(), &[&[UP_TO_F16, UP_TO_F16, &[F16], &[BF16, F32]], &[FACTORS, FACTORS, &[F32], &[F32]]]),
    ]),
    (&[DepthwiseConv2d], &[(FP.draft(), &[&[&[E4M3], &[E4M3], &[F32], &[F32]], &[&[E5M2], &[E5M2], &[F32], &[F32]]])]),
    // Both inputs and the result.
    (&[MatMul, MatMulT], &[
        (INT, &[&[&[I8], &[I8], &[I32]], &[&[I16], &[I16], &[I48]]]),
        (FP, &[&[&[F16], &[F16], &[F16, F32]], &[&[BF16], &[BF16], &[F32]], &[&[F32], &[F32], &[F32]]]),
    ]),
    (&[MatMul], &[
        (FP, &[&[&[E4M3], &[E4M3], &[F16]], &[&[E5M2], &[E5M2], &[F16]]]),
        (FP.draft(), &[&[FP8, FP8, &[F16, F32]]]),
    ]),
    (&[MatMulT], &[(FP, &[&[UP_TO_BF16, UP_TO_F16, &[BF16]], &[&[F16], UP_TO_BF16, &[BF16]], &[FACTORS, FACTORS, &[F32]]])]),

    (&[Pad, Reshape, ReshapeBlockScaled, Reverse, Slice, Tile, Transpose], &[BOOLS, INTEGERS, LONGS, ALL_FLOATS]),
    (&[Concat], &[BOOLS, (INT, &[&[&[I8, I32]]]), (INT16, &[&[&[I16]]]), LONGS, ALL_FLOATS]),
    (&[Const, Identity], &[(ANY, &[&[&[BOOL, I8, I16, I32, I64]]]), (INT, &[&[&[I4, I48]]]), ALL_FLOATS]),
    (&[Const], &[(FP, &[&[PARTS_OF_BLOCKS]])]),
    (&[Concat, Const, Dim, Identity, Reshape, Reverse, Slice, Tile, Transpose], &[BLOCK_SCALED]),
    // Data and indices.
    (&[Gather, RowGatherBlockScaled, Scatter], &[
        (INT, &[&[&[I8, I16, I32], &[I32]]]),
        (FP, &[&[ANY_FLOAT, INDEX]]),
        (ANY.draft(), &[&[&[BOOL, I8, I16, I32], INDEX], &[&[I64], &[I64]]]),
    ]),
    (&[RowGather], &[(ANY, &[&[&[BOOL, I8, I32, I64], INDEX]]), (INT16, &[&[&[I16], INDEX]]), (FP, &[&[FACTORS, INDEX]])]),

    (&[Variable, VariableRead, VariableWrite], &[
        (INT.with(Extension::Variable), &[&[&[I8]]]),
        (FP.with(Extension::Variable), &[&[&[F16, F32]]]),
    ]),
    (&[CondIf, WhileLoop], &[(ANY.with(Extension::Controlflow), &[&[]])]),
    (&[ConstShape, Custom], &[(ANY, &[&[]])]),
    (&[Dim], &[
        (ANY.with(Extension::Shape), &[&[&[BOOL, I64]]]),
        (INT.with(Extension::Shape), &[&[&[I8, I16, I32]]]),
        (FP.with(Extension::Shape), &[&[ANY_FLOAT], &[PARTS_OF_BLOCKS]]),
    ]),
    (&[AddShape, AssertEqualShape, ConcatShape, DivCeilShape, DivFloorShape, Exp2Shape, Log2CeilShape, Log2FloorShape,
       MaxShape, MinShape, ModShape, MulShape, SliceShape, SubShape], &[(ANY.with(Extension::Shape), &[&[]])]),

    // Values, their scales, and then the plain data or the indices.
    (&[CastFromBlockScaled, CastToBlockScaled], &[(FP, &[&[MICRO, &[SCALE], &[BF16, F32]]])]),
    (&[CastToBlockScaled], &[(FP.without(Extension::Bf16), &[&[&[E2M1], &[SCALE], &[BF16]]])]),
    (&[MatMulTBlockScaled], &[(FP, &[&[MICRO, &[SCALE], &[F32]]])]),
    (&[Conv2dBlockScaled], &[(FP.with(Extension::MxfpConv), &[&[&[E4M3, E5M2, E2M3, E3M2, E2M1], &[SCALE], &[F32]]])]),
    (&[ReshapeBlockScaled], &[(FP, &[&[MICRO, &[SCALE]]])]),
    (&[RowGatherBlockScaled], &[(FP, &[&[MICRO, &[SCALE], INDEX]])]),
];

/// The ops of the 1.1 draft that need none of its extensions.
#[rustfmt::skip]
pub const DRAFT_OPS: &[OpKind] = &[
    ArgMin, AvgPool2dAdaptive, MatMulT, MaxPool2dAdaptive, ReshapeBlockScaled, RowGather, RowGatherBlockScaled,
];

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    /// An op without a row is accepted on any types.
    #[test]
    fn every_operator_has_a_row() {
        let has_row = |kind: &OpKind| modes(*kind).next().is_some();
        let tosa = OpKind::VARIANTS.iter().copied().filter(|kind| kind.def().is_tosa());
        let exempt: Vec<_> = tosa.filter(|kind| !has_row(kind)).collect();
        assert_eq!(exempt, [Yield, ApplyScale]);
    }
}
