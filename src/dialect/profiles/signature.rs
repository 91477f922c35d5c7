//! The element types that tell an op's modes apart.

use crate::dialect::{Op, OpKind, Param, elementwise, not_tosa};
use crate::ir::{Attr, Type};
use crate::tensor::ElementType;

/// In the order of the op's rows in the table. A type that should repeat another and does not is
/// added at the end, where no row has it.
#[rustfmt::skip]
pub fn of(op: Op) -> Vec<Type> {
    use OpKind::*;
    let input = |index| signless(op.input(index).ty());
    let result = || signless(op.ty());
    let inputs = || op.inputs().map(|input| signless(input.ty()));
    let (mut types, repeat) = match op.kind() {
        Conv2d | Conv3d | DepthwiseConv2d | FullyConnected | TransposeConv2d => {
            (vec![input(0), input(1), result(), accumulator(op)], Some((result(), input(2))))
        }
        AvgPool2d | AvgPool2dAdaptive => (vec![input(0), accumulator(op)], Some((input(0), result()))),
        MatMul | MatMulT => (vec![input(0), input(1), result()], None),
        Table => (vec![input(0), result()], Some((input(0), input(1)))),
        ArgMax | ArgMin | Cast | Mul | Rescale => (vec![input(0), result()], None),
        Gather | RowGather => (vec![input(0), input(1)], Some((input(0), result()))),
        Scatter => (vec![input(0), input(1)], differing(op, [0, 2])),
        Concat => (vec![result()], differing(op, 0..op.inputs().len())),
        Select => (vec![result()], differing(op, [1, 2])),
        Dim | Equal | Greater | GreaterEqual | VariableWrite => (vec![input(0)], None),
        Const | VariableRead => (vec![result()], None),
        Variable => (op.variable_type().iter().map(signless).collect(), None),
        CastFromBlockScaled => (vec![input(0), input(1), result()], None),
        CastToBlockScaled => (op.results().chain(op.inputs()).map(|value| signless(value.ty())).collect(), None),
        Conv2dBlockScaled | MatMulTBlockScaled => (vec![input(0), input(1), result()], Some((input(0), input(2)))),
        ReshapeBlockScaled | RowGatherBlockScaled => (inputs().collect(), Some((input(0), result()))),
        #[allow(unreachable_patterns, reason = "a few elementwise ops have an arm of their own")]
        elementwise!() | Identity | ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum | MaxPool2d
        | MaxPool2dAdaptive | Fft2d | Rfft2d | Pad | Reshape | Resize | Reverse | Slice | Tile | Transpose => {
            (vec![input(0)], Some((input(0), result())))
        }
        // These have one mode, or are no operators of the specification.
        CondIf | WhileLoop | Yield | Custom | ApplyScale | ConstShape | ConcatShape | SliceShape | AddShape | SubShape
        | MulShape | DivCeilShape | DivFloorShape | ModShape | MaxShape | MinShape | Exp2Shape | Log2CeilShape
        | Log2FloorShape | AssertEqualShape | not_tosa!() => (Vec::new(), None),
    };
    types.extend(repeat.filter(|(expected, found)| expected != found).map(|(_, found)| found));
    types
}

fn signless(ty: &Type) -> Type {
    match ty.number() {
        Some(ElementType::Unsigned(bits)) => ElementType::Signless(bits).into(),
        _ => ty.element().clone(),
    }
}

/// The result's element type and the first other one among these inputs.
fn differing(op: Op, inputs: impl IntoIterator<Item = usize>) -> Option<(Type, Type)> {
    let result = signless(op.ty());
    let other =
        inputs.into_iter().map(|index| signless(op.input(index).ty())).find(|ty| *ty != result)?;
    Some((result, other))
}

/// Before TOSA 1.0 a convolution had no say in it.
fn accumulator(op: Op) -> Type {
    match op.attr(Param::AccType).and_then(Attr::as_type) {
        Some(ty) => ty.clone(),
        None if op.ty().number() == Some(ElementType::BF16) => ElementType::F32.into(),
        None => signless(op.ty()),
    }
}
