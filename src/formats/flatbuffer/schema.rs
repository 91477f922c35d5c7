//! The tables and numbers of Arm's `tosa.fbs`. The 1.1 draft only appends to 1.0.

use crate::dialect::OpKind::{self, *};
use crate::dialect::Param;
use crate::ir::Case;
use crate::tensor::{ElementType, FloatFormat, MxInt8};

pub const IDENTIFIER: &str = "TOSA";
/// The name of the first region and of its block.
pub const ENTRY: &str = "main";

/// On a function that stands for a block which the entry never reaches: the name of its region.
pub const REGION_ATTRIBUTE: &str = "tosa.fbs_region";

/// A field of a table, by its number in the schema.
#[derive(Clone, Copy)]
pub struct Field(pub u16, pub &'static str);

impl Field {
    /// Its place in a vtable, which starts with two sizes.
    pub fn slot(self) -> u16 {
        4 + 2 * self.0
    }
}

pub mod graph {
    use super::Field;
    pub const VERSION: Field = Field(0, "version");
    pub const REGIONS: Field = Field(1, "regions");
    pub const COMPATIBILITY: Field = Field(3, "compatibility");
}

/// The version of the specification. That of Arm's library has the same first three.
pub mod version {
    use super::Field;
    pub const NUMBERS: [Field; 3] = [Field(0, "major"), Field(1, "minor"), Field(2, "patch")];
    pub const IS_DRAFT: Field = Field(3, "draft");
}

pub mod compatibility {
    use super::Field;
    pub const OLDEST_READER: Field = Field(0, "min_reader_version");
    pub const FEATURES: Field = Field(1, "features");
    /// The bits of `FEATURES`.
    pub const BLOCK_SCALED_TYPES: u64 = 1 << 1;
    pub const UNSIGNED_CAST: u64 = 1 << 2;
}

pub mod region {
    use super::Field;
    pub const NAME: Field = Field(0, "name");
    pub const BLOCKS: Field = Field(1, "blocks");
}

pub mod block {
    use super::Field;
    pub const NAME: Field = Field(0, "name");
    pub const OPERATORS: Field = Field(1, "operators");
    pub const TENSORS: Field = Field(2, "tensors");
    pub const INPUTS: Field = Field(3, "inputs");
    pub const OUTPUTS: Field = Field(4, "outputs");
    pub const SHAPES: Field = Field(5, "shapes");
}

pub mod operator {
    use super::Field;
    pub const CODE: Field = Field(0, "op");
    /// Which op's attribute table it has.
    pub const ATTRIBUTE_CODE: Field = Field(1, "attribute_type");
    pub const ATTRIBUTE: Field = Field(2, "attribute");
    pub const INPUTS: Field = Field(3, "inputs");
    pub const OUTPUTS: Field = Field(4, "outputs");
    pub const LOCATION: Field = Field(5, "location");
    /// The one field of a location.
    pub const LOCATION_TEXT: Field = Field(0, "text");
    /// The attributes of a branch or a loop: the names of its regions.
    pub const REGIONS: [Field; 2] = [Field(0, "first region"), Field(1, "second region")];
}

pub mod tensor {
    use super::{DataFields, Field};
    pub const NAME: Field = Field(0, "name");
    pub const SHAPE: Field = Field(1, "shape");
    pub const TYPE: Field = Field(2, "type");
    pub const IS_VARIABLE: Field = Field(4, "variable");
    pub const IS_UNRANKED: Field = Field(5, "is_unranked");
    pub const VARIABLE_NAME: Field = Field(6, "variable_name");
    pub const SCALE_TYPE: Field = Field(9, "scale_type");
    pub const BLOCK_SIZE: Field = Field(11, "block_shape");
    pub const DATA: DataFields =
        DataFields { inside: Field(3, "data"), offset: Field(7, "offset"), size: Field(8, "size") };
    pub const SCALES: DataFields = DataFields {
        inside: Field(10, "scale_data"),
        offset: Field(12, "scale_offset"),
        size: Field(13, "scale_size"),
    };
}

pub mod shape {
    use super::Field;
    pub const NAME: Field = Field(0, "name");
    pub const LENGTH: Field = Field(1, "rank");
    pub const DATA: Field = Field(2, "data");
}

/// Data is a vector inside the flatbuffer or, in a file above 2 GB, a range of the file after it.
#[derive(Clone, Copy)]
pub struct DataFields {
    pub inside: Field,
    pub offset: Field,
    pub size: Field,
}

/// The type of a tensor that is a list of sizes, in drafts of 1.0.
pub const SHAPE_TYPE: u32 = 10;
pub const LAST_TYPE_OF_1_0: u32 = 12;

const TYPES: &[(u32, ElementType)] = &[
    (1, ElementType::I1),
    (2, ElementType::Signless(4)),
    (3, ElementType::I8),
    (4, ElementType::I16),
    (5, ElementType::I32),
    (6, ElementType::I48),
    (7, ElementType::F32),
    (8, ElementType::F16),
    (9, ElementType::BF16),
    (11, ElementType::Float(FloatFormat::F8E4M3FN)),
    (12, ElementType::Float(FloatFormat::F8E5M2)),
    (13, ElementType::Float(FloatFormat::F6E2M3FN)),
    (14, ElementType::Float(FloatFormat::F6E3M2FN)),
    (15, ElementType::Float(FloatFormat::F4E2M1FN)),
    (16, ElementType::SCALE),
    (17, ElementType::I64),
    (18, ElementType::MxInt8(MxInt8::Tosa)),
];

pub fn element_type(code: u32) -> Option<ElementType> {
    TYPES.iter().find(|row| row.0 == code).map(|row| row.1)
}

pub fn type_code(ty: ElementType) -> Option<u32> {
    let ty = match ty {
        ElementType::Signed(bits @ 2..) => ElementType::Signless(bits),
        ElementType::MxInt8(_) => ElementType::MxInt8(MxInt8::Tosa),
        _ => ty,
    };
    TYPES.iter().find(|row| row.1 == ty).map(|row| row.0)
}

/// Whether several elements share a byte. A boolean has one to itself.
pub fn is_packed(ty: ElementType) -> bool {
    matches!(ty.bits(), 2..8)
}

/// How a field of an op's attribute table holds its parameter.
#[derive(Clone, Copy)]
pub enum Encoding {
    Bool,
    Integer,
    Integers,
    Type,
    /// The number of a case. 0 stands for none.
    Case(&'static [(u32, Case)]),
    /// The bytes of one element of the op's input.
    Element,
    Text,
}

pub fn encoding(param: Param) -> Encoding {
    use Param::*;
    match param {
        Axis => Encoding::Integer,
        Kernel | Stride | Pad | Dilation | OutPad | Perms => Encoding::Integers,
        AccType => Encoding::Type,
        NanMode => Encoding::Case(&[(1, Case::Propagate), (2, Case::Ignore)]),
        Mode => Encoding::Case(&[(1, Case::NearestNeighbor), (2, Case::Bilinear)]),
        RoundingMode => Encoding::Case(&[
            (1, Case::SingleRound),
            (2, Case::InexactRound),
            (3, Case::DoubleRound),
        ]),
        BlockSize => Encoding::Case(&[(1, Case::BlockSize1), (32, Case::BlockSize32)]),
        MinVal | MaxVal => Encoding::Element,
        OperatorName | DomainName | ImplementationAttrs => Encoding::Text,
        _ => Encoding::Bool,
    }
}

/// The fields of an op's attribute table.
pub fn attribute_fields(kind: OpKind) -> impl Iterator<Item = (Field, Param)> {
    use Param::*;
    let params: &[Param] = match kind {
        ArgMax | ArgMin | ReduceMax | ReduceMin => &[Axis, NanMode],
        ReduceAll | ReduceAny | ReduceProduct | ReduceSum | Concat | Reverse | OpKind::Dim => {
            &[Axis]
        }
        AvgPool2d => &[Kernel, Stride, Param::Pad, AccType],
        AvgPool2dAdaptive => &[AccType],
        MaxPool2d => &[Kernel, Stride, Param::Pad, NanMode],
        MaxPool2dAdaptive | Maximum | Minimum => &[NanMode],
        Conv2d | Conv3d | DepthwiseConv2d => &[Param::Pad, Stride, Dilation, LocalBound, AccType],
        TransposeConv2d => &[OutPad, Stride, LocalBound, AccType],
        Fft2d => &[Inverse, LocalBound],
        Rfft2d => &[LocalBound],
        Clamp => &[MinVal, MaxVal, NanMode],
        ArithmeticRightShift => &[Round],
        Transpose => &[Perms],
        Resize => &[Mode],
        OpKind::Cast => &[InputUnsigned],
        Rescale => &[Scale32, RoundingMode, PerChannel, InputUnsigned, OutputUnsigned],
        Custom => &[OperatorName, DomainName, ImplementationAttrs],
        AssertEqualShape => &[AllowBroadcast],
        MatMulTBlockScaled | CastFromBlockScaled | CastToBlockScaled | Conv2dBlockScaled
        | ReshapeBlockScaled | RowGatherBlockScaled => &[BlockSize],
        _ => &[],
    };
    (0..).zip(params).map(|(number, &param)| (Field(number, param.into_str()), param))
}

/// In the order of their codes, which start at 1.
#[rustfmt::skip]
const OPS_OF_1_0: &[OpKind] = &[
    ArgMax, AvgPool2d, Conv2d, Conv3d, DepthwiseConv2d, Fft2d, MatMul, MaxPool2d, Rfft2d, TransposeConv2d, Clamp, Erf,
    Sigmoid, Tanh, Add, ArithmeticRightShift, BitwiseAnd, BitwiseOr, BitwiseXor, IntDiv, LogicalAnd, LogicalLeftShift,
    LogicalRightShift, LogicalOr, LogicalXor, Maximum, Minimum, Mul, Pow, Sub, Table, Abs, BitwiseNot, Ceil, Clz, Cos,
    Exp, Floor, Log, LogicalNot, Negate, Reciprocal, Rsqrt, Sin, Select, Equal, Greater, GreaterEqual, ReduceAll,
    ReduceAny, ReduceMax, ReduceMin, ReduceProduct, ReduceSum, Concat, Pad, Reshape, Reverse, Slice, Tile, Transpose,
    Gather, Scatter, Resize, Cast, Rescale, Const, Identity, Custom, CondIf, WhileLoop, Variable, VariableWrite,
    VariableRead, ConstShape,
];

/// Their codes follow those of 1.0.
#[rustfmt::skip]
pub const OPS_OF_DRAFT: &[OpKind] = &[
    MatMulTBlockScaled, CastFromBlockScaled, CastToBlockScaled, Dim, ConcatShape, AddShape, SubShape, MulShape,
    SliceShape, Exp2Shape, Log2CeilShape, Log2FloorShape, MaxShape, MinShape, ModShape, DivCeilShape, DivFloorShape,
    AssertEqualShape, Conv2dBlockScaled, MaxPool2dAdaptive, AvgPool2dAdaptive, ReshapeBlockScaled,
    RowGatherBlockScaled, RowGather, MatMulT, ArgMin,
];

pub fn op_kind(code: u32) -> Option<OpKind> {
    OPS_OF_1_0.iter().chain(OPS_OF_DRAFT).nth((code as usize).checked_sub(1)?).copied()
}

pub fn op_code(kind: OpKind) -> Option<u8> {
    (1..).zip(OPS_OF_1_0.iter().chain(OPS_OF_DRAFT)).find(|row| *row.1 == kind).map(|row| row.0)
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::dialect::Release;

    #[test]
    fn each_tosa_op_has_a_code_and_a_field_for_each_attribute() {
        let has_no_place = [Yield, ApplyScale, FullyConnected];
        let is_in_tensor = [Const, ConstShape, Variable, VariableRead, VariableWrite];
        for &kind in OpKind::VARIANTS.iter().filter(|kind| kind.def().is_tosa()) {
            assert_eq!(op_code(kind).is_none(), has_no_place.contains(&kind), "{kind:?}");
            if op_code(kind).is_some() && !is_in_tensor.contains(&kind) {
                let slots = kind.def().slots(Release::Llvm24).filter(|it| it.attr_name().is_some());
                let mut expected: Vec<_> = slots.map(|slot| slot.param.into_str()).collect();
                let mut found: Vec<_> = attribute_fields(kind).map(|(field, _)| field.1).collect();
                expected.sort_unstable();
                found.sort_unstable();
                assert_eq!(found, expected, "{kind:?}");
            }
        }
    }
}
