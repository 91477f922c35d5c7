//! A `select` in front of an op, which keeps from it the values that IREE fails on.

use super::build::broadcast_constant;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Expr, NewOp, Op, Value};
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{ElementType, Scalar};

/// A number just below the smallest normal one of the result's format is rounded up beforehand.
pub const ROUND_UP_TO_NORMAL: Pattern =
    Rule::exact("round-up-to-normal").on(&[Cast], round_up_to_normal);

fn round_up_to_normal(op: Op) -> Option<Edit> {
    let ElementType::Float(format) = op.ty().number()? else { return None };
    let x = Some(op.input(0)).filter(|x| x.ty().number() == Some(ElementType::F32))?;
    let number = |value| broadcast_constant(Scalar::from_float(ElementType::F32, value), x.ty());
    let normal = format.smallest_normal();
    // Halfway from the largest subnormal number, which is odd, and so loses the tie.
    let halfway = normal * (1.0 - 0.5_f64.powi(format.precision() as i32));
    let [raised, lowered] = [(Maximum, normal), (Minimum, -normal)]
        .map(|(kind, bound)| NewOp::new(kind, [x.into(), number(bound)], x.ty()).into());
    let rounded = choice(x, GreaterEqual, [number(-halfway), x.into()], [lowered, x.into()]);
    let rounded = choice(x, GreaterEqual, [x.into(), number(halfway)], [raised, rounded]);
    Some(Edit::replace(NewOp::like(op).with_input(0, rounded)))
}

/// Whether [`ROUND_UP_TO_NORMAL`] has made the input of `cast`.
pub fn is_rounded_up(cast: Op) -> bool {
    let Some(ElementType::Float(format)) = cast.ty().number() else { return false };
    let bound = || cast.input(0).producer(Select)?.input(1).producer(Maximum)?.input(1).splat();
    bound().is_some_and(|bound| bound.to_float() == format.smallest_normal())
}

/// The `select` changes nothing, but no compiler merges two casts across it.
pub const KEEP_CASTS_APART: Pattern = Rule::exact("keep-casts-apart").on(&[Cast], keep_apart);

fn keep_apart(op: Op) -> Option<Edit> {
    let x = op.input(0);
    let element = x.ty().number().filter(|element| element.is_float())?;
    let nan = broadcast_constant(Scalar::from_float(element, f64::NAN), x.ty());
    let same = choice(x, Equal, [x.into(), x.into()], [x.into(), nan]);
    Some(Edit::replace(NewOp::like(op).with_input(0, same)))
}

/// The first of `outcomes` where the comparison of `sides` holds, in the type of `like`.
fn choice(like: Value, comparison: OpKind, sides: [Expr; 2], outcomes: [Expr; 2]) -> Expr {
    let holds = NewOp::new(comparison, sides, &like.ty().with_element(ElementType::I1));
    let [then, otherwise] = outcomes;
    NewOp::new(Select, [holds.into(), then, otherwise], like.ty()).into()
}
