//! The ops that TOSA is lowered to, and their neighbours that TOSA files mix in.

use super::formats::*;
use crate::dialect::OpKind::{self, *};
use crate::dialect::format::{Format, Notation};
use crate::dialect::type_rule::{ANYTHING, TypeRule};
use crate::dialect::{Form, OpDef, Payload, Release, Releases};
use crate::tensor::ElementType;

const ANY: &[TypeRule] = &[ANYTHING.many()];

const fn op(kind: OpKind, name: &'static str, format: &'static Format) -> OpDef {
    OpDef::new(kind, name).form(Form::Pieces(format)).types(ANY, &[ANYTHING])
}

const fn float(kind: OpKind, name: &'static str, format: &'static Format) -> OpDef {
    op(kind, name, format).properties(&[FASTMATH])
}

const fn binary(kind: OpKind, name: &'static str) -> OpDef {
    op(kind, name, BINARY)
}

const fn convert(kind: OpKind, name: &'static str) -> OpDef {
    op(kind, name, CONVERT)
}

const fn structured(kind: OpKind, name: &'static str, format: &'static Format) -> OpDef {
    op(kind, name, format).types(ANY, ANY).regions(1)
}

const fn named(kind: OpKind, name: &'static str, payload: Payload) -> OpDef {
    structured(kind, name, NAMED).payload(payload)
}

const fn unary(kind: OpKind, name: &'static str, scalar: OpKind) -> OpDef {
    named(kind, name, Payload::Map(scalar, scalar))
}

const fn window(kind: OpKind, name: &'static str, payload: Payload) -> OpDef {
    named(kind, name, payload).properties(const { &[entry("dilations"), entry("strides")] })
}

const fn terminator(kind: OpKind, name: &'static str) -> OpDef {
    OpDef::new(kind, name).form(Form::Return).types(ANY, &[]).terminator()
}

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    float(ArithAddF, "arith.addf", BINARY).commutative(),
    float(ArithMulF, "arith.mulf", BINARY).commutative(),
    float(ArithSubF, "arith.subf", BINARY),
    float(ArithDivF, "arith.divf", BINARY),
    float(ArithRemF, "arith.remf", BINARY),
    float(ArithMaxNumF, "arith.maxnumf", BINARY).since(19),
    float(ArithMinNumF, "arith.minnumf", BINARY).since(19),
    float(ArithMaximumF, "arith.maximumf", BINARY).commutative().formerly(&[(Releases::until(17), "arith.maxf")]),
    float(ArithMinimumF, "arith.minimumf", BINARY).commutative().formerly(&[(Releases::until(17), "arith.minf")]),
    float(ArithNegF, "arith.negf", UNARY),
    binary(ArithAddI, "arith.addi").properties(&[OVERFLOW]).commutative(),
    binary(ArithMulI, "arith.muli").properties(&[OVERFLOW]).commutative(),
    binary(ArithSubI, "arith.subi").properties(&[OVERFLOW]),
    binary(ArithShlI, "arith.shli").properties(&[OVERFLOW]),
    binary(ArithDivSi, "arith.divsi").properties(&[EXACT]),
    binary(ArithDivUi, "arith.divui").properties(&[EXACT]),
    binary(ArithShrSi, "arith.shrsi").properties(&[EXACT]),
    binary(ArithShrUi, "arith.shrui").properties(&[EXACT]),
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
    binary(ArithMulSiExtended, "arith.mulsi_extended").types(ANY, &[ANYTHING; 2]).result_names(&["low", "high"]),
    binary(ArithMulUiExtended, "arith.mului_extended").types(ANY, &[ANYTHING; 2]).result_names(&["low", "high"]),
    op(ArithCmpI, "arith.cmpi", COMPARE).properties(&[predicate(INTEGER_PREDICATES)]),
    op(ArithCmpF, "arith.cmpf", COMPARE).properties(&[predicate(FLOAT_PREDICATES), FASTMATH]),
    op(ArithSelect, "arith.select", SELECT),
    convert(ArithExtSi, "arith.extsi"),
    convert(ArithExtUi, "arith.extui"),
    convert(ArithSiToFp, "arith.sitofp"),
    convert(ArithUiToFp, "arith.uitofp"),
    convert(ArithFpToSi, "arith.fptosi"),
    convert(ArithFpToUi, "arith.fptoui"),
    convert(ArithIndexCast, "arith.index_cast"),
    convert(ArithIndexCastUi, "arith.index_castui"),
    convert(ArithBitcast, "arith.bitcast"),
    convert(ArithTruncI, "arith.trunci").properties(&[spelled(since(OVERFLOW, Release::Llvm21), Release::Llvm21)]),
    convert(ArithExtF, "arith.extf").properties(&[QUIET_FASTMATH]),
    convert(ArithTruncF, "arith.truncf").properties(&[ROUNDING, QUIET_FASTMATH]),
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
    float(MathFma, "math.fma", TERNARY),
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
    op(IndexConstant, "index.constant", INDEX_CONSTANT).properties(&[required("value", " ", Notation::Integer(ElementType::Index))]),
    op(UnrealizedCast, "builtin.unrealized_conversion_cast", REINTERPRET).types(ANY, &[ANYTHING, ANYTHING.many()]),

    op(TensorEmpty, "tensor.empty", EMPTY),
    op(TensorDim, "tensor.dim", DIM).result_names(&["dim"]),
    op(TensorRank, "tensor.rank", RANK).result_names(&["rank"]),
    op(TensorExtract, "tensor.extract", EXTRACT).result_names(&["extracted"]),
    op(TensorInsert, "tensor.insert", INSERT).result_names(&["inserted"]),
    op(TensorFromElements, "tensor.from_elements", FROM_ELEMENTS).result_names(&["from_elements"]),
    op(TensorSplat, "tensor.splat", SPLAT).result_names(&["splat"]),
    op(TensorGenerate, "tensor.generate", GENERATE).result_names(&["generated"]).regions(1),
    op(TensorExtractSlice, "tensor.extract_slice", EXTRACT_SLICE).result_names(&["extracted_slice"]).properties(&slice(1)),
    op(TensorInsertSlice, "tensor.insert_slice", INSERT_SLICE).result_names(&["inserted_slice"]).properties(&slice(2)),
    op(TensorCollapseShape, "tensor.collapse_shape", COLLAPSE).result_names(&["collapsed"]).properties(&[REASSOCIATION]),
    op(TensorExpandShape, "tensor.expand_shape", EXPAND).result_names(&["expanded"])
        .properties(&[REASSOCIATION, OUTPUT_SHAPE]),
    op(TensorReshape, "tensor.reshape", RESHAPE).result_names(&["reshape"]),
    convert(TensorBitcast, "tensor.bitcast"),
    op(TensorConcat, "tensor.concat", CONCAT).since(19).result_names(&["concat"]).properties(&[required("dim", " dim(", Notation::Integer(ElementType::I64))]),
    op(TensorPad, "tensor.pad", PAD).result_names(&["padded"]).regions(1).properties(&[
        optional("nofold", " nofold", Notation::Unit),
        required("static_low", " low", Notation::Mixed(1)),
        required("static_high", " high", Notation::Mixed(2)),
    ]),
    terminator(TensorYield, "tensor.yield"),

    structured(LinalgGeneric, "linalg.generic", GENERIC).argument_names(&["in", "out"])
        .properties(&[entry("doc"), entry("indexing_maps"), entry("iterator_types"), entry("library_call")]),
    structured(LinalgReduce, "linalg.reduce", REDUCE).argument_names(&["in", "init"]).result_names(&["reduced"]).properties(&[DIMENSIONS]),
    structured(LinalgTranspose, "linalg.transpose", REARRANGE).payload(Payload::Copy).result_names(&["transposed"])
        .properties(&[required("permutation", " permutation = ", Notation::Integers)]),
    structured(LinalgBroadcast, "linalg.broadcast", REARRANGE).payload(Payload::Copy).result_names(&["broadcasted"]).properties(&[DIMENSIONS]),
    named(LinalgFill, "linalg.fill", Payload::Copy),
    named(LinalgCopy, "linalg.copy", Payload::Copy).properties(&[entry("cast")]),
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
    op(LinalgSoftmax, "linalg.softmax", SOFTMAX).types(ANY, ANY).properties(&[required("dimension", " dimension(", Notation::Integer(ElementType::I64))]),
    named(LinalgDot, "linalg.dot", Payload::MultiplyAdd),
    named(LinalgMatvec, "linalg.matvec", Payload::MultiplyAdd),
    named(LinalgMatmul, "linalg.matmul", Payload::MultiplyAdd).properties(&product(&[&[0, 2], &[2, 1], &[0, 1]])),
    named(LinalgBatchMatmul, "linalg.batch_matmul", Payload::MultiplyAdd).properties(&product(&[&[0, 1, 3], &[0, 3, 2], &[0, 1, 2]])),
    named(LinalgMatmulQ, "linalg.quantized_matmul", Payload::MultiplyAdd),
    named(LinalgBatchMatmulQ, "linalg.quantized_batch_matmul", Payload::MultiplyAdd),
    window(LinalgConv2dFhwc, "linalg.conv_2d_nhwc_fhwc", Payload::MultiplyAdd),
    window(LinalgConv2dFhwcQ, "linalg.conv_2d_nhwc_fhwc_q", Payload::MultiplyAdd).since(19),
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
    op(LinalgIndex, "linalg.index", LOOP_INDEX).properties(&[required("dim", " ", Notation::Integer(ElementType::I64))]),
    terminator(LinalgYield, "linalg.yield"),

    OpDef::new(ScfIf, "scf.if").form(Form::ScfIf).types(ANY, ANY).regions(2),
    OpDef::new(ScfFor, "scf.for").form(Form::ScfFor).types(ANY, ANY).regions(1),
    OpDef::new(ScfWhile, "scf.while").form(Form::While).types(ANY, ANY).regions(2),
    op(ScfCondition, "scf.condition", CONDITION).types(ANY, &[]).terminator(),
    terminator(ScfYield, "scf.yield"),

    convert(QuantQCast, "quant.qcast").custom_since(20),
    convert(QuantDCast, "quant.dcast").custom_since(20),
    convert(QuantSCast, "quant.scast").custom_since(20),
    op(ShapeOf, "shape.shape_of", SHAPE_OF),
    convert(ToBuffer, "bufferization.to_buffer").since(21).properties(&[optional("read_only", " read_only", Notation::Unit)]),
    convert(MemrefCast, "memref.cast").result_names(&["cast"]),
];
