//! Every TOSA op of every release. A row lists its parameters in the order of LLVM 24's clauses.

use super::slots::*;
use crate::dialect::Carrier;
use crate::dialect::OpKind::{self, *};
use crate::dialect::type_rule::*;
use crate::dialect::{AttrKind, Family, OpDef, Param, Releases, Slot};
use crate::ir::{Enumeration, ZeroPointsKind};
use crate::tensor::ElementType;

const I8: ElementType = ElementType::I8;
const I32: ElementType = ElementType::I32;
const I64: ElementType = ElementType::I64;

const fn unary(kind: OpKind, name: &'static str) -> OpDef {
    OpDef::new(kind, name).family(Family::Unary).types(&[TENSOR], &[TENSOR])
}

const fn binary(kind: OpKind, name: &'static str) -> OpDef {
    OpDef::new(kind, name).family(Family::Broadcast).types(&[TENSOR, TENSOR], &[TENSOR])
}

const fn logical(kind: OpKind, name: &'static str) -> OpDef {
    binary(kind, name).types(&[BOOLS, BOOLS], &[BOOLS]).commutative()
}

const fn comparison(kind: OpKind, name: &'static str) -> OpDef {
    binary(kind, name).types(&[TENSOR, TENSOR], &[BOOLS])
}

const fn reduction(kind: OpKind, name: &'static str) -> OpDef {
    OpDef::new(kind, name).family(Family::Reduction).types(&[ARRAY], &[ARRAY]).params(&[AXIS])
}

const fn layout(kind: OpKind, name: &'static str) -> OpDef {
    OpDef::new(kind, name).family(Family::Layout).types(&[ARRAY], &[ARRAY])
}

const fn image(kind: OpKind, name: &'static str) -> OpDef {
    OpDef::new(kind, name).types(&[RANK4], &[RANK4])
}

const fn convolution(kind: OpKind, name: &'static str) -> OpDef {
    const PARAMS: &[&[Slot]] = &[CONV_ZERO_POINTS, &conv_window(2), CONV_ACC_TYPE, LOCAL_BOUND];
    OpDef::new(kind, name).types(&[RANK4, RANK4, RANK1], &[RANK4]).params(PARAMS)
}

const fn shape_op(kind: OpKind, name: &'static str, inputs: &'static [TypeRule]) -> OpDef {
    OpDef::new(kind, name).family(Family::Shape).types(inputs, &[SHAPE]).since(22)
}

const VARIABLE_NAME: &[Slot] = &[string(Param::SymName).named("name")];

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    OpDef::new(Const, "tosa.const").family(Family::Constant).types(&[], &[TENSOR])
        .params(&[&values(AttrKind::Elements)]),
    OpDef::new(ConstShape, "tosa.const_shape").family(Family::Constant).types(&[], &[SHAPE]).since(20)
        .params(&[&values(AttrKind::IndexElements)]),
    OpDef::new(CondIf, "tosa.cond_if").types(&[BOOLS, TENSOR.many()], &[TENSOR.many()]).regions(2),
    OpDef::new(WhileLoop, "tosa.while_loop").types(&[TENSOR.many()], &[TENSOR.many()]).regions(2),
    OpDef::new(Yield, "tosa.yield").types(&[TENSOR.many()], &[]).terminator(),
    OpDef::new(Variable, "tosa.variable").side_effects().since(18).params(&[&[
        string(Param::SymName).named("name").until(21),
        string(Param::SymName).since(22),
        attr(Param::VarShape, AttrKind::IndexElements).since(21),
        attr(Param::Type, AttrKind::Type),
        attr(Param::InitialValue, AttrKind::Any).optional(),
        string(Param::SymVisibility).optional().since(24),
    ]]),
    OpDef::new(VariableRead, "tosa.variable_read").types(&[], &[TENSOR]).side_effects().since(18)
        .formerly(&[(Releases::until(20), "tosa.variable.read")]).params(&[VARIABLE_NAME]),
    OpDef::new(VariableWrite, "tosa.variable_write").types(&[TENSOR], &[]).side_effects().since(18)
        .formerly(&[(Releases::until(20), "tosa.variable.write")]).params(&[VARIABLE_NAME]),
    OpDef::new(Custom, "tosa.custom").types(&[TENSOR.many()], &[TENSOR.many()]).side_effects().params(&[&[
        string(Param::OperatorName).named("identifier").until(17),
        string(Param::OperatorName).since(18),
        string(Param::DomainName).named("config").until(17),
        string(Param::DomainName).since(18),
        string(Param::ImplementationAttrs),
    ]]),

    unary(Abs, "tosa.abs"),
    unary(BitwiseNot, "tosa.bitwise_not"),
    unary(Ceil, "tosa.ceil"),
    unary(Clz, "tosa.clz"),
    unary(Cos, "tosa.cos").types(&[FLOATS], &[FLOATS]).since(19),
    unary(Erf, "tosa.erf"),
    unary(Exp, "tosa.exp"),
    unary(Floor, "tosa.floor"),
    unary(Log, "tosa.log"),
    unary(LogicalNot, "tosa.logical_not").types(&[BOOLS], &[BOOLS]),
    unary(Negate, "tosa.negate").params(&[UNARY_ZERO_POINTS]),
    unary(Reciprocal, "tosa.reciprocal"),
    unary(Rsqrt, "tosa.rsqrt"),
    unary(Sigmoid, "tosa.sigmoid"),
    unary(Sin, "tosa.sin").types(&[FLOATS], &[FLOATS]).since(19),
    unary(Tanh, "tosa.tanh"),
    unary(Clamp, "tosa.clamp").params(&[
        &clamp_bound(Param::MinVal, "min_int", "min_fp"),
        &clamp_bound(Param::MaxVal, "max_int", "max_fp"),
        NAN_MODE,
    ]),
    unary(Cast, "tosa.cast").params(&[&[flag(Param::InputUnsigned).optional().since(24)]]),
    unary(Identity, "tosa.identity"),
    OpDef::new(Rescale, "tosa.rescale").types(&[TENSOR], &[TENSOR]).params(&[
        &[array(Param::Multiplier, I32).until(20), operand(Param::Multiplier, Carrier::Multipliers).since(21)],
        &[array(Param::Shift, I32).until(18), array(Param::Shift, I8).since(19).until(20), operand(Param::Shift, Carrier::List(I8)).since(21)],
        &[number(Param::InputZp, I32).until(20), operand(Param::InputZp, Carrier::LikeInput(0)).since(21)],
        &[number(Param::OutputZp, I32).until(20), operand(Param::OutputZp, Carrier::LikeResult).since(21)],
        &[flag(Param::Scale32)], DOUBLE_ROUND, ROUNDING_MODE, &[flag(Param::PerChannel)],
        &[flag(Param::InputUnsigned).optional().since(20).until(20), flag(Param::InputUnsigned).since(21)],
        &[flag(Param::OutputUnsigned).optional().since(20).until(20), flag(Param::OutputUnsigned).since(21)],
    ]),
    OpDef::new(ApplyScale, "tosa.apply_scale").types(&[INTEGER_LIKE; 3], &[INTEGER_LIKE]).params(&[DOUBLE_ROUND, ROUNDING_MODE]),
    OpDef::new(Table, "tosa.table").types(&[TENSOR, RANK1], &[TENSOR]),

    binary(Add, "tosa.add").commutative(),
    binary(ArithmeticRightShift, "tosa.arithmetic_right_shift").params(&[&[flag(Param::Round)]]),
    binary(BitwiseAnd, "tosa.bitwise_and").commutative(),
    binary(BitwiseOr, "tosa.bitwise_or").commutative(),
    binary(BitwiseXor, "tosa.bitwise_xor").commutative(),
    binary(IntDiv, "tosa.intdiv").types(&[INDICES, INDICES], &[INDICES])
        .formerly(&[(Releases::until(18), "tosa.div"), (Releases::between(19, 20), "tosa.int_div")]),
    logical(LogicalAnd, "tosa.logical_and"),
    binary(LogicalLeftShift, "tosa.logical_left_shift"),
    logical(LogicalOr, "tosa.logical_or"),
    binary(LogicalRightShift, "tosa.logical_right_shift"),
    logical(LogicalXor, "tosa.logical_xor"),
    binary(Maximum, "tosa.maximum").commutative().params(&[NAN_MODE]),
    binary(Minimum, "tosa.minimum").commutative().params(&[NAN_MODE]),
    binary(Mul, "tosa.mul").params(&[&[
        number(Param::Shift, I32).until(17),
        number(Param::Shift, I8).since(18).until(19),
        operand(Param::Shift, Carrier::One(I8)).optional().since(20).until(20),
        operand(Param::Shift, Carrier::One(I8)).since(21),
    ]]),
    binary(Pow, "tosa.pow"),
    binary(Sub, "tosa.sub"),
    comparison(Equal, "tosa.equal").commutative(),
    comparison(Greater, "tosa.greater"),
    comparison(GreaterEqual, "tosa.greater_equal"),
    binary(Select, "tosa.select").types(&[BOOLS, TENSOR, TENSOR], &[TENSOR]),

    OpDef::new(ArgMax, "tosa.argmax").types(&[ARRAY], &[TENSOR]).params(&[AXIS, NAN_MODE]),
    OpDef::new(ArgMin, "tosa.argmin").types(&[ARRAY], &[TENSOR]).params(&[AXIS, NAN_MODE]).since(24),
    reduction(ReduceAll, "tosa.reduce_all"),
    reduction(ReduceAny, "tosa.reduce_any"),
    reduction(ReduceMax, "tosa.reduce_max").params(&[AXIS, NAN_MODE]),
    reduction(ReduceMin, "tosa.reduce_min").params(&[AXIS, NAN_MODE]),
    reduction(ReduceProduct, "tosa.reduce_product").formerly(&[(Releases::until(20), "tosa.reduce_prod")]),
    reduction(ReduceSum, "tosa.reduce_sum"),

    image(AvgPool2d, "tosa.avg_pool2d").params(&[UNARY_ZERO_POINTS, POOL_WINDOW, POOL_ACC_TYPE]),
    image(AvgPool2dAdaptive, "tosa.avg_pool2d_adaptive").params(&[UNARY_ZERO_POINTS, ADAPTIVE_POOL_WINDOW, POOL_ACC_TYPE]).since(23),
    image(MaxPool2d, "tosa.max_pool2d").params(&[POOL_WINDOW, NAN_MODE]),
    image(MaxPool2dAdaptive, "tosa.max_pool2d_adaptive").params(&[ADAPTIVE_POOL_WINDOW, NAN_MODE]).since(23),
    convolution(Conv2d, "tosa.conv2d"),
    convolution(Conv3d, "tosa.conv3d").types(&[RANK5, RANK5, RANK1], &[RANK5])
        .params(&[CONV_ZERO_POINTS, &conv_window(3), CONV_ACC_TYPE, LOCAL_BOUND]),
    convolution(DepthwiseConv2d, "tosa.depthwise_conv2d"),
    convolution(TransposeConv2d, "tosa.transpose_conv2d").params(&[
        CONV_ZERO_POINTS,
        &[sizes(Param::OutPad, 4), sizes(Param::Stride, 2), array(Param::OutShape, I64).until(20)],
        CONV_ACC_TYPE, LOCAL_BOUND,
    ]),
    OpDef::new(FullyConnected, "tosa.fully_connected").types(&[RANK2, RANK2, RANK1], &[RANK2]).params(&[CONV_ZERO_POINTS]).until(20),
    OpDef::new(MatMul, "tosa.matmul").types(&[RANK3, RANK3], &[RANK3]).params(&[MATMUL_ZERO_POINTS]),
    OpDef::new(MatMulT, "tosa.matmul_t").types(&[RANK3, RANK3], &[RANK3]).params(&[MATMUL_ZERO_POINTS]).since(23),
    OpDef::new(Fft2d, "tosa.fft2d").types(&[RANK3; 2], &[RANK3; 2]).params(&[&[flag(Param::Inverse)], LOCAL_BOUND]),
    OpDef::new(Rfft2d, "tosa.rfft2d").types(&[RANK3], &[RANK3; 2]).params(&[LOCAL_BOUND]),
    image(Resize, "tosa.resize").params(&[
        &array_then_shape(Param::Scale, Some(4), 21),
        &array_then_shape(Param::Offset, Some(2), 21),
        &array_then_shape(Param::Border, Some(2), 21),
        &keyword(Param::Mode, Enumeration::ResizeMode, 17),
    ]),

    layout(Concat, "tosa.concat").types(&[ARRAY.many()], &[ARRAY]).params(&[AXIS]),
    layout(Pad, "tosa.pad").params(&[
        &[operand(Param::Padding, Carrier::Pairs).until(19), shape(Param::Padding, None).since(20)],
        &[operand(Param::PadConst, Carrier::PadValue).optional().until(20), operand(Param::PadConst, Carrier::PadValue).since(21)],
        &[quantization(Param::PadConst, ZeroPointsKind::Pad, 0)],
    ]),
    layout(Reshape, "tosa.reshape").types(&[TENSOR], &[TENSOR])
        .params(&[&[array(Param::Shape, I64).named("new_shape").until(20), shape(Param::Shape, None).since(21)]]),
    layout(Reverse, "tosa.reverse").params(&[AXIS]),
    layout(Slice, "tosa.slice").params(&[&array_then_shape(Param::Start, None, 21), &array_then_shape(Param::Size, None, 21)]),
    layout(Tile, "tosa.tile").params(&[&array_then_shape(Param::Multiples, None, 20)]),
    layout(Transpose, "tosa.transpose")
        .params(&[&[operand(Param::Perms, Carrier::List(I32)).until(20), array(Param::Perms, I32).since(21)]]),
    layout(Gather, "tosa.gather").types(&[RANK3, INDICES.rank(2)], &[RANK3]),
    layout(RowGather, "tosa.row_gather").types(&[RANK3, INDICES.rank(2)], &[RANK3]).since(24)
        .params(&[ROW_COUNT]),
    layout(Scatter, "tosa.scatter").types(&[RANK3, INDICES.rank(2), RANK3], &[RANK3]),

    shape_op(Dim, "tosa.dim", &[ARRAY]).params(&[AXIS]),
    shape_op(ConcatShape, "tosa.concat_shape", &[SHAPE.many()]),
    shape_op(SliceShape, "tosa.slice_shape", &[SHAPE])
        .params(&[&[operand(Param::Start, Carrier::One(I32)), operand(Param::Size, Carrier::One(I32))]]),
    shape_op(AddShape, "tosa.add_shape", &[SHAPE; 2]),
    shape_op(SubShape, "tosa.sub_shape", &[SHAPE; 2]),
    shape_op(MulShape, "tosa.mul_shape", &[SHAPE; 2]),
    shape_op(DivCeilShape, "tosa.div_ceil_shape", &[SHAPE; 2]),
    shape_op(DivFloorShape, "tosa.div_floor_shape", &[SHAPE; 2]),
    shape_op(ModShape, "tosa.mod_shape", &[SHAPE; 2]),
    shape_op(MaxShape, "tosa.max_shape", &[SHAPE; 2]),
    shape_op(MinShape, "tosa.min_shape", &[SHAPE; 2]),
    shape_op(Exp2Shape, "tosa.exp2_shape", &[SHAPE]),
    shape_op(Log2CeilShape, "tosa.log2_ceil_shape", &[SHAPE]),
    shape_op(Log2FloorShape, "tosa.log2_floor_shape", &[SHAPE]),
    OpDef::new(AssertEqualShape, "tosa.assert_equal_shape").types(&[SHAPE; 2], &[]).side_effects().since(23)
        .params(&[&[flag(Param::AllowBroadcast)]]),

    OpDef::new(CastFromBlockScaled, "tosa.cast_from_block_scaled").types(&[ARRAY; 2], &[ARRAY]).params(&[BLOCK_SIZE]).since(22),
    OpDef::new(CastToBlockScaled, "tosa.cast_to_block_scaled").types(&[ARRAY], &[ARRAY; 2]).params(&[BLOCK_SIZE]).since(22),
    OpDef::new(MatMulTBlockScaled, "tosa.matmul_t_block_scaled").types(&[RANK3; 4], &[RANK3]).params(&[BLOCK_SIZE]).since(22),
    OpDef::new(Conv2dBlockScaled, "tosa.conv2d_block_scaled").types(&[RANK4, RANK4, RANK4, RANK4, RANK1], &[RANK4]).since(23)
        .params(&[&[shape(Param::Pad, Some(4)), shape(Param::Stride, Some(2)), shape(Param::Dilation, Some(2))], BLOCK_SIZE]),
    // The data of these two has scales or not, and the results follow suit.
    OpDef::new(ReshapeBlockScaled, "tosa.reshape_block_scaled").types(&[TENSOR, TENSOR.many()], &[TENSOR, TENSOR.many()]).since(23)
        .params(&[&[shape(Param::Shape, None)], BLOCK_SIZE]),
    OpDef::new(RowGatherBlockScaled, "tosa.row_gather_block_scaled").types(&[RANK3, TENSOR, TENSOR.many()], &[RANK3, RANK3.many()]).since(23)
        .params(&[ROW_COUNT, BLOCK_SIZE]),
];
