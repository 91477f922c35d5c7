//! Extrema for a consumer that starts each search from the last finite number, not from infinity.
//! It takes the maximum of `[-inf, -inf]` to be the lowest finite number.

use super::build::broadcast_constant;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Expr, Family, NewOp, Op, Param, Value};
use crate::passes::analyses::Ranges;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{ElementType, Scalar};

pub const SEARCHES: &[OpKind] = &[ArgMax, MaxPool2d, ReduceMax, ReduceMin];

/// The sign of the infinity that never wins.
fn losing_sign(op: Op) -> f64 {
    if op.kind() == ReduceMin { 1.0 } else { -1.0 }
}

/// Whether such a start can change a result of the model.
pub fn finite_start_shows(op: Op) -> bool {
    let input = op.input(0);
    if !input.ty().is_float() || has_second_search(op) {
        return false;
    }
    let infinity = losing_sign(op) * f64::INFINITY;
    let may_be_infinite = |value| {
        let range = Ranges::near(value);
        (range.low..=range.high).contains(&infinity)
    };
    // Each side gets a look of its own, so that the marks of the second search are always finite.
    let sees_infinity = match input.producer(Select) {
        Some(select) => select.inputs().skip(1).any(may_be_infinite),
        None => may_be_infinite(input),
    };
    sees_infinity && !is_hidden(op.result(), op, MAX_MOVES)
}

/// How many layout ops may stand between a search and what hides its result.
const MAX_MOVES: usize = 4;

/// Whether each user of `value` gives the same for the last finite number as for infinity.
fn is_hidden(value: Value, search: Op, moves: usize) -> bool {
    let bound = if search.kind() == ReduceMin { Param::MaxVal } else { Param::MinVal };
    let hides = |user: Op| match user.kind() {
        Clamp => user.scalar(bound).is_some_and(|bound| bound.to_float().is_finite()),
        Sub => user.input(1) == value && starts_softmax(user, search),
        _ if user.family() == Family::Layout && moves > 0 => {
            is_hidden(user.result(), search, moves - 1)
        }
        _ => false,
    };
    search.kind() != ArgMax && value.users().all(hides)
}

/// The softmax of a row of `-inf` is NaN either way, since its terms add up to zero.
fn starts_softmax(difference: Op, maximum: Op) -> bool {
    let is_summed = |exp: Op| exp.result().users().any(|user| user.kind() == ReduceSum);
    maximum.kind() == ReduceMax
        && difference.input(0) == maximum.input(0)
        && difference.result().users().any(|user| user.kind() == Exp && is_summed(user))
}

/// A second search, among finite marks, tells where the infinity is the answer.
pub const SEARCH_FOR_INFINITY: Pattern =
    Rule::exact("search-for-infinity").on(SEARCHES, search_for_infinity);

fn search_for_infinity(op: Op) -> Option<Edit> {
    let input = op.input(0);
    let element = input.ty().number().filter(|element| element.is_float())?;
    if cannot_be_searched_twice(op) {
        return None;
    }
    let number = |value| Scalar::from_float(element, value);
    let [mark, infinity] = [1.0, f64::INFINITY].map(|size| number(size * losing_sign(op)));
    let replaced = |test: Expr, wanted, by, otherwise: NewOp| {
        let ty = otherwise.results[0].clone();
        let truths = ty.with_element(ElementType::I1);
        let is_it = NewOp::new(Equal, [test, broadcast_constant(wanted, &ty)], &truths);
        NewOp::new(Select, [is_it.into(), broadcast_constant(by, &ty), otherwise.into()], &ty)
    };

    // The infinity is marked, a NaN stays one, and any other number becomes zero.
    let zeros = NewOp::new(Clamp, [input], input.ty())
        .with(Param::MinVal, number(0.0))
        .with(Param::MaxVal, number(0.0));
    let marks = replaced(input.into(), infinity, mark, zeros);
    let second = NewOp::like(op).with_input(0, marks);
    Some(Edit::replace(match op.kind() {
        // The first search gives 0 if no number beats its start.
        ArgMax => NewOp::new(Maximum, [second, NewOp::like(op)], op.ty()),
        _ => replaced(second.into(), mark, infinity, NewOp::like(op)),
    }))
}

/// IREE finds no schedule for two searches along a dynamic axis of a computed value, if another
/// size is dynamic too.
fn cannot_be_searched_twice(op: Op) -> bool {
    let input = op.input(0);
    let dynamic_sizes = input.ty().dims().unwrap_or_default().iter().filter(|dim| dim.is_none());
    let has_dynamic_axis = op.axis().is_some_and(|axis| input.ty().size(axis).is_none());
    input.op().is_some() && has_dynamic_axis && dynamic_sizes.count() > 1
}

/// Whether [`SEARCH_FOR_INFINITY`] has made `op`.
fn has_second_search(op: Op) -> bool {
    let marked_input = |user: Op<'_>| {
        let second = match user.kind() {
            Maximum => user.input(0),
            Select => user.input(0).producer(Equal)?.input(0),
            _ => return None,
        };
        let marks = second.producer(op.kind())?.input(0).producer(Select)?;
        Some(marks.input(0).producer(Equal)?.input(0).id)
    };
    op.result().users().all(|user| marked_input(user) == Some(op.input(0).id))
}
