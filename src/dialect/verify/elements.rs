//! Which element types must be the same.

use super::require;
use crate::diagnostic::Result;
use crate::dialect::{Op, OpKind, Param, Release, Value};
use crate::ir::{Attr, Quantized, Type, TypeKind};
use crate::tensor::ElementType;

/// The elements as they are stored. MLIR's storage types have no sign.
pub fn stored(ty: &Type) -> Type {
    match ty.quantized().and_then(Quantized::storage) {
        Some(ElementType::Unsigned(bits)) => ElementType::Signless(bits).into(),
        Some(storage) => storage.into(),
        None => ty.element().clone(),
    }
}

/// Whether two types store the same elements. Either sign will do for quantized ones.
pub fn are_stored_alike(a: &Type, b: &Type) -> bool {
    stored(a) == stored(b) || a.storage().is_some_and(|storage| Some(storage) == b.storage())
}

fn alike<'m>(op: Op, what: &str, mut values: impl Iterator<Item = Value<'m>>) -> Result<()> {
    let Some(first) = values.next().map(|value| value.ty().element()) else { return Ok(()) };
    for other in values.map(|value| value.ty().element()) {
        require!(
            op,
            first == other,
            "{what} must have one element type, found {first} and {other}"
        );
    }
    Ok(())
}

pub fn all_alike(op: Op) -> Result<()> {
    alike(op, "its inputs and results", op.inputs().chain(op.results()))
}

pub fn inputs_alike(op: Op) -> Result<()> {
    alike(op, "its inputs", op.inputs())
}

pub fn kept(op: Op) -> Result<()> {
    alike(op, "its input and result", op.inputs().take(1).chain(op.results()))
}

/// The scale may change.
pub fn storage_kept(op: Op) -> Result<()> {
    let input = op.input(0).ty().element();
    let result = op.ty().element();
    let is_alike = are_stored_alike(input, result);
    require!(op, is_alike, "its input and result must be stored alike, found {input} and {result}");
    Ok(())
}

/// Whether `plain` is the type that the op's release stores the elements of `ty` in.
pub fn is_storage_of(op: Op, plain: &Type, ty: &Type) -> bool {
    plain == ty || plain.number().is_some_and(|plain| Some(plain) == op.release().storage_of(ty))
}

/// Scales along an axis may move with the data. And MLIR leaves TOSA's own types to validation.
pub fn may_be_alike(a: &Type, b: &Type) -> bool {
    let is_exempt =
        |ty: &Type| ty.depends_on_position() || matches!(ty.kind(), TypeKind::MxInt8(_));
    a == b || is_exempt(a) || is_exempt(b)
}

/// The data that the op moves keeps its type.
pub fn moved(op: Op) -> Result<()> {
    let is_data = |index| match op.kind() {
        OpKind::Select => index > 0,
        OpKind::Gather | OpKind::RowGather | OpKind::Scatter => index != 1,
        _ => true,
    };
    let inputs = op.inputs().enumerate().filter(|&(index, _)| is_data(index));
    for value in inputs.map(|(_, input)| input).chain(op.param_operand(Param::PadConst)) {
        let expected = op.ty().element();
        let found = value.ty().element();
        let is_alike = may_be_alike(expected, found);
        require!(
            op,
            is_alike,
            "its data must have the result's elements, {expected}, found {found}"
        );
    }
    Ok(())
}

pub fn constant(op: Op) -> Result<()> {
    let Some(data) = op.attr(Param::Values).and_then(Attr::as_elements) else { return Ok(()) };
    if op.ty().block_scaled().is_some() {
        return Ok(());
    }
    let value = &data.ty;
    let expected = op.ty().element();
    let found = value.element();
    require!(op, value.is_tensor(), "its value must be a tensor, found {value}");
    let fits =
        expected == found || found.quantized().is_none() && are_stored_alike(expected, found);
    require!(op, fits, "its value must have the result's elements, {expected}, found {found}");
    Ok(())
}

/// Integers may widen as they are multiplied.
pub fn product(op: Op) -> Result<()> {
    let sees_storage = op.release() < Release::Llvm21;
    let element = |ty: &Type| if sees_storage { stored(ty) } else { ty.element().clone() };
    let a = element(op.input(0).ty());
    let b = element(op.input(1).ty());
    let result = op.ty().element();
    if !result.is_integer() {
        let is_allowed = result.quantized().is_none() || op.release() > Release::Llvm18;
        require!(op, is_allowed, "its result must hold integers or floats, found {result}");
        return all_alike(op);
    }
    require!(
        op,
        a == b && a.is_integer(),
        "its inputs must have one integer type, found {a} and {b}"
    );
    let bits = |ty: &Type| ty.number().map_or(u32::MAX, ElementType::bits);
    require!(op, bits(&a) <= bits(result), "its result must be as wide as {a}, found {result}");
    Ok(())
}
