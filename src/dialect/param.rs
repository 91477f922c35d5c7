//! The names by which passes ask for what configures an op.

use crate::ir::{Attr, Case};
use crate::tensor::ElementType;

/// Something that configures an op rather than being data for it. Passes ask for one by this name,
/// whether the op's release has it as an attribute, an operand or a field of `quantization_info`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Param {
    AccType,
    AllowBroadcast,
    ArgAttrs,
    Axis,
    BlockSize,
    Border,
    Callee,
    Dilation,
    DomainName,
    FunctionType,
    ImplementationAttrs,
    InitialValue,
    InputUnsigned,
    InputZp,
    Inverse,
    Kernel,
    LocalBound,
    MaxVal,
    MinVal,
    Mode,
    Multiples,
    Multiplier,
    NanMode,
    NoInline,
    Offset,
    OperatorName,
    OutPad,
    OutShape,
    OutputUnsigned,
    OutputZp,
    Pad,
    PadConst,
    Padding,
    PerChannel,
    Perms,
    ResAttrs,
    Round,
    RoundingMode,
    RowCount,
    Scale,
    Scale32,
    Shape,
    Shift,
    Size,
    Start,
    Stride,
    SymName,
    SymVisibility,
    Type,
    Values,
    VarShape,
    WeightZp,

    // Those that only the core dialects have.
    Alignment,
    BranchWeights,
    Cast,
    Constant,
    Dilations,
    Dim,
    Dimension,
    Dimensions,
    Doc,
    Fastmath,
    Global,
    InBounds,
    IndexingMaps,
    Invariant,
    IsExact,
    IsMutable,
    IteratorTypes,
    Kind,
    LibraryCall,
    LowerBound,
    Map,
    MemorySpace,
    Msg,
    Nofold,
    NonNeg,
    Nontemporal,
    OperandSegmentSizes,
    OverflowFlags,
    Permutation,
    PermutationMap,
    Predicate,
    Punctuation,
    ReadOnly,
    Reassociation,
    Restrict,
    StaticHigh,
    StaticLow,
    StaticOffsets,
    StaticOutputShape,
    StaticSizes,
    StaticStrides,
    Step,
    Strides,
    StringLiteral,
    UnsignedCmp,
    UpperBound,
    Writable,
}

impl Param {
    /// What the parameter means where an op or a release does not have it.
    pub fn default(self) -> Option<Attr> {
        match self {
            Self::InputZp | Self::WeightZp | Self::OutputZp | Self::Shift | Self::PadConst => {
                Some(Attr::int(ElementType::I32, 0))
            }
            Self::LocalBound
            | Self::Nontemporal
            | Self::Invariant
            | Self::InputUnsigned
            | Self::OutputUnsigned => Some(false.into()),
            Self::Punctuation => Some(Attr::opaque("#vector.punctuation<newline>")),
            Self::Fastmath => Some(Attr::opaque("#arith.fastmath<none>")),
            Self::OverflowFlags => Some(Attr::opaque("#arith.overflow<none>")),
            Self::NanMode => Some(Case::Propagate.into()),
            _ => None,
        }
    }
}
