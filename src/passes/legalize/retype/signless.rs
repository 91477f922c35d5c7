//! `tosa-convert-integer-type-to-signless`: `ui8` and `si8` become `i8`, with the same bits.

use super::change::Change;
use crate::diagnostic::Result;
use crate::dialect::{Expr, Family, Module, NewOp, Op, OpKind, Param, Value};
use crate::passes::context::{Context, PassResult};
use crate::passes::rules::build::{broadcast_constant, computed_in, zero_extension};
use crate::passes::rules::signs;
use crate::rewrite::{Edit, Rule};
use crate::tensor::{ElementType, Scalar};

const RULE: Rule = Rule::exact("spell-out-sign");

pub fn drop_signs(module: &mut Module, context: &mut Context) -> PassResult {
    let emulates = context.policy.emulates();
    let ops = module.op_ids();
    let mut rewriter = context.rewriter(module);
    for op in ops {
        if let Some(new) = spell_out_sign(rewriter.module().op(op), emulates)? {
            rewriter.apply_edit(RULE, op, Edit::replace(new))?;
        }
    }
    let change = Change {
        element: |ty| match ty.number()? {
            ElementType::Signed(bits) | ElementType::Unsigned(bits) => {
                Some(ElementType::Signless(bits))
            }
            _ => None,
        },
        includes: &|_| true,
        numbers: &|_, numbers, ty| Ok(numbers.reinterpreted(ty)),
    };
    Ok(change.apply(module)?)
}

fn is_unsigned(value: Value) -> bool {
    value.ty().number().is_some_and(ElementType::is_unsigned)
}

/// Signless integers are read as signed. For an op that this would change, returns ops that compute
/// the same whether their types are unsigned or signless.
fn spell_out_sign(op: Op, emulates: bool) -> Result<Option<NewOp>> {
    use OpKind::*;
    if !op.def().is_tosa() || !op.inputs().chain(op.results()).any(is_unsigned) {
        return Ok(None);
    }
    let bits = |value: Value| value.ty().storage().map(ElementType::bits);
    let keeps_width = || bits(op.input(0)) >= bits(op.result());
    let is_float = |value: Value| value.ty().number().is_some_and(ElementType::is_float);
    Ok(match op.kind() {
        Rescale => {
            let sides = [(op.input(0), Param::InputUnsigned), (op.result(), Param::OutputUnsigned)];
            let unflagged =
                sides.into_iter().filter(|&(it, flag)| is_unsigned(it) && !op.flag(flag));
            unflagged.fold(None, |new, (_, flag)| {
                Some(new.unwrap_or_else(|| NewOp::like(op)).with(flag, true))
            })
        }
        Cast if is_float(op.input(0)) => Some(float_to_unsigned(op)?),
        Cast if !is_unsigned(op.input(0)) || keeps_width() && !is_float(op.result()) => None,
        Cast => Some(NewOp::cast(extended(op, op.input(0))?, op.ty())),
        // TOSA has these for 8 and 16 bits alone.
        MaxPool2d | ArgMax | ArgMin if let Some(new) = on_lowered_data(op) => Some(new),
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | FullyConnected | MatMul | MatMulT
        | AvgPool2d | Negate | Table
            if let Some(new) = on_lowered_data(op) =>
        {
            Some(new)
        }
        Resize if !op.is_bilinear() && op.input(0).ty().element() == op.ty().element() => None,
        Resize if let Some(new) = bilinear_resize(op) => Some(new),
        Greater | GreaterEqual | ArgMax | ArgMin | Maximum | Minimum | ReduceMax | ReduceMin
        | MaxPool2d | Clamp => Some(in_wider_type(op)?),
        // `mlir-opt` leaves these, although they may now overflow.
        Add | Sub | ReduceSum if emulates => None,
        Add | Sub | ReduceSum => Some(in_wider_type(op)?),
        Mul if keeps_width() && op.int(Param::Shift) == Some(0) => None,
        Abs | ArithmeticRightShift | Mul if bits(op.result()) <= Some(32) => {
            Some(in_wider_type(op)?)
        }
        ReduceProduct | Equal | Select | Identity | Clz | Dim => None,
        BitwiseAnd | BitwiseOr | BitwiseXor | BitwiseNot => None,
        LogicalLeftShift | LogicalRightShift => None,
        CondIf | WhileLoop | Yield | VariableRead | VariableWrite | Custom => None,
        _ if matches!(op.family(), Family::Constant | Family::Layout) => None,
        _ => return Err(op.error("would compute something else if its integers lost their sign")),
    })
}

/// For an op that reads its data only less a zero point, or only by its order.
fn on_lowered_data(op: Op) -> Option<NewOp> {
    let mut new = NewOp::like(op);
    let data_count = if op.is_product() { 2 } else { 1 };
    let sides = op.inputs().take(data_count).zip([Param::InputZp, Param::WeightZp]).enumerate();
    let has_zero_points =
        op.is_product() || matches!(op.kind(), OpKind::AvgPool2d | OpKind::Negate);
    for (index, (input, zero_point)) in sides.filter(|(_, (input, _))| is_unsigned(*input)) {
        new = new.with_input(index, signs::lowered(input)?);
        if has_zero_points {
            new = new.with(zero_point, signs::lowered_zero_point(op, zero_point, input.ty())?);
        }
    }
    match op.kind() {
        // One of 8 bits only picks an entry, and a wider one computes with two.
        OpKind::Table if op.input(0).ty().element().bits() == Some(8) => Some(new),
        _ if op.inputs().skip(data_count).any(is_unsigned) => None,
        _ if !is_unsigned(op.result()) => (op.kind() != OpKind::MaxPool2d).then_some(new),
        OpKind::MaxPool2d => signs::raised(new),
        OpKind::AvgPool2d | OpKind::Negate => {
            let zero_point = signs::lowered_zero_point(op, Param::OutputZp, op.ty())?;
            signs::raised(new.with(Param::OutputZp, zero_point))
        }
        _ => None,
    }
}

/// The weights of the four neighbours add up to the product of the scale's numerators.
fn bilinear_resize(op: Op) -> Option<NewOp> {
    let [up_y, _, up_x, _] = op.ints(Param::Scale)?[..] else { return None };
    let half = signs::half_range(op.input(0).ty())?;
    let lost = i32::try_from(half.checked_mul(up_y)?.checked_mul(up_x)?).ok()?;
    if op.ty().number() != Some(ElementType::I32) {
        return None;
    }
    let resize = NewOp::like(op).with_input(0, signs::lowered(op.input(0))?);
    let lost = broadcast_constant(Scalar::from_int(ElementType::I32, lost.into()), op.ty());
    Some(NewOp::new(OpKind::Add, [resize.into(), lost], op.ty()))
}

/// A signless type that holds every value of the unsigned `value`, and the largest of those.
fn wider(op: Op, value: Value) -> Result<(ElementType, Scalar)> {
    let old = value.ty().number().filter(|ty| ty.bits() < 64);
    let old = old.ok_or_else(|| op.error(format_args!("no signless type holds {}", value.ty())))?;
    let ty = ElementType::Signless((old.bits() + 1).next_power_of_two().max(8) as u8);
    Ok((ty, Scalar::from_int(ty, *old.range().end())))
}

/// `value` in a wider type, also once its own has lost its sign.
fn extended(op: Op, value: Value) -> Result<Expr> {
    let (element, max) = wider(op, value)?;
    Ok(zero_extension(value, max.bits().count_ones(), element).into())
}

/// For ops that compare their inputs, or that may overflow.
fn in_wider_type(op: Op) -> Result<NewOp> {
    let input = |value| if is_unsigned(value) { extended(op, value) } else { Ok(value.into()) };
    let new = NewOp { inputs: op.inputs().map(input).collect::<Result<_>>()?, ..NewOp::like(op) };
    Ok(match op.kind() {
        _ if !is_unsigned(op.result()) => new,
        // Every index fits an `i32`.
        OpKind::ArgMax | OpKind::ArgMin if op.ty().element().bits() >= Some(32) => new,
        OpKind::ArgMax | OpKind::ArgMin => computed_in(ElementType::I32, new),
        _ => computed_in(wider(op, op.result())?.0, new),
    })
}

/// The cast saturates, and must go on doing so at the unsigned bounds.
fn float_to_unsigned(op: Op) -> Result<NewOp> {
    let (element, max) = wider(op, op.result())?;
    let ty = op.ty().with_element(element);
    let clamp = NewOp::new(OpKind::Clamp, [NewOp::like(op).with_result(&ty)], &ty)
        .with(Param::MinVal, Scalar::from_int(element, 0))
        .with(Param::MaxVal, max);
    Ok(NewOp::cast(clamp, op.ty()))
}
