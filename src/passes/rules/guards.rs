//! A `select` in front of an op, which keeps from it the values that IREE fails on.

use super::build::{broadcast_constant, select_where};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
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
    let rounded =
        select_where(GreaterEqual, [number(-halfway), x.into()], [lowered, x.into()], x.ty());
    let rounded =
        select_where(GreaterEqual, [x.into(), number(halfway)], [raised, rounded.into()], x.ty());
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
    let same = select_where(Equal, [x.into(), x.into()], [x.into(), nan], x.ty());
    Some(Edit::replace(NewOp::like(op).with_input(0, same)))
}
