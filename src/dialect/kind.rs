//! Which op an op is. Each kind has one row in the op tables.

use super::Release;

/// An op's kind, and the release whose layout its parameters are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opcode {
    pub op: OpKind,
    pub release: Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumCount)]
pub enum OpKind {
    // Any other dialect's op, which is read and printed in generic form and may have side effects.
    Foreign,

    // Structure.
    Module,
    Function,
    Return,
    Call,
    ArithConstant,
    TensorCast,

    // TOSA: constants and control flow.
    Const,
    ConstShape,
    CondIf,
    WhileLoop,
    Yield,
    Variable,
    VariableRead,
    VariableWrite,
    Custom,

    // TOSA: elementwise.
    Abs,
    BitwiseNot,
    Ceil,
    Clz,
    Cos,
    Erf,
    Exp,
    Floor,
    Log,
    LogicalNot,
    Negate,
    Reciprocal,
    Rsqrt,
    Sigmoid,
    Sin,
    Tanh,
    Clamp,
    Cast,
    Identity,
    Rescale,
    ApplyScale,
    Table,
    Add,
    ArithmeticRightShift,
    BitwiseAnd,
    BitwiseOr,
    BitwiseXor,
    IntDiv,
    LogicalAnd,
    LogicalLeftShift,
    LogicalOr,
    LogicalRightShift,
    LogicalXor,
    Maximum,
    Minimum,
    Mul,
    Pow,
    Sub,
    Equal,
    Greater,
    GreaterEqual,
    Select,

    // TOSA: reductions, windows and products.
    ArgMax,
    ArgMin,
    ReduceAll,
    ReduceAny,
    ReduceMax,
    ReduceMin,
    ReduceProduct,
    ReduceSum,
    AvgPool2d,
    AvgPool2dAdaptive,
    MaxPool2d,
    MaxPool2dAdaptive,
    Conv2d,
    Conv3d,
    DepthwiseConv2d,
    TransposeConv2d,
    FullyConnected,
    MatMul,
    MatMulT,
    Fft2d,
    Rfft2d,
    Resize,

    // TOSA: data layout.
    Concat,
    Pad,
    Reshape,
    Reverse,
    Slice,
    Tile,
    Transpose,
    Gather,
    RowGather,
    Scatter,

    // TOSA: shapes.
    Dim,
    ConcatShape,
    SliceShape,
    AddShape,
    SubShape,
    MulShape,
    DivCeilShape,
    DivFloorShape,
    ModShape,
    MaxShape,
    MinShape,
    Exp2Shape,
    Log2CeilShape,
    Log2FloorShape,
    AssertEqualShape,

    // TOSA: block-scaled tensors.
    CastFromBlockScaled,
    CastToBlockScaled,
    MatMulTBlockScaled,
}
