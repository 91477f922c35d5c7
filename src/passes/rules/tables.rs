//! Ops that compute a function of one `i8` tensor, as one `table`.

use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param};
use crate::ir::Type;
use crate::passes::analyses::ByteFunction;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{ElementType, Scalar, Tensor};

const I8: ElementType = ElementType::I8;

/// Floats between two `i8` tensors, where each element of the second depends on one of the first.
pub const FLOATS_AS_TABLE: Pattern =
    Rule::exact("floats-as-table").on(&[Cast, Rescale, Select], floats_as_table);

fn floats_as_table(op: Op) -> Option<Edit> {
    let function = ByteFunction::ending_at(op.result()).next()?;
    let holds_floats = function.ops.iter().any(|op| op.ty().is_float());
    holds_floats.then(|| Edit::replace(tabulated(&function)))
}

/// As many ops as can be, if nothing else reads what lies between them. A table that is left
/// alone moves before the reshapes and transposes in front of it.
pub const FUNCTION_AS_TABLE: Pattern =
    Rule::exact("function-as-table").on(&[Cast, Clamp, Rescale, Select, Table], function_as_table);

fn function_as_table(op: Op) -> Option<Edit> {
    // Nothing else in the model says that these bytes are unsigned.
    if op.flag(Param::OutputUnsigned) {
        return None;
    }
    let function =
        ByteFunction::ending_at(op.result()).filter(ByteFunction::is_self_contained).last()?;
    let is_table_already = function.ops.len() == 1 && matches!(op.kind(), Clamp | Table);
    (!is_table_already).then(|| Edit::replace(tabulated(&function)))
}

/// The function's result, from its source by one op at most and by its layout ops.
pub fn tabulated(function: &ByteFunction) -> Expr {
    let moved = |input: Expr| {
        function.moves.iter().fold(input, |input, &op| {
            NewOp::like(op).with_input(0, input).with_result(&op.ty().with_element(I8)).into()
        })
    };
    // An NPU fuses a table into the op before it, but after a slice it has fewer elements.
    if function.moves.iter().any(|op| op.kind() == Slice) {
        looked_up(function, moved(function.source.into()), function.result.ty())
    } else {
        moved(looked_up(function, function.source.into(), function.source.ty()))
    }
}

fn looked_up(function: &ByteFunction, input: Expr, ty: &Type) -> Expr {
    match function.as_clamp() {
        Some((i8::MIN, i8::MAX)) => input,
        Some((min, max)) => {
            let clamp = NewOp::new(Clamp, [input], ty);
            clamp.with(Param::MinVal, byte(min)).with(Param::MaxVal, byte(max)).into()
        }
        None => table(input, function.entries.iter().copied(), ty).into(),
    }
}

/// `entries` are the results for the values from -128 to 127.
pub fn table(input: impl Into<Expr>, entries: impl Iterator<Item = i8>, ty: &Type) -> NewOp {
    let entries = Tensor::from_scalars(I8, &[256], entries.map(byte));
    NewOp::new(Table, [input.into(), Expr::constant(entries, &I8.into())], ty)
}

fn byte(value: i8) -> Scalar {
    Scalar::from_int(I8, value.into())
}
