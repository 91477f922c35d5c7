//! Which op an op is. Each kind has one row in the op tables.

use super::Release;

/// An op's kind, and the release whose layout its parameters are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opcode {
    pub op: OpKind,
    pub release: Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumCount, strum::VariantArray)]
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
    Conv2dBlockScaled,
    ReshapeBlockScaled,
    RowGatherBlockScaled,

    // What TOSA is lowered to: arithmetic.
    ArithAddF,
    ArithMulF,
    ArithSubF,
    ArithDivF,
    ArithRemF,
    ArithMaxNumF,
    ArithMinNumF,
    ArithMaximumF,
    ArithMinimumF,
    ArithNegF,
    ArithAddI,
    ArithMulI,
    ArithSubI,
    ArithShlI,
    ArithDivSi,
    ArithDivUi,
    ArithShrSi,
    ArithShrUi,
    ArithCeilDivSi,
    ArithCeilDivUi,
    ArithFloorDivSi,
    ArithRemSi,
    ArithRemUi,
    ArithAndI,
    ArithOrI,
    ArithXorI,
    ArithMaxSi,
    ArithMaxUi,
    ArithMinSi,
    ArithMinUi,
    ArithMulSiExtended,
    ArithMulUiExtended,
    ArithCmpI,
    ArithCmpF,
    ArithSelect,
    ArithExtSi,
    ArithExtUi,
    ArithSiToFp,
    ArithUiToFp,
    ArithFpToSi,
    ArithFpToUi,
    ArithIndexCast,
    ArithIndexCastUi,
    ArithBitcast,
    ArithTruncI,
    ArithExtF,
    ArithTruncF,
    MathAbsF,
    MathAtan,
    MathCeil,
    MathCos,
    MathErf,
    MathExp,
    MathExp2,
    MathExpM1,
    MathFloor,
    MathLog,
    MathLog10,
    MathLog1p,
    MathLog2,
    MathRound,
    MathRoundEven,
    MathRsqrt,
    MathSin,
    MathSqrt,
    MathTan,
    MathTanh,
    MathTrunc,
    MathAtan2,
    MathCopySign,
    MathPowF,
    MathFPowI,
    MathFma,
    MathAbsI,
    MathCtlz,
    IndexAdd,
    IndexSub,
    IndexMul,
    IndexDivS,
    IndexDivU,
    IndexRemS,
    IndexRemU,
    IndexMaxS,
    IndexMaxU,
    IndexMinS,
    IndexMinU,
    IndexCastS,
    IndexCastU,
    IndexConstant,
    UnrealizedCast,

    // What TOSA is lowered to: tensors.
    TensorEmpty,
    TensorDim,
    TensorRank,
    TensorExtract,
    TensorInsert,
    TensorFromElements,
    TensorSplat,
    TensorGenerate,
    TensorExtractSlice,
    TensorInsertSlice,
    TensorCollapseShape,
    TensorExpandShape,
    TensorReshape,
    TensorBitcast,
    TensorConcat,
    TensorPad,
    TensorYield,

    // What TOSA is lowered to: loop nests.
    LinalgGeneric,
    LinalgReduce,
    LinalgTranspose,
    LinalgBroadcast,
    LinalgFill,
    LinalgCopy,
    LinalgSelect,
    LinalgAdd,
    LinalgSub,
    LinalgMul,
    LinalgDiv,
    LinalgMax,
    LinalgMin,
    LinalgAbs,
    LinalgNegF,
    LinalgExp,
    LinalgLog,
    LinalgSqrt,
    LinalgRsqrt,
    LinalgTanh,
    LinalgErf,
    LinalgSoftmax,
    LinalgDot,
    LinalgMatvec,
    LinalgMatmul,
    LinalgBatchMatmul,
    LinalgMatmulQ,
    LinalgBatchMatmulQ,
    LinalgConv2dFhwc,
    LinalgConv2dFhwcQ,
    LinalgConv2dHwcf,
    LinalgConv2dHwcfQ,
    LinalgConv2dNchw,
    LinalgConv3d,
    LinalgConv3dQ,
    LinalgDepthwiseHwc,
    LinalgDepthwise,
    LinalgDepthwiseQ,
    LinalgPoolSum,
    LinalgPoolMax,
    LinalgPoolMaxUnsigned,
    LinalgIndex,
    LinalgYield,

    // What TOSA is lowered to: control flow.
    ScfIf,
    ScfFor,
    ScfWhile,
    ScfCondition,
    ScfYield,

    // What TOSA is lowered to: variables.
    Global,
    GlobalLoad,
    GlobalStore,

    // What stands at the edges of a TOSA program.
    QuantQCast,
    QuantDCast,
    QuantSCast,
    ShapeOf,

    // What files have around TOSA.
    ToBuffer,
    MemrefCast,
    MemrefAlloc,
    MemrefAlloca,
    MemrefDealloc,
    MemrefLoad,
    MemrefStore,
    MemrefCopy,
    MemrefDim,
    MemrefSubview,
    MemrefReinterpretCast,
    MemrefCollapseShape,
    MemrefExpandShape,
    MemrefGlobal,
    MemrefGetGlobal,
    ToTensor,
    AllocTensor,
    BufferClone,
    Materialize,
    VectorPrint,
    VectorLoad,
    VectorStore,
    VectorTransferRead,
    VectorTransferWrite,
    VectorBroadcast,
    VectorFma,
    VectorReduction,
    AffineFor,
    AffineYield,
    AffineLoad,
    AffineStore,
    AffineApply,
    AffineMin,
    AffineMax,
    Branch,
    CondBranch,
    Assert,
    GlobalLoadConst,
    AddressOf,
}

/// A pattern for the ops that are one scalar rule. Their rows say whether they broadcast, and so
/// nothing else has to name them. It needs `use OpKind::*`.
#[rustfmt::skip]
macro_rules! elementwise {
    () => {
        Abs | BitwiseNot | Ceil | Clz | Cos | Erf | Exp | Floor | Log | LogicalNot | Negate
        | Reciprocal | Rsqrt | Sigmoid | Sin | Tanh | Clamp | Add | ArithmeticRightShift
        | BitwiseAnd | BitwiseOr | BitwiseXor | IntDiv | LogicalAnd | LogicalLeftShift | LogicalOr
        | LogicalRightShift | LogicalXor | Maximum | Minimum | Mul | Pow | Sub | Equal | Greater
        | GreaterEqual | Select
    };
}
pub(crate) use elementwise;

/// A pattern for every op that is not TOSA's. A `match` that ends in this rather than in `_` has to
/// name each TOSA op, so a new one cannot be forgotten there. It needs `use OpKind::*`.
#[rustfmt::skip]
macro_rules! not_tosa {
    () => {
        Foreign | Module | Function | Return | Call | ArithConstant | TensorCast | ArithAddF
        | ArithMulF | ArithSubF | ArithDivF | ArithRemF | ArithMaxNumF | ArithMinNumF
        | ArithMaximumF | ArithMinimumF | ArithNegF | ArithAddI | ArithMulI | ArithSubI
        | ArithShlI | ArithDivSi | ArithDivUi | ArithShrSi | ArithShrUi | ArithCeilDivSi
        | ArithCeilDivUi | ArithFloorDivSi | ArithRemSi | ArithRemUi | ArithAndI | ArithOrI
        | ArithXorI | ArithMaxSi | ArithMaxUi | ArithMinSi | ArithMinUi | ArithMulSiExtended
        | ArithMulUiExtended | ArithCmpI | ArithCmpF | ArithSelect | ArithExtSi | ArithExtUi
        | ArithSiToFp | ArithUiToFp | ArithFpToSi | ArithFpToUi | ArithIndexCast
        | ArithIndexCastUi | ArithBitcast | ArithTruncI | ArithExtF | ArithTruncF | MathAbsF
        | MathAtan | MathCeil | MathCos | MathErf | MathExp | MathExp2 | MathExpM1 | MathFloor
        | MathLog | MathLog10 | MathLog1p | MathLog2 | MathRound | MathRoundEven | MathRsqrt
        | MathSin | MathSqrt | MathTan | MathTanh | MathTrunc | MathAtan2 | MathCopySign
        | MathPowF | MathFPowI | MathFma | MathAbsI | MathCtlz | IndexAdd | IndexSub | IndexMul
        | IndexDivS | IndexDivU | IndexRemS | IndexRemU | IndexMaxS | IndexMaxU | IndexMinS
        | IndexMinU | IndexCastS | IndexCastU | IndexConstant | UnrealizedCast | TensorEmpty
        | TensorDim | TensorRank | TensorExtract | TensorInsert | TensorFromElements | TensorSplat
        | TensorGenerate | TensorExtractSlice | TensorInsertSlice | TensorCollapseShape
        | TensorExpandShape | TensorReshape | TensorBitcast | TensorConcat | TensorPad
        | TensorYield | LinalgGeneric | LinalgReduce | LinalgTranspose | LinalgBroadcast
        | LinalgFill | LinalgCopy | LinalgSelect | LinalgAdd | LinalgSub | LinalgMul | LinalgDiv
        | LinalgMax | LinalgMin | LinalgAbs | LinalgNegF | LinalgExp | LinalgLog | LinalgSqrt
        | LinalgRsqrt | LinalgTanh | LinalgErf | LinalgSoftmax | LinalgDot | LinalgMatvec
        | LinalgMatmul | LinalgBatchMatmul | LinalgMatmulQ | LinalgBatchMatmulQ | LinalgConv2dFhwc
        | LinalgConv2dFhwcQ | LinalgConv2dHwcf | LinalgConv2dHwcfQ | LinalgConv2dNchw
        | LinalgConv3d | LinalgConv3dQ | LinalgDepthwiseHwc | LinalgDepthwise | LinalgDepthwiseQ
        | LinalgPoolSum | LinalgPoolMax | LinalgPoolMaxUnsigned | LinalgIndex | LinalgYield
        | ScfIf | ScfFor | ScfWhile | ScfCondition | ScfYield | Global | GlobalLoad
        | GlobalStore | QuantQCast | QuantDCast | QuantSCast | ShapeOf | ToBuffer | MemrefCast
        | MemrefAlloc | MemrefAlloca | MemrefDealloc | MemrefLoad | MemrefStore | MemrefCopy
        | MemrefDim | MemrefSubview | MemrefReinterpretCast | MemrefCollapseShape
        | MemrefExpandShape | MemrefGlobal | MemrefGetGlobal | ToTensor | AllocTensor
        | BufferClone | Materialize | VectorPrint | VectorLoad | VectorStore | VectorTransferRead
        | VectorTransferWrite | VectorBroadcast | VectorFma | VectorReduction | AffineFor
        | AffineYield | AffineLoad | AffineStore | AffineApply | AffineMin | AffineMax | Branch
        | CondBranch | Assert | GlobalLoadConst | AddressOf
    };
}
pub(crate) use not_tosa;
