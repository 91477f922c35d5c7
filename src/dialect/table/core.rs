//! The ops of MLIR's core dialects that TOSA is lowered to, or that TOSA files mix in.
//!
//! The verifier leaves their properties to the tools that come after us.

use super::groupings::*;
use super::slots::{array, attr, number, string};
use crate::dialect::OpKind::{self, *};
use crate::dialect::type_rule::{ANYTHING, TypeRule};
use crate::dialect::{AttrKind, Grouping, OpDef, Param, Payload, Releases, Slot};
use crate::tensor::ElementType;

const I64: ElementType = ElementType::I64;
pub const ANY: &[TypeRule] = &[ANYTHING.many()];

pub const INTEGER_PREDICATES: &[&str] =
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
pub const FLOAT_PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "true",
];
const ROUNDING_MODES: &[&str] =
    &["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];

const FASTMATH: &[Slot] = &[attr(Param::Fastmath, AttrKind::Flags("#arith.fastmath")).defaulted()];
const COMPARE_FASTMATH: &[Slot] = &[FASTMATH[0].since(18)];
const CAST_FASTMATH: &[Slot] = &[FASTMATH[0].optional().since(19)];
const OVERFLOW: &[Slot] = &[attr(Param::OverflowFlags, AttrKind::Flags("#arith.overflow"))
    .named("overflowFlags")
    .defaulted()
    .since(19)];
const TRUNCATION_OVERFLOW: &[Slot] = &[OVERFLOW[0].since(21)];
const EXACT: &[Slot] = &[unit(Param::IsExact).named("isExact").since(22)];
const ROUNDING: &[Slot] =
    &[attr(Param::RoundingMode, AttrKind::Numbered(ElementType::I32, ROUNDING_MODES))
        .named("roundingmode")
        .optional()
        .since(19)];
const ARITHMETIC_ROUNDING: &[Slot] = &[ROUNDING[0].since(24)];
const NON_NEGATIVE: &[Slot] = &[unit(Param::NonNeg).named("nonNeg").since(24)];
pub const REASSOCIATION: &[Slot] = &[attr(Param::Reassociation, AttrKind::List)];
pub const GLOBAL: &[Slot] = &[attr(Param::Global, AttrKind::Symbol)];
const CAST: &[Slot] = &[any(Param::Cast)];
pub const SEGMENTS: &[Slot] =
    &[array(Param::OperandSegmentSizes, ElementType::I32).named(crate::dialect::SEGMENTS)];
const BATCH_MATMUL: &[Slot] =
    &[indexing_maps(&[&[0, 1, 3], &[0, 3, 2], &[0, 1, 2]]).since(21), CAST[0].since(21)];
pub const SLICE: &[Slot] = &[
    partly_static(Param::StaticOffsets, "offsets"),
    partly_static(Param::StaticSizes, "sizes"),
    partly_static(Param::StaticStrides, "strides"),
];

pub const fn any(param: Param) -> Slot {
    attr(param, AttrKind::Any).optional()
}

pub const fn unit(param: Param) -> Slot {
    attr(param, AttrKind::Unit).optional()
}

pub const fn partly_static(param: Param, group: &'static str) -> Slot {
    attr(param, AttrKind::PartlyStatic(group))
}

const fn predicate(cases: &'static [&'static str]) -> Slot {
    attr(Param::Predicate, AttrKind::Numbered(I64, cases))
}

const fn indexing_maps(loops: &'static [&'static [usize]]) -> Slot {
    attr(Param::IndexingMaps, AttrKind::Maps(loops)).defaulted()
}

pub const fn op(kind: OpKind, name: &'static str, grouping: &'static Grouping) -> OpDef {
    OpDef::new(kind, name).grouping(grouping).types(ANY, &[ANYTHING])
}

const fn float(kind: OpKind, name: &'static str, grouping: &'static Grouping) -> OpDef {
    op(kind, name, grouping).params(&[FASTMATH])
}

const fn rounded(kind: OpKind, name: &'static str, grouping: &'static Grouping) -> OpDef {
    op(kind, name, grouping).params(&[FASTMATH, ARITHMETIC_ROUNDING])
}

const fn binary(kind: OpKind, name: &'static str) -> OpDef {
    op(kind, name, BINARY)
}

pub const fn convert(kind: OpKind, name: &'static str) -> OpDef {
    op(kind, name, CONVERT)
}

const fn structured(kind: OpKind, name: &'static str, grouping: &'static Grouping) -> OpDef {
    op(kind, name, grouping).types(ANY, ANY).regions(1)
}

const fn named(kind: OpKind, name: &'static str, payload: Payload) -> OpDef {
    structured(kind, name, STRUCTURED).payload(payload).params(&[SEGMENTS])
}

const fn unary(kind: OpKind, name: &'static str, scalar: OpKind) -> OpDef {
    named(kind, name, Payload::Map(scalar, scalar))
}

const fn window(kind: OpKind, name: &'static str, payload: Payload) -> OpDef {
    const PARAMS: &[&[Slot]] = &[&[any(Param::Dilations), any(Param::Strides)], SEGMENTS];
    named(kind, name, payload).params(PARAMS)
}

pub const fn terminator(kind: OpKind, name: &'static str) -> OpDef {
    OpDef::new(kind, name).types(ANY, &[]).terminator()
}

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    rounded(ArithAddF, "arith.addf", BINARY).commutative(),
    rounded(ArithMulF, "arith.mulf", BINARY).commutative(),
    rounded(ArithSubF, "arith.subf", BINARY),
    rounded(ArithDivF, "arith.divf", BINARY),
    float(ArithRemF, "arith.remf", BINARY),
    float(ArithMaxNumF, "arith.maxnumf", BINARY).since(18),
    float(ArithMinNumF, "arith.minnumf", BINARY).since(18),
    float(ArithMaximumF, "arith.maximumf", BINARY).commutative().formerly(&[(Releases::until(17), "arith.maxf")]),
    float(ArithMinimumF, "arith.minimumf", BINARY).commutative().formerly(&[(Releases::until(17), "arith.minf")]),
    float(ArithNegF, "arith.negf", UNARY),
    binary(ArithAddI, "arith.addi").params(&[OVERFLOW]).commutative(),
    binary(ArithMulI, "arith.muli").params(&[OVERFLOW]).commutative(),
    binary(ArithSubI, "arith.subi").params(&[OVERFLOW]),
    binary(ArithShlI, "arith.shli").params(&[OVERFLOW]),
    binary(ArithDivSi, "arith.divsi").params(&[EXACT]),
    binary(ArithDivUi, "arith.divui").params(&[EXACT]),
    binary(ArithShrSi, "arith.shrsi").params(&[EXACT]),
    binary(ArithShrUi, "arith.shrui").params(&[EXACT]),
    binary(ArithCeilDivSi, "arith.ceildivsi"),
    binary(ArithCeilDivUi, "arith.ceildivui"),
    binary(ArithFloorDivSi, "arith.floordivsi"),
    binary(ArithRemSi, "arith.remsi"),
    binary(ArithRemUi, "arith.remui"),
    binary(ArithAndI, "arith.andi").commutative(),
    binary(ArithOrI, "arith.ori").commutative(),
    binary(ArithXorI, "arith.xori").commutative(),
    binary(ArithMaxSi, "arith.maxsi").commutative(),
    binary(ArithMaxUi, "arith.maxui").commutative(),
    binary(ArithMinSi, "arith.minsi").commutative(),
    binary(ArithMinUi, "arith.minui").commutative(),
    binary(ArithMulSiExtended, "arith.mulsi_extended").types(ANY, &[ANYTHING; 2]),
    binary(ArithMulUiExtended, "arith.mului_extended").types(ANY, &[ANYTHING; 2]),
    op(ArithCmpI, "arith.cmpi", COMPARE).params(&[&[predicate(INTEGER_PREDICATES)]]),
    op(ArithCmpF, "arith.cmpf", COMPARE).params(&[&[predicate(FLOAT_PREDICATES)], COMPARE_FASTMATH]),
    op(ArithSelect, "arith.select", SELECT),
    convert(ArithExtSi, "arith.extsi"),
    convert(ArithExtUi, "arith.extui").params(&[NON_NEGATIVE]),
    convert(ArithSiToFp, "arith.sitofp"),
    convert(ArithUiToFp, "arith.uitofp").params(&[NON_NEGATIVE]),
    convert(ArithFpToSi, "arith.fptosi"),
    convert(ArithFpToUi, "arith.fptoui"),
    convert(ArithIndexCast, "arith.index_cast"),
    convert(ArithIndexCastUi, "arith.index_castui").params(&[NON_NEGATIVE]),
    convert(ArithBitcast, "arith.bitcast"),
    convert(ArithTruncI, "arith.trunci").params(&[TRUNCATION_OVERFLOW]),
    convert(ArithExtF, "arith.extf").params(&[CAST_FASTMATH]),
    convert(ArithTruncF, "arith.truncf").params(&[ROUNDING, CAST_FASTMATH]),
    float(MathAbsF, "math.absf", UNARY),
    float(MathAtan, "math.atan", UNARY),
    float(MathCeil, "math.ceil", UNARY),
    float(MathCos, "math.cos", UNARY),
    float(MathErf, "math.erf", UNARY),
    float(MathExp, "math.exp", UNARY),
    float(MathExp2, "math.exp2", UNARY),
    float(MathExpM1, "math.expm1", UNARY),
    float(MathFloor, "math.floor", UNARY),
    float(MathLog, "math.log", UNARY),
    float(MathLog10, "math.log10", UNARY),
    float(MathLog1p, "math.log1p", UNARY),
    float(MathLog2, "math.log2", UNARY),
    float(MathRound, "math.round", UNARY),
    float(MathRoundEven, "math.roundeven", UNARY),
    float(MathRsqrt, "math.rsqrt", UNARY),
    float(MathSin, "math.sin", UNARY),
    float(MathSqrt, "math.sqrt", UNARY),
    float(MathTan, "math.tan", UNARY),
    float(MathTanh, "math.tanh", UNARY),
    float(MathTrunc, "math.trunc", UNARY),
    float(MathAtan2, "math.atan2", BINARY),
    float(MathCopySign, "math.copysign", BINARY),
    float(MathPowF, "math.powf", BINARY),
    float(MathFPowI, "math.fpowi", MIXED_BINARY),
    rounded(MathFma, "math.fma", TERNARY),
    op(MathAbsI, "math.absi", UNARY),
    op(MathCtlz, "math.ctlz", UNARY),
    op(IndexAdd, "index.add", INDEX_BINARY),
    op(IndexSub, "index.sub", INDEX_BINARY),
    op(IndexMul, "index.mul", INDEX_BINARY),
    op(IndexDivS, "index.divs", INDEX_BINARY),
    op(IndexDivU, "index.divu", INDEX_BINARY),
    op(IndexRemS, "index.rems", INDEX_BINARY),
    op(IndexRemU, "index.remu", INDEX_BINARY),
    op(IndexMaxS, "index.maxs", INDEX_BINARY),
    op(IndexMaxU, "index.maxu", INDEX_BINARY),
    op(IndexMinS, "index.mins", INDEX_BINARY),
    op(IndexMinU, "index.minu", INDEX_BINARY),
    convert(IndexCastS, "index.casts"),
    convert(IndexCastU, "index.castu"),
    op(IndexConstant, "index.constant", INDEX_CONSTANT).params(&[&[number(Param::Values, ElementType::Index).named("value")]]),
    op(UnrealizedCast, "builtin.unrealized_conversion_cast", VARIADIC).types(ANY, &[ANYTHING, ANYTHING.many()]),

    op(TensorEmpty, "tensor.empty", EMPTY),
    op(TensorDim, "tensor.dim", DIM),
    op(TensorRank, "tensor.rank", RANK),
    op(TensorExtract, "tensor.extract", EXTRACT),
    op(TensorInsert, "tensor.insert", INSERT),
    op(TensorFromElements, "tensor.from_elements", FROM_ELEMENTS),
    op(TensorSplat, "tensor.splat", SPLAT),
    op(TensorGenerate, "tensor.generate", EMPTY).regions(1),
    op(TensorExtractSlice, "tensor.extract_slice", EXTRACT_SLICE).params(&[SLICE, SEGMENTS]),
    op(TensorInsertSlice, "tensor.insert_slice", INSERT_SLICE).params(&[SLICE, SEGMENTS]),
    op(TensorCollapseShape, "tensor.collapse_shape", CONVERT).params(&[REASSOCIATION]),
    op(TensorExpandShape, "tensor.expand_shape", EXPAND)
        .params(&[REASSOCIATION, &[partly_static(Param::StaticOutputShape, "output_shape").since(19)]]),
    op(TensorReshape, "tensor.reshape", RESHAPE),
    convert(TensorBitcast, "tensor.bitcast"),
    op(TensorConcat, "tensor.concat", VARIADIC).since(18).params(&[&[number(Param::Dim, I64)]]),
    op(TensorPad, "tensor.pad", PAD).regions(1).params(&[
        &[unit(Param::Nofold), partly_static(Param::StaticLow, "low"), partly_static(Param::StaticHigh, "high")],
        SEGMENTS,
    ]),
    terminator(TensorYield, "tensor.yield"),

    structured(LinalgGeneric, "linalg.generic", STRUCTURED)
        .params(&[&[any(Param::Doc), attr(Param::IndexingMaps, AttrKind::List), attr(Param::IteratorTypes, AttrKind::List), any(Param::LibraryCall)], SEGMENTS]),
    structured(LinalgReduce, "linalg.reduce", REDUCE).params(&[&[array(Param::Dimensions, I64)]]),
    structured(LinalgTranspose, "linalg.transpose", REARRANGE).payload(Payload::Copy)
        .params(&[&[array(Param::Permutation, I64)]]),
    structured(LinalgBroadcast, "linalg.broadcast", REARRANGE).payload(Payload::Copy).params(&[&[array(Param::Dimensions, I64)]]),
    named(LinalgFill, "linalg.fill", Payload::Copy),
    named(LinalgCopy, "linalg.copy", Payload::Copy).params(&[CAST, SEGMENTS]),
    named(LinalgSelect, "linalg.select", Payload::Select).since(19),
    named(LinalgAdd, "linalg.add", Payload::Map(ArithAddF, ArithAddI)),
    named(LinalgSub, "linalg.sub", Payload::Map(ArithSubF, ArithSubI)),
    named(LinalgMul, "linalg.mul", Payload::Map(ArithMulF, ArithMulI)),
    named(LinalgDiv, "linalg.div", Payload::Map(ArithDivF, ArithDivSi)),
    named(LinalgMax, "linalg.max", Payload::Map(ArithMaximumF, ArithMaxSi)),
    named(LinalgMin, "linalg.min", Payload::Map(ArithMinimumF, ArithMinSi)).since(19),
    unary(LinalgAbs, "linalg.abs", MathAbsF),
    unary(LinalgNegF, "linalg.negf", ArithNegF),
    unary(LinalgExp, "linalg.exp", MathExp),
    unary(LinalgLog, "linalg.log", MathLog),
    unary(LinalgSqrt, "linalg.sqrt", MathSqrt).since(19),
    unary(LinalgRsqrt, "linalg.rsqrt", MathRsqrt).since(19),
    unary(LinalgTanh, "linalg.tanh", MathTanh).since(19),
    unary(LinalgErf, "linalg.erf", MathErf).since(19),
    op(LinalgSoftmax, "linalg.softmax", SOFTMAX).types(ANY, ANY).params(&[&[number(Param::Dimension, I64)]]),
    named(LinalgDot, "linalg.dot", Payload::MultiplyAdd),
    named(LinalgMatvec, "linalg.matvec", Payload::MultiplyAdd),
    named(LinalgMatmul, "linalg.matmul", Payload::MultiplyAdd)
        .params(&[&[indexing_maps(&[&[0, 2], &[2, 1], &[0, 1]]).since(20)], CAST, SEGMENTS]),
    named(LinalgBatchMatmul, "linalg.batch_matmul", Payload::MultiplyAdd)
        .params(&[BATCH_MATMUL, SEGMENTS]),
    named(LinalgMatmulQ, "linalg.quantized_matmul", Payload::MultiplyAdd),
    named(LinalgBatchMatmulQ, "linalg.quantized_batch_matmul", Payload::MultiplyAdd),
    window(LinalgConv2dFhwc, "linalg.conv_2d_nhwc_fhwc", Payload::MultiplyAdd),
    window(LinalgConv2dFhwcQ, "linalg.conv_2d_nhwc_fhwc_q", Payload::MultiplyAdd).since(18),
    window(LinalgConv2dHwcf, "linalg.conv_2d_nhwc_hwcf", Payload::MultiplyAdd),
    window(LinalgConv2dHwcfQ, "linalg.conv_2d_nhwc_hwcf_q", Payload::MultiplyAdd),
    window(LinalgConv2dNchw, "linalg.conv_2d_nchw_fchw", Payload::MultiplyAdd),
    window(LinalgConv3d, "linalg.conv_3d_ndhwc_dhwcf", Payload::MultiplyAdd),
    window(LinalgConv3dQ, "linalg.conv_3d_ndhwc_dhwcf_q", Payload::MultiplyAdd),
    window(LinalgDepthwiseHwc, "linalg.depthwise_conv_2d_nhwc_hwc", Payload::MultiplyAdd),
    window(LinalgDepthwise, "linalg.depthwise_conv_2d_nhwc_hwcm", Payload::MultiplyAdd),
    window(LinalgDepthwiseQ, "linalg.depthwise_conv_2d_nhwc_hwcm_q", Payload::MultiplyAdd),
    window(LinalgPoolSum, "linalg.pooling_nhwc_sum", Payload::Combine(ArithAddF, ArithAddI)),
    window(LinalgPoolMax, "linalg.pooling_nhwc_max", Payload::Combine(ArithMaximumF, ArithMaxSi)),
    window(LinalgPoolMaxUnsigned, "linalg.pooling_nhwc_max_unsigned", Payload::Combine(ArithMaximumF, ArithMaxUi)),
    op(LinalgIndex, "linalg.index", NO_OPERANDS).params(&[&[number(Param::Dim, I64)]]),
    terminator(LinalgYield, "linalg.yield"),

    OpDef::new(ScfIf, "scf.if").types(ANY, ANY).regions(2),
    OpDef::new(ScfFor, "scf.for").types(ANY, ANY).regions(1).params(&[&[unit(Param::UnsignedCmp).named("unsignedCmp").since(22)]]),
    OpDef::new(ScfWhile, "scf.while").types(ANY, ANY).regions(2),
    op(ScfCondition, "scf.condition", CONDITION).types(ANY, &[]).terminator(),
    terminator(ScfYield, "scf.yield"),

    op(Global, "ml_program.global", NO_OPERANDS).types(ANY, &[]).side_effects().params(&[&[
        string(Param::SymName),
        string(Param::SymVisibility).optional(),
        attr(Param::Type, AttrKind::Type),
        unit(Param::IsMutable),
        any(Param::InitialValue).named("value"),
    ]]),
    op(GlobalLoad, "ml_program.global_load", NO_OPERANDS).side_effects().params(&[GLOBAL]),
    op(GlobalStore, "ml_program.global_store", CONVERT).types(ANY, &[]).side_effects().params(&[GLOBAL]),

    convert(QuantQCast, "quant.qcast"),
    convert(QuantDCast, "quant.dcast"),
    convert(QuantSCast, "quant.scast"),
    op(ShapeOf, "shape.shape_of", CONVERT),
];
