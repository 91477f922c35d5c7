//! Tensors without elements. Old releases allow them, and TOSA 1.0 does not. Once no op reads one,
//! the ops that make them are dead.

use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Value};
use crate::eval;
use crate::passes::analyses::candidate::replacement;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{Scalar, Tensor, element_count};

pub fn is_empty(value: Value) -> bool {
    value.ty().has_no_elements()
}

pub const WITHOUT_EMPTY_INPUTS: Pattern =
    Rule::exact("without-empty-inputs").on_any(|def| def.is_tosa(), without_empty_inputs);

fn without_empty_inputs(op: Op) -> Option<Edit> {
    if !op.inputs().any(is_empty) || op.results().len() != 1 || is_empty(op.result()) {
        return None;
    }
    match op.kind() {
        Concat => {
            let parts: Vec<_> = op.inputs().filter(|&part| !is_empty(part)).collect();
            match parts[..] {
                [] => None,
                [only] => Some(Edit::replace(only)),
                _ => Some(Edit::replace(NewOp {
                    inputs: parts.into_iter().map(Expr::from).collect(),
                    ..NewOp::like(op)
                })),
            }
        }
        Scatter => Some(Edit::replace(op.input(0))),
        _ => known_result(op),
    }
}

/// A pad of nothing is all padding, and a sum of nothing is zero.
fn known_result(op: Op) -> Option<Edit> {
    let data = |value: Value| {
        if !is_empty(value) {
            return value.constant();
        }
        let zero = Scalar::from_bits(value.ty().value_element()?, 0);
        Some(Tensor::splat(zero, &value.ty().static_shape()?))
    };
    let operands: Vec<_> = op.operands().map(data).collect::<Option<_>>()?;
    if !eval::has_kernel(op) {
        return None;
    }
    let shape = eval::result_shape(op.bind(&operands), &operands).ok()?;
    let bytes = op.ty().value_element()?.stored_bytes(element_count(&shape)?, false);
    if bytes > MAX_RESULT_BYTES {
        return None;
    }
    Some(replacement(op, eval::evaluate(op, &operands).ok()?))
}

/// A few lines of text must not make a constant that fills the memory.
const MAX_RESULT_BYTES: usize = 16 << 20;
