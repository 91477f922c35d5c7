//! The parameters that several ops share, and shorthand for writing slots.

use crate::dialect::Carrier;
use crate::dialect::{AttrKind, Param, Place, Slot};
use crate::ir::{Enumeration, ZeroPointsKind};
use crate::tensor::ElementType;

pub const fn attr(param: Param, kind: AttrKind) -> Slot {
    Slot::new(param, Place::Attribute(kind))
}

pub const fn operand(param: Param, carrier: Carrier) -> Slot {
    Slot::new(param, Place::Operand(carrier))
}

pub const fn number(param: Param, ty: ElementType) -> Slot {
    attr(param, AttrKind::Number(ty))
}

pub const fn flag(param: Param) -> Slot {
    number(param, ElementType::I1)
}

pub const fn string(param: Param) -> Slot {
    attr(param, AttrKind::String)
}

pub const fn array(param: Param, ty: ElementType) -> Slot {
    attr(param, AttrKind::Array(ty, None))
}

pub const fn sizes(param: Param, length: usize) -> Slot {
    attr(param, AttrKind::Array(ElementType::I64, Some(length)))
}

pub const fn shape(param: Param, length: Option<usize>) -> Slot {
    operand(param, Carrier::Shape(length))
}

/// An `array<i64>` that became a `!tosa.shape` operand in release `since`.
pub const fn array_then_shape(param: Param, length: Option<usize>, since: u8) -> [Slot; 2] {
    [
        attr(param, AttrKind::Array(ElementType::I64, length)).until(since - 1),
        shape(param, length).since(since),
    ]
}

/// An enumeration that release `since` introduced.
pub const fn keyword(param: Param, cases: Enumeration, since: u8) -> [Slot; 2] {
    [
        attr(param, AttrKind::Quoted(cases)).since(since).until(21),
        attr(param, AttrKind::Keyword(cases)).since(22),
    ]
}

pub const fn quantization(param: Param, kind: ZeroPointsKind, field: usize) -> Slot {
    Slot::new(param, Place::Quantization(kind, field))
        .named(kind.fields()[field])
        .optional()
        .until(20)
}

/// Two zero points: fields of `quantization_info` up to LLVM 20, and then operands.
const fn zero_points(kind: ZeroPointsKind, second: Param, carrier: Carrier) -> [Slot; 4] {
    [
        quantization(Param::InputZp, kind, 0),
        quantization(second, kind, 1),
        operand(Param::InputZp, Carrier::LikeInput(0)).named(kind.fields()[0]).since(21),
        operand(second, carrier).named(kind.fields()[1]).since(21),
    ]
}

pub const UNARY_ZERO_POINTS: &[Slot] =
    &zero_points(ZeroPointsKind::Unary, Param::OutputZp, Carrier::LikeResult);
pub const CONV_ZERO_POINTS: &[Slot] =
    &zero_points(ZeroPointsKind::Conv, Param::WeightZp, Carrier::LikeInput(1));
pub const MATMUL_ZERO_POINTS: &[Slot] =
    &zero_points(ZeroPointsKind::MatMul, Param::WeightZp, Carrier::LikeInput(1));

pub const AXIS: &[Slot] = &[
    number(Param::Axis, ElementType::I64).until(17),
    number(Param::Axis, ElementType::I32).since(18),
];

pub const NAN_MODE: &[Slot] = {
    const SLOTS: [Slot; 2] = keyword(Param::NanMode, Enumeration::NanMode, 20);
    &[SLOTS[0].defaulted(), SLOTS[1].defaulted()]
};

pub const DOUBLE_ROUND: &[Slot] =
    &[attr(Param::RoundingMode, AttrKind::DoubleRound).named("double_round").until(20)];
pub const ROUNDING_MODE: &[Slot] = &keyword(Param::RoundingMode, Enumeration::RoundingMode, 21);
pub const BLOCK_SIZE: &[Slot] = &keyword(Param::BlockSize, Enumeration::BlockSize, 22);
pub const ROW_COUNT: &[Slot] = &[operand(Param::RowCount, Carrier::One(ElementType::I32))];
pub const LOCAL_BOUND: &[Slot] = &[flag(Param::LocalBound).optional().since(18)];
pub const POOL_ACC_TYPE: &[Slot] = &[attr(Param::AccType, AttrKind::Type)];
pub const CONV_ACC_TYPE: &[Slot] = &[attr(Param::AccType, AttrKind::Type).since(20)];

pub const POOL_WINDOW: &[Slot] =
    &[sizes(Param::Kernel, 2), sizes(Param::Stride, 2), sizes(Param::Pad, 4)];
pub const ADAPTIVE_POOL_WINDOW: &[Slot] =
    &[shape(Param::Kernel, Some(2)), shape(Param::Stride, Some(2)), shape(Param::Pad, Some(4))];

pub const fn conv_window(rank: usize) -> [Slot; 3] {
    [sizes(Param::Pad, 2 * rank), sizes(Param::Stride, rank), sizes(Param::Dilation, rank)]
}

/// One bound of a clamp. Up to LLVM 20 an op has it twice, and its element type picks one.
pub const fn clamp_bound(
    param: Param,
    for_integers: &'static str,
    for_floats: &'static str,
) -> [Slot; 4] {
    [
        number(param, ElementType::I64).named(for_integers).for_floats(false).until(20),
        number(param, ElementType::F32).named(for_floats).for_floats(true).until(17),
        attr(param, AttrKind::AnyFloat).named(for_floats).for_floats(true).since(18).until(20),
        attr(param, AttrKind::AnyNumber).since(21),
    ]
}

pub const fn values(kind: AttrKind) -> [Slot; 2] {
    [attr(Param::Values, kind).named("value").until(20), attr(Param::Values, kind).since(21)]
}
